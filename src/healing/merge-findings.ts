import { groupBy, unique } from "../core/collections.js";
import type { Finding, Gap, ValuesFinding } from "../referee/diagnosis.js";

/** Whether two failures give different facts for one gap, as two definitions of a term would. A draft would be a guess. */
export function disagree(sightings: readonly Gap[]): boolean {
  const claims = sightings.flatMap(({ finding, confirmed }) => {
    if (!confirmed) return [];
    return finding.kind === "unit"
      ? String(finding.divisor)
      : finding.kind === "term" && !finding.formula
        ? (finding.condition ?? [])
        : [];
  });
  return new Set(claims).size > 1;
}

/** What all the failures behind one gap show together. */
export function mergeFindings([first, ...rest]: readonly [Gap, ...Gap[]]): Finding {
  const { finding } = first;
  if (finding.kind !== "values") {
    const informative = ({ finding: other }: Gap): boolean =>
      (other.kind === "purpose" && other.phrase !== null) || (other.kind === "unit" && other.askedIn !== null);
    return [first, ...rest].find(informative)?.finding ?? finding;
  }
  const all = [first, ...rest].flatMap((gap) =>
    gap.finding.kind === "values" ? gap.finding.needed.map((value) => ({ ...value, confirmed: gap.confirmed })) : [],
  );
  const needed: ValuesFinding["needed"] = [...groupBy(all, ({ value }) => value).values()].map((same) => {
    // What a code means is an inference, so it takes an experiment to stand.
    const meaning = unique(same.flatMap((value) => (value.confirmed && value.meaning) || [])).join(" or ") || null;
    return { type: same[0].type, value: same[0].value, meaning };
  });
  return { ...finding, needed };
}
