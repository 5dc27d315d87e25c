import { isDeepStrictEqual } from "node:util";
import { isScalar } from "yaml";
import { sameText } from "../../sources/approved-text.js";
import type { AsFound } from "../../sources/sources.js";
import { splice, valueAt } from "./edit-yaml.js";
import { columnAt, type Place, type Spot } from "./places.js";
import { type Properties, readProperties, withoutValue, withValue } from "./properties.js";
import { end, start } from "./write-yaml.js";

// A revert should leave a file as it was before the export. The file no longer shows how that was, so it is remembered.

const MOST_SPELLINGS = 5;

type Spelling = NonNullable<AsFound["spellings"]>[number];

/** With the way that the spot's text is written now, before an edit. */
export function withSpelling(found: AsFound, { place: { file }, at, text }: Spot): AsFound {
  const span = spanOf(file, at);
  if (!span || text === "") return found;
  const others = (found.spellings ?? []).filter(({ jinja }) => !sameText(jinja, text));
  return { ...found, spellings: [...others, { jinja: text, yaml: span.yaml }].slice(-MOST_SPELLINGS) };
}

/** The file with the spot's text in the quotes and lines that it once had, where it still reads the same. */
export function respelled({ place: { file }, at }: Spot, { jinja, yaml }: Spelling): Properties | undefined {
  const span = spanOf(file, at);
  const edited = span && readProperties(splice(file.text, span.from, span.yaml.length, yaml));
  if (!edited || valueAt(edited.data, at) !== jinja) return undefined;
  const [now, then] = [file, edited].map((one) => withValue(one, at, "-")?.data);
  return now && isDeepStrictEqual(now, then) ? edited : undefined;
}

function spanOf({ document, text }: Properties, at: Spot["at"]): { from: number; yaml: string } | undefined {
  const node = document.getIn(at, true);
  return isScalar(node) ? { from: start(node), yaml: text.slice(start(node), end(node)).trimEnd() } : undefined;
}

/** Whether the column's entry is missing, has only its name, or has more, if only a comment. */
export function entryOf(place: Place, column: string): "missing" | "bare" | "filled" {
  const { own } = columnAt(place, column);
  if (!own) return "missing";
  const { document, text } = place.file;
  const name = document.getIn([...own.path, "name"], true);
  return Object.keys(own.fields).length === 1 && !/^.*#/.test(text.slice(end(name))) ? "bare" : "filled";
}

export function withoutEntry(place: Place, column: string): Properties | undefined {
  const path = columnAt(place, column).own?.path;
  return path && withoutValue(place.file, { path: path.slice(0, -2), fields: {} }, path.slice(-2));
}

/** Whether the file does no more than name the node. */
export function isBareFile({ file, entry }: Place): boolean {
  const { version: _, ...rest } = file.data;
  return (
    !file.text.includes("#") && isDeepStrictEqual(rest, { [String(entry.path[0])]: [{ name: entry.fields.name }] })
  );
}
