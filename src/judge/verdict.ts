/** `unjudged`: nothing can be concluded. `error`: an outage. Neither counts against the agent. */
export type Verdict = "pass" | "fail" | "unjudged" | "error";

export type Summary = Readonly<Record<Verdict, number>>;

export function summarise(results: readonly { readonly verdict: Verdict }[]): Summary {
  const summary = { pass: 0, fail: 0, unjudged: 0, error: 0 };
  for (const { verdict } of results) summary[verdict]++;
  return summary;
}

/** With no expected answer, a stated confidence under this fails. */
export const MIN_CONFIDENCE = 0.5;
