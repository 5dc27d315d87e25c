import { findTarget, type Term } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { mentions } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import type { Edit } from "../../sql/edit.js";
import type { ColumnUse } from "../../sql/resolve.js";
import { isFlagTest, isFormula } from "../../sql/shapes.js";
import { familyOf, isKeyColumn, usesOf } from "../columns.js";
import { addFilters } from "../missing-filters.js";
import { isGrounded, passagesAbout } from "../passages.js";
import { wordsShared } from "../phrases.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** The question uses a glossary term that stands for one column, and nothing ties the two together. */
export const unlinkedTerm: Rule = {
  id: "unlinked-term",
  find(failure) {
    const { agent, expected, catalog, question } = failure;
    if (!expected) return [];
    const tables = catalog.tables.filter(({ name }) =>
      expected.tables.some(({ table }) => table.toLowerCase() === name.toLowerCase()),
    );
    const missed = unique(expected.uses, targetName).filter(
      (use) =>
        familyOf(failure, use) &&
        !isKeyColumn(failure, use) &&
        usesOf(agent, use).length === 0 &&
        wordsShared(question, [use.column], [use.table]).length === 0,
    );
    const [term] = catalog.terms
      .filter(({ name }) => mentions(question, name))
      .sort((a, b) => b.name.length - a.name.length);
    const isLinked = (use: ColumnUse): boolean => findTarget(catalog, use)?.terms.includes(term?.name ?? "") ?? false;
    return missed.flatMap((use) =>
      term && (isLinked(use) || !isGrounded(term, tables)) ? unlinked(failure, expected, term, use, isLinked(use)) : [],
    );
  },
};

function unlinked(failure: Case, expected: Analysis, term: Term, use: ColumnUse, linked: boolean): Suspect[] {
  const edit = readIt(failure, expected, use);
  if (!edit) return [];
  const name = targetName(use);
  return [
    {
      target: { table: use.table, column: use.column },
      finding: { kind: "term-link", term: term.name },
      lack: `the term "${term.name}" is not linked to ${name}`,
      evidence: [`The glossary has "${term.name}", and names no column for it. The answer takes it from ${name}.`],
      experiment: experiment(edit, `${name} for "${term.name}"`),
      evident: false,
      statedIn: linked ? term.name : passagesAbout(failure.catalog, use).find((text) => mentions(text, term.name)),
    },
  ];
}

/** The edit that brings the column in, where it is a measure or a flag by itself. A formula needs a definition. */
function readIt(failure: Case, expected: Analysis, use: ColumnUse): Edit | undefined {
  const { agent, editor } = failure;
  const flag = expected.filters.find((filter) => filter.uses.includes(use) && isFlagTest(filter));
  if (flag) return flag.literals.some(({ value }) => value === "0") ? undefined : addFilters(failure, [flag], []);
  for (const clause of ["outputs", "sortKeys"] as const) {
    const place = expected[clause].findIndex((part) => part.uses.includes(use) && !isFormula(part));
    const [own, borrowed] = [agent[clause][place], expected[clause][place]];
    if (own && borrowed) return editor.replaceExpression(own, borrowed);
  }
  return undefined;
}
