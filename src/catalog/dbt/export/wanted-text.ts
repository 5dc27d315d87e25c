import { appendSentence, oneLine, shorten } from "../../../core/prose.js";
import { changeOf, factKey } from "../../facts.js";
import {
  type ApprovedEdit,
  approvedEdits,
  hasWords,
  holds,
  onTodaysText,
  sameText,
  type TextChange,
  without,
} from "../../sources/approved-text.js";
import { type Exported, exportMark, wasAnswered } from "../../sources/sources.js";

/** What is known of one description, apart from the dbt project's files. */
export interface TextHistory {
  /** Each oldest first. */
  readonly applied: readonly TextChange[];
  readonly reverted: readonly TextChange[];
  readonly inCatalog: string;
  /** What dbt said at the last import. */
  readonly imported: string;
  readonly exported: readonly Exported[];
  /** The proposals that say what the column's values mean, and nothing of its rows or of other columns. */
  readonly ofValues?: readonly string[];
}

export interface Wanted {
  readonly text: string;
  /** Why each approved edit that it lacks was left out. */
  readonly reasons: readonly string[];
  /** The edits that it has. */
  readonly exported: readonly Exported[];
}

/** What a description in git should become. An edit is left out wherever a person's text is later than it. */
export function wantedText(inGit: string, history: TextHistory): Wanted {
  const { inCatalog, imported } = history;
  const edits = approvedEdits(history.applied);
  const [reasons, exported]: [string[], Exported[]] = [[], []];
  const quote = (words: string): string => `"${shorten(oneLine(words), 120)}"`;
  let text = inGit;

  for (const edit of approvedEdits(history.reverted).toReversed()) {
    if (holds(inCatalog, edit) || !holds(text, edit)) continue;
    if (sameText(text, edit.after)) text = edit.before;
    else if (!edit.replaces && sameText(without(text, [edit]), imported)) text = imported;
    else if (withoutAddition(text, edit) !== text) text = withoutAddition(text, edit);
    else
      reasons.push(
        `${edit.proposal} was reverted, but ${quote(edit.added || edit.after)} stands in a text that has been edited since. Take it out by hand.`,
      );
  }
  const theirs = text;

  for (const [i, edit] of edits.entries()) {
    const { proposal, added, after } = edit;
    const mark = exportMark(history.exported, "dbt", proposal);
    const later = edits.slice(i + 1);
    const words = quote(added || after);
    const note = (seen: boolean): void => void exported.push({ format: "dbt", proposal, against: inGit, seen });

    if (edit.replaces && holds(inCatalog, edit) && !mark?.seen && isEarlier(theirs, edits, i, imported)) {
      text = after;
      note(false);
    } else if (holds(text, edit) || (added && hasWords(text, added))) {
      note(added ? hasWords(inGit, added) : holds(inGit, edit));
    } else if (added && later.some((other) => other.added === added)) {
      // It was approved again.
    } else if (!(added ? hasWords(inCatalog, added) : holds(inCatalog, edit))) {
      if (!later.some(({ replaces }) => replaces))
        reasons.push(`A later text has taken the place of ${words} in the catalog.`);
    } else if (added && (hasWords(imported, added) || wasAnswered(mark, inGit, edits))) {
      reasons.push(`${words} was exported before, and has been taken out or reworded in dbt since.`);
      if (mark?.seen) exported.push({ ...mark, dropped: true });
    } else if (!added || (edit.replaces && edits.slice(0, i).some((old) => holds(text, old) && !holds(after, old)))) {
      reasons.push(`dbt has a later text than the one that ${words} replaces: ${quote(inGit)}.`);
    } else {
      // Jinja that only dbt can render ends in its own way.
      text = text.trimEnd().endsWith("}}")
        ? `${text.trimEnd()} ${oneLine(added)}`
        : appendSentence(text, oneLine(added));
      note(false);
    }
  }
  // Our words alone would take the place of another source's at the next import.
  const isFirst = inGit.trim() === "" && imported === "" && text.trim() !== "" && reasons.length === 0;
  return { text: isFirst ? inCatalog : text, reasons, exported };
}

/** The text less what this edit added, if that still stands as sentences of its own. */
export function withoutAddition(text: string, { before, after }: TextChange): string {
  const change = onTodaysText(changeOf(factKey("description", {}), before, after), text.trim());
  return change.after === text.trim() ? (change.before ?? "") : text;
}

/** Whether git's text is one that the replacement at `index` came after. */
function isEarlier(inGit: string, edits: readonly ApprovedEdit[], index: number, imported: string): boolean {
  const after = edits[index]?.after ?? "";
  if (sameText(inGit, after)) return false;
  const trail = edits.flatMap((edit, i) => [without(edit.before, edits.slice(0, i)), edit.before, edit.after]);
  const reached = trail.slice(0, index * 3 + 2).findLastIndex((step) => sameText(step, inGit));
  // An owner who went back to an earlier text meant it.
  if (reached >= 0 && inGit.trim() !== "")
    return trail.findIndex((step) => sameText(step, imported)) <= reached || imported === "";
  // The catalog showed another source's text, and dbt's has not changed since.
  return sameText(inGit, imported) && !hasWords(imported, after);
}
