import { groupBy } from "../../core/collections.js";
import { count } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { counted, type NOT_ASKED, shown, type Verdict } from "../../judge/verdict.js";
import type { Diagnosis } from "../../referee/diagnosis.js";
import { isUnanswered, type Result } from "../../runs/attempt/attempt.js";
import type { Run } from "../../runs/run.js";
import { blockingGaps } from "../../runs/score/run-causes.js";
import type { ListedRun } from "../../runs/stored/stored-runs.js";
import { askedIn } from "../conversation.js";
import { lookupCost } from "../saving-words.js";
import { marksOf, provenanceLine, score, scoreFacts } from "../score.js";
import { blocks, type Layout, lines } from "./layout.js";

/** A longer run lists only the questions that did not pass. */
const MAX_PASSES_SHOWN = 40;

export function verdictLabel(verdict: Verdict | typeof NOT_ASKED, { color }: Layout): string {
  const { green, red, yellow, magenta, dim } = color;
  return { pass: green, fail: red, unjudged: yellow, error: magenta, "not asked": dim }[verdict](verdict);
}

export function faultLine({ fault, reason }: Diagnosis, { color }: Layout): string {
  return `${(fault === "catalog" ? color.cyan : color.dim)(fault === "unknown" ? "cause unknown:" : `${fault}'s fault:`)} ${reason}`;
}

function resultRow(result: Result, layout: Layout): string[] {
  const { reason, diagnosis } = result;
  const verdict = shown(result);
  const marks = marksOf(result);
  const question = result.question + (marks.length > 0 ? layout.color.dim(` (${marks.join(", ")})`) : "");
  const said = verdict === "pass" ? result.notes.join(" ") : diagnosis?.reason !== reason && reason;
  const asked = result.askedBack && layout.color.dim(`It asked: ${askedIn(result)}`);
  const why = said && layout.color.dim(said);
  return [
    verdictLabel(verdict, layout),
    result.id,
    lines(question, asked, why, diagnosis && faultLine(diagnosis, layout)),
  ];
}

export function renderRun(run: Run, layout: Layout): string {
  const tried = run.results.filter((result) => result.attempts.length > 0 && !isUnanswered(result));
  const listed = tried.filter((result) => counted(result) !== "pass" || tried.length <= MAX_PASSES_SHOWN);
  const all = blockingGaps(run);
  const byKind = groupBy(
    all.filter(({ questions }) => questions.length > 0),
    ({ sightings: [gap] }) => (gap.finding.kind === "owner" ? gap.rule : gap),
  );
  const gaps = [...byKind.values()].map((same) => {
    const [{ sightings, questions }] = same;
    const [gap] = sightings;
    const names = same.map((one) => gapName(one.sightings[0])).join(", ");
    return [gap.finding.kind === "owner" ? "-" : String(questions.length), gap.rule, gap.confirmed ? "yes" : "", names];
  });
  const behind = all.flatMap(({ sightings: [gap], lookedUp }) =>
    lookedUp ? [[gap.rule, gapName(gap), lookupCost(lookedUp)]] : [],
  );
  const causes = run.causes.map(({ fault, cause, questions, examples }) => {
    const ids = examples.map(({ id }) => id).join(", ") + (questions.length > examples.length ? ", …" : "");
    return [String(questions.length), fault, cause ?? "", ids];
  });
  return blocks(
    layout.paragraph(`${layout.heading(run.id)}: ${count(run.results.length, "question")}, ${provenanceLine(run)}`),
    layout.list(listed.map((result) => resultRow(result, layout))),
    layout.section("Gaps in the catalog", gaps, ["blocks", "rule", "confirmed", "target"]),
    layout.section("Gaps behind passes", behind, ["rule", "target", "the agent"]),
    layout.section("Other causes", causes, ["questions", "fault", "cause", "examples"]),
    lines(layout.heading("Score"), layout.fields(scoreFacts(run))),
    run.note && layout.paragraph(`${layout.color.red("The run stopped.")} ${run.note}`),
    run.status === "unfinished" && layout.color.yellow("The run is not finished."),
  );
}

export function renderRunList(runs: readonly ListedRun[], layout: Layout): string {
  const rows = runs.map((run) => [
    run.id,
    showTime(run.createdAt),
    run.suite?.split(/[\\/]/).at(-1) ?? "(ask)",
    run.model ?? run.agent,
    score({ ...run.attempts, error: run.outages + run.notAsked, notAsked: run.notAsked }) +
      (run.status === "finished" ? "" : `, ${run.status}`),
  ]);
  return layout.table(rows, ["run", "started (UTC)", "suite", "agent", "attempts passed"]);
}

export function showTime(iso: string): string {
  return iso.slice(0, 16).replace("T", " ");
}
