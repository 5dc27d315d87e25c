import { z } from "zod";
import { requireQuery } from "../../app/suites/expected-query.js";
import { type Operation, operation } from "./operation.js";
import { start } from "./replies.js";
import * as shapes from "./shapes.js";

export const ASK_OPERATION: Operation = operation({
  name: "ask",
  route: "post /ask",
  scope: "run",
  status: 202,
  summary: "Ask one question, or go on from an answer. The job's run has the one result",
  takes: {
    question: z
      .string()
      .trim()
      .min(1)
      .describe("Or the reply, where the agent asked back in the run that it comes after"),
    sql: z.string().trim().default("").describe("The expected query"),
    after: z.string().optional().describe("The run of the turn before"),
  },
  reply: shapes.job,
  handle: async (workspace, _, { question, sql, after }) => {
    if (sql) requireQuery(workspace, "sql", sql);
    const before = after === undefined ? undefined : await workspace.runs.record(after);
    return start(workspace, { kind: "ask", question, sql, after: before?.id });
  },
});
