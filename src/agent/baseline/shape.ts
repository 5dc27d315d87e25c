import type { Table } from "../../catalog/catalog.js";
import type { Fragment, Linker } from "./linker.js";
import { spell, type Word } from "./sentence.js";

/** What is measured. With no `of`, rows of `table` are counted. */
type Measure = { readonly aggregate?: string; readonly of?: Fragment; readonly table?: Table };

/** The form of the answer, without its filters. */
export interface Shape {
  /** Listed, or grouped by where there is an aggregate. */
  readonly columns: readonly Fragment[];
  readonly measure?: Measure;
  /** The measure ranks the rows and is not shown. */
  readonly rank?: { readonly direction: "ASC" | "DESC"; readonly limit: number };
}

const AGGREGATES = {
  COUNT: "how many|(?:total )?number of|count",
  AVG: "average|mean",
  MAX: "maximum|max",
  MIN: "minimum|min",
  SUM: "sum of|how much|total(?= (?!for |in |by |per |over |above |under |below |of \\d)[^~])",
};
const EXTREME = "(highest|largest|biggest|greatest|longest|most|top)|lowest|smallest|shortest|least|fewest|bottom";
const COUNTS = "one two three four five six seven eight nine ten".split(" ");

/** A column that the words name, or else the label of a table that they name. */
function dimension(linker: Linker, words: readonly Word[]): Fragment[] {
  const table = linker.table(words);
  const field = linker.column(words) ?? (table && linker.label(table));
  return field ? [linker.fragment(field)] : [];
}

function readMeasure(linker: Linker, formula: Fragment | undefined, fallback: readonly Word[]): Measure | undefined {
  const { sentence } = linker;
  const said = sentence.take(`(${Object.values(AGGREGATES).join(")|(")})`);
  const aggregate = Object.keys(AGGREGATES).find((_, i) => said?.groups[i]);
  if (formula) return { aggregate: /\b(SUM|AVG|COUNT|MIN|MAX)\(/i.test(formula.sql) ? "" : aggregate, of: formula };
  const words = said ? sentence.after(said.to) : fallback;
  const table = linker.table(words);
  const counts = aggregate === "COUNT";
  const [distinct] = counts && sentence.take("different|distinct|unique") ? dimension(linker, words) : [];
  if (distinct) return { aggregate, of: { ...distinct, sql: `DISTINCT ${distinct.sql}` } };
  if (counts && table) return { aggregate, table };
  const field = linker.column(words, "number") ?? (said && !counts ? linker.column(sentence.words, "number") : null);
  if (field) return { aggregate: counts ? "SUM" : aggregate, of: linker.fragment(field) };
  return said || table ? { aggregate: "COUNT", table } : undefined;
}

export function readShape(linker: Linker, formula: Fragment | undefined): Shape {
  const { sentence } = linker;
  const opening = sentence.take("what (?:is|are|was|were)|which|who|what|list|(?:show|give)(?: me)?|find|provide");
  const asked = sentence.after(opening?.to ?? 0);
  const extreme = sentence.take(EXTREME);
  if (extreme) {
    const [size = "one"] = sentence.take(`(\\d{1,3}|${COUNTS.join("|")})`)?.groups ?? [];
    const by = sentence.take("by");
    const measure = readMeasure(linker, formula, sentence.after((by ?? extreme).to));
    const columns = dimension(
      linker,
      by ? sentence.after(extreme.to) : asked.filter((word) => word.index < extreme.from),
    );
    const [direction, aggregate] = extreme.groups[0] ? (["DESC", "MAX"] as const) : (["ASC", "MIN"] as const);
    if (columns.length === 0) return { columns, measure: measure && { ...measure, aggregate } };
    return { columns, measure, rank: { direction, limit: COUNTS.indexOf(size) + 1 || Number(size) } };
  }

  const each = sentence.take("per|each|by(?! ~)");
  const group = each ? sentence.after(each.to) : [];
  const measure = readMeasure(linker, formula, []);
  if (measure) {
    // "By customers" says who did something; "by customer" groups.
    const columns = linker.table(group) && /[^su]s$/.test(spell(group)) ? [] : dimension(linker, group);
    return { columns, measure: { ...measure, aggregate: measure.aggregate ?? "SUM" } };
  }
  const next = sentence.words[(asked.at(-1)?.index ?? 0) + 1];
  const also = next?.text === "and" ? sentence.after(next.index + 1) : [];
  return { columns: [...dimension(linker, asked), ...dimension(linker, also)] };
}
