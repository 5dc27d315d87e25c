import { extname } from "node:path";
import { Outputs } from "../../app/project/outputs.js";
import type { Workspace } from "../../app/project/workspace.js";
import { canFinish } from "../../app/runs/can-finish.js";
import { applyGates, findRun, isRunName, previousRun } from "../../app/runs/gates.js";
import { reportOf } from "../../app/runs/report-of.js";
import { InputError } from "../../core/errors.js";
import { list } from "../../core/prose.js";
import { EXTENSIONS, type Format } from "../../reports/files/report.js";
import { RUN_REPORTS } from "../../reports/output-kinds.js";
import { renderRun } from "../../reports/terminal/run-report.js";
import type { Run, RunRecord } from "../../runs/run.js";
import { asTyped } from "../arguments.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export interface OutcomeFlags {
  readonly minPass?: number;
  readonly baseline?: string;
  readonly allowNoise?: boolean;
  readonly junit?: string;
  readonly report?: readonly string[];
}

export interface Subject {
  readonly suite: string | null;
  /** Where the run is already stored. */
  readonly record?: RunRecord | undefined;
  /** Other files that the command reads, and that no report may replace. */
  readonly inputs?: readonly (string | undefined)[];
}

/**
 * Checks the gates and the reports before a call is paid for. What it gives back applies them to the run, prints
 * the outcome and returns the exit code.
 */
export async function prepareOutcome(
  session: Session,
  workspace: Workspace,
  flags: OutcomeFlags,
  { suite, record, inputs = [] }: Subject,
): Promise<(run: Run) => Promise<number>> {
  const { baseline: named, junit, report = [] } = flags;
  if (flags.allowNoise && named === undefined) throw new InputError("usage", "--allow-noise goes with --baseline.");
  const targets = [
    ...(junit === undefined ? [] : [{ path: session.path(junit), format: "junit" as const }]),
    ...report.map((given) => ({ path: session.path(given), format: formatOf(given) })),
  ].map((target) => ({ ...target, kind: RUN_REPORTS[target.format] }));
  const answers = record?.source.kind === "answers" ? record.source.path : undefined;
  const baselineFile = named === undefined || isRunName(named) ? undefined : session.path(named);
  const outputs = new Outputs(workspace, [suite, answers, baselineFile, ...inputs]);
  outputs.check(targets);
  const baseline =
    named === undefined
      ? undefined
      : await (named === "last" ? previousRun(workspace, suite, record) : findRun(workspace, baselineFile ?? named));

  return async (made) => {
    const run = await applyGates(workspace, made, { ...flags, baseline });
    for (const target of targets)
      outputs.write([{ ...target, content: await reportOf(workspace, run, target.format) }]);
    session.finish(run, renderRun);
    if (run.gates.length > 0 && !session.json) {
      const { renderComparison, renderGates } = await import("../../reports/terminal/comparison-report.js");
      if (run.comparison) session.show(run.comparison, renderComparison);
      session.show(run.gates, renderGates);
    }
    for (const { path } of targets) session.note(`Wrote ${path}.`);
    const { refusal } = await canFinish(workspace, run);
    const code = finishRun(session, run, typedAgain(flags), refusal === undefined);
    // A gate says how much failure is acceptable, so with one it alone decides.
    if (run.gates.length === 0 || code === EXIT.outage) return code;
    return run.gates.every(({ met }) => met) ? EXIT.ok : EXIT.failed;
  };
}

/** The flags again, for the command that finishes the run. */
function typedAgain(flags: OutcomeFlags): string {
  const single = (["minPass", "baseline", "allowNoise", "junit"] as const).map((name) => asTyped(name, flags[name]));
  return [...single, ...(flags.report ?? []).map((path) => asTyped("report", path))].join("");
}

function formatOf(path: string): Format {
  const format = EXTENSIONS[extname(path).toLowerCase()];
  if (format) return format;
  const endings = list(Object.keys(EXTENSIONS), "or");
  throw new InputError("usage", `A report's name must end in ${endings}, and "${path}" does not.`);
}

/** Says what to do next, and gives the exit code. */
export function finishRun(session: Session, run: Run, flags = "", finishes = true): number {
  const { id, summary, stats, status, suite, gaps } = run;
  // With repeats, a question's failure can hide an outage in another of its attempts.
  const lacking = summary.error > 0 || stats.attempts.error > 0 || status !== "finished";
  if (lacking && suite !== null && finishes) session.next("Try the rest", `run --resume ${id}${flags}`);
  else if (lacking && suite !== null) session.next("It cannot be finished, so start another", "run SUITE");
  if (summary.fail > 0 && suite !== null) session.next("Look at one question", `runs ${id} QUESTION_ID`);
  if (gaps.length > 0) session.next("Draft fixes", "heal");
  if (lacking) return EXIT.outage;
  if (stats.passRate === null && suite !== null)
    session.note("No question could be judged, so this run does not show that any answer is right.");
  // Questions with no expected answer ask only that their queries run.
  const untested = stats.passRate === null && stats.unchecked < run.results.length;
  return summary.fail > 0 || untested ? EXIT.failed : EXIT.ok;
}
