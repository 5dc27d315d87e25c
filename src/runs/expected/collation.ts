import { columnOf, someValue } from "../../core/rows/packed-rows.js";
import type { Rows } from "../../core/values.js";
import type { Folds } from "../../judge/expected-column.js";
import { FirstRows, hashText } from "../../judge/first-rows.js";
import { withoutPadding } from "../../judge/values/scalars.js";
import { withNamedColumns } from "../../sql/named-columns.js";
import { is, tokenize } from "../../sql/tokens.js";
import type { Warehouse } from "../../warehouse/warehouse.js";

type Fold = (text: string) => string;

/** What a collation may ignore: two texts that show it, and what takes that difference away. */
const TRAITS: readonly (readonly [string, string, Fold])[] = [
  ["a", "a ", withoutPadding],
  ["ai", "AI", (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())],
  ["éi", "ÉI", (text) => text.toLowerCase()],
  // Where a language has one of these as a letter of its own, every accent counts.
  ["aaoueznscc", "äåöüéžñščç", (text) => text.normalize("NFD").replace(/(?<=[a-z])[\u0300-\u036f]+/gi, "")],
];
const loosest: Fold = (text) =>
  /^[ -~]*$/.test(text)
    ? withoutPadding(text).toLowerCase()
    : TRAITS.reduce((folded, [, , fold]) => fold(folded), text);

/** An expected query that calls one of these asks for a spelling, whatever the collation ignores. */
const RESPELLS = ["upper", "lower", "ucase", "lcase", "initcap", "trim", "rtrim", "rpad", "unaccent", "strip_accents"];

/** A result's column. */
export type Place = readonly [Rows, number];

/** For each pair of columns, what the engine ignores in comparing their text. Undefined if that changes nothing. */
export async function findFolds(expected: Rows, actual: Rows, warehouse: Warehouse): Promise<Folds[] | undefined> {
  if (actual.rows.length !== expected.rows.length) return undefined;
  const tokens = tokenize(expected.sql ?? "", warehouse.dialect);
  const from = tokens.findLastIndex((token) => token.depth === 0 && is(token, "from"));
  const selected = from < 0 ? tokens : tokens.slice(0, from);
  if (selected.some((token, i) => is(token, ...RESPELLS) && is(selected[i + 1], "("))) return undefined;
  const all: Folds[] = [];
  for (const own of expected.columns.keys()) {
    const spellings = spellingsOf([expected, own]);
    const folds: (Fold | undefined)[] = [];
    for (const other of actual.columns.keys())
      folds.push(
        mayFold(spellings, [actual, other]) ? await ask([expected, own], [actual, other], warehouse) : undefined,
      );
    all.push(folds);
  }
  return all.flat().some(Boolean) ? all : undefined;
}

/** What the engine ignores among one column's own values. */
export async function findOwnFold(column: Place, warehouse: Warehouse): Promise<Fold | undefined> {
  return mayFold(spellingsOf(column), column) ? ask(column, column, warehouse) : undefined;
}

/** Gives a text's spelling in the column, by its loosest form. Null where it has several, and undefined where none. */
type Spellings = (text: string) => string | null | undefined;

function spellingsOf([{ rows }, index]: Place): Spellings {
  const column = columnOf(rows, index);
  if (!someValue(column, (value) => typeof value === "string")) return () => undefined;
  const [firstRows, hashes] = [new FirstRows(column.length), new Int32Array(column.length)];
  const isVaried = new Uint8Array(column.length);
  const firstLike = (text: string, own = -1): number => {
    const folded = loosest(text);
    const hash = hashText(folded);
    if (own >= 0) hashes[own] = hash;
    return firstRows.find(hash, (row) => hashes[row] === hash && loosest(String(column.at(row))) === folded, own);
  };
  for (let row = 0; row < column.length; row++) {
    const value = column.at(row);
    const first = typeof value === "string" ? firstLike(value, row) : row;
    if (first !== row && column.at(first) !== value) isVaried[first] = 1;
  }
  return (text) => {
    const first = firstLike(text);
    return first < 0 ? undefined : isVaried[first] ? null : String(column.at(first));
  };
}

/** The engine is asked only where every text is some spelling of an expected one, and one of them is another spelling. */
function mayFold(spellings: Spellings, [{ rows }, index]: Place): boolean {
  let differs = false;
  const hasStranger = someValue(columnOf(rows, index), (value) => {
    if (typeof value !== "string") return false;
    const known = spellings(value);
    differs ||= known !== value;
    return known === undefined;
  });
  return differs && !hasStranger;
}

/**
 * In a UNION with no row of the column, a literal takes the column's type and collation. Then `=` decides, from
 * either side, since an engine may go by the left one.
 */
async function ask(left: Place, right: Place, warehouse: Warehouse): Promise<Fold | undefined> {
  const named: string[] = [];
  const sides = [left, right].map(([{ sql, columns }, index], side) => {
    if (sql === undefined) return undefined;
    named.push(withNamedColumns(`metamend_${side}`, sql, columns.length, warehouse.dialect));
    return `SELECT -1 AS n, c${index} AS v FROM metamend_${side} WHERE 1 = 0`;
  });
  // A suite's own rows are literals, and so take the type of the column that they are compared with.
  const typed = sides.find(Boolean);
  if (typed === undefined) return undefined;
  const samples = TRAITS.flatMap(([one, other], n) => [one, other].map((text) => `SELECT ${n}, '${text}'`));
  const [a, b] = sides.map((side) => [side ?? typed, ...samples].join(" UNION ALL "));
  // Four pairs: each of a trait's two texts equals both.
  const result = await warehouse.query(`WITH ${named.join(", ")}
    SELECT a.n FROM (${a}) a JOIN (${b}) b ON a.n = b.n AND (a.v = b.v OR b.v = a.v) GROUP BY a.n HAVING COUNT(*) = 4`);
  const folds = TRAITS.filter((_, n) => result.ok && result.rows.some(([found]) => Number(found) === n));
  return folds.length > 0 ? (text) => folds.reduce((folded, [, , fold]) => fold(folded), text) : undefined;
}
