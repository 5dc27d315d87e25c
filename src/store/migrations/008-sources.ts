import type { Kysely } from "kysely";
import { chunks } from "../../core/collections.js";
import type { FactKeyRow, Tables } from "../tables.js";
import { createOwned } from "./workspace-table.js";

const KEY = ["kind", "table_name", "column_name", "name"] as const;
const KINDS = ["description", "term", "document", "primary-key", "foreign-key"];

/** A step of migration 008: what each source last said of a text or key, as far as the facts and their history tell. */
export async function up(untyped: Kysely<unknown>): Promise<void> {
  await createOwned(untyped, "catalog_sources", [...KEY], { text: [...KEY, "body"] });
  const db = untyped as Kysely<Tables>;
  const idOf = (row: FactKeyRow & { workspace_id: string }): string =>
    JSON.stringify([row.workspace_id, ...KEY.map((part) => row[part])]);

  const history = await db
    .selectFrom("catalog_history")
    .select(["workspace_id", ...KEY, "source", "new_value"])
    .where("kind", "in", KINDS)
    .where("source", "in", ["warehouse", "import"])
    .orderBy("number")
    .execute();
  const lastFrom = (source: string): Map<string, string | null> =>
    new Map(history.filter((row) => row.source === source).map((row) => [idOf(row), row.new_value]));
  const [comments, imports] = [lastFrom("warehouse"), lastFrom("import")];

  const dbtProjects = new Map<string, string>();
  for (const { workspace_id, body } of await db.selectFrom("catalog_nodes").selectAll().execute()) {
    const { dbtId, table } = JSON.parse(body);
    if (dbtId && table) dbtProjects.set(`${workspace_id} ${table}`, dbtId.split(".")[1]);
  }

  const facts = await db.selectFrom("catalog_facts").selectAll().where("kind", "in", KINDS).execute();
  const rows = facts.flatMap((fact) => {
    const { value, source, base, position: _, ...key } = fact;
    const comment = source === "warehouse" ? value : comments.get(idOf(fact));
    // An import that only repeated the approved text left no history, and shows as a base that is not the comment.
    const imported =
      source === "import" ? value : source === "proposal" && (imports.has(idOf(fact)) || base !== comment) && base;
    // A key of a dbt table is taken for dbt's, so that the next import can withdraw one that its tests do not bear out.
    const project = fact.kind.endsWith("-key") ? dbtProjects.get(`${fact.workspace_id} ${fact.table_name}`) : undefined;
    const origin = project === undefined ? { format: "unknown", name: "" } : { format: "dbt", name: project };
    const said = [
      ...(comment ? [{ format: "warehouse", name: "", text: comment, earlier: [] }] : []),
      ...(imported ? [{ ...origin, text: imported, earlier: [] }] : []),
    ];
    return said.length > 0 ? { ...key, body: JSON.stringify({ said, exported: [] }) } : [];
  });
  for (const part of chunks(rows, 500)) await db.insertInto("catalog_sources").values(part).execute();
}
