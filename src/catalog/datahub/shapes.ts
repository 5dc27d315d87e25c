import { z } from "zod";
import { part } from "../loose-shapes.js";
import { columnName, isUrnOf, urnId } from "./urns.js";

// What the server's tools return. It drops every null, empty list and empty object, so any key can be absent.
// DataHub keeps the text that was `ingested` beside the one that was `edited`.

const text = z
  .string()
  .nullish()
  .transform((value) => value?.trim() ?? "");
const listOf = <T>(item: z.ZodType<T>) => z.array(item).default([]);

/** A term, tag or owner. */
const label = z
  .object({
    urn: z.string(),
    name: text,
    properties: part({ name: text, displayName: text }),
    editableProperties: part({ displayName: text }),
  })
  .transform(({ urn, name, properties, editableProperties }) => ({
    urn,
    name: editableProperties.displayName || properties.displayName || properties.name || name || urnId(urn),
  }));
const deprecation = part({ deprecated: z.boolean().default(false), note: text });
const columns = listOf(z.object({ fieldPath: z.string() }).transform(({ fieldPath }) => columnName(fieldPath)));
const titled = z
  .object({ urn: z.string(), info: part({ title: text }) })
  .transform(({ urn, info }) => ({ urn, title: info.title }));

const field = z
  .object({
    fieldPath: z.string(),
    nativeDataType: text,
    isPartOfKey: z.boolean().default(false),
    description: text,
    editedDescription: text,
    deprecated: deprecation,
    tags: z.array(z.string()).optional(),
    editedTags: listOf(z.string()),
    glossaryTerms: z.array(z.string()).optional(),
    editedGlossaryTerms: listOf(z.string()),
  })
  .transform(({ description: ingested, editedDescription: edited, tags, glossaryTerms, ...rest }) => ({
    ...rest,
    name: columnName(rest.fieldPath),
    ingested,
    edited,
    tags: tags ?? [],
    glossaryTerms: glossaryTerms ?? [],
    /** The key of a list stays even where the server has dropped every label in it. */
    hasIngestedLabels: tags !== undefined || glossaryTerms !== undefined,
    labelsHidden: false,
  }));
export type Field = z.infer<typeof field>;

/** A dataset, a glossary term, or any asset in lineage. */
export const entity = z
  .object({
    urn: z.string(),
    /** Set in place of everything else where the entity could not be read. */
    error: text,
    hierarchicalName: text,
    properties: part({ name: text, description: text, customProperties: listOf(z.object({ key: text, value: text })) }),
    editableProperties: part({ description: text }),
    subTypes: part({ typeNames: listOf(z.string()) }),
    deprecation,
    health: listOf(z.object({ type: text, message: text })),
    ownership: part({ owners: listOf(z.object({ owner: label })) }),
    tags: part({ tags: listOf(z.object({ tag: label })) }),
    glossaryTerms: part({ terms: listOf(z.object({ term: label })) }),
    schemaMetadata: part({
      fields: listOf(field),
      primaryKeys: listOf(z.string()),
      foreignKeys: listOf(part({ sourceFields: columns, foreignFields: columns, foreignDataset: part({ urn: text }) })),
      schemaFieldsTruncated: part({ totalFields: z.number().default(0) }),
    }),
    /** Absent where the server failed to list them, and on a DataHub that has no such thing. */
    relatedDocuments: z.object({ total: z.number().default(0), documents: listOf(titled) }).optional(),
  })
  .transform(({ properties, editableProperties, ownership, tags, glossaryTerms, schemaMetadata, ...rest }) => ({
    ...rest,
    ...schemaMetadata,
    name: properties.name,
    // A term has one layer, which may be a person's edit.
    ...(isUrnOf("glossaryTerm", rest.urn)
      ? { ingested: "", edited: properties.description }
      : { ingested: properties.description, edited: editableProperties.description }),
    custom: new Map(properties.customProperties.map(({ key, value }) => [key, value])),
    owners: ownership.owners.map(({ owner }) => owner),
    tags: tags.tags.map(({ tag }) => tag),
    terms: glossaryTerms.terms.map(({ term }) => term),
  }));
export type Entity = z.infer<typeof entity> & { readonly fieldPath?: undefined };

/** Where an entity lists each kind of label. */
export const LABELS = { "term-link": "terms", tag: "tags", owner: "owners" } as const;

export function isLabel(kind: string): kind is keyof typeof LABELS {
  return kind in LABELS;
}

export const searchPage = z.object({
  total: z.number().default(0),
  searchResults: listOf(z.object({ entity: titled }).transform((hit) => hit.entity)),
});
export const fieldPage = z.object({ fields: listOf(field), remainingCount: z.number().default(0) });
export const documentBodies = z.object({
  error: text,
  results: listOf(z.object({ urn: z.string(), title: text, matches: listOf(z.object({ excerpt: z.string() })) })),
});
const hop = part({
  total: z.number().default(0),
  searchResults: listOf(z.object({ entity, lineageColumns: listOf(z.string()) })),
});
export type Hop = z.infer<typeof hop>;
export const lineage = z.object({ upstreams: hop, downstreams: hop });
export const savedQueries = z.object({
  total: z.number().catch(0),
  queries: listOf(z.object({ properties: part({ name: text, description: text, statement: part({ value: text }) }) })),
});
export const written = z.object({ success: z.boolean(), message: text, urn: text });

export function isNotFound(error: string): boolean {
  return /^Entity .* not found$/s.test(error);
}

/** Ingestion leaves a term that it only refers to with a key alone, and DataHub refuses to describe such a term. */
export function isBareTerm(item: Entity | Field): boolean {
  return "urn" in item && isUrnOf("glossaryTerm", item.urn) && !item.name && !textOf(item);
}

/** An edit wins unless it is empty, as a removed one is. */
export function textOf({ ingested, edited }: Entity | Field): string {
  return edited || ingested;
}

export function termName({ urn, name, hierarchicalName }: Entity): string {
  return name || hierarchicalName || urnId(urn);
}

export function namesOf(labels: readonly { readonly name: string }[]): string[] {
  return [...new Set(labels.map(({ name }) => name))];
}
