import { lineageOf } from "../../src/app/catalog/lineage.js";
import { trace } from "../../src/catalog/lineage/trace.js";
import { quote } from "./copy.js";
import { mutations } from "./mutations.js";

/** The trace that `impact` makes, with no limit on hops. It gives what is said of each relation, by its last name. */
export async function reviewer(workspace) {
  const { graph } = await lineageOf(workspace, await workspace.catalog.read());
  return async (table, column, dropped) => {
    const [{ urn }] = await graph.named(table.name);
    const start = { urn, column: column.name, certain: dropped };
    const { reached } = await trace(graph, [start], "downstream", { hops: 1000, assets: 10_000 });
    return new Map(reached.map((asset) => [asset.name.split(".").at(-1).toLowerCase(), asset]));
  };
}

/**
 * Holds a review against the relations that are built. `spared` are the columns that the review does not list.
 * A rank keeps its values when its order changes, so each column is also hashed together with the spared ones.
 */
export async function prediction(review, table, column, built) {
  const said = await review(table, column, false);
  return built.map((relation) => {
    const asset = said.get(relation.name.toLowerCase());
    const names = relation.columns.map(({ name }) => name);
    const listed = names.filter((name) => asset?.columns.some((own) => own.toLowerCase() === name.toLowerCase()));
    const spared = names.filter((name) => !listed.includes(name));
    const hashes = [spared, ...names.map((name) => [name]), ...listed.map((name) => [...spared, name])].map((own) =>
      own.length > 0 ? `sum(hash(hash(${own.map(quote)})))` : "0",
    );
    const changes = (before, after) => {
      const differs = (i) => before[i] !== after[i];
      const own = names.filter(
        (name, i) =>
          differs(1 + i) || (listed.includes(name) && !differs(0) && differs(1 + names.length + listed.indexOf(name))),
      );
      return differs(0) && !own.some((name) => spared.includes(name)) ? [...own, "(which values share a row)"] : own;
    };
    const pair = (name) => `${table.name}.${column.name} > ${relation.name}.${name}`;
    return {
      relation,
      listed,
      possible: asset?.certainty === "possible" ? spared : [],
      sql: `SELECT ${hashes} FROM ${relation.sql}`,
      changes,
      pair,
    };
  });
}

export const emptyTally = () => ({
  columns: 0,
  changed: [],
  missed: [],
  needless: [],
  possible: [],
  broken: [],
  "broken, missed": [],
});

export function note(tally, { listed, possible, pair }, changed) {
  tally.changed.push(...changed.map(pair));
  tally.missed.push(...changed.filter((name) => !listed.includes(name) && possible.length === 0).map(pair));
  tally.needless.push(...listed.filter((name) => !changed.includes(name)).map(pair));
  tally.possible.push(...possible.map(pair));
}

/** `rebuild` makes the built relations again, and gives the names of those that failed. */
export async function experiment({ review, copy, sources, built, rebuild = async () => [] }, { seed = 1, only } = {}) {
  const tally = emptyTally();
  for (const { table, column } of sources) {
    tally.columns++;
    const predicted = await prediction(review, table, column, built);
    const measure = async (query) => {
      await copy.restore(table, query);
      const failed = await rebuild();
      const all = [];
      for (const { sql, relation } of predicted)
        all.push(
          failed.includes(relation.name)
            ? undefined
            : await copy.rows(sql).then(
                ([row]) => row,
                () => undefined,
              ),
        );
      return all;
    };
    const before = await measure();
    const failing = predicted.find((_, i) => !before[i]);
    if (failing) throw new Error(`${failing.relation.name} fails before anything is changed.`);
    const changed = predicted.map(() => []);
    for (const [name, query] of Object.entries(mutations(table, column, seed))) {
      if (only && !only.includes(name)) continue;
      for (const [i, after] of (await measure(query)).entries())
        if (after) changed[i].push(...predicted[i].changes(before[i], after));
    }
    for (const [i, own] of predicted.entries()) note(tally, own, [...new Set(changed[i])]);
    await copy.restore(table);
    await rebuild();
    if (table.columns.length === 1) continue;

    const said = await review(table, column, true);
    const without = await measure(`SELECT * EXCLUDE (${quote(column.name)}) FROM original.${table.sql}`);
    for (const { relation, pair } of predicted.filter((_, i) => !without[i])) {
      tally.broken.push(pair("*"));
      if (!said.has(relation.name.toLowerCase())) tally["broken, missed"].push(pair("*"));
    }
    await copy.restore(table);
  }
  return tally;
}

export const columnsOf = (tables) => tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
