import { expect, test } from "vitest";
import { diagnose, fires, nearMisses } from "../support/rule-cases.js";

const targets = {
  question: "How many targets are there?",
  answer: "SELECT COUNT(*) FROM targets t",
  sql: "SELECT COUNT(*) FROM targets_new",
};

fires("missing-table-description", {
  "a near copy": { ...targets, target: "targets_new", finding: { phrases: ["targets"], insteadOf: "targets" } },
  "an agent that found no table": {
    question: "How many astronomers are there?",
    answer: null,
    sql: "SELECT COUNT(*) FROM observers",
    target: "observers",
    confirmed: false,
    finding: { phrases: ["astronomers"] },
  },
  "the agent's own doubt": {
    question: "Which filters are there?",
    answer: "SELECT label FROM bands",
    says: { confidence: 0.2, assumptions: ["The bands table holds filters."] },
    target: "bands",
    confirmed: false,
  },
});

test("a near copy that gives the same answer is no gap, and what else is wrong still shows", async () => {
  const { gaps } = await diagnose({
    question: "How many targets are called vega?",
    answer: "SELECT COUNT(*) FROM targets WHERE name = 'vega'",
    sql: "SELECT COUNT(*) FROM targets_new WHERE name = 'Vega'",
  });
  expect(gaps.filter(({ rule }) => rule !== "missing-owner")).toMatchObject([
    { rule: "undocumented-values", column: "name", confirmed: true },
  ]);
});

nearMisses({
  "the other table is deprecated": {
    ...targets,
    catalog: { tables: [{ name: "targets", tags: ["deprecated"] }] },
    cause: "ignored-context",
  },
  "the description tells them apart": {
    ...targets,
    catalog: { tables: [{ name: "targets_new", description: "Replaces targets." }] },
    cause: "ignored-context",
  },
  "the question names the table": {
    question: "How many domes are there?",
    answer: "SELECT COUNT(*) FROM observers",
    sql: "SELECT COUNT(*) FROM domes",
    cause: "wrong-logic",
  },
});
