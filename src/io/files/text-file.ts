import { constants, isAscii } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import { followedBy, forAnyone, type Step } from "../../core/errors.js";
import { fileError, unreadable } from "./file-error.js";

export interface SizeLimit {
  readonly megabytes: number;
  /** What to do about a larger file. */
  readonly advice: Step;
}

/** For settings, and other files that people write by hand. */
const SMALL: SizeLimit = { megabytes: 5, advice: forAnyone("Check that it is the right file.") };
/** The longest text that Node can hold. No setting raises it. */
export const LARGEST: SizeLimit = {
  megabytes: Math.floor(constants.MAX_STRING_LENGTH / 2 ** 20),
  advice: forAnyone("Split it."),
};

const DETECTION = {
  // Given every code page to choose from, the detector misreads a short file that has one accented letter.
  includeEncodings: ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252"],
  // That letter may be on the last line.
  maxBytes: constants.MAX_STRING_LENGTH,
};

/** Text with no byte-order mark, and `\n` at every line's end. */
export function readTextFile(path: string, limit?: SizeLimit): string {
  return decodeText(path, readBytes(path, limit));
}

/** The same, for a file that has been read or uploaded. `path` names it in an error. */
export function decodeText(path: string, bytes: Buffer): string {
  const text = asPlainAscii(bytes) ?? asDetected(bytes);
  if (text === null || text.includes("\0"))
    throw fileError(path, null, 'this is not a text file. Save it as UTF-8 with a byte-order mark ("CSV UTF-8").');
  // Joining files, or saving one twice, leaves marks at the start of later lines too.
  const plain = text.replace(/\r{1,3}\n|\r/g, "\n").replace(/^\uFEFF+/gm, "");
  // A file pasted from a chat may still have its Markdown fence.
  return plain.startsWith("```") && plain.trimEnd().endsWith("\n```")
    ? plain.trimEnd().slice(plain.indexOf("\n"), -3)
    : plain;
}

/** Most files are, and the detector takes longer over one than the rest of reading it. A PDF can be too, and is no text. */
function asPlainAscii(bytes: Buffer): string | undefined {
  const text = isAscii(bytes) ? bytes.toString("latin1") : undefined;
  return text === undefined || /^%PDF-|[^\t\n\r -~]/.test(text) ? undefined : text;
}

/** Its two libraries are over 50 files, and so are loaded by the first text that needs them. */
function asDetected(bytes: Buffer): string | null {
  const require = createRequire(import.meta.url);
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  const { encoding } = chardet.detect(bytes, DETECTION);
  return encoding && iconv.decode(bytes, encoding);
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
    const hopeless = limit !== LARGEST && size > LARGEST.megabytes * 2 ** 20;
    const step = hopeless
      ? followedBy(limit.advice, `Past ${LARGEST.megabytes} MB no limit helps: split it.`)
      : limit.advice;
    throw fileError(path, null, `the file is larger than ${limit.megabytes} MB.`, "limit_exceeded", step);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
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
