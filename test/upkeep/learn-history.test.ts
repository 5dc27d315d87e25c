import { describe, expect, onTestFinished, test } from "vitest";
import { approve } from "../../src/app/review/decide.js";
import { learn } from "../../src/app/upkeep/learn.js";
import { openLog } from "../../src/upkeep/learn/history/log-file.js";
import { readTrustedSql } from "../../src/upkeep/learn/history/trusted-sql.js";
import { APIARY, logOf, projectOn } from "../support/apiary.js";
import { cli } from "../support/cli.js";
import { MARIADB, MYSQL, POSTGRES, startMariaDb, startMysql } from "../support/databases.js";
import { DATAHUB_MCP, observatoryOnDataHub, urnOf, useDataHub } from "../support/datahub.js";
import { writeFiles } from "../support/folders.js";
import { textOf } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { sharedServer } from "../support/shared-servers.js";

const LIMIT = { megabytes: 1, advice: undefined };
const columns = ["a", "b"].map((name) => ({ name, type: "INTEGER", description: "" }));
const KNOWN = { dialect: "postgres", tables: [{ name: "t", kind: "table", columns, primaryKey: [], foreignKeys: [] }] };
const [A, B] = ["SELECT a FROM t WHERE b = 1", "SELECT b, a FROM t"];
const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

async function read(name, content) {
  const { queries, skipped } = await readTrustedSql([openLog({ name, content }, LIMIT)], KNOWN, []);
  return {
    texts: queries.map(({ text }) => text),
    skipped: Object.fromEntries(skipped.map((own) => [own.reason, own.statements])),
  };
}

describe("a query log", () => {
  test.each([
    ["log.sql", `-- don't; stop\n${A};\n\n/* ; */ ${B};`],
    ["no-semicolons.sql", `${A}\n${B}\n`],
    ["pasted.sql", `${A};${B}`.replaceAll(" ", "\u00A0")],
    ["psql.sql", `\\timing on\n${A}\n\\gset\n${B}`],
    ["dbt.sql", `CREATE TABLE x AS ${A}; INSERT INTO x (a, b) ${B}`],
    ["utf-16.SQL", Buffer.from(`\uFEFF${A};\r\n${B};\r\n`, "utf16le")],
    ["snowflake.csv", `QUERY_ID,QUERY_TEXT,EXECUTION_STATUS,ERROR_CODE\n1,"${A}",SUCCESS,\n2,"${B}",SUCCESS,NULL\n`],
    ["redshift.csv", `query;querytxt\n7;${A}\n8;${B}\n`],
    ["general-log.tsv", `command_type\targument\nQuery\t${A}\nQuery\t${B}\n`],
    ["databricks.json", JSON.stringify({ res: [{ query_text: A, status: "FINISHED" }, { statement_text: B }] })],
    [
      "bigquery.jsonl",
      lines({ configuration: { query: { query: A } }, status: { state: "DONE" } }, { query: B, error_result: null }),
    ],
    ["postgres.jsonl", lines({ message: `statement: ${A}` }, { message: `duration: 1.2 ms  execute <unnamed>: ${B}` })],
  ])("is read from %s", async (name, content) => {
    expect(await read(name, content)).toEqual({ texts: [A, B], skipped: {} });
  });

  test("counts what it passes over", async () => {
    const log = lines(
      { query: A },
      { query: B, execution_status: "FAIL" },
      { query: B, error_result: { reason: "invalidQuery" } },
      { query: B, application_name: "metamend" },
      { query: `/* metamend */ ${B}` },
      { query: "UPDATE t SET a = 1" },
      { query: "SELECT a FROM t WHERE (b =" },
      { query: "SELECT gone FROM t" },
      { query: "SELECT * FROM pg_class" },
    );
    expect((await read("log.jsonl", `${log}\n{"query": "SEL`)).skipped).toEqual({
      "failed when it ran": 2,
      "run by Metamend": 2,
      "not a query": 1,
      "cut short, or SQL that Metamend cannot read": 2,
      "on no table of this warehouse, or on a column that is gone": 2,
    });
  });

  test("has one query for all its runs, with only the values that they share", async () => {
    const runs = ["7", "8, 9", "10"].map((ids) => `select a FROM t WHERE b <> 99 AND a IN (${ids})`);
    expect((await read("log.sql", runs.join(";"))).texts).toEqual(["select a FROM t WHERE b <> 99 AND a IN (?)"]);
  });

  test("reads the placeholders of a digest", async () => {
    const digest =
      "SELECT DISTINCTROW EXTRACT($1 FROM DATE $2 + INTERVAL $3) FROM t WHERE a IN (...) AND b IN ($4 /*, ... */) GROUP BY ?, ...";
    expect(await read("log.sql", digest)).toMatchObject({ texts: [expect.any(String)], skipped: {} });
  });

  test.each([
    ["big.sql", " ".repeat(2 ** 20 + 1), "big.sql: the file is larger than 1 MB."],
    ["log.xlsx", A, "must end in .sql, .csv, .json or .jsonl"],
    ["log.sql", "\n", "log.sql: the file is empty."],
    ["log.csv", "who,when\nann,today\n", 'no header row with a "query_text" column'],
    [
      "log.jsonl",
      lines({ who: "ann", body: A }, { who: "bo" }),
      'no field holds a statement. It has "who" and "body".',
    ],
  ])("refuses %s", async (name, content, message) => {
    await expect(read(name, content)).rejects.toThrow(message);
  });
});

