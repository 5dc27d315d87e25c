import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { assemble, labelFacts, schemaFacts } from "../../src/catalog/facts.js";
import { showValue } from "../../src/core/values.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { openWarehouse } from "../../src/warehouse/open-warehouse.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { MARIADB, POSTGRES } from "../support/databases.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { describeWith } from "../support/needs.js";
import { sharedServer } from "../support/shared-servers.js";

// Each case is a query that really runs, and a letter for each of its columns: x where it is masked, o where it is shown.

const SCRIPT = `
  CREATE TABLE anglers (id INTEGER PRIMARY KEY, berth VARCHAR(40), email VARCHAR(40), phone INTEGER, club VARCHAR(20),
    login VARCHAR(40), extras VARCHAR(200));
  INSERT INTO anglers VALUES
    (1, 'Zebedee Quay', 'zeb@marker.example', 7770101, 'North', 'zeb@login.example', '{"rod": "cane", "kin": {"surname": "Zebedee"}}'),
    (2, 'Zebulon Slip', 'zul@marker.example', 7770102, 'South', 'zul@login.example', '{"rod": "glass", "kin": {"surname": "Zebulon"}}');
  CREATE TABLE catches (id INTEGER, angler INTEGER, species VARCHAR(20), grams INTEGER);
  INSERT INTO catches VALUES (1, 1, 'perch', 300), (2, 2, 'pike', 2100);
  CREATE TABLE bans (id INTEGER, why VARCHAR(40), zone VARCHAR(40));
  INSERT INTO bans VALUES (1, 'Zebedee used nets', 'Zebedee Quay');
  CREATE TABLE unsynced (id INTEGER, what VARCHAR(40));
  INSERT INTO unsynced VALUES (1, 'Zebedee');
  CREATE TABLE lockers (id INTEGER, email VARCHAR(40), label VARCHAR(40) GENERATED ALWAYS AS (upper(email)) STORED,
    twice INTEGER GENERATED ALWAYS AS (id * 2) STORED);
  INSERT INTO lockers (id, email) VALUES (1, 'zebedee');
  CREATE VIEW moorings AS SELECT berth AS spot, club, id FROM anglers;
  CREATE VIEW spots (place, side) AS SELECT lower(m.spot), m.club FROM moorings m JOIN catches c ON c.angler = m.id;
  CREATE VIEW reachable AS SELECT club, COUNT(email) AS n, SUM(CASE WHEN berth LIKE '%Quay' THEN 1 ELSE 0 END) AS quays
    FROM anglers GROUP BY club;
  CREATE VIEW banned AS SELECT why AS note FROM bans;`;

