import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { exportForDataHub } from "../../src/app/catalog/export.js";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { DATAHUB_MCP, PYTHON } from "../support/datahub.js";
import { datasetUrn } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";
import { scratch, scratchFile } from "../support/scratch.js";

const DOMES = datasetUrn("log.main.domes");
const TERM = "urn:li:glossaryTerm:3f9a";
const proposal = (entityUrn, aspectName, json) => ({ entityUrn, aspectName, changeType: "UPSERT", aspect: { json } });

async function load(files) {
  const workspace = await observatory();
  const { unmatched } = await importCatalog(workspace, [
    scratch(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)]))),
  ]);
  const catalog = await workspace.catalog.read();
  return { workspace, unmatched, catalog, find: (table, column = null) => findTarget(catalog, { table, column }) };
}

test("change proposals, across the files of a pack", async () => {
  const { find, catalog, unmatched, workspace } = await load({
    "index.json": { files: [{ path: "data.json" }, { path: "terms.json" }] },
    "data.json": [
      proposal(DOMES, "datasetProperties", { description: "Ingested." }),
      proposal(DOMES, "editableDatasetProperties", { description: "Edited." }),
      proposal(DOMES, "schemaMetadata", {
        fields: [{ fieldPath: "[version=2.0].[type=string].site", description: "Old." }, { fieldPath: "roof" }],
      }),
      proposal(DOMES, "editableSchemaMetadata", {
        editableSchemaFieldInfo: [
          { fieldPath: "site", description: "New.", glossaryTerms: { terms: [{ urn: TERM }] } },
        ],
      }),
      proposal(DOMES, "ownership", { owners: [{ owner: "urn:li:corpGroup:ops" }] }),
      proposal(datasetUrn("LOG.main.bands", "dbt"), "upstreamLineage", { upstreams: [{ dataset: DOMES }] }),
      proposal(datasetUrn("report.domes", "looker"), "datasetProperties", { description: "Another platform's." }),
      proposal(datasetUrn("log.main.removed"), "status", { removed: true }),
    ],
    "terms.json": [
      {
        ...proposal(TERM, "glossaryTermInfo"),
        aspect: { value: JSON.stringify({ name: "Site", definition: "A summit." }) },
      },
      proposal("urn:li:document:d", "documentInfo", {
        title: "Rules",
        contents: { text: "Close." },
        relatedAssets: [{ asset: DOMES }],
      }),
    ],
  });
  expect(find("domes")).toMatchObject({ description: "Edited.", owners: ["ops"] });
  expect(find("domes", "site")).toMatchObject({ description: "New.", terms: ["Site"] });
  expect(catalog).toMatchObject({
    terms: [{ name: "Site", definition: "A summit." }],
    documents: [{ title: "Rules", tables: ["domes"] }],
  });
  expect([unmatched.map(({ name }) => name), (await workspace.catalog.related("bands")).upstream]).toEqual([
    ["domes.roof"],
    ["domes"],
  ]);
});

test("older change events", async () => {
  const aspects = [
    { "com.linkedin.pegasus2avro.dataset.DatasetProperties": { description: { string: "From Avro." } } },
  ];
  const { find } = await load({
    "mce.json": [
      { proposedSnapshot: { "com.linkedin.pegasus2avro.metadata.snapshot.DatasetSnapshot": { urn: DOMES, aspects } } },
    ],
  });
  expect(find("domes").description).toBe("From Avro.");
  await expect(load({ "bad.json": [proposal(DOMES, "status", {}), { what: 1 }] })).rejects.toThrow("item 2 is neither");
});

const CATALOG = {
  tables: [
    {
      name: "domes",
      description: "Buildings.",
      owners: ["ops", "a@example.com"],
      tags: ["core (old)"],
      columns: [{ name: "site", description: "Summit.", terms: ["Site, main"] }],
    },
  ],
  terms: [{ name: "Site, main", definition: "A summit." }],
  documents: [{ title: "Rules", text: "Close.", tables: ["domes"] }],
};

async function exported() {
  const workspace = await observatory({ catalog: CATALOG });
  return { original: await workspace.catalog.read(), file: await exportForDataHub(workspace, { database: "log" }) };
}

test("an export for DataHub imports again as the same catalog", async () => {
  const { original, file } = await exported();
  expect(file.map(({ entityUrn }) => entityUrn)).toContain(DOMES);
  expect((await load({ "export.json": file })).catalog).toEqual(original);
});

describeWith(DATAHUB_MCP, "DataHub's own SDK", () => {
  test("accepts each proposal of an export", async () => {
    const { file } = await exported();
    const script = `
import pathlib, sys
from datahub.ingestion.source.file import read_metadata_file
from datahub.metadata.urns import Urn
print(sum(1 for item in read_metadata_file(pathlib.Path(sys.argv[1])) if item.validate() and Urn.from_string(item.entityUrn)))`;
    const path = scratchFile("export.json", JSON.stringify(file));
    const printed = execFileSync(PYTHON, ["-c", script, path], {
      env: { DATAHUB_TELEMETRY_ENABLED: "false" },
    });
    expect(Number(printed)).toBe(file.length);
  });
});
