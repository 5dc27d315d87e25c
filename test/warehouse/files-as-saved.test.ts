import { expect, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { scratch } from "../support/scratch.js";
import { open, openFiles } from "../support/warehouse.js";

const within = (dir, tables, cacheDir) => open(dir, { cacheDir, scope: defaultSettings({ scope: { tables } }).scope });

test("columns of one name all load, under names that no other has", async () => {
  const warehouse = await openFiles(scratch({ "t.csv": "id,ID,id_1,,c3,id\n1,2,3,4,5,6\n" }));
  const { tables, notes } = await warehouse.schema();
  expect(tables[0].columns.map(({ name }) => name)).toEqual(["id", "ID_2", "id_1", "c3_1", "c3", "id_3"]);
  expect(notes[0]).toBe('t.csv:1: the header has "ID" again, so column 2 is named "ID_2".');
  expect((await warehouse.query("SELECT id_2 * 10 + id_3 FROM t")).rows).toEqual([[26n]]);
});

test("a file that cannot be read stops the others only while it is in scope", async () => {
  const dir = scratch({
    "domes.csv": "id\n1\n",
    "old.v2.csv": 'a,b\n1,"open\n',
    "old-copy.parquet": "no Parquet",
    "old-twin.csv": "a\n1\n",
    "old-twin.tsv": "a\n1\n",
    "old-sound.csv": "a\n7\n",
  });
  const cache = scratch();
  for (const tables of [{ exclude: ["old*"] }, { include: ["domes"] }]) {
    const warehouse = await within(dir, tables, cache);
    expect((await warehouse.query('SELECT id + a FROM domes, "old-sound"')).rows).toEqual([[8n]]);
  }
  await expect(within(dir, { exclude: ["old-*"] }, cache)).rejects.toThrow(
    'old.v2.csv:2: a quote opens in this row and never closes. To go on without it, add "old.v2" to scope.tables.exclude.',
  );
});

test.each([
  "Zelda,Zelda,zelda@example.org\nAnn,Lee,ann@example.org\n",
  "Zelda;01/02/1984\nAnn;03/04/1990\n",
  "Zelda,+44 20 7946 0000\nAnn,+44 20 7946 0001\n",
  "1,Zelda\n2,Ann\n",
  "Zelda,Lee,Leeds,34\nAnn,Fox,York,\nBo,Roy,Hull,51\n",
  "Zelda;12,50\nAnn;7\n",
  "Zelda,1984\nAnn,1990\n",
  "Zelda,3,17,40\nAnn,5,6,7\n",
  "Zelda,Leeds\nAnn,York\nBo,Leeds\n",
  "1.5,2.5\n3.5,4.5\n",
])("a file with no header keeps its first row, and no cell becomes a name: %j", async (text) => {
  const warehouse = await openFiles(scratch({ "t.csv": text }));
  const { tables, notes } = await warehouse.schema();
  expect(tables[0].columns.map(({ name }) => name).join()).toMatch(/^column_1(,column_\d)+$/);
  expect((await warehouse.query("SELECT COUNT(*) FROM t")).rows).toEqual([[BigInt(text.split("\n").length - 1)]]);
  expect(notes[0]).toMatch(/^t\.csv:1: this row holds values, so it is kept as data, .* Put a header row above it/);
});

test("a delimiter at the end of each row of a file with no header makes no column", async () => {
  expect(await table("1,Zelda,\n2,Ann,\n")).toEqual(["column_1/column_2", "1/Zelda", "2/Ann"]);
});

test.each([
  ["Zelda,Leeds\nAnn,York\n", [expect.stringContaining("t.csv:1: taken for the header, though")]],
  ["name,city\nAnn,York\n", []],
  ["Name,Age\nAnn,34\n", []],
])("a header that is only a guess has a note: %j", async (text, notes) => {
  expect((await (await openFiles(scratch({ "t.csv": text }))).schema()).notes).toEqual(notes);
});

test.each([
  "dome,2024-01-01,2024-01-02\nNorth,4,5\n",
  "2023,2024,total\n4,5,9\n",
  "0,1,2\n4,5,Ann\n",
  "dome,2023-2024\nNorth,1234567890\n",
  "dome,2023\nNorth,1500\n",
  "dome,202312,202401\nNorth,4,5\n",
  "shoe,36,38,40\nBoot,4,5,6\n",
  "Dome,Heated\nNorth,Heated\nSouth,\n",
  "Dome,Site\nNorth,Hill\nDome,Site\nSouth,Vale\n",
])("dates and numbers can still be names: %j", async (text) => {
  const { tables } = await (await openFiles(scratch({ "t.csv": text }))).schema();
  expect(tables[0].columns.map(({ name }) => name).join()).toBe(text.split("\n")[0]);
});

async function table(text) {
  const { columns, rows } = await (await openFiles(scratch({ "t.csv": text }))).query("SELECT * FROM t");
  return [columns, ...rows].map((row) => row.join("/"));
}

test.each([
  ["full_name\nLee, Ann\nBo\nCy\nFox, Ed\n", ["full_name", "Lee, Ann", "Bo", "Cy", "Fox, Ed"]],
  ["tags\nred\nblue\nred;blue\n", ["tags", "red", "blue", "red;blue"]],
  ['full_name\n"Lee, Ann"\n"Fox, Ed"\n', ["full_name", "Lee, Ann", "Fox, Ed"]],
  ["Report:,Guests,\nRun on:,2024-03-01,\n,,\na,b,c\nAnn,Lee,York\n", ["a/b/c", "Ann/Lee/York"]],
  ["Report:,Guests\na,b\nAnn,Lee\n", ["a/b", "Ann/Lee"]],
  ["Report,Guests,\n,,\na,b,c\nAnn,Lee,York\n", ["a/b/c", "Ann/Lee/York"]],
  ["Report,Guests,\na,b,c\nAnn,Lee,7\n", ["a/b/c", "Ann/Lee/7"]],
  ["Guests\na,b\nAnn,7\n", ["a/b", "Ann/7"]],
  ["Name:,Town:\nAnn,York\n", ["Name:/Town:", "Ann/York"]],
  ["a,b,\nAnn,7,late\n", ["a/b/c2", "Ann/7/late"]],
])("the header is the row that the file shows to be one: %j", async (text, expected) => {
  expect(await table(text)).toEqual(expected);
});

test.each([
  ["full_name\nLee, Ann\nFox, Ed\nRoy, Bo\n", 'put double quotes around each cell that contains ","'],
  ["tags\nred;blue\ngreen;blue\nred\n", 'put double quotes around each cell that contains ";"'],
  ["Report,Guests,\na,b,c\nAnn,Lee,York\n", "give each column a name there"],
  ["a,b\nLee,Ann,York\nFox,Ed,Hull\n", "give each column a name there"],
])("a first row that may be a title or the header is refused: %j", async (text, fix) => {
  await expect(table(text)).rejects.toThrow(
    `t.csv:1: either this row or line 2 could be the header. If this one is, ${fix}. If it is a title, delete it.`,
  );
});

test("a code is no float, unless its column has one", async () => {
  const long = "7".repeat(30);
  expect(await table(`sku,serial,dose\n12E3,${long}1,1e3\n120E2,${long}2,0.5\n`)).toEqual([
    "sku/serial/dose",
    `12E3/${long}1/1000`,
    `120E2/${long}2/0.5`,
  ]);
});

test("no note or error quotes a cell", async () => {
  const header = "surname,dob,card_number,phone,ssn";
  const rows = [
    `Zelda,01/02/1984,${"4".repeat(400)},5551984,1984`,
    "Ann,03/04/1990,4,5551985,1985",
    "Bo,,5,Zelda,$1984",
  ];
  const { notes } = await (await openFiles(scratch({ "t.csv": ["Zelda,1984", header, ...rows].join("\n") }))).schema();
  expect(notes).toHaveLength(4);
  const errors = await Promise.all(
    ['Zelda,"1984', "Zelda,1984,1,1,1,1984"].map((row) =>
      openFiles(scratch({ "t.csv": `${header}\n${row}\n` })).catch(String),
    ),
  );
  expect(errors).toEqual(Array(2).fill(expect.stringContaining("t.csv:2: ")));
  expect([...notes, ...errors.map((error) => error.split("t.csv")[1])].join()).not.toMatch(/Zelda|1984|444/);
});

test("amounts and dates read as accounts and spreadsheets write them", async () => {
  const rows = [
    "(1.234,50);14 Mar 2024;(415)",
    "2,25-;1-SEP-2024;(212)",
    "−3;Sept. 2, 2024;7-",
    "0,5;;",
    "-;February 29 2024;1",
  ];
  const warehouse = await openFiles(scratch({ "t.csv": ["amount;day;code", ...rows].join("\n") }));
  expect((await warehouse.query("SELECT amount::TEXT, day::TEXT, code FROM t")).rows).toEqual([
    ["-1234.50", "2024-03-14", "(415)"],
    ["-2.25", "2024-09-01", "(212)"],
    ["-3.00", "2024-09-02", "7-"],
    ["0.50", null, null],
    [null, "2024-02-29", "1"],
  ]);
});
