import { expect, test } from "vitest";
import { amendMemory } from "../../src/app/review/memory.js";
import { readPage } from "../../src/core/page.js";
import { audit } from "../../src/store/audit.js";
import { apiClient } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { CLEAR, clearFrom, SPAN } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { invitationOf, LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

const suiteFile = (...questions) => new File([JSON.stringify(questions)], "night.json");
const eventsIn = ({ html }) => html.match(/<p class="when">/g)?.length ?? 0;

/** The operator's workspace, with one run healed, and a reviewer in it. */
async function reviewing(questions, setup) {
  const served = await openSite(setup);
  const [owner, reviewer] = [await served.operator(), await served.member("ana@example.com")];
  await reviewer.submit(await invitationOf(owner));
  const suite = idIn(await owner.submit("/suites", { file: suiteFile(...questions) }), "s");
  const run = () => owner.submit(`/suites/${suite}/run`);
  await owner.submit(`${(await run()).path}/heal`);
  const drafts = await served.site.project.proposals.open();
  const pathOf = (column) => `/review/${drafts.find(({ gap }) => gap.column === column).id}`;
  return { ...served, owner, reviewer, run, pathOf };
}

async function decide(user, path, action, fields) {
  return user.submit(`${path}/${action}`, { digest: digestIn(await user.get(path)), ...fields });
}

test("the chart keeps a write's mark after its revert, and the audit log says what, who and why", async () => {
  const { owner, reviewer, run, pathOf } = await reviewing([CLEAR]);
  const marks = async () =>
    [...(await owner.get("/")).html.matchAll(/x="([\d.]+)%"[^>]*>([+−]\d)</g)].map((m) => m.slice(1));
  await decide(reviewer, pathOf("sky"), "approve");
  await run();
  const [applied] = await marks();
  await owner.submit(`${pathOf("sky")}/revert`, { reason: "Only <b>half</b> the values" });
  expect(await marks()).toEqual([applied, [expect.not.stringMatching(applied[0]), "−1"]]);

  expect((await owner.get("/")).text).toContain("1 fix reverted since");

  const reverts = await reviewer.get("/audit?kind=reverts&table=exposures&search=HALF");
  expect(reverts.text).toMatch(/tester .* reverted exposures\.sky Possible values, .* Why: Only &lt;b&gt;half/);
  const own = await owner.get("/audit?person=ana@example.com&kind=approvals");
  expect([eventsIn(reverts), eventsIn(own)]).toEqual([2, 2]);
  expect((await owner.get("/audit?search=nothing+like+it")).text).toContain("No event matches");
});

test("a reviewer's change to a lesson reaches the waiting draft, which names them, and a late form is refused", async () => {
  const { site, owner, reviewer, pathOf } = await reviewing([CLEAR]);
  const [first, second] = ["Capitalised, as in 'Clear'.", "Spelt 'Clear', 'Cloudy' or 'Hazy'."];
  await decide(owner, pathOf("sky"), "reject", { reason: "Not a catalog problem" });
  const entry = idIn(await reviewer.get("/memory"), "m");
  expect((await reviewer.get(pathOf("sky"))).text).toContain(`tester's reason "Not a catalog problem" (${entry})`);
  const freed = await owner.submit(`/memory/${entry}/edit`, { reason: "Clumsy", wording: first, revision: "0" });
  expect(freed.text).toMatch(new RegExp(`${entry} .*exposures.sky is no longer muted.*in the words of tester`));

  const late = await reviewer.submit(`/memory/${entry}/edit`, {
    reason: "Not a catalog problem",
    wording: second,
    revision: "0",
  });
  expect([late.status, late.text]).toEqual([422, expect.stringMatching(/has changed since you opened it.*Spelt/)]);
  const edited = await reviewer.submit(`/memory/${entry}/edit`, { reason: "Clumsy", wording: second });
  expect(edited.text).toMatch(/was made again.*tester rejected it Clumsy Wording by ana@example.com Spelt/);
  expect((await owner.get(`/review/${idIn(await owner.get("/review"), "p")}`)).text).toMatch(
    /Spelt .*Written by ana@example.com/,
  );
  // A retired lesson is still shown to whoever follows a link to it.
  expect((await reviewer.submit(`/memory/${entry}/status`, { status: "retired" })).text).toMatch(
    /retired .*Possible values.*This lesson had no part in it.*Restore/,
  );

  // A question that is behind says so too, and its button brings the draft.
  await reviewer.submit(`/memory/${entry}/edit`, { reason: "Clumsy", wording: "" });
  await reviewer.submit(`/memory/${entry}/status`, { status: "active" });
  await amendMemory(site.project, entry, { wording: first });
  const asking = await reviewer.get(`/review/${idIn(await reviewer.get("/review"), "p")}`);
  expect(asking.text).toMatch(/What should the description.*The memory has changed.*Draft it again/);
  expect((await reviewer.submit(`${asking.path}/redraft`)).text).toMatch(/Capitalised.*Written by tester/);
  await decide(reviewer, `/review/${idIn(await reviewer.get("/review"), "p")}`, "reject", { reason: "Too terse" });
  // The later word on a gap is the one that the summary quotes.
  expect((await owner.get("/memory")).text).toMatch(
    /in force\. exposures.sky: Too terse In force 2.*Rejected or reverted 1/,
  );
});

test("invitations, members, tokens, connections and deleted suites are recorded, and no secret is", async () => {
  const { site, member, operator } = await openSite({ settings: LOOPBACK_ALLOWED, filled: false });
  const [owner, reviewer] = [await member("own@example.com"), await member("ana@example.com")];
  const model = await serve(() => openai.reply({}));
  const link = await invitationOf(owner);
  await reviewer.submit(link);
  const token = /mm_[\w-]+/.exec((await reviewer.submit("/account/tokens", { name: "Nightly" })).html)[0];
  for (const key of ["first-secret-key", "second-secret-key", ""])
    await owner.submit("/settings/model", { provider: "openai", name: "fake-1", baseUrl: `${model.url}/v1`, key });
  await owner.submit("/incidents/webhook", { webhook: `${model.url}/hooks/secret-path` });
  await owner.submit("/settings/upload", { files: new File(["sky\nClear\n"], "exposures.csv") });
  const suite = idIn(await owner.submit("/suites", { file: suiteFile(CLEAR) }), "s");
  await owner.submit(`/suites/${suite}/delete`);
  expect(eventsIn(await owner.get("/audit?kind=connections"))).toBe(4);
  expect((await reviewer.get("/audit")).text).not.toContain("fake-1");
  expect(eventsIn(await reviewer.get("/audit?kind=connections"))).toBe(0);
  await invitationOf(owner);
  await owner.submit("/settings/remove");
  const { id: account } = await site.db
    .selectFrom("accounts")
    .select("id")
    .where("email", "=", "ana@example.com")
    .executeTakeFirst();
  await owner.submit("/settings/remove", { account });

  const rows = await site.db.selectFrom("audit").selectAll().orderBy("number").execute();
  expect(rows.map(({ actor, action, target }) => `${actor.split("@")[0]} ${action} ${target}`)).toEqual([
    `own invitation-made ${rows[0].target}`,
    `ana invitation-accepted ${rows[0].target}`,
    "ana token-made Nightly",
    "own connection-changed Model",
    "own connection-changed Model",
    "own connection-changed Webhook",
    "own connection-changed Warehouse",
    "own catalog-synced The warehouse's schema",
    "own suite-deleted night",
    `own invitation-made ${rows[9].target}`,
    `own invitation-withdrawn ${rows[9].target}`,
    "own member-removed ana@example.com",
    "own token-revoked Nightly",
  ]);
  for (const secret of ["secret-key", "secret-path", token, link.split("/").at(-1)])
    expect(JSON.stringify(rows)).not.toContain(secret);

  const { json } = cli(site.project.place.dir, { METAMEND_USER: "ben" });
  await json("tokens", "revoke", (await json("tokens", "create", "Deploys", "--scope", "run")).value.id);
  expect((await (await operator()).get("/audit")).text).toMatch(
    /ben .* token-revoked Deploys ben .* token-made Deploys It may read and run/,
  );
});

test("a page past the end of a list is its last page, but in the API, where it is empty", async () => {
  const { site, address, operator } = await openSite({ jobs: false, filled: false });
  const { store, place } = site.project;
  for (let i = 0; i < 51; i++) await audit(store, { actor: "tester", action: "suite-deleted", target: `Suite ${i}` });
  const user = await operator();
  const last = await user.get("/audit?page=99");
  expect([eventsIn(last), last.text]).toEqual([1, expect.stringMatching(/Suite 0 Previous Page 2/)]);
  await user.submit("/suites", { file: suiteFile(CLEAR) });
  expect((await user.get("/suites?page=99")).text).toContain("night");
  const { secret } = (await cli(place.dir).json("tokens", "create", "Reader")).value;
  expect((await apiClient(address, secret).call("/suites?page=2")).body).toMatchObject({ items: [], more: false });
});

test.each([
  [0, 1],
  [50, 1],
  [51, 2],
  [5000, 100],
])("the last page of %i items is page %i", async (length, number) => {
  const all = Array.from({ length });
  const page = await readPage(1e6, (offset, limit) => all.slice(offset, offset + limit));
  expect(page).toMatchObject({ number, more: false });
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("a model drafts again with the reason, follows an edit of it, and the memory tells what came of that", {
    timeout: 300_000,
  }, async () => {
    let isDown = false;
    const prompts = [];
    const model = await serve(({ body: { messages } }) => {
      const prompt = messages[1].content;
      prompts.push(prompt);
      if (isDown) return { status: 500, body: {} };
      const text = prompt.includes("description of exposures.span")
        ? "In seconds."
        : prompt.includes("Keep it to one example")
          ? "Capitalised, as in 'Clear'."
          : prompt.includes("Start with the weather")
            ? "The weather: 'Clear', 'Cloudy' or 'Hazy'."
            : prompt.includes("Reads like a dump")
              ? "One of 'Clear', 'Cloudy' or 'Hazy'."
              : "'Clear', 'Cloudy', 'Hazy'.";
      return openai.reply({ text, reasoning: "The probe shows it.", confidence: 0.85 });
    });
    const agent = await serve(({ body: { question, context } }) => ({
      body: { sql: question === CLEAR.question ? clearFrom(context) : "SELECT SUM(span) FROM exposures" },
    }));
    const settings = { model: openai.spec, agent: { url: agent.url }, limits: { modelRetries: 0, drafts: 1 } };
    const { address, owner, reviewer, run, pathOf } = await reviewing([CLEAR, SPAN], {
      settings,
      env: openai.env(model.url),
    });
    const page = await openPage(address);
    await page.context().addCookies([...reviewer.cookies].map(([name, value]) => ({ name, value, url: address })));
    const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
    const shows = (text) => page.getByText(text).first().waitFor();
    const main = () => page.locator("main").innerText();
    const amend = async (reason) => {
      await page.getByText("Edit", { exact: true }).click();
      await page.getByLabel("Reason", { exact: true }).fill(reason);
      await click("Save");
    };

    await page.goto(pathOf("sky"));
    await page.getByText("Reject", { exact: false }).first().click();
    await page.getByLabel("Reason", { exact: true }).fill("Reads like a dump");
    await click("Reject with this reason");
    await click("Draft it again");
    await shows("One of 'Clear'");
    expect(prompts.at(-1)).toMatch(/was turned down: Reads like a dump/);
    expect(await main()).toMatch(/Memory\s+Reads like a dump · ana@example.com/);

    await click("Reads like a dump", "link");
    await amend("Start with the weather");
    await shows("The draft for exposures.sky was made again");
    expect(await main()).toMatch(/too early to say.*Next, Metamend drafted\s+The weather: .*It waits for review/s);

    isDown = true;
    await amend("Keep it to one example");
    await shows("has not followed the memory");
    await inspect(page, "memory-behind");
    await click("The weather:", "link");
    await shows("The memory has changed since this was drafted");
    await inspect(page, "proposal-behind");
    expect((await owner.get("/review")).text).toContain("memory changed");
    isDown = false;
    await click("Draft it again");
    await shows("Capitalised, as in");
    expect(await main()).not.toContain("The memory has changed");
    await click("Approve and write");
    await shows(/^PASSED$/);
    const receipt = new URL(page.url()).pathname;

    await decide(owner, pathOf("span"), "reject", { reason: "Not a catalog problem" });
    await page.goto("/memory");
    expect(await main()).toMatch(
      /2 lessons from your reviews are in force.*Muted gaps\s+1.*Of the 1 decided, 1 was approved as drafted, and 1 was then proven/s,
    );
    expect(await page.locator(".story").last().innerText()).toMatch(
      /'Clear', 'Cloudy', 'Hazy'\..*ana@example.com rejected it\s+Keep it to one example.*Capitalised.*Approved by ana@example.com\. PASSED/s,
    );
    await inspect(page, "memory-lessons");

    await run();
    await owner.submit(`${receipt}/revert`, { reason: "The night crew uses more values" });
    await page.goto("/");
    await inspect(page, "chart-reverted");
    await page.goto("/audit");
    await inspect(page, "audit-all");
    await page.getByLabel("Kind of event").selectOption("Changes to the memory");
    await page.getByLabel("Words").fill("one example");
    await click("Filter");
    await shows("Clear");
    await expect.poll(() => page.locator(".log > li").count()).toBe(1);
    expect(await main()).toMatch(/memory-edited exposures.sky\s+The lesson: Keep it to one example\s+The reason was/);
  });
});
