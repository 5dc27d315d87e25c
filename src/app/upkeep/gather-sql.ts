import { findNamed } from "../../core/names.js";
import { serverHistory } from "../../upkeep/learn/history/server-history.js";
import { readTrustedSql, type SqlSource, type TrustedSql } from "../../upkeep/learn/history/trusted-sql.js";
import type { WarehouseSchema } from "../../warehouse/warehouse.js";
import type { Workspace } from "../project/workspace.js";

/** A server's history seldom reaches further back. */
const RUNS_LOOKED_AT = 20;

/** The SQL that a team has written: its views, its saved queries, these logs and the server's own history. */
export async function gatherSql(
  workspace: Workspace,
  schema: WarehouseSchema,
  logs: readonly SqlSource[],
  signal: AbortSignal | undefined,
): Promise<TrustedSql & { readonly notes: string[] }> {
  const listed = (name: string, all: readonly { readonly sql: string }[]): SqlSource => ({
    name,
    visit(take) {
      for (const { sql } of all) take(sql);
    },
  });
  const views = schema.views.filter(({ name }) => findNamed(schema.tables, name));
  const server = await serverHistory(await workspace.warehouse(), workspace.settings.limits.querySeconds);
  const sources = [listed("views", views), listed("saved queries", await workspace.catalog.savedQueries()), ...logs];
  const known = { dialect: workspace.dialect, tables: schema.tables, views: schema.views };
  const sql = await readTrustedSql(
    [...sources, server.source ?? []].flat(),
    known,
    await distrusted(workspace),
    signal,
  );
  return { ...sql, notes: server.note ? [server.note] : [] };
}

/** An agent's mistakes must not be taught back to it, and a held-out question must shape no draft. */
async function distrusted({ runs }: Workspace): Promise<string[]> {
  const found = new Set<string>();
  for (const { id } of await runs.records(0, RUNS_LOOKED_AT)) {
    for (const { holdout, attempts } of (await runs.load(id)).results)
      for (const { sql, verdict } of attempts) if (sql && (holdout || verdict !== "pass")) found.add(sql);
    for (const { holdout, sql } of await runs.questions(id)) for (const own of holdout ? sql : []) found.add(own);
  }
  return [...found];
}
