import { ASK } from "../../suites/identity.js";
import { type Route, required, startJob, submit, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { questionPage } from "./question.js";

const ASK_PAGE: View = { view: "ask", title: "Ask" };

export const askRoutes: readonly Route[] = [
  {
    method: "get",
    path: "/ask",
    access: "owner",
    handle: async (visit) => ({ ...ASK_PAGE, ...typedInto(await jobBehind(visit, "ask"), "question") }),
  },
  {
    method: "post",
    path: "/ask",
    access: "owner",
    handle: (visit) =>
      submit(
        visit,
        () => ASK_PAGE,
        () =>
          startJob(visit, {
            kind: "ask",
            question: required(visit.form, "question", "Type a question."),
            sql: visit.form.sql?.trim() ?? "",
          }),
      ),
  },
  { method: "get", path: "/ask/:run", access: "reviewer", handle: (visit) => questionPage(visit, ASK) },
];
