import { targetName } from "../../core/names.js";
import type { Rows, Value } from "../../core/values.js";
import type { Known } from "../../sql/atoms/blocks.js";
import { type Lookup, lookupsIn } from "../../sql/lookups/lookups.js";
import { is, tokenize } from "../../sql/tokens.js";
import type { Warehouse } from "../../warehouse/warehouse.js";

/** Each is the whole query again, with a condition less. */
const MAX_EXPERIMENTS = 8;

const MISSING: Readonly<Record<Lookup["kind"], (column: string) => string>> = {
  value: (column) => `looks for a value that ${column} does not hold`,
  join: (column) => `joins on ${column}, which holds none of the keys that it looks for`,
  any: (column) => `reads a value of ${column} that no row has`,
};

/** Tells a true zero from one that comes of looking for a value that the data does not have. */
export class MissingValues {
  readonly #warehouse: Warehouse;
  #known: Promise<Known> | undefined;

  constructor(warehouse: Warehouse) {
    this.#warehouse = warehouse;
  }

  /** Why the query's result says nothing, if it does. The sentence names a column, and no value. */
  async behind(sql: string, result: Rows): Promise<string | undefined> {
    const { dialect } = this.#warehouse;
    const blank = blankColumns(result);
    if (blank.length === 0 || !tokenize(sql, dialect).some((token) => is(token, "from"))) return undefined;
    const lookups = lookupsIn(sql, await this.#schema());
    if (!lookups) return undefined;
    const vain = await this.#inVain(lookups.all);
    const cause =
      (blank.length === result.columns.length ? vain.find(({ direct }) => direct) : undefined) ??
      (await this.#byExperiment(vain, lookups.succeeding, blank));
    if (!cause) return undefined;
    const advice = "Mend the query, or give `rows` if that is the answer.";
    return `The expected query finds nothing, because it ${MISSING[cause.kind](targetName(cause.column))}. ${advice}`;
  }

  async #schema(): Promise<Known> {
    const { dialect } = this.#warehouse;
    this.#known ??= this.#warehouse
      .schema()
      .then(({ tables, outOfScope = [], views }) => ({ dialect, tables: [...tables, ...outOfScope], views }));
    return this.#known.catch((outage: unknown) => {
      this.#known = undefined;
      throw outage;
    });
  }

  async #inVain(lookups: readonly Lookup[]): Promise<Lookup[]> {
    const seen = new Map<string, boolean | undefined>();
    const all = async (queries: readonly string[], wanted: boolean): Promise<boolean> => {
      for (const sql of queries) {
        if (!seen.has(sql)) seen.set(sql, await this.#hasRow(sql));
        if (seen.get(sql) !== wanted) return false;
      }
      return true;
    };
    const vain: Lookup[] = [];
    for (const lookup of lookups)
      if ((await all(lookup.finds, false)) && (await all(lookup.given, true))) vain.push(lookup);
    return vain;
  }

  /** Undefined for a condition that cannot stand alone, such as one on an aggregate. */
  async #hasRow(sql: string): Promise<boolean | undefined> {
    const result = await this.#warehouse.query(`${sql} LIMIT 1`);
    // It is the search for what is not there that takes longest.
    return result.ok ? result.rows.length > 0 : result.kind === "timeout" ? false : undefined;
  }

  /** One that keeps a blank column blank: were it to find rows, the column would have a value. */
  async #byExperiment(
    vain: readonly Lookup[],
    succeeding: (lookups: readonly Lookup[]) => string,
    blank: readonly number[],
  ): Promise<Lookup | undefined> {
    const tested = vain.filter(({ test }) => test);
    const together = tested.filter(({ test }) => !test?.negative);
    const trials = [
      ...tested.slice(0, MAX_EXPERIMENTS).map((one) => [one]),
      ...(together.length > 1 ? [together] : []),
    ];
    for (const lookups of trials) {
      const result = await this.#warehouse.query(succeeding(lookups));
      const still = result.ok ? blankColumns(result) : [];
      if (blank.some((column) => !still.includes(column))) return lookups[0];
    }
    return undefined;
  }
}

/** The places of the columns that have nothing but zeros, NULLs and the like. With no rows, that is all of them. */
function blankColumns({ columns, rows }: Rows): number[] {
  return [...columns.keys()].filter((i) => rows.every((row) => isBlank(row[i] ?? null)));
}

function isBlank(value: Value): boolean {
  if (!value) return true;
  const text = typeof value === "object" ? value.text : value;
  return typeof text === "string" && /^([-$€£\s]*0[0.,:\s]*%?|\[\]|\{\}|n\/a|none|null|-)$/i.test(text);
}
