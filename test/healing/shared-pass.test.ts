import { expect, test } from "vitest";
import { Budget } from "../../src/healing/trial/budget.js";
import { SharedPass } from "../../src/healing/trial/shared-pass.js";
import { Tries } from "../../src/healing/trial/tries.js";
import { Layout } from "../../src/reports/terminal/layout.js";
import { renderTrial } from "../../src/reports/terminal/outcome-report.js";
import { CLEAR, clearFrom, healed, SPAN, VALUES } from "../support/healing.js";
import { openSite } from "../support/site.js";

const DOMES = { question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes" };
const ALL = { question: "How many exposures are there?", sql: "SELECT COUNT(*) FROM exposures" };
const questions = [CLEAR, SPAN, DOMES, ALL];

const inPlace = ({ context }) => ({ sky: context.includes("'Clear'"), span: context.includes("divide by 60") });

/** Right once it is told each fact. `breaks` says where it gets a passing question wrong. */
const steady =
  (breaks = () => false) =>
  (request) => {
    if (request.question === CLEAR.question) return clearFrom(request.context);
    if (request.question === SPAN.question) return inPlace(request).span ? SPAN.sql : "SELECT SUM(span) FROM exposures";
    const item = request.question === DOMES.question ? DOMES : ALL;
    return breaks(item, inPlace(request)) ? "SELECT 0" : item.sql;
  };
const byColumn = (proposals, of) => Object.fromEntries(proposals.map((one) => [one.gap.column, of(one)]));
const outcomes = (proposals) => byColumn(proposals, ({ trial }) => trial.outcome);
const total = (proposals) => proposals.reduce((sum, { usage }) => sum + usage.calls, 0);

test("drafts share a try at a question on another table, and each says so", async () => {
  const heldOut = { question: "Count the domes.", sql: DOMES.sql, holdout: true };
  const { proposals, asked, usage, heal, workspace, id } = await healed({
    questions: [...questions, heldOut],
    agent: steady(),
  });
  const times = ({ question }) =>
    asked()
      .slice(5)
      .filter((one) => one === question).length;
  expect([...questions, heldOut].map(times)).toEqual([8, 8, 1, 2, 0]);
  expect([usage.calls, total(proposals), (await heal()).usage.calls]).toEqual([19, 19, 0]);
  expect(byColumn(proposals, ({ trial }) => trial.others)).toMatchObject({
    sky: { affected: 2, tried: 2, shared: { tried: 1, beside: [{ column: "span" }] } },
    span: { affected: 2, tried: 2, shared: { tried: 1, beside: [{ column: "sky" }] } },
  });
  const said = `1 question on other tables passed in a shared try, with the draft for exposures.${proposals[1].gap.column} in place too.`;
  expect(renderTrial(proposals[0], new Layout(200, false))).toContain(said);
  const user = await (await openSite({ workspace, jobs: false })).operator();
  expect((await user.get(`/review/${id}`)).text).toContain(said);
});

test.each([
  ["one draft's harm is not blamed on the other", (item, { sky }) => item === DOMES && sky, "harmful"],
  [
    "a failure that takes both is blamed on neither",
    (item, { sky, span }) => item === DOMES && sky && span,
    "effective",
  ],
  ["no draft hides another's harm to their table", (item, { sky, span }) => item === ALL && sky && !span, "harmful"],
])("%s", async (_, breaks, sky) => {
  const { proposals } = await healed({ questions, agent: steady(breaks) });
  expect(outcomes(proposals)).toEqual({ sky, span: "effective" });
  for (const { trial } of proposals) expect(trial).toMatchObject({ complete: true, others: { tried: 2 } });
});

test("a model words no draft ahead of its turn, where a stop would lose it", async () => {
  const { proposals, usage, asked, prompts } = await healed({
    questions,
    agent: steady(),
    drafts: [VALUES, "Stored in seconds: divide by 60 for minutes."],
  });
  expect(outcomes(proposals)).toEqual({ sky: "effective", span: "effective" });
  expect([prompts().length, asked().length - 4, usage.calls]).toEqual([2, 20, 22]);
  expect(proposals.map((one) => one.usage.calls)).toEqual([11, 11]);
});

test("after an outage in the shared try, the next heal shares it", async () => {
  let domes = 0;
  const agent = (request) =>
    request.question === DOMES.question && ++domes === 2 ? { status: 503, body: "down" } : steady()(request);
  const { proposals, outage, heal } = await healed({ questions, agent });
  expect([outage, proposals.map(({ trial }) => trial)]).toEqual([expect.stringContaining("503"), [null, null]]);
  const again = await heal();
  expect([again.proposals.map(({ id }) => id), again.usage.calls]).toEqual([proposals.map(({ id }) => id), 19]);
});

test("a shared try does not count for a draft that the others crowd out of the context", async () => {
  const drafts = ["first", "second"].map((table) => ({ subject: { table }, changes: [{ table, after: table }] }));
  const stage = (changes) => ({
    contextFor: () => changes[0]?.after ?? "",
    attempt: async () => ({ attempt: { verdict: "pass", usage: { calls: 1 } } }),
  });
  const passing = [{ question: DOMES, sql: DOMES.sql }];
  const pass = new SharedPass(drafts, { passing, withStage: (changes, work) => work(stage(changes)) });
  const cover = async ({ changes }) =>
    (await pass.cover(changes, [stage([]), stage(changes)], [DOMES], new Tries(new Budget(9), 1))).passed;
  expect([await cover(drafts[0]), await cover(drafts[1])]).toEqual([[DOMES], []]);
});
