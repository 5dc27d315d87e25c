import type { Dataset } from "../catalog/lineage/graph.js";
import type { Reached } from "../catalog/lineage/trace.js";
import { tablePath } from "../core/names.js";
import { type Break, findBreaks, type Written } from "./breaks.js";
import type { Located, Locator } from "./locate.js";

const NOTHING_ATTACHED: Written["graph"] = { attachments: async () => ({ queries: [], assertions: [] }) };

/** The questions and terms that read what lineage surely reaches. `places` has that of each start's operation. */
export async function writtenDownstream(
  reached: readonly Reached[],
  places: readonly number[],
  locator: Locator,
  written: Written,
): Promise<Break[]> {
  const { questions, catalog } = written;
  const texts = [...questions.flatMap(({ sql }) => sql), ...catalog.terms.map(({ definition }) => definition)];
  const said = texts.join("\n").toLowerCase();
  const hits: { dataset: Dataset; operation: Located; place: number }[] = [];
  for (const {
    urn,
    name,
    kind,
    certainty,
    columns,
    starts: [start = 0],
  } of reached) {
    const last = tablePath(name).at(-1) ?? "";
    // Looking a dataset up may be a call, so only those that something names are.
    if (certainty === "possible" || kind !== "dataset" || !said.includes(last.toLowerCase())) continue;
    const dataset = (await locator.candidates(last)).find((one) => one.urn === urn);
    if (!dataset?.table) continue;
    const isWhole = certainty === "table" || columns.length === 0 || columns.length >= dataset.columns.length;
    for (const column of isWhole ? [null] : columns) {
      const operation: Located = {
        ...{ kind: column === null ? "change-rows" : "change-expression", table: dataset.table, column, urn },
        ...{ to: null, line: 0, sql: "", from: "", widens: false, done: false, taken: false },
      };
      hits.push({ dataset, operation, place: places[start] ?? 0 });
    }
  }
  const [operations, datasets] = [hits.map(({ operation }) => operation), hits.map(({ dataset }) => dataset)];
  const { breaks } = await findBreaks(operations, datasets, { ...written, graph: NOTHING_ATTACHED });
  // What becomes of them depends on how the tables in between are mended.
  return breaks.flatMap(({ changes: _, ...item }) =>
    item.kind === "question" || item.kind === "term" ? { ...item, operation: hits[item.operation]?.place ?? 0 } : [],
  );
}
