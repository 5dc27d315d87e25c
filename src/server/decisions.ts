import type { Workspace } from "../app/project/workspace.js";
import { openQuestion, readAnswerToday } from "../app/review/answer.js";
import { reject } from "../app/review/decide.js";
import { outdatedAmong } from "../app/review/offers.js";
import { type NowPersonal, nowPersonal } from "../app/review/since-drafted/now-personal.js";
import { onOtherDataAmong } from "../app/review/since-drafted/still-true.js";
import { factId } from "../catalog/facts.js";
import { RefusedError } from "../core/errors.js";
import { gapName } from "../core/subject.js";
import type { GivenAnswer } from "../healing/patcher/read-answer.js";
import { type Job, StoredJobs } from "../jobs/stored-jobs.js";
import { recordApproval, withdrawApproval } from "../proposals/approval.js";
import { isFromData, type Proposal } from "../proposals/proposal.js";
import { undecided } from "../proposals/review.js";
import { StoredProposals } from "../proposals/stored-proposals.js";
import type { Store } from "../store/store.js";
import { enqueue, type Task } from "./worker/tasks.js";

// A decision that comes from a page or the API is settled at once, so the first one stands. Its slow part is a job.

/** A proposal, with the digest of what the person saw of it. */
export interface Shown {
  readonly id: string;
  readonly digest: string;
}

/** The unfinished job that is at work on this proposal. */
export async function jobOn(store: Store, id: string): Promise<Job<Task> | undefined> {
  const jobs = await new StoredJobs<Task>(store).unfinished();
  return jobs.find(({ task }) => {
    if (task.kind === "follow-memory") return task.behind.includes(id);
    return task.kind === "write" ? task.proposals.includes(id) : "proposal" in task && task.proposal === id;
  });
}

/** An edit is a decision too, though it only takes the proposal's place once it has been checked and tried. */
async function refuseIfBeingEdited(store: Store, id: string, except?: string): Promise<void> {
  const jobs = await new StoredJobs<Task>(store).unfinished();
  const edit = jobs.find(
    ({ id: job, task }) => job !== except && (task.kind === "edit" || task.kind === "answer") && task.proposal === id,
  );
  const did = edit?.task.kind === "answer" ? "answered" : "edited";
  if (edit) throw new RefusedError("proposal_not_pending", `${edit.actor} has just ${did} ${id}, and that stands.`);
}

/** Records the approval, and gives the job that writes and proves it. One that is approved already gets its write finished. */
export async function approveNow(workspace: Workspace, { id: given, digest }: Shown): Promise<string> {
  const { store, place } = workspace;
  const outdated = await outdatedOf(workspace, [{ id: given, digest }]);
  const personal = await nowPersonal(workspace);
  return store.transaction(async (inside) => {
    const proposal = await new StoredProposals(inside).sealed(given, digest);
    const { id, status } = proposal;
    await refuseIfBeingEdited(inside, id);
    refuseIfOutdated(id, outdated);
    refuseIfPersonal(proposal, personal);
    if (status !== "approved") await recordApproval(inside, id, digest, place.actor);
    const running = status === "approved" ? await jobOn(inside, id) : undefined;
    return (
      running?.id ?? enqueue(inside, place.actor, { kind: "write", proposals: [id], unproven: isFromData(proposal) })
    );
  });
}

