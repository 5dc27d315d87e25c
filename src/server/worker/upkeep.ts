import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../../app/project/workspace.js";
import { checkCatalog } from "../../app/upkeep/check.js";
import { learn } from "../../app/upkeep/learn.js";
import { unique } from "../../core/collections.js";
import { InputError, type Remark, withStep } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import type { Outcome } from "../../jobs/stored-jobs.js";
import type { Turn } from "../../jobs/worker.js";
import { checkSummary, learnSummary, missingLine, sqlReadRows, uncheckedRows } from "../../reports/upkeep-words.js";
import type { Task } from "./tasks.js";

const MOST_TOLD = 50;

/** Its first remark sums it up, and each warning is something that was left out. Evidence stays in the proposals. */
export interface UpkeepOutcome extends Outcome {
  readonly proposals?: readonly string[];
}

// Neither can go on from where it stopped, so neither makes way for another workspace's job.

export async function checkAsJob(
  workspace: Workspace,
  { tables }: Task & { kind: "check-catalog" },
  { urgent: signal, onProgress }: Turn<Task>,
): Promise<UpkeepOutcome> {
  const check = await checkCatalog(workspace, { tables, signal, onProgress });
  const unchecked = uncheckedRows(check).map(([places, why]) => `${places}: ${why}`);
  const summary: Remark = { tone: check.stale.length > 0 ? "warn" : "good", text: checkSummary(check) };
  return {
    notes: [],
    remarks: [summary, ...warnings([missingLine(check) ?? [], unchecked].flat())],
    proposals: unique(check.stale.flatMap(({ proposal }) => proposal ?? [])),
  };
}

export async function learnAsJob(
  workspace: Workspace,
  { tables, limit, folder = "", names = [] }: Task & { kind: "learn" },
  { urgent: signal, onProgress }: Turn<Task>,
): Promise<UpkeepOutcome> {
  if (names.length > 0 && !existsSync(folder))
    throw new InputError(
      "logs_gone",
      "The logs are no longer on the server, and no backup keeps any. Send them again.",
    );
  const logs = names.map((name) => ({ name, content: readFileSync(join(folder, name)) }));
  const learning = await learn(workspace, { logs, tables, limit, signal, onProgress });
  const read = sqlReadRows(learning).map(([source, told]) => `From ${source}: ${told}`);
  const undrafted = learning.undrafted.map(
    (own) => `Not drafted, for ${gapName(own)}: ${withStep(own.problem, own.step, workspace.audience)}`,
  );
  return {
    notes: [],
    remarks: [
      ...[learnSummary(learning), ...read].map((text): Remark => ({ tone: "good", text })),
      ...warnings([...learning.notes, ...undrafted]),
    ],
    proposals: learning.proposals.map(({ id }) => id),
  };
}

function warnings(all: readonly string[]): Remark[] {
  const more = all.length > MOST_TOLD ? [`And ${count(all.length - MOST_TOLD, "more such note")}.`] : [];
  return [...all.slice(0, MOST_TOLD), ...more].map((text) => ({ tone: "warn", text }));
}
