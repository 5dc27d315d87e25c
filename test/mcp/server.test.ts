import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { serveSnapshot } from "../../src/app/catalog/serve-mcp.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { parseFilter } from "../../src/mcp/filter.js";
import { writeFiles } from "../support/folders.js";
import { datasetUrn } from "../support/gms.js";
import { observatory, openWorkspace, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const LONG = `${"The weather. ".repeat(12)}Not \`<> 'x'\`.`;
const CATALOG = {
  tables: [
    {
      name: "exposures",
      description: "Shots.",
      owners: ["ops"],
      tags: ["core"],
      terms: ["Seeing"],
      columns: [{ name: "sky", description: LONG, terms: ["Seeing"] }],
    },
  ],
  terms: [{ name: "Seeing", definition: "Steadiness." }],
  documents: [{ title: "Rules", text: "Close in rain.\nOpen at dusk.", tables: ["domes"] }],
};

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, args) => {
    const { isError, content } = await client.callTool({ name, arguments: args });
    return isError ? { isError, text: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, call };
}

test("over stdio it offers DataHub's read tools, and nothing that writes", async () => {
  const { place } = await observatory({ catalog: CATALOG });
  const { client, call } = await connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [resolve("dist/cli/main.js"), "mcp", "-C", place.dir],
    }),
  );
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    "get_dataset_queries",
    "get_entities",
    "get_lineage",
    "grep_documents",
    "list_schema_fields",
    "search",
    "search_documents",
  ]);
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(7).fill(true));

  const urn = datasetUrn("exposures");
  expect(await call("search", { query: "/q weather", filter: "entity_type = dataset" })).toMatchObject({
    total: 1,
    searchResults: [{ entity: { urn } }],
  });
  expect(await call("get_entities", { urns: [urn, "urn:li:tag:x"] })).toMatchObject([
    { properties: { description: "Shots." } },
    { error: "Entity urn:li:tag:x not found" },
  ]);
  expect(await call("list_schema_fields", { urn, keywords: ["weather"], limit: 1 })).toMatchObject({
    fields: [{ description: LONG }],
    remainingCount: 10,
    matchingCount: 1,
  });
  const [{ entity }] = (await call("search_documents", { query: "rain" })).searchResults;
  expect(
    (await call("grep_documents", { urns: [entity.urn], pattern: "(?i)OPEN", context_chars: 3 })).results[0].matches,
  ).toEqual([{ excerpt: "n.\nOpen at", position: 15 }]);
  expect(await call("get_lineage", { urn })).toMatchObject({ upstreams: { total: 0 } });
  expect(await call("search", { filter: "name LIKE x" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("Cannot read the filter"),
  });
  expect(await call("update_description", { entity_urn: urn, description: "x" })).toMatchObject({ isError: true });
});

test("a client written for DataHub reads the same catalog from it, and only at its secret path", async () => {
  const source = await observatory({ catalog: CATALOG });
  const original = await source.catalog.read();
  const { url } = source.own(await serveSnapshot(source, original));
  const dir = scratch();
  writeFiles(dir, { "metamend.yaml": `datahub: {mcp: "${url}", platform: sqlite}` });
  expect(await (await openWorkspace({ dir, env: {}, actor: "tester" })).catalog.read()).toMatchObject(original);
  expect((await fetch(new URL("/mcp", url), { method: "POST" })).status).toBe(404);
});

test("an agent that reads only catalog_url sees an approved change", async () => {
  const agent = await serve(async ({ body }) => {
    const { call } = await connect(new StreamableHTTPClientTransport(new URL(body.catalog_url)));
    const context = JSON.stringify(await call("get_entities", { urns: datasetUrn("exposures") }));
    return {
      body: {
        sql: `SELECT COUNT(*) FROM exposures WHERE sky = '${context.includes("'Clear'") ? "Clear" : "clear"}'`,
        context,
      },
    };
  });
  const workspace = await observatory();
  await runQuestions(workspace, [{ question: "How many were clear?", rows: [[4]] }], { agent: agent.url });
  expect((await approve(workspace, (await healRun(workspace)).proposals[0].id)).proposal.proof.outcome).toBe("PASSED");
});

test.each([
  ["", true],
  ["entity_type = DATASET AND platform IN (hive, 'urn:li:dataPlatform:sqlite')", true],
  ["platform != sqlite OR NOT (owner IS NULL)", false],
  ["entity_type = glossary_term or platform is not null", true],
  ["constructor = x", false],
])("the filter %j", (filter, expected) =>
  expect(parseFilter(filter)({ entity_type: ["dataset"], platform: ["sqlite"] })).toBe(expected),
);
