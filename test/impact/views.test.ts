import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { saveViews } from "../../src/catalog/embedded/node-rows.js";
import { viewLineage } from "../../src/catalog/lineage/views.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { observatory, openWorkspace } from "../support/observatory.js";

const table = (name, columns, kind = "table") => ({ name, kind, columns: columns.map((name) => ({ name })) });

test.each([
  ["SELECT a + 1 AS x FROM t WHERE b > 0", "t, t.a>x, t.b"],
  ["SELECT count(*) AS x FROM t", "t"],
  ["SELECT 'b' AS x, 1 AS a FROM t", "t"],
  ["SELECT a AS x FROM t UNION SELECT b FROM u", "t, u, t.a>x, u.b>x, t.a, u.b"],
  ["SELECT c AS x FROM t JOIN u USING (b)", "t, u, u.c>x, t.b, u.b"],
  ["WITH t AS (SELECT * FROM u) SELECT b AS x FROM t", "u, u.b>x"],
  ["SELECT a AS x FROM t WHERE EXISTS (SELECT * FROM u WHERE u.c = t.a)", "t, u, t.a>x, u.c, t.a"],
  ["SELECT DISTINCT ON (b) a AS x FROM t", "t, t.a>x, t.b"],
  ["SELECT c AS x FROM t NATURAL JOIN u", "t, u, u.c>x, t.b, u.b"],
  ["SELECT own(a) AS x FROM t", "t?, t.a>x"],
  ["SELECT DISTINCT ON (a) a AS x FROM t ORDER BY a, b", "t, t.a>x, t.a, t.b"],
  ["SELECT twice(a) AS x FROM t", "t, t.a>x"],
  ["SELECT relay(a) AS x FROM t", "t?, u?, t.a>x"],
  ["", undefined],
])("the view %s reads %s", (sql, expected) => {
  const tables = [
    table("t", ["a", "b"]),
    table("u", ["b", "c"]),
    table("v", sql.includes("1 AS a") ? ["x", "a"] : ["x"], "view"),
  ];
  const bodies = { own: "", twice: "$1 * 2", relay: "look($1)", look: "SELECT max(c) FROM u" };
  const routines = {
    routines: Object.keys(bodies),
    routineBodies: Object.entries(bodies).map(([name, sql]) => ({ name, sql })),
  };
  const schema = { tables, views: [{ name: "v", sql }], generated: [], ...routines, defaultSchema: "public" };
  const said = ({ from, fromColumn, toColumn, exact }) =>
    fromColumn ? `${from}.${fromColumn}${toColumn ? `>${toColumn}` : ""}` : `${from}${exact ? "" : "?"}`;
  expect(viewLineage(schema, "postgres")[0].links?.map(said).join(", ")).toBe(expected);
});

test("a sync keeps the views' lineage; where none has, a review reads it once, or says that it could not", async () => {
  const first = await observatory({ more: "CREATE VIEW long AS SELECT id FROM exposures WHERE span > 900" });
  const path = join(first.place.dir, "log.db");
  const review = (workspace) => reviewMigration(workspace, "ALTER TABLE exposures DROP COLUMN span");
  const hit = async (workspace) => (await review(workspace)).affected.map(({ name }) => name);
  await saveViews(first.store, []);
  expect(await hit(first)).toEqual(["long"]);
  await runScript("sqlite", path, "DROP VIEW long; CREATE VIEW short AS SELECT span FROM exposures");
  await syncCatalog(first);
  await first.close();

  truncateSync(path, 120);
  const offline = await openWorkspace(first.place);
  expect(await hit(offline)).toEqual(["short"]);
  await saveViews(offline.store, []);
  expect((await review(offline)).notes).toContainEqual(expect.stringContaining("catalog sync"));
});
