import { isDeepStrictEqual } from "node:util";
import { kindOf } from "../claims/claim.js";
import type { OutageError } from "../core/errors.js";
import { gapKey, subjectOf } from "../core/subject.js";
import { addUsage } from "../core/usage.js";
import { StoredJobs } from "../jobs/stored-jobs.js";
import { entryName, type MemoryEntry, revisionOf } from "../proposals/memory.js";
import {
  isOpen,
  isOwnText,
  isStanding,
  isTrialOutdated,
  type Proposal,
  queuedAt,
  seal,
} from "../proposals/proposal.js";
import { Recall } from "../proposals/recall.js";
import { StoredProposals } from "../proposals/stored-proposals.js";
import { type Finding, isClaim } from "../referee/diagnosis.js";
import type { Run } from "../runs/run.js";
import type { BlockingGap } from "../runs/score/run-causes.js";
import type { Store } from "../store/store.js";
import { behindMemory } from "./behind-memory.js";
import { DraftsAhead } from "./drafts-ahead.js";
import { whyFalse, whyOutdated } from "./guards/why-false.js";
import type { Assignment, Drafted, NoDraft, Patch } from "./patcher/assignment.js";
import { evidenceOf, fingerprintOf, mergeFindings } from "./patcher/merge-findings.js";
import { closesGap, OWNER_QUESTION } from "./patcher/owner-questions.js";
import type { Patcher } from "./patcher/patcher.js";
import type { Refining } from "./refine.js";
import type { Budget } from "./trial/budget.js";
import { contestsLost, LEAD } from "./trial/pairs.js";
import { type HealSetup, type TriedPatch, tryPatch } from "./try-patch.js";

export interface HealerSetup extends HealSetup {
  readonly patcher: Patcher;
  /** The most drafts that are tried for one gap. */
  readonly drafts: number;
}

/** A gap's first draft. `waiting` is the gap's open proposal, which is `kept` where it still holds. */
type Start = { readonly patch: Patch; readonly waiting: Proposal | undefined; readonly kept?: Proposal } | NoDraft;

/** Takes one run's gaps, one at a time, from evidence to a tried proposal. */
export class Healer {
  /** Once the agent is down, the remaining drafts are kept untried. */
  outage: OutageError | undefined;
  readonly #log: StoredProposals;
  /** A gap's draft is made early where another gap's trial needs it. */
  readonly #starts = new Map<string, Start>();
  readonly #ahead: DraftsAhead;

  constructor(
    readonly setup: HealerSetup,
    readonly run: Run,
    readonly gaps: readonly BlockingGap[],
    readonly memory: readonly MemoryEntry[],
  ) {
    this.#log = new StoredProposals(setup.store);
    this.#ahead = new DraftsAhead(setup.budget, (gap) => this.#foresee(gap));
  }

