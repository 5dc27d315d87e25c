import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportForDbt } from "../../src/app/catalog/export-dbt.js";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { propose } from "../../src/app/healing/propose.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { dbtPatch } from "../../src/catalog/dbt/export/dbt-patch.js";
import { readDbtProject } from "../../src/catalog/dbt/export/project.js";
import { changeOf, factKey, factReader } from "../../src/catalog/facts.js";
import { kindOf } from "../../src/claims/claim.js";
import { appendSentence } from "../../src/core/prose.js";
import { plainDraft } from "../../src/proposals/proposal.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { DBT_PROJECT } from "../support/dbt.js";
import { apply, writeManifest } from "../support/dbt-export.js";
import { writeFiles } from "../support/folders.js";
import { column, describeIn, observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const YAML = "models/s.yml";
const more = `
CREATE TABLE shots (id INT, dome INT, lens INT, size INT, sky TEXT, note TEXT);
INSERT INTO shots VALUES (1, 1, 1, 999, 'off', 'it''s'), (1, 2, 7, 5, 'yes', 'fine'), (2, NULL, 2, 8, 'off', 'fine');
CREATE TABLE kept AS SELECT * FROM shots WHERE sky = 'off';`;

/** A workspace with a dbt project, which it has imported. */
async function team(files, version) {
  const [workspace, dir] = [await observatory({ more }), scratch({ ...DBT_PROJECT, ...files })];
  const read = (path = YAML) => readFileSync(join(dir, path), "utf8");
  const approved = async ({ id }) => (await approve(workspace, id)) && id;
  const own = {
    ...{ workspace, read },
    model: (name) => parse(read(), { merge: true }).models.find((model) => model.name === name),
    edit: (from, to, path = YAML) => writeFiles(dir, { [path]: read(path).replace(from, to) }),
    write: async (where, text, options) => approved((await propose(workspace, where, { text, ...options })).proposal),
    async claim(claim) {
      const key = factKey("description", claim);
      const before = factReader(await workspace.catalog.read())(key);
      const changes = [changeOf(key, before, appendSentence(before, kindOf(claim).say(claim, before ?? "")))];
      const subject = { rule: claim.kind, table: claim.table, column: claim.column, term: null };
      const draft = plainDraft({ kind: "check", changes, claims: [claim], reasoning: "", evidence: [] }, subject, "");
      return approved(await workspace.proposals.add(draft, "tester"));
    },
    revert: (id) => revert(workspace, id, "Wrong"),
    look: (options) => exportForDbt(workspace, dir, options),
    /** Gives why anything was left out. */
    async merge(options) {
      const { patch, skipped } = await own.look(options);
      apply(dir, patch);
      return skipped.map(({ reason }) => reason).join(" ");
    },
    async import() {
      writeManifest(dir, version);
      return (await importCatalog(workspace, [join(dir, "target")])).changes;
    },
    /** Merges and imports, and expects that to leave nothing to do. Gives the import's changes. */
    async settle() {
      expect(await own.merge()).toBe("");
      const changes = await own.import();
      expect(await own.look()).toMatchObject({ patch: "", skipped: [] });
      return changes;
    },
  };
  await own.import();
  return own;
}

const PLAIN = `models:
  - name: shots # all of them
    columns:
      - name: sky
        description: The sky.
      - name: dome
  - name: domes
    columns:
      - name: id
`;
const stored = (type, all) => all.map((value) => ({ type, value, rows: 1 }));
const values = (column, all, rest) => ({
  ...{ kind: "values", table: "shots", column, stored: stored("text", all), distinct: all.length, needed: [] },
  ...rest,
});
const SKY = values("sky", ["off", "yes"]);
const joinOf = (column, rest) => ({
  ...{ kind: "join", table: "shots", column, to: { table: "domes", column: "id" }, columns: [column, "id"] },
  ...{ condition: `shots.${column} = domes.id`, notOn: [], isUnique: true, ...rest },
});
const TAGGED = { config: { tags: ["metamend"] } };

test("a description that only another source had goes whole, and one addition of two can be reverted", async () => {
  const own = await team({ [YAML]: PLAIN });
  await describeIn(own.workspace, column("shots.dome", "Where it was taken."));
  const first = await own.write("shots.dome", "One.");
  await own.write("shots.dome", "Two.");
  expect(await own.settle()).toEqual([]);
  await own.revert(first);
  expect([await own.settle(), own.model("shots").columns[1].description]).toEqual([[], "Where it was taken. Two."]);
});

test("a revert leaves the files as they were, and keeps what a person has added meanwhile", async () => {
  const yaml = `models:
  - name: shots
    description: >
      Taken at night,
      one by one.
    columns:
      - {name: sky, description: The sky.}
      - name: dome
      - name: size
        description: '{{ doc("size") }}'
  - name: domes
`;
  const docs = "{% docs size %}How large.{% enddocs %}";
  const shared = yaml.replace("  - name: domes", `      - {name: id, description: '{{ doc("size") }}'}\n$&`);
  const own = await team({ [YAML]: shared, "models/docs.md": docs, "models/domes.sql": "select 1" });
  const ids = [
    await own.write("shots", "By day.", { replace: true }),
    await own.write("shots.size", "In inches.", { replace: true }),
    await own.write("shots.sky", "Clear, or: not."),
    await own.claim(joinOf("dome")),
    await own.write("shots.lens", "Which one."),
    await own.write("shots.note", "Free text."),
  ];
  await own.settle();
  own.edit("name: note", "name: note # ask Ann");
  for (const id of ids) await own.revert(id);
  expect((await own.look()).patch).toBe((await own.look()).patch);
  await own.settle();
  expect(own.read()).toBe(shared.replace("  - name: domes", "      - name: note # ask Ann\n$&"));

  own.edit("  - name: domes\n", "");
  const id = await own.write("domes.id", "Painted on it.");
  await own.merge();
  expect(own.read("models/domes.yml")).toContain("Painted on it.");
  await own.revert(id);
  await own.merge();
  expect(() => own.read("models/domes.yml")).toThrow("ENOENT");
});

describe("a term", () => {
  const term = { term: "Big shot" };
  const inGit = (own) => own.model("shots").config?.meta.metamend.terms["Big shot"];
  const inCatalog = async ({ workspace }) => {
    const { terms, tables } = await workspace.catalog.read();
    return [terms.map(({ definition }) => definition), tables.flatMap((table) => table.terms)];
  };

  test("goes to its model, is read back as it was, and follows corrections and reverts", async () => {
    const own = await team({ [YAML]: PLAIN });
    const ids = [await own.write("shots", "Larger than {{ 6 }}.", term)];
    expect(await own.settle()).toEqual([]);
    expect(inGit(own)).toBe("{% raw %}Larger than {{ 6 }}.{% endraw %}");
    ids.push(await own.write("shots", "Larger than 7.", { ...term, replace: true }));
    expect([await own.settle(), inGit(own)]).toEqual([[], "Larger than 7."]);
    for (const id of ids.toReversed()) await own.revert(id);
    await own.import();
    expect(await inCatalog(own)).toEqual([[], []]);
    expect([await own.settle(), own.read()]).toEqual([[], PLAIN]);
  });

  test.each([
    ["edited", "Large.", "Huge.", "import", [["Huge."], ["Big shot"]]],
    ["deleted", /.*config:[\s\S]*Large.\n/, "", "import", [[], []]],
    ["deleted before any import", /.*config:[\s\S]*Large.\n/, "", "look", [[], []]],
  ])("that a person has %s stays so", async (_, from, to, step, expected) => {
    const own = await team({ [YAML]: PLAIN });
    await own.write("shots", "Large.", term);
    await own.merge();
    await own[step]();
    own.edit(from, to);
    expect(await own.look()).toMatchObject({ patch: "", skipped: [{ target: 'term "Big shot"' }] });
    await own.import();
    expect([await inCatalog(own), (await own.look()).patch]).toEqual([expected, ""]);
  });
});

describe("a metric's term", () => {
  const yaml = `${PLAIN}semantic_models:
  - {name: shots, measures: [{name: sizes, agg: sum, expr: size}]}
metrics:
  - name: total
    label: Total size
    description: All of it.
    type: simple
    type_params: {measure: sizes}
`;
  const term = { term: "Total size" };

  test("takes words in its description, gives them back, and never takes a formula", async () => {
    const own = await team({ [YAML]: yaml });
    const saying = (description) => yaml.replace("All of it.", description);
    const added = await own.write("shots", "In inches.", term);
    await own.look();
    own.edit("All of it.", "Every shot.");
    await own.import();
    expect([await own.settle(), own.read()]).toEqual([[], saying("Every shot. In inches.")]);
    await own.revert(added);
    expect([await own.settle(), own.read()]).toEqual([[], saying("Every shot.")]);

    const rival = await own.write("shots", "Calculated as `MAX(shots.size)`.", { ...term, replace: true });
    expect(await own.look()).toMatchObject({ patch: "", skipped: [{ reason: expect.stringContaining("worked out") }] });
    await own.revert(rival);
    await own.write("shots", "The sizes together.", { ...term, replace: true });
    await own.settle();
    expect(own.read()).toBe(saying("The sizes together."));
    const [{ definition }] = (await own.workspace.catalog.read()).terms;
    expect(definition).toMatch(/SUM\(shots.size\).* The sizes together.$/);
  });
});

describe("a docs block", () => {
  const sizes = (names) =>
    names.map((name) => `  - {name: ${name}, columns: [{name: size, description: '{{ doc("size") }}'}]}\n`);
  const BLOCK = "{% docs size %}\r\nHow large\r\nit is.\r\n{% enddocs %}\r\n";
  const files = (sql, rest = "", names = ["shots", "kept"]) => ({
    ...{ [YAML]: `models:\n${sizes(names).join("")}${rest}`, "models/docs.md": BLOCK, "models/kept.sql": sql },
  });
  const marker = { kind: "sentinel", table: "kept", column: "size", markers: stored("number", ["999"]), missing: true };
  const PASSED = "with a as (select * from main.shots) select size from a where sky = 'off'";
  const isEdited = (own) => own.read("models/docs.md") !== BLOCK;

  test.each([
    ["its only user", true, files("", "", ["kept"])],
    ["a column that is passed on", true, files(PASSED)],
    ["a column that is worked out", false, files("select nullif(size, 5) as size from main.shots")],
    ["a cast", false, files("select cast(size as int) as size from main.shots")],
    ["another column under its name", false, files("select lens as size from main.shots")],
    ["a union", false, files("select size from main.shots union all select lens from main.shots")],
    ["SQL that cannot be read", false, files("select from from")],
    ["an exposure that calls it too", false, files(PASSED, `exposures: [{description: '{{ doc("size") }}'}]\n`)],
    ["a call that is worked out", false, files(PASSED, `exposures: [{description: '{{ doc(var("x")) }}'}]\n`)],
    ["words on which values there are", false, files(PASSED), values("size", ["8", "999"], { table: "kept" })],
  ])("with %s is edited: %s", async (_, expected, given, claim = marker) => {
    const own = await team(given);
    const id = await own.claim(
      claim.kind === "values" ? { ...claim, stored: stored("text", ["eight", "many"]) } : claim,
    );
    await own.merge({ tests: false });
    expect([isEdited(own), own.read() === given[YAML]]).toEqual([expected, expected]);
    const changed = (await own.import()).map(({ table }) => table);
    expect(changed).toEqual(expected && given["models/kept.sql"] ? ["shots"] : []);
    await own.revert(id);
    await own.settle();
    expect([isEdited(own), own.read()]).toEqual([false, given[YAML]]);
  });

  test("takes words that were approved for all, and keeps them for those that they still hold for", async () => {
    const own = await team(files(""));
    const first = await own.write("shots.size", "In inches.");
    expect([await own.settle(), isEdited(own)]).toEqual([[], false]);
    await own.write("kept.size", "In inches.");
    await own.write("kept.size", "Rounded.");
    expect(await own.settle()).toEqual([]);
    expect(own.read("models/docs.md")).toBe(BLOCK.replace("is.", "is. In inches."));
    expect(own.read()).toBe(files("")[YAML].replace(/}}(?='}]}\n$)/, "}} Rounded."));
    await own.revert(first);
    await own.settle();
    const { tables } = await own.workspace.catalog.read();
    const said = (name) => tables.find((table) => table.name === name).columns[3].description;
    expect([said("shots"), said("kept")]).toEqual([
      expect.stringMatching(/is\.$/),
      expect.stringMatching(/inches. Rounded.$/),
    ]);
  });

  test("loses our words when a person's replace them in one place", async () => {
    const own = await team(files(PASSED));
    await own.claim(marker);
    await own.settle();
    await own.write("kept.size", "Every value is real.", { replace: true });
    await own.settle();
    expect([isEdited(own), own.model("kept").columns[0].description]).toEqual([false, "Every value is real."]);
  });

  test("that ends in a table gets a new paragraph", async () => {
    const table = "| size |\n|---|\n| 5 |";
    const own = await team({
      ...files("", "", ["kept"]),
      "models/docs.md": `{% docs size %}\n${table}\n{% enddocs %}`,
    });
    await own.write("kept.size", "In inches.");
    expect(await own.settle()).toEqual([]);
    expect(own.read("models/docs.md")).toContain(`${table}\n\nIn inches.\n`);
  });
});

describe("a test", () => {
  const testsOf = (own, model = "shots") =>
    own.model(model).columns.flatMap((column) => column.data_tests ?? column.tests ?? []);
  const accepting = (all) => ({ accepted_values: { arguments: { values: all }, ...TAGGED } });

  test("comes with its words, changes no key, and follows corrections and reverts", async () => {
    const own = await team({ [YAML]: PLAIN.replace("name: id", "name: id\n        data_tests: [not_null]") });
    const before = own.read();
    const grain = { kind: "grain", table: "shots", column: null, key: ["id"], apartBy: ["lens"], taking: null };
    const ids = [await own.claim(SKY), await own.claim(joinOf("dome")), await own.claim(grain)];
    expect(await own.settle()).toEqual([]);
    expect([...testsOf(own), ...testsOf(own, "domes"), ...own.model("shots").data_tests]).toEqual([
      accepting(["off", "yes"]),
      { relationships: { arguments: { to: "ref('domes')", field: "id" }, ...TAGGED } },
      ...["not_null", { unique: TAGGED }],
      { unique: { arguments: { column_name: "concat(id, '|', lens)" }, ...TAGGED } },
    ]);
    expect(own.read()).toContain('values: ["off", "yes"]');
    const load = (sql) => runScript("sqlite", join(own.workspace.place.dir, "log.db"), sql);
    await load("INSERT INTO shots (id, sky) VALUES (3, 'zip')");
    const [{ proposal: correction }] = (await checkCatalog(own.workspace, { tables: ["shots"] })).stale;
    await approve(own.workspace, correction);
    expect([await own.settle(), testsOf(own)[0]]).toEqual([[], accepting(["off", "yes", "zip"])]);
    await load("DELETE FROM shots WHERE id = 3");
    await own.revert(correction);
    expect([await own.settle(), testsOf(own)[0]]).toEqual([[], accepting(["off", "yes"])]);
    for (const id of ids) await own.revert(id);
    expect([await own.settle(), own.read()]).toEqual([[], before]);
    await own.claim(SKY);
    expect([await own.settle(), testsOf(own).length]).toEqual([[], 1]);
  });

  test("is left out where it would fail, repeat a test or show personal values", async () => {
    const yaml = `models:
  - name: shots
    data_tests: [{relationships: {column_name: dome, to: ref('domes'), field: id, config: {severity: warn}}}]
  - {name: domes, columns: [{name: id, constraints: [{type: primary_key}]}]}
  - {name: kept, columns: [{name: sky}]}
`;
    const own = await team({ [YAML]: yaml });
    for (const claim of [
      ...[joinOf("dome"), joinOf("lens"), joinOf("id", { isUnique: false })],
      joinOf("size", { condition: "CAST(shots.size AS INT) = domes.id" }),
      values("note", ["it's", "fine"]),
      values("sky", ["off"], { distinct: 2, needed: [{ values: stored("text", ["off"]), meaning: "dark" }] }),
      values("sky", ["off", "yes"], { table: "kept" }),
    ])
      await own.claim(claim);
    own.edit("{name: sky}", "{name: sky, meta: {pii: true}}");
    await own.import();
    const { patch, skipped } = await own.look();
    expect(patch).not.toContain("tags:");
    expect(skipped.map(({ target, reason }) => `${target}: ${reason}`)).toEqual([
      "the relationships test of shots.lens: It would fail on 1 row today.",
      "the accepted_values test of shots.note: One of its values cannot be written in dbt's test.",
      "the accepted_values test of kept.sky: Its values are personal or withheld.",
    ]);
  });

  test.each([
    ["merge | delete", 0],
    ["mergeWords | merge | import | delete | import", 0],
    ["mergeWords | merge | look | delete", 0],
    ["look | mergeWords | import | look", 1],
    ["look | look", 1],
    ["merge | reword | revert", 1],
  ])("after %s, there are %i", async (steps, expected) => {
    const own = await team({ [YAML]: PLAIN });
    const id = await own.claim(SKY);
    const actions = {
      ...own,
      mergeWords: () => own.merge({ tests: false }),
      delete: () => own.edit(/.*data_tests:[\s\S]*metamend\]\n/, ""),
      reword: () => own.edit("tags:", "severity: warn\n                tags:"),
      revert: () => own.revert(id),
    };
    for (const step of steps.split(" | ")) await actions[step]();
    const reasons = await own.merge();
    expect([testsOf(own).length, reasons !== ""]).toEqual([expected, expected === 0 || steps.includes("revert")]);
  });
});

describe("the layout", () => {
  const history = { reverted: [], applied: [], imported: "", exported: [], inCatalog: "" };
  const change = (after) => [{ proposal: "p-1", before: "", after }];

  /** Adds words, a test and a term to the table `t`, and then takes them back. */
  function thereAndBack(yaml, { table = "t", version, flags = "" } = {}) {
    const dir = scratch({ ...DBT_PROJECT, [YAML]: yaml });
    if (flags) writeFiles(dir, { "dbt_project.yml": `name: sky\nflags: {${flags}}` });
    if (version) writeManifest(dir, version);
    const target = { table, column: "c" };
    const tables = { catalog: { tables: [{ name: table, columns: [] }] }, imported: [], dialect: "duckdb" };
    const step = (text, test) => {
      const approved = {
        descriptions: [{ ...target, ...history, ...text("Words.") }],
        terms: [{ name: "Yes", table, ...history, ...text("A: b.") }],
        tests: [{ ...target, kind: "relationships", exported: [], withdrawn: [], ...test }],
      };
      const { patch, skipped, exported } = dbtPatch(readDbtProject(dir, { megabytes: 9 }), approved, tables);
      expect(skipped).toEqual([]);
      apply(dir, patch);
      return [readFileSync(join(dir, YAML), "utf8"), exported.at(-1)?.exported];
    };
    const offer = { proposal: "p-1", words: target, args: { to: table, field: "c" } };
    const [there, exported] = step((words) => ({ applied: change(words), inCatalog: words }), { offer });
    return [there, step((words) => ({ reverted: change(words) }), { exported, withdrawn: ["p-1"] })[0]];
  }

  test.each([
    [
      "comments",
      "models:\n  - name: t # one\n    # two\n    columns:\n      - name: c # three\n\n      # four\n      - name: d\n# five\n",
    ],
    [
      "lists at their keys",
      "models:\n- name: t\n  columns:\n  - name: c\n    tests:\n    - not_null\n    # - unique\n  - name: d\n",
      "\n    - relationships:\n",
    ],
    [
      "four spaces",
      "models:\n    - name: t\n      config:\n          enabled: true\n      columns:\n          - name: c\n",
      "\n          meta:\n              metamend:\n",
    ],
    [
      "brackets",
      "models: [{name: t, config: {meta: {a: 1}}, columns: [{name: c, tests: [not_null]}]}]\n",
      "[not_null, {relationships",
    ],
    ["a mark, CRLF and no last line break", "\uFEFFmodels:\r\n  - name: t\r\n    columns:\r\n      - name: c"],
    [
      "a block of text",
      "models:\n  - name: t\n    description: >\n      One\n      two.\n\n    columns:\n      - name: c\n        description: |\n          Old.\n",
    ],
    [
      "a meta of its own",
      "models:\n  - name: t\n    meta:\n      a: 1\n    columns: [{name: c}]\n",
      "a: 1\n      metamend:",
    ],
    [
      "versions",
      "models:\n  - name: t\n    columns:\n      - {name: c, description: Old., data_type: int}\n    versions:\n      - v: 1\n      - v: 2\n",
      /- v: 2\n {8}config:[\s\S]*data_type: int[\s\S]*ref\('t', v=2\)/,
      { table: "t_v2" },
    ],
    [
      "a source",
      "sources:\n  - name: s\n    tables:\n      - {name: t, columns: [{name: c}]}\n",
      "source('s', 't')",
      { table: "s.t" },
    ],
    ...[
      ["1.7.4", / tests:\s+- relationships:\s+to:/],
      ["1.10.7", /data_tests:\s+- relationships:\s+to:/],
      ["1.10.7", /arguments:/, "require_generic_test_arguments_property: true"],
      ["1.10.8", /data_tests:\s+- relationships:\s+arguments:/],
      ["1.11.0", /relationships:\s+to:/, "require_generic_test_arguments_property: false"],
    ].map(([version, has, flags]) => [
      `dbt ${version}`,
      "models:\n  - name: t\n    columns:\n      - name: c\n",
      has,
      { version, flags },
    ]),
  ])("with %s is as it was after a revert", (_, yaml, has = "relationships", options = {}) => {
    const [there, back] = thereAndBack(yaml, options);
    expect(there).toMatch(has);
    expect(there).toMatch(/"Yes": "A: b."/);
    expect(/[^\r]\n/.test(there)).toBe(!yaml.includes("\r"));
    expect(back).toBe(yaml);
  });

  test.each([
    [
      "aliases",
      "x: &x {meta: {a: 1}}\ny: &y [not_null]\nmodels:\n- name: t\n  config: *x\n  columns:\n  - name: c\n    tests: *y\n",
    ],
    [
      "a merge key",
      "x: &x {config: {meta: {a: 1}}, columns: [{name: c, tests: [not_null]}]}\nmodels:\n- name: t\n  <<: *x\n",
    ],
  ])("with %s is written out in that one place", (_, yaml) => {
    const [[there, back], before] = [thereAndBack(yaml), parse(yaml, { merge: true })];
    expect(parse(there, { merge: true })).toMatchObject({
      x: before.x,
      models: [{ config: { meta: { a: 1, metamend: {} } }, columns: [{ tests: ["not_null", { relationships: {} }] }] }],
    });
    expect(parse(back, { merge: true })).toEqual(before);
  });
});
