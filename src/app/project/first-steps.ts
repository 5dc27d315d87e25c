import { NO_MODEL } from "../../models/spec.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";
import { missingOwner } from "../../referee/rules/missing-owner.js";
import type { RunRecord } from "../../runs/run.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { threaded } from "../../suites/conversations/threads.js";
import { isOpenToHealing, type Question } from "../../suites/question.js";
import { type StoredSuite, StoredSuites } from "../../suites/stored-suites.js";
import { chooseAgent } from "../agents/open-agent.js";
import { whyNotHeal } from "../connections/changes.js";
import { draftableGaps } from "../review/draftable.js";
import { describeSuite } from "../suites/describe-suites.js";
import { canDraftSuite } from "../upkeep/draft-suite.js";
import type { Workspace } from "./workspace.js";

// The way from an empty workspace to its first proven fix. Nothing of it is stored, so it holds whoever did what, and where.

export const STEPS = ["warehouse", "questions", "run", "drafts", "review", "proof"] as const;
export type Step = (typeof STEPS)[number];

/** What to do now, or why there is nothing to draft. */
export type Next =
  | { readonly kind: "connect" | "read-schema" | "add-suite" | "draft-suite" }
  | { readonly kind: "add-answers" | "confirm" | "run"; readonly suite: StoredSuite }
  | {
      readonly kind: "stopped" | "draft" | "set-aside" | "other-faults" | "unjudged" | "no-failure";
      readonly run: string;
    }
  | { readonly kind: "review"; readonly proposal: Proposal; readonly waiting: number }
  | {
      readonly kind: "unproven" | "still-failing";
      readonly proposal: Proposal;
      readonly suite?: StoredSuite | undefined;
    };

const STEP_OF: Readonly<Record<Next["kind"], Step>> = {
  ...{ connect: "warehouse", "read-schema": "warehouse", "add-suite": "questions", "add-answers": "questions" },
  ...{ "draft-suite": "questions", confirm: "questions" },
  ...{ run: "run", stopped: "run", unjudged: "run" },
  ...{ draft: "drafts", "set-aside": "drafts", "other-faults": "drafts", "no-failure": "drafts" },
  ...{ review: "review", unproven: "proof", "still-failing": "proof" },
};

export interface FirstSteps {
  /** Those before it are done. */
  readonly step: Step;
  readonly next: Next;
  /** The latest fix that was written and did not help, while the way leads on past it. */
  readonly failed: Proposal | undefined;
  /** What can be left out. A catalog that is elsewhere is not read for this. */
  readonly columns: { readonly all: number; readonly described: number } | undefined;
  readonly agent: "baseline" | "model" | "own";
}

/** Undefined once a fix has passed a proof that checked something, even if it was reverted later. `open` is what waits for review. */
export async function firstSteps(workspace: Workspace, open: readonly Proposal[]): Promise<FirstSteps | undefined> {
  const { proposals, catalog, settings } = workspace;
  const written = (await proposals.list(["approved", "applied", "reverting", "reverted"])).filter(isFix);
  if (written.some(({ proof }) => proof?.outcome === "PASSED" && proof.checked)) return undefined;
  const standing = written.filter(({ status }) => status === "approved" || status === "applied");
  const all = catalog.location ? undefined : (await catalog.read()).tables.flatMap(({ columns }) => columns);
  const next: Next =
    settings.warehouse === undefined
      ? { kind: "connect" }
      : all?.length === 0
        ? { kind: "read-schema" }
        : await nextWithWarehouse(workspace, standing, open);
  const source = chooseAgent(workspace, {});
  return {
    step: STEP_OF[next.kind],
    next,
    failed: next.kind === "still-failing" ? undefined : standing.findLast(isStillFailing),
    columns: all && { all: all.length, described: all.filter(({ description }) => description).length },
    agent: source.kind !== "model" ? "own" : source.model === NO_MODEL ? "baseline" : "model",
  };
}

/** It is for a failed question, and so can be proven. */
function isFix({ run, questions, gap }: Proposal): boolean {
  return run !== null && questions.length > 0 && gap.rule !== missingOwner.id;
}

