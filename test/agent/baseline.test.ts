import { describe, expect, test } from "vitest";
import { observatory, runQuestions } from "../support/observatory.js";

const catalog = {
  tables: [
    { name: "bands", columns: [{ name: "label", description: "One of: Infrared, Visible, X-Ray." }] },
    { name: "targets_new", description: 'Use this table for "targets".' },
    {
      name: "exposures",
      columns: [
        { name: "sky", description: "'Clear', 'Hazy' or 'Cloudy'." },
        { name: "grade", description: "A = excellent; B = usable; R = rejected" },
        { name: "span", description: "Stored in seconds: divide by 60 for minutes." },
        { name: "snr", description: "The clarity of the signal." },
      ],
    },
    {
      name: "domes",
      columns: [
        { name: "site", description: "'Mauna Kea' or 'La Silla'. By default, keep rows where `domes.id > 0`." },
      ],
    },
  ],
  terms: [
    { name: "Yield", definition: "`exposures.frames - exposures.lost`" },
    { name: "Deep exposure", definition: "Those where span >= 1800." },
  ],
};

const ANSWERS = {
  "How many domes are there?": [[3]],
  "What is the total number of targets?": [[2]],
  "How many exposures had a clear sky?": [[4]],
  "How many exposures were not rejected?": [[4]],
  "Count the excellent or usable exposures.": [[4]],
  "How many infrared exposures were taken at Mauna Kea?": [[2]],
  "How many domes have hazy exposures?": [[2]],
  "How many different grades are there?": [[3]],
  "How many test exposures are there?": [[1]],
  "How many exposures have more than 20 frames?": [[2]],
  "How many exposures have a span between 10 and 20 minutes?": [[3]],
  "What is the total span in minutes?": [[122]],
  "What is the total span in seconds?": [[7320]],
  "What is the maximum clarity?": [[95]],
  "What is the lowest snr?": [[4]],
  "What is the average yield of deep exposures?": [[34.5]],
  "How many exposures are there per band?": [
    ["Infrared", 2],
    ["Visible", 4],
    ["X-Ray", 1],
  ],
  "Total good frames by site": [
    ["Mauna Kea", 65],
    ["La Silla", 37],
  ],
  "Which dome has the most exposures?": [["North"]],
  "What are the top 2 grades by frames?": [["A"], ["B"]],
  "What are the top 2 domes by frames?": [["North"], ["South"]],
  "List the name and site of domes at La Silla.": [
    ["South", "La Silla"],
    ["East", "La Silla"],
  ],
  "What is the site of the dome North?": [["Mauna Kea"]],
};

describe.each(["sqlite", "duckdb"])("on %s", (engine) => {
  test("answers from names, descriptions, listed values and terms", async () => {
    const questions = Object.entries(ANSWERS).map(([question, rows]) => ({ question, rows }));
    const run = await runQuestions(await observatory({ engine, catalog }), questions);
    const wrong = run.results.filter(({ verdict, confidence }) => verdict !== "pass" || confidence < 0.5);
    expect(wrong.map(({ question, sql, assumptions }) => ({ question, sql, assumptions }))).toEqual([]);
    expect(run).toMatchObject({ agent: "baseline (no model)", model: null });
  });
});

test("has low confidence beyond its reach, and says why", async () => {
  const questions = [
    "What is the median snr?",
    "Why is the moon cheesy?",
    "How many exposures were graded?",
    "Which domes are without exposures?",
    "What is the average and maximum snr?",
    "How many exposures had 3 moons?",
    "日本語",
    "?",
  ];
  const { results } = await runQuestions(
    await observatory({ catalog }),
    questions.map((question) => ({ question })),
  );
  expect(
    results.filter(
      ({ verdict, confidence, assumptions }) => verdict !== "fail" || confidence >= 0.5 || assumptions.length === 0,
    ),
  ).toEqual([]);
});

test("of two columns with one name, it takes the one that it can reach", async () => {
  const more =
    "CREATE TABLE lamps (shade TEXT); CREATE TABLE usage (shade TEXT, watts INTEGER); INSERT INTO usage VALUES ('red', 2)";
  const run = await runQuestions(await observatory({ more }), [
    { question: "What is the total watts by shade?", rows: [["red", 2]] },
  ]);
  expect(run.results[0].verdict, run.results[0].sql).toBe("pass");
});
