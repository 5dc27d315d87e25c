import type { Askers } from "../desk.js";
import { encoding, timeZone } from "./clocks.js";
import { currentRow } from "./current-row.js";
import { defaultFilter } from "./default-filter.js";
import { grain } from "./grain.js";
import { join } from "./join.js";
import { jsonKey } from "./json-key.js";
import { holder, superseded } from "./look-alikes.js";
import { nullMeaning } from "./null-meaning.js";
import { calendar, months, weeks } from "./periods.js";
import { sentinel } from "./sentinel.js";
import { sign } from "./sign.js";
import { unit } from "./unit.js";
import { values } from "./values.js";

/** The first six change a column's value, in this order. A term is asked from the glossary, whoever wrote it. */
export const ASKERS: Askers = {
  "null-meaning": nullMeaning,
  encoding,
  "time-zone": timeZone,
  unit,
  sign,
  sentinel,
  calendar,
  "current-row": currentRow,
  "default-filter": defaultFilter,
  grain,
  holder,
  join,
  "json-key": jsonKey,
  months,
  superseded,
  values,
  weeks,
};
