import { expect, test } from "vitest";
import { ask } from "../../src/app/runs/ask.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { scoreFacts } from "../../src/reports/score.js";
import { minPassGate } from "../../src/runs/score/gates.js";
import { StoredAttempts } from "../../src/runs/stored/stored-attempts.js";
import { openai } from "../support/fake-models.js";
import { count } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { ALL, byCommand, LONG, outcomes, overHttp } from "./scripted.js";

const HOW_LONG = { clarify: "How long is long?" };
const REPLIES = {
  [LONG.question]: HOW_LONG,
  [`${LONG.clarification} / ${LONG.question}`]: { sql: LONG.sql },
  [ALL.question]: { sql: ALL.sql },
};
const REJECTED = { id: "rejected", question: "How many exposures were rejected?", sql: count("grade = 'R'") };

test.each([
  ["an HTTP agent", () => overHttp((said) => REPLIES[said])],
  ["a command", () => byCommand(REPLIES)],
])("%s that asks back gets the clarification, and each call is counted", async (_, open) => {
  const agent = await open();
  const run = await agent.run([{ ...LONG, ambiguous: true }, ALL], { concurrency: 1 });
  expect(outcomes(run)).toEqual({ long: "pass", all: "pass" });
  expect(run.results.map(({ usage }) => usage.calls)).toEqual([2, 1]);
  expect(run.results[0].askedBack).toEqual([{ ...HOW_LONG, clarification: LONG.clarification }]);
  const [first, second] = agent.requests().filter(({ question }) => question === LONG.question);
  expect(Object.keys(first)).toEqual(["question", "dialect", "context", "catalog_url"]);
  expect(second.history).toEqual([{ question: LONG.question, ...HOW_LONG, clarification: LONG.clarification }]);
  expect(scoreFacts(run)).toContainEqual([
    "Asked back",
    "On 1 of 1 ambiguous question, and needlessly on 0 of 1 other",
  ]);
});

test("what asking, and not asking, comes to", async () => {
  const wrong = count("span > 1");
  const cases = {
    asks: [{ ambiguous: true }, [HOW_LONG], "pass"],
    "asks, with nothing to say": [{ ambiguous: true, sql: LONG.sql }, [HOW_LONG], "pass"],
    "guesses right": [{ ...LONG, ambiguous: true }, [LONG.sql], "guessed"],
    declines: [{ ambiguous: true }, [{ sql: null }], "guessed"],
    "ignores the reply": [{ ...LONG, ambiguous: true }, [HOW_LONG, wrong], "wrong-logic"],
    "never stops": [LONG, [HOW_LONG, HOW_LONG, HOW_LONG, LONG.sql], "asked-back"],
    "asks needlessly": [LONG, [HOW_LONG, LONG.sql], "pass"],
    "gets no reply": [{ sql: ALL.sql }, [HOW_LONG], "asked-back"],
    "should decline": [{ unanswerable: true }, [HOW_LONG], "asked-back"],
  };
  const agent = await overHttp((_, { question, history = [] }) => cases[question.split(":")[0]][1][history.length]);
  const run = await agent.run(
    Object.entries(cases).map(([id, [fields]]) => ({ ...fields, id, question: `${id}: ${LONG.question}` })),
  );
  expect(outcomes(run)).toEqual(Object.fromEntries(Object.entries(cases).map(([id, [, , wanted]]) => [id, wanted])));
  expect(run.results.find(({ id }) => id === "never stops").usage.calls).toBe(3);
  expect(run.gaps).toEqual([]);
  expect(run.stats).toMatchObject({
    askedBack: { ambiguous: { count: 3, of: 5 }, needless: { count: 4, of: 4 } },
    declined: { unanswerable: { count: 0 }, answerable: { count: 1 } },
  });
  expect(minPassGate(run, 4 / 9).met).toBe(false);
  expect(outcomes(await rescore(agent.workspace, run.id, {}))).toEqual(outcomes(run));
});

test("a question back opens a gap only where it is about a fact that the catalog lacks", async () => {
  const asked = { about: "Which grade stands for that?", beside: "For which year?" };
  const agent = await overHttp((said) => ({ clarify: asked[said.includes("all told") ? "beside" : "about"] }));
  const run = await agent.run([REJECTED, { ...REJECTED, id: "beside", question: `${REJECTED.question} all told` }]);
  expect(outcomes(run)).toEqual({ rejected: "catalog", beside: "asked-back" });
  expect(run.gaps).toMatchObject([{ rule: "undocumented-values", column: "grade", questions: ["rejected"] }]);
  expect(run.gaps[0].evidence[0]).toBe(`The agent asked back: "${asked.about}"`);
});

