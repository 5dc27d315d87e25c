import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { LastingOutageError, OutageError } from "../../src/core/errors.js";
import { Meter } from "../../src/models/meter.js";
import { bareModel, gemini, openai } from "../support/fake-models.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const KEY = "sk-test-0123456789";
const shape = z.object({ n: z.number() });
const REQUEST = { system: "Be brief.", user: "Pick a number.", shape, accept: shape };
const ANSWER = { sql: "SELECT 1", confidence: 0.9, assumptions: [] };
const QUESTION = { question: "What is one?", rows: [[1]] };

/** The replies come in turn, and the last one repeats. */
async function fake(api, replies, options = {}) {
  const server = await serve((_, i) => replies[Math.min(i, replies.length - 1)]);
  return { ...server, model: await bareModel(api.spec, api.env(server.url, KEY), options) };
}

async function project(api, respond) {
  const server = await serve(respond);
  const settings = { model: api.spec, limits: { modelWaitSeconds: 0.01 } };
  return { ...server, workspace: await observatory({ env: api.env(server.url, KEY), settings }) };
}

describe.each(Object.entries({ gemini, openai }))("%s", (_, api) => {
  const good = api.reply({ n: 7 });

  test("gives the checked value, the tokens and the version", async () => {
    const { model } = await fake(api, [good]);
    expect(await model.ask(REQUEST)).toEqual({
      value: { n: 7 },
      usage: { calls: 1, inputTokens: 100, outputTokens: 20 },
      version: "fake-1-0301",
      milliseconds: expect.any(Number),
    });
  });

  test("a temperature is sent only where one is set", async () => {
    const sent = async (options) => {
      const { model, requests } = await fake(api, [good], options);
      await model.ask(REQUEST);
      return requests[0].text.includes('"temperature":0');
    };
    expect([await sent({ temperature: 0 }), await sent({})]).toEqual([true, false]);
  });

  test("a reply of the wrong shape is asked for again with the reason, and both are counted", async () => {
    const { model, requests } = await fake(api, [api.reply({ n: "seven" }), good]);
    expect((await model.ask(REQUEST)).usage).toEqual({ calls: 2, inputTokens: 200, outputTokens: 40 });
    expect(requests[1].text).toContain("Your last reply had a bad");
  });

  test.each([null, '{"n": 7}', "7"])("the token limit with the text %j is an error at once", async (text) => {
    const { model, requests } = await fake(api, [api.reply(text, "length")]);
    await expect(model.ask({ ...REQUEST, salvage: (reply) => reply })).rejects.toThrow("token limit");
    expect(requests).toHaveLength(1);
  });

  test("a normal stop with no text is retried a bounded number of times", async () => {
    const { model, requests } = await fake(api, [api.reply(null)]);
    await expect(model.ask(REQUEST)).rejects.toThrow("failed 3 times: its reply was empty");
    expect(requests).toHaveLength(3);
  });

  test("a blocked or withheld reply is an error that names the reason", async () => {
    const { model } = await fake(api, [api.blocked.reply, api.reply({ n: 7 }, "recitation")]);
    for (const reason of [api.blocked.reason, api.withheld])
      await expect(model.ask(REQUEST)).rejects.toMatchObject({
        code: "model_blocked",
        message: expect.stringMatching(reason),
      });
  });

  test.each([
    ["body", api.slowDown(0.3)],
    ["header", { status: 429, headers: { "retry-after": "0.3" }, body: { error: { message: "Slow down" } } }],
  ])("a 429 with a delay in its %s holds back every call for that long", async (_, slowDown) => {
    const meter = new Meter();
    const backOff = vi.spyOn(meter, "backOff");
    const { model, requests } = await fake(api, [slowDown, good], { meter, maxWaitSeconds: 60 });
    const first = model.ask(REQUEST);
    await expect.poll(() => backOff.mock.calls[0]?.[0].retryAfterSeconds, { timeout: 20_000, interval: 10 }).toBe(0.3);
    await Promise.all([first, model.ask(REQUEST)]);
    expect(requests.slice(1).map(({ at }) => at - requests[0].at >= 290)).toEqual([true, true]);
  });

  test("the wait is capped", async () => {
    const { model } = await fake(api, [api.slowDown(86_400), good]);
    expect((await model.ask(REQUEST)).value).toEqual({ n: 7 });
  });

  test.each([
    ["a spent daily quota", api.quotaSpent, /quota is spent/],
    ["a 401", { status: 401, body: { error: { message: `Incorrect key ${KEY}` } } }, /refused the key.*\[redacted\]/],
  ])("%s lasts, and is not tried again", async (_, refusal, message) => {
    const { model, requests } = await fake(api, [refusal]);
    const error = await model.ask(REQUEST).catch((thrown) => thrown);
    expect([error, error.message, requests.length]).toEqual([
      expect.any(LastingOutageError),
      expect.stringMatching(message),
      1,
    ]);
  });

  test("a proxy's error page is retried", async () => {
    const { model } = await fake(api, [{ status: 502, body: "<h1>Bad gateway</h1>" }, good]);
    expect((await model.ask(REQUEST)).usage.calls).toBe(2);
  });

  test("a server that hangs or is gone is an outage", async () => {
    const { model, close } = await fake(api, [undefined], { timeoutSeconds: 0.2, retries: 0 });
    await expect(model.ask(REQUEST)).rejects.toThrow("no answer within 0.2 s");
    await close();
    await expect(model.ask(REQUEST)).rejects.toThrow(OutageError);
  });
});

