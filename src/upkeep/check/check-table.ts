import type { ValuesClaim } from "../../claims/kinds/values.js";
import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { type Held, holdPassage, type Result } from "./hold.js";
import { holdKeys } from "./keys.js";
import type { Entry, Place, Written } from "./passages.js";
import { edited, hideQuoted, overlap, type Span, sentencesOf } from "./sentences.js";
import { isStale, type Stale } from "./statement.js";
import { type CheckedStatement, textDigest } from "./stored-checks.js";

/** What a sentence concludes from its stale words would be left standing by a change to those alone. */
const REASONS = /\b(so|because|hence|therefore|which means)\b/i;
/** So would a count of a list's values, anywhere in the text. */
const COUNTED =
  /\b(?:two|three|four|five|six|seven|eight|nine|ten)(?: \p{L}+){0,2} ?[(:]|\b(?:these|those|only|just) (?:two|three|four|five|six|seven|eight|nine|ten)\b/iu;

/** A sentence that the data contradicts, or a declared key that it does. */
export interface Finding {
  readonly place: Place;
  /** All of the description or definition. */
  readonly text: string;
  /** Undefined for a key. */
  readonly at: Span | undefined;
  readonly statement: string;
  /**
   * What would be true in its place, or the empty text where it can only go. For a key, a sentence to add.
   * Null where only a person can write it anew.
   */
  readonly instead: string | null;
  readonly evidence: readonly string[];
  readonly found: string;
  readonly inDoubt: boolean;
  readonly unexplained?: ValuesClaim | undefined;
  /** The keys of its statements. */
  readonly statements: readonly string[];
}

export interface TableResults {
  readonly statements: readonly Omit<CheckedStatement, "trueAt" | "proposal">[];
  readonly findings: readonly Finding[];
  /** The sentences that state nothing which the data can show. */
  readonly silent: number;
}

export async function checkTable(entry: Entry): Promise<TableResults> {
  const statements: TableResults["statements"][number][] = [];
  const findings: Finding[] = [];
  let silent = 0;
  for (const written of entry.texts ?? []) {
    const { place, passage } = written;
    const { held, silent: own } = await holdPassage(passage);
    const text = textDigest(passage.text);
    statements.push(
      ...held.map((one) => ({
        key: keyOf(written, one),
        kind: one.kind,
        ...placed(place, one.result),
        words: { text, ...one.at },
      })),
    );
    findings.push(...bySentence(held).map((stale) => findingOf(written, stale)));
    silent += own;
  }
  for (const { beside, statement, admission, result } of await holdKeys(entry)) {
    const { place, passage } = beside;
    const key = fingerprint([place, statement]).slice(0, 16);
    statements.push({ key, kind: "key", ...placed(place, result), words: statement });
    if (typeof result === "object" && isStale(result))
      findings.push({
        place,
        text: passage.text,
        at: undefined,
        statement,
        instead: admission,
        evidence: result.evidence,
        found: result.found,
        inDoubt: true,
        statements: [key],
      });
  }
  return { statements, findings, silent };
}

function keyOf({ place, passage }: Written, { kind, at }: Pick<Held, "kind" | "at">): string {
  return fingerprint([place, kind, passage.text.slice(at.start, at.end)]).slice(0, 16);
}

function placed({ column, term }: Place, result: Result): Pick<CheckedStatement, "column" | "term" | "result" | "why"> {
  if (typeof result === "string") return { column, term, result, why: null };
  return isStale(result)
    ? { column, term, result: "stale", why: null }
    : { column, term, result: "unchecked", why: result.problem };
}

type StaleHeld = Held & { readonly result: Stale };

function bySentence(held: readonly Held[]): StaleHeld[][] {
  const groups: StaleHeld[][] = [];
  for (const { result, ...one } of held) {
    if (typeof result === "string" || !isStale(result)) continue;
    const group = groups.find((own) =>
      own.some(
        (other) =>
          overlap(other.sentences, one.sentences) ||
          (other.kind === one.kind &&
            other.result.evidence.join() === result.evidence.join() &&
            ["unique", "filled"].includes(one.kind)),
      ),
    );
    if (group) group.push({ ...one, result });
    else groups.push([{ ...one, result }]);
  }
  return groups;
}

function findingOf(written: Written, stale: readonly StaleHeld[]): Finding {
  const { place, passage } = written;
  const { text } = passage;
  const results = stale.map(({ result }) => result);
  const edits = results.every((result) => result.edits.length > 0) ? results.flatMap((result) => result.edits) : [];
  const isLonger = stale.some(
    ({ kind, result }) => kind === "listed" && result.edits.some(({ start, end }) => start === end),
  );
  const counts = isLonger ? sentencesOf(text).filter(({ plain }) => COUNTED.test(plain)) : [];
  const spans = [...stale.map(({ sentences }) => sentences), ...counts];
  const at = { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
  const statement = text.slice(at.start, at.end);
  const mended = edits.length > 0 ? edited(text, at, edits).trim() : "";
  const onlyRespells = stale.every(({ kind }) => ["listed", "mentioned", "sql", "names"].includes(kind)) && !isLonger;
  const needsWords =
    mended === ""
      ? place.term !== null && statement === text.trim()
      : counts.length > 0 || (!onlyRespells && REASONS.test(hideQuoted(mended)));
  const hasRemark = stale.some(({ at: { end } }) => text.startsWith(" (", end));
  return {
    ...{ place, text, at, statement },
    instead: needsWords ? null : mended,
    evidence: unique(results.flatMap(({ evidence }) => evidence)),
    found: results.map(({ found }) => found).join(),
    inDoubt: needsWords || hasRemark || results.some(({ inDoubt }) => inDoubt),
    unexplained: results.length === 1 ? results[0]?.unexplained : undefined,
    statements: stale.map((one) => keyOf(written, one)),
  };
}
