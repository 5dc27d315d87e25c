import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { MissingValues } from "../../src/runs/expected/missing-values.js";
import { openWarehouse } from "../../src/warehouse/open-warehouse.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { MARIADB, POSTGRES } from "../support/databases.js";
import { describeWith } from "../support/needs.js";
import { scratch } from "../support/scratch.js";
import { sharedServer } from "../support/shared-servers.js";

// A library whose state 'L' has become 'LOST'. The list of states and the views have not followed.
const LIBRARY = `
CREATE TABLE states (code VARCHAR(9), label VARCHAR(20));
INSERT INTO states VALUES ('L', 'Lost'), ('O', 'Out'), ('B', 'Back');
CREATE TABLE branches (id INTEGER, town VARCHAR(20));
INSERT INTO branches VALUES (1, 'Ely'), (2, 'Rye'), (3, 'Looe');
CREATE TABLE loans (id INTEGER, branch_id INTEGER, state VARCHAR(9), tier INTEGER, fine INTEGER, waived INTEGER, deposit INTEGER, due DATE);
INSERT INTO loans VALUES (1, 1, 'LOST', 10, 30, 0, NULL, '2024-03-01'), (2, 1, 'O', 20, 2, 0, NULL, '2024-03-05'),
  (3, 2, 'B', 20, 5, 0, NULL, '2024-03-09'), (4, 2, 'LOST', 10, 12, 0, NULL, '2024-03-09');
CREATE TABLE old_loans (state VARCHAR(9), fine INTEGER);
INSERT INTO old_loans VALUES ('W', 1);
CREATE TABLE bad_states (state VARCHAR(9));
INSERT INTO bad_states VALUES ('L');
CREATE TABLE appeals (loan_id INTEGER);
CREATE VIEW lost_loans AS SELECT id, fine FROM loans WHERE state = 'L';
CREATE VIEW lost_fines (owed) AS SELECT fine FROM lost_loans;
CREATE VIEW dear_loans AS SELECT id, state AS standing FROM loans WHERE fine > 10;
CREATE VIEW worded AS SELECT id, fine, CASE state WHEN 'L' THEN 'lost' WHEN 'O' THEN 'out' END AS word,
  CASE WHEN fine > 99 THEN 1 ELSE 0 END AS is_dear FROM loans;`;

const loans = (condition) => `SELECT COUNT(*) FROM loans WHERE ${condition}`;
const STATE = "loans.state";

