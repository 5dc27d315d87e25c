import { join } from "node:path";
import type { Role } from "../../accounts/members.js";
import { describeSuite } from "../../app/suites/describe-suites.js";
import { addSuiteFile, type Saved, saveQuestion } from "../../app/suites/edit-suite.js";
import { questionRevision } from "../../app/suites/question-changes.js";
import { canDraftSuite } from "../../app/upkeep/draft-suite.js";
import { FieldError, InputError } from "../../core/errors.js";
import { pageHolding, pageOf, readPage } from "../../core/page.js";
import { NOTHING_TO_DRAFT_FROM } from "../../reports/drafted-words.js";
import { turnsFrom } from "../../suites/conversations/threads.js";
import { DAYS_KEPT, DeletedSuites } from "../../suites/deleted-suites.js";
import type { Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import { writeSuite } from "../../suites/write-suite.js";
import { revisionIn } from "../forms/fields.js";
import { withQuery } from "../paths.js";
import {
  each,
  get,
  type MemberVisit,
  post,
  postForm,
  type Reply,
  type Route,
  required,
  startJob,
  submit,
  upTo,
  type View,
} from "../route.js";
import { jobBehind } from "./jobs.js";

const MAX_REPEAT = 20;
/** How far up and down a suite the editor offers a turn to follow. Any other has its own link for a follow-up. */
const NEARBY = 100;

/** What was deleted from a suite or from the list, and which of it the visitor has just deleted. */
async function deletedFrom({ workspace, query }: MemberVisit, suite?: StoredSuite) {
  const items = await new DeletedSuites(workspace.store).list(suite);
  return { items, days: DAYS_KEPT, latest: items.find(({ id }) => id === query.deleted) };
}

async function listPage(visit: MemberVisit): Promise<View> {
  const { workspace, page } = visit;
  const listed = await pageOf(await new StoredSuites(workspace.store).list(), page);
  const suites = await each(listed, (suite) => describeSuite(workspace, suite));
  const data = {
    suites,
    deleted: await deletedFrom(visit),
    canDraft: await canDraftSuite(workspace),
    drafting: (await jobBehind(visit, "draft-suite"))?.outcome?.notes ?? [],
    hasWarehouse: workspace.settings.warehouse !== undefined,
    NOTHING_TO_DRAFT_FROM,
  };
  return { view: "suites", title: "Suites", data };
}

async function create(visit: MemberVisit): Promise<Reply> {
  const { workspace, form, upload } = visit;
  if (!upload || form.empty)
    return { redirect: `/suites/${(await new StoredSuites(workspace.store).add(form.name ?? "", [])).id}` };
  const [file] = upload.names("file");
  const options = { name: form.name?.trim() || undefined, db: form.db?.trim() || undefined };
  const { suite, notes } = await addSuiteFile(workspace, join(upload.folder, file), options).catch((error: unknown) => {
    const isAboutFile = error instanceof InputError && !(error instanceof FieldError);
    throw isAboutFile ? new FieldError("file", error.toldTo(workspace.audience)) : error;
  });
  return notes.length > 0 ? suitePage(visit, suite, notes) : { redirect: `/suites/${suite.id}` };
}

/** `notes` are an upload's. `?at=` names a question, and shows the page that has it. */
async function suitePage(visit: MemberVisit, stored: StoredSuite, notes: readonly string[] = []): Promise<View> {
  const { workspace, query } = visit;
  const shelf = new StoredSuites(workspace.store);
  const place = query.at === undefined ? undefined : await shelf.placeOf(stored, query.at);
  const page = place === undefined ? visit.page : pageHolding(place);
  const data = {
    suite: await describeSuite(workspace, stored),
    questions: await readPage(page, (offset, limit) => shelf.questions(stored, offset, limit)),
    notes,
    check: (await jobBehind(visit, "check"))?.outcome,
    deleted: await deletedFrom(visit, stored),
    canDraft: await canDraftSuite(workspace),
    hasWarehouse: workspace.settings.warehouse !== undefined,
  };
  return { view: "suite", title: stored.name, data };
}

/** The suite's page, at the question, with a word on what became of it. */
function showQuestion(suite: string, at: string | undefined, done: "saved" | "known" | "restored"): Reply {
  return { redirect: `${withQuery(`/suites/${suite}`, { at, done })}${at === undefined ? "" : "#at"}` };
}

export function showSaved({ suite, id, changed }: Saved): Reply {
  return showQuestion(suite.id, id, changed ? "saved" : "known");
}

/** `follows` is the turn that a new question goes on from. */
async function editPage(
  shelf: StoredSuites,
  suite: StoredSuite,
  old: Question | undefined,
  follows?: string,
): Promise<View> {
  const all = await shelf.questions(suite);
  const later = old ? turnsFrom(old.id, all) : [];
  const place = old ? all.findIndex(({ id }) => id === old.id) : all.length;
  const mayFollow = all.filter(
    (other, i) =>
      [old?.follows, follows].includes(other.id) ||
      (i !== place && Math.abs(i - place) <= NEARBY && !later.includes(other)),
  );
  const values = old && {
    question: old.question,
    ...Object.fromEntries(old.sql.map((sql, i) => [`sql${i}`, sql])),
    paraphrases: old.paraphrases.join("\n"),
    tags: old.tags.join(", "),
    holdout: old.holdout ? "on" : "",
    unanswerable: old.unanswerable ? "on" : "",
    follows: old.follows,
    clarification: old.clarification,
    ambiguous: old.ambiguous ? "on" : "",
  };
  const data = { suite, old, mayFollow, laterTurns: later.length, oldRevision: questionRevision(old) };
  return {
    view: "suite-question",
    title: old ? "Edit a question" : "Add a question",
    data,
    values: values ?? { follows },
  };
}

async function save({ form, workspace }: MemberVisit, suite: StoredSuite): Promise<Reply> {
  const parts = (text: string | undefined, separator: RegExp): string[] =>
    (text ?? "").split(separator).flatMap((part) => part.trim() || []);
  const fields = Object.keys(form).filter((name) => /^sql\d+$/.test(name) && form[name]?.trim());
  const edit = {
    id: form.id || undefined,
    revision: revisionIn(form),
    question: required(form, "question", "Type the question."),
    sql: fields.map((name) => form[name]?.trim() ?? ""),
    unanswerable: Boolean(form.unanswerable),
    holdout: Boolean(form.holdout),
    confirm: Boolean(form.confirm),
    paraphrases: parts(form.paraphrases, /\n/),
    tags: parts(form.tags, /[,;]/),
    ...(form.follows !== undefined && { follows: form.follows }),
    ...(form.clarification !== undefined && {
      clarification: form.clarification.trim(),
      ambiguous: form.ambiguous ? (true as const) : undefined,
    }),
  };
  return showSaved(await saveQuestion(workspace, suite, edit, (place) => fields[place] ?? "sql0"));
}

type OnSuite = (visit: MemberVisit, shelf: StoredSuites, suite: StoredSuite) => Promise<Reply>;

function onSuite(method: typeof get, rest: string, access: Role, handle: OnSuite): Route {
  return method(`/suites/:suite${rest}`, access, async (visit) => {
    const shelf = new StoredSuites(visit.workspace.store);
    return handle(visit, shelf, await shelf.get(visit.params.suite ?? ""));
  });
}

export const suiteRoutes: readonly Route[] = [
  get("/suites", "reviewer", listPage),
  { ...postForm("/suites", "owner", listPage, create), takes: "suiteMegabytes" },
  post("/suites/restore", "owner", async ({ workspace, form }) => {
    const { suite, question } = await new DeletedSuites(workspace.store).restore(
      form.deleted ?? "",
      workspace.place.actor,
    );
    return showQuestion(suite, question, "restored");
  }),
  onSuite(get, "", "reviewer", (visit, _, suite) => suitePage(visit, suite)),
  onSuite(post, "/check", "owner", (visit, _, { id }) => startJob(visit, { kind: "check", suite: id })),
  onSuite(get, "/download", "reviewer", async (_, shelf, suite) => ({
    name: `${suite.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.yaml`,
    download: writeSuite(await shelf.questions(suite)),
  })),
  onSuite(post, "/run", "owner", (visit, _, { id }) =>
    startJob(visit, { kind: "run", suite: id, repeat: upTo(MAX_REPEAT, visit.form.repeat) }),
  ),
  onSuite(post, "/delete", "owner", async ({ workspace }, _, suite) => ({
    redirect: withQuery("/suites", {
      deleted: await new DeletedSuites(workspace.store).deleteSuite(suite, workspace.place.actor),
    }),
  })),
  onSuite(get, "/question", "owner", async ({ query }, shelf, suite) =>
    editPage(shelf, suite, query.id ? await shelf.question(suite, query.id) : undefined, query.follows),
  ),
  onSuite(post, "/question", "owner", (visit, shelf, suite) =>
    submit(
      visit,
      // A box that is not ticked is not sent, so the old values must not show through.
      async () => ({
        ...(await editPage(shelf, suite, await shelf.find(suite, visit.form.id ?? ""), visit.form.follows)),
        values: {},
      }),
      () => save(visit, suite),
    ),
  ),
  onSuite(post, "/question/delete", "owner", async ({ workspace, form }, shelf, suite) => {
    const page = pageHolding((await shelf.placeOf(suite, form.id ?? "")) ?? 0);
    const deleted = await new DeletedSuites(workspace.store).deleteQuestion(
      suite,
      form.id ?? "",
      workspace.place.actor,
    );
    return { redirect: withQuery(`/suites/${suite.id}`, { page: page > 1 ? String(page) : undefined, deleted }) };
  }),
];
