import { parse } from "node:path";
import { capitalise, count, percent } from "../core/prose.js";
import type { Usage } from "../core/usage.js";
import { isUnchecked, passShare, type Summary, summarise, total } from "../judge/verdict.js";
import type { Result } from "../runs/attempt/attempt.js";
import type { Provenance, Run } from "../runs/run.js";
import { isCarried } from "../runs/score/run-stats.js";
import type { Rate } from "../runs/score/statistics.js";

// A run's figures in words. The terminal, the pages and every report say them the same way.

/** A run from the command line has the path of its suite's file. It goes by the name that an upload of that file would get. */
export function suiteName(suite: string | null): string {
  return suite === null ? "A single question" : /\.(ya?ml|jsonl?|csv|xlsx)$/i.test(suite) ? parse(suite).name : suite;
}

export function provenanceLine({ agent, model, catalog }: Provenance): string {
  return `agent: ${model ?? agent}; catalog: ${catalog}`;
}

export function without(all: Summary, part: Summary): Summary {
  return {
    pass: all.pass - part.pass,
    fail: all.fail - part.fail,
    unjudged: all.unjudged - part.unjudged,
    error: all.error - part.error,
  };
}

/** `notAsked` are those of its errors that are no outage. */
export type Score = Summary & { readonly notAsked?: number };

export function scoresOf({
  summary,
  heldOut,
  stats: { notAsked },
}: Pick<Run, "summary" | "heldOut" | "stats">): Record<"all" | "open" | "heldOut", Score> {
  return {
    all: { ...summary, notAsked: notAsked.questions },
    open: { ...without(summary, heldOut), notAsked: notAsked.questions - notAsked.heldOut },
    heldOut: { ...heldOut, notAsked: notAsked.heldOut },
  };
}

