import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { exportOssie } from "../../src/app/catalog/export-ossie.js";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { ContextBuilder } from "../../src/catalog/context/context.js";
import { changeOf, factKey, factReader, opposites } from "../../src/catalog/facts.js";
import { toOssieYaml } from "../../src/catalog/ossie/model.js";
import { toldBy } from "../../src/catalog/ossie/ossie-entries.js";
import { toOssie } from "../../src/catalog/ossie/to-ossie.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { describeIn, observatory, openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const sql = (expression, dialect = "ANSI_SQL") => ({ dialects: [{ dialect, expression }] });
const field = (name, more = {}, expression = name) => ({ name, expression: sql(expression), ...more });
const joining = (from, column, to, key, more) => ({
  name: `${from} ${to}`,
  from,
  to,
  from_columns: [column],
  to_columns: [key],
  ...more,
});
const fileOf = (model) => ({ version: "0.2.0.dev0", semantic_model: [model] });

const FERRIES = {
  name: "ferries",
  description: "Crossings of the sound",
  ai_context: "A season starts in April.",
  datasets: [
    {
      name: "trips",
      source: "line.ops.crossing",
      primary_key: ["id", "leg"],
      unique_keys: [["id", "leg"], ["ticket"]],
      description: "One sailing",
      ai_context: { instructions: "Leave out drills.", synonyms: ["sailings", "no"], weight: 2 },
      fields: [
        field("id", { datatype: "Integer", dimension: { is_time: false } }),
        field("ticket", { label: "Ticket" }),
        field(
          "fare",
          { description: "In pence", ai_context: { synonyms: ["price"], examples: ["Top fare?"] } },
          "fare_p",
        ),
        field("year"),
        field("pounds", { description: "The fare in pounds." }, "fare_p / 100.0"),
        field("label", {}, "EXTRACT(year FROM left_at) || ' fare_p ' || year"),
      ],
    },
    { name: "origin", source: "line.ops.port", description: "Where it leaves.", fields: [field("code")] },
    { name: "goal", source: "line.ops.port", description: "Where it lands.", fields: [field("code")] },
    {
      name: "boat",
      source: "line.ops.boat",
      primary_key: ["id"],
      fields: [field("id"), field("label", {}, "upper(id)")],
    },
    {
      name: "late",
      source: "SELECT id, delay FROM line.ops.crossing WHERE delay > 5",
      fields: [field("delay", { description: "Minutes" })],
    },
  ],
  relationships: [
    joining("trips", "boat_id", "boat", "id", { ai_context: { synonyms: ["sailed by"] } }),
    joining("trips", "from_code", "origin", "code"),
    joining("trips", "to_code", "goal", "code"),
    joining("late", "id", "trips", "id"),
  ],
  metrics: [
    {
      name: "takings",
      expression: {
        dialects: [...sql("SUM([fare])", "TABLEAU").dialects, ...sql("SUM(trips.pounds) + MAX(fare)").dialects],
      },
      description: "All fares",
      datatype: "Decimal",
      ai_context: { synonyms: ["turnover"] },
    },
    { name: "goals", expression: sql("COUNT_IF(goal.code > 'A')", "SNOWFLAKE") },
    { name: "lost", expression: sql("SUM(late.delay)") },
    { name: "cubed", expression: sql("[Measures].[Fare]", "MDX") },
  ],
  custom_extensions: [{ vendor_name: "OTHER", data: '{"a": 1}' }],
};

const bare = () => openWorkspace({ dir: scratch({ "metamend.yaml": "{}" }), env: {}, actor: "tester" });
function load(workspace, content, name = "model.yaml") {
  writeFiles(workspace.place.dir, { [name]: typeof content === "string" ? content : stringify(content) });
  return importCatalog(workspace, [join(workspace.place.dir, name)]);
}
const printed = async (workspace) => toOssieYaml((await exportOssie(workspace)).file);
async function ferries(content = fileOf(FERRIES), name = undefined) {
  const workspace = await bare();
  expect((await load(workspace, content, name)).unmatched).toEqual([]);
  return workspace;
}

