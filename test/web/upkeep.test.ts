import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { dropLeftLogs } from "../../src/server/worker/housekeeping.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { inTurn } from "../../src/store/lease.js";
import { clientOf } from "../support/api.js";
import { writeFiles } from "../support/folders.js";
import { column, describeIn } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { staleObservatory } from "../support/stale-catalog.js";
import { invitationOf } from "../support/tenant.js";
import { digestIn } from "../support/web-user.js";

const SECRET = "Wilhelmina";
const LOG = `SELECT COUNT(*) FROM exposures WHERE is_test = 0; SELECT id FROM observers WHERE email = '${SECRET}@example.com';`;

async function open(options) {
  const workspace = await staleObservatory();
  const served = await openSite({ workspace, ...options });
  const state = join(workspace.place.dir, ".metamend");
  /** The files of the state, the store among them, that have the log's personal value. */
  const holders = () =>
    readdirSync(state, { recursive: true }).filter((name) => {
      const path = join(state, name);
      return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path, "latin1").includes(SECRET);
    });
  return { ...served, workspace, holders, user: await served.operator() };
}

test("a log is gone once its job has ended, however it ended, and never reaches the store", async () => {
  const { site, user, holders, workspace } = await open({ jobs: false });
  const send = (content, name) => user.post("/catalog/learn", { logs: new File([content], name) });
  const cancelled = await send(LOG, "first.sql");
  await user.post(`${cancelled.location}/cancel`);
  const good = await send(LOG, "night.sql");
  const bad = await Promise.all([
    send(`${SECRET},7\nOther,8\n`, "rows.csv"),
    send(`[{"query": ${SECRET}}]`, "cut.json"),
    send(LOG, "log.exe"),
    send(JSON.stringify([{ [LOG.split(";")[1]]: 3 }]), "counts.json"),
  ]);
  await dropLeftLogs(site);
  expect(holders()).toHaveLength(6);

  const worker = await startWorker(site, { info() {}, error: (error) => expect.unreachable(error) });
  whenDone(() => worker.close());
  expect((await user.follow(cancelled)).text).toContain("It was cancelled");
  expect((await user.follow(good)).text).toMatch(
    /Drafted 2 proposals.*exposures.is_test.*From night.sql: 2 statements/,
  );
  for (const sent of bad) {
    const { path, text } = await user.follow(sent);
    expect([path, text]).toEqual([
      expect.stringMatching(/^\/catalog\/learn/),
      expect.stringMatching(/\.(csv|json|exe)\b.*Nothing was kept/),
    ]);
  }
  await vi.waitFor(() => expect(holders()).toEqual([]), 10_000);

  const left = join(site.folder(workspace.store.workspaceId), "query-logs", "1-crashed");
  writeFiles(left, { "log.sql": LOG });
  await dropLeftLogs(site);
  expect(existsSync(left)).toBe(false);
});

test.each(["check", "learn"])("a job to %s that has begun can be cancelled", async (what) => {
  const { user, workspace } = await open();
  // It cannot end while another holds its turn.
  await inTurn(workspace.store, what, {}, async () => {
    const { location } = await user.post(`/catalog/${what}`);
    await vi.waitFor(
      async () => expect((await user.send(location)).text).not.toContain("Waiting for its turn"),
      30_000,
    );
    expect((await user.submit(`${location}/cancel`)).text).toContain("It was cancelled");
  });
  expect(await workspace.proposals.list()).toEqual([]);
});

test("a log past the limit is refused beside its field, and not kept", async () => {
  const { operator, site } = await openSite({ settings: { limits: { logMegabytes: 1 } }, jobs: false });
  const page = await (await operator()).submit("/catalog/learn", {
    logs: new File([" ".repeat(2 ** 20 + 1)], "big.sql"),
  });
  expect([page.status, page.text]).toEqual([422, expect.stringContaining("more than 1 MB")]);
  expect(readdirSync(join(site.folder(site.project.store.workspaceId), "query-logs"))).toEqual([]);
});

