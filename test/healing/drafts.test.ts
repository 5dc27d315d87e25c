import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { column, observatory, runQuestions } from "../support/observatory.js";

const count = (question, own, expected, table = "exposures") => ({
  question,
  answer: `SELECT COUNT(*) FROM ${table} WHERE ${own}`,
  sql: `SELECT COUNT(*) FROM ${table} WHERE ${expected}`,
});
const clear = count("How many had a clear sky?", "sky = 'clear'", "sky = 'Clear'");

test.each(
  Object.entries({
    "a placeholder gives way": [
      { catalog: column("exposures.sky", "TODO") },
      clear,
      "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy'.",
    ],
    "only the contradicted words change": [
      { catalog: column("exposures.sky", "How clear it was: 'clear' or 'hazy'. Set by hand.") },
      clear,
      "How clear it was: 'Clear' or 'Hazy'. Set by hand.",
    ],
    "a wrong unit": [
      { catalog: column("exposures.span", "Shutter time, in minutes.") },
      {
        question: "What is the total span in minutes?",
        answer: "SELECT SUM(span) FROM exposures",
        sql: "SELECT SUM(span) / 60 FROM exposures",
      },
      "Shutter time, in seconds. Divide by 60 for minutes.",
    ],
    "a format": [
      { more: "CREATE TABLE nights (period TEXT); INSERT INTO nights VALUES ('202503'), ('202504')" },
      count("How many nights were in April 2025?", "period = '2025-04'", "period = '202504'", "nights"),
      "Stored as a month in the form YYYYMM, such as '202503' or '202504'.",
    ],
    "a marker for missing": [
      {},
      count("How many lack a lost count?", "lost IS NULL", "lost = 0"),
      "0 stands for a missing value: treat it like NULL.",
    ],
    "a link": [
      { catalog: { terms: [{ name: "Clarity", definition: "How well it stands out." }] } },
      {
        question: "What is the average clarity?",
        answer: "SELECT AVG(frames) FROM exposures",
        sql: "SELECT AVG(snr) FROM exposures",
      },
      "Clarity",
    ],
  }),
)("with no model: %s", async (_, [setup, question, after]) => {
  const workspace = await observatory(setup);
  await runQuestions(workspace, [question]);
  const { proposals } = await healRun(workspace);
  expect(proposals[0].changes.map((change) => change.after)).toEqual([after]);
});
