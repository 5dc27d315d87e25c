import { isKey } from "../../core/schema.js";
import { contentStems } from "../../core/words.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Column, Table } from "../catalog.js";
import { renderColumn, renderTableHead } from "./render.js";
import { TokenBudget } from "./token-budget.js";

/** As much of the table as fits: its keys and the columns that the question names come first. No line is cut. */
export function trimTable(table: Table, needs: string, tokens: number, quote: Quoting): Table | undefined {
  const room = new TokenBudget(tokens);
  const line = (column: Column): string => renderColumn(table, column, quote);
  const wanted = new Set(contentStems(needs));
  const hits = (text: string): number => contentStems(text).filter((word) => wanted.has(word)).length;
  const [first, ...rest] = table.columns
    .map((column) => ({
      column,
      score: hits(column.name) * 3 + hits(column.description) + (isKey(table, column.name) ? 4 : 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ column }) => column);
  if (!first || !room.take(`${renderTableHead(table, quote)}\n${line(first)}\n`)) return undefined;
  const kept = new Set([first, ...rest.filter((column) => room.take(line(column)))]);
  return { ...table, columns: table.columns.filter((column) => kept.has(column)) };
}
