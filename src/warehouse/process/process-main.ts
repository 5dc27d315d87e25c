// The entry point of a query process. It holds one engine.
import { Worker } from "node:worker_threads";
import { InputError, MetamendError, messageOf, OutageError } from "../../core/errors.js";
import type { Engine } from "../adapter.js";
import { FILE_ADAPTERS } from "../adapters.js";
import type { Numbered, Reply, Request } from "./protocol.js";

let engine: Engine | undefined;

async function answer(request: Request): Promise<unknown> {
  if (request.type === "open") {
    engine = await FILE_ADAPTERS.find(({ name }) => name === request.adapter)?.open(request.setup);
    new Worker(new URL("./watchdog.js", import.meta.url), { workerData: request.setup.memoryMb }).unref();
    return null;
  }
  return request.type === "schema" ? engine?.schema() : engine?.query(request.sql, request.maxRows);
}

// Ctrl-C reaches the whole process group, and the parent may still have answers to judge. This one ends with it.
process.on("SIGINT", () => {}).on("SIGTERM", () => {});

process.on("message", async (request: Numbered<Request>) => {
  let reply: Reply<unknown>;
  try {
    reply = { value: await answer(request) };
  } catch (error) {
    const { code, problem, step } =
      error instanceof MetamendError ? error : new OutageError("warehouse_unavailable", messageOf(error));
    reply = { error: { input: error instanceof InputError, code, problem, step } };
  }
  process.send?.({ id: request.id, ...reply });
});
