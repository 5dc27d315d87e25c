import type { Catalog } from "../../catalog/catalog.js";
import { changeOf, factKey } from "../../catalog/facts.js";
import { forAnyone, type Step } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { describeDrift, findDrift } from "../catalog/drift.js";
import type { Workspace } from "../project/workspace.js";
import { type Checked, fail, ok, warn } from "./checked.js";

export const SYNC: Step = { command: "catalog sync", sentence: "Run {}.", web: "Read the warehouse's schema again." };

/** What a read of the catalog gave, and what it could not settle. */
export async function checkContents({ catalog }: Workspace, { tables, terms, documents }: Catalog): Promise<Checked> {
  const message = `${catalog.label}: ${count(tables.length, "table")}, ${count(terms.length, "term")}, ${count(documents.length, "document")}.`;
  const doubts = (await catalog.doubts?.()) ?? [];
  if (doubts.length === 0) return ok(message);
  const step = forAnyone(doubts.map(({ next }) => next).join(" "));
  return warn([message, ...doubts.map(({ problem }) => problem)].join(" "), step);
}

export async function checkWriting({ catalog, store }: Workspace): Promise<Checked> {
  if (!catalog.planRoundTrip) return store.transaction(async () => ok("The store can be written."));
  const kinds = ["description", "term-link", "owner", "tag", "document"] as const;
  await catalog.checkWritable(kinds.map((kind) => changeOf(factKey(kind, {}), null, "")));
  const step = {
    sentence: "Only --round-trip shows whether the token may use them.",
    web: "The first approval will show whether the token may use them.",
  };
  return { ...ok("The server offers the tools that write."), step };
}

export async function checkMatch(workspace: Workspace, catalog: Catalog): Promise<Checked> {
  const drift = await findDrift(await workspace.warehouse(), catalog);
  const found = describeDrift(drift);
  if (!found) return ok(`Both have the same ${count(drift.matched, "table")} and their columns.`);
  const { advice } = workspace.catalog;
  const message = `${count(drift.matched, "table")} in both. ${found}`;
  return drift.matched > 0 ? warn(message, advice?.drifted ?? SYNC) : fail(message, advice?.unmatched ?? SYNC);
}
