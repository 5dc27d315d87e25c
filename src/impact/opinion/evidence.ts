import { assetLabel } from "../../catalog/lineage/graph.js";
import { messageOf } from "../../core/errors.js";
import { oneLine, shorten } from "../../core/prose.js";
import { estimateTokens } from "../../core/usage.js";
import { describeOperation } from "../operation.js";
import type { Findings } from "../risk.js";

export interface EvidenceLine {
  readonly text: string;
  /** Kept whatever the budget or a compressor says. */
  readonly required: boolean;
  /** What it names. Some line with each of these is kept. */
  readonly identifier?: string;
}

export type Compressor = (content: string) => Promise<string>;

/** Tokens as Metamend estimates them. */
export interface Compression {
  readonly original: number;
  /** Of the compressor's reply, as it came. Null where there was none. */
  readonly returned: number | null;
  /** Of what the model was sent. */
  readonly final: number;
  /** Lines that the budget left out, before any compressing. */
  readonly linesCut: number;
  /** Why a compressor saved nothing. */
  readonly problem: string | null;
}

/** One fact to a line, the weightiest first. It has names and no values from the warehouse. */
export function evidenceOf(
  { operations, unread, reached, breaks, cut }: Findings,
  earlier: readonly string[],
): EvidenceLine[] {
  const line = (text: string, required = false, identifier?: string): EvidenceLine => ({
    text: shorten(oneLine(text), 300),
    required,
    ...(identifier && { identifier: oneLine(identifier) }),
  });
  const assets = (sure: boolean): EvidenceLine[] =>
    reached
      .filter(({ certainty }) => (certainty !== "possible") === sure)
      .map((asset) => {
        const labels = [...asset.tags, ...asset.terms].join(", ");
        const text = `${sure ? "Affected" : "Possibly affected"}: ${assetLabel(asset)}, hop ${asset.hops}, ${asset.owners.length > 0 ? "owned" : "no owner"}`;
        return line(text + (labels && `, labelled ${labels}`), false, sure ? assetLabel(asset) : undefined);
      });
  return [
    ...operations.map((operation) =>
      line(`Operation: ${describeOperation(operation)}${operation.from && ` (now ${operation.from})`}`, true),
    ),
    line(
      `Counts: ${assets(true).length} affected, ${assets(false).length} possibly affected, ${breaks.length} written things broken, ${unread.length} statements unread${cut.length > 0 ? ", lineage cut short" : ""}`,
      true,
    ),
    ...earlier.map((text) => line(`Earlier: ${text}`)),
    ...assets(true),
    ...breaks.map(({ kind, name, certain, changes }) =>
      line(`${certain ? "Breaks" : changes ? "Changes" : "May change"} the ${kind}: ${name}`),
    ),
    ...assets(false),
  ];
}

/** Cuts the evidence to a budget in whole lines, and lets a compressor choose among those. It never adds a word. */
export async function fitEvidence(
  all: readonly EvidenceLine[],
  budget: number,
  compress: Compressor | undefined,
): Promise<{ text: string; compression: Compression }> {
  let left = budget;
  const lines = all.filter(({ text, required }) => {
    left -= estimateTokens(text);
    return required || left >= 0;
  });
  const join = (some: readonly EvidenceLine[]): string => some.map(({ text }) => text).join("\n");
  const whole = join(lines);
  const outcome = (text: string, returned: string | null, problem: string | null) => ({
    text,
    compression: {
      original: estimateTokens(whole),
      returned: returned === null ? null : estimateTokens(returned),
      final: estimateTokens(text),
      linesCut: all.length - lines.length,
      problem,
    },
  });
  if (!compress) return outcome(whole, null, null);
  let returned: string;
  try {
    returned = await compress(whole);
  } catch (error) {
    return outcome(whole, null, messageOf(error));
  }
  const chosen = new Set(returned.split("\n").map(oneLine));
  const kept = new Set(lines.filter(({ text }) => chosen.has(text)));
  if (kept.size === 0) return outcome(whole, returned, "The compressor returned no whole line of the evidence.");
  for (const line of lines) {
    const { required, identifier } = line;
    if (required || (identifier && ![...kept].some(({ text }) => text.includes(identifier)))) kept.add(line);
  }
  return outcome(join(lines.filter((line) => kept.has(line))), returned, null);
}
