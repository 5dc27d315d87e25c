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

/** The URNs of each list of labels from which the server dropped some. */
type Lost = Record<"tags" | "glossaryTerms" | "editedTags" | "editedGlossaryTerms", readonly string[]>;

export function mayBeCut({ ingested, edited }: Field): boolean {
  return Math.max(ingested.length, edited.length) > SURELY_WHOLE;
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
      datasets.filter(({ fields }) => fields.some(needsIt)).map(({ urn }) => urn),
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
    const columns = dataset.fields.map((field) =>
      recover(field, ingested.get(field.fieldPath), edited.get(field.fieldPath), allEditsKnown),
    );
    return { dataset, columns };
  });
  const labels = await reader.entities(
    all.flatMap(({ columns }) => columns.flatMap(({ lost }) => Object.values(lost).flat())),
  );
  const names = new Map(labels.map(({ urn, name }) => [urn, name]));
  const nameOf = (urn: string): string => names.get(urn) || urnId(urn);
  return all.map(({ dataset, columns }) => ({
    ...dataset,
    fields: columns.map(({ field, lost }) => withNames(field, lost, nameOf)),
  }));
}

type Stored = z.infer<typeof storedField>;

function byField(aspect: Aspect | undefined): Map<string, Stored> {
  const { fields, editableSchemaFieldInfo } = storedSchema.parse(aspect?.value ?? {});
  return new Map((fields ?? editableSchemaFieldInfo)?.map((stored) => [stored.fieldPath, stored]));
}

function recover(given: Field, ingested: Stored | undefined, edited: Stored | undefined, allEditsKnown: boolean) {
  const description = ingested?.description ?? given.ingested;
  const edit = edited?.description ?? given.edited;
  const labelsHidden = (given.hasIngestedLabels && !ingested) || !(edited || allEditsKnown);
  // The server gives names without URNs, so only the count shows that one is missing, and not which.
  const ifMore = (urns: string[] = [], names: string[] = []): string[] => (urns.length > names.length ? urns : []);
  return {
    field: { ...given, ingested: description, edited: edit === description ? "" : edit, labelsHidden },
    lost: {
      tags: ifMore(ingested?.tags, given.tags),
      glossaryTerms: ifMore(ingested?.terms, given.glossaryTerms),
      editedTags: ifMore(edited?.tags, given.editedTags),
      editedGlossaryTerms: ifMore(edited?.terms, given.editedGlossaryTerms),
    },
  };
}

function withNames(field: Field, lost: Lost, nameOf: (urn: string) => string): Field {
  const names = Object.values(lost).flat().map(nameOf);
  const whole = (list: keyof Lost): string[] => unique([...field[list], ...lost[list].map(nameOf)]);
  return {
    ...field,
    tags: whole("tags"),
    glossaryTerms: whole("glossaryTerms"),
    editedTags: whole("editedTags"),
    editedGlossaryTerms: whole("editedGlossaryTerms"),
    labelsHidden: field.labelsHidden || names.some((name) => OPAQUE.test(name)),
  };
}
