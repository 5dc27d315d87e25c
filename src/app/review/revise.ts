import { additionOf } from "../../catalog/facts.js";
import { InputError, RefusedError } from "../../core/errors.js";
import { behindMemory } from "../../healing/behind-memory.js";
import { draftOwnWords, type OwnWords } from "../../healing/own-words.js";
import { Memory } from "../../proposals/memory.js";
import { isWithdrawn, type Proposal } from "../../proposals/proposal.js";
import { replaceProposal, undecided } from "../../proposals/review.js";
import type { HealOptions } from "../healing/heal-run.js";
import { healSetup } from "../healing/heal-setup.js";
import { checkWords, type Proposed } from "../healing/propose.js";
import { keptText } from "../project/kept-text.js";
import type { Workspace } from "../project/workspace.js";
import { KINDS } from "./kinds/index.js";
import { notRedrafted } from "./kinds/kind.js";
import { placedElsewhere } from "./other-catalog.js";
import { onRunToAsk } from "./since-drafted/run-to-ask.js";

export interface EditOptions extends OwnWords {
  readonly reason?: string | undefined;
  readonly digest?: string | undefined;
  readonly budget?: number | undefined;
}

/** Rewords a draft, or answers the question that a proposal asks. That makes a new proposal, with a trial of its own. */
export async function edit(workspace: Workspace, id: string, options: EditOptions): Promise<Proposed> {
  checkWords(options);
  const { store, runs } = workspace;
  const old = await onRunToAsk(workspace, await undecided(store, id, options.digest));
  const takes = editableAs(old);
  if (takes === undefined)
    throw new RefusedError("not_editable", `${old.id} has no words to edit. Approve it or reject it.`);
  if (options[takes] === undefined) throw new InputError("usage", `${old.id} takes --${takes}.`);
  if (options.text?.trim() === old.wording?.text && options.text !== undefined && options.replace === undefined)
    throw new RefusedError("draft_refused", "That is the draft as it stands. Change it, or approve it.");
  const setup = await healSetup(workspace, old.run === null ? undefined : await runs.load(old.run), options.budget);
  const words = { ...options, replace: options.replace ?? replaces(old) };
  const { draft, outage } = await draftOwnWords({ ...old, follows: old.id }, words, setup);
  const reason =
    (await keptText(workspace, options.reason)) ||
    (old.ask ? `Answered: ${old.ask.question}` : "The reviewer reworded it.");
  return {
    proposal: await replaceProposal(store, old.id, { actor: setup.actor, reason, digest: old.digest }, draft),
    outage,
  };
}

export function editableAs({ kind, ask, changes: [main] }: Proposal): "text" | "owner" | undefined {
  if (main?.kind === "owner" || (ask && ask.choices.length > 0)) return "owner";
  return KINDS[kind].hasWords && (!main || ["description", "term", "document"].includes(main.kind))
    ? "text"
    : undefined;
}

/** Whether an edit's text stands for the whole description, as it does for a correction. */
export function replaces({ wording, changes: [main] }: Proposal): boolean {
  return wording ? wording.replace : main?.kind === "description" && additionOf(main) === undefined;
}

/** Drafts again, on today's catalog and memory, a proposal that is stale, rejected, reverted or behind the memory. */
export async function redraft(workspace: Workspace, id: string, options: HealOptions = {}): Promise<Proposed> {
  const old = await workspace.proposals.get(id);
  const isBehind = behindMemory(old, await new Memory(workspace.store).list()).length > 0;
  if (!isBehind && !isWithdrawn(old) && !["pending", "stale", "rejected", "reverted"].includes(old.status))
    throw notRedrafted(old, `It is ${old.status}.`);
  const kind = KINDS[old.kind];
  const no = await kind.whyNoRedraft(workspace, old);
  if (no || !kind.redraft) throw notRedrafted(old, no?.problem ?? "", no?.step);
  // Or it would be found waiting, and be kept as it is.
  const detail = old.status === "pending" && placedElsewhere(workspace, old.changes);
  if (detail) await workspace.proposals.move(old, "stale", { actor: workspace.place.actor, detail });
  return kind.redraft(workspace, detail ? await workspace.proposals.get(old.id) : old, options);
}
