import { createServer } from "node:http";
import { whenDone } from "./scratch.js";

/**
 * A loopback server for one test. `respond` gets each request and its number, and returns `{ status, headers, body }`,
 * or nothing to leave the request hanging.
 */
export async function serve(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    let text = "";
    for await (const chunk of incoming) text += chunk;
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      text,
      body: JSON.parse(text || "{}"),
      at: performance.now(),
    };
    const reply = await respond(request, requests.push(request) - 1);
    if (!reply) return;
    const plain = typeof reply.body === "string";
    response.writeHead(reply.status ?? 200, {
      "content-type": plain ? "text/html" : "application/json",
      ...reply.headers,
    });
    response.end(plain ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  whenDone(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
