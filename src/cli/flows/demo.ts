import { healRun } from "../../app/healing/heal-run.js";
import type { Workspace } from "../../app/project/workspace.js";
import { approve } from "../../app/review/decide.js";
import { resumeRun, runSuite } from "../../app/runs/run-suite.js";
import { firstRun, lacksDrafts, laterRun } from "../../app/samples/demo-progress.js";
import { findSample, prepareSample, sampleIn } from "../../app/samples/samples.js";
import { OutageError, RefusedError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { gapKey } from "../../core/subject.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { provenanceLine, score, without } from "../../reports/score.js";
import { renderUndrafted } from "../../reports/terminal/proposal-report.js";
import { renderRun } from "../../reports/terminal/run-report.js";
import type { Run } from "../../runs/run.js";
import { Session } from "../session.js";
import { showProposals, waitingLine } from "./proposal-outcome.js";
import { walkThrough } from "./walk-through.js";

const DEMO_FOLDER = "metamend-demo";

export interface DemoFlags {
  readonly approveAll?: boolean;
  readonly startOver?: boolean;
  readonly serve?: boolean;
  readonly port?: number;
  readonly sample?: string;
  readonly model?: string;
}

export async function demo(outer: Session, options: DemoFlags): Promise<void> {
  const session = outer.dirGiven ? outer : new Session(outer.terminal, { project: DEMO_FOLDER, json: outer.json });
  const { dir } = session.place;
  const sample = findSample(options.sample ?? sampleIn(dir)?.name);
  const { suite, resumed } = await prepareSample(session.place, sample, options);
  session.say(`${sample.about} ${resumed ? "Going on from where it was" : "It is set up"} in ${dir}.`);
  if (resumed) session.next("To delete that work and begin again", "demo --start-over");

  const serves = options.serve && !options.approveAll && !session.json;

  await session.withWorkspace(async (workspace) => {
    /** Makes the run, or what it still lacks. */
    const complete = async (run: Run | undefined, label: string, model = options.model): Promise<Run> => {
      if (run && isWhole(run)) return run;
      const pace = session.listeners(label);
      const result = await (run ? resumeRun(workspace, run.id, pace) : runSuite(workspace, suite, { model, ...pace }));
      const outage = result.results.find(({ verdict }) => verdict === "error");
      if (!isWhole(result)) throw new OutageError("run_incomplete", result.note ?? outage?.reason ?? "");
      return result;
    };
    const drafts = async (): Promise<Proposal[]> =>
      (await workspace.proposals.list()).filter(({ kind }) => kind === "healing");

    const begun = await firstRun(workspace, suite, options.model);
    const before = await complete(begun, "Running the suite");
    if (before !== begun && !session.json) session.show(before, renderRun);
    if (before !== begun || lacksDrafts(before, await drafts())) {
      const healing = await healRun(workspace, { run: before.id, ...session.listeners("Drafting and trying") });
      const outage = healing.outage ?? healing.undrafted.find((gap) => gap.outage)?.problem;
      if (outage) throw new OutageError("model_unavailable", outage);
      session.show(healing.undrafted, renderUndrafted);
    }

    const open = (await drafts()).filter(isOpen);
    if (serves) return session.say(waitingLine(open));
    if (options.approveAll) await approveAll(session, workspace, open);
    else if (session.terminal.stdin.isTTY && !session.json && open.length > 0) {
      session.say(`${count(open.length, "proposal")} to review. Nothing is written until you approve it.`);
      await walkThrough(session, workspace);
    } else await showProposals(session, workspace, open);

    const proposals = await drafts();
    const later = await laterRun(workspace, before, proposals);
    // Only an approval given here, or --approve-all, asks for the score after it.
    const asked = proposals.some(({ id, status }) => status === "applied" && open.some((one) => one.id === id));
    const model = before.source.kind === "model" ? before.source.model : options.model;
    const after = asked || options.approveAll ? await complete(later, "Running the suite again", model) : later;
    finish(session, before, after && isWhole(after) ? after : null, proposals);
  });
  if (serves) await (await import("./serve.js")).serve(session, options);
}

function isWhole({ status, stats }: Run): boolean {
  return status === "finished" && stats.attempts.error === 0;
}

function isSupported({ status, trial }: Proposal): boolean {
  return status === "pending" && trial?.outcome === "effective";
}

/** Two drafts for one description cannot both be applied, so the second is drafted again on top of the first. */
async function approveAll(session: Session, workspace: Workspace, drafts: readonly Proposal[]): Promise<void> {
  const stale: Proposal[] = [];
  for (const draft of drafts.filter(isSupported)) {
    try {
      const { proposal, interrupted } = await approve(workspace, draft.id, draft.digest);
      if (interrupted)
        throw new OutageError("proof_incomplete", proposal.proofNote ?? "", {
          command: `prove ${proposal.id}`,
          sentence: "{} tries again.",
        });
      await showProposals(session, workspace, [proposal]);
    } catch (error) {
      if (!(error instanceof RefusedError && error.code === "proposal_stale")) throw error;
      stale.push(draft);
    }
  }
  // Only those gaps, since a draft that a person has rejected must not come back approved.
  for (const { run, gap } of stale) {
    const again = await healRun(workspace, { run: run ?? undefined, only: gapKey(gap) });
    await approveAll(session, workspace, again.proposals);
  }
}

function finish(session: Session, before: Run, after: Run | null, proposals: readonly Proposal[]): void {
  const { agent, model, catalog } = before;
  const heldOut = { before: before.heldOut, after: after?.heldOut ?? null };
  const outcome = { before: before.summary, after: after?.summary ?? null, heldOut, agent, model, catalog, proposals };
  const waiting = proposals.filter(isOpen);
  session.finish(outcome, (shown, layout) => {
    if (!after) return waitingLine(waiting);
    const rows = [
      ["Open to healing", ...[before, after].map((run) => score(without(run.summary, run.heldOut)))],
      ["Held out", score(before.heldOut), score(after.heldOut)],
      ["All questions", score(before.summary), score(after.summary)],
    ];
    return `${layout.heading("Score")}  ${provenanceLine(shown)}\n${layout.list(rows, ["", "before", "after"])}`;
  });
  if (waiting.length > 0) session.next("Review", "review");
  else if (after) session.next("See what still fails", "runs last");
  else session.next("Score what was approved", "demo --approve-all");
}
