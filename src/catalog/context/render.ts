import { oneLine } from "../../core/prose.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Column, Document, Table, Term } from "../catalog.js";

// Each fact takes one line, so no description can pose as another table or section.

function line(head: string, traits: readonly string[], item: Table | Column): string {
  const all = traits.filter(Boolean);
  for (const tag of item.tags) all.push(`tag ${tag}`);
  for (const term of item.terms) all.push(`term ${term}`);
  const brackets = all.length > 0 ? ` (${all.join(", ")})` : "";
  return oneLine(`${head}${brackets}${item.description && `: ${item.description}`}`);
}

export function renderTableHead(table: Table, quote: Quoting): string {
  return line(`${table.kind === "view" ? "View" : "Table"} ${quote.table(table.name)}`, [], table);
}

export function renderColumn(table: Table, column: Column, quote: Quoting): string {
  const key = table.primaryKey.length > 1 ? "part of the primary key" : "primary key";
  const traits = [column.type, table.primaryKey.includes(column.name) ? key : ""];
  for (const { columns, table: parent, references } of table.foreignKeys) {
    const target = columns.includes(column.name) ? references[columns.indexOf(column.name)] : undefined;
    if (target !== undefined) traits.push(`references ${quote.column(parent, target)}`);
  }
  return line(`- ${quote.name(column.name)}`, traits, column);
}

export function renderTerm({ name, definition }: Term): string {
  return oneLine(`Term "${name}": ${definition}`);
}

export function renderDocument({ title, text }: Document): string {
  return oneLine(`Document "${title}": ${text}`);
}

export function renderTable(table: Table, quote: Quoting): string {
  const columns = table.columns.map((column) => renderColumn(table, column, quote));
  return [renderTableHead(table, quote), ...columns].join("\n");
}
