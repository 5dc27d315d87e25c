import { z } from "zod";
import { groupBy, unique } from "../../core/collections.js";
import { tableName } from "../../core/names.js";
import { fileError } from "../../io/text-file.js";
import { datasetUrn, describeUrn, urnPart } from "../datahub/urns.js";
import { EMPTY_NODE } from "../lineage/node.js";
import type { AssetEntry, Entry } from "./entry.js";

// Loose on purpose: these hold from manifest v4 on, and unknown keys are ignored.
const text = z.string().catch("");
const texts = z.union([z.array(z.string()), z.string().transform((item) => [item])]).catch([]);
const meta = z
  .object({ owner: texts, contains_pii: z.boolean().catch(false), pii: z.boolean().catch(false) })
  .catch({ owner: [], contains_pii: false, pii: false });
const described = {
  description: text,
  tags: texts,
  meta,
  config: z.object({ materialized: text, meta, tags: texts }).nullish(),
};
const node = z.object({
  ...described,
  resource_type: text,
  name: text,
  alias: text,
  identifier: text,
  database: text,
  schema: text,
  group: text,
  columns: z.record(z.string(), z.object({ ...described, name: z.string(), data_type: text })).catch({}),
  depends_on: z.object({ nodes: texts }).catch({ nodes: [] }),
  test_metadata: z
    .object({ name: text, kwargs: z.object({ to: text, field: text }) })
    .nullish()
    .catch(null),
  column_name: text,
  attached_node: text,
});
const manifestFile = z.object({
  nodes: z.record(z.string(), node),
  sources: z.record(z.string(), node).default({}),
  exposures: z
    .record(
      z.string(),
      z.object({
        name: text,
        label: text,
        tags: texts,
        owner: z.object({ name: text, email: texts }),
        depends_on: z.object({ nodes: texts }),
      }),
    )
    .catch({}),
  groups: z.record(z.string(), z.object({ name: text, owner: z.object({ name: text, email: texts }) })).catch({}),
});
const built = z.object({
  metadata: z.object({ type: text, schema: text, name: text, comment: text }),
  columns: z.record(z.string(), z.object({ name: z.string(), type: text, comment: text, index: z.number().catch(0) })),
});
const catalogFile = z.object({ nodes: z.record(z.string(), built), sources: z.record(z.string(), built).default({}) });

type Node = z.infer<typeof node>;

export interface Artifact {
  readonly path: string;
  readonly value: unknown;
}

/** "manifest", "catalog", "run-results" and so on. Undefined for a file that dbt did not write. */
export function dbtArtifactKind(value: unknown): string | undefined {
  const version = z.object({ metadata: z.object({ dbt_schema_version: z.string() }) }).safeParse(value).data
    ?.metadata.dbt_schema_version;
  return version?.split("/").at(-2);
}

export function readArtifact<T>({ path, value }: Artifact, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw fileError(
    path,
    null,
    `not a dbt artifact that Metamend can read, at "${parsed.error.issues[0]?.path.join(".")}".`,
  );
}

