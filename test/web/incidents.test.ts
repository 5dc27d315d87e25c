import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { checked, filesOf } from "../support/incidents.js";
import { asExport } from "../support/lineage.js";
import { describeWith } from "../support/needs.js";
import { describeIn, observatory } from "../support/observatory.js";
import { scratchFile } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

describeWith(CHROMIUM, "in Chromium", () => {
  test("from a failing check to its approved files", async () => {
    const workspace = await observatory();
    await importCatalog(workspace, [scratchFile("lineage.json", asExport())]);
    await describeIn(
      workspace,
      checked("exposures", { name: "Long <b>enough</b>", check: "range", column: "span", min: 600 }),
    );
    const { site, address } = await openSite({ workspace });
    const page = await openPage(address);
    await page.goto(`/operator/${await operatorLink(site)}`);
    const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
    await click("Incidents", "link");
    await inspect(page, "incidents-empty");
    await click("Run the checks");
    await page.getByText("1 check: 0 passed, 1 failed").waitFor();
    await inspect(page, "incidents");
    await click("exposures.span must be at least 600", "link");
    await page.getByText("Draft another repair").click();
    await page.getByLabel("Airflow").check();
    await inspect(page, "incident");
    await click("Draft it");
    await page.getByText("dags/guard_exposures.py").first().click();
    expect(await page.locator("details[open] pre .keyword").allTextContents()).toEqual(
      expect.arrayContaining(["CREATE", "import"]),
    );
    await inspect(page, "incident-proposal");
    const [saved] = await Promise.all([page.waitForEvent("download"), click("Download guard_exposures.py", "link")]);
    const [proposal] = await workspace.proposals.open();
    expect(readFileSync(await saved.path(), "utf8")).toBe(filesOf(proposal)["dags/guard_exposures.py"]);
    await click("Approve and write");
    await page.getByText("await validation").waitFor();
    await click(/^Incident n-/, "link");
    await page.getByText("awaiting validation").waitFor();
    await inspect(page, "incident-awaiting");
  });
});

test("a user's own webhook gets the notices, and uploaded files must be dbt's", async () => {
  const hook = await serve(() => ({ body: {} }));
  const user = await (await openSite({ settings: LOOPBACK_ALLOWED, filled: false })).inSample("steward@example.com");
  const incident = await user.get(`/incidents/${idIn(await user.submit("/incidents"), "n")}`);
  const proposal = await user.get(`/review/${idIn(incident, "p")}`);
  await user.submit(`${proposal.path}/approve`, { digest: digestIn(proposal) });
  const saved = await user.submit("/incidents/webhook", { webhook: `${hook.url}/hook?key=0123456789` });
  expect([hook.requests.map(({ body }) => body.event), saved.text.includes("0123456789")]).toEqual([
    ["repair_approved"],
    false,
  ]);
  expect((await user.submit(`${incident.path}/dismiss`, { reason: "It is a sample" })).text).toContain("dismissed");
  await user.submit("/account/own");
  expect((await user.submit("/incidents/dbt", { files: new File(["{}"], "manifest.json") })).text).toContain(
    "no run_results.json",
  );
});
