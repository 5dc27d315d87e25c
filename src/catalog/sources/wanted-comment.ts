import { approvedEdits, hasWords, holds, sameText, type TextChange } from "./approved-text.js";
import { exportMark, type Sources, withExported } from "./sources.js";

const PRINTED_KEPT = 5;

/**
 * Whether a comment may be replaced by the catalog's text, since it is no later one. Where the catalog does not
 * follow the warehouse, a comment's age is unknown, so none of a person's words may go.
 */
export function mayReplace(comment: string, text: string, sources: Sources, synced: boolean): boolean {
  if (wasPrinted(sources, comment)) return true;
  if (!synced) return hasWords(text, comment);
  return sameText(comment, sources.said.find(({ format }) => format === "warehouse")?.text ?? "");
}

/** An empty comment is no sign that a script has run. */
function wasPrinted({ printed = [] }: Sources, comment: string): boolean {
  return comment !== "" && printed.some((text) => sameText(text, comment));
}

/** Notes that a script sets this text in the comment's place, and which approved edits go along. */
export function withPrinted(sources: Sources, comment: string, text: string, changes: readonly TextChange[]): Sources {
  const marks = approvedEdits(changes)
    .filter((edit) => holds(text, edit) && !exportMark(sources.exported, "warehouse", edit.proposal))
    .map(({ proposal }) => ({ format: "warehouse" as const, proposal, against: comment, seen: false }));
  const printed = [...(sources.printed ?? []).filter((old) => old !== text), text].slice(-PRINTED_KEPT);
  return { ...withExported(sources, marks), printed };
}
