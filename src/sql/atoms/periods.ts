import { isOperation, literalOf, numberOf, type Term } from "./term.js";

/** Days as ISO text: the first that is in, and the first that is out. */
export interface Period {
  readonly from?: string | undefined;
  readonly to?: string | undefined;
  /** The time of day of its bounds, where that is not midnight. */
  readonly clock?: string | undefined;
}

/** A day as one number, as the keys of a date dimension are. */
const DATE_KEY = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const MONTHS_IN: Readonly<Record<string, number>> = { year: 12, quarter: 3, month: 1 };

export function addToDay(day: string, months: number, days = 0): string {
  const [year = 0, month = 1, date = 1] = day.split("-").map(Number);
  return new Date(Date.UTC(year, month - 1 + months, date + days)).toISOString().replace(/T.*/, "");
}

export function monthsIn(shift: Term | undefined): number | undefined {
  if (!isOperation(shift, "shift")) return undefined;
  const per = MONTHS_IN[shift.word ?? ""];
  return per && per * (numberOf(shift.args[1]) ?? 0);
}

/** The days that a comparison keeps, and the time that it is about, however that is cut or shifted. */
export function periodOf(operator: string, given: Term, constant: Term): { time: Term; period: Period } | undefined {
  const text = String(numberOf(constant)).match(DATE_KEY)?.slice(1).join("-") ?? literalOf(constant)?.value ?? "";
  const isCut = isOperation(given, "trunc") || (isOperation(given, "part") && given.word === "year");
  const [, year, month, day, clock] =
    /^((?:19|20)\d\d)(?:-(\d\d))?(?:-(\d\d))?(?:[ T]([\d:.]+)\S*|-?%)?$/.exec(text) ?? [];
  const isPattern = operator === "like" && text.endsWith("%");
  // A single day is a value like any other, and a bare 2024 may be anything.
  if (!year || !(isCut || isPattern || (day && !["=", "like"].includes(operator)))) return undefined;
  const first = `${year}-${month ?? "01"}-${day ?? "01"}`;
  const months = (isCut && MONTHS_IN[given.word ?? ""]) || (day ? 0 : month ? 1 : 12);
  const after = addToDay(first, months, months > 0 ? 0 : isCut && given.word === "week" ? 7 : 1);
  const ends = clock?.startsWith("23:59") ? after : first;
  const bounds = { ">=": [first], ">": [after], "<": [undefined, ends], "<=": [undefined, after] }[operator];
  const inner = (isCut && given.args[0]) || given;
  const shift = monthsIn(inner);
  const [from, to] = (bounds ?? [first, after]).map((bound) => bound && addToDay(bound, -(shift ?? 0)));
  const own = clock && /[1-9]/.test(clock) && !clock.startsWith("23:59") ? clock.slice(0, 5) : undefined;
  return {
    time: (shift !== undefined && isOperation(inner, "shift") && inner.args[0]) || inner,
    period: { from, to, clock: own },
  };
}
