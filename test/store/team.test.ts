import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { storeLocation } from "../../src/app/project/workspace.js";
import { Site } from "../../src/server/site.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { countRows } from "../../src/store/copy.js";
import { sql } from "../../src/store/kysely.js";
import { openStore } from "../../src/store/store.js";
import { startServer } from "../../src/web/server.js";
import { apiClient } from "../support/api.js";
import { cli, spawnedCli, start } from "../support/cli.js";
import { PASSWORD, POSTGRES } from "../support/databases.js";
import { describeWith } from "../support/needs.js";
import { observatory, openWorkspace } from "../support/observatory.js";
import { freePort } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { KEY, usePostgres } from "../support/stores.js";
import { LOOPBACK_ALLOWED, tenant } from "../support/tenant.js";
import { WebUser } from "../support/web-user.js";

const WAIT = { timeout: 90_000, interval: 25 };

/** A folder with the project's settings and warehouse, and none of its state. */
function machine({ place }) {
  const dir = scratch();
  for (const name of ["metamend.yaml", "log.db"]) cpSync(join(place.dir, name), join(dir, name));
  return dir;
}

async function launch(dir, env, ...args) {
  const service = start(dir, [...args, "--json"], env);
  onTestFinished(() => service.child.kill("SIGKILL") && service.ended);
  let log = "";
  service.child.stderr.on("data", (text) => (log += text));
  await expect.poll(() => log, WAIT).toMatch(/ started"/);
  return { ...service, url: /"url":"([^"]+)"/.exec(log)?.[1] };
}

/** A server or a worker in this process, with a folder of its own. A process takes seconds to start. */
async function onMachine(workspace, open) {
  const site = new Site(await openWorkspace({ ...workspace.place, dir: machine(workspace) }));
  const errors = [];
  const service = await open(site, { info() {}, error: (error) => errors.push(error) });
  let closed;
  const close = () => (closed ??= service.close());
  onTestFinished(() => close().then(() => expect(errors).toEqual([])));
  return { url: service.address, close };
}

const serverOf = (workspace) =>
  onMachine(workspace, (site, log) => startServer(site, { host: "127.0.0.1", ports: [0], log }));

async function team(env, settings, openServer = serverOf) {
  const workspace = await observatory({ env, settings });
  const { value: token } = await cli(workspace.place.dir, env).json(
    "tokens",
    "create",
    "test",
    "--scope",
    "run,decide",
  );
  const server = await openServer(workspace);
  const worker = (name) => launch(machine(workspace), { ...env, WORKER: name }, "worker");
  const holder = async (name) =>
    (await workspace.store.db.selectFrom("leases").select("pid").where("name", "=", name).executeTakeFirst())?.pid;
  return { workspace, server, worker, holder, token, ...apiClient(server.url, token.secret) };
}

const numbers = (size) => ({
  name: "Numbers",
  questions: Array.from({ length: size }, (_, i) => ({ question: `Number ${i}?`, rows: [[i]] })),
});
const numberAgent = (milliseconds) =>
  serve(({ body }) => sleep(milliseconds, { body: { sql: `SELECT ${/\d+/.exec(body.question)}` } }));
const using = (agent) => ({ agent: { url: agent.url, headers: { "x-worker": "${WORKER}" } } });

