import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { trace } from "../../src/catalog/lineage/trace.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

test("a trace is not cut where another start reaches what one left out", async () => {
  const next = { a: "b", b: "c" };
  const graph = {
    neighbours: async (urn) => ({ more: false, found: next[urn] ? [{ asset: { urn: next[urn] }, columns: [] }] : [] }),
  };
  const cut = async (...urns) =>
    (
      await trace(
        graph,
        urns.map((urn) => ({ urn, column: null, certain: true })),
        "downstream",
        { hops: 1, assets: 9 },
      )
    ).cut;
  expect([await cut("a"), await cut("a", "b")]).toEqual([["hops"], []]);
});

test("a later import replaces what a table is built from", async () => {
  const workspace = await observatory();
  for (const parent of ["domes", "bands"]) {
    const model = (name, nodes = []) => ({ resource_type: "model", name, depends_on: { nodes } });
    const nodes = { parent: model(parent), own: model("exposures", ["parent"]) };
    const manifest = JSON.stringify({ metadata: { dbt_schema_version: "dbt/manifest/v12.json" }, nodes });
    await importCatalog(workspace, [join(scratch({ "manifest.json": manifest }), "manifest.json")]);
  }
  expect((await workspace.catalog.related("exposures")).upstream).toEqual(["bands"]);
});
