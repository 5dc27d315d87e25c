import { type Change, describeFact } from "../../catalog/facts.js";
import { capitalise, count } from "../../core/prose.js";
import { type Piece, wordDiff } from "../word-diff.js";
import { type Layout, lines } from "./layout.js";

/** Before and after, one above the other, with the words that differ picked out. It reads without colour too. */
export function renderChange(change: Change, layout: Layout): string {
  const { color } = layout;
  if (change.related && change.before === null) {
    const links = `related to ${count(change.related.assets.length, "asset")} and ${count(change.related.documents.length, "earlier review")}`;
    return lines(
      `  New ${describeFact(change)}`,
      color.dim(`  ${links}`),
      layout.paragraph(change.after ?? "", "    "),
    );
  }
  if (change.kind === "file") {
    const heading = `  ${change.after === null ? "Removed" : "New"} ${describeFact(change)}`;
    return lines(layout.heading(heading), change.after?.trimEnd().replace(/^(?=.)/gm, "    "));
  }
  const sides = wordDiff(change);
  const side = (pieces: readonly Piece[], paint: (text: string) => string): string =>
    pieces.map(({ text, mark }) => (mark ? paint(text) : text)).join("");
  const rows = [
    [color.red("-"), change.before === null ? color.dim("(none)") : side(sides.before, color.red)],
    [color.green("+"), change.after === null ? color.dim("(removed)") : side(sides.after, color.green)],
  ];
  const linked = change.kind === "document" && change.ref;
  return lines(
    `  ${capitalise(describeFact(change))}`,
    change.urn && color.dim(linked ? `  linked to ${linked}` : `  on ${change.urn}`),
    layout.list(rows),
    change.why && layout.paragraph(`${change.kind === "document" ? "In a document: " : ""}${change.why}`, "  "),
  );
}
