import { once } from "node:events";
import { connect } from "node:net";
import type pg from "pg";
import { z } from "zod";
import { type Address, CONNECT_SECONDS } from "../server/driver.js";

const CANCEL_REQUEST = 80_877_102;
const backendKey = z.object({ processID: z.number(), secretKey: z.number() });

/**
 * The protocol's own request, which a pooler routes to whichever backend serves this client at the moment.
 * A backend's pid would not do: by now it may serve another client.
 */
export async function cancelQuery(client: pg.Client, { host, port, lookup }: Address): Promise<void> {
  const { processID, secretKey } = backendKey.parse(client);
  const request = Buffer.alloc(16);
  for (const [i, word] of [request.length, CANCEL_REQUEST, processID, secretKey].entries())
    request.writeInt32BE(word, i * 4);
  const socket = connect(host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port, lookup });
  try {
    socket.resume().write(request);
    // The other end closes once it has acted. PgBouncer drops a request whose sender leaves first.
    await once(socket, "close", { signal: AbortSignal.timeout(CONNECT_SECONDS * 1000) });
  } finally {
    socket.destroy();
  }
}
