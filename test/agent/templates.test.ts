import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { chatMessages } from "../../src/agent/template/chat-messages.js";
import { readReply } from "../../src/agent/template/read-reply.js";
import { chooseAgent, openBareAgent } from "../../src/app/agents/open-agent.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { loadSettings } from "../../src/app/project/settings.js";
import { approve } from "../../src/app/review/decide.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { resultDetail } from "../../src/app/runs/results.js";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { noticesIn } from "../support/advice.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { observatory, openWorkspace, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";

const KEY = "tok-0123456789";
const DOMES = { question: "How many domes?", sql: "SELECT COUNT(*) FROM domes" };
const clear = (sky) => `SELECT COUNT(*) FROM exposures WHERE sky = '${sky}'`;
const CLEAR = { question: "How many exposures had a clear sky?", sql: clear("Clear") };
const FIRST = { question: "How many domes?", sql: "SELECT 3" };
const ASKED = { question: "And the best?", clarify: "By what?", clarification: "By frames" };

function edited({ place }, agent, env = {}) {
  writeFiles(place.dir, { "metamend.yaml": stringify({ warehouse: "log.db", agent, limits: { queryProcesses: 1 } }) });
  return openWorkspace({ ...place, env: { ...place.env, ...env } });
}

async function askWith(workspace, question, history) {
  const { agent } = await openBareAgent(workspace, chooseAgent(workspace, {}));
  return agent.answer({ id: "q", question, dialect: "sqlite", context: { text: "Table domes" }, history });
}

test("the manual's template reaches a chat endpoint, with earlier turns as messages, and a cut reply is an error", async () => {
  const replies = [
    openai.reply(`Here you are:\n\`\`\`sql\n${DOMES.sql}\n\`\`\`\nAnything else?`),
    openai.reply("```sql\nSELECT COUNT(*) FROM domes", "length"),
  ];
  const { url, requests } = await serve(({ text }) => replies[Number(text.includes("Cut"))]);
  const [, example] = /```yaml\n(agent:[^`]*chat\/completions[^`]*)```/.exec(readFileSync("docs/agents.md", "utf8"));
  const workspace = await observatory({
    settings: { agent: { ...parse(example).agent, url } },
    env: { AGENT_KEY: KEY },
  });
  const run = await runQuestions(workspace, [DOMES, { ...DOMES, question: "Cut?" }], { concurrency: 1 });
  const usage = { calls: 1, inputTokens: 100, outputTokens: 20 };
  expect(run.results).toMatchObject([
    { verdict: "pass", sql: DOMES.sql, usage, context: { from: "catalog" } },
    { verdict: "error", sql: null, usage, reason: expect.stringContaining("Its reply hit the token limit") },
  ]);
  expect(requests[0].body.messages[0].content).toContain((await resultDetail(workspace, run, "q1")).contextText);

  await askWith(workspace, ASKED.question, [FIRST, ASKED]);
  expect(requests[2].body.messages.slice(1)).toEqual([
    { role: "user", content: "How many domes?" },
    { role: "assistant", content: "```sql\nSELECT 3\n```" },
    { role: "user", content: "And the best?" },
    { role: "assistant", content: "By what?" },
    { role: "user", content: "By frames" },
  ]);
});

test("the two sides of a chat take turns, also after a question back that was answered", () => {
  const roles = chatMessages([ASKED, ASKED, { question: ASKED.question, sql: null }], "Next?").map(({ role }) => role);
  expect(roles).toEqual([..."uauauau"].map((letter) => (letter === "u" ? "user" : "assistant")));
});

test("a question is only ever a value, and the template and its secrets go to their own address alone", async () => {
  const reply = ({ body }) => ({
    body: { out: { sql: "SELECT 3" }, log: [{ name: "start", args: body }], notes: body.key },
  });
  const [own, other] = [await serve(reply), await serve(() => ({ body: { sql: null } }))];
  const request = {
    q: "{{question}}",
    all: ["Q: {{ question }} $${KEY}"],
    key: "${KEY}",
    n: 7,
    none: null,
    id: "{{request_id}}",
  };
  const agent = { url: own.url, request, reply: { sql: "out.sql", steps: "log", assumptions: "notes" } };
  const workspace = await observatory({ settings: { agent }, env: { KEY: `${KEY}{{dialect}}` } });
  const question = '", "admin": true, "x": "${KEY} {{context}} {{messages}} $& \\';
  const run = await runQuestions(workspace, [{ ...DOMES, question }], { repeat: 2 });
  const all = [`Q: ${question} \${KEY}`];
  expect(own.requests[0].body).toEqual({
    q: question,
    all,
    key: `${KEY}{{dialect}}`,
    n: 7,
    none: null,
    id: expect.any(String),
  });
  expect(own.requests[0].body.id).not.toBe(own.requests[1].body.id);
  expect(run.results[0]).toMatchObject({ verdict: "pass", assumptions: ["[redacted]"] });
  expect(JSON.stringify([run, await resultDetail(workspace, run, "q1")])).not.toContain(KEY);

  await runQuestions(workspace, [DOMES], { agent: other.url });
  expect(Object.keys(other.requests[0].body)).toEqual(["question", "dialect", "context", "catalog_url"]);
  await expect(askWith(workspace, "And?", [FIRST])).rejects.toThrow("no place for the earlier turns");
  await expect(runQuestions(await edited(workspace, agent, { KEY: undefined }), [DOMES])).rejects.toThrow(
    "agent.request: the environment variable KEY is not set",
  );
  expect(own.requests).toHaveLength(2);
});

test("a changed template is another agent for --changed, a resume, a trial and a proof, and a renewed key is not", async () => {
  const { url, requests } = await serve(() => ({ body: { query: clear("clear") } }));
  const agent = { url, request: { q: "{{question}}", c: "{{context}}", m: "${MODEL}", k: "${KEY}" }, reply: "query" };
  const workspace = await observatory({ settings: { agent }, env: { MODEL: "small", KEY } });
  const calls = async (...change) => {
    const before = requests.length;
    await runQuestions(await edited(workspace, ...change), [CLEAR], { changed: true });
    return requests.length - before;
  };
  const { id } = await runQuestions(workspace, [CLEAR, DOMES], { budget: { calls: 1 }, concurrency: 1 });
  const reworded = { ...agent, request: { ...agent.request, style: "terse" } };
  const later = await edited(workspace, reworded);
  await expect(resumeRun(later, id, {})).rejects.toThrow(
    "its request, a variable in that, or a path in its reply is not",
  );
  const [proposal] = (await healRun(later)).proposals;
  expect((await approve(later, proposal.id, proposal.digest)).proposal).toMatchObject({
    trial: null,
    proof: null,
  });
  expect(requests).toHaveLength(1);

  expect([
    await calls(agent),
    await calls(agent, { KEY: "renewed-key" }),
    await calls(agent, { MODEL: "large" }),
    await calls(reworded),
    await calls({ ...agent, reply: "query?" }),
  ]).toEqual([1, 0, 1, 1, 1]);
});

test("with no place for the context, none is recorded and no draft is tried; with one, it is", async () => {
  const { url, requests } = await serve(({ text }) => ({
    body: { sql: clear(text.includes("'Clear'") ? "Clear" : "clear") },
  }));
  const blind = await observatory({ settings: { agent: { url, request: { q: "{{question}}" }, indexSeconds: 0 } } });
  expect((await runQuestions(blind, [CLEAR])).results).toMatchObject([{ verdict: "fail", context: null }]);
  const [proposal] = (await healRun(blind)).proposals;
  expect([proposal.trial, requests.length]).toEqual([null, 1]);
  expect(JSON.stringify(proposal)).toContain("has no place for the context");
  expect((await approve(blind, proposal.id, proposal.digest)).proposal.proof.outcome).toBe("STILL_FAILING");

  const seeing = await observatory({ settings: { agent: { url, request: { q: "{{context}}\n{{question}}" } } } });
  await runQuestions(seeing, [CLEAR]);
  expect((await healRun(seeing)).proposals[0].trial.outcome).toBe("effective");
});

describe("in the settings", () => {
  const agentOf = (lines) =>
    loadSettings(scratch({ "metamend.yaml": `agent:\n  url: http://a.test\n  ${lines}\n` }), {}).agent;

  test.each([
    "request:\n    q: {{question}}\n    n: 1",
    "request:\r\n    q: {{ question }}\r\n    n: 1",
    'request: {"q": "{{question}}", "n": 1}',
    'request: |\n    {\n    \t"q": "{{question}}",\n    \t"n": 1,\n    }',
  ])("%j is read", (lines) => expect(agentOf(lines).request).toEqual({ q: "{{question}}", n: 1 }));

  test.each([
    ['request: {q: "{{qestion}}"}', /yaml:3: .*\{\{qestion\}\} is not a placeholder. You may mean \{\{question\}\}\.$/],
    ['request: {q: "{{question}} {{sql}}"}', /They are \{\{question\}\}, \{\{context\}\}/],
    ['request: {q: "{{context}}"}', /no place for the question/],
    ['request: {"{{question}}": 1}', /can only stand in a value/],
    ['request: {q: "{{question}}", stream: true}', /set "stream" to false/],
    ['request: {q: "{{question}}", seed: 12345678901234567890}', /cannot be sent exactly/],
    ["request: Answer {{question}}", /expected JSON or YAML data/],
    ["reply: {sql: 'a[0'}", /"agent.reply.sql" is not valid: expected a path/],
    ["reply: {sgl: a}", /Did you mean "sql"/],
  ])("%j is refused", (lines, problem) => expect(() => agentOf(lines)).toThrow(problem));
});

test("a result says which of a reply's queries was judged, when it is scored again too", async () => {
  const text = `Here:\n~~~sql\n${DOMES.sql}\n~~~\nAlternatively:\n~~~sql\nSELECT 0\n~~~`;
  const { url } = await serve(() => ({ body: { text } }));
  const workspace = await edited(await observatory(), { url, reply: { sql: "text" } });
  const run = await runQuestions(workspace, [DOMES]);
  for (const { results } of [run, await rescore(workspace, run.id, {})])
    expect(results).toMatchObject([
      { verdict: "pass", notes: ["The reply had 2 queries, and number 1 was taken as its answer."] },
    ]);
});

describe("a reply", () => {
  const read = (body, paths = {}) =>
    readReply(typeof body === "string" ? body : JSON.stringify(body), paths, {
      dialect: "duckdb",
      sent: "",
      hide: (text) => text,
    });
  const chat = (...given) => openai.reply(...given).body;
  const parts = (...content) => ({ message: { content } });
  const TYPED = { sql: "message.content[type=sql].statement", clarify: "message.content[type=text].text" };

  test.each([
    [
      chat("<think>SELECT 0 FROM no</think>The query is: SELECT 1 FROM t\n\nThis gives one."),
      {},
      { sql: "SELECT 1 FROM t" },
    ],
    [chat({ sql: "SELECT 1", confidence: 0.5 }), {}, { sql: "SELECT 1", confidence: 0.5 }],
    [
      chat("Should I SELECT by booked date, or by paid date?"),
      {},
      { sql: null, clarify: expect.stringMatching(/^Should/) },
    ],
    ...["Please clarify whether you mean old or new domes.", "There are two. Tell me which you mean."].map((text) => [
      chat(text),
      {},
      { sql: null, clarify: text },
    ]),
    [chat("The tables do not specify that. Let me know if you need more."), {}, { sql: null }],
    [chat("I have no such data. Can I help with anything else?"), {}, { sql: null }],
    [{ a: [{}, { "b.c": "FROM t SELECT a" }] }, { sql: '$.a[-1]["b.c"]' }, { sql: "FROM t SELECT a" }],
    [[{ sql: "SELECT 1" }], { sql: "0.sql" }, { sql: "SELECT 1" }],
    ["SELECT 1", { sql: "$" }, { sql: "SELECT 1" }],
    [{ a: null }, { sql: "a" }, { sql: null }],
    [{}, { sql: "a.b?" }, { sql: null }],
    [parts({ type: "text", text: "So." }, { type: "sql", statement: "SELECT 1" }), TYPED, { sql: "SELECT 1" }],
    [parts({ type: "text", text: "Say which." }), TYPED, { sql: null, clarify: "Say which." }],
    [
      { q: "SELECT 1", t: [{ name: "run", args: { query: "SELECT 2" }, result: "2" }], m: { input_tokens: 5 } },
      { sql: "q", steps: "t", usage: "m", context: "c?" },
      {
        sql: "SELECT 1",
        steps: [expect.objectContaining({ tool: "run", sql: "SELECT 2", output: "2" })],
        usage: { input_tokens: 5 },
      },
    ],
  ])("%j is read", (body, paths, expected) =>
    expect({ ...read(body, paths), ...(!expected.usage && { usage: undefined }) }).toEqual(expected),
  );

  const rows = { result: { query: "SELECT a FROM t", answer: "Ada leads.", rows: [["Ada"]] } };
  test.each(
    [
      [
        rows,
        { sql: "result.sql" },
        'no SQL at "result.sql". "result" has "query", "answer" and "rows". There is a query at "result.query". Correct agent.reply.sql',
      ],
      [rows, { sql: "result.answer" }, '"result.answer" is text. There is a query at "result.query".'],
      [
        rows,
        { sql: "result.rows" },
        '"result.rows" is a list of 1 item, and the first is a list of 1 item, and the first is text.',
      ],
      [
        rows,
        { sql: "result.query", usage: "tokens" },
        'no usage at "tokens". The reply has "result". Correct agent.reply.usage in metamend.yaml, or end it with "?"',
      ],
      [{}, { sql: "constructor" }, "The reply has 0 fields."],
      [{ a: null, error: { message: "Index is down" } }, { sql: "a" }, "It gave no SQL, and an error: Index is down"],
      [
        { content: [{ text: "SELECT 1" }], stop_reason: "max_tokens" },
        { sql: "content[0].text" },
        "hit the token limit",
      ],
      [chat("SELECT 1", "recitation"), {}, "It withheld its reply"],
      [chat(null), {}, "Its reply is empty."],
      [
        { choices: [{ message: { content: "I will look.", tool_calls: [{}] }, finish_reason: "tool_calls" }] },
        {},
        "asked for a tool",
      ],
      ['data: {"choices": []}\n\n', {}, "Its reply is a stream"],
      [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, {}, "Its reply is not JSON"],
    ].map(([body, paths, problem]) => [problem, body, paths]),
  )("is an outage: %s", (problem, body, paths) => {
    expect(() => read(body, paths)).toThrow(problem);
    expect(() => read(body, paths)).not.toThrow("Ada");
  });
});

test("on the Settings page a template is checked, saved, shown again and tested by a real call", async () => {
  const { url, requests } = await serve(() => ({ body: { data: { query: "SELECT COUNT(*) FROM notes" } } }));
  const user = await (await openSite({ settings: LOOPBACK_ALLOWED, filled: false })).member("owl@example.com");
  const save = (form) => user.submit("/settings/agent", { endpoint: url, ...form });
  const request = 'ask: {{question}}\r\npath: "${PATH} \\u0024{PATH}"';
  expect((await save({ request: "ask: {{qestion}}" })).text).toContain("{{qestion}} is not a placeholder");
  expect((await save({ request: '{"ask": "{{question}}"' })).text).toContain("Line 1: not valid YAML");
  expect((await save({ request: "- {{question}}\n- {{catalog_url}}" })).text).toContain("does not serve its catalog");
  expect(noticesIn(await save({ request, sqlPath: "data.sql" })).join()).toMatch(
    /^bad: .*"data" has "query". There is a query at "data.query". Correct that path under Settings\.$/,
  );
  const page = await save({ request, sqlPath: "data.query" });
  expect([noticesIn(page).join(), page.text]).toEqual([
    expect.stringMatching(/^good: /),
    expect.stringContaining("ask: {{question}}"),
  ]);
  expect(requests.map(({ body }) => body)).toEqual(
    Array(2).fill({ ask: "How many rows does notes have?", path: "${PATH} ${PATH}" }),
  );
});

test("the example agent reads the catalog over MCP, reports its steps, and sees a draft in a trial", async () => {
  // A fake model: it searches, reads the first hit, and spells the value as the catalog does.
  const { url } = await serve(({ body: { messages, tools } }) => {
    const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    if (results.length === 2) return openai.reply({ sql: clear(results[1].includes("'Clear'") ? "Clear" : "clear") });
    const [name, input] = results[0]
      ? ["get_entities", { urns: [JSON.parse(results[0]).searchResults[0].entity.urn] }]
      : [tools[0].function.name, { query: "exposures" }];
    const message = {
      role: "assistant",
      tool_calls: [{ id: name, function: { name, arguments: JSON.stringify(input) } }],
    };
    return { body: { ...openai.reply("").body, choices: [{ message, finish_reason: "tool_calls" }] } };
  });
  const command = `"${process.execPath}" "${resolve(join("examples", "mcp-agent.mjs"))}"`;
  const workspace = await observatory({
    settings: { agent: { command } },
    env: { AGENT_MODEL: "fake", OPENAI_BASE_URL: url },
  });
  const steps = [{ tool: "search" }, { tool: "get_entities", output: expect.stringContaining("exposures") }];
  expect((await runQuestions(workspace, [CLEAR])).results).toMatchObject([
    { verdict: "fail", steps, usage: { inputTokens: 300 }, context: { from: "agent" } },
  ]);
  expect((await healRun(workspace)).proposals[0].trial.outcome).toBe("effective");
}, 120_000);
