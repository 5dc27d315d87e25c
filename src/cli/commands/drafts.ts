import { Option } from "commander";
import type { HealOptions } from "../../app/healing/heal-run.js";
import type { ProposeOptions } from "../../app/healing/propose.js";
import type { EditOptions } from "../../app/review/revise.js";
import { budget, model } from "../arguments.js";
import type { Cli } from "../command.js";

const outcome = () => import("../flows/proposal-outcome.js");
const revising = () => import("../../app/review/revise.js");

function withWords(command: Cli): Cli {
  return command
    .option("--text <TEXT>", "the words to add")
    .option("--replace", "the text stands in place of what is there")
    .addOption(new Option("--owner <NAME>", "one of the catalog's owners").conflicts(["text", "replace", "term"]))
    .addOption(budget());
}

export function addDrafts(program: Cli): void {
  withWords(program.add("propose <TABLE[.COLUMN]>", "start a proposal from your own words, and try it"))
    .option("--term <NAME>", "the text defines this glossary term")
    .option("--question <ID...>", "the questions that it should heal (default: the failed ones that read the target)")
    .option("--run <RUN>", "another run than the last")
    .inProject(async (session, workspace, target: string, flags: ProposeOptions & { question?: string[] }) => {
      const { propose } = await import("../../app/healing/propose.js");
      const draft = await propose(workspace, target, { ...flags, questions: flags.question });
      return (await outcome()).finishDraft(session, workspace, draft);
    });

  withWords(program.add("edit <ID>", "reword a proposal or answer its question, and try the result"))
    .option("--reason <TEXT>", "why; later drafts respect it")
    .inProject(async (session, workspace, id: string, flags: EditOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).edit(workspace, id, flags)),
    );

  program
    .add("redraft <ID>", "draft a stale or rejected proposal again")
    .addOption(model())
    .addOption(budget())
    .inProject(async (session, workspace, id: string, flags: HealOptions) =>
      (await outcome()).finishDraft(session, workspace, await (await revising()).redraft(workspace, id, flags)),
    );
}
