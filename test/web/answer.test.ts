import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { answer } from "../../src/app/review/answer.js";
import { approve } from "../../src/app/review/decide.js";
import { kindOf } from "../../src/claims/claim.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { clientOf } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { count, textOf } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
import { openSite } from "../support/site.js";
import { digestIn, PASSWORD } from "../support/web-user.js";

const DATED = "ALTER TABLE exposures ADD taken DATE; UPDATE exposures SET taken = '2025-03-0' || id";
const REJECTED = {
  question: "How many exposures were rejected?",
  sql: count("grade = 'R'"),
  answer: count("grade = 'B'"),
};

async function asked(catalog) {
  const workspace = await observatory({ more: DATED, catalog });
  await runQuestions(workspace, [REJECTED]);
  const [draft, question, owner] = (await healRun(workspace)).proposals;
  const served = await openSite({ workspace });
  return { ...served, workspace, draft, question, owner, path: `/review/${question.id}/answer` };
}

describeWith(CHROMIUM, "in Chromium", () => {
  test("words typed while their column is tagged are kept, and the owner takes the tag off again", async () => {
    const { site, address, workspace, path } = await asked();
    const page = await openPage(address);
    await page.goto(`/operator/${await operatorLink(site)}`);
    await page.getByRole("navigation", { name: "Main" }).waitFor();
    await page.goto(path);
    await page.getByLabel("'A': what it means").fill("excellent");
    await describeIn(workspace, column("exposures.grade", { tags: ["pii"] }));
    await page.getByRole("button", { name: "Send the answer" }).click();
    await page.getByRole("alert").getByText("excellent").waitFor();
    await inspect(page, "answer-not-saved");
    await page.goto("/catalog/table?name=exposures");
    await page.getByText("Take off a mistaken tag").click();
    await page.getByLabel("Tag", { exact: true }).selectOption("pii, on grade");
    await page.getByLabel("Why, for the audit log").fill("A grade is nobody's.");
    await inspect(page, "untag");
    await page.getByRole("button", { name: "Take it off" }).click();
    await page.getByText('Took the tag "pii" off exposures.grade.').waitFor();
  });

  test("a newcomer follows a link to a form for the codes, and their answer survives a refusal and another approval", async () => {
    const { site, address, workspace, draft, question, path, operator } = await asked();
    const page = await openPage(address);
    const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
    const shows = (text) => page.getByText(text).first().waitFor();
    const box = (code) => page.getByLabel(`'${code}': what it means`);
    await page.goto(`/operator/${await operatorLink(site)}`);
    await page.getByRole("navigation", { name: "Main" }).waitFor();
    await page.goto(`/review/${question.id}`);
    expect(await page.getByLabel("Link for members").inputValue()).toBe(address + path);
    await box("A").waitFor();
    await inspect(page, "asking-codes");
    await click("Make a link for someone new");
    const link = await page.getByLabel("Link for someone new").inputValue();
    await inspect(page, "answer-invitation");

    await page.context().clearCookies();
    await page.goto(link);
    await page.getByLabel("Email").fill("knows@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await shows("Why you are asked");
    expect(await page.locator(".codes").innerText()).toMatch(
      /'A'.*3 rows\s+2025-03-01 to 2025-03-07.*'B'.*1 row\s+on 2025-03-04.*'R'.*3 rows.*rejected\s+Known already/s,
    );
    expect([await box("R").count(), await page.getByText("Make a link for someone new").count()]).toEqual([0, 0]);
    await inspect(page, "answer");
    await box("A").fill("excellent");
    await box("B").fill("ask owl@example.com");
    await page.getByLabel("In your own words").fill("Set at dawn.");
    await click("Send the answer");
    await shows("it holds a personal value");
    expect([
      await box("A").inputValue(),
      await box("B").inputValue(),
      await box("B").getAttribute("aria-invalid"),
      await page.getByLabel("In your own words").inputValue(),
    ]).toEqual(["excellent", "ask [masked]", "true", "Set at dawn."]);
    await inspect(page, "answer-refused");
    await box("B").fill("");
    await click("Send the answer");
    await shows("Thank you");
    expect(await page.locator(".sentence").innerText()).toBe("'A' means excellent. Set at dawn.");
    await inspect(page, "answer-thanks");
    await click("See what is left", "link");
    await shows("What does 'B' mean");
    expect(await box("A").count()).toBe(0);

    const steward = await operator();
    const approve = async (id) =>
      steward.submit(`/review/${id}/approve`, { digest: digestIn(await steward.get(`/review/${id}`)) });
    await approve(draft.id);
    await page.goto(link);
    await shows("This question is answered already");
    await shows("It waits for someone on the team");
    await inspect(page, "answered");
    await click("Review or reword it", "link");
    await shows("Written by knows@example.com");
    await approve(new URL(page.url()).pathname.split("/").at(-1));
    expect(await textOf(workspace, "exposures.grade")).toMatch(
      /'R' means rejected\. 'A' means excellent\. Set at dawn\.$/,
    );

    const claim = {
      kind: "time-zone",
      table: "exposures",
      column: "taken",
      hours: -6,
      sql: null,
      against: [],
      dayOnly: true,
      seen: null,
    };
    const { id: _, status: __, digest: ___, ...draftOf } = question;
    const ask = { ...question.ask, ...kindOf(claim).ask(claim, "") };
    const clock = await workspace.proposals.add(
      { ...draftOf, gap: { ...question.gap, column: "taken" }, claims: [claim], ask, evidence: [] },
      "tester",
    );
    await page.goto(`/review/${clock.id}/answer`);
    await page.getByLabel("The business day starts at 06:00").check();
    await inspect(page, "answer-choice");
    await click("Send the answer");
    await shows("The business day starts at 06:00, and not at midnight.");
  });
});

test("an empty form is refused at once, and an answer that comes second is told so and keeps its words", async () => {
  const { operator, path, draft } = await asked();
  const user = await operator();
  expect(await user.post(path, { "box:A": " " })).toMatchObject({
    status: 422,
    text: expect.stringContaining("Answer at least one part"),
  });
  expect((await user.submit(path, { text: "'A' means excellent." })).text).toMatch(/Thank you.*'A' means excellent\./);
  expect(await user.submit(path, { "box:B": "fair" })).toMatchObject({
    status: 409,
    text: expect.stringMatching(/answered already.*was not saved.*'B' fair.*'A' means excellent\./),
  });
  expect((await user.send(`/review/${draft.id}/answer`)).location).toBe(`/review/${draft.id}`);
});

test("the form shows what the catalog has learnt since, and no value of a column that has become personal", async () => {
  const { operator, workspace, path, question } = await asked();
  const user = await operator();
  await describeIn(workspace, column("exposures.grade", "'A' = excellent"));
  const { html, text } = await user.get(path);
  expect([html.match(/name="box:\w"/g), text]).toEqual([
    ['name="box:B"'],
    expect.stringContaining("excellent Known already"),
  ]);
  await describeIn(workspace, column("exposures.grade", { description: "A letter.", tags: ["pii"] }));
  for (const own of [path, `/review/${question.id}`]) {
    const page = await user.get(own);
    expect([page.text.includes("marked as personal"), /'[AB]'/.test(page.text)], own).toEqual([true, false]);
  }
});

test("an answer to a form whose column became personal meanwhile is refused, and its words are kept", async () => {
  const { operator, workspace, path, question } = await asked();
  const user = await operator();
  const before = await workspace.proposals.list();
  await describeIn(workspace, column("exposures.grade", { tags: ["pii"] }));
  const { text, html, status } = await user.submit(path, { "box:A": "excellent", text: "Set at dawn." });
  expect(text).toMatch(/Nothing was saved.*You had typed Box 1 excellent.*Set at dawn\. This column is personal now/);
  expect([status, html.includes("box:A")]).toEqual([422, false]);
  await expect(answer(workspace, question.id, { boxes: { A: "excellent" } })).rejects.toThrow("is personal now");
  expect(await workspace.proposals.list()).toEqual(before);
  expect((await user.submit(path, { text: "Set at dawn." })).text).toContain("Thank you");
});

test("a refusal that comes from the job keeps the words of boxes that have gone since", async () => {
  const { operator, workspace, path } = await asked();
  const user = await operator();
  const refused = await user.submit(path, { "box:A": "the best of the owl@example.com" });
  expect(refused.text).not.toContain("Nothing was saved");
  await describeIn(workspace, column("exposures.grade", { tags: ["pii"] }));
  expect((await user.get(refused.path)).text).toMatch(
    /Nothing was saved.*it holds a personal value.*Box 1 the best of/,
  );
});

test("a question that was stored with no form takes free words, and one about an owner takes a choice", async () => {
  const { operator, workspace, path, question, owner } = await asked({
    tables: [{ name: "domes", owners: ["science"] }],
  });
  const { body } = await workspace.store.select("proposals", { id: question.id }).select("body").executeTakeFirst();
  const old = JSON.stringify(JSON.parse(body), (key, value) => (key === "form" ? undefined : value));
  await workspace.store.update("proposals", { id: question.id }, { body: old });
  const user = await operator();
  expect((await user.get(path)).html).not.toContain('name="box:');
  expect((await user.submit(path, { text: "'B' means fair." })).text).toMatch(/Thank you.*'B' means fair\./);
  expect((await user.get(`/review/${owner.id}/answer`)).html).toContain('<option value="science"');
  expect((await user.submit(`/review/${owner.id}/answer`, { owner: "science" })).text).toContain(
    "science owns exposures.",
  );
});

test("the API gives a question's form, and takes its boxes", async () => {
  const { operator, question, draft } = await asked();
  const { call, finish } = await clientOf(await operator(), "decide");
  const send = (id, boxes) => call(`/proposals/${id}/answer`, { boxes });
  expect((await call(`/proposals/${question.id}`)).body.ask.form.list.rows).toMatchObject([
    { id: "A", count: 3 },
    { id: "B", count: 1 },
    { id: "R", known: { meaning: "rejected" } },
  ]);
  expect([(await send(question.id, { Z: "lost" })).status, (await send(draft.id, { A: "a" })).status]).toEqual([
    400, 409,
  ]);
  expect((await finish(await send(question.id, { A: "excellent" }))).status).toBe("done");
  expect((await call("/proposals?status=pending")).body.items[0].changes[0].after).toBe("'A' means excellent.");
});

test("a question about an owner takes a name that the catalog lacks, and keeps one that is refused", async () => {
  const { operator, workspace, owner } = await asked({ tables: [{ name: "domes", owners: ["science"] }] });
  const [user, path] = [await operator(), `/review/${owner.id}/answer`];
  expect((await user.submit(path, { "new-owner": "???" })).html).toMatch(
    /name="new-owner"[^>]*value="\?\?\?".*Name a person or a team/s,
  );
  expect((await user.submit(path, { owner: "science", "new-owner": " Night  crew " })).text).toContain(
    "Night crew owns exposures.",
  );
  await approve(workspace, (await workspace.proposals.list(["pending"])).find(({ author }) => author).id);
  expect((await workspace.catalog.read()).tables.find(({ name }) => name === "exposures").owners).toEqual([
    "Night crew",
  ]);
});
