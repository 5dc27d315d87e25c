import { resultDetail } from "../../app/runs/results.js";
import { newId } from "../../core/fingerprint.js";
import { gapKey } from "../../core/subject.js";
import { markRows } from "../../reports/pages/markup.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { get, type MemberVisit, post, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { runOf } from "./runs.js";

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
    const { question } = await workspace.runs.result(await runOf(visit), form.id ?? "");
    const sql = [required(form, "expected", "Give the query whose result is the right answer.")];
    const suites = new StoredSuites(workspace.store);
    const suite = form.suite ? await suites.get(form.suite) : await suites.add(form.name ?? "", []);
    await suites.save(suite, { ...question, id: newId("q"), sql });
    return { redirect: `/suites/${suite.id}?saved=1` };
  }),
];
