import { InputError } from "../core/errors.js";
import { count } from "../core/prose.js";
import type { Store } from "../store/store.js";
import { newQuestion } from "../suites/question.js";
import { SuiteShelf } from "../suites/suite-shelf.js";
import { chooseAgent, openExaminer } from "./agents.js";
import { readFilledCatalog, syncCatalog } from "./catalog.js";
import type { Connections } from "./connections.js";
import { checkMatch, checkModel, checkWarehouse, checkWriting, type Outcome } from "./doctor.js";
import { findSample, SAMPLE_SUITE, sampleFile } from "./samples.js";
import type { Site } from "./site.js";
import type { Workspace } from "./workspace.js";

export const CONNECTIONS = ["warehouse", "model", "datahub", "agent"] as const;
export type Connection = (typeof CONNECTIONS)[number];
/** Under a workspace's folder. Each upload has a folder of its own there. */
export const UPLOADS = "uploads";

/** Says what it found, or throws what is wrong. */
export async function testConnection(workspace: Workspace, which: Connection): Promise<string[]> {
  const outcomes: Outcome[] = [];
  if (which === "warehouse") outcomes.push(await checkWarehouse(workspace));
  else if (which === "model") outcomes.push(await checkModel(workspace));
  else if (which === "agent") outcomes.push(await checkAgent(workspace));
  else if (!workspace.settings.datahub) return ["There is none, so the embedded catalog is used."];
  else outcomes.push(await checkMatch(workspace, await readFilledCatalog(workspace)), await checkWriting(workspace));
  const failed = outcomes.find(({ status }) => status === "fail");
  if (failed) throw new InputError("check_failed", failed.message);
  return outcomes.map(({ message }) => message);
}

async function checkAgent(workspace: Workspace): Promise<Outcome> {
  const source = chooseAgent(workspace, {});
  if (source.kind === "model") return { status: "skipped", message: "There is none, so Metamend's own agent answers." };
  const [table] = (await readFilledCatalog(workspace)).tables;
  const question = newQuestion({ id: "check", question: `How many rows does ${table?.name} have?` });
  const { examiner, provenance } = await openExaminer(workspace, source, [question]);
  const { attempt, outage } = await examiner.attempt(question, { diagnose: false });
  if (outage) throw outage;
  return {
    status: "ok",
    message: `${provenance.agent} ${attempt.sql === null ? "answered, and declined the test question" : "answered with SQL"}.`,
  };
}

/** Takes up the warehouse that a user has given, if it opens, and brings the catalog in step. */
export async function followWarehouse(site: Site, id: string, actor: string): Promise<string[]> {
  const { candidate } = (await site.connections(id)) ?? {};
  if (candidate) await takeUp(site, id, actor, candidate);
  const own = await site.connections(id);
  return site.withWorkspace(id, actor, async (workspace) => {
    const found = await testConnection(workspace, "warehouse");
    if (own?.sample && own.warehouse.path !== sampleFile(findSample(undefined))) {
      await forgetSample(workspace.store);
      await site.changeConnections(id, () => ({ sample: false }));
    }
    if (workspace.settings.datahub) return found;
    const { tables, columns, notes } = await syncCatalog(workspace);
    return [...found, `The catalog has ${count(tables, "table")} and ${count(columns, "column")}.`, ...notes];
  });
}

async function takeUp(site: Site, id: string, actor: string, candidate: Connections["warehouse"]): Promise<void> {
  let unused = candidate;
  let works = false;
  try {
    await site.withWorkspace(id, actor, (workspace) => testConnection(workspace, "warehouse"), {
      warehouse: candidate,
    });
    works = true;
  } finally {
    await site.changeConnections(id, (old) => {
      if (works) unused = old.warehouse;
      // Another may have been given meanwhile.
      const settled = JSON.stringify(old.candidate) === JSON.stringify(candidate);
      return { ...(works && { warehouse: candidate }), ...(settled && { candidate: undefined }) };
    });
    const [top, upload] = unused.path?.split("/") ?? [];
    if (top === UPLOADS && upload) await site.files(id).remove(`${UPLOADS}/${upload}`);
  }
}

/** Facts, gaps and lessons about the sample would be taken for the user's own tables of the same names. The audit log stays. */
function forgetSample(store: Store): Promise<void> {
  return store.transaction(async (inside) => {
    const tables = [
      "catalog_facts",
      "catalog_history",
      "runs",
      "run_questions",
      "attempts",
      "contexts",
      "run_digests",
      "run_results",
      "proposals",
      "memory",
      "incidents",
      "outbox",
    ] as const;
    for (const table of tables)
      await inside.db.deleteFrom(table).where("workspace_id", "=", inside.workspaceId).execute();
    const shelf = new SuiteShelf(inside);
    for (const suite of await shelf.list()) if (suite.name === SAMPLE_SUITE) await shelf.remove(suite);
  });
}
