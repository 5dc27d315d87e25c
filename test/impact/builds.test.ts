import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { reviewBuilds } from "../../src/app/impact/review-migration.js";
import { defaultSettings } from "../../src/app/project/settings.js";
import { openProject } from "../../src/app/project/workspace.js";
import { approve } from "../../src/app/review/decide.js";
import { describeOperation } from "../../src/impact/operation.js";
import { dbtChanges, differing } from "../../src/reports/impact/dbt-changes.js";
import { reachLine } from "../../src/reports/impact/words.js";
import { cli } from "../support/cli.js";
import { healed } from "../support/healing.js";
import { scratch, shared, whenDone } from "../support/scratch.js";
import { build, buildFiles, layer, MODELS, ref } from "./builds.js";

const SUITE = stringify({
  questions: [
    { id: "by-term", question: "How much clear time was there?" },
    { id: "longer-term", question: "What is the clear time per shot?" },
    {
      id: "by-sql",
      question: "Hours of good weather?",
      sql: "SELECT SUM(minutes) / 60 FROM shots WHERE sky IN ('Clear')",
    },
    { id: "all-skies", question: "Hours in all?", sql: "SELECT SUM(minutes) / 60 FROM shots" },
    { id: "spans", question: "The longest?", sql: "SELECT MAX(span) FROM copies" },
    { id: "totals", question: "The best night?", sql: "SELECT MAX(total) FROM nights" },
  ],
});
const PROJECT = { "suite.yaml": SUITE };

/** A project with no warehouse, and nothing in its catalog. */
const bare = shared(async () => {
  const workspace = await openProject({ dir: scratch(PROJECT), env: {}, actor: "tester" }, defaultSettings());
  whenDone(() => workspace.close().then(() => workspace.store.close()));
  return { workspace };
});
const compare = (before, after) =>
  reviewBuilds(bare.workspace, { before, after }, { suites: [join(bare.workspace.place.dir, "suite.yaml")] });
const review = (models, options, base = {}) =>
  compare(build({ ...MODELS, ...base }, layer()), build({ ...MODELS, ...base, ...models }, { ...layer(), ...options }));
const told = (impact) =>
  Object.fromEntries(
    dbtChanges(impact).map(({ title, resting }) => [
      title,
      resting.map(({ outcome, label }) => `${outcome} ${label.replace(", in suite", "")}`),
    ]),
  );
const causes = ({ operations }) => operations.map(describeOperation);
const shots = (from, to) => ({ shots: MODELS.shots.replace(from, to) });

test("a rename that flows through * is one cause, and a metric's filter reaches what is built on it and no more", async () => {
  const impact = await review(shots("span,", "span as seconds,"), layer({ sky: "<> 'Hazy'" }));
  expect(told(impact)).toEqual({
    "Rename shots.span to seconds": ["renamed column copies.span", "breaks question spans"],
    "Change the metric clear_time": [
      "changes exposure wall",
      "changes metric pace",
      "changes question by-term",
      "changes question longer-term",
      "changes question by-sql",
    ],
  });
  expect(impact.operations[1]).toMatchObject({
    before: "filter: {{ Dimension('shot__sky') }} = 'Clear'",
    after: "filter: {{ Dimension('shot__sky') }} <> 'Hazy'",
  });
  expect([impact.plan, impact.dbt.advice[0]]).toEqual([[], expect.stringMatching(/version 2.*deprecation_date/)]);
});

test("an expression that changes through a macro reaches its values' readers, and all rows where it filters", async () => {
  const using = (divisor) => {
    const raw = MODELS.shots.replace("span / 60", "{{ in_minutes() }}");
    const shots = { raw, compiled: MODELS.shots.replace("60", divisor), macros: ["macro.sky.in_minutes"] };
    return build({ ...MODELS, shots }, { ...layer(), macros: { "macro.sky.in_minutes": { macro_sql: divisor } } });
  };
  const impact = await compare(using("60"), using("61"));
  expect(impact.operations).toMatchObject([
    { via: "the macro in_minutes", before: "exposures.span / 60", after: "exposures.span / 61" },
  ]);
  expect(told(impact)["Change the expression of shots.minutes"].sort()).toEqual([
    ...[
      "changes column copies.minutes",
      "changes column nights.total",
      "changes exposure wall",
      "changes measure time",
    ],
    ...["changes metric clear_time", "changes metric pace", "changes question all-skies", "changes question by-sql"],
    ...[
      "changes question by-term",
      "changes question longer-term",
      "changes question totals",
      "changes table long_ones",
    ],
    ...["may change exposure season", "may change test filled"],
  ]);
});

