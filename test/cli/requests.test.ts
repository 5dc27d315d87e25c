import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeRequests } from "../../src/app/runs/requests.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { createProgram } from "../../src/cli/program.js";
import { LARGEST } from "../../src/io/files/text-file.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { column, describeIn, observatory, openWorkspace } from "../support/observatory.js";
import { serve } from "../support/server.js";

const QUESTIONS = [
  { id: "domes", question: "How many domes are there?", sql: "SELECT 1 + 2", tags: ["site", "core"] },
  { id: "bands", question: 'How many "bands"\nare there?', rows: [[3]], holdout: true, tags: ["core"] },
  { id: "sky", question: "How many exposures had a hazy sky?", sql: "SELECT 1 + 1", paraphrases: ["Haze?"] },
  { id: "later", question: "How many targets?", sql: "SELECT 1", unconfirmed: true, tags: ["site"] },
];
const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

async function project(setup, questions = QUESTIONS) {
  const workspace = await observatory(setup);
  const { dir } = workspace.place;
  writeFiles(dir, { "suite.jsonl": jsonl(questions) });
  const [suite, out] = ["suite.jsonl", "out.jsonl"].map((name) => join(dir, name));
  const lines = () => readFileSync(out, "utf8").trimEnd().split("\n").map(JSON.parse);
  const write = (options, name = "out.jsonl") => writeRequests(workspace, suite, join(dir, name), options);
  return { workspace, dir, suite, out, lines, write };
}

test.each(["sqlite", "duckdb"])("on %s, a line is what an outside agent is sent, and its id", async (engine) => {
  const { workspace, suite, lines, write } = await project({ engine, settings: { context: { tables: 1 } } });
  await describeIn(workspace, column("exposures.sky", "The weather overhead."));
  await write();
  const { url, requests } = await serve(() => ({ body: { sql: null } }));
  await runSuite(workspace, suite, { agent: url, concurrency: 1 });
  const sent = QUESTIONS.slice(0, 3).map(({ id, question }) => {
    const { catalog_url, ...body } = requests.find((request) => request.body.question === question).body;
    return { id, ...body };
  });
  expect(lines()).toEqual(sent);
  expect(lines().map(Object.keys)).toEqual(Array(3).fill(["id", "question", "dialect", "context"]));
  expect([sent[2].dialect, sent[2].context]).toEqual([engine, expect.stringContaining("The weather overhead.")]);
  expect(sent[0].context).not.toBe(sent[2].context);
});

test("the printed command scores the same lines once they have their SQL", async () => {
  const agent = await serve(() => ({ body: { sql: null } }));
  const { workspace, dir, lines } = await project({ settings: { agent: { url: agent.url }, model: "gemini:any" } });
  const { run, json } = cli(dir);
  const flags = ["--tag", "site,core", "--unconfirmed"];
  const written = await run("run", "suite.jsonl", "--requests", "out.jsonl", ...flags);
  expect([written.code, written.err]).toEqual([0, ""]);
  expect(written.out).toMatch(/^Wrote 3 requests/);
  const next = written.out.trimEnd().split("\n").at(-1).split(": metamend ")[1];
  expect(next).toBe("run suite.jsonl --answers ANSWERS.jsonl --tag 'site,core' --unconfirmed");
  expect((await json("run", "suite.jsonl", "--requests", "out.jsonl", ...flags)).value).toEqual({
    path: expect.stringMatching(/out\.jsonl$/),
    suite: expect.stringMatching(/suite\.jsonl$/),
    requests: 3,
    dialect: "sqlite",
    tokens: expect.any(Number),
    bytes: readFileSync(join(dir, "out.jsonl")).length,
    next: `metamend ${next}`,
  });
  expect([agent.requests, await workspace.runs.records(0, 9)]).toEqual([[], []]);

  const answers = lines().map((line) => ({
    ...line,
    sql: line.id === "later" ? "SELECT 1" : "SELECT 3",
    confidence: 1,
  }));
  writeFiles(dir, { "ANSWERS.jsonl": jsonl(answers) });
  const { code, err, value } = await json(...next.replaceAll("'", "").split(" "));
  expect([code, err, value.summary]).toEqual([0, "", { pass: 3, fail: 0, unjudged: 0, error: 0 }]);
  expect(value.results[0]).toMatchObject({ confidence: 1, context: { from: "catalog" } });
});

