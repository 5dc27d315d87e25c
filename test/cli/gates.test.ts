import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { parse as parseCsv } from "csv-parse/sync";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { CLEAR, count } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn } from "../support/observatory.js";
import { numbered, paying, rightAnswer } from "../support/paying.js";
import { scratch } from "../support/scratch.js";

/** Ten questions, of which the model gets the first `state.wrong` wrong. */
async function project() {
  const state = { wrong: 0 };
  const made = await paying({
    answer: (question) => (Number(/\d/.exec(question)) < state.wrong ? null : rightAnswer(question)),
  });
  writeFiles(made.dir, { "suite.yaml": JSON.stringify(numbered(10)) });
  return { ...made, ...cli(made.dir, made.env), state };
}

test("--min-pass alone decides the exit code, unless there was an outage", async () => {
  const { run, json, state } = await project();
  state.wrong = 2;
  const { code, value } = await json("run", "suite.yaml", "--min-pass", "80%");
  expect([code, value.gates]).toEqual([
    0,
    [{ name: "min-pass", met: true, reason: "The pass rate is 80% of 10 questions, and 80% is needed." }],
  ]);
  expect([(await run("report", "--min-pass", "0.81")).code, (await run("report")).code]).toEqual([1, 0]);
  const short = await json("run", "suite.yaml", "--min-pass", "10", "--budget", "5");
  expect([short.code, short.value.gates[0].met]).toEqual([3, false]);
});

test("--baseline fails on a break, from a run or a file, and compare says what moved and what changed", async () => {
  const { run, json, state, workspace, dir } = await project();
  state.wrong = 1;
  const { value: first } = await json("run", "suite.yaml", "--report", "out/base.json");
  expect((await run("run", "suite.yaml", "--baseline", first.id)).code).toBe(0);
  await describeIn(workspace, column("bands.label", "The filter."));
  state.wrong = 2;
  const broke = await run("run", "suite.yaml", "--baseline", "last", "--report", "out/now.json");
  expect([broke.code, broke.out]).toEqual([
    1,
    expect.stringMatching(/broken +n1 +pass to fail[\s\S]*\+ +The filter\.[\s\S]*not met +baseline +1 question broke/),
  ]);
  expect((await run("report", "--baseline", "out/base.json", "--allow-noise")).code).toBe(0);
  expect((await json("compare", first.id, "last")).value).toMatchObject({
    summary: { broken: 1, fixed: 0, flaky: 0, unchanged: 9 },
    difference: { points: -10, significant: false },
    catalogChanges: [{ kind: "description", table: "bands", column: "label", before: null, after: "The filter." }],
  });
  const elsewhere = await cli(scratch({})).json("compare", join(dir, "out/base.json"), join(dir, "out/now.json"));
  expect(elsewhere.value).toMatchObject({ summary: { broken: 1 }, catalogChanges: null });
  state.wrong = 9;
  const fell = await run("run", "suite.yaml", "--baseline", "out/base.json", "--allow-noise");
  expect([fell.code, fell.out]).toEqual([1, expect.stringContaining("fell by more than noise")]);
});

test("gates are not met by a suite that can no longer be judged, nor against a run of a few questions", async () => {
  const { run, json, state, dir } = await project();
  await run("run", "suite.yaml");
  writeFiles(dir, { "one.jsonl": '{"id": "n9", "sql": "SELECT 9"}' });
  await run("run", "suite.yaml", "--answers", "one.jsonl");
  state.wrong = 1;
  expect((await run("run", "suite.yaml", "--baseline", "last")).code).toBe(1);
  writeFiles(dir, {
    "suite.yaml": JSON.stringify(numbered(10).map((item, i) => (i < 9 ? { ...item, sql: "SELECT gone" } : item))),
  });
  expect((await json("run", "suite.yaml", "--baseline", "last", "--min-pass", "50")).value.gates).toMatchObject([
    { met: false, reason: expect.stringContaining("10% of 10 questions") },
    { met: false, reason: expect.stringMatching(/^8 questions .* can no longer be judged/) },
  ]);
});

