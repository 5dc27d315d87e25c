import { expect, test } from "vitest";
import { defaultSettings } from "../../src/app/settings.js";
import { scratch } from "../support/scratch.js";
import { open } from "../support/warehouse.js";

const within = (dir, tables, cacheDir) => open(dir, { cacheDir, scope: defaultSettings({ scope: { tables } }).scope });

test("columns of one name all load, under names that no other has", async () => {
  const warehouse = await open(scratch({ "t.csv": "id,ID,id_1,,c3,id\n1,2,3,4,5,6\n" }));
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
])("a file with no header is refused, so that no cell becomes a name: %j", async (text) => {
  await expect(open(scratch({ "t.csv": text }))).rejects.toThrow(
    /t\.csv:1: this row holds values, and not the columns' names\. Put a header row above it\.$/,
  );
});

test.each([
  "dome,2024-01-01,2024-01-02\nNorth,4,5\n",
  "2023,2024,total\n4,5,9\n",
  "0,1,2\n4,5,Ann\n",
  "dome,2023-2024\nNorth,1234567890\n",
])("dates and numbers can still be names: %j", async (text) => {
  const { tables } = await (await open(scratch({ "t.csv": text }))).schema();
  expect(tables[0].columns.map(({ name }) => name).join()).toBe(text.split("\n")[0]);
});

test("no note or error quotes a cell", async () => {
  const header = "surname,dob,card_number,phone,ssn";
  const rows = [
    `Zelda,01/02/1984,${"4".repeat(400)},5551984,1984`,
    "Ann,03/04/1990,4,5551985,1985",
    "Bo,,5,Zelda,$1984",
  ];
  const { notes } = await (await open(scratch({ "t.csv": ["Zelda,1984", header, ...rows].join("\n") }))).schema();
  expect(notes).toHaveLength(4);
  const errors = await Promise.all(
    ['Zelda,"1984', "Zelda,1984,1,1,1,1984"].map((row) =>
      open(scratch({ "t.csv": `${header}\n${row}\n` })).catch(String),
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
  const warehouse = await open(scratch({ "t.csv": ["amount;day;code", ...rows].join("\n") }));
  expect((await warehouse.query("SELECT amount::TEXT, day::TEXT, code FROM t")).rows).toEqual([
    ["-1234.50", "2024-03-14", "(415)"],
    ["-2.25", "2024-09-01", "(212)"],
    ["-3.00", "2024-09-02", "7-"],
    ["0.50", null, null],
    [null, "2024-02-29", "1"],
  ]);
});
