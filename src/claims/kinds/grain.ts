import type { Target } from "../../core/names.js";
import { appendSentence, list } from "../../core/prose.js";
import { stems } from "../../core/words.js";
import { type ClaimKind, countRepeats } from "../kind.js";

/** A table has several rows for a thing that it seems to have one for. */
export interface GrainClaim extends Target {
  readonly kind: "grain";
  readonly key: readonly string[];
  /** The columns that tell those rows apart, where they are known. */
  readonly apartBy: readonly string[];
  /** Of a key's rows, the earliest or latest value that stands for them all. */
  readonly taking: { readonly column: string; readonly last: boolean } | null;
}

const STATED =
  /\b(rows? (per|for (each|every))|(each|every|one) (row|record|line) (is|holds|represents)|grain|not unique|repeat(s|ed)?|(several|multiple|two|many) (\w+ )?rows)\b/i;
const ONE_ROW = /\b(one) row (?:per|for each) (\w+)(?=\s*(?:[.,;]|$))/i;

export const grain: ClaimKind<GrainClaim> = {
  lack: ({ table, key }) => `nothing says that ${table} has several rows per ${list(key)}`,

  say(claim) {
    const { key, apartBy } = claim;
    const rows =
      apartBy.length > 0 ? `Has one row per ${list([...key, ...apartBy])}` : `Can have several rows per ${list(key)}`;
    return `${rows}: ${advice(claim)}`;
  },

  isStated: (claim, passage) => STATED.test(passage) && !contradicts(claim, passage),

  correct: (claim, current) =>
    contradicts(claim, current)
      ? appendSentence(current.replace(ONE_ROW, "$1 or more rows per $2"), advice(claim).replace(/^t/, "T"))
      : undefined,

  merge: (a, b) => (a.taking || !b.taking ? a : b),
  check: ({ table, key }, quote) => countRepeats(table, key, quote),
  refuted: { evidence: "No two rows share that key now." },
  reasoning: "The key repeats in the warehouse, and the expected query takes each once.",
  confidence: 0.9,
};

function advice({ key, taking }: GrainClaim): string {
  const which = taking ? `, with its ${taking.last ? "latest" : "earliest"} ${taking.column},` : "";
  return `take each distinct ${list(key)} once${which} before counting or joining.`;
}

function contradicts({ table, key }: GrainClaim, text: string): boolean {
  const [thing] = stems(ONE_ROW.exec(text)?.[2] ?? "");
  return thing !== undefined && key.length === 1 && stems(key[0] === "id" ? table : (key[0] ?? "")).includes(thing);
}
