import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE grants (grant_id INTEGER, year INTEGER, funder TEXT);
  INSERT INTO grants VALUES (1, 2024, 'Trust'), (1, 2025, 'Trust'), (2, 2025, 'State');
  CREATE TABLE costs (id INTEGER PRIMARY KEY, grant_id INTEGER, spent INTEGER);
  INSERT INTO costs VALUES (1, 1, 10), (2, 1, 30), (3, 2, 5)`;
const counted = {
  more,
  question: "How many grants are there?",
  answer: "SELECT COUNT(*) FROM grants",
  sql: "SELECT COUNT(DISTINCT grant_id) FROM grants",
};

fires("undocumented-grain", {
  "rows counted for things": {
    ...counted,
    target: "grants",
    finding: { key: ["grant_id"], apartBy: ["year"] },
    evidence: /3 rows for 2 values/,
  },
  "a join that fans out": {
    more,
    question: "How much was spent for the funder Trust?",
    answer: "SELECT SUM(spent) FROM costs c JOIN grants g ON g.grant_id = c.grant_id WHERE funder = 'Trust'",
    sql: "SELECT SUM(spent) FROM costs WHERE grant_id IN (SELECT grant_id FROM grants WHERE funder = 'Trust')",
    target: "grants",
  },
});

nearMisses({
  described: {
    ...counted,
    catalog: { tables: [{ name: "grants", description: "One row per grant and year." }] },
    cause: "ignored-context",
  },
  "the question says different": { ...counted, question: "How many different grants are there?", cause: "wrong-logic" },
  "the key belongs to another table": {
    more,
    question: "How many grants have costs?",
    answer: "SELECT COUNT(*) FROM costs",
    sql: "SELECT COUNT(DISTINCT grant_id) FROM costs",
    cause: "wrong-logic",
  },
});
