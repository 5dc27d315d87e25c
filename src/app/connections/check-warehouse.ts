import { forAnyone, inSetup } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Workspace } from "../project/workspace.js";
import { type Checked, fail, ok, skipped, warn } from "./checked.js";

const TABLES_TRIED = 20;

const GRANT = inSetup(
  "Check the account's grants, and scope in metamend.yaml.",
  "Check that it is the right database, and on a server grant its account SELECT on the tables.",
);
const READ_ONLY = forAnyone(
  "Metamend only reads, but an agent writes the SQL and only grants are a true boundary. Use an account with SELECT alone.",
);

/** Lists the tables, and queries some of them as a run would. It fails where it opens and has nothing to read. */
export async function checkWarehouse(workspace: Workspace): Promise<Checked> {
  if (workspace.settings.warehouse === undefined) return skipped("There is no warehouse yet.");
  const warehouse = await workspace.warehouse();
  const { title, quote } = DIALECTS[warehouse.dialect];
  const { tables } = await warehouse.schema();
  if (tables.length === 0) return fail(`${title} opened, and shows no tables.`, GRANT);
  const unread: string[] = [];
  for (const { name } of tables.slice(0, TABLES_TRIED)) {
    const result = await warehouse.query(`SELECT 1 FROM ${quote.table(name)} WHERE 1 = 0`);
    if (!result.ok && result.kind === "invalid") unread.push(name);
  }
  const found = `${title}, ${count(tables.length, "table")}.`;
  if (unread.length === tables.length) return fail(`${found} No query can read any of them.`, GRANT);
  const partly = unread.length > 0 ? `${found} No query can read ${list(unread)}.` : undefined;
  const access = await warehouse.writeAccess();
  if (access !== null) return warn(`${partly ?? found} The account can write: ${access}.`, READ_ONLY);
  return partly ? warn(partly, GRANT) : ok(found);
}