test("a bad gate or report is refused before any call", async () => {
  const { run, asked, dir } = await project();
  writeFiles(dir, { "other.json": "{}" });
  for (const [flags, message] of [
    ["--baseline other.json", "this is not a run"],
    ["--baseline last", "no earlier, finished run"],
    ["--report out.pdf", "must end in"],
    ["--junit suite.yaml", "is read by this command"],
    ["--junit other.json/x.xml", "cannot be written"],
    ["--min-pass 101", "Give a share"],
  ]) {
    const { code, err } = await run("run", "suite.yaml", ...flags.split(" "));
    expect([code, err]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(asked()).toEqual([]);
});

const HOSTILE = '=1+1 <img src=x onerror="alert(1)"> | @team [a](http://x) ]]> & \u0007 é\nnext';

async function reports() {
  const answer = (question) =>
    question.includes("down")
      ? { status: 400, body: "" }
      : question.includes("sky")
        ? count("sky = 'clear'")
        : "SELECT 0";
  const { dir, env, workspace } = await paying({
    answer,
    settings: { prices: { "openai:fake-1": { input: 1, output: 4 } } },
  });
  const rest = [
    { id: "sky", ...CLEAR },
    { question: "Is it down?", sql: "SELECT 1" },
    { question: "Broken?", sql: "SELECT nothing" },
    ...numbered(1),
  ];
  const baseline = { id: "run-1", results: [{ id: "hostile", question: HOSTILE, verdict: "pass" }] };
  writeFiles(dir, {
    "suite.json": JSON.stringify([{ id: "hostile", question: HOSTILE, sql: "SELECT '<b>' AS x" }, ...rest]),
    "base.json": JSON.stringify(baseline),
  });
  const flags = ["csv", "md", "html", "xml"].flatMap((ending) => ["--report", `r.${ending}`]);
  await cli(dir, env).run("run", "suite.json", "--baseline", "base.json", ...flags);
  return { dir, workspace, read: (ending) => readFileSync(join(dir, `r.${ending}`), "utf8") };
}

test("users' text stays text in CSV and Markdown", async () => {
  const { read } = await reports();
  const rows = parseCsv(read("csv"), { bom: true, columns: true });
  expect(rows.map(({ verdict }) => verdict)).toEqual(["fail", "fail", "error", "unjudged", "pass"]);
  expect(rows[0]).toMatchObject({
    question: `'${HOSTILE}`,
    against_baseline: "broken",
    input_tokens: "100",
    cost: "0.00018",
  });
  expect(read("md")).toContain(
    '| broken | hostile | =1+1 &lt;img src=x onerror="alert(1)"&gt; \\| @&#8203;team \\[a\\](http:&#8203;//x)',
  );
  expect(read("md")).toContain("| 1 | undocumented-values | exposures.sky |");
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("JUnit is well-formed XML, and the HTML report stands alone", async () => {
    const { dir, read } = await reports();
    const page = await openPage();
    const loaded = [];
    page.on("request", (request) => loaded.push(request.url()));
    const junit = await page.evaluate((text) => {
      const xml = new DOMParser().parseFromString(text, "text/xml");
      const cases = [...xml.querySelectorAll("testcase")];
      const counts = ["tests", "failures", "errors", "skipped"].map((name) =>
        xml.querySelector("testsuite").getAttribute(name),
      );
      return [
        counts.join(),
        cases.map((item) => item.firstElementChild?.tagName).join(),
        cases[0].getAttribute("name"),
      ];
    }, read("xml"));
    expect(junit).toEqual([
      "5,2,1,1",
      "failure,failure,error,skipped,",
      `hostile: ${HOSTILE.replace("\u0007", "\uFFFD")}`,
    ]);

    await page.goto(pathToFileURL(join(dir, "r.html")).href);
    await page.locator(".result summary", { hasText: "clear sky" }).click();
    await inspect(page, "report");
    await page.locator("label", { hasText: "error" }).click();
    expect([
      await page.locator(".result:visible").count(),
      await page.locator("img, script").count(),
      loaded.length,
    ]).toEqual([1, 0, 1]);
  });
});

test("the steps of the GitHub Actions example gate a pull request on main's run", async () => {
  const { dir, env, asked } = await project();
  writeFiles(dir, { "catalog.yaml": "tables: [{ name: bands, description: Filters. }]" });
  const { steps } = parse(readFileSync("examples/github-actions.yml", "utf8")).jobs.suite;
  const script = steps
    .filter(({ name }) => name)
    .map((step) => step.run)
    .join("\n");
  const npx = `npx() { shift; "${process.execPath}" "${resolve("dist/cli/main.js")}" "$@"; }`;
  const job = (EVENT) =>
    promisify(execFile)("bash", ["-ec", `${npx}\n${script}`], {
      cwd: dir,
      env: { PATH: process.env.PATH, ...env, EVENT, GITHUB_STEP_SUMMARY: "summary.md" },
    });
  await job("push");
  await job("pull_request");
  expect(asked()).toHaveLength(10);
  expect(readFileSync(join(dir, "summary.md"), "utf8")).toMatch(/Gates met[\s\S]*No question broke/);
});
