import { fires, nearMisses } from "../support/rule-cases.js";

const people = {
  question: "How many astronomers are there?",
  answer: "SELECT COUNT(*) FROM domes",
  sql: "SELECT COUNT(*) FROM observers",
  says: { context: "domes(id, name, site)" },
};

fires("unfindable-table", {
  "the agent's own retrieval missed it": { ...people, target: "observers", finding: { phrases: ["astronomers"] } },
  "the question names another table too": {
    ...people,
    question: "How many astronomers work in the domes?",
    says: { context: "Table domes" },
    target: "observers",
  },
  "the agent declined": { ...people, answer: null, target: "observers", confirmed: false },
});

nearMisses({
  "its description has the word": {
    ...people,
    catalog: { tables: [{ name: "observers", description: "The astronomers." }] },
    cause: "left-out-of-context",
  },
  "the question names it": { ...people, question: "How many observers are there?", cause: "left-out-of-context" },
  "it was in the context": { ...people, says: { context: "domes(id), observers(id)" }, cause: "wrong-logic" },
});
