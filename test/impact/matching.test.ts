import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { describeOperation } from "../../src/impact/operation.js";
import { writeFiles } from "../support/folders.js";
import { asExport } from "../support/lineage.js";
import { OBSERVATORY, observatory } from "../support/observatory.js";
import { onSqlite, useProject } from "./project.js";

const project = useProject(onSqlite(OBSERVATORY));

test.each([
  ["postgres", 'ALTER TABLE exposures ALTER "span" TYPE bigint USING "span"::bigint', "widens"],
  ["postgres", "ALTER TABLE exposures ALTER span TYPE bigint USING (CAST(span AS int8))", "widens"],
  ["postgres", "ALTER TABLE exposures ALTER span TYPE bigint USING span::smallint", "breaks"],
  ["postgres", "ALTER TABLE exposures ALTER span TYPE bigint USING span::bigint * 60", "breaks"],
  ["postgres", "ALTER TABLE exposures ALTER span TYPE integer USING frames", "breaks"],
  ["mysql", 'ALTER TABLE exposures MODIFY span int(11) COMMENT "x"', "harmless"],
  ["mysql", "ALTER TABLE exposures ADD INDEX i (sky) USING BTREE, MODIFY span INT", "harmless"],
])("%s: %s %s", async (dialect, sql, verdict) => {
  const { operations, harmless, unread } = await reviewMigration(project(), sql, { dialect });
  expect([
    ...operations.map(({ widens }) => (widens ? "widens" : "breaks")),
    ...harmless.map(() => "harmless"),
    ...unread,
  ]).toEqual([verdict]);
});

test("a table that is made anew without its rows scores at least as its drop", async () => {
  const score = async (sql) => (await reviewMigration(project(), sql)).risk.score;
  expect(await score("DROP TABLE bands; CREATE TABLE bands (id INTEGER, label VARCHAR(40))")).toBeGreaterThanOrEqual(
    await score("DROP TABLE bands"),
  );
});

test("a name is matched only in its own database, and a doubt is noted", async () => {
  const workspace = await observatory();
  writeFiles(workspace.place.dir, { "hub.json": asExport({}) });
  await importCatalog(workspace, [join(workspace.place.dir, "hub.json")]);
  for (const [dialect, sql, operations, lines, doubts] of [
    ["snowflake", "USE DATABASE log; DROP TABLE main.exposures", ["drop log.main.exposures"], 0, 0],
    ["snowflake", "USE DATABASE other; DROP TABLE main.exposures", [], 1, 0],
    ["postgres", "DROP TABLE other.public.bands", ["drop other.public.bands"], 0, 1],
    ["postgres", "SET search_path TO archive, public; DROP TABLE bands", ["drop public.bands"], 0, 1],
    ["duckdb", "CREATE OR REPLACE TABLE log.bands AS SELECT 1 AS id", [], 1, 0],
    [
      "mysql",
      "USE log; CREATE TABLE IF NOT EXISTS bands (id int);\nALTER TABLE bands DROP label;\nDELETE FROM bands",
      [],
      3,
      0,
    ],
    ["mysql", "DROP TABLE IF EXISTS log.bands; CREATE TABLE log.bands (id int)", [], 1, 0],
  ]) {
    const impact = await reviewMigration(workspace, sql, { dialect });
    const noted = impact.notes.filter((note) => note.includes("was taken to be"));
    expect([impact.operations.map(describeOperation), impact.unread.length, noted.length], sql).toEqual([
      operations,
      lines,
      doubts,
    ]);
  }
});
