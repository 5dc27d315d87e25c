import { type ColumnSchema, typeFamily } from "../../../core/schema.js";
import { showValue } from "../../../core/values.js";
import {
  type Clause,
  clausePattern,
  clausesOf,
  matchesOf,
  NUMBER,
  numberOf,
  numbersBeside,
  subjectAfter,
} from "../clauses.js";
import type { Edit } from "../sentences.js";
import {
  countIf,
  type Outcome,
  type Passage,
  probed,
  rowsOf,
  type Statement,
  type StatementKind,
} from "../statement.js";

const GLOSS = String.raw`(?: \([\w ]+\))?`;
const UNIT = String.raw`(?: (?!and\b|or\b)[\p{L}°/%]+){0,2}?(?:,? inclusive)?`;
const BOTH = clausePattern(
  `(?:always )?between (${NUMBER})${GLOSS} and (${NUMBER})${GLOSS}${UNIT}`,
  `(?:always )?(?:(?:rang(?:es?|ing)|runs?|goes|on a scale)(?: from| of|:)? |from |in the range (?:of )?)?(${NUMBER})${GLOSS}(?: to | through | ?[-–] ?)(${NUMBER})${GLOSS}${UNIT}`,
);
const ONE = clausePattern(
  `(?:at most|(?:never|no|not) (?:more|greater|higher) than|never (?:above|over|exceeds)|capped at) (${NUMBER})${UNIT}`,
  `(?:at least|(?:never|no|not) (?:less|lower|fewer) than|never (?:below|under)) (${NUMBER})${UNIT}`,
  "(never negative|non-?negative|(?:always )?(?:zero|0) or (?:more|positive))",
  "(always (?:positive|(?:above|greater than) (?:zero|0)))",
);
/** A few words for the column itself, as in "Rating from 1 to 5". "Pupils aged 5 to 17" counts something else. */
const MEASURE =
  /^(?:[\p{L}-]+ ){0,3}(?:rating|score|grade|level|rank|scale|index|percent(?:age)?|fraction|number|value|priority)\s$/iu;

interface Bounds {
  /** As they are written. */
  readonly low: string | undefined;
  readonly high: string | undefined;
  readonly isAboveLow?: boolean;
}

/** A column's numbers keep within bounds. */
export const range: StatementKind = (sentence, passage) => {
  const both = matchesOf(sentence, passage, BOTH).flatMap(({ before, ...match }) => {
    const column = subjectAfter(before, passage) ?? (MEASURE.test(before) ? passage.column : undefined);
    const [low, high] = [match.parts[0] ?? match.parts[2] ?? "", match.parts[1] ?? match.parts[3] ?? ""];
    // One of several bands, or a part of a date.
    const isPart =
      /\d/.test(
        sentence.plain.replace(
          sentence.plain.slice(match.at.start - sentence.start, match.at.end - sentence.start),
          "",
        ),
      ) && /^\W*\d/.test(passage.text.slice(match.at.start));
    return column && !isPart && numberOf(low) < numberOf(high)
      ? within({ ...match, column }, { low, high }, passage)
      : [];
  });
  const one = clausesOf(sentence, passage, ONE).flatMap((clause) => {
    const [high, low, zero, positive] = clause.parts;
    return within(clause, { low: (zero ?? positive) ? "0" : low, high, isAboveLow: Boolean(positive) }, passage);
  });
  return [...both, ...one];
};

