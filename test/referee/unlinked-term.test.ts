import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const terms = [{ name: "Clarity", definition: "How well the object stands out." }];
const clarity = {
  question: "What is the average clarity of exposures?",
  answer: "SELECT AVG(frames) FROM exposures",
  sql: "SELECT AVG(snr) FROM exposures",
  catalog: { terms },
};

fires("unlinked-term", {
  "a measure": { ...clarity, target: "exposures.snr", finding: { term: "Clarity" } },
  "a flag": {
    question: "How many exposures were dry runs?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM exposures WHERE is_test = 1",
    catalog: { terms: [{ name: "Dry run", definition: "Made to check the equipment." }] },
    target: "exposures.is_test",
  },
});

nearMisses({
  "it is linked": {
    ...clarity,
    catalog: { terms, ...column("exposures.snr", { terms: ["Clarity"] }) },
    cause: "ignored-context",
  },
  "its definition names the column": {
    ...clarity,
    catalog: { terms: [{ name: "Clarity", definition: "The snr." }] },
    cause: "ignored-context",
  },
});