  /** A gap that has been closed since the run has no proposal and no problem. `next` are those that will follow it. */
  async heal(gap: BlockingGap, budget: Budget, next: readonly BlockingGap[]): Promise<Proposal | NoDraft> {
    const start = await this.#start(gap, budget);
    if ("problem" in start) return start;
    const { kept, waiting } = start;
    const [{ lookedUp }, saves] = [gap, gap.questions.length === 0];
    // What waits to fix an earlier run's failures is worth more than a draft that could only save steps.
    if (saves && waiting?.questions.length) return waiting;
    const origin = { run: this.run.id, questions: gap.questions, ...(kept && { gap: { ...kept.gap, lookedUp } }) };
    // Trying again what has been decided would only give luck another chance.
    const isAlike = (kept?.trial?.saving !== undefined) === saves;
    const decided = isAlike && kept && this.#hasTried(kept);
    const isDone = kept && decided && (kept.trial?.complete || kept.usage.calls >= budget.left);
    if (isDone && !isTrialOutdated(kept, await this.#log.list())) return this.#log.refresh(kept, origin);

    const task = this.#assignment(gap);
    const { outage, ...tried } = await this.#try(gap, start.patch, budget, !kept, next);
    const { usage } = budget;
    this.outage ??= outage;
    const isSupported =
      tried.ask ||
      tried.author ||
      tried.trial?.outcome === "effective" ||
      gap.sightings.some(({ supported }) => supported);
    const patch = isSupported ? tried : { ...tried, ...this.setup.patcher.doubt(task, tried) };
    this.#starts.set(gap.key, { patch, waiting });
    if (kept && isSupported) {
      const lostBefore = decided ? contestsLost([kept]) : 0;
      const trial = patch.trial && { ...patch.trial, ...(lostBefore > 0 && { lostBefore }) };
      const outcome = trial || !decided ? { trial, trialNote: patch.trialNote } : {};
      return this.#log.refresh(kept, { ...origin, ...outcome, usage: addUsage(kept.usage, usage) });
    }
    const { gap: sighting, finding, evidence } = task;
    const subject = { ...subjectOf(sighting), confirmed: sighting.confirmed, fingerprint: fingerprintOf(finding) };
    const { actor } = this.setup;
    return this.setup.store.transaction(async (store) => {
      const log = new StoredProposals(store);
      // Read again: a reviewer may have edited or decided one meanwhile.
      const own = (await log.list()).filter((other) => gapKey(other.gap) === gap.key);
      const edited = own.find((other) => isOpen(other) && isOwnText(other) && other.id !== waiting?.id);
      if (edited) return edited;
      if (waiting && (await isBeingEdited(store, waiting)))
        return { problem: "A person is editing the draft that waits." };
      const overtaken = own.find(({ id, decidedBy }) => id === waiting?.id && decidedBy !== null);
      if (overtaken)
        return { problem: `${overtaken.decidedBy} decided on the draft that waited, while this one was made.` };
      const follows = own.at(-1)?.id ?? null;
      const draft = {
        kind: "healing",
        ...origin,
        gap: { ...subject, lookedUp },
        evidence,
        companions: this.#companionsOf(gap).map(({ sightings }) => subjectOf(sightings[0])),
        ...patch,
        follows,
        ...(waiting && { queuedAt: queuedAt(waiting) }),
        recalled: revisionOf(this.memory),
        usage,
      } as const;
      return log.replace(own.filter(isOpen), draft, actor);
    });
  }

  #hasTried({ trial }: Proposal): boolean {
    return trial?.agent === this.run.agent && trial.model === this.run.model;
  }

  /** The draft that a later gap is likely to be tried with. Nothing is stored or decided until its turn. */
  async #foresee(gap: BlockingGap): Promise<Drafted | undefined> {
    if (this.#companionsOf(gap).length > 0 || !mergeFindings(gap.sightings)) return undefined;
    const start = this.#starts.get(gap.key);
    if (start) return "patch" in start ? start.patch : undefined;
    const own = (await this.#log.list()).filter((proposal) => gapKey(proposal.gap) === gap.key);
    const [open, task] = [own.find(isOpen), this.#assignment(gap)];
    if (open) {
      if ((open.trial?.complete && this.#hasTried(open)) || this.setup.whyPersonal(open)) return undefined;
      const current = await this.setup.reader.current(open.changes);
      return open.changes.every((change, i) => current[i] === change.before) ? patchOf(open) : undefined;
    }
    if (task.recall.muting || own.some((one) => isStanding(one) || one.status === "reverting")) return undefined;
    // Nothing is paid for ahead of its turn, since a stop would lose it.
    return this.setup.patcher.writerOf(task) === null ? this.#draft(task, this.setup.budget.part(0)) : undefined;
  }

  async #start(gap: BlockingGap, budget: Budget): Promise<Start> {
    const start = this.#starts.get(gap.key) ?? (await this.#firstDraft(gap, budget));
    this.#starts.set(gap.key, start);
    return start;
  }

  async #firstDraft(gap: BlockingGap, budget: Budget): Promise<Start> {
    const { reader, patcher, guards, actor } = this.setup;
    const all = await this.#log.list();
    const own = all.filter((proposal) => gapKey(proposal.gap) === gap.key);
    const written = own.filter(
      ({ status, decidedAt }) => status === "applied" && (decidedAt ?? "") >= this.run.createdAt,
    );
    if (written.some((one) => closesGap(one, all))) return { problem: undefined };
    const unfinished = own.find(({ status }) => status === "approved" || status === "reverting");
    if (unfinished)
      return {
        problem: `The write of ${unfinished.id} has not ended.`,
        step: { command: `proposals ${unfinished.id}`, sentence: "{} says more." },
      };
    if (!mergeFindings(gap.sightings))
      return {
        problem:
          gap.sightings[0].rule === OWNER_QUESTION
            ? undefined
            : "The expected answers disagree about it. Check the suite.",
      };

    const task = this.#assignment(gap);
    const sameEvidence = (proposal: Proposal | undefined): boolean =>
      proposal?.gap.fingerprint === fingerprintOf(task.finding);
    const open = own.find(isOpen);
    const current = open ? await reader.current(open.changes) : [];
    const isStale = open?.changes.some((change, i) => current[i] !== change.before);
    // What is kept from an earlier run would pass for having been drafted on this run's data.
    const isCarried = open && open.run !== this.run.id;
    const detail = isStale
      ? "its target changed after it was drafted"
      : isCarried && (await (open.author ? whyFalse(open, guards) : whyOutdated(open.claims, guards)));
    if (open && detail) await this.#log.move(open, "stale", { actor, detail });
    const waiting = detail ? undefined : open;
    const personal = waiting && this.setup.whyPersonal(waiting);
    if (personal) return { problem: personal };
    const isBehind = waiting !== undefined && behindMemory(waiting, this.memory).length > 0;
    if (waiting && !isBehind) {
      const holds = waiting.ask ? waiting.trial?.complete : waiting.model === patcher.writerOf(task);
      if (
        waiting.author ||
        (waiting.questions.length > 0 && gap.questions.length === 0) ||
        (sameEvidence(waiting) && holds)
      )
        return { patch: patchOf(waiting), waiting, kept: waiting };
    }
    const { muting } = task.recall;
    const patch =
      muting && sameEvidence(own.find(({ id }) => id === muting.proposal))
        ? { problem: `Muted until its evidence changes, for ${entryName(muting)}.`, barredBy: muting }
        : await this.#draft(task, budget);
    if ("problem" in patch) {
      if (isBehind && (patch.barredBy || patch.problem === undefined)) {
        const reason = `It was withdrawn after a change to the memory. ${patch.problem ?? ""}`.trim();
        await this.#log.move(waiting, "superseded", { actor, decision: { reason } });
      }
      return patch;
    }
    // Where the memory's change makes no difference, a reviewer keeps the proposal that they may be reading, and its trial.
    if (!waiting || !((isBehind || waiting.ask) && saysTheSame(waiting, patch))) return { patch, waiting };
    const kept = await this.#log.refresh(waiting, { memory: patch.memory, recalled: revisionOf(this.memory) });
    return { patch, waiting, kept };
  }

  async #draft(task: Assignment, budget: Budget): Promise<Drafted> {
    const [gap, { finding }] = [subjectOf(task.gap), task];
    // A model would be shown the claim's own sentence.
    const text = isClaim(finding) ? kindOf(finding).say(finding, "") : undefined;
    const plain = text &&
      isClaim(finding) && { gap, claims: [finding], changes: [], wording: { text, replace: false } };
    const barred = plain && this.setup.whyPersonal(plain);
    if (barred) return { problem: barred };
    const patch = await this.setup.patcher.draft(task, budget);
    if ("problem" in patch) return patch;
    const problem = this.setup.whyPersonal({ ...patch, gap });
    return problem ? { problem } : { ...patch, changes: await this.setup.reader.place(patch.changes) };
  }

  #assignment(gap: BlockingGap): Assignment {
    const [first] = gap.sightings;
    // A question that only this gap blocks shows best whether a draft works.
    const asked = gap.questions.length > 0 ? gap.questions : (gap.lookedUp?.questions ?? []);
    const ids = asked.toSorted((a, b) => this.#causesOf(a).length - this.#causesOf(b).length);
    return {
      gap: first,
      finding: this.#drafted(gap) ?? mergeFindings(gap.sightings) ?? first.finding,
      evidence: evidenceOf(gap.sightings),
      questions: ids.flatMap((id) => this.setup.questions.get(id) ?? []),
      passed: gap.questions.length === 0,
      recall: new Recall(this.memory, subjectOf(first)),
      tried: [],
    };
  }

  /** What is left to ask follows from the claim as it was drafted, in which a model may have named more. */
  #drafted({ sightings: [gap] }: BlockingGap): Finding | undefined {
    const own = gap.rule === OWNER_QUESTION && this.gaps.find(({ sightings }) => sightings[0].finding === gap.finding);
    const start = own ? this.#starts.get(own.key) : undefined;
    return start && "patch" in start ? start.patch.claims[0] : undefined;
  }

  async #try(
    gap: BlockingGap,
    first: Patch,
    budget: Budget,
    mayRedraft: boolean,
    next: readonly BlockingGap[],
  ): Promise<TriedPatch> {
    const saves = gap.questions.length === 0;
    const earlier = contestsLost(
      (await this.#log.list()).filter(
        (other) =>
          gapKey(other.gap) === gap.key &&
          other.trial?.agent === this.run.agent &&
          (other.trial.saving !== undefined) === saves,
      ),
    );
    const task = this.#assignment(gap);
    const trials = (): ReturnType<HealSetup["trials"]> =>
      this.outage ? Promise.reject(this.outage) : this.setup.trials();
    return tryPatch(
      first,
      { ...this.setup, trials },
      {
        budget,
        earlier,
        saves,
        questions: task.questions,
        companions: () => this.#companions(gap, task, budget),
        shared: (setup) => this.#ahead.passFor(gap, first, next, setup, budget),
        redraft: async (tried) => {
          // A draft that cannot be tried to the end is not worth a call.
          if (!mayRedraft || !first.model || tried.length >= this.setup.drafts || budget.left <= 2 * LEAD)
            return undefined;
          const patch = await this.#draft({ ...task, tried }, budget);
          return "problem" in patch ? undefined : patch;
        },
      },
    );
  }

