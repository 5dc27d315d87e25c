import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { liveCatalog } from "../../app/catalog/serve-mcp.js";
import { listen } from "../../mcp/http.js";
import { catalogServer } from "../../mcp/tools.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

/** How long replies that are under way get, once the client has closed its end. */
const DRAIN_MILLISECONDS = 1000;

export function mcp(session: Session, options: { port?: number }): Promise<number> {
  return session.withWorkspace(
    async (workspace) => {
      const current = liveCatalog(workspace);
      if (options.port === undefined) {
        const { stdin, stdout } = session.terminal;
        await workspace.own(catalogServer(current)).connect(new StdioServerTransport(stdin, stdout));
        await once(stdin, "end");
        await new Promise((resolve) => setTimeout(resolve, DRAIN_MILLISECONDS));
        return EXIT.ok;
      }
      const { url } = workspace.own(await listen(current, options.port));
      session.finish({ url }, () => `Serving the catalog, read-only, until Ctrl-C:\n${url}`);
      // Only a signal ends it.
      return new Promise<number>(() => {});
    },
    { recovers: false },
  );
}
