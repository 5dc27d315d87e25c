import { statementOf } from "../../claims/passages.js";
import { allOf } from "../../claims/rows.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { capitalise } from "../../core/prose.js";
import { mentions } from "../../core/words.js";
import { isDeclared } from "../../sql/atoms/joins.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { columnsOf, descend, literalOf, type Term } from "../../sql/atoms/term.js";
import { codesIn, filterOf, freePhrases, identifiesPeople, standalone, stillLacked, valuesIn } from "../case.js";
import { cluesTo } from "../evidence/clues.js";
import { type Figure, impliedByPeriod, missedFormula, restOfDefinition, subjectOf } from "../evidence/definitions.js";
import { figuresOf, isFigureByName, namesFigure } from "../evidence/measures.js";
import { asOutput, joinSql, withConditions } from "../experiments/repairs.js";
import { echoOf, subjectsOf } from "../language/assumptions.js";
import { type Clues, FIRM, type Naming, namedByAgent, nameFrom } from "../language/naming.js";
import { type Phrase, wholeOf } from "../language/phrases.js";
import { spell } from "../language/tagging.js";
import { mayNameTerm } from "../language/talk.js";
import { conditionsAt, termsAt } from "../marks.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** A longer name is a piece of the question, and no entry of a glossary. */
const MAX_WORDS = 4;

/** The question uses a business term, for a formula or a set of rows, that the glossary does not define. */
export const missingTerm: Rule = {
  id: "missing-term",
  async find(failure, found) {
    const { expected, question, catalog } = failure;
    // What the user meant this once, and had to be asked for, is no definition.
    if (failure.talk?.clarification !== undefined) return [];
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const open = stillLacked(failure, found).filter(
      ({ asked, condition }) => !asked && ["rows", "measure"].includes(condition.place),
    );
    const rest = open.length > 0 ? [...open, ...unnamedBeside(failure, open, found)] : [];
    const missed = missedFormula(failure, expected, found);
    if (rest.length === 0 && !missed) return [];
    // The glossary may have the term, in words that name nothing in the data.
    const listed = catalog.terms.filter(({ name }) => mentions(question, name));
    const phrases = freePhrases(failure, found).filter((phrase) => rest.length > 0 || phrase.role !== "counted");
    const clues: Clues[] = await Promise.all(rest.map((lacked) => cluesTo(failure, lacked)));
    const defined = [...subjectsOf(failure.assumptions), ...listed.map(({ name }) => name)].filter((text) =>
      phrases.some(({ open }) => open.some((word) => mentions(text, word.text))),
    );
    const said = definedByAgent(failure, phrases, rest);
    const naming =
      said ??
      nameFrom(
        phrases,
        {
          assumptions: [...defined, ...clues.flatMap((own) => own.assumptions ?? [])],
          labels: [
            ...expected.labels,
            ...phrases.flatMap((phrase) => (namesFigure(question, phrase) ? wholeOf(phrase) : [])),
          ],
          having: clues[0]?.having ?? [],
        },
        true,
      ) ??
      (rest.length > 0 ? soleFigure(question, phrases) : undefined);
    const spelt =
      naming &&
      (listed.find((term) => mentions(wholeOf(naming.phrase), term.name) && mentions(term.name, naming.meaning))
        ?.name ??
        (said ? capitalise(said.meaning) : nameOf(failure, naming)));
    const name = spelt && mayNameTerm(failure, spelt) ? spelt : undefined;
    const isFigure =
      naming !== undefined &&
      (namesFigure(question, naming.phrase) || (missed !== undefined && naming.phrase.role !== "counted"));
    const figure = isFigure ? (missed ?? figuresOf(question, expected)[0]) : undefined;
    const suspect = await define(
      failure,
      expected,
      { name: name ?? null, naming, rest, figure, isMissed: figure !== undefined && figure === missed },
      found,
    );
    return suspect ? [suspect] : [];
  },
};

/** Where a figure's name is all that the question leaves unexplained, the rows that it counts are part of what it means. */
function soleFigure(question: string, phrases: readonly Phrase[]): Naming | undefined {
  const [phrase, another] = phrases.filter(({ open }) => open.length > 0);
  return phrase && !another && isFigureByName(question, phrase)
    ? { phrase, score: 0, meaning: wholeOf(phrase) }
    : undefined;
}

