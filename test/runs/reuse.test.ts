import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { rescore } from "../../src/app/runs/rescore.js";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { writeFiles } from "../support/folders.js";
import { CLEAR, count, VALUES } from "../support/healing.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
import { numbered, paying, rightAnswer } from "../support/paying.js";
import { serve } from "../support/server.js";

const CHANGED = { changed: true };
const ONE_TABLE = { context: { tables: 1 } };
const TWO = ["bands", "observers"].map((table) => ({ id: table, question: `Any ${table} at 1?`, sql: "SELECT 1" }));

test("a resumed run keeps the catalog that it began with, and hides what is personal today", async () => {
  const sql = "SELECT sky FROM exposures WHERE id = 3";
  const { workspace, model } = await paying({ answer: (_, i) => (i === 0 ? { status: 400, body: "" } : sql) });
  const { id } = await runQuestions(workspace, [{ question: "What sky did the third exposure have?", sql }]);
  await describeIn(workspace, column("exposures.sky", { description: "Judged by eye.", tags: ["pii"] }));
  const notes = [];
  const run = await resumeRun(workspace, id, { onNote: (note) => notes.push(note) });
  expect([run.summary.pass, notes]).toEqual([1, [expect.stringContaining("as it was then")]]);
  expect(model.requests[1].body.messages).toEqual(model.requests[0].body.messages);
  expect(JSON.stringify(run)).not.toMatch(/Hazy|Cloudy/);
});

describe("--changed", () => {
  test("after one description changes, asks only where the context did", async () => {
    const { workspace, asked } = await paying({ settings: ONE_TABLE });
    const first = await runQuestions(workspace, TWO, CHANGED);
    expect(asked()).toHaveLength(2);
    await describeIn(workspace, column("bands.label", "The filter's name."));
    const second = await runQuestions(workspace, TWO, CHANGED);
    expect(asked()).toEqual(["Any bands at 1?"]);
    expect(second).toMatchObject({ summary: { pass: 2 }, usage: { calls: 1 }, stats: { carried: 1 } });
    const third = await runQuestions(workspace, TWO, CHANGED);
    expect([asked(), third.results.map(({ carriedFrom }) => carriedFrom)]).toEqual([[], [second.id, first.id]]);
    expect(third.results[1].context).toEqual(first.results[1].context);
  });

  test("asks again for a new text or expected answer, and not for a new id, tag or place", async () => {
    const { workspace, asked } = await paying();
    const [a, b, c] = numbered(3);
    await runQuestions(workspace, [a, b, c]);
    asked();
    await runQuestions(
      workspace,
      [
        { ...c, id: "moved", tags: ["x"] },
        { ...a, question: "And 0?" },
        { ...b, sql: "SELECT 2 - 1" },
      ],
      CHANGED,
    );
    expect(asked()).toEqual(["And 0?", "What is 1?"]);
  });

  test.each([{ model: "openai:other" }, { agentVersion: "2" }])(
    "asks another agent everything: %o",
    async (options) => {
      const { workspace } = await paying();
      await runQuestions(workspace, numbered(2));
      expect((await runQuestions(workspace, numbered(2), { ...CHANGED, ...options })).usage.calls).toBe(2);
    },
  );

  test("notices an edit to a command's script", async () => {
    const workspace = await observatory();
    const calls = async (sql) => {
      writeFiles(workspace.place.dir, { "agent.sh": `echo '{"sql": "${sql}"}'` });
      return (await runQuestions(workspace, numbered(1), { ...CHANGED, agent: "command:sh agent.sh" })).usage.calls;
    };
    expect([await calls("SELECT 0"), await calls("SELECT 0"), await calls("SELECT 0 + 0")]).toEqual([1, 0, 1]);
  });

  test("never lets one answer stand for two repeats, and does not carry an outage", async () => {
    const { workspace, asked } = await paying({
      answer: (question, i) => (i === 0 ? { status: 400, body: "" } : rightAnswer(question)),
    });
    expect((await runQuestions(workspace, numbered(2))).summary.error).toBe(1);
    asked();
    const { stats } = await runQuestions(workspace, numbered(2), { ...CHANGED, repeat: 3 });
    expect([asked().length, stats.attempts.pass, stats.carried]).toEqual([5, 6, 0]);
  });

  test("judges a carried answer on today's data", async () => {
    const { workspace } = await paying({ answer: () => "SELECT 7" });
    const questions = [{ question: "How many?", sql: count("1 = 1") }];
    expect((await runQuestions(workspace, questions)).summary.pass).toBe(1);
    const warehouse = await workspace.warehouse();
    const { query } = warehouse;
    warehouse.query = (sql) => query(sql.replace("1 = 1", "id > 1"));
    expect(await runQuestions(workspace, questions, CHANGED)).toMatchObject({
      summary: { fail: 1 },
      usage: { calls: 0 },
    });
  });

  test.each([
    ["keeps to its context", () => ({}), 1],
    ["builds its own context", () => ({ context: "Mine." }), 2],
    [
      "reads the catalog over MCP",
      async ({ catalog_url }) => {
        const client = new Client({ name: "agent", version: "1" });
        await client.connect(new StreamableHTTPClientTransport(new URL(catalog_url)));
        await client.callTool({ name: "search", arguments: { query: "bands" } });
        await client.close();
      },
      2,
    ],
  ])("an agent that %s is asked again for what it could have seen", async (_, act, calls) => {
    const agent = await serve(async ({ body }) => ({ body: { sql: "SELECT 1", ...(await act(body)) } }));
    const workspace = await observatory({ settings: ONE_TABLE });
    const again = async () => (await runQuestions(workspace, TWO, { ...CHANGED, agent: agent.url })).usage.calls;
    expect([await again(), await again()]).toEqual([2, 0]);
    await describeIn(workspace, column("bands.label", "The filter's name."));
    expect(await again()).toBe(calls);
  });
});

