import { chooseAgent, openExaminer } from "../../app/agents/open-agent.js";
import { readFilledCatalog } from "../../app/catalog/fill-catalog.js";
import { checkMatch, checkModel, checkWarehouse, checkWriting, type Outcome } from "../../app/project/doctor.js";
import type { Workspace } from "../../app/project/workspace.js";
import { InputError, type Remark } from "../../core/errors.js";
import { newQuestion } from "../../suites/question.js";

export const CONNECTIONS = ["warehouse", "model", "datahub", "agent"] as const;
export type Connection = (typeof CONNECTIONS)[number];

/** Says what it found, or throws what is wrong. */
export async function testConnection(workspace: Workspace, which: Connection): Promise<Remark[]> {
  const outcomes: Outcome[] = [];
  if (which === "warehouse") outcomes.push(await checkWarehouse(workspace));
  else if (which === "model") outcomes.push(await checkModel(workspace));
  else if (which === "agent") outcomes.push(await checkAgent(workspace));
  else if (!workspace.catalog.location)
    return [{ tone: "good", text: "There is none, so the embedded catalog is used." }];
  else outcomes.push(await checkMatch(workspace, await readFilledCatalog(workspace)), await checkWriting(workspace));
  const failed = outcomes.find(({ status }) => status === "fail");
  if (failed) throw new InputError("check_failed", failed.message);
  return outcomes.map(({ status, message }) => ({ tone: status === "warn" ? "warn" : "good", text: message }));
}

async function checkAgent(workspace: Workspace): Promise<Outcome> {
  const source = chooseAgent(workspace, {});
  if (source.kind === "model") return { status: "skipped", message: "There is none, so Metamend's own agent answers." };
  const [table] = (await readFilledCatalog(workspace)).tables;
  const question = newQuestion({ id: "check", question: `How many rows does ${table?.name} have?` });
  const { examiner, provenance } = await openExaminer(workspace, source);
  const { attempt, outage } = await examiner.attempt(question, { diagnose: false });
  if (outage) throw outage;
  const did = attempt.sql === null ? "answered, and declined the test question" : "answered with SQL";
  return { status: "ok", message: `${provenance.agent} ${did}.` };
}
