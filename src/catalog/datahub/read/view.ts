import { unique } from "../../../core/collections.js";
import { sameName } from "../../../core/names.js";
import type { Location } from "../location.js";
import { documentUrn, NOTE_WORD, noteTitle } from "../notes.js";
import type { Entity } from "../shapes.js";
import { isUrnOf } from "../urns.js";
import { ownDocuments, type Sent } from "../write/sent-texts.js";
import type { EntityReader, StoredDocument } from "./entity-reader.js";
import { filterValue, findDatasets, type Selection, searchDatasets } from "./find-datasets.js";
import { withWholeColumns } from "./whole-columns.js";

const NO_EDITED_LABELS = "editedFieldTags IS NULL AND editedFieldGlossaryTerms IS NULL";

/** One table: its warehouse dataset first, then its dbt nodes. Either may be missing. */
export interface Siblings {
  readonly name: string;
  readonly datasets: readonly [Entity, ...Entity[]];
  readonly documents: readonly StoredDocument[];
}

/** All that DataHub has on one warehouse, as the server gave it. Each entity is read once. */
export interface View {
  readonly location: Location;
  readonly tables: readonly Siblings[];
  readonly terms: readonly Entity[];
  /** Documents that Metamend wrote and linked to no dataset. */
  readonly unlinked: readonly StoredDocument[];
  readonly sent: readonly Sent[];
}

export async function readView(reader: EntityReader, selection: Selection, sent: readonly Sent[]): Promise<View> {
  const groups = await findDatasets(reader, selection);
  const given = await reader.entities(groups.flatMap(({ urns }) => urns));
  await reader.checkDocumentsListed(given);
  const labelled = await withWholeColumns(reader, given, () =>
    searchDatasets(reader, selection, [selection.filter, NO_EDITED_LABELS]),
  );
  const entities = new Map(labelled.map((dataset) => [dataset.urn, dataset]));

  const own = ownDocuments(sent);
  const linkedTo = (entity: Entity | undefined): string[] =>
    [...(entity?.relatedDocuments?.documents ?? []), ...own.filter(({ dataset }) => dataset === entity?.urn)].map(
      ({ urn }) => urn,
    );
  const tables = [];
  for (const { name, urns } of groups) {
    const [first, ...rest] = urns.flatMap((urn) => entities.get(urn) ?? []);
    // dbt inlines an ephemeral model, and the warehouse has no table for it.
    if (!first || first.custom.get("materialization") === "ephemeral") continue;
    const datasets = [first, ...rest] as const;
    const links = unique([...datasets.flatMap(linkedTo), ...(await beyondTheFirstTen(reader, name, datasets))]);
    tables.push({ name, datasets, links });
  }
  const loose = linkedTo(undefined);
  const documents = await reader.documents([...tables.flatMap(({ links }) => links), ...loose]);
  const withText = (urns: readonly string[]): StoredDocument[] => urns.flatMap((urn) => documents.get(urn) ?? []);
  return {
    location: selection,
    tables: tables.map(({ links, ...table }) => ({ ...table, documents: withText(links) })),
    terms: await readTerms(reader, given, sent),
    unlinked: withText(loose),
    sent,
  };
}

/** The index lags behind a write and a View narrows it, so Metamend's own terms and the tables' are also read by URN. */
async function readTerms(reader: EntityReader, datasets: readonly Entity[], sent: readonly Sent[]): Promise<Entity[]> {
  const found = new Set(await reader.search("entity_type = glossaryTerm"));
  const known = [...sent, ...datasets.flatMap(({ terms }) => terms)].map(({ urn }) => urn);
  const more = await reader.present(known.filter((urn) => isUrnOf("glossaryTerm", urn) && !found.has(urn)));
  return reader.entities([...found, ...more]);
}

/** The name of each dataset's table. */
export function namesByUrn({ tables }: View): Map<string, string> {
  return new Map(tables.flatMap(({ name, datasets }) => datasets.map(({ urn }) => [urn, name] as const)));
}

export function noteOn({ name: table, documents }: Siblings, column: string | null): StoredDocument | undefined {
  return documents.find(({ title }) => sameName(title, noteTitle({ table, column })));
}

/** A dataset lists only ten documents. The index has the rest by their links, and Metamend's notes by their titles. */
async function beyondTheFirstTen(reader: EntityReader, table: string, datasets: readonly Entity[]): Promise<string[]> {
  const full = datasets.filter(({ relatedDocuments: linked }) => linked && linked.total > linked.documents.length);
  if (full.length === 0) return [];
  const filter = `relatedAssets IN (${full.map(({ urn }) => filterValue(urn)).join(", ")})`;
  const [linked = [], own = []] = await Promise.all(
    [{ filter }, { query: NOTE_WORD }].map((args) => reader.searchDocuments(args)),
  );
  const isNote = ({ urn, title }: { urn: string; title: string }): boolean =>
    datasets.some((dataset) => urn.startsWith(documentUrn(dataset.urn, title))) ||
    (!urn.includes(":metamend-") &&
      `${title}.`.toLowerCase().startsWith(`${noteTitle({ table, column: null })}.`.toLowerCase()));
  return [...linked, ...own.filter(isNote)].map(({ urn }) => urn);
}
