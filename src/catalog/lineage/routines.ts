import { groupBy } from "../../core/collections.js";
import type { Definitions, Dialect } from "../../core/schema.js";
import { tokenize } from "../../sql/tokens.js";

const READS = /^(select|from|table|execute|query\w*)$/;

/** What can be told of the users' own functions and macros from the words in their bodies. */
export class Routines {
  readonly #words: ReadonlyMap<string, readonly string[]>;

  constructor(
    { routineBodies = [] }: Definitions,
    private readonly dialect: Dialect,
  ) {
    // A body that may not be seen may read anything.
    const byName = groupBy(routineBodies, ({ name }) => name.toLowerCase());
    this.#words = new Map(
      [...byName].map(([name, same]) => [name, same.flatMap(({ sql }) => this.#wordsIn(sql || "select"))]),
    );
  }

  /** False only if its result is known to come from its arguments alone. */
  mayRead(name: string): boolean {
    return !this.#words.has(name.toLowerCase()) || [...this.reachedFrom(name)].some((word) => READS.test(word));
  }

  /** The words of some SQL, and of every routine that it leads to. */
  reachedFrom(sql: string): Set<string> {
    const all = new Set(this.#wordsIn(sql));
    for (const word of all) for (const own of this.#words.get(word) ?? []) all.add(own);
    return all;
  }

  /** A text may hold a table's name, or a whole query. */
  #wordsIn(sql: string): string[] {
    return tokenize(sql, this.dialect).flatMap(({ kind, value }) =>
      kind === "symbol"
        ? []
        : [value.toLowerCase(), ...(kind === "string" ? value.toLowerCase().split(/[^\p{L}\d_$]+/u) : [])],
    );
  }
}
