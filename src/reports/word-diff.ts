import { diffArrays } from "diff";
import type { Change } from "../catalog/facts.js";

export interface Piece {
  readonly text: string;
  readonly mark: string | null;
}

/** A quoted value, a word, a run of spaces, or any other character. */
const TOKEN = /(?<![\p{L}\p{N}])('[^'\n]{1,40}'|`[^`\s]{1,40}`)(?![\p{L}\p{N}])|[\p{L}\p{M}\p{N}_]+|[^\S\n]+|[\s\S]/gu;
/** Tokens with no text, which make a value count for more than the " or " before it. A list that grows then keeps its last value. */
const WEIGHTS = ["\0a", "\0b", "\0c"];

export function wordDiff({ before, after }: Change): { before: Piece[]; after: Piece[] } {
  const parts = diffArrays(tokensOf(before), tokensOf(after));
  const side = (own: "added" | "removed", other: "added" | "removed"): Piece[] =>
    parts
      .filter((part) => !part[other])
      .map((part) => ({ text: part.value.filter(hasText).join(""), mark: part[own] ? own : null }));
  return { before: side("removed", "added"), after: side("added", "removed") };
}

function tokensOf(text: string | null): string[] {
  return [...(text ?? "").matchAll(TOKEN)].flatMap(([token, value]) =>
    value ? [value, ...WEIGHTS.map((weight) => weight + value)] : token,
  );
}

function hasText(token: string): boolean {
  return token.length === 1 || !token.startsWith("\0");
}
