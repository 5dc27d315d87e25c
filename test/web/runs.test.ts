import { expect, test } from "vitest";
import { compare } from "../../src/app/runs/gates.js";
import { reportOf } from "../../src/app/runs/report-of.js";
import { renderComparison } from "../../src/reports/terminal/comparison-report.js";
import { Layout } from "../../src/reports/terminal/layout.js";
import { renderRun, renderRunList } from "../../src/reports/terminal/run-report.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { clientOf } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { shared } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { idIn } from "../support/web-user.js";

const layout = new Layout(200, false);
const numbers = (amount, more = () => ({})) =>
  Array.from({ length: amount }, (_, i) => ({ question: `What is number ${i}?`, sql: "SELECT 1", ...more(i) }));

const world = shared(async () => {
  // It never answers a question about number 2.
  let onStuck;
  const stuck = new Promise((resolve) => (onStuck = resolve));
  const agent = await serve(({ body }) => (body.question.includes("2?") ? onStuck() : { body: { sql: "SELECT 1" } }));
  const workspace = await observatory({ settings: { agent: { url: agent.url }, concurrency: 1 } });
  const served = await openSite({ workspace });
  const user = await served.operator();
  const upload = (name, text) => user.submit("/suites", { file: new File([text], name) });

  const long = await upload("long.json", JSON.stringify(numbers(6, (i) => ({ holdout: i === 5 }))));
  const { location: job } = await user.post(`${long.path}/run`);
  await stuck;
  await user.post(`${job}/cancel`);
  const cancelled = await user.get(job);

  const answering = (answer) =>
    runQuestions(
      workspace,
      numbers(6, (i) => ({ holdout: i > 3, answer: answer(i) })),
    );
  const before = await answering((i) => `SELECT ${i === 5 ? 1 : 0}`);
  const after = await answering((i) => `SELECT ${i === 5 ? 0 : 1}`);
  const compared = `/runs/${after.id}/compare?with=${before.id}`;
  return { workspace, served, user, upload, cancelled, before, after, compared };
});

