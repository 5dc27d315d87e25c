import { expect, test, vi } from "vitest";
import { gapName } from "../../src/referee/diagnosis.js";
import { MAX_PROBES } from "../../src/referee/probes.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { diagnose, nearMisses } from "../support/rule-cases.js";

const share = {
  question: "What is the sum of good frames over the sum of frames?",
  sql: "SELECT SUM(good_frames) * 1.0 / SUM(frames) FROM exposures",
};

nearMisses({
  "valid in another dialect only": {
    question: "Name a dome.",
    answer: "SELECT TOP 1 name FROM domes",
    sql: "SELECT name FROM domes LIMIT 1",
    fault: "agent",
  },
  "another dialect's function": {
    question: "How long is each dome's name?",
    answer: "SELECT LEN(name) FROM domes",
    sql: "SELECT LENGTH(name) FROM domes",
    fault: "agent",
  },
  "integer division": { ...share, answer: "SELECT SUM(good_frames) / SUM(frames) FROM exposures", fault: "agent" },
  "a name that needed quotes": {
    later: 'CREATE VIEW "Night Log" AS SELECT 1 AS "Dome Id"',
    question: "List the dome ids.",
    answer: "SELECT Dome Id FROM domes",
    sql: "SELECT id FROM domes",
    fault: "agent",
  },
  "a write": { ...share, answer: "DELETE FROM exposures", fault: "agent" },
  "not SQL": { ...share, answer: "hello world", fault: "agent" },
  "nested past the parser": { ...share, answer: `SELECT ${"(".repeat(900)}1${")".repeat(900)}` },
});

test("changes that only work together are all reported, and no others", async () => {
  const { gaps } = await diagnose({
    question: "What is the total span of clear exposures, in minutes?",
    answer: "SELECT SUM(span) FROM exposures WHERE sky = 'clear'",
    sql: "SELECT SUM(span) / 60 FROM exposures WHERE sky = 'Clear' AND is_test = 0",
  });
  expect(gaps.filter(({ confirmed }) => confirmed).map(gapName)).toEqual(["exposures.sky", "exposures.span"]);
});

test("a fact that the catalog has and the agent's context lacked opens no gap", async () => {
  const diagnosis = await diagnose({
    question: "How many exposures had a clear sky?",
    answer: "SELECT COUNT(*) FROM exposures WHERE sky = 'clear'",
    sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
    catalog: column("exposures.sky", "'Clear', 'Hazy' or 'Cloudy'."),
    says: { context: "exposures(sky)" },
  });
  expect(diagnosis).toEqual({ fault: "unknown", reason: expect.stringContaining("context left it out"), gaps: [] });
});

test("a diagnosis runs a bounded number of queries", async () => {
  const workspace = await observatory();
  const query = vi.spyOn(await workspace.warehouse(), "query");
  const spellings = ["clear", "CLEAR", "cLear", "clEar", "hazy", "HAZY", "hAzy", "cloudy", "CLOUDY", "cLoudy"];
  const answer = `SELECT COUNT(*) FROM exposures WHERE ${spellings.map((text) => `sky = '${text}'`).join(" OR ")}`;
  await runQuestions(workspace, [{ question: "How many?", answer, rows: [[99]] }]);
  expect(query).toHaveBeenCalledTimes(1 + MAX_PROBES);
});
