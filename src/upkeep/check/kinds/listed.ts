import { isCode, MAX_CODES, type StoredValue } from "../../../claims/kinds/values.js";
import { hasName, hasValue, numbersIn, sameValue } from "../../../claims/text.js";
import { findNamed } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import { type ColumnSchema, typeFamily } from "../../../core/schema.js";
import { plainText } from "../../../core/words.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { type Literal, showLiteral } from "../../../sql/quoting.js";
import { subjectAfter } from "../clauses.js";
import { type Edit, hideQuoted } from "../sentences.js";
import { countIf, type Outcome, type Passage, probed, rowsOf, type StatementKind } from "../statement.js";
import { extend, type Item, listsIn, type ValueList, writtenLike } from "../value-lists.js";

const ALLOWS_MORE =
  /\b(any|all|every|some) other\b|\bother (values?|codes?)\b|\b(anything|everything) else\b|\botherwise\b|\banother value\b/i;
const CONDITION =
  /\b(if|when|where|unless|until|before|formerly|not|never|leave|exclude|ignore|only)\b|\b(was|were|used to be):?\s*$/i;

/** A list has every value that the column has. A value that no row has may be valid all the same. */
export const listed: StatementKind = (sentence, passage) => {
  const { text, table, term } = passage;
  if (term || ALLOWS_MORE.test(text)) return [];
  return listsIn(sentence, text).flatMap((found) => {
    const column = columnOf(found, passage);
    if (
      !column ||
      CONDITION.test(found.before.replace(/.*\bso\b/s, "")) ||
      !["text", "number"].includes(typeFamily(column.type))
    )
      return [];
    if (typeFamily(column.type) === "number" && !found.items.every(({ value }) => /^-?\d+(\.\d+)?$/.test(value)))
      return [];
    return {
      at: found.at,
      async hold({ from, isSample }) {
        const stored = await passage.values.of(table, column.name, from);
        if (Array.isArray(stored)) return against(found, stored, column, passage, isSample);
        return found.isClosed ? byCounts(found, column, passage, from) : undefined;
      },
    };
  });
};

