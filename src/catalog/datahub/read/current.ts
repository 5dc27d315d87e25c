import type { Change } from "../../facts.js";
import { type Entity, type Field, isLabel, LABELS, textOf } from "../shapes.js";
import { type Sent, sentTo } from "../write/sent-texts.js";
import type { EntityReader } from "./entity-reader.js";
import { mayBeCut, withWholeColumns } from "./whole-columns.js";

/** What DataHub has now at the place of one change. */
export interface Found {
  readonly change: Change;
  readonly value: string | null;
  /** The dataset, column or term itself. Undefined for a document, and for something that does not exist. */
  readonly item?: Entity | Field;
}

/** Reads by URN, which comes from DataHub's primary store and not from its index. */
export async function readCurrent(changes: readonly Change[], reader: EntityReader, sent: Sent[]): Promise<Found[]> {
  const documentAt = ({ urn = "" }: Change): string => sentTo(sent, urn)?.savedAs ?? urn;
  const documents = await reader.documents(changes.filter(({ kind }) => kind === "document").map(documentAt));
  const given = await reader.entities(changes.flatMap(({ kind, urn }) => (kind === "document" ? [] : (urn ?? []))));
  const itemIn = (entities: readonly Entity[], { urn, field }: Change): Entity | Field | undefined => {
    const entity = entities.find((one) => one.urn === urn);
    return field === undefined ? entity : entity?.fields.find(({ fieldPath }) => fieldPath === field);
  };
  const needsMore = (dataset: Entity): boolean =>
    changes.some((change) => {
      const item = itemIn([dataset], change);
      return item?.fieldPath !== undefined && (change.kind !== "description" || mayBeCut(item));
    });
  const entities = [...(await withWholeColumns(reader, given.filter(needsMore))), ...given];
  return changes.map((change) => {
    if (change.kind === "document") return { change, value: documents.get(documentAt(change))?.text ?? null };
    const item = itemIn(entities, change);
    return { change, value: (item && valueAt(item, change)) || null, item };
  });
}

/** A column's tags and terms come as names, and a dataset's as URNs. */
function valueAt(item: Entity | Field, { kind, name, ref }: Change): string | null {
  if (!isLabel(kind)) return textOf(item);
  if (item.fieldPath === undefined) return item[LABELS[kind]].some(({ urn }) => urn === ref) ? name : null;
  const layers = kind === "tag" ? [item.tags, item.editedTags] : [item.glossaryTerms, item.editedGlossaryTerms];
  return layers.flat().includes(name ?? "") ? name : null;
}
