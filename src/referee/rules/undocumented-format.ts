import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Conversion } from "../../sql/atoms/conversions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, descend, isOperation, literalOf, sameColumn, type Term } from "../../sql/atoms/term.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { familyOf, isKeyColumn, refOf, standalone } from "../case.js";
import { formatOf, isPacked } from "../evidence/formats.js";
import { withConditions } from "../experiments/repairs.js";
import type { Rewrite } from "../experiments/rewrite.js";
import { inWordsOf } from "../experiments/transplant.js";
import { everywhere } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const EXAMPLES = 2;
const MAKES_TIME = /date|time|epoch|unix|julian|interval|^to_[a-z]+s$|^shift$/;
const STRIPS = /replace|trim|substr|translate/;
const NUMERIC = /int|real|float|double|dec|num|signed/;

/** Times or numbers are stored in a form that their type does not show, and the agent took them for another. */
export const undocumentedFormat: Rule = {
  id: "undocumented-format",
  async find(failure) {
    const { agent, expected, dialect } = failure;
    const suspects: Suspect[] = [];
    for (const column of unique(
      (expected ?? agent).uses.flatMap((use) => (use.role === "join" ? [] : use.column)),
      ({ key }) => key,
    )) {
      const family = familyOf(failure, column);
      const mayBeCoded =
        family === "text" ||
        (family === "number" && !isKeyColumn(failure, column)) ||
        (family === "time" && DIALECTS[dialect].results.looseTypes);
      const suspect = mayBeCoded && column.path.length === 0 ? await misread(failure, column) : undefined;
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

/** How a query makes a time or a number of the column. */
export function decoding(
  query: Reading | undefined,
  column: Column,
): (Conversion & { readonly isTime: boolean }) | undefined {
  return query?.conversions
    .filter((own) => own.column.key === column.key)
    .flatMap((own) => {
      const steps = descend(own.term).filter((term) => term.kind === "operation");
      const isDated = descend(own.term).some((term) => /^\d{4}-\d\d-\d\d/.test(literalOf(term)?.value ?? ""));
      const isTime =
        column.family !== "time" &&
        (isDated ||
          (isPacked(own.term, column) && isOperation(own.term, "+")) ||
          steps.some(({ name, word }) => MAKES_TIME.test(name === "cast" ? (word ?? "") : name) && name !== "shift"));
      const isNumber =
        column.family === "text" &&
        steps.some(({ name, word }) =>
          name === "cast" ? NUMERIC.test(word ?? "") : STRIPS.test(name) && isOperation(own.user, "sum", "avg"),
        );
      return isTime || isNumber ? { ...own, isTime } : [];
    })[0];
}

async function misread(failure: Case, column: Column): Promise<Suspect | undefined> {
  const { agent, expected, lacked, probes, lab, quote } = failure;
  const [wanted, own] = [decoding(expected, column), decoding(agent, column)];
  const isOn = ({ columns }: Condition): boolean =>
    columns.length > 0 && columns.every((other) => sameColumn(other, column));
  const tests = lacked.filter(({ condition }) => isOn(condition));
  const tried = (expected ? tests.flatMap((test) => test.own) : failure.checkable ? [] : agent.conditions.filter(isOn))
    .flatMap(({ constants }) => constants.flatMap((constant) => literalOf(constant) ?? []))
    .filter(
      ({ value }) =>
        /^%?(19|20)\d\d(\b|\d\d|$)/.test(value) || (column.family === "text" && /\d/.test(value) && expected),
    );
  if (wanted ? wanted.term.key === own?.term.key : tried.length === 0) return undefined;
  const at = wanted?.term.at;
  const theirs =
    expected &&
    wanted &&
    at &&
    inWordsOf(
      { sql: (own?.term ?? column).sql, columns: [own?.column ?? column] },
      [wanted.column],
      [at],
      expected.text,
      quote,
    );
  if (theirs && (await lab.isRight(expected, [{ edits: [{ ...at, text: theirs }] }]))) return undefined;

  const stored = (await probes.values(column))?.stored ?? [];
  const sql = wanted ? (standalone(failure, { sql: wanted.term.sql, columns: [wanted.column] }) ?? null) : null;
  const format = formatOf(column.column, stored, sql ?? "");
  const isIso = format?.pattern.test("2000-01-01 00:00") ?? false;
  const isPadded = stored.some(({ value }) => /^0\d+$/.test(value));
  const misfit = tried.find(
    ({ value }) =>
      !format?.pattern.test(value) || (isPadded && !stored.some((other) => other.value.length === value.length)),
  );
  // An agent that wrote the stored form erred in something else, and ISO text needs no telling but for its time of day.
  const isPlain =
    isIso && (column.family === "time" || !tests.some((test) => test.own.some((other) => other.test.kind === "in")));
  if (isPlain || (wanted ? !format && (!wanted.isTime || column.family === "text" || !sql) : !format || !misfit))
    return undefined;

  const examples: Literal[] = stored
    .filter(({ value }) => format?.pattern.test(value.trim()) ?? true)
    .slice(0, EXAMPLES)
    .map(({ type, value }) => ({ type, value }));
  const name = targetName(column);
  const isShown =
    (wanted?.isTime ?? false) || ((format?.isTime ?? false) && !isIso && /^\d{4}-\d\d/.test(misfit?.value ?? ""));
  return {
    finding: { kind: "encoding", ...refOf(column), format: format?.name ?? null, examples, sql },
    evidence: [
      format
        ? `${name} is stored as ${format.name}, such as ${examples.map(showLiteral).join(" or ")}.`
        : `The expected query reads ${name} as ${sql}.`,
      misfit && !own
        ? `The agent compared it with ${showLiteral(misfit)}.`
        : `The agent ${own ? "converted it in another way" : "used it as it is"}.`,
    ],
    basis: isShown ? "data" : "repair",
    repair: repair(
      sql
        ? decoded(failure, column, sql, own)
        : tests[0] &&
            withConditions(
              failure,
              tests.map((test) => test.condition),
              tests[0].own,
            ),
      `${name} read in that form`,
    ),
    conditions: tests.map(({ condition }) => condition),
    at: expected && wanted && everywhere(expected, unshifted(wanted.term)),
  };
}

/** Moving a time to another clock is a fact of its own. */
export function unshifted(term: Term): Term {
  const [time] = isOperation(term, "shift", "zone") ? term.args : [];
  return time?.kind === "operation" ? unshifted(time) : term;
}

/** The column is decoded where the agent reads it, and the agent's own decoding is taken out. */
function decoded({ agent }: Case, { table, column }: Column, sql: string, own: Conversion | undefined): Rewrite {
  const [outer, inner] = [own?.term.at, own?.column.at];
  const edits = outer && inner ? [{ ...outer, text: agent.text.slice(inner.start, inner.end) }] : [];
  return { edits, overlays: [{ table, column: { name: column, as: () => sql } }] };
}
