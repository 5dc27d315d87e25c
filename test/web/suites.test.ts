import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { markRows } from "../../src/reports/pages/marked-rows.js";
import { readSuite } from "../../src/suites/read-suite.js";
import { clientOf } from "../support/api.js";
import { CLEAR, SPAN, VALUES } from "../support/healing.js";
import { observatory } from "../support/observatory.js";
import { scratch, shared } from "../support/scratch.js";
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

test("taking a mark back leaves the answer as it was, withdraws its draft, and lets its query be kept", async () => {
  const workspace = await observatory();
  const user = await (await openSite({ workspace })).operator();
  const asked = await user.submit("/ask", { question: "What is the total span in minutes?" });
  const post = (action, form) =>
    user.submit(`${asked.path.replace("/ask", "/runs")}/${action}`, { id: "ask", ...form });
  const result = async () => ({ ...(await workspace.runs.load()).results[0], attempts: [], milliseconds: 0 });
  const before = await result();
  expect((await post("question/wrong", { sql: "SELECT SUM(span) / 60 FROM exposures" })).text).toContain(
    "Take the mark back",
  );
  await post("heal");
  const [draft] = await workspace.proposals.open();
  const page = await post("question/unmark");
  expect([page.text.includes("Mark it wrong"), await result()]).toEqual([true, before]);
  const { text } = await user.get(`/review/${draft.id}`);
  expect([text.includes("no longer marked wrong"), text.includes("Draft it again")]).toEqual([true, false]);
  expect((await user.get("/audit")).text).toMatch(/unmarked.*marked.wrong/);
  expect((await post("question/unmark")).text).toContain("This answer is not marked wrong.");
  expect((await post("question/save", { expected: before.sql, name: "Kept" })).text).toContain("Kept 1 question");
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
  [
    "nothing where no row is shared",
    "rows",
    [
      ["a", 3],
      ["b", 2],
    ],
    [
      ["x", 3],
      ["y", 7],
    ],
    [0, 1],
    [[], []],
  ],
  [
    "no pair of rows that share only a figure",
    "rows",
    [
      ["a", 3],
      ["b", 2],
    ],
    [
      ["x", 3],
      ["b", 5],
    ],
    [0, 1],
    [
      ["a", 3, 2],
      ["x", 3, 5],
    ],
  ],
  [
    "the labels, where every figure agrees",
    "rows",
    [
      ["a", 3],
      ["b", 2],
    ],
    [
      ["A1", 3],
      ["B1", 2],
    ],
    [0, 1],
    [
      ["a", "b"],
      ["A1", "B1"],
    ],
  ],
  [
    "nothing by a masked cell",
    "rows",
    [
      ["[masked]", 3],
      ["[masked]", 2],
    ],
    [
      ["[masked]", 8],
      ["[masked]", 9],
    ],
    [0, 1],
    [[], []],
  ],
])("results side by side mark %s", (_, kind, wanted, got, columns, marked) => {
  const preview = (rows) => ({ columns: rows[0].map(String), rows, rowCount: rows.length });
  const { expected, actual } = markRows({
    expected: preview(wanted),
    result: preview(got),
    difference: { kind, columns, examples: [] },
  });
  expect(
    [expected, actual].map(({ rows }) => rows.flat().flatMap(({ value, differs }) => (differs ? value : []))),
  ).toEqual(marked);
});

