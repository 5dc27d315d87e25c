import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { PROJECT_WORKSPACE } from "../../src/app/project/workspace.js";
import { ask } from "../../src/app/runs/ask.js";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { openWorkspace } from "../../src/index.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { clientOf } from "../support/api.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { idIn } from "../support/web-user.js";

const ALL = "SELECT COUNT(*) FROM exposures";
const [FIRST, BEST, CLEAR] = ["How many exposures are there?", "And the best?", "And with a clear sky?"];

/** It asks two things about the best, and spells a value as its context does. */
function agent({ question, context, history = [] }) {
  const told = history.filter((turn) => turn.question === question && turn.clarification).length;
  if (question === BEST)
    return told < 2 ? { clarify: ["By what?", "How many?"][told] } : { sql: `${ALL} WHERE snr > 50` };
  return { sql: question === CLEAR ? `${ALL} WHERE sky = '${context.includes("'Clear'") ? "Clear" : "clear"}'` : ALL };
}

const HISTORY = [
  { question: FIRST, sql: ALL },
  { question: BEST, clarify: "By what?", clarification: "Signal" },
  { question: BEST, clarify: "How many?", clarification: "Over 50" },
];

test("on the command line, a conversation goes on with the same command, and nothing is asked twice", async () => {
  const { dir } = (await observatory()).place;
  writeFiles(dir, {
    "agent.cjs": `const fs = require("fs"), [ALL, BEST, CLEAR] = ${JSON.stringify([ALL, BEST, CLEAR])};
      const request = fs.readFileSync(0, "utf8");
      fs.appendFileSync("asked.jsonl", request);
      console.log(JSON.stringify((${agent})(JSON.parse(request))));`,
  });
  const { run, json } = cli(dir);
  expect((await run("ask", FIRST, "--agent", `command:"${process.execPath}" agent.cjs`)).out).toMatch(
    /Go on from it: .*--after run-/,
  );
  expect((await run("ask", BEST, "--after", "last")).out).toMatch(
    /Agent: By what\?[\s\S]*Reply to it: metamend ask REPLY --after run-/,
  );
  await run("ask", "Signal", "--after", "last");
  const { code, value } = await json("ask", "Over 50", "--after", "last", "--expect", "SELECT 3");
  expect([code, value]).toMatchObject([
    0,
    { question: BEST, verdict: "pass", checked: true, earlier: [{ sql: ALL }], usage: { calls: 1 } },
  ]);
  const asked = readFileSync(`${dir}/asked.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).history);
  expect(asked).toEqual([undefined, HISTORY.slice(0, 1), HISTORY.slice(0, 2), HISTORY]);
}, 120_000);

test("a follow-up is healed as a conversation, resumed with its turns, and stays held out with them", async () => {
  let isDown = false;
  const { url, requests } = await serve(({ body }) => (isDown ? { status: 500, body: "" } : { body: agent(body) }));
  const workspace = await observatory({ settings: { agent: { url } } });
  const first = await ask(workspace, FIRST, undefined, {});
  isDown = true;
  const { id } = await ask(workspace, CLEAR, `${ALL} WHERE sky = 'Clear'`, { after: first.id });
  await expect(ask(workspace, BEST, undefined, { after: id })).rejects.toThrow("no answer to go on from");
  isDown = false;
  expect((await resumeRun(workspace, id, {})).results).toMatchObject([
    { verdict: "fail", diagnosis: { fault: "catalog" } },
  ]);
  expect(requests.map(({ body }) => body.history)).toEqual([undefined, HISTORY.slice(0, 1), HISTORY.slice(0, 1)]);
  expect((await healRun(workspace, { run: id })).proposals[0].trial.outcome).toBe("effective");
  expect(requests.filter(({ body }) => body.question === CLEAR && body.history?.[0].question !== FIRST)).toEqual([]);

  const held = await ask(workspace, FIRST, undefined, { holdout: true });
  expect((await ask(workspace, CLEAR, "SELECT 4", { after: held.id })).results).toMatchObject([
    { holdout: true, diagnosis: null },
  ]);
  const suite = await runQuestions(workspace, [{ question: FIRST }]);
  await expect(ask(workspace, BEST, undefined, { after: suite.id })).rejects.toThrow("is a suite's run");
}, 120_000);

test("the library goes on from an answer", async () => {
  const seen = [];
  const lent = (input) => seen.push(input.history) && agent(input);
  const workspace = await openWorkspace((await observatory()).place.dir, { agent: lent });
  whenDone(() => workspace.close());
  let answer = await workspace.ask(FIRST);
  for (const text of [BEST, "Signal", "Over 50"]) answer = await workspace.ask(text, { after: answer.run });
  expect([answer.result.rows, seen.at(-1)]).toEqual([[[3]], HISTORY]);
  await expect(workspace.ask(BEST, { afer: answer.run })).rejects.toMatchObject({ code: "usage" });
});

test("the pages and the API go on from an answer, take a reply, ask a turn again and save its thread", async () => {
  let isDown = false;
  const { url, requests } = await serve(({ body }) => (isDown ? { status: 500, body: "" } : { body: agent(body) }));
  const { operator, member, site } = await openSite({ settings: { agent: { url } } });
  const user = await operator();
  const runOf = (page) => page.path.split("/").at(-1);
  const say = (page, question) => user.submit("/ask", { question, after: runOf(page) });
  const first = await user.submit("/ask", { question: FIRST });
  const asking = await say(first, BEST);
  expect([first.text, asking.text]).toEqual([
    expect.stringContaining("Ask a follow-up"),
    expect.stringMatching(/unchecked User And the best\? Agent By what\? Your reply/),
  ]);
  expect(asking.html).toContain(`href="${first.path}"`);
  const again = await say(asking, "Signal");
  isDown = true;
  const down = await say(again, "Over 50");
  isDown = false;
  expect(down.html).toContain(`name="again" value="${runOf(down)}"`);
  const answered = await user.submit("/ask", { question: BEST, again: runOf(down) });
  expect([requests.length, requests.at(-1).body.history]).toEqual([5, HISTORY]);

  const saved = await user.submit(`/runs/${runOf(answered)}/question/save`, {
    id: "ask",
    expected: "SELECT 3",
    name: "Kept",
  });
  const shelf = new StoredSuites(site.store(PROJECT_WORKSPACE));
  const [one, two] = await shelf.questions(await shelf.get(idIn(saved, "s")));
  expect([one, two]).toMatchObject([
    { question: FIRST, sql: [] },
    { question: BEST, follows: one.id, clarification: "Signal\nOver 50", sql: ["SELECT 3"] },
  ]);

  const { call, finish } = await clientOf(user, "run");
  const { run } = await finish(await call("/ask", { question: "Over 50", after: runOf(again), sql: "SELECT 3" }));
  expect((await call(`/runs/${run}/results`)).body.items).toMatchObject([
    {
      verdict: "pass",
      earlier: [{ question: FIRST }],
      askedBack: [{ clarification: "Signal" }, { clarification: "Over 50" }],
    },
  ]);
  const stranger = await member("lark@example.com");
  const theirs = await (await clientOf(stranger, "run")).call("/ask", { question: BEST, after: run });
  expect([theirs.status, (await stranger.post("/ask", { question: BEST, after: run })).status]).toEqual([404, 404]);
}, 180_000);
