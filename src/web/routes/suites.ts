import { join, parse } from "node:path";
import type { Role } from "../../accounts/members.js";
import { loadSuite } from "../../app/suites/load-suite.js";
import { FieldError, InputError } from "../../core/errors.js";
import { newId } from "../../core/fingerprint.js";
import { pageOf, readPage } from "../../core/page.js";
import { newQuestion, type Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import { writeSuite } from "../../suites/write-suite.js";
import { guard } from "../../warehouse/guard.js";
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

async function listPage({ workspace, page }: MemberVisit): Promise<View> {
  const shelf = new StoredSuites(workspace.store);
  const listed = await pageOf(await shelf.list(), page);
  const suites = await each(listed, async (suite) => ({ ...suite, size: await shelf.size(suite) }));
  return { view: "suites", title: "Suites", data: { suites } };
}

async function create({ workspace, form, upload }: MemberVisit): Promise<Reply> {
  const shelf = new StoredSuites(workspace.store);
  if (!upload || form.empty) return { redirect: `/suites/${(await shelf.add(form.name ?? "", [])).id}` };
  const [file] = upload.names("file");
  const loading = loadSuite(workspace, join(upload.folder, file), form.db?.trim() || undefined);
  const { questions, notes } = await loading.catch((error: unknown) => {
    throw error instanceof InputError ? new FieldError("file", error.problem.replace("with --db", "below")) : error;
  });
  const suite = await shelf.add(form.name?.trim() || parse(file).name, questions);
  return notes.length > 0 ? suitePage(shelf, suite, 1, notes) : { redirect: `/suites/${suite.id}` };
}

/** `notes` are an upload's or a check's. A check that has none found the suite sound. */
async function suitePage(shelf: StoredSuites, suite: StoredSuite, page: number, notes?: readonly string[]) {
  const questions = await readPage(page, (offset, limit) => shelf.questions(suite, offset, limit));
  const data = { suite, questions, notes: notes ?? [], sound: notes?.length === 0, size: await shelf.size(suite) };
  return { view: "suite", title: suite.name, data };
}

function editPage(suite: StoredSuite, old: Question | undefined): View {
  const values = old && {
    question: old.question,
    ...Object.fromEntries(old.sql.map((sql, i) => [`sql${i}`, sql])),
    paraphrases: old.paraphrases.join("\n"),
    tags: old.tags.join(", "),
    holdout: old.holdout ? "on" : "",
    unanswerable: old.unanswerable ? "on" : "",
  };
  return { view: "suite-question", title: old ? "Edit a question" : "Add a question", data: { suite, old }, values };
}

/** What the form has no field for, such as a tolerance, stays as it was. */
function readQuestion({ form, workspace }: MemberVisit, old: Question | undefined): Question {
  const parts = (text: string | undefined, separator: RegExp): string[] =>
    (text ?? "").split(separator).flatMap((part) => part.trim() || []);
  const question = required(form, "question", "Type the question.");
  const queries = Object.keys(form).filter((name) => /^sql\d+$/.test(name) && form[name]?.trim());
  for (const name of workspace.settings.warehouse === undefined ? [] : queries) {
    const refusal = guard(form[name] ?? "", workspace.dialect);
    if (refusal?.ok === false) throw new FieldError(name, refusal.message);
  }
  const sql = queries.map((name) => form[name]?.trim() ?? "");
  const unanswerable = Boolean(form.unanswerable);
  if (unanswerable && sql.length > 0)
    throw new FieldError("sql0", "A question that cannot be answered has no expected query.");
  const rows = sql.length > 0 || unanswerable ? null : (old?.rows ?? null);
  const fields = {
    question,
    sql,
    rows,
    unanswerable,
    holdout: Boolean(form.holdout),
    unconfirmed: form.confirm ? null : (old?.unconfirmed ?? null),
    paraphrases: parts(form.paraphrases, /\n/),
    tags: parts(form.tags, /[,;]/),
  };
  return newQuestion({ id: newId("q"), ...old, ...fields });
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
  onSuite(get, "", "reviewer", async (visit, shelf, suite) =>
    suitePage(shelf, suite, visit.page, (await jobBehind(visit, "check"))?.outcome?.notes),
  ),
  onSuite(post, "/check", "owner", (visit, _, { id }) => startJob(visit, { kind: "check", suite: id })),
  onSuite(get, "/download", "reviewer", async (_, shelf, suite) => ({
    name: `${suite.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.yaml`,
    download: writeSuite(await shelf.questions(suite)),
  })),
  onSuite(post, "/run", "owner", (visit, _, { id }) =>
    startJob(visit, { kind: "run", suite: id, repeat: upTo(MAX_REPEAT, visit.form.repeat) }),
  ),
  onSuite(post, "/delete", "owner", async (_, shelf, suite) => {
    await shelf.remove(suite);
    return { redirect: "/suites" };
  }),
  onSuite(get, "/question", "owner", async ({ query }, shelf, suite) =>
    editPage(suite, query.id ? await shelf.question(suite, query.id) : undefined),
  ),
  onSuite(post, "/question", "owner", async (visit, shelf, suite) => {
    const old = visit.form.id ? await shelf.question(suite, visit.form.id) : undefined;
    const save = async (): Promise<Reply> => {
      await shelf.save(suite, readQuestion(visit, old));
      return { redirect: `/suites/${suite.id}?saved=1` };
    };
    // A box that is not ticked is not sent, so the old values must not show through.
    return submit(visit, () => ({ ...editPage(suite, old), values: {} }), save);
  }),
  onSuite(post, "/question/delete", "owner", async ({ form }, shelf, suite) => {
    await shelf.removeQuestion(suite, form.id ?? "");
    return { redirect: `/suites/${suite.id}` };
  }),
];
