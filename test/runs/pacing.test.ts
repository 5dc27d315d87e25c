import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { OutageError } from "../../src/core/errors.js";
import { cli, start } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { numbered, paying, rightAnswer } from "../support/paying.js";
import { serve } from "../support/server.js";

const span = ({ requests }) => requests.at(-1).at - requests[0].at;

test("as many calls overlap as the concurrency allows, and no more", async () => {
  let [open, most] = [0, 0];
  const answer = async (question) => {
    most = Math.max(most, ++open);
    await vi.waitUntil(() => most >= 3, 20_000);
    await sleep(20);
    open--;
    return rightAnswer(question);
  };
  const { workspace } = await paying({ answer });
  expect([(await runQuestions(workspace, numbered(20), { concurrency: 3 })).summary.pass, most]).toEqual([20, 3]);
});

test.each([
  ["calls", { callsPerMinute: 300 }],
  ["tokens", { tokensPerMinute: 36_000 }],
])("a rate of %s holds calls back, and the wait is in no latency", async (_, rateLimit) => {
  const { workspace, model } = await paying({ settings: { rateLimit } });
  const run = await runQuestions(workspace, numbered(6));
  // Five gaps of 200 ms. The first request may have arrived late.
  expect(span(model)).toBeGreaterThan(700);
  expect(run.results.reduce((sum, { agentMilliseconds }) => sum + agentMilliseconds, 0)).toBeLessThan(run.milliseconds);
});

test("a budget of calls counts retries, is never passed, and the run resumes without a call twice", async () => {
  const { workspace, asked } = await paying({
    answer: (question, i) => (i === 0 ? { status: 500, body: "" } : rightAnswer(question)),
  });
  const stopped = await runQuestions(workspace, numbered(10), { budget: { calls: 5 }, concurrency: 4 });
  expect(stopped).toMatchObject({ status: "stopped", note: "The budget of 5 calls is spent.", usage: { calls: 5 } });
  expect([asked().length, stopped.summary.fail]).toEqual([5, 0]);
  const done = await resumeRun(workspace, stopped.id, {});
  expect(done).toMatchObject({ status: "finished", note: null, summary: { pass: 10 }, usage: { calls: 11 } });
  expect(asked()).toHaveLength(6);
});

test("a budget that is just enough finishes the run", async () => {
  const { workspace } = await paying();
  expect((await runQuestions(workspace, numbered(4), { budget: { calls: 4 } })).status).toBe("finished");
});

test("a budget of tokens stops before it is passed", async () => {
  const { workspace } = await paying();
  const { status, note, usage } = await runQuestions(workspace, numbered(30), {
    budget: { tokens: 2000 },
    concurrency: 1,
  });
  expect([status, note]).toEqual(["stopped", "The budget of 2,000 tokens does not cover another call."]);
  expect(usage.calls).toBeGreaterThan(5);
  expect(usage.inputTokens + usage.outputTokens).toBeLessThanOrEqual(2000);
});

test("with repeats, every question has its first try before any has a second", async () => {
  const { workspace, asked } = await paying();
  await runQuestions(workspace, numbered(4), { repeat: 3, budget: { calls: 4 }, concurrency: 1 });
  expect(new Set(asked()).size).toBeGreaterThanOrEqual(3);
});

test("tokens and cost are per attempt and per run, and include a reply that was cut", async () => {
  const { workspace } = await paying({
    answer: (question) => (question.includes("0") ? openai.reply("SELECT", "length") : rightAnswer(question)),
    settings: { prices: { [openai.spec]: { input: 2, output: 10, currency: "EUR" } } },
  });
  const run = await runQuestions(workspace, numbered(2), { repeat: 2 });
  expect(run).toMatchObject({
    usage: { calls: 4, inputTokens: 400, outputTokens: 80 },
    cost: 0.0016,
    price: { currency: "EUR" },
  });
  expect(run.results[0]).toMatchObject({
    verdict: "error",
    cost: 0.0008,
    attempts: [{ cost: 0.0004 }, { cost: 0.0004 }],
  });
  expect(run.stats.latency.max).toBeGreaterThanOrEqual(run.stats.latency.median);
});

test("an outside agent is asked again after HTTP 429, and may report its tokens", async () => {
  const agent = await serve((_, i) =>
    i === 0
      ? { status: 429, headers: { "retry-after": "0.3" }, body: "" }
      : { body: { sql: "SELECT 0", usage: { prompt_tokens: 7, completion_tokens: 3 } } },
  );
  const workspace = await observatory({ settings: { prices: { agent: { call: 0.5 } } } });
  const run = await runQuestions(workspace, numbered(1), { agent: agent.url });
  expect(run).toMatchObject({ summary: { pass: 1 }, usage: { calls: 2, inputTokens: 7, outputTokens: 3 }, cost: 1 });
  expect(span(agent)).toBeGreaterThan(290);
});

test("a price by tokens gives no cost where nobody counted them", async () => {
  const agent = await serve(() => ({ body: { sql: "SELECT 0" } }));
  const workspace = await observatory({ settings: { prices: { agent: { input: 1 } } } });
  expect((await runQuestions(workspace, numbered(1), { agent: agent.url })).cost).toBeNull();
});

test("an answer that the warehouse was down for is judged on resuming, and not asked for again", async () => {
  const { workspace, asked } = await paying({ answer: () => "SELECT 0 + 0" });
  const warehouse = await workspace.warehouse();
  const { query } = warehouse;
  warehouse.query = (sql) =>
    sql.includes("+") ? Promise.reject(new OutageError("warehouse_unavailable", "Down.")) : query(sql);
  const { id, summary } = await runQuestions(workspace, numbered(1));
  warehouse.query = query;
  const { results } = await resumeRun(workspace, id, {});
  expect([summary.error, asked().length]).toEqual([1, 1]);
  expect(results[0]).toMatchObject({ verdict: "pass", carriedFrom: null, usage: { calls: 1 } });
});

test.each([
  ["SIGINT", 130, 12],
  ["SIGTERM", 143, 12],
  ["SIGKILL", null, 14],
])("after %s, --resume finishes the run, and only a kill loses the calls in flight", async (signal, code, calls) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { workspace, dir, env, model } = await paying({
    answer: (question, i) => (i < 4 ? rightAnswer(question) : held.then(() => rightAnswer(question))),
  });
  writeFiles(dir, { "suite.json": JSON.stringify(numbered(12)) });
  const { child, ended } = start(dir, ["run", "suite.json", "--concurrency", "2"], env);
  await vi.waitUntil(
    async () => model.requests.length === 6 && (await workspace.runs.load()).summary.pass === 4,
    60_000,
  );
  const heard = new Promise((resolve) => child.stderr.on("data", (text) => /Stopping/.test(text) && resolve()));
  child.kill(signal);
  await Promise.race([heard, ended]);
  release();
  expect((await ended).code).toBe(code);
  expect(await workspace.runs.load()).toMatchObject({ status: "unfinished", summary: { pass: code ? 6 : 4, fail: 0 } });
  const resumed = await cli(dir, env).json("run", "--resume");
  expect([resumed.code, resumed.value.summary.pass, model.requests.length]).toEqual([0, 12, calls]);
});

test("a budget of tokens holds where calls take far more than their prompts suggest", async () => {
  const answer = () => ({
    body: { ...openai.reply({ sql: "SELECT 0" }).body, usage: { prompt_tokens: 1000, completion_tokens: 3000 } },
  });
  const { workspace } = await paying({ answer });
  expect((await runQuestions(workspace, numbered(9), { budget: { tokens: 9000 } })).usage.calls).toBe(2);
});
