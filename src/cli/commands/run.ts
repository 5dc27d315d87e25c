import { type RunOptions, resumeRun, runSuite } from "../../app/runs.js";
import { InputError } from "../../core/errors.js";
import { renderRun } from "../../reports/run-report.js";
import type { Run } from "../../runs/run.js";
import { blockingGaps } from "../../runs/run-causes.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function run(
  session: Session,
  suite: string | undefined,
  flags: RunOptions & { resume?: string | true },
): Promise<number> {
  const options: RunOptions = {
    ...flags,
    answers: flags.answers === undefined ? undefined : session.path(flags.answers),
    onProgress: session.progress("Running"),
    onNote: (note) => session.note(note),
  };
  const result = await session.withWorkspace(async (workspace) => {
    const path = suite === undefined ? undefined : session.path(suite);
    if (flags.resume === undefined) {
      if (path === undefined) throw new InputError("usage", "Name a suite to run, or give --resume.");
      return runSuite(workspace, path, options);
    }
    const stopped = await workspace.runs.record(flags.resume === true ? undefined : flags.resume);
    if (path !== undefined && path !== stopped.suite) {
      throw new InputError(
        "usage",
        `${stopped.id} is not a run of ${path}. Give --resume the id from "metamend runs".`,
      );
    }
    return resumeRun(workspace, stopped.id, options);
  });
  session.finish(result, renderRun);
  return finishRun(session, result);
}

/** Says what to do next, and gives the exit code. */
export function finishRun(session: Session, result: Run): number {
  const { id, summary, suite } = result;
  if (summary.error > 0 && suite !== null) session.next("Try the rest again", `run --resume ${id}`);
  if (summary.fail > 0 && suite !== null) session.next("Look at one question", `runs ${id} QUESTION_ID`);
  if (blockingGaps(result).length > 0) session.next("Draft fixes", "heal");
  return summary.error > 0 ? EXIT.outage : summary.fail > 0 ? EXIT.failed : EXIT.ok;
}