test("an id is not taken for a wrong figure, nor a rounded figure for a changed one", () => {
  const marked = (columns, rows, difference) => {
    const expected = {
      columns: ["name", "revenue"],
      rows: [
        ["a", 1.25],
        ["b", 2],
      ],
      rowCount: 2,
    };
    const { actual } = markRows({ expected, result: { columns, rows, rowCount: rows.length }, difference });
    return actual.rows.flat().filter(({ differs }) => differs);
  };
  expect(
    marked(
      ["shop_id", "name"],
      [
        [7, "a"],
        [8, "b"],
      ],
      { kind: "rows", columns: [1, 0], changed: 2 },
    ),
  ).toEqual([]);
  expect(marked(["name", "total"], [["a", 1.2504]], { kind: "rows", columns: [0, 1], changed: 0, missing: 1 })).toEqual(
    [],
  );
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

describe("keeping a suite", () => {
  const site = shared(async () => ({ user: await (await openSite()).operator() }));
  const upload = (name, questions) =>
    site.user.submit("/suites", { file: new File([JSON.stringify(questions)], `${name}.json`) });
  const numbers = (amount) =>
    Array.from({ length: amount }, (_, i) => ({ question: `Number ${i + 1}?`, sql: "SELECT 1" }));
  const undo = ({ html }) =>
    site.user.submit("/suites/restore", { deleted: /name="deleted" value="([^"]+)"/.exec(html)[1] });

  test("a suite with nothing to run has no Run button on any page", async () => {
    const { user } = site;
    const empty = await user.submit("/suites", { name: "Empty", empty: "1" });
    const waiting = await upload("waiting", [{ ...CLEAR, unconfirmed: true }]);
    const emptied = await upload("emptied", [{ id: "only", ...CLEAR }]);
    const run = await user.submit(`${emptied.path}/run`);
    await user.submit(`${emptied.path}/question/delete`, { id: "only" });
    for (const path of ["/", "/suites", empty.path, waiting.path, emptied.path, `${run.path}/question?id=only`])
      expect((await user.get(path)).html, path).not.toMatch(/action="\/suites\/[^"]+\/run"/);
    expect(waiting.text).toContain("Runs leave out 1 question");
  });

  test("the page that follows a saved or deleted question is the one that has it", async () => {
    const { user } = site;
    const { path } = await upload("long", numbers(60));
    expect((await user.submit(`${path}/question`, { question: "Number 61?", sql0: "SELECT 1" })).text).toMatch(
      /Number 61\? SELECT 1 The question is saved.*Page 2/,
    );
    expect((await user.submit(`${path}/question/delete`, { id: "q55" })).text).toMatch(/Number 54\?.*Page 2/);
  });

  test("deleting a question or a suite can be undone, and each comes back as it was", async () => {
    const { user } = site;
    const { path } = await user.submit("/suites", { name: "Whole", file: new File([SUITE], "whole.yaml") });
    const download = async () => (await user.get(`${path}/download`)).html;
    const before = await download();
    const deleted = await user.submit(`${path}/question/delete`, { id: "../up" });
    expect([deleted.text, await download()]).toEqual([
      expect.stringContaining("Deleted “Two ways?”. Undo"),
      expect.not.stringContaining("Two ways?"),
    ]);
    await undo(deleted);
    expect([await download(), (await undo(deleted)).text]).toEqual([
      before,
      expect.stringContaining("restored already"),
    ]);

    const gone = await user.submit(`${path}/delete`);
    expect((await user.get(path)).status).toBe(404);
    await user.submit("/suites", { name: "Whole", empty: "1" });
    expect([(await undo(gone)).text, await download()]).toEqual([
      expect.stringContaining("Whole (2) 3 questions"),
      before,
    ]);
  });

  test("an answer is kept once, in a suite that is there or in a new one", async () => {
    const { user } = site;
    const { path } = await upload("bare", [{ question: "how many domes are there" }]);
    const asked = await user.submit("/ask", { question: "How many domes are there?" });
    const keep = (form) =>
      user.submit(`${asked.path.replace("ask", "runs")}/question/save`, {
        id: "ask",
        suite: path.split("/").at(-1),
        expected: "SELECT 3",
        ...form,
      });
    expect(asked.text).toContain("Or a new suite's name");
    for (const name of ["", "Fresh"]) {
      expect((await keep({ name })).text).toMatch(
        new RegExp(`${name || "bare"} 1 question.*SELECT 3 The question is saved`),
      );
      expect((await keep({ name })).text).toMatch(/ 1 question.*has this question already/);
    }
    expect(await keep({ expected: "SELECT 4" })).toMatchObject({
      status: 422,
      text: expect.stringContaining("another expected answer"),
    });
    expect(
      (await user.submit(`${path}/question`, { question: "How many domes are there", sql0: "SELECT 4" })).status,
    ).toBe(422);
  });

  test.each(["DROP TABLE domes", "WITH old AS (SELECT 1) DELETE FROM domes", "Ask Vera"])(
    "every way of saving a question refuses %s as its expected query",
    async (sql) => {
      const { user } = site;
      const { path } = await upload(sql, numbers(1));
      const { path: run } = await user.submit(`${path}/run`);
      const replies = [
        await user.submit(`${path}/question`, { question: "Gone?", sql0: sql }),
        await user.submit(`${run}/question/save`, { id: "q1", expected: sql, name: "Refused" }),
        await user.submit("/ask", { question: "Gone?", sql }),
        await upload("Refused", [{ question: "Gone?", sql }]),
        await (await clientOf(user, "run")).call("/suites", {
          name: "Refused",
          questions: [{ question: "Gone?", sql }],
        }),
      ];
      expect(replies.map(({ status }) => status)).toEqual([422, 422, 422, 422, 400]);
      expect((await user.get("/suites")).text).not.toContain("Refused");
    },
  );
});
