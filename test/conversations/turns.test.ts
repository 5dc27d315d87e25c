import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { redraft } from "../../src/app/review/revise.js";
import { writeRequests } from "../../src/app/runs/requests.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { markWrong } from "../../src/app/runs/results.js";
import { goOnWith, resumeRun } from "../../src/app/runs/run-suite.js";
import { hashText } from "../../src/core/fingerprint.js";
import { reuseFor } from "../../src/runs/execute/reuse.js";
import { compareRuns } from "../../src/runs/score/comparison.js";
import { CLEAR, clearFrom, count } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { ALL, BY_DOME, byCommand, LONG, outcomes, overHttp, saidIn } from "./scripted.js";

const OWN = "SELECT COUNT(id) FROM exposures";
const DOMES = { id: "domes", question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes" };
const REPLIES = {
  [ALL.question]: { sql: OWN },
  [`${ALL.question} / ${BY_DOME.question}`]: { sql: BY_DOME.sql },
  [DOMES.question]: { sql: DOMES.sql },
};
const THAT_WERE_CLEAR = { id: "clear", follows: "all", question: "And how many had a clear sky?", sql: CLEAR.sql };
const DOWN = { status: 503, body: "Down" };

test.each([
  ["an HTTP agent", () => overHttp((said) => REPLIES[said])],
  ["a command", () => byCommand(REPLIES)],
])("%s gets the earlier turns with its own answers, wherever they stand in the file", async (_, open) => {
  const agent = await open();
  const run = await agent.run([BY_DOME, ALL]);
  expect(outcomes(run)).toEqual({ "by-dome": "pass", all: "pass" });
  expect(agent.requests().map(({ history }) => history)).toEqual([undefined, [{ question: ALL.question, sql: OWN }]]);
});

test("a later turn gets what was asked back, and none of a turn beside it", async () => {
  const agent = await overHttp((said) => (said === LONG.question ? { clarify: "How long?" } : LONG.sql));
  const next = (id) => ({ id, follows: "long", question: `And ${id}?` });
  await agent.run([LONG, next("this"), next("that")]);
  const { question, clarification, sql } = LONG;
  expect(agent.requests().at(-1)).toMatchObject({
    question: "And that?",
    history: [
      { question, clarify: "How long?", clarification },
      { question, sql },
    ],
  });
});

test("the context keeps the tables of the earlier turns, and finds the new one", async () => {
  const agent = await overHttp(() => ALL.sql, { settings: { context: { tables: 2 } } });
  const run = await agent.run([
    { id: "a", question: "What is each observer's handle?" },
    { id: "b", follows: "a", question: "And by month?" },
    { id: "c", follows: "b", question: "And the site of each dome by name?" },
  ]);
  expect(run.results[1].context.tables).toContain("observers");
  expect(run.results[2].context.tables.toSorted()).toEqual(["domes", "observers"]);
});

test("a turn after a failed one says so and opens no gap, and is diagnosed once that passes", async () => {
  let first = "SELECT 0";
  const agent = await overHttp((said, { context }) =>
    said === ALL.question ? first : (REPLIES[said] ?? clearFrom(context)),
  );
  const failed = await agent.run([ALL, BY_DOME, THAT_WERE_CLEAR]);
  expect(outcomes(failed)).toMatchObject({ "by-dome": "pass", clear: "earlier-turn" });
  expect(failed.results.map(({ notes }) => notes[0]).slice(1)).toEqual(
    Array(2).fill('It follows "all", which failed.'),
  );
  expect(failed.gaps.flatMap(({ questions }) => questions)).not.toContain("clear");
  first = OWN;
  expect((await agent.run([ALL, THAT_WERE_CLEAR])).gaps[0]).toMatchObject({ column: "sky", questions: ["clear"] });
});

test("what an earlier turn's words or answer supplied is the agent's to remember, and a fragment names no term", async () => {
  const byDome = (where) => `SELECT dome_id, COUNT(*) FROM exposures WHERE ${where} GROUP BY 1`;
  const turn = (id, question, where) => [
    { id, question, sql: count(where), answer: count(where) },
    { id: `${id}-2`, follows: id, question: "And by dome?", sql: byDome(where), answer: BY_DOME.sql },
  ];
  const deep = { follows: "all", sql: count("span > 1000 AND snr > 60"), answer: ALL.sql };
  const run = await runQuestions(await observatory(), [
    ...turn("words", "How many exposures have an snr over 40?", "snr > 40"),
    ...turn("answer", "How many exposures were rejected?", "grade = 'R'"),
    { ...ALL, answer: ALL.sql },
    { ...deep, id: "ones", question: "And the deep ones?" },
    { ...deep, id: "piece", question: "What about faint field?" },
    { ...deep, id: "whole", question: "And how many survey exposures are there?" },
  ]);
  const faults = Object.fromEntries(run.results.map(({ id, diagnosis }) => [id, diagnosis?.fault]));
  expect(faults).toMatchObject({ "words-2": "agent", "answer-2": "agent" });
  const terms = run.results.flatMap(({ id, diagnosis }) =>
    (diagnosis?.gaps ?? []).flatMap(({ finding }) => (finding.term ? [[id, finding.term]] : [])),
  );
  expect(terms).toEqual([["whole", "Survey exposures"]]);
});

test("after an outage the later turns are not asked or failed, and resuming goes on from the stored answers", async () => {
  let down = true;
  const third = { ...BY_DOME, id: "again", follows: "by-dome", question: "Once more?" };
  const agent = await overHttp((said) => (said === ALL.question ? OWN : down ? DOWN : BY_DOME.sql));
  const run = await agent.run([ALL, BY_DOME, third]);
  expect(outcomes(run)).toEqual({ all: "pass", "by-dome": "error", again: "error" });
  expect(agent.requests()).toHaveLength(2);
  down = false;
  expect((await resumeRun(agent.workspace, run.id, {})).summary.pass).toBe(3);
  expect(agent.requests().map(({ history }) => history.map(({ sql }) => sql))).toEqual([[OWN], [OWN, BY_DOME.sql]]);
});

test("each repeat is a thread of its own, also where workers share the run", async () => {
  const agent = await overHttp((_, { history }, i) =>
    history ? `${BY_DOME.sql} -- ${history[0].sql.split("-- ")[1]}` : `${OWN} -- ${i}`,
  );
  const many = (turn) =>
    Array.from({ length: 9 }, (_, n) => ({ ...turn, id: `${turn.id}${n}`, follows: turn.follows && `all${n}` }));
  const begun = await agent.run([...many(ALL), ...many(BY_DOME)], { repeat: 2, budget: { calls: 3 } });
  const { workspace } = agent;
  await Promise.all(
    ["lead", "help"].map(async (role) => goOnWith(workspace, await workspace.runs.record(begun.id), { role })),
  );
  const { results, stats } = await workspace.runs.load(begun.id);
  const marks = results.map(({ attempts }) => attempts.map(({ sql }) => sql.split("-- ")[1]));
  expect(stats.attempts.pass).toBe(36);
  expect(marks.slice(9)).toEqual(marks.slice(0, 9));
  expect(new Set(marks.flat()).size).toBe(18);
  expect(agent.requests()).toHaveLength(36);
});

test("--changed asks a turn again only when what came before it has changed, and a rescore asks nobody", async () => {
  const agent = await overHttp((said) => REPLIES[said] ?? (said.includes(" / ") ? BY_DOME.sql : ALL.sql));
  const asked = async (first) => {
    await agent.run([first, BY_DOME, DOMES], { changed: true });
    return agent.requests().length;
  };
  expect([await asked(ALL), await asked(ALL), await asked({ ...ALL, question: "Count the exposures." })]).toEqual([
    3, 0, 2,
  ]);
  const again = await rescore(agent.workspace, undefined, {});
  expect([again.summary.pass, again.results[1].earlier[0].sql, agent.requests()]).toEqual([3, ALL.sql, []]);
});

test("a question that stands alone has the key that it always had", async () => {
  const given = { agent: "a", catalogState: "s", roams: () => false };
  const reuse = await reuseFor({ rescores: null }, undefined, given);
  const request = { question: "Why?", dialect: "sqlite", context: { id: "c" } };
  const { inputs } = await reuse({ question: {} }, request, async () => ({}));
  expect(inputs).toBe(hashText('["a","sqlite","Why?","c",false]'));
});

test("filters take a conversation whole, and no open turn comes after a held-out or an unconfirmed one", async () => {
  const agent = await overHttp((said, { context }) => REPLIES[said] ?? clearFrom(context));
  const ids = async (questions, options) => (await agent.run(questions, options)).results.map(({ id }) => id);
  for (const id of ["all", "by-dome"])
    expect(await ids([ALL, DOMES, BY_DOME], { ids: [id] })).toEqual(["all", "by-dome"]);
  expect(await ids([{ ...ALL, tags: ["slow"] }, DOMES, BY_DOME], { skipTags: ["slow"] })).toEqual(["domes"]);
  const waiting = [{ ...ALL, unconfirmed: true }, DOMES, THAT_WERE_CLEAR];
  expect(await ids(waiting)).toEqual(["domes"]);
  expect((await agent.run(waiting, { unconfirmed: true })).gaps).toEqual([]);
  const held = await agent.run([ALL, { ...BY_DOME, holdout: true }, THAT_WERE_CLEAR]);
  expect([held.results.map(({ holdout }) => holdout), held.gaps]).toEqual([[true, true, true], []]);
});

test("the same words in two conversations are two questions", async () => {
  const agent = await overHttp((said) => REPLIES[said] ?? "SELECT 0");
  const other = { ...BY_DOME, follows: "domes" };
  const numbered = (...turns) => turns.map((turn, i) => (turn.follows ? { ...turn, id: `q${i}` } : turn));
  const before = await agent.run(numbered(ALL, BY_DOME, DOMES, other));
  const after = await agent.run(numbered(DOMES, other, ALL, BY_DOME));
  expect((await compareRuns(before, after, async () => undefined)).summary).toMatchObject({ unchanged: 4 });
  expect(outcomes(await rescore(agent.workspace, before.id, {}))).toEqual(outcomes(after));
});

test("--requests gives each turn after the one that it follows, with the context of a run", async () => {
  const agent = await overHttp((said) => REPLIES[said], { settings: { context: { tables: 2 } } });
  await agent.run([BY_DOME, ALL]);
  const [suite, path] = ["suite.yaml", "requests.jsonl"].map((name) => join(agent.workspace.place.dir, name));
  await writeRequests(agent.workspace, suite, path);
  const lines = readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
  expect(lines.map(({ id, follows }) => [id, follows])).toEqual([
    ["all", undefined],
    ["by-dome", "all"],
  ]);
  expect(lines.map(({ context }) => context)).toEqual(agent.requests().map(({ context }) => context));
});

test("a trial and a proof ask the earlier turns afresh on the same stage, and pay for them", async () => {
  const agent = await overHttp((_, { context, history }) =>
    history ? clearFrom(history[0].sql) : `${OWN} -- ${context.includes("'Clear'") ? "'Clear'" : ""}`,
  );
  const { workspace } = agent;
  await agent.run([ALL, THAT_WERE_CLEAR]);
  agent.requests();
  const short = await healRun(workspace, { budget: 7 });
  expect([short.proposals[0].trial.complete, agent.requests().length <= 7]).toEqual([false, true]);

  await agent.run([ALL, THAT_WERE_CLEAR]);

  const { proposal } = await redraft(workspace, short.proposals[0].id, {});
  expect(proposal.trial).toMatchObject({ outcome: "effective", before: { passed: 0 }, after: { passed: 4 } });
  agent.requests();
  const { proof } = (await approve(workspace, proposal.id, proposal.digest)).proposal;
  const asked = agent.requests().map(saidIn);
  expect(proof).toMatchObject({ outcome: "PASSED", usage: { calls: asked.length } });
  expect(asked.slice(0, 2)).toEqual([ALL.question, `${ALL.question} / ${THAT_WERE_CLEAR.question}`]);
});

test("a follow-up that is marked wrong is diagnosed and tried with its conversation", async () => {
  const agent = await overHttp((_, { context, history }) => (history ? clearFrom(context) : OWN));
  const run = await agent.run([ALL, { ...THAT_WERE_CLEAR, sql: undefined }]);
  const beside = await markWrong(agent.workspace, run.id, "clear", CLEAR.sql);
  expect((await healRun(agent.workspace, { run: beside })).proposals[0].trial.outcome).toBe("effective");
});
