import { resolve } from "node:path";
import { approve as approveProposal } from "../../app/review/decide.js";
import type { ProofOptions, Proved } from "../../app/review/prove.js";
import { describeFact } from "../../catalog/facts.js";
import { list } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { shellWord } from "../../io/command.js";
import { outcomeName } from "../../proposals/outcomes.js";
import { outboxLine } from "../../reports/incidents/terminal.js";
import { renderChange } from "../../reports/terminal/diff.js";
import { blocks, lines } from "../../reports/terminal/layout.js";
import { renderReceipt } from "../../reports/terminal/proposal-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function approve(session: Session, id: string, options: { digest?: string }): Promise<number> {
  const proved = await session.withWorkspace(
    (workspace) => approveProposal(workspace, id, options.digest, proofOptions(session)),
    { except: id },
  );
  session.finish(proved.proposal, (proposal, layout) =>
    blocks(
      ...(proposal.repair
        ? [lines(...proposal.changes.map((change) => `  Wrote the ${describeFact(change)}`))]
        : proposal.changes.map((change) => renderChange(change, layout))),
      renderReceipt(proposal, layout),
    ),
  );
  return afterProof(session, proved);
}

export function proofOptions(session: Session): ProofOptions {
  return { onWait: (seconds) => session.note(`Waiting ${seconds} s for the agent's index (agent.indexSeconds).`) };
}

/** Says what follows from a proof, and gives the exit code. */
export function afterProof(session: Session, { proposal, interrupted, helped, unsent = [] }: Proved): number {
  const patch = proposal.changes.find(({ kind, name }) => kind === "file" && name?.endsWith("/repair.patch"))?.name;
  if (patch)
    session.show(
      shellWord(resolve(session.place.dir, patch)),
      (path, { color }) => `In your repository: ${color.cyan(`git apply ${path}`)}`,
    );
  session.show(unsent, outboxLine);
  for (const { id, gap, proof } of helped)
    session.say(`The proof of ${id}, on ${gapName(gap)}, was rerun: ${proof && outcomeName(proof)}.`);
  const { proof, trial } = proposal;
  const failed = proof !== null && (proof.outcome === "STILL_FAILING" || proof.others.broken.length > 0);
  if (failed && trial?.outcome === "effective" && trial.together.length > 0)
    session.say(
      `Its trial had the fix for ${list(trial.together.map(gapName))} in place too. Approving that reruns this proof.`,
    );
  if (failed) session.next("Take it back", `revert ${proposal.id}`);
  return interrupted ? EXIT.outage : failed ? EXIT.failed : EXIT.ok;
}
