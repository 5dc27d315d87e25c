import { createInterface } from "node:readline";
import { approve, reject } from "../../app/healing.js";
import { viewProposal } from "../../app/proposals.js";
import type { Workspace } from "../../app/workspace.js";
import { RefusedError } from "../../core/errors.js";
import type { Proposal } from "../../proposals/proposal.js";
import { renderProposal, renderReceipt } from "../../reports/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";
import { proofExitCode } from "./approve.js";

const COMMON_REASONS = [
  "The fact is wrong",
  "Not a catalog problem",
  "It belongs somewhere else",
  "It is badly worded",
];

/** Undefined once the input has ended. */
type Prompt = (text: string) => Promise<string | undefined>;

export function review(session: Session): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const { decided, waiting, exitCode } = await walkThrough(session, workspace);
    const tally = (status: string): number => decided.filter((proposal) => proposal.status === status).length;
    session.finish(decided, () =>
      decided.length + waiting === 0
        ? "No proposals are waiting."
        : `${tally("applied")} applied, ${tally("rejected")} rejected, ${waiting} still waiting.`,
    );
    if (tally("rejected") + tally("stale") > 0 || decided.length + waiting === 0) session.next("Draft again", "heal");
    return exitCode;
  });
}

export async function walkThrough(
  session: Session,
  workspace: Workspace,
): Promise<{ decided: Proposal[]; waiting: number; exitCode: number }> {
  const pending = (await workspace.proposals.list()).filter(({ status }) => status === "pending");
  const output = session.json ? process.stderr : process.stdout;
  const input = createInterface({ input: process.stdin, terminal: false });
  const typed = input[Symbol.asyncIterator]();
  const prompt: Prompt = async (text) => {
    output.write(`\n${text} `);
    const { value, done } = await typed.next();
    if (done || !process.stdin.isTTY) output.write("\n");
    return done ? undefined : String(value).trim();
  };
  const decided: Proposal[] = [];
  let exitCode: number = EXIT.ok;
  try {
    for (const [i, proposal] of pending.entries()) {
      const position = `${i + 1} of ${pending.length}  `;
      session.show(await viewProposal(workspace, proposal), (view, layout) => renderProposal(view, layout, position));
      const choice = await choose(prompt);
      if (choice === "quit") break;
      if (choice === "skip") continue;
      exitCode = Math.max(exitCode, await decide(session, workspace, proposal, choice));
      decided.push(await workspace.proposals.get(proposal.id));
    }
  } finally {
    input.close();
  }
  return { decided, waiting: pending.length - decided.length, exitCode };
}

type Choice = "approve" | { readonly reason: string };

async function choose(prompt: Prompt): Promise<Choice | "skip" | "quit"> {
  for (;;) {
    const key = (await prompt("[a]pprove, [r]eject, [s]kip or [q]uit?"))?.toLowerCase() ?? "q";
    const choice = (["approve", "reject", "skip", "quit"] as const).find((word) => key === word || key === word[0]);
    if (choice !== undefined && choice !== "reject") return choice;
    if (choice === undefined) continue;
    const menu = COMMON_REASONS.map((reason, i) => `  ${i + 1}. ${reason}`).join("\n");
    const reason = await prompt(`${menu}\nWhy? Give a number or your own words:`);
    if (reason) return { reason: COMMON_REASONS[Number(reason) - 1] ?? reason };
  }
}

async function decide(
  session: Session,
  workspace: Workspace,
  { id, digest }: Proposal,
  choice: Choice,
): Promise<number> {
  try {
    if (choice !== "approve") {
      await reject(workspace, id, choice.reason);
      session.say(`Rejected ${id}.`);
      return EXIT.ok;
    }
    const proved = await approve(workspace, id, digest);
    session.show(proved.proposal, renderReceipt);
    return proofExitCode(proved);
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    session.say(error.message);
    return EXIT.failed;
  }
}
