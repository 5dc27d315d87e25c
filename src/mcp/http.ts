import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { codeOf, InputError } from "../core/errors.js";
import type { OnCall } from "./calls.js";
import type { CurrentCatalog } from "./served-catalog.js";

export interface Listening {
  readonly url: string;
  /** Another address of the same catalog, whose calls are told under this id: some hexadecimal digits. */
  urlOf(id: string): string;
  close(): Promise<void>;
}

/**
 * Serves the catalog over streamable HTTP on loopback. The URL's path is a secret, so that no other user of the
 * machine and no web page can read the catalog.
 */
export async function listen(current: CurrentCatalog, port = 0, reached?: (id: string) => OnCall): Promise<Listening> {
  const secret = randomBytes(16).toString("hex");
  const server = createServer((request, response) => {
    const [, given, id] = /^\/(\w+)(?:\/([0-9a-f]+))?\/mcp\/?(?:\?|$)/.exec(request.url ?? "") ?? [];
    if (given !== secret) response.writeHead(404).end();
    // There are no sessions, and so no stream for the server to speak on.
    else if (request.method !== "POST") response.writeHead(405, { allow: "POST" }).end();
    else
      answer(current, id === undefined ? undefined : reached?.(id), request, response).catch(() => response.destroy());
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new InputError("port_unavailable", `Port ${port} cannot be used (${codeOf(error)}). Choose another.`);
  }
  const address = server.address();
  const root = `http://127.0.0.1:${typeof address === "object" ? address?.port : port}/${secret}`;
  return {
    url: `${root}/mcp`,
    urlOf: (id) => `${root}/${id}/mcp`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

/** The SDK is loaded by the first request, since most agents never make one. */
async function answer(
  current: CurrentCatalog,
  onCall: OnCall | undefined,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { StreamableHTTPServerTransport } = await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  const server = (await import("./tools.js")).catalogServer(current, onCall);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}
