import { type Document, isAlias, isMap, isScalar, isSeq, type Scalar, type YAMLMap, type YAMLSeq } from "yaml";
import {
  columnAt,
  end,
  flow,
  flowPair,
  type Indents,
  indented,
  indentsOf,
  itemLines,
  pairLines,
  scalar,
  start,
} from "./write-yaml.js";

// Edits splice the file's own text. Printing a parsed document again would reflow lines that nobody changed.

export type Path = readonly (string | number)[];

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce(
    (inner: unknown, key) => (Object.hasOwn(Object(inner), key) ? Object(inner)[key] : undefined),
    data,
  );
}

/**
 * The text, once it has what `wanted` has at this path. What an alias or a merge key brings there is written out.
 * Undefined where no such edit is known.
 */
export function setIn(text: string, document: Document, path: Path, wanted: unknown): string | undefined {
  const indents = indentsOf(text, document);
  let node: unknown = document.contents;
  for (const [depth, key] of path.entries()) {
    if (!isMap(node) && !isSeq(node)) return undefined;
    const value = valueAt(wanted, path.slice(0, depth + 1));
    const child: unknown = node.get(key, true);
    const next = path[depth + 1];
    if (!node.has(key))
      return isMap(node) ? addPair(text, node, [String(key), value], indents) : addItem(text, node, value, indents);
    if (isAlias(child) && typeof next === "string")
      return replace(text, child, `{<<: *${child.source}, ${flowPair([next, valueAt(value, [next])])}}`);
    if (next !== undefined && (isMap(child) || isSeq(child))) node = child;
    else if (typeof value === "string") return setText(text, child, value, Boolean(node.flow));
    else if (isMap(node) && !node.flow && start(child) === end(child)) {
      // A key may be there with nothing under it.
      const [, ...lines] = pairLines([String(key), value], indents);
      if (lines.length === 0) return replace(text, child, flow(value));
      return addLines(text, start(child), indented(lines, columnAt(text, start(node))));
    } else return replace(text, child, flow(value));
  }
  return undefined;
}

