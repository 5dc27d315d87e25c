import { posix } from "node:path";
import { reject } from "../../app/review/decide.js";
import { auditLog } from "../../app/review/memory.js";
import { editableAs, replaces } from "../../app/review/revise.js";
import { FieldError, InputError, RefusedError } from "../../core/errors.js";
import { pageOf, readPage } from "../../core/page.js";
import { gapName } from "../../core/subject.js";
import { draftText } from "../../proposals/memory.js";
import { isOpen, type Proposal, queuedAt } from "../../proposals/proposal.js";
import { COMMON_REASONS } from "../../proposals/review.js";
import { get, type MemberVisit, postForm, type Reply, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";

const QUESTIONS_SHOWN = 8;
const EVENTS_SHOWN = 20;

async function queuePage(visit: MemberVisit): Promise<View> {
  const { workspace, query, page } = visit;
  const { proposals, runs } = workspace;
  const decided = query.show === "decided";
  const items = decided
    ? await readPage(page, (offset, limit) =>
        proposals.withStatus(["approved", "applied", "rejected", "stale", "reverting", "reverted"], offset, limit),
      )
    : await pageOf(await proposals.open(), page);
  const [lastRun] = await runs.records(0, 1);
  const job = await jobBehind(visit, "heal");
  return { view: "queue", title: "Review", data: { proposals: items, decided, lastRun, job } };
}

/** The one after it in the queue, going round. */
function nextAfter(queue: readonly Proposal[], proposal: Proposal): Proposal | undefined {
  const place = queue.findIndex(({ id }) => id === proposal.id);
  const later =
    place < 0 ? queue.filter((other) => queuedAt(other) > queuedAt(proposal) && !other.ask) : queue.slice(place + 1);
  return [...later, ...queue].find(({ id }) => id !== proposal.id);
}

async function proposalPage(visit: MemberVisit, proposal: Proposal): Promise<View> {
  const { workspace, query } = visit;
  const { proposals, runs } = workspace;
  const queue = await proposals.open();
  const data = {
    proposal,
    open: isOpen(proposal),
    questions:
      proposal.run === null ? [] : await runs.questions(proposal.run, proposal.questions.slice(0, QUESTIONS_SHOWN)),
    position: queue.findIndex(({ id }) => id === proposal.id) + 1,
    next: nextAfter(queue, proposal),
    successor: queue.find(({ follows }) => follows === proposal.id),
    takes: editableAs(proposal),
    replaces: replaces(proposal),
    reasons: COMMON_REASONS,
    events: await auditLog(workspace, proposal.id, EVENTS_SHOWN),
    justRejected: query.rejected ? await proposals.get(query.rejected) : undefined,
  };
  const typed = typedInto(await jobBehind(visit, "edit"), data.takes ?? "text");
  const text =
    proposal.wording?.text ?? (data.replaces ? (proposal.changes[0]?.after ?? "") : draftText(proposal.changes));
  const values = { text, ...typed.values, why: typed.values?.reason, reason: undefined };
  return { view: "proposal", title: gapName(proposal.gap), data, ...typed, values };
}

/** A decision is on what the reviewer saw. One that comes after someone else's gets a conflict. */
function checkShown({ form }: MemberVisit, proposal: Proposal): string {
  const { status, decidedBy, digest } = proposal;
  if (isOpen(proposal) && form.digest === digest) return digest;
  const what = isOpen(proposal)
    ? "It is not what your page showed"
    : `It is already ${status}${decidedBy ? `, by ${decidedBy}` : ""}`;
  throw new RefusedError("conflict", `${what}, so your decision was not recorded.`);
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
      const { text, wording } = visit.form;
      const data = { message: error.problem, typed: text ?? wording, back: `/review/${proposal.id}` };
      return { view: "problem", title: "This proposal has changed", status: 409, data };
    }
  });
}

export const reviewRoutes: readonly Route[] = [
  get("/review", "reviewer", queuePage),
  get("/review/:id", "reviewer", async (visit) => proposalPage(visit, await proposalOf(visit))),
  get("/review/:id/download", "reviewer", async (visit) => {
    const { changes } = await proposalOf(visit);
    const { name, after } = changes.find((change) => change.kind === "file" && change.name === visit.query.path) ?? {};
    if (!name || !after) throw new InputError("file_not_found", "The proposal has no such file.");
    return { name: posix.basename(name), download: after };
  }),
  onProposal("approve", (visit, proposal) =>
    startJob(visit, {
      kind: "approve",
      proposal: proposal.id,
      digest: proposal.status === "approved" ? (visit.form.digest ?? "") : checkShown(visit, proposal),
    }),
  ),
  onProposal("reject", async (visit, proposal) => {
    const { workspace, form } = visit;
    const digest = checkShown(visit, proposal);
    const reason = [form.common, form.reason?.trim()].filter(Boolean).join(". ");
    const next = nextAfter(await workspace.proposals.open(), proposal);
    if (!reason) throw new FieldError("reason", "Say why, so that the next draft can do better.");
    await reject(workspace, proposal.id, reason, form.wording, digest);
    return { redirect: next ? `/review/${next.id}?rejected=${proposal.id}` : `/review/${proposal.id}` };
  }),
  onProposal("edit", (visit, proposal) => {
    const { form } = visit;
    const digest = checkShown(visit, proposal);
    const words =
      editableAs(proposal) === "owner"
        ? { owner: required(form, "owner", "Choose an owner.") }
        : { text: required(form, "text", "Type the text.") };
    return startJob(visit, { kind: "edit", proposal: proposal.id, digest, reason: form.why ?? "", ...words });
  }),
  onProposal("revert", (visit, { id }) =>
    startJob(visit, { kind: "revert", proposal: id, reason: visit.form.reason ?? "" }),
  ),
  onProposal("redraft", (visit, { id }) => startJob(visit, { kind: "redraft", proposal: id })),
  onProposal("prove", (visit, { id }) => startJob(visit, { kind: "prove", proposal: id })),
];
