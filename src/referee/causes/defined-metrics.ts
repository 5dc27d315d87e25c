import { type Metric, metricsNamed } from "../../claims/metric.js";
import { code, hasName, hasValue } from "../../claims/text.js";
import { shorten } from "../../core/prose.js";
import { mentions, stems, words } from "../../core/words.js";
import { isAggregate } from "../../sql/atoms/canonical.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { columnsOf, descend, isOperation, sameColumn, type Term, write } from "../../sql/atoms/term.js";
import { reads, valuesIn } from "../case.js";
import { blame, type Diagnosis, type Finding } from "../diagnosis.js";
import { asOutput, withConditions } from "../experiments/repairs.js";
import { wordsShared } from "../language/names.js";
import { wholeOf } from "../language/phrases.js";
import { conditionsAt, marksOn, termsAt } from "../marks.js";
import type { Case, Suspect } from "../rule.js";

// A metric is its owners' word. A failure on one is the agent's, or a matter for a person, and never a rival's draft.

/** The question does more with the metric, so its expected query rightly has another formula. */
const WORKS_ON =
  /^(average|mean|median|percent(age)?|share|proportion|fraction|ratio|growth|change|difference|highest|lowest|largest|smallest|maximum|minimum|times|half|twice|double|thousands|millions|cumulative|running|per)$/;
const IN_UNIT = /\bin (?!(?:the|an?|each|every|total|all|our|last|this)\b)\p{Ll}/u;

/** The expected query works out a metric that the question names, and gets another result than its definition gives. */
export async function contradictedMetric(facts: Case): Promise<Diagnosis | undefined> {
  const { expected, lab, question } = facts;
  for (const { metric, reading } of facts.metrics) {
    const formula = reading?.outputs[0]?.term;
    if (!expected || !reading || !formula || !isWorkedOut(facts, metric, reading)) continue;
    // Here it is the expected query that is changed, to follow the metric.
    const turned = { ...facts, agent: expected, expected: reading, question: "" };
    const missing = reading.conditions.filter(
      ({ key, place }) => place === "rows" && !expected.conditions.some((own) => own.key === key),
    );
    // A test that a ratio makes for one of its parts may not stand for all rows.
    const parts = reading.conditions.filter(({ place }) => place !== "rows");
    const own = expected.conditions.filter((one) =>
      [...missing, ...(one.place === "rows" ? parts : [])].some((other) => onSameColumn(one, other)),
    );
    const rows = missing.length + own.length > 0 ? withConditions(turned, missing, own) : undefined;
    const [figure, another] = expected.outputs.filter(({ term }) => aggregatesIn(term).length > 0);
    const doesMore =
      IN_UNIT.test(question) ||
      words(question).some((word) => WORKS_ON.test(word) && !metric.names.some((name) => mentions(name, word)));
    const isSame = !figure || descend(figure.term).some(({ key }) => key === formula.key);
    const edits =
      isSame || another || doesMore ? undefined : asOutput(turned, expected.outputs.indexOf(figure), formula);
    const rewrites = [rows ?? [], edits ? { edits } : []].flat();
    if (rewrites.length > 0 && (await lab.isRight(expected, rewrites)) === false)
      return disagreement(facts, metric, own);
  }
  return undefined;
}

/** The definition of a metric in the question that gives what the suspect would. */
export function metricStating(facts: Case, suspect: Suspect): string | undefined {
  const { finding, conditions = [] } = suspect;
  return facts.metrics.find(({ metric, reading }) => {
    const isRule = finding.kind === "term" || isFilter(finding);
    // One that is told in words may name the metrics that it is built on.
    const texts = [metric, ...(reading ? [] : metricsNamed(facts.catalog, metric.definition))].map(
      (one) => one.definition,
    );
    const has = (condition: Condition): boolean =>
      reading
        ? reading.conditions.some(
            (own) =>
              own.key === condition.key || (isRule && onSameColumn(own, condition)) || standsFor(facts, condition, own),
          )
        : texts.some(
            (text) =>
              condition.columns.every(({ column }) => hasName(text, column)) &&
              valuesIn([condition]).every((value) => hasValue(text, value)),
          );
    if (!conditions.every(has)) return false;
    const uses = (column: string): boolean => texts.some((text) => hasName(text, column));
    if (finding.kind === "term")
      return (
        isNameOf(metric, finding.term ?? "") ||
        (!isQualified(facts, metric) && (finding.formula?.columns.every(uses) ?? conditions.length > 0))
      );
    if (finding.kind === "unit") return reading?.scales.some(({ column }) => sameColumn(column, finding)) ?? false;
    if (finding.kind === "join")
      return (
        reading?.joins.some(({ pairs }) =>
          pairs.some(({ columns }) => columns.some((own) => sameColumn(own, finding))),
        ) ?? false
      );
    if (finding.kind === "purpose" || finding.kind === "superseded")
      return finding.phrases.some((phrase) => isNameOf(metric, phrase)) && uses(finding.column ?? finding.table);
    return conditions.length > 0;
  })?.metric.definition;
}

