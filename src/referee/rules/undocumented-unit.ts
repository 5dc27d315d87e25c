import { namesUnit, type UnitClaim } from "../../claims/kinds/unit.js";
import { rowsSql } from "../../claims/rows.js";
import { targetName } from "../../core/names.js";
import { UNIT_FACTORS, unitsIn } from "../../core/units.js";
import { valuesOf } from "../../sql/atoms/predicates.js";
import type { Scale } from "../../sql/atoms/scales.js";
import { descend, isOperation, numberOf, sameColumn } from "../../sql/atoms/term.js";
import { rateAt, sizingAt } from "../arithmetic-at.js";
import { isClaimed, refOf } from "../case.js";
import { isPacked } from "../evidence/formats.js";
import { namesFigure } from "../evidence/measures.js";
import { agentScale, choosing, type Factors, factorsOf, scalesOf } from "../evidence/scaling.js";
import { inQuestion, numbersOf } from "../language/constants.js";
import { conditionsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

type Scaling = Factors & Pick<UnitClaim, "offset" | "converts">;

/** A number is stored in one unit and asked for in another, as with cents and dollars. */
export const undocumentedUnit: Rule = {
  id: "undocumented-unit",
  async find(failure, found) {
    const { agent, expected, factor } = failure;
    const suspects: Suspect[] = [];
    for (const scale of scalesOf(failure, expected ?? agent).filter(
      ({ column }) => !found.some(({ finding }) => finding.kind === "encoding" && sameColumn({ ...finding }, column)),
    )) {
      const wanted = expected
        ? (rate(failure, scale) ?? scaled(failure, scale) ?? threshold(failure, scale))
        : byResult(scale, factor);
      if (wanted && (batchOf(failure.question, scale, wanted.factor) || !isAsked(failure, scale, wanted)))
        suspects.push(await suspect(failure, scale, wanted, isClaimed(found, scale.column)));
    }
    return suspects;
  },
};

export function unitOf(ratio = 1): number | undefined {
  return UNIT_FACTORS.flatMap((unit) => [unit, 1 / unit]).find((unit) => Math.abs(ratio / unit - 1) < 1e-9);
}

function plain(factor: number | undefined): Scaling | undefined {
  return factor === undefined ? undefined : { factor, exceptions: [], offset: 0 };
}

/** With only expected rows: the agent's result is larger by a unit's factor. */
function byResult({ cases }: Scale, factor: number | undefined): Scaling | undefined {
  return cases.every((own) => own.factor === 1) && factor ? plain(unitOf(1 / factor)) : undefined;
}

/** One query divides by a column that the other multiplies by. */
function rate(failure: Case, scale: Scale): Scaling | undefined {
  const own = agentScale(failure, scale);
  const amount = scale.partners.find(({ table, family }) => table !== scale.column.table && family === "number");
  const isRate =
    own && own.inverse !== scale.inverse && own.partners.length > 0 && /rate|fx|factor/i.test(scale.column.column);
  return isRate && amount
    ? { factor: 1, exceptions: [], offset: 0, converts: { column: targetName(amount), divides: scale.inverse } }
    : undefined;
}

function scaled(failure: Case, scale: Scale): Scaling | undefined {
  const own = agentScale(failure, scale);
  const [wanted, tried] = [factorsOf(scale, "size"), factorsOf(own, "size")];
  const sizes = (factors: Factors | undefined): string =>
    JSON.stringify(factors, (_, value: unknown) => (typeof value === "number" ? value.toPrecision(4) : value));
  if (
    !wanted ||
    isPacked(scale.root, scale.column) ||
    scale.cancels ||
    scale.inverse ||
    (sizes(wanted) === sizes(tried) && scale.offset === (own?.offset ?? 0))
  )
    return undefined;
  if (wanted.exceptions.length === 0 && !ownsFactor(scale)) return undefined;
  if (wanted.exceptions.some(({ rows }) => failure.privacy.withholds(scale.column.table, rows.column)))
    return undefined;
  return wanted.factor === 1 && wanted.exceptions.length === 0 && scale.offset === 0 && !own
    ? undefined
    : { ...wanted, offset: scale.offset };
}

/** Of two columns that are multiplied, the factor belongs to the one that is no count, and that no name gives a unit for. */
export function ownsFactor({ column: own, partners }: Scale): boolean {
  const isCount = (name: string): boolean => /qty|quantity|count|units|nights|seats|days|hours/i.test(name);
  const rivals = partners.filter(
    ({ family, column, table }) =>
      family === "number" &&
      !isCount(column) &&
      (table === own.table || namesUnit(column) || /pct|percent|share/i.test(column)),
  );
  return partners.length === 0 || (rivals.length === 0 && !isCount(own.column));
}

/** Only a threshold copied from the question shows a unit. Any other is the agent's own slip. */
function threshold({ lacked, question }: Case, { column }: Scale): Scaling | undefined {
  const { condition, own } =
    lacked.find((one) => one.condition.column?.key === column.key && one.condition.test.kind === "range") ?? {};
  const [wanted, tried] = [condition, own?.[0]].map((one) =>
    one?.column && one.test.kind === "range" ? valuesOf(one.test)[0] : undefined,
  );
  return wanted && tried && inQuestion(question, tried)
    ? plain(unitOf(Number(tried.value) / Number(wanted.value)))
    : undefined;
}

/** A question that asks "in thousands", "per month" or for a percentage brings its own factor, which says nothing about the column. */
function isAsked(
  { question, phrases }: Case,
  { root, column }: Scale,
  { factor, exceptions, offset, converts }: Scaling,
): boolean {
  const [unit] = unitsIn(question);
  const size = Number(Math.max(factor, 1 / factor).toPrecision(10));
  const isTerm =
    !unit &&
    phrases.some((phrase) => phrase.open.length > 0 && namesFigure(question, phrase) && phrase.words.length > 1);
  if (converts) return false;
  if (exceptions.length > 0) return isTerm || exceptions.length > 3;
  if (offset !== 0)
    return (
      isTerm ||
      column.family !== "number" ||
      numbersOf(question).some((number) => number > 1 && number === Math.abs(offset))
    );
  const isRatio = descend(root).some((term) => isOperation(term, "/") && numberOf(term.args[1]) === undefined);
  const isPeriod =
    !Number.isInteger(Math.log10(size)) &&
    /\b((per|a) (hour|day|week|month|year)|(hour|dai|week|month|year)ly|annual\w*)\b/i.test(question);
  if (isPeriod || /\b(hundreds|thousands|millions|billions)\b/i.test(question) || (isRatio && unit === "percent"))
    return true;
  return (size > 1 && numbersOf(question).includes(size)) || (!unit && size !== 100 && size !== 1000 && size !== 1);
}

/** "For 1,000 cases" brings its own part of the factor. What is left is the size of the batch that the column is for. */
function batchOf(question: string, { root }: Scale, factor: number): Pick<UnitClaim, "factor" | "per"> | undefined {
  const constants = descend(root).map(numberOf);
  for (const [, digits = "", per] of question.matchAll(/(\d[\d,]*) (\p{L}+)/gu)) {
    const asked = Number(digits.replaceAll(",", ""));
    const size = Number((asked / factor).toPrecision(10));
    if (asked > 1 && size > 1 && constants.includes(asked) && constants.includes(size))
      return { factor: 1 / size, per };
  }
  return undefined;
}

async function suspect(failure: Case, scale: Scale, scaling: Scaling, isClaimedAlready: boolean): Promise<Suspect> {
  const { question, expected, lacked, probes, quote } = failure;
  const { table, column } = scale.column;
  const { factor, exceptions, offset, converts } = scaling;
  const own = agentScale(failure, scale);
  const undo = factorsOf(own, "size")?.factor ?? 1;
  const branches = exceptions
    .map((one) => `WHEN ${rowsSql(table, one.rows, quote)} THEN ${one.factor / undo}`)
    .join(" ");
  const times = branches ? `CASE ${branches} ELSE ${factor / undo} END` : (factor / undo).toExponential();
  const as = (sql: string): string =>
    converts ? `1.0 / ${sql}` : `(${sql} + ${offset - (own?.offset ?? 0)}) * ${times}`;
  const scaleAsked =
    /\bout of \d+/.exec(question)?.[0].replace(/^/, "a score ") ??
    /\b\d+ to \d+ scale/.exec(question)?.[0].replace(/^/, "the ");
  const reportedIn =
    (offset === 0 ? unitsIn(question)[0] : undefined) ??
    (offset !== 0 || exceptions.length > 0 ? scaleAsked : undefined) ??
    null;
  const [name, range] = [targetName(scale.column), await probes.range(scale.column)];
  const bounds = lacked
    .map(({ condition }) => condition)
    .filter(({ test, columns }) => test.kind === "range" && columns.some((ref) => sameColumn(ref, scale.column)));
  const isPlain = exceptions.length === 0 && offset === 0 && !converts;
  const isShown =
    expected !== undefined && (factor !== 1 || !isPlain) && (reportedIn !== null || !isPlain || isClaimedAlready);
  const conditions = [
    ...choosing(failure, table, scaling),
    ...(isPlain
      ? bounds.filter((one) => lacked.some(({ condition, own: tried }) => condition === one && tried.length > 0))
      : []),
  ];
  return {
    finding: {
      kind: "unit",
      ...refOf(scale.column),
      reportedIn,
      ...scaling,
      ...(isPlain && batchOf(question, scale, factor)),
      ...(range?.map(Number).every(Number.isFinite) && { range: [Number(range[0]), Number(range[1])] as const }),
    },
    evidence: [
      `The expected answer needs ${name} on another scale than the agent used.${range ? ` It runs from ${range[0]} to ${range[1]}.` : ""}`,
    ],
    basis: isShown ? "data" : "repair",
    repair: repair({ overlays: [{ table, column: { name: column, as } }] }, `${name} on that scale`),
    statedIn: isPlain && namesUnit(column) ? column : undefined,
    conditions,
    at: expected && [
      ...(converts ? rateAt(scale) : sizingAt(expected, scale)),
      ...conditionsAt(conditions.filter(({ test, place }) => test.kind === "range" || place !== "rows")),
    ],
  };
}
