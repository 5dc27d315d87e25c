import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/shared-servers.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    slowTestThreshold: 60_000,
    // Many tests wait on other processes, so three keep two cores busy.
    maxWorkers: 3,
    // No module keeps state, and loading them all again for each file would add minutes.
    isolate: false,
  },
});
