import { resultDetail } from "../../app/runs/results.js";
import { newId } from "../../core/fingerprint.js";
import { gapKey } from "../../core/subject.js";
import { markRows } from "../../reports/pages/markup.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { type MemberVisit, type Route, required, startJob, submit, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";

const HISTORY = 10;

export async function questionPage(visit: MemberVisit, id: string): Promise<View> {
  const { workspace, params } = visit;
  const record = await workspace.runs.record(params.run ?? "");
  const detail = await resultDetail(workspace, record, id);
  const index = new RunIndex(workspace.store);
  if (record.status !== "unfinished") await index.overview(record);
  const open = await workspace.proposals.open();
  const gaps = (detail.diagnosis?.gaps ?? []).map((gap) => ({
    ...gap,
    proposal: open.find((other) => gapKey(other.gap) === gapKey(gap)),
  }));
  const suites = await new StoredSuites(workspace.store).list();
  const data = {
    record,
    detail,
    gaps,
    suites,
    rows: markRows(detail),
    history: await index.history(detail.question, HISTORY),
  };
  const typed = typedInto(await jobBehind(visit, "mark-wrong"), "sql");
  const expected = detail.expectedSql[0] ?? (detail.verdict === "pass" ? detail.sql : null) ?? "";
  return { view: "question", title: detail.question, data, ...typed, values: { expected, ...typed.values } };
}

export const questionRoutes: readonly Route[] = [
  {
    method: "get",
    path: "/runs/:run/question",
    access: "reviewer",
    handle: (visit) => questionPage(visit, visit.query.id ?? ""),
  },
  {
    method: "post",
    path: "/runs/:run/question/wrong",
    access: "owner",
    async handle(visit) {
      const { id: run } = await visit.workspace.runs.record(visit.params.run ?? "");
      return startJob(visit, {
        kind: "mark-wrong",
        run,
        question: visit.form.id ?? "",
        sql: visit.form.sql?.trim() ?? "",
      });
    },
  },
  {
    method: "post",
    path: "/runs/:run/question/save",
    access: "owner",
    handle: (visit) =>
      submit(
        visit,
        () => questionPage(visit, visit.form.id ?? ""),
        async () => {
          const { workspace, params, form } = visit;
          const { question } = await workspace.runs.result(
            await workspace.runs.record(params.run ?? ""),
            form.id ?? "",
          );
          const sql = [required(form, "expected", "Give the query whose result is the right answer.")];
          const shelf = new StoredSuites(workspace.store);
          const suite = form.suite ? await shelf.get(form.suite) : await shelf.add(form.name ?? "", []);
          await shelf.save(suite, { ...question, id: newId("q"), sql });
          return { redirect: `/suites/${suite.id}?saved=1` };
        },
      ),
  },
];
