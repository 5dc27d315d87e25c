import { expect, test, vi } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { prove } from "../../src/app/review/prove.js";
import { goOnWith, resumeRun } from "../../src/app/runs/run-suite.js";
import { CLEAR, clearFrom } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { numbered, rightAnswer } from "../support/paying.js";
import { serve } from "../support/server.js";
import { onEachStore } from "../support/stores.js";

/** A project whose agent answers nothing between `hold` and `release`. */
async function project(env, answer) {
  let [gate, release] = [undefined, () => {}];
  const agent = await serve(async ({ body }) => {
    await gate;
    return { body: { sql: answer(body) } };
  });
  const workspace = await observatory({ env, settings: { agent: { url: agent.url } } });
  return {
    workspace,
    calls: () => agent.requests.length,
    hold: () => {
      gate ??= new Promise((resolve) => (release = resolve));
    },
    release: () => {
      release();
      gate = undefined;
    },
  };
}

const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 10 });

onEachStore((env) => {
  test("commands and workers on one run ask each question once", async () => {
    const { workspace, calls, hold, release } = await project(env(), ({ question }) => rightAnswer(question));
    const after = async (start) => {
      const before = calls();
      hold();
      const ended = start();
      await until(() => calls() > before);
      return { ended };
    };

    const first = await after(() => runQuestions(workspace, numbered(40), { budget: { calls: 6 } }));
    const [notes, giveUp] = [[], new AbortController()];
    const onNote = (note) => notes.push(note);
    const second = resumeRun(workspace, undefined, { onNote, budget: { calls: 4 } });
    const impatient = resumeRun(workspace, undefined, { onNote, signal: giveUp.signal });
    await until(() => notes.length === 2);
    giveUp.abort();
    expect([(await impatient).status, notes[0]]).toEqual(["unfinished", expect.stringMatching(/^Waiting for/)]);
    release();
    await Promise.all([first.ended, second]);
    expect(calls()).toBe(10);

    // A worker is still in the run when its lead has gone, and two commands come.
    const record = await workspace.runs.record();
    const worker = await after(() => goOnWith(workspace, record, { role: "help", concurrency: 1 }));
    const both = await after(() => Promise.all([1, 2].map(() => resumeRun(workspace, record.id, {}))));
    release();
    await worker.ended;
    const ends = (await both.ended).map(({ status, summary }) => [status, summary.pass]);
    expect([calls(), ...ends]).toEqual([40, ["finished", 40], ["finished", 40]]);
  });

  test("a holder that has gone silent on another machine holds up nobody", async () => {
    const { workspace } = await project(env(), ({ question }) => rightAnswer(question));
    const { id } = await runQuestions(workspace, numbered(3), { budget: { calls: 1 } });
    const lease = { workspace_id: "project", name: `lead-${id}`, token: "t", host: "elsewhere", pid: 1 };
    const { db } = workspace.store;
    await db
      .insertInto("leases")
      .values({ ...lease, expires_at: "2999-01-01T00:00:00Z" })
      .execute();
    const expire = vi.fn(() => void db.updateTable("leases").set({ expires_at: "2000-01-01T00:00:00Z" }).execute());
    expect((await resumeRun(workspace, id, { onNote: expire })).status).toBe("finished");
    expect(expire).toHaveBeenCalledOnce();
  });

  test("heals at once pay for one trial, and proofs at once for one proof", async () => {
    const { workspace, calls } = await project(env(), ({ context }) => clearFrom(context));
    const [one, other] = [await runQuestions(workspace, [CLEAR]), await runQuestions(workspace, [CLEAR])];
    const healings = await Promise.all([one, one, other].map(({ id }) => healRun(workspace, { run: id })));
    expect(healings.filter(({ usage }) => usage.calls > 0)).toHaveLength(1);
    expect(new Set(healings.map(({ proposals }) => proposals[0].id)).size).toBe(1);

    const { id } = healings[0].proposals[0];
    const { proposal } = await approve(workspace, id);
    const before = calls();
    const proofs = await Promise.all([1, 2].map(() => prove(workspace, id)));
    expect(proofs.map((proved) => proved.proposal.proof.outcome)).toEqual(["PASSED", "PASSED"]);
    expect(calls() - before).toBe(proposal.proof.usage.calls);
  });
});
