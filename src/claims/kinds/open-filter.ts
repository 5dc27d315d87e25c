import { targetName } from "../../core/names.js";
import type { ClaimKind } from "../kind.js";
import { type DefaultFilterClaim, defaultFilter } from "./default-filter.js";
import { answerWhenItApplies, askWhenItApplies, type TermClaim } from "./term.js";

/** An expected query leaves rows out unasked. Nothing shows whether every figure does, or only that question's. */
export interface OpenFilterClaim extends Omit<DefaultFilterClaim, "kind"> {
  readonly kind: "open-filter";
}

export const openFilter: ClaimKind<OpenFilterClaim, DefaultFilterClaim | TermClaim> = {
  lack: (claim) => `nothing says when rows are left out by ${targetName(claim)}`,
  say: () => undefined,
  ask: ({ filter }) => askWhenItApplies([filter]),

  answered(asked, answers) {
    const { table, column, filter } = asked;
    const nameless = { kind: "term", table, column, term: null, formula: null, filters: [filter], joins: [] } as const;
    return answerWhenItApplies(nameless, asRule(asked), answers);
  },

  isStated: (claim, passage) => defaultFilter.isStated(asRule(claim), passage),

  merge(a, b) {
    const both = defaultFilter.merge(asRule(a), asRule(b));
    return both && { ...both, kind: "open-filter" };
  },

  check: (claim, quote) => defaultFilter.check?.(asRule(claim), quote),
  recheck: (claim, quote) => defaultFilter.recheck?.(asRule(claim), quote) ?? [],
  reasoning: "One question cannot show whether its filter holds for every figure of the table.",
  confidence: 0.5,
};

export function asRule(claim: OpenFilterClaim): DefaultFilterClaim {
  return { ...claim, kind: "default-filter" };
}
