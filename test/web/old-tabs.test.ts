import { expect, test } from "vitest";
import { clientOf } from "../support/api.js";
import { shared } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";

const world = shared(async () => {
  const mock = await serve(() => ({ status: 400, body: {} }));
  // No job runs, so nothing that is saved is called.
  const served = await openSite({ filled: false, jobs: false, settings: LOOPBACK_ALLOWED });
  return { ...served, url: mock.url, user: await served.member("owl@example.com") };
});

/** The hidden fields of the form that a page has for this address. */
function hidden({ html }, action) {
  const form = html.split("<form ").find((part) => part.startsWith(`method="post" action="${action}"`));
  const inputs = form.split("</form>")[0].matchAll(/type="hidden" name="([^"]+)" value="([^"]*)"/g);
  return Object.fromEntries([...inputs].map(([, name, value]) => [name, value]));
}
const send = (user, page, action, fields) => user.post(action, { ...hidden(page, action), ...fields });

async function suiteWith(name, questions) {
  const { call } = await clientOf(world.user, "run");
  const { body } = await call("/suites", { name, questions });
  const path = `/suites/${body.id}`;
  const remove = async (id) => {
    const { location } = await world.user.post(`${path}/question/delete`, { id });
    return () => world.user.post("/suites/restore", { deleted: /deleted=(.+)/.exec(location)[1] });
  };
  return { ...body, path, remove, yaml: async () => (await world.user.get(`${path}/download`)).html };
}

test("an old form does not undo a question's edit or its deletion until it has said so", async () => {
  const { user } = world;
  const { path, yaml, remove } = await suiteWith("Tabs", [
    { id: "a", question: "One?", sql: ["SELECT 1", "SELECT 2"] },
  ]);
  const tab = await user.get(`${path}/question?id=a`);
  const save = (page, fields) =>
    send(user, page, `${path}/question`, { question: "One?", sql0: "SELECT 1", sql1: "SELECT 2", ...fields });
  await save(tab, { holdout: "on", paraphrases: "Unity?" });

  // A refusal for another cause does not bring the form up to date.
  const late = await save(await save(tab, { sql0: "DROP TABLE domes" }), { tags: "mine" });
  expect(late.text).toMatch(/has changed since you opened it.*Paraphrases: Unity\? Tags: none Held out: yes/);
  expect([late.status, late.html, await yaml()]).toEqual([
    422,
    expect.stringContaining('value="mine"'),
    expect.stringContaining("Unity?"),
  ]);
  expect((await save(late, { tags: "mine" })).status).toBe(303);
  expect((await user.get("/audit?kind=suites")).text).toMatch(
    /One\?.*Before: Paraphrases: Unity\? Tags: none Held out: yes/,
  );

  const open = await user.get(`${path}/question?id=a`);
  await remove("a");
  const gone = await save(open, {});
  expect([gone.text, await yaml()]).toEqual([
    expect.stringMatching(/was deleted since.*SELECT 2/),
    expect.not.stringContaining("One?"),
  ]);
  await save(gone, {});
  expect(await yaml()).toContain("One?");
});

test.each([
  ["/settings", "agent", (at, value) => ({ endpoint: at, value })],
  ["/settings", "model", (at, key) => ({ provider: "openai", name: "m", baseUrl: at, key })],
  ["/settings", "datahub", (at, token) => ({ via: "mcp", address: at, platform: "postgres", token })],
  ["/incidents", "webhook", (at, secret) => ({ webhook: `${at}/${secret}` })],
])("an old form on %s does not replace a newer %s, and shows no secret", async (path, name, fields) => {
  const { user, site, url } = world;
  const { id } = await site.db
    .selectFrom("workspaces")
    .select("id")
    .where("connections", "is not", null)
    .executeTakeFirst();
  const saved = async () => JSON.stringify((await site.connections(id))[name]);
  const [action, tab] = [`${path}/${name}`, await user.get(path)];
  await send(user, tab, action, fields(`${url}/newer`, "hush-1"));
  const late = await send(user, tab, action, fields(`${url}/older`, "hush-2"));
  expect([late.status, late.text, late.html.includes("hush"), late.html.includes("/older"), await saved()]).toEqual([
    422,
    expect.stringContaining("was saved elsewhere"),
    false,
    name !== "webhook",
    expect.stringMatching(/newer.*hush-1/),
  ]);
  // It only counts the saves of this one connection.
  expect(Object.values(hidden(late, action))).toContain("1");
  await send(user, late, action, fields(`${url}/older`, "hush-2"));
  expect(await saved()).toMatch(/older.*hush-2/);
});

test("an old form neither replaces nor removes a newer warehouse", async () => {
  const user = await world.member("lark@example.com");
  const { id } = await world.site.db
    .selectFrom("workspaces")
    .select("id")
    .where("name", "=", "lark@example.com")
    .executeTakeFirst();
  const use = (label) => world.site.changeConnections(id, "lark", () => ({ warehouse: { label, path: label } }));
  await use("first.db");
  const tab = await user.get("/settings");
  await use("second.db");
  for (const [form, fields] of Object.entries({
    disconnect: {},
    warehouse: { url: world.url.replace("http://", "postgresql://reader@").concat("/db") },
    upload: { files: new File(["a\n1\n"], "a.csv") },
  }))
    expect((await send(user, tab, `/settings/${form}`, fields)).text).toMatch(/saved elsewhere.*now: second.db/);
  const { warehouse, candidate } = await world.site.connections(id);
  expect([warehouse.label, candidate]).toEqual(["second.db", undefined]);
});

test("an old form does not undo a workspace's new name", async () => {
  const { user } = world;
  const tab = await user.get("/account");
  await send(user, tab, "/account/name", { title: "Newer" });
  const late = await send(user, tab, "/account/name", { title: "Older" });
  expect(late.html).toMatch(/renamed to &#34;Newer.*value="Older"/s);
  expect((await send(user, late, "/account/name", { title: "Older" })).status).toBe(303);
});

test("a question that has been added again is not restored beside it", async () => {
  const { path, yaml, remove } = await suiteWith("Again", [{ id: "a", question: "One?", sql: "SELECT 1" }]);
  const restore = await remove("a");
  const { location } = await world.user.post(`${path}/question`, { question: "one", sql0: "SELECT 2" });
  expect(await restore()).toMatchObject({ status: 409, text: expect.stringContaining("has this question already") });
  expect(await yaml()).not.toContain("SELECT 1");
  await remove(/at=([\w-]+)/.exec(location)[1]);
  await restore();
  expect(await yaml()).toContain("SELECT 1");
});

test("a list's repeated questions are kept with a note, and each can be deleted and restored", async () => {
  const twice = Array(2).fill({ question: "Twice?", sql: "SELECT 1" });
  const { questions, notes, yaml, remove } = await suiteWith("Repeats", twice);
  expect([questions, notes]).toEqual([2, [expect.stringContaining('"Twice?" comes 2 times (q1, q2)')]]);
  expect(
    (await world.user.submit("/suites", { file: new File([JSON.stringify(twice)], "twice.json") })).text,
  ).toContain(notes[0]);
  for (const restore of [await remove("q1"), await remove("q2")]) await restore();
  expect((await yaml()).match(/Twice\?/g)).toHaveLength(2);
});
