import { MAX_CODES, type StoredValue } from "../../../claims/kinds/values.js";
import { chunks } from "../../../core/collections.js";
import { count } from "../../../core/prose.js";
import { type ColumnSchema, type TableSchema, type TypeFamily, typeFamily } from "../../../core/schema.js";
import { showValue } from "../../../core/values.js";
import { isListable, toLiteral } from "../../../referee/evidence/probes.js";
import type { ColumnRef } from "../../../sql/atoms/term.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import type { Extent, Survey } from "../../survey.js";

const COUNTED_AT_ONCE = 40;
/** With these, a query's rows stay under a probe's cap. */
const READ_AT_ONCE = 16;
const AT_EACH_END = 8;
/** A column with longer text holds prose or payloads. */
const LONGEST = 80;

export interface ColumnCounts extends ColumnRef {
  readonly family: TypeFamily;
  /** The rows that are not NULL. */
  readonly filled: number;
  readonly distinct: number;
  /** Of text: the distinct values but for case and padding, and the length of the longest. */
  readonly folded: number;
  readonly longest: number;
}

/** Each list is empty where the values may not be shown. */
export interface ColumnProfile extends ColumnCounts {
  /** The commonest first. Numbers and times have these only if they are few. */
  readonly common: readonly StoredValue[];
  /** `common` accounts for every row that was read. */
  readonly isListed: boolean;
  /** The most extreme first. */
  readonly lowest: readonly StoredValue[];
  readonly highest: readonly StoredValue[];
}

export interface Profile {
  readonly table: TableSchema;
  readonly extent: Extent;
  readonly columns: readonly ColumnProfile[];
  /** The columns that could not even be counted. */
  readonly unread: readonly string[];
}

/** A table's profile, made once. Undefined for one that is empty or cannot be read. */
export type Profiles = (table: TableSchema) => Promise<Profile | undefined>;

export function profiles(survey: Survey): Profiles {
  const made = new Map<string, Promise<Profile | undefined>>();
  return (table) => {
    const profile = made.get(table.name) ?? profileOf(survey, table);
    made.set(table.name, profile);
    return profile;
  };
}

/** "1,200 rows", or "a sample of 1,200 rows". */
export function rowsRead({ rows, isSample }: Extent): string {
  return `${isSample ? "a sample of " : ""}${count(rows, "row")}`;
}

/** Groups a column by its values as they are stored, even under a collation that takes 'a' for 'A'. */
export function bySpelling({ dialect, quote }: Survey, { column, family }: ColumnCounts): string {
  const name = `t.${quote.name(column)}`;
  const exact = family === "text" && DIALECTS[dialect].results.hashBytes?.(name);
  return exact ? `${name}, ${exact}` : name;
}

async function profileOf(survey: Survey, table: TableSchema): Promise<Profile | undefined> {
  const extent = await survey.extent(table.name);
  if ("problem" in extent || extent.rows === 0) return undefined;
  // An enum's type gives its values already.
  const plain = table.columns.filter(
    ({ type }) => /^uuid/i.test(type) || (!/^enum/i.test(type) && !["other", "boolean"].includes(typeFamily(type))),
  );
  const counted = await inBatches(plain, COUNTED_AT_ONCE, (some) => countColumns(survey, table.name, extent, some));
  const shown = counted.filter(
    ({ column, family, filled, longest }) =>
      filled > 0 && family !== "other" && longest <= LONGEST && !survey.privacy.withholds(table.name, column),
  );
  const read = await inBatches(shown, READ_AT_ONCE, (some) => readColumns(survey, extent, some));
  const hidden = { common: [], isListed: false, lowest: [], highest: [] };
  const columns = counted.map((own) => read.find(({ column }) => column === own.column) ?? { ...own, ...hidden });
  const unread = plain.map(({ name }) => name).filter((name) => !counted.some(({ column }) => column === name));
  return { table, extent, columns, unread };
}