/** Each query, and the column that it is to be blamed on. */
const CASES = {
  [loans("state = 'L'")]: STATE,
  [loans("'L' = state AND fine > 1")]: STATE,
  [loans("state IN ('L', 'M')")]: STATE,
  [loans("state IN ('L', 'O') AND fine > 10")]: STATE,
  [loans("state = 'L' OR fine > 99")]: STATE,
  [loans("state LIKE 'L-%'")]: STATE,
  [loans("LOWER(TRIM(state)) = 'l'")]: STATE,
  [loans("NOT (state <> 'L')")]: STATE,
  [loans("tier = 1")]: "loans.tier",
  [loans("due = '2019-03-01'")]: "loans.due",
  [loans("state IN (SELECT code FROM states WHERE label = 'Lost')")]: STATE,
  [loans("state = (SELECT code FROM states WHERE label = 'Mislaid')")]: "states.label",
  [loans("state IN (SELECT state FROM bad_states)")]: STATE,
  "SELECT SUM(fine) FROM loans WHERE state = 'L'": STATE,
  "SELECT COUNT(*), MAX(due), COALESCE(SUM(fine), 0) / 100.0 FROM loans WHERE state = 'L'": STATE,
  "SELECT id FROM loans WHERE state = 'L'": STATE,
  "SELECT SUM(deposit) FROM loans": "loans.deposit",
  "SELECT SUM(CASE state WHEN 'L' THEN fine WHEN 'O' THEN 0 END) FROM loans": STATE,
  "SELECT branch_id, COUNT(*), SUM(CASE WHEN state = 'L' THEN 1 ELSE 0 END) FROM loans GROUP BY branch_id": STATE,
  "SELECT COUNT(*) - SUM(CASE WHEN state <> 'L' THEN 1 ELSE 0 END) FROM loans": STATE,
  "SELECT EXISTS (SELECT 1 FROM loans WHERE state = 'L')": STATE,
  "SELECT COUNT(*) FROM branches b WHERE EXISTS (SELECT 1 FROM loans l WHERE l.branch_id = b.id AND l.state = 'L')":
    STATE,
  "SELECT town, COUNT(l.id) FROM branches b LEFT JOIN loans l ON l.branch_id = b.id AND state = 'L' GROUP BY town":
    STATE,
  "SELECT COUNT(*) FROM loans l JOIN states s ON s.code = l.state WHERE s.label = 'Lost'": STATE,
  "SELECT COUNT(*) FROM loans JOIN bad_states USING (state)": STATE,
  "WITH a AS (SELECT UPPER(state) AS s FROM loans), b AS (SELECT * FROM a) SELECT COUNT(*) FROM b WHERE s = 'L'": STATE,
  "WITH p AS (SELECT 'L' AS wanted) SELECT COUNT(*) FROM loans JOIN p ON state = wanted": STATE,
  "SELECT COUNT(*) FROM lost_loans": STATE,
  "SELECT SUM(owed) FROM lost_fines": STATE,
  "SELECT COUNT(*) FROM dear_loans WHERE standing = 'L'": STATE,
  "SELECT COUNT(*) FROM worded WHERE word = 'lost'": STATE,
  "SELECT COUNT(*) FROM worded WHERE word = 'missing'": STATE,
  "SELECT COUNT(*) - SUM(CASE WHEN state NOT IN ('L', 'M') THEN 1 ELSE 0 END) FROM loans": STATE,
  "SELECT SUM(CASE deposit WHEN 5 THEN 1 WHEN 6 THEN 2 END) FROM loans": "loans.deposit",
  "SELECT COUNT(*) FROM (SELECT state FROM loans UNION ALL SELECT state FROM old_loans) u WHERE state = 'L'": STATE,
  [loans("state = -- as it was\n 'L\n' AND fine > 99")]: STATE,
  [loans(`state IN (${Array.from({ length: 500 }, (_, i) => `'L${i}'`)}) AND fine > 99`)]: STATE,

  [loans("state = 'O' AND fine > 99")]: null,
  [loans("state = 'O' AND branch_id = 2")]: null,
  [loans("state IN ('O', 'L') AND fine > 99")]: null,
  [loans("state <> 'L' AND fine > 99")]: null,
  [loans("state LIKE 'LO%' AND tier = 20")]: null,
  [loans("state IS NULL")]: null,
  [loans("state = ''")]: null,
  [loans("fine = 0")]: null,
  [loans("fine = tier AND fine > 99")]: null,
  [loans("waived = 1")]: null,
  [loans("due = '2024-03-02'")]: null,
  [loans("branch_id NOT IN (SELECT id FROM branches)")]: null,
  "SELECT SUM(fine) FROM loans WHERE due > '2030-01-01'": null,
  "SELECT COUNT(*) FROM loans l JOIN branches b ON b.id = l.branch_id WHERE town = 'Looe'": null,
  "SELECT COUNT(*) FROM loans l JOIN states s ON s.code = l.state WHERE label = 'Out' AND fine > 99": null,
  "SELECT COUNT(*) FROM loans l JOIN appeals a ON a.loan_id = l.id": null,
  "SELECT COUNT(*) FROM (SELECT id FROM loans GROUP BY id HAVING COUNT(*) = 2) twice": null,
  "SELECT COUNT(*) FROM (SELECT state, fine FROM loans UNION ALL SELECT * FROM old_loans) u WHERE state = 'W' AND fine > 9":
    null,
  "WITH dear AS (SELECT * FROM loans WHERE fine > 10) SELECT COUNT(*) FROM dear WHERE state = 'O'": null,
  "SELECT COUNT(*) FROM dear_loans WHERE standing = 'O'": null,
  "SELECT COUNT(*) FROM worded WHERE word = 'out' AND fine > 9": null,
  "SELECT COUNT(*) FROM worded WHERE is_dear = 1": null,
  [loans("state IN ('L', 'O')")]: null,
};

