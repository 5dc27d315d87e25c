import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE repairs (done_on DATE, cost INTEGER);
  INSERT INTO repairs VALUES ('2023-08-15', 1), ('2023-12-01', 2), ('2024-03-10', 4), ('2024-07-20', 8), ('2024-08-02', 16), ('2024-11-05', 32)`;
const cost = (where) => `SELECT SUM(cost) FROM repairs WHERE ${where}`;
const between = (from, to) => cost(`done_on >= '${from}' AND done_on < '${to}'`);
const year = {
  more,
  question: "What did repairs cost in academic year 2024?",
  answer: between("2024-01-01", "2025-01-01"),
};

fires("undocumented-calendar", {
  "named for its end": {
    ...year,
    sql: between("2023-08-01", "2024-08-01"),
    target: '"Academic year"',
    draft:
      "Runs from 1 August to 31 July, and is named for the year in which it ends: academic year 2024 is 2023-08-01 to 2024-07-31. " +
      "Its quarters start in August, November, February and May.",
  },
  "named for its start": {
    ...year,
    sql: cost("done_on BETWEEN '2024-08-01' AND '2025-07-31'"),
    target: '"Academic year"',
    finding: { start: "2024-08-01", year: 2024 },
  },
  "one quarter of it, as FY": {
    ...year,
    question: "What did repairs cost in Q2 of FY24?",
    sql: between("2023-11-01", "2024-02-01"),
    target: '"Fiscal year"',
    finding: { start: "2023-08-01", year: 2024 },
  },
  "a shifted date": {
    ...year,
    engine: "duckdb",
    sql: cost("year(done_on + INTERVAL 5 MONTH) = 2024"),
    target: '"Academic year"',
    finding: { start: "2023-08-01" },
  },
  "worked out from the month": {
    ...year,
    engine: "duckdb",
    sql: cost("year(done_on) + CASE WHEN month(done_on) >= 8 THEN 1 ELSE 0 END = 2024"),
    target: '"Academic year"',
    finding: { start: "2023-08-01" },
  },
});

nearMisses({
  "the question gives the months": {
    ...year,
    question: "What did repairs cost in the academic year from August 2023 to July 2024?",
    sql: between("2023-08-01", "2024-08-01"),
    cause: "wrong-logic",
  },
  "the glossary gives them": {
    ...year,
    sql: between("2023-08-01", "2024-08-01"),
    catalog: { terms: [{ name: "Academic year", definition: "Starts in August." }] },
    cause: "ignored-context",
  },
  "another calendar year": {
    ...year,
    question: "What did repairs cost in 2023?",
    sql: between("2023-01-01", "2024-01-01"),
    cause: "wrong-logic",
  },
});

fires("undocumented-calendar", {
  "days that are stored as numbers": {
    more: "CREATE TABLE visits (id INTEGER PRIMARY KEY, day_key INTEGER); INSERT INTO visits VALUES (1, 20240210), (2, 20240520), (3, 20250115), (4, 20250120)",
    question: "How many visits were there in fiscal year 2024?",
    answer: "SELECT COUNT(*) FROM visits WHERE day_key BETWEEN 20240101 AND 20241231",
    sql: "SELECT COUNT(*) FROM visits WHERE day_key BETWEEN 20240401 AND 20250331",
    target: '"Fiscal year"',
    finding: { start: "2024-04-01", year: 2024 },
  },
});
