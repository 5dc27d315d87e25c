import { groupBy, unique } from "../../../core/collections.js";
import { findNamed, sameName, tableName, tablePath } from "../../../core/names.js";
import { appendSentence } from "../../../core/prose.js";
import type { ForeignKey } from "../../../core/schema.js";
import type { Catalog, Column, Table, Term } from "../../contents.js";
import { type Location, tableNameOf } from "../location.js";
import { termInTitle } from "../notes.js";
import { type Entity, type Field, namesOf, termName, textOf } from "../shapes.js";
import { columnName, topLevel } from "../urns.js";
import { noteOn, type Siblings, type View } from "./view.js";

/** One catalog from DataHub's layers, siblings and Metamend's notes, as a reader of all of them would understand it. */
export function toCatalog(given: View): Catalog {
  const view = inOrder(given);
  const merged = view.tables.map((siblings) => ({ siblings, table: toTable(siblings, view.location) }));
  const tables = merged.map(({ table }) => table);
  const linked = [
    ...merged.flatMap(({ siblings, table }) => {
      const notes = [null, ...table.columns.map(({ name }) => name)].map((column) => noteOn(siblings, column));
      const others = siblings.documents.filter((document) => !notes.includes(document));
      return others.map((document) => ({ ...document, table: table.name }));
    }),
    ...view.unlinked.map((document) => ({ ...document, table: undefined })),
  ];
  const definitions: Term[] = [
    ...view.terms.map((term) => ({ name: termName(term), definition: textOf(term) })),
    ...linked
      .map(({ title, text }) => ({ name: termInTitle(title) ?? "", definition: text }))
      .filter(({ name }) => name),
  ];
  const documents = linked.filter(({ title }) => !termInTitle(title));
  return {
    tables: tables.map((table) => ({
      ...table,
      foreignKeys: table.foreignKeys.flatMap((key) => spelt(key, table, tables)),
    })),
    terms: [...groupBy(definitions, ({ name }) => name.toLowerCase()).values()].map((same) => ({
      name: same[0].name,
      definition: combine(same.map(({ definition }) => definition)),
    })),
    documents: [...groupBy(documents, ({ urn }) => urn).values()].map((same) => ({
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
  const tables = view.tables.map((own) => ({ ...own, documents: by(own.documents, ({ title }) => title) }));
  return { ...view, tables, terms: by(view.terms, termName), unlinked: by(view.unlinked, ({ title }) => title) };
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
  const own = datasets.map(({ fields }) => topLevel(fields)).find((fields) => fields.length > 0) ?? [];
  const lower = ({ name }: Field): string => name.toLowerCase();
  const outermost = (field: Field): string => lower(field).split(".")[0] ?? "";
  const twins = groupBy(
    datasets.toReversed().flatMap(({ fields }) => topLevel(fields)),
    lower,
  );
  const nests = groupBy(
    datasets.toReversed().flatMap(({ fields }) => fields),
    outermost,
  );
  const columns = unique(own, ({ name }) => name).map((field) => {
    // A struct's value holds those of its fields, so their labels are its own too.
    const inside = nests.get(outermost(field))?.filter((other) => `${lower(other)}.`.startsWith(`${lower(field)}.`));
    return toColumn(field, twins.get(lower(field)) ?? [], inside ?? [], noteOn(siblings, field.name)?.text);
  });
  const declared = datasets.map(({ primaryKeys }) => primaryKeys).find((keys) => keys.length > 0);
  const keyPaths = declared ?? own.filter(({ isPartOfKey }) => isPartOfKey).map(({ fieldPath }) => fieldPath);
  const foreignKeys = datasets
    .flatMap((dataset) => dataset.foreignKeys)
    .map((key) => ({
      columns: key.sourceFields,
      table: tableNameOf(key.foreignDataset.urn, location) ?? "",
      references: key.foreignFields,
    }));
  const deprecation = deprecationOf(datasets.map((dataset) => dataset.deprecation));
  const names = (list: "owners" | "tags" | "terms"): string[] => namesOf(datasets.flatMap((dataset) => dataset[list]));
  // A URN is often in lower case where the dataset's own name is not.
  const path = tablePath(siblings.name).map((part, i, all) =>
    i === all.length - 1 && sameName(part, first.name) ? first.name : part,
  );
  return {
    name: tableName(path),
    urn: first.urn,
    kind: first.subTypes.typeNames.some((type) => /view/i.test(type)) ? "view" : "table",
    description: combine([...datasets.toReversed().map(textOf), deprecation.note, noteOn(siblings, null)?.text]),
    owners: names("owners"),
    tags: unique([...names("tags"), ...deprecation.tags]),
    terms: unique([...names("terms"), ...documents.flatMap(({ title }) => termInTitle(title) ?? [])]),
    columns,
    primaryKey: keyPaths.flatMap((fieldPath) => findNamed(columns, columnName(fieldPath))?.name ?? []),
    foreignKeys: unique(foreignKeys, (key) => JSON.stringify(key).toLowerCase()),
  };
}

function toColumn(own: Field, all: readonly Field[], labelled: readonly Field[], note: string | undefined): Column {
  const deprecation = deprecationOf(all.map(({ deprecated }) => deprecated));
  return {
    name: own.name,
    type: own.nativeDataType,
    description: combine([...all.map(textOf), deprecation.note, note]),
    tags: unique([...labelled.flatMap(({ tags, editedTags }) => [...tags, ...editedTags]), ...deprecation.tags]),
    terms: unique(labelled.flatMap((field) => [...field.glossaryTerms, ...field.editedGlossaryTerms])),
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
