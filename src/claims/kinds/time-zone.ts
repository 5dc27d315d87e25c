import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import type { ClaimKind } from "../kind.js";
import { code, hasNumber } from "../text.js";

/** A time is stored on another clock than people read it on. */
export interface TimeZoneClaim extends ColumnRef {
  readonly kind: "time-zone";
  /** What is added to it. Null where named zones are used. */
  readonly hours: number | null;
  readonly sql: string | null;
  /** The times that it is then compared with. None where its day or hour is reported. */
  readonly against: readonly string[];
}

export const timeZone: ClaimKind<TimeZoneClaim> = {
  lack: (claim) => `nothing says which clock ${targetName(claim)} is on`,

  say({ hours, sql, against }) {
    const [other, before] =
      against.length > 0
        ? [list(against), "comparing them"]
        : ["the clock that reports go by", "taking its date or hour"];
    if (hours === null)
      return `Stored in another time zone than ${other}: read it as ${code(sql ?? "")} before ${before}.`;
    const size = count(Math.abs(hours), "hour");
    const step = `${hours > 0 ? "add" : "subtract"} ${size}${sql ? `, as in ${code(sql)},` : ""}`;
    return `Runs ${size} ${hours > 0 ? "behind" : "ahead of"} ${other}: ${step} before ${before}.`;
  },

  isStated: ({ hours }, passage) =>
    /\b(UTC|GMT|time ?zone|local time|[A-Z]\w+\/[A-Z]\w+)\b/.test(passage) ||
    (hours !== null && hasNumber(passage, hours) && /\bhours?\b|\d:\d\d|\b[ap]\.?m\b/i.test(passage)),
  merge: (a, b) =>
    a.hours === b.hours || a.against.length !== b.against.length ? { ...a, sql: a.sql ?? b.sql } : undefined,
  tableWide: true,
  reasoning: "The expected query shifts this time without being asked. Check whether that holds all year.",
  confidence: 0.8,
};
