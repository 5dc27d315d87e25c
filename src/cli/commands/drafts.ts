import { InvalidArgumentError, Option } from "commander";
import type { HealOptions } from "../../app/healing/heal-run.js";
import type { ProposeOptions } from "../../app/healing/propose.js";
import type { EditOptions } from "../../app/review/revise.js";
import type { GivenAnswer } from "../../healing/patcher/read-answer.js";
import { budget, model } from "../arguments.js";
import type { Cli } from "../command.js";

const outcome = () => import("../flows/proposal-outcome.js");
const revising = () => import("../../app/review/revise.js");

function withWords(command: Cli): Cli {
  return command
    .option("--text <TEXT>", "the words to add, or those for a stale sentence's place")
    .option("--replace", "the text stands in place of what is there")
    .addOption(new Option("--owner <NAME>", "one of the catalog's owners").conflicts(["text", "replace", "term"]))
    .addOption(budget());
}

function addBox(text: string, boxes: Readonly<Record<string, string>> = {}): Record<string, string> {
  // A code may itself be an equals sign.
  const at = text.indexOf("=", text.startsWith("==") ? 1 : 0);
  if (at < 0) throw new InvalidArgumentError("Give the box's name, an equals sign and the answer, as in 7=refunded.");
  return { ...boxes, [text.slice(0, at)]: text.slice(at + 1) };
}

type AnswerFlags = Omit<GivenAnswer, "boxes"> & { box?: GivenAnswer["boxes"]; budget?: number };

export function addDrafts(program: Cli): void {
  withWords(program.add("propose <TABLE[.COLUMN]>", "start a proposal from your own words, and try it"))
    .option("--term <NAME>", "the text defines this glossary term")
    .option("--question <ID...>", "the questions that it should heal (default: the failed ones that read the target)")
    .option("--run <RUN>", "another run than the last")
    .inReview(async (session, workspace, target: string, flags: ProposeOptions & { question?: string[] }) => {
      const { propose } = await import("../../app/healing/propose.js");
      const draft = await propose(workspace, target, { ...flags, questions: flags.question });
      return (await outcome()).finishDraft(session, workspace, draft);
    });

  withWords(program.add("edit <ID>", "reword a proposal or answer its question, and try the result"))
    .option("--reason <TEXT>", "why; later drafts respect it")
    .inReview(async (session, workspace, id: string, flags: EditOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).edit(workspace, id, flags)),
    );

  program
    .add("answer <ID>", "fill in the form of a proposal's question, and try the result")
    .option("--box <NAME=TEXT...>", "what goes in one of its boxes, such as 7=refunded", addBox)
    .option("--text <TEXT>", "your own words, beside the boxes or in their place")
    .option("--owner <NAME>", "one of the catalog's owners, where it asks for one")
    .addOption(budget())
    .inReview(async (session, workspace, id: string, flags: AnswerFlags) => {
      const { answerAndTry } = await import("../../app/review/answer.js");
      const answered = await answerAndTry(workspace, id, { ...flags, boxes: flags.box }, flags.budget);
      return (await outcome()).finishDraft(session, workspace, answered);
    });

  program
    .add("redraft <ID>", "draft a stale or rejected proposal again")
    .addOption(model())
    .addOption(budget())
    .inReview(async (session, workspace, id: string, flags: HealOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).redraft(workspace, id, flags)),
    );
}
