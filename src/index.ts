import { resolve } from "node:path";
import { z } from "zod";
import type { AgentFunction } from "./agent/outside-agent.js";
import { healRun } from "./app/healing/heal-run.js";
import { initProject, isProject } from "./app/project/init.js";
import { checkedOptions } from "./app/project/options.js";
import { screened } from "./app/project/screen.js";
import { type Workspace as Inner, openProject, storeLocation } from "./app/project/workspace.js";
import { approve, recover, reject } from "./app/review/decide.js";
import { ask } from "./app/runs/ask.js";
import { compare, findRun, isRunName } from "./app/runs/gates.js";
import { type ResultDetail, resultDetail } from "./app/runs/results.js";
import { type RunOptions as AllRunOptions, resumeRun, runSuite, startRun } from "./app/runs/run-suite.js";
import type { DescribedSchedule } from "./app/schedules/describe-schedules.js";
import { type Schedules, schedulesFor } from "./app/schedules/for-programs.js";
import { type Confirmation, decideOn } from "./app/suites/confirm-file.js";
import { type DraftedSuite, draftSuiteFile } from "./app/upkeep/draft-suite.js";
import { type CatalogUpkeep, upkeepFor } from "./app/upkeep/for-programs.js";
import { InputError } from "./core/errors.js";
import { newId } from "./core/fingerprint.js";
import type { Healing } from "./healing/heal-all-gaps.js";
import type { Proposal } from "./proposals/proposal.js";
import type { LastVerdict } from "./runs/execute/selection.js";
import { LISTED, type Run } from "./runs/run.js";
import type { Comparison } from "./runs/score/comparison.js";
import { storeProblem } from "./store/location.js";
import { suiteOf } from "./suites/read-suite.js";
import { isServerUrl } from "./warehouse/server/address.js";

export type { AgentFunction, AgentInput, AgentReply } from "./agent/outside-agent.js";
export type { TableDetails, TableHealth } from "./app/catalog/health.js";
export type { Learning } from "./app/upkeep/learn.js";
export { MetamendError } from "./core/errors.js";
export type { CatalogCheck } from "./upkeep/check/catalog-check.js";
export type {
  Comparison,
  Confirmation,
  DescribedSchedule as Schedule,
  DraftedSuite,
  Healing,
  Proposal,
  ResultDetail as Answer,
  Run,
};

export interface WorkspaceOptions {
  /** Starts a project on this warehouse, as `metamend init` does, if the folder has none. */
  readonly warehouse?: string;
  /** Answers in runs, trials and proofs. Without it, the project's settings choose the agent. */
  readonly agent?: AgentFunction;
  /** Names the agent in results, and ties a run to it. The default is the function's own name. */
  readonly agentName?: string;
  /** Where keys and `${NAME}` come from. Only what you pass is seen. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Recorded with each decision. */
  readonly actor?: string;
}

/** A question, with the fields that it has in a suite's file. */
export interface QuestionInput {
  readonly question: string;
  readonly id?: string;
  readonly sql?: string | readonly string[];
  readonly rows?: readonly (readonly (string | number | bigint | boolean | null)[])[];
  readonly unanswerable?: boolean;
  readonly ordered?: boolean;
  /** A number is an amount. Text such as "1%" is a share of the expected number. */
  readonly tolerance?: number | `${number}%`;
  readonly strict?: boolean;
  readonly holdout?: boolean;
  readonly tags?: readonly string[];
  readonly paraphrases?: readonly string[];
}

