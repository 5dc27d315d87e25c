import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const frames = {
  question: "How many frames were taken?",
  answer: "SELECT SUM(frames) FROM exposures",
  sql: "SELECT SUM(good_frames) FROM exposures",
};
const doubt = {
  question: "What is the best snr?",
  answer: "SELECT MAX(snr) FROM exposures",
  says: { confidence: 0.3, assumptions: ["A higher snr is better."] },
};

fires("missing-column-description", {
  "a look-alike": {
    ...frames,
    target: "exposures.good_frames",
    finding: { phrases: ["frames"], insteadOf: "frames" },
    evidence: /differ in 7 of 7 rows/,
  },
  "a placeholder": { ...frames, target: "exposures.good_frames", catalog: column("exposures.good_frames", "TODO") },
  "a cryptic name": {
    question: "What is the average clarity of exposures?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT AVG(snr) FROM exposures",
    target: "exposures.snr",
    finding: { phrases: ["clarity"] },
  },
  "the agent's own doubt": { ...doubt, target: "exposures.snr", confirmed: false, evidence: /A higher snr is better/ },
});

nearMisses({
  "the two ends of a journey": {
    more: "CREATE TABLE parcels (ship_date DATE, delivery_date DATE); INSERT INTO parcels VALUES ('2024-12-30', '2025-01-02')",
    question: "How many parcels arrived in 2025?",
    answer: "SELECT COUNT(*) FROM parcels WHERE ship_date >= '2025-01-01'",
    sql: "SELECT COUNT(*) FROM parcels WHERE delivery_date >= '2025-01-01'",
    cause: "unexplained",
  },
  "the question names the column": {
    ...frames,
    question: "How many good frames were taken?",
    cause: "ignored-context",
  },
  "the description tells them apart": {
    ...frames,
    catalog: column("exposures.good_frames", "Reports mean this by frames."),
    cause: "ignored-context",
  },
  "columns that are not alike": {
    question: "How long did exposures last?",
    answer: "SELECT SUM(frames) FROM exposures",
    sql: "SELECT SUM(span) FROM exposures",
    cause: "unexplained",
  },
  "doubt about a described column": {
    ...doubt,
    catalog: column("exposures.snr", "Signal over noise."),
    cause: "unexplained",
  },
  "low confidence with no doubt": { ...doubt, says: { confidence: 0.3 }, cause: "unexplained" },
});

const more = `CREATE TABLE runs (id INTEGER PRIMARY KEY, dome_id INTEGER REFERENCES domes (id), site TEXT, K7 INTEGER,
    start_on DATE, end_on DATE, fee INTEGER, charge INTEGER);
  INSERT INTO runs VALUES (1, 1, 'Paranal', 12, '2025-01-01', '2025-02-01', 5, 7)`;

fires("missing-column-description", {
  "one name in two tables": {
    more,
    question: "Which site did the North dome use?",
    answer: "SELECT d.site FROM runs r JOIN domes d ON d.id = r.dome_id",
    sql: "SELECT r.site FROM runs r JOIN domes d ON d.id = r.dome_id",
    target: "runs.site",
  },
  "the agent made up a name for a cryptic one": {
    more,
    question: "What is the humidity of each run?",
    answer: "SELECT humidity FROM runs",
    sql: "SELECT K7 FROM runs",
    target: "runs.K7",
  },
});

nearMisses({
  "names that are opposites": {
    more,
    question: "When did each run begin?",
    answer: "SELECT end_on FROM runs",
    sql: "SELECT start_on FROM runs",
    cause: "unexplained",
  },
  "the column that it read is deprecated": {
    more,
    catalog: column("runs.fee", { tags: ["deprecated"] }),
    question: "What did each run cost?",
    answer: "SELECT fee FROM runs",
    sql: "SELECT charge FROM runs",
    cause: "ignored-context",
  },
});
