import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const minutes = {
  question: "What is the average span in minutes?",
  answer: "SELECT AVG(span) FROM exposures",
  sql: "SELECT AVG(span) / 60.0 FROM exposures",
};
const finding = { factor: 1 / 60, reportedIn: "minutes" };

fires("undocumented-unit", {
  "cents, in a question about periods": {
    more: "CREATE TABLE bills (year INTEGER, fee INTEGER); INSERT INTO bills VALUES (2024, 1250), (2025, 990)",
    question: "What were the total fees in dollars per year?",
    answer: "SELECT year, SUM(fee) FROM bills GROUP BY year",
    sql: "SELECT year, SUM(fee) / 100.0 FROM bills GROUP BY year",
    target: "bills.fee",
  },
  "in the result": { ...minutes, target: "exposures.span", finding, evidence: /from 120 to 2400/ },
  "a description with no unit": {
    ...minutes,
    target: "exposures.span",
    catalog: column("exposures.span", "How long the shutter was open."),
  },
  "in a threshold": {
    question: "How many exposures have a span over 15 minutes?",
    answer: "SELECT COUNT(*) FROM exposures WHERE span > 15",
    sql: "SELECT COUNT(*) FROM exposures WHERE span > 900",
    target: "exposures.span",
    finding,
  },
  "against expected rows": {
    ...minutes,
    answer: "SELECT SUM(span) FROM exposures",
    sql: undefined,
    rows: [[122]],
    target: "exposures.span",
    finding,
  },
});

nearMisses({
  "a scale that the question asks for": {
    ...minutes,
    question: "What is the average span in thousands?",
    sql: "SELECT AVG(span) / 1000.0 FROM exposures",
    cause: "unexplained",
  },
  "a slip in a threshold": {
    question: "How many exposures have a span of four figures?",
    answer: "SELECT COUNT(*) FROM exposures WHERE span >= 10",
    sql: "SELECT COUNT(*) FROM exposures WHERE span >= 1000",
    cause: "wrong-logic",
  },
  "the description gives the unit": {
    ...minutes,
    catalog: column("exposures.span", "In seconds."),
    cause: "ignored-context",
  },
  "the name gives the unit": {
    ...minutes,
    answer: "SELECT AVG(span_secs) FROM exposures",
    sql: "SELECT AVG(span_secs) / 60.0 FROM exposures",
    later: "ALTER TABLE exposures RENAME COLUMN span TO span_secs",
    cause: "unexplained",
  },
  "a percentage": {
    question: "What percentage of frames are good frames?",
    answer: "SELECT SUM(good_frames) * 1.0 / SUM(frames) FROM exposures",
    sql: "SELECT SUM(good_frames) * 100.0 / SUM(frames) FROM exposures",
    cause: "wrong-logic",
  },
});

fires("undocumented-unit", {
  "the agent guessed another factor": {
    ...minutes,
    answer: "SELECT AVG(span / 1000.0) FROM exposures",
    target: "exposures.span",
    draft: "Stored in seconds: divide by 60 for minutes.",
  },
  "another unit in some rows": {
    ...minutes,
    sql: "SELECT AVG(CASE WHEN grade = 'B' THEN span / 60.0 ELSE span END) FROM exposures",
    target: "exposures.span",
    draft:
      "Its unit depends on grade. For minutes: where grade is 'B', divide by 60; in all other rows, use it as it is.",
  },
  "an offset": {
    question: "What is the average snr on the 0 to 100 scale?",
    answer: "SELECT AVG(snr) FROM exposures",
    sql: "SELECT AVG(snr - 3) FROM exposures",
    target: "exposures.snr",
    draft: "Stored on another scale than it is reported on: subtract 3 for the 0 to 100 scale, as in `snr - 3`.",
  },
  "a description with one stray word": {
    ...minutes,
    catalog: column("exposures.span", "Divide the night by it."),
    target: "exposures.span",
  },
});

fires("undocumented-unit", {
  "the question's own number is no part of the unit": {
    question: "How many frames would 300 plates take in dome 1?",
    answer: "SELECT SUM(frames) * 300 FROM exposures WHERE dome_id = 1",
    sql: "SELECT SUM(frames * 300 / 20.0) FROM exposures WHERE dome_id = 1",
    target: "exposures.frames",
    draft: "Given for 20 plates: divide by 20 for one.",
  },
});
