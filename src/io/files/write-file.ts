import { accessSync, constants, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../../core/errors.js";
import { fileError } from "./file-error.js";
import { realPath } from "./file-identity.js";

export interface GeneratedFile {
  readonly path: string;
  readonly content: string;
}

/** Makes its folder, and finds out before any costly work whether the file can be written. */
export function checkWritable(path: string): void {
  const isFolder = whileWriting(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const found = statSync(path, { throwIfNoEntry: false });
    accessSync(found ? path : dirname(path), constants.W_OK);
    return found?.isDirectory();
  });
  if (isFolder) throw fileError(path, null, "this is a folder, and a file is needed.");
}

/** Whole or not at all, so that a crash never leaves half a file. */
export function writeWhole(given: string, content: string): void {
  checkWritable(given);
  whileWriting(given, () => {
    const found = statSync(given, { throwIfNoEntry: false });
    // A device or a pipe cannot be swapped for another file.
    if (found && !found.isFile()) return writeFileSync(given, content);
    const path = realPath(given);
    const draft = `${path}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, content, found && { mode: found.mode });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Words a failure of the file system as one of writing this file. */
export function whileWriting<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(path, null, `it cannot be written (${codeOf(error)}).`, "file_unwritable");
  }
}
