import { expect, test } from "vitest";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { changedByType } from "../../src/impact/conversion.js";
import { planScript } from "../../src/impact/plan/plan.js";
import { DIALECTS } from "../../src/sql/dialects/index.js";
import { RESERVED } from "../../src/sql/quoting.js";
import { onEachEngine } from "../support/engines.js";
import { HELD, SCHEMAS, STRUCTURE, WHOLE } from "./library.js";
import { useProject } from "./project.js";

const KEYWORDS = {
  // SQLite lists its keywords only to C, so these are from its manual.
  sqlite: `SELECT value FROM json_each('${JSON.stringify(
    `abort action after always attach before begin cascade conflict current deferred detach each exclude exclusive fail
    filter first following generated immediate indexed instead last materialized no nulls of others over plan pragma
    preceding query recursive regexp reindex restrict rollback savepoint temp temporary ties unbounded vacuum view virtual
    without`.split(/\s+/),
  )}')`,
  duckdb: "SELECT keyword_name FROM duckdb_keywords()",
  postgres: "SELECT word FROM pg_get_keywords()",
  mysql: "SELECT word FROM information_schema.keywords UNION SELECT '_binary' UNION SELECT '_utf8mb4'",
};

onEachEngine(({ dialect, fresh, warehouse }) => {
  const { quote, cast } = DIALECTS[dialect];
  const spelt = (sql) => (dialect === "mysql" ? sql.replaceAll('"', "`") : sql);
  const ours = (cases) =>
    cases.filter(([dialects]) => dialects.includes(dialect)).map(([, sql, more]) => [spelt(sql), more]);

  const project = useProject(() => warehouse(SCHEMAS[dialect]));
  const review = (sql) => reviewMigration(project(), sql);
  const library = () => fresh(SCHEMAS[dialect]);

  /** Each table's rows, with their values in any order. */
  async function stateOf({ rows }) {
    const [columns, others] = [await rows(STRUCTURE[dialect][0]), await rows(STRUCTURE[dialect][1])];
    const tables = new Set(columns.map((row) => (dialect === "postgres" ? `${row[0]}.${row[1]}` : row[0])));
    const lines = [...columns, ...others].map((row) => JSON.stringify(row));
    for (const table of tables)
      for (const row of await rows(`SELECT * FROM ${quote.table(table)}`))
        lines.push(`${table} ${row.map(String).sort()}`);
    return lines.sort();
  }

  /** The first phase as plan.sql has it, and then each later step. */
  async function follow(plan, { run }) {
    if (plan.some(({ phase, sql }) => phase === "expand" && sql)) await run(planScript(plan));
    for (const { phase, sql } of plan) if (phase !== "expand" && sql) await run(sql);
  }

  test("each of the engine's keywords can name a table and a column", async () => {
    const { rows } = await fresh();
    const words = [...RESERVED, ...(await rows(KEYWORDS[dialect])).map(([word]) => word.toLowerCase())];
    const reads = words
      // SQLite renames a subquery's column that is called true or false, however it is quoted.
      .filter((word) => dialect !== "sqlite" || !["true", "false"].includes(word))
      .map(quote.name)
      .map((name) => `(SELECT ${name} FROM (SELECT 7 AS ${name}) AS ${name} WHERE ${name} = ${name}.${name})`);
    for (let i = 0; i < reads.length; i += 20) {
      const some = reads.slice(i, i + 20);
      expect((await rows(`SELECT ${some}`))[0].map(Number), some.join("\n")).toEqual(some.map(() => 7));
    }
  });

  test("each plan runs phase after phase, and ends with the migration's rows, keys, indexes and defaults", async () => {
    for (const [sql, early = ""] of ours(WHOLE)) {
      const { plan } = await review(sql);
      const migrated = await library();
      await migrated.run(sql);
      const expected = await stateOf(migrated);
      const planned = await library();
      await follow(plan, planned).catch((error) => expect.fail(`${error.message}\n${planScript(plan)}`));
      expect(await stateOf(planned), planScript(plan)).toEqual(expected);
      expect(plan.flatMap((step) => (step.phase === "expand" && step.sql) || []).join("\n")).toContain(early);
    }
  });

  test("a contract phase that would fail or lose rows has no SQL, and the rest harms no row", async () => {
    const database = await library();
    const kept = ({ rows }) =>
      rows("SELECT title, pages, state, touched, days, fine FROM books JOIN loans USING (id) ORDER BY id");
    const before = await kept(database);
    for (const [sql, reason] of ours(HELD)) {
      const { plan } = await review(sql);
      expect([plan.filter(({ phase, sql }) => phase === "contract" && sql), plan.at(-1).text], sql).toEqual([
        [],
        expect.stringMatching(reason),
      ]);
      await follow(plan, database).catch((error) => expect.fail(`${error.message}\n${planScript(plan)}`));
    }
    expect(await kept(database)).toEqual(before);
  });

  test("the generated tests run after the expand phase, and fail for the rows that they should", async () => {
    const database = await library();
    const retype = (column, type) =>
      `ALTER TABLE books ${dialect === "mysql" ? `MODIFY ${column}` : `ALTER ${column} TYPE`} ${type}`;
    const cases = [
      ["ALTER TABLE books RENAME COLUMN state TO over", 0],
      ["ALTER TABLE loans ALTER clerk SET NOT NULL", 1],
      ["ALTER TABLE loans ADD COLUMN due INTEGER NOT NULL", 2],
      ["DROP VIEW tally; CREATE VIEW tally AS SELECT 1 AS days", 0],
      [retype("price", "int"), 1],
      [retype("isbn", "bigint"), 0],
      [retype("pages", "text"), 0],
      [retype("state", "varchar(9)"), 0],
      ...(dialect === "mysql" || dialect === "postgres" ? [[retype("title", "varchar(3)"), 1]] : []),
      ...(dialect === "mysql" || dialect === "duckdb" ? [[retype("pages", "tinyint"), 1]] : []),
      ...(dialect === "mysql" ? [[retype("state", "enum('in')"), 1]] : []),
    ];
    for (const [i, [sql, failing]] of cases.entries()) {
      const { plan, tests } = await review(sql);
      if (i < 3)
        await follow(
          plan.filter(({ phase }) => phase === "expand"),
          database,
        );
      const found = [];
      for (const { path, content } of tests)
        if (!path.endsWith("_unused.sql")) found.push((await database.rows(content)).length);
      expect(found, sql).toEqual([failing]);
    }
  });

  test("a value of a type that cannot be compared with text is tested as text", async () => {
    const { rows, run } = await fresh();
    const [type, value] = { postgres: ["polygon", "((0,0),(1,1))"], mysql: ["set('ab','cd')", "ab,cd"] }[dialect] ?? [
      "json",
      "[1]",
    ];
    await run(`CREATE TABLE t (c ${type}); INSERT INTO t VALUES ('${value}')`);
    const changed = (to) => rows(`SELECT 1 FROM t WHERE ${changedByType("c", type, to, DIALECTS[dialect])}`);
    expect(await changed("varchar(40)")).toEqual([]);
    if (type !== "json") expect(await changed("varchar(2)")).toEqual([[1]]);
  });

  test("a repair can cast to any type that a column has", async () => {
    const { rows } = await fresh();
    const own = dialect === "mysql" ? ["int unsigned", "tinyint(1)", "longtext", "json", "datetime(3)", "blob"] : [];
    const types = [
      "int",
      "bigint",
      "varchar(9)",
      "text",
      "decimal(6,2)",
      "boolean",
      "timestamp",
      "date",
      "real",
      ...own,
    ];
    expect(await rows(`SELECT ${types.map((type) => cast("NULL", type))}`)).toEqual([types.map(() => null)]);
  });

  test("a review names the views that read a column, through other views, and none that does not", async () => {
    const hit = async (sql) => (await review(sql)).affected.map(({ name, certainty }) => `${name} ${certainty}`).sort();
    // These two store a view with its * spelt out, so it breaks as a whole, and with it what reads it.
    const spellsOut = dialect === "postgres" || dialect === "mysql" ? ["clerks possible"] : [];
    const drop = (column) => hit(`ALTER TABLE loans DROP COLUMN ${column}`);
    expect(await drop("days")).toEqual([...spellsOut, "every_loan column", "late column", "worst column"]);
    expect(await drop("fine")).toEqual([...spellsOut, "every_loan column", "late column", "worst column"]);
    expect(await drop("clerk")).toEqual(["clerks column", "every_loan column"]);
    expect(await hit("ALTER TABLE branches DROP COLUMN town")).toEqual([]);
    expect(await hit("DROP TABLE loans")).toEqual(
      ["clerks", "every_loan", "late", "tally", "worst"].map((name) => `${name} table`),
    );
  });
});
