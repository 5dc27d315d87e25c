import { unique } from "../../../core/collections.js";
import { tablePath } from "../../../core/names.js";
import type { Catalog, Column, Table } from "../../catalog.js";
import type { Location } from "../location.js";
import { documentUrn } from "../notes.js";
import { datasetUrn, urnPart } from "../urns.js";

const STAMP = { time: 0, actor: "urn:li:corpuser:datahub" };

export function urnOf({ name, urn }: Table, { platform, database, schema, environment }: Location): string {
  const path = tablePath(name);
  return (
    urn ??
    datasetUrn({
      platform,
      environment,
      path: [database, path.length === 1 && schema, ...path].filter((part) => typeof part === "string"),
    })
  );
}

export const termUrn = (name: string): string => `urn:li:glossaryTerm:${urnPart(name)}`;
export const tagUrn = (name: string): string => `urn:li:tag:${urnPart(name)}`;
/** An owner with an email address is taken for a person, and any other for a group. */
export const ownerUrn = (name: string): string =>
  `urn:li:${name.includes("@") ? "corpuser" : "corpGroup"}:${urnPart(name)}`;

/**
 * Change proposals for DataHub's `file` source. They hold what people write, in the editable layer, and leave
 * each dataset's schema to its own ingestion.
 */
export function toDataHubFile({ tables, terms, documents }: Catalog, location: Location): object[] {
  const proposal = (entityUrn: string, aspectName: string, json: object): object => ({
    entityType: entityUrn.split(":")[2],
    entityUrn,
    changeType: "UPSERT",
    aspectName,
    aspect: { json },
  });
  const labels = (item: Table | Column): object => ({
    ...(item.tags.length > 0 && { globalTags: { tags: item.tags.map((tag) => ({ tag: tagUrn(tag) })) } }),
    ...(item.terms.length > 0 && {
      glossaryTerms: { terms: item.terms.map((term) => ({ urn: termUrn(term) })), auditStamp: STAMP },
    }),
  });
  const datasets = tables.flatMap((table) => {
    const fields = table.columns
      .map((column) => ({
        fieldPath: column.name,
        ...(column.description && { description: column.description }),
        ...labels(column),
      }))
      .filter((field) => Object.keys(field).length > 1);
    const owners = table.owners.map((owner) => ({ owner: ownerUrn(owner), type: "DATA_STEWARD" }));
    const aspects = {
      ...(table.description && { editableDatasetProperties: { description: table.description } }),
      ...(fields.length > 0 && { editableSchemaMetadata: { editableSchemaFieldInfo: fields } }),
      ...(owners.length > 0 && { ownership: { owners } }),
      ...labels(table),
    };
    return Object.entries(aspects).map(([name, json]) => proposal(urnOf(table, location), name, json));
  });
  const tags = unique(tables.flatMap((table) => [table, ...table.columns]).flatMap((item) => item.tags));
  return [
    ...terms.map(({ name, definition }) =>
      proposal(termUrn(name), "glossaryTermInfo", { name, definition, termSource: "INTERNAL" }),
    ),
    ...tags.map((name) => proposal(tagUrn(name), "tagProperties", { name })),
    ...datasets,
    ...documents.map(({ title, text, tables: related }) => {
      const relatedAssets = tables
        .filter(({ name }) => related.includes(name))
        .map((table) => ({ asset: urnOf(table, location) }));
      const info = {
        title,
        contents: { text },
        status: { state: "PUBLISHED" },
        created: STAMP,
        lastModified: STAMP,
        relatedAssets,
      };
      return proposal(documentUrn(relatedAssets[0]?.asset, title), "documentInfo", info);
    }),
  ];
}
