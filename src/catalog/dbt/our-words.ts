import { z } from "zod";

// What an export writes in a dbt project where dbt has no field, and how an import reads it back.

/** On the tests that an export adds. They repeat a description, so an import takes no key or values from them. */
export const OUR_TAG = "metamend";

/** Under a node's `meta`: each term's definition, by its name. */
export const TERMS_AT = ["metamend", "terms"] as const;

const definitions = z.record(z.string(), z.string().trim().catch(""));

/** The names and definitions in a `meta`. */
export function termsInMeta(meta: Readonly<Record<string, unknown>>): [string, string][] {
  const terms = definitions.safeParse(Object(meta[TERMS_AT[0]])[TERMS_AT[1]]).data ?? {};
  return Object.entries(terms).filter(([name, definition]) => name.trim() && definition);
}
