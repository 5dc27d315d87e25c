import type { ReadyAnswers } from "../../agent/answers-agent.js";
import { readyAnswers } from "../../agent/ready-answers.js";
import type { AgentSource } from "../../agent/source.js";
import type { Catalog } from "../../catalog/catalog.js";
import { withStep } from "../../core/errors.js";
import type { Price } from "../../core/usage.js";
import { Meter } from "../../models/meter.js";
import { type Allowance, Pacer } from "../../models/pacer.js";
import type { SuiteEvidence } from "../../runs/attempt/examiner.js";
import { type Attendance, executeRun } from "../../runs/execute/execute-run.js";
import { reuseFor } from "../../runs/execute/reuse.js";
import { type Selection, selectQuestions } from "../../runs/execute/selection.js";
import type { Provenance, Run, RunRecord, SaidSoFar } from "../../runs/run.js";
import { loadCatalogState, saveCatalogState } from "../../runs/stored/catalog-states.js";
import type { Question } from "../../suites/question.js";
import { readsLiveCatalog } from "../agents/agent-template.js";
import { agentFingerprint, statedVersion } from "../agents/agent-version.js";
import { type AgentChoice, chooseAgent, isOutside, openAgent, workspaceModel } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import { currentConnections } from "../connections/current.js";
import type { Workspace } from "../project/workspace.js";
import { evidenceFor } from "../suites/evidence.js";
import { loadSuite } from "../suites/load-suite.js";
import { canFinish } from "./can-finish.js";
import { loadAnswers, reloadAnswers } from "./load-answers.js";

