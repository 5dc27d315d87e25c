import { expect, test } from "vitest";
import { answer } from "../../src/app/review/answer.js";
import { approve } from "../../src/app/review/decide.js";
import { offers } from "../../src/app/review/offers.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { learn } from "../../src/app/upkeep/learn.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { APIARY, logOf } from "../support/apiary.js";
import { cli } from "../support/cli.js";
import { textOf } from "../support/healing.js";
import { column, describeIn, observatory } from "../support/observatory.js";

const CURRENT = "SELECT SUM(eggs) FROM queens WHERE gen = 0";
const SPLIT = ["SELECT SUM(eggs) / 10 AS total FROM queens", "SELECT AVG(eggs) / 100 AS mean FROM queens"];
const TEXT = "queens keeps several rows per colony_id. The current one is the row where `queens.gen = 0`.";

async function learned(statements = [CURRENT]) {
  const workspace = await observatory({ more: APIARY });
  const again = () => learn(workspace, { logs: [logOf(...statements)], tables: ["queens"] });
  const [proposal] = (await again()).proposals;
  return { workspace, proposal, id: proposal.id, again, run: cli(workspace.place.dir).run };
}

test("an approved claim is written once, and is not proposed again", async () => {
  const { workspace, id, again } = await learned();
  await expect(redraft(workspace, id)).rejects.toThrow("It is pending, and still holds.");
  await approve(workspace, id);
  expect(await textOf(workspace, "queens.gen")).toBe(TEXT);
  expect((await again()).proposals).toEqual([]);
});

test("a rejected claim stays away until its entry of the memory is retired", async () => {
  const { workspace, id, again, run } = await learned();
  expect((await run("reject", id, "--reason", "Generation 0 is the oldest.")).code).toBe(0);
  expect(await again()).toMatchObject({ proposals: [], undrafted: [{ problem: expect.stringContaining("muted") }] });
  const { redraft: isOffered, noRedraft } = await offers(workspace, await workspace.proposals.get(id));
  expect(isOffered).toBe(false);
  expect((await run("memory", "retire", noRedraft.entry)).code).toBe(0);
  expect(await workspace.proposals.open()).toMatchObject([{ follows: id, wording: { text: TEXT } }]);
});

test("a reviewer's wording is drafted in its place", async () => {
  const { workspace, id, run } = await learned();
  const text = "The reigning queen has gen 0.";
  expect((await run("reject", id, "--reason", "Too long.", "--wording", text)).code).toBe(0);
  expect((await redraft(workspace, id)).proposal).toMatchObject({ kind: "learn", wording: { text }, follows: id });
});

test.each([
  ["a draft", undefined],
  ["an edit", "The reigning queen has gen 0."],
])("%s whose description has changed is drafted again on it, with no log", async (_, text) => {
  const { workspace, proposal } = await learned();
  const { id, confidence } = text ? (await edit(workspace, proposal.id, { text })).proposal : proposal;
  await describeIn(workspace, column("queens.gen", "Counts back."));
  await expect(approve(workspace, id)).rejects.toMatchObject({ code: "proposal_stale" });
  const { proposal: next } = await redraft(workspace, id);
  expect(next).toMatchObject({ kind: "learn", follows: id, confidence, evidence: proposal.evidence });
  await approve(workspace, next.id);
  expect(await textOf(workspace, "queens.gen")).toBe(`Counts back. ${text ?? TEXT}`);
});

test("a claim that the data no longer bears out is not written", async () => {
  const { workspace, id } = await learned();
  await runScript("sqlite", `${workspace.place.dir}/log.db`, "DELETE FROM queens WHERE gen > 0");
  await expect(approve(workspace, id)).rejects.toThrow("The data no longer bears it out. Nothing was written.");
  await expect(redraft(workspace, id)).rejects.toThrow("no longer bears it out");
});

test("a split following is asked about, and a no is remembered", async () => {
  const { proposal, id, again, run } = await learned(SPLIT);
  expect(proposal).toMatchObject({
    status: "asking",
    ask: { form: { confirms: expect.stringContaining("divide by 10 ") } },
  });
  expect(proposal.evidence).toContain("In 1 query, it divides queens.eggs by 100 instead.");
  await run("reject", id, "--reason", "Eggs are counted one by one.");
  expect((await again()).proposals).toEqual([]);
});

test("a yes writes the claim that was asked about", async () => {
  const { workspace, id, again } = await learned(SPLIT);
  const answered = await answer(workspace, id, { boxes: { so: "yes" } });
  expect((await again()).proposals).toMatchObject([{ id: answered.id, claims: [{ kind: "unit", factor: 0.1 }] }]);
  await approve(workspace, answered.id);
  expect(await textOf(workspace, "queens.eggs")).toBe("Stored in tenths: divide by 10 for the reported figure.");
  expect((await again()).proposals).toEqual([]);
});
