import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importCatalog, syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewBuilds, reviewMigration } from "../../src/app/impact/review-migration.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { diagrams } from "../../src/reports/impact/diagram.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { datasetUrn } from "../support/gms.js";
import { SPAN, textOf } from "../support/healing.js";
import { addReaders, asExport, bi, CHART, EXPOSURES } from "../support/lineage.js";
import { describeWith } from "../support/needs.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";
import { build, ref } from "./builds.js";

const DROP = "ALTER TABLE exposures DROP COLUMN span;";
const RENAME = "ALTER TABLE exposures RENAME COLUMN good_frames TO kept;";
const CATALOG = {
  tables: [
    {
      name: "exposures",
      description: "A long span is rare. At most good_frames are stacked.",
      owners: ["Optics"],
      columns: [{ name: "good_frames", description: "Frames that passed." }],
    },
  ],
  terms: [
    { name: "Yield", definition: "`SUM(exposures.good_frames) / SUM(frames)`, not others.good_frames" },
    { name: "Hours", definition: "`SUM(span) / 3600`" },
    { name: "Bridge", definition: "A span of stone, or `kind = 'span'`." },
  ],
};

async function embedded(setup, records) {
  const workspace = await observatory({ catalog: CATALOG, ...setup });
  writeFiles(workspace.place.dir, { "hub.json": asExport(records) });
  await importCatalog(workspace, [join(workspace.place.dir, "hub.json")]);
  return workspace;
}
const reach = ({ affected }) => affected.map(({ name, hops, certainty }) => `${name} ${hops} ${certainty}`);

function onAnyCatalog(open) {
  test("keeps affected apart from possibly affected, says when it was cut, and binds actions to owners", async () => {
    const workspace = await open();
    const impact = await reviewMigration(workspace, DROP, { hops: 3 });
    expect(reach(impact)).toEqual(["nightly 1 column", "weekly 2 column", "Hours 3 column", "skies 1 possible"]);
    expect([impact.cut, impact.edges.length, impact.affected[1].columns]).toEqual([["hops"], 4, ["week.span"]]);
    expect(impact.actions.map(({ owner, tasks }) => [owner, tasks.length])).toEqual([
      ["Night", 1],
      ["Optics", 1],
      ["Day", 1],
      [null, 2],
    ]);
    expect((await reviewMigration(workspace, DROP)).cut).toEqual(workspace.settings.datahub ? ["hops"] : []);
    const further = await reviewMigration(workspace, DROP, { hops: 4 });
    expect([reach(further).at(-1), further.cut]).toEqual(["Season 4 possible", []]);
    expect(
      (await reviewMigration(workspace, "DROP TABLE exposures", { hops: 3 })).affected.map(
        ({ certainty }) => certainty,
      ),
    ).toEqual(Array(4).fill("table"));
  });

  test("an approval saves the record and the tag, a later review cites it, no agent sees it, and it can be reverted", async () => {
    const workspace = await open({ settings: { impact: { tag: "reviewed" } } });
    const first = await reviewMigration(workspace, DROP, { hops: 3 });
    expect((await reviewMigration(workspace, DROP, { hops: 3 })).proposal).toBe(first.proposal);
    expect((await workspace.catalog.read()).documents).toEqual([]);
    const { proposal } = await approve(workspace, first.proposal);
    expect([proposal.kind, proposal.status, proposal.changes.map(({ kind }) => kind)]).toEqual([
      "impact",
      "applied",
      ["document", "tag"],
    ]);
    const second = await reviewMigration(workspace, RENAME);
    expect(second.earlier).toMatchObject([
      {
        title: proposal.changes[0].name,
        decision: expect.stringContaining("approved: drop exposures.span, at high risk"),
      },
    ]);
    expect((await runQuestions(workspace, [SPAN])).results[0].context.documents).toEqual([]);
    await revert(workspace, first.proposal);
    expect((await reviewMigration(workspace, RENAME)).earlier).toEqual([]);
    expect((await workspace.catalog.read()).tables.flatMap(({ tags }) => tags)).toEqual([]);
  });
}

describe("on the embedded catalog", () => onAnyCatalog(embedded));