/** Such as "8 of 20 (40%), 1 unjudged". The 20 include that one. `soFar`: it is of the judged alone, and has no rate. */
export function score(summary: Score, soFar = false): string {
  const { pass, fail, unjudged, error, notAsked = 0 } = summary;
  const share = passShare(summary);
  const whole = `${pass} of ${total(summary)} (${percent(share ?? 0)})`;
  return [
    share === null ? "none judged" : soFar ? `${pass} of ${pass + fail} passed so far` : whole,
    unjudged > 0 && `${unjudged} unjudged`,
    error > notAsked && count(error - notAsked, "error"),
    notAsked > 0 && `${notAsked} not asked`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** What a suite or a run leads with, where some of its questions have nothing to be checked against. */
export function uncheckedLine(unchecked: number, of: number): string {
  if (unchecked === of)
    return of === 1 ? "The question has no expected answer." : "No question has an expected answer.";
  return `${unchecked.toLocaleString("en-US")} of ${count(of, "question")} ${unchecked === 1 ? "has" : "have"} no expected answer.`;
}

export function usageLine({ calls, inputTokens, outputTokens }: Usage): string | undefined {
  if (calls === 0) return undefined;
  const tokens =
    inputTokens === null
      ? ""
      : `, ${count(inputTokens, "token")} in and ${(outputTokens ?? 0).toLocaleString("en-US")} out`;
  return count(calls, "call") + tokens;
}

export function rateLine({ rate, of, low, high }: Rate, noun = "judged question"): string {
  return `${percent(rate)} of ${count(of, noun)} (95% interval: ${percent(low)} to ${percent(high)})`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  return seconds < 120 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function money(amount: number, currency: string): string {
  return `${amount >= 1 || amount === 0 ? amount.toFixed(2) : amount.toLocaleString("en-US", { maximumSignificantDigits: 3 })} ${currency}`;
}

/** What sets a result apart, such as "held out". */
export function marksOf(result: Result): string[] {
  const { attempts } = result;
  const passes = summarise(attempts).pass;
  return [
    result.follows !== undefined && "follow-up",
    result.ambiguous === true && "ambiguous",
    result.askedBack !== undefined && "asked back",
    result.holdout && "held out",
    result.unconfirmed !== null && "unconfirmed",
    isUnchecked(result) && "unchecked",
    result.markedWrong !== undefined && "marked wrong",
    result.flaky && "flaky",
    attempts.length > 1 && !isUnchecked(result) && `${passes} of ${attempts.length} passed`,
    isCarried(result) && "carried over",
  ].filter((mark) => mark !== false);
}

type Figures = Pick<
  Run,
  "summary" | "stats" | "usage" | "cost" | "price" | "repeat" | "milliseconds" | "rescores" | "catalogChanged"
>;

/** Labels with their text, for what a run has beyond its count of passes. */
export function runFacts({
  summary,
  stats,
  usage,
  cost,
  price,
  repeat,
  milliseconds,
  rescores,
  catalogChanged,
}: Figures): [string, string][] {
  const { passRate, judgedRate, passAll, flaky, attempts, unchecked, unanswered, carried, declined, latency } = stats;
  const facts: [string, string | false | null | undefined][] = [
    ["Pass rate", passRate && rateLine(passRate, "question")],
    ["Judged alone", judgedRate && judgedRate.rate !== passRate?.rate && rateLine(judgedRate)],
    [`pass^${repeat}`, repeat > 1 && passAll && rateLine(passAll, "question")],
    ["Flaky", repeat > 1 && judgedRate && `${flaky} of ${count(judgedRate.of, "judged question")}`],
    ["Attempts", repeat > 1 && score({ ...attempts, notAsked: stats.notAsked.attempts }).replace(" (", " passed (")],
    ["Unchecked", unchecked > 0 && `${unchecked} of the unjudged had no expected answer`],
    ["Unanswered", unanswered > 0 && `${unanswered} of the unjudged got no answer`],
    [
      "Declined",
      declined &&
        `${declined.unanswerable.count} of ${declined.unanswerable.of} that cannot be answered` +
          (declined.answerable.of > 0
            ? `, and ${declined.answerable.count} of ${declined.answerable.of} that can`
            : ""),
    ],
    ["Asked back", stats.askedBack && askedBackLine(stats.askedBack)],
    [
      "Carried over",
      carried > 0 &&
        `The answers to ${carried} of ${count(total(summary), "question")}${rescores ? `, from ${rescores}` : ""}, judged afresh`,
    ],
    ["Catalog", catalogChanged && "Changed before the run was resumed"],
    ["Steps", stats.steps && `${Number(stats.steps.mean.toFixed(1))} per question, and at most ${stats.steps.max}`],
    ["Usage", usageLine(usage)],
    ["Cost", price && (cost === null ? "Not known: the tokens were not counted" : money(cost, price.currency))],
    [
      "Latency",
      latency &&
        `median ${duration(latency.median)}, 95th percentile ${duration(latency.p95)}, slowest ${duration(latency.max)}`,
    ],
    ["Took", milliseconds ? duration(milliseconds) : null],
  ];
  return facts.flatMap(([label, text]): [string, string][] => (text ? [[label, text]] : []));
}

function askedBackLine({ ambiguous, needless }: NonNullable<Run["stats"]["askedBack"]>): string {
  const parts = [
    ambiguous.of > 0 && `on ${ambiguous.count} of ${count(ambiguous.of, "ambiguous question")}`,
    needless.of > 0 &&
      `needlessly on ${needless.count} of ${count(needless.of, ambiguous.of > 0 ? "other" : "question")}`,
  ];
  return capitalise(parts.filter(Boolean).join(", and "));
}

/** {@link runFacts}, after the counts. */
export function scoreFacts(run: Run): [string, string][] {
  const { all, open, heldOut } = scoresOf(run);
  const facts: [string, string][] = [[run.repeat > 1 ? "Passed every time" : "Passed", score(all)]];
  if (total(heldOut) > 0) facts.push(["Open to healing", score(open)], ["Held out", score(heldOut)]);
  return [...facts, ...runFacts(run)];
}
