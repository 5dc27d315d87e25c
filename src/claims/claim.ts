import type { GapTarget } from "../core/subject.js";
import type { ClaimKind } from "./kind.js";
import { calendar } from "./kinds/calendar.js";
import { currentRow } from "./kinds/current-row.js";
import { defaultFilter } from "./kinds/default-filter.js";
import { encoding } from "./kinds/encoding.js";
import { grain } from "./kinds/grain.js";
import { holder } from "./kinds/holder.js";
import { join } from "./kinds/join.js";
import { jsonKey } from "./kinds/json-key.js";
import { months } from "./kinds/months.js";
import { nullMeaning } from "./kinds/null-meaning.js";
import { asRule, openFilter } from "./kinds/open-filter.js";
import { purpose } from "./kinds/purpose.js";
import { sentinel } from "./kinds/sentinel.js";
import { sign } from "./kinds/sign.js";
import { superseded } from "./kinds/superseded.js";
import { term } from "./kinds/term.js";
import { timeZone } from "./kinds/time-zone.js";
import { unit } from "./kinds/unit.js";
import { values } from "./kinds/values.js";
import { weeks } from "./kinds/weeks.js";

/** A kind's name is stored with each claim, so it never changes. */
export const KINDS = {
  calendar,
  "current-row": currentRow,
  "default-filter": defaultFilter,
  encoding,
  grain,
  holder,
  join,
  "json-key": jsonKey,
  months,
  "null-meaning": nullMeaning,
  "open-filter": openFilter,
  purpose,
  sentinel,
  sign,
  superseded,
  term,
  "time-zone": timeZone,
  unit,
  values,
  weeks,
} as const;

/** One statement about the data, as a value. */
export type Claim = Parameters<(typeof KINDS)[keyof typeof KINDS]["lack"]>[0];

export function kindOf<C extends Claim>(claim: C): ClaimKind<C, Claim> {
  return KINDS[claim.kind] as unknown as ClaimKind<C, Claim>;
}

/** Where its text goes. */
export function targetOf(claim: Claim): GapTarget {
  const { table, column } = claim;
  return "term" in claim && claim.term ? { table, column, term: claim.term } : { table, column };
}

/** What several sightings of one gap show together. Undefined if they conflict. */
export function mergeClaims(claims: readonly [Claim, ...Claim[]]): Claim | undefined {
  // A rule that one sighting bears out is no longer open.
  const isBorneOut = claims.some(({ kind }) => kind === "default-filter");
  const [first, ...rest] = claims.map((claim) => (isBorneOut && claim.kind === "open-filter" ? asRule(claim) : claim));
  return rest.reduce<Claim | undefined>(
    (sum, next) => (sum?.kind === next.kind ? kindOf(sum).merge(sum, next) : sum),
    first,
  );
}
