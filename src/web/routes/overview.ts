import { whyNotHeal } from "../../app/connections/changes.js";
import { firstSteps, STEPS } from "../../app/project/first-steps.js";
import type { Workspace } from "../../app/project/workspace.js";
import { draftableGaps } from "../../app/review/draftable.js";
import { asTheyStand } from "../../app/review/offers.js";
import { runnableSuites } from "../../app/suites/describe-suites.js";
import { gapKey } from "../../core/subject.js";
import { isOpen } from "../../proposals/proposal.js";
import { suiteName } from "../../reports/score.js";
import type { RunRecord } from "../../runs/run.js";
import { RunIndex, type RunOverview } from "../../runs/stored/run-index.js";
import { passRateChart, readWrites } from "../chart.js";
import { get, type Route } from "../route.js";

const RUNS_CHARTED = 20;
const SHOWN = 6;

/** The latest finished runs of whichever suite ran last, newest first. Another suite's rate would not compare. */
export async function recentRuns(
  { runs, store }: Workspace,
  limit: number,
): Promise<{ record: RunRecord; overview: RunOverview }[]> {
  const finished = (await runs.records(0, limit + RUNS_CHARTED, { suitesOnly: true })).filter(
    ({ status }) => status === "finished",
  );
  const records = finished
    .filter(({ suite }) => suiteName(suite) === suiteName(finished[0]?.suite ?? null))
    .slice(0, limit);
  const index = new RunIndex(store);
  return Promise.all(records.map(async (record) => ({ record, overview: await index.overview(record) })));
}

export const overviewRoutes: readonly Route[] = [
  get("/", "reviewer", async ({ site, workspace }) => {
    const { proposals, store } = workspace;
    const runs = await recentRuns(workspace, RUNS_CHARTED);
    const [latest] = runs;
    const open = await asTheyStand(workspace, await proposals.open(), () => site.catalogOf(workspace));
    const applied = await proposals.withStatus(["applied"], 0, 500);
    const writes = await readWrites(store);
    const since = applied.filter(({ decidedAt }) => (decidedAt ?? "") >= (latest?.record.createdAt ?? ""));
    const gaps = (latest?.overview.gaps ?? []).filter(({ rule }) => rule !== "missing-owner");
    const suites = await runnableSuites(workspace);
    const data = {
      steps: await firstSteps(workspace, open),
      STEPS,
      canDraft: latest && !open.some(isOpen) && (await draftableGaps(workspace, latest.record.id)).length > 0,
      latest,
      replaced: latest && whyNotHeal(workspace, latest.record) !== undefined,
      first: open.find(isOpen),
      chart: passRateChart(runs.toReversed(), writes),
      runCount: runs.length,
      firstAt: runs.at(-1)?.record.createdAt,
      gapCount: gaps.filter(({ blocks }) => blocks > 0).length,
      gaps: gaps
        .slice(0, SHOWN)
        .map((gap) => ({ ...gap, proposal: [...since, ...open].find((other) => gapKey(other.gap) === gapKey(gap)) })),
      open: open.slice(0, SHOWN),
      appliedSince: since.length,
      revertedSince: writes.filter(({ at, isRevert }) => isRevert && at >= (latest?.record.createdAt ?? "")).length,
      suite: suites.find(({ name }) => name === suiteName(latest?.record.suite ?? null)) ?? suites[0],
    };
    return { view: "overview", title: "Overview", data };
  }),
];
