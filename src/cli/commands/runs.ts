import type { Workspace } from "../../app/project/workspace.js";
import type { RunRecord } from "../../runs/run.js";
import type { Comparison } from "../../runs/score/comparison.js";
import { withOutcome } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";
import type { OutcomeFlags } from "../flows/run-outcome.js";
import { stopOnSignal } from "../interrupt.js";
import type { Session } from "../session.js";

const RUNS_LISTED = 50;

const unlessLast = (id: string | undefined): string | undefined => (id === "last" ? undefined : id);

const screenOf = async (workspace: Workspace) => (await import("../../app/project/screen.js")).openScreen(workspace);

export function addStoredRuns(program: Cli): void {
  const rescoring = program
    .add("rescore", "judge a run's answers again, without calling a model")
    .argument("[RUN]", "the run's id (default: the last run)")
    .option("--suite <FILE>", "take the expected answers from this suite (default: the run's own suite)");
  withOutcome(rescoring).inProject(
    (session, workspace, id: string | undefined, flags: OutcomeFlags & { suite?: string }) =>
      stopOnSignal(session, async (signal) => {
        const { rescore } = await import("../../app/runs/rescore.js");
        const { prepareOutcome } = await import("../flows/run-outcome.js");
        const [original, suite] = [await workspace.runs.record(unlessLast(id)), session.path(flags.suite)];
        const inputs = [suite, original.source.kind === "answers" ? original.source.path : undefined];
        const conclude = await prepareOutcome(session, workspace, flags, { suite: original.suite, inputs });
        return conclude(await rescore(workspace, original.id, { suite, signal, ...session.listeners("Judging") }));
      }),
  );

  const reporting = program
    .add("report", "write reports of a stored run, or apply gates to it")
    .argument("[RUN]", "the run's id (default: the last run)");
  withOutcome(reporting).inProject(async (session, workspace, id: string | undefined, flags: OutcomeFlags) => {
    const { prepareOutcome } = await import("../flows/run-outcome.js");
    const run = await (await screenOf(workspace)).run(await workspace.runs.load(unlessLast(id)));
    const conclude = await prepareOutcome(session, workspace, flags, { suite: run.suite, record: run });
    await noteChanges(session, workspace, run);
    const code = await conclude(run);
    return flags.minPass === undefined && flags.baseline === undefined ? EXIT.ok : code;
  });

  program
    .add("compare", "show what was fixed and broken between two runs (default: the last two)")
    .argument("[BEFORE]", 'the earlier run: an id, "last" or a JSON report')
    .argument("[AFTER]", "the later run, in the same forms")
    .runs(async (session, before?: string, after?: string) => {
      const { renderComparison } = await import("../../reports/terminal/comparison-report.js");
      session.finish(await comparisonOf(session, before, after ?? "last"), renderComparison);
    });

  program
    .add("runs", "list the runs, or show one run or one question")
    .argument("[RUN]", 'show this run; "last" names the latest')
    .argument("[QUESTION_ID]", "show this question, with the context that its agent saw")
    .inProject(async (session, workspace, id?: string, question?: string) => {
      const { renderRun, renderRunList } = await import("../../reports/terminal/run-report.js");
      if (id === undefined) {
        const all = await workspace.runs.list(RUNS_LISTED);
        session.finishList(all, renderRunList, "There are no runs yet.");
        if (all.length === 0) session.next("Start one", "run SUITE");
        return;
      }
      const run = await workspace.runs.load(unlessLast(id));
      await noteChanges(session, workspace, run);
      const screen = await screenOf(workspace);
      if (question === undefined) return session.finish(await screen.run(run), renderRun);
      const { resultDetail } = await import("../../app/runs/results.js");
      const { renderResult } = await import("../../reports/terminal/result-report.js");
      const detail = await resultDetail(workspace, run, question);
      session.finish(screen.result(detail, detail.expectedSql), (shown, layout) => renderResult(shown, layout, true));
    });
}

async function noteChanges(session: Session, workspace: Workspace, run: RunRecord): Promise<void> {
  const { changesSince } = await import("../../app/connections/changes.js");
  for (const { text } of changesSince(workspace, run)) session.note(text);
}

/** Two files compare outside a project too. */
async function comparisonOf(session: Session, before: string | undefined, after: string): Promise<Comparison> {
  const { compare, findRun, isRunName, previousRun } = await import("../../app/runs/gates.js");
  const { isProject } = await import("../../app/project/init.js");
  if (before !== undefined && !isRunName(before) && !isRunName(after) && !isProject(session.place.dir)) {
    const { defaultSettings, importLimit } = await import("../../app/project/settings.js");
    const { compareRuns } = await import("../../runs/score/comparison.js");
    const { readRunFile } = await import("../../runs/stored/run-file.js");
    const read = (path: string) => readRunFile(session.path(path), importLimit(defaultSettings()));
    return compareRuns(read(before), read(after), async () => undefined);
  }
  return session.withWorkspace(async (workspace) => {
    const find = (given: string) => findRun(workspace, isRunName(given) ? given : session.path(given));
    if (before !== undefined) return compare(workspace, await find(before), await find(after));
    const last = await workspace.runs.load();
    return compare(workspace, await previousRun(workspace, last.suite, last), last);
  });
}
