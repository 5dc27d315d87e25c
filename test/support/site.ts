import { expect, onTestFinished } from "vitest";
import { operatorLink } from "../../src/server/sign-up.js";
import { Site } from "../../src/server/site.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { startServer } from "../../src/web/server.js";
import { observatory } from "./observatory.js";
import { WebUser } from "./web-user.js";

/** A server and a worker on the observatory's project. Any unexpected error in either fails the test. */
export async function openSite({ turnSeconds, workspace, ...setup } = {}) {
  const site = new Site(workspace ?? (await observatory(setup)));
  const errors = [];
  const log = { info() {}, error: (error) => errors.push(error) };
  const server = await startServer(site, { host: "127.0.0.1", ports: [0], log });
  const worker = await startWorker(site, log, turnSeconds);
  let closed;
  const close = () => {
    closed ??= server.close().then(() => worker.close());
    return closed;
  };
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  return {
    site,
    close,
    address: server.address,
    stranger: () => new WebUser(server.address),
    signUp: (email) => new WebUser(server.address).signUp(email),
    async operator() {
      const user = new WebUser(server.address);
      await user.submit(`/operator/${await operatorLink(site)}`);
      return user;
    },
  };
}
