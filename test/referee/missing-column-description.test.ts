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
    finding: { phrase: "frames", insteadOf: "frames" },
    evidence: /differ in 7 of 7 rows/,
  },
  "a placeholder": { ...frames, target: "exposures.good_frames", catalog: column("exposures.good_frames", "TODO") },
  "a cryptic name": {
    question: "What is the average clarity of exposures?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT AVG(snr) FROM exposures",
    target: "exposures.snr",
    finding: { phrase: "clarity" },
  },
  "the agent's own doubt": { ...doubt, target: "exposures.snr", confirmed: false, evidence: /A higher snr is better/ },
});

nearMisses({
  "the question names the column": { ...frames, question: "How many good frames were taken?", fault: "agent" },
  "the description tells them apart": {
    ...frames,
    catalog: column("exposures.good_frames", "Reports mean this by frames."),
    fault: "agent",
  },
  "columns that are not alike": {
    question: "How long did exposures last?",
    answer: "SELECT SUM(frames) FROM exposures",
    sql: "SELECT SUM(span) FROM exposures",
  },
  "doubt about a described column": { ...doubt, catalog: column("exposures.snr", "Signal over noise.") },
  "low confidence with no doubt": { ...doubt, says: { confidence: 0.3 } },
});
