import { resultDetail } from "../../app/runs/results.js";
import { keepAnswer } from "../../app/suites/edit-suite.js";
import { gapKey } from "../../core/subject.js";
import { markRows } from "../../reports/pages/marked-rows.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { get, type MemberVisit, post, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { runOf } from "./runs.js";
import { showSaved } from "./suites.js";

const HISTORY = 10;

export async function questionPage(visit: MemberVisit, id: string): Promise<View> {
  const { workspace } = visit;
  const record = await runOf(visit);
  const detail = await resultDetail(workspace, record, id);
  const index = new RunIndex(workspace.store);
  if (record.status !== "unfinished") await index.overview(record);
  const open = await workspace.proposals.open();
  const gaps = (detail.diagnosis?.gaps ?? []).map((gap) => ({
    ...gap,
    proposal: open.find((other) => gapKey(other.gap) === gapKey(gap)),
  }));
  const suites = await new StoredSuites(workspace.store).list();
  const history = await index.history(detail.question, HISTORY);
  const data = { record, detail, gaps, suites, rows: markRows(detail), history };
  const typed = typedInto(await jobBehind(visit, "mark-wrong"), "sql");
  const expected = detail.expectedSql[0] ?? (detail.verdict === "pass" ? detail.sql : null) ?? "";
  return { view: "question", title: detail.question, data, ...typed, values: { expected, ...typed.values } };
}

const postedFrom = (visit: MemberVisit): Promise<View> => questionPage(visit, visit.form.id ?? "");

export const questionRoutes: readonly Route[] = [
  get("/runs/:run/question", "reviewer", (visit) => questionPage(visit, visit.query.id ?? "")),
  post("/runs/:run/question/wrong", "owner", async (visit) => {
    const { id: question = "", sql = "" } = visit.form;
    return startJob(visit, { kind: "mark-wrong", run: (await runOf(visit)).id, question, sql: sql.trim() });
  }),
  postForm("/runs/:run/question/save", "owner", postedFrom, async (visit) => {
    const { workspace, form } = visit;
    const sql = required(form, "expected", "Give the query whose result is the right answer.");
    // Typing a name says more than the list, which always has something chosen.
    const where = form.suite && !form.name?.trim() ? { suite: form.suite } : { name: form.name ?? "" };
    return showSaved(await keepAnswer(workspace, [await runOf(visit), form.id ?? ""], sql, where));
  }),
];
