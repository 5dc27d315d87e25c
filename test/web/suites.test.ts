import { join } from "node:path";
import { expect, test } from "vitest";
import { markRows } from "../../src/reports/pages/marked-rows.js";
import { readSuite } from "../../src/suites/read-suite.js";
import { clientOf } from "../support/api.js";
import { CLEAR, SPAN, VALUES } from "../support/healing.js";
import { scratch } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { digestIn, idIn } from "../support/web-user.js";

const SUITE = `tolerance: 1%
questions:
  - { id: "007", question: "Größe: 'yes'?", rows: [[1, 2.0, "3", null, true, 12345678901234567890]], ordered: true }
  - { id: ../up, question: Two ways?, sql: ["SELECT 1\\n-- one", SELECT 2], paraphrases: [Either?], tags: [a, b], holdout: true }
  - { question: Unknown?, unanswerable: true }
`;

const read = async (text) =>
  (await readSuite(join(scratch({ "suite.yaml": text }), "suite.yaml"), { maxQuestions: 9, maxMegabytes: 1 }))
    .questions;

test("a suite downloads as it was uploaded, and an edit keeps what the form does not show", async () => {
  const user = await (await openSite({ filled: false, jobs: false })).operator();
  const { path } = await user.submit("/suites", { file: new File([SUITE], "mine.yaml") });
  const downloaded = async () => read((await user.get(`${path}/download`)).html);
  const [first, second, third] = await read(SUITE);
  expect(await downloaded()).toEqual([first, second, third]);

  await user.submit(`${path}/question`, { id: "007", question: "Reworded?", sql0: "" });
  await user.submit(`${path}/question`, {
    id: "../up",
    question: second.question,
    sql0: "SELECT 3",
    sql1: "",
    tags: "c",
  });
  await user.submit(`${path}/question/delete`, { id: third.id });
  await user.submit(`${path}/question`, { question: "New?", sql0: "SELECT 4", holdout: "on" });
  expect(await downloaded()).toMatchObject([
    { ...first, question: "Reworded?" },
    { sql: ["SELECT 3"], tags: ["c"], holdout: false, tolerance: { relative: 0.01 } },
    { question: "New?", holdout: true },
  ]);
});

