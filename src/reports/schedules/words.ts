import { capitalise, count, list } from "../../core/prose.js";
import type { Digest, DigestItem } from "../../schedules/digest.js";
import { NEWS_KINDS, type NewsKind } from "../../schedules/news.js";
import { PRESETS } from "../../schedules/presets.js";
import type { Plan, RoundOutcome, StepName, StepOutcome } from "../../schedules/schedule.js";
import type { Timing } from "../../schedules/timing.js";

// A schedule and its digest in words. The terminal, the pages and the webhook say them the same way.

export const STEP_NAMES: Readonly<Record<StepName, string>> = {
  checks: "the data checks",
  catalog: "the catalog check",
  suite: "the suite",
};

export const STATUS_NAMES: Readonly<Record<StepOutcome["status"], string>> = {
  fine: "all well",
  wrong: "needs a look",
  partial: "ran in part",
  not_run: "could not run",
};

/** For one, and for several. */
const COUNTED: Readonly<Record<NewsKind, readonly [string, string]>> = {
  step_not_run: ["step could not run in full", "steps could not run in full"],
  step_runs_again: ["step runs again", "steps run again"],
  incident_opened: ["incident opened", "incidents opened"],
  statement_stale: ["statement is stale", "statements are stale"],
  question_failing: ["question fails", "questions fail"],
  question_unjudged: ["question cannot be judged", "questions cannot be judged"],
  question_flaky: ["question is flaky", "questions are flaky"],
  incident_resolved: ["incident is resolved", "incidents are resolved"],
  statement_holds: ["statement is no longer stale", "statements are no longer stale"],
  question_passing: ["question now passes", "questions now pass"],
};

const LABELS: Readonly<Partial<Record<NewsKind, string>>> = {
  incident_opened: "New incident",
  statement_stale: "Stale",
  question_failing: "Fails",
  question_unjudged: "Cannot be judged",
  question_flaky: "Flaky",
  incident_resolved: "Resolved",
  statement_holds: "No longer stale",
  question_passing: "Now passes",
};

export function whenLine({ cron, timeZone }: Timing): string {
  return `${Object.values(PRESETS).find((preset) => preset.cron === cron)?.label ?? `Cron "${cron}"`}, ${timeZone}`;
}

export function doesLine({ steps, suite }: Pick<Plan, "steps"> & { suite: { name: string } | null }): string {
  return `Runs ${list(steps.map((step) => (step === "suite" ? `the suite "${suite?.name}"` : STEP_NAMES[step])))}.`;
}

export function costLine(agentCalls: number): string {
  return `The suite takes ${count(agentCalls, "agent call")} each time.`;
}

/** Such as "Mon 2027-01-04 07:00". */
export function localTime(iso: string, timeZone: string): string {
  const shown = (locale: string, options: Intl.DateTimeFormatOptions): string =>
    new Date(iso).toLocaleString(locale, { ...options, timeZone });
  // Swedish writes a date as ISO does.
  return `${shown("en", { weekday: "short" })} ${shown("sv", { dateStyle: "short", timeStyle: "short" })}`;
}

/** The worst of its steps. */
export function roundStatus({ steps, cancelled }: RoundOutcome): string {
  const has = (status: StepOutcome["status"]): boolean => steps.some((step) => step.status === status);
  if (cancelled) return "cancelled";
  if (steps.every(({ status }) => status === "not_run")) return STATUS_NAMES.not_run;
  return STATUS_NAMES[has("wrong") ? "wrong" : has("not_run") || has("partial") ? "partial" : "fine"];
}

export function stepLine({ step, status, summary }: StepOutcome): string {
  return `${capitalise(STEP_NAMES[step])}${status === "not_run" ? " could not run." : ":"} ${summary}`;
}

export function toldLine({ digest, cancelled }: RoundOutcome): string {
  if (cancelled) return "It was cancelled, so it made no digest. The next one has what has changed.";
  return digest ? "What is new is in its digest." : "Nothing was new, so there was no digest.";
}

export function headline({ counts, first }: Pick<Digest, "counts" | "first">): string {
  const parts = NEWS_KINDS.flatMap((kind) => {
    const [amount, words] = [counts[kind], COUNTED[kind]];
    return amount ? count(amount, ...words) : [];
  });
  return `${first ? "As things stand" : "Since last time"}: ${list(parts)}.`;
}

/** `quote` is given each part that a user wrote. */
export function itemLine(item: DigestItem, quote: (text: string) => string = (text) => text): string {
  const { kind, name, detail } = item;
  const words = COUNTED[kind];
  if (name !== null) return `${LABELS[kind]}: ${quote(name)}${detail ? ` (${detail})` : ""}`;
  return detail ?? `${count(item.count, `held-out ${words[0]}`, `held-out ${words[1]}`)}.`;
}
