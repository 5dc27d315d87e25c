import { join } from "node:path";
import { expect, test } from "vitest";
import { distil } from "../../src/suites/import/distil.js";
import { readLogs } from "../../src/suites/import/read-log.js";
import { scratch } from "../support/scratch.js";

const [DOMES, BANDS] = ["How many domes are open?", 'Which bands are "wide", by name?'];
const [COUNT, NAMES] = ["SELECT count(*)\nFROM domes", 'SELECT id, "name" FROM bands'];
const OTHER = "SELECT 0";

const json = (value) => JSON.stringify(value);
const jsonl = (records) => records.map(json).join("\n");
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const table = (cell) => (records) =>
  [
    Object.keys(records[0]).join(),
    ...records.map((record) =>
      Object.keys(records[0])
        .map((name) => cell(record[name] ?? ""))
        .join(),
    ),
  ].join("\n");
const csv = table((value) => quoted(typeof value === "string" ? value : json(value)));
/** Langfuse's table export writes each cell as JSON, and quotes it for CSV only if it has a comma or is no string. */
const langfuseCsv = table((value) =>
  typeof value === "string" && !value.includes(",") ? json(value) : quoted(json(value)),
);
const FORMATS = [
  ["json", json],
  ["jsonl", jsonl],
  ["csv", csv],
];

/** Each question with its query, and whether it is confirmed. */
async function imported(files, { chosen = {}, trustFeedback = true, questions = 99 } = {}) {
  const dir = scratch(files);
  const paths = Object.keys(files).map((name) => join(dir, name));
  const { sightings, notes } = await readLogs(paths, chosen, {
    size: { megabytes: 1, advice: { sentence: "" } },
    questions,
  });
  const queryIn = (text) => /^SELECT.*/s.exec(text)?.[0];
  const { added } = distil(sightings, [], { dialect: "duckdb", queryIn, trustFeedback });
  return { notes, found: added.map(({ question, sql, unconfirmed }) => [question, sql[0], unconfirmed === null]) };
}
const found = async (...given) => (await imported(...given)).found;

/** The first was voted up, and the second down. */
const VOTED = [
  [DOMES, COUNT, true],
  [BANDS, undefined, false],
];

const trace = (id, input, output, more) => ({
  id,
  timestamp: "2025-06-01T08:00:00.000Z",
  name: "chat",
  tags: [],
  input,
  output,
  ...more,
});
const TRACES = [
  trace("t1", json({ question: DOMES }), json({ sql: COUNT })),
  trace("t2", json({ args: [BANDS], kwargs: {} }), NAMES),
];

test.each([...FORMATS, ["csv", langfuseCsv]])(
  "Langfuse's table of traces, with a column for each score, as %s",
  async (type, write) => {
    const records = [
      { ...TRACES[0], output: COUNT, "user-feedback": [1], toxicity: [0] },
      { ...TRACES[1], "user-feedback": [1, 0], toxicity: null },
    ];
    expect(await imported({ [`t.${type}`]: write(records) })).toEqual({
      found: VOTED,
      notes: expect.arrayContaining([expect.stringContaining('Passed over the scores named "toxicity"')]),
    });
  },
);

const score = (traceId, value, more) => ({
  id: "s",
  traceId,
  name: "thumbs",
  source: "API",
  dataType: "NUMERIC",
  value,
  stringValue: null,
  ...more,
});

test.each([...FORMATS, ["json", (data) => json({ data, meta: { page: 1 } })]])(
  "Langfuse's scores join their traces, as %s",
  async (type, write) => {
    const files = {
      [`s.${type}`]: write([score("t1", 1), score("t2", 0), score("t9", 1)]),
      [`t.${type}`]: write(TRACES),
    };
    expect(await imported(files)).toEqual({
      found: VOTED,
      notes: expect.arrayContaining([expect.stringContaining("1 score of traces")]),
    });
  },
);

