import { isDeepStrictEqual } from "node:util";
import { type Document, parseDocument } from "yaml";
import { isRecord } from "../../../core/collections.js";
import { sameText } from "../../sources/approved-text.js";
import { type Path, removeIn, setIn, valueAt } from "./edit-yaml.js";

/** A YAML file of a dbt project. */
export interface Properties {
  readonly text: string;
  readonly document: Document;
  /** With its aliases and merge keys followed. */
  readonly data: Fields;
}

export type Fields = Record<string, unknown>;

/** A mapping in a file, and the keys that lead to it. */
export interface Item {
  readonly path: Path;
  readonly fields: Fields;
}

export function readProperties(text: string): Properties | undefined {
  const document = parseDocument(text, { merge: true, uniqueKeys: false });
  if (document.errors.length > 0) return undefined;
  try {
    // Copying parts what aliases share.
    const data = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 10_000 })));
    return { text, document, data: isRecord(data) ? data : {} };
  } catch {
    // An alias has no anchor, or no end.
    return undefined;
  }
}

export function itemsOf({ path, fields }: Item, key: string): Item[] {
  const list = fields[key];
  return Array.isArray(list)
    ? list.flatMap((item, i) => (isRecord(item) ? { path: [...path, key, i], fields: item } : []))
    : [];
}

export function topOf({ data }: Properties): Item {
  return { path: [], fields: data };
}

/** The file with this value at this path. Undefined if that would change anything else, as through a YAML anchor. */
export function withValue(file: Properties, path: Path, value: unknown): Properties | undefined {
  const expected = structuredClone(file.data);
  const edited = reread(setIn(file.text, file.document, path, put(expected, path, value)));
  // A block scalar lays the same words out in its own way.
  const got = valueAt(edited?.data, path);
  if (typeof got === "string" && typeof value === "string" && sameText(got, value)) put(expected, path, got);
  return isDeepStrictEqual(expected, edited?.data) ? edited : undefined;
}

/** Likewise, without what is at this path inside the item, and without the keys that this leaves empty. */
export function withoutValue(file: Properties, item: Item, inside: Path): Properties | undefined {
  const path = [...item.path, ...inside];
  const expected = structuredClone(file.data);
  const [holder, key = ""] = [Object(valueAt(expected, path.slice(0, -1))), path.at(-1)];
  if (inside.length > 1 && Object.keys(holder).length === 1) return withoutValue(file, item, inside.slice(0, -1));
  if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else delete holder[key];
  const edited = reread(removeIn(file.text, file.document, path));
  return isDeepStrictEqual(expected, edited?.data) ? edited : undefined;
}

const reread = (text: string | undefined) => (text === undefined ? undefined : readProperties(text));

function put(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const holder = Object(data ?? (typeof key === "number" ? [] : {}));
  const inner = put(valueAt(holder, [key]), rest, value);
  return Object.defineProperty(holder, key, { value: inner, enumerable: true, writable: true, configurable: true });
}
