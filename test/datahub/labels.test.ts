import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { diagnoseSetup } from "../../src/app/project/doctor.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, urnOf, useDataHub } from "../support/datahub.js";
import { datasetUrn } from "../support/gms.js";
import { CLEAR } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { runQuestions } from "../support/observatory.js";

const [PII, CORE, SECRET] = ["urn:li:tag:pii", "urn:li:tag:7", "urn:li:glossaryTerm:Classification.Secret"];
const OPAQUE = "urn:li:glossaryTerm:0b9f6c1e5d7a4c3b8e2f1a6d9c4b7e05";

const hidden = ({ tables }) =>
  tables
    .flatMap(({ name, columns }) => columns.flatMap((own) => (own.labelsHidden ? `${name}.${own.name}` : [])))
    .sort();
const tagsOf = (catalog, table, column) => findTarget(catalog, { table, column }).tags.toSorted();
const check = async (workspace, name) =>
  (await diagnoseSetup(workspace, undefined, () => {})).checks.find((own) => own.name === name);

describeWith(DATAHUB_MCP, "what DataHub's MCP server leaves out", () => {
  const hub = useDataHub({ http: true });
  async function open(options) {
    const workspace = await observatoryOnDataHub(hub, options);
    for (const urn of [PII, SECRET, OPAQUE]) hub.gms.state.set(urn, {});
    hub.gms.state.set(CORE, { name: "core" });
    return workspace;
  }
  const dbtNode = (name, column = "sky") =>
    hub.gms.state.set(datasetUrn(name, "dbt"), { fields: [{ path: column, ingested: { tags: [PII] } }] });

  test("a column's labels that have only their key are recovered, from either layer and from inside a struct", async () => {
    const { catalog } = await open();
    const cases = {
      sky: [{ ingested: { tags: [PII] } }, ["pii"], []],
      grade: [{ ingested: { tags: [CORE, PII] } }, ["core", "pii"], []],
      span: [{ tags: [PII] }, ["pii"], []],
      frames: [{ ingested: { tags: [CORE] }, tags: [CORE, PII] }, ["core", "pii"], []],
      lost: [{ ingested: { terms: [SECRET] } }, [], ["Classification.Secret"]],
      snr: [{ terms: [SECRET], tags: [CORE] }, ["core"], ["Classification.Secret"]],
      is_test: [{}, ["pii"], []],
      id: [{}, [], []],
    };
    for (const [name, [labels]] of Object.entries(cases)) Object.assign(fieldIn(hub.gms, "exposures", name), labels);
    hub.gms.state.get(urnOf("exposures")).fields.push({ path: "is_test.by.who", ingested: { tags: [PII] } });
    fieldIn(hub.gms, "domes", "site").terms = [OPAQUE];
    const read = await catalog.read();
    for (const [column, [, tags, terms]] of Object.entries(cases))
      expect(findTarget(read, { table: "exposures", column }), column).toMatchObject({ tags, terms });
    expect(hidden(read)).toEqual(["domes.site"]);
  });

  test("the values of such a column, or of one tagged on its dbt node, reach no draft", async () => {
    const workspace = await open({ only: ["exposures"] });
    const drafts = async () => {
      await runQuestions(workspace, [CLEAR]);
      return JSON.stringify((await healRun(workspace)).proposals);
    };
    const sky = fieldIn(hub.gms, "exposures", "sky");
    sky.terms = [OPAQUE];
    expect(await drafts()).not.toContain("Hazy");
    sky.terms = [];
    dbtNode("analytics.log.main.exposures");
    expect(await drafts()).not.toContain("Hazy");
    hub.gms.state.delete(datasetUrn("analytics.log.main.exposures", "dbt"));
    expect(await drafts()).toContain("Hazy");
  });

  test("past the end of what the server gives, only a column that may have more labels is marked", async () => {
    const { catalog } = await open();
    const filler = (more) => Array.from({ length: 60 }, (_, i) => ({ path: `c${i}`, type: "INT", ...more }));
    const long = 'A "reading" }]} of the \\ dial. '.repeat(9);
    // Together these pass the budget of one reply.
    const wide = ["w1", "w2", "w3", "w4", "w5", "w6"];
    for (const name of wide)
      hub.gms.state.set(urnOf(name), {
        fields: [
          { path: "early", ingested: { tags: [CORE, PII] } },
          ...filler({ description: long }),
          { path: "late", ingested: { tags: name === "w1" ? [PII] : [CORE, PII] } },
        ],
      });
    let read = await catalog.read();
    expect(wide.map((name) => tagsOf(read, name, "early"))).toEqual(wide.map(() => ["core", "pii"]));
    expect(hidden(read)).toEqual(wide.map((name) => `${name}.late`));

    for (const name of wide) hub.gms.state.delete(urnOf(name));
    const fields = [{ path: "early", tags: [PII] }, ...filler({ edited: long }), { path: "late", tags: [PII] }];
    hub.gms.state.set(urnOf("w1"), { fields });
    read = await catalog.read();
    expect(tagsOf(read, "w1", "early")).toEqual(["pii"]);
    expect(["early", "c0", "late"].map((name) => hidden(read).includes(`w1.${name}`))).toEqual([false, false, true]);
  });

  test("where no stored aspect is given, the index says which tables have edited labels, and doctor warns", async () => {
    const workspace = await open();
    fieldIn(hub.gms, "exposures", "sky").ingested.tags = [PII];
    fieldIn(hub.gms, "bands", "label").tags = [PII];
    hub.gms.intercept = ({ pathname }) => (pathname.endsWith("/batchGet") ? 404 : undefined);
    expect(hidden(await workspace.catalog.read())).toEqual(["bands.id", "bands.label", "exposures.sky"]);
    expect(await check(workspace, "catalog")).toMatchObject({
      status: "warn",
      message: expect.stringContaining("3 columns"),
    });
    hub.gms.intercept = ({ pathname }) => (pathname.endsWith("/batchGet") ? 400 : undefined);
    await expect(workspace.catalog.read()).rejects.toMatchObject({ code: "datahub_refused" });
  });

  test("a dbt node is its table's sibling whatever their platform instances, and several are reported", async () => {
    const workspace = await open({ datahub: { database: "eu.log" } });
    const { state } = hub.gms;
    for (const [urn, record] of [...state].filter(([urn]) => urn.includes(",log."))) {
      state.delete(urn);
      state.set(urn.replace(",log.", ",eu.log."), record);
    }
    dbtNode("log.main.exposures");
    dbtNode("analytics.log.main.domes", "site");
    dbtNode("science.log.main.domes", "name");
    // Another database's, and another instance's own.
    dbtNode("copy.main.bands", "label");
    dbtNode("us.log.main.bands", "label");
    state.set(datasetUrn("us.log.main.bands"), {});
    const read = await workspace.catalog.read();
    const columns = ["exposures.sky", "domes.site", "domes.name", "bands.label"];
    expect(columns.map((name) => tagsOf(read, ...name.split(".")))).toEqual([["pii"], ["pii"], ["pii"], []]);
    expect(await check(workspace, "catalog")).toMatchObject({
      status: "warn",
      message: expect.stringMatching(/analytics\.log\.main\.domes and science\.log\.main\.domes/),
    });
    expect(await (await workspace.catalog.graph()).named("exposures")).toMatchObject([
      { table: "exposures", siblings: [datasetUrn("eu.log.main.exposures")] },
      { table: "exposures", siblings: [datasetUrn("log.main.exposures", "dbt")] },
    ]);
  });

  test("datahub.filter chooses tables, and leaves out neither sibling of one", async () => {
    const { catalog } = await open({ datahub: { filter: `tag = ${CORE}` } });
    hub.gms.state.get(urnOf("exposures")).tags = [CORE];
    dbtNode("analytics.log.main.exposures");
    hub.gms.state.set(datasetUrn("log.main.domes", "dbt"), { tags: [CORE] });
    fieldIn(hub.gms, "domes", "site").tags = [PII];
    const read = await catalog.read();
    expect(read.tables.map(({ name }) => name)).toEqual(["domes", "exposures"]);
    expect([tagsOf(read, "exposures", "sky"), tagsOf(read, "domes", "site")]).toEqual([["pii"], ["pii"]]);
  });

  test("a default View hides no sibling or term of a table, and doctor names it when a table is missing", async () => {
    const terms = [{ name: "Seeing", definition: "Steadiness." }];
    const workspace = await open({ catalog: { terms, tables: [{ name: "domes", terms: ["Seeing"] }] } });
    dbtNode("log.main.exposures");
    dbtNode("log.main.domes", "site").get(datasetUrn("log.main.domes", "dbt")).removed = true;
    dbtNode("analytics.log.main.targets", "name");
    hub.gms.state.get(urnOf("targets")).upstreams = [datasetUrn("analytics.log.main.targets", "dbt")];
    hub.gms.view = (urn) => urn.includes(":sqlite,") && urn !== urnOf("bands");
    const read = await workspace.catalog.read();
    expect([tagsOf(read, "exposures", "sky"), tagsOf(read, "domes", "site"), read.terms]).toEqual([["pii"], [], terms]);
    expect(tagsOf(read, "targets", "name")).toEqual(["pii"]);
    const advice = { next: expect.stringMatching(/View.*DATAHUB_MCP_DISABLE_DEFAULT_VIEW/) };
    expect(await check(workspace, "match")).toMatchObject({ status: "warn", ...advice });
    hub.gms.view = () => false;
    expect(await check(workspace, "catalog")).toMatchObject({ status: "fail", ...advice });
  });

  test("a search whose count stops at the index's limit is refused", async () => {
    const { catalog } = await open();
    for (let i = 0; i < 10_001; i++) hub.gms.state.set(datasetUrn(`elsewhere.main.t${i}`), {});
    await expect(catalog.read()).rejects.toMatchObject({ code: "limit_exceeded" });
  });
});
