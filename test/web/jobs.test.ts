import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, start } from "../support/cli.js";
import { observatoryFolder } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { idIn, WebUser } from "../support/web-user.js";

const ANSWER = { body: { sql: "SELECT 1" } };
const WAIT = { timeout: 60_000 };

/** Starts a run of this many questions, and gives the job's path. */
async function startRun(user, size) {
  const questions = Array.from({ length: size }, (_, i) => ({ question: `Number ${i}?`, rows: [[1]] }));
  const suite = await user.submit("/suites", { file: new File([JSON.stringify(questions)], "numbers.json") });
  return (await user.post(`${suite.path}/run`)).location;
}

/** An agent whose replies from the Nth on wait for `release`. */
async function heldAgent(from) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  onTestFinished(release);
  return { ...(await serve((_, i) => (i < from ? ANSWER : held.then(() => ANSWER)))), release };
}

test("a run streams its progress, can be cancelled, and can then be finished", async () => {
  const agent = await heldAgent(2);
  const { operator } = await openSite({ settings: { agent: { url: agent.url }, concurrency: 1 } });
  const user = await operator();
  const job = await startRun(user, 60);
  const events = user.send(`${job}/events`);
  await expect.poll(async () => (await user.send(job)).text, WAIT).toContain("2 of 60");
  expect((await user.send("/")).text).toContain("Running the suite");
  await user.post(`${job}/cancel`);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  agent.release();
  const page = await user.get(job);
  expect([page.text, (await events).html]).toEqual([
    expect.stringMatching(/It was cancelled.*3 of 3 passed so far, 57 not asked/),
    expect.stringMatching(/"total":60,"last":false.*"cancelled".*"last":true/s),
  ]);
  const finished = await user.submit(`${page.path}/resume`);
  expect([finished.text.includes("60 of 60 passed"), agent.requests.length]).toEqual([true, 60]);
  const lines = async (query) => (await user.get(page.path + query)).html.split('<li class="verdict">').length - 1;
  expect([await lines(""), await lines("?page=2"), await lines("?verdict=fail")]).toEqual([50, 10, 0]);
});

test("with one slot, a short run does not wait for another user's long one to end", async () => {
  let slow = true;
  const agent = await serve(
    ({ url }) => new Promise((resolve) => setTimeout(resolve, slow && url === "/long" ? 400 : 0, ANSWER)),
  );
  const { member } = await openSite({
    filled: false,
    settings: { server: { ...LOOPBACK_ALLOWED.server, jobs: 1 }, concurrency: 1 },
    turnSeconds: 0.2,
  });
  const [long, short] = [await member("long@example.com"), await member("short@example.com")];
  for (const user of [long, short])
    await user.submit("/settings/upload", { files: new File(["n\n1\n"], "numbers.csv") });
  await long.submit("/settings/agent", { endpoint: `${agent.url}/long` });
  await short.submit("/settings/agent", { endpoint: `${agent.url}/short` });
  const job = await startRun(long, 150);
  await expect.poll(() => agent.requests.length, WAIT).toBeGreaterThan(3);
  expect((await short.get(await startRun(short, 2))).text).toContain("2 of 2 passed");
  expect(agent.requests.length).toBeLessThan(150);
  slow = false;
  expect([(await long.get(job)).text.includes("150 of 150 passed"), agent.requests.length]).toEqual([true, 154]);
});

test("serve prints a link, and a run that was killed goes on after a restart", async () => {
  const agent = await heldAgent(3);
  const dir = await observatoryFolder({
    "metamend.yaml": `warehouse: log.db\nconcurrency: 1\nagent:\n  url: ${agent.url}`,
  });
  await cli(dir).run("catalog", "sync");
  const launch = async () => {
    const server = start(dir, ["serve", "--port", "0", "--json"]);
    onTestFinished(() => server.child.kill() && server.ended);
    const { url, link } = JSON.parse(await new Promise((resolve) => server.child.stdout.once("data", resolve)));
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    return { ...server, url, link: new URL(link).pathname };
  };
  const first = await launch();
  const user = new WebUser(first.url);
  await user.submit(first.link);
  const job = await startRun(user, 6);
  await expect.poll(() => agent.requests.length, WAIT).toBe(4);
  first.child.kill("SIGKILL");
  await first.ended;
  agent.release();

  user.url = (await launch()).url;
  expect([(await user.get(job)).text.includes("6 of 6 passed"), agent.requests.length]).toEqual([true, 7]);
  expect((await cli(dir).json("runs")).value).toHaveLength(1);
});

test("the demo ends in the browser, where a further run joins its first, and a new start keeps all and adds no run", async () => {
  const dir = scratch();
  const launch = async () => {
    const server = start(dir, ["demo", "--serve", "--port", "0", "--sample", "bikeshare"]);
    const stop = () => server.child.kill() && server.ended;
    onTestFinished(stop);
    let printed = "";
    server.child.stdout.on("data", (text) => (printed += text));
    await expect.poll(() => printed, WAIT).toContain("Ctrl-C");
    const link = new URL(/http\S+operator\S+/.exec(printed)[0]);
    const user = new WebUser(link.origin);
    return { user, stop, overview: await user.submit(link.pathname) };
  };
  const { json } = cli(join(dir, "metamend-demo"));
  const work = async () => {
    const lists = [];
    for (const what of ["runs", "proposals", "memory", "audit"]) lists.push((await json(what)).value);
    return lists;
  };
  const { user, stop, overview } = await launch();
  expect(overview.text).toMatch(/This is the sample.*Run it again.*To review 10/);
  await user.submit(`/suites/${idIn(overview, "s")}/run`);
  expect((await user.get("/")).text).toContain("2 runs since");

  const [first, ...rest] = (await json("proposals")).value;
  await user.submit(`/review/${first.id}/approve`, { digest: first.digest });
  for (const { id, digest } of rest) await user.submit(`/review/${id}/reject`, { digest, reason: "Not now" });
  await stop();
  const before = await work();
  expect([before[0].length, new Set(before[1].map(({ status }) => status))]).toEqual([
    2,
    new Set(["applied", "rejected"]),
  ]);
  const again = await launch();
  expect(await work()).toEqual(before);
  expect((await again.user.submit("/account/own")).text).not.toContain("This is the sample");
});
