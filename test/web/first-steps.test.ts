import { expect, test } from "vitest";
import { hoursFromNow } from "../../src/accounts/random-token.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { shared } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { invitationOf, LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn, PASSWORD } from "../support/web-user.js";

const world = shared(() => openSite({ settings: LOOPBACK_ALLOWED, filled: false }));

const CSV = "id,channel\n1,Web\n2,Shop\n3,Web\n4,Phone\n";
const count = (where) => `SELECT COUNT(*) FROM orders WHERE ${where}`;
const WEB = { question: "How many orders came from the web channel?", sql: count("channel = 'Web'") };

/** The step that the overview is at: its words, and where its one main button leads. */
async function stepOf(user) {
  const { html } = await user.get("/");
  const [, step] = /aria-current="step">(.*?)<\/li>/s.exec(html) ?? [];
  if (!step) return undefined;
  expect(html.match(/class="(button )?primary"/g)?.length ?? 0).toBeLessThanOrEqual(1);
  const [, kind, to] = /(action|href)="([^"]+)"/.exec(step) ?? [];
  const text = step.replace(/<[^>]*>/g, " ").replaceAll("&#39;", "'");
  return { text, to, take: () => (kind === "action" ? user.submit(to) : user.get(to)) };
}

test("the steps tell each dead end, and lead on from it", async () => {
  let reply = { body: { sql: "SELECT COUNT(*) FROM orders" } };
  const agent = await serve(() => reply);
  const [owner, reviewer] = [await world.member("owner@example.com"), await world.member("reviewer@example.com")];
  await reviewer.submit(await invitationOf(owner));
  const at = async (words, user = owner) => {
    const step = await stepOf(user);
    expect(step.text).toContain(words);
    return step;
  };
  expect((await at("for the workspace's owner, owner@example.com", reviewer)).to).toBeUndefined();
  await owner.submit("/settings/upload", { files: new File([CSV], "orders.csv") });
  await owner.submit("/settings/agent", { endpoint: agent.url });
  await at("Add a suite");
  const { path: suite } = await owner.submit("/suites", { name: "Ours" });
  const add = (question, sql0, more) => owner.submit(`${suite}/question`, { question, sql0, ...more });
  await add("How many orders have we had?", "");
  await add("What is the number of orders?", count("true"), { holdout: "on" });
  await at("needs a question that has an expected query and is not held out");

  await add("How many refunds are there?", "SELECT COUNT(*) FROM refunds");
  await (await at("Run Ours")).take();
  await at("could judge none");

  await add("How many orders are there?", "SELECT COUNT(*) FROM orders");
  reply = { status: 401, body: {} };
  await (await at("Run Ours")).take();
  await at("did not get all of its answers");
  reply = { body: { sql: "SELECT COUNT(*) FROM orders" } };
  await owner.submit(`${suite}/run`);
  await at("No question that may lead to a fix has failed");
  reply = { body: { sql: "SELECT COUNT(*) + 1 FROM orders" } };
  await owner.submit(`${suite}/run`);
  expect((await (await at("none was shown to be the catalog's fault")).take()).status).toBe(200);

  // This agent never reads the catalog, so no fix can help it.
  await add(WEB.question, WEB.sql);
  reply = { body: { sql: count("channel = 'web'") } };
  await (await at("Run Ours")).take();
  await at("for the workspace's owner", reviewer);
  await (await at("Draft fixes")).take();
  const unwanted = await (await at("1 fix is waiting")).take();
  await owner.submit(`${unwanted.path}/reject`, { digest: digestIn(unwanted), common: "Not a catalog problem" });
  expect((await (await at("nothing left to draft")).take()).text).toContain(WEB.question);
  await owner.submit(`/memory/${idIn(await owner.get("/memory"), "m")}/status`, { status: "retired" });
  const proposal = await (await at("1 fix is waiting", reviewer)).take();
  await reviewer.submit(`${proposal.path}/approve`, { digest: digestIn(proposal) });
  const receipt = await (await at("its question still fails")).take();
  expect([receipt.path, receipt.text]).toEqual([proposal.path, expect.stringContaining("STILL_FAILING")]);

  reply = { body: { sql: WEB.sql } };
  await owner.submit(`${proposal.path}/prove`);
  expect([await stepOf(owner), await stepOf(reviewer)]).toEqual([undefined, undefined]);
  await owner.submit(`${proposal.path}/revert`, { reason: "Only a test" });
  expect(await stepOf(owner)).toBeUndefined();
});

test("the operator is sent to the project's file and its schema, and not to a form", async () => {
  const operator = await world.operator();
  const step = await stepOf(operator);
  expect(step.text).toContain("the catalog has none of its tables yet");
  await step.take();
  expect((await operator.get("/")).text).toMatch(/agent in metamend\.yaml.*Add a suite/);
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("the one main button leads from sign-up to PASSED", { timeout: 600_000 }, async () => {
    const page = await openPage(world.address);
    const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
    const next = async (label, picture) => {
      await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Overview" }).click();
      const button = page.locator("[aria-current=step] .primary", { hasText: label });
      await button.waitFor();
      if (picture) await inspect(page, picture);
      await button.click();
    };
    const choose = (label, name, text) =>
      page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    const shows = (text) => page.locator("main").getByText(text).first().waitFor();

    await page.goto("/sign-up");
    await page.getByLabel("Email").fill("steward@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Create the account" }).dblclick();
    await next("Connect a warehouse", "steps-warehouse");
    await choose("A DuckDB or SQLite file", "orders.csv", CSV);
    await click("Upload");
    await shows("The catalog has 1 table");
    await next("Add a suite", "steps-questions");
    await choose("File", "ours.json", JSON.stringify([WEB]));
    await click("Upload");
    await shows(WEB.question);
    await next("Run ours");
    await shows("0 of 1 passed");
    await next("Draft fixes", "steps-drafts");
    await page.waitForURL(/\/review/);
    await next("Review a fix");
    await click("Approve and write");
    await shows(/^PASSED$/);
    await page.goto("/");
    await shows("Pass rate");
    expect(await page.locator(".first-steps").count()).toBe(0);

    await page.goto("/account");
    await page.getByLabel("What it is for").fill("Nightly CI");
    await click("Make a token");
    const token = await page.getByLabel("Your new token").inputValue();
    await page.reload();
    expect(await page.getByLabel("Your new token").inputValue()).toBe(token);
    expect(await page.getByRole("button", { name: "Revoke" }).count()).toBe(1);
    await page.locator(".switcher summary").click();
    await inspect(page, "switcher");
    await page.keyboard.press("Escape");
    expect(await page.getByRole("button", { name: "Open the sample" }).count()).toBe(0);
    await world.site.db
      .updateTable("sent_forms")
      .set({ created_at: hoursFromNow(-1) })
      .execute();
    await page.reload();
    await shows("That is done already");
    await inspect(page, "sent-already");

    await page.goto("/impact");
    await page.getByLabel("Migration").fill("DROP TABLE orders;\n-- Written over lunch");
    await world.site.db.deleteFrom("sessions").execute();
    await click("Trace it");
    await shows("Written over lunch");
    await inspect(page, "signed-out");
    const [tab] = await Promise.all([page.waitForEvent("popup"), click("Sign in", "link")]);
    await tab.getByLabel("Email").fill("steward@example.com");
    await tab.getByLabel("Password").fill(PASSWORD);
    await tab.getByRole("button", { name: "Sign in" }).click();
    await tab.waitForURL(/\/impact/);
    await click("Send it again");
    await page.waitForURL(/\/impact\/i-/);
    await shows("Drop orders");
  });
});
