import { capitalise } from "../../core/prose.js";
import { isFunctionWord, MONTHS, words } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { addToDay, monthsIn } from "../../sql/atoms/periods.js";
import { isOperation } from "../../sql/atoms/term.js";
import { familyOf, standalone } from "../case.js";
import { withConditions } from "../experiments/repairs.js";
import type { Rewrite } from "../experiments/rewrite.js";
import { everywhere } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const NO_NAME = /^(calendar|last|next|this|previous|prior|whole|full|same|one|half|past|current|the|each|every)$/i;
const ORDINALS = ["first", "second", "third", "fourth"];

/** The question names a year that does not start in January, or a month or a week that starts on a day of its own. */
export const undocumentedCalendar: Rule = {
  id: "undocumented-calendar",
  async find(failure) {
    const { question, lacked, phrases } = failure;
    const shorter = numberedWeeks(failure) ?? namedMonth(failure);
    if (shorter) return [shorter];
    const term = termIn(failure);
    if (!term || words(question).some((word) => MONTHS.includes(word) && word !== "may")) return [];
    const named =
      /\bFY ?'?(\d\d)\b/i.exec(question)?.[1]?.padStart(4, "20") ?? /(?<!\d)(?:19|20)\d\d(?!\d)/.exec(question)?.[0];
    const suspect = (
      table: string,
      start: string,
      year: number,
      rest: Pick<Suspect, "evidence" | "repair" | "at">,
    ): Suspect[] => {
      const conditions = lacked
        .map(({ condition }) => condition)
        .filter(({ test, columns }) => test.kind === "period" || columns.every(({ family }) => family === "time"));
      const phrase = phrases.find(({ words: own }) =>
        own.some(({ text }) => term.toLowerCase().startsWith(text.toLowerCase())),
      );
      const isOwn = !start.endsWith("-01-01") && Math.abs(year - Number(start.slice(0, 4))) <= 1;
      return isOwn
        ? [
            {
              finding: { kind: "calendar", table, column: null, term, start, year },
              basis: "data",
              conditions,
              phrase,
              ...rest,
            },
          ]
        : [];
    };
    for (const { condition, own } of named ? lacked : []) {
      const start = await startOf(failure, condition);
      const [column] = condition.columns;
      if (start && column)
        return suspect(column.table, start, Number(named), {
          evidence: [`The expected query takes ${term.toLowerCase()} ${named} to start on ${start}.`],
          repair: repair(redated(failure, condition, own), `the year that starts on ${start}`),
        });
    }
    // With no year named, the calendar shows in how the years are told apart.
    const shifted = failure.expected?.conversions.find(
      ({ term: own, user }) =>
        monthsIn(own) &&
        isOperation(user, "part") &&
        user.word === "year" &&
        !failure.agent.conversions.some((other) => other.term.key === own.key),
    );
    const year = Number(shifted && (await failure.probes.range(shifted.column))?.[1].slice(0, 4));
    if (!failure.expected || !shifted || !year) return [];
    return suspect(shifted.column.table, addToDay(`${year}-01-01`, -(monthsIn(shifted.term) ?? 0)), year, {
      evidence: [
        `The expected query takes the ${term.toLowerCase()} from ${standalone(failure, { ...shifted.term, columns: [shifted.column] })}.`,
      ],
      at: everywhere(failure.expected, shifted.term),
    });
  },
};

/** "Teaching weeks 1 to 6 of 2025/26": the expected query's first day shows where the first of them starts. */
function numberedWeeks(failure: Case): Suspect | undefined {
  const { question, lacked, phrases } = failure;
  const [, name = "", number] = /(\p{L}+) weeks? (\d\d?)\b/iu.exec(question) ?? [];
  const [year] = /(?<!\d)(?:19|20)\d\d(?:[/-]\d\d(?![\d-]))?/.exec(question) ?? [];
  const { condition, own = [] } =
    lacked.find((one) => one.condition.test.kind === "period" && one.condition.test.from) ?? {};
  const from = condition?.test.kind === "period" && condition.test.from;
  if (!number || !year || !from || !condition.columns[0] || /^iso$/i.test(name)) return undefined;
  const term =
    NO_NAME.test(name) || isFunctionWord(name.toLowerCase()) ? "Week number" : `${capitalise(name.toLowerCase())} week`;
  const start = addToDay(from, 0, -7 * (Number(number) - 1));
  return {
    finding: { kind: "weeks", table: condition.columns[0].table, column: null, term, starts: [{ year, start }] },
    evidence: [`The expected query takes week ${number} of ${year} to start on ${from}.`],
    basis: "data",
    repair: repair(withConditions(failure, [condition], own), "those days"),
    conditions: lacked
      .map((one) => one.condition)
      .filter(({ columns }) => columns.every(({ family }) => family === "time")),
    phrase: phrases.find(({ words: all }) => all.some(({ text }) => text === name)),
  };
}

