import { once } from "node:events";
import { createServer } from "node:http";
import { aspectsOf, batchGet, keyAspect } from "./gms-aspects.js";
import { graph, kindOf } from "./gms-graph.js";
import { execute } from "./graphql.js";

export const TOKEN = "gms-token-0123456789";
const SAVE_DOCUMENT = "/openapi/v3/entity/document";
const CONFIG = {
  noCode: "true",
  datahub: { serverEnv: "core" },
  versions: { "acryldata/datahub": { version: "1.4.0" } },
};

const CLOUD_CONFIG = {
  noCode: "true",
  baseUrl: "https://datahub.example.com",
  datahub: { serverEnv: "cloud" },
  versions: { "acryldata/datahub": { version: "0.3.16" } },
};

/**
 * A loopback stand-in for DataHub's GMS, for the official MCP server to talk to. It is no DataHub.
 * `calls` lists each request. `intercept(call)` may return "hang", "lose the reply", "ignore", an HTTP status or a GraphQL error.
 * With `lagging`, a new document stays out of the search index until its record's `indexed` is set.
 * `view(urn)` says what the default View lets a search find.
 */
export async function startGms({ cloud = false } = {}) {
  const empty = () => ({ state: new Map(), calls: [], intercept: () => {}, lagging: false, view: undefined });
  const gms = empty();

  function ingest({ urn, ...aspects }) {
    const record = gms.state.get(urn) ?? { aspects: {}, indexed: !gms.lagging };
    for (const [name, { value }] of Object.entries(aspects)) record.aspects[name] = value;
    gms.state.set(urn, record);
  }

  function answer({ pathname, urn, body }) {
    if (pathname === "/config") return cloud ? CLOUD_CONFIG : CONFIG;
    if (pathname === "/api/graphql") {
      try {
        return { data: execute(body, graph(gms.state, gms.view)) };
      } catch (error) {
        return { errors: [{ message: error.message }] };
      }
    }
    if (pathname === SAVE_DOCUMENT) {
      for (const entity of body) ingest(entity);
      return body;
    }
    if (pathname.endsWith("/batchGet")) return batchGet(gms.state, body);
    // The one endpoint that says truly whether an entity exists.
    if (pathname.startsWith("/aspects/")) return gms.state.has(urn) ? { aspect: keyAspect(urn) } : undefined;
    const aspects = Object.entries(aspectsOf(urn, gms.state.get(urn))).map(([name, value]) => [name, { name, value }]);
    return { urn, aspects: Object.fromEntries(aspects) };
  }

  const server = createServer(async (request, response) => {
    let text = "";
    for await (const chunk of request.setEncoding("utf8")) text += chunk;
    const { pathname } = new URL(request.url, "http://gms");
    const body = text && JSON.parse(text);
    const urn = body?.variables?.urn ?? decodeURIComponent(pathname.split("/")[2] ?? "");
    const writes = pathname === SAVE_DOCUMENT || /^\s*mutation/.test(body?.query ?? "");
    const call = { pathname, urn, body, writes, operation: body?.operationName };
    gms.calls.push(call);
    const send = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (pathname !== "/config" && request.headers.authorization !== `Bearer ${TOKEN}`)
      return send(401, { message: "Unauthorized" });
    const fault = await gms.intercept(call);
    if (typeof fault === "number") return send(fault, { message: "Injected fault", status: fault });
    if (fault instanceof Error) return send(200, { errors: [{ message: fault.message }] });
    if (fault === "ignore") return send(200, { data: { [call.operation]: true } });
    const value = fault === "hang" ? undefined : answer(call);
    if (fault === "lose the reply") send(400, { message: "The reply was lost" });
    else if (fault !== "hang") send(value ? 200 : 404, value ?? { status: 404 });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(gms, {
    url: `http://127.0.0.1:${server.address().port}`,
    reset: () => void Object.assign(gms, empty()),
    documents: () =>
      [...gms.state]
        .filter(([urn]) => kindOf(urn) === "document" && !urn.includes("__system"))
        .map(([, record]) => record),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  });
}

export const datasetUrn = (name, platform = "sqlite", environment = "PROD") =>
  `urn:li:dataset:(urn:li:dataPlatform:${platform},${name},${environment})`;

/** Fills the stand-in as ingestion would, from one of Metamend's catalogs. */
export function ingestCatalog({ state }, { tables, terms, documents }, urnOf) {
  const label = (kind) => (name) => {
    const urn = `urn:li:${kind}:${name.replaceAll(" ", "_")}`;
    if (!state.has(urn)) state.set(urn, { name });
    return urn;
  };
  const labels = (item) => ({ tags: item.tags.map(label("tag")), terms: item.terms.map(label("glossaryTerm")) });
  for (const { name, definition } of terms) state.get(label("glossaryTerm")(name)).description = definition;
  for (const table of tables) {
    state.set(urnOf(table.name), {
      description: table.description,
      owners: table.owners.map(label("corpGroup")),
      ...labels(table),
      keys: table.foreignKeys.map((key) => ({ from: key.columns, to: key.references, dataset: urnOf(key.table) })),
      fields: table.columns.map(({ name, type, description, ...rest }) => ({
        path: name,
        type,
        description,
        key: table.primaryKey.includes(name),
        ingested: labels(rest),
      })),
    });
  }
  for (const [i, { title, text, tables: related }] of documents.entries()) {
    const documentInfo = { title, contents: { text }, relatedAssets: related.map((name) => ({ asset: urnOf(name) })) };
    state.set(`urn:li:document:ingested-${i}`, { aspects: { documentInfo } });
  }
}
