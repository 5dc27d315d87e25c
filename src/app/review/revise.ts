import { additionOf } from "../../catalog/facts.js";
import { InputError, OutageError, RefusedError } from "../../core/errors.js";
import { gapKey } from "../../core/subject.js";
import { draftOwnWords, type OwnWords } from "../../healing/own-words.js";
import type { HealSetup } from "../../healing/try-patch.js";
import { STACKS } from "../../incidents/choices.js";
import { isLive } from "../../incidents/incident.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { KINDS } from "../../proposals/kinds.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { checkSeal, notPending } from "../../proposals/refusals.js";
import { replaceProposal } from "../../proposals/review.js";
import { type HealOptions, healRun } from "../healing/heal-run.js";
import { healSetup } from "../healing/heal-setup.js";
import { checkWords, PROPOSED, type Proposed } from "../healing/propose.js";
import { repairIncident } from "../incidents/scan-checks.js";
import type { Workspace } from "../project/workspace.js";

export interface EditOptions extends OwnWords {
  readonly reason?: string | undefined;
  readonly digest?: string | undefined;
  readonly budget?: number | undefined;
}

/** Rewords a draft, or answers the question that a proposal asks. That makes a new proposal, with a trial of its own. */
export async function edit(workspace: Workspace, id: string, options: EditOptions): Promise<Proposed> {
  checkWords(options);
  const old = await workspace.proposals.get(id);
  checkSeal(old, options.digest);
  if (!isOpen(old)) throw notPending(old);
  const takes = editableAs(old);
  if (takes === undefined)
    throw new RefusedError("not_editable", `${old.id} has no words to edit. Approve it or reject it.`);
  if (options[takes] === undefined) throw new InputError("usage", `${old.id} takes --${takes}.`);
  if (options.text?.trim() === old.wording?.text && options.text !== undefined && options.replace === undefined)
    throw new RefusedError("draft_refused", "That is the draft as it stands. Change it, or approve it.");
  const setup = await setupFor(workspace, old, options.budget);
  const words = { ...options, replace: options.replace ?? replaces(old) };
  const { draft, outage } = await draftOwnWords({ ...old, follows: old.id }, words, setup);
  const reason = options.reason?.trim() || (old.ask ? `Answered: ${old.ask.question}` : "The reviewer reworded it.");
  return { proposal: await replaceProposal(workspace.store, old.id, draft, setup.actor, reason), outage };
}

export function editableAs({ kind, ask, changes: [main] }: Proposal): "text" | "owner" | undefined {
  if (main?.kind === "owner" || (ask && ask.choices.length > 0)) return "owner";
  return kind === "healing" && (!main || ["description", "term", "document"].includes(main.kind)) ? "text" : undefined;
}

/** Whether an edit's text stands for the whole description, as it does for a correction. */
export function replaces({ wording, changes: [main] }: Proposal): boolean {
  return wording ? wording.replace : main?.kind === "description" && additionOf(main) === undefined;
}

/** Drafts a stale, rejected or reverted proposal again, on the catalog as it is now. A pending one gets its missing trial. */
export async function redraft(workspace: Workspace, id: string, options: HealOptions = {}): Promise<Proposed> {
  const old = await workspace.proposals.get(id);
  const refuse = (problem: string): RefusedError =>
    new RefusedError("not_redrafted", `${old.id} was not drafted again. ${problem}`);
  if (!["pending", "stale", "rejected", "reverted"].includes(old.status)) throw refuse(`It is ${old.status}.`);
  const { redraftedBy } = KINDS[old.kind];
  if (redraftedBy !== null) throw refuse(redraftedBy);
  if (old.repair) {
    const incidents = await Promise.all(
      old.repair.incidents.map((own) => new StoredIncidents(workspace.store).get(own)),
    );
    const stacks = STACKS.filter((stack) => old.repair?.stacks.includes(stack));
    return repairIncident(workspace, (incidents.find(isLive) ?? incidents[0])?.id ?? "", {
      stacks,
      model: options.model,
    });
  }
  const next = (await workspace.proposals.list()).find((other) => other.follows === old.id && isOpen(other));
  if (next) return { proposal: next, outage: false };
  if (old.status === "pending" && old.trial?.complete) {
    const current = await workspace.catalog.current(old.changes);
    if (old.changes.every(({ before }, i) => current[i] === before)) throw refuse("It is pending, and still holds.");
  }
  if (old.author && (old.status === "stale" || old.status === "pending")) {
    const setup = await setupFor(workspace, old, options.budget);
    const words = old.wording ?? { owner: old.changes[0]?.name ?? "" };
    const { draft, outage } = await draftOwnWords({ ...old, follows: old.id }, words, setup, old.author);
    return {
      proposal: await workspace.proposals.replace([old].filter(isOpen), { ...draft, memory: old.memory }, setup.actor),
      outage,
    };
  }
  if (old.gap.rule === PROPOSED || old.run === null)
    throw refuse('It was a person\'s own text. Start another with "metamend propose".');
  const {
    proposals: [proposal],
    undrafted: [failure],
    outage,
  } = await healRun(workspace, { ...options, run: old.run, only: gapKey(old.gap) });
  if (proposal) return { proposal, outage: outage !== null };
  throw failure?.outage
    ? new OutageError("not_redrafted", failure.problem)
    : refuse(failure?.problem ?? "Its gap has been closed.");
}

async function setupFor(workspace: Workspace, { run }: Proposal, budget: number | undefined): Promise<HealSetup> {
  return healSetup(workspace, run === null ? undefined : await workspace.runs.load(run), budget);
}