test("in a run, a cut or blocked reply is an error with no SQL and no diagnosis, and five repeats are five calls", async () => {
  const bad = [gemini.reply(ANSWER, "length"), gemini.reply("SELECT 1", "length"), gemini.blocked.reply];
  const { workspace, requests } = await project(
    gemini,
    ({ text }) => bad[/Case (\d)/.exec(text)?.[1]] ?? gemini.reply(ANSWER),
  );
  const questions = bad.map((_, i) => ({ ...QUESTION, question: `Case ${i}` }));
  const { results } = await runQuestions(workspace, questions);
  expect(results).toMatchObject(
    [/token limit/, /token limit/, gemini.blocked.reason].map((reason) => ({
      verdict: "error",
      sql: null,
      diagnosis: null,
      reason: expect.stringMatching(reason),
    })),
  );
  const run = await runQuestions(workspace, [QUESTION], { repeat: 5 });
  expect([requests.length, run.results[0].attempts.length]).toEqual([3 + 5, 5]);
  expect(run).toMatchObject({ model: gemini.spec, usage: { calls: 5, inputTokens: 500, outputTokens: 100 } });
});

test("an outage that lasts stops the run at once, and it resumes", async () => {
  const refusal = { status: 401, body: { error: { message: `Incorrect key ${KEY}` } } };
  const { workspace, requests } = await project(openai, (_, i) => (i === 1 ? refusal : openai.reply(ANSWER)));
  const stopped = await runQuestions(workspace, Array(4).fill(QUESTION), { concurrency: 1 });
  expect(stopped).toMatchObject({
    status: "stopped",
    note: expect.stringContaining("refused the key"),
    summary: { pass: 1, fail: 0, error: 3 },
  });
  expect(JSON.stringify(stopped)).not.toContain(KEY);
  expect(requests).toHaveLength(2);
  expect(await resumeRun(workspace, undefined, {})).toMatchObject({
    id: stopped.id,
    status: "finished",
    summary: { pass: 4, error: 0 },
  });
  expect(requests).toHaveLength(5);
});

test("Gemini is sent the key, the version and the schema", async () => {
  const { model, requests } = await fake(gemini, [gemini.reply({ n: 1 })]);
  await model.ask(REQUEST);
  expect(requests[0]).toMatchObject({
    url: "/v1beta/models/fake-1:generateContent",
    headers: { "x-goog-api-key": KEY },
    body: { generationConfig: { responseMimeType: "application/json", responseJsonSchema: { required: ["n"] } } },
  });
});

test("Gemini's 400 for a bad key lasts", async () => {
  const { model } = await fake(gemini, [
    { status: 400, body: { error: { message: "API key not valid. Please pass a valid API key." } } },
  ]);
  await expect(model.ask(REQUEST)).rejects.toThrow(LastingOutageError);
});

test("an OpenAI-compatible server is sent the schema until it refuses one", async () => {
  const refusal = { status: 400, body: { error: { message: "response_format is not supported" } } };
  const { model, requests } = await fake(openai, [
    refusal,
    openai.reply('<think>{"n": 1}</think>Here: ```json\n{"n": 2}\n```'),
  ]);
  expect([(await model.ask(REQUEST)).value, (await model.ask(REQUEST)).value]).toEqual([{ n: 2 }, { n: 2 }]);
  expect(requests[0]).toMatchObject({ url: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  expect(requests.map(({ body }) => body.response_format?.type)).toEqual(["json_schema", undefined, undefined]);
});

test("a model that stays down stops the run, and is never swapped for none", async () => {
  const { workspace } = await project(openai, () => ({ status: 503, body: "down" }));
  const run = await runQuestions(workspace, Array(12).fill(QUESTION), { concurrency: 1 });
  expect(run).toMatchObject({ status: "stopped", summary: { pass: 0, fail: 0, error: 12 } });
  expect(run.results.filter(({ attempts }) => attempts.length > 0)).toHaveLength(10);
});

describe("a command", () => {
  const open = (command, options) =>
    bareModel(`command:${command}`, { PATH: process.env.PATH }, { retries: 0, ...options });

  test("reads the prompt on standard input", async () => {
    const model = await open(`echo "{\\"n\\": $(grep -c 'Pick a number')}"`);
    expect(await model.ask(REQUEST)).toMatchObject({ value: { n: 1 }, usage: { calls: 1, inputTokens: null } });
  });

  test("that fails, hangs or is missing says so", async () => {
    await expect((await open("echo 'not signed in' >&2; exit 4")).ask(REQUEST)).rejects.toThrow(
      "exit code 4: not signed in",
    );
    await expect((await open("sleep 600; true", { timeoutSeconds: 0.2 })).ask(REQUEST)).rejects.toThrow(
      "no answer within 0.2 s",
    );
    await expect((await open("no-such-program-here")).ask(REQUEST)).rejects.toThrow(LastingOutageError);
  });
});

test.each([
  ["gemini:x", /Set GEMINI_API_KEY/],
  ["openai:x", /Set OPENAI_API_KEY/],
  ["gpt-4", /is not a model/],
])("%s cannot be used as it stands", async (spec, message) => {
  await expect(bareModel(spec, {})).rejects.toThrow(message);
});