const EVERYWHERE = [
  ["SELECT * FROM anglers", "oxxxoxx"],
  ["SELECT a.*, c.species FROM anglers a JOIN catches c ON c.angler = a.id", "oxxxoxxo"],
  ["SELECT berth club, club AS berth FROM anglers", "xo"],
  ["SELECT upper(substr(berth, 1, 4)), upper(club) FROM anglers", "xo"],
  ["SELECT MAX(berth), MIN(phone) + 0, SUM(phone), MAX(club) FROM anglers", "xxxo"],
  ["SELECT COUNT(*), COUNT(DISTINCT berth), 100.0 * COUNT(email) / COUNT(*) FROM anglers", "ooo"],
  [
    "SELECT AVG(CASE WHEN email LIKE '%.example' THEN 1.0 ELSE 0 END), SUM(CASE berth WHEN 'x' THEN 1 ELSE 0 END) FROM anglers",
    "oo",
  ],
  ["SELECT SUM(CASE WHEN club = 'North' THEN phone END) FROM anglers", "x"],
  ["SELECT CASE WHEN berth LIKE 'Zebe%' THEN 'this one' ELSE 'no' END, berth IS NOT NULL FROM anglers", "xo"],
  [
    "SELECT club, ROW_NUMBER() OVER (ORDER BY berth), MAX(berth) OVER () FROM anglers WHERE email <> '' ORDER BY phone",
    "oox",
  ],
  [
    "SELECT species, (SELECT berth FROM anglers a WHERE a.id = c.angler), (SELECT club FROM anglers WHERE id = angler) FROM catches c",
    "oxo",
  ],
  ["SELECT club, species FROM (SELECT berth AS club, club AS species FROM anglers) s", "xo"],
  ["WITH a (p, q) AS (SELECT club, berth FROM anglers), b AS (SELECT q AS r, p FROM a) SELECT * FROM b", "xo"],
  ["WITH catches AS (SELECT berth AS species FROM anglers) SELECT species FROM catches", "x"],
  ["SELECT species, grams FROM catches UNION ALL SELECT berth, id FROM anglers", "xo"],
  [
    `WITH RECURSIVE turn (n, a, b, c) AS (SELECT 1, CAST(club AS CHAR(40)), CAST(club AS CHAR(40)), CAST(berth AS CHAR(40)) FROM anglers
     UNION ALL SELECT n + 1, b, c, a FROM turn WHERE n < 3) SELECT n, a FROM turn`,
    "ox",
  ],
  ["SELECT * FROM catches JOIN moorings USING (id)", "ooooxo"],
  ["SELECT * FROM moorings", "xoo"],
  ["SELECT side, place FROM spots", "ox"],
  ["SELECT * FROM reachable", "ooo"],
  ["SELECT * FROM lockers", "oxxo"],
  ["SELECT why, COUNT(*) FROM bans GROUP BY why", "xo"],
  ["SELECT zone FROM bans", "x"],
  ["SELECT note FROM banned", "x"],
  ["SELECT u.what, c.species FROM unsynced u JOIN catches c ON c.id = u.id", "xo"],
  ["SELECT substr(login, 1, 3), substr(extras, 30, 30) FROM anglers", "xx"],
];

