import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { markWrong } from "../../src/app/runs/results.js";
import { resumeRun } from "../../src/app/runs/run-suite.js";
import { Fence } from "../../src/io/net/fence.js";
import { NO_OWN_MODEL, readAgent, readDataHub, readModel } from "../../src/server/connections/connections.js";
import { writeFiles } from "../support/folders.js";
import { observatory, openWorkspace, runQuestions } from "../support/observatory.js";
import { numbered } from "../support/paying.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { idIn } from "../support/web-user.js";

const agent = (sql = "SELECT 0") => serve(() => ({ body: { sql } }));
const keysSeen = ({ requests }) => requests.map(({ headers }) => headers["x-key"]);

/** The same project, once its settings and its environment have been edited. */
function edited({ place }, settings, env = {}) {
  writeFiles(place.dir, { "metamend.yaml": stringify({ warehouse: "log.db", ...settings }) });
  return openWorkspace({ ...place, env: { ...place.env, ...env } });
}

test("agent.headers go to agent.url however it is spelt, and to no other address", async () => {
  const [own, other] = [await agent(), await agent()];
  const workspace = await observatory({
    settings: { agent: { url: "${AT}/team/sql", headers: { "X-Key": "ours" } } },
    env: { AT: own.url },
  });
  const spellings = [undefined, `${own.url}/team/sql/`, `${own.url.toUpperCase()}/team/sql`];
  const others = [`${own.url}/rival/sql`, `${own.url}/team/sql?to=rival`, `${other.url}/team/sql`];
  for (const url of [...spellings, ...others]) await runQuestions(workspace, numbered(1), { agent: url });
  expect([keysSeen(own), keysSeen(other)]).toEqual([["ours", "ours", "ours", undefined, undefined], [undefined]]);

  const loose = await edited(workspace, { agent: { headers: { "X-Key": "ours" } } });
  await expect(runQuestions(loose, numbered(1), { agent: own.url })).rejects.toThrow("go only to agent.url");
});

test("a run of an agent given by a flag goes on with it, and without the settings' headers", async () => {
  const [first, second] = [await agent(), await agent()];
  const workspace = await observatory();
  const { id } = await runQuestions(workspace, numbered(2), { agent: first.url, budget: { calls: 1 } });
  await resumeRun(await edited(workspace, { agent: { url: second.url, headers: { "X-Key": "second" } } }), id, {});
  expect([keysSeen(first), keysSeen(second)]).toEqual([[undefined, undefined], []]);
});

test("an agent that has left the settings is not called by a resume, a trial or a proof", async () => {
  const [first, second] = [await agent("SELECT COUNT(*) FROM exposures WHERE grade = 'rejected'"), await agent()];
  const at = ({ url }) => ({ agent: { url: `${url}?key=\${KEY}`, headers: { "X-Key": "${KEY}" } } });
  const workspace = await observatory({ settings: at(first), env: { KEY: "first" } });
  const question = {
    question: "How many exposures were rejected?",
    sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'",
  };
  const { id } = await runQuestions(workspace, [question, question], { budget: { calls: 1 } });

  const replaced = await edited(workspace, at(second), { KEY: "second" });
  for (const later of [replaced, await edited(workspace, {})])
    await expect(resumeRun(later, id, {})).rejects.toMatchObject({ code: "agent_removed" });
  const [proposal] = (await healRun(replaced)).proposals;
  expect(JSON.stringify(proposal)).toContain("removed or replaced");
  expect((await approve(replaced, proposal.id, proposal.digest)).proposal).toMatchObject({
    status: "applied",
    proof: null,
  });
  await markWrong(replaced, id, "q1", undefined);
  expect([keysSeen(first), keysSeen(second)]).toEqual([["first"], []]);

  await resumeRun(await edited(workspace, at(first), { KEY: "renewed" }), id, {});
  expect(keysSeen(first)).toEqual(["first", "renewed"]);
});

test("nor is a command that has left them", async () => {
  const workspace = await observatory({ settings: { agent: { command: `echo '{"sql": null}'` } } });
  const { id } = await runQuestions(workspace, numbered(2), { budget: { calls: 1 } });
  await expect(resumeRun(await edited(workspace, {}), id, {})).rejects.toMatchObject({ code: "agent_removed" });
});

test("in the browser, saving another agent stops the run of the first, which never gets the new secret", async () => {
  const first = await serve(async (_, i) => {
    if (i > 0) await new Promise((resolve) => setTimeout(resolve, 200));
    return { body: { sql: null } };
  });
  const second = await agent();
  const user = await (await openSite({ settings: { ...LOOPBACK_ALLOWED, concurrency: 1 } })).inSample(
    "owl@example.com",
  );
  await user.submit("/settings/agent", { endpoint: first.url, header: "X-Key", value: "first" });
  const started = await user.post(`/suites/${idIn(await user.get("/suites"), "s")}/run`);
  await expect.poll(() => first.requests.length, { timeout: 60_000 }).toBeGreaterThan(1);
  await user.submit("/settings/agent", { endpoint: second.url, header: "X-Key", value: "second" });
  await user.follow(started);
  const calls = first.requests.length;
  const page = await user.submit(`/runs/${idIn(await user.get("/runs"), "run")}/resume`);
  expect(page.text).toContain("removed or replaced");
  expect([keysSeen(first), keysSeen(second)]).toEqual([Array(calls).fill("first"), ["second"]]);
});

// Pure functions: nothing connects to any of these.
describe("an empty secret in a form", () => {
  const fence = new Fence(["public"]);
  const SAVED = "https://one.test/v1";

  test.each([
    [SAVED, "kept"],
    ["https://one.test/v1/", "kept"],
    [" HTTPS://One.Test:443/v1 ", "kept"],
    ["http://one.test/v1", ""],
    ["https://one.test:8443/v1", ""],
    ["https://one.test/v2", ""],
    ["https://two.test/v1", ""],
  ])("with the address %j gives %j", (url, secret) => {
    const model = { provider: "openai", name: "m" };
    expect([
      readModel({ ...model, baseUrl: url }, { ...model, baseUrl: SAVED, key: "kept" }, fence, false).key,
      readDataHub({ via: "mcp", address: url }, { address: SAVED, token: "kept" }, fence).token,
      readAgent({ endpoint: url, header: "X-Key" }, { endpoint: SAVED, header: "X-Key", value: "kept" }, fence).value,
    ]).toEqual([secret, secret, secret]);
  });

  test("keeps OpenAI's key when its own address is spelt out, and gives it to no other provider", () => {
    const old = { ...NO_OWN_MODEL, provider: "openai", key: "kept" };
    const read = (form) => readModel({ name: "m", ...form }, old, fence, false).key;
    expect(read({ provider: "openai", baseUrl: "https://api.openai.com/v1/" })).toBe("kept");
    expect(() => read({ provider: "gemini" })).toThrow("needs a key");
  });

  test("is gone once its header's name is cleared", () => {
    const old = { endpoint: SAVED, header: "Authorization", value: "kept" };
    expect(readAgent({ endpoint: SAVED, header: "" }, old, fence)).toMatchObject({ header: "", value: "" });
  });
});
