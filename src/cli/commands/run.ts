import type { PaceOptions } from "../../app/runs/run-suite.js";
import { InputError } from "../../core/errors.js";
import { stopOnSignal } from "../interrupt.js";
import type { OutcomeFlags } from "../run-outcome.js";
import type { Session } from "../session.js";
import type { SelectionFlags } from "./requests.js";

interface RunFlags extends OutcomeFlags, SelectionFlags {
  readonly requests?: string;
  readonly resume?: string | true;
  readonly answers?: string;
  readonly agent?: string;
  readonly agentVersion?: string;
  readonly model?: string;
  readonly repeat?: number;
  readonly changed?: boolean;
  readonly concurrency?: number;
  readonly callsPerMinute?: number;
  readonly tokensPerMinute?: number;
  readonly budget?: number;
  readonly tokenBudget?: number;
}

export async function run(session: Session, suite: string | undefined, given: RunFlags): Promise<number> {
  const { requests: file, ...flags } = given;
  if (file !== undefined) return (await import("./requests.js")).requests(session, suite, file, flags);
  return session.withWorkspace((workspace) =>
    stopOnSignal(session, async (signal) => {
      // The query process starts while the rest loads. If it cannot, that shows where it is first needed.
      workspace.warehouse().catch(() => {});
      const [{ resumeRun, runSuite }, { prepareOutcome }] = await Promise.all([
        import("../../app/runs/run-suite.js"),
        import("../run-outcome.js"),
      ]);
      const pace: PaceOptions = {
        concurrency: flags.concurrency,
        perMinute: { calls: flags.callsPerMinute, tokens: flags.tokensPerMinute },
        budget: { calls: flags.budget, tokens: flags.tokenBudget },
        agentVersion: flags.agentVersion,
        signal,
        onProgress: session.progress("Running"),
        onNote: (note) => session.note(note),
      };
      const path = suite === undefined ? undefined : session.path(suite);
      if (flags.resume === undefined) {
        if (path === undefined) throw new InputError("usage", "Name a suite to run, or give --resume.");
        const answers = flags.answers === undefined ? undefined : session.path(flags.answers);
        const conclude = await prepareOutcome(session, workspace, flags, { suite: path, inputs: [answers] });
        const selection = { ids: flags.id, tags: flags.tag, skipTags: flags.skipTag, verdicts: flags.verdict };
        return conclude(
          await runSuite(workspace, path, { ...flags, ...selection, ...pace, budget: pace.budget, answers }),
        );
      }
      const [latest] = flags.resume === true && path !== undefined ? await workspace.runs.ofSuite(path, 1) : [];
      const record =
        latest ??
        (await workspace.runs.record(flags.resume === true || flags.resume === "last" ? undefined : flags.resume));
      if (path !== undefined && path !== record.suite)
        throw new InputError(
          "usage",
          `${record.id} is not a run of ${path}. Give --resume the id from "metamend runs".`,
        );
      const conclude = await prepareOutcome(session, workspace, flags, { suite: record.suite, record });
      return conclude(await resumeRun(workspace, record.id, pace));
    }),
  );
}
