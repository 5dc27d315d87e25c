import { z } from "zod";
import { unique } from "../../core/collections.js";
import type { Aspect } from "./aspects.js";
import type { EntityReader } from "./entity-reader.js";
import type { Entity, Field } from "./shapes.js";
import { urnId } from "./urns.js";

// Ingestion gives a tag or term that it only refers to a key and no name, and the server drops such a label from a
// column. That is the usual state of a PII tag, so the labels' URNs are read from the stored aspects.

const storedFields = z
  .array(
    z.object({
      fieldPath: z.string(),
      globalTags: z.object({ tags: z.array(z.object({ tag: z.string() })).default([]) }).prefault({}),
      glossaryTerms: z.object({ terms: z.array(z.object({ urn: z.string() })).default([]) }).prefault({}),
    }),
  )
  .optional()
  .catch(undefined);
const storedSchema = z.object({ fields: storedFields, editableSchemaFieldInfo: storedFields });

/** An id that DataHub generated, which says nothing of what the label means. */
const OPAQUE = /^[\da-f-]{32,36}$/i;

interface Urns {
  readonly tags: readonly string[];
  readonly terms: readonly string[];
}
const NONE: Urns = { tags: [], terms: [] };

/**
 * The datasets with every label of each column, or with `labelsHidden` on one whose labels cannot be told.
 * `withNoEditedLabels` names the datasets known to have none, and is asked only where DataHub gives no aspects.
 */
export async function withColumnLabels(
  reader: EntityReader,
  datasets: readonly Entity[],
  withNoEditedLabels: () => Promise<readonly string[]> = async () => [],
): Promise<Entity[]> {
  const having = (test: (field: Field) => boolean): string[] =>
    datasets.filter(({ schemaMetadata }) => schemaMetadata.fields.some(test)).map(({ urn }) => urn);
  const [schemas, edits] = await Promise.all([
    reader.aspects(
      having(({ hasIngestedLabels }) => hasIngestedLabels),
      "schemaMetadata",
    ),
    reader.aspects(
      having(() => true),
      "editableSchemaMetadata",
    ),
  ]);
  const unedited = new Set(edits ? [] : await withNoEditedLabels());
  const all = datasets.map((dataset) => {
    const [schema, edit] = [schemas?.get(dataset.urn), edits?.get(dataset.urn)];
    const [ingested, edited] = [byField(schema), byField(edit)];
    // The edited layer lists only the columns that were edited, and a loss there leaves no sign.
    const unlisted = edit?.cut === false || unedited.has(dataset.urn) ? NONE : undefined;
    const columns = dataset.schemaMetadata.fields.map((field) => {
      const own = field.hasIngestedLabels ? ingested.get(field.fieldPath) : NONE;
      const added = edited.get(field.fieldPath) ?? unlisted;
      const lost = {
        tags: ifMore(own?.tags, field.tags),
        glossaryTerms: ifMore(own?.terms, field.glossaryTerms),
        editedTags: ifMore(added?.tags, field.editedTags),
        editedGlossaryTerms: ifMore(added?.terms, field.editedGlossaryTerms),
      };
      return { field, lost, known: own !== undefined && added !== undefined };
    });
    return { dataset, columns };
  });

  const labels = await reader.entities(
    all.flatMap(({ columns }) => columns.flatMap(({ lost }) => Object.values(lost).flat())),
  );
  const nameOf = (urn: string): string => labels.get(urn)?.properties.name || urnId(urn);
  return all.map(({ dataset, columns }) => {
    const fields = columns.map(({ field, lost, known }): Field => {
      const whole = (list: keyof typeof lost): string[] => unique([...field[list], ...lost[list].map(nameOf)]);
      return {
        ...field,
        tags: whole("tags"),
        glossaryTerms: whole("glossaryTerms"),
        editedTags: whole("editedTags"),
        editedGlossaryTerms: whole("editedGlossaryTerms"),
        labelsHidden:
          !known ||
          Object.values(lost)
            .flat()
            .some((urn) => OPAQUE.test(nameOf(urn))),
      };
    });
    return { ...dataset, schemaMetadata: { ...dataset.schemaMetadata, fields } };
  });
}

function byField(aspect: Aspect | undefined): Map<string, Urns> {
  const { fields, editableSchemaFieldInfo } = storedSchema.parse(aspect?.value ?? {});
  return new Map(
    (fields ?? editableSchemaFieldInfo)?.map(({ fieldPath, globalTags, glossaryTerms }) => [
      fieldPath,
      { tags: globalTags.tags.map(({ tag }) => tag), terms: glossaryTerms.terms.map(({ urn }) => urn) },
    ]),
  );
}

/** The server gives names without URNs, so only the count shows that one is missing, and not which. */
function ifMore(urns: readonly string[] | undefined, names: readonly string[]): readonly string[] {
  return urns && urns.length > names.length ? urns : [];
}
