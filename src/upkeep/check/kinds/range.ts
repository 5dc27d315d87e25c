import { typeFamily } from "../../../core/schema.js";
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
import { countIf, type Passage, probed, rowsOf, type Stale, type Statement, type StatementKind } from "../statement.js";

const GLOSS = String.raw`(?: \([\w ]+\))?`;
const UNIT = String.raw`(?: (?!and\b|or\b)[\p{L}°/%]+){0,2}?(?:,? inclusive)?`;
const BOTH = clausePattern(
  `(?:always )?between (${NUMBER})${GLOSS} and (${NUMBER})${GLOSS}${UNIT}`,
  `(?:always )?(?:(?:rang(?:es?|ing)|runs?|goes|on a scale)(?: from| of|:)? |from |in the range (?:of )?)?(${NUMBER})${GLOSS}(?: to | through | ?[-–] ?)(${NUMBER})${GLOSS}${UNIT}`,
);
const SCALE = clausePattern(`on an? (${NUMBER})(?: to |[-–])(${NUMBER}) scale`);
const ONE = clausePattern(
  `(?:at most|max(?:imum)?(?: of| is)?|(?:never|no|not) (?:more|greater|higher) than|never (?:above|over|exceeds)|capped at) (${NUMBER})${UNIT}`,
  `(?:at least|min(?:imum)?(?: of| is)?|(?:never|no|not) (?:less|lower|fewer) than|never (?:below|under)) (${NUMBER})${UNIT}`,
  "((?:never|cannot be|can't be) negative|non-?negative|(?:always )?(?:zero|0) or (?:more|positive))",
  "(always (?:positive|(?:above|greater than) (?:zero|0)))",
);
/** A few words for the column itself, as in "Rating from 1 to 5". "Pupils aged 5 to 17" counts something else. */
const MEASURE =
  /^(?:[\p{L}-]+ ){0,3}(?:rating|score|grade|level|rank|scale|index|percent(?:age)?|fraction|number|value|priority)\s$/iu;

