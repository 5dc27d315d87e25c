import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from "kysely";

type Table = CreateTableBuilder<string, string>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("workspaces")
    .addColumn("id", "text", (column) => column.primaryKey().notNull())
    .addColumn("created_at", "text", required)
    .addColumn("next_number", "integer", required)
    .execute();

  /** Creates a table whose rows belong to a workspace. */
  const create = (
    name: string,
    key: string[],
    columns: { text: string[]; integer?: string[]; optional?: string[] },
  ) => {
    let table: Table = db.schema
      .createTable(name)
      .addColumn("workspace_id", "text", (column) => column.notNull().references("workspaces.id").onDelete("cascade"));
    for (const column of columns.text) table = table.addColumn(column, "text", required);
    for (const column of columns.integer ?? []) table = table.addColumn(column, "integer", required);
    for (const column of columns.optional ?? []) table = table.addColumn(column, "text");
    return table.addPrimaryKeyConstraint(`${name}_key`, ["workspace_id", ...key]).execute();
  };

  const fact = ["kind", "table_name", "column_name", "name"];
  await create("catalog_facts", fact, {
    text: [...fact, "value", "source"],
    integer: ["position"],
    optional: ["base"],
  });
  await create("catalog_history", ["number"], {
    text: [...fact, "source", "actor", "created_at"],
    integer: ["number"],
    optional: ["old_value", "new_value", "reference"],
  });
  await create("datahub_writes", ["urn", "field"], { text: ["urn", "field", "body"] });
  await create("runs", ["id"], {
    text: ["id", "created_at", "status", "body"],
    integer: ["number"],
    optional: ["note"],
  });
  await create("run_questions", ["run_id", "id"], { text: ["run_id", "id", "body"], integer: ["position"] });
  await create("attempts", ["run_id", "question_id", "repeat"], {
    text: ["run_id", "question_id", "verdict", "body"],
    integer: ["repeat"],
  });
  await create("contexts", ["id"], { text: ["id", "text"] });
  await create("proposals", ["id"], {
    text: ["id", "created_at", "status", "digest", "body"],
    integer: ["number"],
    optional: ["decided_by", "decided_at", "reason", "proof", "proof_note"],
  });
  await create("memory", ["id"], {
    text: ["id", "created_at", "rule", "table_name", "column_name", "body"],
    integer: ["number"],
  });
}
