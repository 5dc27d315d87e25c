import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogHealth, tableHealth } from "../../src/app/catalog/health.js";
import { answer } from "../../src/app/review/answer.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { edit } from "../../src/app/review/revise.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { markedMarkdown } from "../../src/reports/pages/marked-markdown.js";
import { wordDiff } from "../../src/reports/word-diff.js";
import { newQuestion } from "../../src/suites/question.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
import { staleObservatory } from "../support/stale-catalog.js";

const textAt = async (workspace, name) =>
  (await tableHealth(workspace, "exposures")).texts.find((own) => (own.column ?? own.term) === name);

test("each statement has its result, and a sample or an empty table proves nothing", async () => {
  const workspace = await staleObservatory();
  expect(await tableHealth(workspace, "exposures")).toMatchObject({ checkedAt: null, changed: 0, described: 3 });
  await checkCatalog(workspace);
  const all = Object.fromEntries((await catalogHealth(workspace)).map((own) => [own.table, own]));
  expect(all).toMatchObject({
    exposures: { trueAt: null, statements: { stale: 3, true: 5 } },
    readings: { trueAt: null, statements: { sampled: 1, true: 0 } },
    spares: { trueAt: null, statements: { unchecked: 1, true: 0 } },
    domes: { trueAt: all.domes.checkedAt, statements: { true: 1 } },
  });
  expect((await textAt(workspace, "Waste")).statements[0].result).toBe("true");
  expect((await tableHealth(workspace, "exposures")).keys.filter(({ proposal }) => proposal)).toMatchObject([
    { words: "A foreign key leads from band_id to bands.", result: "stale", proposal: { status: "asking" } },
  ]);

  await runScript("sqlite", join(workspace.place.dir, "log.db"), "UPDATE exposures SET span = -span");
  await checkCatalog(workspace, { tables: ["exposures"] });
  expect((await textAt(workspace, "span")).statements).toMatchObject([
    { words: "Never negative", result: "stale", trueAt: all.exposures.checkedAt },
  ]);
});

test("follows what has been written and decided since the check", async () => {
  const workspace = await staleObservatory();
  await checkCatalog(workspace);
  const proposalAt = async (name) => (await textAt(workspace, name)).statements[0].proposal;
  const { proposal: edited } = await edit(workspace, (await proposalAt("sky")).id, { text: "Clear, Hazy or Cloudy." });
  expect((await proposalAt("sky")).id).toBe(edited.id);
  await approve(workspace, edited.id);
  await answer(workspace, (await proposalAt("snr")).id, { boxes: { so: "no" } });
  const key = (await tableHealth(workspace, "exposures")).keys.find(({ proposal }) => proposal);
  await approve(workspace, (await answer(workspace, key.proposal.id, { boxes: { so: "yes" } })).id);
  await describeIn(workspace, column("exposures.span", "Now in minutes. Never negative."));
  for (const name of ["sky", "span", "band_id"])
    expect(await textAt(workspace, name), name).toMatchObject({ changed: true, statements: [] });
  expect(await tableHealth(workspace, "exposures")).toMatchObject({
    changed: 3,
    statements: { stale: 0, setAside: 1 },
  });

  await revert(workspace, edited.id, "Only a test");
  expect(await textAt(workspace, "sky")).toMatchObject({ changed: false, statements: [{ result: "stale" }] });
});

test("a question rests on the tables that its expected SQL names, and a held-out one is only counted", async () => {
  const workspace = await observatory();
  const joined = {
    question: "Which domes took any?",
    sql: "SELECT d.name FROM main.DOMES d JOIN exposures e ON e.dome_id = d.id",
  };
  const secret = { question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes", holdout: true };
  const run = await runQuestions(
    workspace,
    [joined, secret].map((one) => ({ ...one, answer: one.sql })),
  );
  expect(await tableHealth(workspace, "domes")).toMatchObject({
    questions: 2,
    heldOut: 1,
    resting: [{ id: "q1", run: run.id }],
  });

  const shelf = new StoredSuites(workspace.store);
  const asked = (id, sql, more) => newQuestion({ id, question: `${id}?`, sql: [sql], ...more });
  const suite = await shelf.add("Night", [
    asked("again", joined.sql, { question: joined.question }),
    asked("named", "WITH domes AS (SELECT id FROM bands) SELECT * FROM domes"),
    asked("draft", "SELECT * FROM domes", { unconfirmed: "Drafted" }),
  ]);
  const counts = async () =>
    (await catalogHealth(workspace)).flatMap(({ table, questions }) => (questions ? `${table} ${questions}` : []));
  expect(await counts()).toEqual(["bands 1", "domes 2", "exposures 1"]);
  await shelf.save(suite, asked("named", "WITH bands AS (SELECT id FROM domes) SELECT * FROM bands"));
  expect(await counts()).toEqual(["domes 3", "exposures 1"]);
  expect(JSON.stringify(await tableHealth(workspace, "domes"))).not.toMatch(/How many|SELECT/);
});

test.each([
  ["One of `a` or **b**.", "`a` or **b", "One of [a][ or ][b]."],
  ["Codes:\n- 1 = open\n- 2 = shut", "- 2 = shut", "Codes:1 = open[2 = shut]"],
  ["See [Unique](https://example.com/Unique). Unique.", " Unique", "See Unique.[ Unique]."],
  ["A &lt; B. Never empty. C < D.", "Never empty", "A < B. [Never empty]. C < D."],
  ["| a | b |\n|---|---|\n| b | a |", "| b | a |", "ab[b][a]"],
])("a mark in Markdown falls on its own words: %j", (text, words, shown) => {
  const start = text.lastIndexOf(words);
  const pieces = markedMarkdown(text, [{ start, end: start + words.length, look: "stale" }]);
  const sign = ({ text, open, close }) => text ?? (open === "mark" ? "[" : close === "mark" ? "]" : "");
  expect(pieces.map(sign).join("")).toBe(shown);
});

test("a list that gains a value loses none in its diff", () => {
  const [before, after] = ["It's one of 'a' or 'b'.", "It's one of 'a', 'b' or 'c'."];
  const sides = wordDiff({ before, after });
  const words = (pieces) => pieces.map(({ text }) => text).join("");
  expect([words(sides.before), words(sides.after)]).toEqual([before, after]);
  expect(words(sides.before.filter(({ mark }) => mark)).trim()).toBe("or");
});

test("the terminal speaks of no trial or rerun for a correction, and shows a table's health", async () => {
  const { run, typing } = cli((await staleObservatory()).place.dir);
  await run("catalog", "check");
  const shown = await run("catalog", "show", "exposures");
  expect(shown.out).toMatch(/Health +3 stale/);
  const { out } = await typing("e\nClear, Hazy or Cloudy.\na\nf\nyes\n\na\nf\nno\n\n", "review");
  expect(out).toContain("2 applied, 1 rejected, 0 still waiting.");
  expect(out).not.toMatch(/trial|untried|rerun|proof|metamend heal/i);
  expect((await run("proposals")).out).not.toMatch(/trial|questions/);
});