describeWith(POSTGRES, "a team on Postgres", () => {
  const store = usePostgres();

  test("two workers share a run of 300, and killing its lead and then an approval's worker loses nothing and repeats nothing", {
    timeout: 300_000,
  }, async () => {
    const agent = await numberAgent(40);
    const { workspace, worker, holder, call, finish } = await team(store.env(), using(agent));
    const { db } = workspace.store;
    const workers = await Promise.all([worker("a"), worker("b")]);
    const kill = async (lease) => {
      const pid = await holder(lease);
      const { child, ended } = workers.find((own) => own.child.pid === pid);
      child.kill("SIGKILL");
      await ended;
    };
    await call("/suites", numbers(300));
    const started = await call("/runs", { suite: "Numbers" });
    const by = (name) => agent.requests.filter(({ headers }) => headers["x-worker"] === name).length;
    await expect.poll(() => Math.min(by("a"), by("b")), WAIT).toBeGreaterThan(16);
    await kill(`job-${started.body.id}`);
    expect(agent.requests.length).toBeLessThan(300);
    const job = await finish(started);
    expect([job.status, (await call(`/runs/${job.run}`)).body]).toMatchObject([
      "done",
      { status: "finished", summary: { pass: 300, error: 0 }, usage: { calls: 300 } },
    ]);
    expect(await countRows(db)).toMatchObject({ runs: 1, attempts: 300 });
    // Only the calls that died with the worker, or whose answers it had yet to store, are made again.
    expect(agent.requests.length).toBeLessThanOrEqual(308);

    workers.push(await worker("c"));
    const { proposal } = await propose(
      workspace,
      { table: "domes", column: "site" },
      { text: "The mountain that it stands on." },
    );
    await sql`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NEW; END';
      CREATE TRIGGER stall BEFORE UPDATE ON proposals FOR EACH ROW WHEN (NEW.status = 'applied') EXECUTE FUNCTION stall()`.execute(
      db,
    );
    const written = () =>
      db.selectFrom("catalog_history").select("new_value").where("reference", "=", proposal.id).execute();
    const approving = await db.transaction().execute(async (held) => {
      await sql`SELECT pg_advisory_xact_lock(7)`.execute(held);
      const approval = await call(`/proposals/${proposal.id}/approve`, { digest: proposal.digest });
      await expect.poll(written, WAIT).toHaveLength(1);
      await kill("catalog-write");
      return approval;
    });
    expect((await finish(approving)).status).toBe("done");
    const actions = await db
      .selectFrom("audit")
      .select("action")
      .where("subject", "=", proposal.id)
      .orderBy("number")
      .execute();
    expect([await written(), actions.map(({ action }) => action)]).toEqual([
      [{ new_value: "The mountain that it stands on." }],
      ["drafted", "approved", "applied"],
    ]);
  });

  test("SIGTERM stores the calls in flight, an outage of the store is outlived, and the logs hold no secret", async () => {
    const agent = await numberAgent(60);
    const ownProcess = (own) => launch(machine(own), own.place.env, "serve", "--port", "0", "--no-worker", "--no-link");
    const { server, worker, call, finish, token } = await team(store.env(), using(agent), ownProcess);
    const first = await worker("a");
    await call("/suites", numbers(80));
    const started = await call("/runs", { suite: "Numbers" });
    await expect.poll(() => agent.requests.length, WAIT).toBeGreaterThan(8);
    first.child.kill("SIGTERM");
    expect([(await first.ended).code, (await call(`/jobs/${started.body.id}`)).body.status]).toEqual([0, "queued"]);
    await worker("b");
    expect([(await finish(started)).status, agent.requests.length]).toEqual(["done", 80]);

    const again = await call("/runs", { suite: "Numbers" });
    await expect.poll(() => agent.requests.length, WAIT).toBeGreaterThan(88);
    const admin = (text) => store.server.admin(text, "template1");
    await admin("ALTER DATABASE postgres ALLOW_CONNECTIONS false");
    await admin("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'metamend'");
    const down = [
      await fetch(`${server.url}/healthz`),
      await call("/runs"),
      await fetch(`${server.url}/invitations/x`),
    ];
    await sleep(2500);
    await admin("ALTER DATABASE postgres ALLOW_CONNECTIONS true");
    expect(down.map(({ status }) => status)).toEqual([503, 503, 503]);
    await expect.poll(async () => (await fetch(`${server.url}/healthz`)).status, WAIT).toBe(200);
    await expect.poll(async () => (await call(`/jobs/${again.body.id}`)).body.status, WAIT).toBe("done");
    expect((await call(`/runs/${(await finish(again)).run}`)).body.summary.pass).toBe(80);

    await fetch(`${server.url}/operator/a-secret-link`);
    server.child.kill("SIGTERM");
    const ends = await Promise.all([server.ended, first.ended]);
    const lines = ends.flatMap(({ err }) => err.trim().split("\n")).map((line) => JSON.parse(line));
    expect([ends[0].code, lines]).toEqual([
      0,
      expect.arrayContaining(
        [{ route: "/operator/:token" }, { route: "/api/v1/runs", status: 202 }, { kind: "run", outcome: "paused" }].map(
          (fields) => expect.objectContaining(fields),
        ),
      ),
    ]);
    for (const secret of [PASSWORD, encodeURIComponent(PASSWORD), KEY, token.secret, "a-secret-link"])
      expect(JSON.stringify(ends)).not.toContain(secret);
  });

  test("an upload and its progress reach other machines, and the state then goes whole to SQLite and back", async () => {
    const env = store.env();
    const { workspace, server } = await team(env, { server: { ...LOOPBACK_ALLOWED.server, signUp: "open" } });
    const [other, worker] = [await serverOf(workspace), await onMachine(workspace, startWorker)];
    const own = await tenant({ signUp: (email) => new WebUser(server.url).signUp(email) }, "apples", "orchard");
    expect(own.receipt.text).toContain("PASSED");
    const { location } = await own.user.post(`/suites/${own.ids.suite}/run`);
    own.user.url = other.url;
    expect((await own.user.send(`${location}/events`)).html).toMatch(/"status":"done".*"last":true/);
    expect((await own.user.get("/catalog/table?name=apples")).text).toContain("orchard");
    const files = await workspace.store.db.selectFrom("files").select("path").distinct().execute();
    expect(files.map(({ path }) => path.split("/").at(-1)).sort()).toEqual(["apples.csv"]);
    for (const service of [server, other, worker]) await service.close();

    const everything = async ({ db }) => {
      const tables = Object.keys(await countRows(db)).filter((name) => name !== "files");
      const sorted = (rows) => rows.map((row) => JSON.stringify(Object.entries(row).sort())).sort();
      return Promise.all(tables.map(async (name) => [name, sorted(await db.selectFrom(name).selectAll().execute())]));
    };
    const rows = await everything(workspace.store);
    const [dir, file] = [machine(workspace), join(scratch(), "backup.db")];
    const backUp = async () => (await cli(machine(workspace), env).run("state", "backup", file)).code;
    expect([await backUp(), await backUp()]).toEqual([0, 2]);
    expect((await cli(dir).run("state", "restore", "log.db")).err).toContain("no backup of Metamend's");
    expect((await cli(dir).run("state", "restore", file)).code).toBe(0);
    const restored = await openWorkspace({ dir, env: { METAMEND_SECRET_KEY: KEY }, actor: "tester" });
    expect(await everything(restored.store)).toEqual(rows);
    const known = (await restored.store.db.introspection.getTables()).map(({ name }) => name);
    expect(known.filter((name) => !rows.some(([table]) => table === name))).toEqual([
      "files",
      "leases",
      "run_claims",
      "sent_forms",
    ]);

    const empty = store.env();
    const move = () => cli(dir, empty).json("state", "move");
    expect((await move()).value.rows).toMatchObject(await countRows(workspace.store.db));
    expect(await move()).toMatchObject({ code: 2, value: { error: { code: "store_not_empty" } } });
    const moved = await openWorkspace({ dir: machine(workspace), env: empty, actor: "tester" });
    expect(await everything(moved.store)).toEqual(rows);

    own.user.url = (await openSite({ workspace: restored })).address;
    expect((await own.user.submit(`/suites/${own.ids.suite}/run`)).text).toContain("1 of 2 passed");
  });

  test("a worker that cannot start ends, so that its server starts another", async () => {
    const env = { ...store.env(), METAMEND_SECRET_KEY: "short" };
    const child = fork("dist/cli/main.js", ["-C", scratch({ "metamend.yaml": "" }), "worker"], {
      env,
      silent: true,
      execArgv: [],
    });
    expect((await once(child, "exit"))[0]).toBe(2);
  });

  test("a state that a server is using is not moved, and a server with the wrong key says so", async () => {
    const served = await openSite();
    await served.signUp("steward@example.com");
    await served.close();
    const { dir } = served.site.project.place;
    const server = await launch(dir, { METAMEND_SECRET_KEY: KEY }, "serve", "--port", "0", "--no-worker");
    expect((await cli(dir, store.env()).json("state", "move")).value.error.code).toBe("state_in_use");
    server.child.kill();
    expect((await server.ended).err).toContain("saved under another key");
  });

  test("first starts at once migrate it once", async () => {
    const location = storeLocation({ dir: "", env: store.env() });
    const stores = await Promise.all(Array.from({ length: 5 }, () => openStore(location, "w")));
    expect(await countRows(stores[0].db)).toMatchObject({ workspaces: 1 });
    await Promise.all(stores.map((one) => one.close()));
  });

  test("what is wrong with the set-up is named, without the password", async () => {
    const { METAMEND_DATABASE_URL: url } = store.env();
    const dir = scratch({ "metamend.yaml": "" });
    for (const [given, command, code, message] of [
      [url.replace(encodeURIComponent(PASSWORD), PASSWORD), "runs", 2, "write / as %2F"],
      [url.replace("s3cret", "s3cret-wrong"), "runs", 2, "password authentication failed"],
      [url.replace("/postgres?", "/absent?"), "runs", 2, "does not exist"],
      [url.replace(/:\d+\//, `:${await freePort()}/`), "runs", 3, "cannot be reached"],
      [url, "worker", 2, "needs the same METAMEND_SECRET_KEY"],
      [url, "demo", 2, "Unset METAMEND_DATABASE_URL"],
    ]) {
      // A worker takes over its process's channel to its parent.
      const result = await (command === "worker" ? spawnedCli : cli)(dir, { METAMEND_DATABASE_URL: given }).run(
        command,
      );
      expect([result.code, result.err, result.err.includes("s3cret")]).toEqual([
        code,
        expect.stringContaining(message),
        false,
      ]);
    }
  });
});
