import { join } from "node:path";
import { onTestFinished } from "vitest";
import { makeFolder, removeFolder } from "./folders.js";

/** A folder with these files, removed when the test ends. */
export function scratch(files = {}) {
  const dir = makeFolder(files);
  onTestFinished(() => removeFolder(dir));
  return dir;
}

export function scratchFile(name, content) {
  return join(scratch({ [name]: content }), name);
}
