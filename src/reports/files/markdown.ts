import { describeFact } from "../../catalog/facts.js";
import { capitalise, count } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { counted, shown } from "../../judge/verdict.js";
import type { Comparison } from "../../runs/score/comparison.js";
import { askedIn } from "../conversation.js";
import { folded, LONGEST_COMMENT, plain, table } from "../markdown-text.js";
import { lookupCost } from "../saving-words.js";
import { marksOf, provenanceLine, score, scoreFacts, scoresOf, suiteName, uncheckedLine } from "../score.js";
import { catalogLine, headlines, moved, shift } from "../terminal/comparison-report.js";
import { blocks, lines } from "../terminal/layout.js";
import type { Report } from "./source.js";

/** For a pull request: the outcome first, then what moved, and the long lists folded. */
export function markdown(report: Report): string {
  for (let rows = 30; ; rows >>= 1) {
    const text = withRows(report, rows);
    if (text.length <= LONGEST_COMMENT || rows === 0) return text;
  }
}

function withRows({ run }: Report, most: number): string {
  const { gates, comparison } = run;
  const outcome = gates.length === 0 ? "" : gates.every(({ met }) => met) ? "Gates met. " : "Gate not met. ";
  const others = run.results.filter((result) => counted(result) !== "pass");
  const gaps = run.gaps.filter(({ rule, questions }) => rule !== "missing-owner" && questions.length > 0);
  const behind = run.gaps.flatMap((gap) => (gap.lookedUp ? [[gap.rule, gapName(gap), lookupCost(gap.lookedUp)]] : []));
  const rows = others.map((result) => [
    [shown(result), ...marksOf(result)].join(", "),
    result.id,
    result.follows === undefined ? result.question : `${result.question} (after ${result.follows})`,
    result.diagnosis?.fault ?? "",
    result.askedBack ? `${result.reason} It asked: ${askedIn(result)}` : result.reason,
  ]);
  return `${blocks(
    `## Metamend on ${plain(suiteName(run.suite))}`,
    `**${outcome}Passed: ${score(scoresOf(run).all)}.**`,
    run.stats.noExpectedAnswer > 0 && `> ${uncheckedLine(run.stats.noExpectedAnswer, run.results.length)}`,
    run.status !== "finished" && `> The run did not finish. ${plain(run.note ?? "", 500)}`,
    lines(
      ...gates.map(({ name, met, reason }) => `- **${met ? "Met" : "Not met"}:** \`${name}\`. ${plain(reason, 500)}`),
    ),
    table(["Score", ""], scoreFacts(run)),
    comparison && comparisonSection(comparison, most),
    gaps.length > 0 &&
      blocks(
        "### Gaps in the catalog",
        table(
          ["Blocks", "Rule", "Target"],
          gaps.map((gap) => [String(gap.questions.length), gap.rule, gapName(gap)]),
          Math.min(most, 10),
        ),
      ),
    behind.length > 0 &&
      blocks("### Gaps behind passes", table(["Rule", "Target", "The agent"], behind, Math.min(most, 10))),
    others.length > 0 &&
      folded(
        `${count(others.length, "question")} did not pass`,
        table(["Verdict", "Id", "Question", "Fault", "Reason"], rows, most),
      ),
    `<sub>${run.id}, ${plain(provenanceLine(run))}</sub>`,
  )}\n`;
}

function comparisonSection(comparison: Comparison, most: number): string {
  const rows = moved(comparison).map((item) => [
    item.holdout ? `${item.outcome}, held out` : item.outcome,
    item.id,
    item.question,
    shift(item),
    item.outcome === "fixed" ? "" : item.reason,
  ]);
  const changes = (comparison.catalogChanges ?? []).map((change) => [
    capitalise(describeFact(change)),
    change.before ?? "",
    change.after ?? "",
  ]);
  return blocks(
    `### Against ${plain(comparison.before.id)}`,
    ...headlines(comparison).map(
      ({ label, moves, noise }) => `${label ? `**${label}:** ` : ""}${moves}. ${plain(noise, 500)}`,
    ),
    rows.length > 0 && table(["Outcome", "Id", "Question", "Change", "Reason"], rows, most),
    changes.length > 0
      ? folded(catalogLine(comparison), table(["Fact", "Before", "After"], changes, most))
      : catalogLine(comparison),
  );
}
