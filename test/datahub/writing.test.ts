import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { proposeClearing } from "../../src/app/catalog/clear-hiding-edits.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { diagnoseSetup } from "../../src/app/project/doctor.js";
import { approve } from "../../src/app/review/decide.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, startHttpServer, urnOf, useDataHub } from "../support/datahub.js";
import { datasetUrn } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { runQuestions } from "../support/observatory.js";
import { freePort } from "../support/programs.js";

const CLEAR = {
  question: "How many exposures had a clear sky?",
  sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
};
const DEEP = { question: "How many deep exposures are there?", sql: "SELECT COUNT(*) FROM exposures WHERE snr > 60" };
const VALUES = "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy'.";

async function drafted(hub, { question = CLEAR, prepare, ...options } = {}) {
  const workspace = await observatoryOnDataHub(hub, { only: ["exposures"], ...options });
  prepare?.(fieldIn(hub.gms, "exposures", "sky"));
  await runQuestions(workspace, [question]);
  const [proposal] = (await healRun(workspace)).proposals;
  expect(hub.gms.calls.filter(({ writes }) => writes)).toEqual([]);
  const status = async () => (await workspace.proposals.get(proposal.id)).status;
  return { workspace, id: proposal.id, changes: proposal.changes, status };
}

const outcome = async (workspace, id) => (await approve(workspace, id)).proposal.proof.outcome;
const savesDocument = ({ writes, body }) => writes && JSON.stringify(body).includes("Metamend term");

