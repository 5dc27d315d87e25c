import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { Analysis } from "../../sql/analyse.js";
import { type Literal, showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { nulledValues, testedForNull } from "../../sql/shapes.js";
import { familyOf, joinedTo, sameColumn, usesOf } from "../columns.js";
import { addFilters, inQuestion } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

const USUAL =
  /^(0|0\.0+|-1|-?9{3,}|[-?.\s]*|n\/?a|none|null|nan|unknown|missing|1900-01-01|1970-01-01|9999-12-31|0000-00-00)$/i;
const STATED =
  /\b(missing|unknown|not (known|recorded|given|measured|set|available)|none|no (value|data)|placeholder|stands? (in )?for)\b/i;

/** A value such as 0 or 'N/A' stands for "missing". The agent counted it as real, or looked for NULL alone. */
export const undocumentedNullMarker: Rule = {
  id: "undocumented-null-marker",
  async find(failure) {
    const { agent, expected } = failure;
    const suspects: (Suspect | undefined)[] = [];
    for (const ref of expected ? unique(agent.uses, targetName) : []) {
      if (expected && familyOf(failure, ref)) suspects.push(await marked(failure, expected, ref));
    }
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

async function marked(failure: Case, expected: Analysis, ref: ColumnRef): Promise<Suspect | undefined> {
  const { agent, catalog, editor, parser, probes, question } = failure;
  const isOwn = (use: ColumnRef): boolean => sameColumn(use, ref);
  const soughtNull = testedForNull(agent).some(isOwn);
  const tested = agent.comparisons.filter(({ use }) => isOwn(use)).flatMap(({ literals }) => literals);
  const isNew = (literal: Literal): boolean =>
    !inQuestion(question, literal) && !tested.some(({ value }) => value === literal.value);
  // A lookup table's row for "none" has an id like any other, so any value will do where the agent looked for NULL.
  const test = expected.comparisons.find(
    ({ use, test: kind, literals: [literal, more] }) =>
      literal &&
      !more &&
      isNew(literal) &&
      (isOwn(use) || (soughtNull && joinedTo(expected, ref).some((key) => sameColumn(key, use)))) &&
      (USUAL.test(literal.value)
        ? kind !== "is" || soughtNull
        : soughtNull && kind !== "range" && /id$/i.test(use.column)),
  );
  const found =
    test?.literals[0] ?? nulledValues(expected).find(({ use, literal }) => isOwn(use) && isNew(literal))?.literal;
  const measured =
    usesOf(agent, ref).some(({ clause }) => clause === "select" || clause === "order") || tested.length > 0;
  if (!found || !(soughtNull || measured)) return undefined;
  // `> 0` also leaves out a marker below zero.
  const [lowest = ""] = (test?.test === "range" && (await probes.range(ref))) || [];
  const marker = { type: found.type, value: Number(lowest) < 0 && USUAL.test(lowest) ? lowest : found.value };
  const [name, sql] = [targetName(ref), parser.quote.literal(marker)];
  const share = await probes.share(ref.table, `${parser.quote.column(ref.table, ref.column)} = ${sql}`);
  if (!share?.matching) return undefined;

  const filters = soughtNull ? [] : expected.filters.filter(({ node }) => node === test?.node);
  const edit =
    filters.length > 0
      ? addFilters(failure, filters, [])
      : editor.wrapColumn(usesOf(agent, ref), (column) => `NULLIF(${column}, ${sql})`);
  return {
    target: { table: ref.table, column: ref.column },
    finding: { kind: "null-marker", marker },
    lack: `nothing says that ${showLiteral(marker)} in ${name} stands for a missing value`,
    evidence: [
      `${name} is ${showLiteral(marker)} in ${share.matching.toLocaleString("en-US")} of ${count(share.rows, "row")}.`,
      `The answer takes that for missing, and the agent ${soughtNull ? "looked for NULL alone" : "took it for a real value"}.`,
    ],
    experiment: experiment(edit, `${showLiteral(marker)} taken for missing`),
    evident: soughtNull,
    statedIn: passagesAbout(catalog, ref).find(
      (text) => STATED.test(text) && (text.includes(marker.value) || /\bzero/i.test(text)),
    ),
  };
}
