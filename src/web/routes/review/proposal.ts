import { posix } from "node:path";
import { keptText } from "../../../app/project/kept-text.js";
import { openScreen } from "../../../app/project/screen.js";
import { auditLog } from "../../../app/review/memory.js";
import { offers } from "../../../app/review/offers.js";
import { editableAs, replaces } from "../../../app/review/revise.js";
import { cautionsOn, whyEnded } from "../../../app/review/view-proposal.js";
import { runnableSuites } from "../../../app/suites/describe-suites.js";
import { FieldError, InputError, RefusedError } from "../../../core/errors.js";
import { gapKey, gapName, questionsOf } from "../../../core/subject.js";
import { ownersIn } from "../../../healing/patcher/owner-questions.js";
import { withdrawApproval } from "../../../proposals/approval.js";
import { draftText } from "../../../proposals/memory.js";
import { isOpen, isTrialOutdated, type Proposal } from "../../../proposals/proposal.js";
import { COMMON_REASONS } from "../../../proposals/review.js";
import { byReviewOrder } from "../../../proposals/review-order.js";
import { suiteName } from "../../../reports/score.js";
import { approveNow, editNow, jobOn, rejectNow, type Shown } from "../../../server/decisions.js";
import { enqueue, type Task } from "../../../server/worker/tasks.js";
import { withQuery } from "../../paths.js";
import { get, type MemberVisit, postForm, type Reply, type Route, required, type View } from "../../route.js";
import { jobBehind, typedInto } from "../jobs.js";
import { answerForm } from "./answer.js";
import { narrowing, queueOf } from "./queue.js";

const QUESTIONS_SHOWN = 8;
const EVENTS_SHOWN = 20;

/** The one after it in the queue, going round. One that has been decided is followed by the one that took its place. */
function nextAfter(queue: readonly Proposal[], proposal: Proposal): Proposal | undefined {
  const place = queue.findIndex(({ id }) => id === proposal.id);
  const later =
    place < 0 ? queue.filter((other) => byReviewOrder(other, proposal) > 0 && !other.ask) : queue.slice(place + 1);
  return [...later, ...queue].find(({ id }) => id !== proposal.id);
}

/** The stored suite that its run was of, if that can be run. */
async function suiteOf({ workspace }: MemberVisit, { run }: Proposal) {
  const own = run === null ? undefined : suiteName((await workspace.runs.record(run)).suite);
  return (await runnableSuites(workspace)).find(({ name }) => name === own);
}

async function proposalPage(visit: MemberVisit, proposal: Proposal): Promise<View> {
  const { workspace, query } = visit;
  const { proposals, runs } = workspace;
  const screen = await openScreen(workspace, () => visit.site.catalogOf(workspace));
  const [queue, can] = [await queueOf(visit), await offers(workspace, proposal, screen.personal)];
  const rejected = query.rejected ? await proposals.get(query.rejected) : undefined;
  const then = rejected && (await offers(workspace, rejected, screen.personal));
  const waiting = await proposals.open();
  const keys = proposal.companions.map(gapKey);
  const data = {
    proposal,
    can,
    rerun: can.noRedraft?.needsRun ? await suiteOf(visit, proposal) : undefined,
    job: await jobOn(workspace.store, proposal.id),
    narrowing: narrowing(query),
    queued: queue.length,
    companions: waiting.filter(({ gap }) => keys.includes(gapKey(gap))),
    neededBy: waiting.filter(
      ({ gap, companions }) => !keys.includes(gapKey(gap)) && companions.map(gapKey).includes(gapKey(proposal.gap)),
    ),
    open: isOpen(proposal),
    trialOutdated: proposal.status === "pending" && isTrialOutdated(proposal, await proposals.list()),
    questions:
      proposal.run === null ? [] : await runs.questions(proposal.run, questionsOf(proposal).slice(0, QUESTIONS_SHOWN)),
    position: queue.findIndex(({ id }) => id === proposal.id) + 1,
    next: nextAfter(queue, proposal),
    takes: editableAs(proposal),
    ...(await answerForm(visit, proposal)),
    owners: can.edit === "owner" && !proposal.ask && !can.unread ? ownersIn(await visit.site.catalogOf(workspace)) : [],
    replaces: replaces(proposal),
    reasons: COMMON_REASONS,
    events: await auditLog(workspace, proposal.id, EVENTS_SHOWN),
    why: await whyEnded(workspace, proposal),
    cautions: await cautionsOn(workspace, proposal, screen.personal),
    justRejected: rejected && {
      ...rejected,
      mayRedraft: then?.redraft,
      isAskedAgain: then?.successor?.status === "asking",
      cautions: await cautionsOn(workspace, rejected),
    },
  };
  const typed = typedInto(await jobBehind(visit, "edit"), data.takes ?? "text");
  const { wording, changes } = screen.records(proposal);
  const text = wording?.text ?? (data.replaces ? (changes[0]?.after ?? "") : draftText(changes));
  const values = {
    text,
    owner: proposal.changes[0]?.name ?? undefined,
    ...typed.values,
    why: typed.values?.reason,
    reason: undefined,
  };
  return { view: "proposal", title: gapName(proposal.gap), data, ...typed, values };
}