test("what the user had to explain is no term for the glossary", async () => {
  const deep = { question: "How many deep exposures are there?", sql: count("span > 1000 AND snr > 60") };
  const agent = await overHttp((said) => (said.endsWith("today?") && !said.includes(" / ") ? HOW_LONG : ALL.sql));
  const alone = await agent.run([deep]);
  expect(alone.gaps).toContainEqual(expect.objectContaining({ rule: "missing-term" }));
  for (const clarification of ["A span over 1000, and an snr over 60.", "The really faint ones."])
    expect(
      (await agent.run([{ ...deep, question: deep.question.replace("?", " today?"), clarification }])).gaps,
    ).toEqual([]);
});

test("a budget that ends between the question back and the reply fails nothing, and resuming sends only the reply", async () => {
  const agent = await overHttp((said) => REPLIES[said]);
  const run = await agent.run([LONG], { budget: { calls: 1 } });
  expect(run).toMatchObject({
    status: "stopped",
    usage: { calls: 1 },
    results: [{ verdict: "error", reason: expect.stringContaining("has asked back"), askedBack: [HOW_LONG] }],
  });
  expect(await resumeRun(agent.workspace, run.id, { budget: { calls: 1 } })).toMatchObject({
    status: "finished",
    usage: { calls: 2 },
    results: [{ verdict: "pass", askedBack: [HOW_LONG] }],
  });
  expect(agent.requests().map(({ history }) => history?.[0].clarify)).toEqual([undefined, HOW_LONG.clarify]);
});

test("--changed asks again once the clarification is another", async () => {
  const agent = await overHttp((said) => REPLIES[said] ?? LONG.sql);
  const calls = async (more) => (await agent.run([{ ...LONG, ...more }], { changed: true })).usage.calls;
  expect([await calls(), await calls(), await calls({ clarification: "Over 1000." })]).toEqual([2, 0, 2]);
});

test("a personal value in a question back is not stored, and a single question is left unjudged", async () => {
  const steps = [{ tool: "sql", sql: "SELECT handle, email FROM observers", output: "lark, lark@example.com" }];
  const agent = await overHttp(() => ({ clarify: "Do you mean owl@example.com, lark or Ann?", steps }));
  const run = await ask(agent.workspace, "What did the observer see?", undefined, { agent: agent.url });
  expect(run.results[0]).toMatchObject({
    verdict: "unjudged",
    askedBack: [{ clarify: "Do you mean [masked], [masked] or [masked]?" }],
    notes: [expect.stringContaining("Say in full what you mean")],
  });
  expect(JSON.stringify(run)).not.toContain("owl@");
  await ask(agent.workspace, "The one who uses the north dome", undefined, { after: run.id });
  expect(agent.requests().at(-1).history).toMatchObject([{ clarify: "What exactly do you mean?" }]);
});

test("nor is one in assumptions or a returned context, and masking again changes nothing", async () => {
  const steps = [{ sql: "SELECT handle, email FROM observers", output: "lark" }];
  const said = "Ann Lee is the best (lark, owl@example.com), with card 63412.";
  const masked = "[masked] [masked] is the best ([masked], [masked]), with card [masked].";
  const agent = await overHttp((question) =>
    question === ALL.question
      ? { sql: ALL.sql, steps, assumptions: [said], context: said }
      : { sql: LONG.sql, assumptions: ["Ask owl@example.com about La Silla."] },
  );
  const run = await agent.run([ALL, LONG]);
  for (const { results } of [run, await rescore(agent.workspace, run.id, {})]) {
    expect(results.map(({ assumptions }) => assumptions)).toEqual([[masked], ["Ask [masked] about La Silla."]]);
    expect(await new StoredAttempts(agent.workspace.store).contextText(results[0].context.id)).toBe(masked);
  }
});

test("a ready-made question back is not given a reply", async () => {
  const answer = { answer: undefined, says: HOW_LONG };
  const run = await runQuestions(await observatory(), [
    { ...LONG, ambiguous: true, ...answer },
    { ...LONG, id: "clear", ...answer },
  ]);
  expect(outcomes(run)).toEqual({ long: "pass", clear: "asked-back" });
  expect(run.results[1].askedBack).toEqual([{ ...HOW_LONG, clarification: null }]);
});

test("a model is offered the choice only where asking cannot cost it the pass", async () => {
  const model = await serve(({ body: { messages } }) => {
    const [system, user] = messages.map(({ content }) => content);
    const reply = system.includes('"clarify"')
      ? HOW_LONG
      : { sql: user.includes(LONG.clarification) ? LONG.sql : ALL.sql };
    return openai.reply({ sql: null, confidence: 1, assumptions: [], ...reply });
  });
  const workspace = await observatory({ env: openai.env(model.url) });
  const run = await runQuestions(workspace, [LONG, ALL], { model: openai.spec });
  expect(outcomes(run)).toEqual({ long: "pass", all: "pass" });
  expect(run.results.map(({ usage }) => usage.calls)).toEqual([2, 1]);
  expect(model.requests.filter(({ text }) => text.includes("clarify"))).toHaveLength(1);
});