/** The manifest says what people wrote. The catalog says what the warehouse had when dbt last looked. */
export function dbtEntries(manifest: Artifact | undefined, catalog: Artifact | undefined): Entry[] {
  const seen = catalog && readArtifact(catalog, catalogFile);
  const relations = new Map(Object.entries({ ...seen?.nodes, ...seen?.sources }));
  const structure = [...relations.values()].flatMap(({ metadata, columns }): Entry[] => {
    const asset = {
      path: catalog?.path ?? "",
      line: null,
      about: "asset",
      table: tableName([metadata.schema, metadata.name].filter(Boolean)),
    } as const;
    return [
      { ...asset, column: null, type: /view/i.test(metadata.type) ? "view" : "table", description: metadata.comment },
      ...Object.values(columns)
        .sort((a, b) => a.index - b.index)
        .map(({ name, type, comment }) => ({ ...asset, column: name, type, description: comment })),
    ];
  });
  if (!manifest) return structure;

  const { nodes, sources, groups, exposures } = readArtifact(manifest, manifestFile);
  const all = new Map(Object.entries({ ...nodes, ...sources }));
  const tests = Object.values(nodes).filter(({ test_metadata, column_name }) => test_metadata && column_name);
  const checks = groupBy(
    Object.values(nodes).flatMap((test) =>
      test.resource_type === "test"
        ? (test.attached_node ? [test.attached_node] : test.depends_on.nodes).map((on) => ({ on, test }))
        : [],
    ),
    ({ on }) => on,
  );
  const shown = Object.entries(exposures).map(([id, { name, label, tags, owner, ...exposure }]): Entry => {
    const urn = `urn:li:dashboard:(dbt,${urnPart(id)})`;
    const links = parentsOf(exposure, all).map((parent) => ({ from: urnOf(parent), to: urn }));
    const node = {
      ...EMPTY_NODE,
      ...describeUrn(urn),
      name: label || name,
      tags,
      owners: owner.name ? [owner.name] : owner.email,
      links,
    };
    return { path: manifest.path, line: null, about: "node", urn, node };
  });
  const written = [...all].flatMap(([id, item]): Entry[] => {
    if (!isRelation(item)) return [];
    const asset = { path: manifest.path, line: null, about: "asset", table: nameOf(item) } as const;
    const owner = Object.values(groups).find(({ name }) => name === item.group)?.owner;
    const owners = [
      ...item.meta.owner,
      ...(item.config?.meta.owner ?? []),
      ...(owner?.name ? [owner.name] : (owner?.email ?? [])),
    ];
    const node = {
      ...EMPTY_NODE,
      ...describeUrn(urnOf(item)),
      ...{ dbtId: id, table: nameOf(item), owners: unique(owners), tags: unique(tagsOf(item)) },
      columns: Object.values(relations.get(id)?.columns ?? {}).map(({ name, type }) => ({ name, type })),
      assertions: (checks.get(id) ?? []).map(({ test }) => ({ name: test.name, column: test.column_name || null })),
      links: parentsOf(item, all).map((parent) => ({ from: urnOf(parent), to: urnOf(item) })),
    };
    return [
      { path: manifest.path, line: null, about: "node", urn: node.urn, node },
      {
        ...asset,
        column: null,
        description: item.description.trim(),
        tags: tagsOf(item),
        owners,
        upstream: parentsOf(item, all).map(nameOf),
        ...keysFromTests(id, tests, all),
      },
      ...Object.values(item.columns).map((column) => ({
        ...asset,
        column: column.name.replace(/^["`](.*)["`]$/, "$1"),
        type: column.data_type,
        description: column.description.trim(),
        tags: tagsOf(column),
        mustExist: relations.has(id),
      })),
    ];
  });
  return [...structure, ...written, ...shown];
}

function isRelation({ resource_type, config }: Node): boolean {
  return ["model", "seed", "snapshot", "source"].includes(resource_type) && config?.materialized !== "ephemeral";
}

function nameOf({ schema, alias, identifier, name }: Node): string {
  return tableName([schema, identifier || alias || name].filter(Boolean));
}

/** As DataHub's own dbt ingestion names it. */
function urnOf({ database, schema, alias, identifier, name }: Node): string {
  return datasetUrn({
    platform: "dbt",
    path: [database, schema, identifier || alias || name].filter(Boolean),
    environment: "PROD",
  });
}

function tagsOf({ tags, meta: own, config }: Pick<Node, "tags" | "meta" | "config">): string[] {
  const personal = [own, config?.meta].some((item) => item?.pii || item?.contains_pii);
  return [...tags, ...(config?.tags ?? []), ...(personal ? ["pii"] : [])];
}

/** Looks through ephemeral models, which are no tables. */
function parentsOf(item: Pick<Node, "depends_on">, all: ReadonlyMap<string, Node>): Node[] {
  return item.depends_on.nodes
    .flatMap((id) => all.get(id) ?? [])
    .flatMap((parent) => (isRelation(parent) ? parent : parentsOf(parent, all)));
}

/** Warehouses that dbt builds seldom declare keys, and dbt's tests say the same thing. */
function keysFromTests(
  id: string,
  tests: readonly Node[],
  all: ReadonlyMap<string, Node>,
): Pick<AssetEntry, "primaryKey" | "foreignKeys"> {
  const own = tests.filter(({ depends_on }) => depends_on.nodes.includes(id));
  const tested = (name: string): string[] =>
    own.filter((test) => test.test_metadata?.name === name).map((test) => test.column_name);
  const [key, another] = tested("unique").filter((column) => tested("not_null").includes(column));
  const foreignKeys = own.flatMap(({ test_metadata, column_name, depends_on }) => {
    // Such a test depends on both of its tables, and `to` names the parent: ref('customers').
    const to =
      test_metadata?.name === "relationships" &&
      /['"]([^'"]+)['"]\s*(?:,\s*v\w*\s*=.*)?\)/.exec(test_metadata.kwargs.to)?.[1];
    const parentId = depends_on.nodes.find((other) => all.get(other)?.name === to);
    const parent = all.get(parentId ?? "");
    if (!parent || !test_metadata || (parentId === id && depends_on.nodes.length > 1)) return [];
    return { columns: [column_name], table: nameOf(parent), references: [test_metadata.kwargs.field] };
  });
  return { primaryKey: key && !another ? [key] : [], foreignKeys };
}
