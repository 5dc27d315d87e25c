import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { LastingOutageError, OutageError } from "../../src/core/errors.js";
import { parseAddress } from "../../src/warehouse/server/address.js";
import { cli } from "../support/cli.js";
import { MARIADB, PASSWORD, POSTGRES } from "../support/databases.js";
import { describeWith } from "../support/needs.js";
import { OBSERVATORY } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { sharedServer } from "../support/shared-servers.js";
import { open } from "../support/warehouse.js";

const within = (scope) => ({ scope: defaultSettings({ scope }).scope });

const ENGINES = {
  Postgres: {
    needs: POSTGRES,
    shapes: `CREATE TYPE mood AS ENUM ('Low', 'High'); CREATE SCHEMA $DB_extra;
      CREATE TABLE "Night Log" ("Night" INT, "Part" INT, mood mood, PRIMARY KEY ("Night", "Part"));
      CREATE TABLE $DB_extra.notes (n INT, p INT, FOREIGN KEY (n, p) REFERENCES "Night Log");
      CREATE VIEW recent AS SELECT "Night" FROM "Night Log";
      COMMENT ON TABLE "Night Log" IS 'Nights'; COMMENT ON COLUMN "Night Log"."Part" IS 'First or second half'`,
    types: "SELECT 1.50::numeric, 0.1::float4, true, '\\x61'::bytea, timestamp '2024-01-01 01:02:03.000456', 7::int2",
    reader: `CREATE USER $DB PASSWORD 'plain-words'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO $DB`,
    encrypted: "SELECT ssl::int FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
    slow: "SELECT pg_sleep(600) AS marker",
    running: "SELECT pid FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%AS ' || 'marker%'",
    kill: (id) => `SELECT pg_terminate_backend(${id})`,
    truth: true,
  },
  MariaDB: {
    needs: MARIADB,
    shapes: `CREATE DATABASE $DB_extra;
      CREATE TABLE \`Night Log\` (Night INT, Part INT COMMENT 'First or second half', mood ENUM('Low', 'High'), PRIMARY KEY (Night, Part)) COMMENT 'Nights';
      CREATE TABLE $DB_extra.notes (n INT, p INT, FOREIGN KEY (n, p) REFERENCES $DB.\`Night Log\` (Night, Part));
      CREATE VIEW recent AS SELECT Night FROM \`Night Log\``,
    types: "SELECT 1.50, 0.1e0, true, x'61', TIMESTAMP '2024-01-01 01:02:03.000456', 7",
    reader: `CREATE USER $DB IDENTIFIED BY 'plain-words'; GRANT SELECT ON $DB.* TO $DB`,
    encrypted: "SELECT VARIABLE_VALUE <> '' FROM information_schema.SESSION_STATUS WHERE VARIABLE_NAME = 'Ssl_cipher'",
    slow: "SELECT SLEEP(600) AS marker",
    running: "SELECT ID FROM information_schema.PROCESSLIST WHERE INFO LIKE CONCAT('%AS ', 'marker%')",
    kill: (id) => `KILL ${id}`,
    truth: 1n,
  },
};

