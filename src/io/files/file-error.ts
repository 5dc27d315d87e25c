import { codeOf, InputError, messageOf, type Step } from "../../core/errors.js";

/** An error at a place in one of the user's files. */
export function fileError(
  path: string,
  line: number | null,
  problem: string,
  code = "invalid_file",
  step?: Step,
): InputError {
  return new InputError(code, `${path}${line === null ? "" : `:${line}`}: ${problem}`, step);
}

export function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const code = codeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return fileError(path, null, "no such file.", "file_not_found");
  if (code === "EISDIR") return fileError(path, null, "this is a folder, and a file is needed.");
  if (code === "EACCES") return fileError(path, null, "permission denied.");
  return fileError(path, null, messageOf(error));
}
