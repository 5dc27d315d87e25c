import { groupBy } from "../core/collections.js";
import { count } from "../core/prose.js";
import { gapName } from "../core/subject.js";
import type { Summary, Verdict } from "../judge/verdict.js";
import type { Usage } from "../models/model.js";
import type { Diagnosis } from "../referee/diagnosis.js";
import type { Attempt, Result } from "../runs/attempt.js";
import type { Provenance, Run, RunRecord } from "../runs/run.js";
import { blockingGaps } from "../runs/run-causes.js";
import { blocks, type Layout, lines } from "./layout.js";

/** A longer run lists only the questions that did not pass. */
const MAX_PASSES_SHOWN = 40;

export function verdictLabel(verdict: Verdict, { color }: Layout): string {
  return { pass: color.green, fail: color.red, unjudged: color.yellow, error: color.magenta }[verdict](verdict);
}

export function provenanceLine({ agent, model, catalog }: Provenance): string {
  return `agent: ${model ?? agent}; catalog: ${catalog}`;
}

export function total(summary: Summary): number {
  return summary.pass + summary.fail + summary.unjudged + summary.error;
}

export function without(all: Summary, part: Summary): Summary {
  return {
    pass: all.pass - part.pass,
    fail: all.fail - part.fail,
    unjudged: all.unjudged - part.unjudged,
    error: all.error - part.error,
  };
}

/** Such as "8 of 20 (40%), 1 unjudged". The rate is of the questions that could be judged. */
export function score({ pass, fail, unjudged, error }: Summary): string {
  const rate =
    pass + fail > 0 ? `${pass} of ${pass + fail} (${Math.round((pass / (pass + fail)) * 100)}%)` : "none judged";
  return [rate, unjudged > 0 && `${unjudged} unjudged`, error > 0 && count(error, "error")].filter(Boolean).join(", ");
}

export function faultLine({ fault, reason }: Diagnosis, { color }: Layout): string {
  return `${(fault === "catalog" ? color.cyan : color.dim)(fault === "unknown" ? "cause unknown:" : `${fault}'s fault:`)} ${reason}`;
}

export function usageLine({ calls, inputTokens, outputTokens }: Usage): string | undefined {
  if (calls === 0) return undefined;
  const tokens =
    inputTokens === null
      ? ""
      : `, ${count(inputTokens, "token")} in and ${(outputTokens ?? 0).toLocaleString("en-US")} out`;
  return count(calls, "call") + tokens;
}

function resultRow(result: Result, layout: Layout): string[] {
  const { verdict, reason, diagnosis, attempts } = result;
  const marks = [
    result.holdout && "held out",
    verdict === "pass" && !result.checked && "unchecked",
    attempts.length > 1 &&
      `${attempts.filter((attempt: Attempt) => attempt.verdict === "pass").length} of ${attempts.length} passed`,
  ].filter(Boolean);
  const question = result.question + (marks.length > 0 ? layout.color.dim(` (${marks.join(", ")})`) : "");
  const why = verdict !== "pass" && diagnosis?.reason !== reason && layout.color.dim(reason);
  return [verdictLabel(verdict, layout), result.id, lines(question, why, diagnosis && faultLine(diagnosis, layout))];
}

export function renderRun(run: Run, layout: Layout): string {
  const tried = run.results.filter(({ attempts }) => attempts.length > 0);
  const shown = tried.filter(({ verdict }) => verdict !== "pass" || tried.length <= MAX_PASSES_SHOWN);
  const byKind = groupBy(blockingGaps(run), ({ sightings: [gap] }) => (gap.finding.kind === "owner" ? gap.rule : gap));
  const gaps = [...byKind.values()].map((same) => {
    const [
      {
        sightings: [gap],
        questions,
      },
    ] = same;
    const names = same.map(({ sightings }) => gapName(sightings[0])).join(", ");
    return [gap.finding.kind === "owner" ? "-" : String(questions.length), gap.rule, gap.confirmed ? "yes" : "", names];
  });
  const split = total(run.heldOut) > 0;
  const unchecked = run.results.filter(({ verdict, checked }) => verdict === "pass" && !checked).length;
  return blocks(
    layout.paragraph(`${layout.heading(run.id)}: ${count(run.results.length, "question")}, ${provenanceLine(run)}`),
    shown.length > 0 &&
      layout.table(
        shown.map((result) => resultRow(result, layout)),
        undefined,
        "  ",
      ),
    gaps.length > 0 &&
      lines(layout.heading("Gaps in the catalog"), layout.table(gaps, ["blocks", "rule", "confirmed", "target"], "  ")),
    run.causes.length > 0 &&
      lines(
        layout.heading("Other causes"),
        layout.table(
          run.causes.map(({ fault, cause, questions, examples }) => [
            String(questions.length),
            fault,
            cause ?? "",
            examples.map(({ id }) => id).join(", ") + (questions.length > examples.length ? ", …" : ""),
          ]),
          ["questions", "fault", "cause", "examples"],
          "  ",
        ),
      ),
    lines(
      layout.heading("Score"),
      layout.fields([
        ["Passed", score(run.summary)],
        ["Open to healing", split ? score(without(run.summary, run.heldOut)) : null],
        ["Held out", split ? score(run.heldOut) : null],
        ["Unchecked", unchecked > 0 ? `${unchecked} of the passes had no expected answer` : null],
        ["Not tried", tried.length < run.results.length ? count(run.results.length - tried.length, "question") : null],
        ["Model", usageLine(run.usage)],
      ]),
    ),
    run.note && layout.paragraph(`${layout.color.red("The run stopped.")} ${run.note}`),
  );
}

export function renderRunList(runs: readonly (RunRecord & { attempts: Summary })[], layout: Layout): string {
  const rows = runs.map((run) => [
    run.id,
    showTime(run.createdAt),
    run.suite?.split(/[\\/]/).at(-1) ?? "(ask)",
    run.model ?? run.agent,
    score(run.attempts) + (run.status === "finished" ? "" : `, ${run.status}`),
  ]);
  return layout.table(rows, ["run", "started (UTC)", "suite", "agent", "attempts passed"]);
}

export function showTime(iso: string): string {
  return iso.slice(0, 16).replace("T", " ");
}