describeWith(DATAHUB_MCP, "through DataHub's MCP server", () => {
  const hub = useDataHub({ http: true });
  async function open(setup) {
    const workspace = await observatoryOnDataHub(hub, { catalog: CATALOG, ...setup });
    addReaders(hub.gms);
    hub.gms.state.set("urn:li:tag:reviewed", { name: "reviewed" });
    return workspace;
  }
  onAnyCatalog(open);

  test("a dbt change is followed past the project by DataHub's lineage, and its decision is kept there", async () => {
    const workspace = await open();
    const model = (span) => ({
      made: { raw: `select id, ${span} as span, 'x' as sky from ${ref("domes")}`, alias: "exposures" },
    });
    const impact = await reviewBuilds(workspace, {
      before: build(model("1")),
      after: build(model("2"), { schema: "ci" }),
    });
    expect(impact.sources.map(({ urn }) => urn)).toEqual([EXPOSURES]);
    const sure = impact.affected.filter(({ certainty }) => certainty === "column");
    expect(sure.map(({ urn }) => urn)).toEqual([bi("nightly"), bi("weekly"), CHART]);
    expect((await approve(workspace, impact.proposal)).proposal.status).toBe("applied");
  });

  test("the document is an Analysis, related to the source, each asset and the earlier one; a tag that is missing is left out", async () => {
    const workspace = await open({ settings: { impact: { tag: "unheard-of" } } });
    const first = await reviewMigration(workspace, DROP);
    const { proposal } = await approve(workspace, first.proposal);
    expect([proposal.changes.length, first.notes.at(-1)]).toEqual([1, expect.stringContaining('no tag "unheard-of"')]);
    await approve(workspace, (await reviewMigration(workspace, RENAME)).proposal);
    const [one, two] = hub.gms.documents().map(({ aspects }) => aspects);
    expect(one.subTypes.typeNames).toEqual(["Analysis"]);
    expect(one.documentInfo.relatedAssets.map(({ asset }) => asset)).toEqual([
      EXPOSURES,
      bi("nightly"),
      bi("weekly"),
      CHART,
      bi("skies"),
    ]);
    expect(two.documentInfo.relatedDocuments).toHaveLength(1);
  });
});

test("lists the questions and texts that break, and no near miss", async () => {
  const workspace = await embedded();
  const sql = [
    "SELECT max(e.span) FROM exposures e",
    "SELECT * FROM exposures",
    "SELECT 1 AS span, count(*) FROM exposures",
    "SELECT 'span' FROM domes",
  ];
  await runQuestions(
    workspace,
    sql.map((one, i) => ({ question: `Number ${i}?`, sql: one, answer: one })),
  );
  const { breaks, risk } = await reviewMigration(workspace, DROP);
  expect(breaks.map(({ kind, name, certain }) => [kind, name, certain])).toEqual([
    ["question", "q1", true],
    ["question", "q2", false],
    ["term", "Hours", true],
  ]);
  expect(risk.points.reduce((sum, { points }) => sum + points, 0)).toBe(risk.score);
  expect(risk.points.filter(({ evidence }) => evidence.length === 0)).toEqual([]);
});

test("a rename gets a proposal of its own for the catalog's texts, and once it is made, for its description", async () => {
  const workspace = await embedded();
  const before = await workspace.proposals.get((await reviewMigration(workspace, RENAME)).followUp);
  expect(before.changes.map(({ after }) => after)).toEqual([
    "A long span is rare. At most kept are stacked.",
    "`SUM(exposures.kept) / SUM(frames)`, not others.good_frames",
  ]);
  await runScript("sqlite", join(workspace.place.dir, "log.db"), RENAME);
  await syncCatalog(workspace);
  const after = await reviewMigration(workspace, RENAME);
  await approve(workspace, after.followUp);
  expect([await textOf(workspace, "exposures.kept"), (await workspace.proposals.get(before.id)).status]).toEqual([
    "Frames that passed.",
    "superseded",
  ]);
});

test("what is unknown is never safe, what is mild scores low, and a rejection is remembered", async () => {
  const workspace = await embedded();
  const level = async (sql) => (await reviewMigration(workspace, sql, { dialect: "postgres" })).risk.level;
  for (const sql of [
    "DROP TABLE nowhere",
    "ALTER TABLE exposures DROP spam",
    "ALTER TABLE exposures ADD span int",
    "DROP TABLE other.exposures",
    "VACUUM; FROB",
  ])
    expect(await level(sql), sql).toBe("high");
  expect([
    await level("CREATE INDEX i ON exposures (span)"),
    await level("ALTER TABLE exposures ALTER span TYPE bigint, ADD c int"),
  ]).toEqual(["none", "low"]);
  await reject(workspace, (await reviewMigration(workspace, DROP)).proposal, "Finance needs it until May.");
  expect((await reviewMigration(workspace, DROP)).memory).toMatchObject([{ reason: "Finance needs it until May." }]);
});

test("a graph of 10,000 assets is cut at the limit, with the certain ones kept", async () => {
  const name = (i) => (i < 0 ? EXPOSURES : bi(`n${i}`));
  const many = Array.from({ length: 10_000 }, (_, i) => [
    name(i),
    { upstreams: [name(Math.floor(i / 600) - 1), name((i + 1) % 10_000)] },
  ]);
  const workspace = await embedded(
    {},
    { ...Object.fromEntries(many), [bi("z")]: { columnUpstreams: [{ dataset: EXPOSURES, from: "span", to: "s" }] } },
  );
  const impact = await reviewMigration(workspace, DROP, { hops: 50 });
  expect([impact.affected.length, reach(impact)[0], impact.cut]).toEqual([500, "z 1 column", ["assets"]]);
  expect(diagrams(impact)).toMatchObject({ hidden: 440, wide: { boxes: { length: 61 } } });
});

