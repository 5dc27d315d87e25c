import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const all = {
  question: "How many exposures are there?",
  answer: "SELECT COUNT(*) FROM exposures",
  sql: "SELECT COUNT(*) FROM exposures WHERE is_test = 0",
};

fires("undocumented-filter", {
  "test rows": {
    ...all,
    target: "exposures.is_test",
    finding: { condition: "exposures.is_test = 0" },
    evidence: /1 of 7 rows/,
  },
  "beside an OR of the agent's": {
    question: "How many exposures have under 5 or over 25 frames?",
    answer: "SELECT COUNT(*) FROM exposures e WHERE frames < 5 OR frames > 25",
    sql: "SELECT COUNT(*) FROM exposures x WHERE (frames < 5 OR frames > 25) AND NOT x.is_test",
    target: "exposures.is_test",
  },
});

nearMisses({
  "the catalog says so": {
    ...all,
    catalog: column("exposures.is_test", "Exclude these from reports."),
    fault: "agent",
  },
  "the question says so": { ...all, question: "How many exposures are not tests?" },
  "a filter that picks a few rows": { ...all, sql: "SELECT COUNT(*) FROM exposures WHERE is_test = 1" },
});
