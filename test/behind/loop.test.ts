import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { approve } from "../../src/app/review/decide.js";
import { edit } from "../../src/app/review/revise.js";
import { reportOf } from "../../src/app/runs/report-of.js";
import { gapName } from "../../src/core/subject.js";
import { unblocks } from "../../src/proposals/review-order.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { CLEAR, clearFrom, count, healed, VALUES } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { randomSavings } from "../support/random-agent.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";

const HAZY = { question: "How many exposures had a hazy sky?", sql: count("sky = 'Hazy'") };
const SILLA = {
  question: "How many domes are at La Silla?",
  sql: "SELECT COUNT(*) FROM domes WHERE site = 'La Silla'",
};
const LOOKS = [count("sky = 'clear'"), "SELECT DISTINCT sky FROM exposures"].map((sql) => ({ tool: "run_sql", sql }));

/** Looks up the skies that its context does not spell, at 100 tokens a step, and never finds out how a site is spelt. */
function explorer({ question, context }) {
  if (question === SILLA.question)
    return { body: { sql: context.includes("'La Silla'") ? SILLA.sql : SILLA.sql.replace("La Silla", "la silla") } };
  const steps = context.includes("'Clear'") ? [] : LOOKS.slice(question === CLEAR.question ? 0 : 1);
  const usage = { inputTokens: 90 + 100 * steps.length, outputTokens: 10 };
  return { body: { sql: (question === CLEAR.question ? CLEAR : HAZY).sql, steps, usage } };
}

const flat = ({ out }) => out.replace(/\s+/g, " ");

