import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { dismissIncident, repairIncident } from "../../src/app/incidents/scan-checks.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { offers } from "../../src/app/review/offers.js";
import { cautionsOn } from "../../src/app/review/view-proposal.js";
import { cli } from "../support/cli.js";
import { checked, scan } from "../support/incidents.js";
import { describeIn, observatory } from "../support/observatory.js";
import { openSite } from "../support/site.js";
import { digestIn } from "../support/web-user.js";

const SKY = { check: "accepted_values", column: "sky", values: ["Clear", "Hazy"] };
const SPAN = { check: "range", column: "span", min: 600 };
const RENAME = "ALTER TABLE exposures RENAME COLUMN span TO seconds";
const term = (definition) => ({ terms: [{ name: "Long exposure", definition }] });
const NAMING = term("One where `exposures.span > 1000`.");
const on = ({ incidents }, name) => incidents.find(({ column }) => column === name).id;
const printed = async ({ place }, ...args) => (await cli(place.dir).run(...args)).out.replace(/\s+/g, " ");

async function migrate(workspace, sql) {
  new Database(join(workspace.place.dir, "log.db")).exec(sql).close();
  await syncCatalog(workspace);
}

test.each([
  ["is dismissed", (workspace, found) => dismissIncident(workspace, on(found, "span"), "Known")],
  ["loses its column", (workspace) => migrate(workspace, "ALTER TABLE exposures DROP COLUMN span")],
])("an option that was turned down does not return when the repair's other incident %s", async (_, leave) => {
  const workspace = await observatory({ catalog: checked("exposures", SKY, SPAN) });
  const found = await scan(workspace);
  await reject(workspace, found.proposal.id, "We need every row");
  await scan(workspace);
  await leave(workspace, found);
  await scan(workspace);
  expect(await workspace.proposals.open()).toMatchObject([
    { repair: { option: "blank", incidents: [on(found, "sky")] }, memory: [{ reason: "We need every row" }] },
  ]);
});

test("a person's option stays as incidents join and leave, and each ended repair says what ended it", async () => {
  const workspace = await observatory({ catalog: checked("exposures", SKY) });
  const sky = on(await scan(workspace), "sky");
  const { proposal: first } = await repairIncident(workspace, sky, { option: "hold" });
  await describeIn(workspace, checked("exposures", SKY, SPAN));
  const both = await scan(workspace);
  expect(both.proposal.repair).toMatchObject({ option: "hold", incidents: [sky, on(both, "span")] });

  const user = await (await openSite({ workspace })).operator();
  await user.submit(`/incidents/${on(both, "span")}/dismiss`, { reason: "Short ones are fine" });
  await expect
    .poll(() => workspace.proposals.open(), { timeout: 30_000 })
    .toMatchObject([{ repair: { option: "hold", incidents: [sky] } }]);
  for (const [{ id }, cause] of [
    [first, `A newer draft, ${both.proposal.id}, took its place.`],
    [both.proposal, `Its incident on exposures.span, ${on(both, "span")}, was dismissed: Short ones are fine`],
  ]) {
    const { text } = await user.get(`/review/${id}`);
    expect(text).toContain(cause);
    expect(text).toContain("See the newer draft");
    expect(await printed(workspace, "proposals", id)).toContain(cause);
  }
});

test("a stale proposal names what changed", async () => {
  const workspace = await observatory({ catalog: NAMING });
  const { followUp } = await reviewMigration(workspace, RENAME);
  await describeIn(workspace, term("Over 1000 s."));
  await expect(approve(workspace, followUp)).rejects.toThrow(/stale/);
  expect(await printed(workspace, "proposals", followUp)).toMatch(
    /stale: The .*Long exposure.* changed after it was drafted\./,
  );
});

test("a rename's edits warn while they are early, and its rejection leads to reverting them", async () => {
  const workspace = await observatory({ catalog: NAMING });
  const { proposal, followUp } = await reviewMigration(workspace, RENAME);
  const other = await reviewMigration(workspace, "ALTER TABLE domes DROP COLUMN site");
  const user = await (await openSite({ workspace })).operator();
  const early = await user.get(`/review/${followUp}`);
  expect(early.text).toMatch(/rename exposures\.span to seconds has not been made.*still waits/);
  await user.submit(`${early.path}/approve`, { digest: digestIn(early) });

  const decision = await user.get(`/review/${proposal}`);
  const next = await user.submit(`${decision.path}/reject`, { digest: digestIn(decision), reason: "We keep the name" });
  expect(next.path).toContain(other.proposal);
  for (const { html } of [next, await user.get(decision.path)])
    expect(html).toMatch(new RegExp(`Its follow-up ${followUp} was applied.*href="/review/${followUp}"`));
  await user.submit(`${early.path}/revert`);
  expect((await user.get(decision.path)).text).not.toContain("Its follow-up");
});

test.each(["reject", "revert"])("%s in a terminal names the follow-up that was applied", async (command) => {
  const workspace = await observatory({ catalog: NAMING });
  const { proposal, followUp } = await reviewMigration(workspace, RENAME);
  if (command === "revert") await approve(workspace, proposal);
  expect(await printed(workspace, "approve", followUp)).toContain("has not been made");
  expect(await printed(workspace, command, proposal, "--reason", "We keep the name")).toMatch(
    new RegExp(`Its follow-up ${followUp} was applied.*metamend revert ${followUp}`),
  );
});

test.each([RENAME, "ALTER TABLE exposures RENAME TO shots"])(
  "the warnings end once %s is approved and made",
  async (sql) => {
    const workspace = await observatory({ catalog: NAMING });
    const { proposal, followUp } = await reviewMigration(workspace, sql);
    const warnings = async () => (await cautionsOn(workspace, await workspace.proposals.get(followUp))).length;
    expect(await warnings()).toBe(2);
    await approve(workspace, proposal);
    expect(await warnings()).toBe(1);
    await migrate(workspace, sql);
    expect(await warnings()).toBe(0);
    expect((await offers(workspace, await workspace.proposals.get(followUp))).approve).toBe(true);
  },
);
