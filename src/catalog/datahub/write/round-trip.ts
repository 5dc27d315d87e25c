import { InputError } from "../../../core/errors.js";
import { newId } from "../../../core/fingerprint.js";
import type { Change } from "../../facts.js";
import { documentUrn, NOTE_WORD } from "../notes.js";
import { withWholeColumns } from "../read/whole-columns.js";
import { parseDatasetUrn } from "../urns.js";
import { describing } from "./placement.js";
import type { Writer } from "./writer.js";

/**
 * A test text for a scratch dataset's description, for one of its columns' and for a linked document, each with the change that undoes it.
 * Only text that nobody has edited is touched, since only there is removing the edit an exact undo.
 */
export async function planRoundTrip(urn: string, writer: Writer): Promise<{ write: Change; undo: Change }[]> {
  const table = parseDatasetUrn(urn)?.path.at(-1);
  const example = "urn:li:dataset:(urn:li:dataPlatform:postgres,db.public.scratch,PROD)";
  if (!table) throw new InputError("usage", `--round-trip takes a dataset's URN, such as "${example}".`);
  const [dataset] = await withWholeColumns(writer.reader, await writer.reader.entities([urn]));
  if (!dataset) throw new InputError("dataset_not_found", `DataHub has no dataset ${urn}.`);
  const column = dataset.fields.find(({ edited }) => edited === "");
  const items = [dataset, column ?? []].flat().filter(({ edited }) => edited === "");
  const refusal = "People have edited all of this dataset's descriptions. Name a scratch dataset.";
  if (items.length === 0) throw new InputError("round_trip_refused", refusal);
  const after = `${NOTE_WORD} ${newId("check")}.`;
  const descriptions = items.map((item) => {
    const [place, before] = [describing(table, dataset, item), item.ingested || null];
    return { write: { ...place, before, after }, undo: { ...place, before: after, after: before } };
  });
  // No tool deletes a document, so every round trip on a dataset uses the same one.
  const name = `${NOTE_WORD} check: ${table}`;
  const place = { kind: "document", table, column: null, name, urn: documentUrn(urn, name), ref: urn } as const;
  const undo = { ...place, before: after, after: null };
  const [before = null] = await writer.current([undo]);
  return [...descriptions, { write: { ...place, before, after }, undo }];
}
