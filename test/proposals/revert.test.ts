import { describe, expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { propose } from "../../src/app/healing/propose.js";
import { approve, revert } from "../../src/app/review/decide.js";
import { auditLog } from "../../src/app/review/memory.js";
import { offers } from "../../src/app/review/offers.js";
import { loadFacts } from "../../src/catalog/embedded/fact-rows.js";
import { onTodaysText } from "../../src/catalog/sources/approved-text.js";
import { CATALOG, threeWrites } from "../support/applying.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { healed, textOf } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory } from "../support/observatory.js";

async function applied(workspace, target, words) {
  const { proposal } = await propose(workspace, target, words);
  return (await approve(workspace, proposal.id)).proposal.id;
}

function reverting(open, editSky) {
  test("the last is taken back first, and then the catalog is as it was", async () => {
    const workspace = await open();
    const before = await workspace.catalog.read();
    const ids = [
      await applied(workspace, "exposures.sky", { text: "First." }),
      await applied(workspace, "exposures.sky", { text: "Second.", replace: true }),
    ];
    await expect(revert(workspace, ids[0])).rejects.toThrow(`Revert ${ids[1]} first`);
    for (const id of ids.toReversed()) expect((await revert(workspace, id, "Wrong")).status).toBe("reverted");
    expect(await workspace.catalog.read()).toEqual(before);
    await expect(revert(workspace, ids[0])).rejects.toThrow("nothing to revert");
    await expect(approve(workspace, ids[0])).rejects.toThrow("already reverted");
    expect((await auditLog(workspace, ids[0], 9)).map(({ actor, action }) => `${actor} ${action}`).reverse()).toEqual(
      ["drafted", "approved", "applied", "reverting", "reverted"].map((action) => `tester ${action}`),
    );
  });

  test("an addition is taken out from before a later one, and the two leave no trace", async () => {
    const workspace = await open();
    const before = await workspace.catalog.read();
    const first = await applied(workspace, "exposures.sky", { text: "First." });
    const second = await applied(workspace, "exposures.sky", { text: "Second." });
    expect((await revert(workspace, first)).reason).toBeNull();
    expect(await textOf(workspace, "exposures.sky")).toBe("The weather. Second.");
    await revert(workspace, second);
    expect(await workspace.catalog.read()).toEqual(before);
  });

  test("nothing is reverted once someone has edited a part of it", async () => {
    const workspace = await open();
    const { id } = await threeWrites(workspace);
    await approve(workspace, id);
    await editSky(workspace, "Mine.");
    const edited = await workspace.catalog.read();
    await expect(revert(workspace, id)).rejects.toThrow("has been edited since");
    expect([await workspace.catalog.read(), (await workspace.proposals.get(id)).status]).toEqual([edited, "applied"]);
  });

  test("what was there already is not taken away", async () => {
    const workspace = await open();
    const { id } = await threeWrites(workspace);
    await applied(workspace, "bands", { owner: "ops" });
    await approve(workspace, id);
    await revert(workspace, id);
    expect((await workspace.catalog.read()).tables[0]).toMatchObject({ name: "bands", owners: ["ops"] });
  });

  test("of two proposals for one text that are approved at once, one is stale", async () => {
    const workspace = await open();
    const ids = [];
    for (const text of ["One.", "Two."]) ids.push((await propose(workspace, "exposures.sky", { text })).proposal.id);
    await Promise.allSettled(ids.map((id) => approve(workspace, id)));
    expect((await workspace.proposals.list()).map(({ status }) => status).sort()).toEqual(["applied", "stale"]);
  });
}

describe("the embedded catalog", () => {
  reverting(
    () => observatory({ catalog: CATALOG }),
    (workspace, text) => applied(workspace, "exposures.sky", { text, replace: true }),
  );

  test("an addition is taken out of the text that an import has put under it, and stays out", async () => {
    const workspace = await observatory({ catalog: CATALOG });
    const id = await applied(workspace, "exposures.sky", { text: "By eye." });
    await describeIn(workspace, column("exposures.sky", "The sky\n\nat dusk"));
    expect((await offers(workspace, await workspace.proposals.get(id))).revert).toBe(true);
    await revert(workspace, id);
    const facts = [...(await loadFacts(workspace.store)).values()];
    expect(facts.find(({ kind, column }) => kind === "description" && column === "sky")).toMatchObject({
      value: "The sky\n\nat dusk",
      source: "import",
    });
    await describeIn(workspace, column("exposures.sky", "At dawn."));
    expect(await textOf(workspace, "exposures.sky")).toBe("At dawn.");
  });

  describe("while a sync has taken the target away", () => {
    const renaming = (from, to) => (tables) =>
      tables.map((table) => ({
        ...table,
        name: table.name === from ? to : table.name,
        columns: table.columns.map((own) => (own.name === from ? { ...own, name: to } : own)),
      }));

    test.each([
      ["a new text", "exposures.lost", { text: "By eye." }, renaming("lost", "missed")],
      ["an addition", "exposures.sky", { text: "By eye." }, renaming("sky", "weather")],
      ["a text that followed its name's case", "exposures.lost", { text: "By eye." }, renaming("lost", "LOST")],
      ["a table's text", "bands", { text: "By eye." }, renaming("bands", "filters")],
      ["an owner", "bands", { owner: "ops" }, renaming("bands", "filters")],
      ["a term and its link", "exposures", { term: "Yield", text: "`frames - lost`." }, renaming("exposures", "shots")],
    ])("%s is reverted, and does not return with it", async (_, target, words, change) => {
      const workspace = await observatory({ catalog: CATALOG });
      const { catalog, proposals } = workspace;
      const before = await catalog.read();
      const id = await applied(workspace, target, words);
      await catalog.sync(change((await (await workspace.warehouse()).schema()).tables), "tester");
      expect((await offers(workspace, await proposals.get(id))).revert).toBe(true);
      expect((await revert(workspace, id)).journal.undo.leftovers).toEqual([]);
      const reverts = (await catalog.history(target.split(".")[0], 99)).filter(({ source }) => source === "revert");
      expect(reverts).toMatchObject([{ reference: id }]);
      await syncCatalog(workspace);
      expect(await catalog.read()).toEqual(before);
    });

    test("nothing is approved", async () => {
      const workspace = await observatory({ catalog: CATALOG });
      const before = await workspace.catalog.read();
      const { id } = await threeWrites(workspace);
      await workspace.catalog.sync(
        renaming("bands", "filters")((await (await workspace.warehouse()).schema()).tables),
        "tester",
      );
      await expect(approve(workspace, id)).rejects.toMatchObject({ code: "proposal_stale" });
      await syncCatalog(workspace);
      expect(await workspace.catalog.read()).toEqual(before);
    });
  });

  test.each([
    ["New. In cents. More.", "New. More."],
    ["In cents. More.", "More."],
    ["New. In cents\n\n- a list", "New.\n\n- a list"],
    ["New. In cents per unit.", "Old."],
    ["Never In cents.", "Old."],
    ["New. In Cents.", "Old."],
  ])("words are only taken out of %j where they are a whole sentence", (now, rest) => {
    expect(onTodaysText({ kind: "description", before: "Old.", after: "Old. In cents" }, now).before).toBe(rest);
  });

  test("a fact gets back its place and its source, so that imports and syncs treat it as before", async () => {
    const { workspace, id } = await healed({
      catalog: column("exposures.frames", "The count."),
      later: "ALTER TABLE exposures RENAME COLUMN frames TO shots",
      questions: [{ question: "What is the maximum frames?", sql: "SELECT MAX(shots) FROM exposures" }],
    });
    const before = await loadFacts(workspace.store);
    const ids = [
      (await approve(workspace, id)).proposal.id,
      await applied(workspace, "exposures.shots", { text: "More." }),
    ];
    for (const own of ids.toReversed()) await revert(workspace, own);
    expect(await loadFacts(workspace.store)).toEqual(before);
    expect((await workspace.catalog.history(null, 1))[0]).toMatchObject({ source: "revert", reference: id });
  });
});

describeWith(DATAHUB_MCP, "DataHub", () => {
  const hub = useDataHub({ http: true });
  const open = () => observatoryOnDataHub(hub, { catalog: CATALOG });
  reverting(open, (_, text) => (fieldIn(hub.gms, "exposures", "sky").edited = text));

  test("a document cannot be deleted: it is withdrawn, said so, and used again", async () => {
    const workspace = await open();
    const { journal } = await revert(
      workspace,
      await applied(workspace, "exposures", { term: "Yield", text: "`frames - lost`." }),
    );
    expect(journal.undo.leftovers).toEqual([
      expect.stringContaining('cannot delete the document "Metamend term: Yield"'),
    ]);
    expect([(await workspace.catalog.read()).terms, JSON.stringify(hub.gms.documents())]).toEqual([
      [],
      expect.stringContaining("Withdrawn"),
    ]);
    await applied(workspace, "exposures", { term: "Yield", text: "`good_frames`." });
    expect([(await workspace.catalog.read()).terms, hub.gms.documents().length]).toEqual([
      [{ name: "Yield", definition: "`good_frames`." }],
      1,
    ]);
  });

  test("the edit is removed, so that text ingested meanwhile shows", async () => {
    const workspace = await open();
    const id = await applied(workspace, "exposures.sky", { text: "By eye." });
    fieldIn(hub.gms, "exposures", "sky").description = "Rewritten in dbt.";
    await revert(workspace, id);
    expect([await textOf(workspace, "exposures.sky"), fieldIn(hub.gms, "exposures", "sky").edited]).toEqual([
      "Rewritten in dbt.",
      "",
    ]);
  });
});