for (const [name, engine] of Object.entries(ENGINES)) {
  describeWith(engine.needs, name, () => {
    let server, log;
    beforeAll(async () => {
      server = await sharedServer(engine.needs);
      log = await server.database(`${OBSERVATORY} ${engine.reader}; CREATE SCHEMA $DB_tours;
        CREATE TABLE $DB_tours.visits (status CHAR(1)); INSERT INTO $DB_tours.visits VALUES ('Q'), ('D')`);
    });
    afterAll(() => server?.stop());
    const running = () => server.admin(engine.running);

    test("the loop reaches PASSED, and the password stays in one private file", async () => {
      const suite = `
- { question: How many exposures were rejected?, sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'" }
- { question: What is the average span in minutes?, sql: "SELECT ROUND(AVG(span) / 60, 2) FROM exposures WHERE 1 = 1" }
- { question: How many deep exposures are there?, sql: "SELECT COUNT(*) FROM exposures WHERE snr > 60" }
- { question: How many visits were abandoned?, sql: "SELECT COUNT(*) FROM ${log.name}_tours.visits WHERE status = 'Q'" }
- { question: Which dome has the fewest exposures with over 10 frames?, sql: "SELECT 1", holdout: true }`;
      const dir = scratch({ "suite.yaml": suite });
      const printed = [];
      const json = (...args) =>
        cli(dir)
          .json(...args)
          .then((result) => printed.push(result.out + result.err) && result.value);
      await json("init", "--warehouse", log.url);
      appendFileSync(
        join(dir, "metamend.yaml"),
        `scope: {schemas: {include: [public, ${log.name}, ${log.name}_tours]}}\n`,
      );
      await json("catalog", "sync");
      const run = await json("run", "suite.yaml");
      expect([run.summary.fail, run.results[4].result?.rowCount]).toEqual([5, 1]);
      const outcomes = [];
      // The others only ask the owner what further codes mean.
      const drafts = (await json("heal")).filter(({ status }) => status === "pending");
      for (const { id } of drafts) outcomes.push((await json("approve", id)).proof.outcome);
      expect(outcomes).toEqual(Array(4).fill("PASSED"));
      expect((await json("doctor")).checks[0]).toMatchObject({
        status: "warn",
        message: expect.stringContaining("can write"),
      });

      const files = readdirSync(dir, { recursive: true }).filter((file) => statSync(join(dir, file)).isFile());
      expect(files.filter((file) => readFileSync(join(dir, file)).includes("s3cret"))).toEqual([
        join(".metamend", "secrets.yaml"),
      ]);
      expect(statSync(join(dir, ".metamend", "secrets.yaml")).mode & 0o077).toBe(0);
      expect(printed.join("")).not.toContain("s3cret");
    });

    test("reads schemas, views, mixed-case names, comments and keys", async () => {
      const shapes = await server.database(engine.shapes);
      const include = ["public", shapes.name, `${shapes.name}_EX*`];
      const { tables } = await (await open(shapes.url, within({ schemas: { include } }))).schema();
      expect(tables.toSorted((a, b) => (a.name < b.name ? -1 : 1))).toMatchObject([
        {
          name: "Night Log",
          description: "Nights",
          primaryKey: ["Night", "Part"],
          columns: [
            { name: "Night" },
            { description: "First or second half" },
            { type: expect.stringMatching(/^enum\('Low', ?'High'\)/) },
          ],
        },
        {
          name: `${shapes.name}_extra.notes`,
          foreignKeys: [{ columns: ["n", "p"], table: "Night Log", references: ["Night", "Part"] }],
        },
        { name: "recent", kind: "view", description: "" },
      ]);
    });

    test("leaves out excluded tables, and the keys to them", async () => {
      const { tables } = await (
        await open(log.url, within({ tables: { exclude: ["target*", "*.bands", "*_tours.*"] } }))
      ).schema();
      expect(tables.map((table) => [table.name, table.foreignKeys.length])).toEqual([
        ["domes", 0],
        ["exposures", 1],
        ["observers", 0],
      ]);
    });

    test("keeps its types exact", async () => {
      expect((await (await open(log.url)).query(engine.types)).rows).toEqual([
        [
          { type: "decimal", text: "1.50" },
          0.1,
          engine.truth,
          { type: "blob", text: "61" },
          "2024-01-01 01:02:03.000456",
          7n,
        ],
      ]);
    });

    test("a query past its deadline or its row cap ends on the server too", async () => {
      const warehouse = await open(log.url);
      expect(await warehouse.query(engine.slow, { seconds: 0.3 })).toMatchObject({ kind: "timeout" });
      const copies = Array.from({ length: 14 }, (_, i) => `exposures e${i}`).join(", ");
      expect(await warehouse.query(`SELECT e0.sky AS marker FROM ${copies}`, { rows: 5 })).toMatchObject({
        truncated: true,
      });
      await expect.poll(running, { timeout: 20_000 }).toEqual([]);
    });

    test("a lost connection is an outage, and the next query connects again", async () => {
      const warehouse = await open(log.url);
      const lost = warehouse.query(engine.slow).catch((error) => error);
      await expect.poll(running, { timeout: 20_000 }).toHaveLength(1);
      await server.admin(engine.kill((await running())[0][0]));
      expect(await lost).toBeInstanceOf(OutageError);
      expect(await warehouse.query("SELECT 1")).toMatchObject({ rows: [[1n]] });
    });

    test("a wrong password is refused, and not repeated", async () => {
      const error = await open(server.url(log.name, `${log.name}:wrong-words`)).catch((thrown) => thrown);
      expect([error instanceof LastingOutageError, error.message]).toEqual([
        true,
        expect.not.stringContaining("wrong-words"),
      ]);
      expect(await (await open(server.url(log.name, `${log.name}:plain-words`))).writeAccess()).toBeNull();
    });

    test("takes each TLS mode", async () => {
      const encrypted = (query, host) =>
        open(`${server.url(log.name, undefined, host)}?${query}`).then(
          async (warehouse) => (await warehouse.query(engine.encrypted)).rows[0][0] === 1n,
          (error) => error.message,
        );
      expect([await encrypted(""), await encrypted("sslmode=disable"), await encrypted("ssl-mode=REQUIRED")]).toEqual([
        true,
        false,
        true,
      ]);
      expect(await encrypted(`sslmode=verify-full&sslrootcert=${server.cert}`, "localhost")).toBe(true);
      expect(await encrypted("sslmode=verify-full", "localhost")).toMatch(/self.signed/);
    });

    test("a name that the catalog has in another case is the catalog's fault", async () => {
      const { json } = cli(scratch());
      const cased = await server.database("CREATE TABLE comets (id INT)");
      await json("init", "--warehouse", cased.url);
      await cased.admin(`ALTER TABLE comets RENAME TO ${name === "Postgres" ? '"Comets"' : "Comets"}`);
      expect((await json("ask", "How many comets are there?")).value.diagnosis).toMatchObject({
        fault: "catalog",
        gaps: [{ rule: "catalog-drift" }, {}],
      });
      expect((await json("doctor")).value.checks[3]).toMatchObject({
        status: "warn",
        message: expect.stringContaining("another case"),
      });
      await json("catalog", "sync");
      expect((await json("ask", "How many comets are there?")).code).toBe(0);
    });

    if (name === "MariaDB") {
      test("another case is no gap where the collation ignores it", async () => {
        const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
        const { json } = cli(
          scratch({
            "s.json": JSON.stringify([{ id: 1, question: "How many clear exposures?", sql: count("sky = 'Clear'") }]),
            "a.jsonl": JSON.stringify({ id: 1, sql: count("sky = 'clear' OR id = 3") }),
          }),
        );
        await json("init", "--warehouse", log.url);
        expect((await json("run", "s.json", "--answers", "a.jsonl")).value.results[0]).toMatchObject({
          verdict: "fail",
          diagnosis: { gaps: [] },
        });
      });

      test("a comment that the server would run is refused", async () => {
        const warehouse = await open(log.url);
        for (const sql of ["SELECT 1 /*! + 1 */", "SELECT 1 /*M!100000 + 1 */", "SELECT 1 --GET_LOCK('t', 1)"]) {
          expect(await warehouse.query(sql)).toMatchObject({ kind: "refused" });
        }
      });
    }
  });
}

test.each([
  [
    `postgres://me:${PASSWORD}@db.example:6543/sales`,
    { user: "me", password: PASSWORD, host: "db.example", port: 6543, database: "sales" },
  ],
  [
    "postgresql://a%40b:p%23w@[::1]/my%20db?sslmode=require",
    { user: "a@b", password: "p#w", host: "::1", database: "my db", tls: { mode: "require" } },
  ],
  ["mysql+pymysql://me@db/sales", { port: 3306, password: "from-env" }],
  [
    "postgresql:///sales?host=/run/postgresql&password=pw",
    { host: "/run/postgresql", password: "pw", label: expect.not.stringContaining("pw") },
  ],
])("reads the URL %s", (url, parts) => expect(parseAddress(url, ".", { MYSQL_PWD: "from-env" })).toMatchObject(parts));

test.each([
  "oracle://me:hunter22@db/x",
  "mysql://me:hunter22@db/x?sslmode=maybe",
  "mysql://me:hunter22@db:99999/x",
  "mysql://db/x?hunter22",
])("refuses %s without repeating it", (url) =>
  expect(() => parseAddress(url, ".", {})).toThrow(/^The warehouse's URL (?!.*hunter22)/),
);
