import { scryptSync } from "node:crypto";
import { expect } from "vitest";
import { stringify } from "yaml";
import { addMember } from "../../src/accounts/members.js";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { openProject } from "../../src/app/project/workspace.js";
import { newId } from "../../src/core/fingerprint.js";
import { NO_OWN_MODEL } from "../../src/server/connections/connections.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { Site } from "../../src/server/site.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { startServer } from "../../src/web/server.js";
import { observatoryFolder } from "./observatory.js";
import { whenDone } from "./scratch.js";
import { PASSWORD, WebUser } from "./web-user.js";

/** A stored hash names its own cost, so this one is checked at once. */
const CHEAP_HASH = `scrypt$4$salt$${scryptSync(PASSWORD, "salt", 32, { N: 16 }).toString("base64url")}`;

/** The observatory's project, which a shared fixture may hold too. Reading its warehouse takes a process. */
export async function openObservatory({ settings, env = {}, filled = true } = {}) {
  const dir = await observatoryFolder({ "metamend.yaml": stringify({ warehouse: "log.db", ...settings }) });
  const workspace = await openProject({ dir, env: { PATH: process.env.PATH, ...env }, actor: "tester" });
  whenDone(() => workspace.close().then(() => workspace.store.close()));
  if (filled) await syncCatalog(workspace);
  return workspace;
}

/** What signing up stores, without the seconds that a real hash takes. */
async function addAccount(site, email) {
  const [account, id, created_at] = [newId("a"), newId("w"), new Date().toISOString()];
  const own = { warehouse: { label: "None" }, model: NO_OWN_MODEL, datahub: null, agent: null };
  const connections = site.vault.seal(JSON.stringify(own), id);
  await site.db.insertInto("accounts").values({ id: account, email, password: CHEAP_HASH, created_at }).execute();
  await site.db.insertInto("workspaces").values({ id, name: email, created_at, next_number: 1, connections }).execute();
  await addMember(site.store(id), account, "owner");
}

/** A server and a worker on the observatory's project. Any unexpected error in either fails the test. */
export async function openSite({ turnSeconds, workspace, jobs = true, ...setup } = {}) {
  const site = new Site(workspace ?? (await openObservatory(setup)));
  const errors = [];
  const log = { info() {}, error: (error) => errors.push(error) };
  const server = await startServer(site, { host: "127.0.0.1", ports: [0], log });
  const worker = jobs ? await startWorker(site, log, turnSeconds) : undefined;
  let closed;
  const close = () => {
    closed ??= server.close().then(() => worker?.close());
    return closed;
  };
  whenDone(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  const stranger = () => new WebUser(server.address);
  const member = async (email) => {
    await addAccount(site, email);
    const user = stranger();
    await user.post("/sign-in", { email, password: PASSWORD });
    return user;
  };
  return {
    site,
    close,
    address: server.address,
    stranger,
    signUp: (email) => stranger().signUp(email),
    /** A signed-in user whose workspace is empty. */
    member,
    /** The same, in a copy of the sample. */
    async inSample(email) {
      const user = await member(email);
      await user.submit("/account/sample");
      return user;
    },
    async operator() {
      const user = stranger();
      await user.submit(`/operator/${await operatorLink(site)}`);
      return user;
    },
  };
}
