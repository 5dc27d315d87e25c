import { dbtLineage, type ModelLineage } from "../../catalog/dbt/lineage/dbt-lineage.js";
import type { ColumnRead } from "../../catalog/lineage/derive.js";
import { hasName } from "../../claims/text.js";
import { groupBy, isRecord, unique } from "../../core/collections.js";
import { sameName } from "../../core/names.js";
import { type Effect, type Hit, losesName } from "./cause.js";
import { onBoth, type Pair, type Side, type Sides } from "./compare/pairs.js";
import type { Compared, Tables } from "./compare/tables.js";

export type Lineages = Sides<ReadonlyMap<string, ModelLineage>>;

/** Each build's, with the SQL that was worked out for a model which it did not compile. */
export function lineagesOf(tables: Tables): Lineages {
  return onBoth((side) => {
    const { manifest, catalog } = tables.builds[side];
    const value = isRecord(manifest.value) ? manifest.value : {};
    const nodes = Object.entries(isRecord(value.nodes) ? value.nodes : {}).map(([id, node]) => {
      const pair = tables.pairOf(id, side);
      const sql = pair?.[side]?.compiled || (pair && tables.compared(pair)?.code?.sql?.[side]);
      return [id, sql && isRecord(node) ? { ...node, compiled_code: sql } : node];
    });
    return dbtLineage({ ...value, nodes: Object.fromEntries(nodes) }, catalog?.value);
  });
}

/** The hits of each cause, with all that they lead to in the tables downstream. */
export function spread(first: readonly Hit[], tables: Tables, lineages: Lineages): Hit[] {
  const byPair: Map<Pair, Hit[]> = groupBy(first, ({ pair }) => pair);
  for (const pair of tables.pairs) {
    const compared = tables.compared(pair);
    if (!compared) continue;
    // A `ref()` follows a table to its new name.
    const led = tables.parentsOf(pair.after, "after").flatMap((parent) =>
      (byPair.get(parent) ?? [])
        .filter(({ cause }) => cause.kind !== "rename-table")
        .flatMap((hit) =>
          (losesName(hit) ? ofLostName(hit, compared) : ofValues(hit, compared, tables, lineages)).map(
            ([column, effect, stillNames]): Hit => ({
              cause: hit.cause,
              pair,
              column,
              effect,
              stillNames,
              hops: hit.hops + 1,
            }),
          ),
        ),
    );
    const byCause = groupBy([...(byPair.get(pair) ?? []), ...led], ({ cause }) => cause);
    byPair.set(pair, [...byCause.values()].flatMap(surest));
  }
  return [...byPair.values()].flat();
}

type Outcome = readonly [column: string | null, effect: Effect, stillNames?: string];

/** A model that was read shows which lost columns it still names. */
function ofLostName({ pair, column }: Hit, { outlines, missing, code, nodes }: Compared): Outcome[] {
  if (column === null) return [];
  if (missing.some((one) => one.pair === pair && sameName(one.column, column)))
    return [code?.isAssumed && !hasName(nodes.after.raw, column) ? [null, "possible"] : [null, "fails", column]];
  if (outlines) return [];
  const sql = nodes.after.isPython ? undefined : code?.sql?.after;
  return sql === undefined || hasName(sql, column) || /(select|distinct|[,.])\s*\*/i.test(sql)
    ? [[null, "possible"]]
    : [];
}

function ofValues(hit: Hit, compared: Compared, tables: Tables, lineages: Lineages): Outcome[] {
  const { pair: parent, column, effect } = hit;
  if (column === null) return [[null, effect]];
  const inBuild = (side: Side): { outcomes: Outcome[]; exact: boolean } => {
    const lineage = lineages[side].get(compared.nodes[side].id);
    const kept = tables.compared(parent)?.kept.find(({ before }) => sameName(before.name, column));
    const isIt = (read: ColumnRead): boolean =>
      read.table === parent[side]?.id && sameName(read.column, kept?.[side].name ?? column);
    const exact = lineage?.tables.some((one) => one.table === parent[side]?.id && one.exact) ?? false;
    if (lineage?.rows.some(isIt)) return { outcomes: [[null, effect]], exact: true };
    const names = lineage?.columns.flatMap(({ name, from }) => (from.some(isIt) ? name : [])) ?? [];
    const isNew = (name: string): boolean => compared.added.some((one) => sameName(one.name, name));
    const oldName = (name: string): string =>
      compared.kept.find((both) => sameName(both[side].name, name))?.before.name ?? name;
    const isGone = (name: string): boolean => compared.dropped.some((one) => sameName(one.name, name));
    return { outcomes: names.flatMap((name) => (isNew(name) || isGone(name) ? [] : [[oldName(name), effect]])), exact };
  };
  const now = inBuild("after");
  if (now.exact) return now.outcomes;
  const old = inBuild("before");
  return old.exact && compared.isSame ? old.outcomes : [...now.outcomes, [null, "possible"]];
}

const SUREST_FIRST: readonly Effect[] = ["dropped", "renamed", "fails", "changes", "possible"];

/** Of one cause on one table. What holds for the whole table is not said again of a column. */
function surest(hits: readonly Hit[]): Hit[] {
  const rank = ({ effect }: Hit): number => SUREST_FIRST.indexOf(effect);
  const all = unique(
    hits.toSorted((a, b) => rank(a) - rank(b) || Number(!a.stillNames) - Number(!b.stillNames) || a.hops - b.hops),
    ({ column }) => column?.toLowerCase(),
  );
  const whole = all.find(({ column }) => column === null);
  return all.filter((hit) => !whole || hit === whole || losesName(hit) || rank(hit) < rank(whole));
}
