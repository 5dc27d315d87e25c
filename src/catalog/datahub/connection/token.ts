import { inSetup, LastingOutageError } from "../../../core/errors.js";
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

/** For when DataHub turns a request away. `token` is the one that was sent. */
export function tokenRefused(token: string | undefined, env: Environment): LastingOutageError {
  const step = token
    ? inSetup("Check DATAHUB_GMS_TOKEN.", "Paste it again under Settings, or make a new one in DataHub.")
    : inSetup(
        env.DATAHUB_GMS_TOKEN && env.DATAHUB_GMS_URL
          ? "DATAHUB_GMS_TOKEN was not sent, because DATAHUB_GMS_URL names another address. If the token is for this one too, unset DATAHUB_GMS_URL, or set datahub.token in metamend.yaml."
          : "Set DATAHUB_GMS_TOKEN.",
        "Make one in DataHub, and save it under Settings.",
      );
  return new LastingOutageError(
    "datahub_unauthorized",
    token ? "DataHub refused the token." : "DataHub needs a token.",
    step,
  );
}
