import { describe, expect, test, vi } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { OutageError } from "../../src/core/errors.js";
import { gapName } from "../../src/core/subject.js";
import { openai } from "../support/fake-models.js";
import { count } from "../support/healing.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const more = `
CREATE TABLE nights (id INTEGER PRIMARY KEY, hut VARCHAR(20), term INTEGER, began INTEGER, kit TEXT, hours INTEGER);
INSERT INTO nights VALUES
  (1, 'North', 202503, 1741000000, '{"lens":"wide","plates":4}', 6), (2, 'North', 202504, 1744000000, '{"lens":"long","plates":2}', 7),
  (3, 'South', 202503, 1741500000, '{"lens":"wide","plates":1}', 3), (4, 'East', 202412, 1734000000, '{"lens":"long","plates":9}', 8);
CREATE TABLE terms (id INTEGER PRIMARY KEY);
INSERT INTO terms VALUES (202503), (202504);
CREATE TABLE visits (term INTEGER, FOREIGN KEY (term) REFERENCES terms (id));
INSERT INTO visits VALUES (202503), (202504);
CREATE TABLE stars (name VARCHAR(20), size INTEGER);
INSERT INTO stars VALUES ${Array.from({ length: 150 }, (_, i) => `('STAR ${i}', ${i})`).join(", ")};`;

const SKIES = "SELECT DISTINCT sky FROM exposures";
const clear = { question: "How many exposures had a clear sky?", sql: count("sky = 'Clear'") };
const rejected = { question: "How many exposures were rejected?", sql: count("grade = 'R'") };
const star = { question: "What size is Star 7?", sql: "SELECT size FROM stars WHERE name = 'STAR 7'" };
const march = { question: "How many hours in March 2025?", sql: "SELECT SUM(hours) FROM nights WHERE term = 202503" };
const plates = {
  question: "How many plates were used?",
  sql: "SELECT SUM(json_extract(kit, '$.plates')) FROM nights",
};
const JOINED = "FROM nights n JOIN domes d ON d.name = n.hut";
const bySite = { question: "How many hours at each site?", sql: `SELECT d.site, SUM(n.hours) ${JOINED} GROUP BY 1` };

/** The agent runs the `tried` queries, and then gives the `answer`, which by default is the expected query. */
async function pass({ tried, sql, answer = sql, says, catalog, before, ...question }) {
  const workspace = await observatory({ more, catalog });
  await before?.(workspace);
  const steps = tried.map((step) => (typeof step === "string" ? { tool: "run_sql", sql: step } : step));
  const run = await runQuestions(workspace, [{ ...question, sql, answer, says: { ...says, steps } }], {
    unconfirmed: true,
  });
  expect(run.results[0]).toMatchObject({ verdict: "pass", diagnosis: null });
  return { workspace, run, lookedUp: run.results[0].lookedUp };
}

describe("a gap behind a pass", () => {
  const VALUES = "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy'.";
  test.each(
    Object.entries({
      "a look with DISTINCT": [{ ...clear, tried: [SKIES] }, "exposures.sky", [1], VALUES],
      "a look with GROUP BY, whose reported output is false": [
        {
          ...clear,
          tried: [
            { tool: "search", input: "sky" },
            { tool: "run_sql", sql: "SELECT e.sky, COUNT(*) FROM exposures e GROUP BY 1", output: "Clear, Purple" },
          ],
        },
        "exposures.sky",
        [2],
        VALUES,
      ],
      "a query that found nothing and was respelt, without the rehearsal and the check after it": [
        { ...clear, tried: [count("sky = 'clear'"), SKIES, clear.sql, SKIES] },
        "exposures.sky",
        [1, 2],
        VALUES,
      ],
      "a spelling that the description has wrong": [
        {
          ...clear,
          tried: [count("sky = 'clear'")],
          catalog: column("exposures.sky", "One of 'clear', 'Cloudy' or 'Hazy'."),
        },
        "exposures.sky",
        [1],
        "One of 'Clear', 'Cloudy' or 'Hazy'.",
      ],
      "a code that was first guessed": [
        { ...rejected, tried: [count("grade = 'rejected'"), "SELECT DISTINCT grade FROM exposures"] },
        "exposures.grade",
        [1, 2],
        "Possible values, exactly as stored: 'A', 'B', 'R'. 'R' means rejected.",
      ],
      "the case of many names": [
        { ...star, tried: ["SELECT size FROM stars WHERE name = 'Star 7'"] },
        "stars.name",
        [1],
        expect.stringMatching(/^Values are in upper case and must be matched exactly/),
      ],
      "a hunt for a join": [
        {
          ...bySite,
          tried: ["SELECT COUNT(*) FROM nights n JOIN domes d ON d.site = n.hut", `SELECT COUNT(*) ${JOINED}`],
        },
        "nights.hut",
        [1, 2],
        "Refers to domes.name: join on `nights.hut = domes.name`.",
      ],
      "a form that the answer writes": [
        { ...march, tried: ["SELECT MIN(term), MAX(term) FROM nights"] },
        "nights.term",
        [1],
        "Stored as a month in the form YYYYMM, such as 202503 or 202412.",
      ],
      "a form that the answer converts": [
        {
          question: "How many nights began in 2025?",
          sql: "SELECT COUNT(*) FROM nights WHERE date(began, 'unixepoch') >= '2025-01-01'",
          tried: ["SELECT began FROM nights LIMIT 5"],
        },
        "nights.began",
        [1],
        expect.stringMatching(/^Stored as seconds since 1970 \(Unix time\)/),
      ],
      "a key in a document": [
        { ...plates, tried: ["SELECT kit FROM nights LIMIT 3"] },
        "nights.kit",
        [1],
        'JSON whose keys include "lens" and "plates".',
      ],
    }),
  )("%s", async (_, [given, target, steps, draft]) => {
    const { workspace, lookedUp } = await pass(given);
    expect(lookedUp?.map((gap) => [gapName(gap), gap.steps])).toEqual([[target, steps]]);
    const [proposal] = (await healRun(workspace)).proposals;
    expect(proposal.changes[0].after).toEqual(draft);
    expect(proposal).toMatchObject({ trial: null, trialNote: expect.stringContaining("ready-made answers") });
  });
});

describe("no gap", () => {
  test.each(
    Object.entries({
      "a look that the answer did not use": { ...clear, tried: ["SELECT DISTINCT grade FROM exposures"] },
      "a look after the value was written": { ...clear, tried: [clear.sql, SKIES] },
      "a look at whole rows": { ...clear, tried: ["SELECT * FROM exposures LIMIT 5"] },
      "a count of the column": { ...clear, tried: ["SELECT COUNT(DISTINCT sky) FROM exposures"] },
      "another value that rows have": { ...clear, tried: [count("sky = 'Hazy'")] },
      "steps that cannot be read": { ...clear, tried: ["DESCRIBE exposures", "SELECT DISTINCT (", { tool: "think" }] },
      "values that the catalog gives": {
        ...clear,
        tried: [SKIES],
        catalog: column("exposures.sky", "Clear, Cloudy or Hazy."),
      },
      "codes that the catalog lists, since a look shows no more": {
        ...rejected,
        tried: ["SELECT DISTINCT grade FROM exposures"],
        catalog: column("exposures.grade", "One of 'A', 'B', 'R'."),
      },
      "values that a term gives": {
        ...clear,
        tried: [SKIES],
        catalog: { terms: [{ name: "Good night", definition: "One whose weather is 'Clear'." }] },
      },
      "values that the agent's own context gives": {
        ...clear,
        tried: [SKIES],
        says: { context: "- name: sky\n  values: [Clear, Cloudy, Hazy]" },
      },
      "a test that changes nothing": {
        ...clear,
        answer: count("sky = 'Clear' AND grade <> 'R'"),
        tried: ["SELECT DISTINCT grade FROM exposures"],
      },
      "a number that the question gives": {
        question: "How many exposures have 10 frames?",
        sql: count("frames = 10"),
        tried: ["SELECT DISTINCT frames FROM exposures"],
      },
      "a search for one of many names": { ...star, tried: ["SELECT name FROM stars WHERE name LIKE '%7%'"] },
      "a personal column": {
        question: "Which observer is owl@example.com?",
        sql: "SELECT id FROM observers WHERE email = 'owl@example.com'",
        tried: ["SELECT DISTINCT email FROM observers"],
      },
      "a declared join": {
        question: "How many exposures at each site?",
        sql: "SELECT d.site, COUNT(*) FROM exposures e JOIN domes d ON d.id = e.dome_id GROUP BY 1",
        tried: ["SELECT COUNT(*) FROM exposures e JOIN domes d ON d.id = e.dome_id"],
      },
      "a rehearsal with the join": { ...bySite, tried: [`SELECT d.site, n.hours ${JOINED}`] },
      "a join that is right by chance": {
        question: "How many nights are there?",
        sql: "SELECT COUNT(*) FROM nights",
        answer: "SELECT COUNT(n.hours) FROM nights n JOIN stars s ON s.size = n.hours WHERE s.name <> ''",
        tried: ["SELECT COUNT(*) FROM nights n JOIN stars s ON s.size = n.hours"],
      },
      "a join that the catalog gives": {
        ...bySite,
        tried: [`SELECT COUNT(*) ${JOINED}`],
        catalog: column("nights.hut", "Join to domes on name."),
      },
      "a form that the catalog gives": {
        ...march,
        tried: ["SELECT term FROM nights LIMIT 5"],
        catalog: column("nights.term", "YYYYMM."),
      },
      "a form that is given at the key which the column refers to": {
        question: "How many visits in March 2025?",
        sql: "SELECT COUNT(*) FROM visits WHERE term = 202503",
        tried: ["SELECT term FROM visits LIMIT 5"],
        catalog: column("terms.id", "YYYYMM."),
      },
      "a key that the catalog gives": {
        ...plates,
        tried: ["SELECT kit FROM nights LIMIT 3"],
        catalog: column("nights.kit", "JSON with plates."),
      },
      "an unchecked pass": { question: clear.question, answer: clear.sql, tried: [SKIES] },
      "a held-out question": { ...clear, holdout: true, tried: [SKIES] },
      "an unconfirmed question": { ...clear, unconfirmed: "drafted", tried: [SKIES] },
    }),
  )("%s", async (_, given) => {
    const { run, lookedUp } = await pass(given);
    expect([lookedUp, run.gaps]).toEqual([undefined, []]);
  });
});

describe("a value that each key happens to have once", () => {
  const mounts = `CREATE TABLE mounts (id INTEGER PRIMARY KEY, dome_id INTEGER, kind TEXT);
    INSERT INTO mounts VALUES (1, 1, 'K'), (2, 1, 'S'), (3, 1, 'S'), (4, 2, 'K'), (5, 2, 'S'), (6, 2, 'A'), (7, 3, 'K');`;
  const of = (question, kind, rest = "") => {
    const sql = `SELECT COUNT(*) FROM mounts WHERE kind = '${kind}'${rest}`;
    return { question, sql, answer: sql, says: { steps: [{ sql: "SELECT DISTINCT kind FROM mounts" }] } };
  };
  const [forks, all] = [of("How many mounts are forks?", "K"), of("How many mounts are there?", "K")];
  const again = of("Count the mounts in each dome.", "K", " GROUP BY dome_id");
  test.each([
    ["one question", [all], "undocumented-values"],
    ["a word that may ask for it", [forks, again], "undocumented-values"],
    ["a question that takes another", [all, again, of("How many mounts are piers?", "S")], "undocumented-values"],
    ["questions that all have it unasked", [all, again], "undocumented-filter"],
    ["a failure that asks for it", [{ ...forks, answer: "SELECT COUNT(*) FROM mounts" }], "undocumented-values"],
  ])("%s", async (_, questions, rule) => {
    const [{ lookedUp, diagnosis }] = (await runQuestions(await observatory({ more: mounts }), questions)).results;
    expect((lookedUp ?? diagnosis.gaps)[0].rule).toBe(rule);
  });
});

test("a model that words the draft is not told that the question failed", async () => {
  const model = await serve(() => openai.reply({ names: [], text: "No.", confidence: 1, reasoning: "" }));
  const workspace = await observatory({ env: openai.env(model.url) });
  const says = { steps: [{ sql: count("grade = 'rejected'") }] };
  await runQuestions(workspace, [{ ...rejected, answer: rejected.sql, says }]);
  await healRun(workspace, { model: openai.spec });
  expect(model.requests[0].text).toContain("had to look this up");
  expect(model.requests[0].text).not.toMatch(/failed|got wrong/);
});

/** Every query that reaches the warehouse. Those that `fails` picks meet an outage. */
async function queriesOf(given, fails = () => false) {
  const seen = [];
  const before = async (workspace) => {
    const warehouse = await workspace.warehouse();
    const query = warehouse.query.bind(warehouse);
    vi.spyOn(warehouse, "query").mockImplementation(async (sql, options) => {
      seen.push(sql);
      if (fails(sql)) throw new OutageError("warehouse_down", "The warehouse is down.");
      return query(sql, options);
    });
  };
  return { ...(await pass({ ...given, before })), seen };
}

test("no part of a step's SQL is run", async () => {
  const tried = [
    "SELECT COUNT(*) FROM nights n JOIN domes d ON d.site = n.hut || 'canary'",
    "SELECT site FROM domes WHERE length(site) <> 987654 AND site = 'la silla'",
  ];
  const sql = `SELECT SUM(n.hours) ${JOINED} WHERE d.site = 'La Silla'`;
  const { seen, lookedUp } = await queriesOf({ question: "How many hours at La Silla?", sql, tried });
  expect(lookedUp.map(gapName).sort()).toEqual(["domes.site", "nights.hut"]);
  expect(seen).toContain(sql);
  expect(seen.filter((text) => /canary|987654/.test(text))).toEqual([]);
});

test("a pass that ran no query on its way is not probed", async () => {
  const { seen } = await queriesOf({ ...clear, tried: [{ tool: "think" }] });
  expect(seen.filter((text) => text.includes("sky"))).toEqual([clear.sql, clear.sql]);
});

test("an outage during the probes leaves the pass as it is", async () => {
  const isProbe = (sql) => sql.includes("COUNT(*) OVER ()");
  const { seen, lookedUp } = await queriesOf({ ...clear, tried: [SKIES] }, isProbe);
  expect([seen.some(isProbe), lookedUp]).toEqual([true, undefined]);
});
