import { type Command, Option } from "commander";
import { action, budget, model, several, wholeNumber } from "./arguments.js";
import { addIncidentCommands } from "./incident-commands.js";

export function addReviewCommands(program: Command): void {
  program
    .command("heal")
    .description("draft and try proposals for the last run's gaps")
    .option("--run <RUN>", "another run than the last")
    .addOption(model())
    .addOption(budget())
    .action(action(async () => (await import("./commands/heal.js")).heal));
  program
    .command("impact <FILE>")
    .description("review a migration: what it will hit, who must act, and a safer order")
    .option("--platform <NAME>", "where a table's name fits several datasets, the one on this platform")
    .addOption(
      new Option("--dialect <NAME>", "the migration's (default: the warehouse's)").choices([
        "postgres",
        "mysql",
        "sqlite",
        "duckdb",
        "snowflake",
      ]),
    )
    .option("--hops <N>", "how far to follow lineage (default: impact.hops)", wholeNumber)
    .option("--suite <FILE>", "a suite to check, beside those that were run here (repeatable)", several)
    .addOption(
      new Option("--fail-on <LEVEL>", "exit with 1 at this risk or above").choices([
        "low",
        "medium",
        "high",
        "critical",
      ]),
    )
    .option("--out <DIR>", "write the review, its manifest, a plan and dbt tests there")
    .option("--report <FILE>", "write the review as .md or .json (repeatable)", several)
    .addOption(model())
    .action(action(async () => (await import("./commands/impact.js")).impact));
  addIncidentCommands(program);
  addDraftCommands(program);
  program
    .command("proposals [ID]")
    .description("list the proposals, or show one")
    .action(action(async () => (await import("./commands/proposals.js")).proposals));
  program
    .command("review")
    .description("walk through the pending proposals")
    .action(action(async () => (await import("./commands/review.js")).review));
  program
    .command("approve <ID>")
    .description("write a proposal, read it back and rerun its questions")
    .option("--digest <SHA256>", "refuse unless this is the proposal's digest")
    .action(action(async () => (await import("./commands/approve.js")).approve));
  program
    .command("reject <ID>")
    .description("turn a proposal down")
    .requiredOption("--reason <TEXT>", "why; later drafts respect it")
    .option("--wording <TEXT>", "what the next draft should say")
    .action(action(async () => (await import("./commands/reject.js")).reject));
  program
    .command("prove <ID>")
    .description("rerun an applied proposal's questions")
    .action(action(async () => (await import("./commands/prove.js")).prove));
  program
    .command("revert <ID>")
    .description("take an applied proposal back")
    .option("--reason <TEXT>", "why; later drafts respect it")
    .action(action(async () => (await import("./commands/revert.js")).revert));
  addMemoryCommands(
    program.command("memory").description("list, search, edit and retire what was learned from reviewers"),
  );
  program
    .command("audit [ID]")
    .description("show who did what and when, newest first")
    .option("--limit <N>", "how many", wholeNumber, 50)
    .action(action(async () => (await import("./commands/audit.js")).audit));
}

function addDraftCommands(program: Command): void {
  const load = () => import("./commands/propose.js");
  const withWords = (command: Command): Command =>
    command
      .option("--text <TEXT>", "the words to add")
      .option("--replace", "the text stands in place of what is there")
      .addOption(new Option("--owner <NAME>", "one of the catalog's owners").conflicts(["text", "replace", "term"]))
      .addOption(budget());
  withWords(program.command("propose <TABLE[.COLUMN]>"))
    .description("start a proposal from your own words, and try it")
    .option("--term <NAME>", "the text defines this glossary term")
    .option("--question <ID...>", "the questions that it should heal (default: the failed ones that read the target)")
    .option("--run <RUN>", "another run than the last")
    .action(action(async () => (await load()).propose));
  withWords(program.command("edit <ID>"))
    .description("reword a proposal or answer its question, and try the result")
    .option("--reason <TEXT>", "why; later drafts respect it")
    .action(action(async () => (await load()).edit));
  program
    .command("redraft <ID>")
    .description("draft a stale or rejected proposal again")
    .addOption(model())
    .addOption(budget())
    .action(action(async () => (await load()).redraft));
}

function addMemoryCommands(memory: Command): void {
  const load = () => import("./commands/memory.js");
  memory
    .command("list [WORDS...]", { isDefault: true })
    .alias("search")
    .description("the entries, or those with these words, and how each rule's drafts have fared")
    .option("--all", "retired entries too")
    .action(action(async () => (await load()).list));
  memory
    .command("edit <ID>")
    .description("change an entry")
    .option("--reason <TEXT>", "its reason")
    .option("--wording <TEXT>", "what the next draft should say")
    .action(action(async () => (await load()).edit));
  const changes = {
    retire: "stop an entry from shaping drafts",
    promote: "make an entry a standing rule for every draft",
    restore: "make a retired entry or a standing rule an ordinary entry again",
  };
  for (const name of ["retire", "promote", "restore"] as const)
    memory
      .command(`${name} <ID>`)
      .description(changes[name])
      .action(action(async () => (await load())[name]));
}
