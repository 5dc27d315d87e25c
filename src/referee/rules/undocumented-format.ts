import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import type { Analysis, Expression } from "../../sql/analyse.js";
import { type Edit, writeExpression } from "../../sql/edit.js";
import { showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { isConverted } from "../../sql/shapes.js";
import { familyOf, isKeyColumn, sameColumn } from "../columns.js";
import { formatOf } from "../formats.js";
import { refilter } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

const STATED = /\b(Y{2,4}|format(ted)?|epoch|unix|stored as|as text|cast)\b|YYYY/i;
const EXAMPLES = 2;

/** Dates or numbers are stored in a form that their type does not show, and the agent took them for the usual one. */
export const undocumentedFormat: Rule = {
  id: "undocumented-format",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    for (const ref of unique(failure.agent.uses, targetName)) {
      const family = familyOf(failure, ref);
      // SQLite keeps any text in a DATE column.
      const open =
        family === "text" || family === "number" || (family === "time" && failure.parser.dialect === "sqlite");
      if (open && !(family === "number" && isKeyColumn(failure, ref))) suspects.push(await misread(failure, ref));
    }
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

type Parts = Record<"filters" | "outputs" | "sortKeys", Expression[]>;

/** The parts of a query that read this column and no other. */
function partsOn(query: Analysis | undefined, ref: ColumnRef): Parts {
  const on = (all: readonly Expression[] = []): Expression[] =>
    all.filter(({ uses, hasSubquery }) => !hasSubquery && uses.length > 0 && uses.every((use) => sameColumn(use, ref)));
  return { filters: on(query?.filters), outputs: on(query?.outputs), sortKeys: on(query?.sortKeys) };
}

async function misread(failure: Case, ref: ColumnRef): Promise<Suspect | undefined> {
  const { agent, expected, catalog, parser, probes } = failure;
  const [own, wanted] = [partsOn(agent, ref), partsOn(expected, ref)];
  const converts = (parts: Parts): boolean => Object.values(parts).flat().some(isConverted);
  const written = (parts: Parts): string =>
    Object.values(parts)
      .flat()
      .map((part) => writeExpression(part, parser))
      .join();
  const literals = own.filters.flatMap((filter) => filter.literals).filter(({ value }) => /\d/.test(value));
  const family = familyOf(failure, ref);
  const dated = literals.some(({ type, value }) =>
    (type === "text" ? /^%?(19|20)\d\d\b/ : /^(19|20)\d\d$/).test(value),
  );
  const worthALook = expected
    ? (family === "number" ? dated : literals.length > 0 || converts(wanted)) &&
      !["", written(own)].includes(written(wanted))
    : dated && !failure.checkable;
  const values = (worthALook && (await probes.values(ref))?.values) || [];
  const format = formatOf(ref.column, values);
  if (!format || (family === "time" && format.pattern.test("2000-01-01 00:00"))) return undefined;

  const width = new Set(values.map(({ value }) => value.length));
  const misfit = literals.find(
    ({ value }) =>
      !format.pattern.test(value) || (values.some((stored) => /^0\d+$/.test(stored.value)) && !width.has(value.length)),
  );
  // A cast alone does not get past a currency sign or a separator.
  const strips = /replace|trim|substr/i;
  const onlyCast = !format.isTime && strips.test(written(wanted)) && !strips.test(written(own));
  // An agent that wrote the stored form, and handles it as the answer does, erred in something else.
  if (!misfit && !onlyCast && (converts(own) || !converts(wanted))) return undefined;
  const iso = format.pattern.test("2000-01-01 00:00");
  if (iso && !agent.comparisons.some(({ use, test }) => sameColumn(use, ref) && test === "is")) return undefined;
  const name = targetName(ref);
  const examples = values.filter(({ value }) => format.pattern.test(value.trim())).slice(0, EXAMPLES);
  const knew = converts(own) && !format.isTime;
  return {
    target: { table: ref.table, column: ref.column },
    finding: { kind: "format", format: format.name, examples },
    lack: `the description of ${name} does not give its format`,
    evidence: [
      `${name} is stored as ${format.name}, such as ${examples.map(showLiteral).join(" or ")}.`,
      misfit ? `The agent compared it with ${showLiteral(misfit)}.` : "The agent used it as it is.",
    ],
    experiment: experiment(borrow(failure, ref, own, wanted), `${name} read in that form`),
    evident: format.isTime && !knew && misfit !== undefined && /^\d{4}-\d\d/.test(misfit.value) && !iso,
    statedIn: passagesAbout(catalog, ref).find(
      (text) => STATED.test(text) || examples.some(({ value }) => text.includes(value)),
    ),
  };
}

/** Handles the column as the expected query does. */
function borrow(failure: Case, ref: ColumnRef, own: Parts, wanted: Parts): Edit {
  const swapped = (["outputs", "sortKeys"] as const).flatMap((clause) =>
    own[clause].flatMap(
      (part, i) => (wanted[clause][i] && failure.editor.replaceExpression(part, wanted[clause][i])) ?? [],
    ),
  );
  return [...(refilter(failure, ref) ?? []), ...swapped];
}
