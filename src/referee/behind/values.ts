import { isCode, MAX_CODES, type Needed } from "../../claims/kinds/values.js";
import { has, hasValue } from "../../claims/text.js";
import { findNamed, targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import { mentions } from "../../core/words.js";
import { type Condition, restate } from "../../sql/atoms/conditions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, sameColumn } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import type { Edit } from "../../sql/syntax/tree.js";
import { familyOf, identifiesPeople, stillLacked, valuesIn } from "../case.js";
import { ask } from "../decide.js";
import { meaningsOf } from "../evidence/meanings.js";
import { type Miss, missOf } from "../evidence/spellings.js";
import { valuesSuspect } from "../evidence/stored-values.js";
import { isAsked } from "../experiments/lacked.js";
import { FIRM } from "../language/naming.js";
import type { Case } from "../rule.js";
import { undocumentedCurrentRow } from "../rules/undocumented-current-row.js";
import { undocumentedFilter } from "../rules/undocumented-filter.js";
import { undocumentedNullMarker } from "../rules/undocumented-null-marker.js";
import { undocumentedValues } from "../rules/undocumented-values.js";
import { agentIn, before, type Discovery, type Look, type Passed, shows } from "./looks.js";

/** Each costs a probe. */
const MOST_GUESSES = 5;
/** They say why a query has a value that its question does not ask for. */
const STANDING = [undocumentedCurrentRow, undocumentedNullMarker, undocumentedFilter];

/** A test of the right query whose values the agent had to find. */
interface Sought {
  readonly condition: Condition;
  readonly column: Column;
  /** Those that some row has. */
  readonly values: readonly Literal[];
  readonly looks: readonly Look[];
  /** What it tried first and no row has, another spelling of a right value before any other. */
  readonly miss: Miss | undefined;
  /** The question has the values, and only their spelling was in doubt. */
  readonly isSpelling: boolean;
}

/** The agent listed a column's values, or tried one that no row has, before it wrote the right ones. */
export async function soughtValues(pass: Passed): Promise<Discovery[]> {
  const sought: Sought[] = [];
  for (const condition of pass.expected.conditions) {
    const one = await seek(pass, condition);
    if (one) sought.push(one);
  }
  const { standing, meanings } = await explain(
    pass,
    sought.filter(({ isSpelling }) => !isSpelling),
  );
  const found: Discovery[] = [];
  for (const one of sought) {
    const { condition, column, values, looks, miss } = one;
    const tried = miss ? `, and tried ${showLiteral(miss.guessed)}, which no row has` : "";
    const said = `${agentIn(looks)} looked for the values of ${targetName(column)}${tried}. Its answer uses ${list(values.map(showLiteral))}.`;
    const rule = standing.find(({ conditions }) => conditions?.includes(condition));
    // A rule's first line is about the expected query, and the rest about the data.
    const own = rule
      ? { ...rule, evidence: [said, ...rule.evidence.slice(1)] }
      : await listed(pass, one, meanings.get(condition) ?? null, said);
    const isShownBy = (passage: string): boolean => values.every((value) => hasValue(passage, value));
    if (own)
      found.push({
        rule: undocumentedValues.id,
        ...own,
        looks,
        isShownBy,
        statedIn: own.statedIn ?? textsAround(pass, one).find(isShownBy),
      });
  }
  return found;
}

/** Where else a reader would meet the values. A short code may be any column's, so only the question's own terms give one. */
function textsAround({ catalog, question }: Passed, { column, values }: Sought): string[] {
  const areDistinct = values.every(({ type, value }) => type === "text" && value.length > 2);
  const table = findNamed(catalog.tables, column.table);
  return [
    ...catalog.terms.flatMap(({ name, definition }) => (areDistinct || mentions(question, name) ? definition : [])),
    ...(areDistinct && table ? [table, ...table.columns].map(({ description }) => description) : []),
  ];
}

async function seek(pass: Passed, condition: Condition): Promise<Sought | undefined> {
  const { column, test, overRows } = condition;
  const family = column?.path.length === 0 && familyOf(pass, column);
  if (!column || overRows || test.kind !== "in" || (family !== "text" && family !== "number")) return undefined;
  const asked = isAsked(pass.question, condition);
  // A number or a date that the question gives has no spelling to look up.
  if (asked && test.values.every(({ value }) => !/\p{L}/u.test(value))) return undefined;
  const onIt = ({ conditions }: Reading): Condition[] =>
    conditions.filter((own) => own.test.kind === "in" && own.column?.key === column.key);
  const earlier = before(pass.looks, (query) => test.values.every((value) => has(valuesIn(onIt(query)), value)));
  const guesses = earlier.flatMap((look) =>
    onIt(look.query).flatMap((own) =>
      valuesIn([own]).flatMap((value) => (has(test.values, value) ? [] : { look, own, value })),
    ),
  );
  const misses: (Miss & { readonly look: Look })[] = [];
  for (const { look, own, value } of guesses.slice(0, MOST_GUESSES)) {
    const miss = await missOf(pass, own, value);
    if (miss && (miss.stored ? has(test.values, miss.stored) : !asked)) misses.push({ ...miss, look });
  }
  const looks = earlier.filter((look) => shows(look.query, column) || misses.some((miss) => miss.look === look));
  const all = looks.length > 0 && !identifiesPeople(pass, column) && (await pass.probes.values(column));
  if (!all) return undefined;

  const miss = misses.find(({ stored }) => stored) ?? misses[0];
  const isFew = all.distinct <= MAX_CODES && all.stored.length === all.distinct;
  // Among many values, the agent searched for one thing, and no list would spare it the next search.
  const values = test.values.filter((value) =>
    isFew ? has(all.stored, value) : miss?.stored && has([miss.stored], value),
  );
  const edits = values.length > 0 ? restate(condition) : undefined;
  if (!edits || (await pass.lab.isRight(pass.expected, [{ edits }]))) return undefined;
  return { condition, column, values, looks, miss, isSpelling: asked || miss?.stored !== undefined };
}

/** What the rules make of the query that the agent would have written without looking. Only what is firm is kept. */
async function explain(pass: Passed, sought: readonly Sought[]) {
  const { expected, reference, lab } = pass;
  const blind =
    sought.length > 0 &&
    (await pass.study(lab.write(expected, [{ edits: sought.flatMap((one) => unlearn(pass, one)) }])));
  if (!blind) return { standing: [], meanings: new Map<Condition, string>() };
  // A query may be right by another road than the suite's, and then says nothing of what the question's words mean.
  const isShared = ({ column }: Condition): boolean =>
    !reference || reference.conditions.some((own) => sameColumn(own.column, column));
  const found = await ask(STANDING, blind, []);
  const open = stillLacked(blind, found).filter(({ asked, condition }) => !asked && isShared(condition));
  const named = [...(await meaningsOf(blind, open, found))].flatMap(([{ condition }, naming]) =>
    naming && naming.score >= FIRM ? [[condition, naming.meaning] as const] : [],
  );
  const standing = found.filter(
    ({ rule, basis, finding, conditions }) =>
      basis === "data" &&
      finding.kind !== "open-filter" &&
      conditions?.every((one) => isShared(one) && (rule === undocumentedNullMarker.id || isHabit(blind, one))),
  );
  return { standing, meanings: new Map(named) };
}

/**
 * A look shows only that values were looked up. A test is a rule for all of a table's rows where no word of the question
 * could ask for it, and the other questions on that table, of which there are some, all have it too.
 */
function isHabit({ phrases, peers }: Case, condition: Condition): boolean {
  if (phrases.some(({ open }) => open.length > 0)) return false;
  const { having } = peers.usage(condition);
  return having.length > 0 && having.length === peers.reading(condition.columns[0]?.table ?? "").length;
}

function unlearn({ quote }: Passed, { condition, miss }: Sought): readonly Edit[] {
  if (!miss) return restate(condition) ?? [];
  return condition.constants.flatMap(({ at }) => (at ? { ...at, text: quote.literal(miss.guessed) } : []));
}

async function listed(pass: Passed, sought: Sought, meaning: string | null, said: string) {
  const { condition, column, values, miss, isSpelling } = sought;
  const needed: Needed = {
    values: miss?.stored ? [{ type: miss.stored.type, value: miss.stored.value }] : values,
    meaning,
    guessed: miss?.guessed,
    misspelt: isSpelling || (meaning === null && !values.some(isCode)),
  };
  return valuesSuspect(pass, column, [needed], said, { basis: "data", conditions: [condition] });
}