/** Of the causes, one that would define a metric anew, or leave out rows that it counts. */
export function rivalOfMetric(facts: Case, causes: readonly Suspect[]): Diagnosis | undefined {
  // A term passes for stated as soon as a definition names one of its columns.
  const unstated = causes.filter((own) =>
    own.finding.kind === "term" ? metricStating(facts, own) === undefined : own.statedIn === undefined,
  );
  for (const { metric, reading } of facts.metrics) {
    const rival = unstated.find(({ finding }) => {
      const names = finding.kind === "term" ? [finding.term ?? ""] : "phrases" in finding ? finding.phrases : [];
      const isRule = isFilter(finding) || (finding.kind === "term" && finding.term === null);
      return (
        names.some((name) => isNameOf(metric, name)) ||
        (isRule && reading !== undefined && reads(reading, finding.table) && isWorkedOut(facts, metric, reading))
      );
    });
    if (rival && facts.expected) return disagreement(facts, metric, rival.conditions ?? []);
  }
  return undefined;
}

/** A metric in the question with a filter that the agent left out, to its cost. */
export function ignoredMetric({ metrics, lacked }: Case): Metric | undefined {
  return metrics.find(({ reading }) =>
    lacked.some(({ condition, shown }) => shown && reading?.conditions.some(({ key }) => key === condition.key)),
  )?.metric;
}

/** A metric's name may be a plain word too, as in "list the orders". */
function isWorkedOut(facts: Case, metric: Metric, reading: Reading): boolean {
  const { expected, agent, question } = facts;
  const [wanted = [], theirs = []] = [reading, expected].map(
    (query) => query?.outputs.flatMap(({ term }) => aggregatesIn(term)) ?? [],
  );
  const countsRows = (term: Term): boolean => isOperation(term, "count") && !term.distinct;
  const isAlike = (a: Term, b: Term): boolean =>
    countsRows(a) || countsRows(b)
      ? countsRows(a) && countsRows(b)
      : columnsOf(a).some((column) => columnsOf(b).some((other) => sameColumn(column, other)));
  // Where the agent took it for the metric, a figure from columns that the question does not name is its rival.
  const isTakenFor =
    agent.outputs.some(({ term }) => descend(term).some(({ key }) => key === reading.outputs[0]?.term.key)) &&
    theirs.length > 0 &&
    theirs.flatMap(columnsOf).every(({ table, column }) => wordsShared(question, [column], [table]).length === 0);
  return (
    expected !== undefined &&
    !isQualified(facts, metric) &&
    reading.tables.slice(0, 1).every(({ table }) => reads(expected, table)) &&
    (isTakenFor || wanted.some((own) => theirs.some((other) => isAlike(own, other))))
  );
}

/** "Net takings" may be another figure than "takings". */
function isQualified({ phrases }: Case, { names }: Metric): boolean {
  return phrases.some(
    (phrase) =>
      names.some((name) => mentions(wholeOf(phrase), name)) &&
      phrase.open.some(({ text }) => !names.some((name) => mentions(name, text))),
  );
}

function isFilter({ kind }: Finding): boolean {
  return kind === "default-filter" || kind === "open-filter";
}

function isNameOf({ names }: Metric, name: string): boolean {
  return names.some((own) => stems(own).join() === stems(name).join());
}

function aggregatesIn(term: Term): Term[] {
  return descend(term).filter(isAggregate);
}

function onSameColumn(a: Condition, b: Condition): boolean {
  return a.columns.some((column) => b.columns.some((other) => sameColumn(column, other)));
}

/** A wide table has a copy of another's column, and the expected query tests that in place of the metric's own. */
function standsFor({ expected }: Case, condition: Condition, own: Condition): boolean {
  const bare = ({ key, columns }: Condition): string =>
    columns.reduce((rest, one) => rest.replaceAll(one.key, one.column.toLowerCase()), key);
  return bare(condition) === bare(own) && !expected?.conditions.some(({ key }) => key === own.key);
}

function disagreement({ expected, quote }: Case, metric: Metric, conditions: readonly Condition[]): Diagnosis {
  const shown = (formula: string | undefined, filter: string | undefined): string =>
    `${code(shorten(formula ?? "", 300))}${filter ? ` where ${code(shorten(filter, 300))}` : ", over all rows"}`;
  const sqlOf = (part: { readonly sql: string }): string => write(part, expected?.tables ?? [], quote) ?? "";
  const figures = (expected?.outputs ?? []).map(({ term }) => term).filter((term) => aggregatesIn(term).length > 0);
  const tests = (expected?.conditions ?? []).filter(({ place }) => place === "rows").map(sqlOf);
  const theirs = shown(figures.map(sqlOf).join(", ") || "*", tests.filter(Boolean).join(" AND "));
  const defined = metric.formula
    ? `as ${shown(metric.formula, metric.filter)}`
    : `thus: "${shorten(metric.definition, 400)}"`;
  return blame(
    "catalog-disagrees",
    `The metric "${metric.name}" is defined ${defined}. The expected query has ${theirs}. One of the two is wrong.`,
    marksOn(expected, conditions.length > 0 ? conditionsAt(conditions) : termsAt(figures)),
  );
}
