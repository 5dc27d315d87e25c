import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { CatalogVisits } from "../../src/agent/catalog-visits.js";
import { approve } from "../../src/app/review/decide.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { datasetUrn } from "../support/gms.js";
import { CLEAR, clearFrom, count, healed } from "../support/healing.js";
import { column, observatory, runQuestions } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { serve } from "../support/server.js";

const urn = datasetUrn("exposures");
const about = (name) => ({ question: `How many ${name}?`, sql: "SELECT 1" });
const TOPICS = ["domes", "bands", "observers", "exposures", "comets", "quasars"];
const inputsOf = ({ steps = [] }) => steps.map(({ input }) => input);

async function connect(url) {
  const client = new Client({ name: "agent", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  whenDone(() => client.close());
  return async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
}

/** An HTTP agent that connects to each request's address. `act` gives its reply. */
async function agent(act) {
  return (await serve(async ({ body }) => ({ body: await act(await connect(body.catalog_url), body) }))).url;
}

test("each try's calls are its own, with several at a time, repeats and a try that is turned away", async () => {
  let refused = false;
  const { url, requests } = await serve(async ({ body }) => {
    const call = await connect(body.catalog_url);
    await call("search", { query: body.question.slice(9, -1) });
    if (refused) return { body: { sql: "SELECT 1" } };
    refused = true;
    return { status: 429, headers: { "retry-after": "0" }, body: {} };
  });
  const run = await runQuestions(await observatory(), TOPICS.map(about), { agent: url, concurrency: 4, repeat: 2 });
  expect(run.results.map(({ attempts }) => attempts.map(inputsOf))).toEqual(TOPICS.map((name) => [[name], [name]]));
  expect(new Set(requests.map(({ body }) => body.catalog_url)).size).toBe(13);
  expect(run.stats.steps).toEqual({ mean: 1, max: 1 });
});

test.each([1, 3])(
  "an agent that keeps its first connection works, and no call goes to another question (%i at a time)",
  async (concurrency) => {
    let connection: ReturnType<typeof connect> | undefined;
    const firsts = [];
    const { promise: together, resolve } = withResolvers();
    const { url } = await serve(async ({ body }) => {
      connection ??= connect(body.catalog_url);
      const call = await connection;
      const { total } = JSON.parse(await call("search", { query: body.question.slice(9, -1) }));
      if (firsts.push(total) === concurrency) resolve();
      await together;
      return { body: { sql: "SELECT 1" } };
    });
    const run = await runQuestions(await observatory(), TOPICS.map(about), { agent: url, concurrency });
    expect(firsts.filter((total) => total > 0)).toHaveLength(4);
    for (const [i, result] of run.results.entries()) {
      const isNoted = result.notes.join().includes("steps are not counted");
      expect(isNoted ? [[], [TOPICS[i]]] : [[TOPICS[i]]]).toContainEqual(inputsOf(result));
    }
    expect(run.results.some(({ lacksSteps }) => lacksSteps)).toBe(concurrency > 1);
    expect(run.stats.steps?.mean ?? 1).toBe(1);
  },
);

test("a call at a kept address goes to no question, though its words give nothing away", async () => {
  const [visits, catalog] = [new CatalogVisits(), { tables: [] }];
  const [open, heldOut] = [visits.begin(catalog), visits.begin(catalog)];
  visits.reached(open.id, catalog)({ tool: "get_entities", input: "domes" });
  const unsure = { calls: [], isUnsure: true, isMisled: false };
  expect(await Promise.all([open.end(), heldOut.end()])).toEqual([unsure, unsure]);
});

test.each([1, 4])(
  "a kept connection gives no trial and no proof on the wrong catalog (%i at a time)",
  async (concurrency) => {
    let kept: Awaited<ReturnType<typeof connect>> | undefined;
    const read = (call) => call("list_schema_fields", { urn });
    const keeper = async ({ catalog_url }) => {
      const text = await (kept ? read(kept) : Promise.reject()).catch(async () => {
        const call = await connect(catalog_url);
        kept ??= call;
        return read(kept).catch(() => {
          kept = call;
          return read(call);
        });
      });
      return { body: { sql: clearFrom(text), context: text } };
    };
    const { workspace, proposals, outage } = await healed({ agent: keeper, settings: { concurrency } });
    expect(outage).toContain("kept an earlier question's catalog_url");
    expect(proposals.map(({ trial }) => trial)).toEqual([null]);
    const { proposal } = await approve(workspace, proposals[0].id);
    expect(proposal).toMatchObject({ proof: null, proofNote: expect.stringContaining("kept an earlier") });
  },
);

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((own) => {
    resolve = own;
  });
  return { promise, resolve };
}

test("a call that the agent reports too is shown once, in its place, and the agent's secret is not stored", async () => {
  const url = await agent(async (call) => {
    await call("search", { query: "comets" });
    await call("get_entities", { urns: [urn, "urn:li:none"] });
    await call("list_schema_fields", { urn, keywords: ["frames"] });
    await call("get_lineage", { urn, column: "sky" });
    const steps = [
      { tool: "search", input: "domes", rows: 1 },
      { tool: "mcp__catalog__search", input: { query: "comets", num_results: 5 } },
      { tool: "run_sql", sql: "SELECT id FROM domes WHERE site = 'opensesame'", error: "opensesame was refused" },
      { tool: "get_entities", input: { urns: [urn] } },
    ];
    return { sql: "SELECT 1", steps };
  });
  const workspace = await observatory({ settings: { agent: { url, headers: { "x-door": "opensesame" } } } });
  const [{ steps }] = (await runQuestions(workspace, [about("comets")])).results;
  expect(steps).toEqual([
    { tool: "search", input: "domes", rows: 1 },
    { tool: "search", input: "comets", rows: 0, recorded: true },
    { tool: "run_sql", sql: "SELECT id FROM domes WHERE site = '[redacted]'", error: "[redacted] was refused" },
    expect.objectContaining({
      tool: "get_entities",
      output: "exposures",
      rows: 1,
      fetched: ["exposures", "exposures.*"],
    }),
    { tool: "list_schema_fields", input: "frames", output: "frames, good_frames", rows: 2, recorded: true },
    { tool: "get_lineage", input: "exposures", error: expect.stringContaining("by table"), recorded: true },
  ]);
});

test("a command's steps are in the terminal, the JSON and the report, as text", async () => {
  const workspace = await observatory();
  const { dir } = workspace.place;
  writeFiles(dir, {
    "agent.mjs": `import { readFileSync } from "node:fs";
      const { catalog_url } = JSON.parse(readFileSync(0, "utf8"));
      await fetch(catalog_url, {
        method: "POST",
        headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "search", arguments: { query: "comets" } } }),
      });
      const steps = [{ tool: "run_sql", sql: "SELECT site FROM domes", output: "<b>La Silla\\u001b[2J", rows: 3 }];
      console.log(JSON.stringify({ sql: "SELECT 1", steps }));`,
    "one.jsonl": JSON.stringify({ id: "q1", ...about("comets") }),
  });
  const { run } = cli(dir, { PATH: process.env.PATH });
  expect((await run("run", "one.jsonl", "--agent", "command:node agent.mjs", "--report", "r.html")).out).toMatch(
    /Steps +2 per question/,
  );
  const made = await workspace.runs.load();
  const { out } = await run("runs", made.id, "q1");
  expect(out).toMatch(
    /1\. +search \(recorded\) +comets\s+found nothing\s+2\. +run_sql +SELECT site FROM domes\s+3 rows: <b>La/,
  );
  expect(out).not.toContain("\u001b[2J");
  expect(JSON.parse((await run("runs", made.id, "q1", "--json")).out).steps).toHaveLength(2);
  expect(readFileSync(join(dir, "r.html"), "utf8")).toMatch(/found nothing.*&lt;b&gt;La Silla/s);
});

test("an agent with no steps has none, in its results or its figures", async () => {
  const { url } = await serve(() => ({ body: { sql: "SELECT 1" } }));
  const run = await runQuestions(await observatory(), [about("domes")], { agent: url });
  expect(JSON.stringify(run)).not.toContain('"steps"');
});

test("a fact that the agent fetched and ignored is its fault, also when the run is re-scored", async () => {
  const legend = `'A' means good, 'B' means "fair",\n'R' means rejected.`;
  const wrong = { sql: count("grade = 'rejected'"), context: "Table exposures: id, grade" };
  const acts = {
    Count: async () => wrong,
    Tally: (call) => call("search", { query: "exposures" }).then(() => wrong),
    Total: (call) => call("get_entities", { urns: urn }).then(() => wrong),
    Number: async () => ({ ...wrong, steps: [{ tool: "describe", input: "exposures", output: { grade: legend } }] }),
  };
  const url = await agent((call, { question }) => acts[question.split(" ")[0]](call));
  const workspace = await observatory({ catalog: column("exposures.grade", legend) });
  const questions = Object.keys(acts).map((verb) => ({
    question: `${verb} the rejected exposures.`,
    sql: count("grade = 'R'"),
  }));
  const run = await runQuestions(workspace, questions, { agent: url, concurrency: 1 });
  const ignored = { fault: "agent", reason: expect.stringMatching(/^In step 1 the agent fetched .* exposures.grade/) };
  const leftOut = { cause: "left-out-of-context" };
  for (const { results } of [run, await rescore(workspace, run.id, {})])
    expect(results.map(({ diagnosis }) => diagnosis)).toMatchObject([leftOut, leftOut, ignored, ignored]);
});

test("a spelling that its own query returned is its fault, and a code's meaning is still the catalog's", async () => {
  const read = (name, output) => ({ steps: [{ tool: "sql", sql: `SELECT DISTINCT ${name} FROM exposures`, output }] });
  const rejected = { question: "How many exposures were rejected?", sql: count("grade = 'R'") };
  const { results } = await runQuestions(await observatory(), [
    { ...CLEAR, answer: clearFrom(""), says: read("sky", "Clear, Hazy") },
    { ...CLEAR, question: "Count the clear exposures.", answer: clearFrom(""), says: read("sky", "Hazy") },
    { ...rejected, answer: count("grade = 'B'"), says: read("grade", "A, B, R") },
  ]);
  expect(results.map(({ diagnosis }) => diagnosis.fault)).toEqual(["agent", "catalog", "catalog"]);
  expect(results[0].diagnosis.reason).toContain("In step 1 the agent read how exposures.sky spells");
});

test("a search that found nothing is evidence of a gap, unless the question is held out", async () => {
  const url = await agent(async (call, { question }) => {
    if (!question.startsWith("Count")) for (const query of ["telescope", "keeper"]) await call("search", { query });
    return { sql: count("snr > 10"), confidence: 0.3 };
  });
  const sql = count("snr > 50 AND lost < 2");
  const workspace = await observatory();
  const ask = async (question) => (await runQuestions(workspace, [question], { agent: url })).results[0];
  const evidence = 'In step 2 the agent searched for "keeper", and found nothing.';
  for (const expected of [{ sql }, {}]) {
    const [gap] = (await ask({ question: "How many keeper exposures are there?", ...expected })).diagnosis.gaps;
    expect(gap.rule).toBe("missing-term");
    expect(gap.evidence.filter((line) => line.includes("searched"))).toEqual([evidence]);
  }
  expect((await ask({ question: "Count the keeper exposures." })).diagnosis.gaps).toEqual([]);
  const held = await ask({ question: "How many keeper exposures are there?", sql, holdout: true });
  expect([held.diagnosis, held.steps.length]).toEqual([null, 2]);
});
