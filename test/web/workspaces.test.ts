import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { membershipsOf } from "../../src/accounts/members.js";
import { markSamples } from "../../src/server/workspaces.js";
import { openStore } from "../../src/store/store.js";
import { ROUTES } from "../../src/web/routes/index.js";
import { scratch, shared } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { invitationOf, LOOPBACK_ALLOWED, tenant } from "../support/tenant.js";
import { PASSWORD, tokenIn } from "../support/web-user.js";

const world = shared(async () => {
  const served = await openSite({ settings: LOOPBACK_ALLOWED, filled: false });
  return { ...served, apples: await tenant(served, "apples", "orchard") };
});

/** The name of the workspace that a page shows. */
const shownIn = ({ text }) => /Workspace: (\S+(?: workspace| sample)?)/.exec(text)?.[1];
const csv = () => new File(["id,channel\n1,Web\n"], "orders.csv");

async function workspacesOf(email) {
  const { db } = world.site;
  return membershipsOf(
    db,
    (await db.selectFrom("accounts").select("id").where("email", "=", email).executeTakeFirst()).id,
  );
}

async function reviewer(email) {
  const user = await world.member(email);
  await user.submit(await invitationOf(world.apples.user));
  const [own, theirs] = (await workspacesOf(email)).map(({ workspace }) => workspace);
  return { user, own, theirs, goHome: () => user.get(`/?workspace=${own}`) };
}

test("a new account's workspace is empty, every page opens there, and a first upload keeps what was made", async () => {
  const user = world.stranger();
  expect((await user.post("/sign-up", { email: "ada@example.com", password: PASSWORD })).location).toBe("/");
  const [{ workspace, name }, more] = await workspacesOf("ada@example.com");
  expect([name, more, await world.site.store(workspace).count("jobs", {})]).toEqual(["ada's workspace", undefined, 0]);
  const plain = ROUTES.filter(
    ({ method, path, access }) => method === "get" && access !== "anyone" && !path.includes(":"),
  );
  for (const { path } of plain) expect((await user.get(path)).status, path).toBe(/table|pick/.test(path) ? 404 : 200);

  const suite = await user.submit("/suites", { file: new File(['[{"question":"Mine?","sql":"SELECT 1"}]'], "a.json") });
  const impact = await user.submit("/impact", { sql: "DROP TABLE orders" });
  expect([suite.text, suite.html.includes('/run"'), (await user.get("/ask")).html.includes('action="/ask"')]).toEqual([
    expect.stringContaining("no warehouse"),
    false,
    false,
  ]);
  const hub = await user.submit("/settings/datahub", { via: "mcp", address: world.apples.model.url });
  expect([hub.status, hub.text]).toEqual([422, expect.stringContaining("Connect a warehouse first")]);

  await user.submit("/settings/upload", { files: csv() });
  expect([(await user.get(suite.path)).text, (await user.get(impact.path)).text]).toEqual([
    expect.stringMatching(/^(?!.*no warehouse).*Mine\?/),
    expect.stringContaining("DROP TABLE orders"),
  ]);
});

test("the sample is built once, is marked, takes nobody's data, and outlives an upload in the other workspace", async () => {
  const email = "bea@example.com";
  const user = await world.member(email);
  const [fromHome, ...tabs] = [await user.token(), await user.token(), await user.token()];
  const [overview] = await Promise.all(tabs.map((_csrf) => user.submit("/account/sample", { _csrf })));
  const [own, sample, more] = await workspacesOf(email);
  const store = world.site.store(sample.workspace);
  expect([sample.name, more, await store.count("jobs", {})]).toEqual(["bea's sample", undefined, 1]);
  expect([shownIn(overview), overview.text]).toEqual(["bea's sample", expect.stringContaining("This is the sample.")]);

  const before = [await world.site.connections(sample.workspace), await store.rows("catalog_facts")];
  for (const [path, form] of [
    ["/settings/upload", { files: csv() }],
    ["/settings/warehouse", { url: `${world.apples.model.url.replace("http://", "postgresql://reader:pw@")}/shop` }],
    ["/settings/datahub", { via: "mcp", address: world.apples.model.url }],
    ["/catalog/import", { files: new File(['{"tables":[{"name":"orders","description":"Mine"}]}'], "c.json") }],
    ["/incidents/dbt", { files: new File(["{}"], "manifest.json") }],
  ]) {
    const page = await user.submit(path, form);
    expect([page.status, page.text], path).toEqual([409, expect.stringContaining("your own workspace")]);
    expect((await user.get(`/${path.split("/")[1]}`)).html).not.toContain(`action="${path}"`);
  }

  // The form was shown in the account's own workspace, so the file goes there though the sample is open.
  const uploaded = await user.submit("/settings/upload", { _csrf: fromHome, files: csv() });
  expect([shownIn(uploaded), uploaded.text]).toEqual([email, expect.stringContaining("1 table")]);
  expect((await world.site.connections(own.workspace)).warehouse.label).toBe("orders.csv");
  expect([await world.site.connections(sample.workspace), await store.rows("catalog_facts")]).toEqual(before);
  expect((await user.post("/account/sample")).location).toBe("/");
  expect((await user.get("/suites")).text).toContain("33 questions");
});

