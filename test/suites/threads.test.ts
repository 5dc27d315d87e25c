import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { importSuite } from "../../src/app/suites/import-suite.js";
import { loadSuite } from "../../src/app/suites/load-suite.js";
import { writeFiles } from "../support/folders.js";
import { scratch } from "../support/scratch.js";
import { sharedObservatory } from "./shared-observatory.js";

const shared = sharedObservatory();
const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const at = (minute) => `2025-03-01T10:${String(minute).padStart(2, "0")}:00Z`;

/** Each question as the path of its conversation, with its clarification and its query. */
async function imported(log, { dir = scratch(), name = "log.jsonl", ...options } = {}) {
  writeFiles(dir, { [name]: typeof log === "string" ? log : lines(log) });
  const out = join(dir, "suite.yaml");
  const result = await importSuite(shared(), [join(dir, name)], { out, ...options });
  const { questions } = parse(readFileSync(out, "utf8"));
  const path = ({ question, follows, clarification }) =>
    `${follows ? `${path(questions.find(({ id }) => id === follows))} > ` : ""}${question}${clarification ? ` (${clarification})` : ""}`;
  return { ...result, dir, out, questions, paths: questions.map((one) => `${path(one)} = ${one.sql}`) };
}

test("turns are put in order, the same words in two threads stay two questions, and a later import adds only what is new", async () => {
  const turn = (session_id, minute, question, sql, more) => ({
    session_id,
    timestamp: at(minute),
    question,
    sql,
    ...more,
  });
  const log = [
    turn("a", 5, "And in the north?", "SELECT 2", { feedback: "up" }),
    turn("b", 4, "And in the north?", "SELECT 2", { feedback: "up" }),
    turn("c", 6, "And in the north?", "SELECT 5"),
    turn("a", 1, "How many domes?", "SELECT 0", { feedback: "down" }),
    turn("a", 2, "how many domes", "SELECT 1", { feedback: "up" }),
    turn("b", 3, "How many bands?", "SELECT 3"),
    turn("c", 0, "How many targets?", "SELECT 4"),
    turn("null", 7, "How many frames?", "SELECT 6"),
    turn("null", 8, "How many sites?", "SELECT 7"),
  ];
  const first = await imported(log, { trustFeedback: true });
  expect(first.paths).toEqual([
    "How many targets? = SELECT 4",
    "How many targets? > And in the north? = SELECT 5",
    "How many domes? = SELECT 1",
    "How many domes? > And in the north? = SELECT 2",
    "How many bands? = SELECT 3",
    "How many bands? > And in the north? = SELECT 2",
    "How many frames? = SELECT 6",
    "How many sites? = SELECT 7",
  ]);
  expect([first.read, first.questions[3].unconfirmed]).toEqual([9, undefined]);

  const more = [turn("a", 9, "And the year before?", "SELECT 8"), turn("a", 10, "And the year before?", "SELECT 9")];
  const second = await imported([...log, ...more], { dir: first.dir });
  expect([second.known, second.paths.slice(8)]).toEqual([
    8,
    [
      "How many domes? > And in the north? > And the year before? = SELECT 8",
      "How many domes? > And in the north? > And the year before? > And the year before? = SELECT 9",
    ],
  ]);
  expect((await loadSuite(shared(), second.out)).questions).toHaveLength(10);
  expect((await imported(log, { field: ["thread=none"] })).questions.filter(({ follows }) => follows)).toEqual([]);
});

const [ASK, BACK, REPLY, NEXT] = ["How many were good?", "In which year?", "2024", "And bad ones?"];
const user = (content) => ({ role: "user", content });
const bot = (content) => ({ role: "assistant", content });
const CHAT = [user(ASK), bot(BACK), user(REPLY), bot("SELECT 1"), user(NEXT), bot("SELECT 2")];
const TURNS = [
  [ASK, BACK],
  [REPLY, "SELECT 1"],
  [NEXT, "SELECT 2"],
];
const run = (i, more) => ({
  id: `r${i}`,
  trace_id: `r${i}`,
  run_type: "chain",
  session_id: "project",
  start_time: at(i),
  ...more,
});

