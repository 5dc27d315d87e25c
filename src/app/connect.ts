import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { EmbeddedCatalog } from "../catalog/embedded/embedded-catalog.js";
import { InputError } from "../core/errors.js";
import { count } from "../core/prose.js";
import { isOpen } from "../proposals/proposal.js";
import { newQuestion } from "../suites/question.js";
import { chooseAgent, openExaminer } from "./agents.js";
import { readFilledCatalog, syncCatalog } from "./catalog.js";
import { checkMatch, checkModel, checkWarehouse, checkWriting, type Outcome } from "./doctor.js";
import { findSample, sampleFile } from "./samples.js";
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

/** Brings a web user's catalog in step with the warehouse that they have set. Nothing changes unless that opens. */
export async function followWarehouse(site: Site, workspace: Workspace): Promise<string[]> {
  const { store, place, proposals } = workspace;
  const found = await testConnection(workspace, "warehouse");
  const own = await site.connections(store.workspaceId);
  if (own?.sample && own.warehouse.path !== sampleFile(findSample(undefined))) {
    await new EmbeddedCatalog(store).clear(place.actor);
    for (const proposal of (await proposals.list()).filter(isOpen))
      await proposals.move(proposal, "superseded", { actor: place.actor, detail: "the sample was replaced" });
    await site.changeConnections(store.workspaceId, () => ({ sample: false }));
  }
  if (own) dropEarlierUploads(join(place.dir, UPLOADS), own.warehouse.path);
  if (workspace.settings.datahub) return found;
  const { tables, columns, notes } = await syncCatalog(workspace);
  return [...found, `The catalog has ${count(tables, "table")} and ${count(columns, "column")}.`, ...notes];
}

/** Folders are named by their time, so one that is still arriving sorts after the current one. */
function dropEarlierUploads(uploads: string, current: string | undefined): void {
  const kept = current?.split("/")[1];
  if (kept === undefined) return;
  for (const name of readdirSync(uploads).filter((other) => other < kept))
    rmSync(join(uploads, name), { recursive: true, force: true });
}