const ENGINES = {
  SQLite: {
    file: "sqlite",
    script: `CREATE TABLE permits (buyer_info TEXT, meta TEXT, form TEXT);
      INSERT INTO permits VALUES ('{"name": "Zebedee", "gender": "m"}',
        '{"name": "Zebedee", "email": "a@b.example", "lake": {"name": "Mere"}, "billing": {"name": "Zebulon"}}',
        '[{"key": "last_name", "value": "Zebedee"}]');`,
    cases: [
      [
        "SELECT meta ->> 'name', upper(meta ->> '$.name'), meta ->> '$.lake.name', meta ->> '$.billing.name' FROM permits",
        "xxox",
      ],
      ["SELECT buyer_info, buyer_info ->> 'name', form, form ->> '$[0].value' FROM permits", "xxxx"],
      ["SELECT extras ->> 'rod', json_extract(extras, '$.kin.surname'), extras ->> 'kin' FROM anglers", "oxx"],
      ["SELECT upper(extras ->> '$.rod'), substr(extras ->> 'kin', 13) FROM anglers", "ox"],
      ["SELECT value FROM json_tree(anglers.extras), anglers WHERE atom IS NOT NULL", "x"],
      [`SELECT "berth", [berth], "a label", "MAX(berth)" FROM anglers, (SELECT MAX(berth) FROM anglers)`, "xxxx"],
      [`SELECT "a label", SUM(email LIKE '%x'), group_concat(berth) FROM anglers`, "oox"],
      [`SELECT "club:1" FROM (SELECT club, berth AS club FROM anglers)`, "x"],
      [
        `SELECT true, uuid 'u', coalesce(separator, '', '') FROM (SELECT berth "true", berth uuid, berth separator FROM anglers)`,
        "xxx",
      ],
      ["SELECT * FROM json_each('[1]') j, catches c", "oooooooooooo"],
      ["WITH b AS (SELECT v FROM a), a AS (SELECT berth AS v FROM anglers) SELECT v FROM b", "x"],
    ],
  },
  DuckDB: {
    file: "duckdb",
    script: `CREATE TABLE boats (id INTEGER, crew STRUCT(port VARCHAR, skipper STRUCT(last_name VARCHAR, rank VARCHAR)),
        hands STRUCT(phone VARCHAR)[], papers JSON, flags MAP(VARCHAR, VARCHAR), colours VARCHAR[]);
      INSERT INTO boats VALUES (1, {'port': 'Hull', 'skipper': {'last_name': 'Zebedee', 'rank': 'mate'}}, [{'phone': 'Zeb1'}],
        '{"passport": "Zeb2", "class": "B"}', MAP {'ssn': 'Zeb3'}, ['red']);
      CREATE TABLE permits AS SELECT {'name': 'Zebedee', 'tel': '1'} AS sold, {'name': 'Mere'} AS lake,
        '{"name": "Zebedee", "email": "a@b.example"}'::JSON AS meta;
      CREATE VIEW shouts AS SELECT list_transform(list(berth), lambda b: upper(b)) AS a, list_transform(list(club), lambda c: upper(c)) AS b FROM anglers;
      CREATE VIEW summary AS SELECT min FROM (SUMMARIZE anglers);
      CREATE MACRO berth_of(n) AS (SELECT berth FROM anglers WHERE id = n);`,
    cases: [
      ["FROM moorings", "xoo"],
      ["SELECT sold.name, lake.name, meta.name, meta ->> 'name' FROM permits", "xoxx"],
      ["FROM anglers SELECT club, berth", "ox"],
      ["SELECT #2, #5 FROM anglers", "xo"],
      ["SELECT b, e FROM anglers t(a, b, c, d, e)", "xo"],
      ["SELECT a, to_json(a), c FROM anglers a, catches c", "xxo"],
      ["SELECT berth AS b, b.lower(), club AS c, c.upper(), d: berth FROM anglers", "xxoox"],
      ["SELECT * EXCLUDE (id) FROM moorings", "xo"],
      ["SELECT * REPLACE (spot AS club) FROM moorings", "xxx"],
      ["SELECT COLUMNS('ber.*') AS species FROM anglers", "x"],
      ["SELECT club, id FROM anglers UNION ALL BY NAME SELECT id, berth AS club FROM anglers", "xo"],
      ["SELECT value FROM (UNPIVOT anglers ON berth, club)", "x"],
      ["SELECT v FROM moorings UNPIVOT (v FOR k IN (spot, club))", "x"],
      ["SELECT upper(b) FROM (SELECT * LIKE '%e%' FROM (SELECT species, berth FROM catches, anglers)) t(a, b)", "x"],
      ["SELECT upper(v) FROM (SELECT * RENAME (spot AS v) FROM moorings)", "x"],
      ["SELECT upper(last_name) FROM (SELECT crew.* FROM (SELECT crew.skipper AS crew FROM boats))", "x"],
      ["SELECT @phone, coalesce(*COLUMNS('ber.*')) FROM anglers", "xx"],
      ["SELECT * FROM shouts", "xo"],
      ["SELECT min FROM summary", "x"],
      ["SELECT min FROM (SUMMARIZE anglers)", "x"],
      ["SELECT berth FROM query_table('anglers')", "x"],
      ["SELECT berth_of(1), count(*) FILTER (WHERE email LIKE 'z%') FROM anglers", "xo"],
      ["SELECT list_transform(list(berth), lambda b: upper(b)), [upper(c) FOR c IN list(club)] FROM anglers", "xo"],
      ["SELECT * FROM boats", "oxxxxo"],
      ["SELECT crew.port, crew.skipper, b.crew.skipper.rank, crew['skipper']['last_name'] FROM boats b", "oxox"],
      ["SELECT hands[1].phone, unnest(hands).phone, crew::VARCHAR FROM boats", "xxx"],
      ["SELECT unnest(crew, recursive := true) FROM boats", "xxx"],
      [
        "SELECT papers.class, papers ->> 'passport', papers ->> '$.*', flags['ssn'], map_values(flags) FROM boats",
        "oxxxx",
      ],
      ["SELECT colour, hand.phone FROM boats, unnest(colours) c(colour), unnest(hands) h(hand)", "ox"],
    ],
  },
  Postgres: {
    start: () => sharedServer(POSTGRES),
    needs: POSTGRES,
    script: `CREATE TYPE hand AS (last_name text, rank text); CREATE TYPE crew AS (port text, skipper hand);
      CREATE TABLE boats (id int, crew crew, hands hand[], papers jsonb);
      INSERT INTO boats VALUES (1, ROW('Hull', ROW('Zebedee', 'mate')), ARRAY[ROW('Zebulon', 'cook')::hand], '{"passport": "Zeb2", "class": "B"}');
      CREATE FUNCTION berth_of(int) RETURNS text LANGUAGE sql AS 'SELECT berth FROM anglers WHERE id = $1';
      CREATE SCHEMA marts;
      CREATE MATERIALIZED VIEW marts.papers AS SELECT papers ->> 'passport' AS a, papers ->> 'class' AS b FROM boats;
      ANALYZE;`,
    cases: [
      ["TABLE moorings", "xoo"],
      ["SELECT a, row_to_json(a), a.to_json, (a).berth, c FROM anglers a, catches c", "xxxxo"],
      ["SELECT upper, lower FROM (SELECT upper(berth), lower(club) AS lower FROM anglers) s", "xo"],
      ["SELECT DISTINCT ON (berth) club, berth::text FROM public.anglers", "ox"],
      ["SELECT v.b, v.c FROM anglers, LATERAL (VALUES (berth, club)) v (b, c)", "xo"],
      [
        "SELECT string_agg(club, ',' ), mode() WITHIN GROUP (ORDER BY berth), avg((email IS NULL)::int) FROM anglers",
        "oxo",
      ],
      ["SELECT to_json(j) FROM (anglers a CROSS JOIN bans) j", "x"],
      ["SELECT (id).berth_of FROM catches", "x"],
      [
        `WITH RECURSIVE r (b) AS (SELECT berth FROM anglers UNION ALL SELECT b FROM r) CYCLE b SET again USING trail
         SELECT trail::text FROM r`,
        "x",
      ],
      ["SELECT berth IS DISTINCT FROM club, club FROM anglers", "xo"],
      ["SELECT * FROM boats", "oxxx"],
      ["SELECT (crew).port, (crew).skipper, ((crew).skipper).rank FROM boats", "oxo"],
      ["SELECT value FROM boats, jsonb_each_text(papers)", "x"],
      ["SELECT papers #>> '{passport}', upper(papers ->> 'class'), papers['passport'] FROM boats", "xox"],
      ["SELECT * FROM marts.papers", "xo"],
      ["SELECT berth_of(1), table_to_xml('anglers', true, true, '')", "xx"],
      ["SELECT histogram_bounds::text FROM pg_stats WHERE attname = 'berth' AND tablename = 'anglers'", "x"],
    ],
  },
  MariaDB: {
    start: () => sharedServer(MARIADB),
    needs: MARIADB,
    cases: [
      [
        "SELECT `berth`, BINARY berth, \"a label\", IF(email = '', 0, 1), SUM(IF(email = '', 0, 1)) FROM anglers",
        "xxoxo",
      ],
      ["SELECT @kept := berth, @kept FROM anglers", "xx"],
      ["SELECT JSON_VALUE(extras, '$.rod'), JSON_VALUE(extras, '$.kin.surname') FROM anglers", "ox"],
      ["SELECT a.berth, c.species FROM anglers a USE INDEX (PRIMARY) STRAIGHT_JOIN catches c", "xo"],
      ["SELECT v FROM anglers, JSON_TABLE(JSON_ARRAY(berth), '$[*]' COLUMNS (v TEXT PATH '$')) j", "x"],
      ["SELECT 1 FROM dual", "o"],
    ],
  },
};

