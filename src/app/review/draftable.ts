import { gapKey, type Subject, subjectOf } from "../../core/subject.js";
import { fingerprintOf, mergeFindings } from "../../healing/patcher/merge-findings.js";
import { closesGap, openPartOf } from "../../healing/patcher/owner-questions.js";
import { askedSince } from "../../proposals/answers.js";
import { Memory, type MemoryEntry } from "../../proposals/memory.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { Recall } from "../../proposals/recall.js";
import { isClaim } from "../../referee/diagnosis.js";
import { missingOwner } from "../../referee/rules/missing-owner.js";
import type { Run, RunRecord } from "../../runs/run.js";
import { blockingGaps } from "../../runs/score/run-causes.js";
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

interface GapFinding {
  /** The gap's key, and that of the question about what its draft leaves open. */
  readonly keys: readonly string[];
  /** Null where its expected answers disagree. */
  readonly fingerprint: string | null;
  readonly hasOneDraft: boolean;
  readonly onlySaves?: boolean;
}

function findingsOf(run: Run): GapFinding[] {
  return blockingGaps(run).map((gap) => {
    const finding = mergeFindings(gap.sightings);
    return {
      keys: [gap.key, openPartOf(gap).key],
      fingerprint: finding ? fingerprintOf(finding) : null,
      hasOneDraft: finding !== undefined && !isClaim(finding) && finding.kind !== "owner",
      onlySaves: gap.questions.length === 0,
    };
  });
}

/** Tells, with no model and no warehouse, what healing a run would come to now. */
export async function obstaclesIn(
  { proposals, store }: Workspace,
  run: RunRecord,
): Promise<(gap: Subject) => Promise<Obstacle | undefined>> {
  const [all, memory] = [await proposals.list(), await new Memory(store).list()];
  const wasHealed = all.some((proposal) => proposal.run === run.id);
  let gaps: Promise<GapFinding[]> | undefined;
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

    gaps ??= new RunIndex(store).derived(run, "findings", findingsOf);
    const gap = (await gaps).find(({ keys }) => keys.includes(key));
    if (!gap?.fingerprint) return { kind: gap ? "disputed" : "gone" };
    const hasSameEvidence = (proposal: Proposal | undefined): boolean => proposal?.gap.fingerprint === gap.fingerprint;
    if (waiting)
      return hasSameEvidence(waiting) || (gap.onlySaves && waiting.questions.length > 0)
        ? { kind: "waiting", proposal: waiting }
        : undefined;
    const { muting } = recall;
    const muted = own.find(({ id }) => id === muting?.proposal);
    if (muting && (muted?.run === run.id || hasSameEvidence(muted))) return { kind: "muted", entry: muting };
    const entry = recall.own.find(({ proposal }) => hasSameEvidence(own.find(({ id }) => id === proposal)));
    return gap.hasOneDraft && entry ? { kind: "turned-down", entry } : undefined;
  };
}

/** The gaps of a run for which healing would draft something now. An owner is only asked for beside another question. */
export async function draftableGaps(workspace: Workspace, runId: string, leastBlocked = 0): Promise<Subject[]> {
  const run = await workspace.runs.record(runId);
  if (whyNotHeal(workspace, run)) return [];
  const { gaps } = await new RunIndex(workspace.store).overview(run);
  const obstacleTo = await obstaclesIn(workspace, run);
  const found: Subject[] = [];
  for (const gap of gaps.filter(({ blocks }) => blocks >= leastBlocked).map(subjectOf))
    if (gap.rule !== missingOwner.id && !(await obstacleTo(gap))) found.push(gap);
  return found;
}
