import { takesNewOwners } from "../../../app/review/answer.js";
import { withStandingMeanings } from "../../../app/review/since-drafted/standing-meanings.js";
import { isOnOtherData } from "../../../app/review/since-drafted/still-true.js";
import { aftermathOf, viewQuestion } from "../../../app/review/view-question.js";
import { MetamendError, RefusedError } from "../../../core/errors.js";
import { boxField, type GivenAnswer } from "../../../healing/patcher/read-answer.js";
import type { Question } from "../../../proposals/answers.js";
import { Memory } from "../../../proposals/memory.js";
import type { Proposal } from "../../../proposals/proposal.js";
import { NO_REASON } from "../../../proposals/review.js";
import type { Form } from "../../../server/connections/connections.js";
import { answerNow } from "../../../server/decisions.js";
import { inviteReviewer } from "../../../server/people.js";
import { withQuery } from "../../paths.js";
import { get, type MemberVisit, post, type Reply, type Route, submit, type View } from "../../route.js";
import { jobBehind } from "../jobs.js";

const QUESTIONS_SHOWN = 5;

function pathOf({ id }: Proposal): string {
  return `/review/${id}/answer`;
}

/** What `parts/answer-form` and `parts/answer-link` need. */
export async function answerForm({ site, workspace, origin }: MemberVisit, stored: Proposal) {
  const proposal = await withStandingMeanings(workspace.store, stored);
  const { ask } = proposal;
  // A catalog that is down should not keep anyone from reading the question.
  const catalog = await (ask && site.catalogOf(workspace))?.catch((error: unknown) => {
    if (!(error instanceof MetamendError)) throw error;
    return undefined;
  });
  const asked = ask && viewQuestion(workspace, catalog, proposal, ask, await new Memory(workspace.store).list());
  const isSaid = ({ reason }: { reason: string }): boolean => reason !== NO_REASON;
  return {
    asked,
    askedOfOtherData: ask !== null && (await isOnOtherData(workspace, proposal)),
    isSaid,
    said: proposal.memory.filter(isSaid),
    takesNewOwner: takesNewOwners(workspace),
    boxName: boxField,
    answerLink: origin + pathOf(proposal),
  };
}

/** With the rows that are known now, which may have had a box when the form was opened. */
function partsOf({ ask: { form } }: Question): { id: string; label: string }[] {
  return [...(form?.list?.rows ?? []), ...(form?.boxes ?? [])];
}

function givenIn(form: Form, question: Question): GivenAnswer {
  const boxes = partsOf(question).flatMap(({ id }) => {
    const typed = form[boxField(id)];
    return typed?.trim() ? [[id, typed]] : [];
  });
  // Typing a name says more than a choice that was left in the list.
  const owner = form["new-owner"]?.trim() || form.owner || undefined;
  return { boxes: Object.fromEntries(boxes), text: form.text ?? "", owner };
}

/** `sent` is an answer that was not taken. The page keeps it, in the boxes or beside the one that came first. */
async function answerPage(visit: MemberVisit, proposal: Question, sent?: GivenAnswer): Promise<View> {
  const { workspace } = visit;
  const behind = await jobBehind(visit, "answer");
  const job = behind?.task.proposal === proposal.id ? behind : undefined;
  const { boxes = {}, text, owner } = sent ?? (job?.status === "done" ? undefined : job?.task) ?? {};
  const form = await answerForm(visit, proposal);
  const kept = [
    // A row is labelled with its value.
    ...partsOf(proposal).map(({ id, label }, i) => ({
      name: boxField(id),
      label: form.asked?.withheld ? `Box ${i + 1}` : label,
      text: new Map(Object.entries(boxes)).get(id),
    })),
    { name: "owner", label: "Owner", text: owner },
    { name: "text", label: "In your own words", text },
  ].flatMap(({ text, ...part }) => (text?.trim() ? { ...part, text } : []));
  const typed = kept.map(({ label, text }) => [label, text]);
  const aftermath = await aftermathOf(workspace, proposal);
  const [isOpen, thanks] = [proposal.status === "asking", job?.status === "done"];
  const { field, notes = [] } = (job?.status === "failed" && job.outcome) || {};
  const others = thanks ? await workspace.proposals.list(["asking"]) : [];
  const data = {
    ...{ proposal, aftermath, thanks, typed, failure: field ? [] : notes },
    ...form,
    questions:
      proposal.run === null
        ? []
        : await workspace.runs.questions(proposal.run, proposal.questions.slice(0, QUESTIONS_SHOWN)),
    another: others.find(({ id }) => id !== aftermath.next?.id),
  };
  const closed = aftermath.answer ? "This question is answered already" : "This question is closed";
  return {
    view: "answer",
    title: isOpen ? "A question for you" : thanks ? "Thank you" : closed,
    data,
    status: !isOpen && typed.length > 0 ? 409 : 200,
    values: { ...Object.fromEntries(Object.entries(boxes).map(([id, value]) => [boxField(id), value])), text, owner },
    errors: field ? { [field]: notes.join(" ") } : {},
    // The page of a question that can no longer be answered shows them itself.
    sent: isOpen && !form.asked?.gone ? kept : [],
  };
}

/** Any other proposal has only its own page. */
function onQuestion(handle: (visit: MemberVisit, question: Question) => Promise<Reply>) {
  return async (visit: MemberVisit): Promise<Reply> => {
    const { ask, ...proposal } = await visit.workspace.proposals.get(visit.params.id ?? "");
    return ask ? handle(visit, { ...proposal, ask }) : { redirect: `/review/${proposal.id}` };
  };
}

export const answerRoutes: readonly Route[] = [
  get(
    "/review/:id/answer",
    "reviewer",
    onQuestion(async (visit, question) => {
      // It may have been asked again, by a later round or because its answer was turned down. A link that was sent leads there.
      const { answer, next } = await aftermathOf(visit.workspace, question);
      const stands = answer && !["rejected", "reverted"].includes(answer.latest.status);
      const isReplaced = question.status === "superseded" && !stands && (!!answer || visit.query.job === undefined);
      return isReplaced && next ? { redirect: pathOf(next) } : answerPage(visit, question);
    }),
  ),
  post(
    "/review/:id/answer",
    "reviewer",
    onQuestion(async (visit, question) => {
      const given = givenIn(visit.form, question);
      const send = async (): Promise<Reply> => ({
        redirect: `/jobs/${await answerNow(visit.workspace, question.id, given)}`,
      });
      return submit(visit, () => answerPage(visit, question, given), send).catch(async (error: unknown) => {
        if (!(error instanceof RefusedError)) throw error;
        const page = await answerPage(visit, question, given);
        return { ...page, status: 409, data: { ...page.data, failure: [error.problem] } };
      });
    }),
  ),
  post(
    "/review/:id/invite",
    "owner",
    onQuestion(async (visit, question) => {
      if (question.status !== "asking") return { redirect: pathOf(question) };
      const token = await inviteReviewer(visit.workspace.store, visit.workspace.place.actor);
      const page = await answerPage(visit, question);
      const invitationLink = visit.origin + withQuery(`/invitations/${token}`, { next: pathOf(question) });
      return { ...page, data: { ...page.data, invitationLink } };
    }),
  ),
];