/** Each fails on a cell of a personal column, in its engine's own words. MariaDB only warns of a bad cell. */
const ERRORS = {
  SQLite: ["SELECT json_extract('{}', berth) FROM anglers", "SELECT json_extract('{}', place) FROM spots"],
  DuckDB: [
    "SELECT error(berth) FROM anglers",
    "SELECT phone::TINYINT FROM anglers",
    "SELECT sum(id) OVER (ORDER BY id ROWS berth::INT PRECEDING) FROM anglers",
    "SELECT 1 LIMIT (SELECT max(berth)::INT FROM anglers)",
    "SELECT 1 FROM spots WHERE place::INT = 1",
  ],
  Postgres: [
    "SELECT spot::int FROM moorings",
    "SELECT current_setting(berth) FROM anglers",
    "SELECT (extras::json #>> '{kin,surname}')::int FROM anglers",
  ],
};

for (const [engine, { file, start, needs, script = "", cases }] of Object.entries(ENGINES)) {
  describeWith(needs, `personal values on ${engine}`, () => {
    let dir, server, warehouse, privacy;
    beforeAll(async () => {
      dir = makeFolder();
      server = await start?.();
      const all = `${engine === "DuckDB" ? SCRIPT.replaceAll(" STORED", "") : SCRIPT}\n${script}`;
      const source = file ? join(dir, "w.db") : await server.create("angling", all);
      if (file) await runScript(file, source, all);
      const { scope, privacy: settings } = defaultSettings({ scope: { tables: { exclude: ["bans"] } } });
      const limits = { seconds: 30, rows: 1000, memoryMb: 1024, processes: 1 };
      warehouse = await openWarehouse(source, { ...limits, cacheDir: dir, dir, env: {}, scope });
      const tables = (await warehouse.schema()).tables.filter(({ name }) => name !== "unsynced");
      const catalog = assemble([...tables.flatMap(schemaFacts), ...labelFacts("tag", "anglers", "berth", ["pii"])]);
      privacy = await Privacy.on(warehouse, catalog, settings);
    });
    afterAll(async () => {
      await warehouse?.close();
      await server?.stop();
      removeFolder(dir);
    });

    test.each([...EVERYWHERE, ...cases])("%s", async (sql, marks) => {
      const result = await warehouse.query(sql);
      expect(result).toMatchObject({ ok: true });
      const rows = result.rows.map(await privacy.rowMask(sql, result));
      expect(result.columns.map((_, i) => (rows.some((row) => row[i] === "[masked]") ? "x" : "o")).join("")).toBe(
        marks,
      );
      expect(rows.flat().map(showValue).join()).not.toMatch(/zeb|zul|77701/i);
    });

    test.each(ERRORS[engine] ?? [])("the error of %s quotes no cell", async (sql) => {
      expect((await warehouse.query(sql)).message).toMatch(/zeb|77701/i);
      expect((await privacy.screening(warehouse).query(sql)).message).toMatch(/^[A-Za-z ]+ \[masked\]$/);
    });

    test("an error in the query's own text is kept whole", async () => {
      const sql = "SELECT berth, nope FROM anglers";
      expect((await privacy.screening(warehouse).query(sql)).message).toContain("nope");
    });

    test("a constant is masked where it is held against a personal column, through any view", () => {
      const sql = "SELECT 1 FROM spots WHERE place IN ('zebedee quay') AND side = 'North'";
      expect(privacy.maskText("Is zebedee quay in North?", [sql])).toBe("Is [masked] in North?");
    });

    test("of a query that cannot be read, each column is withheld, and each constant beside a personal table", async () => {
      const [personal, plain] = ["spots WHERE place", "catches WHERE species"].map(
        (rest) => `SELECT TOP 1 * FROM ${rest} = 'perch'`,
      );
      expect((await privacy.rowMask(plain, { columns: ["grams"] }))([300])).toEqual(["[masked]"]);
      const elsewhere = "SELECT TOP 1 * FROM crm.customers WHERE name = 'perch'";
      expect([personal, elsewhere, plain].map((sql) => privacy.maskText("perch", [sql]))).toEqual([
        "[masked]",
        "[masked]",
        "perch",
      ]);
    });

    test("a view's column has the standing of what it is made of", () => {
      const columns = ["spots.place", "spots.side", "reachable.quays", "banned.note", "unsynced.what"];
      expect(columns.map((name) => privacy.standing(...name.split(".")))).toEqual([
        "personal",
        "clear",
        "clear",
        "untold",
        "untold",
      ]);
    });
  });
}