test("an earlier release's account that is still on the sample keeps it whole, and gets an empty workspace", async () => {
  const { site } = world;
  const [email, user] = ["cal@example.com", await world.member("cal@example.com")];
  await user.submit("/suites", { name: "Made before" });
  const [{ workspace: id }] = await workspacesOf(email);
  const kept = { ...(await site.connections(id)), webhook: "https://hooks.example.com/mine" };
  const connections = site.vault.seal(JSON.stringify({ ...kept, sample: true, candidate: { label: "Untried" } }), id);
  await site.db.updateTable("workspaces").set({ connections, sample: null }).where("id", "=", id).execute();

  await Promise.all([markSamples(site), markSamples(site)]);
  await markSamples(site);
  expect(await workspacesOf(email)).toMatchObject([
    { name: "cal's workspace", sample: false },
    { name: "cal's sample", sample: true, workspace: id },
  ]);
  expect([await site.connections(id), (await user.get("/suites")).text]).toEqual([
    kept,
    expect.stringMatching(/This is the sample.*Made before/),
  ]);
  expect((await user.submit("/account/own")).text).not.toContain("This is the sample");
  expect((await user.get("/suites")).text).toContain("No suites yet");
  expect(await workspacesOf("apples@example.com")).toMatchObject([{ sample: false }]);
});

test("after an upgrade, an account signs in where it last was, or else where it reviews", async () => {
  const path = join(scratch(), "state.db");
  const [owner, workspace] = ["a-cd49f60bcf", "w-881c624e4a"];
  new Database(path)
    .exec(readFileSync(new URL("../store/releases/0.1-007/state.sql", import.meta.url), "utf8"))
    .exec(`INSERT INTO accounts VALUES ('a-invited', 'invited', NULL, ''), ('a-new', 'new', NULL, '');
      INSERT INTO members VALUES ('${workspace}', 'a-invited', 'reviewer')`)
    .close();
  const store = await openStore(path, "project");
  const rows = await store.db.selectFrom("accounts").select(["id", "last_workspace"]).execute();
  await store.close();
  expect(Object.fromEntries(rows.map(Object.values))).toEqual({
    [owner]: workspace,
    "a-invited": workspace,
    "a-new": null,
  });
});

test("any link opens in the workspace that it belongs to, also through signing in, and a stranger's is not found", async () => {
  const { user, theirs, goHome } = await reviewer("dev@example.com");
  const outsider = await world.member("eve@example.com");
  const { ids } = world.apples;
  for (const link of [
    ...[`/review/${ids.proposal}`, `/runs/${ids.run}`, `/runs/${ids.run}/question?id=colour`, `/ask/${ids.ask}`],
    ...[`/suites/${ids.suite}`, `/jobs/${ids.job}`, `/incidents/${ids.incident}`, `/impact/${ids.impact}`],
    ...[`/memory?workspace=${theirs}`, `/catalog/table?name=apples&workspace=${theirs}`],
  ]) {
    expect(shownIn(await goHome())).toBe("dev@example.com");
    const page = await user.get(link);
    expect([page.status, shownIn(page), shownIn(await user.get("/runs"))], link).toEqual([
      200,
      "apples@example.com",
      "apples@example.com",
    ]);
    const unknown = (text) => text.replace(/-[0-9a-f]{10}/g, "-0000000000");
    const [real, made] = [await outsider.get(link), await outsider.get(unknown(link))];
    expect([real.status, unknown(real.text)], link).toEqual([404, unknown(made.text)]);
  }
  await goHome();
  expect(shownIn(await user.get(`/memory?entry=${ids.entry}`))).toBe("apples@example.com");

  await goHome();
  await user.submit("/sign-out");
  const gate = await user.get(`/review/${ids.proposal}`);
  const opened = await user.submit(gate.path, { email: "dev@example.com", password: PASSWORD });
  expect([opened.path, opened.status]).toEqual([`/review/${ids.proposal}`, 200]);
});

