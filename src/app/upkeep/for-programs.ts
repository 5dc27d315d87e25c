import { resolve } from "node:path";
import { z } from "zod";
import type { CatalogCheck } from "../../upkeep/check/catalog-check.js";
import { catalogHealth, type TableDetails, type TableHealth, tableHealth } from "../catalog/health.js";
import { checkedOptions } from "../project/options.js";
import type { Workspace } from "../project/workspace.js";
import { type CheckOptions, checkCatalog } from "./check.js";
import { type Learning, type LearnOptions, learn } from "./learn.js";

export interface CatalogUpkeep {
  /** Holds what the catalog says against the data. What is stale gets a proposal, and nothing is written. */
  check(options?: CheckOptions): Promise<CatalogCheck>;
  /** Proposes what the data and your SQL show. A log's path starts at the project's folder. */
  learn(options?: LearnOptions): Promise<Learning>;
  /** Every table's health, from the last check. */
  health(): Promise<TableHealth[]>;
  /** One table's, with its texts and the questions that rest on it. */
  health(table: string): Promise<TableDetails>;
}

const checkOptions = z.strictObject({
  tables: z.array(z.string()).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<CheckOptions["onProgress"]>((value) => typeof value === "function").optional(),
});
const content = z.union([z.string(), z.instanceof(Uint8Array)]);
const learnOptions = checkOptions.extend({
  logs: z.array(z.union([z.string(), z.strictObject({ name: z.string(), content })])).optional(),
  limit: z.int().positive().optional(),
});

export function upkeepFor(use: <T>(work: (workspace: Workspace) => Promise<T>) => Promise<T>): CatalogUpkeep {
  const health = (table?: string) =>
    use(async (inner) => (table === undefined ? catalogHealth(inner) : tableHealth(inner, String(table))));
  return {
    check: (given = {}) => use(async (inner) => checkCatalog(inner, checkedOptions(checkOptions, given))),
    learn: (given = {}) =>
      use(async (inner) => {
        const { logs = [], ...options } = checkedOptions(learnOptions, given);
        const placed = logs.map((log) => (typeof log === "string" ? resolve(inner.place.dir, log) : log));
        return learn(inner, { ...options, logs: placed });
      }),
    health: health as CatalogUpkeep["health"],
  };
}
