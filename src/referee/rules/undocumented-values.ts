import { findNamed, targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { mentions, stems } from "../../core/words.js";
import type { Comparison, LiteralUse } from "../../sql/analyse.js";
import { writeExpression } from "../../sql/edit.js";
import { type Literal, showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { familyOf, isKeyColumn, sameColumn } from "../columns.js";
import { firstConstants } from "../constants.js";
import { addFilters, filtersOn, inQuestion, type MissingFilter, missingFilters, refilter } from "../missing-filters.js";
import { describingPhrase, wordsShared } from "../phrases.js";
import { plainText } from "../probes.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";
import { findHome } from "../value-homes.js";
import { has, MAX_CODES, meaningOf, speaksForItself, valuesSuspect } from "../value-suspects.js";

/** The agent misspelt a value, guessed a code, or never learned which column holds a value. */
export const undocumentedValues: Rule = {
  id: "undocumented-values",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    const tests = [...failure.agent.comparisons, ...failure.agent.folded].filter(
      ({ test, use }) => test !== "range" && canHoldValues(failure, use),
    );
    for (const [comparison, literal] of firstConstants(tests)) {
      const swapped = comparison.test === "like" ? undefined : await wrongValue(failure, comparison, literal);
      suspects.push(swapped ?? (comparison.fold ? undefined : await fruitlessTest(failure, comparison, literal)));
    }
    for (const missing of missingFilters(failure)) suspects.push(await unreachedValue(failure, missing));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

function canHoldValues(failure: Case, ref: ColumnRef): boolean {
  const family = familyOf(failure, ref);
  const isPrimary = findNamed(failure.schema, ref.table)?.primaryKey.includes(ref.column);
  return family === "text" || (family === "number" && !isPrimary);
}

async function wrongValue(failure: Case, comparison: Comparison, literal: LiteralUse): Promise<Suspect | undefined> {
  const { agent, expected, probes, editor, question } = failure;
  const { use, fold } = comparison;
  const asCompared = ({ type, value }: Literal): Literal => ({
    type,
    value: fold === "lower" ? value.toLowerCase() : fold ? value.toUpperCase() : value,
  });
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
  const exists =
    has(spellings.map(asCompared), literal) || (spellings.length > 0 && (await probes.finds(use, literal)) === true);
  const absent = `The agent compared ${targetName(use)} with ${showLiteral(literal)}, which no row has.`;
  const swap = (to: Literal): Suspect["experiment"] =>
    experiment(editor.replaceLiteral(literal, asCompared(to)), `${showLiteral(to)} for ${showLiteral(literal)}`);

  const [respelt] = exists ? [] : spellings;
  // A value that neither the question nor the answer has is the agent's own invention, however it is spelt.
  const wanted = !expected || inQuestion(question, literal) || on(expected.comparisons).length > 0;
  if (respelt)
    return valuesSuspect(failure, use, stored, [{ ...respelt, meaning: null }], absent, swap(respelt), wanted);

  if (exists && spellings.some((value) => has(expectedValues, value))) return undefined;

  const own = on([...agent.comparisons, ...agent.folded]).flatMap(({ literals }) => literals);
  const unused = expectedValues.filter((value) => !has(own, value));
  const wrong = own.filter((value) => !has(expectedValues, value));
  if (unused.length === 0) {
    // Nothing says which value was meant, yet the agent plainly did not know the few that there are.
    const evident = !exists && !failure.checkable && literal.type === "text" && stored.distinct <= MAX_CODES;
    return evident && !(await findHome(failure, use, literal.value))
      ? valuesSuspect(failure, use, stored, [], absent, undefined, true)
      : undefined;
  }
  // The agent misread the question, or took one real name for another. No list of values would have helped.
  const spelledOut = unused.some((value) =>
    value.type === "number" ? inQuestion(question, value) : question.includes(value.value) && value.value.length > 2,
  );
  if (spelledOut && (exists || literal.type === "number" || !inQuestion(question, literal))) return undefined;
  const isId = literal.type === "number" && isKeyColumn(failure, use) && !inQuestion(question, literal);
  if ((exists || literal.type === "number") && stored.distinct > MAX_CODES && !isId) return undefined;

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
    editor.replaceValues(comparison, meant.map(asCompared)),
    `${list(meant.map(showLiteral))} for ${showLiteral(literal)}`,
  );
  const said = exists ? `The agent guessed ${showLiteral(literal)} for ${targetName(use)}.` : absent;
  const needed = meant.map((value) => ({
    ...value,
    meaning: speaksForItself(question, value, meaning) ? null : meaning,
  }));
  return valuesSuspect(
    failure,
    use,
    stored,
    needed,
    said,
    meant.length === 1 ? swap(first) : several,
    !exists && alone,
  );
}

/** The agent's test finds no row, and the answer tests the same column in another way, as with LIKE for `=`. */
async function fruitlessTest(
  failure: Case,
  { use, test }: Comparison,
  literal: LiteralUse,
): Promise<Suspect | undefined> {
  const { parser, probes, question } = failure;
  const wanted = filtersOn(failure, use).wanted.flatMap(({ literals }) => literals);
  const isNew = wanted.length > 0 && wanted.every(({ type }) => type === "text") && !has(wanted, literal);
  if (!isNew || literal.type !== "text" || familyOf(failure, use) !== "text" || !inQuestion(question, literal))
    return undefined;
  const stored = await probes.values(use);
  const condition = `${parser.quote.column(use.table, use.column)} ${test === "like" ? "LIKE" : "="} ${parser.quote.literal(literal)}`;
  if (!stored || (await probes.share(use.table, condition))?.matching !== 0) return undefined;
  const parts = wanted.map(({ value }) => value.replaceAll("%", ""));
  const examples = stored.values.filter(({ value }) => parts.some((part) => value.includes(part))).slice(0, 2);
  const needed = examples.map((value) => ({ ...value, meaning: null }));
  const said = `The agent looked for ${showLiteral(literal)} in ${targetName(use)}, which finds no row.`;
  const trial = experiment(refilter(failure, use), `${list(wanted.map(showLiteral))} for ${showLiteral(literal)}`);
  return valuesSuspect(failure, use, stored, needed, said, trial, true);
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
  // The agent had the value right and found it, in the wrong one of two columns that hold the same things.
  const twin = agent.comparisons.find(
    (own) => own.use.table === use.table && literals.every((value) => has(own.literals, value)),
  );
  if (role === "value" && twin?.literals[0] && (await failure.probes.finds(twin.use, twin.literals[0])))
    return undefined;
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
  const evident = role === "value" ? !tableRead && (sought || doubted) : (!tableRead && isLookup) || meaning !== null;
  return valuesSuspect(failure, use, stored, needed, said, trial, evident);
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

/** The one code that abbreviates the word, as 'F' does "female". */
function closest(codes: readonly Literal[], word: Literal): Literal | undefined {
  const [only, another] = codes.filter(({ value }) => stems(value)[0]?.[0] === stems(word.value)[0]?.[0]);
  return another ? undefined : only;
}