test("a model or a measure that still names a renamed column breaks, and one that follows it does not", async () => {
  const renamed = shots("as minutes", "as mins");
  const [left] = Object.values(told(await review(renamed)));
  expect(left).toEqual(
    expect.arrayContaining(
      ["table nights", "metric pace", "test filled", "exposure season"].map((one) => `breaks ${one}`),
    ),
  );
  const following = Object.fromEntries(
    ["nights", "long_ones"].map((name) => [name, MODELS[name].replace("minutes", "mins")]),
  );
  expect(told(await review({ ...renamed, ...following }, layer({ minutes: "mins" })))).toEqual({
    "Rename shots.minutes to mins": [
      "renamed column copies.minutes",
      "breaks question by-sql",
      "breaks question all-skies",
    ],
  });
});

const typed = (type) => ({
  shots: { raw: MODELS.shots, types: { span: type } },
  copies: { raw: MODELS.copies, types: { span: type } },
});
const LATER = "where id > (select max(id) from {{ this }})";
const incremental = (isLater, test = LATER) => ({
  log: {
    raw: `select id from ${ref("shots")}\n{% if is_incremental() %}\n${test}\n{% endif %}`,
    compiled: `select id from ${ref("shots")}\n\n${isLater ? test : ""}\n`,
  },
});
const python = (code) => ({ py: { raw: `${code} # ${ref("shots")}`, language: "python" } });
const JINJA = { long_ones: { raw: `${MODELS.long_ones} {{ more() }}`, compiled: MODELS.long_ones } };
const stripped = (checksum) => ({ bare: { raw: "", checksum: { name: "sha256", checksum } } });
const PIVOT = { wide: `pivot ${ref("shots")} on sky` };

test.each([
  ["another schema", {}, { schema: "ci_7" }, {}, []],
  ["no compiled code or catalog", {}, { compiled: false, catalog: false }, JINJA, []],
  ["an incremental model's other form", incremental(false), { schema: "ci_7" }, incremental(true), []],
  [
    "SQL that is not read, in another layout",
    { wide: `PIVOT ${ref("shots")}\n ON sky -- all` },
    { schema: "ci_7" },
    PIVOT,
    [],
  ],
  [
    "a moved file that keeps its alias",
    { long_ones: null, longs: { raw: MODELS.long_ones, alias: "long_ones" } },
    {},
    {},
    [],
  ],
  ["a moved file", { long_ones: null, longs: MODELS.long_ones }, {}, {}, ["rename long_ones to longs"]],
  [
    "an alias",
    { copies: { raw: MODELS.copies, alias: "twins", config: { alias: "twins" } } },
    {},
    {},
    ["rename copies to twins"],
  ],
  [
    "a custom schema",
    { long_ones: { raw: MODELS.long_ones, config: { schema: "old" } } },
    {},
    {},
    ["rename long_ones to old.long_ones"],
  ],
  [
    "another model",
    { long_ones: null, sites: `select site from ${ref("domes")}` },
    {},
    {},
    ["drop long_ones", "add sites"],
  ],
  ["a column that * passes on", shots("dome_id,", "email,"), {}, {}, ["drop shots.dome_id", "add shots.email"]],
  ["a type that * passes on", typed("VARCHAR"), {}, typed("INTEGER"), ["change the type of shots.span to VARCHAR"]],
  [
    "an incremental filter",
    incremental(false, LATER.replace(">", ">=")),
    {},
    incremental(true),
    ["change the filter of log"],
  ],
  ["a unique key", { copies: { raw: MODELS.copies, config: { unique_key: "id" } } }, {}, {}, ["redefine copies"]],
  [
    "a deprecation",
    { copies: { raw: MODELS.copies, deprecation_date: "2030-01-01T00:00:00" } },
    {},
    {},
    ["deprecate copies from 2030-01-01"],
  ],
  [
    "plain SQL that is only parsed",
    shots("60", "61"),
    { compiled: false, catalog: false },
    {},
    ["change the expression of shots.minutes"],
  ],
  ["a measure's name", {}, layer({ measure: "lasting" }), {}, ["rename the measure time to lasting"]],
  ["a metric's name", {}, layer({ metric: "fair_time" }), {}, ["rename the metric clear_time to fair_time"]],
  ["a filter's layout", {}, layer({ sky: "\n  =   'Clear'" }), {}, []],
])("%s", async (_, models, options, base, expected) => {
  const impact = await review(models, options, base);
  expect([causes(impact), impact.unread]).toEqual([expected, []]);
});

test("a manifest that an editor has left a comma in reads the same", async () => {
  const files = buildFiles({ shots: { raw: MODELS.shots, config: { lookback: 2 } } });
  const edited = { ...files, "manifest.json": files["manifest.json"].replace(/}$/, ",}") };
  expect(causes(await compare(scratch(files), scratch(edited)))).toEqual([]);
});

