import { groupBy, unique } from "../../../core/collections.js";
import { findNamed, sameName, tableName, tablePath } from "../../../core/names.js";
import { appendSentence } from "../../../core/prose.js";
import type { ForeignKey } from "../../../core/schema.js";
import type { Catalog, Column, Table, Term } from "../../catalog.js";
import { type Location, tableNameOf } from "../location.js";
import { noteTitle, termInTitle } from "../notes.js";
import { type Entity, type Field, textOf } from "../shapes.js";
import { columnName, topLevel, urnId } from "../urns.js";
import type { StoredDocument } from "./entity-reader.js";
import type { Siblings, View } from "./view.js";

export function termName({ urn, properties, hierarchicalName }: Entity): string {
  return properties.name || hierarchicalName || urnId(urn);
}

export function noteOn({ name: table, documents }: Siblings, column: string | null): StoredDocument | undefined {
  return documents.find(({ title }) => sameName(title, noteTitle({ table, column })));
}

/** One catalog from DataHub's layers, siblings and Metamend's notes, as a reader of all of them would understand it. */
export function toCatalog(given: View): Catalog {
  const view = inOrder(given);
  const merged = view.tables.map((siblings) => toTable(siblings, view.location));
  const tables = merged.map((table) => ({
    ...table,
    foreignKeys: table.foreignKeys.flatMap((key) => spelt(key, table, merged)),
  }));
  const linked = [
    ...view.tables.flatMap((siblings, i) => {
      const notes = [null, ...(tables[i]?.columns ?? []).map(({ name }) => name)].map((column) =>
        noteOn(siblings, column),
      );
      return siblings.documents
        .filter((document) => !notes.includes(document))
        .map((document) => ({ ...document, table: tables[i]?.name }));
    }),
    ...view.unlinked.map((document) => ({ ...document, table: undefined })),
  ];
  const definitions: Term[] = [
    ...view.terms.map((term) => ({ name: termName(term), definition: textOf(term) })),
    ...linked.flatMap(({ title, text }) =>
      [termInTitle(title) ?? []].flat().map((name) => ({ name, definition: text })),
    ),
  ];
  const documents = [
    ...groupBy(
      linked.filter(({ title }) => !termInTitle(title)),
      ({ urn }) => urn,
    ).values(),
  ];
  return {
    tables,
    terms: [...groupBy(definitions, ({ name }) => name.toLowerCase()).values()].map((same) => ({
      name: same[0].name,
      definition: combine(same.map(({ definition }) => definition)),
    })),
    documents: documents.map((same) => ({
      title: same[0].title,
      text: same[0].text,
      tables: same.flatMap(({ table }) => table ?? []),
    })),
  };
}

/** DataHub's index decides the order of terms and documents. A context should not change with it. */
function inOrder(view: View): View {
  const by = <T>(items: readonly T[], key: (item: T) => string): T[] =>
    items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
  const byTitle = (documents: readonly StoredDocument[]): StoredDocument[] => by(documents, ({ title }) => title);
  return {
    ...view,
    tables: view.tables.map((siblings) => ({ ...siblings, documents: byTitle(siblings.documents) })),
    terms: by(view.terms, termName),
    unlinked: byTitle(view.unlinked),
  };
}

/** Each text once, and none that another already contains. */
function combine(texts: readonly (string | undefined)[]): string {
  const all = unique(texts.filter((text) => text !== undefined));
  return all.filter((text) => !all.some((other) => other !== text && other.includes(text))).reduce(appendSentence, "");
}

function deprecationOf(marks: readonly Entity["deprecation"][]): { tags: string[]; note: string | undefined } {
  const mark = marks.find(({ deprecated }) => deprecated);
  return { tags: mark ? ["deprecated"] : [], note: mark?.note ? `Deprecated: ${mark.note}` : undefined };
}

