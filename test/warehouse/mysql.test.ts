import { once } from "node:events";
import { createServer, connect as dial } from "node:net";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { assemble, schemaFacts } from "../../src/catalog/facts.js";
import { LastingOutageError } from "../../src/core/errors.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { MARIADB, MYSQL } from "../support/databases.js";
import { judgesValues, rowsOf } from "../support/equal-values.js";
import { describeWith } from "../support/needs.js";
import { sharedServer } from "../support/shared-servers.js";
import { connect, open } from "../support/warehouse.js";

// The view is made as the server's own client would make it, with the database's collation.
const script = (collation) => `
  ALTER DATABASE $DB COLLATE ${collation}; SET NAMES utf8mb4 COLLATE ${collation};
  CREATE TABLE one (flag BIT(1), low BIT(8), mask BIT(8), pair BIT(16), f FLOAT, filled DECIMAL(20, 2) ZEROFILL, y YEAR,
    days SET('sat', 'mon'), size ENUM('s', 'm'), code CHAR(5), town VARCHAR(9), exact VARCHAR(9) COLLATE utf8mb4_bin,
    swedish VARCHAR(9) COLLATE utf8mb4_swedish_ci, raw VARBINARY(9), doc JSON, took TIME(3), at DATETIME(6));
  INSERT INTO one VALUES (1, 7, 49, 12593, 1234567.1, 1.5, 2024, 'mon,sat', 's', '7', 'Malmö', 'Malmö', 'Malmö', 'ab',
    '{"b": 1.0, "a": [2]}', '25:00:00', '2024-03-01');
  CREATE VIEW graded AS SELECT CASE WHEN flag THEN 'on' ELSE 'off' END AS grade FROM one`;

const ENGINES = {
  MySQL: {
    needs: MYSQL,
    collation: "utf8mb4_0900_ai_ci",
    hidden: `SET sql_generate_invisible_primary_key = ON; CREATE TABLE keyless (price INT)`,
    keys: { keyless: [["price"], []] },
  },
  MariaDB: {
    needs: MARIADB,
    collation: "utf8mb4_general_ci",
    hidden: `CREATE TABLE implied (id INT PRIMARY KEY) WITH SYSTEM VERSIONING;
      ${["", "INVISIBLE"]
        .map(
          (word) => `CREATE TABLE declared${word} (id INT PRIMARY KEY, born TIMESTAMP(6) AS ROW START ${word},
            died TIMESTAMP(6) AS ROW END ${word}, PERIOD FOR SYSTEM_TIME (born, died)) WITH SYSTEM VERSIONING`,
        )
        .join(";")}`,
    keys: {
      implied: [["id"], ["id"]],
      declared: [["id", "born", "died"], ["id"]],
      declaredINVISIBLE: [["id"], ["id"]],
    },
  },
};

