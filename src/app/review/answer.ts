import type { Catalog } from "../../catalog/catalog.js";
import { factReader } from "../../catalog/facts.js";
import { type Claim, targetOf } from "../../claims/claim.js";
import { FieldError, RefusedError } from "../../core/errors.js";
import { draftNewOwner } from "../../healing/new-owner.js";
import { draftOwnWords } from "../../healing/own-words.js";
import { textKey } from "../../healing/patcher/changes.js";
import { OWNER_QUESTION } from "../../healing/patcher/owner-questions.js";
import { respell } from "../../healing/patcher/patcher.js";
import { type Answer, boxField, type GivenAnswer, readAnswer } from "../../healing/patcher/read-answer.js";
import type { HealSetup } from "../../healing/try-patch.js";
import type { Question } from "../../proposals/answers.js";
import type { Draft, Proposal } from "../../proposals/proposal.js";
import { rejectProposal, replaceProposal, undecided } from "../../proposals/review.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Proposed } from "../healing/propose.js";
import { keptText } from "../project/kept-text.js";
import type { Workspace } from "../project/workspace.js";
import { askWhatIsLeft } from "./ask-again.js";
import { tryOwnText, untriedSetup } from "./own-text.js";
import { withStandingMeanings } from "./since-drafted/standing-meanings.js";
import { isOnOtherData } from "./since-drafted/still-true.js";
import { viewQuestion } from "./view-question.js";

export interface AnswerOptions extends GivenAnswer {
  readonly digest?: string | undefined;
}

/** A catalog that is elsewhere has its own users and groups, and Metamend makes none. */
export function takesNewOwners({ catalog }: Workspace): boolean {
  return !catalog.location;
}

export async function openQuestion({ store }: Workspace, id: string, digest?: string): Promise<Question> {
  const { ask, ...proposal } = await withStandingMeanings(store, await undecided(store, id, digest));
  if (!ask) throw new RefusedError("not_a_question", `${proposal.id} asks nothing. Edit it, or decide on it.`);
  return { ...proposal, ask };
}

/** What was given, held against the question as it would be shown now: that about a personal column has no boxes. */
export function readAnswerToday(
  workspace: Workspace,
  catalog: Catalog | undefined,
  question: Question,
  given: GivenAnswer,
): Answer {
  const hasBoxes = Object.values(given.boxes ?? {}).some((typed) => typed.trim() !== "");
  const { withheld } = viewQuestion(workspace, catalog, question, question.ask, []);
  if (withheld && hasBoxes)
    throw new FieldError(
      "text",
      "This column is personal now, so nothing can be written about its values. Describe it without quoting any.",
    );
  return readAnswer(withheld ? { ...question, ask: { ...question.ask, form: {} } } : question, given);
}

/**
 * Checks an answer and puts it in the question's place, as a proposal that `tryOwnText` has yet to try. Rows that were
 * left empty become a question of their own. A plain no closes the question, which is then what is returned.
 */
export async function answer(workspace: Workspace, id: string, given: AnswerOptions): Promise<Proposal> {
  const { store, place } = workspace;
  const question = await openQuestion(workspace, id, given.digest);
  const decision = { actor: place.actor, digest: question.digest };
  const setup = await untriedSetup(workspace, question);
  const read = readAnswerToday(workspace, setup.catalog, question, given);
  if ("denied" in read)
    return rejectProposal(store, question.id, { ...decision, reason: await keptText(workspace, read.denied) }, null);
  const named =
    "owner" in read && takesNewOwners(workspace) ? await draftNewOwner(question, read.owner, setup) : undefined;
  const draft =
    named ??
    (await draftAnswer(question, read, setup).catch(async (error: unknown) => {
      if (!isRefusal(error)) throw error;
      const field = await refusedField(question, given, setup);
      const isOfOldData = field !== "text" && (await isOnOtherData(workspace, question));
      const problem = isOfOldData
        ? "This does not fit the warehouse, which has been replaced since it was asked. Leave it empty: a new run asks afresh."
        : error.problem;
      throw new FieldError(field, problem);
    }));
  const rest = "rest" in read && read.rest && restOf(question, read.rest, setup, await workspace.proposals.list());
  const reason = `Answered: ${question.ask.question}`;
  return store.transaction(async (inside) => {
    const answered = await replaceProposal(inside, question.id, { ...decision, reason }, draft);
    if (rest) await new StoredProposals(inside).add(rest, place.actor);
    return answered;
  });
}

/** For someone who waits for the trial. */
export async function answerAndTry(
  workspace: Workspace,
  id: string,
  given: AnswerOptions,
  budget?: number,
): Promise<Proposed> {
  return tryOwnText(workspace, (await answer(workspace, id, given)).id, budget);
}

async function draftAnswer(question: Proposal, read: Exclude<Answer, { denied: string }>, setup: HealSetup) {
  const typed = "claims" in read &&
    read.claims && { claims: read.claims, wording: { text: read.text, replace: false } };
  return (await draftOwnWords({ ...question, follows: question.id, ...typed }, read, setup)).draft;
}

function isRefusal(error: unknown): error is RefusedError {
  return error instanceof RefusedError && ["draft_refused", "already_there"].includes(error.code);
}

/** The first box that the guards refuse by itself, so that the message stands beside it. */
async function refusedField(question: Proposal, given: GivenAnswer, setup: HealSetup): Promise<string> {
  for (const [id, value] of Object.entries(given.boxes ?? {})) {
    try {
      const read = readAnswer(question, { boxes: { [id]: value } });
      if (!("denied" in read)) await draftAnswer(question, read, setup);
    } catch (error) {
      if (isRefusal(error)) return boxField(id);
      if (!(error instanceof FieldError)) throw error;
    }
  }
  return given.owner ? "owner" : "text";
}

function restOf(old: Question, claim: Claim, { catalog }: HealSetup, all: readonly Proposal[]): Draft | undefined {
  const current = factReader(catalog)(textKey(respell(targetOf(claim), catalog), catalog));
  const rest = askWhatIsLeft(old, claim, current, all);
  return rest && { ...rest, gap: { ...old.gap, rule: OWNER_QUESTION } };
}
