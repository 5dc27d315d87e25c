import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { prove } from "../../src/app/review/prove.js";
import { edit } from "../../src/app/review/revise.js";
import { NO_USAGE } from "../../src/core/usage.js";
import { Budget } from "../../src/healing/trial/budget.js";
import { tryPairs } from "../../src/healing/trial/trial.js";
import { outcomeName } from "../../src/proposals/outcomes.js";
import { Layout } from "../../src/reports/terminal/layout.js";
import { renderTrial } from "../../src/reports/terminal/outcome-report.js";
import { CLEAR, clearFrom, count, healed, SPAN, textOf, VALUES } from "../support/healing.js";
import { openSite } from "../support/site.js";

const DOMES = { question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes" };
const shown = (proposal) => renderTrial(proposal, new Layout(200, false));
const steady = ({ question, context }) => (question === DOMES.question ? DOMES.sql : clearFrom(context));

test("a steady agent is decided in 8 tries, and a held-out question is never asked", async () => {
  const heldOut = { question: "How many bands are there?", sql: CLEAR.sql, holdout: true };
  const { proposals, asked, usage, workspace, heal } = await healed({
    questions: [{ ...CLEAR, paraphrases: ["Clear nights?", "Count the clear ones."] }, DOMES, heldOut],
    agent: (request) => (request.question === heldOut.question ? CLEAR.sql : steady(request)),
  });
  expect(shown(proposals[0])).toMatch(/^effective: 0\/4 before, 4\/4 after; 2 of 2 paraphrases; 0 of 1 broken\n/);
  expect(asked().slice(3).sort()).toEqual([
    "Clear nights?",
    "Count the clear ones.",
    DOMES.question,
    ...Array(8).fill(CLEAR.question),
  ]);
  expect([usage.calls, proposals[0].usage.calls, await textOf(workspace, "exposures.sky")]).toEqual([11, 11, ""]);
  expect([(await heal()).usage.calls, asked().length]).toEqual([0, 14]);
});

test("a question whose context does not change is not tried", async () => {
  const { proposals } = await healed({ questions: [CLEAR, DOMES], settings: { context: { tables: 1 } } });
  expect(proposals[0].trial).toMatchObject({ outcome: "effective", others: { affected: 0 } });
});

test("an agent that reads the catalog over MCP is shown the overlay", async () => {
  const { proposals } = await healed({
    async agent({ catalog_url }) {
      const client = new Client({ name: "agent", version: "1" });
      await client.connect(new StreamableHTTPClientTransport(new URL(catalog_url)));
      const urn = "urn:li:dataset:(urn:li:dataPlatform:sqlite,exposures,PROD)";
      const read = JSON.stringify(await client.callTool({ name: "list_schema_fields", arguments: { urn } }));
      await client.close();
      return clearFrom(read);
    },
  });
  expect(proposals[0].trial.outcome).toBe("effective");
});

test("a question that passes anyway does not make a draft effective", async () => {
  const { proposals } = await healed({ agent: (_, i) => (i === 0 ? clearFrom("") : CLEAR.sql) });
  expect(proposals[0].trial).toMatchObject({ outcome: "ineffective", before: { passed: 4 }, after: { passed: 4 } });
});

test("a draft that takes a pass out of judgement is counted as losing it", async () => {
  const sides = ["pass", "unjudged"].map((verdict) => ({
    attempt: async () => ({ attempt: { verdict, checked: true, usage: NO_USAGE } }),
  }));
  const setup = { concurrency: 1, withStage: (_, work) => work(sides.shift()) };
  const { trial } = await tryPairs({ changes: [], questions: [CLEAR], together: [], lost: 0 }, setup, new Budget(20));
  expect(trial).toMatchObject({ outcome: "ineffective", before: { passed: 2 }, after: { passed: 0, tries: 2 } });
});

const picky = ({ context }) => clearFrom(context.includes("'Hazy'") ? context : "");

test("an ineffective draft is redrafted with what the trial showed, and never with a paraphrase", async () => {
  const { proposals, prompts } = await healed({
    questions: [{ ...CLEAR, paraphrases: ["Cloudless nights?"] }],
    agent: picky,
    drafts: ["Such as 'Clear'.", "such as 'Clear'", VALUES],
  });
  expect(proposals[0]).toMatchObject({
    changes: [{ after: VALUES }],
    trial: { outcome: "effective", draft: 2, drafts: 2, after: { passed: 6 } },
  });
  expect(prompts()[1]).toMatch(/"Such as 'Clear'." did not help.*still wrote .*sky = 'clear'/);
  expect(prompts()[2]).toContain("it has been tried already");
  expect(prompts().join()).not.toContain("Cloudless");
});

test("if no draft works, the best goes to review, marked", async () => {
  const { proposals, prompts } = await healed({
    agent: picky,
    drafts: ["'Clear'.", "Use 'Clear'.", "As 'Clear'.", VALUES],
  });
  expect(proposals[0]).toMatchObject({ status: "pending", trial: { outcome: "ineffective", draft: 1, drafts: 3 } });
  expect(prompts()).toHaveLength(3);
});

const fragile = (request) =>
  request.question === DOMES.question && request.context.includes("exactly") ? "SELECT 0" : steady(request);

test("a draft that breaks a passing question is harmful, and its proof names that question", async () => {
  const { proposals, workspace, id } = await healed({ questions: [CLEAR, DOMES], agent: fragile });
  expect(shown(proposals[0])).toMatch(/^harmful: 0\/4 before, 4\/4 after; 1 of 1 broken\nBreaks: How many domes/);
  expect((await approve(workspace, id)).proposal.proof).toMatchObject({
    outcome: "PASSED",
    others: { broken: [{ id: "q2" }] },
  });
});

test.each([
  ["is asked without it", {}, undefined],
  ["reads the live catalog", { liveCatalog: true, indexSeconds: 0 }, [{ id: "q2" }]],
])("a proof does not blame a fix for what a revert broke, where the agent %s", async (_, agent, unexplained) => {
  const needsBoth = (request) =>
    request.question === DOMES.question && !["First", "Second"].every((word) => request.context.includes(word))
      ? "SELECT 0 FROM domes"
      : steady(request);
  const { workspace, id } = await healed({ questions: [CLEAR, DOMES], agent: needsBoth, settings: { agent } });
  const write = async (target, text, questions = ["q2"]) =>
    (await approve(workspace, (await propose(workspace, target, { text, questions })).proposal.id)).proposal;
  // Nothing shows that the second needs it, so that one's proof outlasts its revert.
  const first = await write("domes.name", "First of all, its name.", []);
  expect((await write("domes.site", "Second, where it is.")).proof.outcome).toBe("PASSED");
  await revert(workspace, first.id);
  const { proof } = (await approve(workspace, id)).proposal;
  expect(proof.others).toMatchObject({ tried: 1, broken: [] });
  expect([outcomeName(proof), proof.others.unexplained]).toMatchObject(["PASSED", unexplained]);
});

test("an agent that reads the live catalog is held to what a run saw on the catalog without the fix", async () => {
  const settings = { agent: { liveCatalog: true, indexSeconds: 0 } };
  const { workspace, id } = await healed({ questions: [CLEAR, DOMES], agent: fragile, settings });
  const { proof } = (await approve(workspace, id)).proposal;
  expect([outcomeName(proof), proof.others.broken]).toMatchObject(["BROKE_OTHERS", [{ id: "q2" }]]);
  expect(await workspace.store.rows("audit", { action: "proved" })).toMatchObject([{ detail: "BROKE_OTHERS" }]);
  const user = await (await openSite({ workspace, jobs: false })).operator();
  for (const path of [`/review/${id}`, "/review?show=decided"]) {
    const { text } = await user.get(path);
    expect([text.includes("BROKE_OTHERS"), text.includes("PASSED")]).toEqual([true, false]);
  }
});

test("a harmful draft gives way to one that does no harm", async () => {
  const { proposals, prompts } = await healed({
    questions: [CLEAR, DOMES],
    agent: fragile,
    drafts: [VALUES, "Such as 'Clear'."],
  });
  expect(proposals[0].trial).toMatchObject({ outcome: "effective", draft: 2 });
  expect(prompts()[1]).toContain(`made the agent get "${DOMES.question}" wrong`);
});

test("one unlucky failure breaks nothing", async () => {
  let domes = 0;
  const agent = (request) => (request.question === DOMES.question && ++domes === 2 ? "SELECT 0" : steady(request));
  expect((await healed({ questions: [CLEAR, DOMES], agent })).proposals[0].trial).toMatchObject({
    outcome: "effective",
    others: { tried: 1, broken: [] },
  });
});

test("gaps that only work together are tried together, and the first proof follows the second write and its revert", async () => {
  const question = {
    question: "What is the total span in minutes of exposures with a clear sky?",
    sql: `${SPAN.sql} WHERE sky = 'Clear'`,
  };
  const agent = ({ context }) =>
    clearFrom(context).replace("COUNT(*)", context.includes("divide by 60") ? "SUM(span) / 60" : "SUM(span)");
  const { proposals, workspace } = await healed({ questions: [question], agent });
  expect(proposals.map(({ gap, trial }) => [gap.column, trial.outcome, trial.together[0].column]).sort()).toEqual([
    ["sky", "effective", "span"],
    ["span", "effective", "sky"],
  ]);
  expect(proposals.map(({ companions, usage }) => [companions.length, usage.calls])).toEqual([
    [1, 8],
    [1, 8],
  ]);
  const sky = proposals.find(({ gap }) => gap.column === "sky");
  const { proposal: edited } = await edit(workspace, sky.id, { text: "Such as 'Clear'." });
  expect(edited.trial).toMatchObject({ outcome: "effective", together: [{ column: "span" }] });
  expect((await approve(workspace, edited.id)).proposal.proof).toMatchObject({
    outcome: "STILL_FAILING",
    results: [{ diagnosis: expect.stringContaining("unit") }],
  });
  expect(await approve(workspace, proposals.find((other) => other !== sky).id)).toMatchObject({
    proposal: { proof: { outcome: "PASSED" } },
    helped: [{ id: edited.id, proof: { outcome: "PASSED" } }],
  });

  const { proposal: aside } = await propose(workspace, "exposures.lost", { text: "Counted by eye." });
  await approve(workspace, aside.id);
  await prove(workspace, edited.id);
  await revert(workspace, aside.id);
  expect((await workspace.proposals.get(edited.id)).proof.outcome).toBe("PASSED");
  const needed = await revert(workspace, proposals.find((other) => other !== sky).id);
  expect(await workspace.proposals.get(edited.id)).toMatchObject({
    status: "applied",
    proof: null,
    proofNote: expect.stringMatching(`no longer stands.*exposures.span .${needed.id}`),
  });
  expect((await prove(workspace, edited.id)).proposal.proof.outcome).toBe("STILL_FAILING");
});

test("the budget bounds the calls, and a larger one finishes the trial", async () => {
  const { proposals, asked, heal } = await healed({ agent: steady, budget: 5 });
  expect([proposals[0].trial, asked().length]).toMatchObject([{ outcome: "inconclusive", complete: false }, 1 + 4]);
  expect((await heal()).proposals).toMatchObject([
    { id: proposals[0].id, trial: { outcome: "effective", complete: true } },
  ]);
  expect(await healed({ drafts: [VALUES], budget: 0 })).toMatchObject({
    proposals: [],
    undrafted: [{ problem: expect.stringContaining("budget") }],
  });
});

test("an outage is no outcome: the draft is kept, and tried by the next heal", async () => {
  const { proposals, outage, heal } = await healed({
    agent: (request, i) => (i === 3 ? { status: 503, body: "down" } : steady(request)),
  });
  expect([outage, proposals[0]]).toMatchObject([
    expect.stringContaining("503"),
    { trial: null, trialNote: expect.stringContaining("503") },
  ]);
  expect((await heal()).proposals).toMatchObject([{ id: proposals[0].id, trial: { outcome: "effective" } }]);
});

test("ready-made answers cannot be tried", async () => {
  const { proposals } = await healed({ questions: [{ ...CLEAR, answer: count("sky = 'clear'") }] });
  expect(shown(proposals[0])).toMatch(/^untried: The run scored ready-made answers/);
});

test("an agent that reads the live catalog is not tried, and its proof waits for its index", async () => {
  const { proposals, asked, workspace, id } = await healed({
    agent: steady,
    settings: { agent: { liveCatalog: true, indexSeconds: 2 } },
  });
  expect([shown(proposals[0]), asked().length]).toEqual([
    expect.stringMatching(/^untried: The agent reads the live catalog/),
    1,
  ]);
  const { proof, journal } = (await approve(workspace, id)).proposal;
  expect(proof).toMatchObject({ outcome: "PASSED", results: [{ passed: 3, tries: 3 }] });
  expect(Date.parse(proof.at) - Date.parse(journal.writtenAt)).toBeGreaterThan(1900);
});

test.each([
  [
    "one lucky rerun proves nothing without an effective trial",
    () => false,
    [true, false],
    "STILL_FAILING",
    { passed: 1, tries: 2 },
  ],
  [
    "one unlucky rerun does not undo an effective trial",
    undefined,
    [false, true, true],
    "PASSED",
    { passed: 2, tries: 3 },
  ],
])("%s", async (_, inTrial, reruns, outcome, tally) => {
  const agent = (request, i) =>
    i < 9 ? (inTrial ? clearFrom("") : steady(request)) : clearFrom(reruns[i - 9] ? VALUES : "");
  const { workspace, id } = await healed({ agent });
  expect((await approve(workspace, id)).proposal.proof).toMatchObject({ outcome, results: [tally] });
});

test.each([[[]], [["q1"]]])(
  "undoing what an earlier approval healed is harmful, when it is for the questions %j",
  async (questions) => {
    const { workspace, id } = await healed({ questions: [CLEAR, SPAN] });
    await approve(workspace, id);
    const { proposal } = await propose(workspace, "exposures.sky", {
      text: "The weather.",
      replace: true,
      questions: questions.length > 0 ? questions : ["q2"],
    });
    expect(proposal.trial).toMatchObject({ outcome: "harmful", others: { broken: [{ id: "q1" }] } });
  },
);
