import { z } from "zod";
import { groupBy, unique } from "../../../core/collections.js";
import { tableName } from "../../../core/names.js";
import type { Entry } from "../../import/entry.js";
import { listOf, part, text } from "../../loose-shapes.js";
import { columnName, parseDatasetUrn, parseFieldUrn, topLevel, urnId } from "../urns.js";
import { nodeOf } from "./nodes.js";
import type { Aspect } from "./parse.js";

const tags = part({ tags: listOf(z.object({ tag: text })) });
const terms = part({ terms: listOf(z.object({ urn: text })) });
const field = z.object({
  fieldPath: text,
  description: text,
  nativeDataType: text,
  isPartOfKey: z.boolean().catch(false),
  globalTags: tags,
  glossaryTerms: terms,
});
const named = part({ name: text, displayName: text, definition: text });

const checked = part({ dataset: text, entity: text, nativeType: text, fields: listOf(z.string()) });

const aspects = z.object({
  status: part({ removed: z.boolean().catch(false) }),
  subTypes: part({ typeNames: listOf(z.string()) }),
  deprecation: part({ deprecated: z.boolean().catch(false) }),
  datasetProperties: part({ description: text }),
  editableDatasetProperties: part({ description: text }),
  schemaMetadata: part({
    fields: listOf(field),
    primaryKeys: listOf(z.string()),
    foreignKeys: listOf(
      z.object({ sourceFields: listOf(z.string()), foreignFields: listOf(z.string()), foreignDataset: text }),
    ),
  }),
  editableSchemaMetadata: part({ editableSchemaFieldInfo: listOf(field) }),
  ownership: part({ owners: listOf(z.object({ owner: text })) }),
  globalTags: tags,
  glossaryTerms: terms,
  upstreamLineage: part({ upstreams: listOf(z.object({ dataset: text })) }),
  queryProperties: part({ name: text, description: text, statement: part({ value: text }) }),
  querySubjects: part({ subjects: listOf(z.object({ entity: text })) }),
  assertionInfo: part({
    type: text,
    description: text,
    datasetAssertion: checked,
    fieldAssertion: checked,
    freshnessAssertion: checked,
    volumeAssertion: checked,
    sqlAssertion: checked,
    schemaAssertion: checked,
    customAssertion: checked,
  }),
  glossaryTermInfo: named,
  tagProperties: named,
  corpUserInfo: named,
  corpGroupInfo: named,
  documentInfo: part({ title: text, contents: part({ text }), relatedAssets: listOf(z.object({ asset: text })) }),
});
type Entity = z.infer<typeof aspects> & { readonly path: string; readonly raw: object };

/** `platform`: the warehouse's. Where the files have datasets on it, those and their dbt nodes are the only ones taken. */
export function datahubEntries(all: readonly Aspect[], platform: string | undefined): Entry[] {
  const entities = new Map<string, Entity>();
  const removed: Entry[] = [];
  for (const [urn, own] of groupBy(all, (aspect) => aspect.urn)) {
    const raw = Object.fromEntries(own.map(({ name, value }) => [name, value]));
    const entity = aspects.parse(raw);
    if (entity.status.removed) removed.push({ path: own[0].path, line: null, about: "node", urn, node: null });
    else entities.set(urn, { ...entity, raw, path: own[0].path });
  }
  const present = [...entities.keys()].some((urn) => parseDatasetUrn(urn)?.platform === platform);
  const tableOf = (urn: string): string[] => {
    const id = parseDatasetUrn(urn);
    return id && entities.has(urn) && (!platform || !present || [platform, "dbt"].includes(id.platform))
      ? [tableName(id.path)]
      : [];
  };
  const nameOf = (urn: string): string => {
    const entity = entities.get(urn);
    const names = [entity?.glossaryTermInfo, entity?.tagProperties, entity?.corpUserInfo, entity?.corpGroupInfo];
    return names.map((item) => item?.displayName || item?.name).find(Boolean) ?? urnId(urn);
  };
  const assertions = groupBy(
    [...entities].flatMap(
      ([
        urn,
        {
          assertionInfo: { type, description, ...kinds },
        },
      ]) =>
        Object.values(kinds).flatMap(({ dataset, entity, nativeType, fields: [first = ""] }) =>
          dataset || entity
            ? {
                on: dataset || entity,
                name: description || nativeType || type || urn,
                column: parseFieldUrn(first)?.field ?? null,
              }
            : [],
        ),
    ),
    ({ on }) => on,
  );
  const nodes = [...entities].flatMap(
    ([urn, { raw, path, ownership, globalTags, glossaryTerms, schemaMetadata }]): Entry | [] => {
      const node = nodeOf(urn, raw, {
        owners: unique(ownership.owners.map(({ owner }) => nameOf(owner))),
        tags: globalTags.tags.map(({ tag }) => nameOf(tag)),
        terms: glossaryTerms.terms.map((term) => nameOf(term.urn)),
        table: tableOf(urn)[0] ?? null,
        columns: schemaMetadata.fields.map(({ fieldPath, nativeDataType }) => ({
          name: columnName(fieldPath),
          type: nativeDataType,
        })),
        assertions: (assertions.get(urn) ?? []).map(({ name, column }) => ({ name, column })),
      });
      return node ? { path, line: null, about: "node", urn, node } : [];
    },
  );
  const facts = [...entities].flatMap(([urn, entity]): Entry[] => {
    const at = { path: entity.path, line: null };
    const { title, contents, relatedAssets } = entity.documentInfo;
    if (urn.startsWith("urn:li:glossaryTerm:"))
      return [{ ...at, about: "term", name: nameOf(urn), definition: entity.glossaryTermInfo.definition.trim() }];
    const { name, description, statement } = entity.queryProperties;
    if (statement.value) {
      const queries = [{ name, description, sql: statement.value }];
      const tables = entity.querySubjects.subjects.flatMap((subject) => tableOf(subject.entity));
      return tables.map((table) => ({ ...at, about: "asset", table, column: null, queries }));
    }
    if (title)
      return [
        {
          ...at,
          about: "document",
          title,
          text: contents.text.trim(),
          tables: relatedAssets.flatMap(({ asset }) => tableOf(asset)),
        },
      ];
    return tableOf(urn).flatMap((table) => datasetEntries(table, entity, tableOf, nameOf));
  });
  return [...facts, ...nodes, ...removed];
}

