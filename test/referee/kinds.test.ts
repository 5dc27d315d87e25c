import { afterAll, beforeAll, expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { initProject } from "../../src/app/project/init.js";
import { openProject } from "../../src/app/project/workspace.js";
import { approve } from "../../src/app/review/decide.js";
import { KINDS } from "../../src/claims/claim.js";
import { gapName } from "../../src/core/subject.js";
import { spansIn } from "../../src/referee/marks.js";
import { onEachEngine } from "../support/engines.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { runQuestions } from "../support/observatory.js";

const orchard = (json) => `
CREATE TABLE plots (plot_no INTEGER, map_ref INTEGER, title VARCHAR(20), variety VARCHAR(20), acres INTEGER);
INSERT INTO plots VALUES (1, 2, 'North', 'Cox', 4), (2, 1, 'South', 'Gala', 9);
CREATE TABLE picks (id INTEGER PRIMARY KEY, plot_ref INTEGER, grade VARCHAR(1), mass INTEGER, net_mass INTEGER, sugar INTEGER, crates INTEGER,
  picked_on DATE, weighed_at TIMESTAMP, lot_day VARCHAR(8), extra ${json}, rec VARCHAR(1));
INSERT INTO picks VALUES
  (1, 1, 'K', 2000, 1900, 12, NULL, '2023-09-20', '2023-09-20 23:00:00', '20230920', '{"bn": 2}', 'L'),
  (2, 2, 'J', 3000, 2500, 999, 3, '2024-02-01', '2024-02-01 08:00:00', '20240201', '{"bn": 5}', 'L'),
  (3, 2, 'K', 7000, 6600, 14, 6, '2024-10-05', '2024-10-05 22:30:00', '20241005', '{"bn": 1}', 'L'),
  (4, 1, 'K', 1000, 800, 11, 1, '2024-10-06', '2024-10-06 09:00:00', '20241006', '{"bn": 4}', 'L');
CREATE TABLE sales (sale_no INTEGER, line INTEGER, kind VARCHAR(1), price INTEGER, state VARCHAR(8));
INSERT INTO sales VALUES (1, 1, 'S', 50, 'ok'), (1, 2, 'S', 30, 'ok'), (2, 1, 'C', 10, 'ok');
CREATE TABLE hives (id INTEGER, state VARCHAR(8));
INSERT INTO hives VALUES (1, 'ok'), (2, 'ok'), (3, 'test');
CREATE TABLE rents (field_id INTEGER, rev INTEGER, rent INTEGER);
INSERT INTO rents VALUES (1, 1, 10), (1, 2, 12), (2, 1, 20);
CREATE TABLE sprays (id INTEGER, litres INTEGER);
INSERT INTO sprays VALUES (1, 5);
CREATE TABLE sprays_v2 (id INTEGER, litres INTEGER);
INSERT INTO sprays_v2 VALUES (1, 5), (2, 7)`;

const KEY = {
  sqlite: "extra ->> '$.K'",
  duckdb: "CAST(extra ->> '$.K' AS INTEGER)",
  postgres: "(extra ->> 'K')::int",
  mysql: "JSON_EXTRACT(extra, '$.K')",
};
const HOUR = {
  sqlite: (shift) => `CAST(strftime('%H', weighed_at${shift ? ", '+3 hours'" : ""}) AS INTEGER)`,
  duckdb: (shift) => `hour(weighed_at${shift ? " + INTERVAL 3 HOUR" : ""})`,
  postgres: (shift) => `EXTRACT(HOUR FROM weighed_at${shift ? " + INTERVAL '3 hours'" : ""})`,
  mysql: (shift) => `HOUR(${shift ? "DATE_ADD(weighed_at, INTERVAL 3 HOUR)" : "weighed_at"})`,
};

/** For each kind: where it belongs, the question, the agent's query and the expected one. */
function failures(dialect) {
  const picks = (what, where = "1 = 1") => `SELECT ${what} FROM picks WHERE ${where}`;
  const joined = (key) =>
    `SELECT title, COUNT(*), MAX(id) FROM picks JOIN plots ON plots.${key} = picks.plot_ref GROUP BY title`;
  const days = (from, to) => picks("COUNT(*)", `picked_on >= '${from}' AND picked_on < '${to}'`);
  return {
    values: [
      "picks.grade",
      "How many picks were for juice?",
      picks("COUNT(*)", "grade = 'juice'"),
      picks("COUNT(*)", "grade = 'J'"),
    ],
    holder: [
      "plots.variety",
      "How many acres of Gala are there?",
      "SELECT acres FROM plots WHERE title = 'Gala'",
      "SELECT acres FROM plots WHERE variety = 'Gala'",
    ],
    unit: ["picks.mass", "What is the largest mass in kilograms?", picks("MAX(mass)"), picks("MAX(mass) / 1000.0")],
    sign: [
      "sales.kind",
      "What is the total price?",
      "SELECT SUM(price) FROM sales",
      "SELECT SUM(CASE WHEN kind = 'C' THEN -price ELSE price END) FROM sales",
    ],
    "default-filter": [
      "hives.state",
      "How many hives are there?",
      "SELECT COUNT(*) FROM hives",
      "SELECT COUNT(*) FROM hives WHERE state <> 'test'",
    ],
    "current-row": [
      "rents",
      "What rent do we pay now?",
      "SELECT SUM(rent) FROM rents",
      "SELECT SUM(rent) FROM rents r WHERE rev = (SELECT MAX(rev) FROM rents o WHERE o.field_id = r.field_id)",
    ],
    join: [
      "picks.plot_ref",
      "How many picks has each plot, and which is its last?",
      joined("plot_no"),
      joined("map_ref"),
    ],
    grain: [
      "sales",
      "How many sales are there?",
      "SELECT COUNT(*) FROM sales",
      "SELECT COUNT(DISTINCT sale_no) FROM sales",
    ],
    superseded: [
      "sprays_v2",
      "How many sprays were there?",
      "SELECT COUNT(*) FROM sprays",
      "SELECT COUNT(*) FROM sprays_v2",
    ],
    purpose: ["picks.net_mass", "What mass was picked?", picks("SUM(mass)"), picks("SUM(net_mass)")],
    sentinel: ["picks.sugar", "What is the highest sugar?", picks("MAX(sugar)"), picks("MAX(sugar)", "sugar < 999")],
    "null-meaning": [
      "picks.crates",
      "How many crates were filled?",
      picks("SUM(crates)"),
      picks("SUM(COALESCE(crates, 2))"),
    ],
    encoding: [
      "picks.lot_day",
      "How many picks have a lot day in October 2024?",
      picks("COUNT(*)", "lot_day LIKE '2024-10%'"),
      picks("COUNT(*)", "lot_day LIKE '202410%'"),
    ],
    "time-zone": [
      "picks.weighed_at",
      "How many picks were weighed before 6 am?",
      picks("COUNT(*)", `${HOUR[dialect](false)} < 6`),
      picks("COUNT(*)", `${HOUR[dialect](true)} < 6`),
    ],
    calendar: [
      '"Crop year"',
      "How many picks were there in crop year 2024?",
      days("2024-01-01", "2025-01-01"),
      days("2023-09-01", "2024-09-01"),
    ],
    months: [
      '"Packing month"',
      "How many picks were there in the October 2024 packing month?",
      days("2024-10-01", "2024-11-01"),
      days("2024-09-06", "2024-10-06"),
    ],
    weeks: [
      '"Harvest week"',
      "How many picks were there in harvest week 2 of 2024?",
      days("2024-01-08", "2024-01-15"),
      days("2024-09-30", "2024-10-07"),
    ],
    "json-key": [
      "picks.extra",
      "How many bins were filled?",
      picks(`SUM(${KEY[dialect].replace("K", "bins")})`),
      picks(`SUM(${KEY[dialect].replace("K", "bn")})`),
    ],
    term: [
      '"Prime picks"',
      "How many prime picks are there?",
      picks("COUNT(*)"),
      picks("COUNT(*)", "crates >= 5 AND grade = 'K'"),
    ],
  };
}

/** For each kind, the part of the expected query that is marked. */
const lacked = (dialect) => ({
  values: "grade = 'J'",
  holder: "variety = 'Gala'",
  unit: "MAX(mass) / 1000.0",
  sign: "kind = 'C' THEN -price",
  "default-filter": "state <> 'test'",
  "current-row": "rev = (SELECT MAX(rev) FROM rents o WHERE o.field_id = r.field_id)",
  join: "plots.map_ref = picks.plot_ref",
  grain: "COUNT(DISTINCT sale_no)",
  superseded: "sprays_v2",
  purpose: "net_mass",
  sentinel: "sugar < 999",
  "null-meaning": "COALESCE(crates, 2)",
  encoding: "lot_day LIKE '202410%'",
  "time-zone": {
    sqlite: HOUR.sqlite(true),
    duckdb: "weighed_at + INTERVAL 3 HOUR",
    postgres: "weighed_at + INTERVAL '3 hours'",
    mysql: "DATE_ADD(weighed_at, INTERVAL 3 HOUR)",
  }[dialect],
  calendar: "picked_on >= '2023-09-01' AND picked_on < '2024-09-01'",
  months: "picked_on >= '2024-09-06' AND picked_on < '2024-10-06'",
  weeks: "picked_on >= '2024-09-30' AND picked_on < '2024-10-07'",
  "json-key": {
    sqlite: "extra ->> '$.bn'",
    duckdb: "extra ->> '$.bn'",
    postgres: "extra ->> 'bn'",
    mysql: "JSON_EXTRACT(extra, '$.bn')",
  }[dialect],
  // The grade changes nothing in this result, so it is no part of the gap.
  term: "crates >= 5",
});

onEachEngine(({ dialect, warehouse }) => {
  let workspace;
  beforeAll(async () => {
    const place = { dir: makeFolder({}), env: {}, actor: "tester" };
    await initProject(place, await warehouse(orchard(dialect === "sqlite" ? "TEXT" : "JSON")));
    workspace = await openProject(place);
  });
  afterAll(async () => {
    await workspace.close();
    await workspace.store.close();
    removeFolder(workspace.place.dir);
  });

  test("every kind of claim is found, marked, confirmed and drafted, and once it is written the agent is blamed", async () => {
    const cases = Object.entries(failures(dialect));
    const questions = cases.map(([id, [, question, answer, sql]]) => ({ id, question, answer, sql }));
    const found = ({ id, diagnosis }) => [
      id,
      diagnosis?.gaps.flatMap((gap) => (gap.confirmed ? `${gap.finding.kind} ${gapName(gap)}` : [])),
    ];
    // An open filter is only ever asked about, and its answer is a claim of another kind.
    expect([...cases.map(([kind]) => kind), "open-filter"].sort()).toEqual(Object.keys(KINDS).sort());
    const marked = (results, marksOf) =>
      Object.fromEntries(
        results.map(({ id, diagnosis }, i) => {
          const { sql } = questions[i];
          return [
            id,
            spansIn(sql, marksOf(diagnosis))
              .map(({ start, end }) => sql.slice(start, end))
              .join(" … "),
          ];
        }),
      );
    const first = (await runQuestions(workspace, questions)).results;
    expect(first.map(found)).toEqual(cases.map(([kind, [target]]) => [kind, [`${kind} ${target}`]]));
    expect(marked(first, ({ gaps }) => gaps[0].marks)).toEqual(lacked(dialect));
    // A column may become personal later, so no sentence gives a value. A term is in the question's own words.
    expect(first.map(({ diagnosis }) => diagnosis.reason).filter((said) => /'|\b(?<!week )\d/.test(said))).toEqual([]);

    const { proposals, undrafted } = await healRun(workspace);
    const drafts = proposals.filter(({ ask }) => !ask);
    expect([undrafted, drafts.length]).toEqual([[], cases.length]);
    for (const { id } of drafts) await approve(workspace, id);
    const { results } = await runQuestions(workspace, questions);
    expect(results.map(({ id, diagnosis }) => [id, diagnosis.cause])).toEqual(
      cases.map(([kind]) => [kind, "ignored-context"]),
    );
    expect(marked(results, ({ marks }) => marks)).toEqual(lacked(dialect));
  });
});
