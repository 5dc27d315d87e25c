import type { Catalog, Column, Document, Table, Term } from "../catalog/catalog.js";
import { type Location, urnOf } from "../catalog/datahub/location.js";
import { documentUrn } from "../catalog/datahub/notes.js";
import { ownerUrn, tagUrn, termUrn } from "../catalog/datahub/urns.js";
import { withDeclared } from "../catalog/declared.js";
import { findNamed, tablePath } from "../core/names.js";
import type { Facets } from "./filter.js";

/** A table, term or document, in the shapes that DataHub's tools give. No text is cut or sanitised. */
export interface Served {
  readonly urn: string;
  readonly name: string;
  /** All of its text, for searching. */
  readonly text: string;
  readonly facets: Facets;
  readonly table?: Table;
  readonly document?: Document;
  details(): object;
}

export function fieldOf(table: Table, { name, type, description, tags, terms }: Column): object {
  return {
    fieldPath: name,
    nativeDataType: type,
    ...(description && { description }),
    ...(table.primaryKey.includes(name) && { isPartOfKey: true }),
    ...(tags.length > 0 && { tags }),
    ...(terms.length > 0 && { glossaryTerms: terms }),
  };
}

function termOf({ name, definition }: Term): object {
  return { urn: termUrn(name), hierarchicalName: name, properties: { name, description: definition } };
}

export function serve(stored: Catalog, location: Location): Served[] {
  const catalog = withDeclared(stored);
  const { platform, environment } = location;
  const tableUrn = (name: string): string[] =>
    [findNamed(catalog.tables, name) ?? []].flat().map((table) => urnOf(table, location));
  const idOf = ({ title, tables }: Document): string => documentUrn(tables.flatMap(tableUrn)[0], title);
  const fieldPaths = (columns: readonly string[]): object[] => columns.map((fieldPath) => ({ fieldPath }));

  const detailsOf = (table: Table, urn: string, name: string, subtype: string[]): object => {
    const owners = table.owners.map((owner) => ({ urn: ownerUrn(owner), properties: { displayName: owner } }));
    const terms = table.terms.map((own) => findNamed(catalog.terms, own) ?? { name: own, definition: "" });
    const documents = catalog.documents
      .filter(({ tables }) => tables.includes(table.name))
      .map((document) => ({ urn: idOf(document), type: "DOCUMENT", info: { title: document.title } }));
    return {
      urn,
      name: table.name,
      platform: { urn: `urn:li:dataPlatform:${platform}`, name: platform },
      properties: { name, description: table.description },
      subTypes: { typeNames: subtype },
      ownership: { owners: owners.map((owner) => ({ owner, type: "DATA_STEWARD" })) },
      tags: { tags: table.tags.map((tag) => ({ tag: { urn: tagUrn(tag), properties: { name: tag } } })) },
      glossaryTerms: { terms: terms.map((term) => ({ term: termOf(term) })) },
      schemaMetadata: {
        name: table.name,
        fields: table.columns.map((column) => fieldOf(table, column)),
        primaryKeys: table.primaryKey,
        foreignKeys: table.foreignKeys.map(({ columns, table: parent, references }) => ({
          name: columns.join("_"),
          sourceFields: fieldPaths(columns),
          foreignFields: fieldPaths(references),
          foreignDataset: { urn: tableUrn(parent)[0], name: parent, type: "DATASET" },
        })),
      },
      relatedDocuments: { start: 0, count: documents.length, total: documents.length, documents },
    };
  };
  const datasets = catalog.tables.map((table): Served => {
    const [urn, name] = [urnOf(table, location), tablePath(table.name).at(-1) ?? ""];
    const subtype = [table.kind === "view" ? "View" : "Table"];
    const words = [table, ...table.columns].flatMap((item) => [
      item.name,
      item.description,
      ...item.tags,
      ...item.terms,
    ]);
    const facets = {
      entity_type: ["dataset"],
      platform: [platform],
      env: [environment],
      subtype,
      tag: table.tags.map(tagUrn),
      glossary_term: table.terms.map(termUrn),
      owner: table.owners.map(ownerUrn),
      deprecated: [String(table.tags.includes("deprecated"))],
    };
    return { urn, name, table, text: words.join(" "), facets, details: () => detailsOf(table, urn, name, subtype) };
  });
  const terms = catalog.terms.map((term): Served => {
    const { name, definition: text } = term;
    return { urn: termUrn(name), name, text, facets: { entity_type: ["glossaryTerm"] }, details: () => termOf(term) };
  });
  const documents = catalog.documents.map((document): Served => {
    const [urn, { title, text }] = [idOf(document), document];
    const details = (): object => ({ urn, info: { title, contents: { text } } });
    return { urn, name: title, text, document, facets: { entity_type: ["document"] }, details };
  });
  return [...datasets, ...terms, ...documents];
}