test("a page's links and searches name its workspace once there is another to mistake it for", async () => {
  const { user, theirs, goHome } = await reviewer("fay@example.com");
  const { html } = await user.get("/catalog");
  expect(html).toMatch(new RegExp(`role="search"><input type="hidden" name="workspace" value="${theirs}">`));
  await goHome();
  const table = /href="(\/catalog\/table[^"]+)"/.exec(html)[1].replaceAll("&amp;", "&");
  expect((await user.get(table)).text).toContain("orchard");
  expect((await (await world.member("gil@example.com")).get("/catalog")).html).toContain('href="/runs"');
});

test("a form in an old tab acts on the workspace that it showed, with the role that is held there", async () => {
  const { user, own, theirs, goHome } = await reviewer("hal@example.com");
  const [inTheirs, atHome] = [tokenIn(await user.get("/account")), tokenIn(await goHome())];
  expect((await user.post("/suites", { _csrf: inTheirs, name: "Old tab" })).status).toBe(403);
  expect(shownIn(await user.submit("/suites", { _csrf: atHome, name: "Old tab" }))).toBe("hal@example.com");
  await user.submit("/account/tokens", { _csrf: inTheirs, name: "Old tab" });
  const named = (workspace, table) => world.site.store(workspace).count(table, { name: "Old tab" });
  const counts = () => Promise.all([own, theirs].flatMap((id) => [named(id, "suites"), named(id, "api_tokens")]));
  expect(await counts()).toEqual([1, 0, 0, 1]);

  const { id } = await world.site.db
    .selectFrom("accounts")
    .select("id")
    .where("email", "like", "hal@%")
    .executeTakeFirst();
  await world.apples.user.submit("/settings/remove", { account: id });
  const late = await user.post("/account/tokens", { _csrf: inTheirs, name: "Old tab", decide: "on" });
  expect([late.status, late.text]).toEqual([404, expect.stringMatching(/no longer a member.*Old tab/)]);
  expect(await counts()).toEqual([1, 0, 0, 0]);
});

test("signing in returns to the workspace last used, which for a new reviewer is the one that invited them", async () => {
  const { user, goHome } = await reviewer("ida@example.com");
  const signIn = () => world.stranger().submit("/sign-in", { email: "ida@example.com", password: PASSWORD });
  await user.submit("/sign-out");
  expect(shownIn(await signIn())).toBe("apples@example.com");
  await user.submit("/sign-in", { email: "ida@example.com", password: PASSWORD });
  await goHome();
  expect(shownIn(await signIn())).toBe("ida@example.com");
});

test("an invitation goes on to its page after signing up, signing in or accepting, and when it is opened again", async () => {
  const page = `/review/${world.apples.ids.proposal}`;
  const invitation = async (next = page) => `${await invitationOf(world.apples.user)}?next=${encodeURIComponent(next)}`;
  const signInFrom = ({ html }) => /href="(\/sign-in[^"]*)"/.exec(html)[1];
  const [link, newcomer] = [await invitation(), world.stranger()];
  expect((await newcomer.submit(link, { email: "jo@example.com", password: PASSWORD })).path).toBe(page);
  expect((await newcomer.get(link)).path).toBe(page);
  const spent = await world.stranger().get(link);
  expect([spent.status, signInFrom(spent)]).toEqual([404, `/sign-in?next=${encodeURIComponent(page)}`]);

  await world.member("kit@example.com");
  const returning = world.stranger();
  const form = { email: "kit@example.com", password: PASSWORD };
  const offer = await returning.submit(signInFrom(await returning.get(await invitation())), form);
  expect(await returning.submit(offer.path)).toMatchObject({ path: page, status: 200 });
  expect((await returning.post(await invitation("//elsewhere.example"))).location).toBe("/review");
});

test("an owner renames a workspace, and the operator's name for theirs outlasts a new link", async () => {
  const user = await world.operator();
  expect((await user.submit("/account/name", { title: " " })).status).toBe(422);
  await user.submit("/account/name", { title: "Finance" });
  expect(shownIn(await (await world.operator()).get("/"))).toBe("Finance");
});
