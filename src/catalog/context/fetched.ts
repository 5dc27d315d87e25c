import { tablePath } from "../../core/names.js";
import { oneLine } from "../../core/prose.js";
import type { Catalog, Table } from "../catalog.js";

// What an agent fetched is kept as the names of entries, so that no text of the catalog is stored with a step:
// `orders`, `orders.status`, `orders.*` for all its columns, `term:NAME` and `document:TITLE`.

/** The entries whose whole text is in a tool's reply. The table's name may be only in what the tool was `asked`. */
export function fetchedIn(reply: string, asked: string, { tables, terms, documents }: Catalog): string[] {
  const [flat, lower] = [oneLine(reply), `${asked}\n${reply}`.toLowerCase()];
  const words = new Set(lower.match(/[\p{L}\p{N}_]+/gu));
  const isNamed = (name: string): boolean =>
    /^[\p{L}\p{N}_]+$/u.test(name) ? words.has(name.toLowerCase()) : lower.includes(name.toLowerCase());
  const has = (text: string): boolean =>
    flat.includes(oneLine(text)) || reply.includes(JSON.stringify(text).slice(1, -1));
  const ofTable = ({ name, description, columns }: Table): string[] => {
    const own = columns.filter((column) => isNamed(column.name) && has(column.description));
    const isWhole = own.length === columns.length;
    // A bare name may be another table's column, or the far end of its key.
    const names = isWhole ? ["*"] : own.flatMap((column) => (column.description ? column.name : []));
    return [
      ...((description || isWhole) && has(description) ? [name] : []),
      ...names.map((column) => `${name}.${column}`),
    ];
  };
  return [
    ...tables.filter(({ name }) => isNamed(tablePath(name).at(-1) ?? name)).flatMap(ofTable),
    ...terms.flatMap(({ name, definition }) => (definition && isNamed(name) && has(definition) ? `term:${name}` : [])),
    ...documents.flatMap(({ title, text }) => (text && has(text) ? `document:${title}` : [])),
  ];
}

/** What those entries say, one on each line. */
export function fetchedText(fetched: readonly string[], { tables, terms, documents }: Catalog): string {
  const entries = new Set(fetched);
  const line = (name: string, { description, tags }: Pick<Table, "description" | "tags">): string =>
    [name, ...tags, description].join(" ");
  return [
    ...tables.flatMap((table) => [
      ...(entries.has(table.name) ? [line(table.name, table)] : []),
      ...table.columns
        .filter(({ name }) => entries.has(`${table.name}.*`) || entries.has(`${table.name}.${name}`))
        .map((column) => line(`${table.name}.${column.name}`, column)),
    ]),
    ...terms.flatMap(({ name, definition }) => (entries.has(`term:${name}`) ? `${name} ${definition}` : [])),
    ...documents.flatMap(({ title, text }) => (entries.has(`document:${title}`) ? `${title} ${text}` : [])),
  ].join("\n");
}