/** Approves each one that is still as it was shown, and gives their job. It says there why it passed over the others. */
export async function approveEach(workspace: Workspace, all: readonly Shown[]): Promise<string> {
  const { store, place } = workspace;
  const outdated = await outdatedOf(workspace, all);
  const personal = await nowPersonal(workspace);
  const onOtherData = await onOtherDataAmong(
    workspace,
    await Promise.all(all.map(({ id }) => workspace.proposals.get(id))),
  );
  return store.transaction(async (inside) => {
    const [approved, passedOver]: [Proposal[], string[]] = [[], []];
    for (const { id, digest } of all) {
      const proposal = await new StoredProposals(inside).get(id);
      try {
        await refuseIfBeingEdited(inside, proposal.id);
        refuseIfOutdated(proposal.id, outdated);
        refuseIfPersonal(proposal, personal);
        if (onOtherData.includes(proposal.id))
          throw new RefusedError(
            "proposal_stale",
            "The warehouse has been replaced since it was drafted. It still waits, and can be approved on its own page.",
          );
        refuseIfOverlapping(proposal, approved);
        approved.push(await recordApproval(inside, proposal.id, digest, place.actor));
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error;
        passedOver.push(`The proposal for ${gapName(proposal.gap)} was not approved. ${error.problem}`);
      }
    }
    if (approved.length === 0) throw new RefusedError("proposal_not_pending", passedOver.join(" "));
    const [proposals, unproven] = [approved.map(({ id }) => id), approved.every(isFromData)];
    return enqueue(inside, place.actor, { kind: "write", proposals, passedOver, unproven });
  });
}

async function outdatedOf(workspace: Workspace, all: readonly Shown[]): Promise<string[]> {
  return outdatedAmong(workspace, await Promise.all(all.map(({ id }) => workspace.proposals.get(id))), undefined);
}

/** An approval from an old tab could only end as stale, which would take the proposal out of the queue. */
function refuseIfOutdated(id: string, outdated: readonly string[]): void {
  if (outdated.includes(id))
    throw new RefusedError(
      "proposal_stale",
      `What ${id} would change has changed since it was drafted. It still waits, and can be drafted again.`,
    );
}

/** Where the catalog is down, the approval is recorded, and its write looks again. */
function refuseIfPersonal(proposal: Proposal, personal: NowPersonal): void {
  const why = proposal.status === "pending" && personal.catalog && personal.whyNotWrite(proposal);
  if (why) throw new RefusedError("proposal_stale", why);
}

/** Each is sealed over the text that it expects, so the second of two changes to one text could only go stale. */
function refuseIfOverlapping({ changes }: Proposal, approved: readonly Proposal[]): void {
  const others = approved.flatMap((other) => other.changes);
  if (changes.some((own) => others.some((other) => factId(other) === factId(own) && other.after !== own.after)))
    throw new RefusedError(
      "proposal_stale",
      "Another of those that you chose changes the same text. It still waits, and can be drafted again on the new text.",
    );
}

export async function rejectNow(
  workspace: Workspace,
  { id, digest }: Shown,
  reason: string,
  wording?: string,
): Promise<Proposal> {
  const whole = (await workspace.proposals.get(id)).id;
  return reject(workspace, id, reason, wording, digest, (inside) => refuseIfBeingEdited(inside, whole));
}

/** Gives the job that checks the edit or the answer. Until it ends, any other decision is refused. */
export function editNow({ store, place }: Workspace, task: Task & { kind: "edit" | "answer" }): Promise<string> {
  return store.transaction(async (inside) => {
    await undecided(inside, task.proposal, task.digest);
    const job = await enqueue(inside, place.actor, task);
    await refuseIfBeingEdited(inside, task.proposal, job);
    return job;
  });
}

/** What needs no warehouse is refused at once. */
export async function answerNow(workspace: Workspace, id: string, given: GivenAnswer): Promise<string> {
  const question = await openQuestion(workspace, id);
  readAnswerToday(workspace, (await nowPersonal(workspace)).catalog, question, given);
  return editNow(workspace, { kind: "answer", proposal: question.id, ...given });
}

/** An approval whose write has not begun is withdrawn with its job. A write that has begun is always finished. */
export function cancelJob({ store, place }: Workspace, id: string): Promise<void> {
  return store.transaction(async (inside) => {
    const jobs = new StoredJobs<Task>(inside);
    const { task, status } = await jobs.get(id);
    if (status !== "queued" && status !== "running") return;
    await jobs.update(id, { status: "cancelling" });
    for (const proposal of task.kind === "write" ? task.proposals : [])
      await withdrawApproval(inside, proposal, place.actor);
  });
}
