import { expect, test } from "vitest";
import { changeOf, factKey } from "../../src/catalog/facts.js";
import { datasetUrn } from "../support/gms.js";
import { openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const URN = datasetUrn("main.domes");

/** A fake of the announced successor, written from its documentation: it has not been released. */
async function successor() {
  const entities = {
    [URN]: {
      description: "Buildings.",
      schemaMetadata: { fields: [{ fieldPath: "site" }] },
      glossaryTerms: { terms: [] },
      relatedDocuments: { total: 0 },
    },
  };
  const tools = {
    search: ({ filter }) => ({ total: 1, searchResults: filter.includes("dataset") ? [{ entity: { urn: URN } }] : [] }),
    get_entities: ({ urns, fields = [] }) =>
      urns.map((urn) => {
        if (!entities[urn]) return { urn, error: `Entity ${urn} not found` };
        return { urn, ...Object.fromEntries(Object.entries(entities[urn]).filter(([key]) => fields.includes(key))) };
      }),
    update_description: () => ({ success: false }),
    create_glossary_term({ id, name, description }) {
      entities[`urn:li:glossaryTerm:${id}`] = { description, properties: { name } };
      return { success: true, term_urn: `urn:li:glossaryTerm:${id}` };
    },
    add_terms: ({ term_urns: [urn] }) => ({
      success: entities[URN].glossaryTerms.terms.push({ term: { urn, ...entities[urn] } }) > 0,
    }),
  };
  const { url } = await serve(({ body: { id, method, params } }) => {
    const result = {
      initialize: () => ({
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "datahub", version: "1" },
      }),
      "tools/list": () => ({
        tools: Object.keys(tools).map((name) => ({
          name,
          inputSchema: { type: "object", properties: { fields: {} } },
        })),
      }),
      "tools/call": () => ({ content: [{ type: "text", text: JSON.stringify(tools[params.name](params.arguments)) }] }),
    }[method]?.();
    return result ? { body: { jsonrpc: "2.0", id, result } } : { status: method ? 202 : 405, body: "" };
  });
  const dir = scratch({ "metamend.yaml": `datahub: {mcp: "${url}", platform: sqlite}` });
  return (await openWorkspace({ dir, env: {}, actor: "tester" })).catalog;
}

test("asks for the fields that the successor would leave out", async () => {
  expect((await (await successor()).read()).tables).toMatchObject([
    { name: "domes", description: "Buildings.", columns: [{ name: "site" }] },
  ]);
});

test("creates a real term where the server can", async () => {
  const catalog = await successor();
  const changes = await catalog.place([
    changeOf(factKey("term", { name: "Seeing" }), null, "Steadiness."),
    changeOf(factKey("term-link", { table: "domes", name: "Seeing" }), null, "Seeing"),
  ]);
  expect(changes.map(({ kind }) => kind)).toEqual(["term", "term-link"]);
  await catalog.write(changes);
  expect(await catalog.read()).toMatchObject({
    tables: [{ terms: ["Seeing"] }],
    terms: [{ name: "Seeing", definition: "Steadiness." }],
  });
});
