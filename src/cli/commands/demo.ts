import { healRun } from "../../app/healing.js";
import { viewProposal } from "../../app/proposals.js";
import { approve } from "../../app/review.js";
import { runSuite } from "../../app/runs.js";
import { findSample, prepareSample } from "../../app/samples.js";
import type { Workspace } from "../../app/workspace.js";
import { OutageError, RefusedError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import type { Healing } from "../../healing/heal.js";
import type { Proposal } from "../../proposals/proposal.js";
import { isOpen } from "../../proposals/proposal.js";
import { lines } from "../../reports/layout.js";
import { renderProposal, renderUndrafted } from "../../reports/proposal-report.js";
import { renderRun } from "../../reports/run-report.js";
import { provenanceLine, score, without } from "../../reports/score.js";
import type { Run } from "../../runs/run.js";
import { EXIT } from "../exit-codes.js";
import { Session } from "../session.js";
import { showProposals, waitingLine } from "./heal.js";
import { walkThrough } from "./review.js";

const DEMO_FOLDER = "metamend-demo";

interface DemoOptions {
  readonly approveAll?: boolean;
  readonly serve?: boolean;
  readonly port?: number;
  readonly sample?: string;
  readonly model?: string;
}

export async function demo(outer: Session, options: DemoOptions): Promise<number> {
  const session = outer.dirGiven ? outer : new Session({ project: DEMO_FOLDER, json: outer.json });
  const sample = findSample(options.sample);
  const { suite, resumed } = await prepareSample(session.place, sample);
  session.say(
    `${sample.about} ${resumed ? "Going on with the unfinished review" : "It is set up"} in ${session.place.dir}.`,
  );

  const serves = options.serve && !options.approveAll && !session.json;

  await session.withWorkspace(async (workspace) => {
    const run = async (label: string): Promise<Run> => {
      const result = await runSuite(workspace, suite, { model: options.model, onProgress: session.progress(label) });
      const outage = result.results.find(({ verdict }) => verdict === "error");
      if (outage) throw new OutageError("run_incomplete", result.note ?? outage.reason);
      return result;
    };
    const before = await run("Running the suite");
    if (!session.json) session.show(before, renderRun);
    const draft = (): Promise<Healing> =>
      healRun(workspace, { run: before.id, onProgress: session.progress("Drafting and trying") });
    const healing = await draft();
    const outage = healing.outage ?? healing.undrafted.find((gap) => gap.outage)?.problem;
    if (outage) throw new OutageError("model_unavailable", outage);
    session.show(healing.undrafted, renderUndrafted);

    if (serves) return session.say(waitingLine(healing.proposals));
    if (options.approveAll) await approveAll(session, workspace, healing.proposals, draft);
    else if (process.stdin.isTTY && !session.json) {
      session.say(`${count(healing.proposals.length, "proposal")} to review. Nothing is written until you approve it.`);
      await walkThrough(session, workspace);
    } else if (!session.json) await showProposals(session, workspace, healing);

    const proposals = (await workspace.proposals.list()).filter((proposal) => proposal.run === before.id);
    const changed = proposals.some(({ status }) => status === "applied");
    const after = changed || options.approveAll ? await run("Running the suite again") : null;
    finish(session, before, after, proposals);
  });
  return serves ? (await import("./serve.js")).serve(session, options) : EXIT.ok;
}

/** An owner needs no trial. */
function isSupported({ status, trial, changes }: Proposal): boolean {
  return status === "pending" && (trial?.outcome === "effective" || changes.every(({ kind }) => kind === "owner"));
}

/** Two drafts for one description cannot both be applied, so the second is drafted again on top of the first. */
async function approveAll(
  session: Session,
  workspace: Workspace,
  drafts: readonly Proposal[],
  draft: () => Promise<Healing>,
): Promise<void> {
  let stale = false;
  for (const { id, digest } of drafts.filter(isSupported)) {
    try {
      const { proposal, interrupted } = await approve(workspace, id, digest);
      if (interrupted) throw new OutageError("proof_incomplete", proposal.proofNote ?? "");
      if (!session.json) session.show(await viewProposal(workspace, proposal), renderProposal);
    } catch (error) {
      if (!(error instanceof RefusedError && error.code === "proposal_stale")) throw error;
      stale = true;
    }
  }
  if (stale) await approveAll(session, workspace, (await draft()).proposals, draft);
}

function finish(session: Session, before: Run, after: Run | null, proposals: readonly Proposal[]): void {
  const { agent, model, catalog } = before;
  const heldOut = { before: before.heldOut, after: after?.heldOut ?? null };
  const outcome = { before: before.summary, after: after?.summary ?? null, heldOut, agent, model, catalog, proposals };
  const waiting = proposals.filter(isOpen);
  session.finish(outcome, (shown, layout) => {
    if (!after) return waitingLine(waiting);
    const row = (label: string, part: (run: Run) => Run["summary"]): string[] => [
      label,
      score(part(before)),
      score(part(after)),
    ];
    const rows = [
      row("Open to healing", (run) => without(run.summary, run.heldOut)),
      row("Held out", (run) => run.heldOut),
      row("All questions", (run) => run.summary),
    ];
    return lines(
      `${layout.heading("Score")}  ${provenanceLine(shown)}`,
      layout.table(rows, ["", "before", "after"], "  "),
    );
  });
  if (waiting.length > 0) session.next("Review", "review");
  else if (after) session.next("See what still fails", "runs last");
}
