import { describeFact } from "../../catalog/facts.js";
import { blanksOf, type FormBox } from "../../claims/form.js";
import { groupBy } from "../../core/collections.js";
import { withStep } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { gapName, onlySaves, questionsOf } from "../../core/subject.js";
import type { Undrafted } from "../../healing/heal-all-gaps.js";
import type { Recovered } from "../../proposals/applier.js";
import { redraftStep } from "../../proposals/decision-errors.js";
import { entryName, type MemoryEntry } from "../../proposals/memory.js";
import { outcomeName } from "../../proposals/outcomes.js";
import { isFromData, isOpen, type Proposal } from "../../proposals/proposal.js";
import { lookupCost } from "../saving-words.js";
import { usageLine } from "../score.js";
import { renderChange } from "./diff.js";
import { blocks, type Layout, lines } from "./layout.js";
import { proofLabel, renderProof, renderTrial } from "./outcome-report.js";
import { showTime } from "./run-report.js";

const QUESTIONS_SHOWN = 5;

/** What whoever decides on a proposal, or has just done so, should know of things around it. */
export interface Caution {
  readonly text: string;
  /** The other proposal that it is about. */
  readonly see?: { readonly id: string; readonly label: string };
  /** The id of an applied proposal that may need taking back. */
  readonly revert?: string | undefined;
}

/** A proposal with the text of the questions that it is for. */
export interface ProposalView {
  readonly proposal: Proposal;
  /** The entries of the memory that have changed under it. */
  readonly behind?: readonly MemoryEntry[];
  /** The text that a question is asked in place of. */
  readonly turnedDown?: string | undefined;
  readonly questions: readonly string[];
  /** Why it ended. */
  readonly why?: string | null;
  readonly cautions?: readonly Caution[];
}

export function renderProposal(
  { proposal, questions, turnedDown, behind = [], why = proposal.reason, cautions = [] }: ProposalView,
  layout: Layout,
  position = "",
): string {
  const { gap, ask, decidedBy, decidedAt, journal } = proposal;
  const more = questions.length - QUESTIONS_SHOWN;
  const decided = decidedBy && decidedAt ? ` (${decidedBy}, ${showTime(decidedAt)} UTC)` : "";
  const recovery = journal?.recovery && `The write was interrupted, and then ${journal.recovery}.`;
  return blocks(
    layout.paragraph(`${layout.heading(`${position}${proposal.id}`)}  ${gap.rule} on ${layout.heading(gapName(gap))}`),
    ...proposal.changes.map((change) => renderChange(change, layout)),
    ask &&
      layout.paragraph(
        `${layout.color.yellow(`Question for ${list(ask.of, "or") || "whoever knows"}:`)} ${ask.question}`,
        "  ",
      ),
    layout.fields([
      ["Turned down", turnedDown],
      ["Choices", ask?.choices.join(", ")],
      ["Boxes", ask?.form && isOpen(proposal) ? blanksOf(ask.form).map(boxLine).join("\n") : null],
      [
        onlySaves(proposal) ? "Passed" : "Failed",
        lines(...questions.slice(0, QUESTIONS_SHOWN), more > 0 && `and ${more} more`),
      ],
      ["Looked up", gap.lookedUp && `The agent ${lookupCost(gap.lookedUp)}.`],
      ["Also needs", !ask && proposal.companions.length > 0 ? list(proposal.companions.map(gapName)) : null],
      ["Evidence", proposal.evidence.filter((line) => line !== proposal.reasoning).join("\n")],
      ["Reasoning", proposal.reasoning],
      ["Incidents", proposal.repair?.incidents.join(", ")],
      ["Options", proposal.repair?.options.join(", ")],
      ["Model", proposal.repair?.modelProblem],
      ["Memory", proposal.memory.map(({ id, reason, by }) => `${reason} (${by ? `${by}, ` : ""}${id})`).join("\n")],
      [
        "Outdated",
        behind.length > 0
          ? `The memory has changed since it was drafted: ${list(behind.map(entryName))}. "metamend redraft ${proposal.id}" drafts it again.`
          : null,
      ],
      ["Drafted", ask ? null : drafter(proposal)],
      ["Trial", ask || proposal.repair || isFromData(proposal) ? null : renderTrial(proposal, layout)],
      ["Cost", usageLine(proposal.usage)],
      ["Status", isOpen(proposal) ? null : lines(`${proposal.status}${decided}${why ? `: ${why}` : ""}`, recovery)],
      ["Warning", cautions.map(({ text }) => text).join("\n")],
      ["Not undone", journal?.undo?.leftovers.join("\n")],
    ]),
    proposal.status === "applied" && !isFromData(proposal) && renderProof(proposal, layout),
  );
}

