import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { initProject } from "../../src/app/project/init.js";
import { openProject } from "../../src/app/project/workspace.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { makeFolder, removeFolder } from "../support/folders.js";

/** One project for a file or a `describe` block. `build(dir)` gives its warehouse. The result gives its workspace. */
export function useProject(build) {
  let workspace;
  beforeAll(async () => {
    const place = { dir: makeFolder({}), env: {}, actor: "tester" };
    await initProject(place, await build(place.dir));
    workspace = await openProject(place);
  });
  afterAll(async () => {
    await workspace.close();
    await workspace.store.close();
    removeFolder(workspace.place.dir);
  });
  return () => workspace;
}

export const onSqlite = (script) => async (dir) => {
  await runScript("sqlite", join(dir, "log.db"), script);
  return join(dir, "log.db");
};
