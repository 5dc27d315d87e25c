import { findNamed, tablePath } from "../../../core/names.js";
import { list } from "../../../core/prose.js";
import { type TableSchema, typeFamily } from "../../../core/schema.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import type { Unread } from "../../survey.js";
import { clausePattern, clausesOf, numbersBeside } from "../clauses.js";
import { HIDDEN } from "../sentences.js";
import { countIf, type Passage, probed, rowsOf, type StatementKind } from "../statement.js";

const NAME = String.raw`(?:[\x60'"]${HIDDEN}+[\x60'"]|\w+(?:\.\w+)*)`;
const PARENT = String.raw`(?:the )?(?:${NAME} (?:column|field) (?:of|in) (?:the )?)?${NAME}(?: table(?:'s primary key(?: column)?)?)?(?: ?\(\w+\))?`;
const PARTS =
  /(?:(\w+) (?:column|field) (?:of|in) (?:the )?)?([\w.]+)(?: tables?(?: primary key(?: column)?)?)?(?: ?\((\w+)\))?$/;
const ROW = String.raw`(?:(?:an?|one|exactly one)(?: existing)? \w+ (?:in|of) )?`;
const POINTS = "(?:refers to|references|matches|points to|links to|resolves to|joins(?: to)?)";
const PROMISE = /\b(?:always (?:resolves|matches|joins)|no orphans)\W*$/i;
const SAYS = clausePattern(
  String.raw`((?:every|each|all) \w+ (?:here )?(?:(?:exists?|is|are|appears?|is found|occurs?|has a (?:matching )?row) in|${POINTS})|(?:must be|always) a valid|always (?:${POINTS}|(?:exists |present |found )?in)) ${ROW}${PARENT}`,
  `(?:${POINTS}|(?:an? )?(?:foreign key|FK|reference)(?: to| into| referencing| references)) ${ROW}${PARENT}`,
);

/** The column's values are found in another table. Only "every" or "always" promises that of each one. */
export const reference: StatementKind = (sentence, passage) =>
  clausesOf(sentence, passage, SAYS).flatMap(({ at, said, column, parts: [every], reworded }) => {
    const always = every ?? PROMISE.exec(sentence.text)?.[0];
    const [, before, name = "", after] = PARTS.exec(said.replace(/[`'"]/g, "")) ?? [];
    const written = [name, before ?? after ?? []].flat().join(".");
    const to = parentOf(written, column.name, passage);
    // SQL beside it may say how the two are joined.
    if (!to || (!always && /`|\b(cast|prefix|pad|strip|trim|upper|lower)/i.test(passage.text.replace(said, ""))))
      return [];
    return {
      at,
      async hold({ from }) {
        const known = typeFamily(column.type) === "number" ? numbersBeside(passage, at) : [];
        const found = await orphans(passage, from, [column.name], to.table, [to.column], known);
        if (found === undefined || "problem" in found) return found ?? "true";
        const stale = { evidence: [found.evidence], found: "orphans", inDoubt: true };
        if (found.share > 0.9) return { ...stale, edits: [] };
        if (!always) return { problem: "Some of its values have no row there, which the text does not rule out." };
        if (!every) return { ...stale, edits: [] };
        return { ...stale, edits: [reworded(`refers to ${written}, though some values have no row there`)] };
      },
    };
  });

function parentOf(
  written: string,
  own: string,
  { survey, table: child }: Passage,
): { table: TableSchema; column: string } | undefined {
  const path = tablePath(written);
  const [whole, start] = [survey.table(written), survey.table(path.slice(0, -1).join("."))];
  const table = whole ?? start;
  const name = whole ? (whole.primaryKey.length === 1 ? whole.primaryKey[0] : own) : path.at(-1);
  const column = findNamed(table?.columns ?? [], name ?? "")?.name;
  return table && column && !(table === child && column === own) ? { table, column } : undefined;
}

/** How many rows find none in the parent. Undefined if all do. `known` are values that are meant to find none. */
export async function orphans(
  passage: Passage,
  from: string,
  columns: readonly string[],
  parent: TableSchema,
  references: readonly string[],
  known: readonly number[],
): Promise<{ share: number; evidence: string } | Unread | undefined> {
  const { survey, table } = passage;
  const family = (of: TableSchema, name = ""): string => typeFamily(findNamed(of.columns, name)?.type ?? "");
  const pairs = columns.map((name, i) => {
    const alike = (sql: string): string =>
      family(table, name) === family(parent, references[i]) ? sql : DIALECTS[survey.dialect].cast(sql, "VARCHAR");
    const own = probed(passage, { name });
    const where = `${own} IS NOT NULL`;
    return { key: `${alike(survey.quote.name(references[i] ?? ""))} AS k${i}`, on: `${alike(own)} = p.k${i}`, where };
  });
  const all = (part: "key" | "on" | "where", by: string): string => pairs.map((pair) => pair[part]).join(by);
  const excused = known.length > 0 ? ` OR ${probed(passage, { name: columns[0] ?? "" })} IN (${known.join(", ")})` : "";
  const keys = `SELECT DISTINCT ${all("key", ", ")} FROM ${survey.quote.table(parent.name)}`;
  const counted = await survey.counts(
    `SELECT COUNT(*), ${countIf(`p.k0 IS NOT NULL${excused}`)} FROM ${from} t LEFT JOIN (${keys}) p ON ${all("on", " AND ")} WHERE ${all("where", " AND ")}`,
  );
  if ("problem" in counted) return counted;
  const [rows = 0, matched = 0] = counted;
  const evidence = `In ${rowsOf(rows - matched, rows)}, no row of ${parent.name} has that ${list(references)}.`;
  return rows === matched ? undefined : { share: 1 - matched / rows, evidence };
}
