import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { runScript } from "../../src/warehouse/run-script.js";
import { commandLine, inProject } from "../cli.js";
import { round, verdict } from "../runs/measure.js";

const ROUNDS = 3;

/** Each table has 500 rows, a key and five statements. Every tenth has gained a value that its text lacks. */
async function build(dir, size) {
  const names = Array.from({ length: size }, (_, i) => `table_${i}`);
  const script = names.map(
    (
      name,
      i,
    ) => `CREATE TABLE ${name} (id INTEGER PRIMARY KEY, code VARCHAR, state VARCHAR, size INTEGER, parent_id INTEGER);
      INSERT INTO ${name} SELECT n, 'c' || n, ['open', 'shut', 'lost'][1 + n % ${i % 10 ? 2 : 3}], 1 + n % 9, n FROM range(500) t(n);`,
  );
  await runScript("duckdb", join(dir, "warehouse.duckdb"), script.join("\n"));
  const described = {
    code: "Unique. Never empty.",
    state: "One of 'open' or 'shut'.",
    size: "Between 1 and 9.",
    parent_id: "Every value exists in table_0.id.",
  };
  const columns = Object.entries(described).map(([name, description]) => ({ name, description }));
  writeFileSync(
    join(dir, "catalog.yaml"),
    stringify({ tables: names.map((name) => ({ name, columns })) }, { aliasDuplicateObjects: false }),
  );
}

/** The whole command, on a new project each time, so that it also drafts its proposals. */
async function timed(dir, size, turn) {
  const project = join(dir, `project-${turn}`);
  mkdirSync(project);
  const metamend = commandLine(project);
  await metamend("init", "--warehouse", join(dir, "warehouse.duckdb"));
  await metamend("catalog", "import", join(dir, "catalog.yaml"));
  const start = performance.now();
  const { checked, stale } = await metamend("catalog", "check");
  if (checked !== size * 6 || stale.length !== size / 10)
    throw new Error(`It checked ${checked}, and found ${stale.length}.`);
  return (performance.now() - start) / 1000;
}

export function checkScaling() {
  return inProject(async (_, root) => {
    const seconds = { 100: [], 1000: [] };
    for (const size of Object.keys(seconds)) {
      mkdirSync(join(root, size));
      await build(join(root, size), Number(size));
    }
    for (let turn = 0; turn < ROUNDS; turn++)
      for (const size of Object.keys(seconds)) seconds[size].push(await timed(join(root, size), Number(size), turn));
    const [small, big] = Object.values(seconds).map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
    console.table({ 100: { seconds: round(small) }, 1000: { seconds: round(big) } });
    verdict("time of 1,000 tables against 100", round(big / small), big / small <= 11, "at most 11");
  });
}
