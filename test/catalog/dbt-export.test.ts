import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportForDbt } from "../../src/app/catalog/export-dbt.js";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { propose } from "../../src/app/healing/propose.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { dbtPatch } from "../../src/catalog/dbt/export/dbt-patch.js";
import { readDbtProject } from "../../src/catalog/dbt/export/project.js";
import { DBT, DBT_PROJECT, dbt } from "../support/dbt.js";
import { apply } from "../support/dbt-export.js";
import { writeFiles } from "../support/folders.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

/** Exports and applies edits, each `[table, column, after, before]`. */
function patched(dir, edits, tables = edits.map(([table]) => table)) {
  const described = edits.map(([table, column, after, before = ""]) => ({
    ...{ table, column, inCatalog: after, imported: "", exported: [], reverted: [] },
    applied: [{ proposal: "p-1", before, after }],
  }));
  const catalog = { tables: [...new Set(tables)].map((name) => ({ name, columns: [] })) };
  const project = readDbtProject(dir, { megabytes: 9 });
  const result = dbtPatch(
    project,
    { descriptions: described, terms: [], tests: [] },
    { catalog, defaultSchema: "main", imported: [], dialect: "duckdb" },
  );
  apply(dir, result.patch);
  return { ...result, read: (name) => readFileSync(join(dir, name), "utf8") };
}

const project = (files) => scratch({ ...DBT_PROJECT, ...files });
const NEW = `It's "new": #1.`;
const column = (body) =>
  `models:\n  - name: t\n    columns:\n      - name: c\n${body}\n      - name: d  # last\n  - name: u\n`;
const described = (text) => parse(text, { merge: true }).models[0].columns.find(({ name }) => name === "c").description;

