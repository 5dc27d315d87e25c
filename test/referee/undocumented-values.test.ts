import { column } from "../support/observatory.js";
import { fires, nearMisses } from "../support/rule-cases.js";

const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
const clear = { question: "How many exposures had a clear sky?", sql: count("sky = 'Clear'"), target: "exposures.sky" };
const rejected = {
  question: "How many exposures were rejected?",
  sql: count("grade = 'R'"),
  target: "exposures.grade",
};
const infrared = {
  question: "How many infrared exposures are there?",
  sql: "SELECT COUNT(*) FROM exposures e JOIN bands b ON b.id = e.band_id WHERE b.label = 'Infrared'",
  target: "bands.label",
};
const meansRejected = { needed: [{ values: [{ type: "text", value: "R" }], meaning: "rejected" }] };

fires("undocumented-values", {
  "a code, compared in lower case": {
    question: "How many exposures were rejected?",
    answer: "SELECT COUNT(*) FROM exposures WHERE LOWER(grade) = 'rejected'",
    sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'",
    target: "exposures.grade",
    finding: { needed: [{ values: [{ value: "R" }], meaning: "rejected" }] },
  },
  "another case": {
    ...clear,
    answer: count("sky = 'clear'"),
    evidence: /With 'Clear' for 'clear' the answer is right/,
  },
  "a column named with its schema": {
    ...clear,
    answer: "SELECT COUNT(*) FROM main.exposures WHERE main.exposures.sky = 'clear'",
  },
  "on DuckDB": { ...clear, engine: "duckdb", answer: count("sky IN ('CLEAR')") },
  "through a CTE and an alias": {
    ...clear,
    answer: "WITH x AS (SELECT sky AS weather FROM exposures) SELECT COUNT(*) FROM x AS y WHERE y.weather = 'clear'",
  },
  "SQLite's text in double quotes": { ...clear, answer: count('sky = "clear"'), sql: count('sky = "Clear"') },
  "other punctuation, in a subquery": {
    question: "How many xray exposures are there?",
    answer: count("band_id = (SELECT id FROM bands WHERE label = 'xray')"),
    sql: count("band_id = 3"),
    target: "bands.label",
  },
  "expected rows and no expected query": { ...clear, sql: undefined, rows: [[4]], answer: count("sky = 'clear'") },
  "no expected answer": {
    ...clear,
    sql: undefined,
    answer: "SELECT id FROM exposures WHERE sky = 'clear'",
    confirmed: false,
  },
  "a misspelling beside another mistake": {
    ...clear,
    answer: count("sky = 'clear' OR id = 3"),
    sql: count("sky = 'Clear' OR id > 4"),
    confirmed: false,
  },
  "a word for a code": { ...rejected, answer: count("grade = 'rejected'"), finding: meansRejected },
  "the wrong code": { ...rejected, answer: count("grade = 'B'"), finding: meansRejected },
  "a code that was never tried": { ...rejected, answer: "SELECT COUNT(*) FROM exposures", finding: meansRejected },
  "codes listed with no meanings": {
    ...rejected,
    answer: count("grade = 'B'"),
    catalog: column("exposures.grade", "'A', 'B' or 'R'"),
  },
  "a yes-or-no column that the question names": {
    later: "UPDATE exposures SET grade = CASE WHEN id > 2 THEN 'Y' ELSE 'N' END",
    question: "How many exposures were graded?",
    says: { assumptions: ['Could not tell what "graded" means.'] },
    answer: "SELECT COUNT(*) FROM exposures",
    sql: count("grade = 'Y'"),
    target: "exposures.grade",
    finding: { needed: [{ values: [{ value: "Y" }], meaning: "graded" }] },
  },
  "another word for a plain one": {
    ...clear,
    question: "How many exposures were starry?",
    answer: "SELECT COUNT(*) FROM exposures",
    finding: { needed: [{ values: [{ value: "Clear" }], meaning: "starry" }] },
  },
  "codes that the question only rules out": {
    ...rejected,
    question: "How many exposures were not rejected?",
    sql: count("grade IN ('A', 'B')"),
    answer: "SELECT COUNT(*) FROM exposures",
    finding: { needed: [{ values: [{ value: "A" }, { value: "B" }], meaning: null }] },
  },
  "a guessed id that is ruled out": {
    ...infrared,
    question: "How many non-infrared exposures are there?",
    sql: infrared.sql.replace("label =", "label <>"),
    answer: count("band_id <> 3"),
  },
  "a lookup value that the agent never reached": {
    ...infrared,
    question: "What is the shortest span of thermal exposures?",
    sql: infrared.sql.replace("COUNT(*)", "MIN(span)"),
    answer: "SELECT MIN(frames) FROM exposures",
    confirmed: false,
  },
  "a value that the agent said it could not place": {
    ...infrared,
    answer: "SELECT COUNT(*) FROM exposures",
    says: { assumptions: ["No column has infrared."] },
  },
  "a guessed id": { ...infrared, answer: count("band_id = 3") },
  "a value sought in the wrong column": { ...infrared, answer: count("sky = 'infrared'") },
});

