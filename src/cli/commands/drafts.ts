import { InvalidArgumentError, Option } from "commander";
import type { HealOptions } from "../../app/healing/heal-run.js";
import type { ProposeOptions } from "../../app/healing/propose.js";
import type { EditOptions } from "../../app/review/revise.js";
import type { GivenAnswer } from "../../healing/patcher/read-answer.js";
import { budget, model, PROPOSAL_ID } from "../arguments.js";
import type { Cli } from "../command.js";

const outcome = () => import("../flows/proposal-outcome.js");
const revising = () => import("../../app/review/revise.js");

function withWords(command: Cli): Cli {
  return command
    .option("--text <TEXT>", "add these words, or put them in place of a stale sentence")
    .option("--replace", "replace the whole text, and do not add to it")
    .addOption(
      new Option("--owner <NAME>", "name one of the catalog's owners, in place of a text").conflicts([
        "text",
        "replace",
        "term",
      ]),
    )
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
  withWords(
    program
      .add("propose", "start a proposal from your own words, and try it")
      .argument("<TABLE[.COLUMN]>", "the table or column that the words are about"),
  )
    .option("--term <NAME>", "use the text as the definition of this glossary term")
    .option("--question <ID...>", "the questions that it should heal (default: the failed ones that read the target)")
    .option("--run <RUN>", "take the questions from this run (default: the last)")
    .inReview(async (session, workspace, target: string, flags: ProposeOptions & { question?: string[] }) => {
      const { propose } = await import("../../app/healing/propose.js");
      const draft = await propose(workspace, target, { ...flags, questions: flags.question });
      return (await outcome()).finishDraft(session, workspace, draft);
    });

  withWords(
    program.add("edit", "reword a proposal or answer its question, and try the result").argument("<ID>", PROPOSAL_ID),
  )
    .option("--reason <TEXT>", "say why, so that later drafts respect it")
    .inReview(async (session, workspace, id: string, flags: EditOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).edit(workspace, id, flags)),
    );

  program
    .add("answer", "fill in the form of a proposal's question, and try the result")
    .argument("<ID>", PROPOSAL_ID)
    .option("--box <NAME=TEXT...>", "fill in a box, such as 7=refunded; proposals ID names the boxes", addBox)
    .option("--text <TEXT>", "answer in your own words, with the boxes or without them")
    .option("--owner <NAME>", "name one of the catalog's owners, if the question asks for one")
    .addOption(budget())
    .inReview(async (session, workspace, id: string, flags: AnswerFlags) => {
      const { answerAndTry } = await import("../../app/review/answer.js");
      const answered = await answerAndTry(workspace, id, { ...flags, boxes: flags.box }, flags.budget);
      return (await outcome()).finishDraft(session, workspace, answered);
    });

  program
    .add("redraft", "draft a stale, rejected or reverted proposal again, or run a missing trial")
    .argument("<ID>", PROPOSAL_ID)
    .addOption(model())
    .addOption(budget())
    .inReview(async (session, workspace, id: string, flags: HealOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).redraft(workspace, id, flags)),
    );
}
