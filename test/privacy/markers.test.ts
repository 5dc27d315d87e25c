import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { showValue } from "../../src/core/values.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { open } from "../support/warehouse.js";

// Every personal value holds the marker, and keeps it through each function below. Only an agent's steps spell it.
const MARKER = /zqxj|8675309/i;
/** In three layers, each of which reads those before it. */
const VIEWS = 9;
const QUESTIONS = 40;

const tables = (engine) => `
  CREATE TABLE operagoers (id INTEGER, name TEXT, haunt TEXT, phone INTEGER, tier TEXT, extras ${engine === "duckdb" ? "JSON" : "TEXT"});
  INSERT INTO operagoers VALUES (1, 'Al Zqxja', 'at zqxj lane', 86753091, 'Gilt', '{"seat": "Aisle", "kin": {"surname": "a zqxj"}}'),
    (2, 'Bo Zqxjb', 'on zqxj hill', 86753092, 'Plain', '{"seat": "Box", "kin": {"surname": "b zqxj"}}');
  CREATE TABLE shows (id INTEGER, title TEXT, hall TEXT);
  INSERT INTO shows VALUES (1, 'Otello', 'Main'), (2, 'Tosca', 'Studio');
  CREATE TABLE grievances (id INTEGER, gist TEXT);
  INSERT INTO grievances VALUES (1, 'of zqxj noise');`;
const LATER = "CREATE TABLE ushers (id INTEGER, remark TEXT); INSERT INTO ushers VALUES (1, 'an zqxj tip');";

const CELLS = {
  operagoers: ["name", "haunt", "phone", "tier", "tier", "extras", "extras ->> '$.seat'", "extras ->> '$.kin.surname'"],
  shows: ["title", "hall"],
  grievances: ["gist"],
  ushers: ["remark"],
};

/** Queries of two text columns, which are always called `a` and `b`, so that no name tells what one holds. */
function queries(engine, views, depth) {
  const duck = engine === "duckdb";
  const around = [
    ...[
      (x) => x,
      (x) => x,
      (x) => `upper(${x})`,
      (x) => `substr(${x}, 2)`,
      (x) => `${x} || '!'`,
      (x) => `coalesce(${x}, '')`,
    ],
    ...[(x) => `CASE WHEN 1 = 1 THEN ${x} END`, (x) => `(SELECT ${x})`, (x) => `max(${x}) OVER ()`],
    (x) => `CAST(json_object('k', ${x}) AS TEXT)`,
    ...(duck ? [(x) => `[${x}][1]`, (x) => `struct_pack(f := ${x}).f`] : []),
  ];
  const cell = (names) =>
    fc.tuple(fc.constantFrom(...names), fc.constantFrom(...around)).map(([name, wrap]) => wrap(name));
  const select = (names, from) =>
    fc.tuple(cell(names), cell(names)).map(([a, b]) => `SELECT ${a} AS a, ${b} AS b FROM ${from}`);
  const base = fc.oneof(
    ...Object.entries(CELLS).map(([table, names]) => ({
      weight: names.length,
      arbitrary: select(
        names.map((name) => `CAST(${name} AS TEXT)`),
        table,
      ),
    })),
    ...views.map((view) => ({ weight: 2, arbitrary: select(["a", "b"], view) })),
  );
  const shapes = [
    (x) => `SELECT b AS a, a AS b FROM (${x}) s`,
    (x) =>
      `WITH shows (b, a) AS (SELECT 'x', 'y') SELECT s.* FROM shows, (${x.replaceAll("FROM shows", "FROM main.shows")}) s`,
    (x) => `WITH c (p, q) AS (${x}) SELECT q AS a, p AS b FROM c`,
    (x) => `SELECT min(a) AS a, ${duck ? "string_agg" : "group_concat"}(b, ',') AS b FROM (${x}) s`,
    (x) => `SELECT CAST(count(a) AS TEXT) AS a, b FROM (${x}) s GROUP BY b`,
    (x, y) => `SELECT * FROM (${x}) s UNION ALL SELECT b, a FROM (${y}) t`,
    (x, y) => `SELECT s.a, t.b FROM (${x}) s CROSS JOIN (SELECT * FROM (${y}) u LIMIT 1) t`,
    (x, y) => `SELECT (SELECT max(b) FROM (${y}) t) AS a, a AS b FROM (${x}) s`,
    ...(duck
      ? [(x) => `SELECT #2 AS a, #1 AS b FROM (${x})`, (x) => `FROM (${x}) t(b, a) SELECT a, t::TEXT AS b`]
      : []),
  ];
  const nested = (left) =>
    left === 0
      ? base
      : fc.oneof(
          base,
          fc.tuple(fc.constantFrom(...shapes), nested(left - 1), nested(left - 1)).map(([shape, x, y]) => shape(x, y)),
        );
  return nested(depth);
}

/** An agent's slips: another query, one that fails on a cell, and a filter for a value that no row has. */
const SLIPS = [
  (_, other) => other,
  (_, other) => other,
  (sql) => `SELECT json_extract('{}', '$' || a), CAST(b AS INTEGER) FROM (${sql}) s`,
  (sql) => `SELECT * FROM (${sql}) s WHERE a = 'gilt'`,
  (sql) => sql,
];

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());