test("all that a model says reaches the agent, in the warehouse's own names", async () => {
  const catalog = await (await ferries()).catalog.read();
  const [crossing] = catalog.tables;
  expect(crossing).toMatchObject({ name: "line.ops.crossing", primaryKey: ["id", "leg"] });
  expect(crossing.foreignKeys.map(({ columns, table }) => `${columns} ${table}`)).toEqual([
    "boat_id line.ops.boat",
    "from_code line.ops.port",
    "to_code line.ops.port",
  ]);
  expect(Object.fromEntries(catalog.terms.map(({ name, definition }) => [name, definition]))).toEqual({
    pounds: "The fare in pounds. Calculated as `crossing.fare_p / 100.0`.",
    "trips label": "Calculated as `EXTRACT(year FROM left_at) || ' fare_p ' || crossing.year`.",
    "boat label": "Calculated as `upper(boat.id)`.",
    takings:
      'All fares. Calculated as `SUM((crossing.fare_p / 100.0)) + MAX(crossing.fare_p)`. Also called "turnover".',
    goals: "Calculated as `COUNT_IF(goal.code > 'A')`, in the dialect SNOWFLAKE. Here goal stands for line.ops.port.",
    lost: 'Calculated as `SUM(late.delay)`. Here late stands for the query in the document "Dataset late".',
    cubed: "Defined in the dialect MDX as: [Measures].[Fare].",
  });
  const { text } = new ContextBuilder(catalog, { tokens: 4000 }, "duckdb").build("What was the turnover?");
  for (const words of [
    'One sailing. Has one row per ticket. The semantic model calls it "trips". Also called "sailings" or "no". Leave out drills.',
    '- fare_p: In pence. The semantic model calls it "fare". Also called "price". For example: "Top fare?".',
    'Term "takings"',
    'Term "pounds"',
    "Crossings of the sound. A season starts in April.",
    "Its rows are those of `SELECT id, delay FROM line.ops.crossing WHERE delay > 5`. delay: Minutes.",
    'on `crossing.boat_id = boat.id`. Also called "sailed by".',
    "on `crossing.to_code = goal.code`. Here goal stands for line.ops.port.",
  ])
    expect(text).toContain(words);
});

test.each(["model.yaml", "model.json"])("%s comes out as it went in, and that imports as nothing new", async (name) => {
  const workspace = await ferries(JSON.stringify(fileOf(FERRIES)), name);
  const text = await printed(workspace);
  expect(parse(text, { version: "1.1" })).toEqual(fileOf(FERRIES));
  expect((await load(workspace, text, "again.yaml")).changes).toEqual([]);
  expect(await printed(workspace)).toBe(text);
});

test("approved words go out once, in their own place, and a revert takes them back", async () => {
  const workspace = await ferries();
  const { catalog } = workspace;
  const now = factReader(await catalog.read());
  const edit = (kind, key, change) =>
    changeOf(factKey(kind, key), now(factKey(kind, key)), change(now(factKey(kind, key))));
  const changes = [
    edit("description", { table: "line.ops.crossing", column: "fare_p" }, (old) => `${old} Never 0.`),
    edit("description", { table: "line.ops.port" }, (old) => `${old} Ten ports.`),
    edit("term", { name: "takings" }, () => "Calculated as `SUM(crossing.fare_p)`."),
  ];
  await catalog.write(changes, { proposal: "p-1", actor: "me" });
  const text = await printed(workspace);
  const [{ datasets, metrics }] = parse(text).semantic_model;
  expect(datasets[0].fields[2]).toEqual({ ...FERRIES.datasets[0].fields[2], description: "In pence. Never 0." });
  expect(text.match(/Ten ports/g)).toHaveLength(1);
  expect(metrics.filter(({ name }) => name === "takings")).toMatchObject([{ expression: sql("SUM(trips.fare)") }]);
  expect(await printed(await ferries(text))).toBe(text);
  await catalog.write(opposites(changes), { proposal: "p-1", actor: "me", undo: true });
  expect(parse(await printed(workspace))).toEqual(fileOf(FERRIES));
});

test("on a warehouse, what it lacks is drift, and what the model lacks is added", async () => {
  const workspace = await observatory();
  const datasets = [
    { name: "shots", source: '"SKY"."PUBLIC"."EXPOSURES"', fields: [field("weather", {}, "SKY"), field("gone")] },
    { name: "moons", source: "moons" },
  ];
  const { unmatched } = await load(
    workspace,
    fileOf({ name: "sky", datasets, relationships: [joining("shots", "id", "moons", "id")] }),
  );
  expect(unmatched.map(({ name }) => name)).toEqual(["exposures.gone", "moons"]);
  const { file, notes } = await exportOssie(workspace);
  const [model] = file.semantic_model;
  const { tables } = await workspace.catalog.read();
  expect(notes).toEqual([expect.stringContaining("Left out 2 imported names")]);
  expect(model.datasets).toHaveLength(tables.length);
  expect(model.datasets[0].fields).toHaveLength(tables.find(({ name }) => name === "exposures").columns.length);
  expect(JSON.stringify(model)).not.toMatch(/gone|moons/);
});

