import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { clientOf } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { CLEAR, clearFrom, count, SPAN } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";
import { shared } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { invitationOf } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

const BY_SKY = "SELECT sky, SUM(frames) AS frames FROM exposures GROUP BY sky";

/** Each with the agent's `answer`. It has none for the outage. */
const QUESTIONS = [
  { id: "clear", ...CLEAR },
  { id: "span", ...SPAN, answer: "SELECT SUM(span) FROM exposures" },
  {
    id: "both",
    question: "What is the total span in minutes under a hazy sky?",
    sql: [
      "WITH seen AS (\n  SELECT span FROM exposures -- brume 🌫\n  WHERE sky = 'Hazy'\n)\nSELECT SUM(span) / 60 FROM seen",
      "SELECT 20",
    ],
    answer: "SELECT SUM(span) FROM exposures WHERE sky = 'hazy'",
  },
  { id: "code", question: "List the rejected exposures.", answer: "SELECT id FROM exposures WHERE grade = 'rejected'" },
  {
    id: "agent",
    question: "How many exposures have more than 15 frames?",
    sql: count("frames > 15"),
    answer: count("1 = 1"),
  },
  { id: "suite", question: "How many nights were there?", sql: "SELECT COUNT(*) FROM nights" },
  { id: "unknown", question: "How lucky were we?", sql: "SELECT 7", answer: null },
  {
    id: "unjudged",
    question: "Which exposures lost over 90 frames?",
    sql: "SELECT id FROM exposures WHERE lost > 90",
    answer: "SELECT 1 WHERE 0",
  },
  { id: "outage", question: "How many bands are there?", sql: "SELECT COUNT(*) FROM bands" },
  {
    id: "held",
    question: "How many frames has each sky?",
    sql: BY_SKY,
    holdout: true,
    answer: "SELECT id, name FROM domes",
  },
  { id: "unchecked", question: "How many domes are there?", answer: "SELECT COUNT(*) FROM domes" },
  { id: "pass", question: "How many targets are there?", sql: "SELECT 1", answer: "SELECT 1" },
];

const STEPS = [
  { tool: "run_sql", sql: "SELECT frames, sky\nFROM exposures", output: "<i>10 Clear; ".repeat(30), rows: 7 },
  { tool: "run_sql", sql: "SELECT email FROM observers", output: "owl@example.com", rows: 2 },
  { tool: "run_sql", sql: "SELECT frames FROM domes", error: "no such column: frames" },
  { tool: "run_sql", sql: "SELECT MAX(frames) FROM exposures", output: "40", rows: 1 },
];

const world = shared(async () => {
  const agent = await serve(({ body: { question, context } }) => {
    const { id, answer } = QUESTIONS.find((one) => one.question === question);
    if (id === "outage") return { status: 400, body: {} };
    return {
      body: { sql: id === "clear" ? clearFrom(JSON.stringify(context)) : answer, steps: id === "agent" ? STEPS : [] },
    };
  });
  const workspace = await observatory({
    settings: { agent: { url: agent.url } },
    catalog: { tables: [{ name: "exposures", owners: ["Vera Rubin", "Optics"] }] },
  });
  const served = await openSite({ workspace });
  const [owner, reviewer] = [await served.operator(), await served.member("jo@example.com")];
  await reviewer.submit(await invitationOf(owner));
  const file = new File([JSON.stringify(QUESTIONS.map(({ answer, ...question }) => question))], "night.json");
  const suite = (await owner.submit("/suites", { file })).path;
  const run = (await owner.submit(`${suite}/run`)).path;
  return { workspace, served, owner, reviewer, suite, run };
});

const pathOf = (id) => `${world.run}/question?id=${id}`;