const FILTER = { "SELECT COUNT(*) FILTER (WHERE state = 'L') FROM loans": STATE };
const OWN = {
  sqlite: {
    ...FILTER,
    [loans('state = "L"')]: STATE,
    [loans("state GLOB 'L?'")]: STATE,
    [loans("state IS 'L'")]: STATE,
  },
  duckdb: {
    ...FILTER,
    "SELECT count_if(state = 'L') FROM loans": STATE,
    [loans("starts_with(state, 'L-')")]: STATE,
    [loans("regexp_matches(state, '^L$')")]: STATE,
    [loans("year(due) = 2019")]: "loans.due",
    [loans("state.lower() = 'l'")]: STATE,
    "SELECT SUM(main.lost_loans.fine) FROM main.lost_loans": STATE,
  },
  postgres: {
    ...FILTER,
    [loans("state = ANY (ARRAY['L', 'M'])")]: STATE,
    [loans("state ILIKE 'l'")]: STATE,
    [loans("state ~ '^L$'")]: STATE,
    [loans("state IN (SELECT code FROM (VALUES ('L')) v (code))")]: STATE,
    [loans("state IN (SELECT code FROM (VALUES ('L'), ('O')) v (code)) AND fine > 99")]: null,
    [loans("state ~~* 'l'")]: STATE,
    [loans("EXISTS (SELECT FROM loans WHERE state = 'L')")]: STATE,
  },
  mysql: {
    "SELECT SUM(state = 'L') FROM loans": STATE,
    "SELECT SUM(IF(state <=> 'L', fine, 0)) FROM loans": STATE,
    [loans("state REGEXP '^L$'")]: STATE,
    [loans("state = _utf8mb4'L' && fine > 1")]: STATE,
    [loans("state = 'L' || fine > 99")]: STATE,
    [loans("state = 'o' AND fine > 99")]: null,
  },
};

function cases(dialect, start) {
  test("a zero from a value that is gone is told from a true one", async () => {
    const dir = scratch();
    const server = await start?.();
    onTestFinished(() => server?.stop());
    const source = server
      ? await server.create("library", dialect === "mysql" ? `SET NAMES utf8mb4; ${LIBRARY}` : LIBRARY)
      : join(dir, "library.db");
    if (!server) await runScript(dialect, source, LIBRARY);
    const limits = { seconds: 30, rows: 1000, memoryMb: 1024, processes: 1 };
    const warehouse = await openWarehouse(source, {
      ...limits,
      cacheDir: dir,
      dir,
      env: {},
      scope: defaultSettings().scope,
    });
    onTestFinished(() => warehouse.close());
    const missing = new MissingValues(warehouse);
    const [wanted, found] = [{ ...CASES, ...OWN[dialect] }, {}];
    for (const sql of Object.keys(wanted)) {
      const result = await warehouse.query(sql);
      const reason = result.ok ? await missing.behind(sql, result) : result.message;
      found[sql] = reason?.match(/\w+\.\w+/)?.[0] ?? reason ?? null;
    }
    expect(found).toEqual(wanted);
  });
}

describe.each(["sqlite", "duckdb"])("on %s", (dialect) => cases(dialect));
describeWith(POSTGRES, "on Postgres", () => cases("postgres", () => sharedServer(POSTGRES)));
describeWith(MARIADB, "on MariaDB", () => cases("mysql", () => sharedServer(MARIADB)));
