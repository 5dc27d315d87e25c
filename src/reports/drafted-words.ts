import { count, shorten } from "../core/prose.js";

export interface DraftOutcome {
  readonly added: readonly unknown[];
  readonly skipped: readonly { readonly message: string; readonly items: readonly { readonly from: string }[] }[];
  readonly known: number;
  readonly untried: number;
  readonly waiting: number;
}

export const NOTHING_TO_DRAFT_FROM =
  "Questions are drafted from saved queries, terms that have SQL, approved facts and descriptions that explain codes. The catalog has none of those yet.";

export function draftedLine({ added, skipped, known, untried, waiting }: DraftOutcome, suite: string): string {
  const more = untried > 0 ? " Draft again for more once they are decided." : "";
  if (added.length > 0)
    return `Drafted ${count(added.length, "question")} into ${suite}. Runs leave each out until a person confirms it.${more}`;
  if (waiting > 0)
    return `Nothing was added. ${count(waiting, "draft waits", "drafts wait")} in ${suite} already.${more}`;
  if (known > 0) return "Nothing was added. Each question that the catalog gives was drafted before.";
  return skipped.length + untried > 0 ? "Nothing that was tried gave a question." : NOTHING_TO_DRAFT_FROM;
}

/** One line for each reason, with an example. */
export function skippedLines({ skipped }: DraftOutcome): string[] {
  return skipped.map(({ message, items }) => {
    const others = items.length > 1 ? `, and ${items.length - 1} more` : "";
    return `Passed over ${shorten(items[0]?.from ?? "", 100)}${others}. ${message}`;
  });
}
