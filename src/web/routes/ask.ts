import { requireQuery } from "../../app/suites/expected-query.js";
import { ASK } from "../../suites/identity.js";
import { get, type MemberVisit, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { questionPage } from "./question.js";

async function askPage(visit: MemberVisit): Promise<View> {
  return { view: "ask", title: "Ask", ...typedInto(await jobBehind(visit, "ask"), "question") };
}

export const askRoutes: readonly Route[] = [
  get("/ask", "owner", askPage),
  postForm("/ask", "owner", askPage, (visit) => {
    const question = required(visit.form, "question", "Type a question.");
    const sql = visit.form.sql?.trim() ?? "";
    if (sql) requireQuery(visit.workspace, "sql", sql);
    return startJob(visit, { kind: "ask", question, sql });
  }),
  get("/ask/:run", "reviewer", (visit) => questionPage(visit, ASK)),
];
