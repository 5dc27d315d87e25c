import type { TableSchema } from "../../core/schema.js";
import type { Rows } from "../../core/values.js";
import { compare } from "../../judge/compare.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import type { Deadline } from "../deadline.js";
import { type Rewrite, rewritten } from "./rewrite.js";

/** The most changed queries that one diagnosis runs. */
export const MAX_EXPERIMENTS = 50;

export interface LabSetup {
  readonly warehouse: Warehouse;
  readonly schema: readonly TableSchema[];
  readonly deadline: Deadline;
  readonly querySeconds: number;
  /** The judge. Undefined with no expected answer. */
  readonly accepts: ((result: Rows) => Promise<boolean>) | undefined;
}

/** Runs changed queries for one diagnosis, under the same limits as the agent's own. Their rows are judged, and never kept. */
export class Lab {
  readonly #setup: LabSetup;
  readonly #outcomes = new Map<string, boolean | undefined>();
  #runs = 0;

  constructor(setup: LabSetup) {
    this.#setup = setup;
  }

  write(query: Reading, rewrites: readonly Rewrite[]): string {
    return rewritten(query, rewrites, this.#setup.schema, DIALECTS[this.#setup.warehouse.dialect].quote);
  }

  /** Whether the changed query gives the expected result. Undefined if it gives none, or may not be run. */
  async isRight(query: Reading, rewrites: readonly Rewrite[]): Promise<boolean | undefined> {
    const [sql, { accepts }] = [this.write(query, rewrites), this.#setup];
    if (accepts && !this.#outcomes.has(sql)) {
      const result = await this.#run(sql);
      this.#outcomes.set(sql, result && (await accepts(result)));
    }
    return this.#outcomes.get(sql);
  }

  /** Whether the change alters the result of any query. Undefined if that cannot be told. */
  async alters(query: Reading, rewrite: Rewrite): Promise<boolean | undefined> {
    const sql = this.write(query, [rewrite]);
    const before = sql === query.text ? undefined : await this.#run(query.text);
    const after = before && (await this.#run(sql));
    return after && compare({ result: before, ordered: false }, after) !== "same";
  }

  async #run(sql: string): Promise<Rows | undefined> {
    const { warehouse, deadline, querySeconds } = this.#setup;
    const seconds = deadline.allow(querySeconds);
    if (this.#runs++ >= MAX_EXPERIMENTS) return undefined;
    const result = await warehouse.query(sql, { seconds });
    return result.ok && !result.truncated ? result : undefined;
  }
}
