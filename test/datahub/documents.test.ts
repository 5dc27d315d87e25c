import { describe, expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { diagnoseSetup } from "../../src/app/project/doctor.js";
import { approve, recover, revert } from "../../src/app/review/decide.js";
import { changeOf, factKey } from "../../src/catalog/facts.js";
import { DATAHUB_MCP, observatoryOnDataHub, urnOf, useDataHub } from "../support/datahub.js";
import { describeWith } from "../support/needs.js";
import { runQuestions } from "../support/observatory.js";

const DEEP = { question: "How many deep exposures are there?", sql: "SELECT COUNT(*) FROM exposures WHERE snr > 60" };
const savesDocument = ({ pathname }) => pathname === "/openapi/v3/entity/document";
const savesOurs = (call) => savesDocument(call) && JSON.stringify(call.body).includes("Metamend");
const documentUrns = ({ state }) => [...state.keys()].filter((urn) => /:document:(?!__system)/.test(urn));

const open = (hub, table = "exposures") => observatoryOnDataHub(hub, { only: [table] });

async function draft(workspace) {
  expect((await runQuestions(workspace, [DEEP])).summary.fail).toBe(1);
  const [proposal] = (await healRun(workspace)).proposals;
  expect(proposal.changes).toMatchObject([{ kind: "document", before: null }]);
  return proposal.id;
}

const outcome = async (workspace, id) => (await approve(workspace, id)).proposal.proof.outcome;
const roundTrip = async (workspace) =>
  (await diagnoseSetup(workspace, urnOf("targets"), () => {})).checks.find(({ name }) => name === "round trip");

/** `naming` is what a new document's URN has in it. */
async function healAgainAndAgain(hub, naming) {
  const { gms } = hub;
  const workspace = await open(hub);
  expect(await outcome(workspace, await draft(workspace))).toBe("PASSED");
  const [first] = documentUrns(gms);

  gms.state.get(first).removed = true;
  const deleted = structuredClone(gms.state.get(first));
  expect(await outcome(workspace, await draft(workspace))).toBe("PASSED");
  expect(documentUrns(gms)).toEqual([first, expect.stringMatching(naming)]);
  expect(gms.state.get(first)).toEqual(deleted);

  gms.state.delete(documentUrns(gms)[1]);
  const last = await draft(workspace);
  expect(await outcome(workspace, last)).toBe("PASSED");
  await revert(workspace, last);
  expect([(await workspace.catalog.read()).terms, documentUrns(gms).length]).toEqual([[], 2]);
}

describeWith(DATAHUB_MCP, "documents on DataHub", () => {
  describe("through a server that Metamend starts", () => {
    const hub = useDataHub();

    test("a new one goes from a failed question to PASSED, also after a person has deleted the last", () =>
      healAgainAndAgain(hub, /:metamend-/));
  });

  describe("through a running server, which chooses each new URN", () => {
    const hub = useDataHub({ http: true });

    test("a new one goes from a failed question to PASSED, also after a person has deleted the last", () =>
      healAgainAndAgain(hub, /:shared-/));

    test("a save that was refused stops no read, and the next start makes it", async () => {
      const workspace = await open(hub);
      const id = await draft(workspace);
      hub.gms.intercept = (call) => (savesDocument(call) ? 403 : undefined);
      await expect(approve(workspace, id)).rejects.toMatchObject({ code: "datahub_unauthorized" });
      expect((await workspace.catalog.read()).terms).toEqual([]);
      const graph = await workspace.catalog.graph();
      expect(await graph.records((await graph.named("exposures"))[0])).toEqual([]);
      hub.gms.intercept = () => {};
      expect(await recover(workspace)).toMatchObject([{ proposal: { status: "applied" }, problem: null }]);
    });

    test("a save that lost its reply is found though a View hides it, and a person's edit of it stays", async () => {
      const workspace = await open(hub);
      const id = await draft(workspace);
      hub.gms.view = (urn) => !urn.includes(":document:");
      hub.gms.intercept = (call) => (savesOurs(call) ? "lose the reply" : undefined);
      await expect(approve(workspace, id)).rejects.toThrow("DataHub refused save_document");
      hub.gms.intercept = () => {};
      const texts = () => hub.gms.documents().map(({ aspects }) => aspects.documentInfo.contents);
      texts()[0].text = "Mine.";
      await expect(approve(workspace, id)).rejects.toThrow("is stale");
      expect(texts()).toMatchObject([{ text: "Mine." }]);
    });

    test("a term that has only its key is linked, and defined in a document", async () => {
      const { catalog } = await open(hub);
      hub.gms.state.set("urn:li:glossaryTerm:Seeing", {});
      const changes = await catalog.place([
        changeOf(factKey("term", { name: "Seeing" }), null, "Steadiness."),
        changeOf(factKey("term-link", { table: "exposures", column: "sky", name: "Seeing" }), null, "Seeing"),
      ]);
      expect(changes).toMatchObject([{ kind: "document", name: "Metamend term: Seeing" }, { kind: "term-link" }]);
      await catalog.write(changes);
      expect(await catalog.current(changes)).toEqual(["Steadiness.", "Seeing"]);
      expect((await catalog.read()).terms).toEqual([{ name: "Seeing", definition: "Steadiness." }]);
    });

    test("documents that DataHub fails to list are an outage", async () => {
      const { catalog } = await open(hub, "domes");
      hub.gms.intercept = ({ operation }) => (operation === "getRelatedDocuments" ? 400 : undefined);
      const documentInfo = { title: "Rules", contents: { text: "Close." }, relatedAssets: [{ asset: urnOf("domes") }] };
      hub.gms.state.set("urn:li:document:rules", { aspects: { documentInfo } });
      await expect(catalog.read()).rejects.toMatchObject({ code: "datahub_unavailable" });
      const graph = await catalog.graph();
      await expect(graph.records((await graph.named("domes"))[0])).rejects.toThrow("did not list the documents");
    });

    test("doctor's round trip fails where only documents cannot be written, and later ones share a document", async () => {
      const workspace = await open(hub, "targets");
      hub.gms.intercept = (call) => (savesDocument(call) ? 403 : undefined);
      expect(await roundTrip(workspace)).toMatchObject({ status: "fail", next: expect.stringContaining("documents") });
      expect(await diagnoseSetup(workspace, undefined, () => {})).toMatchObject({ errors: [], ready: false });
      hub.gms.intercept = () => {};
      for (const _ of [1, 2]) expect(await roundTrip(workspace)).toMatchObject({ status: "ok" });
      expect([hub.gms.documents().length, (await workspace.catalog.read()).documents]).toEqual([1, []]);
    });
  });

  describe("on a DataHub that has no such thing as a document", () => {
    // The shared server remembers for a minute that it has seen one.
    const hub = useDataHub();

    test("the catalog is read, and doctor fails", async () => {
      const workspace = await open(hub);
      hub.gms.intercept = ({ body }) =>
        /on Document\b|RelatedDocumentsInput/.test(body?.query ?? "") && body.operationName !== "GetEntity"
          ? new Error("Validation error (UnknownType) : Unknown type 'Document'")
          : undefined;
      const { checks } = await diagnoseSetup(workspace, undefined, () => {});
      expect(checks.slice(1, 3)).toMatchObject([
        { name: "catalog", status: "ok" },
        { name: "write access", status: "fail" },
      ]);
    });
  });
});