test("a command that explores has its gap found, tried, written and proven", async () => {
  const { dir } = (await observatory()).place;
  const script = `const LOOKS = ${JSON.stringify(LOOKS)}, CLEAR = ${JSON.stringify(CLEAR)};
    const { context } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
    console.log(JSON.stringify({ sql: CLEAR.sql, steps: context.includes("'Clear'") ? [] : LOOKS }));`;
  writeFiles(dir, { "agent.cjs": script, "suite.yaml": stringify({ questions: [{ id: "clear", ...CLEAR }] }) });
  const { run, json } = cli(dir);

  const ran = await run("run", "suite.yaml", "--agent", "command:node agent.cjs", "--min-pass", "100%");
  expect(ran.code, ran.err).toBe(0);
  expect(flat(ran)).toMatch(
    /Gaps behind passes .* undocumented-values exposures.sky looked this up in 1 question, 2 steps/,
  );
  expect(ran.out).not.toMatch(/Gaps in the catalog|catalog's fault/);

  const healing = flat(await run("heal"));
  expect(healing).toContain("6 right answers took 12 steps without it, and 0 steps with it. It saves steps");
  expect(healing).toContain(`Passed ${CLEAR.question} Looked up The agent looked this up in 1 question, 2 steps.`);

  const [id] = /p-[0-9a-f]{10}/.exec(healing);
  const approved = await run("approve", id);
  expect(approved.code).toBe(0);
  expect(flat(approved)).toMatch(/STILL_RIGHT: .* This question passed before, so nothing was fixed.* 2 steps saved/);
  expect(approved.out).not.toContain("PASSED");
  expect((await json("proposals", id)).value).toMatchObject({
    questions: [],
    gap: { lookedUp: { questions: ["clear"], steps: 2 } },
    trial: { outcome: "effective" },
    proof: { outcome: "PASSED", saving: { answers: 1, before: { steps: 2, tokens: null }, after: { steps: 0 } } },
  });
  expect((await json("run", "suite.yaml", "--agent", "command:node agent.cjs")).value.gaps).toEqual([]);
});

describe("with an HTTP agent", () => {
  test("it ranks below a gap that fails fewer questions, and unblocks none", async () => {
    const { workspace, proposals, heal } = await healed({ questions: [CLEAR, HAZY, SILLA], agent: explorer });
    const run = await workspace.runs.load();
    expect(run.summary).toMatchObject({ pass: 2, fail: 1 });
    expect(run.gaps.map((gap) => [gapName(gap), gap.questions, gap.lookedUp])).toEqual([
      ["domes.site", ["q3"], undefined],
      ["exposures.sky", [], { questions: ["q1", "q2"], steps: 3 }],
      ["domes", ["q3"], undefined],
    ]);
    for (const listed of [proposals, await workspace.proposals.open()])
      expect(listed.map((one) => `${gapName(one.gap)} ${unblocks(one)}`)).toEqual(["domes.site 1", "exposures.sky 0"]);
    expect(proposals[1].trial).toMatchObject({
      outcome: "effective",
      saving: { answers: 6, before: { steps: 12, tokens: 1800 }, after: { steps: 0, tokens: 600 } },
      others: { tried: 1, broken: [] },
    });
    expect((await heal()).usage.calls).toBe(0);
    for (const format of ["markdown", "html"])
      expect(await reportOf(workspace, { ...run, gates: [] }, format)).toMatch(
        /domes\.site.*exposures\.sky.*looked this up in 2 questions, 3 steps/s,
      );

    const { proposal } = await edit(workspace, proposals[1].id, { text: "One of 'Clear', 'Cloudy' and 'Hazy'." });
    expect(proposal.trial).toMatchObject({ outcome: "effective", saving: { answers: 6 } });
    await approve(workspace, proposal.id);
    const { proof } = await workspace.proposals.get(proposal.id);
    expect(proof.saving).toEqual({ answers: 2, before: { steps: 3, tokens: 500 }, after: { steps: 0, tokens: 200 } });
  });

  test("it is one gap with the failure that has the same cause, and is tried as that", async () => {
    const agent = (request) => (request.question === CLEAR.question ? clearFrom(request.context) : explorer(request));
    const { proposals } = await healed({ questions: [CLEAR, HAZY], agent });
    expect(proposals).toMatchObject([
      {
        questions: ["q1"],
        gap: { lookedUp: { questions: ["q2"], steps: 1 } },
        changes: [{ after: VALUES }],
        trial: { outcome: "effective", before: { passed: 0, tries: 4 } },
      },
    ]);
    expect(proposals[0].trial.saving).toBeUndefined();
  });

  test("a draft that waits to fix a failure stays when a later run only looks the fact up", async () => {
    let explores = false;
    const agent = (request) => (explores ? explorer(request) : clearFrom(request.context));
    const { workspace, proposals, heal } = await healed({ agent });
    explores = true;
    const later = await serve(({ body }) => agent(body));
    expect((await runQuestions(workspace, [CLEAR], { agent: later.url })).gaps).toMatchObject([{ questions: [] }]);
    expect((await heal()).proposals).toEqual(proposals);
  });

  test.each([
    ["saves nothing", () => ({ body: { sql: CLEAR.sql, steps: LOOKS } }), /saves nothing: .* It saves nothing/],
    [
      "breaks the answer",
      (request) => (request.context.includes("'Clear'") ? HAZY.sql : explorer(request)),
      /harmful: .* With it, 4 of 4 answers were wrong. Breaks: How many exposures had a clear sky/,
    ],
  ])("a draft that %s says so", async (_, agent, said) => {
    const { workspace, id } = await healed({ agent });
    expect(flat(await cli(workspace.place.dir).run("proposals", id))).toMatch(said);
  });

  test("a draft that breaks another of its questions is harmful, whatever it saves", async () => {
    const agent = (request) =>
      request.question === HAZY.question && request.context.includes("'Clear'") ? CLEAR.sql : explorer(request);
    const [{ trial }] = (await healed({ questions: [CLEAR, HAZY], agent })).proposals;
    expect(trial).toMatchObject({ outcome: "harmful", others: { broken: [{ id: "q2" }] } });
  });
});

describe("luck", () => {
  test.each([1, 4])("at most 4 in 100 gaps get a saving from %i useless drafts", async (drafts) => {
    for (const spread of [3, 50])
      expect((await randomSavings({ spread, saved: 0, drafts })).effective).toBeLessThanOrEqual(40);
  });

  test("a steady saving is found in 12 tries", async () => {
    expect(await randomSavings({ spread: 1, saved: 1, trials: 1 })).toEqual({ effective: 1, mostTries: 12 });
  });
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("the pages say what it cost and what was saved", { timeout: 300_000 }, async () => {
    const { workspace, run, proposals } = await healed({ questions: [CLEAR, HAZY, SILLA], agent: explorer });
    const { address, site } = await openSite({ workspace, jobs: false });
    const page = await openPage(address);
    await page.goto(`/operator/${await operatorLink(site)}`);
    const look = async (name, path, ...texts) => {
      await page.goto(path);
      const shown = await page.locator("main").innerText();
      for (const text of texts) expect(shown.replace(/\s+/g, " ")).toMatch(text);
      await inspect(page, `behind-${name}`);
    };
    const cost = "looked this up in 2 questions, 3 steps";
    await look(
      "run",
      `/runs/${run}`,
      "from 1 gap",
      new RegExp(`domes.site.*Gaps behind passes exposures.sky.*${cost}`),
    );
    await look("question", `/runs/${run}/question?id=q1`, "What the agent had to look up", "had to find sky = 'Clear'");
    await look("queue", "/review", new RegExp(`domes.site.*exposures.sky.*${cost}.*saves steps`));
    const { id } = proposals[1];
    await look("proposal", `/review/${id}`, cost, "12 steps and 1,800 tokens without it, and 0 steps and 600 tokens");
    await approve(workspace, id);
    await look("receipt", `/review/${id}`, "STILL_RIGHT", "nothing was fixed", "3 steps saved");
  });
});
