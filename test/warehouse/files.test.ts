import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { showValue } from "../../src/core/values.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { writeFiles } from "../support/folders.js";
import { savedForms } from "../support/saved-forms.js";
import { scratch } from "../support/scratch.js";
import { open, openFiles } from "../support/warehouse.js";

async function read(content) {
  const warehouse = await openFiles(scratch({ "t.csv": content }));
  const { tables, notes } = await warehouse.schema();
  const { rows } = await warehouse.query("SELECT * FROM t");
  return {
    columns: tables[0].columns.map(({ name, type }) => `${name} ${type}`),
    rows: rows.map((row) => row.map(showValue)),
    notes,
  };
}

const TABLE = [
  ["id", "place", "fee"],
  ["1", "Café, “Zoë”", "12.50"],
  ["2", "two\nlines", ""],
];

test.each(Object.entries(savedForms(TABLE)))("CSV saved with %s", async (_, content) => {
  expect(await read(content)).toEqual({
    columns: ["id BIGINT", "place VARCHAR", "fee DECIMAL(38,2)"],
    rows: [
      ["1", "Café, “Zoë”", "12.50"],
      ["2", "two\nlines", "NULL"],
    ],
    notes: [],
  });
});

test("decimal commas do not pass for delimiters, and a skipped title of several cells is named", async () => {
  expect(await read("a;b\n1,5;2,5\n3,5;4,5\n")).toMatchObject({
    rows: [
      ["1.5", "2.5"],
      ["3.5", "4.5"],
    ],
    notes: [],
  });
  expect(await read("Exported,today\na,b,c\n1,2,3\n")).toMatchObject({
    rows: [["1", "2", "3"]],
    notes: ["t.csv:1: taken for a title, and line 2 for the header."],
  });
});

test("each column is typed from all of its cells", async () => {
  const columns = {
    postcode: ["VARCHAR", ["01234", "99999"], ["01234", "99999"]],
    german: ["DECIMAL(38,2)", ["1.234,5", "-0,25"], ["1234.50", "-0.25"]],
    english: ["DECIMAL(38,1)", ["1,234.5", "N/A"], ["1234.5", "NULL"]],
    country: ["VARCHAR", ["NA", "DE"], ["NA", "DE"]],
    science: ["DOUBLE", ["1e-3", "2"], ["0.001", "2"]],
    flag: ["BOOLEAN", ["TRUE", "false"], ["true", "false"]],
    european: ["DATE", ["01.02.2024", "31.12.2024"], ["2024-02-01", "2024-12-31"]],
    american: ["TIMESTAMP", ["1/2/2024 9:05", "12/31/2024"], ["2024-01-02 09:05:00", "2024-12-31 00:00:00"]],
    zoned: [
      "TIMESTAMP WITH TIME ZONE",
      ["2024-01-01T09:00+09:00", "2024-01-01T00:00:01Z"],
      ["2024-01-01 00:00:00+00", "2024-01-01 00:00:01+00"],
    ],
  };
  const all = Object.values(columns);
  const text = [Object.keys(columns), ...[0, 1].map((row) => all.map(([, cells]) => cells[row]))]
    .map((row) => row.join(";"))
    .join("\n");
  expect(await read(text)).toEqual({
    columns: Object.entries(columns).map(([name, [type]]) => `${name} ${type}`),
    rows: [0, 1].map((row) => all.map(([, , values]) => values[row])),
    notes: [],
  });
});

test("what reads two ways stays text, and says why", async () => {
  const { columns, notes } = await read("day;size;mixed;fee\n01/02/2024;1.234;kg;$5\n03/04/2024;2.500;5;$6\n");
  expect(columns).toEqual(["day VARCHAR", "size VARCHAR", "mixed VARCHAR", "fee VARCHAR"]);
  expect(notes).toEqual([
    expect.stringMatching(/^t.csv:2: column "day".*day first or month first/),
    expect.stringMatching(/^t.csv:2: column "size".*fractions or thousands/),
    expect.stringMatching(/^t.csv:2: column "mixed".*has words/),
    expect.stringMatching(/^t.csv:2: column "fee".*currency sign/),
  ]);
});

test.each([
  [{ "t.csv": "a,b\n1,2\n3,4\n5,6,7\n" }, /t.csv:4: this row has 3 cells and the header 2/],
  [{ "t.csv": 'a,b\n1,2\n3,"4\n5,6\n' }, /t.csv:3: a quote opens/],
  [{ "t.csv": "id,name\n1,Smith, J\n2,Doe, J\n" }, /t.csv:2: this row has 3 cells and the header 2/],
  [{ "t.csv": "" }, /t.csv: the file is empty/],
  [{ "t.parquet": "no" }, /t.parquet: not readable as Parquet/],
  [{ "t.csv": "a\n1", "T.tsv": "a\n1" }, /would both be the table/],
  [{ "notes.txt": "" }, /no .csv, .tsv or .parquet files/],
])("refuses %j", async (files, message) => {
  await expect(openFiles(scratch(files))).rejects.toThrow(message);
});

test("a subfolder of Parquet files is one table", async () => {
  const dir = scratch();
  mkdirSync(join(dir, "events"));
  await runScript(
    "duckdb",
    ":memory:",
    `COPY (FROM (VALUES (1, 2024), (2, 2025)) v (n, yr)) TO '${dir}/events' (FORMAT parquet, PARTITION_BY yr)`,
  );
  expect((await (await open(dir)).query("SELECT n, yr FROM events ORDER BY n")).rows).toEqual([
    [1n, 2024n],
    [2n, 2025n],
  ]);
});

test("a changed file is read again, and the old copy goes", async () => {
  const [dir, cacheDir] = [scratch({ "it's.csv": "a\n1\n" }), scratch()];
  const total = async () => (await (await open(dir, { cacheDir })).query(`SELECT sum(a) FROM "it's"`)).rows;
  expect(await total()).toEqual([[1n]]);
  writeFiles(dir, { "it's.csv": "a\n1\n20\n" });
  expect(await total()).toEqual([[21n]]);
  expect(readdirSync(cacheDir).filter((name) => name.endsWith(".duckdb"))).toHaveLength(1);
});
