import { RefusedError } from "../../core/errors.js";
import { type Job, StoredJobs, toldTo, UNFINISHED } from "../../jobs/stored-jobs.js";
import type { Form } from "../../server/connections/connections.js";
import { cancelJob } from "../../server/decisions.js";
import type { Task } from "../../server/worker/tasks.js";
import { ASK } from "../../suites/identity.js";
import { typedText } from "../forms/fields.js";
import { lessonPath, questionPath, withQuery } from "../paths.js";
import { get, type MemberVisit, post, type Route, type View } from "../route.js";

const TITLES: Readonly<Record<Task["kind"], string>> = {
  sample: "Setting up your copy of the sample",
  run: "Running the suite",
  resume: "Finishing the run",
  ask: "Asking",
  "mark-wrong": "Finding out what went wrong",
  "unmark-wrong": "Taking the mark back",
  heal: "Drafting and trying fixes",
  write: "Writing to the catalog",
  approve: "Writing and proving",
  edit: "Checking your text",
  answer: "Checking your answer",
  try: "Trying an answer",
  propose: "Checking and trying your text",
  revert: "Reverting",
  redraft: "Drafting again",
  "follow-memory": "Bringing the waiting drafts in line with the memory",
  prove: "Rerunning the proof",
  impact: "Tracing the change",
  scan: "Reading the checks",
  repair: "Drafting the repair",
  notify: "Sending notices",
  test: "Testing the connection",
  sync: "Reading the warehouse",
  check: "Checking the expected queries",
  "draft-suite": "Drafting questions",
  results: "Running the expected queries",
  "check-catalog": "Checking the catalog against the data",
  learn: "Learning from the data and your SQL",
  import: "Importing",
  schedule: "Running a schedule",
  recover: "Finishing an interrupted write",
};
/** Someone else decided first, or the catalog moved on. */
const CONFLICTS = [
  "proposal_not_pending",
  "proposal_stale",
  "proposal_altered",
  "proposal_not_applied",
  "edited_since",
  "repair_ungrounded",
];

export function jobTitle({ task, lane }: Job<Task>): string {
  return task.kind === "write" && lane === "proof" && !task.unproven ? "Written. Running the proof" : TITLES[task.kind];
}

function mayCancel({ visitor, workspace }: MemberVisit, { actor }: Job<Task>): boolean {
  return visitor.membership.role === "owner" || actor === workspace.place.actor;
}

/** The one proposal that a job is about. */
function proposalOf({ task }: Job<Task>): string | undefined {
  if (task.kind === "write") return task.passedOver ? undefined : task.proposals[0];
  return "proposal" in task ? task.proposal : undefined;
}

function isOver({ status }: Job<Task>): boolean {
  return !UNFINISHED.includes(status);
}

/** Where a job that has ended leads. `?job=` lets that page show its outcome, and what was typed. Undefined: nowhere. */
function destination({ id, task, status, outcome, run }: Job<Task>): string | undefined {
  const made = status === "done" ? outcome?.made : undefined;
  const telling = (path: string, query: Form = {}): string => withQuery(path, { ...query, job: id });
  // Whatever became of an answer, its own page says so and keeps what was typed.
  if (task.kind === "answer") return telling(`/review/${task.proposal}/answer`);
  // However it ended, some of several may have been written, and the queue says which.
  if (task.kind === "write" && task.passedOver) return telling("/review");
  if (CONFLICTS.includes(outcome?.code ?? "") || outcome?.code === "internal") return undefined;
  switch (task.kind) {
    case "sample":
    case "recover":
      return status === "done" ? "/" : undefined;
    case "run":
      return status === "failed" ? undefined : run ? `/runs/${run}` : "/suites";
    case "resume":
      return status === "failed" ? undefined : `/runs/${task.run}`;
    case "ask":
      return made ? `/ask/${made}` : telling("/ask");
    case "mark-wrong":
      return made
        ? `/ask/${made}`
        : telling(task.question === ASK ? `/ask/${task.run}` : `/runs/${task.run}/question`, { id: task.question });
    case "unmark-wrong":
      return status === "failed" ? undefined : questionPath(task.run, task.question);
    case "heal":
      return status === "failed" ? undefined : telling("/review");
    case "write":
      return status === "failed" ? undefined : `/review/${task.proposals[0]}`;
    case "edit":
      return made ? `/review/${made}` : telling(`/review/${task.proposal}`);
    case "propose":
      return made ? `/review/${made}` : telling("/catalog/table", { name: task.table });
    case "follow-memory":
      return lessonPath(task.entry, id);
    case "impact":
      return made ? `/impact/${made}` : telling("/impact");
    case "scan":
    case "notify":
      return telling("/incidents");
    case "repair":
      return made ? `/review/${made}` : telling(`/incidents/${task.incident}`);
    case "test":
    case "sync":
      return `${telling("/settings")}#${task.connection ?? "warehouse"}`;
    case "check":
      return status === "done" ? telling(`/suites/${task.suite}`) : undefined;
    case "draft-suite":
      return status === "done" ? telling(made ? `/suites/${made}/confirm` : "/suites") : undefined;
    case "results":
      return status === "done" ? telling(`/suites/${task.suite}/confirm`, { id: task.from }) : undefined;
    case "check-catalog":
      return status === "done" ? telling("/catalog/found") : undefined;
    case "learn":
      // A log that cannot be read is told beside the form that takes another.
      if (status === "failed" && task.names) return telling("/catalog/learn");
      return status === "done" ? telling("/catalog/found") : undefined;
    case "import":
      return telling("/catalog");
    case "schedule":
      return made && `/schedules/${made}`;
    default:
      return made && `/review/${made}`;
  }
}

