import { count, list } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { counted, isUnchecked, summarise } from "../../judge/verdict.js";
import {
  eitherWayLine,
  type Others,
  outcomeName,
  passesEitherWay,
  sharedLine,
  type Tally,
  UNEXPLAINED,
  wentWell,
} from "../../proposals/outcomes.js";
import type { Proposal } from "../../proposals/proposal.js";
import { proofSaving, trialSaving } from "../saving-words.js";
import { provenanceLine } from "../score.js";
import { type Layout, lines } from "./layout.js";
import { verdictLabel } from "./run-report.js";

function brokenCount({ affected, tried, broken }: Others): string | false {
  const untried = affected > tried ? ` (${affected - tried} more not tried or not judged)` : "";
  return affected > 0 && `${broken.length} of ${tried} broken${untried}`;
}

/** Such as `effective: 0/4 before, 4/4 after; 2 of 2 paraphrases; 0 of 11 broken`. */
export function renderTrial({ trial, trialNote }: Proposal, { color }: Layout): string {
  if (!trial) return `${color.yellow("untried")}: ${trialNote}`;
  const { outcome, before, after, others, together } = trial;
  const share = ({ passed, tries }: Tally, noun: string): string | false =>
    tries > 0 && `${passed} of ${count(tries, noun)}`;
  const counts = [
    after.tries > 0
      ? `${trial.saving ? "right " : ""}${before.passed}/${before.tries} before, ${after.passed}/${after.tries} after`
      : `no ${trial.saving ? "" : "failed "}question was judged`,
    share(trial.otherBlocked, "further blocked question"),
    share(trial.paraphrases, "paraphrase"),
    brokenCount(others),
  ];
  const isHarmless = passesEitherWay(trial);
  const paint = outcome === "effective" ? color.green : outcome === "harmful" ? color.red : color.yellow;
  return lines(
    `${isHarmless ? outcomeName(trial) : paint(outcomeName(trial))}: ${counts.filter(Boolean).join("; ")}`,
    isHarmless && eitherWayLine(trial),
    trialSaving(trial),
    ...others.broken.map(({ question }) => `Breaks: ${question}`),
    together.length > 0 &&
      `Tried with the ${together.length > 1 ? "drafts" : "draft"} for ${list(together.map(gapName))} in place, since its questions need them all.`,
    sharedLine(trial),
    trial.drafts > 1 && `This is draft ${trial.draft} of ${trial.drafts} that were tried.`,
    !trial.complete && "The budget of calls ended it early.",
    color.dim(`agent: ${trial.model ?? trial.agent}`),
  );
}

export function proofLabel({ proof, status }: Proposal, { color }: Layout): string {
  if (!proof || status !== "applied") return "";
  return (wentWell(proof) ? (proof.checked ? color.green : color.yellow) : color.red)(outcomeName(proof));
}

export function renderProof(proposal: Proposal, layout: Layout): string {
  const { proof } = proposal;
  if (!proof) return layout.paragraph(`No proof. ${proposal.proofNote}`, "  ");
  const passed = summarise(proof.results).pass;
  const unchecked = proof.results.filter(isUnchecked).length;
  const rows = proof.results.map(({ verdict, checked, question, reason, diagnosis, ...tally }) => [
    verdictLabel(counted({ verdict, checked }), layout),
    lines(
      `${question}${tally.tries > 1 ? layout.color.dim(` (${tally.passed}/${tally.tries} tries)`) : ""}`,
      (verdict !== "pass" || !checked) && layout.color.dim(reason),
      diagnosis !== reason && diagnosis,
    ),
  ]);
  const broken = proof.others.broken.map(({ question }) => [layout.color.red("broke"), question]);
  const unexplained = (proof.others.unexplained ?? []).map(({ question }) => [
    layout.color.yellow("unexplained"),
    lines(question, layout.color.dim(UNEXPLAINED)),
  ]);
  const counts = [
    `${passed} of ${count(rows.length, "question")} passed when rerun`,
    unchecked > 0 && `${unchecked} ran with no expected answer`,
    brokenCount(proof.others),
    provenanceLine(proof),
  ];
  return lines(
    layout.paragraph(`${proofLabel(proposal, layout)}: ${counts.filter(Boolean).join("; ")}`, "  "),
    proof.saving && layout.paragraph(proofSaving(proof) ?? "", "  "),
    layout.table([...rows, ...broken, ...unexplained], undefined, "    "),
    proof.changed && layout.paragraph(proof.changed.join(" "), "  "),
  );
}
