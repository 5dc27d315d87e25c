import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Site } from "../../src/server/site.js";
import { SECRET_FIELDS } from "../../src/web/forms/fields.js";
import { startServer } from "../../src/web/server.js";
import { shared, whenDone } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { idIn, PASSWORD, tokenIn, WebUser } from "../support/web-user.js";

// No job is run here, so those that are queued stay to be counted.
const world = shared(async () => {
  const served = await openSite({ jobs: false, filled: false });
  const log = { info() {}, error() {} };
  const other = await startServer(new Site(served.site.project), { host: "127.0.0.1", ports: [0], log });
  whenDone(() => other.close());
  return { ...served, second: other.address };
});

let people = 0;
async function someone() {
  const email = `person${people++}@example.com`;
  const user = await world.member(email);
  const { id } = await world.site.db.selectFrom("workspaces").select("id").where("name", "=", email).executeTakeFirst();
  return { user, email, store: world.site.store(id) };
}

const later = (hours) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
const secretIn = ({ html }) => /value="[^"]*?((?:mm_|invitations\/)[\w-]{43})"/.exec(html)?.[1];
const suiteFile = (question) => new File([JSON.stringify([{ question, sql: "SELECT 1" }])], "night.json");

/** Presses the page's "Send it again". */
function sendAgain(user, { html }) {
  const [, action, inside] = /action="([^"]+)" class="inline">((?:(?!<form).)*)Send it again/s.exec(html);
  const fields = [...inside.matchAll(/name="([^"]+)" value="([^"]*)"/g)].map(([, name, value]) => [name, value]);
  return user.post(action, Object.fromEntries(fields));
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a form that is sent many times, at once and to two servers, acts once and leads to one place", async () => {
  const { user, store } = await someone();
  const suite = idIn({ html: (await user.post("/suites", { name: "Nightly" })).location }, "s");
  const twin = Object.assign(new WebUser(world.second), { cookies: user.cookies });
  const [path, form] = [`/suites/${suite}/question`, { _csrf: await user.token(), question: "How many?" }];
  const answers = await Promise.all([user, twin, user, twin].map((browser) => browser.post(path, form)));
  answers.push(await twin.post(path, form));
  expect(new Set(answers.map(({ status, location }) => `${status} ${location}`)).size).toBe(1);
  expect([answers[0].status, await store.count("suite_questions", {})]).toEqual([303, 1]);
  await user.post(path, { ...form, question: "How few?" });
  expect(await store.count("suite_questions", {})).toBe(2);
});

test.each([
  ["token", "/account/tokens", "api_tokens"],
  ["invitation", "/settings/invite", "invitations"],
])("a reload makes no second %s and the store cannot show it, and a fresh page makes another", async (_, to, table) => {
  const { user, store } = await someone();
  const form = { _csrf: await user.token(), name: "CI" };
  const [first, reload] = [await user.submit(to, form), await user.submit(to, form)];
  expect([secretIn(reload), await store.count(table, {})]).toEqual([secretIn(first) ?? "a secret", 1]);
  const rows = await store.db.selectFrom("sent_forms").selectAll().execute();
  expect(JSON.stringify(rows)).not.toContain(secretIn(first).slice(-43));
  for (const { key, answer } of rows) expect(() => world.site.vault.open(answer, key)).toThrow();

  later(1);
  const late = await user.submit(to, form);
  expect([late.text, secretIn(late), await store.count(table, {})]).toEqual([
    expect.stringContaining("That is done already"),
    undefined,
    1,
  ]);
  for (const page of [first, reload]) await user.submit(to, { ...form, _csrf: tokenIn(page) });
  expect(await store.count(table, {})).toBe(3);
});

test("an upload that is sent again adds nothing and leaves no file, and another file is another act", async () => {
  const { user, store } = await someone();
  const _csrf = await user.token();
  const upload = (question) => user.post("/suites", { _csrf, file: suiteFile(question) });
  const [first, reload] = [await upload("How many?"), await upload("How many?")];
  expect([first.status < 400, reload.status, reload.location]).toEqual([true, first.status, first.location]);
  expect(await store.count("suites", {})).toBe(1);
  const other = await upload("How much?");
  expect([other.status, other.location]).not.toEqual([first.status, first.location]);
  expect(readdirSync(join(world.site.folder(store.workspaceId), "uploads"))).toEqual([]);
});

test("a double click signs up or in once, though the first answer is dropped, and signing out still ends it", async () => {
  for (const path of ["/sign-up", "/sign-in"]) {
    const user = world.stranger();
    const form = { _csrf: await user.token(), email: "twice@example.com", password: PASSWORD };
    await Object.assign(world.stranger(), { cookies: new Map(user.cookies) }).post(path, form);
    expect([(await user.submit(path, form)).path, (await user.send("/account")).status]).toEqual(["/", 200]);
    const out = { _csrf: await user.token() };
    expect((await user.submit("/sign-out", out)).path).toBe("/sign-in");
    expect((await user.submit("/sign-out", out)).path).toBe("/sign-in");
  }
});