test.each([
  [
    "a category, whose number means nothing",
    [score("t1", 0, { dataType: "CATEGORICAL", stringValue: "good" })],
    COUNT,
    true,
  ],
  ["a boolean", [score("t1", 1, { dataType: "BOOLEAN", name: "user_rating" })], COUNT, true],
  [
    "a thumbs-up that is false",
    [score("t1", 0, { dataType: "BOOLEAN", name: "thumbs_up", stringValue: "False" })],
    undefined,
    false,
  ],
  ["a model's praise", [score("t1", 1, { source: "EVAL" })], COUNT, false],
  ["a model's doubt", [score("t1", 0.1, { source: "EVAL", name: "correctness" })], undefined, false],
  ["a score of something else", [score("t1", 1, { name: "hallucination" })], COUNT, false],
  [
    "a correction",
    [score("t1", 0, { dataType: "CORRECTION", name: "output", stringValue: json({ sql: OTHER }) })],
    OTHER,
    true,
  ],
  [
    "a subject",
    [{ name: "vote", dataType: "BOOLEAN", value: false, subject: { kind: "observation", id: "o", traceId: "t1" } }],
    undefined,
    false,
  ],
])("a score of Langfuse's with %s", async (_, scores, sql, confirmed) => {
  const expected = [[DOMES, sql, confirmed]];
  expect(await found({ "t.jsonl": jsonl([TRACES[0]]), "s.jsonl": jsonl(scores) })).toEqual(expected);
  expect(await found({ "t.json": json({ ...TRACES[0], scores, observations: [] }) })).toEqual(expected);
});

test("a score of another name counts once it is named", async () => {
  const files = {
    "t.jsonl": jsonl(TRACES),
    "s.jsonl": jsonl([score("t1", 1, { name: "qa" }), score("t2", 0, { name: "qa" })]),
  };
  expect(await found(files, { chosen: { feedback: "qa" } })).toEqual(VOTED);
  await expect(found(files, { chosen: { feedback: "ok" } })).rejects.toThrow('no record has "ok"');
  await expect(found({ "s.jsonl": files["s.jsonl"] })).rejects.toThrow("s.jsonl: it has feedback, and no questions");
});

test.each(FORMATS)("the steps of one of Langfuse's traces give one question, as %s", async (type, write) => {
  const step = (second, kind, input, output, parent = "o0") => ({
    ...{
      id: `o${second}`,
      trace_id: "t1",
      type: kind,
      parent_observation_id: parent,
      start_time: `2025-06-01 08:00:0${second}.000000`,
    },
    ...{ input: json(input), output: json(output), input_price: 1 },
  });
  const steps = [
    step(4, "GENERATION", [{ role: "user", content: "Put 7 into words." }], { role: "assistant", content: "Seven." }),
    step(3, "TOOL", { query: COUNT }, [[7]]),
    step(2, "GENERATION", [{ role: "user", content: "Write SQL for it." }], { content: OTHER }),
    step(1, "RETRIEVER", { query: "open domes" }, [{ question: BANDS, sql: NAMES }]),
    step(0, "SPAN", DOMES, "Seven.", ""),
  ];
  expect(await found({ [`o.${type}`]: write(steps), "s.json": json([score("t1", 1)]) })).toEqual([VOTED[0]]);
});

const run = (id, inputs, outputs, more) => ({
  id,
  trace_id: id,
  run_type: "chain",
  start_time: "2025-06-01T08:00:00",
  inputs,
  outputs,
  ...more,
});
const RUNS = [
  run("r1", { question: DOMES }, { query: COUNT, result: "[(7,)]" }),
  run("r2", { input: BANDS }, { output: NAMES }),
];

test.each([
  [
    { n: 1, avg: 1 },
    { n: 1, avg: 0 },
  ],
  [
    { n: 2, avg: 1 },
    { n: 5, avg: 0.8 },
  ],
  [
    { n: 2, avg: 4.5, min: 4 },
    { n: 4, avg: 4, min: 1 },
  ],
  [
    { n: 1, avg: null, values: { correct: 1 } },
    { n: 1, avg: null, values: { incorrect: 1 } },
  ],
])("LangSmith's runs with the votes %j and %j", async (...votes) => {
  const runs = RUNS.map((one, i) => ({ ...one, feedback_stats: { user_score: votes[i], latency: { n: 1, avg: 0 } } }));
  for (const [type, write] of FORMATS) expect(await found({ [`r.${type}`]: write(runs) })).toEqual(VOTED);
});

