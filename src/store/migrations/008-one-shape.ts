import { type Kysely, sql } from "../kysely.js";
import type { Tables } from "../tables.js";
import * as sources from "./008-sources.js";

// Brings every earlier row to today's shape, so that no reader has to. The values are spelt out here, and not imported,
// because what a migration does may never change.

const NO_USAGE = { calls: 0, inputTokens: null, outputTokens: null };
const PLAN = { db: null, filtered: false, changedOnly: false, rescores: null, catalogState: null, price: null };
const ATTEMPT = { difference: null, cost: null, agentMilliseconds: null, inputs: null, carriedFrom: null };
const DRAFT = { claims: [], companions: [], author: null, wording: null, ask: null, follows: null, usage: NO_USAGE };
const UNTRIED = { trial: null, trialNote: "It has not been tried." };
const NOT_THE_CATALOG = /(\bnot|n['’]t)( a| an| the)? catalog(ue)?('s)? (problem|issue|fault|gap)\b/i;
const PAGE = 200;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sources.up(db);
  await db.schema.alterTable("runs").addColumn("suite", "text").execute();
  await db.schema.alterTable("attempts").addColumn("context_id", "text").execute();
  await rewrite(db, "runs", ["id"], ({ body }) => {
    const plan = JSON.parse(body);
    return { suite: plan.suite, body: JSON.stringify({ ...PLAN, ...plan }) };
  });
  await rewrite(db, "run_questions", ["run_id", "id"], question);
  await rewrite(db, "suite_questions", ["suite_id", "id"], question);
  await rewrite(db, "attempts", ["run_id", "question_id", "repeat"], attempt);
  await rewrite(db, "proposals", ["id"], proposal);
  await rewrite(db, "memory", ["id"], ({ body }) => {
    const entry = { kind: "rejection", status: "active", wording: null, ...JSON.parse(body) };
    return { body: JSON.stringify({ ...entry, notTheCatalog: NOT_THE_CATALOG.test(entry.reason) }) };
  });
  // The first writes did not record what they replaced. A text that a fact still builds on was the imported one.
  await sql`
    UPDATE catalog_history AS h SET old_fact = (
      SELECT '{"position":' || f.position || ',"source":"import","base":null}' FROM catalog_facts AS f
      WHERE (f.workspace_id, f.kind, f.table_name, f.column_name, f.name, f.base)
        = (h.workspace_id, h.kind, h.table_name, h.column_name, h.name, h.old_value))
    WHERE source = 'proposal' AND old_fact IS NULL`.execute(db);
  await sql`CREATE INDEX attempts_by_context ON attempts (workspace_id, context_id)`.execute(db);
  // Overviews are made again from the attempts, with rates that count only what was checked.
  await sql`DELETE FROM run_digests`.execute(db);
}

function question({ body }: { body: string }): { body: string } {
  const { tolerance = null, ...rest } = JSON.parse(body);
  // A tolerance was a share of the expected number, and stays one.
  const share = tolerance === null ? null : { relative: tolerance };
  return { body: JSON.stringify({ strict: false, unconfirmed: null, ...rest, tolerance: share }) };
}

function attempt({ body, verdict }: Tables["attempts"]): Partial<Tables["attempts"]> {
  const made = { ...ATTEMPT, ...JSON.parse(body) };
  if (made.diagnosis) made.diagnosis.cause ??= null;
  if (made.diagnosis?.gaps.some((gap: object) => !("supported" in gap))) made.outdated = true;
  for (const gap of made.diagnosis?.gaps ?? []) gap.supported ??= gap.confirmed;
  return {
    verdict: verdict === "pass" && !made.checked ? "unjudged" : verdict,
    context_id: made.context?.id ?? null,
    body: JSON.stringify(made),
  };
}

function proposal(row: Tables["proposals"]): Partial<Tables["proposals"]> {
  const draft = { ...DRAFT, ...UNTRIED, ...JSON.parse(row.body) };
  // A write from before there were journals made all of its changes.
  const whole = { own: [...draft.changes.keys()], undo: null, recovery: null, writtenAt: null };
  const journal = row.journal ?? (["approved", "applied"].includes(row.status) ? JSON.stringify(whole) : null);
  return { body: JSON.stringify(draft), journal, proof: row.proof && proof(row.proof) };
}

/** The first proofs tried each question once, and no others. Later ones said only of the whole whether it was checked. */
function proof(stored: string): string {
  const old = { others: { affected: 0, tried: 0, broken: [] }, usage: NO_USAGE, ...JSON.parse(stored) };
  const results = old.results.map((result: { verdict: string }) => ({
    ...{ passed: Number(result.verdict === "pass"), tries: 1, checked: old.checked },
    ...result,
  }));
  return JSON.stringify({ ...old, results });
}

/** A page at a time, since a table of attempts may be larger than memory. */
export async function rewrite<T extends keyof Tables>(
  db: Kysely<unknown>,
  table: T,
  own: readonly (keyof Tables[T] & string)[],
  change: (row: Tables[T]) => Partial<Tables[T]>,
): Promise<void> {
  const key = ["workspace_id", ...own];
  const order = sql.join(key.map(sql.ref));
  const untyped = db as Kysely<Record<string, Record<string, unknown>>>;
  const all = untyped.selectFrom<string>(table).selectAll().orderBy(order).limit(PAGE);
  for (let rows = await all.execute(); rows.length > 0; ) {
    const changed = rows.map((row) => ({ ...row, ...change(row as Tables[T]) }));
    const fresh = Object.fromEntries(Object.keys(changed[0] ?? {}).map((name) => [name, sql.ref(`excluded.${name}`)]));
    const insert = untyped.insertInto(table as string).values(changed);
    await insert.onConflict((conflict) => conflict.columns(key).doUpdateSet(fresh)).execute();
    const last = sql.join(key.map((name) => rows.at(-1)?.[name]));
    rows = await all.where(sql<boolean>`(${order}) > (${last})`).execute();
  }
}