test("what a cancelled run did not get to is not asked, and no error, wherever it is shown", async () => {
  const { workspace, user, cancelled } = world;
  const id = idIn({ html: cancelled.path }, "run");
  const run = await workspace.runs.load(id);
  const texts = [
    cancelled.text,
    (await user.get("/runs")).text,
    (await user.get(`${cancelled.path}/compare?with=${world.after.id}`)).text.replace("3 not", "4 not"),
    (await user.get(`${cancelled.path}/report?as=html`)).text.replace(/^.*Metamend \//, ""),
    (await user.get(`${cancelled.path}/report?as=md`)).html,
    renderRun(run, layout),
    renderRunList(await workspace.runs.list(9), layout),
  ];
  for (const text of texts)
    expect([text.includes("4 not asked"), text]).toEqual([true, expect.not.stringMatching(/error/i)]);

  const lines = async (verdict) =>
    (await user.get(`${cancelled.path}?verdict=${verdict}`)).html.split('<li class="verdict">').length - 1;
  expect([await lines("not+asked"), await lines("error")]).toEqual([4, 0]);
  expect((await user.get(`${cancelled.path}/question?id=q5`)).text).toMatch(/not asked.*Nothing failed/);
  expect((await user.get(`${cancelled.path}/report?as=xml`)).html).toMatch(/errors="0".*skipped="4"/);
  expect((await user.get(`${cancelled.path}/report?as=csv`)).html.match(/"not asked"/g)).toHaveLength(4);

  // Scripts were told that these count under `error`, and can now tell them apart.
  const { call } = await clientOf(user);
  expect((await call(`/runs/${id}`)).body).toMatchObject({ summary: { pass: 2, error: 4 }, notAsked: 4 });
  expect((await call(`/runs/${id}/results?verdict=error`)).body.items.map(({ notAsked }) => notAsked)).toEqual(
    Array(4).fill(true),
  );
});

test("a comparison keeps held-out questions apart, on its page, in the terminal and in reports", async () => {
  const { workspace, user, before, after, compared } = world;
  const comparison = await compare(workspace, before, after);
  const report = (format) => reportOf(workspace, { ...after, gates: [], comparison }, format);
  const { text } = await user.get(compared);
  for (const said of [text, renderComparison(comparison, layout), await report("markdown"), await report("html")])
    expect(said).toMatch(
      /Open to healing.*0 broken, 4 fixed.*up 100 points.*Held out.*1 broken, 1 fixed.*is the same/s,
    );
  expect(text).toMatch(/number 3\? Held-out verdicts that changed.*number 4\?.*number 5\?/);
  // A gate still goes by them all.
  expect(comparison.summary).toMatchObject({ broken: 1, fixed: 5 });
});

test("a comparison lists a changed verdict though the question's id has moved", async () => {
  const { workspace, user, before } = world;
  const shifted = await runQuestions(workspace, [{ ...numbers(4)[3], id: "q9", answer: "SELECT 1" }]);
  expect((await user.get(`/runs/${shifted.id}/compare?with=${before.id}`)).text).toMatch(
    /1 fixed.*fail to pass What is number 3\?/,
  );
});

test("a spreadsheet's heading for the expected query is read, and a suite with none leads with that", async () => {
  const { user, upload } = world;
  const headed = await upload("headed.csv", "Question,SQL query\nOne?,SELECT 1\nNine?,SELECT 9\n");
  expect((await user.submit(`${headed.path}/check`)).text).toContain("All 2 expected queries run");
  expect((await user.submit(`${headed.path}/run`)).text).toContain("1 of 2 passed");

  const bare = await upload("bare.csv", "Question\nOne?\nNine?\n");
  const pages = [bare, await user.submit(`${bare.path}/check`), await user.submit(`${bare.path}/run`)];
  for (const { text } of pages)
    expect([text.includes("No question has an expected answer."), text]).toEqual([
      true,
      expect.not.stringMatching(/100%|doubtful/),
    ]);
  expect(bare.html).not.toContain("/check");
  expect((await user.get("/runs")).text).toMatch(/bare [^%]*? No expected answers/);
});

test("an answer that is marked wrong stays one entry, and its query is not offered or taken as the expected one", async () => {
  const { user } = world;
  const asked = await user.submit("/ask", { question: "How many domes are there?" });
  const post = (action, form) =>
    user.submit(`${asked.path.replace("ask", "runs")}/question/${action}`, { id: "ask", ...form });
  expect((await post("wrong", { sql: "SELECT 2 - 1" })).text).toMatch(/unchecked.*gives the same result/);
  const marked = await post("wrong");
  expect([marked.path, marked.html]).toEqual([
    asked.path,
    expect.stringMatching(/name="expected"[^>]*>\s*<\/textarea>/),
  ]);
  expect((await user.get("/runs")).text.match(/How many domes are there\?.*?(marked wrong|unchecked)/g)).toEqual([
    expect.stringContaining("marked wrong"),
  ]);
  expect(await post("save", { expected: "SELECT 1;", name: "Wrong" })).toMatchObject({ status: 422 });
  expect((await post("wrong", { sql: "SELECT COUNT(*) FROM domes" })).text).toContain("Expected 3 and got 1");
});

test("a query that was marked wrong is not offered or taken when the question gets it again", async () => {
  const { user } = world;
  const ask = (question) => user.submit("/ask", { question });
  const post = ({ path }, action, form) =>
    user.submit(`${path.replace("ask", "runs")}/question/${action}`, { id: "ask", ...form });
  const offered = ({ html }) => /name="expected"[^>]*>\s*(.*?)<\/textarea>/s.exec(html)[1];
  const first = await ask("How many domes are open?");
  await post(first, "wrong");
  const again = await ask("how many domes are open");
  expect([offered(first), offered(again)]).toEqual(["SELECT 1", ""]);
  expect((await post(again, "save", { expected: "SELECT 1", name: "Again" })).text).toContain("Give the right one");
  await post(first, "wrong", { sql: "SELECT 3" });
  expect(offered(await user.get(again.path))).toBe("SELECT 3");
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("a cancelled run, a comparison and the list of runs are accessible and fit", async () => {
    const page = await openPage(world.served.address);
    await page.goto(`/operator/${await operatorLink(world.served.site)}`);
    for (const [name, path] of Object.entries({
      cancelled: world.cancelled.path,
      compared: world.compared,
      runs: "/runs",
    })) {
      await page.goto(path);
      await inspect(page, `run-${name}`);
    }
  });
});