/** Codes and filters on the same table that nothing names. A definition without them might be half of one. */
function unnamedBeside({ lacked }: Case, open: readonly Lacked[], found: readonly Suspect[]): Lacked[] {
  const tables = open.flatMap(({ condition }) => condition.columns.map(({ table }) => table));
  const unnamed = found.flatMap(({ finding, conditions = [] }) =>
    tables.includes(finding.table) &&
    (finding.kind === "open-filter" ||
      (finding.kind === "values" && finding.needed.every(({ meaning, misspelt }) => meaning === null && !misspelt)))
      ? conditions
      : [],
  );
  return lacked.filter(({ condition }) => unnamed.includes(condition));
}

/** The one name of several words that the agent set out to define, by the columns in question if there are several. */
function definedByAgent(
  { question, assumptions }: Case,
  phrases: readonly Phrase[],
  rest: readonly Lacked[],
): Naming | undefined {
  const all = assumptions.flatMap((text) => {
    const [subject = ""] = subjectsOf([text]);
    const words = echoOf(subject, question);
    const isWhole = words.length > 1 && words.length <= MAX_WORDS && spell(words).length >= subject.length;
    const naming = isWhole ? namedByAgent(phrases, words) : undefined;
    return naming?.phrase.open.length ? { naming, text } : [];
  });
  const about = all.filter(({ text }) =>
    rest.some(({ condition }) => condition.columns.some(({ column }) => hasName(text, column))),
  );
  const [only, another] = about.length > 0 ? about : all;
  return another ? undefined : only?.naming;
}

/** "Cancelled orders", where the question asks how many orders were cancelled. */
function nameOf({ phrases }: Case, { phrase, meaning }: Naming): string | undefined {
  const things = phrases.find(({ role, words }) => role === "counted" && words.length <= 2);
  const describes =
    phrase.words.length === 1 && (phrase.words[0]?.pos === "ADJ" || /(ed|en|on|old|id|st)$/.test(meaning));
  const name =
    phrase.kind === "thing" ? wholeOf(phrase) : describes && things ? `${meaning} ${wholeOf(things)}` : undefined;
  return name && !phrase.negated && name.split(" ").length <= MAX_WORDS ? capitalise(name) : undefined;
}

interface Parts {
  readonly name: string | null;
  readonly naming: Naming | undefined;
  readonly rest: readonly Lacked[];
  readonly figure: Figure | undefined;
  readonly isMissed: boolean;
}

