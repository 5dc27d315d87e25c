import { type Document, isMap, isSeq, stringify, visit } from "yaml";
import { isRecord } from "../../../core/collections.js";

/** By how many spaces a file sets in what stands under a key. */
export type Indents = Readonly<Record<"map" | "list", number>>;

export function indentsOf(text: string, document: Document): Indents {
  const found: { map?: number; list?: number } = {};
  visit(document, {
    Pair(_, { key, value }) {
      if (!(isMap(value) || isSeq(value)) || value.flow) return;
      found[isMap(value) ? "map" : "list"] ??= columnAt(text, start(value)) - columnAt(text, start(key));
    },
  });
  return { map: found.map || found.list || 2, list: found.list ?? 2 };
}

export const start = (node: unknown): number => Object(node).range?.[0] ?? 0;
export const end = (node: unknown): number => Object(node).range?.[1] ?? 0;

export function columnAt(text: string, offset: number): number {
  return text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset).replace("\uFEFF", "").length;
}

/** On one line, outside any brackets. */
export function scalar(value: string): string {
  // dbt reads YAML 1.1, in which a bare `on` or `no` is a boolean.
  return /\n|^(=|<<)$/.test(value)
    ? JSON.stringify(value)
    : stringify(value, { lineWidth: 0, version: "1.1" }).trimEnd();
}

/** On one line, and safe inside brackets. */
export function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (isRecord(value)) return `{${Object.entries(value).map(flowPair).join(", ")}}`;
  return typeof value === "string" && /^[A-Za-z]\w*$/.test(value) ? scalar(value) : JSON.stringify(value);
}

export function flowPair([key, value]: readonly [string, unknown]): string {
  return `${flow(key)}: ${flow(value)}`;
}

export function pairLines([key, value]: readonly [string, unknown], indents: Indents): string[] {
  const isList = Array.isArray(value) && value.some(isRecord);
  const inner = isList ? value.flatMap((item) => itemLines(item, indents)) : mapLines(value, indents);
  return inner.length > 0
    ? [`${scalar(key)}:`, ...indented(inner, isList ? indents.list : indents.map)]
    : [`${scalar(key)}: ${inline(value)}`];
}

export function itemLines(value: unknown, indents: Indents): string[] {
  const [first = inline(value), ...rest] = mapLines(value, indents);
  return [`- ${first}`, ...indented(rest, 2)];
}

export function indented(lines: readonly string[], spaces: number): string[] {
  return lines.map((line) => " ".repeat(spaces) + line);
}

function mapLines(value: unknown, indents: Indents): string[] {
  return isRecord(value) ? Object.entries(value).flatMap((pair) => pairLines(pair, indents)) : [];
}

function inline(value: unknown): string {
  return typeof value === "string" ? scalar(value) : flow(value);
}

/** A properties file for a model, seed or snapshot that has none. */
export function newPropertiesFile(kind: string, name: string): string {
  return `version: 2\n\n${kind}:\n  - name: ${scalar(name)}\n`;
}