/** "The June 2025 accounting month": the expected query keeps one month's days, though not from the first. */
function namedMonth(failure: Case): Suspect | undefined {
  const { question, lacked, phrases } = failure;
  const [, name = ""] = /(\p{L}+) (?:month|period)\b/iu.exec(question) ?? [];
  const [year] = /(?<!\d)(?:19|20)\d\d(?!\d)/.exec(question) ?? [];
  const number = MONTHS.findIndex((month) => words(question).includes(month)) + 1;
  const { condition, own = [] } = lacked.find((one) => one.condition.test.kind === "period") ?? {};
  const { from, to } = condition?.test.kind === "period" ? condition.test : { from: undefined, to: undefined };
  const month = `${year}-${String(number).padStart(2, "0")}`;
  const [column] = condition?.columns ?? [];
  if (!condition || !column || !from || to !== addToDay(from, 1) || from.endsWith("-01")) return undefined;
  if (
    !name ||
    NO_NAME.test(name) ||
    isFunctionWord(name.toLowerCase()) ||
    MONTHS.includes(name.toLowerCase()) ||
    ![from, to].some((day) => day.startsWith(month))
  )
    return undefined;
  const term = `${capitalise(name.toLowerCase())} month`;
  return {
    finding: { kind: "months", table: column.table, column: null, term, start: from, month },
    evidence: [`The expected query takes ${term.toLowerCase()} ${month} to start on ${from}.`],
    basis: "data",
    repair: repair(withConditions(failure, [condition], own), "those days"),
    conditions: [condition],
    phrase: phrases.find(({ words: all }) => all.some(({ text }) => text === name)),
  };
}

/** Only the days change. How the column is read is another fact. */
function redated(failure: Case, condition: Condition, own: readonly Condition[]): Rewrite | undefined {
  const {
    test,
    columns: [column],
  } = condition;
  const isDateKey = condition.column && condition.constants.every(({ type }) => type === "number");
  const isDecoded = column?.family !== "time" && test.kind === "period" && !isDateKey;
  const sql = isDecoded ? `${column?.sql} >= '${test.from}' AND ${column?.sql} < '${test.to}'` : condition.sql;
  return withConditions(failure, [{ ...condition, sql }], own);
}

/** "FY" is spelt out as the suite's other questions spell it. */
function termIn({ question, peers, assumptions, phrases }: Case): string | undefined {
  const nameIn = (text: string): string | undefined =>
    /\b(fiscal|financial)\b/i.exec(text)?.[1] ??
    [...text.matchAll(/(\p{L}+) year\b/giu)]
      .map(([, word = ""]) => word)
      .find((word) => !NO_NAME.test(word) && !isFunctionWord(word.toLowerCase()));
  const others = [...peers.others.map((other) => other.question), ...assumptions].filter((text) =>
    /\b(fiscal|financial)\b/i.test(text),
  );
  const name = /\bFY/i.test(question) ? (nameIn(question) ?? nameIn(others[0] ?? "fiscal")) : nameIn(question);
  const beside = phrases
    .flatMap(({ open }) => open)
    .find(
      ({ text, pos }) =>
        pos !== "VERB" &&
        /^\p{L}+$/u.test(text) &&
        new RegExp(`\\d{4}(/\\d+)? ${text}\\b|\\b${text} \\d{4}`).test(question),
    );
  return name ? `${capitalise(name.toLowerCase())} year` : beside && capitalise(beside.text);
}

/** The first day of the year that a condition keeps all of, or a numbered part of. */
async function startOf(failure: Case, condition: Condition): Promise<string | undefined> {
  const { question, probes } = failure;
  const { test, columns } = condition;
  const [column, another] = columns;
  if (test.kind === "period" && test.from && test.to) {
    const { from, to } = test;
    const months = [3, 6, 12, 24, 36].find((length) => addToDay(from, length) === to);
    const [, digit, ordinal = ""] =
      /\b(?:[QH]|quarter )(\d)|\b(first|second|third|fourth) (?:fiscal |financial )?(?:quarter|half)/i.exec(question) ??
      [];
    const part = Number(digit ?? ORDINALS.indexOf(ordinal.toLowerCase()) + 1);
    return (months && (months >= 12 ? from : part > 0 ? addToDay(from, -months * (part - 1)) : undefined)) || undefined;
  }
  // However else it is worked out, the rows that it keeps show the year.
  const where = standalone(failure, condition);
  if (!column || another || !where || familyOf(failure, column) !== "time") return undefined;
  const [first, last] = (await probes.range(column, where)) ?? [];
  const start = first && `${first.slice(0, 7)}-01`;
  return start && addToDay(start, 11).slice(0, 7) === last?.slice(0, 7) ? start : undefined;
}
