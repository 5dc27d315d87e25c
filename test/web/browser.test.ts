import { expect, onTestFinished, test } from "vitest";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { CLEAR, clearFrom } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { digestIn, PASSWORD } from "../support/web-user.js";

function stepsOn(page) {
  const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
  const go = (name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
  const type = (label, text) => page.getByLabel(label, { exact: true }).fill(text);
  const shows = (text) => page.locator("main").getByText(text).first().waitFor();
  const look = async (name, text) => {
    await shows(text);
    await inspect(page, name);
  };

  return { click, go, type, shows, look };
}

describeWith(CHROMIUM, "in Chromium", () => {
  test("from sign-up through a run, a rejection and a redraft to PASSED, memory and revert", {
    timeout: 600_000,
  }, async () => {
    const page = await openPage((await openSite({ filled: false })).address);
    const { click, go, type, shows, look } = stepsOn(page);

    await page.goto("/");
    await look("sign-in", "New here?");
    await click("Create an account", "link");
    await type("Email", "steward@example.com");
    await type("Password", "too short");
    await click("Create the account");
    await look("sign-up", "Use at least 15 characters");
    expect(await page.getByLabel("Email").inputValue()).toBe("steward@example.com");
    await type("Password", PASSWORD);
    await click("Create the account");
    await go("Ask");
    await look("no-warehouse", "There is no warehouse to ask yet");
    await go("Incidents");
    await look("no-warehouse-notice", "no warehouse yet");
    await go("Audit log");
    await look("empty-audit", "Nothing has happened");
    await go("Overview");
    await click("Try the sample first");
    await look("sample-overview", "Run Sample questions");
    for (const [name, text] of [
      ["Runs", "No runs yet"],
      ["Review", "Nothing is waiting"],
      ["Memory", "Nothing to remember"],
    ]) {
      await go(name);
      await look(`empty-${name.split(" ")[0].toLowerCase()}`, text);
    }

    await go("Suites");
    await look("suites", "33 questions");
    await click("Sample questions", "link");
    await look("suite", "Add a question");
    await click("How many orders were cancelled?", "link");
    await look("suite-question", "Edit a question");
    await click("Cancel", "link");
    await click("Run");
    await look("run", "10 of 33 passed");
    for (const [name, question] of [
      ["follow-up", "And per carrier?"],
      ["asked-back", "How many cheap products are there?"],
    ]) {
      await click(question, "link");
      await look(name, "The conversation");
      await click("Sample questions", "link");
    }
    await page.getByRole("navigation", { name: "By fault" }).getByRole("link", { name: "catalog" }).click();
    await page.waitForURL(/fault=catalog/);
    expect(await page.locator("li.verdict").count()).toBe(13);
    await click("How many orders were cancelled?", "link");
    await look("question", "The catalog's fault");
    expect(await page.locator("mark").allTextContents()).toEqual(["0", "status = 'X'", "1568"]);
    await click("Draft fixes");
    await look("queue", "Start reviewing");

    await click("orders.channel", "link");
    await look("proposal", "3 of 14");
    await page.keyboard.press("r");
    // The reason is full of the shortcuts' letters.
    await page.keyboard.type("Reads as a data dump");
    await type("What it should say, if you know", "Where the order came from: 'Web', 'Mobile App' or 'Marketplace'.");
    await look("rejecting", "Not a catalog problem");
    await click("Reject with this reason");
    await shows("Rejected the proposal for");
    await click("Draft it again");
    await shows("Written by steward@example.com");
    expect(await page.locator("main").innerText()).toMatch(
      /Where the order came from.*effective.*Memory\s+Reads as a data dump/s,
    );

    await page.getByLabel("Keyboard shortcuts").uncheck();
    await page.keyboard.press("e");
    expect(await page.getByLabel("The text to add").isVisible()).toBe(false);
    await page.getByLabel("Keyboard shortcuts").check();
    await page.keyboard.press("a");
    await look("receipt", /^PASSED$/);
    const receipt = page.url();
    await page.keyboard.press("n");
    await shows("1 of 13");
    await page.waitForLoadState();
    await page.keyboard.press("e");
    await type("The text to add", "'Q' means cancelled.");
    await click("Check and try it");
    await look("editing", "which is not a value of orders.status");
    expect(await page.getByLabel("The text to add").inputValue()).toBe("'Q' means cancelled.");
    await click("Approve and write");
    await shows(/^PASSED$/);

    await go("Overview");
    await click("Run it again");
    await shows("Compare with");
    await click("Compare");
    await look("comparison", "Verdicts that changed");
    expect(await page.locator("li.verdict").count()).toBeGreaterThanOrEqual(3);
    await go("Overview");
    await look("overview", "Gaps that block the most");
    await go("Memory");
    await shows("Reads as a data dump");
    await click("Make it a standing rule");
    await look("memory", "Make it ordinary");

    await page.goto(receipt);
    await page.getByText("Revert", { exact: true }).click();
    await type("Why, for later drafts", "Only a test");
    await click("Take it back");
    await look("reverted", /^Reverted$/);
    await click("orders in the catalog", "link");
    await look("table", "reverted by steward@example.com");
    expect(await page.locator("section", { hasText: "Columns" }).first().innerText()).not.toContain(
      "Where the order came from",
    );

    await go("Ask");
    await look("ask", "The agent answers from the catalog alone");
    await type("Question", "What is the average order amount per channel?");
    await click("Ask");
    await look("answer", "Is the answer wrong?");
    await type("The right query, if you know it", "SELECT channel, AVG(amount) / 100 FROM orders GROUP BY channel");
    await click("Mark it wrong");
    await look("marked-wrong", "does not give its unit");

    await go("Settings");
    await click("Test connection");
    await look("settings", "DuckDB, 10 tables");
    for (const [path, name, text] of [
      ["/catalog", "catalog", "columns described"],
      ["/catalog?show=terms", "terms", "Terms that questions need"],
      ["/runs", "runs", "average order amount per channel"],
      ["/audit", "audit", "memory-promoted"],
      ["/account", "account", "Current password"],
      ["/nowhere", "not-found", "There is no page"],
    ]) {
      await page.goto(path);
      await look(name, text);
    }
    await page.goto("/incidents");
    await page.getByText("Read dbt's results").click();
    await look("not-in-sample", "Upload dbt's results in your own workspace");
    await page.goto("/account");
    await type("What it is for", "Nightly CI");
    await click("Make a token");
    await look("token", "Your new token");
  });

  test("the operator's link, live progress, a question to the owner, STILL_FAILING and a conflict", {
    timeout: 600_000,
  }, async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    onTestFinished(release);
    const agent = await serve(async ({ body }, i) => {
      if (i > 0) await held;
      return {
        body: {
          sql: body.question === CLEAR.question ? clearFrom("") : "SELECT id FROM exposures WHERE grade = 'rejected'",
        },
      };
    });
    const { address, site, operator } = await openSite({ settings: { agent: { url: agent.url }, concurrency: 1 } });
    const page = await openPage(address);
    const { click, go, look } = stepsOn(page);

    await page.goto(`/operator/${await operatorLink(site)}`);
    await click("Add a suite", "link");
    await look("empty-suites", "No suites yet");
    const questions = [CLEAR, { question: "List the rejected exposures." }];
    await page.getByLabel("File").setInputFiles({
      name: "night.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(questions)),
    });
    await click("Upload");
    await click("Run");
    await look("job", "1 of 2");
    release();
    await click("Draft fixes");
    await click("exposures.grade", "link");
    await look("asking", "What do 'A', 'B' and 'R' mean");
    const asking = page.url();
    await click("Skip for now", "link");
    await look("ineffective", "Its trial was ineffective");
    await click("Approve and write");
    await look("still-failing", /^STILL_FAILING$/);

    await page.goto(asking);
    const colleague = await operator();
    const same = await colleague.get(new URL(asking).pathname);
    await colleague.submit(`${same.path}/reject`, { digest: digestIn(same), reason: "Not now" });
    await page.getByLabel("In your own words").fill("'R' means rejected.");
    await click("Send the answer");
    await look("conflict", "closed it: Not now");
    expect(await page.locator("main").innerText()).toContain("'R' means rejected.");
    await go("Settings");
    await click("Invite a reviewer");
    await look("project-settings", "Send this link");
    const link = await page.getByLabel("Send this link").inputValue();
    await page.context().clearCookies();
    await page.goto(link);
    await look("invitation", "You are invited");
  });
});