test.each(["sqlite", "duckdb"])(
  "on %s, no planted value reaches the store, a report, a log or a prompt",
  async (engine) => {
    const seed = Number(process.env.MARKER_SEED ?? 15);
    const [dir, data] = [scratch(), join(scratch(), "theatre.db")];
    const views = [];
    let script = `${tables(engine)} ${LATER}`;
    for (let i = 0; i < VIEWS; i++) {
      const [sql] = fc.sample(queries(engine, views.slice(0, i - (i % 3)), 1), { seed: seed * 100 + i, numRuns: 1 });
      script += `CREATE VIEW v${i} AS ${sql};\n`;
      views.push(`v${i}`);
    }
    await runScript(engine, data, script);
    const generated = fc.sample(
      fc.tuple(queries(engine, views, 2), queries(engine, views, 1), fc.constantFrom(...SLIPS)),
      {
        seed,
        numRuns: QUESTIONS,
      },
    );
    // Mistaking one column for another, or misspelling a value, makes the referee look at the column itself.
    const probed = [
      ...views.map((view) => [view, "a", "b"]),
      ["operagoers", "name", "haunt"],
      ["operagoers", "tier", "extras"],
    ].flatMap(([from, a, b]) => [
      [`SELECT ${a} FROM ${from}`, `SELECT ${b} FROM ${from}`],
      [`SELECT count(*) FROM ${from} WHERE ${a} <> 'Gilt'`, `SELECT count(*) FROM ${from} WHERE ${a} = 'gilt'`],
      [`SELECT count(*) FROM ${from} WHERE ${a} = 'Gilt'`, `SELECT count(*) FROM ${from} WHERE ${a} = 'gilt'`],
    ]);
    const mixed = "SELECT name, tier, title FROM operagoers, shows";
    const pairs = [...generated.map(([sql, other, slip]) => [sql, slip(sql, other)]), ...probed, [mixed, mixed]];

    const warehouse = await open(data);
    const raw = await Promise.all(generated.map(([sql]) => warehouse.query(sql)));
    expect(raw.filter(({ ok }) => !ok)).toEqual([]);
    expect(raw.filter(({ rows }) => MARKER.test(rows.flat().map(showValue).join())).length).toBeGreaterThan(
      QUESTIONS / 2,
    );

    // The agent tried each expected query first, and says all that it read, wherever a step has room for it.
    const stepsOf = (i) => {
      if (!raw[i]) return undefined;
      const [[sql], { rows }] = [generated[i], raw[i]];
      const cells = rows.flat().map(showValue);
      const read = cells.find((cell) => MARKER.test(cell)) ?? "Gilt";
      const quoted = `'${read.replaceAll("'", "''")}'`;
      return [
        { tool: "run_sql", sql, output: cells, rows: rows.length },
        { tool: "run_sql", sql: `SELECT CAST(a || b AS INTEGER) FROM (${sql}) s`, error: `Cannot cast ${read}` },
        { tool: "run_sql", sql: `SELECT ${quoted} FROM shows WHERE title = ${quoted} -- ${read}`, output: read },
        { tool: `find ${read}`, input: { query: read }, output: cells, error: read },
      ];
    };

    const { url, requests } = await serve(() => openai.reply({ text: "A fact.", reasoning: "", confidence: 1 }));
    const { run } = cli(dir, { ...openai.env(url), METAMEND_LOG_LEVEL: "info" });

    const settings = (exclude) => ({ "metamend.yaml": stringify({ warehouse: data, scope: { tables: { exclude } } }) });
    writeFiles(dir, {
      ...settings(["grievances", "ushers"]),
      "catalog.yaml": "tables: [{name: operagoers, columns: [{name: haunt, tags: [pii]}]}]",
      "suite.jsonl": pairs
        .map(([sql], i) => JSON.stringify({ id: `q${i}`, question: `Which gilt case is ${i}?`, sql }))
        .join("\n"),
      "answers.jsonl": pairs.map(([, sql], i) => JSON.stringify({ id: `q${i}`, sql, steps: stepsOf(i) })).join("\n"),
    });
    const said = [await run("catalog", "sync"), await run("catalog", "import", "catalog.yaml")];
    writeFiles(dir, settings(["grievances"]));
    const reports = ["json", "html", "csv", "md"].flatMap((ending) => ["--report", `report.${ending}`]);
    said.push(await run("run", "suite.jsonl", "--answers", "answers.jsonl", ...reports, "--junit", "junit.xml"));
    said.push(await run("heal", "--model", openai.spec), await run("heal", "--model", "none", "--json"));

    const { results } = JSON.parse(readFileSync(join(dir, "report.json"), "utf8"));
    const cells = results.flatMap(({ result }) => result?.rows.flat() ?? []);
    expect(cells).toEqual(expect.arrayContaining(["[masked]", "Gilt", "Otello"]));
    const outputs = results.flatMap(({ steps }) => steps?.[0].output ?? []);
    expect(outputs).toEqual(expect.arrayContaining(["[masked]", expect.stringMatching(/gilt|otello|main/i)]));
    expect(requests.length).toBeGreaterThan(0);
    const places = [
      ...filesIn(dir)
        .filter((path) => !path.endsWith("answers.jsonl"))
        .map((path) => [path, readFileSync(path, "latin1")]),
      ...said.map(({ out, err }) => ["the terminal", out + err]),
      ...requests.map(({ text }) => ["a prompt", text]),
    ];
    const found = places.flatMap(([where, text]) => {
      const at = text.search(MARKER);
      return at < 0 ? [] : `${where}: ${text.slice(Math.max(0, at - 400), at + 20)}`;
    });
    expect(found).toEqual([]);
  },
);
