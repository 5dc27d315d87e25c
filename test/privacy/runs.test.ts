import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { diagnoseSetup } from "../../src/app/project/doctor.js";
import { defaultSettings } from "../../src/app/project/settings.js";
import { Privacy } from "../../src/privacy/privacy.js";
import { openai } from "../support/fake-models.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

test("personal values reach no result, error, prompt or stored row", async () => {
  const { url, requests } = await serve(() => openai.reply({ text: "A fact.", reasoning: "", confidence: 1 }));
  const workspace = await observatory({
    engine: "duckdb",
    catalog: column("observers.badge", { tags: ["pii"] }),
    env: openai.env(url),
  });
  const answers = [
    "SELECT * FROM observers",
    "FROM observers",
    "SELECT {'phone': 'B-' || 77 || 31} AS contact",
    "SELECT o FROM observers o",
    "SELECT badge AS handle FROM observers",
    "SELECT handle FROM (SELECT lower(badge) handle FROM observers)",
    "SELECT handle FROM observers UNION ALL SELECT badge FROM observers",
    "SELECT right(badge, 4)::INT FROM observers",
    "SELECT badge::INT FROM observers",
    "SELECT 1 FROM observers WHERE badge = 'none' OR email = 'none'",
    "SELECT email FROM observers WHERE handle = 'OWL'",
  ];
  const sql = "SELECT badge FROM observers WHERE handle = 'owl'";
  const run = await runQuestions(
    workspace,
    answers.map((answer) => ({ question: "What is the badge of owl?", sql, answer })),
  );
  await healRun(workspace, { model: openai.spec });
  const state = join(workspace.place.dir, ".metamend");
  const stored = readdirSync(state).map((name) => readFileSync(join(state, name), "latin1"));
  expect(requests.length).toBeGreaterThan(0);
  expect(
    [JSON.stringify(run), ...requests.map(({ text }) => text), ...stored].flatMap(
      (text) => text.match(/.{0,40}(B-7731|b-7731|\b7731\b|@example)/) ?? [],
    ),
  ).toEqual([]);
  expect(run.results[0].result.rows[0]).toEqual([1, "owl", "[masked]", "[masked]"]);
});

test("the judge still compares the real values, and a user's lists add to the built-in ones", async () => {
  const workspace = await observatory({
    settings: { privacy: { columns: ["handle"], tags: ["gdpr"] } },
    catalog: column("observers.badge", { tags: ["pii"] }),
  });
  const ask = (id) => `SELECT handle, upper(email), badge FROM observers WHERE id = ${id}`;
  const rows = [["owl", "OWL@EXAMPLE.COM", "B-7731"]];
  const { results } = await runQuestions(
    workspace,
    [1, 2].map((id) => ({ question: "Who?", rows, answer: ask(id) })),
  );
  const masked = [["[masked]", "[masked]", "[masked]"]];
  expect(results.map(({ verdict, result }) => [verdict, result.rows])).toEqual([
    ["pass", masked],
    ["fail", masked],
  ]);
});

test.each([
  ["none", []],
  [["*.grade"], ["grade"]],
  ["all", ["sky", "grade"]],
])("with showValues %j, a model is shown the values of %j", async (showValues, shown) => {
  const { url, requests } = await serve(() => openai.reply({ text: "A fact.", reasoning: "", confidence: 1 }));
  const workspace = await observatory({ env: openai.env(url), settings: { privacy: { showValues } } });
  const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
  await runQuestions(workspace, [
    { question: "How many exposures were clear?", sql: count("sky = 'Clear'"), answer: count("sky = 'clear'") },
    {
      question: "How many exposures were rejected?",
      sql: count("grade = 'R'"),
      answer: "SELECT COUNT(*) FROM exposures",
    },
  ]);
  await healRun(workspace, { model: openai.spec });
  const prompts = requests.map(({ text }) => text).join();
  expect(
    Object.entries({ sky: "Hazy", grade: "'R'" }).flatMap(([name, value]) => (prompts.includes(value) ? name : [])),
  ).toEqual(shown);
});

test("an exception takes off an entry or a column", async () => {
  const workspace = await observatory({ catalog: column("observers.badge", { tags: ["pii"] }) });
  const [warehouse, catalog] = [await workspace.warehouse(), await workspace.catalog.read()];
  const sql = "SELECT handle, upper(email), badge FROM observers WHERE id = 1";
  const result = await warehouse.query(sql);
  const shown = async (except) => {
    const privacy = await Privacy.on(warehouse, catalog, defaultSettings({ privacy: { except } }).privacy);
    return (await privacy.rowMask(sql, result))(result.rows[0]);
  };
  expect(await shown(["pii"])).toEqual(["owl", "[masked]", "B-7731"]);
  expect(await shown(["observers.email"])).toEqual(["owl", "OWL@EXAMPLE.COM", "[masked]"]);
});

test("a view of an excluded table is withheld until the user vouches for it, which lifts no name", async () => {
  const shown = async (except) => {
    const more = "CREATE VIEW roster AS SELECT handle, length(email) AS size FROM observers";
    const workspace = await observatory({
      more,
      settings: { scope: { tables: { exclude: ["observers"] } }, privacy: { except } },
    });
    await syncCatalog(workspace);
    const sql = "SELECT * FROM roster WHERE handle = 'owl'";
    const { checks } = await diagnoseSetup(workspace, undefined, () => {});
    const { results } = await runQuestions(workspace, [{ question: "Who?", sql, answer: sql }]);
    return [...results[0].result.rows[0], checks.find(({ name }) => name === "privacy").message];
  };
  expect(await shown([])).toEqual([
    "[masked]",
    "[masked]",
    expect.stringMatching(/Withheld.*1 column, such as roster.handle/),
  ]);
  expect(await shown(["roster.*"])).toEqual(["owl", "[masked]", "Personal: 1 column, such as roster.size."]);
});
