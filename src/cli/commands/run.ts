import { Option } from "commander";
import type { Workspace } from "../../app/project/workspace.js";
import type { RunOptions } from "../../app/runs/run-suite.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { shellWord } from "../../io/command.js";
import type { LastVerdict } from "../../runs/execute/selection.js";
import { agent, among, amount, asTyped, flagOf, listed, model, wholeNumber, withOutcome } from "../arguments.js";
import type { Cli } from "../command.js";
import type { OutcomeFlags } from "../flows/run-outcome.js";
import { stopOnSignal } from "../interrupt.js";
import type { Session } from "../session.js";

const LAST_VERDICTS = ["pass", "fail", "unjudged", "error", "flaky", "new"];
/** All that `--requests` goes with. Any other flag of `run` is refused, so that none is dropped in silence. */
const SELECTION = ["db", "id", "tag", "skipTag", "verdict", "unconfirmed"] as const;
/** What a run was started with, and keeps when it is resumed. */
const FIXED = ["answers", "agent", "model", "repeat", "changed", ...SELECTION];

interface RunFlags extends OutcomeFlags, Omit<RunOptions, "budget"> {
  readonly requests?: string;
  readonly resume?: string | true;
  readonly id?: readonly string[];
  readonly tag?: readonly string[];
  readonly skipTag?: readonly string[];
  readonly verdict?: readonly LastVerdict[];
  readonly callsPerMinute?: number;
  readonly tokensPerMinute?: number;
  readonly budget?: number;
  readonly tokenBudget?: number;
}
type AskFlags = RunOptions & { after?: string; expect?: string; showContext?: boolean };

export function addRun(program: Cli): void {
  program
    .add("ask", "ask one question, and diagnose it if it fails")
    .argument("<QUESTION>", "the question, in quotes")
    .option("--expect <SQL>", "judge the answer against the result of this query")
    .option(
      "--after <RUN>",
      'go on from the answer in this run, or in "last"; if the agent asked back, QUESTION is your reply',
    )
    .option("--show-context", "print the text that the agent saw")
    .addOption(agent())
    .addOption(model())
    .inProject(async (session, workspace, question: string, flags: AskFlags) => {
      const { ask, whyNotGoOn } = await import("../../app/runs/ask.js");
      const { leftAsking } = await import("../../agent/ask-back.js");
      const { resultDetail } = await import("../../app/runs/results.js");
      const { renderResult } = await import("../../reports/terminal/result-report.js");
      const run = await ask(workspace, question, flags.expect, flags);
      const detail = await resultDetail(workspace, run, run.results[0]?.id ?? "");
      session.finish(detail, (shown, layout) => renderResult(shown, layout, flags.showContext ?? false));
      if (!whyNotGoOn({ record: run, result: detail })) {
        const [purpose, text] =
          leftAsking(detail) === undefined ? ["Go on from it", "QUESTION"] : ["Reply to it", "REPLY"];
        session.next(purpose, `ask ${text} --after ${run.id}`);
      }
      return (await import("../flows/run-outcome.js")).finishRun(session, run);
    });

  const run = program
    .add("run", "run a suite of questions, and diagnose each failure")
    .argument("[SUITE]", "the file of questions; leave it out with --resume")
    .addOption(new Option("--answers <FILE>", "score SQL that was made elsewhere").conflicts("agent"))
    .option(
      "--requests <FILE>",
      "write each question and its context as JSON Lines, and ask nobody; score the replies with --answers",
    )
    .addOption(agent())
    .addOption(model())
    .option("--repeat <N>", "ask each question this many times", wholeNumber)
    .option("--changed", "ask only where the question, its expected answer, its context or the agent changed")
    .option("--agent-version <TEXT>", "name this build of your agent, for --changed")
    .addOption(new Option("--resume [RUN]", "finish a run that stopped (default: the last)").conflicts(FIXED))
    .optionsGroup("Which questions:")
    .option("--db <NAME>", "take questions with this db_id")
    .option("--id <IDS>", "take questions with one of these ids; commas separate them, and * matches any text", listed)
    .option("--tag <TAGS>", "take questions with one of these tags", listed)
    .option("--skip-tag <TAGS>", "take questions with none of these tags", listed)
    .option(
      "--verdict <VERDICTS>",
      `take questions whose last verdict was one of these: ${LAST_VERDICTS.join(", ")}`,
      among(LAST_VERDICTS),
    )
    .option("--unconfirmed", "also take questions that a person has yet to confirm")
    .optionsGroup("Pace and budget:")
    .option("--concurrency <N>", "make this many calls to the agent at a time", wholeNumber)
    .option("--calls-per-minute <N>", "make at most this many calls a minute", amount(1))
    .option("--tokens-per-minute <N>", "use at most this many tokens a minute", amount(1))
    .option("--budget <CALLS>", "stop after this many calls; --resume goes on", amount(0))
    .option("--token-budget <N>", "stop before using this many tokens; --resume goes on", amount(0));
  withOutcome(run).runs((session, suite: string | undefined, { requests, ...flags }: RunFlags) =>
    requests === undefined
      ? session.withWorkspace((workspace) =>
          stopOnSignal(session, (signal) => runOrResume(session, workspace, session.path(suite), { ...flags, signal })),
        )
      : writeOut(session, suite, requests, flags),
  );
}

