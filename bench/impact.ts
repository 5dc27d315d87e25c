// Drops discount_amount from order_details, on the embedded catalog and through the official MCP server on the stand-in
// for GMS, and compares the result with datahub/showcase-downstream.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { startGms, TOKEN } from "../test/support/gms.js";
import { inProject } from "./cli.js";

export const needsData = true;

const MIGRATION = "ALTER TABLE order_details DROP COLUMN discount_amount;";

/** Fills the stand-in from the export's own aspects, and not through Metamend's importer. */
function ingest({ state }, proposals) {
  const fieldOf = (urn) => /^urn:li:schemaField:\((.*\)),(.*)\)$/.exec(urn)?.slice(1) ?? [];
  const record = (urn) => state.get(urn) ?? state.set(urn, { upstreams: [], columnUpstreams: [] }).get(urn);
  for (const { entityUrn: urn, aspectName, aspect } of proposals) {
    if (!/^urn:li:(dataset|chart|dashboard|dataJob):/.test(urn)) continue;
    const [own, value] = [record(urn), aspect.json ?? JSON.parse(aspect.value)];
    const edges = (list = []) => list.map((edge) => edge.destinationUrn ?? edge.string ?? edge.dataset ?? edge);
    if (aspectName === "schemaMetadata")
      own.fields = value.fields.map((field) => ({ path: field.fieldPath, type: field.nativeDataType }));
    if (/^(upstreamLineage|dataJobInputOutput|chartInfo|dashboardInfo)$/.test(aspectName)) {
      own.upstreams.push(
        ...[value.upstreams, value.inputDatasetEdges, value.inputs, value.charts, value.datasetEdges].flatMap((list) =>
          edges(list),
        ),
      );
      for (const output of edges(value.outputDatasetEdges)) record(output).upstreams.push(urn);
    }
    for (const { upstreams = [], downstreams = [] } of value.fineGrainedLineages ?? [])
      for (const [reader, to] of downstreams.map(fieldOf))
        for (const [dataset, from] of upstreams.map(fieldOf))
          record(reader).columnUpstreams.push({ dataset, from, to });
    if (aspectName === "inputFields")
      for (const [dataset, from] of value.fields.map((field) => fieldOf(field.schemaFieldUrn)))
        own.columnUpstreams.push({ dataset, from });
  }
}

export async function run(data) {
  const folder = join(data, "datahub", "showcase-ecommerce");
  const wanted = JSON.parse(readFileSync(join(data, "datahub", "showcase-downstream.json"), "utf8"));
  const gms = await startGms();
  ingest(gms, JSON.parse(readFileSync(join(folder, "02-data.json"), "utf8")));
  const datahub = {
    url: gms.url,
    token: TOKEN,
    platform: "snowflake",
    command: [resolve(".cache/datahub-mcp/bin/mcp-server-datahub")],
  };
  const setups = {
    embedded: (metamend) => metamend("catalog", "import", folder),
    "MCP server": (_, dir) => writeFileSync(join(dir, "metamend.yaml"), JSON.stringify({ datahub })),
  };
  const keys = (assets) =>
    assets
      .map(({ urn, hops }) => `${hops} ${urn}`)
      .sort()
      .join();
  const urns = (assets) =>
    assets
      .map(({ urn }) => urn)
      .sort()
      .join();
  const rows = [];
  try {
    for (const [catalog, setUp] of Object.entries(setups)) {
      await inProject(async (metamend, dir) => {
        await setUp(metamend, dir);
        writeFileSync(join(dir, "drop.sql"), MIGRATION);
        for (const { source_urn, column_level, table_level } of wanted) {
          const platform = /dataPlatform:(\w+)/.exec(source_urn)[1];
          const started = performance.now();
          const { affected, risk } = await metamend("impact", "drop.sql", "--platform", platform, "--hops", "3");
          const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
          const sure = affected.filter(({ certainty }) => certainty === "column");
          const all = (await metamend("impact", "drop.sql", "--platform", platform, "--hops", "10")).affected;
          rows.push({
            ...{
              catalog,
              platform,
              column: sure.length,
              "as listed, with hops": keys(sure) === keys(column_level),
              possible: affected.length - sure.length,
            },
            ...{
              "at 10 hops": all.length,
              "as table_level": urns(all) === urns(table_level),
              risk: risk.score,
              seconds,
            },
          });
        }
      });
    }
  } finally {
    await gms.stop();
  }
  console.log("The MCP server is the official one, and the GMS behind it is a stand-in.");
  console.table(rows);
}
