import { tmpdir } from "node:os";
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

export const PYTHON = join(dirname(DATAHUB_MCP.path ?? ""), "python");

/** Logging each query, and colouring each traceback, takes much of the server's time. */
export const NO_LOGS = {
  LOGURU_LEVEL: "CRITICAL",
  FASTMCP_LOG_ENABLED: "false",
  FASTMCP_ENABLE_RICH_TRACEBACKS: "false",
};

/** What `mcp-server-datahub-http` runs. No hook marks a worker's last file, so it ends by itself once that has gone. */
const HTTP_SERVER = `
import os, threading, time
def end_with(parent=os.getppid()):
    while os.getppid() == parent: time.sleep(0.5)
    os._exit(0)
threading.Thread(target=end_with, daemon=True).start()
from mcp_server_datahub.__main__ import http_main
http_main()`;

/** The official server over HTTP, with its default limits, as a team would run it. */
export async function startHttpServer(gms, env = { TOOLS_IS_MUTATION_ENABLED: "true" }) {
  const base = `http://127.0.0.1:${await freePort()}`;
  const quiet = {
    ...NO_LOGS,
    HOME: tmpdir(),
    DATAHUB_TELEMETRY_ENABLED: "false",
    FASTMCP_CHECK_FOR_UPDATES: "off",
    DATAHUB_REST_EMITTER_DEFAULT_RETRY_MAX_TIMES: "0",
  };
  const stop = await launch(PYTHON, ["-c", HTTP_SERVER], {
    env: { ...quiet, ...env, DATAHUB_GMS_URL: gms.url, FASTMCP_HOST: "127.0.0.1", FASTMCP_PORT: new URL(base).port },
    ready: () => fetch(`${base}/health`),
  });
  return { url: `${base}/mcp`, stop };
}

let shared;

async function startPair() {
  const gms = await startGms();
  return { gms, server: await startHttpServer(gms) };
}

/**
 * A stand-in for a `describe` block, empty at the start of each test. With `http`, it is the one that all of this
 * worker's files share, with its running server. Without, each workspace starts a server of its own.
 */
export function useDataHub({ http = false, cloud = false } = {}) {
  const hub = {};
  beforeAll(async () => {
    if (http) shared ??= startPair();
    Object.assign(hub, http ? await shared : { gms: await startGms({ cloud }) });
  });
  beforeEach(() => hub.gms.reset());
  afterAll(() => (http ? hub.gms?.reset() : hub.gms?.stop()));
  return hub;
}

/**
 * Ingests the observatory into the stand-in, and opens a workspace whose catalog is there. Every read costs three requests
 * for each table, so `only` narrows the scope to those that a test needs.
 */
export async function observatoryOnDataHub(
  { gms, server },
  { catalog, more, later, only, settings = {}, datahub, env } = {},
) {
  const embedded = await observatory({ catalog, more, later });
  ingestCatalog(gms, await embedded.catalog.read(), urnOf);
  const { dir } = embedded.place;
  const connection = server ? { mcp: server.url } : { url: gms.url, command: [DATAHUB_MCP.path] };
  writeFiles(dir, {
    "metamend.yaml": stringify({
      warehouse: "log.db",
      datahub: { ...connection, database: "log", ...datahub },
      scope: only && { tables: { include: only } },
      ...settings,
    }),
  });
  return openWorkspace({
    dir,
    actor: "tester",
    env: { PATH: process.env.PATH, DATAHUB_GMS_TOKEN: TOKEN, ...NO_LOGS, ...env },
  });
}

export const fieldIn = (gms, table, column) => gms.state.get(urnOf(table)).fields.find(({ path }) => path === column);
