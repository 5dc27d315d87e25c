import { hasName } from "../../claims/text.js";
import { findNamed } from "../../core/names.js";
import { contentStems } from "../../core/words.js";
import { bareName, columnsOf } from "../../sql/atoms/term.js";
import { reads } from "../case.js";
import { phraseFor } from "../evidence/purposes.js";
import { withTable } from "../experiments/repairs.js";
import { type Rule, repair, type Suspect } from "../rule.js";

/** The table with the answer never reached the agent, because nothing in its entry has the question's words. */
export const unfindableTable: Rule = {
  id: "unfindable-table",
  find(failure) {
    const { agent, expected, catalog, context } = failure;
    if (!expected || context === null) return [];
    const shown = expected.outputs.flatMap(({ term }) => columnsOf(term).map(({ table }) => table));
    return [...new Set([expected.tables[0]?.table, ...shown])].flatMap((name): Suspect[] => {
      const table = findNamed(catalog.tables, name ?? "");
      if (!name || !table || reads(agent, name) || hasName(context, bareName(name))) return [];
      const phrase = phraseFor(failure, "", [], "open");
      const written = contentStems([table.description, ...table.terms].join(" "));
      const isFindable = !phrase || contentStems(phrase).some((word) => written.includes(word));
      const taken = agent.tables.find((source) => !reads(expected, source.table))?.table;
      return [
        {
          finding: { kind: "purpose", table: name, column: null, phrases: phrase ? [phrase] : [], insteadOf: null },
          evidence: [
            `The answer is in ${name}, which was not in the agent's context. The question calls it "${phrase}".`,
          ],
          basis: "hint",
          repair: repair(taken === undefined ? undefined : withTable(failure, taken, name), `${name} for ${taken}`),
          statedIn: isFindable ? name : undefined,
        },
      ];
    });
  },
};
