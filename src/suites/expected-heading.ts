import { isRecord } from "../core/collections.js";
import { words } from "../core/words.js";
import { isSqlText } from "./sql-text.js";

const QUERY = /^(sql|query|queries|statement)$/;
const RIGHT =
  /^(expected|gold|golden|reference|ref|ground|truth|groundtruth|gt|true|correct|right|target|solution|verified|approved|canonical|ideal|label)$/;
const FILLER = /^(the|standard|answer|output|response|result|text|code)$/;

/** Best first. The second and the last may as well be over numbers or sentences, so they count only over SQL. */
const KINDS = ["Golden SQL", "Ground truth", "SQL", "Query", "Answer"] as const;
type Kind = (typeof KINDS)[number];

function kindOf(heading: string): Kind | undefined {
  const parts = words(heading.replace(/sql|query/gi, " $& "));
  if (!parts.every((word) => QUERY.test(word) || RIGHT.test(word) || FILLER.test(word))) return undefined;
  const isRight = parts.some((word) => RIGHT.test(word));
  const isOutcome = parts.some((word) => /^(output|response|result)$/.test(word));
  if (isOutcome || !parts.some((word) => QUERY.test(word)))
    return isRight ? "Ground truth" : parts.join() === "answer" ? "Answer" : undefined;
  // "SQL correct" is over a reviewer's yes or no.
  if (isRight) return QUERY.test(parts.at(-1) ?? "") ? "Golden SQL" : "Ground truth";
  return parts.includes("sql") ? "SQL" : "Query";
}

export function mayHoldExpected(heading: string): boolean {
  return kindOf(heading) !== undefined;
}

/**
 * The headings of a file's expected queries. One that ever stands beside a better one is left out for the whole file,
 * so that where a row lacks its "Expected SQL", the agent's "SQL" in the next column never stands in for it.
 */
export function expectedHeadings(records: readonly Readonly<Record<string, unknown>>[]): string[] {
  const ranks = new Map<string, number>();
  for (const name of new Set(records.flatMap(Object.keys))) {
    const kind = kindOf(name);
    const isVague = kind === "Ground truth" || kind === "Answer";
    // Spider has its own parse of the query under "sql".
    const isParse = kind === "SQL" && records.some((record) => isRecord(record[name]) && "query" in record);
    if (kind && !isParse && (!isVague || records.some((record) => holdsSql(record[name]))))
      ranks.set(name, KINDS.indexOf(kind));
  }
  const isOutranked = (name: string, rank: number): boolean =>
    [...ranks].some(([other, its]) => its < rank && records.some((record) => name in record && other in record));
  return [...ranks].flatMap(([name, rank]) => (isOutranked(name, rank) ? [] : name));
}

export function holdsSql(value: unknown): boolean {
  return [value].flat().some((item) => typeof item === "string" && isSqlText(item.replace(/^\[\s*["']/, "")));
}
