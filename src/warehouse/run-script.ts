import { FILE_ADAPTERS } from "./adapters.js";

/** Builds or changes a database file of Metamend's own, such as a sample. Never given a user's file. */
export async function runScript(engine: string, path: string, script: string): Promise<void> {
  const adapter = FILE_ADAPTERS.find(({ name }) => name === engine);
  if (!adapter?.runScript) throw new Error(`No file can be built for ${engine}.`);
  await adapter.runScript(path, script);
}