function toTable(siblings: Siblings, location: Location): Table {
  const { datasets, documents } = siblings;
  const [first] = datasets;
  // The warehouse's dataset says which columns exist. dbt's may list some that are long gone.
  const columnsOf = ({ schemaMetadata }: Entity): Field[] => topLevel(schemaMetadata.fields);
  const own = datasets.map(columnsOf).find((fields) => fields.length > 0) ?? [];
  const twins = groupBy(datasets.toReversed().flatMap(columnsOf), ({ fieldPath }) =>
    columnName(fieldPath).toLowerCase(),
  );
  const outermost = (fieldPath: string): string => columnName(fieldPath).toLowerCase().split(".")[0] ?? "";
  const nests = groupBy(
    datasets.toReversed().flatMap(({ schemaMetadata }) => schemaMetadata.fields),
    ({ fieldPath }) => outermost(fieldPath),
  );
  const columns = unique(own, ({ fieldPath }) => columnName(fieldPath)).map((field) => {
    const name = columnName(field.fieldPath).toLowerCase();
    // A struct's value holds those of its fields, so their labels are its own too.
    const inside = nests
      .get(outermost(field.fieldPath))
      ?.filter(({ fieldPath }) => `${columnName(fieldPath).toLowerCase()}.`.startsWith(`${name}.`));
    return toColumn(field, twins.get(name) ?? [], inside ?? [], noteOn(siblings, columnName(field.fieldPath)));
  });
  const declared = datasets.map(({ schemaMetadata }) => schemaMetadata.primaryKeys).find((keys) => keys.length > 0);
  const keyPaths = declared ?? own.filter(({ isPartOfKey }) => isPartOfKey).map(({ fieldPath }) => fieldPath);
  const deprecation = deprecationOf(datasets.map((dataset) => dataset.deprecation));
  const names = (labels: (dataset: Entity) => readonly { name: string }[]): string[] =>
    datasets.flatMap(labels).map(({ name }) => name);
  // A URN is often in lower case where the dataset's own name is not.
  const path = tablePath(siblings.name).map((part, i, all) =>
    i === all.length - 1 && sameName(part, first.properties.name) ? first.properties.name : part,
  );
  return {
    name: tableName(path),
    urn: first.urn,
    kind: first.subTypes.typeNames.some((type) => /view/i.test(type)) ? "view" : "table",
    description: combine([...datasets.toReversed().map(textOf), deprecation.note, noteOn(siblings, null)?.text]),
    owners: unique(names(({ ownership }) => ownership.owners)),
    tags: unique([...names(({ tags }) => tags.tags), ...deprecation.tags]),
    terms: unique([
      ...names(({ glossaryTerms }) => glossaryTerms.terms),
      ...documents.flatMap(({ title }) => termInTitle(title) ?? []),
    ]),
    columns,
    primaryKey: keyPaths.flatMap((fieldPath) => findNamed(columns, columnName(fieldPath))?.name ?? []),
    foreignKeys: unique(
      datasets
        .flatMap(({ schemaMetadata }) => schemaMetadata.foreignKeys)
        .map(({ sourceFields, foreignDataset, foreignFields }) => ({
          columns: sourceFields.map(columnName),
          table: tableNameOf(foreignDataset.urn, location) ?? "",
          references: foreignFields.map(columnName),
        })),
      (key) => JSON.stringify(key).toLowerCase(),
    ),
  };
}

function toColumn(
  own: Field,
  all: readonly Field[],
  labelled: readonly Field[],
  note: StoredDocument | undefined,
): Column {
  const deprecation = deprecationOf(all.map(({ deprecated }) => deprecated));
  return {
    name: columnName(own.fieldPath),
    type: own.nativeDataType,
    description: combine([...all.map(textOf), deprecation.note, note?.text]),
    tags: unique([...labelled.flatMap(({ tags, editedTags }) => [...tags, ...editedTags]), ...deprecation.tags]),
    terms: unique(
      labelled.flatMap(({ glossaryTerms, editedGlossaryTerms }) => [...glossaryTerms, ...editedGlossaryTerms]),
    ),
    ...(labelled.some(({ labelsHidden }) => labelsHidden) && { labelsHidden: true }),
  };
}

/** The key as the catalog spells its names, or nothing if it leads outside the catalog. */
function spelt(key: ForeignKey, table: Table, tables: readonly Table[]): ForeignKey[] {
  const parent = findNamed(tables, key.table);
  const names = (owner: Table | undefined, given: readonly string[]): string[] =>
    given.flatMap((name) => findNamed(owner?.columns ?? [], name)?.name ?? []);
  const [columns, references] = [names(table, key.columns), names(parent, key.references)];
  const whole = columns.length > 0 && columns.length === key.columns.length && references.length === columns.length;
  return parent && whole ? [{ columns, table: parent.name, references }] : [];
}
