export interface DatasetId {
  readonly platform: string;
  /** The dotted name in parts: `[instance.]database.schema.table`, or fewer. */
  readonly path: readonly string[];
  readonly environment: string;
}

/** Inside a URN, only these three are escaped. */
export function urnPart(text: string): string {
  return text.replace(/[,()]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

export const termUrn = (name: string): string => `urn:li:glossaryTerm:${urnPart(name)}`;
export const tagUrn = (name: string): string => `urn:li:tag:${urnPart(name)}`;
/** An owner with an email address is taken for a person, and any other for a group. */
export const ownerUrn = (name: string): string =>
  `urn:li:${name.includes("@") ? "corpuser" : "corpGroup"}:${urnPart(name)}`;

export function isUrnOf(kind: "glossaryTerm" | "document", urn: string): boolean {
  return urn.startsWith(`urn:li:${kind}:`);
}

export function datasetUrn({ platform, path, environment }: DatasetId): string {
  return `urn:li:dataset:(urn:li:dataPlatform:${platform},${urnPart(path.join("."))},${environment})`;
}

export function parseDatasetUrn(urn: string): DatasetId | undefined {
  const [, platform, name, environment] =
    /^urn:li:dataset:\(urn:li:dataPlatform:([^,]+),(.+),(\w+)\)$/s.exec(urn) ?? [];
  return platform && name && environment ? { platform, path: unescapePart(name).split("."), environment } : undefined;
}

/** What follows the type, as in `urn:li:tag:pii`. The best name there is for an entity that has no other. */
export function urnId(urn: string): string {
  return unescapePart(urn.replace(/^urn:li:\w+:/, ""));
}

function unescapePart(text: string): string {
  return text.replace(/%2[C89]/g, decodeURIComponent);
}

/** `[version=2.0].[type=struct].address.[type=string].city` is `address.city`. Writes need the original. */
export function columnName(fieldPath: string): string {
  return fieldPath.startsWith("[version=") ? fieldPath.replace(/\[[^\]]*\]\.?/g, "").replace(/\.$/, "") : fieldPath;
}

/** Leaves out the fields inside a struct, which are no columns of the table. */
export function topLevel<T extends { readonly name: string }>(fields: readonly T[]): T[] {
  const names = new Set(fields.map(({ name }) => name));
  return fields.filter(
    ({ name }) => name !== "" && !(name.includes(".") && names.has(name.slice(0, name.indexOf(".")))),
  );
}

/** What can be told of any asset from its URN alone. */
export function describeUrn(urn: string): { urn: string; name: string; kind: string; platform: string } {
  const dataset = parseDatasetUrn(urn);
  const platform = /\((?:urn:li:dataPlatform:)?([\w-]+),/.exec(urn)?.[1] ?? "";
  const name = dataset?.path.at(-1) ?? unescapePart(/,([^,]+)\)$/.exec(urn)?.[1] ?? urnId(urn));
  return { urn, name, kind: urn.split(":")[2] ?? "", platform };
}

/** `urn:li:schemaField:(<asset>,<field>)` in its two parts. */
export function parseFieldUrn(urn: string): { urn: string; field: string } | undefined {
  const [, parent, field] = /^urn:li:schemaField:\((urn:li:.*?\)),(.*)\)$/s.exec(urn) ?? [];
  return parent && field ? { urn: parent, field: unescapePart(field) } : undefined;
}

/** Whether a platform's datasets are named `database.schema.table`, and not `database.table`. */
export function hasSchemas(platform: string): boolean {
  return !["mysql", "mariadb", "clickhouse", "hive", "athena", "glue"].includes(platform);
}
