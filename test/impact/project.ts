import { join } from "node:path";
import { initProject } from "../../src/app/project/init.js";
import { openProject } from "../../src/app/project/workspace.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { scratch, shared, whenDone } from "../support/scratch.js";

/** One project for a file or a `describe` block. `build(dir)` gives its warehouse. The result gives its workspace. */
export function useProject(build) {
  const fixture = shared(async () => {
    const place = { dir: scratch(), env: {}, actor: "tester" };
    await initProject(place, await build(place.dir));
    const workspace = await openProject(place);
    whenDone(() => workspace.close().then(() => workspace.store.close()));
    return { workspace };
  });
  return () => fixture.workspace;
}

export const onSqlite = (script) => async (dir) => {
  await runScript("sqlite", join(dir, "log.db"), script);
  return join(dir, "log.db");
};
