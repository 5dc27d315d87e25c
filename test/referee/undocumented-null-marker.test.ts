import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const mean = {
  question: "What is the average lost per exposure?",
  answer: "SELECT AVG(lost) FROM exposures",
  sql: "SELECT AVG(lost) FROM exposures WHERE lost > 0",
};

fires("undocumented-null-marker", {
  "a marker below zero": {
    ...mean,
    later: "UPDATE exposures SET lost = -1 WHERE lost = 0",
    target: "exposures.lost",
    finding: { markers: [{ value: "-1" }] },
  },
  "left out of an average": {
    ...mean,
    target: "exposures.lost",
    finding: { markers: [{ value: "0" }] },
    evidence: /in 1 of 7 rows/,
  },
  "with NULLIF": { ...mean, sql: "SELECT AVG(NULLIF(lost, 0)) FROM exposures", target: "exposures.lost" },
  "the agent looked for NULL": {
    later: "UPDATE exposures SET sky = 'N/A' WHERE id = 2",
    question: "How many exposures lack a sky?",
    answer: "SELECT COUNT(*) FROM exposures WHERE sky IS NULL",
    sql: "SELECT COUNT(*) FROM exposures WHERE sky IS NULL OR sky = 'N/A'",
    target: "exposures.sky",
  },
  "a lookup row for none": {
    question: "How many exposures have no band?",
    answer: "SELECT COUNT(*) FROM exposures WHERE band_id IS NULL",
    sql: "SELECT COUNT(*) FROM exposures e JOIN bands b ON b.id = e.band_id WHERE b.id = 3",
    target: "exposures.band_id",
  },
});

nearMisses({
  "the description says so": {
    ...mean,
    catalog: column("exposures.lost", "0 where it is unknown."),
    cause: "ignored-context",
  },
  "the question asks for it": {
    ...mean,
    question: "What is the average lost, where lost is over 0?",
    cause: "dropped-filter",
  },
});
