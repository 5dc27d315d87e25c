import type { Catalog } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { InputError, withStep } from "../../core/errors.js";
import { Guards } from "../../healing/guards/guards.js";
import { Budget } from "../../healing/trial/budget.js";
import { exposureOf } from "../../healing/trial/regressions.js";
import type { TrialSetup } from "../../healing/trial/trial.js";
import { type HealSetup, openQuestions } from "../../healing/try-patch.js";
import { hideSecrets } from "../../io/secrets.js";
import { Memory } from "../../proposals/memory.js";
import { Probes } from "../../referee/evidence/probes.js";
import type { Run } from "../../runs/run.js";
import type { Question } from "../../suites/question.js";
import type { QueryResult } from "../../warehouse/warehouse.js";
import { readsLiveCatalog } from "../agents/agent-template.js";
import { openAgent } from "../agents/open-agent.js";
import { whyNotAskAgain } from "../connections/changes.js";
import { withoutNames } from "../project/kept-text.js";
import { openPrivacy, typedNames } from "../project/open-privacy.js";
import type { Workspace } from "../project/workspace.js";
import { screenLessons } from "../review/screen-lessons.js";
import { nowPersonal } from "../review/since-drafted/now-personal.js";

export const NO_AGENT =
  "The run scored ready-made answers, so there is no agent to ask again. Make new answers and run them.";

/** Reads the catalog once. The agent and the warehouse are opened only if a trial or a guard needs them. */
export async function healSetup(workspace: Workspace, run: Run | undefined, calls?: number): Promise<HealSetup> {
  const { store, settings, place } = workspace;
  workspace.openAhead();
  const catalog = await workspace.catalog.read();
  const privacy = await openPrivacy(workspace, catalog);
  const all = run ? await workspace.runs.questions(run.id) : [];
  const questions = openQuestions(all, run?.results ?? []);
  const cache = new Map<string, Promise<QueryResult>>();
  const names = typedNames(workspace, catalog, privacy);
  // Drafts cite lessons, so a name that an older one holds goes before any is read.
  const lessons = (await new Memory(store).list()).reverse().flatMap(({ reason, wording }) => [reason, wording ?? ""]);
  await withoutNames(workspace, names, unique(lessons).join("; "));
  const guards = new Guards({
    catalog,
    privacy,
    names,
    lessons: (entries) => screenLessons(workspace, catalog, names, entries),
    dialect: run?.dialect ?? workspace.dialect,
    questions: [...questions.values()],
    heldOut: all.filter(({ holdout }) => holdout),
    probes: async () =>
      new Probes({ warehouse: await workspace.warehouse(), privacy, seconds: settings.limits.probeSeconds, cache }),
    redact: (text) => hideSecrets(text, place.env),
  });
  const personal = await nowPersonal(workspace, async () => catalog);
  let trials: Promise<TrialSetup | string> | undefined;
  return {
    store,
    actor: place.actor,
    catalog,
    reader: workspace.catalog,
    guards,
    whyPersonal: (draft) => personal.whyNotWrite(draft),
    questions,
    trials: () => (trials ??= openTrials(workspace, run, all, catalog)),
    budget: new Budget(calls ?? settings.limits.healCalls),
  };
}

async function openTrials(
  workspace: Workspace,
  run: Run | undefined,
  questions: readonly Question[],
  catalog: Catalog,
): Promise<TrialSetup | string> {
  const { concurrency } = workspace.settings;
  if (!run) return "There is no run, and so no agent or question to try it with.";
  if (run.source.kind === "answers") return NO_AGENT;
  const gone = whyNotAskAgain(workspace, run);
  if (gone) return gone.toldTo(workspace.audience);
  const live = readsLiveCatalog(workspace, run.source);
  if (live)
    return withStep(
      `${live.why}, so it cannot be shown a draft.`,
      { sentence: "", detail: live.setting },
      workspace.audience,
    );
  const agent = await openAgent(workspace, run.source).catch((error: unknown) => {
    // The drafts are worth having without the agent's key.
    if (error instanceof InputError) return error.toldTo(workspace.audience);
    throw error;
  });
  if (typeof agent === "string") return agent;
  const today = workspace.own(await agent.examinerOn(catalog)).examiner;
  return {
    ...exposureOf(run, questions, await workspace.proposals.list()),
    agent: agent.provenance.agent,
    model: agent.provenance.model,
    concurrency,
    async withStage(changes, work) {
      if (changes.length === 0) return work(today);
      const { examiner, close } = await agent.examinerOn(await workspace.catalog.overlay(changes));
      return work(examiner).finally(close);
    },
  };
}
