import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { initProject } from "../../src/app/project/init.js";
import { approve } from "../../src/app/review/decide.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { draftSuiteFile } from "../../src/app/upkeep/draft-suite.js";
import { openWorkspace as openLibrary } from "../../src/index.js";
import { amendSuite } from "../../src/suites/amend-suite.js";
import { newQuestion } from "../../src/suites/question.js";
import { extendSuite } from "../../src/suites/write-suite.js";
import { spelt } from "../../src/upkeep/questions/naming.js";
import { cli } from "../support/cli.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { onEachEngine } from "../support/engines.js";
import { writeFiles } from "../support/folders.js";
import { count, healed, SPAN } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { describeIn, OBSERVATORY, observatory, openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { CATALOG } from "./first-suite-catalog.js";

const suiteIn = ({ place }) => join(place.dir, "suite.yaml");
const draft = (workspace, options) => draftSuiteFile(workspace, suiteIn(workspace), options);
const textIn = (workspace) => readFileSync(suiteIn(workspace), "utf8");
const reasons = ({ skipped }) => skipped.flatMap(({ reason, items }) => items.map(({ from }) => [from, reason]));

async function answers(workspace, { added }) {
  const warehouse = await workspace.warehouse();
  const first = async (sql) => {
    const [[cell]] = (await warehouse.query(sql)).rows;
    return Number(cell.text ?? cell);
  };
  return Object.fromEntries(await Promise.all(added.map(async ({ question, sql }) => [question, await first(sql)])));
}

onEachEngine(({ warehouse }) => {
  test("drafts from saved queries, terms and descriptions, and each query follows the catalog's other facts", async () => {
    const place = { dir: scratch(), env: { PATH: process.env.PATH }, actor: "tester" };
    await initProject(place, await warehouse(OBSERVATORY));
    const workspace = await openWorkspace(place);
    await describeIn(workspace, CATALOG);
    const drafted = await draft(workspace);
    expect(drafted.added.slice(0, 2).map(({ source }) => source)).toEqual(["saved-query", "term"]);
    expect(await answers(workspace, drafted)).toEqual({
      "What are the labels of all bands?": Number.NaN,
      "How many deep exposures are there?": 3,
      "How many exposures are there?": 6,
      "What is the average exposure time across all exposures, in minutes?": 20,
      'How many exposures have the grade "excellent"?': 3,
      'How many exposures have the grade "usable"?': 1,
    });
    // The first letter of "rejected" is its code, so that question would test nothing.
    expect(reasons(drafted)).toEqual([["the description of exposures.grade", "guessable"]]);
    expect(parse(textIn(workspace)).questions.every(({ unconfirmed }) => /^Drafted from /.test(unconfirmed))).toBe(
      true,
    );
  });
});

describeWith(DATAHUB_MCP, "on DataHub", () => {
  const hub = useDataHub({ http: true });
  test("drafts from its descriptions, terms and saved queries", async () => {
    const workspace = await observatoryOnDataHub(hub, { catalog: CATALOG, only: ["exposures", "bands"] });
    const bands = [...hub.gms.state].find(([urn]) => urn.includes(".bands,"))[1];
    bands.queries = CATALOG.tables[1].queries;
    const { added } = await draft(workspace);
    expect(new Set(added.map(({ source }) => source))).toEqual(new Set(["saved-query", "term", "description"]));
  });
});

test("a rule that waits to be corrected gives no query, and a code's meaning is asked for whole", async () => {
  const columns = [
    { name: "sky", description: "By default, count only rows where `exposures.sky <> 'cloudy'`." },
    { name: "grade", description: "'A' = sharp or deep, 'B' = usable, 'R' = binned." },
  ];
  const workspace = await observatory({ catalog: { tables: [{ name: "exposures", columns }] } });
  const [{ proposal }] = (await checkCatalog(workspace)).stale;
  expect((await draft(workspace)).added).toEqual([]);
  await approve(workspace, proposal);
  expect(await answers(workspace, await draft(workspace))).toMatchObject({
    'How many exposures have the grade "sharp or deep"?': 3,
    "How many exposures are there?": 6,
  });
});

test("an approved claim gives a question, and one that only waits does not", async () => {
  const agent = ({ context }) => `SELECT SUM(span)${context.includes("60") ? " / 60" : ""} FROM exposures`;
  const { workspace, id } = await healed({ questions: [SPAN], agent });
  const path = join(workspace.place.dir, "first.yaml");
  expect((await draftSuiteFile(workspace, path)).added).toEqual([]);
  await approve(workspace, id);
  const drafted = await draftSuiteFile(workspace, path);
  expect(drafted.added).toMatchObject([{ source: "claim", from: "what was approved for exposures.span" }]);
  expect(Object.values(await answers(workspace, drafted))).toEqual([expect.closeTo(7320 / 7 / 60)]);
});

test("passes over what is personal, empty, broken, untitled or told how to answer, and keeps no personal value", async () => {
  const saved = {
    "Addresses of observers": ["SELECT email FROM observers", "personal"],
    "Who wears a badge": ["SELECT COUNT(*) FROM observers WHERE badge = 'B-7731'", "personal"],
    "Foggy nights": [count("sky = 'Foggy'"), "empty"],
    "Lost plates": ["SELECT plate FROM exposures", "fails"],
    "Remove the bands": ["DELETE FROM bands", "fails"],
    "Untitled 3": [count("snr > 5"), "untitled"],
    "Exposures where is_test is 0": [count("is_test = 0"), "untitled"],
    "Exposures of grade 'R'": [count("grade = 'R'"), "untitled"],
    "Hazy exposures": [count("sky = 'Hazy'"), "contradicts"],
    "Any one band": ["SELECT label FROM bands LIMIT 1", "flawed"],
  };
  const queries = Object.entries(saved).map(([name, [sql]]) => ({ name, sql }));
  const tables = [
    { name: "observers", queries, columns: [{ name: "badge", tags: ["pii"] }] },
    { name: "exposures", columns: [{ name: "is_test", description: "Count only the rows with `is_test = 0`." }] },
  ];
  queries.find(({ name }) => name === "Foggy nights").sql += " AND is_test = 0";
  queries.find(({ name }) => name === "Lost plates").sql += " WHERE is_test = 0";
  const workspace = await observatory({ catalog: { tables } });
  const drafted = await draft(workspace);
  expect(Object.fromEntries(reasons(drafted))).toEqual(
    Object.fromEntries(Object.entries(saved).map(([name, [, reason]]) => [`the saved query "${name}"`, reason])),
  );
  expect(JSON.stringify(drafted) + textIn(workspace)).not.toMatch(/B-7731|@example/);
});

test("adds a few at a time, never twice, and leaves a person's lines, edits and deletions alone", async () => {
  const workspace = await observatory({ catalog: CATALOG });
  const { json } = cli(workspace.place.dir);
  const own = `# Ours\nquestions:\n  - question:   how many deep exposures are there   # keep\n    sql: SELECT 1\n`;
  writeFiles(workspace.place.dir, { "suite.yaml": own });
  const first = await draft(workspace, { limit: 2 });
  expect([first.added.length, textIn(workspace).startsWith(own)]).toEqual([2, true]);
  expect(await draft(workspace, { limit: 2 })).toMatchObject({ added: [], waiting: 2 });

  const [kept, dropped] = first.added;
  await json("suite", "confirm", "suite.yaml", kept.id);
  await json("suite", "confirm", "suite.yaml", dropped.id, "--drop");
  writeFiles(workspace.place.dir, { "suite.yaml": textIn(workspace).replace(kept.question, "Which bands are there?") });
  const { value: rest } = await json("suite", "draft");
  expect([rest.added.length, rest.known]).toEqual([3, 3]);
  const before = textIn(workspace);
  expect([(await draft(workspace)).added, textIn(workspace)]).toEqual([[], before]);
  expect(parse(before).questions.map(({ question }) => question)).toEqual([
    "how many deep exposures are there",
    "Which bands are there?",
    ...rest.added.map(({ question }) => question),
  ]);
});

test("the command line shows each draft with its result, and takes a decision on it", async () => {
  const workspace = await observatory();
  const { run, json, typing } = cli(workspace.place.dir);
  expect((await run("suite", "draft")).out).toMatch(/none of those yet.*catalog learn/s);
  await describeIn(workspace, CATALOG);
  const { added } = (await json("suite", "draft", "--limit", "4")).value;
  const keys = [
    "c",
    "r",
    "How many are deep?",
    "e",
    "DROP TABLE bands;",
    "e",
    "SELECT email",
    "FROM observers;",
    "c",
    "d",
  ];
  const { out } = await typing(keys.join("\n"), "suite", "confirm", "suite.yaml");
  expect(out).toMatch(/1 of 4 .*labels of all bands.*SELECT label FROM bands.*3 rows.*Infrared/s);
  expect(out).not.toContain("@example");
  expect(out).toContain("Confirmed 2 questions. Dropped 1 question. 1 question is still unconfirmed.");
  expect(
    parse(textIn(workspace)).questions.map(({ question, sql, unconfirmed }) => [question, sql, !unconfirmed]),
  ).toEqual([
    [added[0].question, added[0].sql, true],
    ["How many are deep?", "SELECT email\nFROM observers", true],
    [added[3].question, added[3].sql, false],
  ]);
  const before = textIn(workspace);
  const refused = [[added[3].id, "nothing"], [added[0].id, "--drop"], ["--drop"]];
  for (const args of refused) expect((await run("suite", "confirm", "suite.yaml", ...args)).code).toBe(2);
  expect(textIn(workspace)).toBe(before);
});

test("a program drafts, confirms and drops, and a suite whose drafts were all dropped takes more", async () => {
  const library = await openLibrary((await observatory({ catalog: CATALOG })).place.dir);
  onTestFinished(() => library.close());
  const next = async () => (await library.draftSuite("first.yaml", { limit: 1 })).added.map(({ id }) => id);
  const dropped = await next();
  expect(await library.dropQuestions("first.yaml", dropped)).toEqual({ confirmed: [], dropped, waiting: 0 });
  const confirmed = await next();
  await expect(library.run("first.yaml")).rejects.toThrow("has yet to confirm");
  expect(await library.confirmQuestions("first.yaml", confirmed)).toEqual({ confirmed, dropped: [], waiting: 0 });
  expect(new Set([...dropped, ...confirmed, ...(await next())]).size).toBe(3);
  expect((await library.run("first.yaml")).results.map(({ id }) => id)).toEqual(confirmed);
  await expect(library.draftSuite("first.yaml", { limit: 0 })).rejects.toThrow('"limit"');
});

test("an unconfirmed question neither meets a gate nor fails one", async () => {
  const { dir } = (await observatory()).place;
  const gate = async (confirmedSql, draftSql) => {
    const questions = [
      { id: "own", question: "One?", sql: confirmedSql },
      { id: "draft", question: "Two?", sql: draftSql, unconfirmed: true },
    ];
    const replies = questions.map(({ id }) => JSON.stringify({ id, sql: "SELECT 1" }));
    writeFiles(dir, { "suite.yaml": stringify({ questions }), "answers.jsonl": replies.join("\n") });
    const flags = ["--answers", "answers.jsonl", "--unconfirmed"];
    return async (...gates) => (await cli(dir).json("run", "suite.yaml", ...flags, ...gates)).value.gates;
  };
  expect(await (await gate("SELECT 2", "SELECT 1"))("--min-pass", "50%")).toMatchObject([{ met: false }]);
  expect(await (await gate("SELECT 1", "SELECT 2"))("--min-pass", "100%", "--baseline", "last")).toMatchObject([
    { met: true, reason: expect.stringContaining("leaves out 1 question that nobody has confirmed") },
    { met: true },
  ]);
});

describe("a decision changes only its own lines", () => {
  const old = newQuestion({ id: "b", question: "Two?", sql: ["SELECT\n  2"] });
  const [head, tail] = ["questions:\n    # first\n    -   question: 'One?'\n", "    -   question:  Three?  # last\n"];
  const [id, sql, doubt] = [
    "    -   question: Two?\n",
    "        SQL: |\n          SELECT\n            2\n",
    "        unconfirmed: >\n          Look\n",
  ];
  test.each([
    ["confirm", id + sql],
    ["drop", ""],
    [{ question: "#2: why?" }, `    -   question: "#2: why?"\n${sql}${doubt}`],
    [{ sql: "SELECT 'a'" }, `${id}        SQL: "SELECT 'a'"\n${doubt}`],
  ])("%j", (amendment, after) => {
    expect(amendSuite(head + id + sql + doubt + tail, 1, old, amendment)).toBe(head + after + tail);
  });

  test.each([
    "- {question: One?}\n- {question: Two?, unconfirmed: true}\n",
    "[{question: One?}, {question: Two?, unconfirmed: true}]",
    "- question: One?\n- unconfirmed: true\n  question: Two?\n",
  ])("and takes nothing else out of lines that it shares: %j", (text) => {
    expect(parse(amendSuite(text, 1, old, "confirm"))).toEqual([{ question: "One?" }, { question: "Two?" }]);
    expect(parse(amendSuite(text, 1, old, "drop"))).toEqual([{ question: "One?" }]);
  });
});

test.each(["questions:\n# Ours\n", "questions: [] # Ours\n", "questions:\n  # Ours\n", "# Ours\n"])(
  "a suite with no questions keeps its comments when it gets some: %j",
  (text) => {
    const extended = extendSuite(text, [newQuestion({ id: "a", question: "One?" })]);
    expect([parse(extended), extended.includes("# Ours")]).toEqual([
      { questions: [{ id: "a", question: "One?" }] },
      true,
    ]);
  },
);

test("a name is asked with only where it is made of words", () => {
  const names = ["products", "flight_strips", "unit_amt", "telhdr", "scnobs", "obs_2"];
  expect(names.map(spelt)).toEqual(["products", "flight strips", "unit amount", undefined, undefined, undefined]);
});
