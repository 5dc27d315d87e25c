import type { StatementKind } from "../statement.js";
import { approved } from "./approved.js";
import { explained } from "./explained.js";
import { filled } from "./filled.js";
import { format } from "./format.js";
import { grain } from "./grain.js";
import { listed } from "./listed.js";
import { mentioned } from "./mentioned.js";
import { range } from "./range.js";
import { reference } from "./reference.js";
import { names, sql } from "./sql.js";
import { stopped } from "./stopped.js";
import { unique } from "./unique.js";

/** docs/upkeep.md lists what each reads. Where two find the same words stale, the earlier says how. */
export const STATEMENTS: Readonly<Record<string, StatementKind>> = {
  listed,
  unique,
  grain,
  filled,
  range,
  reference,
  format,
  stopped,
  mentioned,
  explained,
  sql,
  names,
  approved,
};
