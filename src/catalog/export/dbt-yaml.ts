import { isMap, isScalar, isSeq, parseDocument, type Scalar, stringify, type YAMLMap, type YAMLSeq } from "yaml";
import { sameName } from "../../core/names.js";
import { appendSentence, oneLine } from "../../core/prose.js";

// Edits splice the file's own text. Printing a parsed document again would reflow lines that nobody changed.

/** A model, seed, snapshot or source table in a dbt properties file. */
export interface Resource {
  readonly entry: YAMLMap;
  /** Set for a source. A model's schema is not in its YAML. */
  readonly sourceSchema?: string;
}

export function findResources(text: string, table: string): Resource[] {
  const document = parseDocument(text);
  if (document.errors.length > 0) return [];
  const items = (list: unknown): YAMLMap[] => (isSeq(list) ? list.items.filter(isMap) : []);
  const all = [
    ...["models", "seeds", "snapshots"].flatMap((kind) => items(document.get(kind))).map((entry) => ({ entry })),
    ...items(document.get("sources")).flatMap((source) =>
      items(source.get("tables")).map((entry) => ({
        entry,
        sourceSchema: String(source.get("schema") ?? source.get("name")),
      })),
    ),
  ];
  return all.filter(({ entry }) =>
    sameName(String(entry.getIn(["config", "alias"]) ?? entry.get("identifier") ?? entry.get("name")), table),
  );
}

/** Adds a sentence to the description of a resource or of its column. Unchanged if it is already there. */
export function addDescription(text: string, entry: YAMLMap, column: string | null, sentence: string): string {
  // dbt renders a description as Jinja.
  const addition = /\{[{%#]/.test(sentence) ? `{% raw %}${oneLine(sentence)}{% endraw %}` : oneLine(sentence);
  if (column === null) return describe(text, entry, addition);
  const columns = entry.get("columns", true);
  const own = isSeq(columns)
    ? columns.items.filter(isMap).find((item) => sameName(String(item.get("name")), column))
    : undefined;
  if (own) return describe(text, own, addition);

  const fields = [`name: ${scalar(column)}`, `description: ${scalar(addition)}`];
  const flowItem = `{name: ${JSON.stringify(column)}, description: ${JSON.stringify(addition)}}`;
  if (isSeq(columns) && columns.flow)
    return splice(text, end(columns) - 1, 0, `${/[[,]\s*\]$/.test(source(text, columns)) ? "" : ", "}${flowItem}`);
  if (entry.flow) return addPair(text, entry, `columns: [${flowItem}]`);
  const block = (indent: string): string => `${indent}- ${fields[0]}\n${indent}  ${fields[1]}\n`;
  if (isSeq(columns)) return splice(text, nextLine(text, end(columns)), 0, block(indentAt(text, start(columns))));
  const indent = indentAt(text, start(entry));
  // `columns:` may be there with nothing under it.
  if (isScalar(columns)) return splice(text, nextLine(text, start(columns)), 0, block(`${indent}  `));
  return splice(text, nextLine(text, end(entry)), 0, `${indent}columns:\n${block(`${indent}  `)}`);
}

function describe(text: string, entry: YAMLMap, addition: string): string {
  const node = entry.get("description", true);
  if (!entry.has("description"))
    return addPair(text, entry, `description: ${entry.flow ? JSON.stringify(addition) : scalar(addition)}`);
  if (!isScalar(node)) throw new SharedDescription();
  const current = String(node.value ?? "");
  if (oneLine(current).includes(addition)) return text;
  const written = source(text, node).trimEnd();
  // A doc block ends in its own way.
  const added = /\}\}\s*$/.test(current)
    ? ` ${addition}`
    : appendSentence(current, addition).slice(current.trimEnd().length);
  if (node.anchor) throw new SharedDescription();
  if (node.type?.startsWith("BLOCK")) {
    const indent = /\n( *)\S/.exec(written)?.[1] ?? `${indentAt(text, start(entry))}  `;
    return splice(text, start(node) + written.length, 0, `${added.startsWith(".") ? "." : ""}\n${indent}${addition}`);
  }
  if (node.type === "QUOTE_DOUBLE") return splice(text, end(node) - 1, 0, JSON.stringify(added).slice(1, -1));
  if (node.type === "QUOTE_SINGLE") return splice(text, end(node) - 1, 0, added.replaceAll("'", "''"));
  const whole = current.trimEnd() + added;
  if (current !== "" && !entry.flow && scalar(whole) === whole) return splice(text, end(node), 0, added);
  const gap = text[start(node) - 1] === ":" ? " " : "";
  return splice(
    text,
    start(node),
    written.length,
    `${gap}${JSON.stringify(whole)}${text[end(node)] === "#" ? " " : ""}`,
  );
}

/** The description is a YAML anchor or alias, so changing it would change others too. */
export class SharedDescription extends Error {}

/** Adds `key: value` after the entry's name. */
function addPair(text: string, entry: YAMLMap, pair: string): string {
  const name = entry.get("name", true);
  const after = isScalar(name) ? end(name) : end(entry);
  return entry.flow
    ? splice(text, after, 0, `, ${pair}`)
    : splice(text, nextLine(text, after), 0, `${indentAt(text, start(entry))}${pair}\n`);
}

/** A properties file for a model that has none. */
export function newPropertiesFile(model: string): string {
  return `version: 2\n\nmodels:\n  - name: ${scalar(model)}\n`;
}

type Ranged = Scalar | YAMLMap | YAMLSeq;
const start = (node: Ranged): number => node.range?.[0] ?? 0;
const end = (node: Ranged): number => node.range?.[1] ?? 0;
const source = (text: string, node: Ranged): string => text.slice(start(node), end(node));

function scalar(value: string): string {
  // dbt reads YAML 1.1, in which a bare `on` or `no` is a boolean.
  return stringify(value, { lineWidth: 0, version: "1.1" }).trimEnd();
}

function indentAt(text: string, offset: number): string {
  return " ".repeat(offset - text.lastIndexOf("\n", offset - 1) - 1);
}

/** The start of the line after the last content before this offset. */
function nextLine(text: string, offset: number): number {
  const lineEnd = text.indexOf("\n", text.slice(0, offset).trimEnd().length);
  return lineEnd < 0 ? text.length : lineEnd + 1;
}

/** New lines end as the file's own do. */
function splice(text: string, at: number, length: number, insert: string): string {
  const unfinished = at === text.length && insert.endsWith("\n") && !text.endsWith("\n");
  const lines = (unfinished ? `\n${insert}` : insert).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  return text.slice(0, at) + lines + text.slice(at + length);
}
