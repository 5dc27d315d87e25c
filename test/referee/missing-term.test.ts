import { fires, nearMisses } from "../support/rule-cases.js";

const harvest = {
  question: "What is the usable yield in dome 1?",
  answer: "SELECT SUM(frames) FROM exposures WHERE dome_id = 1",
  sql: "SELECT SUM(e.frames - e.lost) FROM exposures e WHERE e.dome_id = 1",
};

fires("missing-term", {
  "a formula, without the question's own filter": {
    ...harvest,
    target: '"Usable yield"',
    finding: { formula: { sql: "SUM(exposures.frames - exposures.lost)" }, filters: [] },
  },
  "a formula, without the question's own aggregate": {
    question: "What is the average yield?",
    answer: "SELECT AVG(frames) FROM exposures",
    sql: "SELECT ROUND(AVG(frames - lost), 1) FROM exposures",
    target: '"Yield"',
    finding: { formula: { sql: "exposures.frames - exposures.lost" } },
  },
  "a set of rows": {
    question: "How many deep exposures are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM exposures WHERE span >= 1000 AND snr > 60",
    target: '"Deep exposures"',
    finding: { formula: null, filters: [{ sql: "exposures.snr > 60" }, { sql: "exposures.span >= 1000" }] },
  },
  "the agent's own doubt": {
    question: "How many deep exposures are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    says: { confidence: 0.2, assumptions: ['I could not tell what "deep" means.'] },
    target: '"Deep exposures"',
    confirmed: false,
  },
});

nearMisses({
  "a column's name with un before it": {
    more: "CREATE TABLE lenses (mass INTEGER, insured_value INTEGER); INSERT INTO lenses VALUES (3, NULL), (4, 900)",
    question: "What is the total mass of uninsured lenses?",
    answer: "SELECT SUM(mass) FROM lenses",
    sql: "SELECT SUM(mass) FROM lenses WHERE insured_value IS NULL",
    cause: "dropped-filter",
  },
  "a period": {
    later: "UPDATE exposures SET sky = '2024-0' || id || '-01'",
    question: "How many Q1 exposures are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM exposures WHERE sky < '2024-04-01'",
    cause: "unexplained",
  },
  "the glossary defines it": {
    ...harvest,
    catalog: { terms: [{ name: "usable yield", definition: "frames minus lost" }] },
    cause: "ignored-context",
  },
  "the question spells out the formula": {
    ...harvest,
    question: "What is the sum of frames minus lost in dome 1?",
    cause: "wrong-logic",
  },
  "the question gives the threshold": {
    question: "How many deep exposures, with a span over 1000, are there?",
    answer: "SELECT COUNT(*) FROM exposures",
    sql: "SELECT COUNT(*) FROM exposures WHERE span > 1000",
    cause: "dropped-filter",
  },
});

const bright = {
  question: "How many bright exposures are there?",
  sql: "SELECT COUNT(*) FROM exposures WHERE snr > 50",
};

fires("missing-term", {
  "a threshold that the agent guessed": {
    ...bright,
    answer: "SELECT COUNT(*) FROM exposures WHERE snr > 10",
    target: '"Bright exposures"',
    finding: { filters: [{ sql: "exposures.snr > 50" }] },
  },
  "tests of two tables pick the rows of the one that the other describes": {
    question: "How many deep fields are there?",
    answer: "SELECT COUNT(*) FROM exposures WHERE span > 100",
    says: { assumptions: ["A deep field has a span over 100."] },
    sql: `SELECT COUNT(*) FROM bands b JOIN exposures e ON e.band_id = b.id
      WHERE (b.label = 'Infrared' AND e.span > 2000) OR (b.label = 'Visible' AND e.span > 800)`,
    target: '"Deep field"',
    confirmed: false,
    finding: { table: "exposures" },
  },
  "no row of a kind among several is not one row of another kind": {
    question: "How many spotless domes are there?",
    answer: "SELECT COUNT(*) FROM domes",
    sql: "SELECT COUNT(*) FROM domes d WHERE NOT EXISTS (SELECT 1 FROM exposures e WHERE e.dome_id = d.id AND e.grade = 'R')",
    target: '"Spotless domes"',
    draft:
      "The rows of domes where `NOT EXISTS (SELECT 1 FROM exposures e WHERE e.dome_id = domes.id AND e.grade = 'R')`.",
  },
  "a term that names nothing in the data": {
    ...bright,
    answer: "SELECT COUNT(*) FROM exposures",
    catalog: { terms: [{ name: "Bright", definition: "Easy to see." }] },
    target: '"Bright"',
  },
});
