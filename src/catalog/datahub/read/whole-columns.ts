import { z } from "zod";
import { unique } from "../../../core/collections.js";
import type { Entity, Field } from "../shapes.js";
import { urnId } from "../urns.js";
import type { Aspect } from "./aspects.js";
import type { EntityReader } from "./entity-reader.js";

// The server cuts a column's description, and drops each of its tags and terms that has a key and no name. Ingestion
// leaves a label that it only refers to like that, and so most PII tags. Both are taken from the stored aspects.

const storedField = z
  .object({
    fieldPath: z.string(),
    description: z.string().trim().default(""),
    globalTags: z.object({ tags: z.array(z.object({ tag: z.string() })).default([]) }).prefault({}),
    glossaryTerms: z.object({ terms: z.array(z.object({ urn: z.string() })).default([]) }).prefault({}),
  })
  .transform(({ globalTags, glossaryTerms, ...rest }) => ({
    ...rest,
    tags: globalTags.tags.map(({ tag }) => tag),
    terms: glossaryTerms.terms.map(({ urn }) => urn),
  }));
const storedFields = z.array(storedField).optional().catch(undefined);
const storedSchema = z.object({ fields: storedFields, editableSchemaFieldInfo: storedFields });

/** An id that DataHub generated, which says nothing of what the label means. */
const OPAQUE = /^[\da-f-]{32,36}$/i;
/** By default the server cuts at 120 characters, with no mark. Spaces at the cut are trimmed after that. */
const SURELY_WHOLE = 100;

interface Recovered {
  readonly field: Field;
  /** The URNs of each list of labels from which the server dropped some. */
  readonly lost: Record<"tags" | "glossaryTerms" | "editedTags" | "editedGlossaryTerms", readonly string[]>;
}

export function mayBeCut({ description, editedDescription }: Field): boolean {
  return Math.max(description.length, editedDescription.length) > SURELY_WHOLE;
}

/**
 * The datasets with each column's whole text and every label, or with `labelsHidden` where those cannot be told.
 * `withNoEditedLabels` names the datasets known to have none, and is asked only where DataHub gives no aspects.
 */
export async function withWholeColumns(
  reader: EntityReader,
  datasets: readonly Entity[],
  withNoEditedLabels: () => Promise<readonly string[]> = async () => [],
): Promise<Entity[]> {
  const read = (aspect: string, needsIt: (field: Field) => boolean): ReturnType<EntityReader["aspects"]> =>
    reader.aspects(
      datasets.filter(({ schemaMetadata }) => schemaMetadata.fields.some(needsIt)).map(({ urn }) => urn),
      aspect,
    );
  const [schemas, edits] = await Promise.all([
    read("schemaMetadata", (field) => field.hasIngestedLabels || mayBeCut(field)),
    // A loss in the edited layer leaves no sign.
    read("editableSchemaMetadata", () => true),
  ]);
  const unedited = new Set(edits ? [] : await withNoEditedLabels());
  const all = datasets.map((dataset) => {
    const edit = edits?.get(dataset.urn);
    const [ingested, edited] = [byField(schemas?.get(dataset.urn)), byField(edit)];
    const allEditsKnown = edit?.cut === false || unedited.has(dataset.urn);
    const columns = dataset.schemaMetadata.fields.map((field) =>
      recover(field, ingested.get(field.fieldPath), edited.get(field.fieldPath), allEditsKnown),
    );
    return { dataset, columns };
  });
  const labels = await reader.entities(all.flatMap(({ columns }) => columns.flatMap(lostUrns)));
  const nameOf = (urn: string): string => labels.get(urn)?.properties.name || urnId(urn);
  return all.map(({ dataset, columns }) => ({
    ...dataset,
    schemaMetadata: { ...dataset.schemaMetadata, fields: columns.map((column) => withNames(column, nameOf)) },
  }));
}

type Stored = z.infer<typeof storedField>;

function byField(aspect: Aspect | undefined): Map<string, Stored> {
  const { fields, editableSchemaFieldInfo } = storedSchema.parse(aspect?.value ?? {});
  return new Map((fields ?? editableSchemaFieldInfo)?.map((stored) => [stored.fieldPath, stored]));
}

function recover(
  given: Field,
  ingested: Stored | undefined,
  edited: Stored | undefined,
  allEditsKnown: boolean,
): Recovered {
  const description = ingested?.description ?? given.description;
  const edit = edited?.description ?? given.editedDescription;
  const labelsHidden = (given.hasIngestedLabels && !ingested) || !(edited || allEditsKnown);
  // The server gives names without URNs, so only the count shows that one is missing, and not which.
  const ifMore = (urns: string[] = [], names: string[] = []): string[] => (urns.length > names.length ? urns : []);
  return {
    field: { ...given, description, editedDescription: edit === description ? "" : edit, labelsHidden },
    lost: {
      tags: ifMore(ingested?.tags, given.tags),
      glossaryTerms: ifMore(ingested?.terms, given.glossaryTerms),
      editedTags: ifMore(edited?.tags, given.editedTags),
      editedGlossaryTerms: ifMore(edited?.terms, given.editedGlossaryTerms),
    },
  };
}

function lostUrns({ lost }: Recovered): string[] {
  return Object.values(lost).flat();
}

function withNames(column: Recovered, nameOf: (urn: string) => string): Field {
  const { field, lost } = column;
  const whole = (list: keyof typeof lost): string[] => unique([...field[list], ...lost[list].map(nameOf)]);
  return {
    ...field,
    tags: whole("tags"),
    glossaryTerms: whole("glossaryTerms"),
    editedTags: whole("editedTags"),
    editedGlossaryTerms: whole("editedGlossaryTerms"),
    labelsHidden: field.labelsHidden || lostUrns(column).some((urn) => OPAQUE.test(nameOf(urn))),
  };
}