async function define(
  failure: Case,
  expected: Reading,
  { name, naming, rest, figure, isMissed }: Parts,
  found: readonly Suspect[],
): Promise<Suspect | undefined> {
  const { catalog, privacy } = failure;
  const wanted = rest.map(({ condition }) => condition);
  if (wanted.some(({ column, test }) => column && test.kind === "in" && identifiesPeople(failure, column)))
    return undefined;
  const columns = columnsOf(figure?.essence ?? ({ kind: "value" } as Term));
  const isClear =
    columns.every(({ table, column }) => !privacy.withholds(table, column)) ||
    descend(figure?.essence as Term).every((term) => literalOf(term)?.type !== "text");
  const sql = figure && isClear ? standalone(failure, { sql: figure.essence.sql, columns }) : undefined;
  const whole = [...wanted, ...(name ? restOfDefinition(failure, expected, name, wanted, found) : [])].filter(
    ({ place }) => !sql || place === "rows",
  );
  const filters = whole.map((condition) => filterOf(failure, condition));
  const tested = (name ? whole : wanted).flatMap((condition) => condition.columns);
  const home = columns[0] ?? (name ? await subjectOf(failure, expected, tested) : tested[0]);
  // Copying the expected query's test always repairs the agent's, so with no name it takes more to suspect the catalog.
  const isUnexplained =
    rest.length > 0 &&
    rest.every(({ own, condition }) => own.length === 0 && condition.column) &&
    freePhrases(failure, found).some(({ open, incidental }) => open.length > 0 && !incidental);
  if (!home || filters.includes(undefined) || !(name || isUnexplained) || (!sql && filters.length === 0))
    return undefined;
  const tables = [...columns, ...whole.flatMap((condition) => condition.columns)].map(({ table }) => table);
  const joins = expected.joins
    .filter(
      ({ sources, pairs }) =>
        sources.every(({ table }) => tables.includes(table)) &&
        !pairs.every((pair) => isDeclared(catalog.tables, ...pair.columns)),
    )
    .flatMap((join) => joinSql(failure, join) ?? []);
  const tests = unique(
    [...filters.flatMap((filter) => filter ?? []), ...(sql ? impliedByPeriod(failure, expected, columns) : [])],
    ({ key }) => key,
  );
  const parts = figure ? descend(figure.essence) : [];
  const stored = expected.conditions.filter(({ subject }) => parts.includes(subject)).flatMap(codesIn);
  const formula = sql ? { sql, columns: unique(columns.map(({ column }) => column)), stored } : null;
  const finding = {
    kind: "term",
    table: home.table,
    column: name ? null : home.column,
    term: name,
    formula,
    filters: tests,
    joins,
  } as const;
  // The agent may have looked for the term's own words somewhere else.
  const elsewhere = failure.agent.conditions.filter(
    ({ key }) =>
      !expected.conditions.some((own) => own.key === key) &&
      naming?.phrase.open.some(({ text }) => mentions(key, text)),
  );
  const filtered = withConditions(failure, wanted, unique([...rest.flatMap(({ own }) => own), ...elsewhere]));
  const place = expected.outputs.findIndex(({ term }) => term === figure?.whole);
  const edits = isMissed ? asOutput(failure, place, figure?.whole) : [];
  const meaning = [sql, tests.length > 0 && `rows where ${allOf(tests)}`].filter(Boolean).join(" over ");
  const isFirm = name !== null && (naming?.score ?? 0) >= FIRM;
  const isGuessed = rest.some(
    ({ own, condition }) => own.length > 0 && ["range", "other"].includes(condition.test.kind),
  );
  return {
    finding,
    evidence: [
      name
        ? `The question says "${name}", and the expected query takes that as ${meaning}.`
        : `The expected query keeps only ${meaning}, which the question does not spell out.`,
    ],
    basis:
      (isFirm || (name && isGuessed)) && rest.length > 0
        ? "data"
        : isFirm && [...subjectsOf(failure.assumptions), ...failure.searched].some((subject) => mentions(subject, name))
          ? "data"
          : "repair",
    repair: repair(
      filtered && edits && { ...filtered, edits: [...edits, ...(filtered.edits ?? [])] },
      "that definition",
    ),
    statedIn: name
      ? undefined
      : catalog.terms
          .filter((term) => mentions(failure.question, term.name))
          .flatMap((term) => statementOf({ ...finding, term: term.name }, catalog) ?? [])[0],
    conditions: wanted,
    at: [...conditionsAt(wanted), ...termsAt(figure && (isMissed || wanted.length === 0) ? [figure.essence] : [])],
    phrase: naming?.phrase,
  };
}

/** With no expected answer, the agent's own word that it had to guess at a phrase, or its search for one, is all the evidence there is. */
function doubted(failure: Case): Suspect[] {
  const { agent, phrases, assumptions, searched } = failure;
  const table = agent.tables[0]?.table;
  return phrases.flatMap((phrase: Phrase) => {
    const [word] = phrase.open;
    const doubt =
      word &&
      assumptions.find((text) =>
        text.match(/(?<=["'“])[^"'”]+(?=["'”])/g)?.some((quoted) => mentions(quoted, word.text)),
      );
    const isValue = word && valuesIn(agent.conditions).some(({ value }) => mentions(value, word.text));
    const wasSought = word && searched.some((words) => mentions(words, word.text));
    if (!table || !(doubt || wasSought) || isValue) return [];
    const term = capitalise(wholeOf(phrase));
    if (!mayNameTerm(failure, term)) return [];
    return {
      finding: { kind: "term", table, column: null, term, formula: null, filters: [], joins: [] },
      evidence: doubt ? [`The agent was unsure of "${term}": ${doubt}`] : [],
      basis: "hint",
    };
  });
}
