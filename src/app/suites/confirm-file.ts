import { isDeepStrictEqual } from "node:util";
import { InputError, RefusedError } from "../../core/errors.js";
import { likelyMeant } from "../../core/prose.js";
import { type Amendment, amendSuite } from "../../suites/amend-suite.js";
import { turnsFrom } from "../../suites/conversations/threads.js";
import type { Question } from "../../suites/question.js";
import type { Workspace } from "../project/workspace.js";
import { requireQuery } from "./expected-query.js";
import { loadSuite, suiteOutput, suiteToExtend } from "./load-suite.js";

// A person's decisions on the questions that wait in a suite's file.

export interface Confirmation {
  /** Ids. */
  readonly confirmed: readonly string[];
  readonly dropped: readonly string[];
  /** How many questions are still unconfirmed. */
  readonly waiting: number;
}

export async function unconfirmedIn(workspace: Workspace, path: string): Promise<Question[]> {
  return (await suiteToExtend(workspace, path)).existing.filter(({ unconfirmed }) => unconfirmed !== null);
}

/** Changes the question that was shown, unless someone has changed it since. Gives it as it is then, if it still waits. */
export async function amendQuestion(
  workspace: Workspace,
  path: string,
  shown: Question,
  amendment: Amendment,
): Promise<Question | undefined> {
  if (typeof amendment === "object" && "sql" in amendment) requireQuery(workspace, "sql", amendment.sql);
  const write = suiteOutput(workspace, path);
  const { text, existing } = await suiteToExtend(workspace, path);
  // An id that the file does not give is a place in it, which changes when an earlier question is dropped.
  const isShown = (own: Question): boolean => isDeepStrictEqual({ ...own, id: shown.id }, shown);
  const place = existing.indexOf(
    existing.find((own) => own.id === shown.id && isShown(own)) ?? existing.find(isShown) ?? shown,
  );
  if (place < 0)
    throw new RefusedError(
      "question_changed",
      `"${shown.id}" has changed in ${path} meanwhile, so it is left as it is.`,
    );
  if (amendment === "drop") requireLast(existing[place] ?? shown, existing, path);
  const amended = amendSuite(text, place, shown, amendment);
  if (amended === undefined)
    throw new RefusedError("question_shared", `"${shown.id}" takes that field from elsewhere. Change it in ${path}.`);
  write(amended);
  return typeof amendment === "object" ? (await loadSuite(workspace, path, undefined)).questions[place] : undefined;
}

function requireLast({ id }: Question, others: readonly Question[], path: string): void {
  const next = others.find(({ follows }) => follows === id);
  if (next)
    throw new RefusedError(
      "question_followed",
      `"${next.id}" follows "${id}", so that is not dropped. Drop the later turn first, or change it in ${path}.`,
    );
}

/** Nothing is changed unless the suite has every id. Only an unconfirmed question is dropped. */
export async function decideOn(
  workspace: Workspace,
  path: string,
  ids: readonly string[],
  decision: "confirm" | "drop",
): Promise<Confirmation> {
  const { questions } = await loadSuite(workspace, path, undefined);
  const chosen = [...new Set(ids)].flatMap((id) => {
    const found = questions.find((own) => own.id === id);
    const meant = found
      ? undefined
      : likelyMeant(
          id,
          questions.map((own) => own.id),
        );
    if (!found)
      throw new InputError(
        "question_not_found",
        `${path} has no question "${id}".${meant ? ` Did you mean "${meant}"?` : ""}`,
      );
    if (found.unconfirmed === null && decision === "drop")
      throw new InputError(
        "usage",
        `"${id}" is confirmed, so it is not dropped. To delete it, take it out of ${path}.`,
      );
    return found.unconfirmed === null ? [] : found;
  });
  const staying = questions.filter((own) => !chosen.includes(own));
  if (decision === "drop") for (const question of chosen) requireLast(question, staying, path);
  const lastFirst = chosen.map((question) => ({ question, later: turnsFrom(question.id, chosen).length }));
  for (const { question } of lastFirst.sort((a, b) => a.later - b.later))
    await amendQuestion(workspace, path, question, decision);
  const done = chosen.map(({ id }) => id);
  const [confirmed, dropped] = decision === "confirm" ? [done, []] : [[], done];
  return { confirmed, dropped, waiting: (await unconfirmedIn(workspace, path)).length };
}