const { target: _, ...asked } = clear;

nearMisses({
  "a value that the agent's LOWER finds": {
    question: "How many exposures had a clear sky?",
    answer: "SELECT SUM(frames) FROM exposures WHERE LOWER(sky) = 'clear'",
    sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
    cause: "wrong-logic",
  },
  "the right value, in the wrong one of two such columns": {
    more: "CREATE TABLE trips (origin TEXT, destination TEXT); INSERT INTO trips VALUES ('HAM', 'OSL'), ('OSL', 'HAM'), ('RIX', 'HAM')",
    question: "How many trips went to HAM?",
    answer: "SELECT COUNT(*) FROM trips WHERE origin = 'HAM'",
    sql: "SELECT COUNT(*) FROM trips WHERE destination = 'HAM'",
    cause: "dropped-filter",
  },
  "a filter that was dropped without a word": {
    question: infrared.question,
    sql: infrared.sql,
    answer: "SELECT COUNT(*) FROM exposures",
    cause: "dropped-filter",
  },
  "a misspelling in the expected query": {
    ...asked,
    sql: count("sky = 'clear'"),
    answer: count("sky = 'Clear'"),
    cause: "misspelt-value",
  },
  "an expected code that no row has": {
    question: rejected.question,
    sql: count("grade = 'Z'"),
    answer: count("grade = 'B'"),
    cause: "missing-value",
  },
  "the catalog lists the value": {
    ...asked,
    answer: count("sky = 'clear'"),
    catalog: column("exposures.sky", "Clear, Hazy or Cloudy"),
    cause: "ignored-context",
  },
  "the catalog explains the code": {
    question: rejected.question,
    sql: rejected.sql,
    answer: count("grade = 'B'"),
    catalog: column("exposures.grade", "A = best; R = thrown away"),
    cause: "ignored-context",
  },
  "the question spells the value": {
    ...asked,
    question: "How many exposures have the sky Clear?",
    answer: count("sky = 'Hazy'"),
    cause: "wrong-logic",
  },
  "a filter that the question spells out": {
    ...asked,
    question: "How many exposures have the sky Clear?",
    answer: "SELECT COUNT(*) FROM exposures",
    cause: "dropped-filter",
  },
  "a personal column": {
    question: "Who has the badge b-7731?",
    answer: "SELECT handle FROM observers WHERE badge = 'b-7731'",
    sql: "SELECT handle FROM observers WHERE badge = 'B-7731'",
    catalog: column("observers.badge", { tags: ["PII"] }),
    cause: "withheld",
  },
});

fires("undocumented-values", {
  "a pattern that finds nothing": {
    question: "How many exposures were rejected?",
    answer: "SELECT COUNT(*) FROM exposures WHERE grade LIKE '%rejected%'",
    sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'",
    target: "exposures.grade",
  },
  "codes that are only punctuation": {
    later: "UPDATE exposures SET grade = CASE grade WHEN 'R' THEN '-' ELSE '+' END",
    question: "How many exposures were rejected?",
    answer: "SELECT COUNT(*) FROM exposures WHERE grade = '+'",
    sql: "SELECT COUNT(*) FROM exposures WHERE grade = '-'",
    target: "exposures.grade",
  },
  "one id for another": {
    question: "How many infrared exposures are there?",
    answer: "SELECT COUNT(*) FROM exposures WHERE band_id = 2",
    sql: "SELECT COUNT(*) FROM exposures WHERE band_id = 1",
    target: "exposures.band_id",
  },
});

