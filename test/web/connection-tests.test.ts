import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { noticesIn, TERMINAL_WORDS } from "../support/advice.js";
import { MARIADB, POSTGRES } from "../support/databases.js";
import { openai } from "../support/fake-models.js";
import { describeWith } from "../support/needs.js";
import { OBSERVATORY, observatoryFolder } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { sharedServer } from "../support/shared-servers.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { idIn } from "../support/web-user.js";

const SETTINGS = { ...LOOPBACK_ALLOWED, limits: { modelRetries: 0 } };
const logFile = async () => new File([readFileSync(join(await observatoryFolder(), "log.db"))], "log.db");
const member = async (settings) =>
  (await openSite({ settings: { ...SETTINGS, ...settings }, filled: false })).member("owl@example.com");
const saved = async (user, section, form) => noticesIn(await user.submit(`/settings/${section}`, form)).join("\n");

/** The address of a server that this test has started and stopped. */
async function stopped() {
  const server = await serve(() => {});
  await server.close();
  return server.url;
}

test("only a query passes the test of an agent or a model, with a warehouse or before there is one", async () => {
  let sql;
  const [agent, model] = [await serve(() => ({ body: { sql } })), await serve(() => openai.reply({ sql }))];
  const user = await member();
  const ofAgent = () => saved(user, "agent", { endpoint: agent.url });
  const ofModel = () => saved(user, "model", { provider: "openai", name: "m", baseUrl: model.url });
  const says = async (given, test, expected) => {
    sql = given;
    expect(await test(), given).toMatch(expected);
  };
  await says("", ofAgent, /^bad: .* gave an empty reply .* It must reply with one read-only query/);
  await says("Sorry, I cannot help with that.", ofAgent, /^bad: .* with a query\. It said: "Sorry/);
  await says("With apologies, I cannot say.", ofAgent, /^bad: /);
  await says("SELECT 'Sorry, I cannot say' AS answer", ofAgent, /^bad: /);
  await says("DROP TABLE notes", ofAgent, /^bad: .*"DROP TABLE notes"/);
  await says(null, ofAgent, /^warn: .* declined the test question.* Ask it a question/);
  await says("SELECT COUNT(*) FROM notes", ofAgent, /^good: .* answered with SQL\.$/);
  await says("", ofModel, /^bad: openai:m gave no SQL .* Choose a model/);
  await says("DELETE FROM notes", ofModel, /^bad: /);
  await says("SELECT 1", ofModel, /^good: openai:m answered as fake-1-0301/);

  await user.submit("/settings/upload", { files: await logFile() });
  await says("DROP TABLE bands", ofAgent, /^bad: /);
  await says("SELECT COUNT(*) FROM nowhere", ofAgent, /^warn: .* does not run\. .*no such table/);
  await says("SELECT COUNT(*) FROM bands", ofModel, /^good: .* with SQL that runs\.$/);
  expect(model.requests.at(-1).text).toContain("exposures");
});

test("each way in which a connection fails is told with advice that a member can take, in a run too", async () => {
  const [nobody, refusing, lost, chatty] = [
    await stopped(),
    (await serve(() => ({ status: 401, body: { error: "No." } }))).url,
    (await serve(() => ({ status: 404, body: "Not here." }))).url,
    (await serve(() => ({ body: "<p>Hello</p>" }))).url,
  ];
  const user = await member();
  const forms = (url) => [
    ["model", { provider: "openai", name: "m", baseUrl: url }],
    ["datahub", { via: "mcp", address: url, platform: "sqlite" }],
    ["agent", { endpoint: url }],
  ];
  const cases = [
    ...[lost, chatty, chatty.replace("http", "https"), refusing, nobody].flatMap(forms),
    ...["postgresql", "mysql"].map((scheme) => [
      "warehouse",
      { url: `${nobody.replace("http://", `${scheme}://me@`)}/db` },
    ]),
  ];
  for (const [section, form] of cases) {
    const said = await saved(user, section, form);
    expect.soft(said, JSON.stringify(form)).toMatch(/^bad: .*(under Settings|must reply with JSON)/);
    expect.soft(said, JSON.stringify(form)).not.toMatch(TERMINAL_WORDS);
  }

  await user.submit("/settings/datahub", { via: "mcp", address: "" });
  await user.submit("/settings/upload", { files: await logFile() });
  const suite = await user.submit("/suites", { file: new File(['[{"question": "How many?"}]'], "s.json") });
  const run = await user.submit(`/suites/${idIn(suite, "s")}/run`);
  const { text } = await user.get(`/runs/${idIn(run, "run")}/question?id=q1`);
  expect(text).toContain("nothing is listening at its address. Check its URL under Settings");
  expect(text + run.text).not.toMatch(TERMINAL_WORDS);
});

test("the operator, in a browser, is pointed to the project's file and to no flag", async () => {
  const { url } = await serve(() => ({ status: 401, body: "No." }));
  const user = await (await openSite({ filled: false, settings: { agent: { url }, model: "gemini:x" } })).operator();
  expect(await saved(user, "test", { connection: "agent" })).toMatch(
    /^bad: .*Check agent\.headers in metamend\.yaml\.$/,
  );
  expect(await saved(user, "test", { connection: "model" })).toBe(
    'bad: The model gemini:x needs a key. Start the server with GEMINI_API_KEY set, or put "model: none" in metamend.yaml.',
  );
  expect(await saved(user, "test", { connection: "warehouse" })).toMatch(
    /^warn: .*0 tables in both.* Read the warehouse's schema again/,
  );
});

test("a limit, a suite of several databases and an import that matches nothing each come with their advice", async () => {
  const user = await member({ limits: { suiteQuestions: 2, queryRows: 2 } });
  await user.submit("/settings/upload", { files: await logFile() });
  const upload = (items) => user.submit("/suites", { file: new File([JSON.stringify(items)], "s.json") });
  const [a, b, c] = ["a", "b", "c"].map((db_id) => ({
    question: `In ${db_id}?`,
    db_id,
    sql: "SELECT * FROM exposures",
  }));
  expect((await upload([a, b])).text).toContain("covers 2 databases. Choose one below: a, b.");
  expect((await upload([a, b, c])).text).toContain("Split it, or ask this server's operator to allow more.");
  const checked = await user.submit(`/suites/${idIn(await upload([a]), "s")}/check`);
  expect(checked.text).toContain("was cut at 2 rows. This server's operator can allow more.");

  const dictionary = (table) => new File([`table,column,description\n${table},site,Where it stands.\n`], "d.csv");
  const imported = async (table) => noticesIn(await user.submit("/catalog/import", { files: dictionary(table) }));
  expect(await imported("hangars")).toEqual([
    expect.stringMatching(/^warn: Nothing was imported\. .*hangars.* Check that the files/),
  ]);
  expect(await imported("domes")).toEqual(["good: Imported 1 change."]);
  expect(await imported("domes")).toEqual([expect.stringMatching(/^warn: Nothing changed/)]);
});

for (const [engine, needs, noGrants] of [
  ["Postgres", POSTGRES, (name) => `CREATE USER ${name} PASSWORD 'plain-words'`],
  [
    "MariaDB",
    MARIADB,
    (name) => `CREATE USER ${name} IDENTIFIED BY 'plain-words'; GRANT EXECUTE ON ${name}.* TO ${name}`,
  ],
]) {
  describeWith(needs, `a member's ${engine}`, () => {
    test("warns of an account that can write or can read nothing, and says what is wrong with a login", async () => {
      const server = await sharedServer(needs);
      onTestFinished(server.stop);
      const { name, url, admin } = await server.database(OBSERVATORY);
      await admin(noGrants(name));
      const user = await member();
      const connect = (given) => saved(user, "warehouse", { url: given });
      const refused = [
        await connect(server.url(name, `${name}:wrong-words`)),
        await connect(server.url(name, name)),
        await connect(server.url(`${name}_typo`)),
      ];
      expect(refused).toEqual([
        expect.stringMatching(/^bad: .*refused the user or the password\. .* under Settings\. It was not saved\.$/),
        expect.stringMatching(/^bad: .*password.* under Settings/),
        expect.stringMatching(/^bad: .*no such database\. Check the name/),
      ]);
      expect(refused.join()).not.toMatch(TERMINAL_WORDS);
      expect(await connect(url)).toMatch(
        /^warn: .*can write.* Use an account with SELECT alone\.\ngood: The catalog has 6 tables/,
      );
      expect(await connect(server.url(name, `${name}:plain-words`))).toMatch(
        /^warn: .*shows no tables\. .*grant its account SELECT.* is still [^\n]*$/,
      );
      expect((await user.get("/catalog")).text).toContain("exposures");
    });
  });
}
