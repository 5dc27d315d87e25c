import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { propose } from "../../src/app/healing/propose.js";
import { answer, answerAndTry } from "../../src/app/review/answer.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { auditLog, viewMemory } from "../../src/app/review/memory.js";
import { offers } from "../../src/app/review/offers.js";
import { redraft } from "../../src/app/review/revise.js";
import { inviteReviewer } from "../../src/server/people.js";
import { cli } from "../support/cli.js";
import { count, textOf } from "../support/healing.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { openSite } from "../support/site.js";

const REJECTED = {
  question: "How many exposures were rejected?",
  sql: count("grade = 'R'"),
  answer: count("grade = 'B'"),
};

async function asked(more) {
  const workspace = await observatory({ more });
  await runQuestions(workspace, [REJECTED]);
  const [draft, question] = (await healRun(workspace)).proposals;
  const asking = () => workspace.proposals.list(["asking"]);
  return { workspace, draft, question, asking, says: async () => (await asking()).map(({ ask }) => ask.question) };
}

const meaningOf = (codes) => [expect.stringMatching(`^What do(es)? ${codes} mean`)];

test("a rejected answer opens its question again, with the reason, at each link that was sent", async () => {
  const { workspace, draft, question, asking, says } = await asked();
  await approve(workspace, draft.id);
  await approve(workspace, (await answer(workspace, question.id, { boxes: { A: "excellent" } })).id);
  const [rest] = await asking();
  const wrong = await answer(workspace, rest.id, { boxes: { B: "broken" } });
  await reject(workspace, wrong.id, "The fact is wrong");
  const [again] = await asking();
  await healRun(workspace);
  expect([await asking(), await says()]).toMatchObject([[{ id: again.id }], meaningOf("'B'")]);

  const user = await (await openSite({ workspace })).operator();
  const page = await user.get(`/review/${rest.id}/answer`);
  expect(page.text).toMatch(/turned down “'B' means broken\.” tester said: The fact is wrong/);
  expect(page.html.match(/name="box:\w"/g)).toEqual(['name="box:B"']);
  expect((await user.get(`/review/${question.id}/answer`)).html).toContain(`/review/${again.id}/answer`);
  const receipt = (await user.get(`/review/${wrong.id}`)).text;
  expect([receipt.includes("asked again"), receipt.includes("has been closed")]).toEqual([true, false]);
  await approve(workspace, (await answer(workspace, again.id, { boxes: { B: "fair" } })).id);
  await healRun(workspace);
  expect(await says()).toEqual([]);
});

test("one question holds all that is open, and nothing that an answer waits to say", async () => {
  const { workspace, question, asking, says } = await asked();
  const give = async (boxes) => answer(workspace, (await asking())[0].id, { boxes });
  const first = await answer(workspace, question.id, { boxes: { A: "awful" } });
  await approve(workspace, first.id);
  await revert(workspace, first.id, "It is the other way round");
  expect(await says()).toEqual(meaningOf("'A' and 'B'"));
  const [a, b] = [await give({ A: "average" }), await give({ B: "bad" })];
  await reject(workspace, a.id, "The fact is wrong");
  expect(await says()).toEqual(meaningOf("'A'"));
  await give({ A: "excellent" });
  expect(await says()).toEqual([]);
  await reject(workspace, b.id, "The fact is wrong");
  expect(await says()).toEqual(meaningOf("'B'"));
});

const FAIR = { question: "How many exposures were fair?", sql: count("grade = 'B'"), answer: count("grade = 'F'") };