function isStillFailing({ proof }: Proposal): boolean {
  return proof?.outcome === "STILL_FAILING";
}

async function nextWithWarehouse(
  workspace: Workspace,
  written: readonly Proposal[],
  open: readonly Proposal[],
): Promise<Next> {
  const { runs, store } = workspace;
  const unproven = written.findLast(({ proof }) => proof === null);
  const waiting = open.filter(isOpen).filter(isFix);
  const proposal = waiting.find(({ trial }) => trial?.outcome === "effective" && trial.checked) ?? waiting[0];
  if (unproven && (unproven.status === "approved" || !proposal)) return { kind: "unproven", proposal: unproven };
  if (proposal) return { kind: "review", proposal, waiting: waiting.length };

  const [run] = await runs.records(0, 1, { suitesOnly: true });
  const finished = run?.status === "finished" ? run : undefined;
  if (finished && (await draftableGaps(workspace, finished.id, 1)).length > 0)
    return { kind: "draft", run: finished.id };
  if (run && !finished) return { kind: "stopped", run: run.id };

  const suites = await new StoredSuites(store).list();
  const { usable, unasked } = await surveyOf(workspace, suites);
  if (unasked) return { kind: "run", suite: unasked };
  const suite = suites.find(({ name }) => name === run?.suite) ?? suites[0];
  if (run && usable && whyNotHeal(workspace, run)) return { kind: "run", suite: suite ?? usable };
  const described = usable ? [] : await Promise.all(suites.map((one) => describeSuite(workspace, one)));
  const unconfirmed = described.find((one) => one.unconfirmed > 0);
  if (unconfirmed) return { kind: "confirm", suite: unconfirmed };
  if (!usable && suite && (!run || suite.name === run.suite)) return { kind: "add-answers", suite };
  if (!run && usable) return { kind: "run", suite: usable };
  if (!run) return { kind: (await canDraftSuite(workspace)) ? "draft-suite" : "add-suite" };
  const [stale] = open.filter(isFix);
  if (stale) return { kind: "review", proposal: stale, waiting: open.filter(isFix).length };
  const failed = written.findLast((one) => isStillFailing(one) && (one.decidedAt ?? "") >= run.createdAt);
  if (!failed) return deadEnd(workspace, run);
  const canRun = suite && (await describeSuite(workspace, suite)).canRun;
  return { kind: "still-failing", proposal: failed, suite: canRun ? suite : undefined };
}

/** The first suite with a question that could lead to a fix, and the first whose last run did not have them all. */
async function surveyOf({ runs, store }: Workspace, suites: readonly StoredSuite[]) {
  const canLead = (one: Question): boolean => isOpenToHealing(one) && (one.sql.length > 0 || one.rows !== null);
  const keyOf = ({ question, sql, rows }: Question): string => JSON.stringify([question, sql, rows]);
  let usable: StoredSuite | undefined;
  for (const suite of suites) {
    const questions = threaded(await new StoredSuites(store).questions(suite)).filter(canLead);
    if (questions.length === 0) continue;
    usable ??= suite;
    const [last] = await runs.ofSuite(suite.name, 1);
    const asked = new Set((last ? await runs.questions(last.id) : []).filter(canLead).map(keyOf));
    if (questions.some((question) => !asked.has(keyOf(question)))) return { usable, unasked: suite };
  }
  return { usable, unasked: undefined };
}

/** Why a finished run gives nothing to draft. */
async function deadEnd({ store }: Workspace, record: RunRecord): Promise<Next> {
  const { gaps, summary, heldOut } = await new RunIndex(store).overview(record);
  const open = (verdict: keyof typeof summary): number => summary[verdict] - heldOut[verdict];
  const run = record.id;
  if (gaps.some(({ rule, blocks }) => rule !== missingOwner.id && blocks > 0)) return { kind: "set-aside", run };
  if (open("fail") > 0) return { kind: "other-faults", run };
  if (open("error") > 0) return { kind: "stopped", run };
  return { kind: open("pass") > 0 ? "no-failure" : "unjudged", run };
}
