import type { Dialect } from "../../core/schema.js";

/** How SQL is read where there is no warehouse to say. It is the nearest to the standard. */
export const DEFAULT_DIALECT: Dialect = "postgres";