function columnOf({ before }: ValueList, passage: Passage): ColumnSchema | undefined {
  const { table, column } = passage;
  const name = /(\w+)`?(?: is| are|:| \()?\s*$/.exec(before)?.[1] ?? "";
  const other = table.columns.some((own) => own !== column && /_/.test(own.name) && hasName(before, own.name));
  return subjectAfter(before, passage) ?? (column ? (other ? undefined : column) : findNamed(table.columns, name));
}

/** Words with no quotes are prose, in which case and punctuation are free. */
function stands(item: Item, value: Literal): boolean {
  return (
    sameValue(item, value) ||
    (/^\**$/.test(item.quotes[0]) && item.type === "text" && plainText(item.value) === plainText(value.value))
  );
}

function against(
  found: ValueList,
  stored: readonly StoredValue[],
  column: ColumnSchema,
  passage: Passage,
  isSample: boolean,
): Outcome {
  const { items, isClosed } = found;
  const { text, table, values } = passage;
  const ref = { table: table.name, column: column.name };
  const gone = isSample ? [] : items.filter((item) => !stored.some((value) => stands(item, value)));
  const renamed = gone.flatMap((item) => {
    const next = values.successor(ref, item, stored);
    return next && !items.some((other) => stands(other, next.value)) ? { item, ...next } : [];
  });
  const inList = stored.filter(
    (value) => items.some((item) => stands(item, value)) || renamed.some((own) => own.value === value),
  );
  const fresh = stored.filter((value) => !inList.includes(value) && !isMentioned(value, text));
  // "Whether it is paid (yes or no)" may be stored as 0 and 1, and be true.
  if (inList.length === 0 && !(isClosed && items[0]?.quotes[0])) return undefined;
  if (!isClosed && (inList.length < 2 || inList.length * 2 <= items.length)) return undefined;
  const rowsIn = (some: readonly StoredValue[]): number => some.reduce((sum, { rows }) => sum + rows, 0);
  if (!isClosed && inList.length <= fresh.length && (inList.length < fresh.length || rowsIn(inList) <= rowsIn(fresh)))
    return { problem: "It has too few of the column's values to be taken for a full list." };
  const isGlossed = items.some((item) => item.last > item.end);
  if (renamed.length + fresh.length === 0) return "true";

  const evidence = [
    ...renamed.map(({ item, value }) => renaming(column.name, item, value)),
    ...unlisted(column.name, fresh, stored),
  ];
  const outcome = { evidence, found: [...renamed.map(({ value }) => value), ...fresh].map(showLiteral).sort().join() };
  const swaps = renamed.map(({ item, value }): Edit => ({ ...item, text: writtenLike(item, value) }));
  const [like] = items;
  if (!like || inList.length === 0 || fresh.length > MAX_CODES) return { ...outcome, edits: [], inDoubt: true };
  if (!isClosed && isGlossed && renamed.length === 0 && fresh.some(isCode)) {
    const unexplained = { kind: "values", ...ref, stored: fresh, distinct: fresh.length, needed: [] } as const;
    return { ...outcome, edits: [], inDoubt: true, unexplained };
  }
  // 'Card ' beside 'card' is more likely a slip in the data than a new way to pay.
  const isSlip = fresh.some(
    ({ type, value }) => type === "text" && inList.some((own) => plainText(own.value) === plainText(value)),
  );
  const more = fresh
    .toSorted((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }))
    .map((value) => writtenLike(like, value));
  // A bare list is true with the new value in the old one's place. Anything else said of the old one would be a guess.
  const isGuess = renamed.some(
    ({ item, isSure }) => !isSure && (isGlossed || text.split(writtenLike(item, item)).length > 2),
  );
  return { ...outcome, edits: [...swaps, ...extend(found, more, text)], inDoubt: isSlip || isGuess };
}

export function unlisted(column: string, fresh: readonly StoredValue[], stored: readonly StoredValue[]): string[] {
  const all = stored.reduce((sum, { rows }) => sum + rows, 0);
  return fresh
    .slice(0, MAX_CODES)
    .map((value) => `${column} is ${showLiteral(value)} in ${rowsOf(value.rows, all)}, which the text does not list.`);
}

export function renaming(column: string, gone: Literal, now: StoredValue): string {
  return `No row has ${showLiteral(gone)} in ${column}, and ${showLiteral(now)} is in ${count(now.rows, "row")}.`;
}

/** A text that has a value anywhere, or a band such as "1 to 3" around it, knows of it. */
export function isMentioned(value: Literal, text: string): boolean {
  const bands = [...text.matchAll(/(\d+)(?: to | through |[-–])(\d+)/g)];
  const isWord = value.type === "text" && !isCode(value);
  return (
    (value.type === "number"
      ? numbersIn(text)
          .map(Number)
          .includes(Math.abs(Number(value.value)))
      : hasValue(text, value)) ||
    (isWord && hasName(hideQuoted(text), value.value.replaceAll("_", " "))) ||
    bands.some(([, low, high]) => Number(low) <= Number(value.value) && Number(value.value) <= Number(high))
  );
}

/** For a column whose values are withheld, or too many to read. */
async function byCounts(found: ValueList, column: ColumnSchema, passage: Passage, from: string): Promise<Outcome> {
  const { survey, text } = passage;
  const name = probed(passage, column);
  const isNumber = typeFamily(column.type) === "number";
  const own = isNumber ? name : `LOWER(TRIM(${DIALECTS[survey.dialect].cast(name, "VARCHAR")}))`;
  const allowed = found.items.map(({ value }) =>
    isNumber ? value : survey.quote.literal({ type: "text", value: value.toLowerCase() }),
  );
  const counted = await survey.counts(
    `SELECT COUNT(${name}), ${countIf(`${own} NOT IN (${[...allowed, ...(isNumber ? [] : ["''"])].join(", ")})`)} FROM ${from} t`,
  );
  if ("problem" in counted) return counted;
  const [all = 0, others = 0] = counted;
  if (others === 0) return "true";
  if (others * 2 > all && !found.items[0]?.quotes[0]) return undefined;
  const evidence = [`${column.name} has a value that the text does not list in ${rowsOf(others, all)}.`];
  return { evidence, found: "others", edits: extend(found, ["another value"], text), inDoubt: true };
}
