import type { Dialect } from "../../../core/schema.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { readExpression } from "../../../sql/expression.js";
import { type Manifest, nameOf } from "../shapes.js";
import type { Entity, SemanticModel } from "./shapes.js";

export interface NodeColumn {
  /** Such as `model.finance.orders`. */
  readonly node: string;
  readonly column: string;
}

/** How the warehouse spells what dbt names. */
export interface Spelling {
  readonly dialect: Dialect;
  /** By default, the schema and name that dbt built it under. Undefined for a table that the warehouse lacks. */
  table?(node: string): string | undefined;
  /** Undefined for a column of which nothing is known. */
  column?(node: string, name: string): { readonly name: string; readonly type: string } | undefined;
}

/** Some SQL, and what it reads. */
export interface Piece {
  /** Undefined where it cannot be written exactly. */
  readonly sql: string | undefined;
  readonly reads: readonly NodeColumn[];
}

/** A manifest's semantic models, on the warehouse's tables. */
export class Layer {
  readonly models: readonly SemanticModel[];
  readonly dialect: Dialect;
  readonly #manifest: Manifest;
  readonly #spelling: Spelling;

  constructor(manifest: Manifest, spelling: Spelling) {
    this.models = Object.values(manifest.semantic_models ?? {});
    this.dialect = spelling.dialect;
    this.#manifest = manifest;
    this.#spelling = spelling;
  }

  tableOf(model: SemanticModel): string | undefined {
    const node = this.#manifest.nodes[nodeOf(model)];
    return this.#spelling.table ? this.#spelling.table(nodeOf(model)) : node && nameOf(node);
  }

  /** A measure, dimension or entity with no `expr` is the column of its own name. */
  piece(model: SemanticModel, { name, expr }: { name: string; expr: string }): Piece {
    const [node, table] = [nodeOf(model), this.tableOf(model)];
    const { names, rewrite } = readExpression(expr || name, this.dialect);
    const spelt = (column: string): string => this.#spelling.column?.(node, column)?.name ?? column;
    return {
      sql: table && rewrite((column) => DIALECTS[this.dialect].quote.column(table, spelt(column))),
      reads: names.map((column) => ({ node, column: spelt(column) })),
    };
  }

  /** The column that a piece is, if it is nothing more. */
  columnOf(model: SemanticModel, { sql, reads: [read] }: Piece): string | undefined {
    const table = this.tableOf(model);
    return table && read && sql === DIALECTS[this.dialect].quote.column(table, read.column) ? read.column : undefined;
  }

  typeOf(model: SemanticModel, piece: Piece): string | undefined {
    const column = this.columnOf(model, piece);
    return column && this.#spelling.column?.(nodeOf(model), column)?.type;
  }

  /** The other models in which an entity's value finds its row. */
  holders(name: string, from: SemanticModel): { model: SemanticModel; entity: Entity }[] {
    return this.models.flatMap((model) => {
      const entity = model.entities.find((own) => own.name === name && own.type !== "foreign");
      return entity && model !== from ? { model, entity } : [];
    });
  }
}

export function nodeOf({ depends_on }: SemanticModel): string {
  return depends_on.nodes[0] ?? "";
}
