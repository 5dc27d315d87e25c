import { isCode, MAX_CODES } from "../../claims/kinds/values.js";
import { has, hasValue } from "../../claims/text.js";
import { findNamed, targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { mentions, plainText } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { literalOf, sameColumn } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import {
  familyOf,
  identifiesPeople,
  isKeyColumn,
  joinedTo,
  reads,
  standalone,
  stillLacked,
  valuesIn,
} from "../case.js";
import { findHome } from "../evidence/find-value.js";
import { meaningsOf } from "../evidence/meanings.js";
import { missOf } from "../evidence/spellings.js";
import { valuesSuspect } from "../evidence/stored-values.js";
import { isYesOrNo } from "../experiments/lacked.js";
import { withConditions } from "../experiments/repairs.js";
import { inQuestion } from "../language/constants.js";
import { wordsShared } from "../language/names.js";
import { FIRM, type Naming } from "../language/naming.js";
import { conditionsAt } from "../marks.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** Each may cost a probe. */
const MOST_EXAMINED = 100;

/** The agent misspelt a value, guessed a code, or never learned which values a column has. */
export const undocumentedValues: Rule = {
  id: "undocumented-values",
  async find(failure, found) {
    const tried = failure.agent.conditions
      .filter(
        ({ column }) =>
          column?.path.length === 0 &&
          familyOf(failure, column) === "text" &&
          (!failure.expected ||
            failure.expected.tables.some(({ table }) => table === column.table) ||
            !found.some(({ finding }) => "insteadOf" in finding && finding.insteadOf === column.table)),
      )
      .flatMap((condition) => valuesIn([condition]).map((value) => [condition, value] as const));
    const suspects: (Suspect | undefined)[] = [];
    for (const [condition, value] of tried.slice(0, MOST_EXAMINED))
      suspects.push(await misspelt(failure, condition, value));
    const sofar = [...found, ...suspects.filter((suspect) => suspect !== undefined)];
    const open = stillLacked(failure, sofar).filter(({ condition }) => canHoldValues(failure, condition));
    for (const lacked of open.filter(({ asked }) => asked)) suspects.push(await unreached(failure, lacked));
    for (const [lacked, naming] of await meaningsOf(
      failure,
      open.filter(({ asked }) => !asked),
      sofar,
    ))
      suspects.push(await coded(failure, lacked, naming));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

function canHoldValues(failure: Case, { column, test, overRows }: Condition): boolean {
  const family = column?.path.length === 0 && familyOf(failure, column);
  return !overRows && (test.kind === "in" || test.kind === "like") && (family === "text" || family === "number");
}

async function misspelt(failure: Case, condition: Condition, guessed: Literal): Promise<Suspect | undefined> {
  const { expected, question, lacked, probes, quote } = failure;
  const { column, constants, subject } = condition;
  const onIt = (expected?.conditions ?? []).filter((own) => sameColumn(own.column, column));
  const miss = has(valuesIn(onIt), guessed) ? undefined : await missOf(failure, condition, guessed);
  if (!column || !miss) return undefined;
  const absent = `The agent compared ${targetName(column)} with ${showLiteral(guessed)}, which no row has.`;
  const { stored } = miss;
  if (!stored) {
    // Nothing says which value was meant, yet the agent plainly did not know the few that there are.
    const isFew =
      !failure.checkable && ((await probes.values(column))?.distinct ?? Number.POSITIVE_INFINITY) <= MAX_CODES;
    return isFew && !(await findHome(failure, column, guessed.value))
      ? valuesSuspect(failure, column, [], absent, { basis: "data" })
      : undefined;
  }
  const value = { type: stored.type, value: stored.value };
  const cased = !condition.folded
    ? value.value
    : subject.key.includes("upper")
      ? value.value.toUpperCase()
      : value.value.toLowerCase();
  const edits = constants.flatMap((own) =>
    own.at && literalOf(own)?.value === guessed.value
      ? { ...own.at, text: quote.literal({ ...value, value: cased }) }
      : [],
  );
  const covers = ({ condition: wanted }: Lacked): boolean =>
    wanted.test.kind === "in" &&
    condition.test.kind === "in" &&
    (wanted.test.negated !== condition.test.negated || wanted.test.values.length <= condition.test.values.length);
  return valuesSuspect(failure, column, [{ values: [value], meaning: null, guessed, misspelt: true }], absent, {
    // A value that neither the question nor the answer has is the agent's own invention, however it is spelt.
    basis:
      !expected ||
      (onIt.length > 0
        ? lacked.some((own) => own.condition.columns.some((ref) => sameColumn(ref, column)))
        : inQuestion(question, guessed))
        ? "data"
        : "repair",
    repair: repair({ edits }, `${showLiteral(value)} for ${showLiteral(guessed)}`),
    conditions: lacked
      .filter((own) => sameColumn(own.condition.column, column) && covers(own))
      .map((own) => own.condition),
    at: conditionsAt(onIt.filter((own) => has(valuesIn([own]), value))),
  });
}

/** The question gives the value. An agent that never tried it, and says nothing of that, simply dropped the filter. */
async function unreached(failure: Case, { condition, own }: Lacked): Promise<Suspect | undefined> {
  const { agent, expected, question, assumptions, schema, probes } = failure;
  const { column } = condition;
  const wanted = valuesIn([condition]);
  if (!column || !expected || wanted.some(({ type }) => type === "number")) return undefined;
  const [tried] = own;
  const where =
    tried &&
    valuesIn(own).some(
      (value) => inQuestion(question, value) || isYesOrNo(value, [column]) || value.type === "number",
    ) &&
    standalone(failure, tried);
  const isFruitless = where && (await probes.share(column.table, where))?.matching === 0;
  const elsewhere = agent.conditions.filter((other) => other.column && !sameColumn(other.column, column));
  const sought = elsewhere.find((other) =>
    valuesIn([other]).some(({ value }) => wanted.some((one) => mentions(value, one.value))),
  );
  const isKeyed = findNamed(schema, sought?.column?.table ?? "")?.foreignKeys.some(({ columns }) =>
    columns.includes(sought?.column?.column ?? ""),
  );
  // The agent had the value right, in the wrong one of two columns that hold the same things.
  const isTwin =
    sought?.column &&
    wanted.every((value) => has(valuesIn([sought]), value)) &&
    wanted[0] &&
    (await probes.finds(sought.column, wanted[0]));
  const keys = expected.joins
    .flatMap(({ pairs }) => pairs.flatMap(({ columns }) => columns))
    .filter(({ table }) => table === column.table);
  const guessedId = elsewhere.some(
    (other) =>
      valuesIn([other])[0]?.type === "number" &&
      keys.some((key) => joinedTo(expected, key).some((far) => sameColumn(far, other.column))),
  );
  // A yes is asked for by the column's name.
  const [flag = null] = wanted.every((value) => isYesOrNo(value, [column]) && /^[yt]/i.test(value.value))
    ? wordsShared(question, [column.column], [column.table])
    : [];
  const isDoubted =
    own.length === 0 && assumptions.some((text) => wanted.some(({ value }) => mentions(text, flag ?? value)));
  if (isTwin || !(isFruitless || (sought && !isKeyed) || guessedId || isDoubted)) return undefined;
  const all = await probes.values(column);
  const parts = wanted.map(({ value }) => value.replaceAll("%", ""));
  const values =
    condition.test.kind === "like"
      ? (all?.stored ?? []).filter(({ value }) => parts.some((part) => value.includes(part))).slice(0, 2)
      : wanted;
  if (!all || (!isFruitless && all.stored.length < all.distinct)) return undefined;
  const said = `The answer needs ${list(wanted.map(showLiteral), "or")} in ${targetName(column)}, where the agent ${tried ? "found no row" : "never looked"}.`;
  return valuesSuspect(
    failure,
    column,
    [{ values: values.map(({ type, value }) => ({ type, value })), meaning: flag, misspelt: true }],
    said,
    {
      basis: isFruitless || (!reads(agent, column.table) && !guessedId) ? "data" : "repair",
      repair: repair(withConditions(failure, [condition], own), `the filter ${standalone(failure, condition)}`),
      conditions: [condition],
    },
  );
}

/** The question calls the values something else. */
async function coded(
  failure: Case,
  { condition, own, shown }: Lacked,
  naming: Naming | undefined,
): Promise<Suspect | undefined> {
  const { agent, catalog, question, schema, probes } = failure;
  const { column, test, label } = condition;
  const [values, guesses] = [valuesIn([condition]), valuesIn(own)];
  const all = column && (await probes.values(column));
  if (!column || !all || test.kind !== "in" || !values[0]) return undefined;
  // What a question calls a person's id is that person's name.
  if (identifiesPeople(failure, column)) return undefined;
  const [guessed] = guesses.filter((value) => !has(values, value));
  const isAbsent = guessed !== undefined && (await probes.finds(column, guessed)) === false;
  const isFirm = label !== undefined || (naming?.score ?? 0) >= FIRM;
  // Among many values, the agent took one real name or number for another, and no list would have helped.
  if (all.distinct > MAX_CODES && !(isAbsent && guessed.type === "text") && !isKeyColumn(failure, column) && !isFirm)
    return undefined;
  const stored: Literal[] = [];
  for (const value of values) if (has(all.stored, value) || (await probes.finds(column, value))) stored.push(value);
  if (stored.length === 0 || (!naming && !guessed && values.every((value) => isYesOrNo(value, [column]))))
    return undefined;

  const meaning = label ?? naming?.meaning ?? null;
  const speaks = (value: Literal): boolean =>
    plainText(value.value).length > 3 && plainText(meaning ?? "").startsWith(plainText(value.value).slice(0, -1));
  const isLookup = (findNamed(schema, column.table)?.columns.length ?? 0) <= 3 && !reads(agent, column.table);
  const name = targetName(column);
  const did = guessed
    ? `The agent ${isAbsent ? `compared it with ${showLiteral(guessed)}, which no row has` : `guessed ${showLiteral(guessed)}`}.`
    : "The agent did not.";
  const said = `The expected query takes ${list(stored.map(showLiteral))} in ${name}${meaning ? ` for "${meaning}"` : ""}. ${did}`;
  return valuesSuspect(
    failure,
    column,
    [{ values: stored, meaning: stored.every(speaks) ? null : meaning, guessed }],
    said,
    {
      basis:
        isAbsent ||
        isLookup ||
        ((shown || own.length > 0 || label) && (isFirm || (stored.every(isCode) && all.distinct <= MAX_CODES)))
          ? "data"
          : "repair",
      repair: repair(
        withConditions(failure, [condition], own),
        guessed
          ? `${list(stored.map(showLiteral))} for ${showLiteral(guessed)}`
          : `the filter ${standalone(failure, condition)}`,
      ),
      statedIn: catalog.terms.find(
        ({ name: term, definition }) =>
          mentions(question, term) && stored.every((value) => hasValue(definition, value)),
      )?.definition,
      conditions: [condition],
      phrase: naming?.phrase,
    },
  );
}
