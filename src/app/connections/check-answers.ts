import type { AskedBack } from "../../agent/agent.js";
import type { AgentSource } from "../../agent/source.js";
import type { Catalog } from "../../catalog/catalog.js";
import { ContextBuilder } from "../../catalog/context/context.js";
import { forAnyone, inSetup, MetamendError, type Step } from "../../core/errors.js";
import { excerpt } from "../../core/prose.js";
import { NO_MODEL } from "../../models/spec.js";
import { readNames } from "../../sql/atoms/names.js";
import { isRefusal } from "../../sql/refusal.js";
import { newQuestion, type Question } from "../../suites/question.js";
import { guard } from "../../warehouse/guard.js";
import { chooseAgent, modelSpec, openBareAgent, openExaminer } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "../project/workspace.js";
import { type Checked, fail, ok, skipped, warn } from "./checked.js";

const LABELS = { description: "", tags: [], terms: [] };
/** A model is often set up before a warehouse is, and its test should not fail for a warehouse that is down. */
const MADE_UP: Catalog = {
  tables: [
    {
      name: "notes",
      kind: "table",
      ...LABELS,
      owners: [],
      primaryKey: [],
      foreignKeys: [],
      columns: [{ name: "id", type: "INTEGER", ...LABELS }],
    },
  ],
  terms: [],
  documents: [],
};

const ANOTHER_MODEL = inSetup("Check that it is a model that can write SQL.", "Choose a model that can write SQL.");
const REPLY_FORM = forAnyone('It must reply with one read-only query, as in {"sql": "SELECT 1"}.');

interface Reply {
  readonly by: string;
  readonly question: string;
  readonly sql: string | null;
  readonly modelVersion?: string | null | undefined;
  /** Whether its SQL gave a result. Undefined where there was no warehouse to run it on. */
  readonly ran?: boolean;
  readonly reason?: string;
  readonly clarify?: string | undefined;
  readonly askedBack?: readonly AskedBack[] | undefined;
}

export async function checkModel(workspace: Workspace): Promise<Checked> {
  const model = modelSpec(workspace, undefined);
  if (model === NO_MODEL)
    return skipped("There is none, so the baseline agent answers and drafts come from the evidence alone.");
  const reply = await askOnce(workspace, { kind: "model", model });
  if (reply.sql === null) return fail(`${reply.by} gave no SQL for "${reply.question}"`, ANOTHER_MODEL);
  return weigh(workspace, reply, reply.sql, ANOTHER_MODEL);
}

export async function checkAgent(workspace: Workspace): Promise<Checked> {
  const source = chooseAgent(workspace, {});
  if (source.kind === "model") return skipped("There is none, so Metamend's own agent answers.");
  const reply = await askOnce(workspace, source);
  if (reply.sql !== null) return weigh(workspace, reply, reply.sql, REPLY_FORM);
  // An agent may decline, and one that knows only its own kind of question will decline this one.
  const step = forAnyone("Ask it a question that it should know, to see that it writes SQL.");
  const did = (reply.clarify ?? reply.askedBack) ? "asked back about" : "declined";
  return warn(`${reply.by} answered, and ${did} the test question, "${reply.question}"`, step);
}

function weigh(
  { dialect }: Workspace,
  { by, question, modelVersion, ran, reason }: Reply,
  sql: string,
  step: Step,
): Checked {
  if (sql.trim() === "") return fail(`${by} gave an empty reply to "${question}"`, step);
  // Prose may start with "Select" or "With", and an engine may run what the parser cannot read.
  const isQuery = !guard(sql, dialect) && !isRefusal(sql) && (ran || readNames(sql, { dialect, tables: [] }));
  if (!isQuery) return fail(`${by} did not answer "${question}" with a query. It said: "${excerpt(sql, 120)}"`, step);
  const answered = `${by} answered${modelVersion ? ` as ${modelVersion},` : ""} with SQL`;
  if (ran !== false) return ok(`${answered}${ran ? " that runs" : ""}.`);
  const advice = forAnyone("Check that it writes for this warehouse: each request gives the dialect and the tables.");
  return warn(`${by} answered "${question}" with a query that does not run. ${reason}`, advice);
}

/** Asks as a run does, about one of the warehouse's tables where there is one. */
async function askOnce(workspace: Workspace, source: AgentSource): Promise<Reply> {
  const catalog = await workspace
    .warehouse()
    .then(() => readFilledCatalog(workspace))
    .catch((error: unknown) => (error instanceof MetamendError ? undefined : Promise.reject(error)));
  const asked = questionOn(catalog ?? MADE_UP);
  const { id, question } = asked;
  if (!catalog) {
    const { dialect, settings } = workspace;
    const { agent, provenance } = await openBareAgent(workspace, source);
    const context = new ContextBuilder(MADE_UP, settings.context, dialect).build(question);
    return {
      by: provenance.model ?? provenance.agent,
      question,
      ...(await agent.answer({ id, question, dialect, context })),
    };
  }
  const { examiner, provenance } = await openExaminer(workspace, source);
  const { attempt, outage } = await examiner.attempt(asked, { evidence: null });
  if (outage) throw outage;
  return { by: provenance.model ?? provenance.agent, question, ...attempt, ran: attempt.result !== null };
}

function questionOn({ tables: [table] }: Catalog): Question {
  return newQuestion({ id: "check", question: `How many rows does ${table?.name} have?` });
}
