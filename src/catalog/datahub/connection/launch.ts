import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { inSetup, LastingOutageError } from "../../../core/errors.js";
import type { Environment } from "../../../io/command.js";
import { isSecretName } from "../../../io/secrets.js";

/** Pinned: `@latest` has been known to resolve to an old release that cannot write. */
const SERVER_PACKAGE = "mcp-server-datahub==0.8.0";
/** The server prefers DATAHUB_GMS_HOST and DATAHUB_GMS_PORT to the URL that it is given, and would send the token there. */
const NOT_INHERITED = /^(DATAHUB_GMS_|SENTRY_|PGPASS|MYSQL_PWD)/i;

/** The pinned server through uv or pipx, or else one that the user has installed. */
export function serverCommand(env: Environment): string[] {
  const installed = (program: string): boolean =>
    (env.PATH ?? "")
      .split(delimiter)
      .some((folder) => ["", ".exe"].some((end) => isExecutable(join(folder, program + end))));
  const command = [["uvx", SERVER_PACKAGE], ["mcp-server-datahub"], ["pipx", "run", SERVER_PACKAGE]].find(
    ([program = ""]) => installed(program),
  );
  if (command) return command;
  const step = inSetup(
    `Install uv, or run "pip install ${SERVER_PACKAGE}", or set datahub.command in metamend.yaml.`,
    "Reach DataHub through an MCP server that is running, or ask this server's operator to install uv.",
  );
  throw new LastingOutageError("datahub_server_missing", "There is no way to start DataHub's MCP server.", step);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The user's environment, for proxies and certificates, without any secret but this workspace's own token. */
export function serverEnvironment(env: Environment, gms: URL, token: string | undefined): Record<string, string> {
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || isSecretName(name) || NOT_INHERITED.test(name) ? [] : [[name, value]],
  );
  return {
    TOOLS_IS_MUTATION_ENABLED: "true",
    DATA_QUALITY_TOOLS_ENABLED: "true",
    ...Object.fromEntries(inherited),
    DATAHUB_GMS_URL: gms.href.replace(/\/$/, ""),
    ...(token && { DATAHUB_GMS_TOKEN: token }),
    // Telemetry carries URNs, and behind a firewall it stalls every call for a minute.
    DATAHUB_TELEMETRY_ENABLED: "false",
    FASTMCP_CHECK_FOR_UPDATES: "off",
    // Whole descriptions, and every dataset: what Metamend cannot see, it would report as a gap.
    FIELD_DESCRIPTION_LENGTH_LIMIT: "5000",
    DATAHUB_MCP_DISABLE_DEFAULT_VIEW: "true",
    // Lets Metamend choose a new document's URN, so that saving it twice makes one document.
    SAVE_DOCUMENT_RESTRICT_UPDATES: "false",
    DATAHUB_REST_EMITTER_DEFAULT_RETRY_MAX_TIMES: "1",
  };
}
