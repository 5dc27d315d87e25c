import { appendSentence } from "../core/prose.js";
import type { Catalog, Column, Table } from "./contents.js";
import { hasWords } from "./sources/approved-text.js";

/** Where a column's declared values are. */
export const DECLARED_VALUES = "values";

/** What is declared of it, less what its description already says. */
export function declaredBeside({ description, declared = [] }: Table | Column): NonNullable<Table["declared"]> {
  const valuesIn = (text: string): string[] =>
    [...text.matchAll(/'((?:[^']|'')*)'|-?\d+(?:\.\d+)?/g)].map(([all, inside]) => inside ?? all);
  return declared.filter(
    ({ about, text }) =>
      !(about === DECLARED_VALUES ? valuesIn(text) : [text.replace(/\.$/, "")]).every((part) =>
        hasWords(description, part),
      ),
  );
}

/** The catalog as an agent and the referee read it: what is declared follows each description. Nothing drafts from it. */
export function withDeclared(catalog: Catalog): Catalog {
  const hasAny = (table: Table): boolean => [table, ...table.columns].some(({ declared }) => declared);
  const told = <Item extends Table | Column>(item: Item): Item => ({
    ...item,
    description: declaredBeside(item).reduce((all, { text }) => appendSentence(all, text), item.description),
    declared: undefined,
  });
  if (!catalog.tables.some(hasAny)) return catalog;
  const tables = catalog.tables.map((table) =>
    hasAny(table) ? { ...told(table), columns: table.columns.map(told) } : table,
  );
  return { ...catalog, tables };
}
