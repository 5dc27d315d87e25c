import type { EncodingClaim } from "../../../claims/kinds/encoding.js";
import type { TimeZoneClaim } from "../../../claims/kinds/time-zone.js";
import { addToDay } from "../../../sql/atoms/periods.js";
import { sameColumn } from "../../../sql/atoms/term.js";
import type { Asker, Desk } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { countedIn, worded } from "../phrasing.js";

// Times that are stored in another form, or on another clock, than people read them.

export const encoding: Asker<EncodingClaim> = {
  ask: (claim, desk) => (claim.sql ? [{ word: () => askPeriod(desk, claim, "month") }] : []),
  reads: (claim, column) => (claim.sql && sameColumn(claim, column) ? `(${claim.sql})` : undefined),
};

export const timeZone: Asker<TimeZoneClaim> = {
  // A shift that was seen on some days only may not hold on the day that is asked about.
  ask: (claim, desk) =>
    claim.sql && claim.against.length === 0 && !claim.seen ? [{ word: () => askPeriod(desk, claim, "day") }] : [],
  reads: (claim, column) =>
    claim.sql && claim.against.length === 0 && sameColumn(claim, column) ? `(${claim.sql})` : undefined,
};

async function askPeriod(desk: Desk, claim: EncodingClaim | TimeZoneClaim, size: "month" | "day") {
  const month = await desk.lastMonth(claim);
  if (!month) return UNWORDED;
  const span = size === "month" ? month : { start: month.start, end: addToDay(month.start, 0, 1) };
  const sql = (own: Desk): string => own.count(claim.table, own.during(claim, span));
  const when = size === "month" ? `in ${month.name}` : `on 1 ${month.name}`;
  return worded(countedIn(desk, claim, when), sql(desk), sql(desk.without(claim)));
}
