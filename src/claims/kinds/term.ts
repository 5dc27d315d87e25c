import { FieldError } from "../../core/errors.js";
import { type Target, targetName } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import type { Literal } from "../../sql/quoting.js";
import { type Answers, asPhrase, sentences } from "../form.js";
import type { Answered, ClaimKind, OpenQuestion } from "../kind.js";
import { allOf, type Filter } from "../rows.js";
import { code, hasName, hasValue } from "../text.js";
import { type DefaultFilterClaim, defaultFilter } from "./default-filter.js";

/** A business term: a formula, a set of rows, or both. */
export interface TermClaim extends Target {
  readonly kind: "term";
  /** Null where the evidence does not say what people call it. */
  readonly term: string | null;
  readonly formula: Pick<Filter, "sql" | "columns" | "stored"> | null;
  /** All that the definition asks of a row, whether or not the agent had it. */
  readonly filters: readonly Filter[];
  /** The joins that it needs and no key declares. */
  readonly joins: readonly string[];
  /** An owner's words for it, where no query shows it. */
  readonly inWords?: { readonly rows: string | undefined; readonly formula: string | undefined };
}

export const term: ClaimKind<TermClaim, TermClaim | DefaultFilterClaim> = {
  lack: (claim) =>
    claim.term
      ? `the glossary does not define "${claim.term}"`
      : `nothing explains the expected query's test of ${targetName(claim)}`,

  say({ table, term: name, formula, filters, joins, inWords }) {
    if (inWords)
      return sentences(
        inWords.rows && `Counts ${inWords.rows}.`,
        inWords.formula && `Worked out as ${inWords.formula}.`,
      );
    if (name === null || (!formula && filters.length === 0)) return undefined;
    const where = filters.length > 0 ? ` where ${code(allOf(filters))}` : "";
    const what = formula
      ? `Calculated as ${code(formula.sql)}${where && `, over the rows${where}`}.`
      : `The rows of ${table}${where}.`;
    return joins.length > 0 ? `${what} The tables join on ${code(joins.join(" AND "))}.` : what;
  },

  ask({ term: name, formula, filters, inWords }) {
    if (name === null) return askWhenItApplies(filters);
    if (formula || filters.length > 0 || inWords) return undefined;
    return {
      question: `What does "${name}" mean: which rows count, and how is it worked out?`,
      form: {
        boxes: [
          { id: "rows", label: "It counts", hint: "Which records belong to it, and which do not." },
          { id: "formula", label: "It is worked out as", hint: "Only if it is a figure." },
        ],
      },
    };
  },

  answered(asked, answers) {
    if (asked.term === null) return answerWhenItApplies(asked, standingRule(asked), answers);
    const claim = { ...asked, inWords: { rows: answers.get("rows"), formula: answers.get("formula") } };
    return { claim, text: term.say(claim, "") ?? "" };
  },

  isStated({ formula, filters }, passage) {
    const gives = (values: readonly Literal[]): boolean => values.some((value) => hasValue(passage, value));
    return (
      filters.some(({ columns, values }) => gives(values) || columns.some((column) => hasName(passage, column))) ||
      (formula?.columns.some((column) => hasName(passage, column)) ?? false)
    );
  },

  merge(a, b) {
    const tests = ({ filters }: TermClaim): string =>
      filters
        .map(({ key }) => key)
        .sort()
        .join();
    if (!a.formula && a.filters.length === 0) return b;
    return tests(a) === tests(b) || b.filters.length === 0 ? { ...a, formula: a.formula ?? b.formula } : undefined;
  },

  slots: ({ term: name, formula, filters }) =>
    formula || filters.length > 0
      ? [
          {
            about: `the glossary's name for ${formula ? formula.sql : "the rows"}${filters.length > 0 ? ` where ${allOf(filters)}` : ""}`,
            name,
          },
        ]
      : [],
  named: (claim, [name]) => ({ ...claim, term: name ? capitalise(name) : null }),
  reasoning: "The definition is the part of the expected query that the question does not spell out.",
  confidence: 0.75,
};

export function askWhenItApplies(filters: readonly Filter[]): OpenQuestion {
  const choices = [
    { value: "always", label: "A standing rule: the other rows are always left out" },
    { value: "named", label: "Only for some questions: such rows have a name" },
  ];
  return {
    question: `An expected query keeps only rows where ${code(allOf(filters))}. Is that a standing rule, or what are such rows called?`,
    form: {
      boxes: [
        {
          id: "when",
          label: "When does it apply?",
          choices,
          hint: "An expected query is how your team works out the right answer to a test question.",
        },
        { id: "name", label: "Their name, if they have one", hint: "It becomes a term of the glossary." },
      ],
    },
  };
}

/** The owner's choice between a standing rule and a name for the rows. */
export function answerWhenItApplies(
  nameless: TermClaim,
  rule: DefaultFilterClaim,
  answers: Answers,
): Answered<TermClaim | DefaultFilterClaim, never> {
  const [name, isAlways] = [answers.get("name"), answers.get("when") === "always"];
  if (isAlways && name) throw new FieldError("name", "A standing rule has no name. Empty this box, or choose again.");
  if (isAlways) return { claim: rule, text: defaultFilter.say(rule, "") ?? "" };
  if (!name) throw new FieldError("name", "Say what such rows are called.");
  const claim = { ...nameless, column: null, term: capitalise(asPhrase(name)) };
  return { claim, text: term.say(claim, "") ?? "" };
}

function standingRule({ table, column, filters }: TermClaim): DefaultFilterClaim {
  const filter = {
    sql: allOf(filters),
    key: filters.map(({ key }) => key).join(),
    columns: filters.flatMap(({ columns }) => columns),
    values: filters.flatMap(({ values }) => values),
    stored: filters.flatMap(({ stored = [] }) => stored),
  };
  const home = { table, column: column ?? filter.columns[0] ?? "" };
  return { kind: "default-filter", ...home, filter, leftOut: [], per: [], through: [] };
}
