import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE slots (planned INTEGER, used INTEGER, observer_id INTEGER, closed_on DATE);
  INSERT INTO slots VALUES (60, NULL, 1, '2025-01-02'), (90, 45, NULL, '2025-01-03'), (30, NULL, NULL, NULL)`;
const time = {
  more,
  question: "How much time was used?",
  answer: "SELECT SUM(used) FROM slots",
  sql: "SELECT SUM(COALESCE(used, planned)) FROM slots",
};
const target = "slots.used";

fires("undocumented-null", {
  "another column's value": {
    ...time,
    target,
    draft: "NULL means the same as planned: read it as `COALESCE(slots.used, slots.planned)`.",
  },
  "a default, in a CASE": {
    ...time,
    sql: "SELECT SUM(CASE WHEN used IS NULL THEN 20 ELSE used END) FROM slots",
    target,
    finding: { means: { value: { value: "20" } } },
  },
  "only for the rows that the period keeps": {
    more,
    question: "How much time was used in slots closed in 2025?",
    answer: `${time.answer} WHERE closed_on >= '2025-01-01'`,
    sql: `${time.sql} WHERE closed_on >= '2025-01-01'`,
    target,
    finding: { means: { within: "slots.closed_on IS NOT NULL" } },
  },
  "a kind of row": {
    more,
    question: "How many robotic slots are there?",
    answer: "SELECT COUNT(*) FROM slots",
    sql: "SELECT COUNT(*) FROM slots WHERE observer_id IS NULL",
    target: "slots.observer_id",
    draft: "NULL means robotic slots.",
  },
});

nearMisses({
  "the description says so": {
    ...time,
    catalog: column(target, "Empty where it is as planned."),
    cause: "ignored-context",
  },
  "a zero that changes nothing": {
    ...time,
    answer: "SELECT SUM(planned) + 1 FROM slots",
    sql: "SELECT SUM(planned) + SUM(COALESCE(used, 0)) * 0 FROM slots",
    cause: "wrong-logic",
  },
});

fires("undocumented-null", {
  "a default in the table that it joins": {
    more: `CREATE TABLE mounts (id INTEGER PRIMARY KEY, usual_tilt INTEGER); INSERT INTO mounts VALUES (1, 30);
  CREATE TABLE slews (id INTEGER PRIMARY KEY, mount_id INTEGER REFERENCES mounts (id), tilt INTEGER); INSERT INTO slews VALUES (1, 1, 10), (2, 1, NULL)`,
    question: "What is the average tilt?",
    answer: "SELECT AVG(tilt) FROM slews",
    sql: "SELECT AVG(COALESCE(s.tilt, m.usual_tilt)) FROM slews s JOIN mounts m ON m.id = s.mount_id",
    target: "slews.tilt",
    confirmed: false,
    draft: "NULL means the same as mounts.usual_tilt: read it as `COALESCE(slews.tilt, mounts.usual_tilt)`.",
  },
});
