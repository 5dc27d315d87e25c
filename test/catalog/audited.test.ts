import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { readAudit } from "../../src/store/audit.js";
import { EVENT_KINDS } from "../../src/store/audit-events.js";
import { column, describeIn } from "../support/observatory.js";
import { openSite } from "../support/site.js";

test("imports, syncs that change something and renames are in the audit log, by kind", async () => {
  const { site, operator } = await openSite({ jobs: false });
  const [workspace, user] = [site.project, await operator()];
  await syncCatalog(workspace);
  await describeIn(workspace, column("exposures.sky", "The weather."));
  expect(await readAudit(workspace.store, { actions: EVENT_KINDS.catalog }, 9)).toMatchObject([
    { action: "catalog-imported", target: "catalog.yaml", table: "exposures", detail: "1 change, to exposures." },
    { action: "catalog-synced", table: null, detail: expect.stringMatching(/^\d+ changes, to bands, domes/) },
  ]);
  expect((await user.get("/audit?kind=catalog&table=exposures")).text).toMatch(/tester .* catalog\.yaml 1 change/);
  expect((await user.get("/catalog/table?name=exposures")).text).toContain("imported by tester");

  for (const title of ["Night shift", "Night shift"]) await user.submit("/account/name", { title });
  expect(await readAudit(workspace.store, { actions: EVENT_KINDS.workspace }, 9)).toMatchObject([
    { actor: "tester", action: "workspace-renamed", target: "Night shift" },
  ]);
});
