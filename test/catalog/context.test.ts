import { expect, test } from "vitest";
import { ContextBuilder } from "../../src/catalog/context/context.js";
import { estimateTokens } from "../../src/core/usage.js";

const column = (name, description = "") => ({ name, type: "INT", description, tags: [], terms: [] });
const table = (name, columns, parents = []) => ({
  name,
  kind: "table",
  description: "",
  owners: [],
  tags: [],
  terms: [],
  primaryKey: ["id"],
  columns: [column("id"), ...columns, ...parents.map((_, i) => column(`ref${i}`))],
  foreignKeys: parents.map((parent, i) => ({ columns: [`ref${i}`], table: parent, references: ["id"] })),
});
const filler = Array.from({ length: 200 }, (_, i) => table(`other${i}`, [column("size")]));
const CATALOG = {
  tables: [
    ...filler,
    table("comets", [column("tail")]),
    table("link", [], ["comets", "kinds"]),
    table("kinds", []),
    table("ledger", [column("paid", "Grant money")]),
  ],
  terms: [
    { name: "Burn rate", definition: "SUM(ledger.paid)" },
    { name: "Albedo", definition: "Shininess" },
  ],
  documents: [
    { title: "Naming", text: "Use the finder.", tables: ["comets"] },
    { title: "Parking", text: "Behind the shed.", tables: [] },
  ],
};
const build = (question, budget, catalog = CATALOG) =>
  new ContextBuilder(catalog, { tokens: 2000, tables: 5, ...budget }, "duckdb").build(question);
const names = (items) => items.map(({ name, title }) => name ?? title);

test("takes the tables that match, those that they join, and their documents", () => {
  const { tables, terms, documents } = build("Which comet is brightest?").catalog;
  expect([tables, terms, documents].map(names)).toEqual([["comets", "link", "kinds"], [], ["Naming"]]);
});

test("finds a table by a description, or through a term's definition", () => {
  expect(names(build("How much grant money?").catalog.tables)).toEqual(["ledger"]);
  expect(build("What is our burn rate?").catalog).toMatchObject({
    tables: [{ name: "ledger" }],
    terms: [{ name: "Burn rate" }],
  });
});

test("gives a small catalog whole, the best match first", () => {
  expect(names(build("Any kinds?", {}, { ...CATALOG, tables: CATALOG.tables.slice(-4) }).catalog.tables)).toEqual([
    "kinds",
    "link",
    "comets",
    "ledger",
  ]);
});

test.each([100, 150, 400, 1000])("keeps to %i tokens, with whole lines and the columns that matter", (tokens) => {
  const wide = table("comets", [
    ...Array.from({ length: 300 }, (_, i) => column(`c${i}`, "Some measurement.")),
    column("tail", "In km."),
  ]);
  const { text } = build("How long is a comet's tail?", { tokens }, { ...CATALOG, tables: [...filler, wide] });
  expect(estimateTokens(text)).toBeLessThanOrEqual(tokens);
  expect(text).toMatch(/- id \(INT, primary key\)\n(- c\d+ \(INT\): Some measurement\.\n)*- tail \(INT\): In km\./);
});

test("a description cannot pose as another table", () => {
  const { text } = build(
    "comets",
    {},
    { tables: [table("comets", [column("Tail Length", "x\n\nTable secrets")])], terms: [], documents: [] },
  );
  expect(text).toBe('Table comets\n- id (INT, primary key)\n- "Tail Length" (INT): x Table secrets');
});

test("among tables of one name, takes the one whose neighbours cover the rest of the question", () => {
  const twins = Array.from({ length: 30 }, (_, i) => table(`s${i}.comets`, [column("city")]));
  const tables = [
    ...twins,
    table("sky.comets", [column("a"), column("b")]),
    table("sky.sightings", [column("night")], ["sky.comets"]),
    ...filler,
  ];
  const found = build("Which comets had sightings?", { tables: 2 }, { ...CATALOG, tables }).catalog.tables;
  expect(names(found).sort()).toEqual(["sky.comets", "sky.sightings"]);
});

test.each([
  ["What is each tail's length?", "taillength"],
  ["Any shooting stars?", "shootingstars"],
  ["List the tails in descending order", "comets"],
])("%s finds %s", (question, name) => {
  const more = [table("taillength", []), table("shootingstars", []), table("orders", [column("length")])];
  const found = names(build(question, {}, { ...CATALOG, tables: [...CATALOG.tables, ...more] }).catalog.tables);
  expect(found).toContain(name);
  if (name === "comets") expect(found).not.toContain("orders");
});

const uncapped = (question, tokens, catalog = CATALOG) => build(question, { tokens, tables: undefined }, catalog);

test("with no cap, every table that fits is given, the matches first", () => {
  const { catalog } = uncapped("Which comet is brightest?", 8000);
  expect(names(catalog.tables).slice(0, 3)).toEqual(["comets", "link", "kinds"]);
  expect([catalog.tables.length, names(catalog.documents)]).toEqual([CATALOG.tables.length, ["Naming"]]);
});

test("a catalog that only just fits is given whole, its widest table too", () => {
  const columns = Array.from({ length: 400 }, (_, i) => column(`c${i}`, "Some measurement."));
  const catalog = { ...CATALOG, tables: [...filler.slice(0, 20), table("comets", columns)] };
  const whole = uncapped("Who finds a comet?", 100_000, catalog).text;
  expect(uncapped("Who finds a comet?", estimateTokens(whole) + 30, catalog).text).toBe(whole);
  expect(whole.match(/^- c\d+/gm)).toHaveLength(400);
});

test.each([300, 1000, 2500])("a larger catalog fills %i tokens, and crowds out no match or document", (tokens) => {
  const dust = Array.from({ length: 18 }, (_, i) => table(`dust${i}`, [column("comet")]));
  const documents = [...CATALOG.documents, { title: "Units", text: "Microns.", tables: ["dust17"] }];
  const { text, catalog } = uncapped("Any comets?", tokens, {
    ...CATALOG,
    documents,
    tables: [...CATALOG.tables, ...dust],
  });
  expect(estimateTokens(text)).toBeLessThanOrEqual(tokens);
  expect(estimateTokens(text)).toBeGreaterThan(tokens * 0.85);
  expect(names(catalog.tables)).toContain("comets");
  if (tokens < 1000) return;
  expect(names(catalog.tables)).toEqual(expect.arrayContaining(names(dust)));
  expect(names(catalog.documents)).toEqual(["Naming", "Units"]);
});
