import { unique } from "../../../core/collections.js";
import type { Catalog, Column } from "../../catalog.js";
import { type Location, urnOf } from "../location.js";
import { documentUrn } from "../notes.js";
import { ownerUrn, tagUrn, termUrn } from "../urns.js";

const STAMP = { time: 0, actor: "urn:li:corpuser:datahub" };
const PUBLISHED = { status: { state: "PUBLISHED" }, created: STAMP, lastModified: STAMP };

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
  const labels = (item: Pick<Column, "tags" | "terms">): object => ({
    ...(item.tags.length > 0 && { globalTags: { tags: item.tags.map((tag) => ({ tag: tagUrn(tag) })) } }),
    ...(item.terms.length > 0 && {
      glossaryTerms: { terms: item.terms.map((term) => ({ urn: termUrn(term) })), auditStamp: STAMP },
    }),
  });
  const datasets = tables.flatMap((table) => {
    const fields = table.columns
      .map(({ name, description, ...rest }) => ({
        fieldPath: name,
        ...(description && { description }),
        ...labels(rest),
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
      const info = { title, contents: { text }, ...PUBLISHED, relatedAssets };
      return proposal(documentUrn(relatedAssets[0]?.asset, title), "documentInfo", info);
    }),
  ];
}