/** A batch that fails is tried a column at a time, so that one odd or personal column does not hide the others. */
async function inBatches<T, R>(
  items: readonly T[],
  size: number,
  probe: (some: readonly T[]) => Promise<R[] | undefined>,
): Promise<R[]> {
  const results: R[] = [];
  for (const batch of chunks(items, size)) {
    const together = await probe(batch);
    if (together) results.push(...together);
    else if (batch.length > 1) results.push(...(await inBatches(batch, 1, probe)));
  }
  return results;
}

async function countColumns(
  survey: Survey,
  table: string,
  { from }: Extent,
  columns: readonly ColumnSchema[],
): Promise<ColumnCounts[] | undefined> {
  const figures = columns.flatMap(({ name, type }) => {
    const own = `t.${survey.quote.name(name)}`;
    const ofText = [`COUNT(DISTINCT LOWER(TRIM(${own})))`, `MAX(LENGTH(${own}))`];
    return [`COUNT(${own})`, `COUNT(DISTINCT ${own})`, ...(typeFamily(type) === "text" ? ofText : ["0", "0"])];
  });
  const counts = await survey.counts(`SELECT ${figures.join(", ")} FROM ${from} t`);
  if ("problem" in counts) return undefined;
  return columns.map(({ name, type }, i) => {
    const [filled = 0, distinct = 0, folded = 0, longest = 0] = counts.slice(i * 4);
    return { table, column: name, family: typeFamily(type), filled, distinct, folded, longest };
  });
}

async function readColumns(
  survey: Survey,
  { from }: Extent,
  columns: readonly ColumnCounts[],
): Promise<ColumnProfile[] | undefined> {
  const names = columns.map(({ column }) => `t.${survey.quote.name(column)}`);
  const lists = columns.flatMap((own, i) => {
    const name = names[i];
    // Each column has a place of its own in the result, so that its values keep their type and their origin.
    const places = columns.map((_, place) => (place === i ? "v" : "NULL")).join(", ");
    const list = (end: string, order: string, limit: number): string => {
      const groups = `SELECT ${name} AS v, COUNT(*) AS n FROM ${from} t WHERE ${name} IS NOT NULL GROUP BY ${bySpelling(survey, own)}`;
      return `SELECT '${end}', n, ${places} FROM (${groups} ORDER BY ${order} LIMIT ${limit}) g`;
    };
    const common = list("common", "2 DESC, 1", MAX_CODES + 1);
    if (own.distinct <= MAX_CODES) return common;
    const ends = [list("low", "1", AT_EACH_END), list("high", "1 DESC", AT_EACH_END)];
    return own.family === "text" ? [common, ...ends] : ends;
  });
  // The first part has no rows. It gives a type to each place, which a NULL would not.
  const typed = `SELECT 'common' AS list_end, 0 AS list_rows, ${names.join(", ")} FROM ${from} t WHERE 1 = 0`;
  const rows = await survey.values(columns, [typed, ...lists].join(" UNION ALL "));
  if ("problem" in rows) return undefined;
  return columns.map((own, i) => {
    const at = (wanted: string): StoredValue[] =>
      rows.flatMap(([end, n = null, ...values]) => {
        const literal = end === wanted ? toLiteral(values[i] ?? null) : undefined;
        return literal && isListable(literal) ? { ...literal, rows: Number(showValue(n)) } : [];
      });
    const common = at("common").sort((a, b) => b.rows - a.rows || ascending(a, b));
    const isListed = common.length <= MAX_CODES && common.reduce((sum, { rows: n }) => sum + n, 0) === own.filled;
    const lowest = (isListed ? common : at("low")).toSorted(ascending);
    return {
      ...own,
      common,
      isListed,
      lowest,
      highest: (isListed ? common : at("high")).toSorted(ascending).reverse(),
    };
  });
}

function ascending(a: StoredValue, b: StoredValue): number {
  if (a.type === "number" && b.type === "number") return Number(a.value) - Number(b.value);
  return Number(a.value > b.value) - Number(a.value < b.value);
}
