import { findTarget } from "../../catalog/catalog.js";
import { targetName } from "../../core/names.js";
import { capitalise } from "../../core/prose.js";
import { mentions, words } from "../../core/words.js";
import type { Analysis, Expression, LiteralUse } from "../../sql/analyse.js";
import { type Edit, writeExpression } from "../../sql/edit.js";
import { type Aggregate, essence, isFormula } from "../../sql/shapes.js";
import { familyOf, isKeyColumn } from "../columns.js";
import { addFilters, filtersOn, inQuestion, missingFilters } from "../missing-filters.js";
import { describingPhrase, namingPhrase, wordsShared } from "../phrases.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** Where the question says the aggregate, that is the question's own and no part of the term. */
const SAID: Readonly<Record<Aggregate, RegExp>> = {
  sum: /^(total|sum)$/,
  avg: /^(average|mean)$/,
  min: /^(lowest|smallest|minimum)$/,
  max: /^(highest|largest|maximum)$/,
};

/** The question uses a business term, for a formula or a set of rows, that the glossary does not define. */
export const missingTerm: Rule = {
  id: "missing-term",
  find(failure) {
    const { expected, question, phrases, parser, catalog } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const guessed = guessedBounds(failure);
    const lacking = missingFilters(failure).flatMap(({ role, filter }) => (role === "term" ? filter : []));
    const filters = [...(guessed?.wanted ?? []), ...lacking];
    const missed = missedFormula(failure, expected);
    const uses = [...(missed ? [missed.formula] : []), ...filters].flatMap((part) => part.uses);
    const defined = catalog.terms.find(
      ({ name, definition }) => mentions(question, name) && uses.some(({ column }) => mentions(definition, column)),
    );
    const phrase = missed ? namingPhrase(phrases) : (describingPhrase(phrases) ?? (guessed && phrases[0]));
    // The glossary may have the term, in words that name nothing in the data.
    const vague = phrase && catalog.terms.find(({ name }) => mentions(question, name) && mentions(name, phrase.text));
    const name =
      (defined ?? vague)?.name ??
      (missed || guessed ? phrase?.whole : phrase && [phrase.text, phrase.noun ?? []].flat().join(" "));
    if (!uses[0] || !name) return [];

    const said = (["sum", "avg", "min", "max"] as const).filter((kind) =>
      words(question).some((word) => SAID[kind].test(word)),
    );
    const formula = missed ? writeExpression(essence(missed.formula, said), parser) : null;
    const conditions = filters.map((filter) => writeExpression(filter, parser));
    const condition =
      conditions.map((text) => (conditions.length > 1 && / OR /.test(text) ? `(${text})` : text)).join(" AND ") || null;
    const filtering = addFilters(failure, filters, [phrase?.text ?? "", name]);
    const dropped = guessed?.own.flatMap((filter) => failure.editor.removeFilter(filter)) ?? [];
    const edit =
      filtering && (!missed || missed.edit) ? [...dropped, ...filtering, ...(missed?.edit ?? [])] : undefined;
    const unsure = failure.assumptions.some((text) => mentions(text, name));
    const meaning = [formula, condition && `rows where ${condition}`].filter(Boolean).join(" over ");
    return [
      {
        target: { table: uses[0].table, column: guessed ? uses[0].column : null, term: capitalise(name) },
        finding: { kind: "term", formula, condition },
        lack: vague ? `the glossary does not say how to work out "${name}"` : `the glossary does not define "${name}"`,
        evidence: [`The question says "${name}", and the answer takes that as ${meaning}.`],
        experiment: experiment(edit, "that definition"),
        evident: !defined && (guessed !== undefined || (missed !== undefined && (unsure || !missed.edit))),
        statedIn: defined?.definition,
      },
    ];
  },
};

/** Both queries bound one measure, by different numbers, and the question gives neither: "a high balance". */
function guessedBounds(failure: Case): { own: Expression[]; wanted: Expression[] } | undefined {
  const { expected, question, privacy } = failure;
  if (/\b(figures?|digits?|dozen|hundred|thousand|million|billion|half|quarter|decade|century)\b/i.test(question))
    return undefined;
  const values = (filters: readonly Expression[]): LiteralUse[] => filters.flatMap(({ literals }) => literals);
  return expected?.comparisons
    .filter(({ use, test }) => test === "range" && familyOf(failure, use) === "number" && !isKeyColumn(failure, use))
    .filter(({ use }) => !privacy.withholds(use.table, use.column))
    .map(({ use }) => filtersOn(failure, use))
    .find(({ own, wanted }) => {
      const [theirs, ours] = [values(own), values(wanted)];
      const isNear = ({ value }: LiteralUse): boolean =>
        [-1, 0, 1].some((step) => inQuestion(question, { type: "number", value: String(Number(value) + step) }));
      const differs = ours.some(
        ({ value }) => Number(value) !== 0 && !theirs.some((other) => Number(other.value) === Number(value)),
      );
      return theirs.length > 0 && differs && ![...theirs, ...ours].some(isNear);
    });
}

/** A formula of the expected query over other columns than the agent's, and the edit that puts it in. */
function missedFormula(failure: Case, expected: Analysis): { formula: Expression; edit: Edit | undefined } | undefined {
  const { agent, question, editor, catalog, privacy } = failure;
  const columns = ({ uses }: Expression): string => [...new Set(uses.map(targetName))].sort().join();
  for (const clause of ["outputs", "sortKeys"] as const) {
    const formula = expected[clause].find(
      (candidate) =>
        isFormula(candidate) &&
        !agent[clause].some((own) => columns(own) === columns(candidate)) &&
        // The question's own values and column names make a calculation, and no term.
        !candidate.literals.some((literal) => inQuestion(question, literal)) &&
        candidate.uses.some(({ table, column }) => wordsShared(question, [column], [table]).length === 0) &&
        candidate.uses.every(
          (use) => findTarget(catalog, use) && privacy.standing(use.table, use.column) === "clear",
        ) &&
        (candidate.literals.every(({ type }) => type === "number") ||
          !candidate.uses.some((use) => privacy.withholds(use.table, use.column))),
    );
    if (!formula) continue;
    const own = agent[clause].findLast(
      (item) => !expected[clause].some((other) => columns(other) === columns(item) && item.uses.length > 0),
    );
    return { formula, edit: own && editor.replaceExpression(own, formula) };
  }
  return undefined;
}

/** With no expected answer, the agent's own word that it had to guess at a phrase is all the evidence there is. */
function doubted({ agent, phrases, assumptions }: Case): Suspect[] {
  const table = agent.tables[0]?.table;
  return phrases.flatMap(({ text, whole }) => {
    const doubt = assumptions.find((assumption) =>
      assumption.match(/(?<=["'“])[^"'”]+(?=["'”])/g)?.some((quoted) => mentions(quoted, text)),
    );
    const guessedValue = agent.comparisons.some(({ literals }) => literals.some(({ value }) => mentions(value, text)));
    if (!table || !doubt || guessedValue) return [];
    return {
      target: { table, column: null, term: capitalise(whole) },
      finding: { kind: "term", formula: null, condition: null },
      lack: `the glossary does not define "${whole}"`,
      evidence: [`The agent was unsure of "${whole}": ${doubt}`],
      evident: true,
    };
  });
}
