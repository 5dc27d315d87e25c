import { type Alias, isAlias, isMap, isScalar, isSeq, type Scalar, stringify, type YAMLMap, type YAMLSeq } from "yaml";

// Edits splice the file's own text. Printing a parsed document again would reflow lines that nobody changed.
// Each gives undefined where the mapping is not written out at that place.

/** Where the new description carries on from the old one, only the rest is inserted. */
export function setDescription(text: string, entry: unknown, description: string): string | undefined {
  const quoted = JSON.stringify(description);
  if (isAlias(entry)) return replace(text, entry, `{<<: *${entry.source}, description: ${quoted}}`);
  if (!isMap(entry)) return undefined;
  const fresh = entry.flow ? quoted : scalar(description);
  const node: unknown = entry.get("description", true);
  if (!entry.has("description")) return addPair(text, entry, `description: ${fresh}`);
  if (isAlias(node)) return replace(text, node, fresh);
  if (!isScalar(node)) return undefined;

  const current = String(node.value ?? "").trimEnd();
  if (current === "" || !description.startsWith(current)) return replace(text, node, fresh);
  const added = description.slice(current.length);
  if (node.type?.startsWith("BLOCK")) {
    const written = source(text, node).trimEnd();
    const indent = /\n( *)\S/.exec(written)?.[1] ?? "";
    return splice(text, start(node) + written.length, 0, added.replace(/^(\.?) |\n/g, `$1\n${indent}`));
  }
  if (added.includes("\n") || current !== node.value) return replace(text, node, quoted);
  if (node.type === "QUOTE_DOUBLE") return splice(text, end(node) - 1, 0, JSON.stringify(added).slice(1, -1));
  if (node.type === "QUOTE_SINGLE") return splice(text, end(node) - 1, 0, added.replaceAll("'", "''"));
  return fresh === description ? splice(text, end(node), 0, added) : replace(text, node, quoted);
}

export function addColumn(text: string, entry: unknown, fields: Readonly<Record<string, unknown>>): string | undefined {
  if (!isMap(entry)) return undefined;
  const columns: unknown = entry.get("columns", true);
  const flowItem = JSON.stringify(fields, null, " ").replace(/\n */g, " ");
  if (isSeq(columns) && columns.flow) {
    const last = columns.items.at(-1);
    return isMap(last) || isAlias(last)
      ? splice(text, end(last), 0, `, ${flowItem}`)
      : splice(text, start(columns) + 1, 0, flowItem);
  }
  if (entry.flow) return addPair(text, entry, `columns: [${flowItem}]`);
  const { name, description, ...rest } = fields;
  const lines = [
    `name: ${scalar(String(name))}`,
    `description: ${scalar(String(description))}`,
    ...(Object.keys(rest).length > 0 ? stringify(rest, { lineWidth: 0 }).trimEnd().split("\n") : []),
  ];
  const block = (indent: string): string => `${indent}- ${lines.join(`\n${indent}  `)}\n`;
  if (isSeq(columns)) return addLines(text, end(columns), block(indentAt(text, start(columns))));
  const indent = indentAt(text, start(entry));
  // `columns:` may be there with nothing under it.
  if (isScalar(columns)) return addLines(text, start(columns), block(`${indent}  `));
  return columns === undefined ? addPair(text, entry, `columns:\n${block(`${indent}  `).trimEnd()}`, true) : undefined;
}

function replace(text: string, node: Scalar | Alias, value: string): string {
  const before = text[start(node) - 1] === ":" ? " " : "";
  const written = source(text, node).trimEnd();
  const after = text[start(node) + written.length] === "#" ? " " : "";
  return splice(text, start(node), written.length, before + value + after);
}

/** Adds `key: value` after the entry's name, or `last` of all. */
function addPair(text: string, entry: YAMLMap, pair: string, last = false): string {
  const name = entry.get("name", true) ?? entry.get("v", true);
  if (entry.flow)
    return isScalar(name) ? splice(text, end(name), 0, `, ${pair}`) : splice(text, start(entry) + 1, 0, `${pair}, `);
  return addLines(text, isScalar(name) && !last ? end(name) : end(entry), `${indentAt(text, start(entry))}${pair}\n`);
}

/** After the line of the last content before this offset. A file with no final line break stays without one. */
function addLines(text: string, offset: number, lines: string): string {
  const lineEnd = text.indexOf("\n", text.slice(0, offset).trimEnd().length);
  return lineEnd < 0 ? splice(text, text.length, 0, `\n${lines.trimEnd()}`) : splice(text, lineEnd + 1, 0, lines);
}

/** A properties file for a model, seed or snapshot that has none. */
export function newPropertiesFile(kind: string, name: string): string {
  return `version: 2\n\n${kind}:\n  - name: ${scalar(name)}\n`;
}

type Ranged = Scalar | Alias | YAMLMap | YAMLSeq;
const start = (node: Ranged): number => node.range?.[0] ?? 0;
const end = (node: Ranged): number => node.range?.[1] ?? 0;
const source = (text: string, node: Ranged): string => text.slice(start(node), end(node));

function scalar(value: string): string {
  // dbt reads YAML 1.1, in which a bare `on` or `no` is a boolean.
  return value.includes("\n") ? JSON.stringify(value) : stringify(value, { lineWidth: 0, version: "1.1" }).trimEnd();
}

function indentAt(text: string, offset: number): string {
  return " ".repeat(offset - text.lastIndexOf("\n", offset - 1) - 1);
}

/** New lines end as the file's own do. */
function splice(text: string, at: number, length: number, insert: string): string {
  return text.slice(0, at) + insert.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n") + text.slice(at + length);
}
