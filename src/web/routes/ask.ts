import { requireQuery } from "../../app/suites/expected-query.js";
import { ASK } from "../../suites/identity.js";
import { get, type MemberVisit, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { questionPage } from "./question.js";

async function askPage(visit: MemberVisit): Promise<View> {
  const { workspace, query } = visit;
  const [earlier] = query.again ? await workspace.runs.questions(query.again, [ASK]) : [];
  const values = earlier && {
    question: earlier.question,
    sql: earlier.sql[0],
    again: earlier.previous || earlier.clarification ? query.again : undefined,
  };
  return { view: "ask", title: "Ask", values, ...typedInto(await jobBehind(visit, "ask"), "question") };
}

export const askRoutes: readonly Route[] = [
  get("/ask", "owner", askPage),
  postForm("/ask", "owner", askPage, async (visit) => {
    const question = required(visit.form, "question", "Type a question.");
    const sql = visit.form.sql?.trim() ?? "";
    if (sql) requireQuery(visit.workspace, "sql", sql);
    const runIn = async (id?: string) => (id ? (await visit.workspace.runs.record(id)).id : undefined);
    const [after, again] = [await runIn(visit.form.after), await runIn(visit.form.again)];
    return startJob(visit, { kind: "ask", question, sql, after, again });
  }),
  get("/ask/:run", "reviewer", (visit) => questionPage(visit, ASK)),
];
