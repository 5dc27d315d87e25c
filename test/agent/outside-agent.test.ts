import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resultDetail } from "../../src/app/runs/results.js";
import { sharedObservatory } from "../suites/shared-observatory.js";
import { writeFiles } from "../support/folders.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const QUESTION = { question: "How many domes? $(touch hacked)", sql: "SELECT COUNT(*) AS expected_marker FROM domes" };
const TOKEN = "tok-0123456789";

const shared = sharedObservatory({ PLAIN: TOKEN });

test("an HTTP agent gets the question, the dialect, the context and the catalog, and nothing else", async () => {
  const { url, requests } = await serve(() => ({
    body: { sql: "SELECT 3", confidence: 0.8, assumptions: ["Three."] },
  }));
  const agent = { url: `${url}/ask?key=\${TOKEN}`, headers: { Authorization: "Bearer ${TOKEN}" } };
  const workspace = await observatory({ settings: { agent }, env: { TOKEN } });
  const run = await runQuestions(workspace, [QUESTION]);
  expect(run).toMatchObject({
    agent: `${url}/ask`,
    model: null,
    results: [{ verdict: "pass", confidence: 0.8, assumptions: ["Three."] }],
  });
  expect(requests[0]).toMatchObject({ url: `/ask?key=${TOKEN}`, headers: { authorization: `Bearer ${TOKEN}` } });
  expect(requests[0].body).toEqual({
    question: QUESTION.question,
    dialect: "sqlite",
    catalog_url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:/),
    context: (await resultDetail(workspace, run, "q1")).contextText,
  });
  expect(requests[0].text).not.toMatch(/expected_marker|Mauna Kea/);
  expect(JSON.stringify(run)).not.toContain(TOKEN);
});

test("the context that an agent says it used is what is recorded", async () => {
  const { url } = await serve(() => ({ body: { sql: "SELECT 3", context: "my own index" } }));
  const workspace = shared();
  const run = await runQuestions(workspace, [QUESTION], { agent: url });
  expect(await resultDetail(workspace, run, "q1")).toMatchObject({
    contextText: "my own index",
    context: { from: "agent" },
  });
});

test("a bad reply is an error and no failure, and is not asked for again", async () => {
  const cases = [
    [{ status: 500, body: `no: ${TOKEN}` }, /HTTP 500: no: \[redacted\]/],
    [{ status: 307, headers: { location: "/elsewhere" }, body: "" }, /HTTP 307/],
    [{ body: "<p>hello</p>" }, /not a JSON object/],
    [{ body: { query: "SELECT 3" } }, /bad "sql"/],
    [{ body: { sql: "SELECT 3", confidence: 7 } }, /bad "confidence"/],
  ];
  const { url, requests } = await serve(({ body }) => cases[body.question]?.[0] ?? { status: 401, body: "who?" });
  const workspace = await observatory({ settings: { agent: { url, headers: { "X-Key": TOKEN } } } });
  const questions = cases.map((_, i) => ({ ...QUESTION, question: String(i) }));
  const { results } = await runQuestions(workspace, questions);
  expect(results).toMatchObject(
    cases.map(([, reason]) => ({ verdict: "error", diagnosis: null, reason: expect.stringMatching(reason) })),
  );
  expect(await runQuestions(workspace, [QUESTION])).toMatchObject({
    results: [{ verdict: "error", diagnosis: null, reason: expect.stringContaining("agent.headers") }],
  });
  expect(requests).toHaveLength(cases.length + 1);
});

test("so is no reply", async () => {
  const { url } = await serve(() => undefined);
  const workspace = await observatory({ settings: { limits: { agentSeconds: 0.1 } } });
  expect((await runQuestions(workspace, [QUESTION], { agent: url })).results).toMatchObject([
    {
      verdict: "error",
      diagnosis: null,
      usage: { calls: 1 },
      reason: expect.stringContaining("no answer within 0.1 s"),
    },
  ]);
});

test("a secret that a command names is not echoed, and one typed into a URL is refused", async () => {
  const workspace = shared();
  const { results } = await runQuestions(workspace, [QUESTION], { agent: 'command:echo "bad ${PLAIN}" >&2; exit 1' });
  expect(results[0].reason).toMatch(/exit code 1: bad \[redacted\]$/);
  const { url } = await serve(() => ({ body: { sql: null } }));
  await expect(runQuestions(workspace, [QUESTION], { agent: `${url}?api_key=${TOKEN}` })).rejects.toThrow(
    "has a key in it",
  );
});

test("a command runs in the project's folder, reads the request, and may log around its reply", async () => {
  const workspace = shared();
  const { dir } = workspace.place;
  writeFiles(dir, {
    "agent.sh": `cat > request.json; echo starting; echo '{"sql": "SELECT 3"}'; echo '{"level": "done"}'`,
  });
  const run = await runQuestions(workspace, [QUESTION], { agent: "command:sh agent.sh" });
  expect(run).toMatchObject({ agent: "command:sh agent.sh", summary: { pass: 1 } });
  expect(JSON.parse(readFileSync(join(dir, "request.json"), "utf8")).question).toBe(QUESTION.question);
});
