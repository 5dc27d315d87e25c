import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const sky = {
  question: "How many exposures had a clear sky?",
  answer: "SELECT COUNT(*) FROM exposures WHERE sky = 'clear'",
  sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
  catalog: column("exposures.sky", "One of 'clear' or 'hazy'."),
};
const span = {
  question: "What is the total span in minutes?",
  answer: "SELECT SUM(span) FROM exposures",
  sql: "SELECT SUM(span) / 60 FROM exposures",
};

fires("contradicted-description", {
  "values that no row has": {
    ...sky,
    target: "exposures.sky",
    draft: "One of 'Clear' or 'Hazy'.",
  },
  "with no expected answer": {
    ...sky,
    answer: "SELECT id FROM exposures WHERE sky = 'clear'",
    sql: undefined,
    target: "exposures.sky",
    confirmed: false,
  },
  "too large a unit": {
    ...span,
    catalog: column("exposures.span", "Shutter time, in minutes."),
    target: "exposures.span",
    draft: "Shutter time, in seconds. Divide by 60 for minutes.",
  },
  "too small a unit": {
    ...span,
    answer: span.sql,
    sql: span.answer,
    catalog: column("exposures.span", "In seconds: divide by 60 for minutes."),
    target: "exposures.span",
  },
  "one row for each": {
    more: "CREATE TABLE grants (grant_id INTEGER); INSERT INTO grants VALUES (1), (1), (2)",
    catalog: { tables: [{ name: "grants", description: "One row per grant." }] },
    question: "How many grants are there?",
    answer: "SELECT COUNT(*) FROM grants",
    sql: "SELECT COUNT(DISTINCT grant_id) FROM grants",
    target: "grants",
  },
});

nearMisses({
  "a warning": { ...sky, catalog: column("exposures.sky", "'Clear', not 'clear'."), cause: "ignored-context" },
  "the description is right": { ...span, catalog: column("exposures.span", "In seconds."), cause: "ignored-context" },
  "only the expected query says otherwise": {
    question: "How many exposures were rejected?",
    answer: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'",
    sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'B'",
    catalog: column("exposures.grade", "'R' = rejected, 'B' = borderline."),
    cause: "catalog-disagrees",
  },
});
