import { LastingOutageError, OutageError, RefusedError, type Step } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import { sameName } from "../core/names.js";
import { gapKey, type Subject, subjectOf } from "../core/subject.js";
import type { Usage } from "../core/usage.js";
import { Memory } from "../proposals/memory.js";
import type { Proposal } from "../proposals/proposal.js";
import { isClaim } from "../referee/diagnosis.js";
import type { OnProgress } from "../runs/execute/execute-run.js";
import type { Run } from "../runs/run.js";
import { type BlockingGap, blockingGaps } from "../runs/score/run-causes.js";
import { inTurn } from "../store/lease.js";
import { Healer, type HealerSetup } from "./gap-healer.js";
import { openPartOf } from "./patcher/owner-questions.js";
import type { Budget } from "./trial/budget.js";
import { LEAST_SHARE } from "./trial/pairs.js";

export interface Undrafted extends Subject {
  readonly problem: string;
  readonly step?: Step | undefined;
  /** The model or the catalog could not be reached, so the gap is still to be drafted. */
  readonly outage: boolean;
}

export interface Healing {
  readonly run: string;
  /** The open proposals for the run's gaps, whether drafted now or before. */
  readonly proposals: readonly Proposal[];
  readonly undrafted: readonly Undrafted[];
  /** What stopped the trials, if anything did. */
  readonly outage: string | null;
  readonly usage: Usage;
  readonly budget: number;
}

/** Makes sure that each gap of the run has one open proposal, or says why it has none. Safe to repeat. */
export async function heal(
  run: Run,
  setup: HealerSetup,
  options: { only?: string | undefined; onProgress?: OnProgress | undefined; signal?: AbortSignal | undefined },
): Promise<Healing> {
  const { store, budget } = setup;
  const all = blockingGaps(run);
  const healer = new Healer(setup, run, all, await new Memory(store).list());
  const proposals: Proposal[] = [];
  const undrafted: Undrafted[] = [];
  const take = async (gap: BlockingGap, share: Budget, next: readonly BlockingGap[] = []): Promise<void> => {
    options.signal?.throwIfAborted();
    const subject = subjectOf(gap.sightings[0]);
    try {
      // Another run may have the same gap. Whoever comes second finds the proposal there.
      const outcome = await inTurn(store, `gap-${fingerprint(gap.key)}`, options, () => healer.heal(gap, share, next));
      if ("id" in outcome) proposals.push(outcome);
      else if (outcome.problem) undrafted.push({ ...subject, ...outcome, problem: outcome.problem, outage: false });
    } catch (error) {
      const outage = error instanceof OutageError;
      if (!(outage || error instanceof RefusedError) || error instanceof LastingOutageError) throw error;
      undrafted.push({ ...subject, problem: error.problem, step: error.step, outage });
    }
  };
  const isWanted = ({ key }: BlockingGap): boolean => key === (options.only ?? key);
  const isOwner = ({ sightings }: BlockingGap): boolean => sightings[0].finding.kind === "owner";
  const gaps = all.filter((gap) => !isOwner(gap) && isWanted(gap));
  const openParts = new Set<string>();
  // The gaps behind passes come after those that fail a question, and get only the calls that those leave.
  for (const fails of [true, false]) {
    const rank = all.filter(({ questions }) => questions.length > 0 === fails);
    const wanted = gaps.filter(({ questions }) => questions.length > 0 === fails);
    for (const [done, gap] of wanted.entries()) {
      options.onProgress?.(gaps.indexOf(gap), gaps.length);
      // Equal shares keep the first gaps from spending it all. What one leaves goes to the rest.
      const share = budget.part(Math.max(LEAST_SHARE, Math.floor(budget.left / (wanted.length - done))));
      await take(gap, share, wanted.slice(done + 1));
    }
    const stuck = [...undrafted, ...proposals.flatMap(({ gap, ask }) => (ask ? gap : []))].map(gapKey);
    const open = rank.filter(({ key, sightings }) => isClaim(sightings[0].finding) && !stuck.includes(key));
    for (const gap of open.map(openPartOf).filter(isWanted)) {
      if (!openParts.has(gap.key)) await take(gap, budget.part(0));
      openParts.add(gap.key);
    }
  }
  // A table needs an owner once a question waits for one.
  const isAwaited = ({ sightings: [{ table }] }: BlockingGap): boolean =>
    proposals.some(({ gap, ask }) => ask && sameName(gap.table, table));
  for (const gap of all.filter(
    (own) => isOwner(own) && isWanted(own) && (options.only !== undefined || isAwaited(own)),
  ))
    await take(gap, budget.part(0));
  options.onProgress?.(gaps.length, gaps.length);
  return {
    run: run.id,
    proposals,
    undrafted,
    outage: healer.outage?.message ?? null,
    usage: budget.usage,
    budget: budget.calls,
  };
}
