import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repairIncident } from "../../src/app/incidents/scan-checks.js";
import { initProject } from "../../src/app/project/init.js";
import { tableName } from "../../src/core/names.js";
import { CheckSql, plainSpelling, withoutCopies } from "../../src/incidents/check-sql.js";
import { STACKS } from "../../src/incidents/choices.js";
import { selectsFor } from "../../src/incidents/selects.js";
import { DIALECTS } from "../../src/sql/dialects/index.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { onEachEngine } from "../support/engines.js";
import { writeFiles } from "../support/folders.js";
import { checked, filesOf, git, ODD, PYTHON, scan } from "../support/incidents.js";
import { describeWith } from "../support/needs.js";
import { describeIn, openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const TABLE = tableName([ODD.table]);
const now = new Date().toISOString().slice(0, 19).replace("T", " ");

function script(dialect) {
  const { name, table, literal } = DIALECTS[dialect].quote;
  const good = literal({ type: "text", value: ODD.value });
  const rows = [
    [1, good, 5, 1],
    [1, good, 5, 1],
    [2, "NULL", 5, "NULL"],
    [3, "'other'", 5, 1],
    [4, good, 99, 1],
    [5, good, 5, 7],
    [6, good, 5, 1],
    [6, good, 6, 1],
    ["NULL", good, 5, 1],
    [7, good, 10, 1],
  ];
  return `CREATE TABLE parents (id INTEGER, seen TIMESTAMP); INSERT INTO parents VALUES (1, '${now}'), (NULL, '2020-01-01');
    CREATE TABLE ${table(TABLE)} (id INTEGER, ${name(ODD.column)} VARCHAR(80), ${name("order")} INTEGER, parent INTEGER, seen TIMESTAMP);
    INSERT INTO ${table(TABLE)} VALUES ${rows.map((row) => `(${row.join(", ")}, '2020-01-01')`).join(", ")};`;
}

const CHECKS = [
  { check: "not_null", column: "id" },
  { check: "unique", column: "id" },
  { check: "accepted_values", column: ODD.column, values: [ODD.value], name: `known\n"""${ODD.value}` },
  { check: "range", column: "order", min: 0, max: 10 },
  { check: "relationship", column: "parent", table: "parents", references: "id" },
  { check: "row_count", min: 11 },
  { check: "freshness", column: "seen", hours: 48 },
];
const PASSING = [
  { check: "freshness", column: "seen", hours: 48 },
  { check: "row_count", min: 2, max: 2 },
  { check: "unique", column: "id" },
];

async function project(source) {
  const place = { dir: scratch(), env: {}, actor: "tester" };
  await initProject(place, source);
  const workspace = await openWorkspace(place);
  await describeIn(workspace, {
    tables: [...checked(TABLE, ...CHECKS).tables, ...checked("parents", ...PASSING).tables],
  });
  return { workspace, place };
}

onEachEngine(({ dialect, warehouse: build, change }) => {
  test("each kind of check runs, and the views that repair odd names do what was counted", async () => {
    const source = await build(script(dialect));
    const { workspace, place } = await project(source);
    const { tally, incidents, proposal } = await scan(workspace);
    expect([tally, incidents.map(({ problem, inspection }) => problem ?? inspection.rows?.failing)]).toEqual([
      { pass: 3, fail: 7, error: 0 },
      [1, 4, 1, 1, 1, undefined, undefined],
    ]);
    expect(proposal.repair).toMatchObject({
      option: "deduplicate",
      options: ["deduplicate", "quarantine", "hold"],
      rows: { total: 10, kept: 3, quarantined: 6 },
    });
    const { proposal: other } = await repairIncident(workspace, incidents[0].id, { option: "quarantine" });
    expect(other.repair.rows).toEqual({ total: 10, kept: 2, quarantined: 8 });

    const [views, guards] = Object.values(filesOf(proposal));
    const table = (await workspace.catalog.read()).tables.find(({ name }) => name === TABLE);
    await workspace.close();
    await change(source, views);
    const warehouse = await (await openWorkspace(place)).warehouse();
    const results = [];
    for (const sql of guards.split(";\n").slice(0, -1)) results.push(Number((await warehouse.query(sql)).rows[0][0]));
    expect(results).toEqual([0, 0, 0, 0, 0, 1, 1]);

    const select = async (option, column, demand) => {
      const plan = { table, dialect, names: {}, checks: [{ name: "c", column, demand, filter: null }] };
      const result = await warehouse.query(selectsFor(plan, option, plainSpelling(dialect)).kept);
      return result.rows ?? expect.fail(result.message);
    };
    const blanked = await select("blank", "order", { kind: "range", min: null, max: { value: "10" } });
    expect([blanked.length, blanked.filter((row) => row[2] === null).length]).toEqual([10, 1]);
    const types = { order: "varchar(9)", before: "bigint", empty: "text", over: "decimal(6,2)", each: "int" };
    const fields = Object.entries(types).map(([name, type]) => ({ name, type }));
    expect(await select("reshape", null, { kind: "schema", fields })).toContainEqual(["99", null, null, null, null]);

    const text = DIALECTS[dialect].quote.name(ODD.column);
    const cased = `(SELECT id, CASE WHEN ${DIALECTS[dialect].quote.name("order")} = 6 THEN UPPER(${text}) ELSE ${text} END AS ${text} FROM ${DIALECTS[dialect].quote.table(TABLE)})`;
    const two = new CheckSql({ ...table, columns: table.columns.slice(0, 2) }, plainSpelling(dialect), cased);
    const once = withoutCopies(two, [{ column: "id", demand: { kind: "unique" }, filter: null }]);
    const { rows } = await warehouse.query(`SELECT id FROM ${once} AS kept WHERE id IN (1, 6) ORDER BY id`);
    expect(rows.flat().map(Number), "rows that differ in case are no copies").toEqual([1, 6, 6]);
  });
});

describeWith(PYTHON, "Python", () => {
  test("each file compiles, holds the very SQL of the guards, and is what the patch makes", async () => {
    const source = join(scratch(), "w.db");
    await runScript("sqlite", source, script("sqlite"));
    const { workspace } = await project(source);
    const files = filesOf((await scan(workspace, { stacks: STACKS })).proposal);
    const dir = scratch({ "repair.patch": files["repair.patch"] });
    git(dir, "apply", "repair.patch");
    const paths = Object.keys(files).filter((path) => path.endsWith(".py"));
    expect(paths.map((path) => path.split("/")[0])).toEqual(["dags", "asset_checks", "flows", "ml"]);
    const read = `import ast, json, pathlib, sys
text = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
compile(text, sys.argv[1], "exec")
found = [n.value for n in ast.parse(text).body if isinstance(n, ast.Assign) and n.targets[0].id == "GUARDS"]
print(json.dumps([text, ast.literal_eval(found[0]) if found else []]))`;
    const guards = files["sql/night_log_o_clock_guards.sql"];
    for (const path of paths) {
      const [text, found] = JSON.parse(execFileSync(PYTHON.path, ["-W", "error", "-c", read, path], { cwd: dir }));
      expect([text, found.filter(({ sql }) => guards.includes(`\n${sql};`)).length]).toEqual([
        files[path],
        path.startsWith("ml") ? 0 : 7,
      ]);
    }

    const row = (id, fields) => ({ id, [ODD.column]: ODD.value, order: 10, ...fields });
    const good = Array.from({ length: 11 }, (_, i) => row(i));
    const batches = [
      good,
      good.slice(1),
      ...[row(null), row(1), row(20, { order: 10.5 }), row(20, { [ODD.column]: "x" })].map((bad) => [...good, bad]),
    ];
    writeFiles(dir, { "batches.json": JSON.stringify(batches) });
    const use = `import json
from datetime import datetime, timezone
from ml.guard_night_log_o_clock import check_features, check_freshness
def fails(check, given):
    try:
        return check(given) is not None
    except ValueError:
        return True
print(json.dumps([fails(check_features, rows) for rows in json.load(open("batches.json"))] + [fails(check_freshness, t) for t in (datetime.now(timezone.utc), datetime(2020, 1, 1))]))`;
    expect(JSON.parse(execFileSync(PYTHON.path, ["-c", use], { cwd: dir }))).toEqual([
      false,
      true,
      true,
      true,
      true,
      true,
      false,
      true,
    ]);
  });
});
