import { setTimeout as sleep } from "node:timers/promises";
import { opposites } from "../../../catalog/facts.js";
import { codeOf, OutageError, RefusedError } from "../../../core/errors.js";
import { gapKey, onlySaves, questionsOf } from "../../../core/subject.js";
import { behindMemory } from "../../../healing/behind-memory.js";
import { draftOwnWords } from "../../../healing/own-words.js";
import { Budget } from "../../../healing/trial/budget.js";
import { runProof } from "../../../healing/trial/proof.js";
import { exposureOf } from "../../../healing/trial/regressions.js";
import { cheapestPass } from "../../../healing/trial/saving.js";
import { withCheck } from "../../../proposals/destination.js";
import { entryName, Memory } from "../../../proposals/memory.js";
import { isOpen, isOwnText, isTrialOutdated, type Proposal } from "../../../proposals/proposal.js";
import type { RunRecord } from "../../../runs/run.js";
import { readsLiveCatalog } from "../../agents/agent-template.js";
import { openExaminer } from "../../agents/open-agent.js";
import { changesSince, NEW_RUN, whyNotAskAgain } from "../../connections/changes.js";
import { healRun } from "../../healing/heal-run.js";
import { healSetup, NO_AGENT } from "../../healing/heal-setup.js";
import { PROPOSED } from "../../healing/propose.js";
import type { Workspace } from "../../project/workspace.js";
import { evidenceFor } from "../../suites/evidence.js";
import { isUndoneAnswer, mutedBy, reopen, whyNotReopen } from "../ask-again.js";
import { obstaclesIn } from "../draftable.js";
import { placedElsewhere } from "../other-catalog.js";
import { goneTarget } from "../since-drafted/gone-target.js";
import { nowPersonal } from "../since-drafted/now-personal.js";
import { passedOn } from "../since-drafted/passed-on.js";
import { onRunToAsk } from "../since-drafted/run-to-ask.js";
import { isOnOtherData, whyNotTrue } from "../since-drafted/still-true.js";
import { type NoRedraft, notRedrafted, type ProposalKind } from "./kind.js";

const REPLACED: NoRedraft = {
  problem: "Its evidence is from a warehouse that has been replaced.",
  step: {
    ...NEW_RUN,
    sentence: "{} shows the gaps that there are now.",
    web: "A new run shows the gaps that there are now.",
  },
  needsRun: true,
};