const columns = (...names) => names.map((name) => ({ name, type: "INT" }));
const OWN = {
  tables: [
    {
      name: "Order Lines",
      description: "no",
      owners: ["ann"],
      primaryKey: ["id"],
      columns: [...columns("id", "order", "paid"), { name: "e-mail", type: "BLOB", tags: ["pii"], terms: ["Active"] }],
      foreignKeys: [{ columns: ["order"], table: "a.sale", references: ["id"] }],
    },
    { name: "a.sale", kind: "view", columns: columns("id", "amount") },
    { name: "b.sale", declared: [{ about: "superseded", text: "Use a.sale." }], columns: columns("id") },
  ],
  terms: [{ name: "Active", definition: "Has signed in." }],
  documents: [{ title: "Calendar", text: "Starts in May.", tables: ["b.sale"] }],
};

test("a catalog that had no model comes back from one", async () => {
  const [first, second] = [await bare(), await bare()];
  await describeIn(first, { ...OWN, terms: [...OWN.terms, { name: "Net sales", definition: "`SUM(a.sale.amount)`" }] });
  const { out: text } = await cli(first.place.dir).run("catalog", "export", "--ossie");
  await load(second, text);
  const said = async ({ catalog }) =>
    JSON.stringify(await catalog.read(), (key, value) => (key === "type" ? "" : value));
  const sorted = (json) => ({ ...JSON.parse(json), terms: new Set(JSON.parse(json).terms) });
  expect(sorted(await said(second))).toEqual(sorted(await said(first)));
  expect(await printed(second)).toBe(text);
  expect((await load(first, text)).changes).toEqual([]);
});

test.each([
  ["Calculated as `SUM(amount) / 100`.", "SUM(a_sale.amount) / 100"],
  ["Calculated as `COUNT(*)`, over the rows where `paid = 1`.", 'COUNT(CASE WHEN "Order Lines".paid = 1 THEN 1 END)'],
  [
    "Calculated as `COUNT(DISTINCT a.sale.id)`, over the rows where `amount > 0`. See `paid`.",
    "COUNT(DISTINCT CASE WHEN a_sale.amount > 0 THEN a_sale.id END)",
  ],
  ["Calculated as `` MAX(`Order Lines`.`order`) ``.", 'MAX("Order Lines"."order")', "mysql"],
  ['Calculated as `COUNT(*)`. It reads `FROM "Order Lines"`.', 'COUNT("Order Lines".id)'],
  [
    'Calculated as `SUM(paid)`, over the rows where `amount > 0`. It reads `FROM "Order Lines" LEFT JOIN a.sale ON "order" = a.sale.id`.',
    'SUM(CASE WHEN a_sale.amount > 0 THEN "Order Lines".paid END)',
  ],
  ["Calculated as `SUM(amount)`. It reads `FROM a.sale JOIN b.sale USING (id)`.", undefined],
  ["For paid orders only, `SUM(amount)`.", undefined],
  ["Calculated as `SUM(id)`.", undefined],
  ["Calculated as `amount * 2`.", undefined],
  ["Calculated as `SUM(amount)`. The tables join on `a.sale.id = b.sale.id`.", undefined],
  ["The rows of a.sale where `amount > 0`.", undefined],
])("a term is a metric only where its SQL says all: %s", (definition, expression, dialect = "duckdb") => {
  const blank = { description: "", tags: [], terms: [] };
  const tables = OWN.tables.map((table) => ({
    ...{ ...blank, owners: [], primaryKey: [], foreignKeys: [], ...table },
    columns: table.columns.map((column) => ({ ...blank, ...column })),
  }));
  const catalog = { tables, terms: [{ name: "Sum", definition }], documents: [] };
  const [{ metrics, ai_context }] = toOssie(catalog, [], { name: "m", dialect }).file.semantic_model;
  expect(metrics?.[0].expression.dialects[0].expression).toBe(expression);
  expect(ai_context?.glossary).toEqual(expression ? undefined : catalog.terms);
});

test("a formula is quoted as the warehouse needs, and named where it would be misread", () => {
  const model = { ...FERRIES, metrics: [{ name: "m", expression: sql(`MAX(boat."order" || '\\')`) }] };
  expect(toldBy(model, "mysql").find(({ name }) => name === "m").definition).toBe(
    "Calculated as `` MAX(boat.`order` || '\\\\') ``, in standard SQL.",
  );
});

test.each([
  [{ version: "1", name: "Boats", ontology: [] }, /model\.yaml: this is an Apache Ossie ontology/],
  [fileOf({ name: "m", datasets: [{ name: "d" }] }), /:5: "semantic_model.0.datasets.0.source" is missing/],
  [fileOf({ ...FERRIES, metric: [] }), /Did you mean "metrics"/],
  [fileOf({ ...FERRIES, relationships: [joining("trips", "a", "ship", "b")] }), /names "ship", which is no dataset/],
  [
    fileOf({ ...FERRIES, datasets: [FERRIES.datasets[1], { ...FERRIES.datasets[1] }] }),
    /two datasets are named "origin"/,
  ],
])("a file that is no sound model is refused with its cause: %#", async (content, message) => {
  await expect(load(await bare(), content)).rejects.toThrow(message);
});