function within(clause: Clause, bounds: Bounds, passage: Passage): Statement[] {
  const { at, column } = clause;
  if (typeFamily(column.type) !== "number") return [];
  const name = probed(passage, column);
  const [low, high] = [bounds.low, bounds.high].map((end) => (end === undefined ? end : numberOf(end)));
  // A float that was typed as 0.3 may be stored a little above it.
  const slack = (end: number): number => (/int|dec|num/i.test(column.type) ? 0 : Math.abs(end) * 1e-6);
  const under = low === undefined ? "1 = 0" : `${name} ${bounds.isAboveLow ? "<=" : "<"} ${low - slack(low)}`;
  const over = high === undefined ? "1 = 0" : `${name} > ${high + slack(high)}`;
  const known = numbersBeside(passage, at);
  const where = `${name} IS NOT NULL${known.length > 0 ? ` AND ${name} NOT IN (${known.join(", ")})` : ""}`;
  const hold: Statement["hold"] = async ({ from, isSample }): Promise<Outcome> => {
    const rows = `FROM ${from} t WHERE ${where}`;
    const counted = await passage.survey.counts(`SELECT COUNT(*), ${countIf(under)}, ${countIf(over)} ${rows}`);
    if ("problem" in counted) return counted;
    const [all = 0, below = 0, above = 0] = counted;
    if (below + above === 0) return "true";
    const isMost = (below + above) * 2 > all;
    const said = passage.text.slice(at.start, at.end);
    if (/\b(divid|multipl|tenths|hundredths|thousandths|basis points)/i.test(passage.text))
      return { problem: "The text scales the column, so its bounds may be of the scaled figure." };
    if (isMost && !/^(always|between|never|rang)/i.test(said)) return undefined;
    const [min, max] = await endsOf(passage, column, rows);
    const evidence = [
      ...(below > 0
        ? [
            `${column.name} is ${bounds.isAboveLow ? "not above" : "below"} ${bounds.low} in ${rowsOf(below, all)}${min ? `, down to ${min}` : ""}.`,
          ]
        : []),
      ...(above > 0
        ? [`${column.name} is above ${bounds.high} in ${rowsOf(above, all)}${max ? `, up to ${max}` : ""}.`]
        : []),
    ];
    const moved = [below > 0 && { was: bounds.low, now: min }, above > 0 && { was: bounds.high, now: max }].filter(
      (end) => end !== false,
    );
    const edits = isSample
      ? []
      : moved.flatMap(({ was, now }) => moveBound(clause, said, was, now, was === bounds.high));
    const found = moved.map(({ was, now }) => `${was} ${now}`).join();
    if (edits.length < moved.length) {
      const words = /\d/.test(said)
        ? `not always ${said.replace(/^always /i, "").replace(/^\p{Lu}/u, (letter) => letter.toLowerCase())}`
        : `sometimes ${bounds.isAboveLow ? "zero or " : ""}negative`;
      return { evidence, found, edits: [clause.reworded(words)], inDoubt: true };
    }
    // A marker, a slip or another unit lies far out. A bound with a meaning of its own cannot just be moved.
    const span = Math.max(Math.abs((high ?? 0) - (low ?? 0)), 1);
    const isOdd = moved.some(
      ({ was = "", now = "" }) =>
        Math.abs(Number(now) - numberOf(was)) > span * 5 ||
        /^-?9{2,}$/.test(now) ||
        (Number(now) < 0 && numberOf(was) >= 0),
    );
    const isScale =
      /[(%]|scale/.test(said) ||
      /\b(rating|score|percent(age)?|fraction|share|probability|month|day of|hour)\b/i.test(passage.text);
    return { evidence, found, edits, inDoubt: isMost || isOdd || isScale };
  };
  return [{ at, hold }];
}

/** Nothing for a column whose values are withheld: its least and greatest are two of them. */
async function endsOf(passage: Passage, column: ColumnSchema, rows: string): Promise<string[]> {
  const [name, ref] = [probed(passage, column), { table: passage.table.name, column: column.name }];
  const read = await passage.survey.values([ref], `SELECT MIN(${name}), MAX(${name}) ${rows}`);
  return "problem" in read ? [] : (read[0] ?? []).map((value) => String(Number(showValue(value))));
}

function moveBound({ at }: Clause, said: string, was = "", now: string | undefined, isLast: boolean): Edit[] {
  const place = isLast ? said.lastIndexOf(was) : said.indexOf(was);
  if (now === undefined || place < 0 || !Number.isFinite(Number(now))) return [];
  const digits = was.includes(",") ? Number(now).toLocaleString("en-US", { maximumFractionDigits: 20 }) : now;
  return [
    {
      start: at.start + place,
      end: at.start + place + was.length,
      text: `${/[$€£]/.exec(was)?.[0] ?? ""}${digits}${was.endsWith("%") ? "%" : ""}`,
    },
  ];
}
