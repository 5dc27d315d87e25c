import { findTarget } from "../../../catalog/catalog.js";
import { readByTest } from "../../../catalog/dbt/keys.js";
import { type Change, describeFact, factKey } from "../../../catalog/facts.js";
import type { Attachments, Dataset } from "../../../catalog/lineage/graph.js";
import { targetOf } from "../../../claims/claim.js";
import { hasName } from "../../../claims/text.js";
import { groupBy } from "../../../core/collections.js";
import { findNamed, findTable, sameName } from "../../../core/names.js";
import { gapName } from "../../../core/subject.js";
import type { Proposal } from "../../../proposals/proposal.js";
import { bareName } from "../../../sql/atoms/term.js";
import { findBreaks, type Written } from "../../breaks.js";
import type { Located } from "../../locate.js";
import { asText } from "../build.js";
import { type Hit, losesName } from "../cause.js";
import type { Pair } from "../compare/pairs.js";
import type { Tables } from "../compare/tables.js";
import type { Places } from "../places.js";
import { type Resting, resting } from "./resting.js";

/** To whatever reads it, a hit is as if a migration had done the same to that table. */
function asOperation({ effect, column, to, cause }: Hit, { urn, table }: Dataset): Located {
  const what = column === null ? "table" : "column";
  const kinds = {
    dropped: `drop-${what}`,
    renamed: `rename-${what}`,
    fails: "replace",
    possible: "replace",
    changes: column === null ? "change-rows" : "change-expression",
  } as const;
  const flags = { widens: false, done: false, taken: cause.taken ?? false };
  return { kind: kinds[effect], table: table ?? "", column, to: to ?? null, urn, line: 0, sql: "", from: "", ...flags };
}

/** The questions, saved queries, checks and texts that rest on each hit. */
export async function writtenOn(
  hits: readonly Hit[],
  datasets: ReadonlyMap<Pair, Dataset>,
  written: Written,
  { places, tables }: { readonly places: Places; readonly tables: Tables },
): Promise<{ found: Resting[]; edits: Change[] }> {
  const placed = hits.flatMap((hit) => [datasets.get(hit.pair) ?? []].flat().map((dataset) => ({ hit, dataset })));
  const tests = new Set([...tables.builds.before.nodes.values()].map(({ name }) => name));
  const attachments = async (dataset: Dataset): Promise<Attachments> => {
    const pair = placed.find((one) => one.dataset === dataset)?.hit.pair;
    const [own] = pair ? await places.inCatalog(pair) : [];
    const { queries = [], assertions = [] } = own ? await written.graph.attachments(own) : {};
    // The new build has the last word on dbt's own tests.
    return { queries, assertions: assertions.filter(({ name }) => !tests.has(name)) };
  };
  const operations = placed.map(({ hit, dataset }) => asOperation(hit, dataset));
  const { catalog } = places;
  const { breaks, edits } = await findBreaks(operations, [...datasets.values()], {
    ...written,
    catalog,
    graph: { attachments },
  });
  const named = breaks.flatMap(({ operation, ...item }) => {
    const { cause, effect } = placed[operation]?.hit ?? {};
    return cause ? { ...item, cause, certain: item.certain || effect === "fails" } : [];
  });
  const described = placed.flatMap(({ hit, dataset }) => {
    const target = { table: dataset.table ?? "", column: hit.column };
    const text = findTarget(catalog, target)?.description || (hit.hops === 0 && leftAsItWas(hit));
    if (!text || hit.effect !== "changes" || (hit.column === null && hit.hops > 0)) return [];
    const name = describeFact(factKey("description", target));
    return resting({ ...hit, effect: "possible" }, { kind: "description", name, text });
  });
  return { found: [...named, ...described], edits };
}

/** Its description in dbt, unless the change has rewritten that too. */
function leftAsItWas({ pair, column }: Hit): string | undefined {
  const [before, after] = [pair.before, pair.after].map(
    (node) => (column === null ? node : findNamed(Object.values(node?.columns ?? {}), column))?.description,
  );
  return before === after ? after : undefined;
}

/** A claim's sentence may hold values, so only its place is given. */
export function claimsOn(hits: readonly Hit[], applied: readonly Proposal[], places: Places): Resting[] {
  const { catalog } = places;
  return applied.flatMap(({ id, claims }) =>
    claims.flatMap((claim) => {
      const [home, whole] = [findTable(catalog.tables, claim.table)?.name, JSON.stringify(Object.values(claim))];
      return hits.flatMap((hit) => {
        const [table, { column }] = [places.nameOf(hit.pair), hit];
        const isOnTable =
          table === home || (/^(join|term|superseded|holder)$/.test(claim.kind) && hasName(whole, bareName(table)));
        if (!isOnTable || (column !== null && !hasName(whole, column))) return [];
        const [name, text] = [`on ${gapName(targetOf(claim))}`, `It was approved in ${id}.`];
        return resting(losesName(hit) ? hit : { ...hit, effect: "possible" }, { kind: "claim", name, text });
      });
    }),
  );
}

/** The new build's data tests and unit tests. One that has followed a rename is not among them. */
export function testsOn(hits: readonly Hit[], tables: Tables): Resting[] {
  const { nodes, unit_tests } = tables.builds.after;
  const byId = groupBy(hits, ({ pair }) => pair.after?.id);
  const data = [...nodes.values()].flatMap((test) => {
    if (test.resource_type !== "test") return [];
    const others = Object.entries(test.test_metadata.kwargs).flatMap(([key, value]) =>
      /^(model|to|field|column_name)$/.test(key) ? [] : [value],
    );
    const words = test.test_metadata.name ? asText([others, test.config.where]) : test.compiled || test.raw;
    const reads = readByTest(test, nodes);
    const { name: kind } = test.test_metadata;
    // A name that dbt made up spells out the test's arguments, and those may be personal values.
    const isMadeUp = kind && others.length > 0 && test.name.includes(`${kind}_`);
    const parts = [kind, nodes.get(reads[0]?.on ?? "")?.name, test.column_name];
    const name = isMadeUp ? parts.filter(Boolean).join("_") : test.name;
    return reads.map((read) => ({ ...read, name, words, text: test.original_file_path }));
  });
  const unit = Object.values(unit_tests).flatMap(({ name, depends_on, given, expect }) =>
    depends_on.nodes.map((on) => ({
      on,
      column: null,
      name,
      words: asText([given, expect]),
      text: "A unit test.",
    })),
  );
  return [...data, ...unit].flatMap(({ on, column, name, words, text }) =>
    (byId.get(on) ?? []).flatMap((hit) => {
      if (hit.cause.kind === "rename-table") return [];
      const kept = tables.compared(hit.pair)?.kept.find(({ before }) => before.name === hit.column);
      const sought = losesName(hit) ? hit.column : (kept?.after.name ?? hit.column);
      if (sought !== null && !sameName(column ?? "", sought) && !hasName(`${column} ${words}`, sought)) return [];
      const isBroken = hit.effect === "fails" || (losesName(hit) && sameName(column ?? "", sought ?? ""));
      return resting({ ...hit, effect: isBroken ? "fails" : "possible" }, { kind: "test", name, text });
    }),
  );
}