test("LangSmith's feedback joins a run by any of its steps", async () => {
  const child = run("r3", { prompt: "Answer this." }, {}, { trace_id: "r2", parent_run_id: "r2", run_type: "llm" });
  const feedback = [
    { run_id: "r1", key: "correctness", score: 0, correction: { sql: OTHER }, feedback_source: { type: "app" } },
    { run_id: "r3", key: "user_score", score: false, value: null, correction: null },
  ];
  expect(await found({ "r.jsonl": jsonl([child, ...RUNS]), "f.jsonl": jsonl(feedback) })).toEqual([
    VOTED[1],
    [DOMES, OTHER, true],
  ]);
});

test("runs that pandas wrote", async () => {
  const printed = {
    run_type: "chain",
    inputs: `{'question': 'What\\'s "open"?', 'dry': False}`,
    outputs: "{'sql': 'SELECT 1\\nFROM t', 'error': None}",
  };
  expect(await found({ "r.csv": csv([printed]) })).toEqual([[`What's "open"?`, "SELECT 1\nFROM t", false]]);
  const flat = (question, sql, vote) => ({
    "input.question": question,
    "outputs.sql": sql,
    "feedback.correctness": vote,
  });
  expect(await found({ "r.csv": csv([flat(DOMES, COUNT, 1), flat(BANDS, NAMES, 0)]) })).toEqual(VOTED);
});

const serialised = (name, kwargs) => ({
  lc: 1,
  type: "constructor",
  id: ["langchain", "schema", "messages", name],
  kwargs,
});
const CHATS = {
  "OpenAI's": [
    (content) => ({ role: "user", content }),
    (query) => ({ role: "assistant", content: null, tool_calls: [{ function: { arguments: json({ query }) } }] }),
  ],
  "Anthropic's": [
    (text) => ({ role: "user", content: [{ type: "text", text }] }),
    (sql) => ({ role: "assistant", content: [{ type: "tool_use", input: { sql } }] }),
  ],
  "Gemini's": [(text) => ({ role: "user", parts: [{ text }] }), (text) => ({ role: "model", parts: [{ text }] })],
  "LangChain's": [
    (content) => ({ type: "human", content }),
    (query) => ({ type: "ai", content: "", tool_calls: [{ args: { query } }] }),
  ],
  "LangChain's stored": [
    (content) => ({ type: "human", data: { content } }),
    (content) => ({ type: "ai", data: { content } }),
  ],
  "LangChain's serialised": [
    (content) => serialised("HumanMessage", { content }),
    (content) => serialised("AIMessage", { content }),
  ],
  "LangChain's short": [(content) => ["user", content], (content) => ["ai", content]],
};

test.each(Object.entries(CHATS))(
  "a query goes with the question that it answers, in %s messages",
  async (_, [user, bot]) => {
    const liked = { feedback_stats: { user_score: { n: 1, avg: 1 } } };
    const one = (record) => found({ "r.jsonl": json(record) });
    const [first, second] = [
      [user(DOMES), bot(COUNT)],
      [user(BANDS), bot(NAMES)],
    ];
    const earlier = [DOMES, COUNT, false];
    expect(await one(run("r", { messages: [[first[0]]] }, { messages: first }, liked))).toEqual([VOTED[0]]);
    expect(
      await one(run("r", { messages: [...first, second[0]] }, { messages: [...first, ...second] }, liked)),
    ).toEqual([earlier, [BANDS, NAMES, false]]);
    expect(await one(run("r", { messages: [...first, second[0]] }, null, liked))).toEqual([
      earlier,
      [BANDS, undefined, false],
    ]);
    expect(await one({ messages: [...first, ...second], feedback: "up" })).toEqual([earlier, [BANDS, NAMES, false]]);
  },
);

const TRAINING = [
  { id: "1-sql", question: DOMES, content: COUNT, training_data_type: "sql" },
  { id: "2-ddl", question: null, content: "CREATE TABLE domes (id INT)", training_data_type: "ddl" },
  { id: "3-doc", question: "", content: "A dome is open at night.", training_data_type: "documentation" },
];
const byColumn = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, { ...rows.map((row) => row[name]) }]));
const item = (status, question) => ({
  id: question,
  status,
  input: json({ question }),
  expectedOutput: json(COUNT),
  datasetName: "gold",
});

