import { z } from "zod";

// What the API sends. Every reply is parsed by its shape, so it has these fields and no others.

export const SHAPES = z.registry<{ id: string }>();
const named = <Shape extends z.ZodRawShape>(id: string, shape: Shape) => {
  const schema = z.object(shape);
  SHAPES.add(schema, { id });
  return schema;
};
const [text, count] = [z.string(), z.int()];
const maybe = text.nullable();

export const verdict = z.enum(["pass", "fail", "unjudged", "error"]);
export const proposalStatus = z.enum([
  "asking",
  "pending",
  "approved",
  "applied",
  "rejected",
  "stale",
  "superseded",
  "reverting",
  "reverted",
]);

export const problem = named("Problem", { error: z.object({ code: text, message: text }) });
export const suite = named("Suite", { id: text, name: text, questions: count });
export const savedSuite = named("SavedSuite", {
  ...suite.shape,
  notes: z.array(text).describe("Fields that were ignored, and questions that come more than once"),
});
export const unconfirmed = named("UnconfirmedQuestion", {
  id: text,
  question: text,
  sql: z.array(text),
  unconfirmed: maybe.describe("What there is to check it against"),
  revision: text.describe("A decision on it names this"),
});
export const job = named("Job", {
  id: text,
  status: z.enum(["queued", "running", "cancelling", "done", "failed", "cancelled"]),
  done: count,
  total: count,
  run: maybe.describe("The run that it makes, once that has begun"),
  notes: z.array(text).describe("What happened, or what went wrong"),
  remarks: z.array(z.object({ tone: z.enum(["good", "warn", "bad"]), text })).describe("The notes, each with its tone"),
  proposals: z.array(text).describe("After a check of the catalog or learning, those that it left waiting"),
  code: maybe.describe("The error's code, where it failed"),
});

const summary = named("Summary", { pass: count, fail: count, unjudged: count, error: count });
const record = {
  id: text,
  createdAt: text,
  status: z.enum(["unfinished", "stopped", "finished"]),
  note: maybe.describe("Why it stopped"),
  suite: maybe,
  agent: text,
  model: maybe.describe("Null where no model was called"),
  catalog: text,
  connections: z.record(text, text).describe("What it used, by kind: warehouse, catalog, agent and model"),
  changed: z.array(text).describe("A sentence on each that is no longer the current one"),
  catalogChanged: z.boolean().default(false).describe("It was resumed on another catalog than it began with"),
  repeat: count,
};
export const runRecord = named("RunRecord", record);
export const run = named("Run", {
  ...record,
  summary: summary.describe(
    "Questions that were not asked count under error, and a pass that is not checked as unjudged",
  ),
  heldOut: summary,
  notAsked: count.describe("How many of summary.error met no outage: the run has not got to them"),
  usage: z.object({ calls: count, inputTokens: count.nullable(), outputTokens: count.nullable() }),
  cost: z.number().nullable(),
  steps: z.object({ mean: z.number(), max: count }).optional().describe("For each answer, where any has steps"),
});
const askedBack = z
  .array(z.object({ clarify: text, clarification: maybe }))
  .default([])
  .describe("What the agent asked back, and the reply that it was given");
const step = named("Step", {
  tool: text,
  ...z.object({ sql: text, input: text, output: text, rows: count, error: text }).partial().shape,
  recorded: z.boolean().default(false).describe("It is a call that reached the served catalog"),
});
const effort = z.object({ steps: count, tokens: count.nullable() });
const saving = z
  .object({ answers: count, before: effort, after: effort })
  .optional()
  .describe("Set where its questions passed already: what the same right answers took, before the text and with it");
