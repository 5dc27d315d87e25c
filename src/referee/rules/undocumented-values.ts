import { findTarget } from "../../catalog/catalog.js";
import { listedValues } from "../../catalog/listed-values.js";
import { findNamed, targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { isKey, typeFamily } from "../../core/schema.js";
import { mentions, stems, words } from "../../core/words.js";
import type { Comparison, LiteralUse } from "../../sql/analyse.js";
import { writeExpression } from "../../sql/edit.js";
import { type Literal, showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import type { ValuesFinding } from "../diagnosis.js";
import { addFilters, inQuestion, type MissingFilter, missingFilters, sameColumn } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { describingPhrase, wordsShared } from "../phrases.js";
import { type ColumnValues, plainText } from "../probes.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** With more distinct values than this, a column holds names or measures, and no codes. */
const MAX_CODES = 30;

/** The agent misspelt a value, guessed a code, or never learned which column holds a value. */
export const undocumentedValues: Rule = {
  id: "undocumented-values",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    for (const comparison of failure.agent.comparisons) {
      if (comparison.test === "range" || comparison.test === "like" || !canHoldValues(failure, comparison.use))
        continue;
      for (const literal of comparison.literals) suspects.push(await wrongValue(failure, comparison, literal));
    }
    for (const missing of missingFilters(failure)) suspects.push(await unreachedValue(failure, missing));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

function canHoldValues({ catalog, schema }: Case, ref: ColumnRef): boolean {
  const table = findNamed(schema, ref.table);
  const column = findNamed(table?.columns ?? [], ref.column);
  if (!table || !column || !findTarget(catalog, ref)) return false;
  const family = typeFamily(column.type);
  return family === "text" || (family === "number" && !isKey(table, column.name));
}

async function wrongValue(failure: Case, comparison: Comparison, literal: LiteralUse): Promise<Suspect | undefined> {
  const { agent, expected, probes, editor, question } = failure;
  const { use } = comparison;
  const on = (all: readonly Comparison[]): Comparison[] => all.filter((other) => sameColumn(other.use, use));
  const expectedValues = on(expected?.comparisons ?? [])
    .filter(({ test }) => test === comparison.test)
    .flatMap(({ literals }) => literals);
  const stored = has(expectedValues, literal) ? undefined : await probes.values(use);
  if (!stored) return undefined;
  const whole = stored.values.length === stored.distinct;
  const spellings =
    whole || has(stored.values, literal) || literal.type === "number"
      ? stored.values.filter(({ value }) => plainText(value) === plainText(literal.value))
      : ((await probes.spellings(use, literal.value)) ?? []);
  // Under a collation that ignores case or padding, another spelling finds the rows all the same.
  const exists = has(spellings, literal) || (spellings.length > 0 && (await probes.finds(use, literal)) === true);
  const absent = `The agent compared ${targetName(use)} with ${showLiteral(literal)}, which no row has.`;
  const swap = (to: Literal): Suspect["experiment"] =>
    experiment(editor.replaceLiteral(literal, to), `${showLiteral(to)} for ${showLiteral(literal)}`);

  const [respelt] = exists ? [] : spellings;
  if (respelt) return suspect(failure, use, stored, [{ ...respelt, meaning: null }], absent, swap(respelt), true);

  if (exists && spellings.some((value) => has(expectedValues, value))) return undefined;

  const own = on(agent.comparisons).flatMap(({ literals }) => literals);
  const unused = expectedValues.filter((value) => !has(own, value));
  const wrong = own.filter((value) => !has(expectedValues, value));
  if (unused.length === 0) {
    // Nothing says which value was meant, yet the agent plainly did not know the few that there are.
    const evident = !exists && !failure.checkable && literal.type === "text" && stored.distinct <= MAX_CODES;
    return evident ? suspect(failure, use, stored, [], absent, undefined, true) : undefined;
  }
  // The agent misread the question, or took one real name for another. No list of values would have helped.
  const spelledOut = unused.some((value) =>
    value.type === "number" ? inQuestion(question, value) : question.includes(value.value) && value.value.length > 2,
  );
  if (spelledOut && (exists || literal.type === "number")) return undefined;
  if ((exists || literal.type === "number") && stored.distinct > MAX_CODES) return undefined;

  const word = literal.type === "text" && inQuestion(question, literal) ? literal.value : undefined;
  const alone = wrong.length === 1;
  const meant = alone
    ? unused
    : [
        closest(unused, literal) ?? (wrong.length === unused.length ? unused[wrong.indexOf(literal)] : undefined),
      ].flatMap((value) => value ?? []);
  const [first] = meant;
  if (!first || (await probes.finds(use, first)) === false) return undefined;
  const meaning = word ?? (alone ? meaningOf(failure, use, meant) : null);
  const several = experiment(
    editor.replaceValues(comparison, meant),
    `${list(meant.map(showLiteral))} for ${showLiteral(literal)}`,
  );
  const said = exists ? `The agent guessed ${showLiteral(literal)} for ${targetName(use)}.` : absent;
  const needed = meant.map((value) => ({
    ...value,
    meaning: speaksForItself(question, value, meaning) ? null : meaning,
  }));
  return suspect(failure, use, stored, needed, said, meant.length === 1 ? swap(first) : several, !exists && alone);
}

async function unreachedValue(
  failure: Case,
  { filter, role, comparison }: MissingFilter,
): Promise<Suspect | undefined> {
  if (!comparison || (role !== "value" && role !== "code") || !canHoldValues(failure, comparison.use)) return undefined;
  const { use, literals } = comparison;
  const { agent, question } = failure;
  const names = [...literals.map(({ value }) => value), ...wordsShared(question, [use.column], [use.table])];
  const doubted = failure.assumptions.some((text) => names.some((name) => mentions(text, name)));
  const sought = agent.comparisons.some((own) => soughtElsewhere(failure, own, comparison));
  // The question gave the value, or a flag's name. An agent that never tried it simply dropped the filter.
  const given =
    role === "value" || (literals.every(({ value }) => /^[ynft]$/i.test(value)) && names.length > literals.length);
  if (given && !doubted && !sought && !guessedId(failure, use)) return undefined;
  const stored = await failure.probes.values(use);
  if (!stored || stored.values.length < stored.distinct || (role === "code" && stored.distinct > MAX_CODES))
    return undefined;
  const meaning = role === "code" ? meaningOf(failure, use, literals) : null;
  const edit = addFilters(
    failure,
    [filter],
    [describingPhrase(failure.phrases)?.text ?? "", ...literals.map(({ value }) => value)],
  );
  const said = `The answer needs ${list(literals.map(showLiteral), "or")} in ${targetName(use)}, where the agent never looked.`;
  const trial = experiment(edit, `the filter ${writeExpression(filter, failure.parser)}`);
  const needed = literals.map((literal) => ({ ...literal, meaning }));
  const tableRead = agent.tables.some(({ table }) => table === use.table);
  // Where a lookup table's rows name what is measured, nothing but their list leads an agent there.
  const isLookup =
    (findNamed(failure.schema, use.table)?.columns.length ?? 0) <= 3 && literals.every(({ type }) => type === "text");
  const evident = !tableRead && (role === "value" ? sought || doubted : isLookup);
  return suspect(failure, use, stored, needed, said, trial, evident);
}

/** Whether the agent looked for the value in another column, and no declared key had told it better. */
function soughtElsewhere({ schema }: Case, own: Comparison, wanted: Comparison): boolean {
  const keyed = findNamed(schema, own.use.table)?.foreignKeys.some(({ columns }) => columns.includes(own.use.column));
  return !keyed && own.literals.some((tried) => wanted.literals.some(({ value }) => mentions(tried.value, value)));
}

/** Whether the agent compared a key to this column's table with a number of its own. */
function guessedId({ agent, expected }: Case, { table }: ColumnRef): boolean {
  const keys = (expected?.joins ?? []).flatMap(([a, b]) => (a.table === table ? [b] : b.table === table ? [a] : []));
  return agent.comparisons.some(
    ({ use, literals }) => literals[0]?.type === "number" && keys.some((key) => sameColumn(key, use)),
  );
}

/** What the question calls these values, where they are codes and it leaves one short name for them. */
function meaningOf({ phrases, question }: Case, { column }: ColumnRef, values: readonly Literal[]): string | null {
  if (/\b(not|no|non|never|except|excluding|without|other than)\b|n't/i.test(question)) return null;
  if (phrases.length === 0 && values.every(({ value }) => /^(y|t|yes|true)$/i.test(value)))
    return wordsShared(question, [column]).join(" ") || null;
  const coded = values.every(({ value }) => !/\p{Ll}{3}|\p{L}{5}/u.test(value));
  const phrase = describingPhrase(phrases);
  return coded && phrase && words(phrase.text).length <= (phrase.describes ? 2 : 1) ? phrase.text : null;
}

/** 'Asia' needs no gloss for "Asian". */
function speaksForItself(question: string, literal: Literal, meaning: string | null): boolean {
  const [value, word] = [plainText(literal.value), plainText(meaning ?? "")];
  return (
    inQuestion(question, literal) ||
    (value.length > 3 && value.slice(0, 4) === word.slice(0, 4) && value.length + 3 > word.length)
  );
}

function suspect(
  { catalog }: Case,
  { table, column }: ColumnRef,
  stored: ColumnValues,
  wanted: ValuesFinding["needed"],
  said: string,
  trial: Suspect["experiment"],
  evident: boolean,
): Suspect {
  const name = targetName({ table, column });
  const needed = wanted.map(({ type, value, meaning }) => ({ type, value, meaning }));
  const shown = stored.values.slice(0, 8).map(showLiteral).join(", ");
  const holds = `${name} has ${count(stored.distinct, "distinct value")}: ${shown}${stored.distinct > 8 ? ", …" : "."}`;
  const coded = needed.some(({ meaning }) => meaning !== null);
  const required = needed.length > 0 ? needed : stored.values.map((value) => ({ ...value, meaning: null }));
  return {
    target: { table, column },
    finding: { kind: "values", ...stored, needed },
    lack: `the description of ${name} does not ${coded ? "say what its values mean" : "give its values"}`,
    evidence: [said, holds],
    experiment: trial,
    evident,
    statedIn: passagesAbout(catalog, { table, column }).find((text) => required.every((value) => states(text, value))),
  };
}

function states(text: string, { value, meaning }: ValuesFinding["needed"][number]): boolean {
  const listed = listedValues(text).filter((item) => item.value === value);
  const written = listed.length > 0 || (value.length > 2 && text.includes(value) && mentions(text, value));
  return written && (meaning === null || listed.some((item) => item.meaning !== "") || mentions(text, meaning));
}

function has(values: readonly Literal[], literal: Literal): boolean {
  const same = ({ type, value }: Literal): boolean =>
    type === "number" ? Number(value) === Number(literal.value) && literal.value !== "" : value === literal.value;
  return values.some(same);
}

/** The one code that abbreviates the word, as 'F' does "female". */
function closest(codes: readonly Literal[], word: Literal): Literal | undefined {
  const [only, another] = codes.filter(({ value }) => stems(value)[0]?.[0] === stems(word.value)[0]?.[0]);
  return another ? undefined : only;
}
