import { fires, nearMisses } from "../support/rule-cases.js";

const renamed = {
  later: "ALTER TABLE domes RENAME COLUMN site TO location",
  question: "Where are the domes?",
  answer: "SELECT site FROM domes",
};

fires("catalog-drift", {
  "a renamed column": {
    ...renamed,
    sql: "SELECT location FROM domes",
    target: "domes.site",
    finding: { dropped: "site", added: { name: "location" } },
  },
  "with no expected answer": { ...renamed, target: "domes.site", confirmed: false },
  "a dropped table": {
    later: "DROP TABLE targets",
    question: "List the targets.",
    answer: "SELECT name FROM targets",
    target: "targets",
    confirmed: false,
  },
  "a new column": {
    later: "ALTER TABLE domes ADD COLUMN altitude INTEGER DEFAULT 7",
    question: "What is the altitude of the domes?",
    answer: null,
    sql: "SELECT altitude FROM domes",
    target: "domes.altitude",
    confirmed: false,
  },
  "a new table": {
    later: "CREATE TABLE nights (id INTEGER); INSERT INTO nights VALUES (1)",
    question: "How many nights are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM nights",
    target: "nights",
    confirmed: false,
  },
});

nearMisses({
  "an invented column": {
    question: "Where are the domes?",
    answer: "SELECT place FROM domes",
    sql: "SELECT site FROM domes",
    cause: "invalid-sql",
  },
  "an invented table": {
    question: "List the domes.",
    answer: "SELECT name FROM buildings",
    sql: "SELECT name FROM domes",
    cause: "invalid-sql",
  },
});
