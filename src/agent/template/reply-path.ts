import { z } from "zod";
import { isRecord } from "../../core/collections.js";
import { count, quotedList } from "../../core/prose.js";

/** `.name`, `[0]`, `["any name"]` or `[name=value]`. */
const PART = /\.([^.[\]\s?*]+)|\[(-?\d+)\]|\[["']([^"']*)["']\]|\[(\w+)=["']?([^\]"']*)["']?\]/gy;
const MAX_NAMES_SHOWN = 12;

interface Part {
  readonly text: string;
  pick(from: unknown): unknown;
}

function partsOf(path: string): Part[] | undefined {
  const bare = path.replace(/^\$(?=[.[?]|$)|\?$/g, "");
  const text = /^[^.[]/.test(bare) ? `.${bare}` : bare;
  const parts = [...text.matchAll(PART)].map(([whole, name, index, quoted, field, wanted]): Part => {
    const key = name ?? index ?? quoted ?? "";
    const pick = (from: unknown): unknown => {
      if (!Array.isArray(from)) return isRecord(from) && Object.hasOwn(from, key) ? from[key] : undefined;
      if (field) return from.findLast((item) => isRecord(item) && String(item[field]) === wanted);
      return /^-?\d+$/.test(key) ? from.at(Number(key)) : undefined;
    };
    return { text: whole, pick };
  });
  return parts.map((part) => part.text).join("") === text ? parts : undefined;
}

/** A place in a JSON reply. `$` is all of it, and a last `?` says that a reply may lack it. */
export const replyPath = z
  .string("expected a path, such as result.sql")
  .trim()
  .refine((path) => path !== "" && partsOf(path) !== undefined, "expected a path, such as result.queries[0].sql");

export interface Followed {
  /** Undefined where the reply has nothing there. */
  readonly value: unknown;
  /** What the path went through, from the whole reply on. */
  readonly through: readonly unknown[];
  /** As much of the path as the reply has. */
  readonly reached: string;
}

export function follow(reply: unknown, path: string): Followed {
  const through: unknown[] = [];
  let [value, reached] = [reply, ""];
  for (const { text, pick } of partsOf(path) ?? []) {
    through.push(value);
    value = pick(value);
    if (value === undefined) break;
    reached += text;
  }
  return { value, through, reached: reached.replace(/^\./, "") };
}

/** What stands where the path ended, by its kind and its fields' names. A reply's values may be personal. */
export function whatIsThere({ value, through, reached }: Followed): string {
  return `${reached === "" ? "The reply" : `"${reached}"`} ${shapeOf(value === undefined ? through.at(-1) : value)}.`;
}

function shapeOf(value: unknown): string {
  if (value === null) return "is null";
  if (typeof value === "string") return "is text";
  if (Array.isArray(value))
    return `is a list of ${count(value.length, "item")}${value.length > 0 ? `, and the first ${shapeOf(value[0])}` : ""}`;
  if (!isRecord(value)) return `is a ${typeof value}`;
  const all = Object.keys(value);
  const names = all.filter((name) => /^[\w-]{1,40}$/.test(name)).slice(0, MAX_NAMES_SHOWN);
  if (names.length === 0) return `has ${count(all.length, "field")}`;
  return `has ${quotedList(names)}${all.length > names.length ? `, and ${all.length - names.length} more` : ""}`;
}

/** The path of the first text that fits. It looks inside a list only `intoLists`, and then at its first items. */
export function findText(
  value: unknown,
  fits: (text: string) => boolean,
  intoLists: boolean,
  at = "",
): string | undefined {
  if (typeof value === "string") return fits(value) ? at.replace(/^\./, "") || "$" : undefined;
  if (at.length > 100) return undefined;
  const inner: [string, unknown][] = isRecord(value)
    ? Object.entries(value).flatMap(([name, item]) => (/^[\w-]+$/.test(name) ? [[`.${name}`, item]] : []))
    : Array.isArray(value) && intoLists
      ? value.slice(0, 5).map((item, i) => [`[${i}]`, item])
      : [];
  for (const [part, item] of inner.slice(0, 100)) {
    const found = findText(item, fits, intoLists, at + part);
    if (found) return found;
  }
  return undefined;
}
