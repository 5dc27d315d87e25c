import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE stock (kind TEXT, year INTEGER, litres INTEGER, paid INTEGER);
  INSERT INTO stock VALUES ('I', 2024, 50, -5), ('I', 2025, 30, -3), ('X', 2025, 10, 1)`;
const used = {
  more,
  question: "How many litres did we use?",
  answer: "SELECT SUM(litres) FROM stock",
  sql: "SELECT SUM(CASE WHEN kind = 'X' THEN -litres ELSE litres END) FROM stock",
};
const draft =
  "Rows where kind is 'X' store litres as positive, but count against the other rows: subtract them in every total.";

fires("undocumented-sign", {
  "some rows, in a CASE": {
    ...used,
    target: "stock.kind",
    draft,
    asks: "What are the rows with 'X' in stock.kind, and what are the others?",
  },
  "as a factor": {
    ...used,
    sql: "SELECT SUM(litres * CASE kind WHEN 'X' THEN -1 ELSE 1 END) FROM stock",
    target: "stock.kind",
    draft,
  },
  "as one sum less another": {
    ...used,
    sql: "SELECT SUM(litres) FILTER (WHERE kind = 'I') - SUM(litres) FILTER (WHERE kind = 'X') FROM stock",
    target: "stock.kind",
    draft,
  },
  "the whole column": {
    more,
    question: "How much have we paid?",
    answer: "SELECT SUM(paid) FROM stock",
    sql: "SELECT -SUM(paid) FROM stock",
    target: "stock.paid",
    evidence: /negative in 2 of 3 rows/,
  },
});

nearMisses({
  "the description says so": {
    ...used,
    catalog: column("stock.kind", "Subtract the 'X' rows."),
    cause: "ignored-context",
  },
  "a difference that the question asks for": {
    ...used,
    question: "How many more litres were there in 2024 than in 2025?",
    sql: "SELECT SUM(CASE WHEN year = 2025 THEN -litres ELSE litres END) FROM stock",
    cause: "dropped-filter",
  },
});
