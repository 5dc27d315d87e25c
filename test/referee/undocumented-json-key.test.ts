import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const more = `CREATE TABLE alerts (id INTEGER PRIMARY KEY, extra TEXT);
  INSERT INTO alerts VALUES (1, '{"nb": 3, "k": "x"}'), (2, '{"nb": 4, "k": "q"}'), (3, '{"k": "q"}')`;
const bursts = {
  more,
  question: "How many bursts were reported?",
  answer: "SELECT SUM(extra ->> '$.bursts') FROM alerts",
  sql: "SELECT SUM(json_extract(extra, '$.nb')) FROM alerts",
};
const target = "alerts.extra";

fires("undocumented-json-key", {
  "a key that the agent made up": {
    ...bursts,
    target,
    draft:
      'JSON whose keys include "k" and "nb". For "bursts", read the key "nb", as in `json_extract(alerts.extra, \'$.nb\')`.',
    asks: 'What does the key "k" hold in alerts.extra?',
  },
  "with a default where it is absent": {
    ...bursts,
    answer: "SELECT COUNT(*) FROM alerts",
    sql: "SELECT SUM(COALESCE(extra ->> '$.nb', 1)) FROM alerts",
    target,
    confirmed: false,
    finding: { uses: [{ path: "nb", absent: { value: "1" } }] },
  },
  "a test of it": {
    more,
    question: "How many quasar alerts are there?",
    answer: "SELECT COUNT(*) FROM alerts WHERE extra ->> '$.kind' = 'quasar'",
    sql: "SELECT COUNT(*) FROM alerts WHERE extra ->> '$.k' = 'q'",
    target,
    finding: { uses: [{ phrase: "quasar alerts", test: "alerts.extra ->> '$.k' = 'q'" }] },
  },
  "with no expected answer": {
    ...bursts,
    sql: undefined,
    answer: "SELECT id FROM alerts WHERE extra ->> '$.bursts' > 1",
    target,
    confirmed: false,
    draft: null,
  },
});

nearMisses({
  "the description names it": {
    ...bursts,
    catalog: column(target, "The key nb counts the bursts."),
    cause: "ignored-context",
  },
  "the agent had it, in another spelling": {
    ...bursts,
    answer: "SELECT MAX(extra ->> 'nb') FROM alerts",
    cause: "wrong-logic",
  },
});

fires("undocumented-json-key", {
  "a key that is only compared is not named by a stray word of the question": {
    more: `CREATE TABLE runs (id INTEGER PRIMARY KEY, log TEXT); INSERT INTO runs VALUES (1, '{"t2": 4}'), (2, '{"t2": 9}')`,
    question: "In how many runs did the mirror stay under 5 degrees?",
    answer: "SELECT COUNT(*) FROM runs WHERE log ->> '$.peak' < 5",
    says: { assumptions: ["log is JSON with the mirror's top temperature under peak."] },
    sql: "SELECT COUNT(*) FROM runs WHERE log ->> '$.t2' < 5",
    target: "runs.log",
    finding: { uses: [{ path: "t2", phrase: "mirror's top temperature" }] },
  },
});
