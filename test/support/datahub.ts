import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { stringify } from "yaml";
import { writeFiles } from "./folders.js";
import { datasetUrn, ingestCatalog, startGms, TOKEN } from "./gms.js";
import { observatory, openWorkspace } from "./observatory.js";
import { freePort, launch, program } from "./programs.js";

/** The official server from PyPI, unmodified. */
export const DATAHUB_MCP = program(
  "mcp-server-datahub",
  [resolve(".cache/datahub-mcp/bin")],
  "Run scripts/install-datahub-mcp.sh",
);

export const urnOf = (table) => datasetUrn(`log.main.${table}`);

/** The official server over HTTP, with its default limits, as a team would run it. */
export async function startHttpServer(gms, env = { TOOLS_IS_MUTATION_ENABLED: "true" }) {
  const base = `http://127.0.0.1:${await freePort()}`;
  const quiet = {
    DATAHUB_TELEMETRY_ENABLED: "false",
    FASTMCP_CHECK_FOR_UPDATES: "off",
    DATAHUB_REST_EMITTER_DEFAULT_RETRY_MAX_TIMES: "0",
  };
  const stop = await launch(join(dirname(DATAHUB_MCP.path), "mcp-server-datahub-http"), [], {
    env: { ...quiet, ...env, DATAHUB_GMS_URL: gms.url, FASTMCP_HOST: "127.0.0.1", FASTMCP_PORT: new URL(base).port },
    ready: () => fetch(`${base}/health`),
  });
  return { url: `${base}/mcp`, stop };
}

/** One stand-in for a `describe` block, empty at the start of each test. With `http`, also one server. */
export function useDataHub({ http = false, cloud = false } = {}) {
  const hub = {};
  beforeAll(async () => {
    hub.gms = await startGms({ cloud });
    if (http) hub.server = await startHttpServer(hub.gms);
  });
  beforeEach(
    () =>
      void Object.assign(hub.gms, {
        state: new Map(),
        calls: [],
        intercept: () => {},
        lagging: false,
        view: undefined,
      }),
  );
  afterAll(() => Promise.all([hub.server?.stop(), hub.gms?.stop()]));
  return hub;
}

/** Ingests the observatory into the stand-in, and opens a workspace whose catalog is there. */
export async function observatoryOnDataHub(
  { gms, server },
  { catalog, more, later, settings = {}, datahub, env } = {},
) {
  const embedded = await observatory({ catalog, more, later });
  ingestCatalog(gms, await embedded.catalog.read(), urnOf);
  const { dir } = embedded.place;
  const connection = server ? { mcp: server.url } : { url: gms.url, command: [DATAHUB_MCP.path] };
  writeFiles(dir, {
    "metamend.yaml": stringify({
      warehouse: "log.db",
      datahub: { ...connection, database: "log", ...datahub },
      ...settings,
    }),
  });
  return openWorkspace({ dir, actor: "tester", env: { PATH: process.env.PATH, DATAHUB_GMS_TOKEN: TOKEN, ...env } });
}

export const fieldIn = (gms, table, column) => gms.state.get(urnOf(table)).fields.find(({ path }) => path === column);
