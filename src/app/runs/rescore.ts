import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { AgentRequest, Answer } from "../../agent/agent.js";
import { Halted, InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { Meter } from "../../models/meter.js";
import { Privacy } from "../../privacy/privacy.js";
import { executeRun } from "../../runs/execute/execute-run.js";
import { reuseFor } from "../../runs/execute/reuse.js";
import type { Run } from "../../runs/run.js";
import { loadCatalogState } from "../../runs/stored/catalog-states.js";
import { threaded, turnsTo } from "../../suites/conversations/threads.js";
import { pairQuestions } from "../../suites/identity.js";
import { newExaminer } from "../agents/open-agent.js";
import { currentConnections } from "../connections/current.js";
import type { Workspace } from "../project/workspace.js";
import { evidenceFor } from "../suites/evidence.js";
import { loadSuite } from "../suites/load-suite.js";
import type { PaceOptions } from "./run-suite.js";

export interface RescoreOptions extends Pick<PaceOptions, "concurrency" | "signal" | "onProgress" | "onNote"> {
  /** By default the run's own file if it is still there, or else the run's copy of its questions. */
  readonly suite?: string | undefined;
}

/** Judges a run's answers again, as a new run, against today's expected answers and data. No agent is opened. */
export async function rescore(workspace: Workspace, id: string | undefined, options: RescoreOptions): Promise<Run> {
  const { runs, store, settings } = workspace;
  const { id: original, createdAt, status, note, milliseconds, ...plan } = await runs.record(id);
  const asked = await runs.questions(original);
  const path =
    options.suite ?? (plan.suite !== null && isAbsolute(plan.suite) && existsSync(plan.suite) ? plan.suite : undefined);
  const loaded = path === undefined ? undefined : await loadSuite(workspace, path, plan.db ?? undefined);
  const suite = loaded && { ...loaded, questions: threaded(loaded.questions) };
  const twins = pairQuestions(asked, suite?.questions ?? asked);
  const paired = new Set(twins.values());
  const lost = new Set(asked.filter((question) => !paired.has(question)).map((question) => question.id));
  // Any new question may be a lost one in other words, and rewording a failure must not raise the rate.
  const kept = (suite?.questions ?? asked).filter(
    (question) => twins.has(question) || (plan.filtered ? lost.has(question.id) : lost.size > 0),
  );
  const needed = new Set(kept.flatMap(turnsTo).map((turn) => turn.id));
  const questions = (suite?.questions ?? asked).filter((question) => needed.has(question.id));
  const unanswered = new Set(questions.filter((question) => !twins.has(question)).map((question) => question.id));
  if (twins.size === 0) throw new InputError("nothing_to_run", `${path} has none of the questions of ${original}.`);
  for (const text of suite?.notes ?? []) options.onNote?.(text);
  options.onNote?.(`The expected answers are those of ${path ?? "the run itself"}.`);
  if (lost.size > 0)
    options.onNote?.(`Left out ${count(lost.size, "question")} that it no longer has in the same words.`);

  // The referee looks at the catalog that the agent had. What is personal is decided by today's.
  const today = await workspace.catalog.read();
  const catalog = (await loadCatalogState(store, plan.catalogState)) ?? today;
  const agent = {
    async answer(request: AgentRequest): Promise<Answer> {
      if (unanswered.has(request.id))
        return { sql: null, missing: true, confidence: null, assumptions: [], context: null };
      const problem = `${original} has no answer to some questions. Resuming this run asks the agent for those.`;
      throw new Halted("no_answer", problem);
    },
  };
  const privacy = await Privacy.on(await workspace.warehouse(), today, workspace.settings.privacy);
  const examiner = await newExaminer(workspace, { agent, catalog, privacy });
  const filtered = plan.filtered || questions.length < (suite?.questions.length ?? 0);
  const connections = { ...plan.connections, warehouse: currentConnections(workspace, plan.source).warehouse };
  const again = { ...plan, connections, suite: path ?? plan.suite, filtered, changedOnly: false, rescores: original };
  const run = await runs.record(await runs.start(again, questions));
  const { concurrency = settings.concurrency, signal } = options;
  const reuse = await reuseFor(run, store, undefined);
  const evidence = suite ? async () => suite.questions : evidenceFor(workspace, run);
  await executeRun(run, { store, examiner, evidence, reuse, meter: new Meter(), concurrency, signal }, options);
  return runs.load(run.id);
}
