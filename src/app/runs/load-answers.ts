import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import { fileError } from "../../io/files/file-error.js";
import type { RunRecord } from "../../runs/run.js";
import type { StoredRuns } from "../../runs/stored/stored-runs.js";
import { pairQuestions } from "../../suites/identity.js";
import type { Question } from "../../suites/question.js";
import { type Answers, NAME_THE_QUESTIONS, readAnswers } from "../../suites/read-answers.js";
import type { Suite } from "../../suites/read-suite.js";
import type { Settings } from "../project/settings.js";

/** How many runs of a suite are searched for the last use of an answers file. */
const RUNS_SEARCHED = 50;

/** An answer that only has a number cannot say what it was made for. The last run of the same two files can. */
export async function loadAnswers(
  runs: StoredRuns,
  limits: Settings["limits"],
  path: string,
  suitePath: string,
  suite: Suite,
): Promise<Answers> {
  const answers = await readAnswers(path, suite, limits);
  const earlier = answers.byCounter.size > 0 ? await runs.ofSuite(suitePath, RUNS_SEARCHED) : [];
  const last = earlier.find(
    ({ source, rescores }) => source.kind === "answers" && source.path === path && rescores === null,
  );
  if (!last) return answers;
  const passedOn = idsPassedOn(await runs.questions(last.id), suite);
  const doubtful = (await runs.load(last.id)).results.filter(
    ({ id, sql }) => sql !== null && passedOn.has(id) && answers.byCounter.has(id),
  );
  const stale = doubtful.filter(({ id, sql }) => answers.sql.get(id)?.trim() === sql?.trim());
  // Where most have changed, the answers were made again, and the rest are alike by chance.
  if (!stale[0] || stale.length * 2 < doubtful.length) return answers;
  const problem = `in ${last.id}, "${stale[0].id}" answered "${stale[0].question}". That id is now another question's, and its answer is the same.`;
  throw fileError(path, null, `${problem} ${NAME_THE_QUESTIONS}`);
}

/** For a run that goes on. It has its own copy of the questions, and the file may since have followed the suite. */
export async function reloadAnswers(
  run: RunRecord,
  questions: readonly Question[],
  limits: Settings["limits"],
  path: string,
  loadSuite: (path: string) => Promise<Suite>,
): Promise<Answers> {
  const read = (db: string | undefined): Promise<Answers> =>
    readAnswers(path, { questions, listed: questions, unnamed: new Set(), db, isPart: true }, limits);
  const first = await read(run.db ?? undefined);
  // A suite of one database is run with no `--db`, so only its file says which that is.
  const lacksDb = first.namesDb && run.db === null;
  if ((first.byCounter.size === 0 && !lacksDb) || run.suite === null || !existsSync(run.suite)) return first;
  const today = await loadSuite(run.suite);
  const answers = lacksDb ? await read(today.db) : first;
  const id = [...idsPassedOn(questions, today)].find((one) => answers.byCounter.has(one));
  if (id === undefined) return answers;
  const problem = `Since ${run.id} began, "${id}" has passed to another question of ${run.suite}`;
  throw new InputError("invalid_file", `${problem}, so ${path} may answer either. Start a new run.`);
}

/** The earlier ids that no longer stand for their question. One that was only reworded keeps its own. */
function idsPassedOn(earlier: readonly Question[], { listed, unnamed }: Suite): Set<string> {
  const twins = pairQuestions(earlier, listed);
  const kept = new Set(twins.values());
  const byId = new Map(listed.map((question) => [question.id, question]));
  const expected = ({ sql, rows, unanswerable }: Question): unknown => [sql, rows, unanswerable];
  const hasPassed = (old: Question): boolean => {
    const now = byId.get(old.id);
    if (now && twins.get(now)?.question === old.question) return false;
    if (kept.has(old) || (now && twins.has(now))) return true;
    return now !== undefined && unnamed.has(now.id) && !isDeepStrictEqual(expected(old), expected(now));
  };
  return new Set(earlier.filter(hasPassed).map(({ id }) => id));
}
