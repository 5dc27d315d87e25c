import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyGates, findRun } from "../../src/app/runs/gates.js";
import { reportOf } from "../../src/app/runs/report-of.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { checkSuite } from "../../src/app/suites/load-suite.js";
import { RunIndex } from "../../src/runs/stored/run-index.js";
import { passRateChart } from "../../src/web/chart.js";
import { cli, start } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { observatory, runQuestions } from "../support/observatory.js";

const right = (id) => ({ id, question: `${id}?`, sql: "SELECT 1", answer: "SELECT 1" });
const unchecked = (id) => ({ id, question: `${id}?`, answer: "SELECT 1" });
const GONE = "SELECT COUNT(*) FROM exposures WHERE sky = 'Foggy'";

async function gates(workspace, run, options) {
  return (await applyGates(workspace, run, options)).gates.map(({ met }) => met);
}

test("only a checked pass raises a rate, in every figure and report", async () => {
  const workspace = await observatory();
  const run = await runQuestions(workspace, [
    right("right"),
    { ...unchecked("unchecked"), holdout: true },
    { id: "broken", question: "Broken?", sql: "SELECT nope", answer: "SELECT 1" },
    { id: "gone", question: "Gone?", sql: GONE, answer: GONE },
  ]);
  expect(run).toMatchObject({
    summary: { pass: 1, fail: 0, unjudged: 3 },
    heldOut: { pass: 0, unjudged: 1 },
    stats: { passRate: { rate: 0.25 }, passAll: { rate: 0.25 }, judgedRate: { rate: 1, of: 1 }, unchecked: 1 },
  });
  expect([await gates(workspace, run, { minPass: 0.25 }), await gates(workspace, run, { minPass: 0.3 })]).toEqual([
    [true],
    [false],
  ]);
  const report = async (format) => reportOf(workspace, await applyGates(workspace, run, {}), format);
  expect(await report("markdown")).toContain("Passed: 1 of 4 (25%), 3 unjudged");
  expect((await report("junit")).match(/<skipped/g)).toHaveLength(3);
  expect((await report("csv")).match(/"unjudged"/g)).toHaveLength(3);
  expect(await report("html")).toContain('<p class="figure">25%</p>');
  expect((await workspace.runs.list(1))[0].attempts).toEqual(run.summary);
  const index = new RunIndex(workspace.store);
  const { series } = passRateChart([{ record: run, overview: await index.overview(run) }], []);
  expect(series.map(({ points }) => Math.round(points[0].y))).toEqual([67]);
  expect(await index.lines(run.id, { verdict: "pass" }, 0, 9)).toMatchObject([{ id: "right" }]);
});

test("questions with no expected answer exit with 0 where their queries run, and meet no gate", async () => {
  const workspace = await observatory();
  await runQuestions(workspace, [unchecked("a")]);
  const code = async (...flags) => (await cli(workspace.place.dir).run("report", ...flags)).code;
  expect([await code(), await code("--min-pass", "1%")]).toEqual([0, 1]);
});

test("a question that loses its check meets no baseline, and is never a fix", async () => {
  const workspace = await observatory();
  const baseline = await runQuestions(workspace, [right("a"), right("b"), { ...right("c"), answer: "SELECT 2" }]);
  const lost = await runQuestions(workspace, [right("a"), unchecked("b"), unchecked("c")]);
  const gated = await applyGates(workspace, lost, { baseline, allowNoise: true });
  expect(gated).toMatchObject({ gates: [{ met: false }], comparison: { summary: { fixed: 0, skipped: 2 } } });
  expect(gated.comparison).toMatchObject({
    before: { passRate: { passed: 2, of: 3 } },
    after: { passRate: { passed: 1, of: 3 } },
    difference: { points: expect.closeTo(-33.33, 1), of: 3 },
  });
  expect((await applyGates(workspace, baseline, { baseline: lost })).comparison.difference.points).toBe(0);

  writeFiles(workspace.place.dir, { "lost.json": JSON.stringify(lost) });
  const saved = await findRun(workspace, join(workspace.place.dir, "lost.json"));
  const later = await runQuestions(workspace, [right("a"), unchecked("b"), { ...unchecked("c"), answer: "SELEC" }]);
  const { comparison } = await applyGates(workspace, later, { baseline: saved });
  expect(comparison.questions.map(({ outcome }) => outcome)).toEqual(["unchanged", "skipped", "broken"]);
});

test("a question that a file of answers lacks is neither left out nor taken as declined", async () => {
  const workspace = await observatory();
  const { dir } = workspace.place;
  const baseline = await runQuestions(workspace, [
    right("a"),
    { id: "b", question: "Why?", unanswerable: true, answer: "SELECT 1" },
  ]);
  writeFiles(dir, { "cut.jsonl": '{"id": "a", "sql": "SELECT 1"}' });
  const cut = (options) =>
    runSuite(workspace, join(dir, "suite.yaml"), { answers: join(dir, "cut.jsonl"), ...options });
  const run = await cut();
  for (const same of [run, await rescore(workspace, run.id, {})]) {
    expect(same).toMatchObject({ status: "finished", summary: { pass: 1, unjudged: 1 }, stats: { unanswered: 1 } });
    expect(await gates(workspace, same, { minPass: 1, baseline })).toEqual([false, false]);
  }
  expect(await gates(workspace, await cut({ ids: ["a"] }), { minPass: 1 })).toEqual([true]);
});