describe("with a model", () => {
  const REPLY = { severity: "high", factors: ["data-loss", "Call Mallory"], owner: "Mallory" };

  /** Gives a function that reviews the drop, with this compressor and this reply from the model. */
  async function reviewer() {
    let now;
    const model = await serve(() => (now.reply.status ? now.reply : openai.reply(now.reply)));
    const paritok = await serve(({ body }) => now.compressor(body.content.split("\n")));
    const workspace = await embedded({
      env: { ...openai.env(model.url), PARITOK_API_KEY: "pk-0123456789" },
      settings: {
        model: openai.spec,
        impact: { compressor: "paritok", compressorUrl: paritok.url },
        limits: { modelRetries: 0 },
      },
    });
    return async (compressor, reply = REPLY) => {
      now = { compressor, reply };
      const impact = await reviewMigration(workspace, DROP, { hops: 3 });
      const [asked, compressed] = [model, paritok].map(({ requests }) => requests.splice(0)[0].body);
      return { impact, sent: asked.messages[1].content, original: compressed.content };
    };
  }

  test("only its choices from the lists are kept, and a compressor can only drop whole lines that are not needed", async () => {
    const reviewed = await reviewer();
    const { impact, sent, original } = await reviewed((lines) => ({
      body: { compressed: `[SEG 1]${lines.at(-1)}\nAffected: vault\n${lines[0].slice(0, 12)}` },
    }));
    expect(impact.opinion).toMatchObject({ severity: "high", factors: ["data-loss"], evidence: { problem: null } });
    expect(JSON.stringify(impact)).not.toMatch(/Mallory|vault/);
    expect(sent.split("\n")).toEqual(original.split("\n").filter((line) => !line.startsWith("Breaks")));
    const { returned, final, original: whole } = impact.opinion.evidence;
    expect([returned < final, final < whole]).toEqual([true, true]);
  });

  test("a compressor that fails saves nothing, and the review goes on", async () => {
    const reviewed = await reviewer();
    for (const [reply, problem] of [
      [{ status: 403, body: "" }, "Paritok refused the key."],
      [{ body: { compressed: "" } }, "The compressor returned no whole line of the evidence."],
      [{ body: { compressed: "x", gpu_available: false } }, "Paritok had no GPU, and compressed nothing."],
      [{ body: "<html>" }, "Paritok gave a reply that could not be read."],
    ]) {
      const { impact, sent, original } = await reviewed(() => reply);
      const { evidence, severity } = impact.opinion;
      expect([sent, evidence.final, severity, evidence.problem]).toEqual([
        original,
        evidence.original,
        "high",
        problem,
      ]);
    }
  });

  test("its outage is shown, and changes no score", async () => {
    const [reviewed, down] = [await reviewer(), { status: 500, body: "" }];
    const { risk } = (await reviewed(() => down)).impact;
    const { impact } = await reviewed(() => down, down);
    expect([impact.opinion.problem, impact.risk]).toEqual([expect.stringContaining("HTTP 500"), risk]);
  });
});

test("on the command line: a catalog alone, --platform, --fail-on and the files", async () => {
  const schema = (entityUrn) => ({
    entityUrn,
    aspectName: "schemaMetadata",
    aspect: { json: { fields: [{ fieldPath: "span", nativeDataType: "INT" }] } },
  });
  const hub = [...JSON.parse(asExport()), schema(EXPOSURES), schema(datasetUrn("log.main.exposures", "dbt"))];
  const dir = scratch({
    "hub.json": JSON.stringify(hub),
    "drop.sql": `\uFEFF-- Tidy\r\n${DROP}\r\n`,
    "odd.sql": "FROB;",
  });
  const { run, json } = cli(dir);
  await run("catalog", "import", "hub.json");
  expect(await run("impact", "drop.sql")).toMatchObject({
    code: 2,
    err: expect.stringContaining("Choose with --platform: dbt or sqlite"),
  });
  const { code, value } = await json(
    "impact",
    "drop.sql",
    "--platform",
    "sqlite",
    "--fail-on",
    "critical",
    "--out",
    "out",
  );
  expect([code, value.risk.level, value.operations[0].line, value.affected[0]]).toMatchObject([
    0,
    "medium",
    2,
    { urn: bi("nightly"), hops: 1, certainty: "column" },
  ]);
  expect(JSON.parse(readFileSync(join(dir, "out/impact.json"), "utf8"))).toEqual(value);
  expect(readFileSync(join(dir, "out/impact.md"), "utf8")).toMatch(
    /Medium risk, 42 of 100[\s\S]*\*\*Night\*\*[\s\S]*\*\*No owner\*\*/,
  );
  expect(readFileSync(join(dir, "out/plan.sql"), "utf8")).toContain("-- ALTER TABLE exposures DROP COLUMN span;");
  expect(await run("impact", "drop.sql", "--platform", "sqlite", "--fail-on", "medium")).toMatchObject({
    code: 1,
    out: expect.stringContaining("Possibly affected"),
  });
  expect((await run("impact", "odd.sql", "--fail-on", "critical")).code).toBe(1);
});
