import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { compare } from "../../src/judge/compare.js";
import { StoredRuns } from "../../src/runs/stored/stored-runs.js";
import { openStore } from "../../src/store/store.js";
import { suiteOf } from "../../src/suites/read-suite.js";
import { StoredSuites } from "../../src/suites/stored-suites.js";
import { writeSuite } from "../../src/suites/write-suite.js";
import { scratch } from "../support/scratch.js";

const decimal = (text) => ({ type: "decimal", text });
const column = (values) => ({ columns: ["n"], rows: values.map((value) => [value]), truncated: false });
const read = (tolerance) => suiteOf([{ question: "Which?", tolerance }], 1).questions;

test.each([
  [0.01, [84000.25], [84000.26], true],
  [0.01, [decimal("84000.25")], [decimal("84000.24")], true],
  [0.01, [84000.25], [84000.27], false],
  [0.01, [0], [0.009], true],
  [0.01, [-3.5], [-3.51], true],
  [0.01, [7e11], [7e11 + 1], false],
  [0.01, [2n ** 60n, 2n ** 60n + 1n], [2n ** 60n + 1n, 2n ** 60n], true],
  [0.01, [2n ** 60n], [2n ** 60n + 1n], false],
  [5, [100n], [105n], true],
  [5, [100n], [106n], false],
  [1, [1n, 2n, 3n], [3n, 3n, 3n], false],
  ["1%", [84000.25], [84500], true],
  ["1%", [0], [0.009], false],
])("within %s, %o and %o match: %s", (given, expected, actual, matches) => {
  const [{ tolerance }] = read(given);
  expect(compare({ result: column(expected), ordered: false, tolerance }, column(actual)) === "same").toBe(matches);
});

test.each([0, 0.01, 250, 1e-7, "7%", "0.035%"])("a tolerance of %s is written as it was given", (given) => {
  expect(parse(writeSuite(read(given))).questions[0].tolerance).toBe(given);
});

test("a share that was stored as a bare number is still a share", async () => {
  const path = join(scratch(), "state.db");
  const dump = readFileSync(new URL("../store/releases/0.1-007/state.sql", import.meta.url), "utf8");
  new Database(path).exec(dump.replaceAll('"tolerance":null', '"tolerance":0.02')).close();
  const store = await openStore(path, "w-881c624e4a");
  const shelf = new StoredSuites(store);
  const questions = [
    ...(await shelf.questions((await shelf.list())[0])),
    ...(await new StoredRuns(store).questions("run-21a0eb612d")),
  ];
  await store.close();
  expect(questions.map(({ tolerance }) => tolerance)).toEqual(Array(4).fill({ relative: 0.02 }));
});