for (const [name, engine] of Object.entries(ENGINES)) {
  describeWith(engine.needs, name, () => {
    let server, kinds, warehouse;
    beforeAll(async () => {
      server = await sharedServer(engine.needs);
      kinds = await server.database(script(engine.collation));
      warehouse = await connect(kinds.url);
    });
    afterAll(async () => {
      await warehouse?.close();
      await server?.stop();
    });

    judgesValues(() => warehouse, {
      families: {
        collations: ["town", "'MALMO'", "'Malmö '", "exact", "'Lund'"],
        "a language's own letters": [
          "swedish",
          ...["MALMÖ", "Malmo"].map((text) => `'${text}' COLLATE utf8mb4_swedish_ci`),
        ],
        numbers: ["filled", "1.5", "15e-1", "y", "2024.0", "0", "-0e0"],
        "short floats": ["f", "f + 0", "1234577.125e0"],
        times: ["took", "SEC_TO_TIME(90000)", "TIME '-25:00:00'", "TIME '25:00:00.001'"],
        instants: ["at", "DATE(at)", "at + INTERVAL 1 MICROSECOND"],
        bytes: ["raw", "'ab'", "'AB'", "x'6162'"],
      },
      equal: [
        ["doc", "JSON_OBJECT('a', JSON_ARRAY(2.0), 'b', 1)"],
        ["JSON_EXTRACT(doc, '$.b')", "1"],
        ["flag", "IFNULL(flag, b'0')"],
        ["size", "'s'"],
        [["mon,sat"], "days"],
        [["MALMÖ"], "town"],
        [["1 day 1 hour"], "took"],
        [['{"a": [2], "b": 1}'], "doc"],
        [[true], "flag"],
      ],
      unequal: [
        ["doc", "JSON_OBJECT('a', 2, 'b', 1)"],
        [["MALMÖ"], "exact"],
        [["mon"], "days"],
      ],
    });

    test.each([
      "$ FROM one",
      "MAX($) FROM one",
      "MIN($) FROM one GROUP BY y",
      "(SELECT $ FROM one)",
      "CASE WHEN y THEN $ END FROM one",
      "COALESCE($) FROM one",
      "GREATEST($, $) FROM one;",
      "MAX($) OVER () FROM one",
      "* FROM (SELECT IFNULL($, $) AS b FROM one) q",
      "$ FROM one UNION SELECT $ FROM one",
    ])("a BIT is its number in SELECT %s", async (sql) => {
      const read = [];
      for (const column of ["flag", "low", "mask", "pair"])
        read.push((await rowsOf(warehouse, `SELECT ${sql.replaceAll("$", column)}`))[0][0]);
      expect(read).toEqual([1n, 7n, 49n, 12593n]);
    });

    test("a flag with a number as its fallback is a number", async () => {
      const [[flag]] = await rowsOf(warehouse, "SELECT IF(y, flag, 0) FROM one");
      expect(Number(flag.text ?? flag)).toBe(1);
    });

    test("literals and casts take the database's collation", async () => {
      expect(await rowsOf(warehouse, "SELECT COUNT(*) FROM graded WHERE grade = 'on'")).toEqual([[1n]]);
      expect(await rowsOf(warehouse, "SELECT COUNT(*) FROM one WHERE CAST(low + 0 AS CHAR) = code")).toEqual([[1n]]);
    });

    test("columns that the server keeps for itself are in no key, and a user's own invisible ones stay", async () => {
      const own = "CREATE TABLE own (id INT INVISIBLE DEFAULT 0, row_end INT, PRIMARY KEY (id, row_end))";
      const { tables } = await (await open((await server.database(`${own}; ${engine.hidden}`)).url)).schema();
      const found = tables.map(({ name, columns, primaryKey }) => [
        name,
        [columns.map(({ name }) => name), primaryKey],
      ]);
      expect(Object.fromEntries(found)).toEqual({
        own: [
          ["id", "row_end"],
          ["id", "row_end"],
        ],
        ...engine.keys,
      });
    });

    test("a column that * leaves out does not shift the personal ones after it", async () => {
      const script = "CREATE TABLE t (rev INT INVISIBLE, email TEXT, n INT); INSERT INTO t VALUES ('marker', 1)";
      const own = await open((await server.database(script)).url);
      const catalog = assemble((await own.schema()).tables.flatMap(schemaFacts));
      const privacy = await Privacy.on(own, catalog, defaultSettings().privacy);
      const shown = async (sql) => {
        const result = await own.query(sql);
        return result.rows.map(await privacy.rowMask(sql, result));
      };
      expect(await shown("WITH q (a, b) AS (SELECT * FROM t) SELECT a FROM q")).toEqual([["[masked]"]]);
      expect(await shown("SELECT * FROM t")).toEqual([["[masked]", 1n]]);
    });

    if (name === "MariaDB")
      test("a server that offers no TLS is used without it, unless it is required", async () => {
        // The flag for TLS is cleared in the real server's greeting, where it follows the version and 13 more bytes.
        const proxy = createServer((client) => {
          const real = dial(server.port, "127.0.0.1");
          real.once("data", (greeting) => {
            greeting[greeting.indexOf(0, 5) + 15] &= ~0x08;
            client.write(greeting);
            client.pipe(real).pipe(client);
          });
          for (const socket of [client, real]) socket.on("error", () => {}).on("close", () => real.destroy());
        }).listen(0, "127.0.0.1");
        await once(proxy, "listening");
        onTestFinished(() => proxy.close());
        const url = kinds.url.replace(`:${server.port}/`, `:${proxy.address().port}/`);
        expect(await rowsOf(await open(url), "SELECT 1")).toEqual([[1n]]);
        await expect(open(`${url}?sslmode=require`)).rejects.toBeInstanceOf(LastingOutageError);
      });

    // MariaDB runs the whole contract. These are the parts of it where MySQL has its own way.
    if (name !== "MySQL") return;

    test("the deadline, the row cap and the read-only session hold", async () => {
      const digits = `(${Array.from({ length: 10 }, (_, n) => `SELECT ${n} AS n`).join(" UNION ")})`;
      const wide = Array.from({ length: 12 }, (_, i) => `${digits} d${i}`).join(", ");
      expect(await warehouse.query(`SELECT SUM(d0.n * d11.n) FROM ${wide}`, { seconds: 0.2 })).toMatchObject({
        kind: "timeout",
      });
      expect(await warehouse.query(`SELECT /*+ NO_BNL() */ d0.n AS marker FROM ${wide}`, { rows: 5 })).toMatchObject({
        truncated: true,
      });
      const running = "SELECT ID FROM information_schema.PROCESSLIST WHERE INFO LIKE CONCAT('%AS ', 'marker%')";
      await expect.poll(() => server.admin(running), { timeout: 20_000 }).toEqual([]);
      expect(await warehouse.query("WITH d AS (SELECT 1) DELETE FROM one")).toMatchObject({ kind: "refused" });
    });

    test("a first login without TLS is refused for good, with the way out", async () => {
      await server.admin(
        `CREATE USER ${kinds.name} IDENTIFIED BY 'plain-words'; GRANT SELECT ON ${kinds.name}.* TO ${kinds.name}`,
      );
      const url = server.url(kinds.name, `${kinds.name}:plain-words`);
      const error = await open(`${url}?sslmode=disable`).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(LastingOutageError);
      expect(error.message).toMatch(/^(?!.*allowPublicKey).*sslmode=require/);
      expect(await (await open(`${url}?sslmode=require`)).writeAccess()).toBeNull();
    });
  });
}
