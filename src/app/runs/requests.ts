import { extname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { AgentInput } from "../../agent/outside-agent.js";
import { ContextBuilder } from "../../catalog/context/context.js";
import { unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { estimateTokens } from "../../core/usage.js";
import { fileError } from "../../io/files/file-error.js";
import { LARGEST } from "../../io/files/text-file.js";
import { REQUESTS } from "../../reports/output-kinds.js";
import type { Attendance } from "../../runs/execute/execute-run.js";
import { type Selection, selectQuestions } from "../../runs/execute/selection.js";
import { turnsTo } from "../../suites/conversations/threads.js";
import type { Question } from "../../suites/question.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import { Outputs } from "../project/outputs.js";
import { noWarehouse, type Workspace } from "../project/workspace.js";
import { loadSuite } from "../suites/load-suite.js";

/** The names under which the same lines, with their SQL, are read as answers. */
const EXTENSIONS = [".jsonl", ".ndjson", ".json"];
const MEGABYTE = 2 ** 20;

export interface RequestsOptions extends Selection, Omit<Attendance, "role"> {
  readonly db?: string | undefined;
}

export interface WrittenRequests {
  readonly path: string;
  readonly suite: string;
  readonly requests: number;
  readonly dialect: Dialect;
  /** An estimate, of the questions and their contexts. */
  readonly tokens: number;
  readonly bytes: number;
}

/** Writes what a run would ask its agent, one line for each question. It opens no agent and no warehouse, and stores no run. */
export async function writeRequests(
  workspace: Workspace,
  suite: string,
  path: string,
  options: RequestsOptions = {},
): Promise<WrittenRequests> {
  const { settings, runs } = workspace;
  if (!EXTENSIONS.includes(extname(path).toLowerCase()))
    throw fileError(path, null, `requests are JSON Lines, so the name must end in ${list(EXTENSIONS, "or")}.`, "usage");
  // Without one the dialect would be a guess, and the answers could not be judged.
  if (settings.warehouse === undefined) throw noWarehouse();
  const loaded = await loadSuite(workspace, suite, options.db);
  const { questions, notes } = await selectQuestions(loaded.questions, options, suite, runs);
  for (const note of [...loaded.notes, ...notes]) options.onNote?.(note);
  const outputs = new Outputs(workspace, [suite]);
  const target = { path, kind: REQUESTS };
  outputs.check([target]);

  const { dialect } = workspace;
  const contexts = new ContextBuilder(await readFilledCatalog(workspace), settings.context, dialect);
  const lines: string[] = [];
  let [tokens, bytes] = [0, 0];
  // A turn comes after the one that it follows, whose answer its maker needs.
  for (const turn of unique(questions.flatMap(turnsTo), ({ id }) => id)) {
    const { id, question, follows } = turn;
    const earlier = turnsTo(turn)
      .slice(0, -1)
      .map((one) => one.question);
    // What an outside agent is sent, with the question's id. Nothing would serve a `catalog_url`.
    const request: Omit<AgentInput, "catalogUrl"> & Pick<Question, "id" | "follows"> = {
      id,
      follows,
      question,
      dialect,
      context: contexts.build(question, earlier).text,
    };
    const line = `${JSON.stringify(request)}\n`;
    tokens += estimateTokens(request.context + question);
    bytes += Buffer.byteLength(line);
    if (bytes > LARGEST.megabytes * MEGABYTE) throw tooLarge(lines.length, questions.length);
    lines.push(line);
    options.onProgress?.(lines.length, questions.length);
    // Lets Ctrl-C through.
    await nextTurn();
  }
  outputs.write([{ ...target, content: lines.join("") }]);
  const { suiteMegabytes } = settings.limits;
  if (bytes > suiteMegabytes * MEGABYTE)
    options.onNote?.(
      `${path} is larger than the ${suiteMegabytes} MB that a file of answers may be. Raise limits.suiteMegabytes, or leave "context" out of the answers.`,
    );
  return { path, suite, requests: lines.length, dialect, tokens, bytes };
}

function tooLarge(fitting: number, all: number): InputError {
  const holds = `A file may be ${LARGEST.megabytes} MB, which holds ${count(fitting, "request")} of the ${all.toLocaleString("en-US")}.`;
  return new InputError("limit_exceeded", `${holds} Choose a part with --tag or --id, or lower context.tokens.`);
}
