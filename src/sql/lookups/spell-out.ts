import { findTable, sameName } from "../../core/names.js";
import type { Known } from "../atoms/blocks.js";
import { type Names, readNames } from "../atoms/names.js";
import type { Source } from "../atoms/term.js";
import { DIALECTS } from "../dialects/index.js";
import { type Edit, type Node, splice } from "../syntax/tree.js";

const MAX_VIEWS = 40;
const VIEW = "metamend_view";

/** The same query with each view's SELECT in its place, so that an experiment can change a view's conditions too. */
export function spellOut(sql: string, known: Known, left = MAX_VIEWS): Names | undefined {
  const names = readNames(sql, known);
  if (!names) return undefined;
  const views = names.tables
    .map((source) => inPlace(source, names, known))
    .filter((edits) => edits.length > 0)
    .slice(0, left);
  return (views.length > 0 && spellOut(splice(sql, views.flat()), known, left - views.length)) || names;
}

/** No edits for a table, or for a view that cannot be read. */
function inPlace(source: Source, { meanings }: Names, known: Known): Edit[] {
  const { quote } = DIALECTS[known.dialect];
  const sql = known.views?.find(({ name }) => name === source.table)?.sql.replace(/;\s*$/, "");
  const columns = findTable(known.tables, source.table)?.columns.map(({ name }) => quote.name(name));
  if (!sql || !columns || !source.at || !readNames(sql, known)) return [];
  // Only a CTE can name its columns on every engine.
  const subquery = `(WITH ${VIEW} (${columns.join(", ")}) AS (${sql}\n) SELECT * FROM ${VIEW})`;
  // A subquery is in no schema, so `s.v.c` becomes `v.c`.
  const inSchema = [...meanings].flatMap(([name, { output }]) => {
    const { term } = output;
    if (name.kind !== "name" || term.kind !== "column" || term.source !== source) return [];
    if (name.path.length < 3 || !sameName(name.path[1] ?? "", source.alias)) return [];
    return { ...name, text: [source.alias, term.column, ...name.path.slice(3)].map(quote.name).join(".") };
  });
  const alias = source.aliased ? "" : ` AS ${quote.name(source.alias)}`;
  return [{ ...source.at, text: subquery + alias }, ...inSchema];
}

/** Whether the node is a query that {@link spellOut} put in a view's place. */
export function isView(node: Node): boolean {
  return node.kind === "query" && node.ctes[0]?.name === VIEW;
}
