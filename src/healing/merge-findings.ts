import { groupBy, unique } from "../core/collections.js";
import type { Finding, Gap, ValuesFinding } from "../referee/diagnosis.js";

/** What all the failures behind one gap show together. The first sighting decides where they disagree. */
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
    const meant = same.filter(({ meaning }) => meaning !== null);
    const trusted = meant.some(({ confirmed }) => confirmed) ? meant.filter(({ confirmed }) => confirmed) : meant;
    const meaning = unique(trusted.map((value) => value.meaning)).join(" or ") || null;
    return { type: same[0].type, value: same[0].value, meaning };
  });
  return { ...finding, needed };
}
