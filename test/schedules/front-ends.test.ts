import { expect, test } from "vitest";
import { openWorkspace } from "../../src/index.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { clientOf } from "../support/api.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { cli, start } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { describeWith } from "../support/needs.js";
import { COUNT, RARELY, scheduled, told } from "../support/schedules.js";
import { whenDone } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { invitationOf } from "../support/tenant.js";

test("the command line adds, runs, pauses and removes one, and reads its suite's file each time", async () => {
  const world = await scheduled();
  const { dir } = world.workspace.place;
  const { run, json } = cli(dir);
  writeFiles(dir, { "suite.json": JSON.stringify([COUNT]) });
  const flags = ["--every", "night", "--zone", "Asia/Tokyo", "--suite", "suite.json", "--repeat", "2"];
  expect((await run("schedule", "add", "file", ...flags)).out).toMatch(
    /Every night at 03:00, Asia\/Tokyo.*2 agent calls.*03:00.*and neither is now/s,
  );
  for (const [args, problem] of [
    [["file", "--every", "hour", "--checks"], 'called "file" already'],
    [["new", "--checks"], "Say when"],
    [["new", "--every", "hour"], "Give it something to do"],
    [["new", "--cron", "*/5 * * * *", "--checks"], "more often than once an hour"],
    [["new", "--every", "hour", "--suite", "gone.yaml"], "gone.yaml"],
  ])
    expect(await run("schedule", "add", ...args)).toMatchObject({ code: 2, err: expect.stringContaining(problem) });

  expect(await run("schedule", "run", "file")).toMatchObject({
    code: 0,
    out: expect.stringContaining("Nothing was new"),
  });
  writeFiles(dir, { "suite.json": JSON.stringify([{ ...COUNT, sql: `${COUNT.sql} WHERE id > 1` }]) });
  expect(await run("schedule", "run", "file")).toMatchObject({
    code: 1,
    out: expect.stringContaining(`For ana\n  Fails: ${COUNT.question}`),
  });
  world.answers.count = 503;
  expect((await run("schedule", "run", "file")).code).toBe(3);

  expect((await json("schedule", "pause", "file")).value).toMatchObject({ paused: true, nextTimes: [] });
  expect((await json("schedule", "resume", "file")).value.nextTimes[0]).toContain("T18:00:00");
  await run("schedule", "remove", "file");
  expect((await json("schedule")).value.map(({ name }) => name)).toEqual(["nightly"]);
  expect((await json("audit", "--kind", "schedules")).value.map(({ action }) => action).sort()).toEqual(
    ["added", "added", "paused", "removed", "resumed"].map((word) => `schedule-${word}`),
  );
});

test("a program runs one with its own agent", async () => {
  const world = await scheduled();
  const { schedules, close } = await openWorkspace(world.workspace.place.dir, { agent: () => "SELECT 3" });
  whenDone(close);
  const plan = { name: "mine", cron: RARELY, suite: "Core" };
  await expect(schedules.add({ ...plan, timezone: "Asia/Tokyo" })).rejects.toThrow('"timezone"');
  await schedules.add(plan);
  expect(told((await schedules.run("mine")).lastDigest)).toEqual([`ana question_failing: ${COUNT.question}`]);
  expect([world.taken.length, (await schedules.pause("mine")).paused]).toEqual([1, true]);
  await schedules.remove("mine");
  expect(await schedules.list()).toMatchObject([{ name: "nightly" }]);
  await expect(schedules.resume("mine")).rejects.toMatchObject({ code: "schedule_not_found" });
});

test("serve fires what is due, and its digest links to that server", async () => {
  const world = await scheduled({ now: new Date("2001-01-01") });
  world.answers.count = "SELECT 0";
  const { child, ended } = start(world.workspace.place.dir, ["serve", "--port", "0", "--json"]);
  whenDone(() => child.kill() && ended);
  const { url } = JSON.parse(await new Promise((resolve) => child.stdout.once("data", resolve)));
  await expect.poll(() => world.taken.length, { timeout: 60_000 }).toBe(1);
  expect(world.taken[0].schedule.url).toBe(`${url}/schedules/${world.id}?workspace=project`);
});

test("an owner manages schedules through the API, a reviewer only reads them, and another workspace has none", async () => {
  const world = await scheduled();
  const served = await openSite({ workspace: world.workspace });
  const owner = await served.operator();
  const { call, finish } = await clientOf(owner, "run");
  world.answers.count = "SELECT 0";
  expect(await call("/schedules", { name: "often", cron: "* * * * *", checks: true })).toMatchObject({ status: 400 });
  writeFiles(world.workspace.place.dir, { "suite.json": JSON.stringify([COUNT]) });
  expect((await call("/schedules", { name: "file", cron: RARELY, suite: "suite.json" })).body.error.message).toBe(
    'There is no suite "suite.json".',
  );
  const { status, body } = await call("/schedules", { name: "weekly", cron: RARELY, suite: "Core" });
  const path = `/schedules/${body.id}`;
  expect([status, (await finish(await call(`${path}/run`, {}))).status]).toEqual([201, "done"]);
  expect(told((await call(path)).body.lastDigest)).toEqual([`ana question_failing: ${COUNT.question}`]);

  const other = await served.member("bo@example.com");
  expect([(await other.get("/schedules")).text, (await other.get(path)).status]).toEqual([
    expect.stringContaining("Nothing is scheduled"),
    404,
  ]);
  await other.submit(await invitationOf(owner));
  const page = await other.get(path);
  expect([page.text.includes(COUNT.question), page.html.includes(`action="${path}`)]).toEqual([true, false]);
  for (const action of ["run", "pause", "resume", "remove"])
    expect((await other.post(`${path}/${action}`)).status, action).toBe(403);
  expect((await other.post("/schedules", { name: "mine", when: "night", checks: "on" })).status).toBe(403);

  expect((await call(`${path}/pause`, {})).body.paused).toBe(true);
  await call(`${path}/remove`, {});
  expect((await call("/schedules")).body.items.map(({ name }) => name)).toEqual(["nightly"]);
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("from a new schedule to its digest", async () => {
    const world = await scheduled();
    world.change("UPDATE exposures SET span = 5 WHERE id = 1");
    world.answers = { count: "SELECT 0", domes: "SELECT 0" };
    const { site, address } = await openSite({ workspace: world.workspace });
    const page = await openPage(address);
    await page.goto(`/operator/${await operatorLink(site)}`);
    const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
    await click("Schedules", "link");
    await page.getByLabel("Name").fill("Morning <b>round</b>");
    await page.getByLabel("When").selectOption("cron");
    await page.getByLabel("Cron expression", { exact: true }).fill("0 25 * * *");
    await page.getByLabel("Run the data checks").check();
    await page.getByLabel("Check the catalog").check();
    await page.getByLabel("Run a suite").selectOption(world.suite.id);
    await click("Add it");
    await page.getByText('has "25" as its hour').first().waitFor();
    await inspect(page, "schedules");
    await page.getByLabel("Cron expression", { exact: true }).fill(RARELY);
    await click("Add it");
    await click("Run it now");
    await page.getByRole("heading", { name: "The last digest" }).waitFor();
    expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Morning <b>round</b>");
    expect(await page.locator("main .rows strong").allTextContents()).toEqual([
      "The data checks",
      "The catalog check",
      "The suite",
    ]);
    await inspect(page, "schedule");
    await click(COUNT.question, "link");
    await page.waitForURL(/question\?id=count/);
  });
});
