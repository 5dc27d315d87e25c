import { diffWordsWithSpace } from "diff";
import type { Change } from "../catalog/facts.js";

export interface Piece {
  readonly text: string;
  readonly mark: string | null;
}

export function wordDiff({ before, after }: Change): { before: Piece[]; after: Piece[] } {
  const parts = diffWordsWithSpace(before ?? "", after ?? "");
  const side = (own: "added" | "removed", other: "added" | "removed"): Piece[] =>
    parts.filter((part) => !part[other]).map((part) => ({ text: part.value, mark: part[own] ? own : null }));
  return { before: side("removed", "added"), after: side("added", "removed") };
}
