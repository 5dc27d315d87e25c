import type { Catalog, Column, Document, Table, Term } from "../catalog/catalog.js";
import { ownerUrn, tagUrn, termUrn, urnOf } from "../catalog/datahub/files/export.js";
import type { Location } from "../catalog/datahub/location.js";
import { documentUrn } from "../catalog/datahub/notes.js";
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

export function serve(catalog: Catalog, location: Location): Served[] {
  const tableUrn = (name: string): string[] =>
    [findNamed(catalog.tables, name) ?? []].flat().map((table) => urnOf(table, location));
  const idOf = ({ title, tables }: Document): string => documentUrn(tables.flatMap(tableUrn)[0], title);
  const term = ({ name, definition }: Term): object => ({
    urn: termUrn(name),
    hierarchicalName: name,
    properties: { name, description: definition },
  });

  const dataset = (table: Table): Served => {
    const urn = urnOf(table, location);
    const name = tablePath(table.name).at(-1) ?? "";
    const subtype = table.kind === "view" ? "View" : "Table";
    const fieldPaths = (columns: readonly string[]): object[] => columns.map((fieldPath) => ({ fieldPath }));
    return {
      urn,
      name,
      table,
      text: [table, ...table.columns]
        .flatMap((item) => [item.name, item.description, ...item.tags, ...item.terms])
        .join(" "),
      facets: {
        entity_type: ["dataset"],
        platform: [location.platform],
        env: [location.environment],
        subtype: [subtype],
        tag: table.tags.map(tagUrn),
        glossary_term: table.terms.map(termUrn),
        owner: table.owners.map(ownerUrn),
        deprecated: [String(table.tags.includes("deprecated"))],
      },
      details() {
        const documents = catalog.documents.filter(({ tables }) => tables.includes(table.name));
        return {
          urn,
          name: table.name,
          platform: { urn: `urn:li:dataPlatform:${location.platform}`, name: location.platform },
          properties: { name, description: table.description },
          subTypes: { typeNames: [subtype] },
          ownership: {
            owners: table.owners.map((owner) => ({
              owner: { urn: ownerUrn(owner), properties: { displayName: owner } },
              type: "DATA_STEWARD",
            })),
          },
          tags: { tags: table.tags.map((tag) => ({ tag: { urn: tagUrn(tag), properties: { name: tag } } })) },
          glossaryTerms: {
            terms: table.terms.map((own) => ({
              term: term(findNamed(catalog.terms, own) ?? { name: own, definition: "" }),
            })),
          },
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
          relatedDocuments: {
            start: 0,
            count: documents.length,
            total: documents.length,
            documents: documents.map((document) => ({
              urn: idOf(document),
              type: "DOCUMENT",
              info: { title: document.title },
            })),
          },
        };
      },
    };
  };
  return [
    ...catalog.tables.map(dataset),
    ...catalog.terms.map((item) => ({
      urn: termUrn(item.name),
      name: item.name,
      text: item.definition,
      facets: { entity_type: ["glossaryTerm"] },
      details: () => term(item),
    })),
    ...catalog.documents.map((document) => ({
      urn: idOf(document),
      name: document.title,
      text: document.text,
      document,
      facets: { entity_type: ["document"] },
      details: () => ({ urn: idOf(document), info: { title: document.title, contents: { text: document.text } } }),
    })),
  ];
}
