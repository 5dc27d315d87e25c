import { get } from "node:http";
import { afterEach, expect, test, vi } from "vitest";
import { delaySeconds } from "../../src/accounts/accounts.js";
import { Vault } from "../../src/accounts/vault.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { cli } from "../support/cli.js";
import { openSite } from "../support/site.js";
import { PASSWORD } from "../support/web-user.js";

const EMAIL = "owl@example.com";
const quietSite = (setup) => openSite({ jobs: false, filled: false, ...setup });
const signedIn = async (user) => (await user.send("/account")).status === 200;

afterEach(() => vi.useRealTimers());

test("signing in and out", async () => {
  const { site, stranger } = await quietSite();
  await stranger().post("/sign-up", { email: " Owl@Example.com ", password: PASSWORD });
  expect((await stranger().submit("/sign-up", { email: EMAIL, password: PASSWORD })).text).toContain("cannot be used");
  const user = stranger();
  const failures = [];
  for (const email of [EMAIL, "nobody@example.com", "operator"])
    failures.push(await user.post("/sign-in", { email, password: "wrong" }));
  expect(new Set(failures.map(({ status, text }) => status + text)).size).toBe(1);
  expect([failures[0].html.includes(`value="${EMAIL}"`), failures[0].html.includes("wrong")]).toEqual([true, false]);

  const first = await user.post("/sign-in?next=//elsewhere.example", { email: EMAIL, password: PASSWORD });
  expect([first.location, first.headers.getSetCookie()[0]]).toEqual([
    "/",
    expect.stringMatching(/=[\w-]{43};.*HttpOnly; SameSite=Lax/),
  ]);
  const copy = Object.assign(stranger(), { cookies: new Map(user.cookies) });
  const stored = JSON.stringify([
    await site.db.selectFrom("sessions").selectAll().execute(),
    await site.db.selectFrom("accounts").selectAll().execute(),
  ]);
  expect([
    stored.includes("scrypt$17$"),
    [PASSWORD, ...user.cookies.values()].some((secret) => stored.includes(secret)),
  ]).toEqual([true, false]);
  expect((await user.post("/sign-in?next=/runs", { email: EMAIL, password: PASSWORD })).location).toBe("/runs");
  expect([await signedIn(user), await signedIn(copy)]).toEqual([true, false]);
  copy.cookies = new Map(user.cookies);
  await user.submit("/sign-out");
  expect(await signedIn(copy)).toBe(false);
});

test("the delay grows with failures, and has an end", () => {
  expect([0, 2, 3, 4, 6, 50].map(delaySeconds)).toEqual([0, 0, 0.5, 1, 4, 8]);
});

test.each([
  ["when idle", 13, 1],
  ["after two weeks of use", 11, 31],
])("a session ends %s", async (_, hours, visits) => {
  const user = await (await quietSite()).operator();
  const seen = [];
  for (let i = 0; i < visits; i++) {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
    seen.push(await signedIn(user));
  }
  expect(seen).toEqual([...Array(visits - 1).fill(true), false]);
});

test("a form needs its own browser's token, and must not come from another site", async () => {
  const { operator, stranger } = await quietSite();
  const user = await operator();
  const post = async (_csrf, headers) =>
    (await user.send("/suites", { method: "POST", headers, body: new URLSearchParams({ _csrf, name: "Mine" }) }))
      .status;
  const token = await user.token();
  expect([
    await post(""),
    await post(await stranger().token()),
    await post(token, { origin: "http://elsewhere.example" }),
    await post(token, { "sec-fetch-site": "same-site" }),
    await post(token, { origin: user.url }),
  ]).toEqual([403, 403, 403, 403, 303]);
  expect(
    (
      await stranger().send("/sign-in", {
        method: "POST",
        body: new URLSearchParams({ email: EMAIL, password: PASSWORD }),
      })
    ).status,
  ).toBe(403);
});

test("the operator's link opens the project's workspace once, and looking at it does not use it", async () => {
  const { site, stranger } = await quietSite({ filled: true });
  const [old, link] = [`/operator/${await operatorLink(site)}`, `/operator/${await operatorLink(site)}`];
  const user = stranger();
  expect([(await user.get(old)).status, (await user.get(link)).status, await signedIn(user)]).toEqual([
    404,
    200,
    false,
  ]);
  expect(
    (await stranger().submit(link.replace("operator", "invitations"), { email: EMAIL, password: PASSWORD })).status,
  ).toBe(404);
  await user.submit(link);
  expect([(await user.get("/catalog")).text, (await stranger().submit(link)).status]).toEqual([
    expect.stringContaining("exposures"),
    404,
  ]);
  expect((await user.submit("/settings/model", { provider: "none" })).status).toBe(409);
});

test("the operator is shown under the name that their decisions are recorded under", async () => {
  const user = await (await quietSite()).operator();
  expect((await user.get("/account")).text).toMatch(/tester Owner · Account.*Your account ?tester/s);
  expect((await user.get("/settings")).text).toContain("tester owner");
});

test("behind HTTPS, sign-up is by invitation and cookies are secure", async () => {
  const { stranger, address } = await quietSite({ settings: { server: { url: "https://metamend.example.com" } } });
  const page = await stranger().submit("/sign-up", { email: EMAIL, password: PASSWORD });
  expect([page.status, (await stranger().send("/sign-in")).headers.getSetCookie()[0]]).toEqual([
    403,
    expect.stringMatching(/^__Host-.*Secure/),
  ]);
  const statusAs = (host) =>
    new Promise((resolve) =>
      get(`${address}/sign-in`, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
    );
  expect([await statusAs("metamend.example.com"), await statusAs("elsewhere.example")]).toEqual([200, 421]);
});

test("a reset or a change of password ends the other sessions", async () => {
  const { site, member, stranger } = await quietSite();
  const [old, user, other] = [await member(EMAIL), stranger(), stranger()];
  const { password } = (await cli(site.project.place.dir).json("reset-password", EMAIL)).value;
  for (const browser of [user, other]) await browser.submit("/sign-in", { email: EMAIL, password });
  expect((await user.submit("/account/password", { current: "wrong", password: PASSWORD })).status).toBe(422);
  expect(await Promise.all([old, user, other].map(signedIn))).toEqual([false, true, true]);
  await user.submit("/account/password", { current: password, password: PASSWORD });
  expect(await Promise.all([user, other].map(signedIn))).toEqual([true, false]);
});

test("what is sealed opens only under its key, and for its owner", () => {
  const [vault, other] = ["a", "b"].map((letter) => new Vault(letter.repeat(32)));
  const sealed = vault.seal("secret", "w-1");
  expect(vault.open(sealed, "w-1")).toBe("secret");
  expect(() => vault.open(sealed, "w-2")).toThrow("another key");
  expect(() => other.open(sealed, "w-1")).toThrow("another key");
});
