import { findTarget } from "../../catalog/catalog.js";
import { passagesAbout } from "../../claims/passages.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { mentions } from "../../core/words.js";
import { type Column, columnsOf, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, isKeyColumn, refOf, uses, valuesIn } from "../case.js";
import { asOutput, withConditions } from "../experiments/repairs.js";
import type { Rewrite } from "../experiments/rewrite.js";
import { wordsShared } from "../language/names.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** The question uses a glossary term that stands for one column, and nothing ties the two together. */
export const unlinkedTerm: Rule = {
  id: "unlinked-term",
  find(failure) {
    const { agent, expected, catalog, question, lacked } = failure;
    const [term] = catalog.terms
      .filter(({ name }) => mentions(question, name))
      .sort((a, b) => b.name.length - a.name.length);
    if (!expected || !term) return [];
    const columns = catalog.tables.flatMap((table) =>
      expected.tables.some((own) => own.table.toLowerCase() === table.name.toLowerCase()) ? table.columns : [],
    );
    // It can be acted on as it is where its definition names a column or a number, or it is linked to a column.
    const isGrounded =
      /[`\d]/.test(term.definition) ||
      columns.some(({ name, terms }) => terms.includes(term.name) || hasName(term.definition, name));
    return unique(
      expected.uses.map(({ column }) => column),
      targetName,
    ).flatMap((column): Suspect[] => {
      const isLinked = findTarget(catalog, column)?.terms.includes(term.name) ?? false;
      const isMissed = familyOf(failure, column) && !isKeyColumn(failure, column) && !uses(agent, column);
      const rewrite =
        isMissed &&
        (isLinked || !isGrounded) &&
        wordsShared(question, [column.column], [column.table]).length === 0 &&
        readIt(failure, column);
      const name = targetName(column);
      if (!rewrite) return [];
      return [
        {
          finding: { kind: "term-link", ...refOf(column), term: term.name },
          evidence: [`The glossary has "${term.name}", and names no column for it. The answer takes it from ${name}.`],
          basis: "repair",
          repair: repair(rewrite, `${name} for "${term.name}"`),
          statedIn: isLinked ? term.name : passagesAbout(catalog, column).find((text) => mentions(text, term.name)),
          conditions: lacked.map(({ condition }) => condition).filter((own) => sameColumn(own.column, column)),
        },
      ];
    });
  },
};

/** What brings the column in, where it is a measure or a flag by itself. A formula needs a definition. */
function readIt(failure: Case, column: Column): Rewrite | undefined {
  const { expected, lacked } = failure;
  const flag = lacked.find(({ condition }) => sameColumn(condition.column, column))?.condition;
  if (flag)
    return flag.test.kind === "in" && !flag.test.negated && valuesIn([flag]).every(({ value }) => value === "1")
      ? withConditions(failure, [flag], [])
      : undefined;
  const place =
    expected?.outputs.findIndex(({ term }) => columnsOf(term).length === 1 && sameColumn(columnsOf(term)[0], column)) ??
    -1;
  const edits = asOutput(failure, place, expected?.outputs[place]?.term);
  return edits && { edits };
}
