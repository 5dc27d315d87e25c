import { z } from "zod";
import { urnId } from "./urns.js";

// What the server's tools return. It drops every null, empty list and empty object, so any key can be absent.

const text = z
  .string()
  .nullish()
  .transform((value) => value?.trim() ?? "");
const listOf = <T>(item: z.ZodType<T>) => z.array(item).default([]);
const part = <Shape extends z.ZodRawShape>(shape: Shape) => z.preprocess((value) => value ?? {}, z.object(shape));

/** A term, tag or owner. */
export interface Label {
  readonly urn: string;
  readonly name: string;
}

const label = z
  .object({
    urn: z.string(),
    name: text,
    properties: part({ name: text, displayName: text }),
    editableProperties: part({ displayName: text }),
  })
  .transform(
    ({ urn, name, properties, editableProperties }): Label => ({
      urn,
      name: editableProperties.displayName || properties.displayName || properties.name || name || urnId(urn),
    }),
  );
const deprecation = part({ deprecated: z.boolean().default(false), note: text });
const paths = listOf(z.object({ fieldPath: z.string() }).transform(({ fieldPath }) => fieldPath));
const titled = z
  .object({ urn: z.string(), info: part({ title: text }) })
  .transform(({ urn, info }) => ({ urn, title: info.title }));

export const field = z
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
  .transform(({ tags, glossaryTerms, ...rest }) => ({
    ...rest,
    tags: tags ?? [],
    glossaryTerms: glossaryTerms ?? [],
    /** The key of a list stays even where the server has dropped every label in it. */
    hasIngestedLabels: tags !== undefined || glossaryTerms !== undefined,
    labelsHidden: false,
  }));
export type Field = z.infer<typeof field>;

/** A dataset or a glossary term. */
export const entity = z.object({
  urn: z.string(),
  /** Set in place of everything else where the entity could not be read. */
  error: text,
  hierarchicalName: text,
  /** The successor's effective description, which stands in for both layers. */
  description: text,
  properties: part({
    name: text,
    description: text,
    customProperties: listOf(z.object({ key: z.string(), value: text })),
  }),
  editableProperties: part({ description: text }),
  subTypes: part({ typeNames: listOf(z.string()) }),
  deprecation,
  health: listOf(z.object({ type: text, message: text })),
  ownership: part({ owners: listOf(z.object({ owner: label }).transform(({ owner }) => owner)) }),
  tags: part({ tags: listOf(z.object({ tag: label }).transform(({ tag }) => tag)) }),
  glossaryTerms: part({ terms: listOf(z.object({ term: label }).transform(({ term }) => term)) }),
  schemaMetadata: part({
    fields: listOf(field),
    primaryKeys: listOf(z.string()),
    foreignKeys: listOf(z.object({ sourceFields: paths, foreignFields: paths, foreignDataset: part({ urn: text }) })),
    schemaFieldsTruncated: part({ totalFields: z.number().default(0) }),
  }),
  /** Absent where the server failed to list them, and on a DataHub that has no such thing. */
  relatedDocuments: z.object({ total: z.number().default(0), documents: listOf(titled) }).optional(),
});
export type Entity = z.infer<typeof entity>;

const hits = listOf(z.object({ entity: titled }).transform((hit) => hit.entity));

export const searchPage = z.object({ total: z.number().default(0), searchResults: hits });
export const fieldPage = z.object({ fields: listOf(field), remainingCount: z.number().default(0) });
export const documentBodies = z.object({
  error: text,
  results: listOf(z.object({ urn: z.string(), title: text, matches: listOf(z.object({ excerpt: z.string() })) })),
});
export const lineage = z.object({
  upstreams: part({ searchResults: hits }),
  downstreams: part({ searchResults: hits }),
});
const traced = part({
  total: z.number().default(0),
  searchResults: listOf(z.object({ entity, lineageColumns: listOf(z.string()) })),
});
export const tracedLineage = z.object({ upstreams: traced, downstreams: traced });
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
  return "urn" in item && item.urn.startsWith("urn:li:glossaryTerm:") && !item.properties.name && !textOf(item);
}

/** DataHub keeps what was ingested beside what was edited. An edit wins unless it is empty, as a removed one is. */
export interface Layers {
  readonly ingested: string;
  readonly edited: string;
}

export function layersOf(item: Entity | Field): Layers {
  if ("fieldPath" in item) return { ingested: item.description, edited: item.editedDescription };
  // A term has one layer, and the successor does not say which one its text is from. Either may be a person's edit.
  if (item.description || item.urn.startsWith("urn:li:glossaryTerm:")) {
    return { ingested: "", edited: item.description || item.properties.description };
  }
  return { ingested: item.properties.description, edited: item.editableProperties.description };
}

export function textOf(item: Entity | Field): string {
  const { ingested, edited } = layersOf(item);
  return edited || ingested;
}
