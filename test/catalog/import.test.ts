import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { readEntries } from "../../src/catalog/import/read-entries.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { observatory } from "../support/observatory.js";
import { savedForms, workbook } from "../support/saved-forms.js";
import { scratch, scratchFile } from "../support/scratch.js";

const entries = (name, content) =>
  readEntries([scratchFile(name, content)], { limit: { megabytes: 1 } }).then((read) => read.entries);

async function load(files) {
  const workspace = await observatory();
  const dir = scratch(files);
  const imported = await importCatalog(workspace, [dir]);
  const catalog = await workspace.catalog.read();
  return { ...imported, dir, catalog, find: (table, column = null) => findTarget(catalog, { table, column }) };
}

const DICTIONARY = [
  ["Table Name", "COLUMN", "Description"],
  ["domes", "site", "Le sommet, “élevé”"],
  ["", "name", "What it is called"],
];

test.each(Object.entries(savedForms(DICTIONARY)))("a dictionary saved with %s", async (_, content) => {
  expect((await entries("d.csv", content)).filter(({ column }) => column)).toMatchObject([
    { table: "domes", column: "site", description: "Le sommet, “élevé”" },
    { table: "domes", column: "name", description: "What it is called" },
  ]);
});

test("a file per table, with labels and value descriptions", async () => {
  const { find, unmatched, dir } = await load({
    "Exposures.csv": `original_column_name,column_name,column_description,data_format,value_description
SNR ,signal to noise,how clean it is,integer,"higher\nis better"
good_frames,good frames,,integer,
ghost,,not there,text,`,
    "planets.csv": "original_column_name,column_description\nmass,x\nmoons,y",
  });
  expect(find("exposures", "snr").description).toBe("signal to noise. how clean it is. higher is better");
  expect(find("exposures", "good_frames").description).toBe("");
  expect(unmatched).toEqual([
    { name: "exposures.ghost", path: join(dir, "Exposures.csv"), line: 5 },
    { name: "planets", path: join(dir, "planets.csv"), line: 2 },
  ]);
});

test("tables, owners, tags, terms and documents", async () => {
  const { find, catalog } = await load({
    "dictionary.csv":
      "table,column,description,owner,tags,terms\nmain.domes,,The buildings,ops; night-crew,,\ndomes,site,,,geo,seeing",
    "glossary.csv": "Term,Definition\nSeeing,How steady the air is",
    "notes/weather.md": "# Weather rules\n\nClose in rain.",
  });
  expect(find("domes")).toMatchObject({ description: "The buildings", owners: ["ops", "night-crew"] });
  expect(find("domes", "site")).toMatchObject({ tags: ["geo"], terms: ["Seeing"] });
  expect(catalog.terms).toEqual([{ name: "Seeing", definition: "How steady the air is" }]);
  expect(catalog.documents).toEqual([{ title: "Weather rules", text: "Close in rain.", tables: [] }]);
});

test("a workbook with a sheet per table", async () => {
  const content = await workbook({
    About: [["Ask the night crew"]],
    Domes: [
      ["Field", "Comment"],
      ["site", "The summit"],
    ],
    Sheet2: DICTIONARY.toSpliced(1, 1, ["bands", "label", "Its name"]).slice(0, 2),
  });
  const { find, notes } = await load({ "dictionary.xlsx": content });
  expect([find("domes", "site").description, find("bands", "label").description]).toEqual(["The summit", "Its name"]);
  expect(notes).toEqual([expect.stringContaining('left out the sheet "About"')]);
});

test("a DataHub glossary and Defog's metadata", async () => {
  const columns = [{ column_name: "SITE", data_type: "text", column_description: "The summit" }];
  const { find, catalog, notes } = await load({
    "glossary.yml":
      "version: 1\nsource: DataHub\nnodes:\n  - name: Sky\n    nodes:\n      - name: Air\n        terms:\n          - {name: Seeing, description: Steadiness, inherits: [x]}",
    "log.json": JSON.stringify({ table_metadata: { domes: columns }, glossary: "- Domes join exposures" }),
    "other.json": "[1]",
  });
  expect(catalog).toMatchObject({
    terms: [{ name: "Seeing", definition: "Steadiness" }],
    documents: [{ title: "Glossary of log", tables: ["domes"] }],
  });
  expect([find("domes", "site").description, notes]).toEqual([
    "The summit",
    [expect.stringContaining("other.json: left out")],
  ]);
});

test("in a folder, a CSV that is no dictionary is left out, and two databases' tables of one name are noted", async () => {
  const metadata = (column_name) => JSON.stringify({ table_metadata: { author: [{ column_name }] } });
  const { value } = await cli(
    scratch({ "in/a.json": metadata("aid"), "in/b.json": metadata("authorid"), "in/rows.csv": "x,y\n1,2" }),
  ).json("catalog", "import", "in");
  expect(value.notes).toEqual([
    expect.stringMatching(/rows.csv.*left out/),
    expect.stringContaining("Several files describe author"),
  ]);
});

test("one bad file and nothing is imported", async () => {
  const workspace = await observatory();
  const before = await workspace.catalog.read();
  const dir = scratch({
    "a.csv": "table,description\ndomes,Fine",
    "b.yaml": "tables:\n  - name: domes\n    descripton: x",
  });
  await expect(importCatalog(workspace, [dir])).rejects.toThrow(
    /b.yaml:3: unknown field "tables.0.descripton". Did you mean "description"/,
  );
  expect(await workspace.catalog.read()).toEqual(before);
});

test.each([
  ["a,b\n1,2", /d.csv:1: no header row with a "column" column/],
  ["column,blurb\nsite,x", /If "blurb" holds the descriptions, rename it/],
  ["table,column,description\n,site,x\ndomes,name,y", /d.csv:2: this row names no table/],
])("refuses the dictionary %j", (content, message) => expect(entries("d.csv", content)).rejects.toThrow(message));

test("an export imports into an empty folder as the same catalog", async () => {
  const { place } = await observatory({
    catalog: {
      tables: [
        {
          name: "domes",
          description: "yes: no\n\u001b[31m#",
          owners: ["ops"],
          terms: ["Seeing"],
          columns: [{ name: "site", tags: ["geo"] }],
        },
      ],
      terms: [{ name: "Seeing", definition: "007" }],
      documents: [{ title: "Rules", text: "Close in rain.", tables: ["domes"] }],
    },
  });
  const [first, dir] = [cli(place.dir), scratch()];
  writeFiles(dir, { "export.yaml": (await first.run("catalog", "export")).out });
  expect((await cli(dir).run("catalog", "import", "export.yaml")).code).toBe(0);
  expect((await cli(dir).json("catalog", "show")).value).toEqual((await first.json("catalog", "show")).value);
});