/** A decision is on what the reviewer saw. */
function shown({ form }: MemberVisit, { id }: Proposal): Shown {
  return { id, digest: form.digest ?? "" };
}

/** Sends the browser to watch a job, and keeps it within the part of the queue that it is going through. */
function watch({ query }: MemberVisit, job: string): Reply {
  return { redirect: withQuery(`/jobs/${job}`, narrowing(query)) };
}

async function start(visit: MemberVisit, task: Task): Promise<Reply> {
  return watch(visit, await enqueue(visit.workspace.store, visit.workspace.place.actor, task));
}

function proposalOf({ workspace, params }: MemberVisit): Promise<Proposal> {
  return workspace.proposals.get(params.id ?? "");
}

function onProposal(action: string, handle: (visit: MemberVisit, proposal: Proposal) => Promise<Reply>): Route {
  const again = async (visit: MemberVisit): Promise<View> => proposalPage(visit, await proposalOf(visit));
  return postForm(`/review/:id/${action}`, "reviewer", again, async (visit) => {
    const proposal = await proposalOf(visit);
    try {
      return await handle(visit, proposal);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      const message = `${error.problem} Your decision was not recorded.`;
      const data = { message, back: withQuery(`/review/${proposal.id}`, narrowing(visit.query)) };
      return { view: "problem", title: "This proposal has changed", status: 409, data };
    }
  });
}

export const reviewRoutes: readonly Route[] = [
  get("/review/:id", "reviewer", async (visit) => proposalPage(visit, await proposalOf(visit))),
  get("/review/:id/next", "reviewer", async (visit) => {
    const next = nextAfter(await queueOf(visit), await proposalOf(visit));
    return { redirect: withQuery(next ? `/review/${next.id}` : "/review", narrowing(visit.query)) };
  }),
  get("/review/:id/download", "reviewer", async (visit) => {
    const { changes } = await proposalOf(visit);
    const { name, after } = changes.find((change) => change.kind === "file" && change.name === visit.query.path) ?? {};
    if (!name || !after) throw new InputError("file_not_found", "The proposal has no such file.");
    return { name: posix.basename(name), download: after };
  }),
  onProposal("approve", async (visit, proposal) =>
    watch(visit, await approveNow(visit.workspace, shown(visit, proposal))),
  ),
  onProposal("withdraw", async ({ workspace: { store, place }, query }, { id }) => {
    if (!(await withdrawApproval(store, id, place.actor)))
      throw new RefusedError("conflict", `The approval of ${id} can no longer be withdrawn.`);
    return { redirect: withQuery(`/review/${id}`, narrowing(query)) };
  }),
  onProposal("reject", async (visit, proposal) => {
    const { workspace, form, query } = visit;
    const reason = [form.common, form.reason?.trim()].filter(Boolean).join(". ");
    if (!reason) throw new FieldError("reason", "Say why, so that the next draft can do better.");
    const before = await queueOf(visit);
    await rejectNow(workspace, shown(visit, proposal), reason, form.wording);
    // Others may have gone with it.
    const left = [proposal, ...(await workspace.proposals.open())].map(({ id }) => id);
    const next = nextAfter(
      before.filter(({ id }) => left.includes(id)),
      proposal,
    );
    return {
      redirect: withQuery(`/review/${(next ?? proposal).id}`, { ...narrowing(query), rejected: next && proposal.id }),
    };
  }),
  onProposal("edit", async (visit, proposal) => {
    const { workspace, form } = visit;
    const words =
      editableAs(proposal) === "owner"
        ? { owner: required(form, "owner", "Choose an owner.") }
        : { text: required(form, "text", "Type the text.") };
    const { id, digest } = shown(visit, proposal);
    return watch(
      visit,
      await editNow(workspace, {
        kind: "edit",
        proposal: id,
        digest,
        reason: await keptText(workspace, form.why),
        ...words,
      }),
    );
  }),
  onProposal("revert", async (visit, { id }) =>
    start(visit, { kind: "revert", proposal: id, reason: await keptText(visit.workspace, visit.form.reason) }),
  ),
  onProposal("redraft", (visit, { id }) => start(visit, { kind: "redraft", proposal: id })),
  onProposal("prove", (visit, { id }) => start(visit, { kind: "prove", proposal: id })),
];
