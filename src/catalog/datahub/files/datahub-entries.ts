import { groupBy, unique } from "../../../core/collections.js";
import { tableName } from "../../../core/names.js";
import type { Entry, Told } from "../../import/entry.js";
import { DBT } from "../location.js";
import { columnName, isUrnOf, parseDatasetUrn, parseFieldUrn, topLevel, urnId } from "../urns.js";
import { type EntityAspects, entityAspects } from "./aspects.js";
import { nodeOf } from "./nodes.js";
import type { Aspect } from "./parse.js";

type Entity = EntityAspects & { readonly urn: string; readonly path: string; readonly raw: object };

interface Names {
  /** None for a dataset that is not taken. */
  table(urn: string): string[];
  /** That of a term, tag or owner. */
  label(urn: string): string;
}

/** `platform`: the warehouse's. Where the files have datasets on it, those and their dbt nodes are the only ones taken. */
export function datahubEntries(aspects: readonly Aspect[], platform: string | undefined): Entry[] {
  const all = [...groupBy(aspects, (aspect) => aspect.urn)].map(([urn, own]): Entity => {
    const raw = Object.fromEntries(own.map(({ name, value }) => [name, value]));
    return { ...entityAspects.parse(raw), urn, raw, path: own[0].path };
  });
  const kept = all.filter(({ status }) => !status.removed);
  const byUrn = new Map(kept.map((entity) => [entity.urn, entity]));
  const narrowed = platform && kept.some(({ urn }) => parseDatasetUrn(urn)?.platform === platform);
  const names: Names = {
    table(urn) {
      const id = parseDatasetUrn(urn);
      return id && byUrn.has(urn) && (!narrowed || [platform, DBT].includes(id.platform)) ? [tableName(id.path)] : [];
    },
    label(urn) {
      const entity = byUrn.get(urn);
      const infos = [entity?.glossaryTermInfo, entity?.tagProperties, entity?.corpUserInfo, entity?.corpGroupInfo];
      return infos.map((info) => info?.displayName || info?.name).find(Boolean) ?? urnId(urn);
    },
  };
  const assertions = groupBy(kept.flatMap(assertionsIn), ({ on }) => on);
  const nodes = all.flatMap((entity): Entry | [] => {
    const { urn, path } = entity;
    if (entity.status.removed) return { path, about: "node", urn, node: null };
    const own = nodeOf(urn, entity);
    const node = own && {
      ...own,
      ...labelsOf([entity], names),
      owners: unique(entity.ownership.owners.map(names.label)),
      table: names.table(urn)[0] ?? null,
      assertions: (assertions.get(urn) ?? []).map(({ name, column }) => ({ name, column })),
    };
    return node ? { path, about: "node", urn, node } : [];
  });
  return [...kept.flatMap((entity) => toldBy(entity, names).map((told) => ({ ...told, path: entity.path }))), ...nodes];
}

function assertionsIn({ urn, assertionInfo }: Entity): { on: string; name: string; column: string | null }[] {
  const { type, description, ...kinds } = assertionInfo;
  return Object.values(kinds).flatMap(({ dataset, entity, nativeType, fields }) => {
    const [on, name] = [dataset || entity, description || nativeType || type || urn];
    const columns = fields.length > 0 ? fields.map((field) => parseFieldUrn(field)?.field ?? null) : [null];
    return on ? columns.map((column) => ({ on, name, column })) : [];
  });
}

function labelsOf(items: readonly Pick<Entity, "globalTags" | "glossaryTerms">[], { label }: Names) {
  return {
    tags: items.flatMap(({ globalTags }) => globalTags.tags.map(label)),
    terms: items.flatMap(({ glossaryTerms }) => glossaryTerms.terms.map(label)),
  };
}

function toldBy(entity: Entity, names: Names): Told[] {
  const { urn, glossaryTermInfo, queryProperties, querySubjects, documentInfo } = entity;
  if (isUrnOf("glossaryTerm", urn))
    return [{ about: "term", name: names.label(urn), definition: glossaryTermInfo.definition.trim() }];
  const { name, description, statement } = queryProperties;
  const queries = [{ name, description, sql: statement.value }];
  if (statement.value)
    return querySubjects.subjects
      .flatMap(names.table)
      .map((table) => ({ about: "asset", table, column: null, queries }));
  const { title, contents, relatedAssets } = documentInfo;
  if (title)
    return [{ about: "document", title, text: contents.text.trim(), tables: relatedAssets.flatMap(names.table) }];
  return names.table(urn).flatMap((table) => toldOfDataset(table, entity, names));
}

function toldOfDataset(table: string, entity: Entity, names: Names): Told[] {
  const asset = { about: "asset", table } as const;
  const { fields, primaryKeys, foreignKeys } = entity.schemaMetadata;
  const edits = entity.editableSchemaMetadata.editableSchemaFieldInfo;
  // A key names its columns by URN.
  const columnIn = (urn: string): string => columnName(parseFieldUrn(urn)?.field ?? urn);
  const { tags, terms } = labelsOf([entity], names);
  const description = (entity.editableDatasetProperties.description || entity.datasetProperties.description).trim();
  // A file may hold only some of a dataset's aspects, and then says nothing of the others.
  const speaks = ["datasetProperties", "editableDatasetProperties"].some((aspect) => aspect in entity.raw);
  const layers = groupBy(topLevel([...fields, ...edits]), ({ name }) => name.toLowerCase());
  const marked = topLevel(fields).flatMap(({ name, isPartOfKey }) => (isPartOfKey ? name : []));
  return [
    {
      ...asset,
      column: null,
      type: entity.subTypes.typeNames.some((type) => /view/i.test(type)) ? "view" : "table",
      description: description || (speaks ? "" : undefined),
      owners: entity.ownership.owners.map(names.label),
      terms,
      tags: entity.deprecation.deprecated ? [...tags, "deprecated"] : tags,
      upstream: entity.upstreamLineage.upstreams.flatMap(names.table),
      primaryKey: primaryKeys.length > 0 ? primaryKeys.map(columnName) : marked,
      foreignKeys: foreignKeys.flatMap(({ sourceFields, foreignFields, foreignDataset }) => {
        const [columns, references] = [sourceFields.map(columnIn), foreignFields.map(columnIn)];
        return names.table(foreignDataset).map((parent) => ({ columns, table: parent, references }));
      }),
    },
    ...[...layers.values()].map((same) => ({
      ...asset,
      column: same[0].name,
      type: same[0].nativeDataType,
      description: same.findLast(({ description }) => description.trim())?.description.trim() ?? "",
      ...labelsOf(same, names),
      // An edit can outlive its column.
      mustExist: fields.length > 0 && !fields.includes(same[0]),
    })),
  ];
}