export const result = named("Result", {
  id: text,
  question: text,
  verdict,
  notAsked: z.boolean().default(false).describe("Its verdict is error only because the run has not got to it"),
  reason: text,
  notes: z.array(text),
  sql: maybe,
  steps: z.array(step).default([]).describe("What the agent did on the way, with personal values masked"),
  flaky: z.boolean(),
  holdout: z.boolean(),
  checked: z.boolean().describe("False where there is no expected answer"),
  follows: maybe.default(null).describe("The id of the turn before it in a conversation"),
  ambiguous: z.boolean().default(false).describe("The agent should ask back"),
  earlier: z
    .array(z.object({ id: text, question: text, sql: maybe, verdict, askedBack }))
    .default([])
    .describe("The turns before it, oldest first, with the agent's own answers"),
  askedBack,
  diagnosis: z
    .object({
      fault: z.enum(["catalog", "agent", "suite", "unknown"]),
      reason: text,
      gaps: z.array(
        z.object({ rule: text, table: text, column: maybe, confirmed: z.boolean(), evidence: z.array(text) }),
      ),
    })
    .nullable(),
  lookedUp: z
    .array(z.object({ rule: text, table: text, column: maybe, steps: z.array(count), evidence: z.array(text) }))
    .optional()
    .describe("The gaps behind a pass, each with the places of its steps, from 1"),
});
const checked = z.boolean().describe("False where a question had no expected answer, or could not be judged");
const blank = { id: text.describe("What its answer is sent under"), label: text };
const row = z.object({
  ...blank,
  count: count.optional(),
  days: z.array(text).optional().describe("The first and the last"),
  known: z.object({ meaning: text }).optional().describe("Set where it takes no answer"),
});
const box = z.object({
  ...blank,
  isDay: z.boolean().optional(),
  choices: z.array(z.object({ value: text, label: text })).optional(),
});
const form = z.object({ list: z.object({ rows: z.array(row) }).optional(), boxes: z.array(box).optional() });
export const proposal = named("Proposal", {
  ...{ id: text, kind: z.enum(["healing", "check", "learn", "upkeep", "impact", "incident"]), status: proposalStatus },
  digest: text.describe("Seals its changes. A decision must send it back"),
  ...{ run: maybe, questions: z.array(text), confidence: z.number(), reasoning: text, evidence: z.array(text) },
  changes: z.array(z.object({ kind: text, table: maybe, column: maybe, name: maybe, before: maybe, after: maybe })),
  ask: z.object({ question: text, choices: z.array(text), form: form.optional() }).nullable(),
  trial: z
    .object({ outcome: z.enum(["effective", "ineffective", "inconclusive", "harmful"]), checked, saving })
    .nullable(),
  proof: z
    .object({
      outcome: z.enum(["PASSED", "STILL_FAILING"]),
      checked,
      saving,
      changed: z.array(text).default([]).describe("Its run's connections that were no longer current"),
    })
    .nullable(),
  ...{ proofNote: maybe, decidedBy: maybe, decidedAt: maybe, reason: maybe },
});
const health = {
  table: text,
  columns: count,
  described: count.describe("How many of its columns have a description"),
  checkedAt: maybe,
  trueAt: maybe.describe("Each of its statements has been found true in all rows, at this time or later"),
  statements: z
    .object({ true: count, sampled: count, stale: count, setAside: count, unchecked: count })
    .describe("By result. One that is sampled held in a sample, which proves nothing"),
  changed: count.describe("How many of its texts have changed since the check"),
  missing: z.array(text).describe("The table, or those of its columns, that the warehouse lacked"),
  questions: count.describe("How many questions rest on it"),
  heldOut: count.describe("How many of those are held out, and so never listed"),
};
const statement = named("Statement", {
  words: text,
  at: z.object({ start: count, end: count }).nullable().describe("In UTF-16 units of the text. Null for a key"),
  result: z.enum(["true", "sampled", "stale", "set-aside", "unchecked"]),
  why: maybe.describe("Why it is unchecked"),
  trueAt: maybe,
  proposal: z.object({ id: text, status: proposalStatus, evidence: z.array(text) }).nullable(),
});
export const tableHealth = named("TableHealth", health);
export const tableDetails = named("TableDetails", {
  ...health,
  texts: z.array(z.object({ column: maybe, term: maybe, text, changed: z.boolean(), statements: z.array(statement) })),
  keys: z.array(statement),
  resting: z
    .array(z.object({ id: text, question: text, suite: text, suiteId: maybe, run: maybe }))
    .describe("The first 50 questions, each with its stored suite or else its latest run"),
});
export const incident = named("Incident", {
  ...{ id: text, table: text, column: maybe, check: text, proposal: maybe, openedAt: text },
  status: z.enum(["open", "awaiting_validation", "resolved", "dismissed"]),
});

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), more: z.boolean().describe("There is a next page") });
}
