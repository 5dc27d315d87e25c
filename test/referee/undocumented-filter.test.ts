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
    finding: { filter: { sql: "exposures.is_test = 0" } },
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
    cause: "ignored-context",
  },
  "the question says so": { ...all, question: "How many exposures are not tests?", cause: "dropped-filter" },
  "a filter that picks a few rows": {
    ...all,
    sql: "SELECT COUNT(*) FROM exposures WHERE is_test = 1",
    cause: "unexplained",
  },
});

const passes = `CREATE TABLE passes (id INTEGER PRIMARY KEY, rec TEXT, kind TEXT, photons INTEGER);
  INSERT INTO passes VALUES (1, 'K', 'P', 1), (2, 'K', 'Q', 2), (3, 'K', 'P', 4), (4, 'W', 'P', 8)`;
const polar = {
  more: passes,
  question: "How many polar passes are there?",
  answer: "SELECT COUNT(*) FROM passes WHERE kind = 'polar'",
  sql: "SELECT COUNT(*) FROM passes WHERE rec = 'K' AND kind = 'P'",
};
const photons = { question: "How many photons were seen?", sql: "SELECT SUM(photons) FROM passes" };
const dropped = {
  more: passes,
  question: "How many passes are there?",
  answer: "SELECT COUNT(*) FROM passes",
  sql: "SELECT COUNT(*) FROM passes WHERE rec <> 'W'",
};

fires("undocumented-filter", {
  "shared by questions in other words, however it is spelt": {
    ...polar,
    others: [{ ...photons, sql: `${photons.sql} WHERE rec <> 'W'` }],
    target: "passes.rec",
    evidence: /So does that of 1 other open question/,
    draft: "By default, count only rows where `passes.rec = 'K'`, which leaves out 'W'.",
  },
  "a query that does without it, and would not change": {
    ...dropped,
    others: [{ question: "Which pass saw 2 photons?", sql: "SELECT id FROM passes WHERE photons = 2" }],
    target: "passes.rec",
  },
  "a held-out question is no counter-example": {
    ...dropped,
    others: [{ ...photons, holdout: true }],
    target: "passes.rec",
  },
  "through a join": {
    later: "UPDATE domes SET site = 'internal' WHERE id = 3",
    question: "How many exposures are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM exposures e WHERE NOT EXISTS (SELECT 1 FROM domes d WHERE d.id = e.dome_id AND d.site = 'internal')",
    target: "domes.site",
    finding: { through: ["exposures"] },
  },
  "one of several readings of a figure": {
    more: `CREATE TABLE gauges (dome_id INTEGER, day DATE, reading INTEGER, rain INTEGER);
      INSERT INTO gauges VALUES (1, '2025-01-01', 1, 3), (1, '2025-01-01', 2, 5), (1, '2025-01-01', 3, 4),
        (1, '2025-01-02', 1, 1), (1, '2025-01-02', 2, 2), (1, '2025-01-02', 3, 9)`,
    question: "How much rain fell in 2025?",
    answer: "SELECT SUM(rain) FROM gauges WHERE day >= '2025-01-01'",
    sql: "SELECT SUM(rain) FROM gauges WHERE day >= '2025-01-01' AND reading = 2",
    target: "gauges.reading",
    others: [{ question: "On how many days did a gauge fill?", sql: "SELECT COUNT(*) FROM gauges WHERE reading = 2" }],
    draft:
      "gauges has several rows per dome_id and day, which reading tells apart. By default, count only rows where `gauges.reading = 2`.",
  },
});

nearMisses({
  "another question's expected query counts those rows": { ...dropped, others: [photons], cause: "unexplained" },
});

const summed = {
  more: passes,
  question: "What is the total of photons?",
  answer: photons.sql,
  sql: `${photons.sql} WHERE rec <> 'W'`,
};
const rule = "By default, count only rows where `passes.rec <> 'W'`.";
const asked = (where) => ({
  target: "passes.rec",
  draft: null,
  asks: `An expected query keeps only rows where \`passes.${where}\`. Is that a standing rule, or what are such rows called?`,
});
const marked = (value) => ({
  ...summed,
  later: `UPDATE passes SET rec = '${value}' WHERE rec = 'W'`,
  sql: summed.sql.replace("'W'", `'${value}'`),
});
const view = "CREATE VIEW listing AS SELECT * FROM passes WHERE rec <> 'W'";

fires("undocumented-filter", {
  "one question shows no rule": { ...summed, ...asked("rec <> 'W'") },
  "nor does a second on the same figure": {
    ...summed,
    others: [{ question: "Add up the photons of each kind.", sql: `${summed.sql} GROUP BY kind` }],
    ...asked("rec <> 'W'"),
  },
  "nor a second in the same words": {
    ...dropped,
    others: [{ question: "How many passes are there over 1?", sql: `${dropped.sql} AND id > 1` }],
    ...asked("rec <> 'W'"),
  },
  "nor does it define a word that it has in passing": {
    ...summed,
    question: "What did we count, including glare?",
    says: { assumptions: ["I added every row, whatever its rec."] },
    ...asked("rec <> 'W'"),
  },
  "nor a value that only has a mark's letters": { ...marked("contested"), ...asked("rec <> 'contested'") },
  "nor the view that the question itself reads": {
    ...summed,
    more: `${passes}; ${view}`,
    sql: "SELECT SUM(photons) FROM listing",
    ...asked("rec <> 'W'"),
    confirmed: true,
  },
  "another view bears it out": {
    ...summed,
    more: `${passes}; ${view}`,
    target: "passes.rec",
    evidence: /The view listing keeps the same rows/,
    draft: rule,
  },
  "rows that say that they are not real": {
    ...marked("soft_deleted"),
    target: "passes.rec",
    draft: rule.replace("'W'", "'soft_deleted'"),
  },
});

fires("missing-term", {
  "a lone filter belongs to the question's figure": {
    ...summed,
    question: "What is our revenue?",
    says: { assumptions: ["I added every row, whatever its rec."] },
    target: '"Revenue"',
    draft: "Calculated as `SUM(passes.photons)`, over the rows where `passes.rec <> 'W'`.",
  },
});
