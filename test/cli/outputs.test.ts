import { linkSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initProject } from "../../src/app/project/init.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { observatoryFolder } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const FILES = {
  "suite.json": JSON.stringify([{ id: "one", question: "What is one?", sql: "SELECT 1" }]),
  "answers.json": JSON.stringify([{ id: "one", sql: "SELECT 1" }]),
  "trimmed.json": JSON.stringify({ id: "run-1a", results: [{ id: "one", question: "What is one?", verdict: "pass" }] }),
  "chat.yaml": "- question: What is two?\n  sql: SELECT 2\n",
  "notes.md": "## Metamend on Monday\n\nAsk about the dome.\n",
  "budget.csv": "item,cost\nlens,40\n",
  "pytest.xml": '<?xml version="1.0"?>\n<testsuites name="pytest"/>\n',
  "drop.sql": "ALTER TABLE exposures DROP COLUMN span;",
  "mine/plan.sql": "SELECT 'my own plan';\n",
};
const RUN = "run suite.json --answers answers.json";

/** Runs commands in a new project. */
async function project(dir, warehouse) {
  const place = { dir, env: {}, actor: "tester" };
  await initProject(place, join(dir, warehouse));
  const run = (line) => cli(dir).run(...line.split(" "));
  const command = async (line) => {
    const { code, err } = await run(line);
    expect(code, `${line}\n${err}`).toBe(0);
  };
  const everything = async () => [
    readdirSync(dir, { recursive: true })
      .filter((name) => !name.includes(".metamend") && statSync(join(dir, name), { throwIfNoEntry: false })?.isFile())
      .map((name) => [name, readFileSync(join(dir, name), "latin1")]),
    await withWorkspace(place, async ({ runs, proposals }) => [await runs.records(0, 99), await proposals.list()]),
  ];
  const refuses = async (cases) => {
    const before = await everything();
    for (const [line, cause] of cases)
      expect(await run(line), line).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
    expect(await everything()).toEqual(before);
  };
  return { command, refuses };
}

test("no output replaces an input or a person's file, under any name, and nothing is run first", async () => {
  const dir = await observatoryFolder(FILES, "sqlite");
  const { command, refuses } = await project(dir, "log.db");
  await command(`${RUN} --report base.json --report table.csv`);
  symlinkSync("log.db", join(dir, "soft.xml"));
  linkSync(join(dir, "base.json"), join(dir, "hard.json"));
  symlinkSync("later.md", join(dir, "dangling.md"));
  symlinkSync("loop.md", join(dir, ".metamend", "loop.md"));
  symlinkSync("chat.yaml", join(dir, "link.yaml"));
  await refuses([
    [`${RUN} --junit log.db`, "change the warehouse"],
    [`${RUN} --junit log.db-wal`, "change the warehouse"],
    [`${RUN} --report soft.xml`, "change the warehouse"],
    [`${RUN} --junit mine/../metamend.yaml`, "settings"],
    [`${RUN} --junit .metamend/state.db`, "state"],
    [`${RUN} --report .metamend/loop.md`, "cannot be written"],
    [`${RUN} --report answers.json`, "is read by"],
    [`${RUN} --baseline base.json --report hard.json`, "is read by"],
    [`${RUN} --junit new/a.xml --report new/a.xml`, "same path"],
    [`${RUN} --report dangling.md --report later.md`, "same path"],
    [`${RUN} --report a.md --report a.md/b.md`, "same path"],
    ...["trimmed.json", "notes.md", "budget.csv", "pytest.xml"].map((name) => [
      `${RUN} --report ${name}`,
      "left as it is",
    ]),
    [`${RUN} --junit table.csv`, "left as it is"],
    ["run --resume --report answers.json", "is read by"],
    ["rescore --report suite.json", "is read by"],
    ["report --junit log.db", "change the warehouse"],
    ["impact drop.sql --report notes.md", "left as it is"],
    ["impact drop.sql --report base.json", "left as it is"],
    ["impact drop.sql --suite suite.json --report suite.json", "is read by"],
    ["impact drop.sql --out mine", "left as it is"],
    ["impact drop.sql --out new --report new/impact.md", "same path"],
    ["suite import chat.yaml --out metamend.yaml", "settings"],
    ["suite import chat.yaml --out link.yaml", "is read by"],
    ["state backup log.db-journal", "change the warehouse"],
    ["state backup .metamend/secret.key", "state"],
  ]);
});

test("an earlier output of each kind is replaced, unless a person has worked on it", async () => {
  const dir = await observatoryFolder({ ...FILES, "empty.md": "" }, "sqlite");
  const { command, refuses } = await project(dir, "log.db");
  const reports = ["r.xml", "r.json", "r.md", "r.csv", "r.html", "empty.md"];
  const read = (name) => readFileSync(join(dir, name), "utf8");
  const write = async () => {
    await command(`${RUN} ${reports.map((name) => `--report ${name}`).join(" ")} --junit /dev/null`);
    await command("impact drop.sql --out review");
    return [...reports, "review/impact.md", "review/impact.json"].map(read);
  };
  const first = await write();
  writeFileSync(join(dir, "review/plan.sql"), read("review/plan.sql").replaceAll("\n", "\r\n"));
  expect((await write()).filter((text) => first.includes(text))).toEqual([]);

  const [script] = readdirSync(join(dir, "review/tests/metamend")).map((name) => `review/tests/metamend/${name}`);
  writeFiles(dir, { [script]: read(script).replace("select", "SELECT"), "r.md": `${read("r.md")}\nMy notes.\n` });
  await refuses([
    ["impact drop.sql --out review", script],
    [`${RUN} --report r.md`, "left as it is"],
  ]);
});

test("a folder warehouse gains no table, and may hold other reports", async () => {
  const dir = scratch();
  writeFiles(dir, FILES);
  const { command, refuses } = await project(dir, ".");
  await command(`${RUN} --report summary.md --report out/results.csv`);
  symlinkSync("out/results.csv", join(dir, "history.csv"));
  mkdirSync(join(dir, "up"));
  symlinkSync("../fresh.csv", join(dir, "up/link.csv"));
  const paths = ["budget.csv", "new.CSV", "up/link.csv", "out/results.csv", "parts/1.parquet"];
  await refuses(paths.map((path) => [`${RUN} --junit ${path}`, "change the warehouse"]));
});
