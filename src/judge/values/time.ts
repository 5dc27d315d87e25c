const INSTANT =
  /^(\d{4,7})-(\d\d-\d\d)( \(BC\))?(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))?\s?(Z|UTC|[+-]\d\d(?::?\d\d){0,2})?)?( BC)?$/;
const ZONE = /(?<=:\d\d(?:\.\d+)?)\s?(Z|[+-]\d\d(?::?\d\d){0,2})(?=( BC)?$)/;

/** One ISO text for a date and its midnight, and for an instant in any zone. Undefined for other text. */
export function plainInstant(text: string): string | undefined {
  const parts = INSTANT.exec(text);
  if (!parts) return undefined;
  const [, year = "", monthDay, early, minutes = "00:00", seconds = ":00", fraction = "", zone = "Z", late] = parts;
  const era = (early ?? late) ? 1 - Number(year) : Number(year);
  let moment = `${isoYear(era)}-${monthDay}T${minutes}${seconds}`;
  const offset = secondsAhead(zone);
  if (offset !== 0) {
    const shifted = new Date(Date.parse(`${moment}Z`) - offset * 1000);
    if (Number.isNaN(shifted.getTime())) return undefined;
    moment = shifted.toISOString().slice(0, -5);
  }
  const rest = fraction.replace(/0+$/, "");
  return rest ? `${moment}.${rest}` : moment.endsWith("T00:00:00") ? moment.slice(0, -9) : moment;
}

/** What the clock shows in the zone that the text names, which for a server's instant is the session's. */
export function withoutZone(text: string): string {
  return text.replace(ZONE, "");
}

function isoYear(year: number): string {
  if (year >= 0 && year <= 9999) return String(year).padStart(4, "0");
  return (year < 0 ? "-" : "+") + String(Math.abs(year)).padStart(6, "0");
}

function secondsAhead(zone: string): number {
  if (!/^[+-]/.test(zone)) return 0;
  const [hours = 0, minutes = 0, seconds = 0] = (zone.match(/\d\d/g) ?? []).map(Number);
  return (zone.startsWith("-") ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

const SECOND = 1_000_000_000n;
const DAY = 86_400n * SECOND;
/** In nanoseconds. The engines compare intervals with months of 30 days. */
const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(y|yrs?|years?)$/, 360n * DAY],
  [/^(mons?|months?)$/, 30n * DAY],
  [/^(w|weeks?)$/, 7n * DAY],
  [/^(d|days?)$/, DAY],
  [/^(h|hrs?|hours?)$/, 3600n * SECOND],
  [/^(m|mins?|minutes?)$/, 60n * SECOND],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(ms|milliseconds?)$/, 1_000_000n],
  [/^(us|microseconds?)$/, 1000n],
];
const PART = /\s*([+-]?)(\d+)(?:(?:\.(\d+))?\s*([a-z]+),?|:(\d\d)(?::(\d\d)(?:\.(\d+))?)?)/gy;
const MAX_DURATION_LENGTH = 200;

/** `1 day`, `24 hours` and `P1D` are all `24:00:00`, and a time of day is in UTC. Undefined for other text. */
export function plainDuration(text: string): string | undefined {
  if (text.length > MAX_DURATION_LENGTH) return undefined;
  const zone = /^\d\d:/.test(text) ? ZONE.exec(text)?.[1] : undefined;
  const [, days, clock = ""] = /^P([^T]*)(?:T(.*))?$/.exec(text) ?? [];
  const words = days === undefined ? (zone ? withoutZone(text) : text) : `${days.replace("M", "mon")} ${clock}`;
  const spelt = words.toLowerCase().trim();
  let [total, read] = [0n, 0];
  for (const [part, sign, whole = "", fraction, name, minutes = "0", seconds = "0", rest] of spelt.matchAll(PART)) {
    const unit = UNITS.find(([names]) => names.test(name ?? "h"))?.[1];
    if (unit === undefined) return undefined;
    const size = times(whole, fraction, unit) + BigInt(minutes) * 60n * SECOND + times(seconds, rest, SECOND);
    total += sign === "-" ? -size : size;
    read += part.length;
  }
  if (read === 0 || read < spelt.length) return undefined;
  return asClock(zone ? (total - BigInt(secondsAhead(zone)) * SECOND + DAY) % DAY : total);
}

function times(whole: string, fraction: string | undefined, unit: bigint): bigint {
  return (BigInt(whole + (fraction ?? "")) * unit) / 10n ** BigInt(fraction?.length ?? 0);
}

function asClock(nanoseconds: bigint): string {
  if (nanoseconds < 0n) return `-${asClock(-nanoseconds)}`;
  const seconds = nanoseconds / SECOND;
  const clock = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n].map((part) => String(part).padStart(2, "0"));
  const fraction = `.${String(nanoseconds % SECOND).padStart(9, "0")}`.replace(/\.?0*$/, "");
  return clock.join(":") + fraction;
}
