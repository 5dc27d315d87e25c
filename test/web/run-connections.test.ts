import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { noticesIn } from "../support/advice.js";
import { clientOf } from "../support/api.js";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { CLEAR, clearFrom } from "../support/healing.js";
import { column, describeIn, observatory, observatoryFolder, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { invitationOf, LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

const QUESTIONS = [CLEAR, { question: "How many domes are there?", sql: "SELECT 3" }];
const answer = ({ text }) => (text.includes("domes are there") ? "SELECT 3" : clearFrom(text.replaceAll("\\n", "\n")));
const NOT_FOUND = { status: 404, body: { error: "No such model." } };
const logFile = async () => new File([readFileSync(join(await observatoryFolder(), "log.db"))], "log.db");

/** A member with the observatory and a suite of two questions, which are asked one at a time. */
async function ready() {
  const settings = { ...LOOPBACK_ALLOWED, concurrency: 1, limits: { modelRetries: 0 } };
  const { member } = await openSite({ settings, filled: false });
  const user = await member("owl@example.com");
  await user.submit("/settings/upload", { files: await logFile() });
  const suite = idIn(await user.submit("/suites", { file: new File([JSON.stringify(QUESTIONS)], "s.json") }), "s");
  const useModel = (baseUrl, name, key) => user.submit("/settings/model", { provider: "openai", name, baseUrl, key });
  const run = async () => `/runs/${idIn(await user.submit(`/suites/${suite}/run`), "run")}`;
  return { user, member, suite, useModel, run };
}

test("a run that stopped on a mistyped model or URL finishes after the correction, under the right label", async () => {
  const model = await serve((sent) => (sent.body.model === "right" ? openai.reply({ sql: answer(sent) }) : NOT_FOUND));
  const agent = await serve((sent) => (sent.url === "/sql" ? { body: { sql: answer(sent) } } : NOT_FOUND));
  const { user, useModel, run } = await ready();
  for (const [mistype, correct, label] of [
    [() => useModel(model.url, "wrnog", "k"), () => useModel(model.url, "right", ""), "openai:right"],
    [
      () => user.submit("/settings/agent", { endpoint: `${agent.url}/slq` }),
      () => user.submit("/settings/agent", { endpoint: `${agent.url}/sql` }),
      `${agent.url}/sql`,
    ],
  ]) {
    await mistype();
    const path = await run();
    await correct();
    expect((await user.get(path)).text).toMatch(/Finish the run.*removed or replaced.*Nothing was answered yet/);
    const { text } = await user.submit(`${path}/resume`);
    expect(text).toContain(`agent: ${label} `);
    expect(text).toContain("1 of 2");
    expect(text).not.toMatch(/Finish the run|replaced|wrnog|slq/);
  }
});

test("a run with one server's answers takes none from another, and its page and the API say so", async () => {
  const first = await serve((sent) =>
    sent.text.includes("domes are there") ? NOT_FOUND : openai.reply({ sql: answer(sent) }),
  );
  const second = await serve((sent) => openai.reply({ sql: answer(sent) }));
  const { user, suite, useModel, run } = await ready();
  await useModel(first.url, "m", "first-key");
  const path = await run();
  await useModel(`${first.url}/`, "m", "renewed-key");
  expect((await user.get(path)).text).toMatch(/^(?!.*replaced).*Finish the run/);

  await useModel(second.url, "m", "second-key");
  const [calls, [from, to]] = [
    [first.requests.length, second.requests.length],
    [first, second].map(({ url }) => new URL(url).host),
  ];
  const change = `This run's model, openai:m at ${from}, has been removed or replaced: the current one is openai:m at ${to}.`;
  const page = await user.get(path);
  expect(noticesIn(page).at(-1)).toBe(
    `warn: ${change} It has results from before that, and one run never mixes the two. A new run is needed.`,
  );
  expect([page.text.includes("Finish the run"), page.html.includes(`action="/suites/${suite}/run"`)]).toEqual([
    false,
    true,
  ]);
  expect((await user.submit(`${path}/resume`)).text).toContain("A new run is needed.");
  const api = await clientOf(user, "read", "run");
  const shown = (await api.call(path)).body;
  expect(shown).toMatchObject({
    changed: [change],
    connections: { warehouse: "log.db", model: `openai:m at ${from}` },
  });
  expect(JSON.stringify(shown)).not.toContain("-key");
  expect((await api.call(`${path}/resume`, {})).body.error.code).toBe("connection_changed");
  expect([first.requests.length, second.requests.length]).toEqual(calls);
  const healing = await api.finish(await api.call(`${path}/heal`, {}));
  expect([healing.remarks[0], first.requests.length]).toEqual([{ tone: "warn", text: change }, calls[0]]);
});

test("after the warehouse is replaced, a run is not healed, and a proof says what it ran on", async () => {
  const agent = await serve((sent) => ({ body: { sql: answer(sent) } }));
  const { user, run } = await ready();
  await user.submit("/settings/agent", { endpoint: agent.url });
  const [healed, other] = [await run(), await run()];
  const proposal = `/review/${idIn(await user.submit(`${healed}/heal`), "p")}`;
  await user.submit("/settings/upload", { files: await logFile() });
  const change = "This run's warehouse, log.db, has been removed or replaced: the current one has the same name.";
  expect((await user.get(other)).text).toMatch(new RegExp(`^(?!.*Draft fixes).*Start a new run.*${change}`));
  expect((await user.submit(`${other}/heal`)).text).toContain("nothing is drafted from them. A new run is needed.");
  await user.submit(`${proposal}/approve`, { digest: digestIn(await user.get(proposal)) });
  await expect
    .poll(async () => (await user.get(proposal)).text, { timeout: 60_000 })
    .toMatch(new RegExp(`PASSED.*${change}`));
  const compared = async (later) => (await user.get(`${later}/compare?with=${healed.split("/").at(-1)}`)).text;
  expect(await compared(await run())).toContain("The warehouse was replaced between these runs");
  expect(await compared(other)).not.toContain("was replaced between");
});

test("a draft is not written once a replaced warehouse contradicts it", async () => {
  const agent = await serve((sent) => ({ body: { sql: answer(sent) } }));
  const { user, run } = await ready();
  await user.submit("/settings/agent", { endpoint: agent.url });
  const proposal = `/review/${idIn(await user.submit(`${await run()}/heal`), "p")}`;
  const path = join(await observatoryFolder(), "log.db");
  await runScript("sqlite", path, "UPDATE exposures SET sky = 'Misty' WHERE sky = 'Hazy'");
  await user.submit("/settings/upload", { files: new File([readFileSync(path)], "log.db") });
  const page = await user.get(proposal);
  expect(page.text).toContain("The warehouse has been replaced since this was drafted");
  const refused = await user.submit(`${proposal}/approve`, { digest: digestIn(page) });
  expect([refused.status, refused.text]).toEqual([409, expect.stringMatching(/'Hazy'.*Nothing was written/)]);
  expect((await user.get("/catalog/table?name=exposures")).text).not.toContain("Possible values");
});

test("an owner's question says that it was asked of a warehouse that has been replaced", async () => {
  const sql = "SELECT COUNT(*) FROM exposures WHERE grade = 'R'";
  const agent = await serve(() => ({ body: { sql: sql.replace("'R'", "'rejected'") } }));
  const { user } = await ready();
  await user.submit("/settings/agent", { endpoint: agent.url });
  const file = new File([JSON.stringify([{ question: "How many exposures were rejected?", sql }])], "r.json");
  const run = idIn(await user.submit(`/suites/${idIn(await user.submit("/suites", { file }), "s")}/run`), "run");
  await user.submit(`/runs/${run}/heal`);
  const path = join(await observatoryFolder(), "log.db");
  await runScript("sqlite", path, "UPDATE exposures SET grade = 'C' WHERE grade = 'B'");
  await user.submit("/settings/upload", { files: new File([readFileSync(path)], "log.db") });
  const { items: proposals } = (await (await clientOf(user, "read")).call("/proposals")).body;
  const form = `/review/${proposals.find(({ ask }) => ask?.form?.list).id}/answer`;
  expect((await user.get(form)).text).toContain("its values and counts are those of the old one");
  expect((await user.submit(form, { "box:B": "fair" })).text).toMatch(
    /^(?!.*double quotes).*Leave it empty: a new run asks afresh/,
  );
});

test("the command line follows the same rules", async () => {
  const first = await serve((sent) => (sent.body.model === "right" ? openai.reply({ sql: answer(sent) }) : NOT_FOUND));
  const second = await serve(() => NOT_FOUND);
  const { dir } = (await observatory({ settings: { model: "openai:wrnog", concurrency: 1 } })).place;
  writeFiles(dir, { "s.json": JSON.stringify(QUESTIONS) });
  const [atFirst, atSecond] = [first, second].map(({ url }) => cli(dir, openai.env(url, "key")));
  expect((await atFirst.json("run", "s.json")).value.status).toBe("stopped");

  writeFiles(dir, { "metamend.yaml": stringify({ warehouse: "log.db", model: "openai:right", concurrency: 1 }) });
  const corrected = await atFirst.json("run", "--resume", "--budget", "1");
  expect(corrected.value).toMatchObject({ model: "openai:right", summary: { fail: 1, error: 1 } });

  const refused = await atSecond.json("run", "--resume");
  expect([refused.code, refused.out + refused.err]).toEqual([
    2,
    expect.stringMatching(/removed or replaced.*metamend run SUITE/s),
  ]);
  expect((await atSecond.json("runs", "last")).err).toContain("removed or replaced");
  const [{ id, trialNote }] = (await atSecond.json("heal", "--model", "none")).value;
  expect(trialNote).toContain("cannot be put to it again");
  expect((await atSecond.json("approve", id)).value).toMatchObject({ proof: null, proofNote: trialNote });
  expect(second.requests).toEqual([]);
  for (const [warehouse, code] of [
    ["other.db", 2],
    ["./log.db", 1],
  ]) {
    writeFiles(dir, {
      "other.db": readFileSync(join(dir, "log.db")),
      "metamend.yaml": stringify({ warehouse, model: "openai:right" }),
    });
    expect((await atFirst.json("run", "--resume")).code, warehouse).toBe(code);
  }
  expect((await atFirst.json("runs", "last")).value.status).toBe("finished");
});

test.each([
  ["a live catalog that changed between its answers", true, [1], true],
  ["a live catalog that changed before any answer", true, [0, 1], false],
  ["a live catalog that changed after its last answer", true, [], false],
  ["the catalog that it began with", false, [1], false],
])("a resumed run's page says whether it mixes two catalogs, for %s", async (_, liveCatalog, down, isMixed) => {
  let isUp = false;
  const agent = await serve((sent, i) =>
    !isUp && down.includes(i) ? { status: 400, body: {} } : { body: { sql: answer(sent) } },
  );
  const workspace = await observatory({ settings: { concurrency: 1, agent: { url: agent.url, liveCatalog } } });
  const { id } = await runQuestions(workspace, QUESTIONS);
  await describeIn(workspace, column("exposures.sky", "Judged by eye."));
  isUp = true;
  expect((await resumeRun(workspace, id, {})).summary.error).toBe(0);
  const { text } = await (await (await openSite({ workspace })).operator()).get(`/runs/${id}`);
  expect(text.includes("The catalog changed before this run was resumed")).toBe(isMixed);
});

test("advice that was stored with a run tells its owner to open Settings, and a reviewer to ask the owner", async () => {
  const { user, member, useModel, run } = await ready();
  await useModel((await serve(() => NOT_FOUND)).url, "wrnog", "k");
  const [path, reviewer] = [await run(), await member("jo@example.com")];
  await reviewer.submit(await invitationOf(user));
  for (const page of [path, `${path}/question?id=q1`]) {
    expect((await user.get(page)).text).toContain("under Settings");
    const { text } = await reviewer.get(page);
    expect([text.includes("Settings"), text]).toEqual([false, expect.stringContaining("Ask owl@example.com")]);
  }
});
