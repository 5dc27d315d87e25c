import type { Rule } from "../rule.js";
import { catalogDrift } from "./catalog-drift.js";
import { contradictedDescription } from "./contradicted-description.js";
import { misplacedValue } from "./misplaced-value.js";
import { missingColumnDescription } from "./missing-column-description.js";
import { missingOwner } from "./missing-owner.js";
import { missingTableDescription } from "./missing-table-description.js";
import { missingTerm } from "./missing-term.js";
import { undeclaredJoin } from "./undeclared-join.js";
import { undocumentedFilter } from "./undocumented-filter.js";
import { undocumentedFormat } from "./undocumented-format.js";
import { undocumentedGrain } from "./undocumented-grain.js";
import { undocumentedNullMarker } from "./undocumented-null-marker.js";
import { undocumentedUnit } from "./undocumented-unit.js";
import { undocumentedValues } from "./undocumented-values.js";
import { unfindableTable } from "./unfindable-table.js";
import { unlinkedTerm } from "./unlinked-term.js";

/** Where two rules could explain a failure, the earlier one is tried first. The narrower claims come first. */
export const RULES: readonly Rule[] = [
  catalogDrift,
  contradictedDescription,
  undeclaredJoin,
  undocumentedFormat,
  undocumentedNullMarker,
  undocumentedValues,
  misplacedValue,
  undocumentedUnit,
  undocumentedFilter,
  undocumentedGrain,
  unlinkedTerm,
  missingColumnDescription,
  unfindableTable,
  missingTableDescription,
  missingTerm,
  missingOwner,
];