const RIGHT = "SELECT COUNT(*) FROM harvests h JOIN keepers k ON k.badge = h.taker WHERE h.weighed > '2025-01-01'";
const JOIN = "Refers to keepers.badge: join on `harvests.taker = keepers.badge`.";
const textOn = ({ proposals }, column) => proposals.find(({ gap }) => gap.column === column)?.wording?.text;

test("learns from views, saved queries and a log on the command line", async () => {
  const catalog = { tables: [{ name: "harvests", queries: [{ name: "Taken", sql: RIGHT }] }] };
  const more = `${APIARY} CREATE VIEW kept AS SELECT id, yield FROM harvests WHERE rec <> 'Z';`;
  const { place } = await observatory({ more, catalog });
  writeFiles(place.dir, { "log.sql": "SELECT SUM(yield) / 1000 AS kg FROM kept; VACUUM" });
  const { run, json } = cli(place.dir);
  const { code, out } = await run("catalog", "learn", "log.sql", "--limit", "3");
  expect(code).toBe(0);
  expect(out.replace(/\s+/g, " ")).toContain(
    "log.sql 2 statements, with 1 distinct query to learn from. Skipped 1: not a query.",
  );
  const value = { proposals: (await json("catalog", "learn", "log.sql", "--limit", "3")).value };
  expect(value.proposals).toHaveLength(3);
  expect(textOn(value, "taker")).toBe(JOIN);
  expect(value.proposals.find(({ gap }) => gap.column === "rec").evidence[0]).toContain(
    "2 distinct queries, from views (1) and log.sql (1)",
  );
  expect(await run("catalog", "learn", "gone.sql")).toMatchObject({
    code: 2,
    err: expect.stringContaining("no such file"),
  });
});

test("learns nothing from an agent's wrong answer, or from a held-out question", async () => {
  const workspace = await observatory({ more: APIARY });
  const [wrong, heldOut] = [
    "SELECT SUM(yield) / 100 AS dollars FROM harvests",
    "SELECT SUM(eggs) FROM queens WHERE gen = 0",
  ];
  await runQuestions(workspace, [
    { question: "What is the yield?", sql: "SELECT SUM(yield) FROM harvests", answer: wrong },
    { question: "How many eggs?", sql: heldOut, answer: "SELECT 1", holdout: true },
  ]);
  const learning = await learn(workspace, { logs: [logOf(wrong, heldOut.replace("0", "?"), RIGHT)] });
  expect(learning.skipped).toMatchObject([{ statements: 2, reason: expect.stringContaining("held-out") }]);
  expect(["yield", "gen", "taker"].map((column) => textOn(learning, column))).toEqual([undefined, undefined, JOIN]);
});

describeWith(DATAHUB_MCP, "on DataHub", () => {
  const hub = useDataHub({ http: true });

  test("learns from a dataset's queries, and writes what is approved", async () => {
    const workspace = await observatoryOnDataHub(hub, { more: APIARY, only: ["harvests", "keepers"] });
    hub.gms.state.get(urnOf("harvests")).queries = [{ name: "taken", sql: RIGHT }];
    const { proposals } = await learn(workspace, { limit: 1 });
    await approve(workspace, proposals[0].id);
    expect(await textOf(workspace, "harvests.taker")).toBe(JOIN);
  });
});

/** An account of Metamend's own reads the history, and its probes must never come back as a team's queries. */
async function learnsFromServer(server, { name: source, account, grant }) {
  const database = await server.database(`${APIARY} ${account}`);
  const workspace = await projectOn(server.url(database.name, `${database.name}:pw`));
  await database.admin(RIGHT);
  const refused = await learn(workspace, { tables: ["queens"] });
  expect(refused.notes).toEqual([expect.stringContaining(`No queries were read from ${source}. To learn from it,`)]);
  await database.admin(grant.replaceAll("$DB", database.name));
  await (await workspace.warehouse()).query("SELECT COUNT(*) FROM harvests h JOIN hives v ON v.frames = h.taker");
  for (const _ of [1, 2]) {
    const learning = await learn(workspace, { tables: ["harvests"] });
    expect(learning.notes).toEqual([]);
    expect(learning.read.at(-1)).toMatchObject({ source, queries: 1 });
    expect(learning.skipped).toContainEqual(expect.objectContaining({ reason: "run by Metamend" }));
    expect(textOn(learning, "taker")).toBe(JOIN);
  }
}

describeWith(POSTGRES, "on Postgres", () => {
  test("learns from pg_stat_statements", async () => {
    const server = await sharedServer(POSTGRES);
    onTestFinished(server.stop);
    await learnsFromServer(server, {
      name: "pg_stat_statements",
      account:
        "CREATE EXTENSION pg_stat_statements; CREATE USER $DB PASSWORD 'pw'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO $DB",
      grant: "GRANT pg_read_all_stats TO $DB",
    });
  });
});

for (const [needed, start] of [
  [MYSQL, startMysql],
  [MARIADB, startMariaDb],
])
  describeWith(needed, `on ${needed.name}`, () => {
    test("learns from the table of digests", async () => {
      const server = await start({ flags: ["--performance-schema=ON"] });
      onTestFinished(server.stop);
      await learnsFromServer(server, {
        name: "performance_schema",
        account: "CREATE USER $DB IDENTIFIED BY 'pw'; GRANT SELECT ON $DB.* TO $DB",
        grant: "GRANT SELECT ON performance_schema.events_statements_summary_by_digest TO $DB",
      });
    }, 180_000);
  });
