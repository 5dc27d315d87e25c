import { findNamed, sameName, tablePath, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { mentions } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import type { Edit } from "../../sql/edit.js";
import type { ColumnRef, ColumnUse } from "../../sql/resolve.js";
import { declaresJoin, familyOf, identifies, isNamedFor, joinedTo, reads, sameColumn, usesOf } from "../columns.js";
import { addFilters } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** With no expected query, a join is only suggested if this share of the rows finds a partner. */
const NEARLY_ALL = 0.9;

type Join = readonly [child: ColumnRef, parent: ColumnRef];

/** The answer needs a join that no key declares and no name suggests, and the agent guessed another or found none. */
export const undeclaredJoin: Rule = {
  id: "undeclared-join",
  async find(failure) {
    const { agent, expected, catalog } = failure;
    const undeclared = ({ joins }: Analysis): Join[] =>
      joins.filter(
        ([a, b]) => a.table !== b.table && familyOf(failure, a) && familyOf(failure, b) && !declaresJoin(catalog, a, b),
      );
    const suspects: (Suspect | undefined)[] = [];
    if (expected) {
      for (const [a, b] of undeclared(expected).filter(
        ([x, y]) => !joinedTo(agent, x).some((use) => sameColumn(use, y)),
      ))
        suspects.push(await missedJoin(failure, await childFirst(failure, a, b)));
    } else {
      for (const join of undeclared(agent)) suspects.push(await betterJoin(failure, join));
    }
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

async function childFirst({ schema, probes }: Case, a: ColumnRef, b: ColumnRef): Promise<Join> {
  const isPrimary = ({ table, column }: ColumnRef): boolean => findNamed(schema, table)?.primaryKey.join() === column;
  if (isPrimary(a) !== isPrimary(b)) return isPrimary(b) ? [a, b] : [b, a];
  const counts = await probes.repeats(b);
  return counts?.rows === counts?.distinct ? [a, b] : [b, a];
}

/** The agent's join finds no row, and one side fits the other table's primary key. */
async function betterJoin(failure: Case, [a, b]: Join): Promise<Suspect | undefined> {
  const { schema, probes } = failure;
  if (((await probes.overlap(a, b))?.matching ?? 0) > 0) return undefined;
  for (const [child, { table }] of [
    [a, b],
    [b, a],
  ] as const) {
    const [column, more] = findNamed(schema, table)?.primaryKey ?? [];
    const fit = column && !more ? await probes.overlap(child, { table, column }) : undefined;
    if (column && fit && fit.matching > 0 && fit.matching >= fit.rows * NEARLY_ALL)
      return missedJoin(failure, [child, { table, column }]);
  }
  return undefined;
}

async function missedJoin(failure: Case, [child, parent]: Join): Promise<Suspect | undefined> {
  const { agent, expected, catalog, editor, probes, parser } = failure;
  const [from, to] = [targetName(child), targetName(parent)];
  const bare = ({ table }: ColumnRef): string => tablePath(table).at(-1) ?? table;
  const guess = agent.joins
    .map(([a, b]): readonly [ColumnUse, ColumnUse] => (a.table === child.table ? [a, b] : [b, a]))
    .find(
      ([a, b]) =>
        a.table === child.table &&
        b.table === parent.table &&
        !(expected && joinedTo(expected, a).some((use) => sameColumn(use, b))),
    );
  const doubt = failure.assumptions.find(
    (text) => [bare(child), bare(parent), "join"].filter((word) => mentions(text, word)).length > 1,
  );
  const obvious =
    sameName(child.column, parent.column) || (identifies(parent) && isNamedFor(parent.table, identifies(child)));
  const unjoined = !reads(agent, parent.table) && usesOf(agent, child).length > 0;
  if (!guess && !doubt && (obvious || !unjoined)) return undefined;

  const fit = await probes.overlap(child, parent);
  if (!fit?.matching) return undefined;
  const guessFit = guess && ((await probes.overlap(...guess))?.matching ?? 0);
  const edit = guess
    ? [...editor.replaceColumn([guess[0]], child.column), ...editor.replaceColumn([guess[1]], parent.column)]
    : reachAcross(failure, [child, parent]);
  const condition = [child, parent].map(({ table, column }) => parser.quote.column(table, column)).join(" = ");
  const tells = (ref: ColumnRef, other: ColumnRef): string | undefined =>
    passagesAbout(catalog, ref).find((text) => mentions(text, bare(other)) && mentions(text, other.column));
  return {
    target: { table: child.table, column: child.column },
    finding: { kind: "join", to, condition },
    lack: `nothing in the catalog says that ${from} refers to ${to}`,
    evidence: [
      guess
        ? `The agent joined ${targetName(guess[0])} to ${targetName(guess[1])}${guessFit === 0 ? ", which matches no row" : ""}.`
        : `The agent did not join ${child.table} to ${parent.table}.`,
      `${to} has the value of ${from} in ${fit.matching.toLocaleString("en-US")} of ${count(fit.rows, "row")}.`,
    ],
    experiment: experiment(edit, `the join ${condition}`),
    evident: guessFit === 0 || doubt !== undefined,
    statedIn: obvious && !doubt ? child.column : (tells(child, parent) ?? tells(parent, child)),
  };
}

/** With no join to change: the expected filters on the far table, or its column in place of the key. */
function reachAcross(failure: Case, [child, parent]: Join): Edit | undefined {
  const { agent, expected, editor, parser } = failure;
  const far = [child, parent].find(({ table }) => !reads(agent, table))?.table;
  const filters =
    expected?.filters.filter(
      ({ uses, hasSubquery }) => !hasSubquery && uses.length > 0 && uses.every(({ table }) => table === far),
    ) ?? [];
  if (filters.length > 0) return addFilters(failure, filters, []);
  const shown = expected?.outputs.flatMap(({ uses }) => uses).find(({ table }) => table === parent.table);
  if (!shown) return undefined;
  const { column, table } = parser.quote;
  const lookUp = `SELECT ${column(shown.table, shown.column)} FROM ${table(parent.table)} WHERE ${column(parent.table, parent.column)}`;
  const keys = usesOf(agent, child).filter(({ clause }) => clause === "select");
  const qualified = (use: ColumnUse): Edit =>
    editor.wrapColumn(
      [use],
      () => `${lookUp} = ${parser.quote.name(use.source.alias)}.${parser.quote.name(use.column)}`,
    );
  return keys.flatMap(qualified);
}
