/** `unjudged`: nothing can be concluded. `error`: an outage. Neither is a failure, and neither is a pass. */
export type Verdict = "pass" | "fail" | "unjudged" | "error";

export interface Judged {
  readonly verdict: Verdict;
  /** False where there is no expected answer. */
  readonly checked: boolean;
  /** Set on an `error` where nothing was down: the run was stopped before it had an answer. */
  readonly notAsked?: true | undefined;
}

export function isUnchecked({ verdict, checked }: Judged): boolean {
  return verdict === "pass" && !checked;
}

/** The verdict that every count, rate, gate and filter goes by. A pass that nothing checked concludes nothing. */
export function counted(judged: Judged): Verdict {
  return isUnchecked(judged) ? "unjudged" : judged.verdict;
}

export const NOT_ASKED = "not asked";

/** The word that a person reads. Scripts get {@link counted}, in which what was not asked is an `error`. */
export function shown(judged: Judged): Verdict | typeof NOT_ASKED {
  return judged.notAsked ? NOT_ASKED : counted(judged);
}

export type Summary = Readonly<Record<Verdict, number>>;

export function summarise(results: readonly Judged[]): Summary {
  const summary = { pass: 0, fail: 0, unjudged: 0, error: 0 };
  for (const result of results) summary[counted(result)]++;
  return summary;
}

export function total({ pass, fail, unjudged, error }: Summary): number {
  return pass + fail + unjudged + error;
}

/** Of them all, so that none raises it by escaping judgement. Null where none was judged. */
export function passShare(summary: Summary): number | null {
  return summary.pass + summary.fail > 0 ? summary.pass / total(summary) : null;
}

/** With no expected answer, a stated confidence under this fails. */
export const MIN_CONFIDENCE = 0.5;
