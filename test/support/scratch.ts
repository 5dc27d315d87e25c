import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { makeFolder, removeFolder } from "./folders.js";

/** Set while `shared` builds its fixture. */
let sharedCleanups;

/** Runs when the test ends or, for part of a shared fixture, when the last test that shares it does. */
export function whenDone(cleanup) {
  if (sharedCleanups) sharedCleanups.unshift(cleanup);
  else onTestFinished(cleanup);
}

/** Builds a fixture once for the tests around this call. The object that it returns is filled before they start. */
export function shared(build) {
  const [fixture, cleanups] = [{}, []];
  beforeAll(async () => {
    sharedCleanups = cleanups;
    try {
      Object.assign(fixture, await build());
    } finally {
      sharedCleanups = undefined;
    }
  }, 300_000);
  afterAll(async () => {
    for (const cleanup of cleanups) await cleanup();
  });
  return fixture;
}

/** A folder with these files, removed when the test ends. */
export function scratch(files = {}) {
  const dir = makeFolder(files);
  whenDone(() => removeFolder(dir));
  return dir;
}

export function scratchFile(name, content) {
  return join(scratch({ [name]: content }), name);
}
