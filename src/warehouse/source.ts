import { closeSync, openSync, readSync, statSync } from "node:fs";
import { fileError, unreadable } from "../io/files/file-error.js";
import type { FileAdapter } from "./adapter.js";
import { FILE_ADAPTERS } from "./adapters.js";

/** Tells the engine from the file's first bytes, since several name their files `.db`. */
export function detectSource(path: string): FileAdapter {
  const header = headerOf(path);
  const adapter = FILE_ADAPTERS.find(({ recognises }) => recognises(path, header));
  if (adapter) return adapter;
  const titles = FILE_ADAPTERS.map(({ title }) => title);
  throw fileError(path, null, `not ${titles.slice(0, -1).join(", ")}, or ${titles.at(-1)}.`);
}

function headerOf(path: string): string | null {
  try {
    if (statSync(path).isDirectory()) return null;
    const [file, header] = [openSync(path, "r"), Buffer.alloc(16)];
    readSync(file, header);
    closeSync(file);
    return header.toString("latin1");
  } catch (error) {
    throw unreadable(path, error);
  }
}
