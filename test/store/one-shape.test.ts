import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { storeLocation } from "../../src/app/project/workspace.js";
import { Memory } from "../../src/proposals/memory.js";
import { StoredProposals } from "../../src/proposals/stored-proposals.js";
import { RunIndex } from "../../src/runs/stored/run-index.js";
import { StoredRuns } from "../../src/runs/stored/stored-runs.js";
import { sql } from "../../src/store/kysely.js";
import { openStore } from "../../src/store/store.js";
import { newQuestion } from "../../src/suites/question.js";
import { scratch } from "../support/scratch.js";
import { onEachStore } from "../support/stores.js";

const BACK_TO_007 = [
  "DELETE FROM kysely_migration WHERE name > '008'",
  "DROP TABLE catalog_sources",
  "DROP INDEX attempts_by_context",
  "ALTER TABLE attempts DROP COLUMN context_id",
  "ALTER TABLE runs DROP COLUMN suite",
  "DROP TABLE sent_forms",
  "ALTER TABLE workspaces DROP COLUMN sample",
  "ALTER TABLE accounts DROP COLUMN last_workspace",
  "DROP TABLE deleted_suites",
  "DROP TABLE schedules",
  "DROP TABLE catalog_checks",
  "ALTER TABLE workspaces DROP COLUMN catalog_revision",
  "ALTER TABLE members DROP COLUMN owners",
  ...["target", "table_name", "text", "reason", "words"].map((name) => `ALTER TABLE audit DROP COLUMN ${name}`),
];

/** A store of format 007 that holds the oldest rows there are, as `change` leaves them, opened by this release. */
async function migrated(env, change) {
  const old = new Database(":memory:").exec(readFileSync(new URL("releases/0.1.sql", import.meta.url), "utf8"));
  old.exec(change);
  const location = storeLocation({ dir: scratch(), env });
  const before = await openStore(location, "project");
  for (const statement of BACK_TO_007) await sql.raw(statement).execute(before.db);
  for (const table of ["runs", "run_questions", "attempts", "proposals", "memory", "catalog_facts", "catalog_history"])
    await before.insert(table, old.prepare(`SELECT * FROM ${table}`).all());
  await before.insert("run_digests", [{ run_id: old.prepare("SELECT id FROM runs").get().id, body: "{}" }]);
  await before.close();
  const store = await openStore(location, "project");
  onTestFinished(() => store.close());
  return store;
}

onEachStore((env) => {
  test("the oldest rows get today's shape, on every page of them", async () => {
    const store = await migrated(
      env(),
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
       INSERT INTO attempts (workspace_id, run_id, question_id, repeat, verdict, body)
       SELECT workspace_id, run_id, question_id, i, 'pass', json_set(body, '$.verdict', 'pass', '$.checked', json('false'))
       FROM attempts, n;
       UPDATE run_questions SET body = json_set(body, '$.tolerance', 0.02) WHERE position = 0;
       UPDATE memory SET body = json_set(body, '$.reason', 'Not a catalog problem');
       UPDATE catalog_facts SET base = 'Imported.', position = 7 WHERE source = 'proposal';
       UPDATE catalog_history SET old_value = 'Imported.' WHERE source = 'proposal'`,
    );
    const runs = new StoredRuns(store);
    const run = await runs.load();
    const plan = { db: null, filtered: false, changedOnly: false, rescores: null, catalogState: null, price: null };
    expect(await runs.ofSuite(run.suite, 9)).toMatchObject([{ id: run.id, ...plan }]);
    expect(run.connections).toEqual({});
    expect((await new RunIndex(store).overview(run)).summary).toEqual(run.summary);
    expect(await runs.verdicts(run.id)).toEqual({ pass: 0, fail: 4, unjudged: 480, error: 0 });

    const questions = await runs.questions(run.id);
    expect(questions).toEqual(questions.map(newQuestion));
    expect(questions.map(({ tolerance }) => tolerance)).toEqual([{ relative: 0.02 }, null, null, null]);
    const attempts = await store.rows("attempts");
    expect(attempts).toHaveLength(484);
    for (const { body, context_id } of attempts)
      expect(JSON.parse(body)).toMatchObject({
        ...{ difference: null, cost: null, agentMilliseconds: null, inputs: null, carriedFrom: null },
        ...{ context: { id: context_id }, diagnosis: { cause: null } },
      });
    expect(run.results.map(({ outdated, diagnosis }) => [outdated, diagnosis.gaps.length]).sort()).toEqual([
      [undefined, 0],
      [true, 2],
      [true, 2],
      [true, 2],
    ]);
    const written = await store.rows("catalog_history", { source: "proposal" });
    expect(written.map((row) => JSON.parse(row.old_fact))).toEqual([{ position: 7, source: "import", base: null }]);

    const draft = { claims: [], companions: [], author: null, wording: null, ask: null, follows: null, trial: null };
    const proof = { others: { tried: 0 }, usage: { calls: 0 }, results: [{ passed: 1, tries: 1, checked: true }] };
    expect(await new StoredProposals(store).list()).toMatchObject([
      { ...draft, status: "applied", journal: { own: [0], undo: null }, proof },
      { ...draft, status: "rejected", journal: null, proof: null },
      { ...draft, status: "pending", journal: null, usage: { calls: 0, inputTokens: null } },
    ]);
    expect(await new Memory(store).list()).toMatchObject([
      { kind: "rejection", status: "active", wording: null, notTheCatalog: true },
    ]);
  });
});
