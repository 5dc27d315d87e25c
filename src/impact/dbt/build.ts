import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { type Artifact, dbtArtifactKind, readArtifact } from "../../catalog/dbt/dbt-entries.js";
import { parseDbtJson } from "../../catalog/dbt/json.js";
import { catalogFile, type DbtNode, isRelation, manifestFile } from "../../catalog/dbt/shapes.js";
import { part, text } from "../../catalog/loose-shapes.js";
import { groupBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { fileIdentity } from "../../io/files/file-identity.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";

const texts = z.array(z.string()).catch([]);
const anything = z.record(z.string(), z.unknown()).catch({});
const byId = <T>(item: z.ZodType<T>) => z.record(z.string(), item).catch({});

/** What only a comparison needs of a node. Before dbt 1.3, its code was called SQL. */
const written = z
  .object({
    ...{ raw_code: text, raw_sql: text, compiled_code: text, compiled_sql: text, language: text },
    ...{ relation_name: text, deprecation_date: text, unrendered_schema: text, config: anything },
    ...{ unrendered_config: anything, checksum: part({ name: text, checksum: text }) },
    ...{ depends_on: part({ macros: texts }), contract: part({ enforced: z.boolean().catch(false) }) },
  })
  .transform((node) => ({
    raw: node.raw_code || node.raw_sql,
    compiled: node.compiled_code || node.compiled_sql,
    isPython: node.language === "python",
    relation: node.relation_name,
    deprecation: node.deprecation_date.slice(0, 10),
    settings: node.config,
    unrendered: { schema: node.unrendered_schema || undefined, ...node.unrendered_config } as Record<string, unknown>,
    /** Null for a seed that is too large for dbt to hash. */
    digest: node.checksum.name === "path" ? null : node.checksum.checksum,
    macros: node.depends_on.macros,
    hasContract: node.contract.enforced,
  }));
const stamp = z.object({ metadata: part({ adapter_type: text, generated_at: text, invocation_id: text }) });
const codeFile = stamp.extend({
  nodes: byId(written),
  sources: byId(written),
  macros: byId(z.object({ name: text, macro_sql: text, depends_on: part({ macros: texts }) })),
  unit_tests: byId(z.looseObject({ name: text, depends_on: part({ nodes: texts }) })),
});

export interface BuildNode extends DbtNode, z.infer<typeof written> {
  readonly id: string;
  /** Undefined where catalog.json lacks it. */
  readonly built: readonly { readonly name: string; readonly type: string }[] | undefined;
}

/** What one run of dbt left in its target folder. */
export interface Build extends Pick<z.infer<typeof codeFile>, "metadata" | "macros" | "unit_tests"> {
  readonly manifest: Artifact;
  readonly catalog: Artifact | undefined;
  /** One command wrote both. */
  readonly isCatalogued: boolean;
  readonly parsed: z.infer<typeof manifestFile>;
  readonly nodes: ReadonlyMap<string, BuildNode>;
  /** Where a model goes that asks for no schema of its own. */
  readonly schema: string | undefined;
}

/** Each is given as a target folder, the project's folder above it, or the manifest itself. */
export function readBuilds(
  given: Record<"before" | "after", string>,
  limit: SizeLimit,
): Record<keyof typeof given, Build> {
  const [after, before] = [readBuild(given.after, limit), readBuild(given.before, limit)];
  if (fileIdentity(before.manifest.path) === fileIdentity(after.manifest.path))
    throw new InputError("usage", `Both builds are ${after.manifest.path}. Build the base branch into another folder.`);
  const [was, now] = [before, after].map(({ parsed }) => parsed.metadata.project_name);
  const names = new Set(relationsOf(before).map(({ name }) => name));
  const shared = relationsOf(after).filter(({ name }) => names.has(name));
  // A pull request may rename the project itself.
  if (was && now && was !== now && 2 * shared.length <= names.size)
    throw new InputError(
      "usage",
      `The builds are of two dbt projects, "${now}" and "${was}". Give two of the same one.`,
    );
  return { before, after };
}

function readBuild(given: string, limit: SizeLimit): Build {
  const manifest = readOne(manifestIn(given), "manifest", limit);
  const beside = join(dirname(manifest.path), "catalog.json");
  const catalog = existsSync(beside) ? readOne(beside, "catalog", limit) : undefined;
  const [parsed, code] = [readArtifact(manifest, manifestFile), readArtifact(manifest, codeFile)];
  const seen = catalog && readArtifact(catalog, catalogFile);
  const nodes = Object.entries({ ...parsed.nodes, ...parsed.sources }).map(([id, node]): BuildNode => {
    const columns = (seen?.nodes[id] ?? seen?.sources[id])?.columns;
    const built = columns && Object.values(columns).sort((a, b) => a.index - b.index);
    return { ...node, ...(code.nodes[id] ?? code.sources[id] ?? written.parse({})), id, built };
  });
  const plain = nodes.filter((node) => node.resource_type === "model" && !node.config.schema);
  const [commonest] = [...groupBy(plain, ({ schema }) => schema)].sort((a, b) => b[1].length - a[1].length);
  const isCatalogued =
    catalog !== undefined && stamp.parse(catalog.value).metadata.invocation_id === code.metadata.invocation_id;
  return {
    ...code,
    manifest,
    catalog,
    isCatalogued,
    parsed,
    nodes: new Map(nodes.map((n) => [n.id, n])),
    schema: commonest?.[0],
  };
}

function manifestIn(given: string): string {
  const found = statSync(given, { throwIfNoEntry: false });
  if (!found) throw fileError(given, null, "there is no such folder.");
  if (!found.isDirectory()) return given;
  const path = [given, join(given, "target")].map((dir) => join(dir, "manifest.json")).find(existsSync);
  if (path) return path;
  throw fileError(given, null, 'there is no manifest.json in it or in its target/. Run "dbt docs generate" first.');
}

function readOne(path: string, kind: string, limit: SizeLimit): Artifact {
  const value = parseDbtJson(path, readTextFile(path, limit));
  if (dbtArtifactKind(value) !== kind) throw fileError(path, null, `not a dbt ${kind}.`);
  return { path, value };
}

/** The tables and ephemeral models that a node reads, also through the latter. */
export function readBy(node: Pick<DbtNode, "depends_on">, build: Build): BuildNode[] {
  const found = new Set(node.depends_on.nodes);
  for (const id of found) {
    const parent = build.nodes.get(id);
    if (parent && !isRelation(parent)) for (const above of parent.depends_on.nodes) found.add(above);
  }
  return [...found].flatMap((id) => build.nodes.get(id) ?? []);
}

/** Its tables, each after those that it reads. */
export function relationsOf(build: Build): BuildNode[] {
  const [ordered, seen]: [BuildNode[], Set<string>] = [[], new Set()];
  const visit = (node: BuildNode): void => {
    if (seen.has(node.id) || !seen.add(node.id)) return;
    for (const parent of readBy(node, build)) visit(parent);
    if (isRelation(node)) ordered.push(node);
  };
  for (const node of [...build.nodes.values()].sort((a, b) => (a.id < b.id ? -1 : 1))) visit(node);
  return ordered;
}

/** The last part of its table's name. */
export function aliasOf({ identifier, alias, name }: DbtNode): string {
  return (identifier || alias || name).replace(/^["`](.*)["`]$/, "$1");
}

/** As dbt's own commands name it. */
export function modelName({ name, version, source_name }: DbtNode): string {
  return [source_name, name, version && `v${version}`].filter(Boolean).join(".");
}

/** A value of the manifest, to compare or to search. A number is the same however it was written or read. */
export function asText(value: unknown): string {
  return JSON.stringify(value ?? null, (_, item: unknown) =>
    typeof item === "bigint" || typeof item === "number" ? String(item) : item,
  );
}
