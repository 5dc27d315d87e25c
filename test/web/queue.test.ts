import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { reject } from "../../src/app/review/decide.js";
import { ownersNamedLike } from "../../src/app/review/queue.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { CLEAR, count, healed, SPAN, textOf, VALUES } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { openSite } from "../support/site.js";

const VISIBLE = "SELECT COUNT(*) FROM bands WHERE label = 'Visible'";
const BOTH = {
  question: "How many exposures had a hazy sky at the la silla site?",
  sql: "SELECT COUNT(*) FROM exposures e JOIN domes d ON d.id = e.dome_id WHERE e.sky = 'Hazy' AND d.site = 'La Silla'",
};
const QUESTIONS = [
  { question: "How many bands have the label visible?", sql: VISIBLE },
  SPAN,
  CLEAR,
  BOTH,
  { question: "How many exposures were rejected?", sql: count("grade = 'R'") },
];

/** Right about each value that its context spells, and about the unit once that is given. */
function agent({ question, context }) {
  const { sql } = QUESTIONS.find((own) => own.question === question);
  if (question === SPAN.question) return /seconds/.test(context) ? sql : sql.replace(" / 60", "");
  if (sql.includes("grade")) return count("grade = 'rejected'");
  return sql.replace(/'[^']+'/g, (value) => (context.includes(value) ? value : value.toLowerCase()));
}

async function queue() {
  const tables = [
    { name: "exposures", owners: ["Night Crew"] },
    { name: "domes", owners: ["tester@example.com"] },
    { name: "bands", owners: ["Optics"] },
  ];
  const { workspace, proposals } = await healed({ questions: QUESTIONS, agent, catalog: { tables } });
  const draftFor = (name) => proposals.find(({ gap, ask }) => gap.column === name && !ask);
  return { workspace, draftFor, ...(await openSite({ workspace })) };
}

const titlesOn = ({ html }) => [...html.matchAll(/class="title"[^>]*>([^<]+)/g)].map(([, title]) => title);

test.each([
  ["ana.lima@example.com", ["Ana Lima", "ana_lima", "@ana.lima", "Ana.Lima@Example.com"]],
  ["ana", ["Ana", "ana@example.com"]],
])("%s is taken for the owners that go by that name", (person, expected) => {
  const owners = [
    "Ana Lima",
    "ana_lima",
    "@ana.lima",
    "Ana.Lima@Example.com",
    "ana.lima@other.org",
    "Ana",
    "ana@example.com",
  ];
  expect(ownersNamedLike(person, owners)).toEqual(expected);
});

test("the queue is ordered and filtered, and of several approvals each stands or falls by its own seal", async () => {
  const { workspace, draftFor, operator } = await queue();
  const user = await operator();
  const listed = async (query) => titlesOn(await user.get(`/review?${query}`));
  expect(await listed("")).toEqual([
    "exposures.sky",
    "domes.site",
    "bands.label",
    "exposures.span",
    "exposures.grade",
    "exposures.grade",
  ]);
  expect(await listed("owner=optics")).toEqual(["bands.label"]);
  expect(await listed("table=exposures&kind=undocumented-unit")).toEqual(["exposures.span"]);
  expect(await listed("kind=question")).toEqual(["exposures.grade"]);
  expect(await listed("mine=1")).toEqual(["domes.site"]);
  await user.submit("/review/mine", { "owner-0": "Optics", "owner-2": "tester@example.com" });
  expect(await listed("mine=1")).toEqual(["bands.label", "domes.site"]);
  expect((await user.send(`/review/${draftFor("label").id}/next?mine=1`)).location).toBe(
    `/review/${draftFor("site").id}?mine=1`,
  );

  const [sky, site, label, span] = ["sky", "site", "label", "span"].map(draftFor);
  const { proposal: rival } = await propose(workspace, "exposures.sky", { text: "As the night log has it." });
  await reject(workspace, label.id, "The fact is wrong");
  const ticked = [sky, site, label, rival, { ...span, digest: sky.digest }];
  const page = await user.submit(
    "/review/approve",
    Object.fromEntries(ticked.map(({ id, digest }) => [`digest-${id}`, digest])),
  );
  expect(page.text).toMatch(
    /bands\.label was not approved.*already rejected.*exposures\.sky was not approved.*the same text.*exposures\.span was not approved.*not what was sealed/,
  );
  const now = await Promise.all(ticked.map(({ id }) => workspace.proposals.get(id)));
  expect(now.map(({ status, proof }) => proof?.outcome ?? status)).toEqual([
    "PASSED",
    "PASSED",
    "rejected",
    "pending",
    "pending",
  ]);
  expect((await user.post("/review/approve")).text).toContain("Tick the proposals");
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("typing decides nothing, and proposals that work together are approved together", async () => {
    const { workspace, site, address } = await queue();
    const page = await openPage(address);
    await page.goto(`/operator/${await operatorLink(site)}`);
    await page.getByRole("navigation", { name: "Main" }).waitFor();
    const waiting = await workspace.proposals.open();

    const asking = `${address}/review/${waiting.find(({ ask }) => ask).id}`;
    await page.goto(asking);
    await page.keyboard.press("e");
    await page.keyboard.type("Saved as grams");
    expect(await page.evaluate(() => document.activeElement.value)).toBe("Saved as grams");
    await page.goto(`/review/${waiting[0].id}`);
    await page.keyboard.type("a sane answer");
    expect(await page.getByLabel("The text to add").inputValue()).toContain(" answer");
    await inspect(page, "stray-typing");
    expect([page.url(), await workspace.proposals.open()]).toEqual([`${address}/review/${waiting[0].id}`, waiting]);

    await page.goto("/review?mine=1");
    await page.getByText("Change that").click();
    await inspect(page, "queue-mine");
    await page.goto("/review");
    const group = page.locator(".together");
    expect(await group.getByRole("link").allTextContents()).toEqual(["exposures.sky", "domes.site"]);
    expect(await group.innerText()).toContain(VALUES);
    for (const box of await group.getByRole("checkbox").all()) await box.check();
    await inspect(page, "queue");
    await page.getByRole("button", { name: "Approve those ticked" }).click();
    await page.getByText("What became of those that you approved").waitFor();
    expect([await page.getByText("PASSED").count(), await textOf(workspace, "exposures.sky")]).toEqual([2, VALUES]);
    await inspect(page, "queue-approved");
  });
});
