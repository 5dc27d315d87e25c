import { describe, expect, test } from "vitest";
import { findTarget } from "../../src/catalog/catalog.js";
import { changeOf, factKey, factReader } from "../../src/catalog/facts.js";
import { appendSentence } from "../../src/core/prose.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";

const CATALOG = {
  tables: [
    { name: "domes", description: "The buildings.", owners: ["ops"], tags: ["core"], terms: ["Seeing"] },
    { name: "exposures", columns: [{ name: "sky", description: "The weather", tags: ["core"], terms: ["Seeing"] }] },
  ],
  terms: [{ name: "Airmass" }, { name: "Seeing", definition: "How steady the air is." }],
  documents: [
    { title: "Rules", text: "Close in rain, when humidity < 90 or wind > 40.\n\nAlways.", tables: ["domes"] },
  ],
};
const BY = { proposal: "p-1", actor: "tester" };
const description = (table, column = null) => factKey("description", { table, column });

/** Places changes that add each text to what a read gives now. */
async function adding(catalog, additions) {
  const read = factReader(await catalog.read());
  return catalog.place(
    additions.map(([key, text = key.name]) => changeOf(key, read(key), appendSentence(read(key), text))),
  );
}

/** Each clause leaves the catalog as the next expects it. */
const CONTRACT = {
  async "reads tables, columns, keys, labels, terms and documents"(catalog) {
    const read = await catalog.read();
    expect(read.tables.map(({ name }) => name)).toEqual([
      "bands",
      "domes",
      "exposures",
      "observers",
      "targets",
      "targets_new",
    ]);
    expect(findTarget(read, { table: "domes", column: null })).toMatchObject({
      ...CATALOG.tables[0],
      primaryKey: ["id"],
    });
    expect(findTarget(read, { table: "exposures", column: "sky" })).toEqual({
      ...CATALOG.tables[1].columns[0],
      type: "VARCHAR(40)",
    });
    expect(findTarget(read, { table: "exposures", column: null }).foreignKeys).toContainEqual({
      columns: ["dome_id"],
      table: "domes",
      references: ["id"],
    });
    expect(read).toMatchObject({ terms: CATALOG.terms, documents: CATALOG.documents });
    expect(await catalog.related("domes")).toEqual({ upstream: [], downstream: [], queries: [] });
  },

  async "whatever is written reads back as meant and as its overlay did, and can be taken back"(catalog) {
    const additions = [
      [description("exposures", "sky"), "Either 'Clear' or 'Hazy' 🌫."],
      [description("exposures", "grade"), `One of ${Array.from({ length: 60 }, (_, i) => `'G${i}'`).join(", ")}.`],
      [description("exposures", "lost"), "Counts where `lost <> 0 AND span < 9 AND snr > 1`, for R&D&notes."],
      [description("domes"), "One row per dome."],
      [description("bands"), "Rows where `id <> 0`."],
      [factKey("term", { name: "Yield" }), "`frames - lost` where `grade <> 'R'`."],
      [factKey("term-link", { table: "exposures", name: "Yield" })],
      [factKey("term", { name: "Seeing" }), "In arcseconds."],
      [factKey("term", { name: "Airmass" }), "How much air the light crosses."],
      [factKey("term-link", { table: "exposures", column: "snr", name: "Airmass" })],
      [factKey("owner", { table: "bands", name: "ops" })],
      [factKey("tag", { table: "bands", name: "core" })],
      [factKey("tag", { table: "bands", column: "label", name: "core" })],
      [factKey("document", { name: "Calibration" }), "Take flats at dusk."],
      [factKey("document-link", { table: "bands", name: "Calibration" })],
    ];
    const original = await catalog.read();
    const before = factReader(original);
    const changes = await adding(catalog, additions);
    const overlay = await catalog.overlay(changes);
    expect(await catalog.read()).toEqual(original);
    expect(await catalog.current(changes)).toEqual(changes.map((change) => change.before));
    await catalog.checkWritable(changes);

    expect(await catalog.write(changes, BY)).toEqual({ conflicts: [] });
    expect(await catalog.current(changes)).toEqual(changes.map((change) => change.after));
    const written = await catalog.read();
    expect(additions.map(([key]) => factReader(written)(key))).toEqual(
      additions.map(([key, text = key.name]) => appendSentence(before(key), text)),
    );
    expect(await catalog.write(changes, BY)).toEqual({ conflicts: [] });
    expect([await catalog.read(), overlay]).toEqual([written, written]);

    const reversal = await catalog.reverse(changes);
    expect(await catalog.overlay(reversal.changes)).toEqual(original);
    expect(await catalog.write(reversal.changes, { ...BY, undo: true })).toEqual({ conflicts: [] });
    expect(await catalog.read()).toEqual(original);
  },

  async "a second addition keeps the first, and a change drafted before it conflicts"(catalog) {
    const [sky, site] = [description("exposures", "sky"), description("domes", "site")];
    const late = await adding(catalog, [
      [site, "Unwritten."],
      [sky, "Late."],
    ]);
    const texts = ["First.", "Second, which is long. ".repeat(6).trim(), "Third."];
    for (const text of texts) await catalog.write(await adding(catalog, [[sky, text]]), BY);
    expect(await catalog.write(late, BY)).toEqual({ conflicts: [late[1]] });
    expect([sky, site].map(factReader(await catalog.read()))).toEqual([`The weather. ${texts.join(" ")}`, null]);
  },
};

function contract(open) {
  test.each(Object.entries(CONTRACT))("%s", async (_, clause) => clause((await open()).catalog));
}

describe("the embedded catalog", () => contract(() => observatory({ catalog: CATALOG })));

describeWith(DATAHUB_MCP, "DataHub's MCP server over HTTP", () => {
  const hub = useDataHub({ http: true });
  contract(() => observatoryOnDataHub(hub, { catalog: CATALOG }));
});

describeWith(DATAHUB_MCP, "DataHub's MCP server over stdio", () => {
  const hub = useDataHub();

  test("keeps every clause, in one session", async () => {
    const { catalog } = await observatoryOnDataHub(hub, { catalog: CATALOG });
    for (const clause of Object.values(CONTRACT)) await clause(catalog);
  });
});
