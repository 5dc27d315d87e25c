import { findTarget } from "../../catalog/catalog.js";
import { kindOf } from "../../claims/claim.js";
import { targetName } from "../../core/names.js";
import { shorten } from "../../core/prose.js";
import { isClaim } from "../diagnosis.js";
import type { Rule } from "../rule.js";

/** The agent believed a description, about a value, a unit or what a row is, and the data says otherwise. */
export const contradictedDescription: Rule = {
  id: "contradicted-description",
  stands: "instead",
  find: ({ catalog }, found) =>
    found.flatMap((suspect) => {
      const { finding, evidence } = suspect;
      const text = findTarget(catalog, finding)?.description ?? "";
      if (!isClaim(finding) || !kindOf(finding).correct?.(finding, text)) return [];
      const said = `The description of ${targetName(finding)} says "${shorten(text, 160)}"`;
      // Only a spelling is shown by the data alone. For the rest, the expected query's word is not enough against a person's.
      const isShown = finding.kind === "values" && finding.needed.every(({ misspelt }) => misspelt);
      return { ...suspect, evidence: [said, ...evidence], basis: isShown ? suspect.basis : "repair" };
    }),
};
