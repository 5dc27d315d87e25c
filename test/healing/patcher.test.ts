import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { openai } from "../support/fake-models.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
const CLEAR = {
  question: "How many exposures had a clear sky?",
  sql: count("sky = 'Clear'"),
  answer: count("sky = 'clear'"),
};
const coded = (word, code) => ({
  question: `How many exposures were ${word}?`,
  sql: count(`grade = '${code}'`),
  answer: count(`grade = '${word}'`),
});
const SPAN = {
  question: "What is the total span in minutes?",
  sql: "SELECT SUM(span) / 60 FROM exposures",
  answer: "SELECT SUM(span) FROM exposures",
};

async function withModel(texts, questions = [CLEAR], catalog = undefined) {
  const server = await serve((_, i) => {
    const text = texts[Math.min(i, texts.length - 1)];
    return text.status
      ? text
      : openai.reply({ text, reasoning: "The probe shows it.", confidence: 0.85, table: "domes" });
  });
  const workspace = await observatory({
    catalog,
    env: openai.env(server.url),
    settings: { model: openai.spec, limits: { modelRetries: 0 } },
  });
  await runQuestions(workspace, questions);
  return { workspace, prompts: () => server.requests.map(({ body }) => body.messages[1].content) };
}

test("with no model, one proposal serves all of a gap's questions and keeps the text that is there", async () => {
  const workspace = await observatory({ catalog: column("exposures.grade", "Set by the night crew") });
  await runQuestions(workspace, [
    coded("rejected", "R"),
    coded("excellent", "A"),
    { ...coded("usable", "B"), holdout: true },
    SPAN,
  ]);
  const { proposals } = await healRun(workspace);
  expect(proposals).toMatchObject([
    {
      questions: ["q1", "q2"],
      model: null,
      changes: [
        {
          before: "Set by the night crew",
          after:
            "Set by the night crew. Possible values, exactly as stored: 'A', 'B', 'R'. 'R' means rejected. 'A' means excellent.",
        },
      ],
    },
    { changes: [{ column: "span", before: null, after: "Stored in seconds: divide by 60 for minutes." }] },
    { ask: { question: "What does 'B' mean in exposures.grade?" }, evidence: ["'B' is in 1 row."] },
  ]);
  expect(JSON.stringify(proposals)).not.toContain("usable");
});

test("expected answers that disagree about a fact get no draft", async () => {
  const workspace = await observatory();
  await runQuestions(workspace, [SPAN, { ...SPAN, sql: "SELECT SUM(span) / 1000.0 FROM exposures" }]);
  expect(await healRun(workspace)).toMatchObject({
    proposals: [],
    undrafted: [{ problem: expect.stringContaining("disagree") }],
  });
});

test("a column with many values gets their form and examples", async () => {
  const later = `WITH RECURSIVE r (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM r WHERE n < 600) INSERT INTO targets SELECT n, 'Nebula ' || n FROM r`;
  const workspace = await observatory({ later });
  const find = (name) => `SELECT id FROM targets WHERE name = '${name}'`;
  await runQuestions(workspace, [{ question: "Which target is vega?", sql: find("Vega"), answer: find("vega") }]);
  expect((await healRun(workspace)).proposals[0].changes[0].after).toMatch(
    /^Values are capitalised and must be matched exactly, such as 'Vega', 'Nebula 100'/,
  );
});

test("a model words the draft, cannot choose its target, and never sees the expected query", async () => {
  const { workspace, prompts } = await withModel(
    ["The weather. Either 'Clear', 'Hazy' or 'Cloudy'."],
    [CLEAR],
    column("exposures.sky", "The weather."),
  );
  expect((await healRun(workspace)).proposals).toMatchObject([
    {
      model: openai.spec,
      confidence: 0.85,
      reasoning: expect.stringMatching(/^The values come from the warehouse.*The model adds: The probe shows it.$/s),
      changes: [{ table: "exposures", column: "sky", after: "The weather. Either 'Clear', 'Hazy' or 'Cloudy'." }],
    },
  ]);
  expect(prompts()[0]).toContain("which no row has");
  expect(prompts()[0]).not.toContain("SELECT");
});

test("a model that never drafts well, or is down, leaves no proposal", async () => {
  const { workspace, prompts } = await withModel(["", "", "", { status: 503, body: "down" }]);
  expect((await healRun(workspace)).undrafted[0]).toMatchObject({
    outage: false,
    problem: expect.stringContaining("all refused"),
  });
  expect((await healRun(workspace)).undrafted[0]).toMatchObject({
    outage: true,
    problem: expect.stringContaining("503"),
  });
  expect([prompts().length, await workspace.proposals.list()]).toEqual([4, []]);
});

test("healing again keeps a pending proposal, and another patcher supersedes it", async () => {
  const { workspace, prompts } = await withModel(["Capitalised: 'Clear'."]);
  const [first] = (await healRun(workspace)).proposals;
  const run = await runQuestions(workspace, [CLEAR]);
  expect((await healRun(workspace)).proposals).toEqual([{ ...first, run: run.id }]);
  expect(prompts()).toHaveLength(1);
  await healRun(workspace, { model: "none" });
  expect((await workspace.proposals.list()).map(({ status }) => status)).toEqual(["superseded", "pending"]);
});
