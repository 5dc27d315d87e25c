import { type Join, pairKey } from "../../sql/atoms/joins.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { columnsOf, sameColumn } from "../../sql/atoms/term.js";
import { equates } from "../evidence/keys.js";
import { undeclaredJoin } from "../rules/undeclared-join.js";
import { agentIn, before, type Discovery, type Passed, shows } from "./looks.js";

/** The agent tried other joins of two tables, read their keys, or tested the right join by itself. */
export async function soughtJoins(pass: Passed): Promise<Discovery[]> {
  const found: Discovery[] = [];
  for (const join of pass.expected.joins) {
    const tables = join.sources.map(({ table }) => table);
    const keys = join.pairs.flatMap(({ columns }) => columns);
    const joinIn = ({ joins }: Reading): Join | undefined =>
      joins.find(({ sources }) => tables.every((table) => sources.some((source) => source.table === table)));
    const isTest = ({ tables: read, outputs, conditions }: Reading): boolean =>
      read.every(({ table }) => tables.includes(table)) &&
      [...outputs.flatMap(({ term }) => columnsOf(term)), ...conditions.flatMap(({ columns }) => columns)].every(
        (column) => keys.some((key) => sameColumn(key, column)),
      );
    const isRehearsal = (query: Reading): boolean =>
      pairsOf(joinIn(query)) === pairsOf(join) && (!isTest(query) || isTest(pass.expected));
    const looks = before(pass.looks, isRehearsal).filter(
      ({ query }) => joinIn(query) ?? (isTest(query) && keys.some((key) => shows(query, key))),
    );
    // A join may give the right rows by chance, so the suite's own query has to have it too.
    const { reference } = pass;
    const isShared =
      !reference ||
      join.pairs.every(
        (pair) =>
          equates(reference, pair) || reference.joins.some(({ pairs }) => pairs.map(pairKey).includes(pairKey(pair))),
      );
    if (looks.length === 0 || !isShared) continue;
    // The rule is shown an agent that reads both tables and does not know how they join.
    const agent = { ...pass.expected, joins: [] };
    for (const suspect of await undeclaredJoin.find({ ...pass, agent, expected: { ...agent, joins: [join] } }, [])) {
      const [, ...fit] = suspect.evidence;
      const said = `${agentIn(looks)} looked for the way from ${tables.join(" to ")}.`;
      if (fit.length > 0) found.push({ ...suspect, evidence: [said, ...fit], rule: undeclaredJoin.id, looks });
    }
  }
  return found;
}

function pairsOf(join: Join | undefined): string | undefined {
  return join?.pairs.map(pairKey).sort().join();
}
