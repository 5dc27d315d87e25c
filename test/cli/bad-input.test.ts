import { readdirSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { loadSettings } from "../../src/app/project/settings.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { scratch, shared } from "../support/scratch.js";
import { openObservatory } from "../support/site.js";

const FILES = {
  "good.yaml": "- question: How many domes?",
  "twice.yaml": "- {id: a, question: x}\n- {id: a, question: y}",
  "broken.json": "[\n{]",
};

const project = shared(async () => {
  const workspace = await openObservatory();
  writeFiles(workspace.place.dir, FILES);
  return { workspace };
});

test.each([
  [["run", "absent.yaml"], "file_not_found", /absent.yaml: no such file/],
  [["run", "broken.json"], "invalid_file", /broken.json:2: not valid JSON/],
  [["run", "twice.yaml"], "duplicate_id", /twice.yaml:2: duplicate id "a"/],
  [["run", "good.yaml", "--answers", "absent.jsonl"], "file_not_found", /absent.jsonl/],
  [["run", "good.yaml", "--model", "gemini:x"], "missing_key", /GEMINI_API_KEY/],
  [["run", "good.yaml", "--agent", "agent.py"], "usage", /URL, or command:CMD/],
  [["run", "good.yaml", "--repeat", "0"], "usage", /whole number/],
  [["rnu"], "usage", /Did you mean run/],
  [["heal"], "run_not_found", /no run yet/],
  [["approve", "p-123"], "proposal_not_found", /no proposal p-123/],
  [["reject", "p-123"], "usage", /--reason/],
  [["init", "--warehouse", "log.db"], "project_exists", /already exists/],
  [["demo", "--approve-all", "-C", "."], "project_exists", /a project of your own/],
  [["catalog", "show", "dome"], "table_not_found", /Did you mean "domes"/],
])("%j", async (args, code, message) => {
  const { workspace } = project;
  const result = await cli(workspace.place.dir).json(...args);
  expect(result).toMatchObject({ code: 2, value: { error: { code, message: expect.stringMatching(message) } } });
  expect(result.err).toBe(`metamend: ${result.value.error.message}\n`);
  expect(await workspace.runs.list(1)).toEqual([]);
});

test.each([
  [["init", "--warehouse", "absent.duckdb"]],
  [["init", "--warehouse", "data"]],
  [["init", "--warehouse", "data", "-C", "new/deep"]],
  [["catalog", "import", "data"]],
  [["run", "suite.yaml"]],
])("%j leaves nothing behind", async (args) => {
  const dir = scratch({ "data/t.csv": 'a,b\n1,"2' });
  expect(await cli(dir).run(...args)).toMatchObject({
    code: 2,
    out: "",
    err: expect.stringMatching(/^metamend: .*\n$/),
  });
  expect(readdirSync(dir)).toEqual(["data"]);
});

test("a locked store is named", async () => {
  const { dir } = project.workspace.place;
  const other = new Database(join(dir, ".metamend", "state.db")).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  expect(await cli(dir).json("catalog", "sync")).toMatchObject({
    code: 2,
    value: { error: { code: "database_locked" } },
  });
});

const settings = (text, env = {}) => loadSettings(scratch({ "metamend.yaml": text }), env);

test.each([
  ["warehouse: a\nmodle: none", /metamend.yaml:2: unknown setting "modle". Did you mean "model"/],
  ["limits:\n  queryRows: 5\n  querySecond: 1", /metamend.yaml:3: unknown setting "limits.querySecond"/],
  [
    "limits:\n  querySeconds: soon",
    /metamend.yaml:2: "limits.querySeconds" is not valid: expected a number of seconds/,
  ],
  ["\nconcurrency: 0", /metamend.yaml:2: .*expected 1 or more/],
  ["model: gpt", /metamend.yaml:1: .*gemini:NAME/],
  ["\n\nwarehouse: ${NOWHERE}/a.db", /metamend.yaml:3: the environment variable NOWHERE is not set/],
  ["warehouse: a\nwarehouse: b", /metamend.yaml:2: "warehouse" is given twice/],
  ["agent: {url: a, command: b}", /either "url" or "command"/],
])("the settings %j", (text, message) => expect(() => settings(text)).toThrow(message));

test("settings take values from the environment, and an empty section is no mistake", () => {
  expect(settings("warehouse: ${DIR}/$${x}.db\nconcurrency: ${N}\nlimits:\n", { DIR: "data", N: "8" })).toMatchObject({
    warehouse: "data/${x}.db",
    concurrency: 8,
    limits: { querySeconds: 30 },
  });
});
