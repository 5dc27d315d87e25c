import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { sentences } from "../form.js";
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
  /** Only its day was taken, so a business day that starts at another hour would look the same. */
  readonly dayOnly: boolean;
  /** The first and last day that showed it, where that leaves a change of season unseen. */
  readonly seen: readonly [string, string] | null;
  /** From an owner: why its days start when they do, and the zones' names. */
  readonly told?: Readonly<Record<"cause" | "stored" | "reported", string | undefined>>;
}

export const timeZone: ClaimKind<TimeZoneClaim> = {
  lack: (claim) => `nothing says which clock ${targetName(claim)} is on`,

  say({ hours, sql, against, dayOnly, seen }) {
    const [other, before] =
      against.length > 0
        ? [list(against), "comparing them"]
        : ["the clock that reports go by", "taking its date or hour"];
    if (hours === null)
      return `Stored in another time zone than ${other}: read it as ${code(sql ?? "")} before ${before}.`;
    const size = count(Math.abs(hours), "hour");
    const step = `${hours > 0 ? "add" : "subtract"} ${size}${sql ? `, as in ${code(sql)},` : ""}`;
    const when = seen ? `, at least ${seen[0] === seen[1] ? "on" : `from ${seen[0]} to`} ${seen[1]}` : "";
    return dayOnly
      ? `A day in reports starts at ${startOfDay(hours)} in this column${when}: ${step} before taking its date.`
      : `Runs ${size} ${hours > 0 ? "behind" : "ahead of"} ${other}${when}: ${step} before ${before}.`;
  },

  ask({ hours, dayOnly, seen, told, ...claim }) {
    if (told) return undefined;
    const zones = [
      { id: "stored", label: "The time zone that it is stored in", hint: "Such as UTC." },
      { id: "reported", label: "The time zone that reports go by", hint: "Such as Europe/Paris." },
    ];
    if (hours !== null && dayOnly) {
      const choices = [
        { value: "clock", label: "It is on another clock than reports are" },
        { value: "day", label: `The business day starts at ${startOfDay(hours)}` },
      ];
      return {
        question: `Days start at ${startOfDay(hours)} in ${targetName(claim)}. Is it on another clock than reports are, or does the business day start then?`,
        form: { boxes: [{ id: "cause", label: "Which is it?", choices }, ...zones] },
      };
    }
    const question = `Which time zone is ${targetName(claim)} in, and which do reports go by?`;
    return seen ? { question, form: { boxes: zones } } : undefined;
  },

  answered(asked, answers) {
    const [cause, stored, reported] = [answers.get("cause"), answers.get("stored"), answers.get("reported")];
    const claim = { ...asked, dayOnly: asked.dayOnly && cause !== "clock", told: { cause, stored, reported } };
    const text = sentences(
      cause === "clock" && timeZone.say(claim, ""),
      cause === "day" && `The business day starts at ${startOfDay(claim.hours ?? 0)}, and not at midnight.`,
      stored && `Its time zone is ${stored}.`,
      reported && `Reports go by ${reported}.`,
    );
    return { claim, text };
  },

  isStated: ({ hours }, passage) =>
    /\b(UTC|GMT|time ?zone|local time|[A-Z]\w+\/[A-Z]\w+)\b/.test(passage) ||
    (hours !== null && hasNumber(passage, hours) && /\bhours?\b|\d:\d\d|\b[ap]\.?m\b/i.test(passage)),

  merge(a, b) {
    if (a.hours !== b.hours) return a.against.length === b.against.length ? undefined : a;
    const days = a.seen && b.seen && [...a.seen, ...b.seen].sort();
    const seen = days?.[0] && days[3] ? ([days[0], days[3]] as const) : null;
    return { ...a, sql: a.sql ?? b.sql, dayOnly: a.dayOnly && b.dayOnly, seen };
  },

  tableWide: true,
  reasoning: "The expected query shifts this time without being asked. Check whether that holds all year.",
  confidence: 0.8,
};

/** The stored time of day that becomes midnight. */
function startOfDay(hours: number): string {
  return new Date(-hours * 3_600_000).toISOString().slice(11, 16);
}
