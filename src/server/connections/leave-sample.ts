import { isDeepStrictEqual } from "node:util";
import type { Workspace } from "../../app/project/workspace.js";
import { findSample, SAMPLE_IMPORT, SAMPLE_SUITE, suiteOf } from "../../app/samples/samples.js";
import { loadSuite } from "../../app/suites/load-suite.js";
import { loadFacts, loadHistory, saveFacts, toRow } from "../../catalog/embedded/fact-rows.js";
import { factId } from "../../catalog/facts.js";
import { loadSources } from "../../catalog/sources/source-rows.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { Memory } from "../../proposals/memory.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Store } from "../../store/store.js";
import { StoredSuites } from "../../suites/stored-suites.js";

const REASON = "It is about the sample, which your own warehouse has replaced.";

/**
 * Sees that nothing about the sample is taken for a fact or a lesson about the user's own tables of the same names.
 * All that a person made stays to be read: only the sample's own text and its untouched questions go.
 */
export async function leaveSample(workspace: Workspace): Promise<void> {
  const { actor } = workspace.place;
  const { questions: shipped } = await loadSuite(workspace, suiteOf(findSample(undefined)), undefined);
  await workspace.store.transaction(async (store) => {
    await clearCatalog(store, actor);

    const [proposals, memory, incidents] = [new StoredProposals(store), new Memory(store), new StoredIncidents(store)];
    for (const { id } of await incidents.live()) await incidents.dismiss(id, REASON, actor);
    for (const proposal of await proposals.open())
      if (proposal.kind === "healing") await proposals.move(proposal, "stale", { actor, detail: REASON });
    for (const { id, status } of await memory.list())
      if (status === "active") await memory.amend(id, { status: "retired" }, actor);

    const shelf = new StoredSuites(store);
    const suite = (await shelf.list()).find(({ name }) => name === SAMPLE_SUITE);
    if (!suite) return;
    for (const question of await shelf.questions(suite))
      if (shipped.some((other) => isDeepStrictEqual(other, question))) await shelf.removeQuestion(suite, question.id);
    if ((await shelf.size(suite)) === 0) await shelf.remove(suite);
  });
}

/** Leaves only what a person imported. */
async function clearCatalog(store: Store, actor: string): Promise<void> {
  const history = await loadHistory(store, null, 2 ** 31 - 1);
  const own = new Set(
    history.filter(({ source, reference }) => source === "import" && reference !== SAMPLE_IMPORT).map(factId),
  );
  const facts = await loadFacts(store);
  const going = [...facts.values()].filter((fact) => !own.has(factId(fact)));
  const remove = (approved: boolean): Promise<unknown> => {
    const edits = { put: [], remove: going.filter(({ source }) => (source === "proposal") === approved) };
    return saveFacts(store, facts, edits, { source: "warehouse", reference: null, actor });
  };
  await remove(false);
  await store.delete("catalog_history", { source: "warehouse" });
  await store.delete("catalog_history", { reference: SAMPLE_IMPORT });
  // An approved text stays in the history, and in its proposal.
  await remove(true);
  for (const [id, key] of await loadSources(store)) if (!own.has(id)) await store.delete("catalog_sources", toRow(key));
}