test("a failed question that is reworded stays in a re-scored run, unanswered", async () => {
  const workspace = await observatory();
  const run = await runQuestions(workspace, [right("a"), { ...right("b"), answer: "SELECT 2" }]);
  const suite = ["a?", "In other words?"].map((question) => ({ question, sql: "SELECT 1" }));
  writeFiles(workspace.place.dir, { "suite.yaml": JSON.stringify(suite) });
  const again = await rescore(workspace, run.id, {});
  expect(again).toMatchObject({ status: "finished", stats: { passRate: { rate: 0.5 }, unanswered: 1 } });
  expect(await gates(workspace, again, { minPass: 1, baseline: run })).toEqual([false, false]);
});

test("an expected query for a value that is gone is the suite's fault, and no message quotes the value", async () => {
  const workspace = await observatory();
  const run = await runQuestions(workspace, [
    { question: "How many were in fog?", sql: GONE, answer: "SELECT 0" },
    { question: "How many were foggy?", sql: GONE, answer: GONE.replace("Foggy", "Hazy") },
    { question: "How many had fog?", rows: [[0]], answer: GONE },
  ]);
  expect(run.results.map(({ verdict, diagnosis }) => [verdict, diagnosis?.cause])).toEqual([
    ["unjudged", "missing-value"],
    ["fail", "missing-value"],
    ["pass", undefined],
  ]);
  expect(run.results[0].reason).toMatch(/^(?!.*Foggy).*exposures\.sky/);
  const { flagged } = await checkSuite(workspace, await workspace.runs.questions(run.id));
  expect(flagged.map(({ flaws }) => flaws.map(({ kind }) => kind))).toEqual([["missing-value"], ["missing-value"]]);
});

test("another order passes with a note, unless the question or the suite asks for one", async () => {
  const turned = { sql: "SELECT id FROM domes ORDER BY id", answer: "SELECT id FROM domes ORDER BY id DESC" };
  const tied = [..."acb"].map((site, i) => [site, i < 2 ? 5 : 2]);
  const swapped = "SELECT 'c', 5 UNION ALL SELECT 'a', 5 UNION ALL SELECT 'b', 2";
  const { results } = await runQuestions(await observatory(), [
    { ...turned, question: "Which domes are there?" },
    { ...turned, question: "Which domes do we have?", answer: turned.sql },
    { ...turned, question: "Which domes exist?", ordered: true },
    { ...turned, question: "List the domes, lowest id first." },
    { ...turned, question: "Sort the domes.", ordered: false },
    { ...turned, question: "Ποιοι θόλοι υπάρχουν;" },
    { question: "Sort the domes by id.", rows: [[1], [2], [3]], answer: turned.answer },
    { question: "Rank the sites by nights.", rows: tied, answer: swapped },
    { question: "Rank the sites by their nights.", rows: tied, answer: `${swapped} ORDER BY 2` },
    { question: "Rank them by nights.", rows: tied, answer: swapped, ordered: true },
  ]);
  expect(results.map(({ verdict, notes }) => `${verdict} ${notes.length}`).join()).toBe(
    "pass 1,pass 0,fail 0,fail 0,pass 0,pass 1,fail 0,pass 0,fail 0,fail 0",
  );
});

test("with nobody reading its output, a command finishes its work and gives its exit code", async () => {
  const workspace = await observatory();
  const { dir } = workspace.place;
  await runQuestions(workspace, [{ ...right("a"), sql: "SELECT nope" }]);
  const unread = async (...args) => {
    const { child, ended } = start(dir, args);
    child.stdout.destroy();
    child.stderr.destroy();
    return (await ended).code;
  };
  // Nothing could be judged, which is a failure by itself.
  expect(await unread("run", "suite.yaml", "--answers", "answers.jsonl", "--report", "out.json")).toBe(1);
  expect(JSON.parse(readFileSync(join(dir, "out.json"), "utf8")).status).toBe("finished");
  expect(await unread("--json", "nonsense")).toBe(2);
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is no success", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli/main.js", "--version"], {
    stdio: ["ignore", full, "pipe"],
  });
  closeSync(full);
  expect([status, String(stderr)]).toEqual([3, expect.stringContaining("could not be written")]);
});

test.each([
  [["03-07T09:00"], ["Mar 7"]],
  [
    ["03-07T09:00", "03-07T23:30", "03-08T00:10"],
    ["Mar 7", "23:30", "Mar 8"],
  ],
  [Array.from({ length: 20 }, (_, i) => `03-${10 + i}T09:00`), ["Mar 14", "Mar 19", "Mar 24", "Mar 29"]],
])("the chart dates a few of its runs, and always the latest: %#", (times, labels) => {
  const none = { pass: 0, fail: 0, unjudged: 0, error: 0 };
  const overview = { summary: { ...none, pass: 1 }, heldOut: none };
  const { dates, series } = passRateChart(
    times.map((at) => ({ record: { id: at, createdAt: `2026-${at}:00.000Z` }, overview })),
    [],
  );
  const latest = series[0].points.at(-1);
  expect([dates.map(({ text }) => text), dates.at(-1).x]).toEqual([labels, latest.x]);
  expect(latest.label).toContain(`2026-${times.at(-1).replace("T", " ")}`);
});
