import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { pageOf, readPage } from "../../core/page.js";
import { suiteName } from "../../reports/files/report.js";
import type { RunRecord } from "../../runs/run.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { suiteOf } from "../../suites/read-suite.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { type Operation, operation } from "./operation.js";
import { each, page, showJob, start } from "./replies.js";
import * as shapes from "./shapes.js";

/** The path of a suite's file is the server's own business. */
function showRun(record: RunRecord): RunRecord {
  return { ...record, suite: record.suite && suiteName(record.suite) };
}

export const RUN_OPERATIONS: readonly Operation[] = [
  operation(
    {
      name: "listSuites",
      method: "get",
      path: "/suites",
      scope: "read",
      summary: "The suites that the workspace holds",
      takes: { page },
      reply: shapes.listOf(shapes.suite),
    },
    async ({ store }, _, input) => {
      const shelf = new StoredSuites(store);
      return each(await pageOf(await shelf.list(), input.page), async (suite) => ({
        ...suite,
        questions: await shelf.size(suite),
      }));
    },
  ),
  operation(
    {
      ...{ name: "saveSuite", method: "post", path: "/suites", scope: "run", status: 201, reply: shapes.suite },
      summary: "Add a suite, or replace the questions of the one with this name",
      takes: {
        name: z.string(),
        questions: z
          .array(z.looseObject({ question: z.string() }))
          .min(1)
          .describe("With the fields that they have in a suite's file"),
      },
    },
    ({ store, settings }, _, input) => {
      const { questions } = suiteOf(input.questions, settings.limits.suiteQuestions);
      return new StoredSuites(store)
        .put(input.name, questions)
        .then((suite) => ({ ...suite, questions: questions.length }));
    },
  ),
  operation(
    {
      ...{ name: "startRun", method: "post", path: "/runs", scope: "run", status: 202, reply: shapes.job },
      summary: "Run a suite. Poll the job until it is done",
      takes: { suite: z.string().describe("Its id or its name"), repeat: z.int().min(1).max(100).default(1) },
    },
    async (workspace, _, { suite: given, repeat }) => {
      const suite = (await new StoredSuites(workspace.store).list()).find(
        ({ id, name }) => id === given || name === given,
      );
      if (!suite) throw new InputError("suite_not_found", "There is no such suite.");
      return start(workspace, { kind: "run", suite: suite.id, repeat });
    },
  ),
  operation(
    {
      name: "getJob",
      method: "get",
      path: "/jobs/:id",
      scope: "read",
      summary: "A job's progress or outcome",
      takes: {},
      reply: shapes.job,
    },
    showJob,
  ),
  operation(
    {
      name: "listRuns",
      method: "get",
      path: "/runs",
      scope: "read",
      summary: "The runs, newest first",
      takes: { page },
      reply: shapes.listOf(shapes.runRecord),
    },
    async ({ runs }, _, input) =>
      each(await readPage(input.page, (offset, limit) => runs.records(offset, limit)), showRun),
  ),
  operation(
    {
      name: "getRun",
      method: "get",
      path: "/runs/:id",
      scope: "read",
      summary: "A run's score and cost",
      takes: {},
      reply: shapes.run,
    },
    async ({ runs, store }, id) => {
      const record = await runs.record(id);
      return { ...showRun(record), ...(await new RunIndex(store).overview(record)) };
    },
  ),
  operation(
    {
      ...{
        name: "listResults",
        method: "get",
        path: "/runs/:id/results",
        scope: "read",
        reply: shapes.listOf(shapes.result),
      },
      summary: "A run's results, each with its SQL and its diagnosis",
      takes: { page, verdict: shapes.verdict.optional() },
    },
    async ({ runs, store }, id, input) => {
      const [record, index] = [await runs.record(id), new RunIndex(store)];
      await index.overview(record);
      const lines = await readPage(input.page, (offset, limit) => index.lines(record.id, input, offset, limit));
      return each(lines, async (line) => (await runs.result(record, line.id)).result);
    },
  ),
  operation(
    {
      name: "healRun",
      method: "post",
      path: "/runs/:id/heal",
      scope: "run",
      status: 202,
      summary: "Draft and try proposals for a run's gaps",
      takes: {},
      reply: shapes.job,
    },
    async (workspace, id) => start(workspace, { kind: "heal", run: (await workspace.runs.record(id)).id }),
  ),
  operation(
    {
      name: "resumeRun",
      method: "post",
      path: "/runs/:id/resume",
      scope: "run",
      status: 202,
      summary: "Make the attempts that a run lacks, or that met an outage",
      takes: {},
      reply: shapes.job,
    },
    async (workspace, id) => start(workspace, { kind: "resume", run: (await workspace.runs.record(id)).id }),
  ),
];