/** The text without the key or the item at this path. Comments on lines of their own stay. */
export function removeIn(text: string, document: Document, path: Path): string | undefined {
  const [holder, key]: unknown[] = [document.getIn(path.slice(0, -1), true), path.at(-1)];
  if (!isMap(holder) && !isSeq(holder)) return undefined;
  const spans = isMap(holder)
    ? holder.items.map((pair) => ({ key: Object(pair.key).value, from: start(pair.key), to: contentEnd(pair.value) }))
    : holder.items.map((item, i) => ({ key: i, from: start(item), to: contentEnd(item) }));
  const at = spans.findIndex((span) => span.key === key);
  const [previous, own, next] = [spans[at - 1], spans[at], spans[at + 1]];
  if (!own) return undefined;
  const line = text.lastIndexOf("\n", own.from) + 1;
  const sharesLine = holder.flow || (isMap(holder) && text.slice(line, own.from).trim() !== "");
  if (sharesLine)
    return text.slice(0, previous?.to ?? own.from) + text.slice(previous ? own.to : (next?.from ?? own.to));
  const stop = text.indexOf("\n", text.slice(0, own.to).trimEnd().length);
  const comments = text.slice(line, own.to).match(/^[ \t]*#.*\r?\n/gm) ?? [];
  const before = text.slice(0, line) + comments.join("");
  return stop < 0 ? before.replace(/\r?\n$/, "") : before + text.slice(stop + 1);
}

/** A block's own range takes in comments that follow it. */
function contentEnd(node: unknown): number {
  if (isMap(node) && !node.flow) return contentEnd(node.items.at(-1)?.value);
  return isSeq(node) && !node.flow ? contentEnd(node.items.at(-1)) : end(node);
}

/** Where the new text carries on from the old one, or stops short of it, only the end is touched. */
function setText(text: string, node: unknown, value: string, inFlow: boolean): string {
  const quoted = JSON.stringify(value);
  const fresh = inFlow ? quoted : scalar(value);
  if (!isScalar(node)) return replace(text, node, fresh);
  const current = String(node.value ?? "").trimEnd();
  if (value !== "" && current.startsWith(value))
    return cut(text, node, current.slice(value.length)) ?? replace(text, node, fresh);
  if (current === "" || !value.startsWith(current)) return replace(text, node, fresh);
  const added = value.slice(current.length);
  if (node.type?.startsWith("BLOCK")) {
    const written = source(text, node);
    const indent = /\n( *)\S/.exec(written)?.[1] ?? "";
    return splice(text, start(node) + written.length, 0, added.replace(/^(\.?) |\n/g, `$1\n${indent}`));
  }
  if (added.includes("\n") || current !== node.value) return replace(text, node, quoted);
  if (node.type?.startsWith("QUOTE")) return splice(text, end(node) - 1, 0, escaped(node, added));
  return fresh === value ? splice(text, end(node), 0, added) : replace(text, node, quoted);
}

function cut(text: string, node: Scalar, words: string): string | undefined {
  const written = source(text, node).slice(0, node.type?.startsWith("QUOTE") ? -1 : undefined);
  const kept = withoutEnd(written, escaped(node, words));
  // A plain text that ends in a colon would turn into a key.
  return kept === undefined || kept.endsWith(":")
    ? undefined
    : splice(text, start(node) + kept.length, written.length - kept.length, "");
}

/** The text less these last words, however its lines are broken. Undefined if it ends otherwise. */
export function withoutEnd(text: string, words: string): string | undefined {
  return words
    .split(/\s+/)
    .reduceRight<string | undefined>(
      (rest, word) => (rest?.endsWith(word) ? rest.slice(0, rest.length - word.length).trimEnd() : undefined),
      text,
    );
}

function escaped({ type }: Scalar, words: string): string {
  if (type === "QUOTE_DOUBLE") return JSON.stringify(words).slice(1, -1);
  return type === "QUOTE_SINGLE" ? words.replaceAll("'", "''") : words;
}

function replace(text: string, node: unknown, value: string): string {
  const before = text[start(node) - 1] === ":" ? " " : "";
  const written = source(text, node);
  const after = text[start(node) + written.length] === "#" ? " " : "";
  return splice(text, start(node), written.length, before + value + after);
}

/** A description follows the name. `config` follows both, so that it stands before the columns. The rest come last. */
function addPair(text: string, map: YAMLMap, pair: readonly [string, unknown], indents: Indents): string {
  const follows = { description: ["name", "v"], config: ["description", "name", "v"] }[pair[0]];
  const named = Array.isArray(follows) ? follows.map((key) => map.get(key, true)).find(isScalar) : undefined;
  const after = named ?? map.items.at(-1)?.value;
  if (map.flow) return addInBrackets(text, map, after, flowPair(pair));
  return addLines(text, contentEnd(after), indented(pairLines(pair, indents), columnAt(text, start(map))));
}

function addItem(text: string, list: YAMLSeq, value: unknown, indents: Indents): string {
  if (list.flow) return addInBrackets(text, list, list.items.at(-1), flow(value));
  return addLines(text, contentEnd(list), indented(itemLines(value, indents), columnAt(text, start(list))));
}

function addInBrackets(text: string, holder: unknown, after: unknown, added: string): string {
  return after ? splice(text, end(after), 0, `, ${added}`) : splice(text, start(holder) + 1, 0, added);
}

/** After the line of the last content before this offset. A file with no final line break stays without one. */
function addLines(text: string, offset: number, lines: readonly string[]): string {
  const lineEnd = text.indexOf("\n", text.slice(0, offset).trimEnd().length);
  const added = lines.join("\n");
  return lineEnd < 0 ? splice(text, text.length, 0, `\n${added}`) : splice(text, lineEnd + 1, 0, `${added}\n`);
}

const source = (text: string, node: unknown): string => text.slice(start(node), end(node)).trimEnd();

/** New lines end as the file's own do. */
export function splice(text: string, at: number, length: number, insert: string): string {
  return text.slice(0, at) + insert.replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n") + text.slice(at + length);
}
