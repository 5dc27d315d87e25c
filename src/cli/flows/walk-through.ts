import type { Workspace } from "../../app/project/workspace.js";
import { answerAndTry } from "../../app/review/answer.js";
import { approve, reject } from "../../app/review/decide.js";
import { edit, editableAs, redraft, replaces } from "../../app/review/revise.js";
import { cautionsOn, viewProposal } from "../../app/review/view-proposal.js";
import { blanksOf } from "../../claims/form.js";
import { FieldError, RefusedError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import type { OwnWords } from "../../healing/own-words.js";
import type { GivenAnswer } from "../../healing/patcher/read-answer.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { COMMON_REASONS } from "../../proposals/review.js";
import { boxLine, renderProposal, renderReceipt } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import { type Prompt, withPrompt } from "../prompt.js";
import type { Session } from "../session.js";
import { afterProof, proofOptions, showCautions } from "./proposal-outcome.js";

/** Shows each open proposal, and asks for a decision on it. */
export function walkThrough(
  session: Session,
  workspace: Workspace,
): Promise<{ decided: Proposal[]; waiting: number; exitCode: number }> {
  return withPrompt(session, async (prompt) => {
    const queue = await workspace.proposals.open();
    const screen = await session.screen(workspace);
    const decided: Proposal[] = [];
    let exitCode: number = EXIT.ok;
    for (let i = 0, shown: Proposal | undefined; queue[i]; ) {
      const proposal = queue[i] as Proposal;
      const position = `${i + 1} of ${queue.length}  `;
      if (shown !== proposal)
        session.show(await viewProposal(workspace, proposal), (view, layout) => renderProposal(view, layout, position));
      shown = proposal;
      const barred = screen.personal.whyNotWrite(proposal);
      if (barred) session.say(`${barred} So it cannot be approved.`);
      const choice = await choose(prompt, screen.records(proposal), !barred);
      if (choice === "quit") break;
      const outcome = choice === "skip" ? { exitCode } : await decide(session, workspace, proposal, choice);
      const now = await workspace.proposals.get(proposal.id);
      if (choice !== "skip" && !isOpen(now)) decided.push(now);
      exitCode = Math.max(exitCode, outcome.exitCode);
      if (outcome.instead) queue[i] = outcome.instead;
      else i++;
    }
    return { decided, waiting: await workspace.proposals.countOpen(), exitCode };
  });
}

type Choice = "approve" | { readonly reason: string } | { readonly words: OwnWords } | { readonly given: GivenAnswer };

async function choose(prompt: Prompt, proposal: Proposal, mayWrite: boolean): Promise<Choice | "skip" | "quit"> {
  const [takes, form] = [editableAs(proposal), proposal.ask?.form];
  const offered = [
    ...(proposal.ask || !mayWrite ? [] : ["approve"]),
    ...(form ? ["fill in the form"] : []),
    ...(takes ? ["edit"] : []),
    "reject",
    "skip",
    "quit",
  ];
  const labels = offered.map((word) =>
    word === "edit" && proposal.ask ? "[e]nter an answer" : `[${word[0]}]${word.slice(1)}`,
  );
  for (;;) {
    const key = (await prompt(`${list(labels, "or")}?`))?.toLowerCase() ?? "q";
    const choice = offered.find((word) => key === word || key === word[0]);
    if (choice === "approve" || choice === "skip" || choice === "quit") return choice;
    if (choice === "edit" && takes) {
      const corrects = (proposal.ask ?? proposal.wording)?.inPlaceOf !== undefined;
      const words = corrects ? "The words to put in place of the stale ones:" : "The text to add:";
      const typed = await prompt(takes === "owner" ? "The owner:" : replaces(proposal) ? "The whole text:" : words);
      if (typed) return { words: { [takes]: typed } };
    } else if (choice === "fill in the form" && form) {
      const boxes: [string, string][] = [];
      for (const box of blanksOf(form)) {
        // A lone yes or no needs no name.
        const asked = form.confirms === undefined ? boxLine(box) : boxLine(box).slice(`${box.id}: `.length);
        boxes.push([box.id, (await prompt(`${asked} >`)) ?? ""]);
      }
      return { given: { boxes: Object.fromEntries(boxes), text: await prompt("Anything to add:") } };
    } else if (choice === "reject") {
      const menu = COMMON_REASONS.map((reason, i) => `  ${i + 1}. ${reason}`).join("\n");
      const reason = await prompt(`${menu}\nWhy? Give a number or your own words:`);
      if (reason) return { reason: COMMON_REASONS[Number(reason) - 1] ?? reason };
    }
  }
}

/** `instead` is the proposal to look at next in the same place: an edit, a redraft, or the same after a refused edit. */
async function decide(
  session: Session,
  workspace: Workspace,
  proposal: Proposal,
  choice: Choice | "redraft",
): Promise<{ exitCode: number; instead?: Proposal }> {
  const { id, digest } = proposal;
  try {
    if (choice === "redraft") return { exitCode: EXIT.failed, instead: (await redraft(workspace, id)).proposal };
    if (choice === "approve") {
      const proved = await approve(workspace, id, digest, proofOptions(session));
      session.show(proved.proposal, renderReceipt);
      return { exitCode: afterProof(session, proved) };
    }
    if ("given" in choice) {
      const { proposal: answered } = await answerAndTry(workspace, id, { ...choice.given, digest });
      if (answered.status === "rejected") session.say(`Closed ${id}. Nothing is written.`);
      return { exitCode: EXIT.ok, ...(isOpen(answered) && { instead: answered }) };
    }
    if ("words" in choice)
      return { exitCode: EXIT.ok, instead: (await edit(workspace, id, { ...choice.words, digest })).proposal };
    const rejected = await reject(workspace, id, choice.reason, undefined, digest);
    session.say(`Rejected ${id}.`);
    showCautions(session, await cautionsOn(workspace, rejected));
    return { exitCode: EXIT.ok };
  } catch (error) {
    if (!(error instanceof RefusedError || error instanceof FieldError)) throw error;
    session.say(error.message);
    if (choice === "redraft") return { exitCode: EXIT.failed };
    if (error.code === "draft_refused" || error instanceof FieldError) return { exitCode: EXIT.ok, instead: proposal };
    if (error.code !== "proposal_stale") return { exitCode: EXIT.failed };
    session.say("Drafting it again now.");
    return decide(session, workspace, proposal, "redraft");
  }
}