const BEYOND = /\b(up to|down to|as (high|low) as|(can|may) (exceed|reach|go|be (higher|lower|negative)))\b/i;
const SCALED = /\b(divid|multipl|tenths|hundredths|thousandths|basis points)/i;
/** Such a bound is part of what the figure is, so a value past it is more likely a fault. */
const FIXED = /[%]|\d \(|\b(scale|rating|score|percent(age)?|fraction|share|probability|month|day of|hour)\b/i;

interface Bound {
  readonly written: string;
  readonly side: "below" | "not above" | "above";
}

/** A bound that some rows are past. `furthest` is unknown for a column whose values are withheld. */
interface Breach extends Bound {
  readonly rows: number;
  readonly furthest: string | undefined;
}

/** A column's numbers keep within bounds. */
export const range: StatementKind = (sentence, passage) => {
  if (BEYOND.test(passage.text)) return [];
  const both = [BOTH, SCALE]
    .flatMap((pattern) => matchesOf(sentence, passage, pattern))
    .flatMap(({ before, ...match }) => {
      const column = subjectAfter(before, passage) ?? (MEASURE.test(before) ? passage.column : undefined);
      const [low = "", high = ""] = match.parts.filter(Boolean);
      // One of several bands, as in "1 to 3, 7 to 9".
      const isBand = /^\d/.test(match.said) && /\d/.test(sentence.plain.replace(match.said, ""));
      if (!column || isBand || numberOf(low) >= numberOf(high)) return [];
      return within(
        { ...match, column },
        [
          { written: low, side: "below" },
          { written: high, side: "above" },
        ],
        passage,
      );
    });
  const one = clausesOf(sentence, passage, ONE).flatMap((clause) => {
    const [high, low, , positive] = clause.parts;
    return within(
      clause,
      [{ written: high ?? low ?? "0", side: high ? "above" : positive ? "not above" : "below" }],
      passage,
    );
  });
  return [...both, ...one];
};

function within(clause: Clause, bounds: readonly Bound[], passage: Passage): Statement[] {
  const { at, column, said } = clause;
  const { survey, table, text } = passage;
  if (typeFamily(column.type) !== "number") return [];
  const [name, known] = [probed(passage, column), numbersBeside(passage, at)];
  const isNew = known.length > 0 ? `${name} NOT IN (${known.join(", ")})` : "1 = 1";
  const isPast = ({ written, side }: Bound): string => {
    const end = numberOf(written);
    // A float that was typed as 0.3 may be stored a little above it.
    const slack = /int|dec|num/i.test(column.type) ? 0 : Math.abs(end) * 1e-6;
    return side === "above" ? `${name} > ${end + slack}` : `${name} ${side === "below" ? "<" : "<="} ${end - slack}`;
  };
  const hold: Statement["hold"] = async ({ from, isSample }) => {
    const tests = bounds.map((bound) => countIf(`${isPast(bound)} AND ${isNew}`));
    const counted = await survey.counts(`SELECT COUNT(${name}), ${tests.join(", ")} FROM ${from} t`);
    if ("problem" in counted) return counted;
    const [all = 0, ...past] = counted;
    const outside = past.reduce((sum, rows) => sum + rows);
    if (outside === 0) return "true";
    if (SCALED.test(text)) return { problem: "The text scales the column, so its bounds may be of the scaled figure." };
    // Two numbers that most rows ignore may be about something else, such as years.
    if (outside * 2 > all && !/^(always|between|never|rang|on a)/i.test(said)) return undefined;
    const ref = { table: table.name, column: column.name };
    const ends = await survey.values([ref], `SELECT MIN(${name}), MAX(${name}) FROM ${from} t WHERE ${isNew}`);
    const [min, max] = "problem" in ends ? [] : (ends[0] ?? []).map((value) => String(Number(showValue(value))));
    const breaches = bounds.map((bound, i) => ({
      ...bound,
      rows: past[i] ?? 0,
      furthest: bound.side === "above" ? max : min,
    }));
    const stale = staleFor(clause, breaches, all, isSample);
    return { ...stale, inDoubt: stale.inDoubt || outside * 2 > all || FIXED.test(text) };
  };
  return [{ at, hold }];
}

function staleFor(clause: Clause, bounds: readonly Breach[], all: number, isSample: boolean): Stale {
  const breaches = bounds.filter(({ rows }) => rows > 0);
  const evidence = breaches.map(({ side, written, rows, furthest }) => {
    const reach = furthest ? `, ${side === "above" ? "up" : "down"} to ${furthest}` : "";
    return `${clause.column.name} is ${side} ${written} in ${rowsOf(rows, all)}${reach}.`;
  });
  const found = breaches.map(({ written, furthest }) => `${written} ${furthest}`).join();
  const edits = isSample ? [] : breaches.flatMap((breach) => moved(clause, breach));
  if (edits.length < breaches.length) {
    const words = /\d/.test(clause.said)
      ? `not always ${clause.said.toLowerCase().replace(/^always /, "")}`
      : `sometimes ${breaches[0]?.side === "not above" ? "zero or " : ""}negative`;
    return { evidence, found, edits: [clause.reworded(words)], inDoubt: true };
  }
  const [first = 0, second = 0] = bounds.map(({ written }) => numberOf(written));
  // A marker, a slip or another unit lies far out.
  const isOdd = ({ written, furthest = "" }: Breach): boolean =>
    Math.abs(Number(furthest) - numberOf(written)) > Math.abs(second - first) * 5 ||
    /^-?9{2,}$/.test(furthest) ||
    (Number(furthest) < 0 && numberOf(written) >= 0);
  return { evidence, found, edits, inDoubt: breaches.some(isOdd) };
}

function moved({ at, said }: Clause, { written, side, furthest }: Breach): Edit[] {
  const place = side === "above" ? said.lastIndexOf(written) : said.indexOf(written);
  if (place < 0 || side === "not above" || !Number.isFinite(Number(furthest))) return [];
  const digits = Number(furthest).toLocaleString("en-US", {
    useGrouping: written.includes(","),
    maximumFractionDigits: 20,
  });
  const text = `${/[$€£]/.exec(written)?.[0] ?? ""}${digits}${written.endsWith("%") ? "%" : ""}`;
  return [{ start: at.start + place, end: at.start + place + written.length, text }];
}
