import { expect, test } from "vitest";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { amendMemory, viewMemory } from "../../src/app/review/memory.js";
import { edit } from "../../src/app/review/revise.js";
import { CLEAR, count, healed, SPAN, VALUES } from "../support/healing.js";
import { runQuestions } from "../support/observatory.js";

const sky = { ...CLEAR, answer: count("sky = 'clear'") };
const hazy = {
  question: "How many exposures had a hazy sky?",
  sql: count("sky = 'Hazy'"),
  answer: count("sky = 'hazy'"),
};
const span = { ...SPAN, answer: "SELECT SUM(span) FROM exposures" };
const site = {
  question: "How many domes are at the site la silla?",
  sql: "SELECT COUNT(*) FROM domes WHERE site = 'La Silla'",
  answer: "SELECT COUNT(*) FROM domes WHERE site = 'la silla'",
};
const entries = async (workspace, options = {}) => (await viewMemory(workspace, options)).entries;

test("a model is shown the same target's entries, then the same rule's, and the proposal lists them", async () => {
  const { workspace, proposals, prompts, heal } = await healed({
    questions: [sky, site, span],
    drafts: ["'Clear'.", "'La Silla'.", "In seconds.", "'Clear'", "Four."],
  });
  for (const [i, reason] of ["On the sky", "On the site", "On the span"].entries())
    await reject(workspace, proposals[i].id, reason);
  const [redraft] = (await heal()).proposals;
  expect(redraft).toMatchObject({
    follows: proposals[0].id,
    changes: [{ after: "Four." }],
    memory: [{ reason: "On the sky" }, { reason: "On the site" }],
  });
  expect(prompts()[3]).toMatch(/"'Clear'." was turned down: On the sky\n.*On the site/);
  expect(prompts()[3]).not.toContain("On the span");
  expect(prompts()[4]).toContain("turned down that very text");
});

test.each([
  ["Too long", "The values are 'Clear' and 'Cloudy' and 'Hazy', exactly as they are stored.", "shorter than"],
  [`Don't say "exactly"`, "Exactly 'Clear'.", 'leave out "exactly"'],
  [`Please mention "night crew"`, "Such as 'Hazy'.", 'mention "night crew"'],
])("after %j, a draft that does not comply is refused", async (reason, bad, objection) => {
  const { workspace, id, prompts, heal } = await healed({
    questions: [sky],
    drafts: [VALUES, bad, "The night crew writes 'Clear'."],
  });
  await reject(workspace, id, reason);
  expect((await heal()).proposals[0].changes[0].after).toBe("The night crew writes 'Clear'.");
  expect(prompts()[2]).toContain(objection);
});

test.each([
  ["given as such", ["Clumsy", "Capitalised, as in 'Clear'."]],
  ["in the reason", [`Clumsy. Say: Capitalised, as in 'Clear'.`]],
  ["quoted in the reason", [`It should read "Capitalised, as in 'Clear'."`]],
])("with no model, a redraft uses the reviewer's wording, %s", async (_, rejection) => {
  const { workspace, id, heal } = await healed();
  await reject(workspace, id, ...rejection);
  expect((await heal()).proposals[0]).toMatchObject({
    author: "tester",
    memory: [{}],
    changes: [{ after: "Capitalised, as in 'Clear'." }],
    trial: { outcome: "effective" },
  });
});

test("with no model and no wording, it asks, and a question that is turned down is not asked again", async () => {
  const { workspace, id, heal } = await healed();
  await reject(workspace, id, "I do not know what it should be: ask the night crew");
  const [asking] = (await heal()).proposals;
  expect(asking).toMatchObject({
    status: "asking",
    ask: { question: "What should the description of exposures.sky say?" },
    memory: [{}],
  });
  await reject(workspace, asking.id, "No time");
  expect(await heal()).toMatchObject({ proposals: [], undrafted: [{ problem: expect.stringContaining("Muted") }] });
});

test.each(["Not a catalog problem", "This isn't a catalog issue"])(
  "%j mutes the gap until its evidence changes",
  async (reason) => {
    const { workspace, id, heal, prompts } = await healed({ questions: [sky], drafts: ["'Clear'.", "Two."] });
    await reject(workspace, id, reason);
    await runQuestions(workspace, [sky]);
    expect([(await heal()).proposals, prompts().length]).toEqual([[], 1]);
    await runQuestions(workspace, [sky, hazy]);
    expect((await heal()).proposals[0].changes[0].after).toBe("Two.");
  },
);

test("a reverted text does not return until its entry is retired", async () => {
  const { workspace, id, heal } = await healed({ questions: [sky] });
  await approve(workspace, id);
  await revert(workspace, id, "Misleading");
  expect((await heal()).proposals[0]).toMatchObject({ status: "asking", memory: [{ reason: "Misleading" }] });
  const [entry] = await entries(workspace);
  await amendMemory(workspace, entry.id.slice(0, 7), { status: "retired" });
  expect((await heal()).proposals[0].changes[0].after).toBe(VALUES);
  expect([await entries(workspace), await entries(workspace, { all: true })]).toMatchObject([[], [{ kind: "revert" }]]);
});

test("a standing rule holds for every rule and target, as it was last edited", async () => {
  const { workspace, id, heal, prompts } = await healed({
    questions: [sky],
    drafts: ["'Clear'.", "Stored in seconds.", "In seconds."],
  });
  await reject(workspace, id, "Style");
  const [entry] = await entries(workspace);
  await amendMemory(workspace, entry.id, { status: "standing", reason: 'Never say "stored"' });
  await runQuestions(workspace, [span]);
  expect((await heal()).proposals[0]).toMatchObject({
    changes: [{ after: "In seconds." }],
    memory: [{ id: entry.id }],
  });
  expect(prompts()[1]).toContain('Always: Never say "stored"');
});

test("entries can be searched, and each rule has its rates", async () => {
  const { workspace, proposals, heal } = await healed({
    questions: [sky, site, span],
    drafts: ["'Clear'.", "'La Silla'.", "Divide by 60.", "Four."],
  });
  await reject(workspace, proposals[0].id, "Vague");
  await approve(workspace, proposals[1].id);
  await approve(
    workspace,
    (await edit(workspace, proposals[2].id, { text: "In seconds.", reason: "Name the unit" })).proposal.id,
  );
  await reject(workspace, (await heal()).proposals[0].id, "Still vague");
  expect(await entries(workspace, { search: "SKY still" })).toMatchObject([{ reason: "Still vague" }]);
  expect(await entries(workspace, { search: "seconds" })).toMatchObject([
    { kind: "edit", reason: "Name the unit", wording: "In seconds." },
  ]);
  expect((await viewMemory(workspace, {})).rules).toEqual([
    {
      rule: "undocumented-values",
      accepted: 1,
      edited: 0,
      rejected: 2,
      acceptance: 1 / 3,
      redrafts: 1,
      rejectedAgain: 1,
      repeatRejection: 1,
    },
    {
      rule: "undocumented-unit",
      accepted: 0,
      edited: 1,
      rejected: 0,
      acceptance: 0,
      redrafts: 0,
      rejectedAgain: 0,
      repeatRejection: null,
    },
  ]);
});
