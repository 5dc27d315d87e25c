import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../../src/app/project/init.js";
import { loadSettings, secretsFile } from "../../src/app/project/settings.js";
import { writeFiles } from "../support/folders.js";
import { scratch } from "../support/scratch.js";

// Only settings are read: nothing connects to any of these.
const VARIABLE = "${METAMEND_WAREHOUSE_PASSWORD}";
const at = (place) => `warehouse: postgresql://me:${VARIABLE}@${place}`;

function load(dir, settings, env = {}) {
  writeFiles(dir, { "metamend.yaml": settings });
  return loadSettings(dir, env);
}

test("the password that init saves goes to its own server alone", async () => {
  const dir = scratch();
  await createProject(
    { dir, env: {}, actor: "tester" },
    { warehouse: "postgresql://me:hunter2@one.test/a" },
    async () => {},
  );
  expect(load(dir, at("ONE.test:5432/b?sslmode=require")).warehouse).toContain(":hunter2@");
  for (const place of ["two.test/a", "one.test:5433/a", "one.test/a?host=two.test", "${HOST}/a"])
    expect(() => load(dir, at(place), { HOST: "two.test" }), place).toThrow("saved for one.test:5432");
  expect(() => load(dir, `incidents:\n  webhook: https://two.test/${VARIABLE}`)).toThrow("is not set");
  expect(load(dir, at("two.test/a"), { METAMEND_WAREHOUSE_PASSWORD: "other" }).warehouse).toContain(":other@");
});

test("one that was saved with no server belongs to the first that it is used for", () => {
  const dir = scratch({ ".metamend/secrets.yaml": "METAMEND_WAREHOUSE_PASSWORD: hunter2\n" });
  expect(load(dir, at("one.test/a")).warehouse).toContain(":hunter2@");
  expect(() => load(dir, at("two.test/a"))).toThrow("saved for one.test:5432");
  expect(statSync(secretsFile(dir)).mode & 0o077).toBe(0);
});
