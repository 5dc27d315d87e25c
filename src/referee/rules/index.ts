import type { Rule } from "../rule.js";
import { catalogDrift } from "./catalog-drift.js";
import { missingColumnDescription } from "./missing-column-description.js";
import { missingOwner } from "./missing-owner.js";
import { missingTableDescription } from "./missing-table-description.js";
import { missingTerm } from "./missing-term.js";
import { undocumentedFilter } from "./undocumented-filter.js";
import { undocumentedUnit } from "./undocumented-unit.js";
import { undocumentedValues } from "./undocumented-values.js";

/** Where two rules could explain a failure, the earlier one is tried first. The narrower claims come first. */
export const RULES: readonly Rule[] = [
  catalogDrift,
  undocumentedValues,
  undocumentedUnit,
  undocumentedFilter,
  missingColumnDescription,
  missingTableDescription,
  missingTerm,
  missingOwner,
];
