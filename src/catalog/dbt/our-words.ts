import { z } from "zod";
import type { Told } from "../import/entry.js";
import { part } from "../loose-shapes.js";

// What an export writes in a dbt project where dbt has no field, and how an import reads it back.

/** On the tests that an export adds. They repeat a description, so an import takes no key or values from them. */
export const OUR_TAG = "metamend";

/** Under a node's `meta`: each term's definition, by its name. */
export const TERMS_AT = ["metamend", "terms"] as const;

const definitions = z.record(z.string(), z.string().catch(""));

/** The names and definitions in a `meta`. */
export const metaTerms = part({ [TERMS_AT[0]]: part({ [TERMS_AT[1]]: definitions }) })
  .transform((meta) => Object.entries(meta.metamend.terms).filter(([name, text]) => name.trim() && text.trim()))
  .catch([]);

/** Each is linked to the table at which it stands. */
export function termEntries(table: string, terms: z.infer<typeof metaTerms>): Told[] {
  return terms.flatMap(([name, definition]): Told[] => [
    { about: "term", name, definition: definition.trim() },
    { about: "asset", table, column: null, terms: [name] },
  ]);
}
