import type { View } from "../route.js";
import type { Typed } from "./fields.js";

/** What the page of a refused form has no place for, since the form has changed after it was shown. */
export interface LeftOff {
  readonly problems: readonly string[];
  readonly typed: readonly Typed[];
}

/** Undefined where the page says what was wrong, and has a field for all that was typed. */
export function leftOff({ errors = {}, sent = [] }: View, html: string): LeftOff | undefined {
  const problems = Object.values(errors).flatMap((problem) => problem || []);
  const typed = sent.filter(({ name }) => !html.includes(` name="${name.replaceAll("'", "&#39;")}"`));
  const isTold = /class="error"|role="alert"/.test(html);
  const untold = isTold ? [] : problems;
  return untold.length + typed.length > 0 ? { problems: untold, typed } : undefined;
}
