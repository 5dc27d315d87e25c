import type { Catalog, Related, Table } from "../../catalog/catalog.js";
import { declaredBeside } from "../../catalog/declared.js";
import type { HistoryEntry } from "../../catalog/embedded/fact-rows.js";
import { type Change, describeFact, isStructure } from "../../catalog/facts.js";
import { groupBy } from "../../core/collections.js";
import { count, list, oneLine, shorten } from "../../core/prose.js";
import { renderChange } from "./diff.js";
import { blocks, type Layout, lines } from "./layout.js";
import { showTime } from "./run-report.js";

const CHANGES_SHOWN = 30;
const NOUNS: Partial<Record<Change["kind"], string>> = { upstream: "lineage edge", checks: "check list" };

export function renderCatalogOverview({ tables, terms, documents }: Catalog, layout: Layout): string {
  const rows = tables.map(({ name, columns, owners, description }) => [
    name,
    `${columns.filter((column) => column.description).length} of ${columns.length}`,
    owners.join(", "),
    shorten(oneLine(description), 160),
  ]);
  const definitions = terms.map(({ name, definition }) => [name, definition]);
  const texts = documents.map(({ title, text }) => [title, shorten(oneLine(text), 160)]);
  return blocks(
    lines(
      layout.heading(count(tables.length, "table")),
      layout.list(rows, ["table", "described", "owners", "description"]),
    ),
    layout.section("Terms", definitions),
    layout.section("Documents", texts),
  );
}

export function renderTable(table: Table, related: Related, health: string, layout: Layout): string {
  const declared = (item: Table | Table["columns"][number]): string =>
    declaredBeside(item)
      .map(({ text }) => text)
      .join(" ");
  const rows = table.columns.map((column) => {
    const { name, type, description, tags, terms } = column;
    const keys = table.foreignKeys.filter(({ columns }) => columns.includes(name)).map((key) => `joins ${key.table}`);
    const traits = [...(table.primaryKey.includes(name) ? ["primary key"] : []), ...keys, ...tags, ...terms];
    return [
      name,
      type,
      lines(
        description,
        declared(column) && `Declared: ${declared(column)}`,
        traits.length > 0 && layout.color.dim(traits.join(", ")),
      ),
    ];
  });
  return blocks(
    lines(
      layout.heading(table.name),
      layout.fields([
        ["Description", table.description],
        ["Declared", declared(table)],
        ["Owners", table.owners.join(", ")],
        ["Health", health],
        ["Tags", table.tags.join(", ")],
        ["Terms", table.terms.join(", ")],
        ["URN", table.urn],
        ["Built from", related.upstream.join(", ")],
        ["Feeds", related.downstream.join(", ")],
        ["Saved queries", related.queries.map(({ name, sql }) => name || shorten(oneLine(sql), 80)).join("\n")],
      ]),
    ),
    layout.list(rows, ["column", "type", "description"]),
  );
}

/** Such as "12 descriptions and 1 owner". */
export function tallyChanges(changes: readonly Change[]): string {
  return list(
    [...groupBy(changes, ({ kind }) => kind)].map(([kind, same]) =>
      count(same.length, NOUNS[kind] ?? kind.replace("-", " ")),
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
      if (before === null) return [layout.color.green("added"), describeFact(change)];
      if (after === null) return [layout.color.red("removed"), describeFact(change)];
      const how = isStructure(change) ? `: ${before} to ${after}` : "";
      return [layout.color.yellow("changed"), describeFact(change) + how];
    });
  const more = rows.length - CHANGES_SHOWN;
  return lines(layout.list(rows.slice(0, CHANGES_SHOWN)), more > 0 && `  and ${more} more`);
}

export function renderHistory(entries: readonly HistoryEntry[], layout: Layout): string {
  const origin = ({ source, reference }: HistoryEntry): string =>
    ({
      warehouse: "from the warehouse",
      import: `imported from ${reference}`,
      proposal: `approved ${reference}`,
      revert: `reverted ${reference}`,
      untag: "taken off",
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
