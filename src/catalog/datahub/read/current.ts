import type { Change } from "../../facts.js";
import { type Entity, type Field, textOf } from "../shapes.js";
import { type Sent, sentTo } from "../write/sent-texts.js";
import type { EntityReader } from "./entity-reader.js";
import { mayBeCut, withWholeColumns } from "./whole-columns.js";

/** What DataHub has now at the place of one change. */
export interface Found {
  readonly value: string | null;
  /** The dataset, column or term itself. Undefined for a document, and for something that does not exist. */
  readonly item: Entity | Field | undefined;
}

/** Reads by URN, which comes from DataHub's primary store and not from its index. */
export async function readCurrent(
  changes: readonly Change[],
  reader: EntityReader,
  sent: readonly Sent[],
): Promise<Found[]> {
  const documentAt = ({ urn = "" }: Change): string => sentTo(sent, urn)?.savedAs ?? urn;
  const documents = await reader.documents(changes.filter(({ kind }) => kind === "document").map(documentAt));
  const entities = await reader.entities(changes.flatMap(({ kind, urn }) => (kind === "document" ? [] : (urn ?? []))));
  const needsMore = ({ urn, schemaMetadata }: Entity): boolean =>
    changes.some((change) => {
      const field = schemaMetadata.fields.find(({ fieldPath }) => change.urn === urn && fieldPath === change.field);
      return field && (change.kind !== "description" || mayBeCut(field));
    });
  const datasets = [...entities.values()].filter(needsMore);
  for (const dataset of await withWholeColumns(reader, datasets)) entities.set(dataset.urn, dataset);
  return changes.map((change) => {
    if (change.kind === "document") return { value: documents.get(documentAt(change))?.text ?? null, item: undefined };
    const entity = entities.get(change.urn ?? "");
    const item =
      change.field === undefined
        ? entity
        : entity?.schemaMetadata.fields.find(({ fieldPath }) => fieldPath === change.field);
    if (!item) return { value: null, item };
    const isText = change.kind === "description" || change.kind === "term";
    return { value: isText ? textOf(item) || null : hasLabel(item, change) ? change.name : null, item };
  });
}

/** A column's tags and terms come as names, and a dataset's as URNs. */
function hasLabel(item: Entity | Field, { kind, name, ref }: Change): boolean {
  if ("fieldPath" in item) {
    const names =
      kind === "tag" ? [...item.tags, ...item.editedTags] : [...item.glossaryTerms, ...item.editedGlossaryTerms];
    return names.includes(name ?? "");
  }
  const labels = kind === "tag" ? item.tags.tags : kind === "owner" ? item.ownership.owners : item.glossaryTerms.terms;
  return labels.some(({ urn }) => urn === ref);
}
