import { unique } from "../../core/collections.js";
import { count, list } from "../../core/prose.js";
import type { Break } from "../../impact/breaks.js";
import type { Analysis } from "../../impact/impact.js";
import type { Opinion } from "../../impact/opinion/opinion.js";

// An impact review in words. The terminal, the page and Markdown say them the same way.

/** What stops working, what works and gives something else, and what may do either. */
export type Outcome = "breaks" | "dropped" | "renamed" | "changes" | "may change";

export function reachLine({ affected, cut, breaks }: Pick<Analysis, "affected" | "cut" | "breaks">): string {
  const possible = affected.filter(({ certainty }) => certainty === "possible").length;
  const written = (["question", "metric"] as const).flatMap((kind) => {
    const all = unique(breaks.filter((item) => item.kind === kind).map(breakLabel));
    return all.length > 0 ? count(all.length, kind) : [];
  });
  const traced = cut.length > 0 ? ", as far as was traced" : "";
  const assets = `${count(affected.length - possible, "asset")} affected and ${possible} possibly${traced}`;
  if (written.length === 0) return assets;
  return `${list(written)} to look at, and ${affected.length > 0 || traced ? assets : "no asset downstream"}`;
}

export function opinionLine({ model, severity, factors, problem, evidence }: Opinion): string {
  const { original, returned, final, linesCut } = evidence;
  const view =
    problem ??
    `${model} calls it ${severity}${factors.length > 0 ? `, for ${list(factors.map((factor) => factor.replaceAll("-", " ")))}` : ""}. That does not change the score.`;
  const compressed = returned === null ? "" : ` The compressor was sent ${original} and returned ${returned}.`;
  const cut = linesCut > 0 ? `, with ${count(linesCut, "line")} left out` : "";
  return `${view} Its evidence was about ${count(final, "token")}${cut}.${compressed}${evidence.problem ? ` Nothing was saved: ${evidence.problem}` : ""}`;
}

export function breakOutcome({ certain, changes }: Break): Outcome {
  return certain ? "breaks" : changes ? "changes" : "may change";
}

export function breakLabel({ kind, name, in: suite }: Break): string {
  return kind === "description"
    ? name
    : `${kind === "query" ? "saved query" : kind} ${name}${suite ? `, in ${suite}` : ""}`;
}
