import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const stars = {
  more: `CREATE TABLE stars (id INTEGER PRIMARY KEY, name TEXT, designation TEXT, mass INTEGER);
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
    INSERT INTO stars SELECT i, 'Star ' || i, 'HD ' || i, i * 3 FROM n`,
  question: "What is the mass of HD 7?",
  answer: "SELECT mass FROM stars WHERE name = 'HD 7'",
  sql: "SELECT mass FROM stars WHERE designation = 'HD 7'",
};

fires("misplaced-value", {
  "in the column next door": {
    ...stars,
    target: "stars.designation",
    finding: { notIn: "name" },
    evidence: /looked for 'HD 7' in stars.name, where no row has it. It is in stars.designation/,
  },
  "with LIKE": {
    ...stars,
    answer: "SELECT mass FROM stars WHERE name LIKE '%HD 7%'",
    target: "stars.designation",
  },
  "with only expected rows": { ...stars, sql: undefined, rows: [[21]], target: "stars.designation" },
  "with no expected answer": { ...stars, sql: undefined, target: "stars.designation", confirmed: false },
  "in a joined table, with no expected answer": {
    question: "How many exposures are from La Silla?",
    answer: "SELECT id FROM exposures WHERE sky = 'La Silla'",
    target: "domes.site",
    confirmed: false,
  },
});

nearMisses({
  "the question names the column": {
    ...stars,
    question: "What is the mass of designation HD 7?",
    cause: "ignored-context",
  },
  "the description gives such a value": {
    ...stars,
    catalog: column("stars.designation", "Such as 'HD 1'."),
    cause: "ignored-context",
  },
  "the column is personal": { ...stars, catalog: column("stars.designation", { tags: ["pii"] }), cause: "withheld" },
  "no column has it": {
    ...stars,
    sql: undefined,
    answer: "SELECT mass FROM stars WHERE name = 'Sol'",
    cause: "unexplained",
  },
});
