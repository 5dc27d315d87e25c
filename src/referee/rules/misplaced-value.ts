import { findNamed, targetName } from "../../core/names.js";
import { mentions } from "../../core/words.js";
import type { Comparison, LiteralUse } from "../../sql/analyse.js";
import type { Edit } from "../../sql/edit.js";
import { showLiteral } from "../../sql/quote.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { declaresJoin, familyOf, joinedTo, sameColumn } from "../columns.js";
import { firstConstants } from "../constants.js";
import { addFilters } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { wordsShared } from "../phrases.js";
import { plainText } from "../probes.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";
import { findHome } from "../value-homes.js";

const EXAMPLES = 3;

/** The agent looked for a value in a column that does not have it, and another column does. */
export const misplacedValue: Rule = {
  id: "misplaced-value",
  async find(failure) {
    const suspects: Suspect[] = [];
    const tests = failure.agent.comparisons.filter(
      ({ test, use }) => test !== "range" && familyOf(failure, use) === "text",
    );
    for (const [comparison, literal] of firstConstants(tests)) {
      const home = /\p{L}/u.test(literal.value) && (await homeOf(failure, comparison, literal));
      const suspect = home && (await misplaced(failure, comparison, literal, home));
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

type Home = ColumnRef & { readonly edit: Edit | undefined };

async function homeOf(failure: Case, own: Comparison, literal: LiteralUse): Promise<Home | undefined> {
  const { agent, expected, catalog, editor, probes } = failure;
  const { use } = own;
  const same = ({ value }: LiteralUse): boolean => plainText(value) === plainText(literal.value);
  const tests = expected?.comparisons.filter(({ literals }) => literals.some(same)) ?? [];
  const [wanted] = tests;
  if (expected && (!wanted || tests.some((test) => sameColumn(test.use, use) || declaresJoin(catalog, test.use, use))))
    return undefined;
  const text = literal.value.replace(/^%|%$/g, "");
  // A withheld column is not searched, which says nothing of what it holds.
  if (
    failure.privacy.withholds(use.table, use.column) ||
    (await probes.holding(use.table, [use.column], text)).length > 0
  )
    return undefined;
  if (!wanted) {
    const found = own.test === "like" ? undefined : await findHome(failure, use, text);
    return found && { ...found, edit: editor.replaceColumn([use], found.column, found.table) };
  }
  // Where the agent's own table has the same values under a key, that column is the smaller change.
  const home = joinedTo(agent, wanted.use).find(({ table }) => table === use.table) ?? wanted.use;
  const stored = wanted.literals.find(same) ?? literal;
  const swap = editor.replaceColumn([use], home.column, home.table);
  const filters = expected?.filters.filter(({ node }) => node === wanted.node) ?? [];
  const edit =
    swap.length > 0 ? [...swap, ...editor.replaceLiteral(literal, stored)] : addFilters(failure, filters, [text]);
  return { table: home.table, column: home.column, edit };
}

async function misplaced(
  failure: Case,
  { use }: Comparison,
  literal: LiteralUse,
  home: Home,
): Promise<Suspect | undefined> {
  const { catalog, question, probes, checkable, expected } = failure;
  const target = { table: home.table, column: home.column };
  const stored = familyOf(failure, target) && (await probes.values(target));
  if (!stored) return undefined;
  const [name, other] = [targetName(target), home.table === use.table ? use.column : targetName(use)];
  const examples = stored.values.filter(({ value }) => /\p{L}/u.test(value)).slice(0, EXAMPLES);
  const named = wordsShared(question, [home.column, home.table], [use.column, use.table]).length > 0;
  // A declared key leads to the other table, where the value's column is plain to see.
  const keyed = findNamed(catalog.tables, use.table)?.foreignKeys.some(
    ({ columns, table }) => columns.includes(use.column) && table === home.table,
  );
  const tells = (text: string): boolean =>
    mentions(text, use.column) || [literal, ...examples].some(({ value }) => mentions(text, value));
  return {
    target,
    finding: { kind: "holds", examples, notIn: other },
    lack: `nothing in the catalog says which values ${name} holds`,
    evidence: [
      `The agent looked for ${showLiteral(literal)} in ${targetName(use)}, where no row has it. It is in ${name}.`,
    ],
    experiment: experiment(home.edit, `${name} for ${targetName(use)}`),
    evident: expected ? home.table === use.table : !checkable,
    statedIn: named || keyed ? home.column : passagesAbout(catalog, target).find(tells),
  };
}
