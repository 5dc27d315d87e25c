import type { Catalog } from "../catalog/catalog.js";
import type { Change } from "../catalog/facts.js";
import type { Finding, Gap } from "../referee/diagnosis.js";
import { correctionChanges, driftChanges, labelChanges, type ReadFact } from "./changes.js";
import type { TextFinding } from "./wording.js";

export type FixedFinding = Exclude<Finding, TextFinding>;

export function isFixed(finding: Finding): finding is FixedFinding {
  return ["owner", "drift", "term-link", "contradiction"].includes(finding.kind);
}

/** Owners, schemas, links and corrections leave no choice of words, so no model drafts them. */
export function fixedPatch(
  gap: Gap,
  finding: FixedFinding,
  catalog: Catalog,
  read: ReadFact,
): { changes: Change[]; reasoning: string; confidence: number } | { problem: string } {
  switch (finding.kind) {
    case "drift": {
      if (!finding.table && !finding.dropped && !finding.added)
        return {
          problem:
            'The catalog has its name in another case. Run "metamend catalog sync", or ingest it again with the case kept.',
        };
      const renamed = finding.dropped !== null && finding.added !== null;
      const reasoning = renamed
        ? `${finding.dropped} seems to have been renamed to ${finding.added?.name}, so what was written about it moves along.`
        : 'This is what the warehouse has now. "metamend catalog sync" follows all such changes at once.';
      return {
        changes: driftChanges(gap, finding, catalog, read),
        reasoning,
        confidence: renamed && !gap.confirmed ? 0.7 : 0.95,
      };
    }
    case "term-link":
      return {
        changes: labelChanges("term-link", gap, finding.term, read),
        reasoning: `The expected answer reads this column where the question says "${finding.term}".`,
        confidence: 0.8,
      };
    case "contradiction":
      return {
        changes: correctionChanges(gap, finding, read),
        reasoning: "Only the words that the data contradicts are changed. If the data is what is wrong, reject this.",
        confidence: gap.confirmed ? 0.85 : 0.7,
      };
    case "owner":
      return finding.candidate === null
        ? { problem: "The catalog has no owner to choose. Import one with it." }
        : {
            changes: labelChanges("owner", gap, finding.candidate, read),
            reasoning: finding.because ?? "",
            confidence: 0.5,
          };
  }
}
