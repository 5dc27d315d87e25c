import { unique } from "../../core/collections.js";
import { appendSentence } from "../../core/prose.js";
import { metricNameIn } from "../context/term-names.js";
import { additionOf } from "../facts.js";
import { approvedEdits, hasWords, holds, sameText, without } from "../sources/approved-text.js";
import {
  exportMark,
  isComment,
  isText,
  lastSaid,
  type Said,
  type Sources,
  type Statement,
  sameOrigin,
  wasAnswered,
} from "../sources/sources.js";
import type { Decision, StoredFact } from "./fact-rows.js";

const EARLIER_KEPT = 5;

/** A text or a key as the catalog has it. An absent one has an empty value. */
export type Held = Pick<StoredFact, "value" | "source" | "base">;

export const imported = (value: string): Held => ({ value, source: "import", base: null });

export interface Known {
  readonly held: Held;
  readonly sources: Sources;
  /** What proposals and reverts have done to it, oldest first. */
  readonly decisions: readonly Decision[];
}

/**
 * Takes in what one source says of one text or key. `undated`: the source is read for the first time, and may have
 * said this long ago, so it only fills a gap.
 */
export function hear(known: Known, statement: Statement, undated: boolean): Known {
  const { held, sources } = known;
  const { origin, value: text } = statement;
  const own = sources.said.find((one) => sameOrigin(one, origin));
  // Reverting a proposal can take away a key, or a whole column with its comment, that the source still has.
  const missing = held.value === "" && ((undated && origin.format === "warehouse") || !isText(statement));
  if (text === (own?.text ?? "") && !(missing && text)) return withoutDropped(known, statement);

  const last = lastSaid(sources, origin);
  const others = sources.said.filter((one) => one !== own && !(one === last && one.format === "unknown"));
  const earlier = own ? [...own.earlier, own.text].filter(Boolean).slice(-EARLIER_KEPT) : [];
  const said: Said = { format: origin.format, name: origin.name, text, earlier };
  // A comment that Metamend printed is no later than the catalog's text, however late it arrives.
  const ours = origin.format === "warehouse" ? (sources.printed ?? []).findIndex((one) => sameText(one, text)) : -1;
  const met = { ...sources, printed: sources.printed?.slice(ours + 1) };
  const heard = { ...known, sources: { ...met, said: [...others, said] } };
  const isLate = ours >= 0 && text !== held.value;
  const [was, base] = [last?.text ?? "", baseOf(held)];
  if (isLate || (!missing && ((undated && !own && base !== "") || isEcho(known, statement, last?.text))))
    return { ...heard, sources: { ...met, said: [said, ...others] } };

  if (text !== "") return { ...heard, held: rebuild(known, said, statement, was) };
  // Deleting takes away that source's own words, and no others.
  const replaced = editsOf(known).findLast((edit) => !edit.added && holds(held.value, edit));
  if (!sameText(was, base) || (replaced && !holds(was, replaced))) return heard;
  const next = others.findLast(
    (one) => one.text !== "" && !(isText(statement) && isComment(one) && !isComment(origin) && copies(one.text, said)),
  );
  return { ...heard, held: rebuild(known, next ?? said, statement, was) };
}

/** An addition can be merged and taken out again between two imports, which leaves the source's text as it was. */
function withoutDropped(known: Known, statement: Statement): Known {
  const { held, sources } = known;
  const isDropped = (proposal: string) => exportMark(sources.exported, statement.origin.format, proposal)?.dropped;
  // Words that were approved once more are the later edit's.
  const gone = unique(editsOf(known).toReversed(), ({ added }) => added).filter(({ proposal }) => isDropped(proposal));
  const base = baseOf(held);
  const ours = additionOf({ before: base, after: held.value }) ?? "";
  if (!gone.some((edit) => hasWords(ours, edit.added))) return known;
  const rest = without(ours, gone);
  return { ...known, held: rest ? { ...held, value: appendSentence(base, rest) } : imported(base) };
}

/** Whether the statement only repeats a text that the catalog has moved on from. */
function isEcho(known: Known, { origin, value: text }: Statement, was: string | undefined): boolean {
  const { held, sources, decisions } = known;
  if (text === "" || text === held.value) return false;
  // dbt writes its descriptions into comments, some time after they change.
  const lags = isComment(origin) && !sameText(was ?? "", baseOf(held));
  if (lags && sources.said.some((one) => one.format === "dbt" && copies(text, one))) return true;
  const edits = editsOf(known);
  const arrived = (proposal: string) => exportMark(sources.exported, origin.format, proposal)?.seen;
  if (edits.some((edit) => arrived(edit.proposal) && holds(held.value, edit) && !holds(text, edit))) return false;
  if (held.source === "proposal" && was !== undefined && sameText(was, text)) return true;

  // The texts that decisions have led through since a source last had its way. A source that moves forward along
  // them is catching up with an export. One that moves back has been corrected.
  const trail = [held.value];
  for (const { before, after } of decisions.toReversed()) {
    if (after !== trail[0]) break;
    trail.unshift(before);
  }
  if (held.base) trail.unshift(held.base);
  const at = (wanted: string): number => trail.findIndex((step) => sameText(step, wanted));
  const settled = sameText(text, held.value) && (trail.length === 1 || held.source === "proposal");
  return !settled && at(text) > (was === undefined ? -1 : at(was));
}

/** The source's text that the catalog's builds on. */
function baseOf({ value, source, base }: Held): string {
  return source === "proposal" ? (base ?? "") : value;
}

function copies(comment: string, { text, earlier }: Said): boolean {
  return [text, ...earlier].some((written) => sameText(written, comment));
}

function editsOf({ sources, decisions }: Known): ReturnType<typeof approvedEdits> {
  const reverted = new Set(decisions.flatMap(({ undo, proposal }) => (undo ? proposal : [])));
  return isText(sources) ? approvedEdits(decisions.filter(({ proposal }) => !reverted.has(proposal))) : [];
}

/** The new text, and beside it each approved addition that the speaking source never had. */
function rebuild(known: Known, { text, format }: Said, { origin, value }: Statement, was: string): Held {
  const edits = editsOf(known);
  const markOf = (proposal: string) => exportMark(known.sources.exported, origin.format, proposal);
  let [whole, rest] = [text, known.held.value];
  const kept = unique(edits.toReversed(), ({ added }) => added).filter((edit) => {
    // Words that a later edit has taken into its own are that edit's.
    const stands = edit.added !== "" && hasWords(rest, edit.added);
    if (stands) rest = without(rest, [edit]);
    // A metric takes the place of a term that was drafted under its name.
    if (edit.before === "" && known.sources.kind === "term" && metricNameIn(text)) return false;
    return stands && !hasWords(was, edit.added) && !wasAnswered(markOf(edit.proposal), value, edits);
  });
  for (const { added } of kept.toReversed()) if (!hasWords(whole, added)) whole = appendSentence(whole, added);
  if (whole !== text) return { value: whole, source: "proposal", base: text || null };
  return { value: text, source: format === "warehouse" ? "warehouse" : "import", base: null };
}