test("a metric that filters by a dimension's old name breaks", async () => {
  const { breaks } = await review({}, layer({ dimension: "weather" }));
  expect(breaks.filter(({ certain }) => certain).map(({ name }) => name)).toEqual(["clear_time", "pace"]);
});

test.each([
  [python("return 2"), {}, python("return 1"), /Python/],
  [{ wide: `${PIVOT.wide} using max(id)` }, {}, PIVOT, /cannot follow/],
  [JINJA, { compiled: false }, {}, /not compiled/],
  [stripped("2"), {}, stripped("1"), /not compiled/],
  [{ copies: { raw: MODELS.copies, config: { "post-hook": [{ sql: "delete from {{ this }}" }] } } }, {}, {}, /hook/],
])("a change that cannot be read is not safe: %#", async (models, options, base, reason) => {
  const { unread, risk } = await review(models, options, base);
  expect([unread.map((one) => one.reason), risk.score >= 45]).toEqual([[expect.stringMatching(reason)], true]);
});

test("a model that cannot be read may be hit by any change above it", async () => {
  const [resting] = Object.values(told(await review(shots("60", "61"), {}, python("return 1"))));
  expect(resting).toContain("may change table py");
});

test("a personal value is not kept, whatever the column is called by then", async () => {
  const base = {
    people: `select id, email as handle from ${ref("exposures")}`,
    few: `select id from ${ref("people")}`,
  };
  const impact = await review({ few: `${base.few} where handle <> 'vera.rubin' and id < 7` }, {}, base);
  expect(impact.operations[0].after).toBe("where people.handle <> [masked] and people.id < 7");
  expect(JSON.stringify(impact)).not.toContain("rubin");
});

test("nor is one in a metric's filter, by a dimension of another name", async () => {
  const [base, dimension] = [shots("sky,", "email as contact,"), { name: "sky", type: "categorical", expr: "contact" }];
  const [before, after] = ["= 'a'", "= 'vera.rubin'"].map((sky) => {
    const own = layer({ sky });
    own.semantic_models["semantic_model.sky.shots"].dimensions = [dimension];
    return build({ ...MODELS, ...base }, own);
  });
  expect((await compare(before, after)).operations[0].after).toBe("filter: {{ Dimension('shot__sky') }} = [masked]");
});

test("nor one that dbt put into a test's name", async () => {
  const listed = {
    ...{ resource_type: "test", name: "accepted_values_people_email__vera_rubin", column_name: "email" },
    ...{ attached_node: "model.sky.people", depends_on: { nodes: ["model.sky.people"] } },
    test_metadata: { name: "accepted_values", kwargs: { values: ["vera.rubin"] } },
  };
  const people = (value) => ({ people: `select ${value} as email from ${ref("exposures")}` });
  const impact = await review(people("lower(email)"), { nodes: { "test.sky.listed": listed } }, people("email"));
  expect(impact.breaks.map(({ name }) => name)).toEqual(["accepted_values_people_email"]);
  expect(JSON.stringify(impact)).not.toContain("rubin");
});

test("says which model forgot a rename, which only passes it on, and when nothing is left to do", async () => {
  const forgotten = await review(shots("as minutes", "as mins"));
  expect(forgotten.dbt.advice).toEqual(
    ["long_ones", "nights"].map(
      (name) => `Mend models/${name}.sql. It cannot be built while it names minutes, which is now mins.`,
    ),
  );
  const tasks = forgotten.actions.flatMap((action) => action.tasks);
  expect(tasks.find(({ asset }) => asset.startsWith("copies")).text).toBe(
    "It no longer has minutes, so tell its readers.",
  );
  const [carried] = dbtChanges(await review({ long_ones: MODELS.long_ones.replace("select id", "select id as shot") }));
  expect(carried.allClear).toMatch(/^Nothing/);
  expect(dbtChanges(forgotten)[0].allClear).toBe("");
});

test("lists dbt's description of a changed column, unless that was rewritten too", async () => {
  const described = (raw, description) => ({ shots: { raw, columns: { minutes: { name: "minutes", description } } } });
  const [base, hours] = [described(MODELS.shots, "In minutes."), MODELS.shots.replace("60", "3600")];
  const listed = async (text) =>
    (await review(described(hours, text), {}, base)).breaks.filter(({ kind }) => kind === "description").length;
  expect([await listed("In minutes."), await listed("In hours.")]).toEqual([1, 0]);
});

test("the first line counts questions and metrics, where no asset is hit", async () => {
  const impact = await compare(
    ...["= 'Clear'", "= 'Hazy'"].map((sky) => build(MODELS, { ...layer({ sky }), exposures: {} })),
  );
  expect(reachLine(impact)).toBe("3 questions and 1 metric to look at, and no asset downstream");
});

