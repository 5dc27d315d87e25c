import { z } from "zod";
import { sameName } from "../../core/names.js";
import type { NodeEntry } from "../import/entry.js";
import type { Sources } from "../sources/sources.js";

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

/** Notes which exported tests an import has met, so that one which is deleted before the next export stays deleted. */
export function arrivedTests(all: ReadonlyMap<string, Sources>, nodes: readonly NodeEntry[]): Sources[] {
  const waiting = [...all.values()].filter(
    ({ kind, exported }) => kind === "checks" && exported.some(({ seen }) => !seen),
  );
  return waiting
    .filter(({ table, column, name: kind }) =>
      nodes
        .flatMap(({ node }) => (node?.dbtId && node.table === table ? node.assertions : []))
        .some(
          (test) =>
            test.name.replace(/^source_/, "").startsWith(`${kind}_`) && sameName(test.column ?? "", column ?? ""),
        ),
    )
    .map((row) => ({ ...row, exported: row.exported.map((mark) => ({ ...mark, seen: true })) }));
}