describeWith(DATAHUB_MCP, "writing to DataHub over HTTP", () => {
  const hub = useDataHub({ http: true });

  test("a short fact goes on the column, in the edited layer", async () => {
    const { workspace, id, changes } = await drafted(hub, { prepare: (sky) => (sky.description = "The weather.") });
    expect(changes).toMatchObject([
      { kind: "description", urn: urnOf("exposures"), field: "sky", before: "The weather." },
    ]);
    expect(await outcome(workspace, id)).toBe("PASSED");
    expect(fieldIn(hub.gms, "exposures", "sky")).toMatchObject({
      description: "The weather.",
      edited: `The weather. ${VALUES}`,
    });
  });

  test.each([
    ["a person's edit", { edited: "Mine <b>own</b>." }, /A person wrote/],
    ["ingested text that the server cuts", { description: "The weather. ".repeat(12) }, /first 120 characters/],
    ["text that would grow too long", { description: "The weather. ".repeat(6) }, /cut it at 120/],
  ])("%s stays as it is, and the fact goes in a linked document", async (_, layers, why) => {
    const { workspace, id, changes } = await drafted(hub, { prepare: (sky) => Object.assign(sky, layers) });
    expect(changes).toMatchObject([
      { kind: "document", column: "sky", ref: urnOf("exposures"), after: VALUES, why: expect.stringMatching(why) },
    ]);
    expect(await outcome(workspace, id)).toBe("PASSED");
    expect(fieldIn(hub.gms, "exposures", "sky").edited).toBe(layers.edited);
  });

  test("a list of values that is longer than the cut by itself reaches the agent whole", async () => {
    const later = "UPDATE exposures SET sky = 'Broken High Cloud Over Dome ' || id WHERE sky <> 'Clear'";
    const { workspace, id, changes } = await drafted(hub, { later });
    expect([changes[0].kind, changes[0].after.length > 120]).toEqual(["document", true]);
    const { proof } = (await approve(workspace, id)).proposal;
    expect(proof.outcome).toBe("PASSED");
    expect(await workspace.attempts.contextText(proof.results[0].context)).toContain(changes[0].after);
  });

  test("the URN that is shown is the sibling that has the column", async () => {
    const twin = datasetUrn("log.main.exposures", "dbt");
    const prepare = () => {
      const own = hub.gms.state.get(urnOf("exposures"));
      hub.gms.state.set(twin, { fields: own.fields.splice(0) });
    };
    const { workspace, id, changes } = await drafted(hub, { prepare });
    expect([changes[0].urn, await outcome(workspace, id)]).toEqual([twin, "PASSED"]);
  });

  test("the reviewer is shown what the dbt sibling says too", async () => {
    const prepare = () =>
      hub.gms.state.set(datasetUrn("log.main.exposures", "dbt"), {
        fields: [{ path: "sky", description: "From dbt." }],
      });
    expect((await drafted(hub, { prepare })).changes).toMatchObject([
      { urn: urnOf("exposures"), before: null, why: expect.stringContaining("From dbt.") },
    ]);
  });

  test("an edit made after the draft makes it stale", async () => {
    const { workspace, id, status } = await drafted(hub);
    fieldIn(hub.gms, "exposures", "sky").edited = "Mine.";
    await expect(approve(workspace, id)).rejects.toThrow("is stale");
    expect([await status(), fieldIn(hub.gms, "exposures", "sky").edited]).toEqual(["stale", "Mine."]);
  });

  test("the read-back waits for a slow write, and gives up on one that never shows", async () => {
    const { workspace, id, status } = await drafted(hub, { settings: { limits: { readBackSeconds: 2 } } });
    hub.gms.intercept = ({ writes }) => (writes ? "ignore" : undefined);
    await expect(approve(workspace, id)).rejects.toThrow("did not read back");
    expect(await status()).toBe("approved");
    let readsSinceWrite = Number.NaN;
    hub.gms.intercept = ({ writes, operation }) => {
      if (operation === "GetEntity" && ++readsSinceWrite === 2) fieldIn(hub.gms, "exposures", "sky").edited = VALUES;
      if (writes) readsSinceWrite = 0;
      return writes ? "ignore" : undefined;
    };
    expect(await outcome(workspace, id)).toBe("PASSED");
  });

  test("a retry makes no second document, even while the index lags", async () => {
    const { workspace, id, status } = await drafted(hub, { question: DEEP });
    Object.assign(hub.gms, {
      lagging: true,
      intercept: (call) => (savesDocument(call) ? "lose the reply" : undefined),
    });
    await expect(approve(workspace, id)).rejects.toThrow("DataHub refused save_document");
    hub.gms.intercept = () => {};
    await expect(approve(workspace, id)).rejects.toThrow("search does not show it yet");
    expect(await status()).toBe("approved");
    for (const record of hub.gms.state.values()) record.indexed = true;
    expect([await outcome(workspace, id), hub.gms.documents().length]).toEqual(["PASSED", 1]);
  });

  test("another workspace reads the notes too, also past a dataset's tenth document", async () => {
    const documents = Array.from({ length: 11 }, (_, i) => ({
      title: `Night ${i}`,
      text: "Quiet.",
      tables: ["exposures"],
    }));
    const { workspace, id } = await drafted(hub, { catalog: { documents }, prepare: (sky) => (sky.edited = "Mine.") });
    await approve(workspace, id);
    const { catalog } = await observatoryOnDataHub(hub, { catalog: { documents }, only: ["exposures"] });
    const read = await catalog.read();
    expect(findTarget(read, { table: "exposures", column: "sky" }).description).toBe(VALUES);
    expect(read.documents).toHaveLength(11);
  });

  test("an edit of Metamend's that hides newer ingested text is offered for clearing", async () => {
    const { workspace, id } = await drafted(hub, { prepare: (sky) => (sky.description = "The weather.") });
    await approve(workspace, id);
    const offered = () => workspace.catalog.read().then(() => proposeClearing(workspace));
    expect(await offered()).toEqual([]);
    const rewritten = "Rewritten in dbt. ".repeat(9).trim();
    fieldIn(hub.gms, "exposures", "sky").description = rewritten;
    const [proposal] = await offered();
    expect(await offered()).toMatchObject([
      { id: proposal.id, kind: "upkeep", changes: [{ column: "sky", after: rewritten }] },
    ]);
    expect((await approve(workspace, proposal.id)).proposal.status).toBe("applied");
    expect([fieldIn(hub.gms, "exposures", "sky").edited, await offered()]).toEqual(["", []]);
  });

  test("doctor's round trip writes, reads back and leaves things as they were", async () => {
    const workspace = await observatoryOnDataHub(hub, {
      catalog: { tables: [{ name: "targets", description: "Ingested." }] },
      only: ["targets"],
    });
    const before = await workspace.catalog.read();
    const { checks } = await diagnoseSetup(workspace, urnOf("targets"), () => {});
    expect(checks.map(({ name, status }) => `${name} ${status}`)).toEqual([
      "warehouse ok",
      "catalog ok",
      "write access ok",
      "match ok",
      "privacy ok",
      "round trip ok",
      "model skipped",
    ]);
    expect([hub.gms.calls.filter(({ writes }) => writes).length, await workspace.catalog.read()]).toEqual([7, before]);
    hub.gms.intercept = ({ writes }) => (writes ? 500 : undefined);
    const refused = await diagnoseSetup(workspace, urnOf("targets"), () => {});
    expect(refused.checks.find(({ name }) => name === "round trip")).toMatchObject({
      status: "fail",
      next: expect.any(String),
    });
  });

  test("a bad token is named, and not repeated", async () => {
    const { catalog } = await observatoryOnDataHub(hub, { env: { DATAHUB_GMS_TOKEN: "wrong-0123456789" } });
    await expect(catalog.read()).rejects.toThrow(/^DataHub refused the token. Check DATAHUB_GMS_TOKEN.$/);
  });

  test("with mutations switched off, the proposal stays pending", async () => {
    const server = await startHttpServer(hub.gms, {});
    onTestFinished(server.stop);
    const { workspace, id, status } = await drafted({ gms: hub.gms, server });
    await expect(approve(workspace, id)).rejects.toThrow("TOOLS_IS_MUTATION_ENABLED=true");
    expect(await status()).toBe("pending");
    await server.stop();
    await expect(workspace.catalog.read()).rejects.toThrow("could not be reached");
  });
});

