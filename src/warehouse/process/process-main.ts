// The entry point of a query process. It holds one engine.
import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { InputError, MetamendError, messageOf, OutageError } from "../../core/errors.js";
import { packedOf } from "../../core/rows/packed-rows.js";
import type { Engine, SendPage } from "../adapter.js";
import { FILE_ADAPTERS } from "../adapters.js";
import { type Numbered, OUT_OF_MEMORY, type Part, type Reply, type Request } from "./protocol.js";

let engine: Engine | undefined;
let ceiling = 0;

/** Pages that are sent count towards this process's memory, or a result could fill its parent's without limit. */
function pageSender(id: number): SendPage {
  let bytes = 0;
  return async (page) => {
    bytes += page.bytes.byteLength + page.ends.byteLength;
    if (bytes > ceiling) {
      writeSync(2, OUT_OF_MEMORY);
      process.kill(process.pid, "SIGKILL");
    }
    await new Promise((sent) => process.send?.({ id, page } satisfies Part, sent));
  };
}

async function answer(request: Numbered<Request>): Promise<Reply<unknown>> {
  if (request.type === "open") {
    engine = await FILE_ADAPTERS.find(({ name }) => name === request.adapter)?.open(request.setup);
    ceiling = request.setup.memoryMb * 2 ** 20;
    new Worker(new URL("./watchdog.js", import.meta.url), { workerData: request.setup.memoryMb }).unref();
    return { value: null };
  }
  if (request.type === "schema") return { value: await engine?.schema() };
  const send = pageSender(request.id);
  const value = await engine?.query(request.sql, request.maxRows, send);
  const packed = value?.ok && packedOf(value.rows);
  if (!packed) return { value };
  const { pages, ...size } = packed;
  for (const page of pages) await send(page);
  return { value: { ...value, rows: [] }, packed: size };
}

// Ctrl-C reaches the whole process group, and the parent may still have answers to judge. This one ends with it.
process.on("SIGINT", () => {}).on("SIGTERM", () => {});

process.on("message", async (request: Numbered<Request>) => {
  let reply: Reply<unknown>;
  try {
    reply = await answer(request);
  } catch (error) {
    const { code, problem, step } =
      error instanceof MetamendError ? error : new OutageError("warehouse_unavailable", messageOf(error));
    reply = { error: { input: error instanceof InputError, code, problem, step } };
  }
  process.send?.({ id: request.id, ...reply });
});
