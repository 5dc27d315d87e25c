import type { CatalogReader } from "../catalog/catalog.js";
import { unique } from "../core/collections.js";
import { LastingOutageError, OutageError, RefusedError } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import { recall } from "../proposals/memory.js";
import type { Proposal, Subject } from "../proposals/proposal.js";
import { ProposalLog } from "../proposals/proposal-log.js";
import { gapKey } from "../referee/diagnosis.js";
import type { OnProgress } from "../runs/execute.js";
import type { Run } from "../runs/run.js";
import { type BlockingGap, blockingGaps } from "../runs/run-causes.js";
import { RunLog } from "../runs/run-log.js";
import type { Store } from "../store/store.js";
import type { Question } from "../suites/question.js";
import { disagree, mergeFindings } from "./merge-findings.js";
import { type Patcher, RECENT_REJECTIONS } from "./patcher.js";

const EVIDENCE_LINES = 8;

export interface Undrafted extends Subject {
  readonly problem: string;
  /** The model or the catalog could not be reached, so the gap is still to be drafted. */
  readonly outage: boolean;
}

export interface Healing {
  readonly run: string;
  /** The pending proposals for the run's gaps, whether drafted now or before. */
  readonly proposals: readonly Proposal[];
  readonly undrafted: readonly Undrafted[];
}

export interface HealSetup {
  readonly store: Store;
  readonly catalog: CatalogReader;
  readonly patcher: Patcher;
  readonly onProgress?: OnProgress | undefined;
}

/** Makes sure that each gap of the run has one pending proposal, or says why it has none. Safe to repeat. */
export async function heal(run: Run, setup: HealSetup): Promise<Healing> {
  const gaps = blockingGaps(run);
  const questions = new Map(
    (await new RunLog(setup.store).questions(run.id)).map((question) => [question.id, question]),
  );
  const healer = { ...setup, run, questions, earlier: await new ProposalLog(setup.store).list() };
  const proposals: Proposal[] = [];
  const undrafted: Undrafted[] = [];
  for (const [done, blocking] of gaps.entries()) {
    setup.onProgress?.(done, gaps.length);
    try {
      const outcome = await healGap(blocking, healer);
      if (typeof outcome === "string") undrafted.push({ ...subjectOf(blocking), problem: outcome, outage: false });
      else if (outcome) proposals.push(outcome);
    } catch (error) {
      const outage = error instanceof OutageError;
      if (!(outage || error instanceof RefusedError) || error instanceof LastingOutageError) throw error;
      undrafted.push({ ...subjectOf(blocking), problem: error.message, outage });
    }
  }
  setup.onProgress?.(gaps.length, gaps.length);
  return { run: run.id, proposals, undrafted };
}

interface Healer extends HealSetup {
  readonly run: Run;
  readonly questions: ReadonlyMap<string, Question>;
  readonly earlier: readonly Proposal[];
}

function subjectOf({ sightings: [{ rule, table, column, term }] }: BlockingGap): Subject {
  return { rule, table, column, term: term ?? null };
}

/** The proposal, the reason why there is none, or undefined if the gap has been closed since the run. */
async function healGap(blocking: BlockingGap, healer: Healer): Promise<Proposal | string | undefined> {
  const { store, run, patcher, catalog } = healer;
  const log = new ProposalLog(store);
  const isOwn = ({ gap }: Proposal): boolean => gapKey({ ...gap, term: gap.term ?? undefined }) === blocking.key;
  const earlier = healer.earlier.filter(isOwn);
  if (earlier.some(({ status, decidedAt }) => status === "applied" && (decidedAt ?? "") >= run.createdAt))
    return undefined;
  const unfinished = earlier.find(({ status }) => status === "approved");
  if (unfinished) return `Its write was interrupted. "metamend approve ${unfinished.id}" finishes it.`;

  if (disagree(blocking.sightings)) return "The expected answers disagree about it. Check the suite.";

  const [gap] = blocking.sightings;
  const finding = mergeFindings(blocking.sightings);
  const subject = { ...subjectOf(blocking), confirmed: gap.confirmed, fingerprint: fingerprint(finding).slice(0, 16) };
  const origin = { run: run.id, questions: blocking.questions };
  const pending = earlier.find(({ status }) => status === "pending");
  const current = pending ? await catalog.current(pending.changes) : [];
  if (pending?.changes.some((change, i) => current[i] !== change.before))
    await log.move(pending.id, "pending", "stale");
  else if (pending?.gap.fingerprint === subject.fingerprint && pending.model === patcher.writerOf(finding)) {
    return log.refresh(pending.id, origin);
  }

  const evidence = unique(blocking.sightings.flatMap((sighting) => sighting.evidence)).slice(0, EVIDENCE_LINES);
  const rejections = await recall(store, subject);
  const questions = blocking.questions.flatMap((id) => healer.questions.get(id) ?? []);
  const patch = await patcher.draft({ gap, finding, evidence, questions, rejections });
  if ("problem" in patch) return patch.problem;
  const changes = await catalog.place(patch.changes);
  const memory = rejections.slice(0, RECENT_REJECTIONS).map(({ id, reason }) => ({ id, reason }));
  return store.transaction(async (inside) => {
    const all = new ProposalLog(inside);
    // Read again: another heal may have drafted it meanwhile.
    for (const { id } of (await all.list()).filter(isOwn)) await all.move(id, "pending", "superseded");
    return all.add({ kind: "healing", gap: subject, ...origin, ...patch, changes, evidence, memory });
  });
}
