import { z } from "zod";
import { changesSince, whyNotHeal } from "../../app/connections/changes.js";
import { openScreen } from "../../app/project/screen.js";
import type { Workspace } from "../../app/project/workspace.js";
import { canFinish } from "../../app/runs/can-finish.js";
import { putSuite, repeatsIn } from "../../app/suites/edit-suite.js";
import { InputError } from "../../core/errors.js";
import { readExactPage, slicesOf } from "../../core/page.js";
import { NOT_ASKED } from "../../judge/verdict.js";
import { suiteName } from "../../reports/score.js";
import type { RunRecord } from "../../runs/run.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { suiteOf } from "../../suites/read-suite.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { each } from "../route.js";
import { type Operation, operation } from "./operation.js";
import { page, showJob, start } from "./replies.js";
import * as shapes from "./shapes.js";
import { DRAFT_OPERATIONS } from "./suites.js";

/** The path of a suite's file is the server's own business. */
function showRun(workspace: Workspace, record: RunRecord) {
  const labels = Object.entries(record.connections).map(([name, used]) => [name, used?.label]);
  const changed = changesSince(workspace, record).map(({ text }) => text);
  return {
    ...record,
    suite: record.suite && suiteName(record.suite),
    connections: Object.fromEntries(labels),
    changed,
  };
}

export const RUN_OPERATIONS: readonly Operation[] = [
  operation({
    name: "listSuites",
    route: "get /suites",
    summary: "The suites that the workspace holds",
    takes: { page },
    reply: shapes.listOf(shapes.suite),
    handle: async ({ store }, _, input) => {
      const shelf = new StoredSuites(store);
      const suites = await readExactPage(input.page, slicesOf(await shelf.list()));
      return each(suites, async (suite) => ({ ...suite, questions: await shelf.size(suite) }));
    },
  }),
  operation({
    name: "saveSuite",
    route: "post /suites",
    scope: "run",
    status: 201,
    summary: "Add a suite, or replace the questions of the one with this name",
    takes: {
      name: z.string(),
      questions: z
        .array(z.looseObject({ question: z.string() }))
        .min(1)
        .describe("With the fields that they have in a suite's file"),
    },
    reply: shapes.savedSuite,
    handle: async (workspace, _, input) => {
      const { questions, notes } = suiteOf(input.questions, workspace.settings.limits.suiteQuestions);
      const suite = await putSuite(workspace, input.name, questions);
      return { ...suite, questions: questions.length, notes: [...notes, ...repeatsIn(questions)] };
    },
  }),
  ...DRAFT_OPERATIONS,
  operation({
    name: "startRun",
    route: "post /runs",
    scope: "run",
    status: 202,
    summary: "Run a suite. Poll the job until it is done",
    takes: { suite: z.string().describe("Its id or its name"), repeat: z.int().min(1).max(100).default(1) },
    reply: shapes.job,
    handle: async (workspace, _, { suite: given, repeat }) => {
      const suites = await new StoredSuites(workspace.store).list();
      const suite = suites.find(({ id, name }) => id === given || name === given);
      if (!suite) throw new InputError("suite_not_found", "There is no such suite.");
      return start(workspace, { kind: "run", suite: suite.id, repeat });
    },
  }),
  operation({
    name: "getJob",
    route: "get /jobs/:id",
    summary: "A job's progress or outcome",
    reply: shapes.job,
    handle: showJob,
  }),
  operation({
    name: "listRuns",
    route: "get /runs",
    summary: "The runs, newest first",
    takes: { page },
    reply: shapes.listOf(shapes.runRecord),
    handle: async (workspace, _, input) => {
      const records = await readExactPage(input.page, (offset, limit) => workspace.runs.records(offset, limit));
      return each(records, (record) => showRun(workspace, record));
    },
  }),
  operation({
    name: "getRun",
    route: "get /runs/:id",
    summary: "A run's score and cost",
    reply: shapes.run,
    handle: async (workspace, id) => {
      const { runs, store } = workspace;
      const record = await runs.record(id);
      const overview = await new RunIndex(store).overview(record);
      return {
        ...showRun(workspace, record),
        ...overview,
        notAsked: overview.stats.notAsked.questions,
        steps: overview.stats.steps,
      };
    },
  }),
  operation({
    name: "listResults",
    route: "get /runs/:id/results",
    summary: "A run's results, each with its SQL and its diagnosis",
    takes: { page, verdict: shapes.verdict.optional() },
    reply: shapes.listOf(shapes.result),
    handle: async (workspace, id, input) => {
      const { runs, store } = workspace;
      const [record, index] = [await runs.record(id), new RunIndex(store)];
      await index.overview(record);
      const verdict = input.verdict === "error" ? [input.verdict, NOT_ASKED] : input.verdict;
      const lines = await readExactPage(input.page, (offset, limit) =>
        index.lines(record.id, { verdict }, offset, limit),
      );
      const screen = await openScreen(workspace);
      return each(lines, async (line) => {
        const { question, result } = await runs.result(record, line.id);
        return screen.result(result, question.sql);
      });
    },
  }),
  onRun("heal", "Draft and try proposals for a run's gaps"),
  onRun("resume", "Make the attempts that a run lacks, or that met an outage"),
];

function onRun(kind: "heal" | "resume", summary: string): Operation {
  return operation({
    name: `${kind}Run`,
    route: `post /runs/:id/${kind}`,
    scope: "run",
    status: 202,
    summary,
    reply: shapes.job,
    handle: async (workspace, id) => {
      const record = await workspace.runs.record(id);
      const refusal = kind === "heal" ? whyNotHeal(workspace, record) : (await canFinish(workspace, record)).refusal;
      if (refusal) throw refusal;
      return start(workspace, { kind, run: record.id });
    },
  });
}
