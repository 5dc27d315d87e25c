import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { ROUTES } from "../../src/web/routes/index.js";
import { apiClient } from "../support/api.js";
import { cli } from "../support/cli.js";
import { observatoryFolder, openWorkspace } from "../support/observatory.js";
import { openSite } from "../support/site.js";
import { onEachStore } from "../support/stores.js";
import { pathFor } from "../support/tenant.js";
import { digestIn, idIn, PASSWORD } from "../support/web-user.js";

async function restored(name) {
  const dir = await observatoryFolder({ "metamend.yaml": "warehouse: log.db" });
  mkdirSync(join(dir, ".metamend"));
  const dump = readFileSync(new URL(`releases/${name}.sql`, import.meta.url), "utf8");
  new Database(join(dir, ".metamend", "state.db")).exec(dump).close();
  return dir;
}

test("a state with accounts, suites and jobs opens whole, and its run can be shown, re-scored and compared", async () => {
  const dir = await restored("0.1-003");
  const { json } = cli(dir);
  const { value: old } = await json("runs", "last");
  expect(old).toMatchObject({
    repeat: 2,
    summary: { pass: 1, fail: 2 },
    stats: { passAll: { k: 2, of: 3 } },
    cost: null,
  });
  expect((await json("proposals")).value.map(({ status }) => status)).toEqual(["applied", "rejected", "asking"]);

  const { site, operator } = await openSite({ workspace: await openWorkspace({ dir, env: {}, actor: "tester" }) });
  const user = await operator();
  expect((await user.get(`/runs/${old.id}`)).text).toContain("pass^2 33% of 3 questions");
  expect((await user.get("/suites")).text).toContain("Nightly");
  expect(await site.db.selectFrom("accounts").select("email").execute()).toContainEqual({
    email: "steward@example.com",
  });

  expect((await json("rescore")).value).toMatchObject({ summary: old.summary, stats: { carried: 3 } });
  expect((await json("compare")).value).toMatchObject({ summary: { unchanged: 3 }, catalogChanges: null });
});

test("a state from release 0.1 opens whole, and its work can be finished", async () => {
  const dir = await restored("0.1");
  const { run, json } = cli(dir);

  const { value: last } = await json("runs", "last");
  expect(last.summary).toEqual({ pass: 0, fail: 4, unjudged: 0, error: 0 });
  expect(last.results[0]).toMatchObject({ difference: null, diagnosis: { fault: "catalog", cause: null } });
  expect((await run("runs", "last", "sky")).out).toContain("exposures.sky");
  const { value: proposals } = await json("proposals");
  expect(proposals.map(({ status }) => status)).toEqual(["applied", "rejected", "pending"]);
  expect((await run("proposals", proposals[0].id)).out).toContain("PASSED");
  expect((await json("approve", proposals[2].id)).value.proof.outcome).toBe("PASSED");

  expect((await json("memory")).value.entries).toMatchObject([
    { kind: "rejection", status: "active", proposal: proposals[1].id },
  ]);
  expect((await json("audit", proposals[1].id)).value).toMatchObject([
    { action: "rejected", detail: proposals[1].reason },
  ]);
  expect((await json("revert", proposals[0].id)).value.status).toBe("reverted");
  expect((await json("catalog", "show")).out).not.toContain(proposals[0].changes[0].after);
});

onEachStore((newEnv, store) => {
  test("a whole state folder, with its key, uploads, tokens, incidents and a waiting job, opens and goes on", async () => {
    const release = new URL("releases/0.1-007/", import.meta.url);
    const dir = await restored("0.1-007/state");
    cpSync(release, join(dir, ".metamend"), { recursive: true });
    const { token, waiting, ids } = JSON.parse(readFileSync(new URL("known.json", release), "utf8"));
    const { METAMEND_SECRET_KEY: _, ...env } = newEnv();
    if (store === "Postgres") {
      expect((await cli(dir, env).run("state", "move")).code).toBe(0);
      rmSync(join(dir, ".metamend", "workspaces"), { recursive: true });
    }
    const { json } = cli(dir, env);
    expect((await json("incidents", "list")).value).toMatchObject([
      { status: "awaiting_validation", inspection: { rows: { failing: 2 } } },
    ]);
    expect((await json("incidents", "outbox")).value).toMatchObject([{ event: "repair_approved" }]);
    expect((await json("catalog", "show", "exposures")).out).toContain('"min": 600');

    const served = await openSite({ workspace: await openWorkspace({ dir, env, actor: "tester" }) });
    const { call, finish } = apiClient(served.address, token);
    expect((await finish(await call(`/jobs/${waiting}`))).status).toBe("done");
    expect((await call("/proposals")).body.items.map(({ kind, status }) => `${kind} ${status}`).sort()).toEqual([
      "healing applied",
      "healing pending",
      "healing rejected",
      "impact pending",
      "incident pending",
    ]);
    expect((await call(`/runs/${ids.run}/results`)).body.items.map(({ diagnosis }) => diagnosis.fault)).toEqual([
      "catalog",
      "catalog",
    ]);
    const user = served.stranger();
    await user.submit("/sign-in", { email: "apples@example.com", password: PASSWORD });
    ids.schedule = idIn(await user.submit("/schedules", { name: "New", when: "monday", checks: "on" }), "sc");
    for (const route of ROUTES.filter(({ method, path }) => method === "get" && !/:token|download/.test(path)))
      expect((await user.get(pathFor(route, { ids }, "apples"))).status, route.path).toBe(200);
    // Its gaps have no claims, so its answers are diagnosed again. That gets as far as its model, which is gone.
    expect((await user.submit(`/runs/${ids.run}/heal`)).html).toMatch(/apples\.shade.{1,20}The model openai:fake-1/s);
    expect([(await user.get("/settings")).html, (await user.get("/memory")).text]).toEqual([
      expect.stringContaining("fake-1"),
      expect.stringContaining("orchard"),
    ]);
    const repair = await user.get(`/review/${idIn(await user.get(`/incidents/${ids.incident}`), "p")}`);
    expect((await user.submit(`${repair.path}/approve`, { digest: digestIn(repair) })).text).toContain(
      "await validation",
    );
    expect((await user.submit("/incidents")).text).toContain("1 check: 0 passed, 1 failed.");
  });
});