/** Each block that says who acts: its words, and the labels of what it offers. */
async function stepsOn(user, path) {
  const { html } = await user.get(path);
  const plain = (text) =>
    text
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " ")
      .replaceAll("&#39;", "'")
      .trim();
  return [...html.matchAll(/<div class="next">(.*?)<\/dl>\s*(<div class="actions">.*?<\/div>)?/gs)].map(
    ([, words, actions = ""]) => ({
      says: plain(words),
      offers: [...actions.matchAll(/>([^<]+)<\/(?:a|button)>/g)].map(([, label]) => label),
    }),
  );
}

test.each([
  ["clear", /Vera Rubin and Optics, who own exposures|Optics and Vera Rubin, who own exposures/, ["Draft fixes"], []],
  ["agent", /maintainer of the agent.*every condition/, ["Download a report for them"], ["Download a report for them"]],
  ["suite", /(suite's keeper|keeps the suite).*Correct the expected query/, ["Edit the question"], []],
  [
    "unknown",
    /maintainer of the agent.*why it declined/,
    ["Download a report for them"],
    ["Download a report for them"],
  ],
  ["unjudged", /(suite's keeper|keeps the suite).*rows that the data has/, ["Edit the question"], []],
  ["outage", /workspace's owner.*can be reached/, ["Go to the run", "Test the connections"], ["Go to the run"]],
  ["held", /(suite's keeper|keeps the suite).*add an open question/, ["Add an open question"], []],
  ["unchecked", /(suite's keeper|keeps the suite).*expected query/, ["Edit the question"], []],
])("the page of the %s question says who acts, and offers each visitor what they can do", async (id, says, ...all) => {
  for (const [i, user] of [world.owner, world.reviewer].entries())
    expect(await stepsOn(user, pathOf(id))).toEqual([{ says: expect.stringMatching(says), offers: all[i] }]);
});

test("a pass asks nothing of anyone, and a held-out failure says why it has no cause", async () => {
  expect(await stepsOn(world.owner, pathOf("pass"))).toEqual([]);
  expect((await world.owner.get(pathOf("held"))).text).toMatch(/No cause is looked for It is held out, so that/);
});

test("results with no row in common have no cell marked, and the report marks what the page does", async () => {
  const { html, text } = await world.owner.get(pathOf("held"));
  expect([html.includes("<mark"), text]).toEqual([false, expect.stringContaining("no row in common")]);
  expect((await world.owner.get(`${world.run}/report`)).html).toMatch(
    /<mark class="lacked">sky = <span[^>]*>&#39;Clear/,
  );
});

test("an agent's steps are on its question's page and in the API, and the run counts them", async () => {
  const { owner, run } = world;
  const { text, html } = await owner.get(pathOf("agent"));
  expect(text).toMatch(/What the agent did 4 steps run_sql 7 rows .* 2 rows, withheld .* failed .* no such column/);
  expect(html).not.toMatch(/<i>|owl@/);
  expect((await owner.get(pathOf("pass"))).text).not.toContain("What the agent did");
  expect((await owner.get(run)).text).toMatch(/Steps 0.4 per question, and at most 4/);
  const { call } = await clientOf(owner);
  expect((await call(run)).body.steps.max).toBe(4);
  const { items } = (await call(`${run}/results`)).body;
  expect(items.find(({ id }) => id === "agent").steps[1]).toEqual({ ...STEPS[1], output: "[masked]", recorded: false });
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("each mark leads to its explanation, and the SQL can be copied as it was written", async () => {
    const page = await openPage(world.served.address);
    await page.goto(`/operator/${await operatorLink(world.served.site)}`);
    await page.goto(pathOf("both"));
    const expected = page.locator("section", { has: page.getByRole("heading", { name: "Expected" }) });
    expect(await expected.locator("pre mark").allTextContents()).toEqual(["sky = 'Hazy'", "SUM(span) / 60"]);
    expect(await expected.locator("pre").allTextContents()).toEqual(QUESTIONS[2].sql);
    await inspect(page, "question-marks");
    await expected.getByRole("link", { name: "Explanation" }).first().click();
    expect(await page.locator(":target h3").innerText()).toContain("exposures.sky");
    for (const id of ["agent", "held", "unchecked", ...(process.env.SCREENSHOTS ? ["outage", "suite"] : [])]) {
      await page.goto(pathOf(id));
      await inspect(page, `question-${id}`);
    }

    await page.goto(`${world.suite}/question?id=pass`);
    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByText("1 deleted question").click();
    await inspect(page, "suite-deleted");
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByText("The question is restored.").waitFor();
    await inspect(page, "suite-restored");
  });
});

test("a suite's answer that is marked wrong says so, has one diagnosis, and offers the right query as the expected one", async () => {
  const { owner, run } = world;
  const mark = (sql) => owner.submit(`${run}/question/wrong`, { id: "unchecked", sql });
  const [first, second] = [await mark(""), await mark("SELECT COUNT(*) FROM domes WHERE site = 'La Silla'")];
  const page = await owner.get(pathOf("unchecked"));
  expect(second.path).toBe(first.path);
  expect([page.html, page.text]).toEqual([
    expect.stringMatching(
      new RegExp(
        `href="${first.path}">See the cause.*name="expected"[^>]*>\\s*SELECT[^<]*La Silla&#39;</textarea>`,
        "s",
      ),
    ),
    expect.not.stringContaining("Mark it wrong"),
  ]);
  await owner.submit(`${first.path.replace("/ask", "/runs")}/question/unmark`, { id: "ask" });
  for (const path of [run, pathOf("unchecked"), first.path])
    expect((await owner.get(path)).text).not.toMatch(/marked wrong|La Silla'/i);
});

test("a gap says what has become of its proposal", async () => {
  const { workspace, owner, reviewer, run } = world;
  const { proposals } = await healRun(workspace, { run: idIn({ html: run }, "run") });
  const decide = async (column, action, form) => {
    const page = await reviewer.get(`/review/${proposals.find(({ gap }) => gap.column === column).id}`);
    await reviewer.submit(`${page.path}/${action}`, { digest: digestIn(page), ...form });
  };
  const step = async (id, user = owner) => Object.values((await stepsOn(user, pathOf(id)))[0]);
  expect([await step("clear", reviewer), await step("code")]).toEqual([
    [expect.stringContaining("waiting for review"), ["Review the fix"]],
    [expect.stringContaining("waiting for their answer"), ["Answer the question"]],
  ]);

  await decide("sky", "approve");
  await decide("span", "reject", { reason: "Too terse" });
  await decide("grade", "reject", { reason: "Not a catalog problem" });
  expect([await step("clear"), await step("clear", reviewer), await step("span"), await step("code")]).toEqual([
    [
      expect.stringMatching(/applied.*jo@example.com approved.*question passed/),
      ["Run the suite again", "See the receipt"],
    ],
    [expect.stringContaining("applied"), ["See the receipt"]],
    [
      expect.stringContaining("jo@example.com rejected the last fix: “Too terse”"),
      ["Draft fixes", "See the last proposal"],
    ],
    [expect.stringMatching(/muted jo@example.com wants no more drafts/), ["See it in the memory"]],
  ]);
});

test("a question that has been mended since says so, and one that is gone offers no edit", async () => {
  const { owner, suite } = world;
  await owner.submit(`${suite}/question`, { id: "suite", question: QUESTIONS[5].question, sql0: "SELECT 1" });
  await owner.submit(`${suite}/question/delete`, { id: "unjudged" });
  expect([await stepsOn(owner, pathOf("suite")), await stepsOn(owner, pathOf("unjudged"))]).toMatchObject([
    [{ says: expect.stringContaining("has been changed since"), offers: ["Run the suite again"] }],
    [{ offers: [] }],
  ]);
  await owner.submit(`${suite}/run`);
  expect((await owner.get(pathOf("clear"))).text).toContain("It passed when it was last asked");
});
