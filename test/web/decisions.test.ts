import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { propose } from "../../src/app/healing/propose.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { approve, recover, reject, revert } from "../../src/app/review/decide.js";
import { draftableGaps } from "../../src/app/review/draftable.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { EmbeddedCatalog } from "../../src/catalog/embedded/embedded-catalog.js";
import { kindOf } from "../../src/claims/claim.js";
import { StoredJobs } from "../../src/jobs/stored-jobs.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { CLEAR, clearFrom, count, healed, SPAN, textOf, VALUES } from "../support/healing.js";
import { observatory, openWorkspace, runQuestions } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { invitationOf } from "../support/tenant.js";

const WAIT = { timeout: 60_000 };
const buttonsOn = ({ html }) =>
  [...html.slice(html.indexOf("<main")).matchAll(/<(?:button|summary class="button)[^>]*>([^<]+)/g)].map(([, label]) =>
    label.trim(),
  );

/** Decides as the operator, on a site whose worker starts only when it is told to. */
async function siteOn(workspace) {
  const opened = await openSite({ workspace, jobs: false });
  const user = await opened.operator();
  const decide = ({ id, digest }, action, fields) => user.post(`/review/${id}/${action}`, { digest, ...fields });
  const work = async () => {
    const worker = await startWorker(opened.site, { info() {}, error: (error) => expect.soft(error).toBeUndefined() });
    whenDone(() => worker.close());
  };
  return { ...opened, user, decide, work, status: async ({ id }) => (await workspace.proposals.get(id)).status };
}

test("the first decision stands before its job has had a turn, and the loser keeps what they typed", async () => {
  const { workspace, proposals } = await healed({ questions: [CLEAR, SPAN] });
  const [first, second] = proposals;
  const { user, decide, work, status } = await siteOn(workspace);
  const approval = await decide(first, "approve");
  const edit = await decide(second, "edit", { text: "It is stored in seconds." });

  const late = await decide(first, "reject", { reason: "Reads as a dump", wording: "The sky, as logged." });
  expect([late.status, late.text]).toEqual([
    409,
    expect.stringMatching(/already approved, by tester.*Reads as a dump.*The sky, as logged\./),
  ]);
  for (const action of ["approve", "reject", "edit"]) {
    const { status: code, text } = await decide(second, action, { reason: "No", text: "In minutes." });
    expect([code, text]).toEqual([409, expect.stringContaining("tester has just edited")]);
  }
  expect(buttonsOn(await user.get(`/review/${second.id}`))).toEqual([]);

  await work();
  expect((await user.follow(approval)).text).toContain("PASSED");
  expect((await user.follow(edit)).text).toContain("Written by tester");
  expect([await status(first), await status(second)]).toEqual(["applied", "superseded"]);
});

test("an approval that is cancelled before its write waits again, and one that is left is written by any command", async () => {
  const { workspace, proposals } = await healed();
  const { user, decide, work, status } = await siteOn(workspace);
  const { location } = await decide(proposals[0], "approve");
  await user.post(`${location}/cancel`);
  expect(await status(proposals[0])).toBe("pending");
  await work();
  expect(buttonsOn(await user.get(location))).toContain("Approve and write");
  expect(await textOf(workspace, "exposures.sky")).toBe("");

  const other = await healed();
  await (await siteOn(other.workspace)).decide(other.proposals[0], "approve");
  const [{ proposal }] = await recover(other.workspace);
  expect([proposal.status, proposal.journal.recovery, await textOf(other.workspace, "exposures.sky")]).toEqual([
    "applied",
    null,
    VALUES,
  ]);
});

test("with a model and an agent that hang, approvals are still written, and each job can be cancelled", async () => {
  const hangs = { model: false, agent: false };
  const agent = await serve(({ body }) =>
    hangs.agent
      ? undefined
      : {
          body: { sql: body.question === CLEAR.question ? clearFrom(body.context) : "SELECT SUM(span) FROM exposures" },
        },
  );
  const model = await serve(() => undefined);
  const workspace = await observatory({
    env: openai.env(model.url),
    settings: { model: openai.spec, agent: { url: agent.url } },
  });
  await runQuestions(workspace, [CLEAR, SPAN]);
  const { proposals } = await healRun(workspace, { model: "none" });
  const [sky, span] = ["sky", "span"].map((name) => proposals.find(({ gap }) => gap.column === name));
  const { proposal: own } = await propose(workspace, "domes.site", { text: "Where the dome stands." });
  await reject(workspace, span.id, "It is badly worded");
  const { user, member, decide, work, status } = await siteOn(workspace);
  const reviewer = await member("reviewer@example.com");
  await reviewer.submit(await invitationOf(user));
  await work();

  const redrafting = await reviewer.post(`/review/${span.id}/redraft`);
  await expect.poll(() => model.requests.length, WAIT).toBe(1);
  hangs.agent = true;
  const proving = await decide(sky, "approve");
  await expect.poll(async () => (await user.send(proving.location)).text, WAIT).toContain("Written. Running the proof");
  expect((await user.follow(await decide(own, "approve"))).text).toContain("Wrote 1 change");
  expect([await status(sky), await textOf(workspace, "exposures.sky")]).toEqual(["applied", VALUES]);

  expect((await reviewer.post(`${proving.location}/cancel`)).status).toBe(403);
  expect((await reviewer.submit(`${redrafting.location}/cancel`)).text).toContain("It was cancelled");
  const receipt = await user.submit(`${proving.location}/cancel`);
  expect([receipt.text, buttonsOn(receipt)]).toEqual([
    expect.stringContaining("Applied Wrote 1 change and read it back. No proof."),
    expect.arrayContaining(["Run the proof"]),
  ]);
  expect([model.requests.length, await new StoredJobs(workspace.store).unfinished()]).toEqual([1, []]);
  hangs.agent = false;
  expect((await user.submit(`/review/${sky.id}/prove`)).text).toContain("PASSED");
});

test("a proposal whose target has changed shows today's text, and offers a new draft in place of Approve", async () => {
  const workspace = await observatory();
  const add = async (text) => (await propose(workspace, "domes.site", { text })).proposal;
  const [first, second] = [await add("Where the dome stands."), await add("Spelt as on the map.")];
  expect((await add(" Spelt as on the map. ")).id).toBe(second.id);
  await approve(workspace, first.id);
  await expect(add("where the  dome stands")).rejects.toThrow("already has that");
  const { user, work } = await siteOn(workspace);
  await work();

  const fromOldTab = await user.post(`/review/${second.id}/approve`, { digest: second.digest });
  expect([fromOldTab.status, fromOldTab.text]).toEqual([409, expect.stringContaining("It still waits")]);
  const page = await user.get(`/review/${second.id}`);
  expect(page.text).toMatch(/stale.*When it was drafted Nothing.*Now Where the dome stands\./);
  expect(buttonsOn(page)).not.toContain("Approve and write");
  expect((await user.get("/review")).text).toMatch(/domes\.site.*stale/);
  const again = await user.submit(`${page.path}/redraft`);
  expect(again.text).toMatch(/Now Where the dome stands\. Proposed Where the dome stands\. Spelt as on the map\./);

  await approve(workspace, again.path.split("/").at(-1));
  expect(buttonsOn(await user.get(`/review/${first.id}`))).toContain("Take it back");
  const { proposal: other } = await propose(workspace, "domes.site", { text: "The mountain.", replace: true });
  await approve(workspace, other.id);
  const covered = await user.get(`/review/${first.id}`);
  expect([buttonsOn(covered), covered.text]).toEqual([[], expect.stringContaining("Revert the later approval first")]);
});

test.each([
  ["is not a catalog problem", {}, "Not a catalog problem", /muted until its evidence changes.*Not a catalog problem/],
  [
    "is a schema fix",
    {
      later: "ALTER TABLE exposures RENAME COLUMN snr TO signal_noise",
      questions: [{ question: "What is the highest snr?", sql: "SELECT MAX(signal_noise) FROM exposures" }],
      agent: ({ context }) => `SELECT MAX(${context.includes("signal_noise") ? "signal_noise" : "snr"}) FROM exposures`,
    },
    "The fact is wrong",
    /only this draft.*The fact is wrong/,
  ],
])("after the rejection of what %s, no page offers to draft it", async (_, setup, reason, why) => {
  const { workspace, id, run } = await healed(setup);
  const { user } = await siteOn(workspace);
  await reject(workspace, id, reason);
  const page = await user.get(`/review/${id}`);
  expect([buttonsOn(page), page.text]).toEqual([[], expect.stringMatching(why)]);
  expect(page.html).toMatch(/href="\/memory\?search=m-/);
  for (const path of ["/", "/review", `/runs/${run}`, `/runs/${run}/question?id=q1`])
    expect(buttonsOn(await user.get(path)).join(), path).not.toContain("Draft");
  await expect(redraft(workspace, id)).rejects.toThrow(why);
  expect((await healRun(workspace)).proposals).toEqual([]);
});

test("a draft that an outage left untried offers its trial, until it has one", async () => {
  let down = true;
  const agent = ({ context }, i) => (i > 0 && down ? { status: 503, body: "" } : clearFrom(context));
  const { workspace, id } = await healed({ agent });
  const { user, work } = await siteOn(workspace);
  await work();
  expect(buttonsOn(await user.get(`/review/${id}`))).toContain("Run its trial");
  down = false;
  const page = await user.submit(`/review/${id}/redraft`);
  expect([page.path, page.text]).toEqual([`/review/${id}`, expect.stringContaining("Trial effective")]);
  expect(buttonsOn(page)).not.toContain("Run its trial");
});

test("a proposal or a question whose column has gone says so, and can only be rejected", async () => {
  const rejected = { question: "How many exposures were rejected?", sql: count("grade = 'R'") };
  const { workspace, proposals } = await healed({ questions: [rejected], agent: () => count("grade = 'rejected'") });
  expect(proposals.map(({ status }) => status)).toEqual(["pending", "asking"]);
  await runScript("sqlite", join(workspace.place.dir, "log.db"), "ALTER TABLE exposures DROP COLUMN grade");
  const { user, work } = await siteOn(workspace);
  await work();
  await user.submit("/settings/sync");
  const gone = "exposures.grade is no longer in the catalog.";
  for (const path of [...proposals.map(({ id }) => `/review/${id}`), `/review/${proposals[1].id}/answer`]) {
    const page = await user.get(path);
    expect(page.text).toContain(gone);
    expect(buttonsOn(page).filter((label) => /Approve|Edit|Draft|answer|trial/i.test(label))).toEqual([]);
  }
  expect((await user.get("/review")).text.match(/stale/g)).toHaveLength(2);
  const late = await user.submit(`/review/${proposals[1].id}/answer`, { "box:A": "excellent", text: "Set by hand." });
  expect(late.text).toMatch(/not saved.*'A' excellent.*Set by hand\./);
  await expect(approve(workspace, proposals[0].id)).rejects.toThrow(`${gone} Nothing was written.`);
});

test("a draft whose agent was replaced warns of that, and is tried and proven once today's agent has failed its question", async () => {
  const [first, second] = await Promise.all(
    [1, 2].map(() => serve(({ body }) => ({ body: { sql: clearFrom(body.context) } }))),
  );
  const before = await observatory({ settings: { agent: { url: first.url } } });
  await runQuestions(before, [CLEAR]);
  const [{ id }] = (await healRun(before)).proposals;
  writeFiles(before.place.dir, { "metamend.yaml": `warehouse: log.db\nagent:\n  url: ${second.url}` });
  const workspace = await openWorkspace(before.place);
  const { user } = await siteOn(workspace);
  expect((await user.get(`/review/${id}`)).text).toMatch(/get no proof.*A new run is needed/);

  const asked = first.requests.length;
  await runQuestions(workspace, [CLEAR]);
  const page = await user.get(`/review/${id}`);
  expect([page.text.includes("no proof"), page.text]).toEqual([
    false,
    expect.stringContaining("Try it with today's agent"),
  ]);
  const { proposal: edited } = await edit(workspace, id, { text: "One of 'Clear', 'Cloudy' and 'Hazy'." });
  expect(edited.trial).toMatchObject({ outcome: "effective", agent: `${second.url}/` });
  const { proposal } = await approve(workspace, edited.id);
  expect([proposal.proof.outcome, first.requests.length]).toEqual(["PASSED", asked]);
});

test("cancelling several approvals midway says which were written", async () => {
  const workspace = await observatory();
  const all = [];
  for (const where of ["domes.site", "domes.name", "bands.label"])
    all.push((await propose(workspace, where, { text: "As the log has it." })).proposal);
  const { user, work, status } = await siteOn(workspace);
  const { location } = await user.post(
    "/review/approve",
    Object.fromEntries(all.map(({ id, digest }) => [`digest-${id}`, digest])),
  );
  // The cancel arrives just as the second write is about to begin.
  const { checkWritable } = EmbeddedCatalog.prototype;
  let writes = 0;
  const spy = vi.spyOn(EmbeddedCatalog.prototype, "checkWritable").mockImplementation(async function (changes) {
    if (++writes === 2) await user.post(`${location}/cancel`);
    return checkWritable.call(this, changes);
  });
  whenDone(() => spy.mockRestore());
  await work();
  expect((await user.get(location)).text).toMatch(
    /2 approvals were withdrawn.*What became of.*domes\.site.*applied.*domes\.name.*pending.*bands\.label.*pending/,
  );
  expect(await Promise.all(all.map(status))).toEqual(["applied", "pending", "pending"]);
});

test("an edit keeps what its draft says on another table", async () => {
  const questions = [{ question: "How many targets are there?", sql: "SELECT COUNT(*) FROM targets_new" }];
  const { workspace, proposals } = await healed({ questions, agent: () => "SELECT COUNT(*) FROM targets" });
  const draft = proposals.find(({ changes }) => changes.length === 2);
  const { proposal: once } = await edit(workspace, draft.id, { text: "The list in use today." });
  const { proposal: twice } = await edit(workspace, once.id, { text: "The list that is in use." });
  expect(twice.changes.map(({ after }) => after)).toEqual(["The list that is in use.", draft.changes[1].after]);
});

test("a text that another approval has written leaves the queue when it is drafted again", async () => {
  const workspace = await observatory();
  const add = async (text) => (await propose(workspace, "domes.site", { text })).proposal;
  const [part, whole] = [await add("Spelt as on the map."), await add("Where it stands. Spelt as on the map.")];
  await approve(workspace, whole.id);
  await expect(redraft(workspace, part.id)).rejects.toThrow("already has that");
  expect(await workspace.proposals.open()).toEqual([]);
});

test("drafting that is cancelled says that gaps are left", async () => {
  const workspace = await observatory();
  const { id } = await runQuestions(workspace, [CLEAR]);
  const { user, work } = await siteOn(workspace);
  const { location } = await user.post(`/runs/${id}/heal`);
  await user.post(`${location}/cancel`);
  await work();
  expect((await user.get(location)).text).toContain("Drafting was cancelled");
});

test("codes that only stand for several things together are each asked about", () => {
  const codes = ["D", "EIR", "IRL"].map((value) => ({ type: "string", value }));
  const claim = {
    kind: "values",
    table: "sites",
    column: "land",
    distinct: 3,
    stored: codes.map((code) => ({ ...code, rows: 1 })),
    needed: [{ values: codes, meaning: "Germany and Ireland" }],
  };
  const { rows } = kindOf(claim).ask(claim, "'D', 'EIR' and 'IRL' together stand for Germany and Ireland.").form.list;
  expect(rows.map(({ id, known }) => [id, known])).toEqual(codes.map(({ value }) => [value, undefined]));
});

test("a gap can be drafted for until its fix waits or is applied, and again once that is reverted", async () => {
  const workspace = await observatory();
  const { id: run } = await runQuestions(workspace, [CLEAR]);
  const { user } = await siteOn(workspace);
  const offered = async () => [
    (await draftableGaps(workspace, run)).length,
    buttonsOn(await user.get(`/runs/${run}`)).includes("Draft fixes"),
  ];
  expect(await offered()).toEqual([1, true]);
  const [{ id }] = (await healRun(workspace)).proposals;
  expect(await offered()).toEqual([0, false]);
  await approve(workspace, id);
  expect(await offered()).toEqual([0, false]);
  await revert(workspace, id, "Only a test");
  expect(await offered()).toEqual([1, true]);
  expect((await user.get(`/review/${id}`)).text).toMatch(
    /Reverted Only a test.*While it stood PASSED tester approved it.*How many exposures had a clear sky\? pass/,
  );
});

test.each([
  ["rejected", (workspace, id) => reject(workspace, id, "We keep the name")],
  ["reverted", (workspace, id) => approve(workspace, id).then(() => revert(workspace, id, "We keep the name"))],
])("the catalog's edits for a rename go with its review when that is %s", async (status, end) => {
  const catalog = { terms: [{ name: "Long exposure", definition: "One where `exposures.span > 1000`." }] };
  const workspace = await observatory({ catalog });
  const { proposal, followUp } = await reviewMigration(
    workspace,
    "ALTER TABLE exposures RENAME COLUMN span TO seconds",
  );
  const other = await reviewMigration(workspace, "ALTER TABLE exposures RENAME COLUMN span TO length");
  await end(workspace, proposal);
  expect(await workspace.proposals.get(followUp)).toMatchObject({
    status: "rejected",
    reason: `It went with ${proposal}, which was ${status}: We keep the name`,
  });
  expect((await workspace.proposals.open()).map(({ id }) => id)).toEqual([other.proposal, other.followUp]);
});
