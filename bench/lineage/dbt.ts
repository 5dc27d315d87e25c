import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { dbt } from "../../test/support/dbt.js";
import { openCopy, quote } from "./copy.js";
import { columnsOf, emptyTally, experiment, note, prediction, reviewer } from "./experiment.js";
import { shifted } from "./mutations.js";
import { inScratch, onWarehouse } from "./views.js";

const REBUILT = 4;

async function succeed(dir, ...args) {
  const { code, out, results } = await dbt(dir, ...args);
  if (code !== 0) throw new Error(`dbt ${args[0]} failed:\n${out}`);
  return results();
}

/** A project whose profile names a DuckDB file in its own folder. It is built once, and its compiled SQL is replayed. */
export function dbtCase(folder, onReplayed = (_tally) => {}) {
  return inScratch(async (dir) => {
    cpSync(folder, dir, { recursive: true });
    const order = (await succeed(dir, "build")).map(({ unique_id }) => unique_id);
    await succeed(dir, "docs", "generate");
    const { nodes } = JSON.parse(readFileSync(join(dir, "target", "manifest.json"), "utf8"));
    const models = order
      .map((id) => nodes[id])
      .filter((node) => /model|snapshot/.test(node?.resource_type) && node.relation_name);
    const file = readdirSync(dir).find((name) => name.endsWith(".duckdb"));
    const database = basename(file, ".duckdb");
    return onWarehouse(join(dir, file), database, async (workspace, copy) => {
      await importCatalog(workspace, [join(dir, "target")]);
      const review = await reviewer(workspace);
      const built = copy.relations.filter(({ name }) => models.some(({ alias }) => alias === name));
      const sources = columnsOf(copy.relations.filter((one) => !one.isView && !built.includes(one)));
      for (const { sql, isView } of built) if (isView) await copy.rows(`DROP VIEW ${sql}`);
      const rebuild = async () => {
        const failed = [];
        for (const { alias, relation_name: sql, compiled_code } of models)
          await copy.restore({ sql }, `\n${compiled_code}`).catch(() => failed.push(alias));
        return failed;
      };
      await rebuild();
      // A replay lacks the columns that dbt adds to a snapshot.
      const replayed = [];
      for (const relation of built) {
        const names = (await copy.rows(`DESCRIBE ${relation.sql}`)).map(([name]) => name);
        replayed.push({ ...relation, columns: relation.columns.filter(({ name }) => names.includes(name)) });
      }
      const replay = await experiment({ review, copy, sources, built: replayed, rebuild });
      onReplayed(replay);
      const some = Array.from(
        { length: REBUILT },
        (_, i) => sources[Math.floor(((i + 1) * sources.length) / REBUILT) - 1],
      );
      return { replay, rebuilt: await rebuildReally({ dir, file, database, review, built }, some) };
    });
  });
}

/** Each column is shifted in a copy of the built project, and dbt builds that again, snapshots included. */
async function rebuildReally({ dir, file, database, review, built }, sources) {
  const tally = emptyTally();
  for (const { table, column } of sources) {
    tally.columns++;
    const predicted = await prediction(review, table, column, built);
    await inScratch(async (own) => {
      const measure = async () => {
        const copy = await openCopy(join(own, file), database);
        const all = [];
        for (const { sql } of predicted) all.push((await copy.rows(sql))[0]);
        copy.close();
        return all;
      };
      cpSync(dir, own, { recursive: true });
      const before = await measure();
      // An UPDATE takes no window function, which is how some types are shifted.
      const values = `SELECT rowid AS place, ${shifted(column)} AS moved FROM ${table.sql}`;
      const update = `UPDATE ${table.sql} t SET ${quote(column.name)} = s.moved FROM (${values}) s WHERE t.rowid = s.place`;
      await runScript("duckdb", join(own, file), update);
      await succeed(own, "build", "--resource-type", "model", "--resource-type", "snapshot");
      for (const [i, after] of (await measure()).entries())
        note(tally, predicted[i], predicted[i].changes(before[i], after));
    });
  }
  // One mutation does not show that a listing is needless.
  return { columns: tally.columns, changed: tally.changed, missed: tally.missed };
}