test("a reviewer reads health, filters by kind, and edits, rejects, redrafts and reverts a correction", async () => {
  const { user: owner, member, workspace } = await open();
  const user = await member("ana@example.com");
  await user.submit(await invitationOf(owner));
  expect((await user.get("/catalog")).text).toMatch(/Never checked.*The workspace's owner can start either/);
  const found = await owner.submit("/catalog/check");
  await owner.submit("/catalog/learn");
  expect((await user.get(found.path)).text).toMatch(/3 are stale.*spares.part: The table has no rows/);
  const stale = await user.get("/catalog?show=stale");
  expect([stale.text.includes("exposures"), stale.text.includes("domes")]).toEqual([true, false]);
  expect((await user.get("/catalog/table?name=readings")).text).toMatch(
    /in a sample “Between 0 and 4” It held in a sample/,
  );
  const queue = await user.get("/review?kind=check");
  expect(queue.text).toMatch(/found by a check learned question.*exposures.sky.*exposures.snr/);
  expect([
    queue.text.includes("readings.motor"),
    (await user.get("/review?kind=learn")).text.includes("readings.motor"),
  ]).toEqual([false, true]);

  const decide = (page, action, form) => user.submit(`${page.path}/${action}`, { digest: digestIn(page), ...form });
  const first = await user.get(
    `/review/${(await workspace.proposals.open()).find(({ gap }) => gap.column === "sky").id}`,
  );
  await decide(first, "reject", { reason: "Too stiff", wording: "Clear, Hazy or Cloudy." });
  const rejected = await user.get(first.path);
  const again = await user.submit(`${first.path}/redraft`);
  const edited = await decide(again, "edit", { text: "Clear, Hazy or else Cloudy." });
  const receipt = await decide(edited, "approve");
  const reverted = await user.submit(`${receipt.path}/revert`, { reason: "Only a test" });
  const pages = [
    first,
    rejected,
    again,
    edited,
    receipt,
    reverted,
    await user.get("/review?show=decided"),
    await user.get("/"),
  ];
  expect([again.text, receipt.text, reverted.text]).toEqual(
    [/Too stiff/, /Applied/, /Reverted/].map((own) => expect.stringMatching(own)),
  );
  for (const { path, text } of pages.slice(0, -1)) expect(text, path).not.toMatch(/rerun|trial|tried|unblock|proof/i);

  await describeIn(workspace, column("exposures.snr", { tags: ["pii"] }));
  expect((await user.get("/catalog/table?name=exposures")).text).not.toContain("up to 95");
});

test("the API checks, learns and tells health", async () => {
  const { user, holders, workspace } = await open();
  const { call, finish } = await clientOf(user, "run");
  expect(await finish(await call("/catalog/check", { tables: ["exposure"] }))).toMatchObject({
    status: "failed",
    code: "table_not_found",
  });
  const check = await finish(await call("/catalog/check", {}));
  expect(check).toMatchObject({
    status: "done",
    notes: [expect.stringContaining("3 are stale"), expect.stringContaining("no rows")],
  });
  expect((await call("/tables?only=stale")).body.items).toMatchObject([
    { table: "exposures", statements: { stale: 3 } },
  ]);
  const statementAt = async (name) =>
    (await call("/tables/exposures")).body.texts.find((own) => own.column === name).statements[0];
  expect((await statementAt("sky")).proposal).toEqual({
    id: check.proposals[0],
    status: "pending",
    evidence: ["sky is 'Cloudy' in 1 of 7 rows, which the text does not list."],
  });
  await describeIn(workspace, column("exposures.snr", { tags: ["pii"] }));
  expect((await statementAt("snr")).proposal.evidence).toEqual([expect.stringContaining("withheld")]);

  const logs = [{ name: "../night.sql", content: LOG }];
  expect((await call("/catalog/learn", { logs: [{ ...logs[0], name: "log.exe" }] })).status).toBe(400);
  const learned = await finish(await call("/catalog/learn", { logs, limit: 1 }));
  expect([learned.proposals.length, learned.notes[0]]).toEqual([1, expect.stringContaining("1 more is held back")]);
  await vi.waitFor(() => expect(holders()).toEqual([]), 10_000);
});