/** A row's label only repeats its name. */
export function boxLine({ id, label, choices }: FormBox): string {
  const values = choices?.map((choice) => `${choice.value} (${choice.label})`) ?? [];
  return [id, `'${id}'`].includes(label) ? id : `${id}: ${label} ${list(values, "or")}`.trim();
}

function drafter({ author, model, confidence }: Proposal): string {
  return author
    ? `by ${author}`
    : `${model ? `by ${model}` : "from the evidence (no model)"}, confidence ${confidence}`;
}

/** What follows an approval. */
export function renderReceipt(proposal: Proposal, layout: Layout): string {
  const written = `Applied ${proposal.id}: wrote ${count(proposal.changes.length, "change")} and read ${proposal.changes.length > 1 ? "them" : "it"} back.`;
  return lines(layout.paragraph(written, "  "), !isFromData(proposal) && renderProof(proposal, layout));
}

/** The receipt, after what was written. */
export function renderApproval(proposal: Proposal, layout: Layout): string {
  const written = proposal.repair
    ? [lines(...proposal.changes.map((change) => `  Wrote the ${describeFact(change)}`))]
    : proposal.changes.map((change) => renderChange(change, layout));
  return blocks(...written, renderReceipt(proposal, layout));
}

export function renderRevert({ id, journal }: Proposal, layout: Layout): string {
  const { changes = [], leftovers = [] } = journal?.undo ?? {};
  const outcome =
    changes.length > 0 ? `took back ${count(changes.length, "change")}` : "the catalog had none of its changes left";
  return blocks(
    ...changes.map((change) => renderChange(change, layout)),
    layout.paragraph(lines(`Reverted ${id}: ${outcome}.`, ...leftovers), "  "),
  );
}

/** What a start found half done. */
export function recoveryNote({ proposal: { id, status }, problem, step }: Recovered): string {
  if (problem !== null)
    return `The write of ${id} was interrupted, and could not be finished now. ${withStep(problem, step)}`;
  if (status === "applied") return `Finished the interrupted write of ${id}. "metamend prove ${id}" runs its proof.`;
  return status === "reverted"
    ? `Finished the interrupted revert of ${id}.`
    : withStep(`Undid the interrupted write of ${id}, because its target has changed.`, redraftStep(id));
}

export function renderProposalList(proposals: readonly Proposal[], layout: Layout): string {
  const rows = proposals.map((proposal) => [
    proposal.id,
    [proposal.status, proofLabel(proposal, layout)].join(" ").trim(),
    proposal.trial ? outcomeName(proposal.trial) : proposal.ask || isFromData(proposal) ? "" : "untried",
    proposal.gap.rule,
    gapName(proposal.gap),
    isFromData(proposal) ? "" : `${questionsOf(proposal).length}${onlySaves(proposal) ? " that pass" : ""}`,
  ]);
  const headings = ["proposal", "status", "trial", "rule", "target", "questions"];
  const applies = (_: string, i: number): boolean => rows.some((row) => row[i] !== "");
  return proposals.every(isFromData)
    ? layout.list(
        rows.map((row) => row.filter(applies)),
        headings.filter(applies),
      )
    : layout.list(rows, headings);
}

export function renderUndrafted(undrafted: readonly Undrafted[], layout: Layout): string {
  const rows = [...groupBy(undrafted, ({ rule, problem }) => rule + problem).values()].map((same) => [
    same[0].rule,
    `${list(same.map(gapName))}: ${withStep(same[0].problem, same[0].step)}`,
  ]);
  return layout.section("Not drafted", rows);
}
