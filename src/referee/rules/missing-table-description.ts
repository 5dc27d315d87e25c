import type { Table } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { mentions, stems } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import { isFormula } from "../../sql/shapes.js";
import { isUndescribed, passagesAbout, warningOn } from "../passages.js";
import { isOpaque, namingPhrase, wordsShared } from "../phrases.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** The agent took one table for another, could not find a table by its name, or said that it was unsure of one. */
export const missingTableDescription: Rule = {
  id: "missing-table-description",
  async find(failure) {
    const { agent, expected, question } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const suspects: Suspect[] = [];
    for (const right of onlyIn(failure, expected, agent)) {
      const taken = onlyIn(failure, agent, expected);
      const twin = taken.find((table) => alike(table, right));
      const unfindable =
        right.name === expected.tables[0]?.table &&
        wordsShared(question, [right.name]).length === 0 &&
        failure.phrases.length > (expected.outputs.some(isFormula) ? 1 : 0) &&
        (isOpaque(right.name) || agent.tables.length === 0);
      if (twin || unfindable) suspects.push(await mistaken(failure, right, twin ?? taken[0], twin !== undefined));
    }
    return suspects;
  },
};

function onlyIn({ catalog, schema }: Case, query: Analysis, other: Analysis): Table[] {
  return unique(query.tables.map(({ table }) => table))
    .filter((name) => findNamed(schema, name) && !other.tables.some(({ table }) => table === name))
    .flatMap((name) => findNamed(catalog.tables, name) ?? []);
}

/** Much the same columns, or a word in common and some columns. */
function alike(a: Table, b: Table): boolean {
  const shared = a.columns.filter(({ name }) => findNamed(b.columns, name)).length;
  const part = shared / Math.max(a.columns.length, b.columns.length);
  return shared > 1 && (part >= 0.75 || (part >= 0.4 && stems(a.name).some((word) => stems(b.name).includes(word))));
}

async function mistaken(failure: Case, right: Table, wrong: Table | undefined, twins: boolean): Promise<Suspect> {
  const { question, catalog, agent, editor, probes } = failure;
  const target = { table: right.name, column: null };
  const shared = twins && wrong ? wordsShared(question, [wrong.name]).join(" ") : "";
  const phrase = shared || (namingPhrase(failure.phrases)?.text ?? null);
  const sizes: string[] = [];
  for (const table of twins && wrong ? [right, wrong] : [right]) {
    const share = await probes.share(table.name);
    if (share) sizes.push(`${table.name} has ${count(share.rows, "row")}`);
  }
  const edit = agent.tables
    .filter(({ table }) => table === wrong?.name)
    .flatMap((source) => editor.replaceTable(source, right.name));
  const warned = wrong && warningOn(catalog, { table: wrong.name, column: null });
  const named = wordsShared(question, [right.name], [wrong?.name ?? ""]).length > 0;
  const tells = (text: string): boolean =>
    phrase === null || mentions(text, phrase) || mentions(text, wrong?.name ?? "");
  return {
    target,
    finding: { kind: "purpose", phrase, insteadOf: twins ? (wrong?.name ?? null) : null, observed: grain(right) },
    lack: `nothing in the catalog says what ${right.name} is for`,
    evidence: [
      `The answer is in ${right.name}, and the agent read ${wrong?.name ?? "no such table"}.`,
      ...(sizes.length > 0 ? [`${list(sizes)}.`] : []),
    ],
    experiment: experiment(edit, `${right.name} for ${wrong?.name}`),
    evident: !twins,
    statedIn: named ? right.name : (warned ?? passagesAbout(catalog, target).find(tells)),
  };
}

function doubted({ agent, catalog, assumptions }: Case): Suspect[] {
  return unique(agent.tables.map(({ table }) => table)).flatMap((name) => {
    const table = findNamed(catalog.tables, name);
    const doubt = assumptions.find((text) => mentions(text, `${name} table`) || mentions(text, `table ${name}`));
    const target = { table: name, column: null };
    if (!table || !doubt || !isUndescribed(catalog, target)) return [];
    return {
      target,
      finding: { kind: "purpose", phrase: null, insteadOf: null, observed: grain(table) },
      lack: `${name} has no description`,
      evidence: [`The agent was unsure of ${name}: "${doubt}"`],
      evident: true,
    };
  });
}

function grain({ primaryKey }: Table): string | null {
  return primaryKey.some((column) => column.toLowerCase() !== "id") ? `One row per ${list(primaryKey)}.` : null;
}
