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
