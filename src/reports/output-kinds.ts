import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { isRecord } from "../core/collections.js";
import { hashText } from "../core/fingerprint.js";
import { LARGEST } from "../io/files/text-file.js";
import type { Format } from "./files/report.js";

/** A kind of file that a command writes. It is known by its content, so that one from another machine is too. */
export interface OutputKind {
  /** With its article. */
  readonly name: string;
  /** Whether nothing of a person's would go with this file. */
  mayReplace(path: string): boolean;
}

const END_BYTES = 65_536;

/** The file may be a database of any size, so only its two ends are read. */
function endsOf(path: string): string[] {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.alloc(END_BYTES);
    return [0, Math.max(0, fstatSync(file).size - END_BYTES)].map((start) =>
      buffer.toString("utf8", 0, readSync(file, buffer, 0, END_BYTES, start)),
    );
  } finally {
    closeSync(file);
  }
}

function framed(name: string, start: RegExp, end = /$/): OutputKind {
  return {
    name,
    mayReplace(path) {
      const [head = "", tail = ""] = endsOf(path);
      return start.test(head) && end.test(tail.trimEnd());
    },
  };
}

export const RUN_REPORTS: Readonly<Record<Format, OutputKind>> = {
  junit: framed("a run's JUnit report", /^<\?xml .*\s+<testsuites name="metamend"/),
  // A baseline that a person has trimmed does not start so.
  json: framed("a run's JSON report", /^\{\s*"id":\s*"run-\w+",\s*"createdAt":\s*"[^"]+",\s*"status":/),
  markdown: framed("a run's Markdown report", /^## Metamend on /, /\n<sub>run-\w+, .*<\/sub>$/),
  csv: framed("a run's CSV report", /^\uFEFF?"id","question","verdict",.*"run","agent","catalog"(,"declined")?\r?\n/),
  html: framed("a run's HTML report", /<main class="report">.*Metamend \/ run-/s, /<\/html>$/),
};

export const IMPACT_MARKDOWN = framed("an impact review", /^## Impact: /, /\n<sub>i-\w+, .*<\/sub>$/);
export const IMPACT_JSON = framed("an impact review", /^\{\s*"id":\s*"i-\w+",\s*"createdAt":/);

/** People add their answers to these lines, at a cost, and may do so anywhere in the file. So every line is looked at. */
export const REQUESTS: OutputKind = {
  name: "a file of requests",
  mayReplace(path) {
    if (!endsOf(path)[0]?.startsWith('{"id":') || statSync(path).size > LARGEST.megabytes * 2 ** 20) return false;
    return readFileSync(path, "utf8").trimEnd().split("\n").every(isBareRequest);
  },
};

function isBareRequest(line: string): boolean {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) && Object.keys(value).join() === "id,question,dialect,context";
  } catch {
    return false;
  }
}

const SEAL = /(?<=\n)-- metamend:\w+\s*$/;

/** People go on working in generated SQL. Its last line is a digest of the rest, which shows whether they have. */
export function sealSql(sql: string): string {
  return `${sql}-- metamend:${hashText(sql.replaceAll("\r", "")).slice(0, 12)}\n`;
}

export const SEALED_SQL: OutputKind = {
  name: "a script",
  mayReplace(path) {
    if (!SEAL.test(endsOf(path)[1] ?? "")) return false;
    // Git may have changed its line endings.
    const text = readFileSync(path, "utf8").replaceAll("\r", "");
    return sealSql(text.replace(SEAL, "")) === text;
  },
};
