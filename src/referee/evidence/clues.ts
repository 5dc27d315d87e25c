import type { Catalog } from "../../catalog/catalog.js";
import { findTarget } from "../../catalog/catalog.js";
import { isCode } from "../../claims/kinds/values.js";
import { listedValues } from "../../claims/listed-values.js";
import { contentStems, mentions, stems, words } from "../../core/words.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { bareName } from "../../sql/atoms/term.js";
import { assumedAbout, valuesIn } from "../case.js";
import { inQuestion } from "../language/constants.js";
import { abbreviates } from "../language/names.js";
import type { Clues } from "../language/naming.js";
import { type Phrase, phrasesOf } from "../language/phrases.js";
import type { Word } from "../language/tagging.js";
import type { Case, Lacked } from "../rule.js";
import { questionsOf } from "./peers.js";

/** A description opens with what the thing is called. */
const NAMING_WORDS = 3;

/** The question's phrases, given the names and values that the query is written in. */
export function phrasesIn(question: string, catalog: Catalog, query: Reading): Phrase[] {
  const tables = catalog.tables.filter(({ name }) =>
    query.tables.some(({ table }) => table.toLowerCase() === name.toLowerCase()),
  );
  const used = query.uses.map(({ column }) => column);
  const titles = [...tables, ...used.flatMap((ref) => findTarget(catalog, ref) ?? [])].flatMap(({ description }) =>
    contentStems(description.split(/[.,:;]/)[0] ?? "").slice(0, NAMING_WORDS),
  );
  const values = [
    ...valuesIn(query.conditions).flatMap((literal) => (inQuestion(question, literal) ? literal.value : [])),
    ...tables
      .flatMap(({ columns }) => columns.flatMap(({ description }) => listedValues(description)))
      .flatMap(({ value, meaning }) => [value, meaning].filter((text) => text.length > 1 && mentions(question, text))),
  ];
  // A table that the query does not read accounts only for a word that is all of its name.
  const things = catalog.tables
    .map(({ name }) => bareName(name).replace(/^(dim|fct|fact|stg|tbl)_/i, ""))
    .filter((name) => words(name).length === 1);
  const names = [
    ...things,
    ...tables.flatMap(({ name, columns }) => [bareName(name), ...columns.map((column) => column.name)]),
  ];
  const known = new Set([...names.flatMap(stems), ...titles, ...values.flatMap(stems)]);
  const short = [...tables.map(({ name }) => bareName(name)), ...used.map(({ column }) => column)].flatMap(words);
  // A table's name is often two short ones run together.
  const starts = tables.flatMap(({ name }) => (/^[a-z]{5,7}$/i.test(name) ? name.slice(0, 3).toLowerCase() : []));
  // "Open accounts" is not explained by a column open_date that the query never reads.
  const inUse = new Set([
    ...[...things, ...tables.map(({ name }) => name), ...used.map(({ column }) => column), ...values].flatMap(stems),
    ...titles,
  ]);
  const isKnown = (word: Word): boolean =>
    isNamed(word) && (word.pos !== "ADJ" || !word.keys.some((key) => known.has(key) && !inUse.has(key)));
  const isNamed = ({ text, keys }: Word): boolean =>
    keys.every(
      (key) =>
        known.has(key) ||
        (keys.length > 1 &&
          /^(time|dai|year|month|week)$/.test(key) &&
          keys.some((part) => values.flatMap(stems).includes(part))),
    ) ||
    stems(text).every((key) => known.has(key)) ||
    (text === text.toLowerCase() &&
      [...short, ...starts.filter((part) => !/[aeiou]/.test(part))].some(
        (part) => part.length <= 5 && abbreviates(part, text),
      ));
  return phrasesOf(question, isKnown);
}

/** What ties a lacked condition to the question's words. */
export async function cluesTo(failure: Case, { condition, own }: Lacked): Promise<Clues> {
  const { column, columns, names, label } = condition;
  const stored =
    column && condition.test.kind === "in" && column.path.length === 0
      ? await failure.probes.values(column)
      : undefined;
  const { having, lacking } = failure.peers.usage(condition, stored?.stored);
  const guesses = valuesIn(own);
  return {
    guesses,
    assumptions: assumedAbout(
      failure,
      columns.map((ref) => ref.column),
      guesses,
    ),
    labels: [
      ...names,
      ...(label ? [label] : []),
      ...(failure.expected?.outputs ?? []).flatMap(({ term }) => term.names),
    ],
    having: questionsOf(having),
    lacking: questionsOf(lacking),
    own: valuesIn([condition]).flatMap((literal) => (isCode(literal) && literal.value.length < 2 ? [] : literal.value)),
  };
}
