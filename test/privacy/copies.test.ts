import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog, syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { copiesNote } from "../../src/app/project/open-privacy.js";
import { defaultSettings } from "../../src/app/project/settings.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const MODELS = {
  staged:
    "select id, badge as pass, email as reach, handle ->> 'phone' as line, handle ->> 'plan' as plan from observers",
  roster:
    "select id, upper(pass) as mark, reach is null as lacks, line, plan from staged where reach <> '' order by pass",
  tally: "select count(badge) as n, rank() over (order by email) as place, max(badge) as top from observers",
  shots: "select e.id, e.dome_id, d.site as spot from exposures e join domes d on d.id = e.dome_id",
  whole: "select * from observers",
  seen: "select worn as kept from badges",
};
const BUILD = [
  "UPDATE observers SET handle = '{}'",
  "CREATE VIEW badges AS SELECT badge AS worn FROM observers",
  ...Object.entries(MODELS).flatMap(([name, sql]) => [
    `CREATE ${name === "staged" ? "VIEW" : "TABLE"} ${name} AS ${sql}`,
    `CREATE VIEW v_${name} AS ${sql}`,
  ]),
  "CREATE TABLE outside (code TEXT, size TEXT); CREATE TABLE history (mark TEXT); CREATE TABLE unread (mark TEXT)",
].join(";\n");
const BADGE = column("observers.badge", { tags: ["pii"] });

function importModels(workspace) {
  const node = (resource_type, name, more) => [name, { resource_type, name, database: "db", schema: "main", ...more }];
  const model = (name, compiled_code, more = {}, kind = "model") =>
    node(kind, name, { compiled_code, depends_on: { nodes: compiled_code.match(/(?<=from |join )\w+/g) }, ...more });
  const manifest = JSON.stringify({
    metadata: { dbt_schema_version: "dbt/manifest/v12.json", adapter_type: "sqlite" },
    nodes: Object.fromEntries([
      ...Object.entries(MODELS).map(([name, sql]) => model(name, sql)),
      model("outside", "select a as code, b as size from far"),
      model("history", "select id, mark from roster", { config: { unique_key: "id", check_cols: "all" } }, "snapshot"),
      model("unread", "from roster import mark", { language: "python" }),
    ]),
    sources: Object.fromEntries([
      ...["observers", "exposures", "domes", "badges"].map((name) => node("source", name, {})),
      node("source", "far", { columns: { a: { name: "a", tags: ["pii"] } } }),
    ]),
  });
  return importCatalog(workspace, [join(scratch({ "manifest.json": manifest }), "manifest.json")]);
}

async function personalIn(workspace, tables, except = []) {
  const catalog = await workspace.catalog.read();
  const privacy = await Privacy.on(
    await workspace.warehouse(),
    catalog,
    defaultSettings({ privacy: { except } }).privacy,
  );
  return tables.flatMap((table) =>
    catalog.tables
      .find(({ name }) => name === table)
      .columns.flatMap(({ name }) => (privacy.standing(table, name) === "personal" ? `${table}.${name}` : [])),
  );
}

test("a model's table is personal wherever a view with its SQL is, by a tag that comes after the import", async () => {
  const workspace = await observatory({ more: BUILD });
  await importModels(workspace);
  await describeIn(workspace, { tables: [...BADGE.tables, { name: "domes", tags: ["pii"] }] });
  const tables = ["roster", "tally", "shots", "whole", "seen"];
  const found = await personalIn(workspace, tables);
  expect(found.join(" ")).toBe("roster.mark roster.line tally.top shots.spot whole.email whole.badge seen.kept");
  const views = tables.map((name) => `v_${name}`);
  expect(await personalIn(workspace, views)).toEqual(found.map((name) => `v_${name}`));
  expect(await personalIn(workspace, ["outside", "history", "unread"])).toEqual(["outside.code", "history.mark"]);

  const sql = "SELECT id, mark FROM roster WHERE id = 1";
  const { results } = await runQuestions(workspace, [{ question: "Which?", sql, answer: sql }]);
  expect(results[0].result.rows[0][1]).toBe("[masked]");
});

test("the import names the copies, and an exception anywhere on the way lifts what follows it", async () => {
  const workspace = await observatory({ more: BUILD, catalog: BADGE });
  expect((await importModels(workspace)).notes.join()).toMatch(
    /history\.mark, roster\.mark, .*, from observers\.badge/,
  );
  const left = async (except) => (await personalIn(workspace, ["roster", "history"], [except])).join(" ");
  expect(await left("observers.badge")).toBe("roster.line");
  expect(await left("staged.pass")).toBe("roster.line");
  expect(await left("history.mark")).toBe("roster.mark roster.line");
  expect(await left("history.*")).toBe("roster.mark roster.line history.mark");
});

test("a table that is synced after the import is followed too", async () => {
  const workspace = await observatory({ later: BUILD, catalog: BADGE });
  await importModels(workspace);
  await syncCatalog(workspace);
  expect(await personalIn(workspace, ["history", "seen"])).toEqual(["history.mark", "seen.kept"]);
  expect(copiesNote(workspace, await workspace.catalog.read()).join()).toContain("outside.code, from main.far.a");
});
