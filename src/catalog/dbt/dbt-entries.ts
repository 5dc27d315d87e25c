import { z } from "zod";
import { groupBy, unique } from "../../core/collections.js";
import { tableName } from "../../core/names.js";
import { fileError } from "../../io/files/text-file.js";
import { datasetUrn, describeUrn, urnPart } from "../datahub/urns.js";
import type { Entry } from "../import/entry.js";
import { EMPTY_NODE } from "../lineage/node.js";
import { keyReader } from "./keys.js";
import { bareName, catalogFile, type DbtNode, isRelation, manifestFile, nameOf } from "./shapes.js";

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
      origin: { format: "dbt-catalog", name: "" },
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

  const { metadata, nodes, sources, groups, exposures } = readArtifact(manifest, manifestFile);
  const all = new Map(Object.entries({ ...nodes, ...sources }));
  const origin = { format: "dbt", name: metadata.project_name } as const;
  const keysOf = keyReader(all);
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
    const asset = { path: manifest.path, line: null, origin, about: "asset", table: nameOf(item) } as const;
    const owner = Object.values(groups).find(({ name }) => name === item.group)?.owner;
    const owners = [
      ...item.meta.owner,
      ...item.config.meta.owner,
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
        ...keysOf(id),
        complete: true,
        customSchema: item.config.schema,
      },
      ...Object.values(item.columns).map((column) => ({
        ...asset,
        column: bareName(column.name),
        type: column.data_type,
        description: column.description.trim(),
        tags: tagsOf(column),
        mustExist: relations.has(id),
      })),
    ];
  });
  return [...structure, ...written, ...shown];
}

/** As DataHub's own dbt ingestion names it. */
function urnOf({ database, schema, alias, identifier, name }: DbtNode): string {
  return datasetUrn({
    platform: "dbt",
    path: [database, schema, identifier || alias || name].filter(Boolean),
    environment: "PROD",
  });
}

function tagsOf(item: DbtNode | DbtNode["columns"][string]): string[] {
  const personal =
    item.meta.personal || item.config.meta.personal || ("source_meta" in item && item.source_meta.personal);
  return [...item.tags, ...item.config.tags, ...(personal ? ["pii"] : [])];
}

/** Looks through ephemeral models, which are no tables. */
function parentsOf(item: Pick<DbtNode, "depends_on">, all: ReadonlyMap<string, DbtNode>): DbtNode[] {
  return item.depends_on.nodes
    .flatMap((id) => all.get(id) ?? [])
    .flatMap((parent) => (isRelation(parent) ? parent : parentsOf(parent, all)));
}