function datasetEntries(
  table: string,
  entity: Entity,
  tableOf: (urn: string) => string[],
  nameOf: (urn: string) => string,
): Entry[] {
  const asset = { path: entity.path, line: null, about: "asset", table } as const;
  const labels = (
    items: readonly Pick<Entity, "globalTags" | "glossaryTerms">[],
  ): { tags: string[]; terms: string[] } => ({
    tags: items.flatMap(({ globalTags }) => globalTags.tags.map(({ tag }) => nameOf(tag))),
    terms: items.flatMap(({ glossaryTerms }) => glossaryTerms.terms.map(({ urn }) => nameOf(urn))),
  });
  const { fields, primaryKeys, foreignKeys } = entity.schemaMetadata;
  const edits = entity.editableSchemaMetadata.editableSchemaFieldInfo;
  // A key names its columns by URN: urn:li:schemaField:(<dataset>,<field>).
  const columnIn = (urn: string): string => columnName(urn.replace(/^.*\),(.*)\)$/s, "$1"));
  const own = labels([entity]);
  const description = (entity.editableDatasetProperties.description || entity.datasetProperties.description).trim();
  // A file may hold only some of a dataset's aspects, and then says nothing of the others.
  const speaks = ["datasetProperties", "editableDatasetProperties"].some((aspect) => aspect in entity.raw);
  const layers = groupBy(topLevel([...fields, ...edits]), ({ fieldPath }) => columnName(fieldPath).toLowerCase());
  return [
    {
      ...asset,
      column: null,
      type: entity.subTypes.typeNames.some((type) => /view/i.test(type)) ? "view" : "table",
      description: description || (speaks ? "" : undefined),
      owners: entity.ownership.owners.map(({ owner }) => nameOf(owner)),
      terms: own.terms,
      tags: [...own.tags, ...(entity.deprecation.deprecated ? ["deprecated"] : [])],
      upstream: entity.upstreamLineage.upstreams.flatMap(({ dataset }) => tableOf(dataset)),
      primaryKey: (primaryKeys.length > 0
        ? primaryKeys
        : topLevel(fields).flatMap((item) => (item.isPartOfKey ? item.fieldPath : []))
      ).map(columnName),
      foreignKeys: foreignKeys.flatMap(({ sourceFields, foreignFields, foreignDataset }) =>
        tableOf(foreignDataset).map((parent) => ({
          columns: sourceFields.map(columnIn),
          table: parent,
          references: foreignFields.map(columnIn),
        })),
      ),
    },
    ...[...layers.values()].map((same) => ({
      ...asset,
      column: columnName(same[0].fieldPath),
      type: same[0].nativeDataType,
      description: same.findLast(({ description }) => description.trim())?.description.trim() ?? "",
      ...labels(same),
      // An edit can outlive its column.
      mustExist: fields.length > 0 && !fields.includes(same[0]),
    })),
  ];
}