test.each([
  [
    "a draft that was turned down had its code",
    reject,
    { boxes: { R: "spoilt" } },
    { A: "fine", B: "fair", C: "dim" },
    "R",
  ],
  [
    "the later answer names its code in passing",
    approve,
    { boxes: { A: "fine" } },
    { B: "worse than 'A' but usable" },
    "AC",
  ],
  ["a later round asked for the rest", approve, { text: "'A' means fine." }, { C: "dim" }, "AB"],
])("a reverted answer is asked again while a later one waits, where %s", async (_, decide, first, boxes, open) => {
  const { workspace, draft, question, asking } = await asked("UPDATE exposures SET grade = 'C' WHERE id = 1");
  await decide(workspace, draft.id, decide === reject ? "The fact is wrong" : undefined);
  const { id } = await answer(workspace, question.id, first);
  await approve(workspace, id);
  if (first.text) await runQuestions(workspace, [FAIR]).then(() => healRun(workspace));
  await answer(workspace, (await asking())[0].id, { boxes });
  await revert(workspace, id);
  const page = await (await (await openSite({ workspace })).operator()).get(`/review/${question.id}/answer`);
  expect([...page.html.matchAll(/name="box:(\w)"/g)].map(([, code]) => code).join("")).toBe(open);
  const [again, ...more] = await asking();
  expect([more, page.html]).toEqual([[], expect.stringContaining(`action="/review/${again.id}/answer"`)]);
  const waiting = (await workspace.proposals.list(["pending"])).find(({ author }) => author);
  expect((await offers(workspace, waiting)).approve).toBe(true);
  await reject(workspace, waiting.id, "The fact is wrong");
  for (const one of await workspace.proposals.list())
    if ((await offers(workspace, one)).redraft)
      expect(["asking", "pending"]).toContain((await redraft(workspace, one.id)).proposal.status);
});

test("an answer that others have made up for offers no redraft, and says why", async () => {
  const { workspace, draft, question, says } = await asked();
  await approve(workspace, draft.id);
  const { id } = await answer(workspace, question.id, { boxes: { A: "excellent", B: "fair" } });
  await approve(workspace, id);
  const own = await propose(workspace, "exposures.grade", { text: "'A' means best. 'B' means second best." });
  await approve(workspace, own.proposal.id);
  const { redraft: isOffered, noRedraft } = await offers(workspace, await revert(workspace, id));
  expect([isOffered, noRedraft?.problem, await says()]).toEqual([
    false,
    expect.stringContaining("Nothing is left"),
    [],
  ]);
  await revert(workspace, own.proposal.id);
  expect(await says()).toEqual(meaningOf("'A' and 'B'"));
});

test("a reason that mutes leaves the question closed, and a partial answer is not said to have closed it", async () => {
  const { workspace, question, asking, says } = await asked();
  await approve(workspace, (await answer(workspace, question.id, { boxes: { A: "excellent" } })).id);
  const { id } = await answer(workspace, (await asking())[0].id, { boxes: { B: "fair" } });
  const rejected = await reject(workspace, id, "Not a catalog problem");
  await healRun(workspace);
  expect([await says(), (await offers(workspace, rejected)).noRedraft.problem]).toEqual([
    [],
    expect.stringContaining("muted"),
  ]);
});

test("an answer is logged as one, and still waits after it is moved onto a newer text", async () => {
  const { workspace, draft, question } = await asked();
  await answer(workspace, question.id, { boxes: { A: "excellent" } });
  const log = await auditLog(workspace, undefined, 3);
  expect(log.filter(({ action }) => action !== "drafted")).toMatchObject([
    { action: "answered", subject: question.id, text: "'A' means excellent." },
  ]);
  await approve(workspace, draft.id);
  expect((await viewMemory(workspace, {})).lessons).toMatchObject([
    { next: { status: "pending", author: "tester" }, nextFate: "waiting" },
  ]);
});

test("a trial that passes on both sides says so everywhere, with no warning, and is stored as before", async () => {
  const { workspace, draft, question } = await asked();
  await approve(workspace, draft.id);
  const { id, trial } = (await answerAndTry(workspace, question.id, { boxes: { A: "excellent", B: "fair" } })).proposal;
  const all = { passed: 4, tries: 4 };
  const passing = { ...trial, outcome: "ineffective", before: all, after: all };
  await workspace.proposals.refresh(await workspace.proposals.get(id), { trial: { ...TRIED, ...passing } });
  const [user, { run, json }] = [await (await openSite({ workspace })).operator(), cli(workspace.place.dir)];
  const own = [(await user.get(`/review/${id}`)).text, (await run("proposals", id)).out];
  for (const text of [...own, (await user.get("/review")).text, (await run("proposals")).out])
    expect([text.includes("passes either way"), /ineffective|Its trial was/.test(text)], text).toEqual([true, false]);
  for (const text of own) expect(text).toContain("pass without it too, and it breaks none.");
  expect((await json("proposals", id)).value.trial.outcome).toBe("ineffective");
});

