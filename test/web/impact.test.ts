import { expect, test } from "vitest";
import { reviewBuilds } from "../../src/app/impact/review-migration.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { build, layer, MODELS } from "../impact/builds.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { addReaders, bi, EXPOSURES } from "../support/lineage.js";
import { describeWith } from "../support/needs.js";
import { openObservatory, openSite } from "../support/site.js";

describeWith(DATAHUB_MCP, "impact on DataHub", () => {
  describeWith(CHROMIUM, "in Chromium", () => {
    const hub = useDataHub({ http: true });

    test("from pasted SQL to the saved document, which a fresh workspace then cites", {
      timeout: 300_000,
    }, async () => {
      const page = await openPage();
      const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
      const shows = (text) => page.getByText(text).first().waitFor();
      const enter = async () => {
        const { site, address } = await openSite({ workspace: await observatoryOnDataHub(hub) });
        addReaders(hub.gms);
        for (let i = 0; i < 31; i++)
          hub.gms.state.set(bi(`report_on_the_night_of_${i}`), {
            upstreams: [[EXPOSURES, bi("skies"), bi("weekly")][i % 3]],
          });
        await page.goto(`${address}/operator/${await operatorLink(site)}`);
        return (name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
      };

      let go = await enter();
      await go("Impact");
      await page.getByLabel("Migration").fill("ALTER TABLE exposures DROP COLUMN span;\nFROB <b>it</b>;");
      await inspect(page, "impact-form");
      await click("Trace it");
      await shows("could not be read or checked");
      await inspect(page, "impact");
      const drawn = page.locator("svg.diagram:visible");
      expect([
        await drawn.locator(".box").count(),
        await drawn.locator(".edge").count(),
        await drawn.locator(".edge.sure").count(),
      ]).toEqual([36, 35, 3]);
      const dangling = await page.evaluate(
        () =>
          [...document.querySelectorAll('main a[href^="#"]')].filter(
            ({ hash }) => !document.getElementById(hash.slice(1)),
          ).length,
      );
      expect(dangling).toBe(0);
      await click("Decide", "link");
      await inspect(page, "impact-proposal");
      expect(hub.gms.documents()).toEqual([]);
      await click("Approve and write");
      await shows("Wrote 1 change and read it back");
      const [{ title }] = hub.gms.documents().map(({ aspects }) => aspects.documentInfo);
      expect(title).toMatch(/^Metamend review: Drop exposures\.span/);

      go = await enter();
      await go("Catalog");
      await click("exposures", "link");
      await click("See what a change would hit", "link");
      await page.getByLabel("Column").selectOption("sky");
      await page.getByLabel("Change", { exact: true }).selectOption("rename");
      await click("Trace it");
      await shows("Give the new name.");
      await inspect(page, "impact-pick");
      await page.getByLabel("Its new name or type").fill("weather");
      await click("Trace it");
      await shows("Rename exposures.sky to weather");
      await shows(title);
    });
  });
});

describeWith(CHROMIUM, "a dbt change in Chromium", () => {
  test("shows each change with its before and after, and what rests on it", async () => {
    const workspace = await openObservatory({ filled: false });
    const before = build(MODELS, layer());
    const shots = MODELS.shots.replace("span,", "span as seconds,").replace("60", "61");
    const after = build({ ...MODELS, shots }, layer({ sky: "<> '<b>Hazy</b>'" }));
    const changed = await reviewBuilds(workspace, { before, after });
    const same = await reviewBuilds(workspace, { before, after: build(MODELS, layer()) });
    const [{ site, address }, page] = await Promise.all([openSite({ workspace, jobs: false }), openPage()]);
    await page.goto(`${address}/operator/${await operatorLink(site)}`);
    await page.goto(`${address}/impact/${changed.id}`);
    await inspect(page, "impact-dbt");
    expect(await page.locator("#line-3").innerText()).toMatch(/Before[\s\S]*'Clear'[\s\S]*<b>Hazy[\s\S]*Metric pace/i);
    await page.goto(`${address}/impact/${same.id}`);
    expect(await page.locator("main").innerText()).toContain("Nothing changed in the tables or metrics of sky.");
  });
});
