import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isMap, isNode, isScalar, parseDocument } from "yaml";
import type { z } from "zod";
import { countBefore } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { likelyMeant } from "../core/prose.js";
import { words } from "../core/words.js";
import { fileError } from "./text-file.js";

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

function lineFinder(text: string, firstLine: number): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [...text.matchAll(/\n/g)].map((match) => match.index);
    return firstLine + countBefore(starts, (start) => start < offset);
  };
}

export function parseYaml(path: string, text: string): DataFile {
  const lineOf = lineFinder(text, 1);
  const document = parseDocument(text, { intAsBigInt: true, merge: true, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const hint = error.code === "BLOCK_AS_IMPLICIT_KEY" ? ' Put quotes around text that contains ": ".' : "";
    const problem = error.code === "MULTIPLE_DOCS" ? "A second document starts here" : error.message;
    throw fileError(path, lineOf(error.pos[0]), `not valid YAML. ${problem}.${hint}`);
  }
  const offsetAt = (at: DataPath): number => {
    if (at.length === 0) return document.contents?.range[0] ?? 0;
    const parent = document.getIn(at.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === at.at(-1))?.key
      : document.getIn(at, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? offsetAt(at.slice(0, -1));
  };
  try {
    return {
      path,
      value: document.toJS(),
      lineAt: (at) => lineOf(offsetAt(at)),
      sourceAt(at) {
        const node = document.getIn(at, true);
        return isScalar(node) ? node.source : undefined;
      },
    };
  } catch (cause) {
    throw fileError(path, null, `not valid YAML. ${messageOf(cause)}.`);
  }
}

/** Comments and trailing commas are allowed. */
export function parseJson(path: string, text: string, firstLine = 1): DataFile {
  const lineOf = lineFinder(text, firstLine);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || !root) {
    const problem = errors[0] ? words(printParseErrorCode(errors[0].error)).join(" ") : "value expected";
    throw fileError(path, lineOf(errors[0]?.offset ?? 0), `not valid JSON: ${problem}.`);
  }
  const source = (node: Node): string => text.slice(node.offset, node.offset + node.length);
  const nodeAt = (at: DataPath): Node | undefined =>
    findNodeAtLocation(
      root,
      at.map((key) => (typeof key === "number" ? key : String(key))),
    );
  const toValue = (node: Node | undefined): unknown => {
    const children = node?.children ?? [];
    if (node?.type === "array") return children.map(toValue);
    if (node?.type !== "object") {
      return node?.type === "number" && /^-?\d+$/.test(source(node)) ? BigInt(source(node)) : node?.value;
    }
    const fields = new Map<string, unknown>();
    for (const field of children) {
      const key = String(field.children?.[0]?.value);
      if (fields.has(key)) throw fileError(path, lineOf(field.offset), `"${key}" is given twice.`);
      fields.set(key, toValue(field.children?.[1]));
    }
    return Object.fromEntries(fields);
  };
  const lineAt = (at: DataPath): number => {
    const node = nodeAt(at);
    return node ? lineOf(node.offset) : lineAt(at.slice(0, -1));
  };
  return {
    path,
    value: toValue(root),
    lineAt,
    sourceAt(at) {
      const node = nodeAt(at);
      return node && source(node);
    },
  };
}

/** For files of hundreds of megabytes, which only the built-in parser reads quickly. The other names the line. */
export function quickParse(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJson(path, text).value;
  }
}

/** Checks a value against a schema, and reports the first problem with its file and line. */
export function validate<T>(
  file: Pick<DataFile, "path" | "value" | "lineAt">,
  schema: z.ZodType<T>,
  unknown: { readonly noun: string; readonly known: readonly string[] },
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
