import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { initProject } from "../../src/app/project/init.js";
import { openProject } from "../../src/app/project/workspace.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { OBSERVATORY } from "../support/observatory.js";

/** One workspace for all the tests of a file, since each starts a process for its queries. Call the result in a test. */
export function sharedObservatory(env = {}) {
  let workspace;
  beforeAll(async () => {
    const place = { dir: makeFolder(), env: { PATH: process.env.PATH, ...env }, actor: "tester" };
    await runScript("sqlite", join(place.dir, "log.db"), OBSERVATORY);
    await initProject(place, join(place.dir, "log.db"));
    workspace = await openProject(place);
  });
  afterAll(async () => {
    await workspace.close();
    await workspace.store.close();
    removeFolder(workspace.place.dir);
  });
  return () => workspace;
}
