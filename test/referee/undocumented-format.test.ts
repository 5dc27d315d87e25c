import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE nights (id INTEGER PRIMARY KEY, day TEXT, period TEXT, closed_at INTEGER, wind TEXT, cost TEXT, iso TEXT);
  INSERT INTO nights VALUES (1, '24/03/2025', '202503', 1742800000, '9', '$1,200', '2025-03-24'),
    (2, '02/04/2025', '202504', 1743600000, '30', '$80', '2025-04-02'), (3, '17/04/2025', '202504', 1744900000, '120', '$950', '2025-04-17')`;
const count = (own, expected) => ({
  more,
  question: "How many nights were in April 2025?",
  answer: `SELECT COUNT(*) FROM nights WHERE ${own}`,
  sql: `SELECT COUNT(*) FROM nights WHERE ${expected}`,
});
const dayFirst = count("day >= '2025-04-01' AND day < '2025-05-01'", "day LIKE '%/04/2025'");

fires("undocumented-format", {
  "a cast that keeps the currency sign": {
    more: "CREATE TABLE grants (amount TEXT); INSERT INTO grants VALUES ('$1,200'), ('$950'), ('$12,000')",
    question: "What is the average amount of grants?",
    answer: "SELECT AVG(CAST(amount AS REAL)) FROM grants",
    sql: "SELECT AVG(CAST(REPLACE(REPLACE(amount, '$', ''), ',', '') AS REAL)) FROM grants",
    target: "grants.amount",
  },
  "the day first": {
    ...dayFirst,
    target: "nights.day",
    finding: { format: "text with a date in the form DD/MM/YYYY" },
  },
  "a month as digits": {
    ...count("period = '2025-04'", "period = '202504'"),
    target: "nights.period",
    evidence: /YYYYMM/,
  },
  "Unix time": {
    ...count("strftime('%Y-%m', closed_at) = '2025-04'", "strftime('%Y-%m', closed_at, 'unixepoch') = '2025-04'"),
    target: "nights.closed_at",
    evidence: /seconds since 1970/,
  },
  "numbers as text": {
    more,
    question: "Which night had the most wind?",
    answer: "SELECT id FROM nights ORDER BY wind DESC LIMIT 1",
    sql: "SELECT id FROM nights ORDER BY CAST(wind AS INTEGER) DESC LIMIT 1",
    target: "nights.wind",
  },
  "money with its signs": {
    more,
    question: "What is the total cost?",
    answer: "SELECT SUM(cost) FROM nights",
    sql: "SELECT SUM(REPLACE(REPLACE(cost, '$', ''), ',', '')) FROM nights",
    target: "nights.cost",
  },
  "with no expected answer": {
    ...dayFirst,
    sql: undefined,
    answer: "SELECT id FROM nights WHERE day = '2025-04-02'",
    target: "nights.day",
    confirmed: false,
  },
});

nearMisses({
  "the description gives it": {
    ...dayFirst,
    catalog: column("nights.day", "As DD/MM/YYYY."),
    cause: "ignored-context",
  },
  "the right form, and the wrong month": { ...count("period >= '202503'", "period >= '202504'"), cause: "wrong-logic" },
  "an ISO date": { ...count("iso >= '2025-03-01'", "strftime('%Y-%m', iso) = '2025-04'"), cause: "wrong-logic" },
});

fires("undocumented-format", {
  "hours and minutes packed into one number are no unit": {
    more: "CREATE TABLE waits (id INTEGER PRIMARY KEY, dur INTEGER); INSERT INTO waits VALUES (1, 45), (2, 130)",
    question: "How many minutes did we wait?",
    answer: "SELECT SUM(dur) FROM waits",
    sql: "SELECT SUM(dur / 100 * 60 + dur % 100) FROM waits",
    target: "waits.dur",
    finding: { sql: "waits.dur / 100 * 60 + waits.dur % 100" },
  },
});