test("a form keeps what was typed, and shows the error beside the field and no path of the server's", async () => {
  const user = await (await openSite()).operator();
  const bad = await user.submit("/suites", {
    name: "Kept",
    file: new File(["questions:\n  - sql: SELECT 1\n"], "bad.yaml"),
  });
  expect([bad.status, bad.html]).toEqual([
    422,
    expect.stringMatching(/value="Kept".*id="field-file-error">bad.yaml:2: &#34;question&#34; is missing/s),
  ]);
  const { path } = await user.submit("/suites", { name: "Empty", empty: "1" });
  expect((await user.submit("/suites", { name: "Empty", empty: "1" })).text).toContain("already");
  expect(
    (await user.submit(`${path}/question`, { question: "Kept?", sql0: "SELECT 1", unanswerable: "on" })).html,
  ).toMatch(/Kept\?<\/textarea>.*field-sql0-error.*checked/s);
  expect((await user.submit(`${path}/question`, { question: "Gone?", sql0: "DROP TABLE domes" })).status).toBe(422);
  expect((await user.submit(`${path}/run`)).text).toContain("has no questions yet");
  await user.submit(`${path}/question`, { question: "Broken?", sql0: "SELECT nope FROM domes" });
  expect((await user.submit(`${path}/check`)).text).toContain('"Broken?" The expected query failed');
});

test("a page leaves out the command that an error offers to a terminal, and the API keeps it", async () => {
  const user = await (await openSite({ filled: false, jobs: false })).operator();
  const { text } = await user.get("/runs/run-0");
  expect([text.includes("There is no run run-0."), text.includes("metamend runs")]).toEqual([true, false]);
  expect((await (await clientOf(user)).call("/runs/run-0")).body.error.message).toBe(
    'There is no run run-0. "metamend runs" lists them.',
  );
});

test("an answer is marked wrong, healed with one button, and saved to a suite", async () => {
  const user = await (await openSite()).operator();
  const asked = await user.submit("/ask", { question: "What is the total span in minutes?" });
  const post = (page, action, form) =>
    user.submit(`${page.path.replace("/ask", "/runs")}/${action}`, { id: "ask", ...form });
  expect((await post(asked, "question/wrong")).text).toContain("A person marked the answer wrong");
  expect((await post(asked, "question/wrong", { sql: "SELECT nothing" })).html).toMatch(
    /SELECT nothing<\/textarea>.*The expected query failed/s,
  );
  const sql = "SELECT SUM(span) / 60 FROM exposures";
  const wrong = await post(asked, "question/wrong", { sql });
  expect(wrong.text).toMatch(/does not give its unit.*Draft a fix/);
  expect((await post(wrong, "heal")).text).toMatch(/Stored in seconds.*effective/);
  expect((await post(wrong, "question/save", { expected: sql, name: "Kept" })).text).toMatch(
    /Kept 1 question.*SELECT SUM/,
  );
});

test.each([
  [
    "a changed cell, in other columns",
    "rows",
    [
      ["a", 1],
      ["b", 2],
    ],
    [
      [2, "b"],
      [9, "a"],
    ],
    [1, 0],
    [[1], [9]],
  ],
  [
    "a missing row",
    "rows",
    [
      ["a", 1],
      ["b", 2],
    ],
    [["b", 2]],
    [0, 1],
    [["a", 1], []],
  ],
  [
    "a repeated row",
    "duplicates",
    [["a", 1]],
    [
      ["a", 1],
      ["a", "1.0"],
    ],
    [0, 1],
    [[], ["a", "1.0"]],
  ],
  [
    "another order",
    "order",
    [["a"], ["b"], ["c"]],
    [["a"], ["c"], ["b"]],
    [0],
    [
      ["b", "c"],
      ["c", "b"],
    ],
  ],
  ["a missing column", "columns", [["a", 1]], [["a"]], [0, null], [[1], []]],
])("results side by side mark %s", (_, kind, wanted, got, columns, marked) => {
  const preview = (rows) => ({ columns: rows[0], rows, rowCount: rows.length });
  const { expected, actual } = markRows({
    expected: preview(wanted),
    result: preview(got),
    difference: { kind, columns, examples: [] },
  });
  expect(
    [expected, actual].map(({ rows }) => rows.flat().flatMap(({ value, differs }) => (differs ? value : []))),
  ).toEqual(marked);
});

test("asking a held-out question heals nothing, and does not keep a proposal from its trial", async () => {
  const user = await (await openSite()).operator();
  const { path } = await user.submit("/suites", {
    file: new File([JSON.stringify([CLEAR, { ...SPAN, holdout: true }])], "mine.json"),
  });
  await user.submit(`${path}/run`);
  const { text } = await user.submit("/ask", { ...SPAN, question: SPAN.question.toLowerCase() });
  expect([text.includes("fail held out"), text.includes("Draft a fix")]).toEqual([true, false]);
  expect(
    (await user.submit("/catalog/propose", { table: "exposures", column: "sky", text: "Such as 'Clear'." })).text,
  ).toContain("Trial effective");
});

test("an edit keeps its place in the queue, must change something, and is not lost to a conflict", async () => {
  const user = await (await openSite()).operator();
  const { path } = await user.submit("/suites", { file: new File([JSON.stringify([CLEAR, SPAN])], "mine.json") });
  const queue = await user.submit(`${(await user.submit(`${path}/run`)).path}/heal`);
  const first = await user.get(`/review/${idIn(queue, "p")}`);
  const edit = (text) => user.submit(`${first.path}/edit`, { digest: digestIn(first), text });
  expect((await edit(VALUES)).text).toContain("the draft as it stands");
  expect((await edit("Such as 'Clear'.")).text).toContain("1 of 2");
  expect(await edit("Typed too late.")).toMatchObject({
    status: 409,
    text: expect.stringContaining("Typed too late."),
  });
});
