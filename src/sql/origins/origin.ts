import { unique } from "../../core/collections.js";

/** Somewhere that a value comes from. */
export interface Origin {
  /** As the schema spells it, or as it was written where the schema lacks it. Null where that cannot be told. */
  readonly table: string | null;
  /** Null where it may be any. */
  readonly column: string | null;
  /** The fields that were picked out of the cell by name, from the outermost in. */
  readonly fields: readonly string[];
  /** `copy`: the value as it is stored. `test`: only the outcome of comparing it. */
  readonly use: "copy" | "compute" | "test";
  /** The column of a view through which the query reached it. */
  readonly through: { readonly table: string; readonly column: string } | null;
}

export type Origins = readonly Origin[];

export function originAt(table: string | null, column: string | null): Origin {
  return { table, column, fields: [], use: "copy", through: null };
}

export const UNTOLD: Origins = [originAt(null, null)];

export function merge(all: readonly Origins[]): Origins {
  const some = all.filter((origins) => origins.length > 0);
  if (some.length <= 1) return some[0] ?? [];
  return unique(some.flat(), ({ table, column, fields, use, through }) =>
    [table, column, use, through?.table, through?.column, ...fields].join("\0"),
  );
}

export function computed(origins: Origins): Origins {
  return origins.map((origin) => (origin.use === "copy" ? { ...origin, use: "compute" } : origin));
}

export function tested(origins: Origins): Origins {
  return origins.map((origin) => ({ ...origin, use: "test" }));
}

/** A field of a value that was computed is no longer the stored field of that name, so it narrows nothing. */
export function picked(origins: Origins, fields: readonly string[]): Origins {
  if (fields.length === 0) return origins;
  const named = origins.some(({ use }) => use !== "copy") ? fields.map((field) => originAt(null, field)) : [];
  const narrowed = origins.map((origin) =>
    origin.use === "copy" ? { ...origin, fields: [...origin.fields, ...fields] } : origin,
  );
  return merge([narrowed, computed(named)]);
}
