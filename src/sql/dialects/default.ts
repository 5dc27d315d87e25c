import type { Dialect } from "../../core/schema.js";

/** How SQL is read where no warehouse says, or its engine has no dialect here. It is the nearest to the standard. */
export const DEFAULT_DIALECT: Dialect = "postgres";
