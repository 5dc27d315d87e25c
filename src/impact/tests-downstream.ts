import { withoutArguments } from "../catalog/dbt/test-name.js";
import type { AssetGraph } from "../catalog/lineage/graph.js";
import type { Reached } from "../catalog/lineage/trace.js";
import { unique } from "../core/collections.js";
import { sameName } from "../core/names.js";
import type { Break } from "./breaks.js";

/** The tests on what lineage surely reaches. `places` has that of each start's operation. */
export function testsDownstream(reached: readonly Reached[], graph: AssetGraph, places: readonly number[]): Break[] {
  const hit = reached.flatMap(({ urn, certainty, columns, starts: [start = 0] }) =>
    (certainty === "possible" ? [] : (graph.assertions?.(urn) ?? []))
      .filter(({ column }) => certainty === "table" || column === null || columns.some((own) => sameName(own, column)))
      .map(
        ({ name, column }): Break => ({
          kind: "assertion",
          name: withoutArguments(name, column),
          in: null,
          text: column ?? "",
          certain: false,
          operation: places[start] ?? 0,
        }),
      ),
  );
  return unique(hit, ({ name }) => name);
}
