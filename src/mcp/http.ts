import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { codeOf, InputError } from "../core/errors.js";
import type { CurrentCatalog } from "./served-catalog.js";

export interface Listening {
  readonly url: string;
  close(): Promise<void>;
}

/**
 * Serves the catalog over streamable HTTP on loopback. The URL's path is a secret, so that no other user of the
 * machine and no web page can read the catalog.
 */
export async function listen(current: CurrentCatalog, port = 0): Promise<Listening> {
  const path = `/${randomBytes(16).toString("hex")}/mcp`;
  const server = createServer((request, response) => {
    if (request.url?.replace(/\/?(\?.*)?$/, "") !== path) response.writeHead(404).end();
    // There are no sessions, and so no stream for the server to speak on.
    else if (request.method !== "POST") response.writeHead(405, { allow: "POST" }).end();
    else answer(current, request, response).catch(() => response.destroy());
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new InputError("port_unavailable", `Port ${port} cannot be used (${codeOf(error)}). Choose another.`);
  }
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === "object" ? address?.port : port}${path}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

/** The SDK is loaded by the first request, since most agents never make one. */
async function answer(current: CurrentCatalog, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { StreamableHTTPServerTransport } = await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  const server = (await import("./tools.js")).catalogServer(current);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}
