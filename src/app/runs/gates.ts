import { InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { summarise } from "../../judge/verdict.js";
import type { Run, RunRecord } from "../../runs/run.js";
import { type Comparable, type Comparison, compareRuns } from "../../runs/score/comparison.js";
import { baselineGate, type GatedRun, minPassGate } from "../../runs/score/gates.js";
import { runStats } from "../../runs/score/run-stats.js";
import { loadCatalogState } from "../../runs/stored/catalog-states.js";
import { readRunFile } from "../../runs/stored/run-file.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";

/** How far back the last whole run of a suite is looked for. */
const RUNS_SEARCHED = 200;

export interface Gates {
  /** A share, from 0 to 1. */
  readonly minPass?: number | undefined;
  readonly baseline?: Comparable | undefined;
  readonly allowNoise?: boolean | undefined;
}

export function isRunName(given: string): boolean {
  return /^(last|run-[0-9a-f]+)$/.test(given);
}

/** By its id, as `last`, or from the path of its JSON report. */
export async function findRun({ runs, settings }: Workspace, given: string): Promise<Comparable> {
  if (isRunName(given)) return runs.load(given === "last" ? undefined : given);
  return readRunFile(given, importLimit(settings));
}

/** The latest run of the suite that finished, a whole one if there is any. With `before`, the latest before that run. */
export async function previousRun({ runs }: Workspace, suite: string | null, before?: RunRecord): Promise<Run> {
  const all = suite === null ? [] : await runs.ofSuite(suite, RUNS_SEARCHED);
  const finished = all
    .slice(all.findIndex(({ id }) => id === before?.id) + 1)
    .filter(({ status }) => status === "finished");
  // Re-scoring an old run does not make its answers the latest.
  const current = finished.filter(({ rescores }, i) => rescores === null || rescores === finished[i + 1]?.id);
  const found = current.find(({ filtered }) => !filtered) ?? current[0];
  if (found) return runs.load(found.id);
  const problem = `There is no earlier, finished run of ${suite ?? "that question"} to compare with.`;
  throw new InputError("run_not_found", problem);
}

export function compare({ store }: Workspace, before: Comparable, after: Comparable): Promise<Comparison> {
  return compareRuns(before, after, (state) => loadCatalogState(store, state));
}

export async function applyGates(
  workspace: Workspace,
  run: Run,
  { minPass, baseline, allowNoise = false }: Gates,
): Promise<GatedRun> {
  const comparison = baseline ? await compare(workspace, baseline, run) : null;
  const gated = confirmedPart(run);
  const held = baseline && gated !== run ? await compare(workspace, baseline, gated) : comparison;
  const left = run.results.length - gated.results.length;
  const note = left > 0 ? ` It leaves out ${count(left, "question")} that nobody has confirmed.` : "";
  const gates = [
    ...(minPass === undefined ? [] : [minPassGate(gated, minPass)]),
    ...(held ? [baselineGate(gated, held, allowNoise)] : []),
  ].map((gate) => ({ ...gate, reason: gate.reason + note }));
  const { results, ...rest } = run;
  return { ...rest, gates, comparison, results };
}

/** An unconfirmed question may be wrong itself, so it neither meets a gate nor fails one. */
function confirmedPart(run: Run): Run {
  const results = run.results.filter(({ unconfirmed }) => unconfirmed === null);
  if (results.length === run.results.length) return run;
  return { ...run, results, summary: summarise(results), stats: runStats(results, run.repeat) };
}
