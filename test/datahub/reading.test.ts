import { expect, test } from "vitest";
import { findTarget } from "../../src/catalog/catalog.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, urnOf, useDataHub } from "../support/datahub.js";
import { datasetUrn } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { runQuestions } from "../support/observatory.js";
import { serve } from "../support/server.js";

const find = (catalog, table, column = null) => findTarget(catalog, { table, column });
const count = (sky) => `SELECT COUNT(*) FROM exposures WHERE sky = '${sky}'`;
const MISSPELT = { question: "How many exposures had a clear sky?", sql: count("Clear"), answer: count("clear") };
const twin = datasetUrn("LOG.main.Exposures", "dbt");

describeWith(DATAHUB_MCP, "reading DataHub", () => {
  const hub = useDataHub({ http: true });

  test("an edit wins over ingested text unless it was removed, and deprecation shows", async () => {
    const { catalog } = await observatoryOnDataHub(hub);
    Object.assign(hub.gms.state.get(urnOf("targets")), {
      description: "Ingested.",
      edited: "",
      deprecated: "Use targets_new.",
    });
    Object.assign(fieldIn(hub.gms, "domes", "site"), { description: "Wrong.", edited: "Right." });
    const read = await catalog.read();
    expect(find(read, "targets")).toMatchObject({
      description: "Ingested. Deprecated: Use targets_new.",
      tags: ["deprecated"],
      urn: urnOf("targets"),
    });
    expect(find(read, "domes", "site").description).toBe("Right.");
  });

  test("a description on the dbt sibling is no gap, and its stale columns are no columns", async () => {
    const workspace = await observatoryOnDataHub(hub, { only: ["exposures"] });
    const fields = [{ path: "SKY", description: "'Clear', 'Hazy' or 'Cloudy'." }, { path: "long_gone" }];
    hub.gms.state.set(twin, { description: "One per shutter opening.", fields });
    const read = await workspace.catalog.read();
    expect(read.tables.filter(({ name }) => /exposures/i.test(name))).toMatchObject([
      { name: "exposures", description: "One per shutter opening." },
    ]);
    expect(find(read, "exposures", "long_gone")).toBeUndefined();
    expect((await runQuestions(workspace, [MISSPELT])).results[0].diagnosis).toMatchObject({
      fault: "agent",
      gaps: [],
    });
  });

  test("takes only this warehouse's datasets, over several pages", async () => {
    const { catalog } = await observatoryOnDataHub(hub, {
      settings: { scope: { tables: { exclude: ["observers"] } } },
    });
    for (let i = 0; i < 110; i++) hub.gms.state.set(datasetUrn(`elsewhere.main.t${i}`), {});
    const others = [
      datasetUrn("log.main.a", "sqlite", "DEV"),
      datasetUrn("log.main.b", "hive"),
      datasetUrn("log.archive.domes"),
    ];
    for (const urn of others) hub.gms.state.set(urn, {});
    hub.gms.state.set(datasetUrn("log.main.inlined", "dbt"), { custom: { materialization: "ephemeral" } });
    expect((await catalog.read()).tables.map(({ name }) => name)).toEqual([
      "archive.domes",
      "bands",
      "domes",
      "exposures",
      "targets",
      "targets_new",
    ]);
  });

  test("two databases with one table's name are not mixed", async () => {
    const { catalog } = await observatoryOnDataHub(hub, { datahub: { database: undefined } });
    hub.gms.state.set(datasetUrn("copy.main.domes"), {});
    await expect(catalog.read()).rejects.toThrow("Say which with datahub.database");
  });

  test("pages through a wide table, and reads nested field paths", async () => {
    const { catalog } = await observatoryOnDataHub(hub);
    const wide = Array.from({ length: 600 }, (_, i) => ({
      path: `c${i}`,
      type: "INT",
      description: "A reading. ".repeat(10),
    }));
    const nested = ["[version=2.0].[type=struct].mount", "[version=2.0].[type=struct].mount.[type=string].kind"].map(
      (path) => ({ path }),
    );
    hub.gms.state.get(urnOf("bands")).fields = [...wide, ...nested];
    expect(
      find(await catalog.read(), "bands")
        .columns.map(({ name }) => name)
        .sort(),
    ).toEqual([...wide.map(({ path }) => path), "mount"].sort());
  });

  test("reads lineage and saved queries from both siblings", async () => {
    const { catalog } = await observatoryOnDataHub(hub);
    const report = datasetUrn("nightly", "looker");
    hub.gms.state.set(report, { upstreams: [urnOf("exposures")] }).set(twin, { upstreams: [urnOf("domes")] });
    Object.assign(hub.gms.state.get(urnOf("exposures")), {
      upstreams: [twin],
      queries: [{ name: "clear", sql: count("Clear") }],
    });
    expect(await catalog.related("exposures")).toEqual({
      upstream: ["domes"],
      downstream: [report],
      queries: [{ name: "clear", sql: count("Clear") }],
    });
  });

  test("sees past the 120th character in both layers, though the server cuts there", async () => {
    const { catalog } = await observatoryOnDataHub(hub);
    const start = "The weather. ".repeat(12);
    fieldIn(hub.gms, "exposures", "sky").description = `${start}By eye.`;
    Object.assign(fieldIn(hub.gms, "domes", "site"), { description: `${start}Wrong.`, edited: `${start}Right.` });
    const read = await catalog.read();
    expect([find(read, "exposures", "sky").description, find(read, "domes", "site").description]).toEqual([
      `${start}By eye.`,
      `${start}Right.`,
    ]);
  });

  test("a run of 100 questions reads each entity at most once", async () => {
    const catalog = {
      terms: [{ name: "Seeing", definition: "Steadiness." }],
      documents: [{ title: "Rules", text: "Close.", tables: ["domes", "bands"] }],
    };
    const workspace = await observatoryOnDataHub(hub, { catalog });
    hub.gms.state.set(twin, {});
    const { answer: _, ...failing } = MISSPELT;
    const passing = { question: "How many domes are there?", sql: "SELECT COUNT(*) FROM domes" };
    const run = await runQuestions(
      workspace,
      Array.from({ length: 100 }, (_, i) => (i % 2 ? failing : passing)),
    );
    expect(run).toMatchObject({ summary: { pass: 50, fail: 50 }, catalog: expect.stringMatching(/^DataHub at /) });
    const reads = hub.gms.calls.flatMap(
      ({ operation, urn, body }) => ({ GetEntity: [urn], documentContent: body.variables?.urns })[operation] ?? [],
    );
    expect(reads.sort()).toEqual([...hub.gms.state.keys()].sort());
  });

  test("an entity that cannot be read is an outage, and never a gap", async () => {
    const workspace = await observatoryOnDataHub(hub);
    hub.gms.intercept = ({ operation, urn }) =>
      operation === "GetEntity" && urn === urnOf("exposures") ? 500 : undefined;
    await expect(runQuestions(workspace, [MISSPELT])).rejects.toMatchObject({
      code: expect.stringMatching(/^datahub_/),
    });
    expect(await workspace.runs.list(1)).toEqual([]);
  });
});

describeWith(DATAHUB_MCP, "reading through a server that Metamend starts", () => {
  const hub = useDataHub();

  test("goes to the address in the settings alone, and sees past a View and the 120th character", async () => {
    const other = await serve(() => ({ status: 401, body: "" }));
    const { hostname, port } = new URL(other.url);
    // With its usual logs, which are more than a pipe holds.
    const env = { DATAHUB_GMS_HOST: hostname, DATAHUB_GMS_PORT: port, LOGURU_LEVEL: "DEBUG" };
    const workspace = await observatoryOnDataHub(hub, { env });
    hub.gms.view = () => false;
    fieldIn(hub.gms, "exposures", "sky").description = `${"The weather. ".repeat(12)}'Clear', 'Hazy' or 'Cloudy'.`;
    expect((await runQuestions(workspace, [MISSPELT])).results[0].diagnosis).toMatchObject({
      fault: "agent",
      gaps: [],
    });
    expect(other.requests).toEqual([]);
  });
});
