import { isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { likelyMeant } from "../../core/prose.js";
import { fileError } from "../files/file-error.js";
import { lineFinder } from "../files/text-file.js";
import { type ItemLimit, isTooDeep, MAX_DEPTH, tooDeep, tooManyValues } from "./bounds.js";
import { JsonPart } from "./json-part.js";
import { checkYamlBounds } from "./yaml-bounds.js";

export type DataPath = readonly PropertyKey[];

/** Parsed YAML or JSON that remembers where each part stood. Integers are `bigint`, so none is rounded. */
export interface DataFile {
  readonly path: string;
  readonly value: unknown;
  /** The line of that part, or of the nearest part around it that exists. */
  lineAt(at: DataPath): number;
  /** A number as it was typed: `007` and `1.10` are ids, not quantities. */
  sourceAt(at: DataPath): string | undefined;
}

/** `items` limits the file's own list, which is the whole of it or stands under one of its keys. */
export function parseYaml(path: string, text: string, items?: ItemLimit): DataFile {
  checkYamlBounds(path, text, items);
  const lineOf = lineFinder(text);
  const invalid = (line: number | null, problem: string): Error => fileError(path, line, `not valid YAML. ${problem}`);
  // The library's own check of keys compares each with every other.
  const document = parseDocument(text, {
    intAsBigInt: true,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = document.errors;
  if (error) {
    // Text that is copied from a web page has them, and they cannot be seen.
    const unbroken = text.search(/^ *(?:-|(?:- +)?[\w-]+:)?\u00a0/m);
    if (unbroken >= 0 && Math.abs(lineOf(unbroken) - lineOf(error.pos[0])) <= 1)
      throw invalid(lineOf(unbroken), "This line has a no-break space. Type a plain one in its place.");
    const hint = error.code === "BLOCK_AS_IMPLICIT_KEY" ? ' Put quotes around text that contains ": ".' : "";
    const problem = error.code === "MULTIPLE_DOCS" ? "A second document starts here" : error.message;
    throw invalid(lineOf(error.pos[0]), `${problem}.${hint}`);
  }
  visit(document, {
    Map(_, { items: pairs }) {
      const seen = new Set<unknown>();
      for (const key of pairs.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) throw fileError(path, lineOf(key.range?.[0] ?? 0), `"${key.source}" is given twice.`);
        seen.add(key.value);
      }
    },
  });
  const offsetAt = (at: DataPath): number => {
    if (at.length === 0) return document.contents?.range[0] ?? 0;
    const parent = document.getIn(at.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === at.at(-1))?.key
      : document.getIn(at, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? offsetAt(at.slice(0, -1));
  };
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw invalid(null, `${messageOf(cause)}.`);
  }
  // An alias can put a list inside itself.
  if (isTooDeep(value)) throw tooDeep(path, null);
  return {
    path,
    value,
    lineAt: (at) => lineOf(offsetAt(at)),
    sourceAt(at) {
      const node = document.getIn(at, true);
      return isScalar(node) ? node.source : undefined;
    },
  };
}

/** Comments and trailing commas are allowed. */
export function parseJson(path: string, text: string): DataFile {
  return jsonFile(path, JsonPart.of(path, text));
}

export function jsonFile(path: string, root: JsonPart, value: unknown = root.value()): DataFile {
  const partAt = (at: DataPath): JsonPart | undefined =>
    at.reduce<JsonPart | undefined>(
      (part, key) => part?.parts().get(typeof key === "number" ? key : String(key)),
      root,
    );
  const lineAt = (at: DataPath): number => partAt(at)?.line ?? lineAt(at.slice(0, -1));
  return { path, value, lineAt, sourceAt: (at) => partAt(at)?.text };
}

const MAX_QUICK_VALUES = 25_000_000;

/** For files of hundreds of megabytes, which only the built-in parser reads quickly. The other names the line. */
export function quickParse(path: string, text: string): unknown {
  // The built-in parser has no bounds, and ends the process when memory runs out.
  let [depth, values, quoted] = [0, 0, false];
  for (let i = 0; i < text.length && depth <= MAX_DEPTH; i++) {
    const mark = text[i];
    if (mark === "\\") i++;
    else if (mark === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (mark === "[" || mark === "{") depth++;
    else if (mark === "]" || mark === "}") depth--;
    else if (mark === "," && ++values > MAX_QUICK_VALUES)
      throw tooManyValues(path, null, MAX_QUICK_VALUES, "Split it.");
  }
  try {
    // A file that was cut short ends with something open.
    if (depth === 0) return JSON.parse(text);
  } catch {}
  const root = JsonPart.of(path, text);
  // Finds a fault without building what comes before it.
  root.parts();
  // Whole numbers must come out as they do from a clean file.
  return JSON.parse(JSON.stringify(root.value(), (_, part) => (typeof part === "bigint" ? Number(part) : part)));
}

/** Checks a value against a schema, and reports the first problem with its file and line. */
export function validate<T>(
  file: Pick<DataFile, "path" | "value" | "lineAt">,
  schema: z.ZodType<T>,
  unknown: { readonly noun: string; readonly known: readonly string[] } = { noun: "field", known: [] },
): T {
  const parsed = schema.safeParse(file.value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const at = issue?.path ?? [];
  if (issue?.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    const meant = likelyMeant(key, unknown.known);
    const problem = `unknown ${unknown.noun} "${[...at, key].join(".")}".${meant ? ` Did you mean "${meant}"?` : ""}`;
    throw fileError(file.path, file.lineAt([...at, key]), problem);
  }
  const subject = at.length > 0 ? `"${at.join(".")}"` : "the content";
  const missing = issue?.code === "invalid_type" && issue.input === undefined;
  const problem = missing ? "is missing" : `is not valid: ${issue?.message.replace(/^Invalid \w+: /, "")}`;
  throw fileError(file.path, file.lineAt(at), `${subject} ${problem}.`);
}
