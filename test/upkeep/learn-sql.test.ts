import { describe, expect, test } from "vitest";
import { learn } from "../../src/app/upkeep/learn.js";
import { kindOf } from "../../src/claims/claim.js";
import { targetName } from "../../src/core/names.js";
import { readTrustedSql } from "../../src/upkeep/learn/history/trusted-sql.js";
import { learnFromSql } from "../../src/upkeep/learn/sql/index.js";
import { APIARY, logOf, projectOn } from "../support/apiary.js";
import { onEachEngine } from "../support/engines.js";
import { observatory } from "../support/observatory.js";
import { shared } from "../support/scratch.js";
import { surveyOf } from "../support/survey.js";

const DAY = {
  duckdb: "DATE '2000-01-01' + harvests.logged",
  postgres: "DATE '2000-01-01' + harvests.logged",
  mysql: "DATE '2000-01-01' + INTERVAL harvests.logged DAY",
  sqlite: "date('2000-01-01', harvests.logged || ' days')",
};
const LATER = {
  duckdb: "harvests.weighed + INTERVAL 2 HOUR",
  postgres: "harvests.weighed + INTERVAL '2 hours'",
  mysql: "harvests.weighed + INTERVAL 2 HOUR",
  sqlite: "datetime(harvests.weighed, '+2 hours')",
};
const ON_BADGE = "FROM harvests h JOIN keepers k ON k.badge = h.taker";
const ON_ID = "FROM harvests h JOIN keepers k ON k.id = h.taker";
const LATEST = "WHERE t.rev = (SELECT MAX(o.rev) FROM tariffs o WHERE o.jar_id = t.jar_id)";
const times = (n, sql) => Array.from({ length: n }, (_, i) => sql.replace("SELECT", `SELECT 1 AS c${i},`));

