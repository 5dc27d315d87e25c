import type { Rule } from "../rule.js";
import { catalogDrift } from "./catalog-drift.js";
import { contradictedDescription } from "./contradicted-description.js";
import { misplacedValue } from "./misplaced-value.js";
import { missingColumnDescription } from "./missing-column-description.js";
import { missingOwner } from "./missing-owner.js";
import { missingTableDescription } from "./missing-table-description.js";
import { missingTerm } from "./missing-term.js";
import { undeclaredJoin } from "./undeclared-join.js";
import { undocumentedCalendar } from "./undocumented-calendar.js";
import { undocumentedCurrentRow } from "./undocumented-current-row.js";
import { undocumentedFilter } from "./undocumented-filter.js";
import { undocumentedFormat } from "./undocumented-format.js";
import { undocumentedGrain } from "./undocumented-grain.js";
import { undocumentedJsonKey } from "./undocumented-json-key.js";
import { undocumentedNull } from "./undocumented-null.js";
import { undocumentedNullMarker } from "./undocumented-null-marker.js";
import { undocumentedSign } from "./undocumented-sign.js";
import { undocumentedTimeZone } from "./undocumented-time-zone.js";
import { undocumentedUnit } from "./undocumented-unit.js";
import { undocumentedValues } from "./undocumented-values.js";
import { unfindableTable } from "./unfindable-table.js";
import { unlinkedTerm } from "./unlinked-term.js";

/** In the order in which they are asked. The narrower accounts come first, and each rule sees what those before it found. */
export const RULES: readonly Rule[] = [
  catalogDrift,
  unfindableTable,
  missingTableDescription,
  undeclaredJoin,
  undocumentedCalendar,
  undocumentedFormat,
  undocumentedJsonKey,
  undocumentedTimeZone,
  undocumentedSign,
  undocumentedUnit,
  undocumentedCurrentRow,
  undocumentedNullMarker,
  unlinkedTerm,
  undocumentedNull,
  undocumentedFilter,
  misplacedValue,
  undocumentedValues,
  undocumentedGrain,
  missingColumnDescription,
  missingTerm,
  contradictedDescription,
  missingOwner,
];
