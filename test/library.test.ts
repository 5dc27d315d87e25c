import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import * as library from "../src/index.js";
import { cli } from "./support/cli.js";
import { writeFiles } from "./support/folders.js";
import { CLEAR, clearFrom } from "./support/healing.js";
import { observatoryFolder } from "./support/observatory.js";

async function open(options) {
  const dir = await observatoryFolder();
  const workspace = await library.openWorkspace(dir, { warehouse: "log.db", ...options });
  onTestFinished(() => workspace.close());
  return { dir, workspace };
}

test("exports little", () => {
  expect(Object.keys(library).sort()).toEqual(["MetamendError", "openWorkspace"]);
});

test("the example runs, heals and approves, and its types check against the package's", async () => {
  const dir = await observatoryFolder({
    "suite.yaml": JSON.stringify([{ ...CLEAR, question: "How many exposures have the sky clear?" }]),
  });
  await cli(dir).run("init", "--warehouse", "log.db");
  const running = promisify(execFile)(process.execPath, ["examples/library.mjs", dir, "suite.yaml"], { env: {} });
  running.child.stdin.end("y\n");
  expect((await running).stdout).toMatch(
    /^0 passed and 1 failed\.\nexposures\.sky: .*'Clear'[\s\S]*\nPASSED\n1 fixed and 0 broken\.\n$/,
  );
  const flags =
    "--ignoreConfig --noEmit --allowJs --checkJs --strict --skipLibCheck --module nodenext --types node".split(" ");
  const checked = await promisify(execFile)(process.execPath, [
    "node_modules/typescript/bin/tsc",
    ...flags,
    "examples/library.mjs",
  ]).catch((error) => error);
  expect(checked.stdout).toBe("");
});

test("a function that throws or answers nonsense is an outage, and its key stays out of the result", async () => {
  const replies = {
    A: () => "SELECT 1",
    B: () => null,
    C: () => 7,
    D: () => Promise.reject(new Error("bad sk-0123456789")),
  };
  const { workspace } = await open({
    agent: ({ question }) => replies[question](),
    agentName: "mine",
    env: { MY_KEY: "sk-0123456789" },
  });
  const run = await workspace.run(Object.keys(replies).map((question, id) => ({ id: `${id}`, question, rows: [[1]] })));
  expect([run.agent, ...run.results.map(({ verdict }) => verdict)]).toEqual([
    "function:mine",
    "pass",
    "fail",
    "error",
    "error",
  ]);
  expect(run.results[3].reason).toBe("The agent function:mine failed. It threw: bad [redacted]");
});

test("only what a person saw is approved, and the command line says why it cannot prove it", async () => {
  const { dir, workspace } = await open({ agent: ({ context }) => clearFrom(context) });
  await workspace.run([CLEAR]);
  const [proposal] = (await workspace.heal()).proposals;
  await expect(workspace.approve({ id: proposal.id, digest: "0".repeat(64) })).rejects.toBeInstanceOf(
    library.MetamendError,
  );
  await expect(workspace.approve(proposal.id)).rejects.toThrow("{ id, digest }");
  expect((await cli(dir).json("approve", proposal.id)).value).toMatchObject({
    status: "applied",
    proof: null,
    proofNote: expect.stringContaining("only a program"),
  });
});

test("bad input is an error that names it", async () => {
  const { workspace } = await open();
  await expect(workspace.run([CLEAR, { sql: "SELECT 1" }])).rejects.toThrow('questions:2: "question" is missing');
  await expect(workspace.run([CLEAR], { repeat: 0 })).rejects.toThrow('"repeat" is not valid');
  await expect(workspace.run([CLEAR], { tag: ["a"] })).rejects.toThrow('"tag"');
  await workspace.close();
  await expect(workspace.proposals()).rejects.toThrow("closed");
});

test("two functions with one name and source share answers only under one stated version", async () => {
  const dir = await observatoryFolder();
  const calls = async (sql, agentVersion) => {
    const workspace = await library.openWorkspace(dir, { warehouse: "log.db", agent: () => sql });
    const { usage } = await workspace.run([CLEAR], { changed: true, agentVersion });
    await workspace.close();
    return usage.calls;
  };
  const sql = CLEAR.sql;
  expect([await calls(sql), await calls(`${sql} `), await calls(sql, "1"), await calls(sql, "1")]).toEqual([
    1, 1, 1, 0,
  ]);
});

test("checks the catalog, learns from a log, and tells each table's health", async () => {
  const { dir, workspace } = await open();
  const { catalog } = workspace;
  writeFiles(dir, { "night.sql": "SELECT COUNT(*) FROM exposures WHERE is_test = 0" });
  const { proposals, read } = await catalog.learn({ logs: ["night.sql"], tables: ["exposures"] });
  expect(read).toEqual([{ source: "night.sql", statements: 1, queries: 1 }]);
  await workspace.approve(proposals.find(({ gap }) => gap.column === "is_test"));
  expect(await catalog.check({ tables: ["exposures"] })).toMatchObject({ tables: 1, stale: [] });
  expect((await catalog.health()).filter(({ checkedAt }) => checkedAt)).toMatchObject([
    { table: "exposures", described: 1 },
  ]);
  expect((await catalog.health("Exposures")).texts).toMatchObject([{ column: "is_test", changed: false }]);
  await expect(catalog.check({ table: "domes" })).rejects.toMatchObject({ code: "usage" });
  await expect(catalog.health("dooms")).rejects.toMatchObject({ code: "table_not_found" });
});
