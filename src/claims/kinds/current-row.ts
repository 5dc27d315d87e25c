import type { Target } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { type ClaimKind, countRepeats, countWhere } from "../kind.js";
import type { Filter } from "../rows.js";
import { code, hasName, hasValue } from "../text.js";

/** A table keeps several versions of a thing, and one of them stands. */
export interface CurrentRowClaim extends Target {
  readonly kind: "current-row";
  readonly key: readonly string[];
  readonly pick:
    | {
        readonly filter: Filter;
        /** The agent looked for NULL, which no row has. */
        readonly neverNull: boolean;
        /** The rows follow one another in time. Otherwise they may stand side by side, as a loan's applicants do. */
        readonly inTime: boolean;
        /** Nothing shows that the other rows do not count. */
        readonly mayBeOneOfKinds?: boolean;
      }
    | {
        readonly by: string;
        readonly last: boolean;
        readonly isTime: boolean;
        readonly notBy: string | null;
        /** The test that a row must pass first. */
        readonly among: string | null;
      };
}

const CURRENT = /\b(current|in force|in effect|stands|open|live|active|final|today)\b/i;
const EXTREME =
  /\b(highest|top|lowest|latest|earliest|max|min|greatest|largest|smallest|last|first|newest|most recent)/i;

export const currentRow: ClaimKind<CurrentRowClaim> = {
  lack: ({ table }) => `nothing says which row of ${table} is the current one`,

  say({ table, key, pick }) {
    const several = `${table} keeps several rows per ${list(key)}.`;
    if ("filter" in pick && pick.mayBeOneOfKinds)
      return `${several} At most one of them has ${code(pick.filter.sql)}, so that test takes each once.`;
    if ("filter" in pick)
      return `${several} ${pick.inTime ? "The current one" : "The one that counts"} is the row where ${code(pick.filter.sql)}.${pick.neverNull ? " This column is never NULL." : ""}`;
    const end = pick.isTime ? (pick.last ? "latest" : "earliest") : pick.last ? "highest" : "lowest";
    return `${several} The one that counts is the row with the ${end} ${pick.by}${pick.among ? ` among those where ${code(pick.among)}` : ""}${pick.notBy ? `: do not go by ${pick.notBy}` : ""}.`;
  },

  isStated: ({ pick }, passage) =>
    "filter" in pick
      ? pick.filter.values.some((value) => hasValue(passage, value)) ||
        (CURRENT.test(passage) && pick.filter.values.every(({ value }) => /^[01]$/.test(value)))
      : EXTREME.test(passage) && hasName(passage, pick.by),

  merge: (a, b) => (rule(a) === rule(b) ? a : undefined),
  check: ({ table, key }, quote) => countRepeats(table, key, quote),
  recheck: ({ table, pick }, quote) => ("filter" in pick ? [countWhere(table, pick.filter.sql, quote)] : []),
  refuted: { evidence: "Either no row passes its test now, or the table has only one row for each." },
  reasoning: "The key repeats in the warehouse, and the expected query takes this one row for each.",
  confidence: 0.85,
};

function rule({ pick }: CurrentRowClaim): string {
  return "filter" in pick ? pick.filter.columns.join() : `${pick.by} ${pick.last}`;
}
