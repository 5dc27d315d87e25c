import { groupBy, unique } from "../../core/collections.js";
import { computed, merge, type Origins, UNTOLD } from "./origin.js";

export interface Output {
  /** In lower case. Undefined where the engine makes one up. */
  readonly name: string | undefined;
  readonly origins: Origins;
}

/** The columns of a table or of a query's result. */
export class Relation {
  static readonly EMPTY = new Relation([]);
  static readonly UNTOLD = new Relation([], UNTOLD);
  #byName: Map<string | undefined, Output[]> | undefined;

  constructor(
    readonly columns: readonly Output[],
    /** Set where the columns' order is not known, or there may be others. It is where those others come from. */
    readonly rest?: Origins | undefined,
    /** What decides which rows it has. Only a trace of influence fills it. */
    readonly rows: Origins = [],
  ) {}

  static sideBySide(relations: readonly Relation[]): Relation {
    const rests = relations.flatMap(({ rest }) => (rest ? [rest] : []));
    const columns = relations.flatMap((relation) => relation.columns);
    return new Relation(columns, rests.length > 0 ? merge(rests) : undefined, merge(relations.map(({ rows }) => rows)));
  }

  get all(): Origins {
    return merge([...this.columns.map(({ origins }) => origins), this.rest ?? []]);
  }

  unordered(): Relation {
    return new Relation(this.columns, this.rest ?? [], this.rows);
  }

  decidedBy(origins: Origins): Relation {
    return origins.length > 0 ? new Relation(this.columns, this.rest, merge([this.rows, computed(origins)])) : this;
  }

  with(columns: readonly Output[]): Relation {
    return new Relation(columns, this.rest, this.rows);
  }

  /** Undefined if it is not known to have the column. Engines tell repeated names apart as `id_1` or `id:1`. */
  named(name: string): Origins | undefined {
    const found = [...this.#called(name), ...this.#called(name.replace(/[_:]\d+$/, ""), 2)];
    return found.length > 0 ? merge([...found.map(({ origins }) => origins), this.#others(name)]) : undefined;
  }

  /** What a name that it is not known to have may stand for. */
  unnamed(name: string): Origins {
    return merge([...this.#called(undefined).map(({ origins }) => origins), this.#others(name)]);
  }

  /** Where each column comes from, given the names that the engine gave them. */
  aligned(given: readonly string[]): Origins[] {
    if (!this.rest && given.length === this.columns.length) return this.columns.map(({ origins }) => origins);
    return given.map((name) => {
      const [known, others] = [this.named(name.toLowerCase()), this.unnamed(name.toLowerCase())];
      return known || this.rest ? merge([known ?? [], others]) : UNTOLD;
    });
  }

  /** With other names for its first columns. */
  renamed(names: readonly string[]): Relation {
    if (names.length === 0) return this;
    if (!this.rest) return this.with(this.columns.map((own, i) => ({ ...own, name: names[i] ?? own.name })));
    const origins = computed(this.all);
    return this.with([...names.map((name) => ({ name, origins })), ...this.columns]);
  }

  /** With another's rows below its own. */
  stacked(other: Relation, byName = false): Relation {
    if (this === Relation.EMPTY || other === Relation.EMPTY) return this === Relation.EMPTY ? other : this;
    if (byName) return Relation.sideBySide([this, other]).unordered();
    const aligned = !this.rest && !other.rest && this.columns.length === other.columns.length;
    const any = aligned ? [] : computed(other.all);
    const columns = this.columns.map(({ name, origins }, i) => ({
      name,
      origins: merge([origins, (aligned && other.columns[i]?.origins) || any]),
    }));
    return new Relation(columns, this.rest && merge([this.rest, any]), merge([this.rows, other.rows]));
  }

  #called(name: string | undefined, atLeast = 1): readonly Output[] {
    this.#byName ??= groupBy(this.columns, (column) => column.name);
    const found = this.#byName.get(name) ?? [];
    return found.length >= atLeast ? unique(found) : [];
  }

  /** Of a table whose columns are not known, a name means the column of that name. */
  #others(name: string): Origins {
    return (this.rest ?? []).map((origin) =>
      origin.table !== null && origin.column === null && origin.use === "copy" ? { ...origin, column: name } : origin,
    );
  }
}
