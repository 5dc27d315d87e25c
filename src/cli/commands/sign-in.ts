import { operatorLink } from "../../server/sign-up.js";
import { Site } from "../../server/site.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

import { USUAL_PORT } from "./serve.js";

export function signIn(session: Session): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const url = workspace.settings.server.url ?? `http://127.0.0.1:${USUAL_PORT}`;
    const link = `${url}/operator/${await operatorLink(new Site(workspace))}`;
    session.finish(
      { link },
      (shown, { color }) => `This link signs you in as the operator. It works once:\n\n  ${color.cyan(shown.link)}`,
    );
    if (!workspace.settings.server.url)
      session.note(`If your server is not at ${url}, change that part of the link, or set server.url.`);
    return EXIT.ok;
  });
}
