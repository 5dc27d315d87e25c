import { Cron } from "croner";
import { FieldError } from "../core/errors.js";
import { oneLine, shorten } from "../core/prose.js";

const MAX_CRON = 200;
const HOUR = 3_600_000;
const HOW = 'It takes a minute, an hour, a day, a month and a weekday: "0 3 * * 1" is every Monday at 03:00.';
const FIELDS: Readonly<Record<string, string>> = { dayOfWeek: "weekday" };

export interface Timing {
  readonly cron: string;
  readonly timeZone: string;
}

/** With no function to call, a `Cron` only reckons, and starts no timer. */
function parse({ cron, timeZone }: Timing): Cron {
  // By default, "30 2,14 * * *" would lose its 02:30 in spring and have it twice in autumn.
  return new Cron(cron, { timezone: timeZone, mode: "5-part", fixedTimeRule: "no-wildcard" });
}

/** The first times after this one, as the store writes them. */
export function nextTimes(timing: Timing, after: Date, amount: number): string[] {
  return parse(timing)
    .nextRuns(amount, after)
    .map((time) => time.toISOString());
}

/** The same timing, tidied, or a refusal that says what is wrong with it. */
export function checkTiming(given: Timing, now: Date): Timing {
  const timing = { cron: oneLine(given.cron), timeZone: knownZone(given.timeZone.trim()) };
  const refuse = (problem: string): FieldError => new FieldError("cron", `"${shorten(timing.cron, 40)}" ${problem}`);
  if (timing.cron === "") throw new FieldError("cron", `The cron expression is empty. ${HOW}`);
  if (timing.cron.length > MAX_CRON) throw refuse(`is longer than ${MAX_CRON} characters.`);
  // Croner reads anything with a colon as one date.
  if (timing.cron.includes(":")) throw refuse(`is no cron expression. ${HOW}`);
  const read = Cron.validate(timing.cron, { mode: "5-part" });
  if (!read.valid) {
    const part =
      read.field &&
      `has "${shorten(read.value ?? "", 20)}" as its ${FIELDS[read.field] ?? read.field}, which is not valid.`;
    throw refuse(`${part ?? "is no cron expression."} ${HOW}`);
  }
  if (nextTimes(timing, now, 1).length === 0) throw refuse("never fires, since there is no such day.");
  // If it names two minutes, two of any three times in a row share an hour. UTC has no short hours to mislead this.
  const times = nextTimes({ ...timing, timeZone: "UTC" }, now, 3).map(Date.parse);
  if (times.some((time, i) => time - (times[i - 1] ?? Number.NEGATIVE_INFINITY) < HOUR))
    throw refuse("fires more often than once an hour, which is the limit. Give it a single minute, such as 0.");
  return timing;
}

function knownZone(given: string): string {
  try {
    // Only some versions of Node take an offset such as +02:00, and every worker must read it.
    if (/^[a-z]/i.test(given)) {
      const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: given }).resolvedOptions();
      // Node would also turn Asia/Kolkata into its older name.
      return timeZone.toLowerCase() === given.toLowerCase() ? timeZone : given;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new FieldError("timeZone", `"${shorten(given, 40)}" is no time zone. Name one such as Europe/Berlin or UTC.`);
}