test("a form that met too many jobs keeps its text, and acts when it is sent again", async () => {
  const { user, store } = await someone();
  for (let i = 0; i < 20; i++) await user.post("/impact", { sql: `DROP TABLE t${i}` });
  const refused = await user.post("/impact", { _csrf: tokenIn(await user.get("/impact")), sql: "DROP TABLE mine" });
  expect([refused.status, refused.text]).toEqual([409, expect.stringMatching(/You had typed SQL DROP TABLE mine/)]);
  expect(refused.html).toContain('href="/impact">Go back');
  await store.delete("jobs", {});
  expect((await sendAgain(user, refused)).location).toMatch(/^\/jobs\//);
});

test("a form outlives its session: the text is shown, and it can be sent after signing in", async () => {
  const { user, email, store } = await someone();
  const _csrf = tokenIn(await user.get("/suites"));
  later(13);
  const upload = await user.post("/suites", { _csrf, name: "With a file", file: suiteFile("How many?") });
  expect([upload.status, upload.text]).toEqual([401, expect.stringContaining("With a file")]);
  expect((await user.post("/settings/sync", { _csrf })).location).toBe("/sign-in?next=%2Fsuites");
  const refused = await user.post("/suites", { _csrf, name: "Overnight" });
  expect([refused.status, refused.text]).toEqual([401, expect.stringMatching(/no longer signed in.*Overnight/)]);
  await user.post("/sign-in", { email, password: PASSWORD });
  await sendAgain(user, refused);
  expect(await store.rows("suites")).toMatchObject([{ name: "Overnight" }]);
});

test("an expired form is offered again to its own account only, and another site's text is not shown", async () => {
  const [{ user, store }, other] = [await someone(), await someone()];
  const form = { _csrf: await user.token(), name: "Overnight" };
  const foreign = await user.send("/suites", {
    method: "POST",
    headers: { "sec-fetch-site": "cross-site" },
    body: new URLSearchParams(form),
  });
  expect([foreign.status, foreign.text.includes("Overnight")]).toEqual([403, false]);
  const wrong = await other.user.post("/suites", form);
  expect([wrong.status, wrong.text.includes("Overnight"), wrong.text.includes("Send it")]).toEqual([403, true, false]);

  for (const name of user.cookies.keys()) if (name.endsWith("-form")) user.cookies.delete(name);
  const expired = await user.post("/suites", form);
  expect([expired.status, await store.count("suites", {})]).toEqual([403, 0]);
  await sendAgain(user, expired);
  expect([await store.count("suites", {}), await other.store.count("suites", {})]).toEqual([1, 0]);
});

test("what is gone, and a store that is down, keep the text too, and never a secret", async () => {
  const { user } = await someone();
  const gone = await user.post("/suites/s-0123456789/question", { question: "Which <b>ones</b>?", sql0: "SELECT 1" });
  expect([gone.status, gone.html]).toEqual([404, expect.stringMatching(/Which &lt;b&gt;ones.*SELECT 1/s)]);

  const codes = await user.post("/review/p-0123456789/answer", { "box:1": "on", "box:N%2FA": "not asked" });
  expect(codes.text).toContain("You had typed 1 on N/A not asked");

  const twin = Object.assign(new WebUser(world.second), { cookies: user.cookies });
  const form = { _csrf: await user.token(), provider: "openai", name: "my-model", key: "key-0123456789" };
  vi.spyOn(world.site.db, "selectFrom").mockImplementation(() => {
    throw new Error("The store is down.");
  });
  const down = await twin.post("/settings/model", form);
  expect([down.status, down.text.includes("my-model"), down.html.includes(form.key)]).toEqual([500, true, false]);
  expect(down.html).toContain('href="/account">Go back');
});

test("a wrong field that its page no longer has is told all the same, with what was typed", async () => {
  const { user } = await someone();
  await user.post("/account/sample");
  const page = await user.post("/settings/datahub", { via: "mcp", address: "hub", database: "my-database" });
  const operator = await world.operator();
  const password = await operator.post("/account/password", { current: "was-secret", password: "short" });
  expect([page.status >= 400, page.html.includes("my-database")]).toEqual([true, true]);
  expect([password.status, password.text, password.html.includes("was-secret")]).toEqual([
    422,
    expect.stringContaining("Use at least 15 characters"),
    false,
  ]);
});

test("the address of a page that answered a form leads back to the form's page", async () => {
  const { user } = await someone();
  const paths = ["/account/tokens", "/settings/invite", "/review/p-0123456789/reject", "/sign-out"];
  const answers = await Promise.all(paths.map((path) => user.send(path)));
  expect(answers.map(({ location }) => location)).toEqual(["/account", "/settings", "/review/p-0123456789", "/"]);
});

test("every field that hides its text is known to be secret", () => {
  const templates = readdirSync("views", { recursive: true }).filter((name) => name.endsWith(".ejs"));
  const hidden = templates.flatMap((name) =>
    [...readFileSync(join("views", name), "utf8").matchAll(/name: "(\w+)"[^}]*type: "password"/g)].map(
      ([, own]) => own,
    ),
  );
  expect(new Set(hidden)).toEqual(new Set(SECRET_FIELDS));
});