/** Closes a gap that failed questions showed, or writes a person's own words. */
export const healing: ProposalKind = {
  hasWords: true,
  destination: (workspace) =>
    withCheck(workspace.catalog, async (proposal) => {
      if (proposal.run !== null && proposal.claims.length > 0) workspace.openAhead();
      const why = (await goneTarget(workspace, proposal)) ?? (await whyNotTrue(workspace, proposal));
      if (why) throw new RefusedError("proposal_stale", `${why} Nothing was written.`);
    }),

  /** Reruns its questions on the live catalog, with the agent that failed them. */
  async prove(workspace, proposal, { onWait }) {
    const asked = await onRunToAsk(workspace, proposal);
    const [{ changes, run: runId, journal, decidedAt, trial }, own] = [asked, questionsOf(asked)];
    const { settings, runs, catalog, proposals, attempts } = workspace;
    if (changes.every(({ kind }) => kind === "owner"))
      return { note: "An owner changes no answer, so nothing was rerun." };
    if (runId === null || own.length === 0) return { note: "It is for no question, so nothing was rerun." };
    const run = await runs.load(runId);
    if (run.source.kind === "answers") return { note: NO_AGENT };
    const gone = whyNotAskAgain(workspace, run);
    if (gone) throw gone;
    const personal = await nowPersonal(workspace);
    const listed = personal.whyRevert(proposal);
    if (listed) throw new RefusedError("proposal_stale", `${listed} No proof sends them to the agent.`);
    const wait = Date.parse(journal?.writtenAt ?? decidedAt ?? "") + settings.agent.indexSeconds * 1000 - Date.now();
    const isLive = readsLiveCatalog(workspace, run.source) !== undefined;
    if (isLive && wait > 0) {
      onWait?.(Math.ceil(wait / 1000));
      await sleep(wait);
    }
    const all = await runs.questions(run.id);
    const [questions, others] = [all.filter(({ id }) => own.includes(id)), all.filter(({ id }) => !own.includes(id))];
    const { examiner: live, examinerOn, provenance } = await openExaminer(workspace, run.source);
    const undone = await catalog.overlay(opposites(changes));
    const { examiner: without } = workspace.own(await examinerOn(undone));
    const proof = await runProof(
      {
        ...exposureOf(run, others, await proposals.list()),
        questions,
        evidence: evidenceFor(workspace, run),
        changes,
        // Another agent's trial says nothing of this one's luck.
        supported: trial?.outcome === "effective" && runId === proposal.run,
        earlier: onlySaves(asked) ? new Map(run.results.map((result) => [result.id, cheapestPass(result)])) : undefined,
        live,
        without,
        passedWithout: isLive || personal.tookOutValues(proposal) ? await passedOn(workspace, run, undone) : undefined,
        provenance,
        concurrency: settings.concurrency,
        saveContext: (examined) => attempts.saveContexts([examined]),
      },
      new Budget(settings.limits.healCalls),
    );
    const changed = changesSince(workspace, run).map(({ text }) => text);
    return "note" in proof || changed.length === 0 ? proof : { ...proof, changed };
  },

  canProve: async (workspace, proposal) =>
    (await runToAskAgain(workspace, proposal)) !== undefined && !(await nowPersonal(workspace)).whyRevert(proposal),

  async whyNoProof(workspace, proposal) {
    const asked = await onRunToAsk(workspace, proposal);
    return asked.run === null || questionsOf(asked).length === 0
      ? undefined
      : whyNotAskAgain(workspace, await workspace.runs.record(asked.run));
  },

  async canTry(workspace, proposal) {
    const run = await runToAskAgain(workspace, proposal);
    const isTried = (await hasWholeTrial(workspace, proposal)) && run?.id === proposal.run;
    const hasEvidence =
      keepsItsWords(proposal) || !(await isOnOtherData(workspace, await onRunToAsk(workspace, proposal)));
    return run !== undefined && !isTried && hasEvidence && !readsLiveCatalog(workspace, run.source);
  },

  async whyNoRedraft(workspace, old) {
    const gone = await goneTarget(workspace, old);
    const isReplaced = await isOnOtherData(workspace, await onRunToAsk(workspace, old));
    if (gone) return isReplaced ? { ...REPLACED, problem: gone } : { problem: gone };
    if (keepsItsWords(old)) return isReplaced && (await wasRefuted(workspace, old)) ? REPLACED : undefined;
    const all = await workspace.proposals.list();
    if (isUndoneAnswer(old, all)) return openFollower(old, all) ? undefined : whyNotReopen(workspace, old);
    if (old.gap.rule === PROPOSED || old.run === null) {
      const step = {
        command: "propose",
        sentence: "Start another with {}.",
        web: "Propose another on its table's page.",
      };
      return { problem: "It was a person's own text.", step };
    }
    if (isReplaced) return REPLACED;
    const obstacle = await (await obstaclesIn(workspace, await workspace.runs.record(old.run)))(old.gap);
    switch (obstacle?.kind) {
      case "closed":
        return { problem: "Its gap has been closed." };
      case "gone":
        return { problem: "Its run no longer shows the gap." };
      case "disputed":
        return { problem: "The expected answers disagree about it. Check the suite." };
      case "muted":
        return mutedBy(obstacle.entry);
      case "turned-down": {
        const problem = `The evidence gives only this draft, and it was turned down for ${entryName(obstacle.entry)}.`;
        return { problem, entry: obstacle.entry.id };
      }
      default:
        return undefined;
    }
  },

  /** A pending one gets its missing trial. */
  async redraft(workspace, given, options) {
    const { proposals, catalog, runs } = workspace;
    const old = await onRunToAsk(workspace, given);
    const all = await proposals.list();
    const next = openFollower(old, all) ?? (isUndoneAnswer(given, all) ? await reopen(workspace, given) : undefined);
    if (next) return { proposal: next, outage: false };
    const isBehind = behindMemory(old, await new Memory(workspace.store).list()).length > 0;
    if (old.status === "pending" && old.run === given.run && !isBehind && (await hasWholeTrial(workspace, old))) {
      const current = await catalog.current(old.changes);
      if (old.changes.every(({ before }, i) => current[i] === before))
        throw notRedrafted(old, "It is pending, and still holds.");
    }
    if (keepsItsWords(old)) {
      const setup = await healSetup(workspace, old.run === null ? undefined : await runs.load(old.run), options.budget);
      const words = old.wording ?? { owner: old.changes[0]?.name ?? "" };
      const drafting = draftOwnWords({ ...old, follows: old.id }, words, setup, old.author);
      const { draft, outage } = await drafting.catch(async (error: unknown) => {
        // Its words have been written by another, so it would wait for ever.
        if (codeOf(error) === "already_there" && isOpen(old))
          await proposals.move(old, "superseded", { actor: setup.actor, detail: "the catalog has its words by now" });
        throw error;
      });
      const proposal = await proposals.replace([old].filter(isOpen), draft, setup.actor);
      return { proposal, outage };
    }
    const healed = await healRun(workspace, { ...options, run: old.run ?? undefined, only: gapKey(old.gap) });
    const [[proposal], [failure]] = [healed.proposals, healed.undrafted];
    if (proposal) return { proposal, outage: healed.outage !== null };
    if (failure?.outage) throw new OutageError("not_redrafted", failure.problem);
    // An answer has closed part of the gap, and the rest is asked already.
    const obstacle = !failure && old.run && (await (await obstaclesIn(workspace, await runs.record(old.run)))(old.gap));
    if (obstacle && obstacle.kind === "waiting") return { proposal: obstacle.proposal, outage: false };
    throw notRedrafted(old, failure?.problem ?? "Its gap has been closed.");
  },
};

