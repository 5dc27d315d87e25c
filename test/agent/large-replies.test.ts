import { expect, test } from "vitest";
import { extractSql } from "../../src/agent/extract-sql.js";
import { resultDetail } from "../../src/app/runs/results.js";
import { redact } from "../../src/io/secrets.js";
import { jsonObjects } from "../../src/models/reply-json.js";
import { tokenize } from "../../src/sql/tokens.js";
import { guard } from "../../src/warehouse/guard.js";
import { sharedObservatory } from "../suites/shared-observatory.js";
import { gemini, openai } from "../support/fake-models.js";
import { openWorkspace, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const sql = "SELECT 3";
/** Past the limit of any one field. */
const LONG = "x".repeat(1_100_000);
/** Nearly all that a reply may be, and enough to overflow the stack of a regular expression. */
const HUGE = "x".repeat(15_000_000);
const error = (reason) => ({ verdict: "error", sql: null, reason: expect.stringMatching(reason) });
const passed = { verdict: "pass" };

/** Each case is a question, whose text is its place in the list. All of it must be stored in little room. */
async function expectOutcomes(workspace, cases, options) {
  const questions = cases.map((_, i) => ({ question: `Case ${i}`, sql }));
  const run = await runQuestions(workspace, questions, { concurrency: 1, ...options });
  expect(run).toMatchObject({ status: "finished", results: cases.map(([, outcome]) => outcome) });
  expect(JSON.stringify(run).length).toBeLessThan(200_000);
  return run;
}

const shared = sharedObservatory();
const caseIn = (cases, text) => cases[/Case (\d+)/.exec(text)[1]][0]();

test("a giant reply from an HTTP agent costs its own question at most", async () => {
  const cases = [
    [() => ({ body: { sql: `${sql} -- ${HUGE}` } }), error(/SQL is longer than 500,000 characters/)],
    [() => ({ body: { sql, context: LONG } }), { ...passed, context: null }],
    [() => ({ body: { sql, assumptions: [LONG] } }), { ...passed, assumptions: [`${"x".repeat(999)}…`] }],
    [() => ({ body: { sql, assumptions: Array(200_000).fill("a") } }), { assumptions: Array(50).fill("a") }],
    [() => ({ body: { sql, assumptions: Array(200_000).fill(0) } }), error(/bad "assumptions"/)],
    [() => ({ body: { sql, usage: { input_tokens: 1e300 } } }), { ...passed, usage: { inputTokens: null } }],
    [() => ({ body: `{"sql": "${sql}", "trace": ${"[".repeat(1e6)}${"]".repeat(1e6)}}` }), error(/not a JSON object/)],
    [() => ({ status: 500, body: LONG }), error(/HTTP 500: xxx/)],
    [() => ({ body: HUGE + LONG + LONG }), error(/longer than 16 MB/)],
    [() => ({ body: { sql, context: "a\0b" } }), passed],
  ];
  const { url } = await serve(({ body }) => caseIn(cases, body.question));
  const workspace = shared();
  const run = await expectOutcomes(workspace, cases, { agent: url });
  expect((await resultDetail(workspace, run, "q10")).contextText).toBe("a b");
});

test("so does one from a function or a command, however many come in a row", async () => {
  const nested = () => Array.from({ length: 20_000 }).reduce((inner) => [inner], []);
  const cases = [
    [() => LONG, error(/SQL is longer/)],
    [() => ({ sql, context: HUGE + LONG + LONG }), error(/longer than 16 MB/)],
    ...Array(10).fill([() => ({ sql, trace: nested() }), error(/JSON/)]),
    [() => sql, passed],
  ];
  const plain = shared();
  const lent = { name: "own", loan: "loan", agent: ({ question }) => caseIn(cases, question) };
  await expectOutcomes(await openWorkspace({ ...plain.place, lent }), cases);
  await expectOutcomes(plain, [[null, error(/longer than 16 MB/)]], { agent: "command:yes" });
});

test.each(Object.entries({ gemini, openai }))("so does one from %s, which is not asked again", async (_, api) => {
  const cases = [
    [() => api.reply(`\`\`\`sql\n${sql} -- ${LONG}\n\`\`\``), error(/longer than 1,000,000 characters/)],
    [() => ({ body: HUGE + LONG + LONG }), error(/longer than 16 MB/)],
    [() => api.reply({ sql, assumptions: Array(200_000).fill(0) }), { ...passed, assumptions: [] }],
    [() => api.reply(`${"Let me think.\n\n".repeat(20_000)}${sql}`), passed],
  ];
  const { url, requests } = await serve(({ text }) => caseIn(cases, text));
  await expectOutcomes(await openWorkspace({ ...shared().place, env: api.env(url, "key") }), cases, {
    model: api.spec,
  });
  expect(requests).toHaveLength(cases.length);
});

// Work that grew with the square of these would not end before the test's deadline.
test.each(["/**/ ", "\n", "(", ":--", "\nwith a (", "x"])("a reply that loops on %j has no query", (piece) => {
  const reply = `${piece.repeat(300_000)}?`;
  expect([extractSql(reply, "duckdb"), jsonObjects(reply), redact(reply, {}) === reply]).toEqual([undefined, [], true]);
});

test("the search for JSON is given up on text that only looks like it", () => {
  expect(jsonObjects(`${'{"a" 1}'.repeat(100)}{"n": "a\nb"}`)).toEqual([{ n: "a\nb" }]);
  expect(jsonObjects(`${`{"a" ${HUGE.slice(0, 1e6)}`.repeat(9)}${"}".repeat(9)}{"n": 1}`)).toEqual([]);
});

test("giant SQL is lexed, and the guard refuses it unread", () => {
  expect([tokenize(`'${HUGE}'`, "mysql").length, tokenize(`e'${HUGE}'`, "postgres").length]).toEqual([1, 1]);
  expect([`SELECT '${HUGE}'`, `SELECT ${"(".repeat(1002)}1`].map((text) => guard(text, "duckdb").message)).toEqual([
    "The SQL is longer than 2,000,000 characters.",
    "The SQL nests more than 1,000 brackets deep.",
  ]);
});
