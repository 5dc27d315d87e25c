import { expect, test } from "vitest";
import { operatorLink } from "../../src/server/sign-up.js";
import { clientOf } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory } from "../support/observatory.js";
import { openSite } from "../support/site.js";
import { CATALOG } from "./first-suite-catalog.js";

const fieldIn = ({ html }, name) => new RegExp(`name="${name}" value="([^"]*)"`).exec(html)[1];

test("the pages offer a first suite once there is something to draft from, and go through it", async () => {
  const workspace = await observatory();
  const user = await (await openSite({ workspace })).operator();
  const decide = (page, decision, more) =>
    user.submit(page.path, { id: fieldIn(page, "id"), revision: fieldIn(page, "revision"), decision, ...more });
  const offers = async () =>
    (await Promise.all(["/", "/suites"].map((path) => user.get(path)))).map(({ text }) => text);
  expect(await offers()).toEqual([
    expect.not.stringContaining("Draft a first"),
    expect.stringContaining("none of those yet"),
  ]);
  expect((await user.submit("/suites/draft")).text).toMatch(/none of those yet.*No suites yet/);
  await describeIn(workspace, CATALOG);
  expect(await offers()).toEqual(Array(2).fill(expect.stringContaining("Draft a first suite")));

  const first = await user.submit("/suites/draft");
  expect(first.text).toMatch(/0 confirmed, 6 to go What are the labels of all bands\?.*Infrared.*the saved query/);
  expect((await user.get("/")).text).toContain("Go through them");
  await describeIn(workspace, column("bands.label", { tags: ["pii"] }));
  expect((await user.get(first.path)).text).not.toContain("Infrared");

  const second = await decide(first, "drop");
  expect(second.text).toMatch(/Deleted .*labels of all bands.*Undo.*How many deep exposures/);
  const refused = await decide(second, "edit", { question: "Mine?", sql: "DELETE FROM bands" });
  expect([refused.status, refused.text]).toEqual([422, expect.stringMatching(/Your decision.*DELETE FROM bands/)]);
  const edited = await decide(second, "edit", { question: "How <b>many</b>?", sql: "SELECT 6 * 7000" });
  expect(edited.text).toMatch(/How &lt;b&gt;many&lt;\/b&gt;\?.*42,?000/);
  expect((await decide(second, "confirm")).text).toMatch(/0 confirmed.*has changed since you saw it/);

  let page = edited;
  for (let left = 5; left > 0; left--) page = await decide(page, "confirm");
  expect(page.text).toMatch(/First suite has 5 confirmed questions.*Run the suite/);
  // Neither the one that was dropped nor the one that was reworded comes again.
  await describeIn(workspace, column("bands.label", { tags: [] }));
  expect((await user.submit("/suites/draft")).text).toMatch(/Nothing was added.*5 confirmed questions/);
});

test("the API drafts, lists what waits, and decides on all of what a person saw or on none", async () => {
  const user = await (await openSite({ workspace: await observatory({ catalog: CATALOG }) })).operator();
  const { call, finish } = await clientOf(user, "run");
  const job = await finish(await call("/suites/draft", { name: "Ours", limit: 3 }));
  expect(job.notes[0]).toMatch(/^Drafted 3 questions into Ours/);
  const path = `/suites/${(await call("/suites")).body.items[0].id}`;
  const [a, b, c] = (await call(`${path}/unconfirmed`)).body.items.map(({ id, revision }) => ({ id, revision }));
  expect((await call(`${path}/confirm`, { confirm: [a, { ...b, revision: "old" }] })).status).toBe(400);
  expect((await call(`${path}/confirm`, {})).body).toEqual({ waiting: 3 });
  expect((await call(`${path}/confirm`, { confirm: [a], drop: [b] })).body).toEqual({ waiting: 1 });
  expect((await call(`${path}/confirm`, { drop: [a] })).status).toBe(400);
  await finish(await call("/suites/draft", { name: "Ours" }));
  const waiting = (await call(`${path}/unconfirmed`)).body.items.map(({ id }) => id);
  expect([waiting.length, waiting[0], waiting.includes(b.id)]).toEqual([4, c.id, false]);
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("one key confirms a draft and shows the next", { timeout: 300_000 }, async () => {
    const { address, site } = await openSite({ workspace: await observatory({ catalog: CATALOG }) });
    const page = await openPage(address);
    const shows = (text) => page.locator("main").getByText(text).first().waitFor();
    await page.goto(`/operator/${await operatorLink(site)}`);
    await shows("Draft a first suite");
    await page.goto("/suites");
    await inspect(page, "suites-to-draft");
    await page.getByRole("button", { name: "Draft a first suite" }).click();
    await shows("6 to go");
    await inspect(page, "confirm-question");
    await page.keyboard.press("c");
    await shows("1 confirmed, 5 to go");
    await page.getByText("Edit").click();
    await inspect(page, "confirm-question-edit");
    await page.getByRole("link", { name: "First suite" }).click();
    await shows("Go through them");
    await inspect(page, "suite-unconfirmed");
  });
});