describeWith(DATAHUB_MCP, "writing through a server that Metamend starts", () => {
  const hub = useDataHub();

  test("a document is saved under one URN, and proves itself while the index lags", async () => {
    const { workspace, id, changes } = await drafted(hub, { question: DEEP });
    Object.assign(hub.gms, {
      lagging: true,
      intercept: (call) => (savesDocument(call) ? "lose the reply" : undefined),
    });
    await expect(approve(workspace, id)).rejects.toThrow("DataHub refused save_document");
    expect([await outcome(workspace, id), hub.gms.documents().length, hub.gms.state.has(changes[0].urn)]).toEqual([
      "PASSED",
      1,
      true,
    ]);
  });

  test("a server that hangs or dies is named, nothing counts as written, and the next try starts another", async () => {
    const command = ["sh", "-c", `echo $$ > server.pid; exec ${DATAHUB_MCP.path}`];
    const { workspace, id, status } = await drafted(hub, {
      datahub: { command },
      settings: { limits: { datahubSeconds: 5 } },
    });
    hub.gms.intercept = ({ writes }) => (writes ? "hang" : undefined);
    await expect(approve(workspace, id)).rejects.toThrow("did not answer update_description within 5 s");
    hub.gms.intercept = ({ writes }) => {
      if (writes) process.kill(Number(readFileSync(join(workspace.place.dir, "server.pid"), "utf8")), "SIGKILL");
      return writes ? "hang" : undefined;
    };
    await expect(approve(workspace, id)).rejects.toThrow("stopped unexpectedly");
    expect([await status(), await workspace.catalog.current((await workspace.proposals.get(id)).changes)]).toEqual([
      "approved",
      [null],
    ]);
    hub.gms.intercept = () => {};
    expect(await outcome(workspace, id)).toBe("PASSED");
  });

  test.each([
    ["a bad token", () => ({ env: { DATAHUB_GMS_TOKEN: "wrong-0123456789" } }), /^DataHub refused the token/],
    [
      "no DataHub",
      async () => ({ datahub: { url: `http://127.0.0.1:${await freePort()}` } }),
      /cannot reach DataHub at/,
    ],
    ["no such program", () => ({ datahub: { command: ["no-such-program-here"] } }), /did not start/],
    ["no way to start it", () => ({ datahub: { command: undefined }, env: { PATH: "" } }), /Install uv/],
  ])("%s has its own message", async (_, options, message) => {
    await expect((await observatoryOnDataHub(hub, await options())).catalog.read()).rejects.toThrow(message);
  });
});
