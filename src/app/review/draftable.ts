import { gapKey, type Subject, subjectOf } from "../../core/subject.js";
import { fingerprintOf, mergeFindings } from "../../healing/patcher/merge-findings.js";
import { closesGap, OWNER_QUESTION, openPartOf } from "../../healing/patcher/owner-questions.js";
import { askedSince } from "../../proposals/answers.js";
import { Memory, type MemoryEntry } from "../../proposals/memory.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { Recall } from "../../proposals/recall.js";
import { isClaim } from "../../referee/diagnosis.js";
import { missingOwner } from "../../referee/rules/missing-owner.js";
import type { RunRecord } from "../../runs/run.js";
import { type BlockingGap, blockingGaps } from "../../runs/score/run-causes.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { whyNotHeal } from "../connections/changes.js";
import type { Workspace } from "../project/workspace.js";

/** Why healing would draft nothing for a gap of a run. */
export type Obstacle =
  | { readonly kind: "waiting" | "closed"; readonly proposal: Proposal }
  /** `turned-down`: the evidence gives one draft only, and a reviewer has refused it. */
  | { readonly kind: "muted" | "turned-down"; readonly entry: MemoryEntry }
  /** `gone`: the run no longer shows it. `disputed`: its expected answers disagree. */
  | { readonly kind: "gone" | "disputed" };

/** Tells, with no model and no warehouse, what healing a run would come to now. It loads the run only where that matters. */
export async function obstaclesIn(
  { runs, proposals, store }: Workspace,
  run: RunRecord,
): Promise<(gap: Subject) => Promise<Obstacle | undefined>> {
  const [all, memory] = [await proposals.list(), await new Memory(store).list()];
  const wasHealed = all.some((proposal) => proposal.run === run.id);
  let gaps: Promise<BlockingGap[]> | undefined;
  return async (subject) => {
    const key = gapKey(subject);
    const own = all.filter(({ gap }) => gapKey(gap) === key);
    const written = own.filter(({ status, decidedAt }) => status === "applied" && (decidedAt ?? "") >= run.createdAt);
    const rest = written.flatMap((one) => askedSince(one, all) ?? []).find(isOpen);
    if (rest) return { kind: "waiting", proposal: rest };
    const closing =
      own.find(({ status }) => status === "approved" || status === "reverting") ??
      written.find((one) => closesGap(one, all));
    if (closing) return { kind: "closed", proposal: closing };
    const waiting = own.find(isOpen);
    // Only an earlier run's draft can rest on other evidence than this run has.
    const mayBeOutdated = waiting && waiting.run !== run.id && waiting.createdAt < run.createdAt && !waiting.author;
    if (waiting && !mayBeOutdated) return { kind: "waiting", proposal: waiting };
    const recall = new Recall(memory, subject);
    if (recall.own.length === 0 && !wasHealed && !waiting) return undefined;

    gaps ??= runs.load(run.id).then(blockingGaps);
    const gap = (await gaps).find((one) => (subject.rule === OWNER_QUESTION ? openPartOf(one) : one).key === key);
    const finding = gap && mergeFindings(gap.sightings);
    if (!finding) return { kind: gap ? "disputed" : "gone" };
    if (waiting)
      return waiting.gap.fingerprint === fingerprintOf(finding) ? { kind: "waiting", proposal: waiting } : undefined;
    const { muting } = recall;
    const muted = own.find(({ id }) => id === muting?.proposal);
    if (muting && (muted?.run === run.id || muted?.gap.fingerprint === fingerprintOf(finding)))
      return { kind: "muted", entry: muting };
    const hasOneDraft = !isClaim(finding) && finding.kind !== "owner";
    const entry = recall.own.find(({ proposal }) =>
      own.some(({ id, gap: old }) => id === proposal && old.fingerprint === fingerprintOf(finding)),
    );
    return hasOneDraft && entry ? { kind: "turned-down", entry } : undefined;
  };
}

/** The gaps of a run for which healing would draft something now. An owner is only asked for beside another question. */
export async function draftableGaps(workspace: Workspace, runId: string): Promise<Subject[]> {
  const run = await workspace.runs.record(runId);
  if (whyNotHeal(workspace, run)) return [];
  const { gaps } = await new RunIndex(workspace.store).overview(run);
  const obstacleTo = await obstaclesIn(workspace, run);
  const found: Subject[] = [];
  for (const gap of gaps.map(subjectOf)) if (gap.rule !== missingOwner.id && !(await obstacleTo(gap))) found.push(gap);
  return found;
}
