import { join } from "node:path";
import { expect, test } from "vitest";
import { exportWhole } from "../../src/app/catalog/export.js";
import { importCatalog, syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { propose } from "../../src/app/healing/propose.js";
import { approve } from "../../src/app/review/decide.js";
import { toCatalogFile } from "../../src/catalog/import/catalog-file.js";
import { up } from "../../src/store/migrations/008-sources.js";
import { textOf } from "../support/healing.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const load = (workspace, name, content) => importCatalog(workspace, [join(scratch({ [name]: content }), name)]);
const add = async (workspace, target, text, replace) =>
  approve(workspace, (await propose(workspace, target, { text, replace })).proposal.id);
const aspect = (aspectName, json) =>
  JSON.stringify([
    { entityUrn: "urn:li:dataset:(urn:li:dataPlatform:sqlite,domes,PROD)", aspectName, aspect: { json } },
  ]);

test("a blank deletes a file's own text, and a file that has no place for the text leaves it", async () => {
  const workspace = await observatory();
  for (const [name, written, silent, blank] of [
    [
      "d.csv",
      "table,column,description\ndomes,,Old.\n",
      "table,column,tags\ndomes,,core\n",
      "table,column,description\ndomes,,\n",
    ],
    [
      "c.yaml",
      "tables: [{name: domes, description: Old.}]",
      "tables: [{name: domes}]",
      "tables: [{name: domes, description: }]",
    ],
    [
      "h.json",
      aspect("datasetProperties", { description: "Old." }),
      aspect("status", {}),
      aspect("datasetProperties", {}),
    ],
  ]) {
    const texts = [];
    for (const content of [written, silent, blank]) {
      await load(workspace, name, content);
      texts.push((await textOf(workspace, "domes")) || "");
    }
    expect(texts, name).toEqual(["Old.", "Old.", ""]);
  }
});

test("what is taken out of a printed catalog is gone, and the import says so", async () => {
  const workspace = await observatory();
  await add(workspace, "domes.site", "A summit.");
  const printed = toCatalogFile(await exportWhole(workspace));
  const { notes } = await load(workspace, "all.yaml", printed.replace("A summit.", "A valley."));
  expect([await textOf(workspace, "domes.site"), notes]).toEqual(["A valley.", [expect.stringContaining("gave way")]]);
});

test("a state from before sources were recorded keeps its texts, and then follows their sources", async () => {
  const more = "COMMENT ON COLUMN domes.site IS 'The summit.'; COMMENT ON COLUMN bands.label IS 'Hidden.'";
  const workspace = await observatory({ engine: "duckdb", more });
  const dictionary = (sky, grade) =>
    load(
      workspace,
      "d.csv",
      `table,column,description\nbands,label,File.\nexposures,sky,${sky}\nexposures,grade,${grade}\n`,
    );
  await dictionary("Old.", "Wrong.");
  for (const target of ["domes.site", "exposures.sky"]) await add(workspace, target, "Ours.");
  await add(workspace, "exposures.grade", "Right.", true);
  await dictionary("Old. Ours.", "Wrong.");
  await workspace.store.db.schema.dropTable("catalog_sources").execute();
  await up(workspace.store.db);

  expect((await syncCatalog(workspace)).changes).toEqual([]);
  const { changes } = await dictionary("Old. Theirs.", "Wrong.");
  expect(changes).toMatchObject([{ column: "sky", after: "Old. Theirs." }]);
  const { tables } = await (await workspace.warehouse()).schema();
  const { changes: synced } = await workspace.catalog.sync(
    JSON.parse(JSON.stringify(tables).replace("The summit.", "New.")),
    "me",
  );
  expect(synced).toMatchObject([{ column: "site", after: "New. Ours." }]);
});
