import { describe, expect, test } from "vitest";
import { z } from "zod";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { LastingOutageError } from "../../src/core/errors.js";
import { bareModel, gemini, ollama, openai, openRouter } from "../support/fake-models.js";
import { runQuestions } from "../support/observatory.js";
import { numbered, paying, rightAnswer } from "../support/paying.js";
import { serve } from "../support/server.js";

const shape = z.object({ n: z.number() });
const good = openai.reply({ n: 7 });

/** What came of one request: its value, or its error's code and whether that stops a run. */
async function outcomeOf(api, respond, user = "Pick a number.") {
  const { url, requests } = await serve(respond);
  const model = await bareModel(api.spec, api.env(url, "key"), { retries: 1 });
  const outcome = await model.ask({ system: "Be brief.", user, shape, accept: shape }).then(
    ({ value }) => value,
    (error) => ({ code: error.code, lasts: error instanceof LastingOutageError, message: error.message }),
  );
  return { ...outcome, calls: requests.length };
}

describe("Ollama", () => {
  const english = (characters) => "- dome_id (INTEGER): Where it stands.\n".repeat(characters / 38);
  const cut = { code: "model_prompt_cut", message: expect.stringMatching(/OLLAMA_CONTEXT_LENGTH.*context\.tokens/) };

  test.each([
    ["far too long", english(28_000), {}, cut],
    ["just too long", english(16_500), {}, cut],
    ["too long for an older release", english(28_000), { older: true }, cut],
    ["just too long for an older release", english(16_500), { older: true }, cut],
    ["too long in Chinese", "望远镜的口径。".repeat(900), {}, cut],
    ["short", english(400), {}, { n: 7 }],
    ["nearly too long", english(15_500), {}, { n: 7 }],
    ["in Russian", "Где стоит купол. ".repeat(800), {}, { n: 7 }],
    ["long, with room for it", english(28_000), { window: 32_768 }, { n: 7 }],
  ])("a prompt that is %s", async (_, prompt, server, outcome) => {
    const respond = (request) => ollama.replyTo(request, { n: 7 }, server);
    expect(await outcomeOf(ollama, respond, prompt)).toMatchObject({ ...outcome, calls: 1 });
  });

  test("a cut shows behind a gateway too, and a refusal gets the same advice", async () => {
    const behindGateway = (request) => ({
      body: { ...ollama.replyTo(request, { n: 7 }).body, system_fingerprint: null },
    });
    expect(await outcomeOf(ollama, behindGateway, english(28_000))).toMatchObject(cut);
    expect(await outcomeOf(ollama, () => ollama.tooLong)).toMatchObject(cut);
  });

  test("a cut prompt gives no failure and no gap, and its tokens are counted", async () => {
    const { workspace, model } = await paying({
      answer: (_, i) => ollama.replyTo(model.requests[i], { sql: "SELECT 99" }, { window: 256 }),
    });
    expect(await runQuestions(workspace, [{ question: "How many domes?", sql: "SELECT 3" }])).toMatchObject({
      gaps: [],
      usage: { inputTokens: 130 },
      results: [{ verdict: "error", sql: null, diagnosis: null }],
    });
  });
});

const refusal = (status, error) => ({ status, body: { error } });
const temperature = (code, message) => refusal(400, { message, code, param: "temperature" });
const lasting = (code, message = /./) => ({ code, lasts: true, calls: 1, message: expect.stringMatching(message) });
const retried = { n: 7, calls: 2 };
const blocked = { code: "model_blocked", lasts: false, calls: 1, message: expect.stringContaining("violence") };

test.each([
  ["a reply that broke off", openRouter.brokeOff({ n: 1 }, { code: 502, message: "Provider disconnected" }), retried],
  ["a reply that broke off with no reason", openRouter.brokeOff({ n: 1 }), retried],
  ["a 502 inside a 200", openRouter.failed(502, "Provider returned error"), retried],
  ["a 429 inside a 200", openRouter.failed(429, "Rate limited upstream"), retried],
  ["a 402 inside a 200", openRouter.failed(402, "Insufficient credits"), lasting("model_quota", /Insufficient/)],
  ["a 401 inside a 200", openRouter.failed(401, "No auth credentials found"), lasting("model_unauthorized")],
  ["a 400 inside a 200", openRouter.failed(400, "Bad input"), { code: "model_refused", lasts: false, calls: 1 }],
  ["a 402 that names a wait", { ...refusal(402, { message: "In flight" }), headers: { "retry-after": "1" } }, retried],
  ["a flagged input", openRouter.flagged("How many…"), blocked],
  ["a flagged input inside a 200", { ...openRouter.flagged("How many…"), status: 200 }, blocked],
  ["any other 403", refusal(403, { code: 403, message: "Key disabled" }), lasting("model_unauthorized")],
  [
    "a refused value of the temperature",
    temperature("unsupported_value", "Only the default (1) value is supported."),
    lasting("model_setting", /"temperature" out of metamend.yaml/),
  ],
  ["a refused temperature", temperature("unsupported_parameter", "Not with this model."), lasting("model_setting")],
  ["a 400 that only has that word", refusal(400, { message: "Bad input: temperature" }), { lasts: false }],
])("%s", async (_, first, outcome) => {
  expect(await outcomeOf(openRouter, (_, i) => (i === 0 ? first : good))).toMatchObject(outcome);
});

test("Gemini's spent credits are no rate limit", async () => {
  const message = "Your prepayment credits are depleted. Please go to AI Studio to manage your project and billing.";
  const depleted = refusal(429, { code: 429, status: "RESOURCE_EXHAUSTED", message });
  expect(await outcomeOf(gemini, () => depleted)).toMatchObject(lasting("model_quota"));
});

test("the same refusal five times running stops a run, and each resume gets further", async () => {
  const { workspace, asked } = await paying({
    answer: (question) => (/is [0-6]\?/.test(question) ? refusal(400, { message: "No." }) : rightAnswer(question)),
  });
  const run = await runQuestions(workspace, numbered(9), { concurrency: 1 });
  expect([run.status, run.note, asked().length]).toEqual(["stopped", expect.stringContaining("HTTP 400: No."), 5]);
  expect(await resumeRun(workspace, run.id, { concurrency: 1 })).toMatchObject({ summary: { pass: 2, error: 7 } });
});

test("refusals that differ, and flagged questions, cost only their own questions", async () => {
  const { workspace } = await paying({
    answer: (question, i) => (i < 6 ? refusal(400, { message: `Not ${question}` }) : openRouter.flagged(question)),
  });
  const run = await runQuestions(workspace, numbered(12), { concurrency: 1 });
  expect(run).toMatchObject({ status: "finished", usage: { calls: 12 } });
});