const NONE = { passed: 0, tries: 0 };
const TRIED = {
  ...{ otherBlocked: NONE, paraphrases: NONE, others: { affected: 0, tried: 0, broken: [] }, together: [] },
  ...{ checked: true, complete: true, draft: 1, drafts: 1, agent: "baseline", model: null, at: "2026-01-01T00:00:00Z" },
};

test("a person's example or meaning may hold a plain number that is also an answer, and a leak may not", async () => {
  const workspace = await observatory();
  const failing = (question, sql) => ({ question, sql, answer: "SELECT 0" });
  await runQuestions(workspace, [
    failing("How many frames were lost indoors?", "SELECT SUM(lost) FROM exposures WHERE grade <> 'Z' AND span > 0"),
    failing("What is the whole span?", "SELECT SUM(span) FROM exposures WHERE grade <> 'Z'"),
  ]);
  const taken = (name, text) =>
    propose(workspace, `exposures.${name}`, { text }).then(
      () => true,
      ({ problem }) => problem,
    );
  for (const [name, text] of [
    ["span", "1600 means 16%."],
    ["span", "In hundredths: 16% is stored as 1600."],
    ["grade", "'A' means taken within 16 minutes."],
  ])
    expect(await taken(name, text), text).toBe(true);
  for (const [name, text] of [
    ["span", "In all, 16 were lost."],
    ["span", "So 16 is the number that were lost."],
    ["grade", "'A' means good, and 16 were lost."],
    ["grade", "'A' means part of the 7320 in all."],
  ])
    expect(await taken(name, text), text).toContain("the answer to a question");
  expect(await taken("sky", "We call them 'ghost nights'.")).toContain('write "ghost nights" in double quotes');
  expect(await taken("sky", 'We call them "ghost nights".')).toBe(true);
});

test("a question after a rejected draft shows that draft, and its invitation says that a question waits", async () => {
  const { workspace, draft } = await asked();
  await reject(workspace, draft.id, "It is badly worded");
  const { id } = (await healRun(workspace)).proposals.find(({ gap }) => gap.rule === draft.gap.rule);
  const { operator, address } = await openSite({ workspace });
  expect((await (await operator()).get(`/review/${id}/answer`)).text).toContain(`“${draft.wording.text}”`);
  expect((await cli(workspace.place.dir).run("proposals", id)).out).toMatch(/Turned down .*'R' means/s);
  const link = `${address}/invitations/${await inviteReviewer(workspace.store, "tester")}`;
  const says = async (url) => (await (await fetch(url)).text()).includes("A colleague has a question for you");
  expect([await says(`${link}?next=/review/${id}/answer`), await says(link)]).toEqual([true, false]);
});

test("a table's page corrects a description, from today's text, and keeps a refused correction", async () => {
  const workspace = await observatory({
    more: "CREATE TABLE maintenance_tickets (id INTEGER)",
    catalog: column("exposures.lost", "Between 1 and 4."),
  });
  const user = await (await openSite({ workspace })).operator();
  expect((await user.get("/catalog/table?name=maintenance_tickets")).html).toContain("maintenance_<wbr>tickets</h1>");
  expect((await user.get("/catalog/table?name=exposures")).html).toContain("correct=lost#propose");
  expect((await user.get("/catalog/table?name=exposures&correct=lost")).html).toContain("Between 1 and 4.</textarea>");
  const send = (text) => user.submit("/catalog/propose", { table: "exposures", column: "lost", replace: "1", text });
  expect((await send("Ask owl@example.com.")).html).toMatch(/name="replace".*\nAsk \[masked\]\.<\/textarea>/s);
  expect((await send("")).html).toMatch(/name="replace".*\n<\/textarea>/s);
  await send("Between 0 and 5.");
  await approve(workspace, (await workspace.proposals.open())[0].id);
  expect(await textOf(workspace, "exposures.lost")).toBe("Between 0 and 5.");
});
