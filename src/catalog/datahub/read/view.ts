import { unique } from "../../../core/collections.js";
import type { Location } from "../location.js";
import { documentUrn, NOTE_WORD, noteTitle } from "../notes.js";
import type { Entity } from "../shapes.js";
import type { Sent } from "../write/sent-texts.js";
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
  const given = [...(await reader.entities(groups.flatMap(({ urns }) => urns))).values()];
  await reader.checkDocumentsListed(given);
  const labelled = await withWholeColumns(reader, given, () =>
    searchDatasets(reader, selection, [selection.filter, NO_EDITED_LABELS]),
  );
  const entities = new Map(labelled.map((dataset) => [dataset.urn, dataset]));

  const ownDocuments = sent.filter(({ urn }) => urn.startsWith("urn:li:document:"));
  const linkedTo = ({ urn, relatedDocuments }: Entity): string[] => [
    ...(relatedDocuments?.documents ?? []).map((document) => document.urn),
    ...ownDocuments.filter(({ dataset }) => dataset === urn).map((own) => own.savedAs ?? own.urn),
  ];
  const tables = [];
  for (const { name, urns } of groups) {
    const [first, ...rest] = urns.flatMap((urn) => entities.get(urn) ?? []);
    if (!first || isEphemeral(first)) continue;
    const datasets = [first, ...rest] as const;
    const links = unique([...datasets.flatMap(linkedTo), ...(await beyondTheFirstTen(reader, name, datasets))]);
    tables.push({ name, datasets, links });
  }
  const loose = ownDocuments.filter(({ dataset }) => dataset === undefined).map((own) => own.savedAs ?? own.urn);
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
  const found = new Set(
    (await reader.search("search", { filter: "entity_type = glossaryTerm" })).map(({ urn }) => urn),
  );
  const known = [...sent, ...datasets.flatMap(({ glossaryTerms }) => glossaryTerms.terms)].map(({ urn }) => urn);
  const more = await reader.present(known.filter((urn) => urn.startsWith("urn:li:glossaryTerm:") && !found.has(urn)));
  return [...(await reader.entities([...found, ...more])).values()];
}

/** The name of each dataset's table. */
export function namesByUrn({ tables }: View): Map<string, string> {
  return new Map(tables.flatMap(({ name, datasets }) => datasets.map(({ urn }) => [urn, name] as const)));
}

/** dbt inlines such a model, and the warehouse has no table for it. */
function isEphemeral({ properties }: Entity): boolean {
  return properties.customProperties.some(({ key, value }) => key === "materialization" && value === "ephemeral");
}

/** A dataset lists only ten documents. The index has the rest by their links, and Metamend's notes by their titles. */
async function beyondTheFirstTen(reader: EntityReader, table: string, datasets: readonly Entity[]): Promise<string[]> {
  const full = datasets.filter(({ relatedDocuments: linked }) => linked && linked.total > linked.documents.length);
  if (full.length === 0) return [];
  const filter = `relatedAssets IN (${full.map(({ urn }) => filterValue(urn)).join(", ")})`;
  const [linked, own] = await Promise.all([
    reader.search("search_documents", { filter }),
    reader.search("search_documents", { query: NOTE_WORD }),
  ]);
  const isNote = ({ urn, title }: { urn: string; title: string }): boolean =>
    datasets.some((dataset) => urn.startsWith(documentUrn(dataset.urn, title))) ||
    (!urn.includes(":metamend-") &&
      `${title}.`.toLowerCase().startsWith(`${noteTitle({ table, column: null })}.`.toLowerCase()));
  return [...linked, ...own.filter(isNote)].map(({ urn }) => urn);
}
