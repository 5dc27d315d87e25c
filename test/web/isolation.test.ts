import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/web/api/router.js";
import { ROUTES } from "../../src/web/routes/index.js";
import { apiClient, clientOf } from "../support/api.js";
import { shared } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { invitationOf, LOOPBACK_ALLOWED, pathFor, tenant } from "../support/tenant.js";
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

const MARKUP = "orchard <img src=x onerror=alert()>";

// Two users who worked at once. The last test here is the only one that decides anything of theirs.
const world = shared(async () => {
  const settings = { server: { ...LOOPBACK_ALLOWED.server, signUp: "open" } };
  const served = await openSite({ settings, env: { OPENAI_API_KEY: "operators-key-0123456789" } });
  const [apples, pears] = await Promise.all([tenant(served, "apples", MARKUP), tenant(served, "pears", "grove")]);
  return { served, apples, pears };
});

test("each route refuses no token, a cookie, a narrow token and another workspace's, and a token ends with its membership", async () => {
  const { served, apples: own } = world;
  const friend = await served.member("bot@example.com");
  await friend.submit(await invitationOf(own.user));
  const reviewer = await clientOf(friend, "run", "decide");
  const [reader, other] = [await clientOf(own.user), await clientOf(world.pears.user, "run", "decide")];
  for (const { method, path: pattern, scope, input } of OPERATIONS) {
    const path = pattern.replace(":id", own.ids[pattern.split("/")[1].slice(0, -1)]);
    const all = {
      digest: "0",
      reason: "No",
      suite: own.ids.suite,
      name: "Mine",
      cron: "@yearly",
      questions: [{ question: "Mine?" }],
    };
    const body =
      method === "post" ? Object.fromEntries(Object.entries(all).filter(([field]) => field in input.shape)) : undefined;
    expect(
      [
        (await apiClient(served.address).call(path, body)).status,
        (await own.user.send(`/api/v1${path}`, { method })).status,
      ],
      path,
    ).toEqual([401, 401]);
    expect((await reader.call(path, body)).status, path).toBe(scope === "read" ? 200 : 403);
    if (scope === "run") expect((await reviewer.call(path, body)).status, path).toBe(403);
    const outside = await other.call(path, body);
    expect([outside.status === 404 || path === pattern, JSON.stringify(outside.body)], path).toEqual([
      true,
      expect.not.stringContaining("orchard"),
    ]);
  }
  await own.user.submit("/settings/remove", {
    account: /name="account" value="([^"]+)"/.exec((await own.user.get("/settings")).html)[1],
  });
  await own.user.submit("/account/tokens", {
    revoke: /name="revoke" value="([^"]+)"/.exec((await own.user.get("/account")).html)[1],
  });
  expect([(await reviewer.call("/runs")).status, (await reader.call("/runs")).status]).toEqual([401, 401]);
});

test("nothing crosses between two users, and no route gives one's data to a stranger or to the other", async () => {
  const { served, apples, pears } = world;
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
  expect((await pears.user.get(`/catalog/found?job=${apples.ids.check}`)).status).toBe(404);
  // These come last, so that the rest is walked signed in, and in a workspace that takes files.
  const turn = ({ path }) => ["/account/sample", "/sign-out"].indexOf(path);
  for (const route of ROUTES.toSorted((a, b) => turn(a) - turn(b))) {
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
  const own = world.apples;
  const routes = ROUTES.filter(({ method, path }) => method === "get" && !/:token|download|events/.test(path));
  const more = [
    own.receipt.path,
    own.rejected.path,
    "/review?show=decided",
    "/catalog?show=terms",
    `/catalog/found?job=${own.ids.check}`,
    `/memory?search=${MARKUP}`,
    `/catalog/table?name=${MARKUP}`,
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
  const { served, apples: own } = world;
  const link = await invitationOf(own.user);
  await own.user.submit(link);
  const reviewer = await served.stranger().signUp("friend@example.com", link);
  expect((await served.stranger().get(link)).status).toBe(404);
  for (const route of ROUTES.filter(({ access }) => access === "owner")) {
    const path = pathFor(route, own, "apples");
    expect((await (route.method === "get" ? reviewer.send(path) : reviewer.post(path))).status, path).toBe(403);
  }
  const digest = digestIn(own.pending);
  expect((await reviewer.submit(`${own.pending.path}/approve`, { digest })).text).toMatch(
    /PASSED.*Approved by friend@example.com/,
  );
  expect(await own.user.submit(`${own.pending.path}/reject`, { digest, reason: "Late" })).toMatchObject({
    status: 409,
    text: expect.stringContaining("already applied, by friend@example.com"),
  });

  const account = /name="account" value="([^"]+)"/.exec((await own.user.get("/settings")).html)[1];
  await own.user.submit("/settings/remove", { account });
  expect([(await reviewer.get(own.pending.path)).status, (await reviewer.get("/settings")).status]).toEqual([404, 200]);
});
