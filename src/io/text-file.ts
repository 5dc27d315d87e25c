import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import iconv from "iconv-lite";
import { codeOf, InputError, messageOf } from "../core/errors.js";

export interface SizeLimit {
  readonly megabytes: number;
  /** What to do about a larger file. */
  readonly advice: string;
}

/** An error at a place in one of the user's files. */
export function fileError(path: string, line: number | null, problem: string, code = "invalid_file"): InputError {
  return new InputError(code, `${path}${line === null ? "" : `:${line}`}: ${problem}`);
}

export function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const code = codeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return fileError(path, null, "no such file.", "file_not_found");
  if (code === "EISDIR") return fileError(path, null, "this is a folder, and a file is needed.");
  if (code === "EACCES") return fileError(path, null, "permission denied.");
  return fileError(path, null, messageOf(error));
}

/** UTF-16 and UTF-32 by their mark or their zero bytes; else UTF-8 if it is valid; else Excel's Windows-1252. */
function detectEncoding(bytes: Buffer): string {
  const start = bytes.subarray(0, 4).toString("hex");
  if (start === "fffe0000" || start === "0000feff") return "utf-32";
  if (/^(fffe|(?!00)..00(?!00)..00)/.test(start)) return "utf-16le";
  if (/^(feff|00(?!00)..00(?!00)..)/.test(start)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** Text with no byte-order mark, and `\n` at every line's end. */
function decodeText(path: string, bytes: Buffer): string {
  const text = iconv.decode(bytes, detectEncoding(bytes));
  if (text.includes("\0")) throw fileError(path, null, "this is not a text file. Save it as text, such as CSV.");
  // Joining files, or saving one twice, leaves marks at the start of later lines too.
  const plain = text.replace(/\r*\n|\r/g, "\n").replace(/^\uFEFF+/gm, "");
  // A file pasted from a chat may still have its Markdown fence.
  return plain.startsWith("```") && plain.trimEnd().endsWith("\n```")
    ? plain.trimEnd().slice(plain.indexOf("\n"), -3)
    : plain;
}

export function readBytes(path: string, limit?: SizeLimit): Buffer {
  try {
    if (limit && statSync(path).size > limit.megabytes * 2 ** 20) {
      throw fileError(path, null, `the file is larger than ${limit.megabytes} MB. ${limit.advice}`, "limit_exceeded");
    }
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function readTextFile(path: string, limit?: SizeLimit): string {
  return decodeText(path, readBytes(path, limit));
}
