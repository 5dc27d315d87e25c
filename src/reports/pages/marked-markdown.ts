import { unique } from "../../core/collections.js";
import { type MarkdownPiece, markdownPieces } from "./markdown.js";

/** A place in a text's source, and the class of its mark. */
export interface MarkedSpan {
  readonly start: number;
  readonly end: number;
  readonly look: string;
}

/**
 * Where spans overlap, the first in the list is shown. The parser keeps no places within a line, and a sign put into
 * the source would change how it is read, so each piece is looked up in the source, in order.
 */
export function markedMarkdown(text: string, spans: readonly MarkedSpan[]): MarkdownPiece[] {
  const pieces = markdownPieces(text);
  let from = 0;
  return pieces.flatMap((piece) => {
    const at = "text" in piece && spans.length > 0 ? text.indexOf(piece.text, from) : -1;
    if (at < 0 || !("text" in piece)) return piece;
    const end = at + piece.text.length;
    // One character may stand for an entity, and then be found much further on.
    if (end - at === 1 && text.slice(from, at).includes("&")) return piece;
    from = end;
    const edges = spans.flatMap((span) => [span.start, span.end]).filter((edge) => edge > at && edge < end);
    const starts = unique([at, ...edges]).sort((a, b) => a - b);
    return starts.flatMap((start, i): MarkdownPiece[] => {
      const words = { text: text.slice(start, starts[i + 1] ?? end) };
      const look = spans.find((span) => span.start <= start && start < span.end)?.look;
      return look ? [{ open: "mark", look }, words, { close: "mark" }] : [words];
    });
  });
}
