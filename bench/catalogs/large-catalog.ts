import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "../../src/warehouse/run-script.js";
import { commandLine, inProject } from "../cli.js";
import { generated } from "../runs/haystack.js";
import { BIN, expectThat, measure, median, round, verdict } from "../runs/measure.js";

const SHOP_TABLES = 10;
const [SMALL, LARGE] = [10, 10_000];
const STEPS = ["run", "heal", "approve"];
const QUESTION = {
  id: "cancelled-orders",
  question: "How many orders were cancelled?",
  sql: "SELECT COUNT(*) FROM orders WHERE status = 'X'",
};

/** They are empty. DuckDB allows no key from one schema to another, so those are left out. */
function createTables(tables) {
  const schemaOf = (name) => name.split(".")[0];
  const schemas = [...new Set(tables.map(({ name }) => schemaOf(name)))].map((name) => `CREATE SCHEMA ${name};`);
  const created = tables.map(({ name, columns, foreignKeys }) => {
    const keys = foreignKeys
      .filter(({ table }) => schemaOf(table) === schemaOf(name))
      .map(({ columns: [column], table }) => `FOREIGN KEY (${column}) REFERENCES ${table} (id)`);
    const parts = [...columns.map((column) => `"${column.name}" ${column.type}`), "PRIMARY KEY (id)", ...keys];
    return `CREATE TABLE ${name} (${parts.join(", ")});`;
  });
  return [...schemas, ...created].join("\n");
}

/** The shop sample among generated tables, in a DuckDB file and in the embedded catalog, with a suite of one question. */
async function buildProject(dir, size) {
  const source = (name) => readFileSync(new URL(`../../warehouses/shop/${name}`, import.meta.url), "utf8");
  mkdirSync(dir, { recursive: true });
  const script = `${source("build.sql")}\nBEGIN;\n${createTables(generated(size - SHOP_TABLES, 1))}\nCOMMIT;`;
  await runScript("duckdb", join(dir, "shop.duckdb"), script);
  writeFileSync(join(dir, "catalog.yaml"), source("catalog.yaml"));
  writeFileSync(join(dir, "one.jsonl"), `${JSON.stringify(QUESTION)}\n`);
  const metamend = commandLine(dir, { PATH: process.env.PATH });
  await metamend("init", "--warehouse", "shop.duckdb");
  await metamend("catalog", "import", "catalog.yaml");
  const { tables } = await metamend("catalog", "export");
  expectThat(tables.length === size, `the catalog has ${tables.length} tables`);
}

/** Each command in its own process, on a fresh copy of the project. */
async function healOnce(built, cwd) {
  rmSync(cwd, { recursive: true, force: true });
  cpSync(built, cwd, { recursive: true });
  const step = async (...args) => {
    const measured = await measure([process.execPath, BIN, ...args, "--json"], { cwd });
    return { ...measured, value: JSON.parse(measured.output) };
  };
  const run = await step("run", "one.jsonl");
  expectThat(run.value.summary?.fail === 1, run.output);
  const heal = await step("heal");
  const helped = heal.value.find?.(({ trial }) => trial?.outcome === "effective");
  expectThat(helped, heal.output);
  const approve = await step("approve", helped.id);
  expectThat(approve.value.proof?.outcome === "PASSED", approve.output);
  return { run, heal, approve };
}

export async function run(_data, { rounds = 3, keep }) {
  await inProject(async (_, temporary) => {
    const dir = keep ?? temporary;
    const taken = { [SMALL]: [], [LARGE]: [] };
    for (const size of [SMALL, LARGE]) await buildProject(join(dir, `${size}`), size);
    for (let i = 0; i < Number(rounds); i++)
      for (const size of [SMALL, LARGE]) taken[size].push(await healOnce(join(dir, `${size}`), join(dir, "copy")));

    const middle = (size, of) => median(taken[size].map(of));
    const seconds = (size) => middle(size, (steps) => STEPS.reduce((sum, name) => sum + steps[name].seconds, 0));
    const megabytes = (size, name) => Math.round(middle(size, (steps) => steps[name].megabytes));
    console.log("One question with the baseline agent and no model. Memory is summed over a command's processes.");
    console.table(
      [SMALL, LARGE].flatMap((tables) =>
        STEPS.map((command) => ({
          tables,
          command,
          seconds: round(middle(tables, (steps) => steps[command].seconds)),
          megabytes: megabytes(tables, command),
        })),
      ),
    );
    const [ratio, peak] = [seconds(LARGE) / seconds(SMALL), megabytes(LARGE, "heal")];
    verdict("time among 10,000 tables against 10", round(ratio), ratio <= 2.5, "at most 2.5");
    verdict("megabytes in heal", peak, peak <= 500, "at most 500");
  });
}
