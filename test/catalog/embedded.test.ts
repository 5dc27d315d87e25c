import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EmbeddedCatalog } from "../../src/catalog/embedded/embedded-catalog.js";
import { changeOf, factKey } from "../../src/catalog/facts.js";
import { openStore } from "../../src/store/store.js";
import { scratch } from "../support/scratch.js";

const table = (columns, fields) => ({
  name: "t",
  kind: "table",
  description: "",
  columns: columns.map((column) => ({ name: column, type: "TEXT", description: "" })),
  primaryKey: [],
  foreignKeys: [],
  ...fields,
});
const KEY = factKey("description", { table: "t", column: "a" });
const BY = { proposal: "p-1", actor: "steward" };

async function open(path = join(scratch(), "state.db"), workspace = "w") {
  const store = await openStore(path, workspace);
  onTestFinished(() => store.close());
  return new EmbeddedCatalog(store);
}

async function filled() {
  const catalog = await open();
  await catalog.sync([table(["a", "b"])], "me");
  const origin = { format: "dictionary", name: "file.csv" };
  const importText = (value) =>
    catalog.import({ statements: [{ ...KEY, value, origin }] }, { from: "file.csv", actor: "me" });
  const columns = async () =>
    (await catalog.read()).tables[0].columns.map(({ name, description }) => `${name}: ${description}`);
  return { catalog, importText, columns };
}

test("sync follows the schema, and text about a dropped column returns with it", async () => {
  const { catalog, importText, columns } = await filled();
  await importText("Mine.");
  const { changes } = await catalog.sync([table(["c", "b"])], "me");
  expect(changes.map(({ column, before, after }) => [column, before, after])).toEqual([
    ["a", "TEXT", null],
    ["c", null, "TEXT"],
  ]);
  expect(await columns()).toEqual(["c: ", "b: "]);
  await catalog.sync([table(["b", "a"])], "me");
  expect(await columns()).toEqual(["b: ", "a: Mine."]);
  expect((await catalog.sync([table(["b", "a"])], "me")).changes).toEqual([]);
});

test("text follows a name that only changed its case", async () => {
  const { catalog, importText, columns } = await filled();
  await importText("Mine.");
  await catalog.sync([table(["A"], { name: "T" })], "me");
  expect(await columns()).toEqual(["A: Mine."]);
});

test("a write is all or nothing, and harmless to repeat", async () => {
  const { catalog, columns } = await filled();
  const [good, stale] = [changeOf(KEY, null, "A."), changeOf({ ...KEY, column: "b" }, "Gone", "B.")];
  expect(await catalog.write([good, stale], BY)).toEqual({ conflicts: [stale] });
  expect(await columns()).toEqual(["a: ", "b: "]);
  for (const _ of [1, 2]) expect(await catalog.write([good], BY)).toEqual({ conflicts: [] });
  expect(await catalog.history("t", 2)).toMatchObject([
    { ...good, source: "proposal", reference: "p-1", actor: "steward" },
    { kind: "column" },
  ]);
});

test("text about a column that has gone is a conflict, and is not written", async () => {
  const { catalog } = await filled();
  await catalog.sync([table(["b"])], "me");
  expect((await catalog.write([changeOf(KEY, null, "A.")], BY)).conflicts).toHaveLength(1);
});

test("two workspaces in one store share nothing", async () => {
  const path = join(scratch(), "state.db");
  const [mine, theirs] = [await open(path, "mine"), await open(path, "theirs")];
  await mine.sync([table(["a"])], "me");
  await theirs.sync([], "them");
  expect([(await mine.read()).tables.length, (await theirs.read()).tables.length]).toEqual([1, 0]);
  expect(await theirs.history(null, 10)).toEqual([]);
});

test("a catalog is loaded again only after a write, even one from elsewhere that just moves a column", async () => {
  const path = join(scratch(), "state.db");
  const [reader, writer] = [await open(path), await open(path)];
  const columns = async () => (await reader.read()).tables[0].columns.map((one) => one.name + one.description);
  await writer.sync([table(["a", "b"])], "me");
  const first = await reader.read();
  await writer.sync([table(["a", "b"])], "me");
  expect(await reader.read()).toBe(first);

  await writer.sync([table(["b", "a"])], "me");
  expect(await columns()).toEqual(["b", "a"]);
  await writer.write([changeOf(KEY, null, ": theirs")], BY);
  const late = changeOf(KEY, null, ": mine");
  expect(await reader.write([late], BY)).toEqual({ conflicts: [late] });
  expect(await columns()).toEqual(["b", "a: theirs"]);
});

test("an overlay and a write agree on changes that reach from one table to another", async () => {
  const catalog = await open();
  await catalog.sync([table(["a"]), table(["id"], { name: "parent" }), table(["z"], { name: "other" })], "me");
  const key = { columns: ["a"], table: "parent", references: ["id"] };
  const changes = [
    changeOf(factKey("foreign-key", { table: "t", name: JSON.stringify(key) }), null, "a references parent(id)"),
    changeOf(factKey("table", { table: "new" }), null, "table"),
    {
      ...changeOf(factKey("document", { name: "Note" }), null, "Text."),
      related: { assets: [], documents: [], tables: ["other"] },
    },
  ];
  const overlay = await catalog.overlay(changes);
  expect(overlay.tables.map(({ name }) => name)).toEqual(["t", "parent", "other", "new"]);
  expect([overlay.tables[0].foreignKeys, overlay.documents[0].tables]).toEqual([[key], ["other"]]);
  expect(await catalog.write(changes, BY)).toEqual({ conflicts: [] });
  expect(await catalog.read()).toEqual(overlay);

  const dropped = changeOf(factKey("column", { table: "parent", column: "id" }), "TEXT", null);
  expect((await catalog.overlay([dropped])).tables[0].foreignKeys).toEqual([]);
  const [now, drafted] = [await catalog.read(), await catalog.overlay([changeOf(KEY, null, "A draft.")])];
  expect([now, drafted].map(({ tables }) => tables[0].columns[0].description)).toEqual(["", "A draft."]);
  expect(drafted.tables[1]).toBe(now.tables[1]);
});