test.each([
  ...FORMATS.map(([type, write]) => [
    "Langfuse's dataset items",
    type,
    write([item("ACTIVE", DOMES), item("ARCHIVED", BANDS)]),
  ]),
  ...FORMATS.map(([type, write]) => [
    "LangSmith's examples",
    type,
    write([{ dataset_id: "d", inputs: { ask: DOMES }, outputs: { answer: COUNT } }]),
  ]),
  ...FORMATS.map(([type, write]) => ["Vanna's training data", type, write(TRAINING)]),
  ["Vanna's training data by column", "json", json(byColumn(TRAINING))],
  ["Vanna's training data from its server", "json", json({ type: "df", id: "training_data", df: json(TRAINING) })],
])("%s as %s are confirmed only on trust", async (_, type, content) => {
  expect(await found({ [`d.${type}`]: content })).toEqual([VOTED[0]]);
  expect(await found({ [`d.${type}`]: content }, { trustFeedback: false })).toEqual([[DOMES, COUNT, false]]);
});

test("a dataset that was downloaded as CSV has a column for each key", async () => {
  expect(await found({ "d.csv": csv([{ input_question: DOMES, output_sql: COUNT }]) })).toEqual([
    [DOMES, COUNT, false],
  ]);
});

test("an example does not bring back a query that was voted down", async () => {
  const log = jsonl([{ question: DOMES, sql: COUNT, feedback: "down" }]);
  expect(await found({ "l.jsonl": log, "v.json": json(TRAINING) })).toEqual([[DOMES, undefined, false]]);
});

test("neither SQL nor JSON that was cut short becomes a question", async () => {
  const history = [COUNT, "show tables", "insert into domes values (1)"];
  for (const name of ["query", "text", "user_query"])
    await expect(found({ "h.csv": csv(history.map((sql) => ({ at: 1, [name]: sql }))) })).rejects.toThrow(
      `h.csv: "${name}" holds SQL, and no field holds a question`,
    );
  const mixed = [NAMES, DOMES, '{"question": "How ma'].map((input) => ({ input }));
  expect(await found({ "l.jsonl": jsonl(mixed) })).toEqual([[DOMES, undefined, false]]);
  expect(await found({ "l.csv": csv([{ user_query: COUNT, prompt: DOMES }]) })).toEqual([[DOMES, undefined, false]]);
});

test("a log with too many questions is refused before the rest of it is read", async () => {
  const log = `${["question", ...Array.from({ length: 4 }, (_, i) => `Dome ${i}?`)].join("\n")}\n"open`;
  await expect(found({ "l.csv": log }, { questions: 3 })).rejects.toThrow(
    "l.csv: there are more than 3 different questions",
  );
  expect(await found({ "l.jsonl": jsonl(Array(9).fill({ question: DOMES })) }, { questions: 1 })).toHaveLength(1);
});

test("a score is not held against another question that has its id", async () => {
  const call = (id, input, output) => ({ id, input, output });
  const { found, notes } = await imported({
    "may.jsonl": jsonl([call("1", DOMES, COUNT)]),
    "june.jsonl": jsonl([call("1", BANDS, NAMES)]),
    "scores.jsonl": jsonl([{ id: "s", traceId: "1", name: "user-feedback", value: 1, dataType: "BOOLEAN" }]),
  });
  expect(found).toEqual([
    [DOMES, COUNT, false],
    [BANDS, NAMES, false],
  ]);
  expect(notes).toContainEqual(expect.stringMatching(/1 score of ids that several questions have/));
});

test.each([
  ["02/06/2025 08:00", "13/05/2025 08:00"],
  ["06/02/2025 8:00 AM", "05/13/2025 8:00 PM"],
  ["02.06.2025", "03.05.2025"],
  ["2025/06/02", "2025/05/13"],
  ["2 Jun 2025", "May 13, 2025"],
])("the latest correction is told by times that a spreadsheet wrote, such as %s", async (late, early) => {
  const log = [
    { question: DOMES, correction: COUNT, time: late },
    { question: DOMES, correction: OTHER, time: early },
  ];
  expect(await found({ "log.csv": csv(log) })).toEqual([[DOMES, COUNT, false]]);
});

test("Vanna's examples are known under headings that were retyped, and a log with no records is refused", async () => {
  const data = csv([{ Question: DOMES, Content: COUNT, "Training Data Type": "SQL" }]);
  expect(await found({ "v.csv": data })).toEqual([[DOMES, COUNT, true]]);
  await expect(found({ "v.csv": "question,content\n" })).rejects.toThrow("v.csv: the log has no records.");
});