describe("rescore", () => {
  test("judges the stored answers against the suite as it is now, with no call, and --changed then needs none", async () => {
    const { workspace, dir, asked } = await paying();
    const [a, b] = numbered(2);
    const old = await runQuestions(workspace, [a, { ...b, sql: "SELECT 5" }], { repeat: 2 });
    asked();
    writeFiles(dir, { "suite.yaml": stringify([b, a]) });
    const now = await rescore(workspace, old.id, {});
    expect(now).toMatchObject({
      rescores: old.id,
      model: old.model,
      summary: { pass: 2 },
      usage: { calls: 0 },
      stats: { carried: 2 },
    });
    expect((await workspace.runs.load(old.id)).summary).toMatchObject({ pass: 1, fail: 1 });
    await runQuestions(workspace, [a, b], { ...CHANGED, repeat: 2 });
    expect(asked()).toEqual([]);
  });

  test("leaves a question that was never asked for --resume", async () => {
    const { workspace, dir, asked } = await paying();
    const [a, b] = numbered(2);
    await runQuestions(workspace, [{ ...a, sql: "SELECT nothing" }, b]);
    expect(asked()).toEqual([b.question]);
    writeFiles(dir, { "suite.yaml": stringify([a, b]) });
    const now = await rescore(workspace, undefined, {});
    expect([now.status, now.summary.pass, asked()]).toEqual(["stopped", 1, []]);
    expect([(await resumeRun(workspace, now.id, {})).summary.pass, asked()]).toEqual([2, [a.question]]);
  });

  test("diagnoses against the catalog that the agent had", async () => {
    const { workspace } = await paying({ answer: () => count("sky = 'clear'") });
    const old = await runQuestions(workspace, [CLEAR]);
    await describeIn(workspace, column("exposures.sky", VALUES));
    expect(old.gaps[0].rule).toBe("undocumented-values");
    expect((await rescore(workspace, old.id, {})).gaps).toEqual(old.gaps);
  });
});

describe("filters", () => {
  const SUITE = numbered(4).map((item, i) => ({
    ...item,
    tags: [["odd"], ["even", "slow"], ["even"], []][i],
    answer: i < 2 ? "SELECT 9" : item.sql,
  }));
  const ids = async (workspace, options, suite = SUITE) =>
    (await runQuestions(workspace, suite, options)).results.map(({ id }) => id).join();

  test("by id, tag and last verdict, which outlives a filtered run", async () => {
    const workspace = await observatory();
    expect(await ids(workspace, { verdicts: ["new"] })).toBe("n0,n1,n2,n3");
    expect(await ids(workspace, { ids: ["n3", "*1"] })).toBe("n1,n3");
    expect(await ids(workspace, { tags: ["even", "odd"], skipTags: ["slow"] })).toBe("n0,n2");
    expect(await ids(workspace, { verdicts: ["fail"] })).toBe("n0,n1");
    expect(await ids(workspace, { verdicts: ["pass"], tags: ["even"] })).toBe("n2");
    await expect(ids(workspace, { verdicts: ["flaky"] })).rejects.toThrow("last had the verdict flaky");
    await expect(ids(workspace, { tags: ["odd", "evem"] })).rejects.toThrow(
      'No question has the tag "evem". Did you mean "even"?',
    );
  });

  test("an unconfirmed question is left out, or else scored and never healed from", async () => {
    const workspace = await observatory();
    const suite = [{ ...CLEAR, unconfirmed: true, answer: count("sky = 'clear'") }, SUITE[3]];
    expect(await ids(workspace, {}, suite)).toBe("n3");
    const run = await runQuestions(workspace, suite, { unconfirmed: true });
    expect([run.results[0].verdict, run.results[0].diagnosis, run.gaps]).toEqual(["fail", null, []]);
    await expect(ids(workspace, {}, suite.slice(0, 1))).rejects.toThrow("has yet to confirm");
  });
});
