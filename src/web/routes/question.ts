import { isDeepStrictEqual } from "node:util";
import { leftAsking } from "../../agent/ask-back.js";
import { whyNotAskAgain } from "../../app/connections/changes.js";
import { openScreen } from "../../app/project/screen.js";
import { whyNotGoOn } from "../../app/runs/ask.js";
import { outlookOf } from "../../app/runs/outlook.js";
import { resultDetail, wrongAnswersTo } from "../../app/runs/results.js";
import { keepAnswer } from "../../app/suites/edit-suite.js";
import { MetamendError } from "../../core/errors.js";
import { counted } from "../../judge/verdict.js";
import type { Gap } from "../../referee/diagnosis.js";
import { findingOf } from "../../reports/advice.js";
import { conversationIn } from "../../reports/conversation.js";
import { markRows } from "../../reports/pages/marked-rows.js";
import { withEarlier } from "../../runs/attempt/attempt.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { sameSql } from "../../sql/same-sql.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { NextSteps } from "../next-steps.js";
import { get, type MemberVisit, post, postForm, type Route, required, startJob, type View } from "../route.js";
import { jobBehind, typedInto } from "./jobs.js";
import { runOf } from "./runs.js";
import { showSaved } from "./suites.js";

const HISTORY = 10;

export async function questionPage(visit: MemberVisit, id: string): Promise<View> {
  const { site, workspace } = visit;
  const record = await runOf(visit);
  const screen = await openScreen(workspace, () => site.catalogOf(workspace));
  const stored = await resultDetail(workspace, record, id);
  const detail = screen.result(stored, stored.expectedSql);
  const index = new RunIndex(workspace.store);
  if (record.status !== "unfinished") await index.overview(record);
  const outlook = await outlookOf(workspace, record, id, () => site.catalogOf(workspace).catch(unlessDown));
  const steps = new NextSteps(visit, record, detail, outlook);
  const { forGaps } = steps;
  // Several gaps that wait for the same thing say so once.
  const causes = forGaps.slice(0, outlook.gaps.filter(({ gap }) => isCause(gap)).length);
  const areAlike = causes.length > 1 && causes.every((step) => isDeepStrictEqual(step, causes[0]));
  const history = await index.history(withEarlier(detail), HISTORY);
  const [last] = history;
  const { verdict, checked, holdout, markedWrong, expectedSql } = detail;
  const hasPassed = last && last.at > record.createdAt && counted(last) === "pass" && verdict !== "pass";
  const wrong = (await wrongAnswersTo(workspace, detail)).filter(({ sql }) => sameSql(sql ?? "", detail.sql ?? ""));
  const isWrong = markedWrong !== undefined || wrong.length > 0;
  const isReply = leftAsking(detail) !== undefined;
  const hasWarehouse = workspace.settings.warehouse !== undefined;
  const mayGoOn =
    record.suite === null &&
    hasWarehouse &&
    !whyNotGoOn({ record, result: detail }) &&
    !whyNotAskAgain(workspace, record);
  const data = {
    goOn: mayGoOn ? { isReply } : undefined,
    wrongBefore: isWrong && !markedWrong && !checked,
    record,
    detail,
    history,
    said: conversationIn(detail),
    finding: findingOf(detail),
    step: steps.overall ?? (areAlike ? forGaps[0] : undefined),
    gaps: outlook.gaps.map(({ gap }, i) => ({
      gap: screen.gap(gap),
      step: areAlike && isCause(gap) ? undefined : forGaps[i],
    })),
    passedLater: hasPassed ? last : undefined,
    canMark: !holdout && (markedWrong ? !outlook.diagnosedIn : !checked) && hasWarehouse && !isReply,
    canUnmark: markedWrong !== undefined && hasWarehouse,
    suites: await new StoredSuites(workspace.store).list(),
    rows: markRows(detail),
  };
  const typed = typedInto(await jobBehind(visit, "mark-wrong"), "sql");
  const expected =
    expectedSql[0] ??
    wrong.find(({ right }) => right)?.right ??
    (verdict === "pass" && !isWrong ? detail.sql : null) ??
    "";
  const values = { expected, suite: outlook.suite?.id, ...typed.values };
  return { view: "question", title: detail.question, data, ...typed, values };
}

/** A missing owner is listed last, and causes no failure. */
function isCause({ finding }: Gap): boolean {
  return finding.kind !== "owner";
}

/** Only the owners' names come from the catalog, so the page does without it. */
function unlessDown(error: unknown): undefined {
  if (!(error instanceof MetamendError)) throw error;
}

const postedFrom = (visit: MemberVisit): Promise<View> => questionPage(visit, visit.form.id ?? "");

export const questionRoutes: readonly Route[] = [
  get("/runs/:run/question", "reviewer", (visit) => questionPage(visit, visit.query.id ?? "")),
  post("/runs/:run/question/wrong", "owner", async (visit) => {
    const { id: question = "", sql = "" } = visit.form;
    return startJob(visit, { kind: "mark-wrong", run: (await runOf(visit)).id, question, sql: sql.trim() });
  }),
  post("/runs/:run/question/unmark", "owner", async (visit) =>
    startJob(visit, { kind: "unmark-wrong", run: (await runOf(visit)).id, question: visit.form.id ?? "" }),
  ),
  postForm("/runs/:run/question/save", "owner", postedFrom, async (visit) => {
    const { workspace, form } = visit;
    const sql = required(form, "expected", "Give the query whose result is the right answer.");
    // Typing a name says more than the list, which always has something chosen.
    const where = form.suite && !form.name?.trim() ? { suite: form.suite } : { name: form.name ?? "" };
    return showSaved(await keepAnswer(workspace, [await runOf(visit), form.id ?? ""], sql, where));
  }),
];
