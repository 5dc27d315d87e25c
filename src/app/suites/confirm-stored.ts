import { InputError } from "../../core/errors.js";
import { audit } from "../../store/audit.js";
import { requireRevision } from "../../store/revision.js";
import { DeletedSuites } from "../../suites/deleted-suites.js";
import type { Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import type { Workspace } from "../project/workspace.js";
import { questionRevision } from "./question-changes.js";

/** A person's word on an unconfirmed question of a stored suite. `revision` is of the question that they saw. */
export interface Decision {
  readonly id: string;
  readonly revision: string | undefined;
  readonly decision: "confirm" | "drop";
}

/** In the suite's order, beginning at the question `from` and going round. */
export async function waitingIn({ store }: Workspace, suite: StoredSuite, from?: string): Promise<Question[]> {
  const all = await new StoredSuites(store).questions(suite);
  const start = Math.max(
    0,
    all.findIndex(({ id }) => id === from),
  );
  return [...all.slice(start), ...all.slice(0, start)].filter(({ unconfirmed }) => unconfirmed !== null);
}

/** Makes all of them or none. Gives the ids by which the dropped questions can be restored. */
export function decideStored(
  workspace: Workspace,
  suite: StoredSuite,
  decisions: readonly Decision[],
): Promise<string[]> {
  const { actor } = workspace.place;
  return workspace.store.transaction(async (store) => {
    const [shelf, deleted]: [StoredSuites, string[]] = [new StoredSuites(store), []];
    // Dropping a turn takes the later ones with it, so all are looked for first, and the drops come last.
    for (const { id } of decisions) await shelf.question(suite, id);
    const ordered = decisions.toSorted((a, b) => Number(a.decision === "drop") - Number(b.decision === "drop"));
    for (const { id, revision, decision } of ordered) {
      const question = await shelf.find(suite, id);
      if (!question) continue;
      if (question.unconfirmed === null && decision === "drop")
        throw new InputError("usage", `"${question.question}" has been confirmed, so it is not dropped.`);
      if (question.unconfirmed === null) continue;
      const problem = `"${question.question}" has changed since you saw it, so nothing was decided. Look at it again.`;
      requireRevision(revision, questionRevision(question), problem);
      if (decision === "drop") deleted.push((await new DeletedSuites(store).deleteQuestion(suite, id, actor)) ?? "");
      else {
        await shelf.save(suite, { ...question, unconfirmed: null });
        const about = { subject: suite.id, target: suite.name, text: question.question };
        await audit(store, { ...about, actor, action: "question-edited", detail: "It was confirmed." });
      }
    }
    return deleted;
  });
}
