import { USUAL_LIMIT } from "../../../app/upkeep/learn.js";
import { FieldError } from "../../../core/errors.js";
import { isOpen } from "../../../proposals/proposal.js";
import { NO_LOGS } from "../../../server/site.js";
import type { UpkeepOutcome } from "../../../server/worker/upkeep.js";
import { get, type MemberVisit, post, postForm, type Reply, type Route, startJob, type View } from "../../route.js";
import { jobBehind, typedInto } from "../jobs.js";

const PROPOSALS_SHOWN = 50;

/** What a check or a round of learning came to, with its proposals as they are now. */
async function outcomePage(visit: MemberVisit): Promise<Reply> {
  const job = await jobBehind(visit, "check-catalog", "learn");
  if (job?.status !== "done") return { redirect: job ? `/jobs/${job.id}` : "/catalog" };
  const { remarks: [summary, ...remarks] = [], proposals: ids = [] }: UpkeepOutcome = job.outcome ?? { notes: [] };
  const items = await Promise.all(ids.slice(0, PROPOSALS_SHOWN).map((id) => visit.workspace.proposals.get(id)));
  const data = { job, summary, remarks, items, more: ids.length - items.length, first: items.find(isOpen) };
  return { view: "upkeep", title: job.task.kind === "learn" ? "What was learned" : "What the check found", data };
}

async function learnPage(visit: MemberVisit): Promise<View> {
  const { site } = visit;
  const { errors } = typedInto(await jobBehind(visit, "learn"), "failure");
  const data = { most: USUAL_LIMIT, megabytes: site.settings.limits.logMegabytes, failure: errors?.failure };
  return { view: "learn", title: "Learn", data: { ...data, noLogs: site.takesLogs ? undefined : NO_LOGS } };
}

function startLearning(visit: MemberVisit): Promise<Reply> {
  const { site, upload } = visit;
  if (!upload?.hasFiles) return startJob({ ...visit, upload: undefined }, { kind: "learn" });
  if (!site.takesLogs) throw new FieldError("logs", NO_LOGS);
  return startJob(visit, { kind: "learn", folder: upload.path, names: upload.names("logs") });
}

export const upkeepRoutes: readonly Route[] = [
  post("/catalog/check", "owner", (visit) =>
    startJob(visit, { kind: "check-catalog", tables: visit.form.table ? [visit.form.table] : [] }),
  ),
  get("/catalog/learn", "owner", learnPage),
  { ...postForm("/catalog/learn", "owner", learnPage, startLearning), takes: "logMegabytes" },
  get("/catalog/found", "reviewer", outcomePage),
];
