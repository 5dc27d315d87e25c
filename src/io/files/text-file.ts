import { constants, isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import iconv from "iconv-lite";
import { codeOf, InputError, messageOf } from "../../core/errors.js";

export interface SizeLimit {
  readonly megabytes: number;
  /** What to do about a larger file. */
  readonly advice: string;
}

/** For settings, and other files that people write by hand. */
const SMALL: SizeLimit = { megabytes: 5, advice: "Check that it is the right file." };
/** The longest text that Node can hold. No setting raises it. */
export const LARGEST: SizeLimit = { megabytes: Math.floor(constants.MAX_STRING_LENGTH / 2 ** 20), advice: "Split it." };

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
  const plain = text.replace(/\r{1,3}\n|\r/g, "\n").replace(/^\uFEFF+/gm, "");
  // A file pasted from a chat may still have its Markdown fence.
  return plain.startsWith("```") && plain.trimEnd().endsWith("\n```")
    ? plain.trimEnd().slice(plain.indexOf("\n"), -3)
    : plain;
}

export function readBytes(path: string, given: SizeLimit = SMALL): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const { size } = fstatSync(file);
    const limit = given.megabytes > LARGEST.megabytes ? LARGEST : given;
    const most = limit.megabytes * 2 ** 20;
    // A pipe has no size. Memory that is never written to is never taken.
    const bytes = Buffer.allocUnsafe(size > most ? 0 : size || most + 1);
    let length = 0;
    for (let read = 1; read > 0 && length < bytes.length; length += read)
      read = readSync(file, bytes, length, bytes.length - length, null);
    if (Math.max(size, length) <= most) return bytes.subarray(0, length);
    const hopeless =
      size > LARGEST.megabytes * 2 ** 20 ? ` Past ${LARGEST.megabytes} MB no limit helps: split it.` : "";
    throw fileError(
      path,
      null,
      `the file is larger than ${limit.megabytes} MB. ${limit.advice}${limit === LARGEST ? "" : hopeless}`,
      "limit_exceeded",
    );
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readTextFile(path: string, limit?: SizeLimit): string {
  return decodeText(path, readBytes(path, limit));
}

const BLOCK = 1024;

/** Gives the line of an offset. It remembers one line for each block of text, since a file may be all line breaks. */
export function lineFinder(text: string, firstLine = 1): (offset: number) => number {
  const breaks = (from: number, to: number): number => text.slice(from, to).split("\n").length - 1;
  const lines = [firstLine];
  return (offset) => {
    const block = Math.floor(offset / BLOCK);
    for (let i = lines.length; i <= block; i++) lines.push((lines[i - 1] ?? 0) + breaks((i - 1) * BLOCK, i * BLOCK));
    return (lines[block] ?? 0) + breaks(block * BLOCK, offset);
  };
}