/** The job that a page was sent back from, if it is of one of these kinds. */
export async function jobBehind<Kind extends Task["kind"]>({ workspace, query }: MemberVisit, ...kinds: Kind[]) {
  const jobs = new StoredJobs<Task & { kind: Kind }>(workspace.store);
  const job = query.job === undefined ? undefined : toldTo(workspace.audience, await jobs.get(query.job));
  return job && kinds.includes(job.task.kind) ? job : undefined;
}

/** A failed job's form as it was typed, with the error beside one field. */
export function typedInto(job: Job<Task> | undefined, field: string): Pick<View, "values" | "errors" | "sent"> {
  if (job?.status !== "failed" && job?.status !== "cancelled") return {};
  const problem = job.outcome?.notes.join(" ") ?? "It was cancelled, so nothing came of this yet.";
  const values: Form = Object.fromEntries(
    Object.entries(job.task).map(([name, value]) => [name, value === false ? "" : String(value)]),
  );
  return { values, errors: { [field]: problem }, sent: typedText({ [field]: values[field] }) };
}

/** What a job's page was given in its query goes on to the page after it. */
function withMore(path: string, query: Form): string {
  const url = new URL(path, "http://page");
  return withQuery(url.pathname, { ...query, ...Object.fromEntries(url.searchParams) }) + url.hash;
}

export const jobRoutes: readonly Route[] = [
  get("/jobs/:id", "reviewer", async (visit) => {
    const { workspace, params, query } = visit;
    const job = toldTo(workspace.audience, await new StoredJobs<Task>(workspace.store).get(params.id ?? ""));
    const next = isOver(job) && destination(job);
    if (next) return { redirect: withMore(next, query) };
    const conflict = CONFLICTS.includes(job.outcome?.code ?? "");
    const over = isOver(job);
    const data = { job, over, proposal: proposalOf(job), cancellable: mayCancel(visit, job), refreshes: !over };
    const ended = conflict ? "This proposal has changed" : job.status === "failed" ? "That did not work" : undefined;
    const title = ended ?? (job.status === "cancelled" ? "It was cancelled" : jobTitle(job));
    return { view: "job", title, data, status: conflict ? 409 : 200 };
  }),
  get("/jobs/:id/events", "reviewer", async ({ workspace, params }) => {
    const events = async () => {
      const job = await new StoredJobs<Task>(workspace.store).get(params.id ?? "");
      return { title: jobTitle(job), status: job.status, done: job.done, total: job.total, last: isOver(job) };
    };
    // An unknown job is refused before the stream begins.
    return events().then(() => ({ events }));
  }),
  post("/jobs/:id/cancel", "reviewer", async (visit) => {
    const { workspace, params, query } = visit;
    const job = await new StoredJobs<Task>(workspace.store).get(params.id ?? "");
    if (!mayCancel(visit, job))
      throw new RefusedError("forbidden", "Only the workspace's owner can cancel another person's job.");
    await cancelJob(workspace, job.id);
    return { redirect: withQuery(`/jobs/${job.id}`, query) };
  }),
];
