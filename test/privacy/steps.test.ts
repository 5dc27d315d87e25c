import { expect, test } from "vitest";
import { stepsField } from "../../src/agent/steps.js";
import { openScreen } from "../../src/app/project/screen.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { keptSteps } from "../../src/runs/attempt/kept-steps.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";

const M = "[masked]";
const ran = (sql, more) => ({ tool: "run_sql", sql, ...more });
const BADGES = ran("SELECT badge FROM observers", { output: "B-7731, Ida Lund" });
const HIDDEN = { ...BADGES, output: M };

/** What is reported, and what is kept if that differs. */
const CASES = [
  [[ran("SELECT DISTINCT sky FROM exposures", { output: "Clear, Hazy", rows: 2 })]],
  [[ran("SELECT COUNT(badge) FROM observers o JOIN domes d ON o.id=d.id WHERE site = 'Paranal'", { output: "0" })]],
  [[ran("SELECT id / 0 FROM domes", { error: "Cannot divide 7731" })]],
  [[BADGES], [HIDDEN]],
  ...["SELECT * FROM observers", "SELECT 1; SELECT badge FROM observers", "DESCRIBE domes", "SELECT a FROM b"].map(
    (sql) => [[ran(sql, { output: "B-7731", rows: 2 })], [ran(sql, { output: M, rows: 2 })]],
  ),
  [
    [ran("SELECT id FROM observers WHERE badge IN ('B-7731', 9902) -- for Ida", { output: "B-7731 is 1" })],
    [ran(`SELECT id FROM observers WHERE badge IN ('${M}', '${M}') -- for ${M}`, { output: `${M} is 1` })],
  ],
  [
    [BADGES, ran("SELECT id AS ida_lund FROM domes WHERE site IN ('Ida Lund', 'La Silla') LIMIT 773")],
    [HIDDEN, ran(`SELECT id AS masked FROM domes WHERE site IN ('${M}', 'La Silla') LIMIT 773`)],
  ],
  [[ran("CALL find('Ida Lund', 'domes')")], [ran(`CALL find('${M}', 'domes')`)]],
  [
    [ran("SELECT id FROM observers WHERE CAST(badge AS INT) IS NULL", { error: "Invalid value Ida Lund: B-7731" })],
    [ran("SELECT id FROM observers WHERE CAST(badge AS INT) IS NULL", { error: `Invalid value ${M}` })],
  ],
  [
    [{ tool: "Find Ida", input: '{"who":"ida lund","in":"hazy observers"}', output: "B-7731", error: "ida left" }],
    [{ tool: `Find ${M}`, input: `{"who":"${M}","in":"hazy observers"}`, output: M, error: M }],
  ],
  [
    [ran("SELECT site FROM domes WHERE site = 'a@example.com'", { output: "a@example.com password=hunter2222" })],
    [ran(`SELECT site FROM domes WHERE site = '${M}'`, { output: `${M} password=[redacted]` })],
  ],
  [
    [{ tool: "search", input: "seeing of Ida", output: "domes", recorded: true }],
    [{ tool: "search", input: `seeing of ${M}`, output: "domes", recorded: true }],
  ],
  [
    [BADGES, { tool: "search", input: "domes of ida", recorded: true }],
    [HIDDEN, { tool: "search", input: `domes of ${M}`, recorded: true }],
  ],
];

test("steps are masked by what they read, stay so when masked again, and are of a bounded size", async () => {
  const workspace = await observatory({ catalog: column("observers.badge", { tags: ["pii"] }) });
  const { settings, catalog } = workspace;
  const privacy = await Privacy.on(await workspace.warehouse(), await catalog.read(), settings.privacy);
  const keep = (steps) => keptSteps(steps, "How many were hazy?", privacy);
  for (const [given, kept = given] of CASES) {
    expect.soft(await keep(given)).toEqual(kept);
    expect.soft(await keep(kept)).toEqual(kept);
  }

  const long = `SELECT sky FROM exposures${" ".repeat(6000)} UNION SELECT badge FROM observers`;
  expect(JSON.stringify(await keep([ran(long, { output: "B-7731" })]))).not.toContain("7731");
  const many = await keep(Array(300).fill(ran("SELECT sky FROM exposures", { output: "Clear ".repeat(2000) })));
  expect(many).toHaveLength(100);
  expect(JSON.stringify(many).length).toBeLessThan(70_000);
});

test("steps are read as frameworks log them, and one that does not fit is left out", () => {
  const sql = "SELECT sky FROM exposures";
  const given = [
    { tool: "db", input: { query: sql }, output: [], error: false, recorded: true },
    7,
    {},
    { rows: -1, sql },
    { rows: "2" },
  ];
  expect(stepsField.parse(given)).toEqual([
    { tool: "db", sql, output: "[]", rows: 0 },
    { tool: "step", sql },
    { tool: "step", rows: 2 },
  ]);
  expect(stepsField.parse("three")).toBeUndefined();
});

test("a file's steps are stored and re-scored, and a column that is tagged later hides them", async () => {
  const workspace = await observatory();
  const steps = [BADGES, ran("SELECT id FROM observers WHERE badge = 'B-9902'", { output: "2" })];
  const one = { question: "One?", sql: "SELECT 1", answer: "SELECT 1" };
  const run = await runQuestions(workspace, [
    { ...one, says: { steps } },
    { ...one, question: "Once more?" },
  ]);
  const stepsOf = ({ results }) => results.map((result) => result.steps);
  expect(stepsOf(run)).toEqual([steps, undefined]);
  expect(stepsOf(await rescore(workspace, run.id, {}))).toEqual([steps, undefined]);
  expect(stepsOf(await (await openScreen(workspace)).run(run))).toEqual([steps, undefined]);

  await describeIn(workspace, column("observers.badge", { tags: ["pii"] }));
  const hidden = [[HIDDEN, ran(`SELECT id FROM observers WHERE badge = '${M}'`, { output: "2" })], undefined];
  const screen = await openScreen(workspace);
  expect(stepsOf(await screen.run(run))).toEqual(hidden);
  expect(JSON.stringify(screen.result(run.results[0], []))).not.toMatch(/7731|9902/);
  expect(stepsOf(await rescore(workspace, run.id, {}))).toEqual(hidden);
});