test("a subquery's filters are shown as one WHERE", async () => {
  const most = (n) => ({
    most: `with fair as (select * from ${ref("shots")} where sky = 'a' or sky = 'b')
      select (select max(span) from fair where id > ${n}) as top`,
  });
  expect((await review(most(2), {}, most(1))).operations[0].after).toBe(
    "(select max(shots.span) from shots where (shots.sky = 'a' or shots.sky = 'b') and shots.id > 2)",
  );
});

test("a long expression is shown around what differs", () => {
  const [before, after] = [90, 120].map((days) => `${"a + ".repeat(300)}${days}${" + b".repeat(300)}`);
  expect(differing({ before, after })).toEqual([90, 120].map((days) => `… a + a + a + ${days} + b + b + b …`));
});

test("lists an approved claim, and keeps a decision that a later review cites", async () => {
  const { workspace, proposals } = await healed();
  await approve(workspace, proposals[0].id);
  const files = buildFiles(MODELS);
  const [before, after] = [
    files,
    { ...files, "catalog.json": files["catalog.json"].replaceAll('"sky":{"name":"sky"', '"air":{"name":"air"') },
  ].map((own) => scratch(own));
  const first = await reviewBuilds(workspace, { before, after });
  expect(causes(first)).toEqual(["rename exposures.sky to air"]);
  expect(first.breaks).toContainEqual(
    expect.objectContaining({ kind: "claim", name: "on exposures.sky", certain: true }),
  );
  await approve(workspace, first.proposal);
  expect((await reviewBuilds(workspace, { before, after })).earlier).toHaveLength(1);
});

describe("the command", () => {
  const within = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const FILES = {
    ...PROJECT,
    ...within("base", buildFiles(MODELS, layer())),
    ...within("same/target", buildFiles(MODELS, { ...layer(), schema: "ci_7" })),
    ...within("changed", buildFiles({ ...MODELS, ...shots("as minutes", "as mins") }, layer())),
    ...within("other", buildFiles({ stars: "select 1" }, { metadata: { project_name: "sea" } })),
  };

  const project = shared(async () => cli(scratch(FILES)));

  test("says in one line that nothing changed, given a project's folder", async () => {
    const { run, json } = project;
    const args = ["impact", "--dbt", "same", "--state", "base/manifest.json", "--fail-on", "low"];
    expect(await run(...args)).toMatchObject({ code: 0, out: "Nothing changed in the tables or metrics of sky.\n" });
    expect((await json(...args)).value).toMatchObject({ operations: [], proposal: null });
  });

  test.each([
    [[], /Give a migration's file, or --dbt and --state/],
    [["--dbt", "changed"], /--dbt needs --state/],
    [["--state", "base"], /--state needs --dbt/],
    [["suite.yaml", "--dbt", "changed", "--state", "base"], /not both/],
    [["--dbt", "base", "--state", "./base"], /Both builds are/],
    [["--dbt", "nowhere", "--state", "base"], /nowhere: there is no such folder/],
    [["--dbt", ".", "--state", "base"], /no manifest.json/],
    [["--dbt", "changed/catalog.json", "--state", "base"], /not a dbt manifest/],
    [["--dbt", "other", "--state", "base"], /two dbt projects, "sea" and "sky"/],
  ])("refuses %j", async (args, message) => {
    expect(await project.run("impact", ...args)).toMatchObject({
      code: 2,
      err: expect.stringMatching(message),
    });
  });

  test("the steps of the GitHub Actions example fail a breaking change, and show why", async () => {
    const dir = scratch(FILES);
    const { steps } = parse(readFileSync("examples/github-actions-dbt.yml", "utf8")).jobs.impact;
    const standIns = `npx() { shift; "${process.execPath}" "${resolve("dist/cli/main.js")}" "$@"; }
      git() { mkdir -p "$4"; }
      dbt() { case "$*" in docs*prod*) cp -r "${dir}/base" target;; docs*) cp -r changed target;; esac; }`;
    const env = { PATH: process.env.PATH, RUNNER_TEMP: scratch(), BASE: "main", GITHUB_STEP_SUMMARY: "summary.md" };
    const codes = [];
    for (const { run } of steps.filter(({ name }) => name)) {
      const done = await promisify(execFile)("bash", ["-ec", `${standIns}\n${run}`], { cwd: dir, env }).catch(
        (error) => error,
      );
      codes.push(done.code ?? 0);
    }
    expect(codes).toEqual([0, 0, 1, 0]);
    expect(readFileSync(join(dir, "summary.md"), "utf8")).toMatch(
      /^## Impact: rename shots.minutes to mins[\s\S]*\| breaks \| table nights/,
    );
  });
});
