import { findNamed, tablePath } from "../../core/names.js";
import { contentStems } from "../../core/words.js";
import { reads } from "../columns.js";
import { namingPhrase } from "../phrases.js";
import { experiment, type Rule, type Suspect } from "../rule.js";

/** The table with the answer never reached the agent, because nothing in its entry has the question's words. */
export const unfindableTable: Rule = {
  id: "unfindable-table",
  find({ agent, expected, catalog, context, phrases, editor }) {
    if (!expected || context === null) return [];
    const seen = new Set(context.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
    const isSeen = (name: string): boolean =>
      name
        .toLowerCase()
        .match(/[\p{L}\p{N}_]+/gu)
        ?.every((word) => seen.has(word)) ?? true;
    const needed = new Set([
      expected.tables[0]?.table,
      ...expected.outputs.flatMap(({ uses }) => uses.map(({ table }) => table)),
    ]);
    return [...needed].flatMap((name): Suspect[] => {
      const table = findNamed(catalog.tables, name ?? "");
      if (!name || !table || reads(agent, name) || isSeen(tablePath(name).at(-1) ?? name)) return [];
      const phrase = namingPhrase(phrases)?.text;
      const written = contentStems([table.description, ...table.terms].join(" "));
      const findable = !phrase || contentStems(phrase).some((word) => written.includes(word));
      const [taken] = agent.tables.filter((source) => !reads(expected, source.table));
      return [
        {
          target: { table: name, column: null },
          finding: { kind: "purpose", phrase: phrase ?? null, insteadOf: null, observed: null },
          lack: `nothing in the catalog leads from "${phrase}" to ${name}`,
          evidence: [
            `The answer is in ${name}, which was not in the agent's context. The question calls it "${phrase}".`,
          ],
          experiment: experiment(taken && editor.replaceTable(taken, name), `${name} for ${taken?.table}`),
          evident: true,
          statedIn: findable ? name : undefined,
        },
      ];
    });
  },
};
