import type { Migration } from "kysely";
import * as start from "./001-start.js";

/** Only ever added to: a released migration has run on users' data. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "001-start": start,
};
