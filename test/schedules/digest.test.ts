import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { notify } from "../../src/app/incidents/notify.js";
import { showSchedule } from "../../src/app/schedules/describe-schedules.js";
import { runScheduleNow } from "../../src/app/schedules/run-schedule.js";
import { MAX_TEXT, slackText } from "../../src/reports/schedules/slack.js";
import { buildDigest } from "../../src/schedules/digest.js";
import { followQuestions } from "../../src/schedules/question-tracks.js";
import { DeletedSuites } from "../../src/suites/deleted-suites.js";
import { openWorkspace } from "../support/observatory.js";
import { COUNT, DOMES, OWNED, scheduled, told } from "../support/schedules.js";

const address = "https://metamend.example.com";
const SHORT = "UPDATE exposures SET span = 5 WHERE id = 1";

/** Runs the schedule, and gives its steps' statuses and what each new message told. */
async function round(world, workspace = world.workspace) {
  const before = world.taken.length;
  const { steps } = await runScheduleNow(workspace, "nightly", { address });
  return [steps.map(({ status }) => status).join(" "), ...world.taken.slice(before).map(told)];
}

test("what has changed comes as one digest by owner, with links, and nothing new means no message", async () => {
  const world = await scheduled({
    questions: [COUNT, DOMES, { id: "held", question: "Bands?", sql: "SELECT 3", holdout: true }],
  });
  expect(await round(world)).toEqual(["fine fine"]);

  world.change(SHORT);
  world.answers = { count: "SELECT 0", domes: "SELECT 0", held: "SELECT 0" };
  expect(await round(world)).toEqual([
    "wrong wrong",
    [
      "all question_failing: 1",
      "ana incident_opened: exposures.span",
      `ana question_failing: ${COUNT.question}`,
      `bo question_failing: ${DOMES.question}`,
    ],
  ]);
  const [{ text, groups, counts }] = world.taken;
  expect(counts).toEqual({ incident_opened: 1, question_failing: 3 });
  expect(groups[0].items.map(({ url }) => url.replace(/-[0-9a-f]{10}/, ""))).toEqual([
    `${address}/incidents/n?workspace=project`,
    `${address}/runs/run/question?id=count&workspace=project`,
  ]);
  expect(text).toMatch(
    /1 incident opened and 3 questions fail\.\n• 1 held-out question fails\..*\*For\* `ana`\n.*\|Open>.*`bo`/s,
  );
  expect(world.hook.requests[0].text).not.toContain("Bands?");
  expect(await round(world)).toEqual(["wrong wrong"]);

  world.change("UPDATE exposures SET span = 600 WHERE id = 1");
  delete world.answers.domes;
  expect(await round(world)).toEqual([
    "fine wrong",
    ["ana incident_resolved: exposures.span", `bo question_passing: ${DOMES.question}`],
  ]);
});

test("an outage is told once and as an outage, and neither breaks nor mends anything", async () => {
  const world = await scheduled();
  world.change(SHORT);
  world.answers = { count: "SELECT 0" };
  await round(world);

  world.answers = { count: 503, domes: 503 };
  expect(await round(world)).toEqual([
    "wrong not_run",
    ["all step_not_run: The suite could not run: all of its questions met an outage."],
  ]);
  expect(await round(world)).toEqual(["wrong not_run"]);
  world.answers = { count: 503 };
  expect(await round(world)).toEqual([
    "wrong partial",
    ["all step_not_run: The suite ran only in part: some of its questions met an outage."],
  ]);

  world.answers = { count: "SELECT 0" };
  const { place } = world.workspace;
  renameSync(join(place.dir, "log.db"), join(place.dir, "away.db"));
  const [statuses, lines] = await round(world, await openWorkspace(place));
  expect([statuses, lines]).toEqual([
    "not_run not_run",
    ["The data checks", "The suite"].map((step) => expect.stringContaining(`all step_not_run: ${step} could not run`)),
  ]);

  renameSync(join(place.dir, "away.db"), join(place.dir, "log.db"));
  expect(await round(world)).toEqual([
    "wrong wrong",
    ["The data checks", "The suite"].map((step) => `all step_runs_again: ${step} could run in full again.`),
  ]);
});

test("a stale statement is told once with its proposal, and is mended only when it has been seen to hold", async () => {
  const columns = [{ name: "sky", description: "One of 'Clear', 'Hazy' or 'Cloudy'." }];
  const catalog = { tables: [{ name: "exposures", owners: ["ana"], columns }] };
  const world = await scheduled({ catalog, plan: { suite: undefined, checks: false, catalog: true } });
  const { workspace } = world;
  expect(await round(world)).toEqual(["fine"]);

  world.change("UPDATE exposures SET sky = 'Overcast' WHERE sky = 'Cloudy'");
  expect(await round(world)).toEqual(["wrong", ["ana statement_stale: exposures.sky"]]);
  const [proposal] = await workspace.proposals.open();
  expect(world.taken[0].groups[0].items[0].url).toBe(`${address}/review/${proposal.id}?workspace=project`);
  expect(world.hook.requests[0].text).not.toMatch(/Overcast|Cloudy/);
  expect(await round(world)).toEqual(["wrong"]);

  const { place } = workspace;
  renameSync(join(place.dir, "log.db"), join(place.dir, "away.db"));
  expect(await round(world, await openWorkspace(place))).toEqual([
    "not_run",
    [expect.stringContaining("all step_not_run: The catalog check could not run")],
  ]);
  renameSync(join(place.dir, "away.db"), join(place.dir, "log.db"));
  for (const [away, back, ...lines] of [
    ["RENAME TO away", "away RENAME TO exposures", [expect.stringContaining("could not be checked again")]],
    ["RENAME sky TO away", "exposures RENAME away TO sky"],
  ]) {
    world.change(`ALTER TABLE exposures ${away}`);
    expect(await round(world, await openWorkspace(place))).toEqual(["partial", ...lines]);
    world.change(`ALTER TABLE ${back}`);
  }
  expect(await round(world)).toEqual(["wrong", ["all step_runs_again: The catalog check could run in full again."]]);

  world.change("UPDATE exposures SET sky = 'Cloudy' WHERE sky = 'Overcast'");
  expect(await round(world)).toEqual(["fine", ["ana statement_holds: exposures.sky"]]);
});

