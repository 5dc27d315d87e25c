import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROUTES } from "../../src/web/routes/index.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED, pathFor, tenant } from "../support/tenant.js";
import { digestIn } from "../support/web-user.js";

/** Every row that belongs to the tenant's workspace. */
async function rowsOf({ db }, email) {
  const { id } = await db.selectFrom("workspaces").select("id").where("name", "=", email).executeTakeFirst();
  const tables = (await db.introspection.getTables()).filter(
    ({ name, columns }) => name !== "sessions" && columns.some((column) => column.name === "workspace_id"),
  );
  const rows = await Promise.all(
    tables.map(({ name }) => db.selectFrom(name).selectAll().where("workspace_id", "=", id).execute()),
  );
  return { id, rows, own: await db.selectFrom("workspaces").selectAll().where("id", "=", id).execute() };
}

test("two users work at once and nothing crosses, and no route gives one's data to a stranger or to the other", async () => {
  const served = await openSite({ settings: LOOPBACK_ALLOWED, env: { OPENAI_API_KEY: "operators-key-0123456789" } });
  const [apples, pears] = await Promise.all([tenant(served, "apples", "orchard"), tenant(served, "pears", "grove")]);
  for (const [own, other] of [
    [apples, /pears|grove/],
    [pears, /apples|orchard/],
  ]) {
    expect(own.receipt.text).toContain("PASSED");
    expect(new Set(own.model.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Bearer ${own.key}`]),
    );
    expect(own.model.requests.map(({ text }) => text).join()).not.toMatch(other);
  }
  const state = join(served.site.project.place.dir, ".metamend");
  const stored = readdirSync(state)
    .filter((name) => name.startsWith("state.db"))
    .map((name) => readFileSync(join(state, name), "latin1"))
    .join();
  expect([
    stored.includes("orchard"),
    stored.includes(apples.key),
    (await apples.user.get("/settings")).html.includes(apples.key),
  ]).toEqual([true, false, false]);

  const before = await rowsOf(served.site, "apples@example.com");
  const form = {
    id: "colour",
    digest: digestIn(apples.pending),
    reason: "No",
    status: "retired",
    text: "Mine.",
    table: "apples",
    expected: "SELECT 1",
    suite: apples.ids.suite,
    workspace: before.id,
  };
  const stranger = served.stranger();
  // Signing out comes last, so that the rest is walked signed in.
  for (const route of ROUTES.toSorted((a, b) => Number(a.path === "/sign-out") - Number(b.path === "/sign-out"))) {
    const path = pathFor(route, apples, "apples");
    const visit = (user, extra = "") => (route.method === "get" ? user.send(path + extra) : user.post(path, form));
    const outside = await visit(stranger);
    if (route.access !== "anyone") expect(outside.location, path).toMatch(/^\/sign-in/);
    const inside = await pears.user.follow(await visit(pears.user));
    if (/:(id|run|suite)/.test(route.path)) expect(inside.status, path).toBe(404);
    const behind =
      route.method === "get"
        ? await pears.user.follow(await visit(pears.user, `&job=${apples.ids.job}&rejected=${apples.ids.proposal}`))
        : inside;
    for (const page of [outside, inside, behind])
      expect([page.status < 500, page.html], path).toEqual([true, expect.not.stringMatching(/orchard|apples@/)]);
  }
  expect(await rowsOf(served.site, "apples@example.com")).toEqual(before);
});

test("markup in a question, a description, a cell or a model's reply is text on every page", async () => {
  const markup = "<img src=x onerror=alert()>";
  const own = await tenant(await openSite({ settings: LOOPBACK_ALLOWED }), "apples", markup);
  const routes = ROUTES.filter(({ method, path }) => method === "get" && !/:token|download|events/.test(path));
  const more = [
    own.receipt.path,
    own.rejected.path,
    "/review?show=decided",
    "/catalog?show=terms",
    `/memory?search=${markup}`,
    `/catalog/table?name=${markup}`,
  ];
  const showing = [];
  for (const path of [...routes.map((route) => pathFor(route, own, "apples")), ...more]) {
    const { html, status, headers } = await own.user.get(path);
    expect([status < 500, html], path).toEqual([true, expect.not.stringContaining("<img src=x")]);
    expect(headers.get("content-security-policy")).toContain("script-src 'self';");
    if (html.includes("&lt;img src=x")) showing.push(path);
  }
  expect(showing.length).toBeGreaterThanOrEqual(18);
});

test("templates print unescaped only what they include, and hold no inline script or style", () => {
  const templates = readdirSync("views", { recursive: true }).filter((name) => name.endsWith(".ejs"));
  const unsafe = /<%-(?! include\()|<script(?! src=)|<style| style=| on\w+=/;
  expect([
    templates.length > 20,
    templates.filter((name) => unsafe.test(readFileSync(join("views", name), "utf8"))),
  ]).toEqual([true, []]);
});

test("a reviewer can decide, and no more, until removed", async () => {
  const served = await openSite({ settings: { server: { ...LOOPBACK_ALLOWED.server, signUp: "open" } } });
  const own = await tenant(served, "apples", "orchard");
  const link = /value="http[^"]*(\/invitations\/[^"]+)"/.exec((await own.user.submit("/settings/invite")).html)[1];
  await own.user.submit(link);
  const reviewer = await served.stranger().signUp("friend@example.com", link);
  expect((await served.stranger().get(link)).status).toBe(404);
  for (const route of ROUTES.filter(({ access }) => access === "owner")) {
    const path = pathFor(route, own, "apples");
    expect((await (route.method === "get" ? reviewer.send(path) : reviewer.post(path))).status, path).toBe(403);
  }
  const digest = digestIn(own.pending);
  expect((await reviewer.submit(`${own.pending.path}/approve`, { digest })).text).toMatch(
    /PASSED.*Decided by friend@example.com/,
  );
  expect(await own.user.submit(`${own.pending.path}/reject`, { digest, reason: "Late" })).toMatchObject({
    status: 409,
    text: expect.stringContaining("already applied, by friend@example.com"),
  });

  const account = /name="account" value="([^"]+)"/.exec((await own.user.get("/settings")).html)[1];
  await own.user.submit("/settings/remove", { account });
  expect([(await reviewer.get(own.pending.path)).status, (await reviewer.get("/settings")).status]).toEqual([404, 200]);
});