test.each([
  [
    "rows with numbered turns",
    `Conversation ID,Turn,Question,SQL,Response\n7,3,${NEXT},SELECT 2,Done.\n7,1,${ASK},,${BACK}\n7,2,${REPLY},SELECT 1,More?`,
    "log.csv",
  ],
  ["rows with one reply", TURNS.map(([question, response]) => ({ thread_id: "t", question, response }))],
  ["a whole chat", [{ messages: CHAT }]],
  ["a chat that each record repeats", [2, 4, 6].map((length) => ({ messages: CHAT.slice(0, length) }))],
  ["a history of messages", [{ question: NEXT, sql: "SELECT 2", chat_history: CHAT.slice(0, 4) }]],
  ["a history of pairs", [{ question: NEXT, sql: "SELECT 2", chat_history: TURNS.slice(0, 2) }]],
  [
    "Metamend's own history",
    [
      {
        question: NEXT,
        sql: "SELECT 2",
        history: [
          { question: ASK, clarify: BACK, clarification: REPLY },
          { question: ASK, sql: "SELECT 1" },
        ],
      },
    ],
  ],
  [
    "Langfuse's sessions",
    TURNS.map(([input, answer], i) => ({
      id: `t${i}`,
      sessionId: "s",
      timestamp: at(i),
      input,
      output: { answer },
    })).reverse(),
  ],
  [
    "LangSmith's threads",
    TURNS.map(([question, output], i) =>
      run(i, { inputs: { question }, outputs: { output }, extra: { metadata: { thread_id: "t" } } }),
    ),
  ],
  [
    "traces of a chat",
    [1, 3, 5].map((i) =>
      run(i, { inputs: { messages: CHAT.slice(0, i) }, outputs: { messages: CHAT.slice(0, i + 1) } }),
    ),
  ],
])("a question back and its reply become a clarification, in %s", async (_, log, name) => {
  const { paths, questions, notes } = await imported(log, { name });
  expect(paths).toEqual([`${ASK} (${REPLY}) = SELECT 1`, `${ASK} (${REPLY}) > ${NEXT} = SELECT 2`]);
  expect([questions[0].unconfirmed, notes.join()]).toEqual([
    expect.stringContaining("The bot asked back"),
    expect.not.stringContaining("Passed over"),
  ]);
});

test("LangSmith's project is no thread, and a question back that the user passes over is no clarification", async () => {
  const runs = [ASK, NEXT].map((question, i) => run(i, { inputs: { question }, outputs: { sql: `SELECT ${i}` } }));
  expect((await imported(runs)).paths).toEqual([`${ASK} = SELECT 0`, `${NEXT} = SELECT 1`]);
  const passed = [{ messages: [user(ASK), bot(BACK), user("How many domes are there?"), bot("SELECT 3")] }];
  expect((await imported(passed)).paths).toEqual([
    `${ASK} = undefined`,
    `${ASK} > How many domes are there? = SELECT 3`,
  ]);
});

test("a turn is left out with any that it needs: one that is personal, or missing, or past the longest conversation", async () => {
  const turns = (session_id, from, ...questions) =>
    questions.map((question, i) => ({ session_id, turn: from + i, question, sql: "SELECT 1" }));
  const { paths, notes, out } = await imported([
    ...turns("a", 1, "How many domes?", "Which are owl@example.com's?", "And the newest of those?"),
    ...turns("b", 3, "And by month?"),
    { session_id: "c", turn: 1, question: "How many bands?", response: "Whose?" },
    ...turns("c", 2, "lark@example.com"),
    ...turns("d", 1, ...Array.from({ length: 52 }, (_, i) => `Step ${i}?`)),
  ]);
  expect([paths.length, paths[0], readFileSync(out, "utf8")]).toEqual([
    51,
    "How many domes? = SELECT 1",
    expect.not.stringContaining("@"),
  ]);
  expect(notes.slice(1).join("\n")).toMatch(
    /1 record of threads whose first turn is in none.*\n.*2 records past the 50 turns.*\n.*2 records with a personal.*\n.*1 later turn/,
  );
  expect((await loadSuite(shared(), out)).questions).toHaveLength(51);
});

test("a greeting is no turn, a missing turn is a doubt, and the turns that wait for it are counted", async () => {
  const said = [
    [1, "Hi there!"],
    [2, "How many domes?", "SELECT 1"],
    [4, "And their sites?", "SELECT 2"],
    [5, "Great, thanks"],
    [6, "And by size?", "SELECT 3"],
  ];
  const log = said.map(([turn, question, sql]) => ({ thread_id: "a", turn, question, sql, feedback: sql && "up" }));
  const { paths, added, waiting } = await imported(log, { trustFeedback: true });
  expect(paths.at(-1)).toBe("How many domes? > And their sites? > And by size? = SELECT 3");
  expect(added.map(({ unconfirmed }) => unconfirmed)).toEqual([null, expect.stringContaining("lacks a turn"), null]);
  expect(waiting).toBe(1);
});
