import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const visits = {
  more: `CREATE TABLE visits (id INTEGER PRIMARY KEY, host INTEGER, dome_id INTEGER, guests INTEGER);
    INSERT INTO visits VALUES (1, 2, 3, 10), (2, 2, 3, 20), (3, 1, 1, 40), (14, 2, 2, 80)`,
  question: "How many guests did lark have?",
  sql: "SELECT SUM(guests) FROM visits v JOIN observers o ON o.id = v.host WHERE o.handle = 'lark'",
  answer: "SELECT SUM(guests) FROM visits v JOIN observers o ON o.id = v.id WHERE o.handle = 'lark'",
};
const byDome = {
  ...visits,
  question: "How many guests came to the East dome?",
  sql: "SELECT SUM(guests) FROM visits v JOIN domes d ON d.id = v.dome_id WHERE d.name = 'East'",
  answer: "SELECT SUM(guests) FROM visits v JOIN domes d ON d.id = v.id WHERE d.name = 'East'",
};

fires("undeclared-join", {
  "joined on other columns": {
    ...visits,
    target: "visits.host",
    finding: { condition: "visits.host = observers.id" },
    evidence: /On visits.host = observers.id, 4 of 4 rows of visits find a partner/,
  },
  "the key compared with a name": {
    ...visits,
    answer: "SELECT SUM(guests) FROM visits WHERE host = 'lark'",
    target: "visits.host",
  },
  "the key shown for the name": {
    ...visits,
    question: "Who was the host of visit 3?",
    sql: "SELECT handle FROM observers WHERE id IN (SELECT host FROM visits WHERE id = 3)",
    answer: "SELECT host FROM visits WHERE id = 3",
    target: "visits.host",
  },
  "a join that finds nothing, with no expected answer": {
    ...visits,
    sql: undefined,
    answer: "SELECT guests FROM visits v JOIN observers o ON o.handle = v.host",
    target: "visits.host",
    confirmed: false,
  },
  "plain from the names, yet the agent said that it lacked it": {
    ...byDome,
    answer: "SELECT SUM(guests) FROM visits",
    says: { assumptions: ["Found no way to join visits to domes."] },
    target: "visits.dome_id",
  },
});

nearMisses({
  "plain from the names": { ...byDome, cause: "ignored-context" },
  described: { ...visits, catalog: column("visits.host", "The id in observers."), cause: "ignored-context" },
  declared: {
    question: "How many exposures did the East dome make?",
    sql: "SELECT COUNT(*) FROM exposures e JOIN domes d ON d.id = e.dome_id WHERE d.name = 'East'",
    answer: "SELECT COUNT(*) FROM exposures e JOIN domes d ON d.id = e.id WHERE d.name = 'East'",
    cause: "wrong-join",
  },
});

fires("undeclared-join", {
  "half of a composite key": {
    more: `CREATE TABLE plates (vault INTEGER, plate_no INTEGER, width INTEGER); INSERT INTO plates VALUES (1, 1, 5), (2, 1, 7);
      CREATE TABLE scans (vault INTEGER, plate_no INTEGER); INSERT INTO scans VALUES (1, 1), (1, 1), (2, 1)`,
    question: "What is the total width of all scans?",
    answer: "SELECT SUM(width) FROM scans s JOIN plates p ON p.plate_no = s.plate_no",
    sql: "SELECT SUM(width) FROM scans JOIN plates USING (vault, plate_no)",
    target: "scans.vault",
    draft:
      "Leads to plates: join on `scans.vault = plates.vault AND scans.plate_no = plates.plate_no`. Every part is needed.",
  },
  "with a cast": {
    more: "CREATE TABLE notes (dome_ref TEXT); INSERT INTO notes VALUES ('D1'), ('D1'), ('D3')",
    question: "How many notes are about the North dome?",
    answer: "SELECT COUNT(*) FROM notes n JOIN domes d ON n.dome_ref = d.id WHERE d.name = 'North'",
    sql: "SELECT COUNT(*) FROM notes n JOIN domes d ON CAST(substr(n.dome_ref, 2) AS INTEGER) = d.id WHERE d.name = 'North'",
    target: "notes.dome_ref",
    draft: "Refers to domes.id: join on `CAST(substr(notes.dome_ref, 2) AS INTEGER) = domes.id`.",
  },
});
