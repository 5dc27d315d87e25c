import { factId } from "../../catalog/facts.js";
import { type Claim, kindOf } from "../../claims/claim.js";
import { MetamendError } from "../../core/errors.js";
import { NO_USAGE } from "../../core/usage.js";
import { askingsOf, type Question, questionOf, waitingWords, wholeOf } from "../../proposals/answers.js";
import { cite, entryName, Memory, type MemoryEntry, revisionOf } from "../../proposals/memory.js";
import { type Draft, isOpen, type Proposal } from "../../proposals/proposal.js";
import { mutes, Recall } from "../../proposals/recall.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Store } from "../../store/store.js";
import type { Workspace } from "../project/workspace.js";
import type { NoRedraft } from "./kinds/kind.js";
import { withStandingMeanings } from "./since-drafted/standing-meanings.js";

/** A further asking of the question, as it stood. */
function again(old: Question): Draft {
  const { kind, gap, run, questions, companions, claims, ask, evidence, reasoning, trialNote } = old;
  return {
    ...{ kind, gap, run, questions, companions, claims, ask, evidence, reasoning, trialNote, follows: old.id },
    ...{ changes: [], memory: [], confidence: 0, model: null, author: null, wording: null, trial: null },
    usage: NO_USAGE,
  };
}

/** Asks for what neither `current` nor an answer that waits says of the claim. Undefined where that is nothing. */
export function askWhatIsLeft(
  old: Question,
  claim: Claim,
  current: string | null,
  all: readonly Proposal[],
): Draft | undefined {
  const open = kindOf(claim).ask?.(claim, [current ?? [], waitingWords(old, all)].flat().join(" "));
  if (!open) return undefined;
  const ask = { ...old.ask, question: open.question, form: open.form };
  return { ...again(old), claims: [claim], ask, evidence: open.evidence ?? old.evidence };
}

/** Whether it is a person's answer to a question, and was rejected or reverted. */
export function isUndoneAnswer(one: Proposal, all: readonly Proposal[]): boolean {
  return ["rejected", "reverted"].includes(one.status) && questionOf(one, all) !== undefined;
}

/**
 * Opens the question of a rejected or reverted answer again, unless the reason mutes it. So it does for each earlier
 * answer on the same text that needed no asking while this proposal said the same.
 */
export async function askAgain(workspace: Workspace, ended: Proposal): Promise<void> {
  const [all, facts] = [await workspace.proposals.list(), new Set(ended.changes.map(factId))];
  const earlier = all.filter(({ id, changes }) => id !== ended.id && changes.some((own) => facts.has(factId(own))));
  const memory = await new Memory(workspace.store).list();
  // A later question for the same gap may have been closed for good.
  const isMuted = ({ gap }: Proposal): boolean => new Recall(memory, gap).muting !== undefined;
  const covered = ended.status === "reverted" ? earlier.filter((one) => !isMuted(one)) : [];
  for (const answer of [ended, ...covered]) if (isUndoneAnswer(answer, all)) await reopen(workspace, answer);
}

/** The new question takes the place of any for the rest, so that one form has all that is open. */
export async function reopen(workspace: Workspace, answer: Proposal): Promise<Proposal | undefined> {
  const current = await textNow(workspace, answer);
  return workspace.store.transaction(async (inside) => {
    const next = await nextAsking(inside, answer, current);
    return "draft" in next
      ? new StoredProposals(inside).replace(next.replaces, next.draft, workspace.place.actor)
      : undefined;
  });
}

/** Why `reopen` would ask nothing. */
export async function whyNotReopen(workspace: Workspace, answer: Proposal): Promise<NoRedraft | undefined> {
  const next = await nextAsking(workspace.store, answer, await textNow(workspace, answer));
  return "draft" in next ? undefined : next;
}

async function nextAsking(
  store: Store,
  answer: Proposal,
  current: string | null,
): Promise<NoRedraft | { readonly draft: Draft; readonly replaces: readonly Proposal[] }> {
  const [all, memory] = [await new StoredProposals(store).list(), await new Memory(store).list()];
  const question = questionOf(answer, all);
  const entry = memory.find(({ proposal }) => proposal === answer.id);
  if (!question || !entry) return { problem: "It was turned down with another proposal." };
  const isLive = entry.status !== "retired";
  if (isLive && mutes(entry)) return mutedBy(entry);
  // A round of healing may have put a question after it while it still stood. That one lacks what it said.
  if (all.some(({ follows, createdAt }) => follows === answer.id && createdAt >= entry.at))
    return { problem: "Its question has been asked again." };
  // The question took some meanings from drafts beside it, which may not stand any more.
  const first = wholeOf(question, all);
  const { ask, claims } = await withStandingMeanings(store, { ...first, status: "asking" });
  const [whole, [claim]] = [{ ...first, ask: ask ?? first.ask, claims }, claims];
  const isFromClaim = claim && whole.ask.form && whole.ask.form.confirms === undefined;
  const draft = isFromClaim ? askWhatIsLeft(whole, claim, current, all) : again(whole);
  if (!draft) return { problem: "Nothing is left to ask: the catalog, or an answer that waits, says it all." };
  const own = {
    gap: answer.gap,
    follows: answer.id,
    memory: cite(isLive ? [entry] : []),
    recalled: revisionOf(memory),
  };
  return { draft: { ...draft, ...own }, replaces: askingsOf(question, all).filter(isOpen) };
}

export function mutedBy(entry: MemoryEntry): NoRedraft {
  return { problem: `It is muted until its evidence changes, for ${entryName(entry)}.`, entry: entry.id };
}

/** A catalog that is down fails no rejection: the text is then taken to be as the answer found it. */
async function textNow({ catalog }: Workspace, { changes: [main] }: Proposal): Promise<string | null> {
  try {
    return (main && (await catalog.current([main]))[0]) ?? null;
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return main?.before ?? null;
  }
}
