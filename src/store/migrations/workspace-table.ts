import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from "kysely";

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Creates a table whose rows belong to a workspace. Released migrations call this, so what it makes may not change. */
export function createOwned(
  db: Kysely<unknown>,
  name: string,
  key: string[],
  columns: { text: string[]; integer?: string[]; optional?: string[] },
): Promise<void> {
  let table: CreateTableBuilder<string, string> = db.schema
    .createTable(name)
    .addColumn("workspace_id", "text", (column) => column.notNull().references("workspaces.id").onDelete("cascade"));
  for (const column of columns.text) table = table.addColumn(column, "text", required);
  for (const column of columns.integer ?? []) table = table.addColumn(column, "integer", required);
  for (const column of columns.optional ?? []) table = table.addColumn(column, "text");
  return table.addPrimaryKeyConstraint(`${name}_key`, ["workspace_id", ...key]).execute();
}
