import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../core/collections.js";
import { FieldError, InputError } from "../../core/errors.js";
import { fingerprint, newId } from "../../core/fingerprint.js";
import { count, shorten } from "../../core/prose.js";
import type { RunRecord } from "../../runs/run.js";
import { sameSql } from "../../sql/same-sql.js";
import { audit } from "../../store/audit.js";
import { requireRevision } from "../../store/revision.js";
import type { Store } from "../../store/store.js";
import { brokenThread } from "../../suites/conversations/broken-thread.js";
import { turnsTo } from "../../suites/conversations/threads.js";
import { sayingOf, wordingOf } from "../../suites/identity.js";
import { hasExpectedAnswer, newQuestion, type Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";
import { wrongAnswersTo } from "../runs/results.js";
import { objectionTo, requireQuery } from "./expected-query.js";
import { loadSuite } from "./load-suite.js";
import { changedMeanwhile, questionRevision, replacedParts } from "./question-changes.js";

// Every way of putting a question in a stored suite.

const MAX_REPEATS = 5;

/** What a person can say of a question. Whatever they leave out, such as a tolerance, stays as it was. */
export type QuestionEdit = Pick<Question, "question" | "sql"> &
  Partial<Omit<Question, "unconfirmed" | "previous">> & {
    /** They have checked a question that was unconfirmed. */
    readonly confirm?: boolean;
    /** Of the question that their form showed. */
    readonly revision?: string | undefined;
  };

export interface Saved {
  readonly suite: StoredSuite;
  readonly id: string;
  /** False where the suite had it so already. */
  readonly changed: boolean;
}

/**
 * Adds a question, or changes the one with its id. One that the suite has in the same words is not added again.
 * `fieldOf` names the field that each expected query was typed into.
 */
export function saveQuestion(
  workspace: Workspace,
  suite: StoredSuite,
  edit: QuestionEdit,
  fieldOf: (place: number) => string,
): Promise<Saved> {
  return workspace.store.transaction((store) => saveIn(workspace, store, suite, edit, fieldOf));
}

/** Keeps a run's question with the query that is right for it, in a suite by its id, or by a name that may be new. */
export async function keepAnswer(
  workspace: Workspace,
  [run, id]: readonly [RunRecord, string],
  sql: string,
  where: { readonly suite: string } | { readonly name: string },
): Promise<Saved> {
  const { question, result } = await workspace.runs.result(run, id);
  const wrong = [...(result.markedWrong ? [result] : []), ...(await wrongAnswersTo(workspace, result))];
  const isThis = (other: string | null): boolean => sameSql(sql, other ?? "");
  if (wrong.some((answer) => isThis(answer.sql)) && !question.sql.some(isThis))
    throw new FieldError("expected", "This is the query that was marked wrong. Give the right one.");
  const fieldsOf = ({ id: _, unconfirmed, previous, ...rest }: Question): QuestionEdit => rest;
  return workspace.store.transaction(async (store) => {
    const shelf = new StoredSuites(store);
    const suite =
      "suite" in where
        ? await shelf.get(where.suite)
        : ((await shelf.list()).find(({ name }) => name === where.name.trim()) ?? (await shelf.add(where.name, [])));
    // A follow-up means nothing without its earlier turns, so any that the suite lacks come with it.
    let follows: string | undefined;
    for (const turn of turnsTo(question).slice(0, -1)) {
      const known = await twinOf(shelf, suite, { ...turn, follows });
      if (known) requireSameReply(suite, known, turn);
      follows = (known ?? (await saveIn(workspace, store, suite, { ...fieldsOf(turn), follows }, () => "expected"))).id;
    }
    const twin = await twinOf(shelf, suite, { ...question, follows });
    if (twin && hasExpectedAnswer(twin)) requireSameReply(suite, twin, question);
    if (twin?.sql.some((own) => sameSql(own, sql))) return { suite, id: twin.id, changed: false };
    if (twin && hasExpectedAnswer(twin))
      throw new FieldError(
        "expected",
        `${suite.name} has this question already, with another expected answer. Change it there, or choose another suite.`,
      );
    const own = twin
      ? { id: twin.id, question: twin.question, clarification: question.clarification ?? twin.clarification }
      : { ...fieldsOf(question), follows };
    return saveIn(workspace, store, suite, { ...own, sql: [sql], unanswerable: false }, () => "expected");
  });
}

/** What follows a question back is right only after the reply that it had. */
function requireSameReply(suite: StoredSuite, kept: Question, { clarification }: Question): void {
  if (clarification === undefined || wordingOf(clarification) === wordingOf(kept.clarification ?? "")) return;
  const has = `${suite.name} has "${shorten(kept.question, 80)}" already, without this clarification.`;
  throw new FieldError("expected", `${has} Change it there, or choose another suite.`);
}

/** A new suite from a file, named after it unless `name` is given. The notes say what was not read, and what comes twice. */
export async function addSuiteFile(
  workspace: Workspace,
  path: string,
  { name, db }: { readonly name?: string | undefined; readonly db?: string | undefined },
): Promise<{ suite: StoredSuite; notes: readonly string[] }> {
  const { questions, notes } = await loadSuite(workspace, path, db);
  requireQueries(workspace, questions);
  const suite = await new StoredSuites(workspace.store).add(name ?? parse(path).name, questions);
  return { suite, notes: [...notes, ...repeatsIn(questions)] };
}

/** A list of questions is kept whole, as a run of its file would ask it, since benchmarks do repeat a wording. */
export function repeatsIn(questions: readonly Question[]): string[] {
  const repeats = [...groupBy(questions, sayingOf).values()].filter(({ length }) => length > 1);
  const notes = repeats.slice(0, MAX_REPEATS).map((same) => {
    const [words, ids] = [shorten(same[0]?.question ?? "", 80), shorten(same.map(({ id }) => id).join(", "), 80)];
    return `"${words}" comes ${same.length} times (${ids}). Each is kept and scored, so remove any that you did not mean.`;
  });
  const more = repeats.length - notes.length;
  return more > 0 ? [...notes, `The same goes for ${count(more, "more question")}.`] : notes;
}

/** Adds a suite, or gives the one of that name these questions in place of its own. */
export function putSuite(workspace: Workspace, name: string, questions: readonly Question[]): Promise<StoredSuite> {
  requireQueries(workspace, questions);
  return workspace.store.transaction(async (store) => {
    const shelf = new StoredSuites(store);
    const old = (await shelf.list()).find((suite) => suite.name === name.trim());
    const before = old && (await shelf.questions(old));
    const suite = await shelf.put(name, questions);
    // A nightly job puts the same suite each time.
    if (before && fingerprint(before) !== fingerprint(await shelf.questions(suite))) {
      const detail = `It had ${count(before.length, "question")}, and now has ${questions.length}.`;
      await audit(store, {
        actor: workspace.place.actor,
        action: "suite-replaced",
        subject: suite.id,
        target: suite.name,
        detail,
      });
    }
    return suite;
  });
}

function requireQueries(workspace: Workspace, questions: readonly Question[]): void {
  for (const { id, question, sql } of questions) {
    const [objection] = sql.flatMap((one) => objectionTo(one, workspace) ?? []);
    const which = `The expected query of ${id}, "${shorten(question, 80)}", cannot be kept.`;
    if (objection) throw new InputError("invalid_sql", `${which} ${objection}`);
  }
}

async function twinOf(shelf: StoredSuites, suite: StoredSuite, own: Question): Promise<Question | undefined> {
  const saying = sayingOf(own);
  return (await shelf.questions(suite)).find((other) => sayingOf(other) === saying);
}

async function requireThread(shelf: StoredSuites, suite: StoredSuite, question: Question): Promise<void> {
  const others = (await shelf.questions(suite)).filter(({ id }) => id !== question.id);
  if (!others.some(({ id }) => id === question.follows))
    throw new FieldError(
      "follows",
      `${suite.name} has no other question "${question.follows}". Choose one that it has.`,
    );
  const broken = brokenThread([question, ...others]);
  if (broken) throw new FieldError("follows", broken.problem);
}

async function saveIn(
  workspace: Workspace,
  store: Store,
  suite: StoredSuite,
  { confirm, revision, ...edit }: QuestionEdit,
  fieldOf: (place: number) => string,
): Promise<Saved> {
  for (const [place, sql] of edit.sql.entries()) requireQuery(workspace, fieldOf(place), sql);
  if (edit.unanswerable && edit.sql.length > 0)
    throw new FieldError(fieldOf(0), "A question that cannot be answered has no expected query.");
  const shelf = new StoredSuites(store);
  const old = edit.id === undefined ? undefined : await shelf.find(suite, edit.id);
  const { follows, clarification, ambiguous, ...rest } = { ...old, ...edit };
  const question = newQuestion({
    ...rest,
    ...(follows && { follows }),
    ...(clarification && { clarification }),
    ...(ambiguous && { ambiguous }),
    id: edit.id ?? newId("q"),
    ...((edit.sql.length > 0 || edit.unanswerable) && { rows: null }),
    ...(confirm && { unconfirmed: null }),
  });
  const replaced = old ? replacedParts(old, question) : [];
  if (old ? replaced.length > 0 : edit.id !== undefined)
    requireRevision(revision, questionRevision(old), changedMeanwhile(old, question));
  if (ambiguous && question.unanswerable)
    throw new FieldError("ambiguous", "The agent should either ask back or decline, so tick only one of the two.");
  if (follows && follows !== old?.follows) await requireThread(shelf, suite, question);
  // A file may hold one question twice, and either of those can still be edited.
  const isReworded = !old || sayingOf(old) !== sayingOf(question);
  const twin = isReworded ? await twinOf(shelf, suite, question) : undefined;
  if (twin && !old && isDeepStrictEqual(twin, { ...question, id: twin.id }))
    return { suite, id: twin.id, changed: false };
  if (twin) throw new FieldError("question", `${suite.name} has this question already. Edit that one instead.`);
  const most = workspace.settings.limits.suiteQuestions;
  if (!old && (await shelf.size(suite)) >= most)
    throw new FieldError(fieldOf(0), `${suite.name} is full, with ${count(most, "question")}. Start another suite.`);
  await shelf.save(suite, question);
  if (replaced.length > 0)
    await audit(store, {
      ...{ actor: workspace.place.actor, action: "question-edited", subject: suite.id, target: suite.name },
      ...{ text: question.question, detail: ["Before:", ...replaced].join("\n") },
    });
  return { suite, id: question.id, changed: true };
}
