import type { Catalog } from "../../catalog/catalog.js";
import type { Change } from "../../catalog/facts.js";
import type { Gap, Mend } from "../../referee/diagnosis.js";
import type { NoDraft } from "./assignment.js";
import { driftChanges, labelChanges, type ReadFact } from "./changes.js";

/** Schemas and links leave no choice of words, so no model drafts them. */
export function mendPatch(
  gap: Gap,
  mend: Exclude<Mend, { kind: "owner" }>,
  catalog: Catalog,
  read: ReadFact,
): { changes: Change[]; reasoning: string; confidence: number } | NoDraft {
  if (mend.kind === "term-link")
    return {
      changes: labelChanges("term-link", gap, mend.term, read),
      reasoning: `The expected answer reads this column where the question says "${mend.term}".`,
      confidence: 0.8,
    };
  if (!mend.schema && !mend.dropped && !mend.added)
    return {
      problem: "The catalog has its name in another case.",
      step: { command: "catalog sync", sentence: "Run {}, or ingest it again with the case kept." },
    };
  const renamed = mend.dropped !== null && mend.added !== null;
  const reasoning = renamed
    ? `${mend.dropped} seems to have been renamed to ${mend.added?.name}, so what was written about it moves along.`
    : "This is what the warehouse has now. A sync of the catalog follows all such changes at once.";
  return {
    changes: driftChanges(gap, mend, catalog, read),
    reasoning,
    confidence: renamed && !gap.confirmed ? 0.7 : 0.95,
  };
}