test.each([
  ["plain", column("        description: Old"), `Old. ${NEW}`],
  ["single quotes", column("        description: 'Old.' # why"), `Old. ${NEW}`],
  ["double quotes", column('        description: "Old."'), `Old. ${NEW}`],
  [
    "a folded block",
    column("        description: >\n            Old\n            text\n\n        tests: [unique]"),
    `Old text. ${NEW}\n`,
  ],
  ["a literal block", column("        description: |-\n          Old."), `Old.\n${NEW}`],
  ["an unknown doc block", column(`        description: '{{ doc("c") }}'`), `{{ doc("c") }} ${NEW}`],
  ["an empty description", column("        description:\n        tests: [unique]"), NEW],
  ["no description", column("        tests:\n          - unique"), NEW],
  ["a flow map", "models:\n  - {name: t, columns: [{name: c}]}\n", NEW],
  ["a flow list", "models:\n  - {name: t, columns: [{name: d}, ]}\n", NEW],
  [
    "no such column",
    "models:\n  - name: t\n    columns:\n    - name: d\n      tests:\n      - unique\n\n  # next\n  - name: u\n",
    NEW,
  ],
  ["an empty flow list", "models:\n  - name: t\n    columns: []\n", NEW],
  ["an empty columns key", "models:\n  - name: t\n    columns:\n  - name: u\n", NEW],
  ["no columns and no last line break", "models:\n  - name: t\n    description: T", NEW],
  ["CRLF", column("        tests: [unique]").replaceAll("\n", "\r\n"), NEW],
  ["a mark, CRLF and no last line break", "\uFEFFmodels:\r\n- name: t\r\n  columns:\r\n  - name: c", NEW],
  ["an alias", `x: &x Old.\n${column("        description: *x")}`, `Old. ${NEW}`],
  ["a merge key", `x: &x {description: Old.}\n${column("        <<: *x")}`, `Old. ${NEW}`],
  [
    "a column that is an alias",
    "x: &x {name: c, description: Old.}\nmodels:\n- name: t\n  columns:\n  - *x\n",
    `Old. ${NEW}`,
  ],
])("edits YAML with %s, and keeps every other line", (_, before, expected) => {
  const path = "models/all logs/s.yml";
  const dir = project({ [path]: before });
  const after = patched(dir, [["T", "c", NEW]]).read(path);
  expect(described(after)).toBe(expected);
  const lost = before.split("\n").filter((line) => !after.split("\n").includes(line));
  expect(lost.length, after).toBeLessThanOrEqual(1);
  const replaced = patched(dir, [["T", "c", "no\n\nYes: 1", expected]]).read(path);
  expect(described(replaced)).toBe("no\n\nYes: 1");
  expect([replaced.match(/#/g)?.length, /[^\r]\n/.test(replaced)]).toEqual([
    before.match(/#/g)?.length,
    !before.includes("\r"),
  ]);
});

test.each([
  ["anchor", { "models/s.yml": "models:\n- {name: t, description: &x One}\n- {name: u, description: *x}\n" }],
  ["anchor", { "models/s.yml": "models:\n- &x {name: t}\n- {<<: *x, name: u}\n" }],
  ["not valid YAML", { "models/t.sql": "", "models/s.yml": "models:\n- name: t\n x: [\n" }],
  ["no model", { "dbt_packages/x/models/s.yml": "models:\n- name: t\n" }],
  ["no model", { "models/s.yml": "sources:\n- name: raw\n  tables: [{name: t}]\n" }],
  ["no model", { "models/t.sql": "{{ config(alias='old') }}" }],
  ["dbt parse", { "models/t.sql": "{{ config(alias=var('name')) }}" }],
  ["could be", { "models/a.sql": "{{ config(alias='t') }}", "models/t.sql": "" }],
  ["could be", { "models/a.yml": "models: [{name: t}]", "models/b.yml": "models: [{name: t}]" }],
])("what cannot be placed is left out, saying %j", (reason, files) => {
  expect(patched(project(files), [["t", null, NEW]])).toMatchObject({
    patch: "",
    skipped: [{ target: "t", reason: expect.stringContaining(reason) }],
  });
});

describe("a description's life", () => {
  /** Steps such as `git: Text.`, which edits the project, and `import`, which reads it. */
  async function play(workspace, name, steps) {
    const [table, column] = name.split(".");
    const dir = project({});
    const file = join(dir, "models/s.yml");
    const inGit = () => parse(readFileSync(file, "utf8")).models[0].columns[0].description;
    const ids = [];
    const write = async (text, replace) => {
      ids.push((await propose(workspace, name, { text, replace })).proposal.id);
      await approve(workspace, ids.at(-1));
    };
    let left = [];
    const exported = async () => {
      const { patch, skipped } = await exportForDbt(workspace, dir);
      left = skipped.filter(({ target }) => target === name).map(({ reason }) => reason);
      return patch;
    };
    const actions = {
      git: (description) =>
        writeFiles(dir, {
          "models/s.yml": JSON.stringify({ models: [{ name: table, columns: [{ name: column, description }] }] }),
        }),
      async import() {
        const metadata = {
          dbt_schema_version: "https://schemas.getdbt.com/dbt/manifest/v12.json",
          project_name: "sky",
        };
        const columns = { [column]: { name: column, description: inGit() } };
        const nodes = { [`model.sky.${table}`]: { resource_type: "model", name: table, schema: "main", columns } };
        await importCatalog(workspace, [scratch({ "manifest.json": JSON.stringify({ metadata, nodes }) })]);
      },
      add: (text) => write(text, false),
      replace: (text) => write(text, true),
      check: async () => approve(workspace, (await checkCatalog(workspace, { tables: [table] })).stale[0].proposal),
      revert: () => revert(workspace, ids.pop(), "Wrong"),
      export: exported,
      merge: async () => apply(dir, await exported()),
    };
    for (const step of `git: Old. | import | ${steps} | merge`.split(" | ")) {
      const [action, text = ""] = step.split(/: ?/);
      await actions[action](text);
    }
    const git = inGit();
    expect(await exported()).toBe("");
    await actions.import();
    return [git, findTarget(await workspace.catalog.read(), { table, column }).description, left.join(" ")];
  }

  test("the later text is in git and in the catalog, and the export says what it left out", async () => {
    const lives = [
      ["add: Ours. | git: New.", "New. Ours."],
      ["add: Ours. | export | git: New. | import", "New. Ours."],
      ["add: Ours. | merge | import | git: Old. Theirs.", "Old. Theirs.", "taken out or reworded"],
      ["add: Ours. | merge | import | git: Old. | import", "Old.", "later text"],
      ["add: Ours. | merge | git: Old. Reworded.", "Old. Reworded.", "taken out or reworded"],
      ["add: Ours. | merge | git: Old. Reworded. | import", "Old. Reworded.", "later text"],
      ["add: Ours. | merge | export | git: New.", "New.", "taken out or reworded"],
      ["add: Ours. | merge | export | git: Old. | export", "Old.", "taken out or reworded"],
      ["add: One. | merge | add: Two.", "Old. One. Two."],
      ["add: Ours. | merge | import | revert", "Old."],
      ["add: One. | replace: Ours. | add: Two.", "Ours. Two."],
      ["add: One. | merge | replace: Ours.", "Ours."],
      ["add: One. | merge | import | replace: Old.", "Old."],
      ["add: One. | replace: Old. Two. | git: New. | import", "New. Two."],
      ["git: TODO | import | add: Ours.", "Ours."],
      ["replace: Ours. | git: New.", "New.", "later text"],
      ["replace: Ours. | git:", "", "later text"],
      ["replace: Ours. | merge | import | git: Old.", "Old.", "later text"],
      ["replace: Ours. | merge | git: Ours. More.", "Ours. More."],
      ["replace: Ours. | merge | import | revert", "Old."],
      ["replace: One. | merge | replace: Two.", "Two."],
      ["git: One of 'a' or 'b'. | import | check", "One of 'a', 'b' or 'c'."],
    ];
    const more = lives
      .map((_, i) => `CREATE TABLE t${i} (c TEXT); INSERT INTO t${i} VALUES ('a'), ('b'), ('c');`)
      .join("");
    const workspace = await observatory({ more });
    for (const [i, [steps, text, reason]] of lives.entries()) {
      const [git, catalog, left] = await play(workspace, `t${i}.c`, steps);
      expect
        .soft([git, catalog, left], steps)
        .toEqual([text, steps.endsWith("git:") ? "Ours." : text, reason ? expect.stringContaining(reason) : ""]);
    }
  });
});

describeWith(DBT, "with the real dbt", () => {
  test("each text lands on its own node and no other, and keys and markings are read back", async () => {
    const select = "select 1 as c";
    const dir = project({
      "dbt_packages/lens/dbt_project.yml": "name: lens\nversion: 1.0.0\n",
      "dbt_packages/lens/models/glass.sql": select,
      "models/fct.sql": `{{ config(alias='shots') }} ${select}`,
      "models/shots.sql": `{{ config(alias='shots_old') }} ${select}`,
      "models/night.sql": `{{ config(alias='shots', schema='night') }} ${select}`,
      ...Object.fromEntries([1, 2, 3].map((v) => [`models/dome_v${v}.sql`, select])),
      "seeds/sites.csv": "c\n1\n",
      "snapshots/all.sql": `{% snapshot kept %}{{ config(target_schema='past', unique_key='c', strategy='check', check_cols='all') }} ${select} {% endsnapshot %}`,
      "models/docs.md": "{% docs c %}\nShared\n{% enddocs %}",
      "models/shots.yml": `
sources:
  - {name: feed, schema: raw, config: {meta: {pii: true}}, tables: [{name: pictures, identifier: shots}]}
models:
  - name: fct
    columns:
      - {name: c, description: '{{ doc("c") }}', data_tests: [not_null, {unique: {config: {where: c > 0}}}]}
  - name: dome
    description: Domes.
    columns:
      - name: c
        description: '{{ doc("c") }}'
        data_tests: [unique, not_null]
        config: {meta: {contains_pii: true}}
    versions:
      - v: 1
      - v: 2
      - v: 3
        columns:
          - {include: all, exclude: [c]}
`.replaceAll("\n", "\r\n"),
    });
    const jinja = "Holds {{ env_var('X') }} and {% endraw %}.";
    const edits = [
      ["shots", "c", jinja],
      ["shots_old", null, "Old."],
      ["main_night.shots", null, "Night."],
      ["raw.shots", "c", "Raw."],
      ["dome_v1", null, jinja],
      ["dome_v2", "c", "Own.", "Shared"],
      ["dome_v3", "c", "Third."],
      ["sites", "c", "Seed."],
      ["past.kept", null, "Snapshot."],
    ];
    expect(patched(dir, edits).skipped).toEqual([]);
    const { code, out } = await dbt(dir, "parse");
    expect([code, /Did not find/.test(out)], out).toEqual([0, false]);
    const { nodes, sources } = JSON.parse(readFileSync(join(dir, "target/manifest.json"), "utf8"));
    const texts = Object.entries({ ...nodes, ...sources })
      .filter(([id]) => !id.startsWith("test."))
      .map(([id, node]) => [id, [node.description, node.columns.c?.description ?? ""]]);
    expect(Object.fromEntries(texts)).toEqual({
      "model.lens.glass": ["", ""],
      "model.sky.fct": ["", `Shared. ${jinja}`],
      "model.sky.shots": ["Old.", ""],
      "model.sky.night": ["Night.", ""],
      "source.sky.feed.pictures": ["", "Raw."],
      "model.sky.dome.v1": [`Domes. ${jinja}`, "Shared"],
      "model.sky.dome.v2": ["Domes.", "Own."],
      "model.sky.dome.v3": ["Domes.", "Third."],
      "seed.sky.sites": ["", "Seed."],
      "snapshot.sky.kept": ["Snapshot.", ""],
    });

    // With the manifest, and no SQL to read an alias from, each is found where it was put.
    rmSync(join(dir, "models/fct.sql"));
    expect(patched(dir, [...edits, ["glass", null, "Theirs."]])).toMatchObject({
      patch: "",
      skipped: [{ target: "glass", reason: expect.stringContaining("package lens") }],
    });
    const workspace = await observatory({ more: "CREATE TABLE shots (c INT); CREATE TABLE dome_v2 (c INT)" });
    await importCatalog(workspace, [dir]);
    const catalog = await workspace.catalog.read();
    expect(["shots", "dome_v2"].map((table) => findTarget(catalog, { table, column: null }))).toMatchObject([
      { primaryKey: [], tags: [] },
      { primaryKey: ["c"], columns: [{ tags: ["pii"] }] },
    ]);
  }, 120_000);
});