test("a webhook that is down gets each digest later, once and in order", async () => {
  const world = await scheduled({ plan: { checks: false } });
  world.hookStatus = 500;
  for (const answers of [{ count: "SELECT 0" }, { count: "SELECT 0" }, {}]) {
    world.answers = answers;
    await round(world);
  }
  world.hookStatus = 200;
  for (let i = 0; i < 2; i++) expect(await notify(world.workspace)).toEqual([]);
  expect(world.taken.map(told)).toEqual([
    [`ana question_failing: ${COUNT.question}`],
    [`ana question_passing: ${COUNT.question}`],
  ]);
  expect(world.hook.requests[0].headers["idempotency-key"]).toBe(world.taken[0].id);
});

test("a digest has no personal value, however a question, an id or a check spells it", async () => {
  const questions = [
    { id: "b-7731", question: "Who wears badge b 7731?", sql: "SELECT id FROM observers WHERE badge = 'B-7731'" },
    { id: "mail", question: "Is lark@example.com an observer?", sql: "SELECT 1" },
    { id: "all", question: "Which badges are there?", sql: "SELECT MAX(badge) FROM observers" },
  ];
  const checks = [{ name: "Only B-7731", check: "accepted_values", column: "badge", values: ["B-7731"] }];
  const observers = { name: "observers", columns: [{ name: "badge", tags: ["PII"] }], checks };
  const world = await scheduled({ questions, catalog: { tables: [observers] } });
  world.answers = Object.fromEntries(questions.map(({ id }) => [id, "SELECT MIN(email) FROM observers"]));
  expect((await round(world))[1]).toEqual([
    "nobody incident_opened: observers.badge",
    "nobody question_failing: [masked]",
    "nobody question_failing: [masked]",
    "nobody question_failing: Which badges are there?",
  ]);
  expect(world.hook.requests[0].text.replace(/[0-9a-f]{10}/g, "")).not.toMatch(/7731|9902|lark|owl/);
});

test("a deleted suite is told once, the other steps go on, and restoring it loses nothing", async () => {
  const world = await scheduled({ catalog: OWNED });
  world.answers = { count: "SELECT 0" };
  await round(world);
  const bin = new DeletedSuites(world.workspace.store);
  const deleted = await bin.deleteSuite(world.suite, "tester");
  expect(await round(world)).toEqual([
    "fine not_run",
    ["all step_not_run: The suite could not run: it has been deleted."],
  ]);
  expect(await round(world)).toEqual(["fine not_run"]);
  expect((await showSchedule(world.workspace, "nightly")).suite).toMatchObject({ name: "Core", gone: true });
  await bin.restore(deleted, "tester");
  expect(await round(world)).toEqual(["fine wrong", ["all step_runs_again: The suite could run in full again."]]);
});

test.each([
  ["a break and its repair", "pfp", ["", "failing", "passing"]],
  [
    "an agent that wavers is told as flaky, and then left alone",
    "pfpfpfp",
    ["", "failing", "passing", "flaky", "", "", ""],
  ],
  ["until it is steady", "pfpfppp", ["", "failing", "passing", "flaky", "", "", "passing"]],
  ["an outage says nothing", "fefep", ["failing", "", "", "", "passing"]],
])("%s", (_, outcomes, expected) => {
  let tracks = {};
  const moves = [...outcomes].map((outcome) => {
    const verdict = { p: "pass", f: "fail", e: "error" }[outcome];
    const result = { question: "Q?", verdict, checked: true, flaky: false, attempts: [{ verdict }], sql: outcome };
    const followed = followQuestions(tracks, [result]);
    tracks = followed.tracks;
    return followed.moved[0]?.state ?? "";
  });
  expect(moves).toEqual(expected);
});

const heading = { id: "d", at: "", workspace: "w", first: false, address, schedule: { id: "sc", name: "nightly" } };
const failing = (name, owners) => ({ kind: "question_failing", name, detail: null, count: 1, owners, path: "/runs" });

test("users' text stays text in Slack's format", () => {
  const typed = "<!channel> `*hi*`\n<https://example.com|R&D>";
  const digest = buildDigest({ ...heading, schedule: { id: "sc", name: typed } }, [failing(typed, [typed])]);
  const text = "`&lt;!channel&gt; '*hi*' &lt;https://example.com|R&amp;D&gt;`";
  expect(slackText(digest).split("\n")).toEqual([
    `*Metamend* ${text} <${address}/schedules/sc?workspace=w|Open>`,
    "Since last time: 1 question fails.",
    "",
    `*For* ${text}`,
    `• Fails: ${text} <${address}/runs?workspace=w|Open>`,
  ]);
});

test("a long digest is cut for each owner alike, and still counts everything", () => {
  const news = Array.from({ length: 3000 }, (_, i) => failing(`Question ${i}?`, [`team ${i % 6}`]));
  const digest = buildDigest(heading, news);
  const text = slackText(digest);
  expect(digest.groups.map(({ items, more }) => items.length + more)).toEqual(Array(6).fill(500));
  expect([text.length <= MAX_TEXT, text.match(/and 495 more/g).length]).toEqual([true, 6]);
  expect(text).toContain("3,000 questions fail");
});
