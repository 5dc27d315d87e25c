import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE mirrors (mirror_id INTEGER, rev INTEGER, noted_on DATE, valid_to DATE, width INTEGER);
  INSERT INTO mirrors VALUES (1, 1, '2024-05-01', '2024-06-01', 2), (1, 2, '2024-04-01', '9999-12-31', 3), (2, 1, '2024-01-01', '9999-12-31', 8)`;
const total = {
  more,
  question: "What is the total width of our mirrors now?",
  answer: "SELECT SUM(width) FROM mirrors",
};
const ranked = (by) =>
  `SELECT SUM(width) FROM (SELECT width, ROW_NUMBER() OVER (PARTITION BY mirror_id ORDER BY ${by} DESC) AS n FROM mirrors) x WHERE n = 1`;
const draft = "mirrors keeps several rows per mirror_id. The one that counts is the row with the highest rev.";

fires("undocumented-current-row", {
  "by rank": { ...total, sql: ranked("rev"), target: "mirrors", draft },
  "by its own MAX": {
    ...total,
    sql: "SELECT SUM(width) FROM mirrors m WHERE rev = (SELECT MAX(rev) FROM mirrors o WHERE o.mirror_id = m.mirror_id)",
    target: "mirrors",
    draft,
  },
  "the agent went by the date": {
    ...total,
    answer: ranked("noted_on"),
    sql: ranked("rev"),
    target: "mirrors",
    finding: { pick: { notBy: "noted_on" } },
  },
  "a far date, where the agent looked for NULL": {
    ...total,
    answer: `${total.answer} WHERE valid_to IS NULL`,
    sql: `${total.answer} WHERE valid_to = '9999-12-31'`,
    target: "mirrors.valid_to",
    draft:
      "mirrors keeps several rows per mirror_id. The current one is the row where `mirrors.valid_to = '9999-12-31'`. This column is never NULL.",
  },
});

nearMisses({
  "the description says so": {
    ...total,
    sql: ranked("rev"),
    catalog: { tables: [{ name: "mirrors", description: "Take the highest rev." }] },
    cause: "ignored-context",
  },
  "a pick that the question asks for": {
    ...total,
    question: "What do the largest widths of each mirror add up to?",
    sql: ranked("width"),
    cause: "wrong-logic",
  },
});
