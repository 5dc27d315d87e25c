import { InputError } from "../core/errors.js";
import type { Kysely } from "./kysely.js";
import type { Tables } from "./tables.js";

/** Whether each table is part of the state, in the order that their keys need. The others only matter to running processes. */
const KEPT: Readonly<Record<keyof Tables, boolean>> = {
  ...{ workspaces: true, accounts: true, sessions: true, members: true, invitations: true, api_tokens: true },
  ...{ files: true, suites: true, suite_questions: true, jobs: true, leases: false, run_claims: false },
  ...{ catalog_facts: true, catalog_history: true, catalog_nodes: true, catalog_states: true, datahub_writes: true },
  ...{ runs: true, run_questions: true, attempts: true, latest_answers: true, contexts: true },
  ...{ run_digests: true, run_results: true, proposals: true, memory: true, audit: true },
  ...{ catalog_sources: true, impacts: true, incidents: true, outbox: true, sent_forms: false, deleted_suites: true },
  ...{ schedules: true, catalog_checks: true },
};
const STATE = (Object.keys(KEPT) as (keyof Tables)[]).filter((table) => KEPT[table]);
const BATCH = { rows: 500, characters: 8 * 2 ** 20 };

export type RowCounts = Readonly<Record<string, number>>;

export async function countRows(db: Kysely<Tables>): Promise<RowCounts> {
  const counts: Record<string, number> = {};
  for (const table of STATE) {
    const { n } = await db.selectFrom(table).select(db.fn.countAll().as("n")).executeTakeFirstOrThrow();
    counts[table] = Number(n);
  }
  return counts;
}

export interface Copying {
  /** Names the target in a refusal. */
  readonly label: string;
  readonly fromPostgres: boolean;
  /** Adds to the copy before it is committed. */
  readonly finish?: (target: Kysely<Tables>) => Promise<void>;
}

/** Copies every workspace as of one moment into an empty store, all or nothing. Both are at the latest migration. */
export function copyState(
  from: Kysely<Tables>,
  to: Kysely<Tables>,
  { label, fromPostgres, finish }: Copying,
): Promise<RowCounts> {
  const reading = fromPostgres ? from.transaction().setIsolationLevel("repeatable read") : from.transaction();
  return reading.execute((source) =>
    to.transaction().execute(async (target) => {
      // Opening a store makes its project's workspace.
      const { workspaces, ...rest } = await countRows(target);
      if (Object.values(rest).some((n) => n > 0) || Number(workspaces) > 1)
        throw new InputError(
          "store_not_empty",
          `${label} already holds a state. Nothing was copied. Use an empty one: another folder, or another ?schema=NAME.`,
        );
      await target.deleteFrom("workspaces").execute();
      for (const table of STATE) await copyTable(source, target, table);
      const [wanted, copied] = [await countRows(source), await countRows(target)];
      const short = STATE.find((table) => wanted[table] !== copied[table]);
      if (short) throw new Error(`The copy of ${short} has ${copied[short]} of ${wanted[short]} rows.`);
      await finish?.(target);
      return copied;
    }),
  );
}

async function copyTable(source: Kysely<Tables>, target: Kysely<Tables>, table: keyof Tables): Promise<void> {
  let [rows, characters]: [Tables[keyof Tables][], number] = [[], 0];
  const flush = async (): Promise<void> => {
    if (rows.length > 0) await target.insertInto(table).values(rows).execute();
    [rows, characters] = [[], 0];
  };
  const all = source.selectFrom(table).selectAll();
  for await (const row of all.stream(table === "files" ? 4 : 200)) {
    rows.push(row);
    for (const value of Object.values(row)) characters += String(value).length;
    if (rows.length >= BATCH.rows || characters >= BATCH.characters) await flush();
  }
  await flush();
}
