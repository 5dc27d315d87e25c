import { isDeepStrictEqual } from "node:util";
import { type Document, parseDocument } from "yaml";
import { isRecord } from "../../../core/collections.js";
import { findNamed } from "../../../core/names.js";
import { sameText } from "../../sources/approved-text.js";
import { bareName } from "../shapes.js";
import { addColumn, setDescription } from "./edit-yaml.js";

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
  readonly path: readonly (string | number)[];
  readonly fields: Fields;
}

/** Where one description is written, or would be. */
interface Spot {
  /** As Jinja. */
  readonly description: string;
  /** dbt renders a version's own description twice, and the first time knows no `doc()`. */
  readonly renderedTwice: boolean;
  /** The file with this description. Undefined if that would change anything else, as through a YAML anchor. */
  write(description: string): Properties | undefined;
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

/** The description of a model, seed, snapshot or source table, or of its column. `version` is one of `entry`'s. */
export function findSpot(file: Properties, entry: Item, version: Item | undefined, column: string | null): Spot {
  const alone = itemsOf(entry, "versions").length <= 1;
  const at = (item: Item, inherited?: Item): Spot => ({
    description: String(item.fields.description || (inherited?.fields.description ?? "")),
    renderedTwice: item === version,
    write(description) {
      const text = setDescription(file.text, file.document.getIn(item.path, true), description);
      return checked(file, text, { path: item.path, fields: { ...item.fields, description } });
    },
  });
  if (column === null) return version && (version.fields.description || !alone) ? at(version, entry) : at(entry);

  const own = columnOf(version ?? entry, column);
  if (own) return at(own);
  const shared = version && columnOf(entry, column);
  const users = itemsOf(entry, "versions").filter((other) => shared && inherits(other, String(shared.fields.name)));
  const inherited = users.some(({ fields }) => fields === version?.fields) ? shared : undefined;
  if (inherited && users.length === 1) return at(inherited);

  // A version's column stands in place of the shared one, whose tests still run.
  const { name = column, description: old, tests: _, data_tests: __, ...rest } = inherited?.fields ?? {};
  const { path, fields } = version ?? entry;
  return {
    description: String(old ?? ""),
    renderedTwice: false,
    write(description) {
      const added = { name, description, ...rest };
      const columns = [...(Array.isArray(fields.columns) ? fields.columns : []), added];
      const text = addColumn(file.text, file.document.getIn(path, true), added);
      return checked(file, text, { path, fields: { ...fields, columns } });
    },
  };
}

function columnOf(holder: Item, column: string): Item | undefined {
  const columns = itemsOf(holder, "columns").filter(({ fields }) => "name" in fields);
  const named = columns.map((item) => ({ ...item, name: bareName(String(item.fields.name)) }));
  return findNamed(named, column);
}

function inherits(version: Item, column: string): boolean {
  const { include, exclude } = itemsOf(version, "columns").find(({ fields }) => "include" in fields)?.fields ?? {};
  const lists = (names: unknown): boolean => Array.isArray(names) && names.includes(column);
  return !columnOf(version, bareName(column)) && (lists(include) || !Array.isArray(include)) && !lists(exclude);
}

/** The edited file, if it differs from the old one only by having these fields at this path. */
function checked(old: Properties, text: string | undefined, { path, fields }: Item): Properties | undefined {
  const edited = text === undefined ? undefined : readProperties(text);
  const [expected, found] = [old.data, edited?.data].map((data) => structuredClone(data));
  const follow = (data: unknown): Fields =>
    path.reduce((inner: Fields, key) => Object(inner[key]), Object(data) as Fields);
  Object.assign(follow(expected), fields);
  // A block scalar lays the same words out in its own way.
  const [wanted, got] = [follow(expected), follow(found)];
  if (typeof got.description === "string" && sameText(got.description, String(wanted.description)))
    wanted.description = got.description;
  return isDeepStrictEqual(expected, found) ? edited : undefined;
}