/** What may differ each time that a run is resumed. */
export interface PaceOptions extends Attendance {
  readonly concurrency?: number | undefined;
  readonly perMinute?: Allowance | undefined;
  /** For this time alone. */
  readonly budget?: Allowance | undefined;
  readonly agentVersion?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface RunOptions extends AgentChoice, Selection, PaceOptions {
  readonly db?: string | undefined;
  readonly repeat?: number | undefined;
  /** Asks the agent only where the question, its expected answer, its context or the agent has changed. */
  readonly changed?: boolean | undefined;
  /** Called once the run is stored, before its first attempt. */
  readonly onStart?: ((id: string) => Promise<void>) | undefined;
}

export async function runSuite(workspace: Workspace, path: string, options: RunOptions = {}): Promise<Run> {
  const { runs, settings } = workspace;
  const { answers, db } = options;
  const suite = await loadSuite(workspace, path, db);
  const ready =
    answers === undefined ? undefined : readyAnswers(await loadAnswers(runs, settings.limits, answers, path, suite));
  for (const note of [...suite.notes, ...(ready?.notes ?? [])]) options.onNote?.(note);
  return startRun(workspace, path, suite.questions, options, ready?.answers);
}

export async function startRun(
  workspace: Workspace,
  suite: string | null,
  all: readonly Question[],
  options: RunOptions & { readonly source?: AgentSource; readonly soFar?: SaidSoFar },
  answers?: ReadyAnswers,
): Promise<Run> {
  const { runs } = workspace;
  const { questions, filtered, notes } = await selectQuestions(all, options, suite ?? "", runs);
  for (const note of notes) options.onNote?.(note);
  const source = options.source ?? chooseAgent(workspace, options);
  // Beside another agent, --model is kept for the patcher. A bad one should not wait until then to show.
  if (source.kind !== "model" && options.model !== undefined) await workspaceModel(workspace, options.model);
  const evidence = suite === null ? undefined : async () => all;
  const started = await attend(
    workspace,
    source,
    answers,
    { ...options, evidence },
    async (provenance, catalogState) => {
      const plan = {
        suite,
        ...(await circumstances(workspace, source, provenance, options)),
        chosenModel: options.model ?? null,
        repeat: options.repeat ?? 1,
        rescores: null,
        db: options.db ?? null,
        // A run that lacks answers is no whole run to compare the next one with.
        filtered: filtered || questions.some(({ id }) => answers?.has(id) === false),
        changedOnly: options.changed ?? false,
        catalogState,
        soFar: options.soFar,
      };
      const id = await runs.start(plan, questions);
      await options.onStart?.(id);
      return runs.record(id);
    },
  );
  return runs.load(started);
}

/** Makes the attempts that a run lacks or that met an outage, where `canFinish` allows. The latest run by default. */
export async function resumeRun(workspace: Workspace, id: string | undefined, options: PaceOptions): Promise<Run> {
  const record = await workspace.runs.record(id);
  // A server's workers may still be in the run, so this claims its parts as they do.
  return workspace.runs.load(await goOnWith(workspace, record, { ...options, role: "lead" }));
}

/** The same, without reading the run back. */
export async function goOnWith(workspace: Workspace, record: RunRecord, options: PaceOptions): Promise<string> {
  const { id, source, db } = record;
  const reload = async (path: string): Promise<ReadyAnswers> => {
    const suite = (file: string) => loadSuite(workspace, file, db ?? undefined);
    const questions = await workspace.runs.questions(id);
    return readyAnswers(await reloadAnswers(record, questions, workspace.settings.limits, path, suite)).answers;
  };
  const answers = source.kind === "answers" ? await reload(source.path) : undefined;
  const { changes, refusal, corrected } = await canFinish(workspace, record);
  // Its lead has the connections that the run began with, and may go on with them.
  if (options.role === "help" && (refusal || corrected)) return id;
  if (refusal) throw refusal;
  for (const { text } of changes) options.onNote?.(text);
  let run = record;
  let readsInstead: string | undefined;
  const onLead = async (): Promise<void> => {
    // While this one waited, another may have got answers, or have made a correction of its own.
    const now = await canFinish(workspace, await workspace.runs.record(id));
    if (now.refusal) throw now.refusal;
    if (now.corrected) await workspace.runs.replan(run);
    else if (readsInstead) await recordCatalog(workspace, id, readsInstead);
  };
  // An agent that reads the live catalog cannot be held to an earlier one.
  const isLive = readsLiveCatalog(workspace, source) !== undefined;
  const began = corrected || isLive ? undefined : await loadCatalogState(workspace.store, record.catalogState);
  return attend(
    workspace,
    corrected ?? source,
    answers,
    { ...options, onLead, began },
    async (provenance, catalogState) => {
      if (corrected) {
        options.onNote?.("Nothing was answered yet, so all of it runs on the current connections.");
        run = { ...record, ...(await circumstances(workspace, corrected, provenance, options)), catalogState };
      } else if (![null, catalogState].includes(record.catalogState)) {
        readsInstead = began ? undefined : catalogState;
        options.onNote?.(
          `The catalog has changed since ${id} began. The rest of it reads the catalog as it ${began ? "was then" : "is now"}.`,
        );
      }
      return run;
    },
  );
}

/** A run that has no answer yet simply begins on today's catalog. */
async function recordCatalog({ runs, attempts }: Workspace, id: string, catalogState: string): Promise<void> {
  const run = await runs.record(id);
  if (run.catalogState === catalogState || (await runs.openSlots(run)).length === 0) return;
  const isMixed = await attempts.hasResults(id, { ofWarehouse: false });
  await runs.replan(isMixed ? { ...run, catalogChanged: true } : { ...run, catalogState });
}

/** The part of a run's plan that its connections decide. */
async function circumstances(workspace: Workspace, source: AgentSource, provenance: Provenance, options: Attendance) {
  return {
    ...provenance,
    dialect: (await workspace.warehouse()).dialect,
    source,
    connections: currentConnections(workspace, source),
    price: priceOf(workspace.settings.prices, isOutside(source) ? "agent" : provenance.model, options),
  };
}

/**
 * Opens the agent, and only then asks for the run, so that none is stored for an agent that cannot be used. Gives its id.
 * `runFor` is told today's catalog state. The agent is given the catalog that the run `began` with, if there is one.
 */
async function attend(
  workspace: Workspace,
  source: AgentSource,
  answers: ReadyAnswers | undefined,
  options: PaceOptions & { readonly began?: Catalog | undefined; readonly evidence?: SuiteEvidence | undefined },
  runFor: (provenance: Provenance, catalogState: string) => Promise<RunRecord>,
): Promise<string> {
  const { store, settings } = workspace;
  const { perMinute = {}, budget, signal, concurrency = settings.concurrency } = options;
  const { calls = settings.rateLimit.callsPerMinute, tokens = settings.rateLimit.tokensPerMinute } = perMinute;
  const pacer = (perMinute.calls ?? perMinute.tokens) ? new Pacer({ calls, tokens }) : workspace.pacer;
  const meter = new Meter({ pacer, budget, signal, cancelled: workspace.cancelled });
  const { provenance, examinerOn } = await openAgent(workspace, source, answers, meter);
  const stated = statedVersion(workspace, options.agentVersion);
  const today = await readFilledCatalog(workspace);
  const todaysState = await saveCatalogState(store, today);
  const { examiner, roams, close } = await examinerOn(options.began ?? today, today);
  try {
    const run = await runFor(provenance, todaysState);
    const catalogState = (options.began && run.catalogState) ?? todaysState;
    if (run.changedOnly && isOutside(source) && stated === undefined)
      options.onNote?.(
        withStep("Metamend cannot see inside your agent.", {
          sentence: "So that a new build is asked again, set agent.version.",
        }),
      );
    const agent = agentFingerprint(workspace, source, provenance, stated);
    const reuse = await reuseFor(run, store, source.kind === "answers" ? undefined : { agent, catalogState, roams });
    const evidence = options.evidence ?? evidenceFor(workspace, run);
    await executeRun(run, { store, examiner, evidence, reuse, meter, concurrency, signal }, options);
    return run.id;
  } finally {
    await close();
  }
}

function priceOf(prices: Readonly<Record<string, Price>>, name: string | null, { onNote }: Attendance): Price | null {
  const price = name === null ? undefined : prices[name];
  if (name !== null && !price && Object.keys(prices).length > 0)
    onNote?.(`The setting "prices" has nothing for ${name}, so no cost is shown.`);
  return price ?? null;
}
