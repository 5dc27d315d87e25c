import { unique } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { count, list } from "../../../core/prose.js";
import { type Format, formatOf } from "../../../referee/evidence/formats.js";
import { toLiteral } from "../../../referee/evidence/probes.js";
import { type Literal, showLiteral } from "../../../sql/quoting.js";
import type { Survey } from "../../survey.js";
import type { Candidate } from "../candidate.js";
import { DAY_MS } from "./days.js";
import { isIdentifier } from "./key-names.js";
import { type ColumnProfile, type Profile, rowsRead } from "./profile.js";
import { meansNothing } from "./sentinels.js";

/** Under a probe's cap, so that a result which reaches it is known to be cut short. */
const MOST_READ = 900;
const FEWEST_VALUES = 5;
const TIMELY = /date|day|month|period|time|(^|_)(dt|on|at|ym)$/i;
/** What stands for no date in a column of digits. */
const NO_DATE = /^(0+|-1|9{6,}|99991231|29991231)$/;

interface Proven {
  readonly name: string;
  readonly strength: number;
}

interface Surroundings {
  /** Days on which the warehouse is known to have had new rows. */
  readonly days: readonly number[];
  /** The column leads to another table's key. */
  readonly refers: boolean;
}

/** Dates and numbers in a type that hides them. */
export async function findFormat(
  survey: Survey,
  profile: Profile,
  own: ColumnProfile,
  { days, refers }: Surroundings,
): Promise<Candidate | undefined> {
  const seen = unique([...own.common, ...own.lowest, ...own.highest], showLiteral);
  const likely = own.family === "time" ? undefined : formatIn(own, seen);
  // How a key is padded is said once, on the key that the others refer to.
  if (!likely || (refers && !likely.isTime)) return undefined;
  const more = own.isListed ? [] : await furtherValues(survey, profile, own);
  const all = unique([...seen, ...(more ?? [])], showLiteral);
  const format = more && proven(profile, own, all, days);
  if (!format) return undefined;
  const real = all.filter(isReal);
  const aside = all.filter((value) => !isReal(value)).map(showLiteral);
  const example = own.highest.find(isReal) ?? real[0];
  const which =
    all.length >= own.distinct
      ? `All ${count(real.length, "value")} of ${targetName(own)}`
      : `${count(real.length, "value")} of ${targetName(own)}, from the least to the greatest,`;
  const examples = example ? [{ type: example.type, value: example.value }] : [];
  return {
    claim: { kind: "encoding", table: own.table, column: own.column, format: format.name, examples, sql: null },
    evidence: [
      `${which} have this form, in ${rowsRead(profile.extent)}.`,
      ...(aside.length > 0 ? [`It also holds ${list(aside)}.`] : []),
    ],
    strength: format.strength,
  };
}

function isReal(value: Literal): boolean {
  return (
    !meansNothing(value) &&
    !(value.type === "number" ? NO_DATE.test(value.value) : /^(0{8}|9{8}|99991231)$/.test(value.value))
  );
}

/** Values from all over the column. Of text, also some of every arrangement of digits and signs that any row has. */
async function furtherValues(survey: Survey, { extent }: Profile, own: ColumnProfile): Promise<Literal[] | undefined> {
  const name = `t.${survey.quote.name(own.column)}`;
  const rows = `FROM ${extent.from} t WHERE ${name} IS NOT NULL`;
  const step = Math.ceil(own.distinct / MOST_READ);
  const numbered = `SELECT ${name} AS v, ROW_NUMBER() OVER (ORDER BY ${name}) AS place ${rows} GROUP BY ${name}`;
  const spread = await survey.values([own], `SELECT v FROM (${numbered}) g WHERE place % ${step} = 0 ORDER BY place`);
  const shape = [..."012345678"].reduce((sql, digit) => `REPLACE(${sql}, '${digit}', '9')`, name);
  const shapes =
    step > 1 && own.family === "text"
      ? await survey.values([own], `SELECT MIN(${name}), MAX(${name}) ${rows} GROUP BY ${shape} LIMIT ${MOST_READ}`)
      : [];
  if ("problem" in spread || "problem" in shapes || shapes.length === MOST_READ) return undefined;
  return [...spread, ...shapes].flat().flatMap((value) => toLiteral(value) ?? []);
}

function formatIn({ column }: ColumnProfile, values: readonly Literal[]): Format | undefined {
  const real = values.filter(isReal);
  const fit = real.length >= FEWEST_VALUES && real.every(({ value }) => /\d/.test(value));
  return fit ? formatOf(column, real, "") : undefined;
}

/** The referee has a query that reads the column as a date or a number. Here the values must show it alone. */
function proven(
  { table }: Profile,
  own: ColumnProfile,
  values: readonly Literal[],
  days: readonly number[],
): Proven | undefined {
  const [{ column, distinct }, format] = [own, formatIn(own, values)];
  if (!format) return undefined;
  const texts = values.filter(isReal).map(({ value }) => value);
  const when = (holds: boolean, strength: number, name = format.name): Proven | undefined =>
    holds ? { name, strength } : undefined;
  const kinds = (from: number, to: number): number => new Set(texts.map((text) => text.slice(from, to))).size;
  const isKey = isIdentifier(table, column);
  switch (format.id) {
    // Serial numbers such as 20240101 to 20240128 fit too, until they run over several months.
    case "yyyymmdd":
      return when(TIMELY.test(column) || kinds(4, 6) > 3, isKey ? 0.3 : 0.7);
    case "yyyymm":
      return when(kinds(4, 6) === 12 || (kinds(4, 6) > 4 && /month|ym/i.test(column)), 0.6);
    case "ordinal-day":
      return when(texts.length >= 20 && (kinds(0, -3) > 1 || !isKey), 0.9);
    // Digits cannot tell one epoch from another. Under the right one, the newest value is as new as other data.
    case "unix-seconds":
    case "unix-milliseconds": {
      const last = Math.max(...texts.map(Number)) * (format.id === "unix-seconds" ? 1000 : 1);
      return when(!isKey && days.some((day) => Math.abs(day - last) < 366 * DAY_MS), 0.8);
    }
    // With two digits for the year, nothing says which part that is.
    case "day-and-month":
      return when(
        texts.every((text) => /^[0-3]?\d\D[0-3]?\d\D(19|20)\d\d\b/.test(text)) &&
          unique(texts.map((text) => /\D/.exec(text)?.[0])).length === 1,
        0.85,
      );
    case "written-date":
      return when(true, 0.65);
    case "iso-time":
      return when(true, 0.25);
    case "digits": {
      const padded = texts.filter((text) => /^0\d+$/.test(text)).length;
      const [width = 0, other] = unique(texts.map(({ length }) => length));
      if (padded > 0)
        return when(
          !other && padded > texts.length / 2 && distinct > 30,
          0.5,
          `text of ${width} digits, with leading zeros`,
        );
      // Text is the right type for a code, and only a quantity is sorted or summed wrongly in it.
      return when(
        !isKey &&
          !/version|release/i.test(column) &&
          (texts.some((text) => text.includes(".")) || (!!other && distinct > 30)),
        0.55,
      );
    }
    case "signed-number":
      return when(texts.filter((text) => /[$€£¥%]|\d,\d{3}\b/.test(text)).length > texts.length / 2, 0.75);
    // '08:30' is as likely a time of day.
    case "duration":
    case "since":
      return undefined;
  }
}
