import type { Workspace } from "../../app/project/workspace.js";
import type { Proposal } from "../../proposals/proposal.js";
import { PROPOSAL_ID } from "../arguments.js";
import type { Cli } from "../command.js";
import type { Session } from "../session.js";

const deciding = () => import("../../app/review/decide.js");
const outcome = () => import("../flows/proposal-outcome.js");
const reports = () => import("../../reports/terminal/proposal-report.js");

async function caution(session: Session, workspace: Workspace, proposal: Proposal): Promise<void> {
  const { cautionsOn } = await import("../../app/review/view-proposal.js");
  (await outcome()).showCautions(session, await cautionsOn(workspace, proposal));
}

export function addReview(program: Cli): void {
  program
    .add("proposals", "list the proposals, or show one")
    .argument("[ID]", "show the proposal whose id starts with this")
    .inReview(async (session, workspace, id?: string) => {
      if (id !== undefined) {
        const proposal = await workspace.proposals.get(id);
        await (await outcome()).finishDraft(session, workspace, { proposal });
        return;
      }
      const { isOpen } = await import("../../proposals/proposal.js");
      const all = await workspace.proposals.list();
      session.finishList(all, (await reports()).renderProposalList, "There are no proposals yet.");
      await (await outcome()).showReverts(session, workspace);
      if (all.length === 0) session.next("Draft some for the last run's gaps", "heal");
      if (all.some(isOpen)) session.next("Review", "review");
    });

  program.add("review", "walk through the pending proposals").inReview(async (session, workspace) => {
    const { walkThrough } = await import("../flows/walk-through.js");
    const { decided, waiting, exitCode } = await walkThrough(session, workspace);
    const tally = (status: string): number => decided.filter((proposal) => proposal.status === status).length;
    const none = decided.length + waiting === 0;
    const summary = `${tally("applied")} applied, ${tally("rejected")} rejected, ${waiting} still waiting.`;
    session.finish(decided, () => (none ? "No proposals are waiting." : summary));
    await (await outcome()).showReverts(session, workspace);
    const rejected = decided.flatMap(({ status, kind }) => (status === "rejected" ? kind : []));
    if (none || rejected.includes("healing")) session.next("Draft again", "heal");
    if (none || decided.some(({ kind, status }) => kind === "check" && status === "applied"))
      session.next("Check against the data", "catalog check");
    if (none || decided.some(({ kind }) => kind === "learn")) session.next("Learn more", "catalog learn");
    return exitCode;
  });

  program
    .add("approve", "write a proposal, read it back and rerun its questions")
    .argument("<ID>", PROPOSAL_ID)
    .option(
      "--digest <SHA256>",
      "approve only if the proposal still has this digest, which identifies the text that you read",
    )
    .runs(async (session, id: string, { digest }: { digest?: string }) => {
      const [{ approve }, { afterProof, proofOptions }] = [await deciding(), await outcome()];
      const work = async (workspace: Workspace): Promise<number> => {
        await session.screen(workspace);
        const proved = await approve(workspace, id, digest, proofOptions(session));
        session.finish(proved.proposal, (await reports()).renderApproval);
        await caution(session, workspace, proved.proposal);
        return afterProof(session, proved);
      };
      return session.withWorkspace(work, { except: id });
    });

  program
    .add("reject", "turn a proposal down")
    .argument("<ID>", PROPOSAL_ID)
    .requiredOption("--reason <TEXT>", "say why, so that later drafts respect it")
    .option("--wording <TEXT>", "give the words that the next draft should use")
    .inReview(async (session, workspace, id: string, { reason, wording }: { reason: string; wording?: string }) => {
      const rejected = await (await deciding()).reject(workspace, id, reason, wording);
      session.finish(rejected, (shown) => `Rejected ${shown.id}. Later drafts for this gap respect your reason.`);
      await caution(session, workspace, rejected);
    });

  program
    .add("prove", "rerun an applied proposal's questions")
    .argument("<ID>", PROPOSAL_ID)
    .inReview(async (session, workspace, id: string) => {
      const { prove } = await import("../../app/review/prove.js");
      const { renderProof } = await import("../../reports/terminal/outcome-report.js");
      const { afterProof, proofOptions } = await outcome();
      const proved = await prove(workspace, id, proofOptions(session));
      session.finish(proved.proposal, renderProof);
      return afterProof(session, proved);
    });

  program
    .add("revert", "take an applied proposal back")
    .argument("<ID>", PROPOSAL_ID)
    .option("--reason <TEXT>", "say why, so that later drafts respect it")
    .runs(async (session, id: string, { reason }: { reason?: string }) => {
      const { revert } = await deciding();
      const work = async (workspace: Workspace): Promise<void> => {
        await session.screen(workspace);
        const reverted = await revert(workspace, id, reason);
        session.finish(reverted, (await reports()).renderRevert);
        await caution(session, workspace, reverted);
      };
      await session.withWorkspace(work, { except: id });
    });
}
