import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { storeLocation } from "../../src/app/project/workspace.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { RunParts } from "../../src/runs/execute/run-parts.js";
import { pruneRuns } from "../../src/runs/stored/retention.js";
import { RunIndex } from "../../src/runs/stored/run-index.js";
import { readAudit } from "../../src/store/audit.js";
import { countRows } from "../../src/store/copy.js";
import { StoredFiles } from "../../src/store/files.js";
import { sql } from "../../src/store/kysely.js";
import { withLease } from "../../src/store/lease.js";
import { openStore, Store } from "../../src/store/store.js";
import { newQuestion } from "../../src/suites/question.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { CLEAR } from "../support/healing.js";
import { checked, scan } from "../support/incidents.js";
import { describeIn, observatory, runQuestions } from "../support/observatory.js";
import { scratch, scratchFile } from "../support/scratch.js";
import { onEachStore } from "../support/stores.js";

onEachStore((env) => {
  /** Each call opens the same new store again, as another process would. */
  function opener() {
    const location = storeLocation({ dir: scratch(), env: env() });
    return async (workspace = "w") => {
      const store = await openStore(location, workspace);
      onTestFinished(() => store.close().catch(() => {}));
      return store;
    };
  }

  test("a failed transaction leaves nothing, and the rest survives reopening", async () => {
    const open = opener();
    const store = await open();
    await store.takeNumbers(5);
    await expect(
      store.transaction((inside) => inside.takeNumbers(100).then(() => Promise.reject(new Error("no")))),
    ).rejects.toThrow("no");
    expect(await (await open()).takeNumbers(1)).toBe(6);
  });

  test("a workspace's transactions run one at a time", async () => {
    const store = await opener()();
    const append = () =>
      store.transaction(async ({ db }) => {
        const { name } = await db.selectFrom("workspaces").select("name").executeTakeFirst();
        await sleep(2);
        await db
          .updateTable("workspaces")
          .set({ name: `${name ?? ""}x` })
          .execute();
      });
    await Promise.all(Array.from({ length: 30 }, append));
    expect(await store.db.selectFrom("workspaces").select("name").execute()).toEqual([{ name: "x".repeat(30) }]);
  });

  test("a workspace reads, changes and removes only its own rows", async () => {
    const open = opener();
    const [own, other] = [await open(), await open("other")];
    const rows = ["a", "b", "c"].map((id) => ({ id, text: "old" }));
    for (const store of [own, other]) await store.insert("contexts", rows);
    await expect(own.insert("contexts", rows)).rejects.toThrow(/unique/i);
    await own.insert("contexts", [{ id: "a", text: "skipped" }], "skip");
    await own.insert("contexts", [{ id: "b", text: "replaced" }], { replace: ["id"] });
    const update = (match) => own.update("contexts", match, { text: "new" });
    expect([await update({ id: [] }), await update({ id: ["c", "d"] })]).toEqual([false, true]);
    const texts = async (store) => (await store.rows("contexts")).map(({ id, text }) => `${id} ${text}`).sort();
    expect(await texts(own)).toEqual(["a old", "b replaced", "c new"]);
    await own.delete("contexts", {});
    expect([await own.count("contexts", {}), await texts(other)]).toEqual([0, ["a old", "b old", "c old"]]);
  });

  test("a lease has one holder, and another workspace has its own", async () => {
    const open = opener();
    const [a, b, other] = [await open(), await open(), await open("other")];
    const take = (store) => withLease(store, "it", 0, async () => "got");
    expect(await withLease(a, "it", 0, async () => [await take(b), await take(other)])).toEqual({
      value: [undefined, { value: "got" }],
    });
    expect(await take(b)).toEqual({ value: "got" });
  });

  test("a part that a worker leaves is taken over, also with nothing left to do in it", async () => {
    const store = await opener()();
    const slots = Array.from({ length: 10 }, (_, place) => ({ place, repeat: 0, question: { id: `q${place}` } }));
    await RunParts.hold(store, "run", (parts) => parts.claim(slots).next());
    const sizes = [];
    await RunParts.hold(store, "run", async (parts) => {
      for await (const part of parts.claim(slots.slice(8)))
        sizes.push(await part.finish().then(() => part.slots.length));
      sizes.push(await parts.othersLeftWork());
    });
    expect(sizes).toEqual([2, 0, false]);
  });

  test("any text comes back as it went in, in many rows too", async () => {
    const store = await opener()();
    const odd = ["nul \0 here", "\uFFFF0 \uFFFF1 \uFFFF", "🔭 'quoted' \\ % _", ""];
    const shelf = new StoredSuites(store);
    const questions = Array.from({ length: 20_000 }, (_, i) =>
      newQuestion({ id: `${odd[i % 4]}${i}`, question: odd[i % 4] }),
    );
    const suite = await shelf.add(odd[0], questions);
    expect([await shelf.list(), await shelf.question(suite, questions[1].id), await shelf.size(suite)]).toEqual([
      [suite],
      questions[1],
      20_000,
    ]);
    expect(await new StoredSuites(new Store(store.db, "other")).list()).toEqual([]);
  });

  test("files reach another machine whole, and are removed by their folder", async () => {
    const store = await opener()();
    const large = Buffer.alloc(2.5 * 2 ** 20, "\0\xff\x01", "latin1");
    const [here, there] = [scratch({ "up/1/a b.db": large, "up/1/empty": "", "up/10/c": "c" }), scratch()];
    await new StoredFiles(store, here).save("up");
    const files = new StoredFiles(store, there);
    await Promise.all([files.fetch("up/1"), files.fetch("up/1")]);
    expect([
      readFileSync(join(there, "up/1/a b.db")).equals(large),
      existsSync(join(there, "up/1/empty")),
      existsSync(join(there, "up/10")),
    ]).toEqual([true, true, false]);
    await files.remove("up/1");
    expect([await files.has("up/1"), await files.has("up/10"), existsSync(join(there, "up/1"))]).toEqual([
      false,
      true,
      false,
    ]);
  });

  test("a state from a newer release is refused", async () => {
    const open = opener();
    await sql`INSERT INTO kysely_migration VALUES ('999-future', '2030-01-01')`.execute((await open()).db);
    await expect(open()).rejects.toThrow(/written by a newer Metamend\. Upgrade/);
  });

  test("runs, proposals, memory, the catalog and incidents all work on it", async () => {
    const workspace = await observatory({ env: env() });
    const before = await runQuestions(workspace, [CLEAR], { repeat: 2 });
    const [first] = (await healRun(workspace, {})).proposals;
    await reject(workspace, first.id.slice(0, 7), "Badly worded", "One of 'Clear', 'Hazy' or 'Cloudy'.");
    const [second] = (await healRun(workspace, {})).proposals;
    const outcomes = await Promise.allSettled([approve(workspace, second.id), approve(workspace, second.id)]);
    expect(outcomes.map(({ value, reason }) => value?.proposal.proof.outcome ?? reason.code).sort()).toEqual([
      "PASSED",
      "proposal_not_pending",
    ]);
    const after = await runQuestions(workspace, [CLEAR], { changed: true });
    const index = new RunIndex(workspace.store);
    await Promise.all([before, after, after].map((run) => index.overview(run)));
    expect([
      await index.differences(after.id, before.id, 0, 10),
      await workspace.runs.ofSuite(after.suite, 5),
    ]).toMatchObject([[{ was: "fail", verdict: "pass" }], [{ id: after.id }, { id: before.id }]]);
    await revert(workspace, second.id);
    expect((await readAudit(workspace.store, { subject: second.id }, 10)).map(({ action }) => action)).toEqual([
      "reverted",
      "reverting",
      "proved",
      "applied",
      "approved",
      "drafted",
    ]);
    await describeIn(workspace, checked("exposures", { check: "unique", column: "sky" }));
    expect((await approve(workspace, (await scan(workspace)).proposal.id)).unsent).toHaveLength(1);
  });

  test("pruning keeps the latest run, a proposal's run, and the contexts that they share with the rest", async () => {
    const workspace = await observatory({ env: env() });
    const { store, runs, attempts } = workspace;
    const healed = await runQuestions(workspace, [CLEAR]);
    await healRun(workspace, {});
    const twin = await runQuestions(workspace, [CLEAR]);
    await describeIn(workspace, { tables: [{ name: "exposures", description: "Once." }] });
    const lone = await runQuestions(workspace, [CLEAR]);
    await describeIn(workspace, { tables: [{ name: "exposures", description: "Now." }] });
    const latest = await runQuestions(workspace, [CLEAR]);
    await runs.setStatus((await runQuestions(workspace, [CLEAR])).id, "unfinished", null);
    expect(await pruneRuns(store, 1)).toEqual([]);
    await store.db.updateTable("runs").set({ created_at: "2020-01-01T00:00:00.000Z" }).execute();
    expect([await pruneRuns(store, 1, true), await pruneRuns(store, 1)]).toEqual([
      [lone.id, twin.id],
      [lone.id, twin.id],
    ]);
    expect([await runs.load(healed.id), await runs.load(latest.id)]).toMatchObject([
      { results: healed.results },
      { results: latest.results },
    ]);
    const seen = (run) => attempts.contextText(run.results[0].context.id);
    expect([await seen(twin), await seen(lone)]).toEqual([expect.any(String), null]);
    expect(await countRows(store.db)).toMatchObject({ runs: 3, attempts: 3, run_questions: 3, catalog_states: 2 });
  });
});

test("a damaged state is named", async () => {
  await expect(openStore(scratchFile("state.db", "not a database at all"), "w")).rejects.toThrow(
    /state.db cannot be used/,
  );
});
