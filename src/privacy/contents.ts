import { isRecord } from "../core/collections.js";
import { is, nameOf, tokenize } from "../sql/tokens.js";

// What a value or a type shows of itself.

export const MASK = "[masked]";

/** An email address, or a phone number in its international or its North American form. */
const CONTACT =
  /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,9}|(?<![\w:])\+\d[\d ().-]{7,18}\d|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b/gu;
/** A key of JSON, of JSON inside a string, of a STRUCT, a MAP or an hstore, or an XML element's or attribute's name. */
const KEY = /["']([^"'\\]{1,80})\\*["']\s*(?::|=>)|[{,<\s]([\w-]{1,80})=|<([\w:-]{1,80})[\s>]/g;
/** A form's fields are often a list of pairs, in which a name is itself a value: `{"key": "last_name", "value": "Lee"}`. */
const PAIR_KEY = /["'](?:key|name|field|label)\\*["']\s*:\s*\\*["']([^"'\\]{1,80})/gi;
const MAX_DEPTH = 20;

export function maskContacts(text: string): string {
  return text.replace(CONTACT, MASK);
}

export function hasContact(text: string): boolean {
  return text.search(CONTACT) >= 0;
}

/** The names of the fields in a document, at any depth. None if the text is no document. */
export function keysIn(text: string): string[] {
  if (!/^\s*[[{("<]/.test(text)) return [];
  const keys = Array.from(text.matchAll(KEY), ([, quoted, bare, element]) => quoted ?? bare ?? element ?? "");
  const paired = keys.some(isValueKey) ? pairKeysIn(text) : [];
  return [...new Set([...keys, ...paired])];
}

function pairKeysIn(text: string): string[] {
  return Array.from(text.matchAll(PAIR_KEY), ([, key = ""]) => key);
}

function isValueKey(key: string): boolean {
  return key.toLowerCase() === "value";
}

/** A place in a value: the value itself, or a field at any depth. Lists add no level. */
export interface Place {
  readonly path: readonly string[];
  readonly type: string;
  readonly hasContact: boolean;
}

export function placesInValue(text: string): Place[] {
  try {
    return placesInJson(JSON.parse(text), []);
  } catch {
    const whole = { path: [], type: "", hasContact: hasContact(text) };
    return [whole, ...keysIn(text).map((key) => ({ ...whole, path: [key] }))];
  }
}

function placesInJson(value: unknown, path: readonly string[]): Place[] {
  if (Array.isArray(value)) return value.flatMap((item) => placesInJson(item, path));
  if (isRecord(value) && path.length < MAX_DEPTH)
    return Object.entries(value).flatMap(([key, item]) => [
      ...placesInJson(item, [...path, key]),
      ...(isValueKey(key)
        ? pairKeysIn(JSON.stringify(value)).map((name) => ({ path: [...path, key, name], type: "", hasContact: false }))
        : []),
    ]);
  if (typeof value === "number" || typeof value === "boolean") return [{ path, type: typeof value, hasContact: false }];
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const own = { path, type: "", hasContact: hasContact(text) };
  return [own, ...keysIn(text).map((key) => ({ ...own, path: [...path, key] }))];
}

/** The fields that a type such as `STRUCT(a INT, b STRUCT(c TEXT))[]` declares. */
export function placesInType(type: string): Place[] {
  const tokens = /struct|union/i.test(type) ? tokenize(type) : [];
  /** For each open bracket: whether it lists fields, and the one that is being read. */
  const open: { lists: boolean; field?: string }[] = [];
  return tokens.flatMap((token, i) => {
    const inner = open.at(-1);
    if (is(token, "(")) open.push({ lists: is(tokens[i - 1], "struct", "union") });
    if (is(token, ")")) open.pop();
    if (!inner?.lists || !is(tokens[i - 1], "(", ",")) return [];
    inner.field = type.slice(token.start, token.end).replaceAll('"', "");
    return { path: open.flatMap(({ field }) => field ?? []), type: nameOf(tokens[i + 1]) ?? "", hasContact: false };
  });
}

/** The places at or below a field. */
export function placesUnder<P extends Pick<Place, "path">>(places: readonly P[], fields: readonly string[]): P[] {
  return places.filter(({ path }) => fields.every((field, i) => path[i]?.toLowerCase() === field));
}

/** An engine's message opens in its own words, and any value comes after a colon, a quote or a bracket, or is a number. */
export function withoutValues(message: string): string {
  const [opening = ""] = /^[A-Za-z _/-]*/.exec(message) ?? [];
  return opening === message ? message : `${opening.trim()} ${MASK}`.trim();
}