export interface ResumeOptions {
  readonly concurrency?: number;
  readonly budget?: { readonly calls?: number; readonly tokens?: number };
  /** Names this build of your agent, for `changed`. */
  readonly agentVersion?: string;
  /** Stops the run once the calls in flight are stored. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface RunOptions extends ResumeOptions {
  readonly repeat?: number;
  readonly changed?: boolean;
  readonly ids?: readonly string[];
  readonly tags?: readonly string[];
  readonly verdicts?: readonly LastVerdict[];
}

/** An open project. A failed question or an outage in a run is a result. Anything else throws a `MetamendError`. */
export interface Workspace {
  /** Runs a suite's file, whose path starts at the project's folder, or a list of questions. */
  run(suite: string | readonly QuestionInput[], options?: RunOptions): Promise<Run>;
  /** One question, with any expected query. `after` is an earlier answer's `run`: if the agent asked back there, this is the reply. */
  ask(question: string, options?: { readonly sql?: string; readonly after?: string }): Promise<ResultDetail>;
  resume(run: string, options?: ResumeOptions): Promise<Run>;
  /** Each side is a run's id or the path of a JSON report. */
  compare(before: string, after: string): Promise<Comparison>;
  /** Drafts and tries proposals for a run's gaps, the last run's by default. It writes nothing to the catalog. */
  heal(options?: { readonly run?: string; readonly budget?: number }): Promise<Healing>;
  proposals(): Promise<Proposal[]>;
  /** Writes, reads back and proves. Call it for a person's decision, with the proposal that they saw. */
  approve(proposal: Pick<Proposal, "id" | "digest">): Promise<Proposal>;
  reject(proposal: Pick<Proposal, "id"> & Partial<Pick<Proposal, "digest">>, reason: string): Promise<Proposal>;
  /** Adds unconfirmed questions to a YAML suite, until `limit` of them wait there. It changes none that is there. */
  draftSuite(suite: string, options?: { readonly limit?: number }): Promise<DraftedSuite>;
  /** Call these for a person's decision on unconfirmed questions of a YAML suite. */
  confirmQuestions(suite: string, ids: readonly string[]): Promise<Confirmation>;
  dropQuestions(suite: string, ids: readonly string[]): Promise<Confirmation>;
  readonly catalog: CatalogUpkeep;
  readonly schedules: Schedules;
  close(): Promise<void>;
}

export async function openWorkspace(folder: string, options: WorkspaceOptions = {}): Promise<Workspace> {
  const { warehouse, agent, env = {}, actor = "a program" } = options;
  const dir = resolve(folder);
  const lent = agent && { name: options.agentName ?? (agent.name || "agent"), agent, loan: newId("loan") };
  const place = { dir, env, actor, lent };
  if (warehouse !== undefined && !isProject(dir))
    await initProject(place, isServerUrl(warehouse) ? warehouse : resolve(dir, warehouse));
  const shared = await openProject(place);
  let closed = false;
  const use = async <T>(work: (workspace: Inner) => Promise<T>): Promise<T> => {
    if (closed) throw new InputError("usage", "The workspace is closed.");
    return work(shared)
      .then((result) => screened(shared, result))
      .catch((error: unknown) => {
        throw storeProblem(error, storeLocation(place)) ?? error;
      });
  };
  const close = async (): Promise<void> => {
    if (closed) return;
    closed = true;
    await shared.close();
    await shared.store.close();
  };
  await use(recover).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const find = (inner: Inner, given: string) => findRun(inner, isRunName(given) ? given : resolve(dir, given));
  return {
    run: (suite, given = {}) =>
      use(async (inner) =>
        typeof suite === "string"
          ? runSuite(inner, resolve(dir, suite), checked(given))
          : startRun(inner, LISTED, suiteOf(suite, inner.settings.limits.suiteQuestions).questions, checked(given)),
      ),
    ask: (question, given = {}) =>
      use(async (inner) => {
        const { data } = askOptions.safeParse(given);
        if (!data || typeof question !== "string")
          throw new InputError("usage", "ask takes a question, and perhaps { sql, after }. Each of them is text.");
        const run = await ask(inner, question, data.sql, { after: data.after });
        return resultDetail(inner, run, run.results[0]?.id ?? "");
      }),
    resume: (run, given = {}) => use(async (inner) => resumeRun(inner, run, checked(given))),
    compare: (before, after) =>
      use(async (inner) => compare(inner, await find(inner, before), await find(inner, after))),
    heal: ({ run, budget } = {}) => use((inner) => healRun(inner, { run, budget })),
    proposals: () => use((inner) => inner.proposals.list()),
    approve: (proposal) =>
      use(async (inner) => {
        if (!proposal?.id || !proposal.digest)
          throw new InputError("usage", "approve takes a proposal, or its id and digest as { id, digest }.");
        return (await approve(inner, proposal.id, proposal.digest)).proposal;
      }),
    reject: (proposal, reason) =>
      use(async (inner) => {
        if (!proposal?.id) throw new InputError("usage", "reject takes a proposal, or its id as { id }.");
        return reject(inner, proposal.id, reason ?? "", undefined, proposal.digest);
      }),
    draftSuite: (suite, { limit } = {}) =>
      use(async (inner) => {
        if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
          throw new InputError("usage", 'The option "limit" is a whole number, from 1.');
        return draftSuiteFile(inner, resolve(dir, suite), { limit });
      }),
    confirmQuestions: (suite, ids) => use((inner) => decideOn(inner, resolve(dir, suite), [ids].flat(), "confirm")),
    dropQuestions: (suite, ids) => use((inner) => decideOn(inner, resolve(dir, suite), [ids].flat(), "drop")),
    catalog: upkeepFor(use),
    schedules: schedulesFor(use),
    close,
  };
}

const names = z.array(z.string()).optional();
const amount = z.number().nonnegative().optional();
const askOptions = z.strictObject({ sql: z.string().optional(), after: z.string().optional() });
const runOptions = z.strictObject({
  repeat: z.int().positive().optional(),
  concurrency: z.int().positive().optional(),
  changed: z.boolean().optional(),
  ids: names,
  tags: names,
  verdicts: z.array(z.enum(["pass", "fail", "unjudged", "error", "flaky", "new"])).optional(),
  budget: z.strictObject({ calls: amount, tokens: amount }).optional(),
  agentVersion: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<RunOptions["onProgress"]>((value) => typeof value === "function").optional(),
});

const checked = (given: RunOptions): AllRunOptions => checkedOptions(runOptions, given);