  /** Where every question of the gap has further gaps: those of the simplest one. */
  #companionsOf(gap: BlockingGap): BlockingGap[] {
    const [fewest = []] = gap.questions.map((id) => this.#causesOf(id)).sort((a, b) => a.length - b.length);
    return fewest.includes(gap) ? fewest.filter((other) => other !== gap) : [];
  }

  async #companions(gap: BlockingGap, { questions }: Assignment, budget: Budget): ReturnType<Refining["companions"]> {
    const needed = [gap, ...this.#companionsOf(gap)];
    const together = [];
    for (const other of needed.filter((cause) => cause !== gap)) {
      const start = await this.#start(other, budget);
      if ("patch" in start && !start.patch.ask)
        together.push({ subject: subjectOf(other.sightings[0]), changes: start.patch.changes });
    }
    const covered = questions.filter(({ id }) => this.#causesOf(id).every((cause) => needed.includes(cause)));
    return together.length > 0 ? { together, questions: covered } : undefined;
  }

  #causesOf(question: string): BlockingGap[] {
    return this.gaps.filter(
      ({ questions, sightings }) => questions.includes(question) && sightings[0].finding.kind !== "owner",
    );
  }
}

/** An edit from a browser is tried in a job, which would find its proposal gone. */
async function isBeingEdited(store: Store, { id }: Proposal): Promise<boolean> {
  const jobs = await new StoredJobs<{ kind: string; proposal?: string }>(store).unfinished();
  return jobs.some(({ task }) => task.kind === "edit" && task.proposal === id);
}

function patchOf({ changes, claims, reasoning, confidence, model, author, wording, ask, memory }: Proposal): Patch {
  return { changes, claims, reasoning, confidence, model, author, wording, ask, memory };
}

function saysTheSame({ digest, author, model, ask }: Proposal, patch: Patch): boolean {
  return isDeepStrictEqual(
    [digest, author, model, ask?.question, ask?.choices],
    [seal(patch.changes), patch.author, patch.model, patch.ask?.question, patch.ask?.choices],
  );
}
