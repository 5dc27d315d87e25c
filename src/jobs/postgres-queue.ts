import { Logger, type Runner, run, runMigrations } from "graphile-worker";
import { z } from "zod";
import { sql } from "../store/kysely.js";
import type { PostgresLocation } from "../store/location.js";
import { newPool, oneAtATime } from "../store/postgres.js";
import { every, LANES, type Queue, unattended } from "./queue.js";
import { LANE_WIDTHS, type Lane } from "./stored-jobs.js";

const SWEEP_MILLISECONDS = 2000;
const payload = z.object({ workspace: z.string() });

/**
 * Graphile Worker's queue, in a schema beside the store's. Each of its jobs is one turn for a workspace in a lane, and a
 * trigger adds it in the transaction that puts our own job there.
 */
export function postgresQueue(location: PostgresLocation): Queue {
  const schema = `${location.schema}_queue`;
  return async ({ db, slots, turn, onError }, stop) => {
    const logger = new Logger(() => (level, message) => {
      if (level === "error") onError(new Error(message));
    });
    // Only in batches does it retry marking a turn as done. Otherwise an outage at that moment ends the process.
    const preset = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };
    const shared = {
      preset,
      pgPool: newPool(location, 2 * slots + LANES.length + 2),
      schema,
      logger,
      noHandleSignals: true,
    };
    const runners = new Map<Lane, Runner>();
    const close = async (): Promise<void> => {
      await Promise.allSettled([...runners.values()].map((runner) => runner.stop()));
      await shared.pgPool.end();
    };
    const ask = async (workspace: string, lane: Lane): Promise<void> => {
      await sql`SELECT ask_for_turn(${workspace}, ${lane})`.execute(db);
    };
    const start = async (lane: Lane): Promise<void> => {
      const take = async (given: unknown): Promise<void> => {
        const { workspace } = payload.parse(given);
        try {
          await turn(workspace, lane);
          if ((await unattended(db, lane)).includes(workspace)) await ask(workspace, lane);
        } catch (error) {
          onError(error);
        }
      };
      const concurrency = slots * LANE_WIDTHS[lane];
      const runner = await run({ ...shared, concurrency, parsedCronItems: [], taskList: { [lane]: take } });
      runners.set(lane, runner);
      runner.promise.catch(onError).finally(() => runners.delete(lane));
    };
    // Graphile Worker frees a dead worker's job only after four hours. Its lease tells much sooner.
    const sweep = async (): Promise<void> => {
      for (const lane of LANES) {
        if (!runners.has(lane)) await start(lane);
        for (const workspace of await unattended(db, lane)) await ask(workspace, lane);
      }
    };
    try {
      await oneAtATime(db, schema, async (inside) => {
        await runMigrations(shared);
        await sql.raw(trigger(schema)).execute(inside);
      });
      await sweep();
    } catch (error) {
      await close();
      throw error;
    }
    return { ended: every(SWEEP_MILLISECONDS, stop, sweep, onError).then(close) };
  };
}

/** A turn that is already waiting keeps its place. */
function trigger(schema: string): string {
  return `
    CREATE OR REPLACE FUNCTION ask_for_turn(workspace text, lane text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
      PERFORM "${schema}".add_job(lane, json_build_object('workspace', workspace), job_key := lane || ' ' || workspace, job_key_mode := 'preserve_run_at');
    END $$;
    CREATE OR REPLACE FUNCTION job_added() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
      PERFORM ask_for_turn(NEW.workspace_id, NEW.lane);
      RETURN NULL;
    END $$;
    CREATE OR REPLACE TRIGGER job_added AFTER INSERT OR UPDATE OF lane ON jobs FOR EACH ROW EXECUTE FUNCTION job_added()`;
}
