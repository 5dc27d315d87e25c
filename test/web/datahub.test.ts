import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { TOKEN } from "../support/gms.js";
import { CLEAR, clearFrom, VALUES } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";

const WRITTEN = "The **weather** at the dome.";

describeWith(DATAHUB_MCP, "a DataHub catalog", () => {
  describeWith(CHROMIUM, "in Chromium", () => {
    const hub = useDataHub({ http: true });

    test("is connected, browsed, healed, read back and reverted", { timeout: 600_000 }, async () => {
      const { place } = await observatoryOnDataHub(hub, { catalog: column("exposures.sky", WRITTEN) });
      const agent = await serve(({ body }) => ({ body: { sql: clearFrom(body.context) } }));
      const { address, member } = await openSite({ settings: LOOPBACK_ALLOWED, filled: false });
      const user = await member("steward@example.com");
      await user.submit("/settings/upload", { files: new File([readFileSync(join(place.dir, "log.db"))], "log.db") });
      await user.submit("/settings/agent", { endpoint: agent.url });

      const page = await openPage(address);
      await page.context().addCookies([...user.cookies].map(([name, value]) => ({ name, value, url: address })));
      const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
      const go = (name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
      const shows = (text) => page.getByText(text).first().waitFor();
      const inDataHub = () => fieldIn(hub.gms, "exposures", "sky").edited ?? null;
      const onItsPage = async () => {
        await page.goto("/catalog/table?name=exposures");
        return page.locator("#column-sky .markdown").innerText();
      };

      await page.goto("/settings");
      const section = page.locator("#datahub");
      for (const [label, value] of Object.entries({
        Address: hub.server.url,
        Token: TOKEN,
        Database: "log",
        "Its pages, for links": "https://datahub.example.com",
      }))
        await section.getByLabel(label, { exact: true }).fill(value);
      await click("Save DataHub");
      await shows("Both have the same 6 tables");

      await go("Catalog");
      await page.getByLabel("Search the catalog").fill("weather");
      await page.keyboard.press("Enter");
      await click("sky", "link");
      expect(await page.locator("#column-sky strong").allTextContents()).toEqual(["sky", "weather"]);
      expect(await page.getByRole("link", { name: "Open in DataHub" }).getAttribute("href")).toMatch(
        /^https:\/\/datahub\.example\.com\/dataset\/urn%3Ali/,
      );

      await go("Suites");
      const buffer = Buffer.from(JSON.stringify([CLEAR]));
      await page.getByLabel("File").setInputFiles({ name: "night.json", mimeType: "application/json", buffer });
      await click("Upload");
      await click("Run");
      await click("Draft fixes");
      await click("exposures.sky", "link");
      await shows("In DataHub: urn:li:dataset");
      await inspect(page, "datahub-proposal");
      expect(inDataHub()).toBe(null);

      await click("Approve and write");
      await shows(/^PASSED$/);
      await shows("Wrote 1 change and read it back");
      const receipt = page.url();
      expect([inDataHub(), await onItsPage()]).toEqual([`${WRITTEN} ${VALUES}`, `The weather at the dome. ${VALUES}`]);
      await inspect(page, "datahub-table");

      await page.goto(receipt);
      await page.locator("summary", { hasText: "Revert" }).click();
      await click("Take it back");
      await shows(/^Reverted$/);
      await inspect(page, "datahub-reverted");
      expect([inDataHub() || WRITTEN, await onItsPage()]).toEqual([WRITTEN, "The weather at the dome."]);
    });
  });
});
