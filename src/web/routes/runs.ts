import { whyNotHeal } from "../../app/connections/changes.js";
import { openScreen } from "../../app/project/screen.js";
import { draftableGaps } from "../../app/review/draftable.js";
import { canFinish } from "../../app/runs/can-finish.js";
import { reportOf } from "../../app/runs/report-of.js";
import { suiteOfRun } from "../../app/suites/describe-suites.js";
import { InputError } from "../../core/errors.js";
import { readPage } from "../../core/page.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { EXTENSIONS } from "../../reports/files/report.js";
import { suiteName } from "../../reports/score.js";
import type { RunRecord } from "../../runs/run.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import type { Task } from "../../server/worker/tasks.js";
import { each, get, type MemberVisit, post, type Reply, type Route, startJob } from "../route.js";

/** The runs that can be picked for a comparison. */
const OFFERED = 20;

async function listPage({ workspace: { runs, store }, page }: MemberVisit): Promise<Reply> {
  const index = new RunIndex(store);
  const records = await readPage(page, (offset, limit) => runs.records(offset, limit));
  const described = await each(records, async (record) => {
    const [asked] = record.suite === null ? await runs.questions(record.id) : [];
    const overview = record.status === "unfinished" ? undefined : await index.overview(record);
    const answer = asked && overview && (await runs.result(record, asked.id)).result;
    return { record, overview, answer, name: asked?.question ?? suiteName(record.suite) };
  });
  return { view: "runs", title: "Runs", data: { runs: described } };
}

async function runPage({ workspace, params, query, page }: MemberVisit): Promise<Reply> {
  const { runs, store } = workspace;
  const record = await runs.record(params.run ?? "");
  const job = (await new StoredJobs<Task>(store).unfinished()).find(
    ({ run, task }) => run === record.id || (task.kind === "resume" && task.run === record.id),
  );
  if (job) return { redirect: `/jobs/${job.id}` };
  if (record.suite === null) return { redirect: `/ask/${record.id}` };
  const index = new RunIndex(store);
  const data = {
    record,
    suite: await suiteOfRun(workspace, record),
    overview: await index.overview(record),
    finishing: await canFinish(workspace, record),
    noHealing: whyNotHeal(workspace, record) !== undefined,
    canDraft: (await draftableGaps(workspace, record.id)).length > 0,
    lines: await readPage(page, (offset, limit) => index.lines(record.id, query, offset, limit)),
    others: (await runs.records(0, OFFERED, { suitesOnly: true }))
      .filter(({ id, status }) => id !== record.id && status !== "unfinished")
      .toSorted((a, b) => Number(b.suite === record.suite) - Number(a.suite === record.suite)),
  };
  return { view: "run", title: suiteName(record.suite), data };
}

async function comparisonPage({ workspace: { runs, store }, params, query, page }: MemberVisit): Promise<Reply> {
  const pair = [await runs.record(params.run ?? ""), await runs.record(query.with ?? "")] as const;
  const [earlier, later] = pair[0].createdAt < pair[1].createdAt ? pair : [pair[1], pair[0]];
  const index = new RunIndex(store);
  const sides = [
    { record: earlier, overview: await index.overview(earlier) },
    { record: later, overview: await index.overview(later) },
  ];
  const comparison = await index.comparison(earlier, later);
  const lines = await readPage(page, (offset, limit) => index.differences(later.id, earlier.id, offset, limit));
  return { view: "comparison", title: "Two runs compared", data: { sides, lines, comparison } };
}

async function download({ site, workspace, params, query }: MemberVisit): Promise<Reply> {
  const screen = await openScreen(workspace, () => site.catalogOf(workspace));
  const run = await screen.run(await workspace.runs.load(params.run ?? ""));
  const ending = `.${query.as ?? "html"}`;
  const format = EXTENSIONS[ending];
  // JSON also says how the agent is reached, which a reviewer is not shown.
  if (!format || format === "json") throw new InputError("usage", "There is no such kind of report.");
  // The path of a suite's file is the server's own business.
  const shown = { ...run, suite: run.suite && suiteName(run.suite), gates: [], comparison: null };
  return { name: run.id + ending, download: await reportOf(workspace, shown, format) };
}

export function runOf({ workspace, params }: MemberVisit): Promise<RunRecord> {
  return workspace.runs.record(params.run ?? "");
}

function onRun(kind: "heal" | "resume"): Route {
  return post(`/runs/:run/${kind}`, "owner", async (visit) => startJob(visit, { kind, run: (await runOf(visit)).id }));
}

export const runRoutes: readonly Route[] = [
  get("/runs", "reviewer", listPage),
  get("/runs/:run", "reviewer", runPage),
  get("/runs/:run/compare", "reviewer", comparisonPage),
  get("/runs/:run/report", "reviewer", download),
  onRun("heal"),
  onRun("resume"),
];