test("the usual filters choose the questions", async () => {
  const { workspace, dir, suite, lines, write } = await project();
  writeFiles(dir, { "a.jsonl": jsonl(QUESTIONS.map(({ id }) => ({ id, sql: "SELECT 3" }))) });
  await runSuite(workspace, suite, { answers: join(dir, "a.jsonl") });
  const notes = [];
  for (const [options, ids] of [
    [{ onNote: (note) => notes.push(note) }, "domes bands sky"],
    [{ ids: ["*s"] }, "domes bands"],
    [{ tags: ["core"], skipTags: ["site"] }, "bands"],
    [{ verdicts: ["fail"] }, "sky"],
    [{ tags: ["site"], unconfirmed: true }, "domes later"],
  ]) {
    await write(options);
    expect(lines().map(({ id }) => id)).toEqual(ids.split(" "));
  }
  expect(notes).toEqual(["Left out 1 question that a person has yet to confirm."]);
  await expect(write({ tags: ["cor"] })).rejects.toThrow('Did you mean "core"?');
  writeFiles(dir, { "suite.jsonl": jsonl(["a", "b"].map((db_id) => ({ db_id, question: `In ${db_id}?` }))) });
  await write({ db: "b" });
  expect(lines()).toMatchObject([{ id: "q2", question: "In b?" }]);
});

test("every flag of run that does not choose questions is refused by name, and nothing is written", async () => {
  const { dir, out } = await project();
  const command = async (...args) => (await cli(dir).run("run", ...args)).err;
  const others = createProgram()
    .commands.find((one) => one.name() === "run")
    .options.filter(({ long, helpGroupHeading }) => long !== "--requests" && helpGroupHeading !== "Which questions:");
  expect(others.map(({ long }) => long)).toEqual(expect.arrayContaining(["--answers", "--min-pass", "--report"]));
  for (const { long, required } of others)
    expect(await command("suite.jsonl", "--requests", "out.jsonl", long, ...(required ? ["1"] : []))).toContain(
      `Take out ${long}.`,
    );
  expect(await command("--requests", "out.jsonl")).toContain("Name a suite");
  expect(existsSync(out)).toBe(false);
});

test("only an earlier file of requests is replaced, and not once a line of it has an answer", async () => {
  const many = Array.from({ length: 400 }, (_, i) => ({ question: `How many domes, ${i}?` }));
  const { dir, out, lines, write } = await project({}, many);
  await write();
  const [text, requests] = [readFileSync(out, "utf8"), lines()];
  const files = {
    "answered.jsonl": jsonl(requests.map((line, i) => (i === 200 ? { ...line, sql: "SELECT 3" } : line))),
    "remark.jsonl": `${text}# sent on Monday\n`,
    "other.jsonl": jsonl([{ id: "a", question: "One?" }]),
  };
  writeFiles(dir, files);
  symlinkSync("log.db", join(dir, "link.jsonl"));
  for (const [name, cause] of [
    ...Object.keys(files).map((own) => [own, "is not a file of requests as Metamend wrote it"]),
    ["suite.jsonl", "is read by this command"],
    ["link.jsonl", "change the warehouse"],
    [".metamend/out.jsonl", "state"],
    ["out.csv", "must end in .jsonl"],
    ["-", "must end in .jsonl"],
  ])
    await expect(write({}, name), name).rejects.toThrow(cause);
  for (const [name, content] of Object.entries(files)) expect(readFileSync(join(dir, name), "utf8")).toBe(content);

  writeFiles(dir, { "out.jsonl": text.replaceAll("\n", "\r\n") });
  await write({ ids: ["q7"] });
  expect(lines()).toEqual([requests[6]]);
});

test("it says when the answers would be too large to read, and writes no file that none could", async () => {
  const many = Array.from({ length: 600 }, (_, i) => ({ question: `How many domes, ${i}?` }));
  const catalog = column("domes.site", "The mountain that it stands on. ".repeat(60));
  const { out, write } = await project({ catalog, settings: { limits: { suiteMegabytes: 1 } } }, many);
  const notes = [];
  await write({ onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/larger than the 1 MB .* Raise limits.suiteMegabytes/)]);

  rmSync(out);
  const largest = vi.spyOn(LARGEST, "megabytes", "get").mockReturnValue(1);
  await expect(write().finally(() => largest.mockRestore())).rejects.toThrow(
    /1 MB, which holds \d+ requests of the 600/,
  );
  expect(existsSync(out)).toBe(false);
});

test("the warehouse is not connected to, and only tells the dialect", async () => {
  const { workspace, dir, suite, out, lines } = await project();
  const database = await serve(() => ({ body: "" }));
  writeFiles(dir, { "metamend.yaml": `warehouse: ${database.url.replace("http://", "mysql://reader@")}/log\n` });
  await writeRequests(await openWorkspace(workspace.place), suite, out);
  expect(lines().map(({ dialect }) => dialect)).toEqual(["mysql", "mysql", "mysql"]);

  writeFiles(dir, { "metamend.yaml": "concurrency: 1\n" });
  await expect(writeRequests(await openWorkspace(workspace.place), suite, out)).rejects.toThrow("no warehouse");
});