fires("undocumented-values", {
  "the verb of a period is no meaning": {
    ...rejected,
    question: "How many exposures for calibration were made in dome 2?",
    answer: count("grade = 'CAL' AND dome_id = 2"),
    sql: count("grade = 'R' AND dome_id = 2"),
    draft: "Possible values, exactly as stored: 'A', 'B', 'R'. 'R' means calibration.",
    asks: "What do 'A' and 'B' mean in exposures.grade?",
  },
  "two phrases, and nothing to choose between them": {
    ...rejected,
    question: "How many exposures were rejected after midnight storms?",
    answer: count("grade = 'B'"),
    draft: null,
    asks: "What do 'A', 'B' and 'R' mean in exposures.grade?",
  },
  "the agent's assumption chooses": {
    ...rejected,
    question: "How many exposures did we reject after midnight storms?",
    answer: count("grade = 'B'"),
    says: { assumptions: ["grade 'B' means rejected"] },
    finding: meansRejected,
  },
  "another question chooses": {
    ...rejected,
    question: "How many exposures were rejected after midnight storms?",
    answer: count("grade = 'B'"),
    others: [
      { question: "What is the span of rejected exposures?", sql: "SELECT span FROM exposures WHERE grade IN ('R')" },
    ],
    finding: meansRejected,
  },
  "the expected query's own labels": {
    question: "How many exposures are there of each quality?",
    answer: "SELECT grade, COUNT(*) FROM exposures GROUP BY 1",
    sql: "SELECT CASE grade WHEN 'A' THEN 'best' WHEN 'B' THEN 'fair' ELSE 'R' END, COUNT(*) FROM exposures GROUP BY 1",
    target: "exposures.grade",
    confirmed: false,
    draft: "Possible values, exactly as stored: 'A', 'B', 'R'. 'A' means best. 'B' means fair.",
  },
  "an agent that hedges in its SQL": {
    ...rejected,
    answer: count("grade = (SELECT grade FROM exposures GROUP BY 1 ORDER BY COUNT(*) LIMIT 1)"),
    finding: meansRejected,
  },
});

nearMisses({
  "a person's id, which the question calls by their name": {
    more: "CREATE TABLE logins (observer_id INTEGER); INSERT INTO logins VALUES (1), (2), (2)",
    question: "How many logins has Ada Byron had?",
    answer: "SELECT COUNT(*) FROM logins WHERE observer_id = 1",
    sql: "SELECT COUNT(*) FROM logins WHERE observer_id = 2",
    cause: "unexplained",
  },
});

fires("undocumented-values", {
  "two guesses in one column name only the code that the expected query labels": {
    question: "How many exposures were rejected, and how many were borderline?",
    answer: "SELECT SUM(grade = 'X'), SUM(grade = 'Y') FROM exposures",
    says: { assumptions: ["grade 'X' means failed and 'Y' means borderline."] },
    sql: "SELECT SUM(grade = 'R') AS rejected, SUM(grade = 'B') AS marginal FROM exposures",
    target: "exposures.grade",
    confirmed: false,
    draft: "Possible values, exactly as stored: 'A', 'B', 'R'. 'R' means rejected.",
    asks: "What do 'A' and 'B' mean in exposures.grade?",
  },
  "a code that only chooses a branch is not named by the question": {
    question: "How many plates are there?",
    answer: "SELECT SUM(CASE WHEN grade = 'JOINT' THEN 1 ELSE frames END) FROM exposures",
    says: { assumptions: ["An exposure with grade JOINT counts as one plate."] },
    sql: "SELECT SUM(CASE WHEN grade = 'B' THEN 1 ELSE frames END) FROM exposures",
    target: "exposures.grade",
    draft: null,
  },
  "an adjective is not explained by a column that the answer does not read": {
    more: `CREATE TABLE tickets (id INTEGER PRIMARY KEY, stat VARCHAR(1), open_date DATE);
   INSERT INTO tickets VALUES (1, 'A', NULL), (2, 'A', NULL), (3, 'D', NULL), (4, 'C', NULL)`,
    question: "How many open tickets are there?",
    answer: "SELECT COUNT(*) FROM tickets",
    sql: "SELECT COUNT(*) FROM tickets WHERE stat IN ('A', 'D')",
    target: "tickets.stat",
    draft: "Possible values, exactly as stored: 'A', 'C', 'D'. 'A' and 'D' both mean open.",
  },
  "a share of all rows is no standing filter, though most rows have its codes": {
    question: "What percentage of exposures were kept?",
    answer: "SELECT 100.0 * SUM(CASE WHEN grade = 'R' THEN 1 ELSE 0 END) / COUNT(*) FROM exposures",
    says: { assumptions: ["grade 'R' means kept."] },
    sql: "SELECT 100.0 * SUM(CASE WHEN grade IN ('A', 'B') THEN 1 ELSE 0 END) / COUNT(*) FROM exposures",
    target: "exposures.grade",
    draft: "Possible values, exactly as stored: 'A', 'B', 'R'. 'A' and 'B' both mean kept.",
  },
});
