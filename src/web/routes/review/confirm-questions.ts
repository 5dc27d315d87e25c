import { nowPersonal } from "../../../app/review/since-drafted/now-personal.js";
import { decideStored, waitingIn } from "../../../app/suites/confirm-stored.js";
import { describeSuite } from "../../../app/suites/describe-suites.js";
import { saveQuestion } from "../../../app/suites/edit-suite.js";
import type { ExpectedResult } from "../../../app/suites/expected-results.js";
import { questionRevision } from "../../../app/suites/question-changes.js";
import { canDraftSuite, FIRST_SUITE } from "../../../app/upkeep/draft-suite.js";
import { MASK } from "../../../privacy/contents.js";
import type { Preview } from "../../../runs/attempt/attempt.js";
import type { WithResults } from "../../../server/worker/first-suite.js";
import { DeletedSuites } from "../../../suites/deleted-suites.js";
import type { Question } from "../../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../../suites/stored-suites.js";
import { revisionIn } from "../../forms/fields.js";
import { withQuery } from "../../paths.js";
import {
  get,
  type MemberVisit,
  post,
  type Reply,
  type Route,
  required,
  startJob,
  submit,
  type View,
} from "../../route.js";
import { jobBehind } from "../jobs.js";

// Unconfirmed questions, one to a page. `?job=` names the job that ran their queries, and goes from page to page.

function suiteOf({ workspace, params }: MemberVisit): Promise<StoredSuite> {
  return new StoredSuites(workspace.store).get(params.suite ?? "");
}

async function resultOf(visit: MemberVisit, question: Question): Promise<ExpectedResult | undefined> {
  const outcome: WithResults | null | undefined = (await jobBehind(visit, "draft-suite", "results"))?.outcome;
  return outcome?.results?.find(({ sql }) => sql === question.sql[0]);
}

/** Without the values of columns that have become personal since the query ran. */
async function screenedRows({ workspace, site }: MemberVisit, { sql, result }: { sql: string; result: Preview }) {
  const { hindsight } = await nowPersonal(workspace, () => site.catalogOf(workspace));
  const hidden = hindsight.personalIn(sql, result.columns);
  return { ...result, rows: result.rows.map((row) => row.map((value, i) => ({ value: hidden[i] ? MASK : value }))) };
}

async function confirmPage(visit: MemberVisit): Promise<View> {
  const { workspace, query, form } = visit;
  const suite = await suiteOf(visit);
  const [question, next] = await waitingIn(workspace, suite, form.id ?? query.id);
  const expected = question && (await resultOf(visit, question));
  const deleted = await new DeletedSuites(workspace.store).list(suite);
  const data = {
    suite: await describeSuite(workspace, suite),
    question,
    next: next?.id,
    revision: { now: questionRevision(question) },
    problem: expected && "problem" in expected ? expected.problem : undefined,
    rows: expected && "result" in expected ? await screenedRows(visit, expected) : undefined,
    dialect: workspace.dialect,
    drafting: query.id === undefined ? ((await jobBehind(visit, "draft-suite"))?.outcome?.notes ?? []) : [],
    deleted: { latest: deleted.find(({ id }) => id === query.deleted) },
    canDraft: !question && (await canDraftSuite(workspace)),
  };
  const values = { question: question?.question ?? "", sql: question?.sql[0] ?? "" };
  return { view: "confirm-question", title: `Confirm questions of ${suite.name}`, data, values };
}

/** Goes to the first question that waits from `id` on, by way of a job where its query has yet to be run. */
async function goOn(visit: MemberVisit, suite: StoredSuite, id: string | undefined, deleted?: string): Promise<Reply> {
  const { workspace, query } = visit;
  const [question] = await waitingIn(workspace, suite, id);
  const isUnrun = question?.sql[0] !== undefined && !(await resultOf(visit, question));
  if (isUnrun && workspace.settings.warehouse !== undefined)
    return startJob(visit, { kind: "results", suite: suite.id, from: question.id });
  return { redirect: withQuery(`/suites/${suite.id}/confirm`, { id: question?.id ?? id, job: query.job, deleted }) };
}

async function decide(visit: MemberVisit, suite: StoredSuite): Promise<Reply> {
  const { workspace, form } = visit;
  const [id, revision, { decision }] = [form.id ?? "", revisionIn(form), form];
  if (decision === "confirm" || decision === "drop") {
    const next = (await waitingIn(workspace, suite, id)).find((other) => other.id !== id);
    const [deleted] = await decideStored(workspace, suite, [{ id, revision, decision }]);
    return goOn(visit, suite, next?.id ?? id, deleted);
  }
  if (decision === "edit") {
    const [, ...others] = (await new StoredSuites(workspace.store).question(suite, id)).sql;
    const sql = [form.sql?.trim() || [], others].flat();
    const question = required(form, "question", "Type the question.");
    await saveQuestion(workspace, suite, { id, revision, question, sql }, () => "sql");
  }
  return goOn(visit, suite, form.id);
}

export const confirmRoutes: readonly Route[] = [
  post("/suites/draft", "owner", (visit) =>
    startJob(visit, { kind: "draft-suite", name: visit.form.name || FIRST_SUITE }),
  ),
  get("/suites/:suite/confirm", "owner", confirmPage),
  post("/suites/:suite/confirm", "owner", async (visit) => {
    const suite = await suiteOf(visit);
    return submit(visit, confirmPage, () => decide(visit, suite));
  }),
];
