import { tableName, tablePath } from "../core/names.js";

export type OperationKind =
  | "add-column"
  | "drop-column"
  | "rename-column"
  | "change-type"
  | "set-not-null"
  | "drop-not-null"
  | "rename-table"
  | "drop-table"
  /** A view or a table is defined anew. */
  | "replace"
  // Only two builds of a dbt project show the rest. A definition is a metric, or a part of a semantic model.
  | "add-table"
  | "change-expression"
  | "change-rows"
  | "deprecate"
  | `${"add" | "drop" | "rename" | "change"}-definition`;

export interface Statement {
  /** For a dbt change, its number in the review. */
  readonly line: number;
  readonly sql: string;
  /** For a dbt change, the project's file that has it. */
  readonly file?: string;
}

export function placeOf({ line, file }: Statement): string {
  return `${file === undefined ? "line" : "change"} ${line}`;
}

/** Tells one statement of a script from the others. */
export function statementKey({ line, sql }: Statement): string {
  return `${line} ${sql}`;
}

/** One thing that a migration does to something that was there before it. */
export interface Operation extends Statement {
  readonly kind: OperationKind;
  /** As the catalog still has it, whatever the migration has renamed by then. */
  readonly table: string;
  readonly column: string | null;
  /** The new name, or the type. */
  readonly to: string | null;
  /** For an added column: it is NOT NULL, and has no default. */
  readonly required?: boolean;
  /** For an added column that is then renamed: its last name. */
  readonly becomes?: string;
  /** For a change of type: USING does more than cast, so the values change even if the type does not. */
  readonly converts?: boolean;
  /** That expression, where it names only columns as the catalog has them. */
  readonly using?: string;
  /** Such as `VIEW`, where the statement says that it is not a table. For dbt, such as `filter` or `metric`. */
  readonly object?: string;
  /** For `replace`: the new columns, where they can be told. An unknown type is the empty string. */
  readonly columns?: readonly { readonly name: string; readonly type: string }[];
  /** For dbt: the expression or the clauses that differ. Empty on the side that has none. */
  readonly before?: string;
  readonly after?: string;
  /** For dbt: where it comes from, if not from its model's own SQL. */
  readonly via?: string;
}

/** A statement that could not be read or checked. It is never taken to be safe. */
export interface Unread extends Statement {
  readonly reason: string;
}

/** Such as "drop orders.status". */
export function describeOperation({ kind, table, column, to, becomes, object }: Operation): string {
  const target = column === null ? table : `${table}.${tableName([column])}`;
  return {
    "add-column": `add ${target}${becomes === undefined ? "" : `, to become ${becomes}`}`,
    "drop-column": `drop ${target}`,
    "rename-column": `rename ${target} to ${to}`,
    "change-type": `change the type of ${target} to ${to}`,
    "set-not-null": `require a value in ${target}`,
    "drop-not-null": `allow NULL in ${target}`,
    "rename-table": `rename ${target} to ${to}`,
    "drop-table": `drop ${target}`,
    replace: `redefine ${target}`,
    "add-table": `add ${target}`,
    "change-expression": `change the expression of ${target}`,
    "change-rows": `change the ${object} of ${target}`,
    deprecate: `deprecate ${target} from ${to}`,
    "add-definition": `add the ${object} ${target}`,
    "drop-definition": `drop the ${object} ${target}`,
    "rename-definition": `rename the ${object} ${target} to ${to}`,
    "change-definition": `change the ${object} ${target}`,
  }[kind];
}

/** For the rename of a table. A new name with no schema stays in the old one's. */
export function newTableName({ table, to }: Pick<Operation, "table" | "to">): string {
  const path = tablePath(to ?? "");
  return tableName(path.length > 1 ? path : [...tablePath(table).slice(0, -1), ...path]);
}

/** Whether whatever names its target stops working. */
export function removesName({ kind }: Operation): boolean {
  return ["drop-column", "rename-column", "drop-table", "rename-table"].includes(kind);
}

/** Whether its target keeps its name, and means something else. */
export function changesMeaning({ kind }: Pick<Operation, "kind">): boolean {
  return ["change-expression", "change-rows", "change-definition"].includes(kind);
}
