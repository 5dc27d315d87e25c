import { is, tokenize } from "./tokens.js";

const REGRET =
  /\b(sorry|apolog|regret|unfortunate|unable|inability|can ?not|can't|lack|without|insufficient|unavailable|unanswerable|not (possible|available)|no (such )?data|(don't|do not) (know|have))/i;

/** Whether the query only selects a sentence that declines, which is how agents that must return SQL say no. */
export function isRefusal(sql: string): boolean {
  if (!/^\s*select\s*'/i.test(sql)) return false;
  const [, text, ...rest] = tokenize(sql).filter((token) => !is(token, "as", ";"));
  return rest.length <= 1 && REGRET.test(text?.value ?? "");
}
