import { type Command, InvalidArgumentError, Option } from "commander";
import { action, agent, among, amount, listed, model, several, wholeNumber } from "./arguments.js";

const LAST_VERDICTS = ["pass", "fail", "unjudged", "error", "flaky", "new"];
/** What a run was started with, and keeps when it is resumed. */
const FIXED = [
  "answers",
  "agent",
  "model",
  "db",
  "repeat",
  "id",
  "tag",
  "skipTag",
  "verdict",
  "unconfirmed",
  "changed",
];

/** 0.9, 90 and 90% are the same, and 1 is all. */
function share(text: string): number {
  const [, digits, sign] = /^(\d+\.?\d*|\.\d+)(%)?$/.exec(text.trim()) ?? [];
  const value = Number(digits) / (sign || Number(digits) > 1 ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a share such as 0.9, or a percentage such as 90%.");
}

function withOutcome(command: Command): Command {
  return command
    .optionsGroup("Gates and reports:")
    .option("--min-pass <RATE>", "exit with 1 only under this pass rate, such as 90%", share)
    .option("--baseline <RUN_OR_FILE>", 'exit with 1 only if a question broke since this run, "last" or JSON report')
    .option("--allow-noise", "with --baseline: only if the pass rate fell by more than noise")
    .option("--report <FILE>", "write a .json, .md, .html, .csv or JUnit .xml report (repeatable)", several)
    .option("--junit <FILE>", "write JUnit XML, under any name");
}

export function addRunCommands(program: Command): void {
  program
    .command("ask <QUESTION>")
    .description("ask one question, and diagnose it if it fails")
    .option("--expect <SQL>", "the expected query")
    .option("--show-context", "print the text that the agent saw")
    .addOption(agent())
    .addOption(model())
    .action(action(async () => (await import("./commands/ask.js")).ask));
  const run = program
    .command("run [SUITE]")
    .description("run a suite of questions, and diagnose each failure")
    .addOption(new Option("--answers <FILE>", "score SQL that was made elsewhere").conflicts("agent"))
    .option("--requests <FILE>", "ask nobody: write each question and its context as JSON Lines, for --answers later")
    .addOption(agent())
    .addOption(model())
    .option("--repeat <N>", "attempts per question", wholeNumber)
    .option("--changed", "ask only where the question, its expected answer, its context or the agent changed")
    .option("--agent-version <TEXT>", "names this build of your agent, for --changed")
    .addOption(new Option("--resume [RUN]", "finish a run that stopped (default: the last)").conflicts(FIXED))
    .optionsGroup("Which questions:")
    .option("--db <NAME>", "those with this db_id")
    .option("--id <IDS>", "those with one of these ids; commas part them, and * matches any text", listed)
    .option("--tag <TAGS>", "those with one of these tags", listed)
    .option("--skip-tag <TAGS>", "those with none of these tags", listed)
    .option(
      "--verdict <VERDICTS>",
      `those whose last verdict was one of these: ${LAST_VERDICTS.join(", ")}`,
      among(LAST_VERDICTS),
    )
    .option("--unconfirmed", "also those that a person has yet to confirm")
    .optionsGroup("Pace and budget:")
    .option("--concurrency <N>", "calls to the agent at a time", wholeNumber)
    .option("--calls-per-minute <N>", "the most calls a minute", amount(1))
    .option("--tokens-per-minute <N>", "the most tokens a minute", amount(1))
    .option("--budget <CALLS>", "stop, resumably, after this many calls", amount(0))
    .option("--token-budget <N>", "stop, resumably, before this many tokens", amount(0));
  withOutcome(run).action(action(async () => (await import("./commands/run.js")).run));
  const rescore = program
    .command("rescore [RUN]")
    .description("judge a run's answers again, without calling a model")
    .option("--suite <FILE>", "where the expected answers are (default: the run's own suite)");
  withOutcome(rescore).action(action(async () => (await import("./commands/rescore.js")).rescore));
  const report = program.command("report [RUN]").description("write reports of a stored run, or hold it against gates");
  withOutcome(report).action(action(async () => (await import("./commands/report.js")).report));
  program
    .command("compare [BEFORE] [AFTER]")
    .description("show what was fixed and broken between two runs or JSON reports (default: the last two)")
    .action(action(async () => (await import("./commands/compare.js")).compare));
  program
    .command("runs [RUN] [QUESTION_ID]")
    .description('list runs, or show one ("last" works), or one of its questions with its context')
    .action(action(async () => (await import("./commands/runs.js")).runs));

  const suite = program.command("suite").description("make a suite from logs, and check one");
  suite
    .command("check <SUITE>")
    .description("flag expected queries that fail, return nothing, cut a tie, sort oddly or read the clock")
    .option("--db <NAME>", "only the questions with this db_id")
    .action(action(async () => (await import("./commands/suite.js")).check));
  suite
    .command("import [LOG...]")
    .description("add a bot's logged questions, or the catalog's saved queries, to a suite")
    .option("--out <SUITE>", "the YAML file to make or add to", "suite.yaml")
    .option("--saved-queries", "take the catalog's saved queries")
    .option(
      "--field <NAME=PATH>",
      "where a log has its question, sql, feedback, correction, time or tags (repeatable)",
      several,
    )
    .option("--trust-feedback", "take a user's thumbs-up as confirmation")
    .action(action(async () => (await import("./commands/suite.js")).importLogs));
}
