import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importSuite } from "../../src/app/suites/import-suite.js";
import { loadSuite } from "../../src/app/suites/load-suite.js";
import { cli } from "../support/cli.js";
import { observatory } from "../support/observatory.js";
import { savedForms } from "../support/saved-forms.js";
import { scratch } from "../support/scratch.js";
import { sharedObservatory } from "./shared-observatory.js";

const jsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");

const shared = sharedObservatory({ API_KEY: "sk-0123456789" });

async function from(log, { name = "log.jsonl", suite, ...options } = {}) {
  const dir = scratch({ [name]: Array.isArray(log) ? jsonl(log) : log, ...(suite && { "suite.yaml": suite }) });
  const out = join(dir, "suite.yaml");
  const outcome = await importSuite(shared(), [join(dir, name)], { out, ...options });
  return { ...outcome, text: readFileSync(out, "utf8"), questions: (await loadSuite(shared(), out)).questions };
}

test("the best evidence gives the expected query, and only a correction counts as confirmed", async () => {
  const [one, two] = ["SELECT 1", "SELECT 2"];
  for (const [records, sql, doubt] of [
    [[{ sql: one }], [one], /bot's own query/],
    [[{ sql: one, feedback: "👍🏽" }, { sql: two }], [one], /A user liked/],
    [[{ sql: one, feedback: "thumbs_down" }, { sql: "select  1;" }], [], /marked wrong\. Give/],
    [
      [
        { sql: one, feedback: false },
        { sql: one, feedback: true },
      ],
      [one],
      /disagree/,
    ],
    [
      [
        { sql: one, feedback: "up" },
        { sql: one, corrected_sql: `Use:\n\`\`\`sql\n${two}\n\`\`\`` },
      ],
      [two],
      /^null$/,
    ],
    [
      [
        { correction: one, time: "2025-02-01" },
        { correction: two, time: "2025-01-01" },
      ],
      [one],
      /different ways/,
    ],
    [[{ sql: one, correction: "Leave out tests" }], [], /"Leave out tests"/],
    [[{ sql: one, correction: "Select only open orders from last year" }], [], /"Select only open/],
    [[{ sql: one, feedback: "down", corrected_sql: "select 1" }], [], /marked wrong/],
    [[{ sql: one, retrieval: { score: 0.9 } }], [one], /bot's own query/],
    [[{ sql: one, thumbs_up: false, thumbs_down: true }], [], /marked wrong/],
    [[{ sql: one, rating: 1 }, { rating: 0 }], [], /marked wrong/],
    [
      [
        { sql: one, corrected_sql: null },
        { generated_sql: one, correction: two },
      ],
      [two],
      /^null$/,
    ],
    [[{ sql: "DELETE FROM bands", feedback: "up" }], [], /no read-only query/],
  ]) {
    const { questions } = await from(
      records.map((record, i) => ({ question: i ? " how MANY bands" : "How many bands?", ...record })),
    );
    expect(questions).toMatchObject([{ id: "bands", question: "How many bands?", sql }]);
    expect(String(questions[0].unconfirmed)).toMatch(doubt);
  }
});

test("wordings that people accepted one query for become paraphrases, and others stay apart", async () => {
  const log = [
    ["Frames > 5?", 5],
    ["Over five frames?", 4],
    ["Frames < 5?", 3],
    ["Frames = 5?", 1],
  ];
  const { questions } = await from(
    log.map(([prompt, rating]) => ({ prompt, rating, response: "SELECT 1" })),
    { trustFeedback: true },
  );
  expect(questions.map(({ paraphrases, sql, unconfirmed }) => [paraphrases, sql.length, unconfirmed !== null])).toEqual(
    [
      [["Over five frames?"], 1, false],
      [[], 1, true],
      [[], 0, true],
    ],
  );
  expect(new Set(questions.map(({ id }) => id)).size).toBe(3);
});

test("nested fields are found, or named", async () => {
  const log = [
    { event: "start" },
    { request: { prompt: "Bands?", body: "Domes?" }, reply: { sql: "SELECT 1" }, feedback: { value: -1 } },
  ];
  const found = await from(JSON.stringify({ total: 2, rows: log }), { name: "export.json" });
  expect([found.questions[0].question, found.questions[0].sql]).toEqual(["Bands?", []]);
  expect(found.notes[1]).toContain("Passed over 1 record with no question");
  expect((await from(log, { field: ["question=request.body"] })).questions[0].question).toBe("Domes?");
  await expect(from([{ a: 1 }])).rejects.toThrow('no field holds a question. It has "a". Name it with --field');
});

test("a chat gives each of its turns, and a cut line is passed over and named", async () => {
  const messages = [
    ["system", "Be good."],
    ["user", "Bands?"],
    ["assistant", "```sql\nSELECT 1\n```"],
    ["user", "And now?"],
  ];
  const { questions, notes } = await from(
    `${jsonl([{ messages: messages.map(([role, content]) => ({ role, content })) }])}\n{"messa`,
  );
  expect(questions).toMatchObject([
    { question: "Bands?", sql: ["SELECT 1"] },
    { follows: "bands", sql: [] },
  ]);
  expect(notes[1]).toMatch(/Passed over 1 line .*log\.jsonl:2/);
});

test("a spreadsheet reads the same however it was saved", async () => {
  const rows = [
    ["User Question", "Generated SQL", "Thumbs"],
    ["Café; or, tea?", "SELECT 1, 2", "up"],
    ["Domes?", "SELECT 3", "down"],
  ];
  const texts = [];
  for (const content of Object.values(savedForms(rows))) texts.push((await from(content, { name: "log.csv" })).text);
  expect([new Set(texts).size, texts[0]]).toEqual([1, expect.stringContaining("sql: SELECT 1, 2")]);
});

test("records with personal or secret values are left out, and named by their line", async () => {
  const { text, notes } = await from([
    { question: "What did owl@example.com see?" },
    { question: "Whose is it?", sql: "SELECT id FROM observers WHERE email LIKE 'lark%'" },
    { question: "Is sk-0123456789 mine?" },
    { question: "Bands?", tags: ["owl@example.com", "night"], feedback: "Write to owl@example.com" },
  ]);
  expect(text + notes.join()).not.toMatch(/owl|lark|sk-/);
  expect(text).toContain("night");
  expect(notes[2]).toMatch(/Left out 3 records .*log\.jsonl:1/);
});

test("questions that differ in a unit or a sign stay apart", async () => {
  const asked = ["Over $10?", "Over €10?", "Over 10%?", "Over 10?", "Who knows C#?", "Who knows C?"];
  const { questions } = await from(asked.map((question) => ({ question })));
  expect(questions.map(({ question }) => question)).toEqual(asked);
});

test.each([
  "# Ours\nquestions:\n    - id: '007'   # keep\n      question: Bands?\n      sql: |\n        SELECT 1.0\nstrict: true\n",
  "- {id: '007', question: Bands?} # keep",
  "# keep\nquestions: [{id: '007', question: Bands?}]\n",
])("adds to a suite without changing what it has: %j", async (suite) => {
  const { text, questions, known, notes } = await from(
    [
      { question: "bands", correction: "SELECT 2" },
      { question: "Domes?", sql: "SELECT\n  3" },
    ],
    { suite },
  );
  expect([questions.map(({ id }) => id), questions[1].sql, known]).toEqual([["007", "domes"], ["SELECT\n  3"], 1]);
  expect([text.includes("# keep"), notes[1]]).toEqual([true, expect.stringContaining('corrects "007"')]);
});

test("takes the catalog's saved queries, and a second import adds nothing", async () => {
  const queries = [
    { name: "Band count", description: "How many bands are there?", sql: "SELECT COUNT(*) FROM bands" },
    { sql: "SELECT 1" },
  ];
  const { dir } = (await observatory({ catalog: { tables: [{ name: "bands", queries }] } })).place;
  const { json } = cli(dir);
  const { value } = await json("suite", "import", "--saved-queries");
  expect(value).toMatchObject({
    added: [{ question: "How many bands are there?" }],
    notes: ["Passed over 1 saved query with no title."],
  });
  expect((await json("suite", "import", "--saved-queries")).value).toMatchObject({ added: [], known: 1 });
  expect((await json("run", "suite.yaml", "--unconfirmed")).value.summary.pass).toBe(1);
});