function selectionOf({ db, id, tag, skipTag, verdict, unconfirmed }: RunFlags) {
  return { db, ids: id, tags: tag, skipTags: skipTag, verdicts: verdict, unconfirmed };
}

async function runOrResume(session: Session, workspace: Workspace, path: string | undefined, flags: RunFlags) {
  // The query process starts while the rest loads. If it cannot, that shows where it is first needed.
  workspace.warehouse().catch(() => {});
  const { resumeRun, runSuite } = await import("../../app/runs/run-suite.js");
  const { prepareOutcome } = await import("../flows/run-outcome.js");
  const { resume } = flags;
  const options: RunOptions = {
    ...flags,
    ...selectionOf(flags),
    ...session.listeners("Running"),
    answers: session.path(flags.answers),
    perMinute: { calls: flags.callsPerMinute, tokens: flags.tokensPerMinute },
    budget: { calls: flags.budget, tokens: flags.tokenBudget },
  };
  if (resume === undefined) {
    if (path === undefined) throw new InputError("usage", "Name a suite to run, or give --resume.");
    const conclude = await prepareOutcome(session, workspace, flags, { suite: path, inputs: [options.answers] });
    return conclude(await runSuite(workspace, path, options));
  }
  const [latest] = resume === true && path !== undefined ? await workspace.runs.ofSuite(path, 1) : [];
  const record = latest ?? (await workspace.runs.record(resume === true || resume === "last" ? undefined : resume));
  const step = { command: "runs", sentence: "Give --resume the id from {}." };
  if (path !== undefined && path !== record.suite)
    throw new InputError("usage", `${record.id} is not a run of ${path}.`, step);
  const conclude = await prepareOutcome(session, workspace, flags, { suite: record.suite, record });
  return conclude(await resumeRun(workspace, record.id, options));
}

async function writeOut(session: Session, suite: string | undefined, file: string, flags: RunFlags): Promise<void> {
  const useless = Object.keys(flags).filter((name) => !SELECTION.some((known) => known === name));
  if (useless.length > 0)
    throw new InputError(
      "usage",
      `--requests only writes the questions out: nobody is asked, and nothing is judged. Take out ${list(useless.map(flagOf))}. Gates and reports go with the later run that has --answers.`,
    );
  if (suite === undefined) throw new InputError("usage", "Name a suite: metamend run SUITE --requests FILE.");
  const { writeRequests } = await import("../../app/runs/requests.js");
  const options = { ...selectionOf(flags), ...session.listeners("Writing") };
  const written = await session.withWorkspace((own) =>
    writeRequests(own, session.path(suite), session.path(file), options),
  );
  // Without the same selection, the questions that were left out would count as unanswered.
  const selection = SELECTION.map((name) => asTyped(name, flags[name])).join("");
  const scoring = `run ${shellWord(suite)} --answers ANSWERS.jsonl${selection}`;
  session.finish({ ...written, next: session.command(scoring) }, ({ path, requests, tokens }, layout) =>
    layout.paragraph(
      `Wrote ${count(requests, "request")}, of about ${count(tokens, "token")} in all, to ${path}. Nobody was asked, and no run was stored.`,
    ),
  );
  session.next('Add each line\'s "sql", then score them', scoring);
}
