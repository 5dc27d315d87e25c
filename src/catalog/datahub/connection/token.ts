import type { Environment } from "../../../io/command.js";

/**
 * The token in DataHub's own variable, unless DATAHUB_GMS_URL beside it says that it is for another GMS.
 * A running MCP server's address is not its GMS's, so with that alone there is nothing to compare.
 */
export function tokenFromEnvironment(env: Environment, gms: URL | undefined): string | undefined {
  const meantFor = env.DATAHUB_GMS_URL?.trim() ?? "";
  const elsewhere = gms && meantFor !== "" && !(URL.canParse(meantFor) && new URL(meantFor).origin === gms.origin);
  return elsewhere ? undefined : env.DATAHUB_GMS_TOKEN?.trim();
}

/** What to say when DataHub turns a request away. `token` is the one that was sent. */
export function tokenProblem(token: string | undefined, env: Environment): string {
  if (token) return "DataHub refused the token. Check DATAHUB_GMS_TOKEN.";
  if (!env.DATAHUB_GMS_TOKEN || !env.DATAHUB_GMS_URL) return "DataHub needs a token. Set DATAHUB_GMS_TOKEN.";
  const advice = "If the token is for this one too, unset DATAHUB_GMS_URL, or set datahub.token in metamend.yaml.";
  return `DataHub needs a token. DATAHUB_GMS_TOKEN was not sent, because DATAHUB_GMS_URL names another address. ${advice}`;
}
