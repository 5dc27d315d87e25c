import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE shots (id INTEGER PRIMARY KEY, taken_at TIMESTAMP, filed_at TIMESTAMP);
  INSERT INTO shots VALUES (1, '2025-03-01 02:00:00', '2025-03-01 09:00:00'), (2, '2025-03-01 22:00:00', '2025-03-02 04:00:00'),
    (3, '2025-03-01 23:30:00', '2025-03-02 08:30:00')`;
const evening = {
  more,
  engine: "duckdb",
  question: "How many shots were taken from 8 pm on?",
  answer: "SELECT COUNT(*) FROM shots WHERE hour(taken_at) >= 20",
  sql: "SELECT COUNT(*) FROM shots WHERE hour(taken_at - INTERVAL 4 HOUR) >= 20",
};
const target = "shots.taken_at";

fires("undocumented-time-zone", {
  "its hour is reported": {
    ...evening,
    target,
    draft:
      "Runs 4 hours ahead of the clock that reports go by: subtract 4 hours, as in `shots.taken_at - INTERVAL 4 HOUR`, before taking its date or hour.",
  },
  "on SQLite": {
    more,
    question: "How many shots were taken on each day?",
    answer: "SELECT date(taken_at), COUNT(*) FROM shots GROUP BY 1",
    sql: "SELECT date(taken_at, '+3 hours'), COUNT(*) FROM shots GROUP BY 1",
    target,
    draft:
      "A day in reports starts at 21:00 in this column: add 3 hours, as in `datetime(shots.taken_at, '+3 hours')`, before taking its date.",
    asks: "Days start at 21:00 in shots.taken_at. Is it on another clock than reports are, or does the business day start then?",
  },
  "one month says nothing of summer time": {
    ...evening,
    question: "How many shots were taken from 8 pm on in March 2025?",
    answer: `${evening.answer} AND taken_at >= '2025-03-01' AND taken_at < '2025-04-01'`,
    sql: `${evening.sql} AND taken_at >= '2025-03-01' AND taken_at < '2025-04-01'`,
    target,
    confirmed: false,
    finding: { seen: ["2025-03-01", "2025-03-31"] },
    asks: "Which time zone is shots.taken_at in, and which do reports go by?",
  },
  "against another time": {
    ...evening,
    question: "How many minutes does filing take in all?",
    answer: "SELECT SUM(date_diff('minute', taken_at, filed_at)) FROM shots",
    sql: "SELECT SUM(date_diff('minute', taken_at + INTERVAL 5 HOUR, filed_at)) FROM shots",
    target,
    finding: { hours: 5, against: ["filed_at"] },
  },
  "a day that starts at another hour": {
    more,
    question: "How many shots were taken on 1 March 2025?",
    answer: "SELECT COUNT(*) FROM shots WHERE taken_at >= '2025-03-01' AND taken_at < '2025-03-02'",
    sql: "SELECT COUNT(*) FROM shots WHERE taken_at >= '2025-03-01 06:00:00' AND taken_at < '2025-03-02 06:00:00'",
    target,
    finding: { hours: -6, dayOnly: true },
  },
});

nearMisses({
  "the description gives its zone": { ...evening, catalog: column(target, "In UTC."), cause: "ignored-context" },
  "a deadline that the question gives": {
    ...evening,
    question: "How many shots were filed within 7 hours?",
    answer: "SELECT COUNT(*) FROM shots WHERE filed_at < taken_at + INTERVAL 7 HOUR",
    sql: "SELECT COUNT(*) FROM shots WHERE filed_at <= taken_at + INTERVAL 7 HOUR",
    cause: "wrong-logic",
  },
});
