import { changeOf, factKey } from "../../src/catalog/facts.js";
import { plainDraft } from "../../src/proposals/proposal.js";
import { column } from "./observatory.js";

export const CATALOG = {
  tables: [{ name: "domes", owners: ["ops"] }, ...column("exposures.sky", "The weather.").tables],
};

/** A proposal that takes three writes on DataHub: a description, a new document and an owner. */
export async function threeWrites({ catalog, proposals }) {
  const before = await catalog.read();
  const changes = await catalog.place([
    changeOf(factKey("description", { table: "exposures", column: "sky" }), "The weather.", "The weather. By eye."),
    changeOf(factKey("description", { table: "exposures", column: "lost" }), null, "Counts where `lost <> 0`."),
    changeOf(factKey("owner", { table: "bands", name: "ops" }), null, "ops"),
  ]);
  const gap = { rule: "proposed", table: "exposures", column: "sky", term: null };
  const draft = plainDraft({ kind: "healing", changes, reasoning: "", evidence: [], trialNote: "Untried." }, gap, "");
  return { id: (await proposals.add(draft, "tester")).id, before, after: await catalog.overlay(changes) };
}
