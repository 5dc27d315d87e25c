import { basename } from "node:path";
import { OPERATOR } from "../../accounts/accounts.js";
import { ApiTokens } from "../../accounts/api-tokens.js";
import type { Scope } from "../../accounts/scopes.js";
import { list as inWords } from "../../core/prose.js";
import { showTime } from "../../reports/terminal/run-report.js";
import { ensureOperator } from "../../server/sign-up.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export function create(session: Session, name: string, { scope = [] }: { scope?: Scope[] }): Promise<number> {
  return session.withWorkspace(async ({ store, place }) => {
    await ensureOperator(store, basename(place.dir));
    const token = await new ApiTokens(store).create(OPERATOR, name, scope);
    session.finish(
      token,
      ({ id, scopes, secret }) => `${id} may ${inWords(scopes)}. It is shown this once:\n\n  ${secret}`,
    );
    return EXIT.ok;
  });
}

export function list(session: Session): Promise<number> {
  return session.withWorkspace(async ({ store }) => {
    session.finish(await new ApiTokens(store).list(), (tokens, layout) => {
      const rows = tokens.map(({ id, name, scopes, createdAt }) => [id, name, scopes.join(", "), showTime(createdAt)]);
      return rows.length > 0 ? layout.table(rows, ["token", "name", "may", "made"], "  ") : "There are no tokens.";
    });
    return EXIT.ok;
  });
}

export function revoke(session: Session, id: string): Promise<number> {
  return session.withWorkspace(async ({ store }) => {
    session.finish(await new ApiTokens(store).revoke(id), ({ name }) => `Revoked "${name}".`);
    return EXIT.ok;
  });
}
