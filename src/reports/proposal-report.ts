import { groupBy } from "../core/collections.js";
import { count, list } from "../core/prose.js";
import type { Undrafted } from "../healing/heal.js";
import type { Proposal, Subject } from "../proposals/proposal.js";
import { gapName } from "../referee/diagnosis.js";
import { renderChange } from "./diff.js";
import { blocks, type Layout, lines } from "./layout.js";
import { provenanceLine, showTime, verdictLabel } from "./run-report.js";

const QUESTIONS_SHOWN = 5;

/** A proposal with the text of the questions that it is for. */
export interface ProposalView {
  readonly proposal: Proposal;
  readonly questions: readonly string[];
}

export function subjectName({ table, column, term }: Subject): string {
  return gapName({ table, column, term: term ?? undefined });
}

export function proofLabel({ proof }: Proposal, { color }: Layout): string {
  if (!proof) return "";
  return (proof.outcome === "PASSED" ? color.green : color.red)(proof.outcome) + (proof.checked ? "" : " (unchecked)");
}

export function renderProposal({ proposal, questions }: ProposalView, layout: Layout, position = ""): string {
  const { gap, decidedBy, decidedAt } = proposal;
  const more = questions.length - QUESTIONS_SHOWN;
  const decided = decidedBy && decidedAt ? ` (${decidedBy}, ${showTime(decidedAt)} UTC)` : "";
  return blocks(
    layout.paragraph(
      `${layout.heading(`${position}${proposal.id}`)}  ${gap.rule} on ${layout.heading(subjectName(gap))}`,
    ),
    ...proposal.changes.map((change) => renderChange(change, layout)),
    layout.fields([
      ["Failed", lines(...questions.slice(0, QUESTIONS_SHOWN), more > 0 && `and ${more} more`)],
      ["Evidence", proposal.evidence.filter((line) => line !== proposal.reasoning).join("\n")],
      ["Reasoning", proposal.reasoning],
      ["Rejected before", proposal.memory.map(({ reason }) => reason).join("\n")],
      [
        "Drafted",
        `${proposal.model ? `by ${proposal.model}` : "from the evidence (no model)"}, confidence ${proposal.confidence}`,
      ],
      [
        "Status",
        proposal.status === "pending"
          ? null
          : `${proposal.status}${decided}${proposal.reason ? `: ${proposal.reason}` : ""}`,
      ],
    ]),
    proposal.status === "applied" && renderProof(proposal, layout),
  );
}

export function renderProof(proposal: Proposal, layout: Layout): string {
  const { proof } = proposal;
  if (!proof) return layout.paragraph(`No proof. ${proposal.proofNote}`, "  ");
  const passed = proof.results.filter(({ verdict }) => verdict === "pass").length;
  const rows = proof.results.map(({ verdict, question, reason, diagnosis }) => [
    verdictLabel(verdict, layout),
    lines(question, verdict !== "pass" && layout.color.dim(reason), diagnosis !== reason && diagnosis),
  ]);
  const tally = `${passed} of ${count(rows.length, "question")} passed when rerun; ${provenanceLine(proof)}`;
  return lines(
    layout.paragraph(`${proofLabel(proposal, layout)}: ${tally}`, "  "),
    layout.table(rows, undefined, "    "),
  );
}

/** What follows an approval. */
export function renderReceipt(proposal: Proposal, layout: Layout): string {
  const written = `Applied ${proposal.id}: wrote ${count(proposal.changes.length, "change")} and read ${proposal.changes.length > 1 ? "them" : "it"} back.`;
  return lines(layout.paragraph(written, "  "), renderProof(proposal, layout));
}

export function renderProposalList(proposals: readonly Proposal[], layout: Layout): string {
  const rows = proposals.map((proposal) => [
    proposal.id,
    [proposal.status, proofLabel(proposal, layout)].join(" ").trim(),
    proposal.gap.rule,
    subjectName(proposal.gap),
    String(proposal.questions.length),
  ]);
  return layout.table(rows, ["proposal", "status", "rule", "target", "questions"], "  ");
}

export function renderUndrafted(undrafted: readonly Undrafted[], layout: Layout): string | undefined {
  const rows = [...groupBy(undrafted, ({ rule, problem }) => rule + problem).values()].map((same) => [
    same[0].rule,
    `${list(same.map(subjectName))}: ${same[0].problem}`,
  ]);
  return rows.length > 0 ? lines(layout.heading("Not drafted"), layout.table(rows, undefined, "  ")) : undefined;
}
