import { z } from "zod";
import { groupBy, unique } from "../../core/collections.js";
import { tableName } from "../../core/names.js";
import { fileError } from "../../io/files/file-error.js";
import { datasetUrn, urnPart } from "../datahub/urns.js";
import type { Entry } from "../import/entry.js";
import { linksOf } from "../lineage/derive.js";
import { bareNode, type Node } from "../lineage/node.js";
import { keyReader, readByTest } from "./keys.js";
import { dbtLineage, type ModelLineage } from "./lineage/dbt-lineage.js";
import { bareName, catalogFile, type DbtNode, isRelation, manifestFile, nameOf, tagsOf } from "./shapes.js";
import { withoutArguments } from "./test-name.js";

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
  const where = parsed.error.issues[0]?.path.join(".");
  throw fileError(path, null, `not a dbt artifact that Metamend can read, at "${where}".`);
}

/** The manifest says what people wrote. The catalog says what the warehouse had when dbt last looked. */
export function dbtEntries(manifest: Artifact | undefined, catalog: Artifact | undefined): Entry[] {
  const seen = catalog && readArtifact(catalog, catalogFile);
  const relations = new Map(Object.entries({ ...seen?.nodes, ...seen?.sources }));
  const structure = [...relations.values()].flatMap(({ metadata, columns }): Entry[] => {
    const table = tableName([metadata.schema, metadata.name].filter(Boolean));
    const asset = {
      path: catalog?.path ?? "",
      origin: { format: "dbt-catalog", name: "" },
      about: "asset",
      table,
    } as const;
    return [
      { ...asset, column: null, type: /view/i.test(metadata.type) ? "view" : "table", description: metadata.comment },
      ...Object.values(columns)
        .sort((a, b) => a.index - b.index)
        .map(({ name, type, comment }) => ({ ...asset, column: name, type, description: comment })),
    ];
  });
  if (!manifest) return structure;

  const project = readArtifact(manifest, manifestFile);
  const { metadata, nodes, sources, groups, exposures } = project;
  const all = new Map(Object.entries({ ...nodes, ...sources }));
  const origin = { format: "dbt", name: metadata.project_name } as const;
  const keysOf = keyReader(all);
  const tested = Object.values(nodes)
    .filter(({ resource_type }) => resource_type === "test")
    .flatMap((test) =>
      readByTest(test, all).map((read) => ({ ...read, name: withoutArguments(test.name, test.column_name) })),
    );
  const checks = groupBy(tested, ({ on }) => on);
  const { path } = manifest;
  const linksTo = (to: string, parents: DbtNode[]) => parents.map((parent) => ({ from: urnOf(parent), to }));
  const lineage = dbtLineage(manifest.value, catalog?.value);
  const shown = Object.entries(exposures).map(([id, { name, label, tags, owner, ...exposure }]): Entry => {
    const urn = `urn:li:dashboard:(dbt,${urnPart(id)})`;
    const links = linksTo(urn, parentsOf(exposure, all));
    return { path, about: "node", urn, node: { ...bareNode(urn), name: label || name, tags, owners: owner, links } };
  });
  const written = [...all].flatMap(([id, item]): Entry[] => {
    if (!isRelation(item)) return [];
    const [urn, table, tags, parents] = [urnOf(item), nameOf(item), tagsOf(item), parentsOf(item, all)];
    const asset = { path, origin, about: "asset", table } as const;
    const group = Object.values(groups).find(({ name }) => name === item.group);
    const owners = [...item.meta.owner, ...item.config.meta.owner, ...(group?.owner ?? [])];
    const derived = lineage.get(id);
    const node = {
      ...bareNode(urn),
      ...{ dbtId: id, table, owners: unique(owners), tags: unique(tags) },
      columns: columnsOf(Object.values(relations.get(id)?.columns ?? {}), derived),
      columnTags: Object.values(item.columns)
        .map((column) => ({ name: bareName(column.name), tags: tagsOf(column) }))
        .filter((column) => column.tags.length > 0),
      assertions: (checks.get(id) ?? []).map(({ name, column }) => ({ name, column })),
      links: derived
        ? linksOf(urn, derived).map((link) => ({ ...link, from: urnOf(all.get(link.from) ?? item) }))
        : linksTo(urn, parents),
    };
    const terms = [...new Map([...item.meta.terms, ...item.config.meta.terms])];
    return [
      { path, about: "node", urn, node },
      ...terms.map(([name, definition]): Entry => ({ path, origin, about: "term", name, definition })),
      {
        ...asset,
        column: null,
        description: item.description.trim(),
        tags,
        owners,
        terms: terms.map(([name]) => name),
        upstream: parents.map(nameOf),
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
  return [...structure, ...written, ...shown, { path, origin, about: "manifest", manifest: project }];
}

/** Those that dbt saw in the warehouse, or else those that the model's SQL gives. */
function columnsOf(seen: Node["columns"], derived: ModelLineage | undefined): Node["columns"] {
  if (seen.length > 0 || !derived?.complete) return seen.map(({ name, type }) => ({ name, type }));
  return derived.columns.map(({ name }) => ({ name, type: "" }));
}

/** As DataHub's own dbt ingestion names it. */
function urnOf({ database, schema, alias, identifier, name }: DbtNode): string {
  const path = [database, schema, identifier || alias || name].filter(Boolean);
  return datasetUrn({ platform: "dbt", path, environment: "PROD" });
}

/** Looks through ephemeral models, which are no tables. */
function parentsOf(item: Pick<DbtNode, "depends_on">, all: ReadonlyMap<string, DbtNode>): DbtNode[] {
  return item.depends_on.nodes
    .flatMap((id) => all.get(id) ?? [])
    .flatMap((parent) => (isRelation(parent) ? parent : parentsOf(parent, all)));
}
