import { type Claim, kindOf } from "../../claims/claim.js";
import { MetamendError } from "../../core/errors.js";
import { NO_USAGE } from "../../core/usage.js";
import { askingsOf, type Question, questionOf, waitingWords, wholeOf } from "../../proposals/answers.js";
import { cite, Memory, revisionOf } from "../../proposals/memory.js";
import { type Draft, isOpen, type Proposal } from "../../proposals/proposal.js";
import { mutes } from "../../proposals/recall.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Workspace } from "../project/workspace.js";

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

/**
 * Opens the question of a rejected or reverted answer again, unless the reason mutes it. It takes the place of any
 * question for the rest, so that one form has all that is open.
 */
export async function askAgain(workspace: Workspace, ended: Proposal): Promise<void> {
  if (ended.author === null || !["rejected", "reverted"].includes(ended.status)) return;
  const current = await textNow(workspace, ended);
  await workspace.store.transaction(async (inside) => {
    const proposals = new StoredProposals(inside);
    const [all, memory] = [await proposals.list(), await new Memory(inside).list()];
    const question = questionOf(ended, all);
    const entry = memory.find(({ proposal }) => proposal === ended.id);
    if (!question || !entry || mutes(entry) || all.some(({ follows }) => follows === ended.id)) return;
    const whole = wholeOf(question, all);
    const [claim] = whole.claims;
    const isFromClaim = claim && whole.ask.form && whole.ask.form.confirms === undefined;
    const draft = isFromClaim ? askWhatIsLeft(whole, claim, current, all) : again(whole);
    if (!draft) return;
    const own = { gap: ended.gap, follows: ended.id, memory: cite([entry]), recalled: revisionOf(memory) };
    await proposals.replace(askingsOf(question, all).filter(isOpen), { ...draft, ...own }, workspace.place.actor);
  });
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