/** It went stale though its targets are as it expects, so the data was against it, and would be again. */
async function wasRefuted(workspace: Workspace, { status, claims, changes }: Proposal): Promise<boolean> {
  if (status !== "stale" || claims.length === 0 || placedElsewhere(workspace, changes)) return false;
  const current = await workspace.catalog.current(changes);
  return changes.every(({ before }, i) => current[i] === before);
}

function openFollower({ id }: Proposal, all: readonly Proposal[]): Proposal | undefined {
  return all.find((other) => other.follows === id && isOpen(other));
}

async function hasWholeTrial({ proposals }: Workspace, proposal: Proposal): Promise<boolean> {
  return proposal.trial?.complete === true && !isTrialOutdated(proposal, await proposals.list());
}

/** A person's text that nobody has turned down is placed again as it is. */
function keepsItsWords(old: Proposal): old is Proposal & { author: string } {
  return isOwnText(old) && (old.status === "stale" || old.status === "pending");
}

/** Its run, where it has questions whose answers it could change, and their agent is still there. */
async function runToAskAgain(workspace: Workspace, proposal: Proposal): Promise<RunRecord | undefined> {
  const { changes, run, ...asked } = await onRunToAsk(workspace, proposal);
  if (run === null || questionsOf(asked).length === 0 || changes.every(({ kind }) => kind === "owner"))
    return undefined;
  const record = await workspace.runs.record(run);
  return record.source.kind === "answers" || whyNotAskAgain(workspace, record) ? undefined : record;
}
