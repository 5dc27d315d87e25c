import { type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Value, ValueType } from "../../core/values.js";
import { plainNumber, SPELLINGS } from "./scalars.js";

export function isNested(type: ValueType): boolean {
  return type === "json" || (typeof type === "object" && type !== null && !("money" in type));
}

/**
 * One spelling of a list, record, range or document: JSON with sorted keys and plain numbers. The text may be JSON or
 * SQL's own `{1,2}`, `(1,a)` or `[1,2)`. A document that is one number, text or truth is that value.
 */
export function readNested(text: string, type: ValueType): Value | undefined {
  let plain: string | undefined;
  try {
    plain = spell(text, type);
  } catch (error) {
    // Nested too deeply for the stack, so it is compared as it is written.
    if (!(error instanceof RangeError)) throw error;
  }
  if (plain === undefined) return undefined;
  if (/^["tf]/.test(plain)) return JSON.parse(plain);
  return { type: /^-?\d/.test(plain) ? "decimal" : "nested", text: plain };
}

function spell(text: string, type: ValueType): string | undefined {
  const literal = spellLiteral(text, type);
  if (literal !== undefined) return literal;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  return tree && errors.length === 0 ? spellNode(tree, text, type) : undefined;
}

function spellNode(node: Node, source: string, type: ValueType): string {
  const children = node.children ?? [];
  if (node.type === "array") return `[${children.map((item, i) => spellNode(item, source, partOf(type, i))).join()}]`;
  if (node.type === "object") {
    // Of two fields with one name, the last counts.
    const fields = new Map(children.map(({ children: [name, value] = [] }) => [String(name?.value), value ?? node]));
    const spelt = [...fields].map(
      ([name, value]) => `${JSON.stringify(name)}:${spellNode(value, source, partOf(type, name))}`,
    );
    return `{${spelt.sort().join()}}`;
  }
  if (node.type === "string") return spellText(node.value, type);
  const written = source.slice(node.offset, node.offset + node.length);
  return spellNumber(written, type) ?? written;
}

function partOf(type: ValueType, place: number | string): ValueType {
  if (type === null || typeof type === "string") return type;
  if ("each" in type) return type.each;
  if ("row" in type) return type.row[Number(place)] ?? null;
  return "fields" in type ? (type.fields.get(String(place)) ?? null) : null;
}

function spellText(text: string, type: ValueType): string {
  return JSON.stringify((typeof type === "string" ? SPELLINGS[type]?.(text) : undefined) ?? text);
}

function spellNumber(text: string, type: ValueType): string | undefined {
  return plainNumber(text, type === "float" ? "float" : type === "fixed" ? "exact" : "either");
}

/** A quoted item, a bare one, or one character of punctuation. */
const ARRAY_TOKEN = /"(?:[^"\\]|\\.)*"|[^{},"]+|[{},]/gsy;
const RECORD_FIELD = /("(?:[^"\\]|\\.|"")*"|[^,"]*)(?:,|$)/gsy;
const RANGE = /[[(](?:"(?:[^"\\]|\\.|"")*"|[^"\])])*[\])]/gs;

function spellLiteral(text: string, type: ValueType): string | undefined {
  if (type === null || typeof type === "string") return undefined;
  if ("each" in type) return spellArray(text, type.each);
  if ("row" in type && /^\(.*\)$/s.test(text))
    return `[${fieldsOf(text).map((field, i) => spellItem(field, type.row[i] ?? null))}]`;
  if (!("range" in type) || !/^(empty|\{.*\}|[[(].*[\])])$/s.test(text)) return undefined;
  // A range is a multirange of one.
  const ranges = (text.match(RANGE) ?? []).map(
    (range) => `${range[0]}${fieldsOf(range).map((bound) => spellItem(bound, type.range))}${range.at(-1)}`,
  );
  return `<${ranges}>`;
}

function spellArray(text: string, type: ValueType): string | undefined {
  const [, bounds = "", body] = /^((?:\[-?\d+:-?\d+\])+=)?(\{.*\})$/s.exec(text) ?? [];
  const tokens = body?.match(ARRAY_TOKEN);
  // A map's JSON is in braces too, and has a colon after a quoted key.
  if (!tokens || tokens.join("") !== body || /^\{\s*"(?:[^"\\]|\\.)*"\s*:/s.test(body)) return undefined;
  const spelt = tokens.map((token) => {
    if (token === "{" || token === "}" || token === ",") return token === "," ? token : token === "{" ? "[" : "]";
    const bare = token.trim();
    return bare && spellItem(/^null$/i.test(bare) ? null : unquoted(bare), type);
  });
  return bounds + spelt.join("");
}

/** Of a record or a range, between its brackets. One that is left out is NULL. */
function fieldsOf(text: string): (string | null)[] {
  const matches = [...`${text.slice(1, -1)},`.matchAll(RECORD_FIELD)].slice(0, -1);
  return matches.map(([, field]) => (field ? unquoted(field) : null));
}

function unquoted(item: string): string {
  return item.startsWith('"') ? item.slice(1, -1).replace(/\\(.)|"(")/gs, "$1$2") : item;
}

/** An item whose type is not known, as in an anonymous record, is a number if it looks like one. */
function spellItem(text: string | null, type: ValueType): string {
  if (text === null) return "null";
  if (type === "boolean") return String(/^t/i.test(text));
  if (isNested(type)) return spell(text, type) ?? JSON.stringify(text);
  const numeric = type === null || ["number", "fixed", "float", "float32"].includes(String(type));
  return (numeric ? spellNumber(text, type) : undefined) ?? spellText(text, type);
}
