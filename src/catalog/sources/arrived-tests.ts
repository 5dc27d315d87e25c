import { sameName } from "../../core/names.js";
import type { NodeEntry } from "../import/entry.js";
import type { Sources } from "./sources.js";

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
