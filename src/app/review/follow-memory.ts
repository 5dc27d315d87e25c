import { MetamendError, OutageError, type Step } from "../../core/errors.js";
import { gapKey, type Subject, subjectOf } from "../../core/subject.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { NO_MODEL } from "../../models/spec.js";
import { barring } from "../../proposals/lessons.js";
import { Memory } from "../../proposals/memory.js";
import { isOpen, isWithdrawn, type Proposal } from "../../proposals/proposal.js";
import type { Followed } from "../../reports/memory-words.js";
import { modelSpec } from "../agents/open-agent.js";
import type { HealOptions } from "../healing/heal-run.js";
import type { Workspace } from "../project/workspace.js";
import type { Affected } from "./memory.js";
import { redraft } from "./revise.js";

/** Drafts each again, within one budget. One that has been decided, edited or drafted again meanwhile is left alone. */
export async function followMemory(
  workspace: Workspace,
  { freed, behind }: Affected,
  options: HealOptions = {},
): Promise<Followed[]> {
  const { signal, onProgress, model } = options;
  let budget = options.budget ?? workspace.settings.limits.healCalls;
  const affected = [...freed, ...behind];
  const all: Followed[] = [];
  for (const [done, id] of affected.entries()) {
    signal?.throwIfAborted();
    onProgress?.(done, affected.length);
    const old = await workspace.proposals.get(id);
    if (!(await isDue(workspace, old, freed.includes(id)))) continue;
    const gap = subjectOf(old.gap);
    // What is down for one draft is down for the rest.
    const down = all.find((other) => other.outcome === "failed" && other.outage);
    if (down) all.push({ ...down, gap, proposal: id });
    else if (old.model && !(await hasModel(workspace, old, model)))
      all.push(failed(gap, id, `${old.model} drafted it, and no model is set now.`, withModel(id)));
    else
      try {
        const { proposal, outage } = await redraft(workspace, id, { model, budget, signal });
        if (proposal.id !== id) budget = Math.max(0, budget - proposal.usage.calls);
        const outcome = proposal.id === id ? "unchanged" : isOpen(old) ? "redrafted" : "unmuted";
        all.push({ gap, outcome, proposal: proposal.id, outage });
      } catch (error) {
        if (!(error instanceof MetamendError) || signal?.aborted) throw error;
        if (isOpen(old) && isWithdrawn(await workspace.proposals.get(id)))
          all.push({ gap, outcome: "withdrawn", proposal: id, outage: false });
        else all.push({ ...failed(gap, id, error.problem, error.step), outage: error instanceof OutageError });
      }
  }
  onProgress?.(affected.length, affected.length);
  return all;
}

async function isDue({ store, proposals }: Workspace, old: Proposal, wasFreed: boolean): Promise<boolean> {
  const memory = await new Memory(store).list();
  if (!wasFreed) return behindMemory(old, memory).length > 0;
  const last = (await proposals.list()).findLast(({ gap }) => gapKey(gap) === gapKey(old.gap));
  return last?.id === old.id && !barring(old, memory);
}

/** A model's draft is never replaced, unasked, by one that had no model. */
async function hasModel(workspace: Workspace, { run }: Proposal, chosen: string | undefined): Promise<boolean> {
  const ofRun = run === null ? undefined : (await workspace.runs.record(run)).chosenModel;
  return chosen !== undefined || modelSpec(workspace, ofRun) !== NO_MODEL;
}

function withModel(id: string): Step {
  const web = "Its page has a button that drafts it again without one.";
  return { command: `redraft ${id} --model SPEC`, sentence: "{} drafts it again.", web };
}

function failed(gap: Subject, proposal: string, problem: string, step: Step | undefined): Followed {
  return { gap, outcome: "failed", proposal, problem, step, outage: false };
}
