import { expect, test } from "vitest";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { openSite } from "../support/site.js";
import { staleObservatory } from "../support/stale-catalog.js";

describeWith(CHROMIUM, "in Chromium", () => {
  test("from a check through a correction and an owner's answer to the table's health", {
    timeout: 600_000,
  }, async () => {
    const { address, site } = await openSite({ workspace: await staleObservatory() });
    const page = await openPage(address);
    const click = (name, role = "button") => page.locator("main").getByRole(role, { name }).first().click();
    const shows = (text) => page.locator("main").getByText(text).first().waitFor();
    const look = async (name, text) => {
      await shows(text);
      expect(await page.locator("main").innerText(), name).not.toMatch(/rerun|\b[Tt]rial|untried|unblock|No proof/);
      await inspect(page, `upkeep-${name}`);
    };
    const marked = (result) => page.locator(`#column-sky mark.${result}`).allTextContents();

    await page.goto(`/operator/${await operatorLink(site)}`);
    await shows("Useful before there is a suite");
    await click("Check against the data");
    await look("found", "The table has no rows");
    await click("See the stale tables", "link");
    await look("stale-tables", "3 stale");
    await click("exposures", "link");
    await look("table", "Declared keys");
    expect((await marked("stale")).join("")).toContain("Clear or Hazy");

    await page.locator("#column-sky").getByRole("link", { name: "Review the correction" }).click();
    await shows("which the text does not list");
    await click("Approve and write");
    await shows("The next check holds these words");
    await click("exposures in the catalog", "link");
    await shows("This text is newer than the last check");
    expect(await marked("checked")).toEqual([]);
    await click("Check against the data");
    await click("See the table", "link");
    await shows("Declared keys");
    expect((await marked("true")).join("")).toContain("Cloudy");

    await click("Answer the question", "link");
    await shows("A question for Night crew");
    await page.goto(`${page.url()}/answer`);
    await look("question", "the writing and the data disagree");
    await page.getByLabel("Leave it").check();
    await click("Send the answer");
    await shows("The text stays as it is");

    await page.goto("/catalog/learn");
    await look("learn", "up to 50 MB");
    const buffer = Buffer.from("SELECT COUNT(*) FROM exposures WHERE is_test = 0; DROP TABLE domes;");
    await page.getByLabel("Query logs").setInputFiles({ name: "night.sql", mimeType: "text/plain", buffer });
    await click("Learn");
    await look("learned", "From night.sql: 2 statements");
  });
});
