import type { Workspace } from "../../app/project/workspace.js";
import { amendQuestion, type Confirmation, unconfirmedIn } from "../../app/suites/confirm-file.js";
import { openResults } from "../../app/suites/expected-results.js";
import { loadSuite, suiteOutput } from "../../app/suites/load-suite.js";
import { FieldError, RefusedError } from "../../core/errors.js";
import { renderUnconfirmed } from "../../reports/terminal/suite-report.js";
import type { Amendment } from "../../suites/amend-suite.js";
import { type Prompt, withPrompt } from "../prompt.js";
import type { Session } from "../session.js";

const CHOICES = ["confirm", "reword", "edit", "drop", "skip", "quit"] as const;

/** Shows each unconfirmed question with its query's result, and saves each decision as it is made. */
export async function confirmQuestions(session: Session, workspace: Workspace, path: string): Promise<Confirmation> {
  const queue = (await loadSuite(workspace, path, undefined)).questions.filter(({ unconfirmed }) => unconfirmed);
  const done = { confirm: [] as string[], drop: [] as string[] };
  if (queue.length === 0) return { confirmed: [], dropped: [], waiting: 0 };
  suiteOutput(workspace, path);
  const resultOf = await openResults(workspace);
  await withPrompt(session, async (prompt) => {
    for (let i = 0, question = queue[0]; question; question = queue[i]) {
      const expected = question.sql[0] === undefined ? undefined : await resultOf(question.sql[0]);
      const position = `${i + 1} of ${queue.length}`;
      session.show({ ...question, expected, position }, renderUnconfirmed);
      const choice = await choose(prompt);
      if (choice === "quit") return;
      try {
        const edited = choice === "skip" ? undefined : await amendQuestion(workspace, path, question, choice);
        if (choice === "confirm" || choice === "drop") done[choice].push(question.id);
        if (edited) queue[i] = edited;
        else i++;
      } catch (error) {
        if (!(error instanceof RefusedError || error instanceof FieldError)) throw error;
        session.say(error.message);
        if (error instanceof RefusedError) i++;
      }
    }
  });
  return { confirmed: done.confirm, dropped: done.drop, waiting: (await unconfirmedIn(workspace, path)).length };
}

async function choose(prompt: Prompt): Promise<Amendment | "skip" | "quit"> {
  for (;;) {
    const key = (await prompt("[c]onfirm, [r]eword, [e]dit the query, [d]rop, [s]kip or [q]uit?"))?.toLowerCase();
    const choice = key === undefined ? "quit" : CHOICES.find((word) => key === word || key === word[0]);
    if (choice === "reword") {
      const question = await prompt("The question:");
      if (question) return { question };
    } else if (choice === "edit") {
      const sql = await typedQuery(prompt);
      if (sql) return { sql };
    } else if (choice) return choice;
  }
}

/** A pasted query may have many lines, and none of them may be taken for a decision. */
async function typedQuery(prompt: Prompt): Promise<string> {
  const lines: string[] = [];
  let line = await prompt("The query, ending in a semicolon:");
  for (; line !== undefined && !line.endsWith(";"); line = await prompt(">")) lines.push(line);
  return line === undefined ? "" : [...lines, line.slice(0, -1)].join("\n").trim();
}
