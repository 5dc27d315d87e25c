import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findNamed } from "../../../core/names.js";
import { bareName } from "../shapes.js";
import type { Path } from "./edit-yaml.js";
import type { DbtProject } from "./project.js";
import {
  type Fields,
  type Item,
  itemsOf,
  type Properties,
  readProperties,
  topOf,
  withoutValue,
  withValue,
} from "./properties.js";
import type { Resource } from "./resources.js";
import { newPropertiesFile } from "./write-yaml.js";

/** The YAML files by path, as the patch has left them so far. */
export type Files = Map<string, Properties>;

export interface Problem {
  readonly problem: string;
}

/** The entry of a model's version, a seed, a snapshot, a source's table or a metric. */
export interface Place {
  readonly id: string;
  readonly path: string;
  readonly file: Properties;
  readonly entry: Item;
  readonly version: Item | undefined;
}

/** Where one text is written, or would be. */
export interface Spot {
  readonly place: Place;
  /** As Jinja. */
  readonly text: string;
  /** The keys that lead to the text that it has now, which may be one that it inherits. */
  readonly at: Path;
  /** dbt renders a version's own description twice, and the first time knows no `doc()`. */
  readonly renderedTwice: boolean;
  /** The file with this text. Undefined if that would change anything else, as through a YAML anchor. */
  write(text: string): Properties | undefined;
}

export function placeId({
  kind,
  source,
  name,
  version,
}: Pick<Resource, "kind" | "source" | "name" | "version">): string {
  return [kind, source, name, version].join("\0");
}

export function placesIn([path, file]: readonly [string, Properties]): readonly Place[] {
  const of =
    (kind: string, source = "") =>
    (entry: Item): Place[] => {
      const versions = itemsOf(entry, "versions");
      return (versions.length > 0 ? versions : [undefined]).map((version) => ({
        id: placeId({ kind, source, name: String(entry.fields.name), version: String(version?.fields.v ?? "") }),
        ...{ path, file, entry, version },
      }));
    };
  return [
    ...["models", "seeds", "snapshots", "metrics"].flatMap((kind) => itemsOf(topOf(file), kind).flatMap(of(kind))),
    ...itemsOf(topOf(file), "sources").flatMap((source) =>
      itemsOf(source, "tables").flatMap(of("sources", String(source.fields.name))),
    ),
  ];
}

/** The YAML is searched, since a manifest's `patch_path` may be older than the files. */
export function placeOf(resource: Resource, project: DbtProject, files: Files): Place | Problem {
  const { id, kind, name, source } = resource;
  if (resource.package) return { problem: `It is ${id}, which belongs to the package ${resource.package}.` };
  const outdated = { problem: `The project's files do not match ${id} of its manifest. Run "dbt parse".` };
  const entries = [...files]
    .filter(([, { text }]) => text.includes(name))
    .flatMap(placesIn)
    .filter((one) => one.id.startsWith(placeId({ ...resource, version: "" })));
  const [first] = entries;
  const another = entries.find(({ entry }) => entry !== first?.entry);
  if (first && another) return { problem: `Both ${first.path} and ${another.path} describe ${id}.` };
  if (first) return entries.find((one) => one.id === placeId(resource)) ?? outdated;

  // dbt refuses a second entry for one node.
  const [unread] = [...project.broken].find(([, text]) => text.includes(name)) ?? [];
  if (unread) return { problem: `${unread} may describe it, and is not valid YAML in UTF-8.` };
  if (source || resource.version || !Object.values(project.files).some((paths) => paths.includes(resource.file)))
    return outdated;
  let path = posix.join(posix.dirname(resource.file), `${name}.yml`);
  while (files.has(path) || project.has(path)) path = posix.join(posix.dirname(path), `_${posix.basename(path)}`);
  const file = readProperties(newPropertiesFile(kind, name));
  return (file && placesIn([path, file])[0]) ?? outdated;
}

export function sharedByAnchor({ path }: Place): string {
  return `Writing it in ${path} would change something else too, as a YAML anchor does.`;
}

/** The description of the place itself, or of its column. */
export function descriptionAt(place: Place, column: string | null): Spot {
  const { file, entry, version } = place;
  const isOwn = version && (version.fields.description || itemsOf(entry, "versions").length > 1);
  const whole = { own: isOwn ? version : entry, shared: entry, add: undefined };
  const { own, shared, add } = column === null ? whole : columnAt(place, column);
  const from = own?.fields.description || column !== null ? (own ?? shared) : shared;
  return {
    place,
    text: String(from?.fields.description ?? ""),
    at: [...(from?.path ?? []), "description"],
    renderedTwice: version !== undefined && own === version,
    write(description) {
      if (!own) return add?.({ description });
      const isInherited = own === version && description === entry.fields.description;
      const without = description === "" || isInherited ? withoutValue(file, own, ["description"]) : undefined;
      return without ?? withValue(file, [...own.path, "description"], description);
    },
  };
}

interface ColumnPlace {
  /** The column's entry that is for this version alone. */
  readonly own: Item | undefined;
  /** Its entry for all versions, if this one takes that. Its tests run even where the version has its own. */
  readonly shared: Item | undefined;
  /** The file with an entry of its own, which has these fields. */
  add(fields: Fields): Properties | undefined;
}

export function columnAt({ file, entry, version }: Place, column: string): ColumnPlace {
  const holder = version ?? entry;
  const common = version && columnOf(entry, column);
  const users = itemsOf(entry, "versions").filter((other) => common && includes(other, String(common.fields.name)));
  const shared = users.some(({ fields }) => fields === version?.fields) ? common : undefined;
  return {
    own: columnOf(holder, column) ?? (users.length === 1 ? shared : undefined),
    shared,
    add(fields) {
      // A version's column stands in place of the shared one.
      const { name = column, description, tests: _, data_tests: __, ...rest } = shared?.fields ?? {};
      const { columns } = holder.fields;
      const path = [...holder.path, "columns", Array.isArray(columns) ? columns.length : 0];
      const words = fields.description ?? description;
      return withValue(file, path, { name, ...(words ? { description: words } : {}), ...rest, ...fields });
    },
  };
}

/** The file without a version's own entry for the column, once that says no more than the shared one. */
export function withoutCopy(place: Place, column: string): Properties | undefined {
  const { own, shared } = columnAt(place, column);
  const { tests: _, data_tests: __, ...inherited } = shared?.fields ?? {};
  const isCopy = own && place.version && own.fields !== shared?.fields && isDeepStrictEqual(own.fields, inherited);
  return isCopy ? withoutValue(place.file, place.version, own.path.slice(-2)) : undefined;
}

export function columnsAt({ entry, version }: Place): string[] {
  return [entry, version ?? []]
    .flat()
    .flatMap(namedColumns)
    .map(({ name }) => name);
}

function namedColumns(holder: Item): (Item & { name: string })[] {
  const columns = itemsOf(holder, "columns").filter(({ fields }) => "name" in fields);
  return columns.map((item) => ({ ...item, name: bareName(String(item.fields.name)) }));
}

function columnOf(holder: Item, column: string): Item | undefined {
  return findNamed(namedColumns(holder), column);
}

function includes(version: Item, column: string): boolean {
  const { include, exclude } = itemsOf(version, "columns").find(({ fields }) => "include" in fields)?.fields ?? {};
  const lists = (names: unknown): boolean => Array.isArray(names) && names.includes(column);
  return (lists(include) || !Array.isArray(include)) && !lists(exclude);
}
