import { join, parse } from "node:path";
import { loadSuite } from "../../app/suites/load-suite.js";
import { FieldError, InputError } from "../../core/errors.js";
import { newId } from "../../core/fingerprint.js";
import { pageOf, readPage } from "../../core/page.js";
import { newQuestion, type Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import { writeSuite } from "../../suites/write-suite.js";
import { guard } from "../../warehouse/guard.js";
import { dialectOf } from "../../warehouse/open-warehouse.js";
import { type MemberVisit, type Reply, type Route, required, startJob, submit, type View } from "../route.js";
import { jobBehind } from "./jobs.js";

const MAX_REPEAT = 20;

async function listPage({ workspace, page }: MemberVisit): Promise<View> {
  const shelf = new StoredSuites(workspace.store);
  const suites = await pageOf(await shelf.list(), page);
  const items = await Promise.all(suites.items.map(async (suite) => ({ ...suite, size: await shelf.size(suite) })));
  return { view: "suites", title: "Suites", data: { suites: { ...suites, items } } };
}

async function create({ workspace, form, upload }: MemberVisit): Promise<Reply> {
  const shelf = new StoredSuites(workspace.store);
  if (!upload || form.empty) return { redirect: `/suites/${(await shelf.add(form.name ?? "", [])).id}` };
  const [file] = upload.names("file");
  const { questions, notes } = await loadSuite(
    workspace,
    join(upload.folder, file),
    form.db?.trim() || undefined,
  ).catch((error: unknown) => {
    throw error instanceof InputError ? new FieldError("file", error.message.replace("with --db", "below")) : error;
  });
  const suite = await shelf.add(form.name?.trim() || parse(file).name, questions);
  return notes.length > 0 ? suitePage(shelf, suite, 1, notes) : { redirect: `/suites/${suite.id}` };
}

async function suitePage(
  shelf: StoredSuites,
  suite: StoredSuite,
  page: number,
  notes: readonly string[] = [],
  sound = false,
): Promise<View> {
  const questions = await readPage(page, (offset, limit) => shelf.questions(suite, offset, limit));
  return {
    view: "suite",
    title: suite.name,
    data: { suite, questions, notes, sound, size: await shelf.size(suite) },
  };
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
  return {
    view: "suite-question",
    title: old ? "Edit a question" : "Add a question",
    data: { suite, old },
    values: values ?? {},
  };
}

/** What the form has no field for, such as a tolerance, stays as it was. */
function readQuestion({ form, workspace }: MemberVisit, old: Question | undefined): Question {
  const parts = (text: string | undefined, separator: RegExp): string[] =>
    (text ?? "")
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  const question = required(form, "question", "Type the question.");
  const sql = Object.keys(form)
    .filter((name) => /^sql\d+$/.test(name))
    .flatMap((name) => form[name]?.trim() || []);
  const { warehouse } = workspace.settings;
  for (const name of Object.keys(form).filter((field) => /^sql\d+$/.test(field) && form[field]?.trim())) {
    const refusal =
      warehouse === undefined ? undefined : guard(form[name] ?? "", dialectOf(warehouse, workspace.place.dir));
    if (refusal?.ok === false) throw new FieldError(name, refusal.message);
  }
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

function onSuite(method: Route["method"], rest: string, access: "owner" | "reviewer", handle: OnSuite): Route {
  return {
    method,
    path: `/suites/:suite${rest}`,
    access,
    async handle(visit: MemberVisit) {
      const shelf = new StoredSuites(visit.workspace.store);
      return handle(visit, shelf, await shelf.get(visit.params.suite ?? ""));
    },
  };
}

export const suiteRoutes: readonly Route[] = [
  { method: "get", path: "/suites", access: "reviewer", handle: listPage },
  {
    method: "post",
    path: "/suites",
    access: "owner",
    takes: "suiteMegabytes",
    handle: (visit) =>
      submit(
        visit,
        () => listPage(visit),
        () => create(visit),
      ),
  },
  onSuite("get", "", "reviewer", async (visit, shelf, suite) => {
    const notes = (await jobBehind(visit, "check"))?.outcome?.notes;
    return suitePage(shelf, suite, visit.page, notes, notes?.length === 0);
  }),
  onSuite("post", "/check", "owner", (visit, _, { id }) => startJob(visit, { kind: "check", suite: id })),
  onSuite("get", "/download", "reviewer", async (_, shelf, suite) => ({
    name: `${suite.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.yaml`,
    download: writeSuite(await shelf.questions(suite)),
  })),
  onSuite("post", "/run", "owner", (visit, _, { id }) =>
    startJob(visit, {
      kind: "run",
      suite: id,
      repeat: Math.min(Math.max(Number.parseInt(visit.form.repeat ?? "", 10) || 1, 1), MAX_REPEAT),
    }),
  ),
  onSuite("post", "/delete", "owner", async (_, shelf, suite) => {
    await shelf.remove(suite);
    return { redirect: "/suites" };
  }),
  onSuite("get", "/question", "owner", async ({ query }, shelf, suite) =>
    editPage(suite, query.id ? await shelf.question(suite, query.id) : undefined),
  ),
  onSuite("post", "/question", "owner", async (visit, shelf, suite) => {
    const old = visit.form.id ? await shelf.question(suite, visit.form.id) : undefined;
    // A box that is not ticked is not sent, so the old values must not show through.
    return submit(
      visit,
      () => ({ ...editPage(suite, old), values: {} }),
      async () => {
        await shelf.save(suite, readQuestion(visit, old));
        return { redirect: `/suites/${suite.id}?saved=1` };
      },
    );
  }),
  onSuite("post", "/question/delete", "owner", async ({ form }, shelf, suite) => {
    await shelf.removeQuestion(suite, form.id ?? "");
    return { redirect: `/suites/${suite.id}` };
  }),
];