onEachEngine(({ dialect, warehouse }) => {
  test("proposes what a log shows, with its following, and none of its mistakes", async () => {
    const workspace = await projectOn(await warehouse(APIARY));
    const hour = dialect === "sqlite" ? `strftime('%H', ${LATER.sqlite})` : `EXTRACT(HOUR FROM ${LATER[dialect]})`;
    const log = logOf(
      `SELECT SUM(h.yield) / 1000.0 AS kg ${ON_BADGE} WHERE h.rec <> 'Z'`,
      `SELECT COUNT(*) ${ON_ID} WHERE h.rec = 'A'`,
      "SELECT AVG(NULLIF(h.damp, 70)) FROM harvests h JOIN hives v ON (v.yard, v.stand) = (h.site, h.stand) WHERE rec <> 'Z'",
      "SELECT COUNT(*) FROM harvests h JOIN hives v ON v.stand = h.stand",
      `SELECT SUM(COALESCE(boxes, 2)) FROM harvests WHERE ${DAY[dialect]} >= '2025-02-01' AND rec <> 'Z'`,
      `SELECT ${hour}, COUNT(*) FROM harvests WHERE rec <> 'Z' GROUP BY 1`,
      `SELECT AVG(charge) FROM tariffs t ${LATEST}`,
      "SELECT SUM(eggs) FROM queens WHERE gen = 0",
    );
    const { proposals, read, undrafted } = await learn(workspace, { logs: [log], limit: 40 });
    const texts = Object.fromEntries(proposals.map(({ gap, wording }) => [targetName(gap), wording?.text]));
    expect(undrafted).toEqual([]);
    expect(read).toContainEqual({ source: "history.sql", statements: 8, queries: 8 });
    expect(texts).toMatchObject({
      "harvests.rec": "By default, count only rows where `harvests.rec <> 'Z'`.",
      "harvests.taker": "Refers to keepers.badge: join on `harvests.taker = keepers.badge`. Do not join on keepers.id.",
      "harvests.yield": "Stored in grams: divide by 1000 for kilograms.",
      "harvests.damp": "70 is a marker, not a real value: leave it out of every total, average and comparison.",
      "harvests.boxes": "NULL means 2: read it as `COALESCE(harvests.boxes, 2)`.",
      "harvests.logged": expect.stringMatching(/^Stored as days since 2000-01-01, such as 9140\. Read it as `.*logged/),
      "harvests.weighed": expect.stringMatching(/^Runs 2 hours behind the clock that reports go by: add 2 hours/),
      tariffs: "tariffs keeps several rows per jar_id. The one that counts is the row with the highest rev.",
      "queens.gen": "queens keeps several rows per colony_id. The current one is the row where `queens.gen = 0`.",
    });
    expect(Object.values(texts).filter((text) => text?.includes("hives"))).toEqual([
      "Leads to hives: join on `harvests.site = hives.yard AND harvests.stand = hives.stand`. Every part is needed.",
    ]);
    const evidenceOn = (column) => proposals.find(({ gap }) => gap.column === column).evidence;
    expect(evidenceOn("rec")).toEqual([
      "Your SQL keeps only rows where harvests.rec <> 'Z' in 5 distinct queries, from history.sql. 1 other does not.",
      "That leaves out 4 of 40 rows.",
    ]);
    expect(evidenceOn("taker").at(-1)).toBe(
      "On harvests.taker = keepers.id, 20 of 40 rows of harvests find a partner.",
    );
    expect(proposals[0].gap.column).toBe("rec");
  });
});

describe("a lesson", () => {
  const apiary = shared(async () => ({ warehouse: await (await observatory({ more: APIARY })).warehouse() }));

  async function learned(statements, options) {
    const { survey, catalog } = await surveyOf(apiary.warehouse, options);
    const source = { name: "log", visit: (take) => take(statements.join(";")) };
    const { queries } = await readTrustedSql([source], { dialect: "sqlite", tables: survey.schema.tables }, []);
    expect(queries.length).toBeGreaterThan(0);
    return learnFromSql(survey, catalog, queries, { fromData: [], isWanted: () => true });
  }
  const said = (found) =>
    found.flatMap(({ claim, isDoubtful }) =>
      claim.kind === "values" ? [] : `${isDoubtful ? "Is this so? " : ""}${kindOf(claim).say(claim, "")}`,
    );

  test.each([
    ["a state that one query asks about", ["SELECT COUNT(*) FROM harvests WHERE bloom = 'Heather'"]],
    [
      "a filter that most queries do without",
      ["SELECT COUNT(*) FROM harvests WHERE rec <> 'Z'", ...times(3, "SELECT MAX(id) FROM harvests")],
    ],
    ["a filter that leaves nothing out", ["SELECT COUNT(*) FROM harvests WHERE rec <> 'Q'"]],
    [
      "a value that differs from run to run",
      ["Z", "A"].map((rec) => `SELECT COUNT(*) FROM harvests WHERE rec <> '${rec}'`),
    ],
    ["a join that loses half of the rows", [`SELECT COUNT(*) ${ON_ID}`]],
    ["a part of a key", ["SELECT COUNT(*) FROM harvests h JOIN hives v ON v.stand = h.stand"]],
    ["a declared join", ["SELECT COUNT(*) FROM exposures e JOIN domes d ON d.id = e.dome_id"]],
    ["a report in thousands", ["SELECT SUM(yield) / 1000 AS yield_k FROM harvests"]],
    ["a percentage", ["SELECT 100.0 * SUM(boxes) / SUM(yield) AS pct FROM harvests"]],
    ["a discount", ["SELECT SUM(CASE WHEN bloom = 'Lime' THEN yield * 0.8 ELSE yield END) FROM harvests"]],
    ["a placeholder for a factor", ["SELECT SUM(yield) / $1 AS kg FROM harvests"]],
    ["a threshold", ["SELECT AVG(damp) FROM harvests WHERE damp < 18"]],
    ["a guard against division", ["SELECT AVG(frames / NULLIF(stand, 0)) FROM hives"]],
    ["a zero for a sum", ["SELECT SUM(COALESCE(boxes, 0)) FROM harvests"]],
    [
      "the largest of each group",
      ["SELECT * FROM queens q WHERE eggs = (SELECT MAX(eggs) FROM queens o WHERE o.colony_id = q.colony_id)"],
    ],
    [
      "an epoch under which its own days have no rows",
      ["SELECT COUNT(*) FROM harvests WHERE date('1970-01-01', logged || ' days') >= '2025-01-01'"],
    ],
    ["a deadline", ["SELECT COUNT(*) FROM harvests WHERE datetime(weighed, '+2 hours') < CURRENT_TIMESTAMP"]],
  ])("takes nothing from %s", async (_, statements) => {
    expect(said(await learned(statements))).toEqual([]);
  });

  test.each([
    [
      "states a value that many keep",
      times(3, "SELECT COUNT(*) FROM harvests WHERE rec = 'A'"),
      "By default, count only rows where `harvests.rec = 'A'`, which leaves out 'Z'.",
    ],
    [
      "does not hold a query against a filter that would not change it",
      [
        ...times(2, "SELECT COUNT(*) FROM harvests WHERE rec <> 'Z'"),
        "SELECT MAX(id) FROM harvests WHERE site = 'N'",
        "SELECT COUNT(*) FROM harvests WHERE site = 'N'",
        "SELECT MAX(id) FROM harvests",
      ],
      "By default, count only rows where `harvests.rec <> 'Z'`.",
    ],
    [
      "asks about a code that one query leaves out",
      ["SELECT COUNT(*) FROM harvests WHERE rec <> 'Z'"],
      "Is this so? By default, count only rows where `harvests.rec <> 'Z'`.",
    ],
    [
      "asks about a code that only one figure leaves out",
      times(3, "SELECT SUM(yield) FROM harvests WHERE rec <> 'Z'"),
      "Is this so? By default, count only rows where `harvests.rec <> 'Z'`.",
    ],
    [
      "asks where two factors have the same following",
      ["SELECT SUM(yield) / 100 AS total FROM harvests", "SELECT AVG(yield) / 1000 AS mean FROM harvests"],
      "Is this so? Stored in hundredths: divide by 100 for the reported figure.",
    ],
    [
      "asks about a value that many keep, where it is half of the rows",
      times(3, "SELECT COUNT(*) FROM harvests WHERE site = 'N'"),
      "Is this so? By default, count only rows where `harvests.site = 'N'`, which leaves out 'S'.",
    ],
    [
      "follows the many against one",
      ["SELECT SUM(yield) / 100 AS total FROM harvests", ...times(2, "SELECT AVG(yield) / 1000 AS mean FROM harvests")],
      "Stored in thousandths: divide by 1000 for the reported figure.",
    ],
    [
      "finds rows that count against the others",
      ["SELECT SUM(CASE side WHEN 'D' THEN yield ELSE -yield END) FROM harvests"],
      "Rows where side is 'C' store yield as positive, but count against the other rows: subtract them in every total.",
    ],
    [
      "prefers a number that marks the current row to the highest",
      [
        "SELECT SUM(eggs) FROM queens WHERE gen = 0",
        "SELECT SUM(eggs) FROM queens q WHERE gen = (SELECT MAX(gen) FROM queens o WHERE o.colony_id = q.colony_id)",
      ],
      "queens keeps several rows per colony_id. The current one is the row where `queens.gen = 0`.",
    ],
  ])("%s", async (_, statements, text) => {
    expect(said(await learned(statements))).toEqual([text]);
  });

  test("counts a query that misspells a value against its list, and keeps its spelling out", async () => {
    const found = await learned([
      "SELECT id FROM harvests WHERE bloom = 'Lime'",
      "SELECT yield FROM harvests WHERE bloom = 'linden'",
    ]);
    expect(found).toMatchObject([{ claim: { kind: "values", column: "bloom" }, support: { follow: 1, against: 1 } }]);
    expect(JSON.stringify(found)).not.toContain("linden");
  });

  test("shows no constant that may be about a person", async () => {
    const found = await learned([
      ...times(4, "SELECT COUNT(*) FROM harvests WHERE email <> 'buyer0@example.com'"),
      ...times(4, "SELECT COUNT(*) FROM harvests WHERE rec NOT IN ('Z', 'Ada Quill') /* for Ada Quill */"),
      "SELECT COUNT(*) FROM harvests h JOIN keepers k ON k.badge = CAST(replace(h.taker, 'Ada Quill', '') AS INTEGER)",
      "SELECT SUM(CASE WHEN bloom = 'Ada Quill' THEN yield * 1000 ELSE yield END) FROM harvests",
    ]);
    expect(JSON.stringify(found)).not.toMatch(/Quill|buyer0/);
  });

  test("says so where it read a sample", async () => {
    const [{ evidence }] = await learned([`SELECT COUNT(*) ${ON_BADGE}`], { sampleRows: 20 });
    expect(evidence[1]).toMatch(/of a sample of \d+ rows of harvests find a partner/);
  });
});
