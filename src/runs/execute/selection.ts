import { InputError } from "../../core/errors.js";
import { count, likelyMeant, list } from "../../core/prose.js";
import { matchesAny } from "../../core/scope.js";
import { counted, type Verdict } from "../../judge/verdict.js";
import { conversationOf, threaded, turnsTo } from "../../suites/conversations/threads.js";
import { pairQuestions } from "../../suites/identity.js";
import type { Question } from "../../suites/question.js";
import type { StoredRuns } from "../stored/stored-runs.js";

/** How many runs of a suite are searched for a question's last verdict. */
const RUNS_SEARCHED = 20;

/** `new`: no earlier run has the question. */
export type LastVerdict = Verdict | "flaky" | "new";

/** A question must fit each filter that is given, and any one of its values. Ids and tags may have `*` in them. */
export interface Selection {
  readonly ids?: readonly string[] | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly skipTags?: readonly string[] | undefined;
  readonly verdicts?: readonly LastVerdict[] | undefined;
  /** Also the questions that a person has yet to confirm. */
  readonly unconfirmed?: boolean | undefined;
}

export interface Selected {
  readonly questions: readonly Question[];
  readonly filtered: boolean;
  readonly notes: readonly string[];
}

export async function selectQuestions(
  given: readonly Question[],
  selection: Selection,
  suite: string,
  runs: StoredRuns,
): Promise<Selected> {
  const all = threaded(given);
  const { ids = [], tags = [], skipTags = [], verdicts = [] } = selection;
  const known = { ids: all.map(({ id }) => id), tags: all.flatMap((question) => question.tags) };
  refuseUnknown("id", ids, known.ids);
  refuseUnknown("tag", tags, known.tags);
  const last = verdicts.length > 0 ? await lastVerdicts(all, suite, runs) : undefined;
  const isSkipped = (question: Question): boolean => turnsTo(question).some((turn) => fits(skipTags, turn.tags));
  const chosen = all.filter(
    (question) =>
      (ids.length === 0 || fits(ids, [question.id])) &&
      (tags.length === 0 || fits(tags, question.tags)) &&
      !isSkipped(question) &&
      (!last || (last.get(question) ?? ["new"]).some((verdict) => verdicts.includes(verdict))),
  );
  const conversations = new Set(chosen.map(conversationOf));
  const fitting = all.filter((question) => conversations.has(conversationOf(question)) && !isSkipped(question));
  if (fitting.length === 0) {
    const had = verdicts.length > 0 ? ` and last had the verdict ${list(verdicts, "or")}` : "";
    throw new InputError("nothing_to_run", `No question fits the filters${had}.`);
  }
  const questions = fitting.filter(({ unconfirmed }) => selection.unconfirmed || unconfirmed === null);
  const waiting = count(fitting.length - questions.length, "question");
  if (questions.length === 0) {
    throw new InputError("nothing_to_run", `A person has yet to confirm the ${waiting}.`, {
      command: "suite confirm SUITE",
      sentence: "{} goes through them, and --unconfirmed scores them as they are.",
    });
  }
  return {
    questions,
    filtered: fitting.length < all.length,
    notes: [
      ...(fitting.length > chosen.length
        ? [`Added ${count(fitting.length - chosen.length, "turn")}, since a conversation is run as a whole.`]
        : []),
      ...(questions.length < fitting.length ? [`Left out ${waiting} that a person has yet to confirm.`] : []),
      ...skipTags.flatMap((tag) => (fits([tag], known.tags) ? [] : `No question has the tag "${tag}" to skip.`)),
    ],
  };
}

function fits(patterns: readonly string[], names: readonly string[]): boolean {
  return patterns.some((pattern) =>
    pattern.includes("*") ? names.some((name) => matchesAny([pattern], name)) : names.includes(pattern),
  );
}

/** A misspelt filter would run fewer questions in silence. */
function refuseUnknown(what: string, patterns: readonly string[], names: readonly string[]): void {
  const unknown = patterns.find((pattern) => !fits([pattern], names));
  if (unknown === undefined) return;
  const meant = likelyMeant(unknown, names);
  const hint = meant ? ` Did you mean "${meant}"?` : "";
  throw new InputError("nothing_to_run", `No question has the ${what} "${unknown}".${hint}`);
}

/** From the latest run of the suite that has each question, since that run may itself have been filtered. */
async function lastVerdicts(
  all: readonly Question[],
  suite: string,
  runs: StoredRuns,
): Promise<Map<Question, LastVerdict[]>> {
  const found = new Map<Question, LastVerdict[]>();
  for (const { id, filtered } of await runs.ofSuite(suite, RUNS_SEARCHED)) {
    for (const [question, result] of pairQuestions((await runs.load(id)).results, all, true))
      if (!found.has(question)) found.set(question, result.flaky ? [counted(result), "flaky"] : [counted(result)]);
    if (found.size === all.length || (!filtered && found.size > 0)) break;
  }
  return found;
}
