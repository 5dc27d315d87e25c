import { basename } from "node:path";
import { SCOPES, type Scope } from "../../accounts/scopes.js";
import type { Workspace } from "../../app/project/workspace.js";
import { list } from "../../core/prose.js";
import { among } from "../arguments.js";
import type { Cli } from "../command.js";

const stored = async ({ store, place }: Workspace) =>
  new (await import("../../accounts/api-tokens.js")).ApiTokens(store, place.actor);

export function addTokens(program: Cli): void {
  const tokens = program.add("tokens", "make, list and revoke tokens for the API");
  tokens
    .add("list", "list the API tokens of the project's own workspace", { isDefault: true })
    .inProject(async (session, workspace) => {
      const { showTime } = await import("../../reports/terminal/run-report.js");
      session.finish(await (await stored(workspace)).list(), (all, layout) => {
        const rows = all.map(({ id, name, scopes, createdAt }) => [id, name, scopes.join(", "), showTime(createdAt)]);
        return rows.length > 0 ? layout.list(rows, ["token", "name", "may", "made"]) : "There are no tokens.";
      });
    });

  tokens
    .add("create", "make an API token, and print it once")
    .argument("<NAME>", "a name for the token, which the audit log shows")
    .option("--scope <NAMES>", "let it do more than read: run, decide or both", among(SCOPES))
    .inProject(async (session, workspace, name: string, { scope = [] }: { scope?: Scope[] }) => {
      const { ensureOperator } = await import("../../server/sign-up.js");
      const operator = await ensureOperator(workspace.store, basename(workspace.place.dir));
      const token = await (await stored(workspace)).create(operator, name, scope);
      session.finish(
        token,
        ({ id, scopes, secret }) => `${id} may ${list(scopes)}. It is shown this once:\n\n  ${secret}`,
      );
    });

  tokens
    .add("revoke", "end an API token")
    .argument("<ID>", "the token's id, as tokens list shows it")
    .inProject(async (session, workspace, id: string) => {
      session.finish(await (await stored(workspace)).revoke(id), ({ name }) => `Revoked "${name}".`);
    });
}
