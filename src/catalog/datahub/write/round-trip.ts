import { InputError } from "../../../core/errors.js";
import { newId } from "../../../core/fingerprint.js";
import type { Change } from "../../facts.js";
import type { DataHubCatalog } from "../datahub-catalog.js";
import { documentUrn, NOTE_WORD } from "../notes.js";
import { withWholeColumns } from "../read/whole-columns.js";
import { type Entity, type Field, layersOf } from "../shapes.js";
import { columnName, parseDatasetUrn } from "../urns.js";

/**
 * A test text for a scratch dataset's description, for one of its columns' and for a linked document, each with the change that undoes it.
 * Only text that nobody has edited is touched, since only there is removing the edit an exact undo.
 */
export async function planRoundTrip(urn: string, catalog: DataHubCatalog): Promise<{ write: Change; undo: Change }[]> {
  const table = parseDatasetUrn(urn)?.path.at(-1);
  if (!table)
    throw new InputError(
      "usage",
      '--round-trip takes a dataset\'s URN, such as "urn:li:dataset:(urn:li:dataPlatform:postgres,db.public.scratch,PROD)".',
    );
  const [dataset] = await withWholeColumns(catalog.reader, [...(await catalog.reader.entities([urn])).values()]);
  if (!dataset) throw new InputError("dataset_not_found", `DataHub has no dataset ${urn}.`);
  const unedited = (item: Entity | Field): boolean => layersOf(item).edited === "";
  const items = [...[dataset].filter(unedited), ...dataset.schemaMetadata.fields.filter(unedited).slice(0, 1)];
  if (items.length === 0)
    throw new InputError(
      "round_trip_refused",
      "People have edited all of this dataset's descriptions. Name a scratch dataset.",
    );
  const after = `${NOTE_WORD} ${newId("check")}.`;
  const descriptions = items.map((item) => {
    const field =
      "fieldPath" in item ? { column: columnName(item.fieldPath), field: item.fieldPath } : { column: null };
    const before = layersOf(item).ingested || null;
    const write = {
      kind: "description",
      table,
      name: null,
      urn,
      ...field,
      before,
      after,
    } as const;
    return { write, undo: { ...write, before: write.after, after: before } };
  });
  // No tool deletes a document, so every round trip on a dataset uses the same one.
  const name = `${NOTE_WORD} check: ${table}`;
  const place = { kind: "document", table, column: null, name, urn: documentUrn(urn, name), ref: urn } as const;
  const undo = { ...place, before: after, after: null };
  const [before = null] = await catalog.current([undo]);
  return [...descriptions, { write: { ...place, before, after }, undo }];
}
