import type { Catalog, Related, Table } from "../../catalog/catalog.js";
import type { HistoryEntry } from "../../catalog/embedded/fact-rows.js";
import { type Change, describeFact, isStructure } from "../../catalog/facts.js";
import { groupBy } from "../../core/collections.js";
import { count, list, oneLine, shorten } from "../../core/prose.js";
import { renderChange } from "./diff.js";
import { blocks, type Layout, lines } from "./layout.js";
import { showTime } from "./run-report.js";

const CHANGES_SHOWN = 30;

export function renderCatalogOverview({ tables, terms, documents }: Catalog, layout: Layout): string {
  const rows = tables.map(({ name, columns, owners, description }) => [
    name,
    `${columns.filter((column) => column.description).length} of ${columns.length}`,
    owners.join(", "),
    shorten(oneLine(description), 160),
  ]);
  const section = (title: string, items: string[][]): string | false =>
    items.length > 0 && lines(layout.heading(title), layout.table(items, undefined, "  "));
  return blocks(
    lines(
      layout.heading(count(tables.length, "table")),
      layout.table(rows, ["table", "described", "owners", "description"], "  "),
    ),
    section(
      "Terms",
      terms.map(({ name, definition }) => [name, definition]),
    ),
    section(
      "Documents",
      documents.map(({ title, text }) => [title, shorten(oneLine(text), 160)]),
    ),
  );
}

export function renderTable(table: Table, related: Related, layout: Layout): string {
  const rows = table.columns.map(({ name, type, description, tags, terms }) => {
    const keys = table.foreignKeys.filter(({ columns }) => columns.includes(name)).map((key) => `joins ${key.table}`);
    const traits = [...(table.primaryKey.includes(name) ? ["primary key"] : []), ...keys, ...tags, ...terms];
    return [name, type, lines(description, traits.length > 0 && layout.color.dim(traits.join(", ")))];
  });
  return blocks(
    lines(
      layout.heading(table.name),
      layout.fields([
        ["Description", table.description],
        ["Owners", table.owners.join(", ")],
        ["Tags", table.tags.join(", ")],
        ["Terms", table.terms.join(", ")],
        ["URN", table.urn],
        ["Built from", related.upstream.join(", ")],
        ["Feeds", related.downstream.join(", ")],
        ["Saved queries", related.queries.map(({ name, sql }) => name || shorten(oneLine(sql), 80)).join("\n")],
      ]),
    ),
    layout.table(rows, ["column", "type", "description"], "  "),
  );
}

/** Such as "12 descriptions and 1 owner". */
export function tallyChanges(changes: readonly Change[]): string {
  return list(
    [...groupBy(changes, ({ kind }) => kind)].map(([kind, same]) =>
      count(same.length, kind === "upstream" ? "lineage edge" : kind.replace("-", " ")),
    ),
  );
}

/** A line for each change, where a whole table stands for its columns and keys. */
export function renderSchemaChanges(changes: readonly Change[], layout: Layout): string {
  const whole = new Set(changes.filter(({ kind }) => kind === "table").map(({ table }) => table));
  const rows = changes
    .filter(({ kind, table }) => kind === "table" || !whole.has(table))
    .map((change) => {
      const { before, after } = change;
      if (before === null || after === null) {
        return [before === null ? layout.color.green("added") : layout.color.red("removed"), describeFact(change)];
      }
      return [
        layout.color.yellow("changed"),
        describeFact(change) + (isStructure(change) ? `: ${before} to ${after}` : ""),
      ];
    });
  const more = rows.length - CHANGES_SHOWN;
  return lines(layout.table(rows.slice(0, CHANGES_SHOWN), undefined, "  "), more > 0 && `  and ${more} more`);
}

export function renderHistory(entries: readonly HistoryEntry[], layout: Layout): string {
  const origin = ({ source, reference }: HistoryEntry): string =>
    ({
      warehouse: "from the warehouse",
      import: `imported from ${reference}`,
      proposal: `approved ${reference}`,
      revert: `reverted ${reference}`,
    })[source];
  return blocks(
    ...entries.map((entry) =>
      lines(
        layout.paragraph(layout.color.dim(`${showTime(entry.at)} UTC, ${entry.actor}, ${origin(entry)}`)),
        renderChange(entry, layout),
      ),
    ),
  );
}
