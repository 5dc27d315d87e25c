import { findTarget } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { findNamed, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { type TypeFamily, typeFamily } from "../../core/schema.js";
import { mentions, stems } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import { showLiteral } from "../../sql/quote.js";
import type { ColumnRef, ColumnUse } from "../../sql/resolve.js";
import { isFormula } from "../../sql/shapes.js";
import { sameColumn } from "../missing-filters.js";
import { isUndescribed, passagesAbout } from "../passages.js";
import { isOpaque, namingPhrase, wordsShared } from "../phrases.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** The agent took one column for another, could not tell what a column is, or said that it was unsure of one. */
export const missingColumnDescription: Rule = {
  id: "missing-column-description",
  async find(failure) {
    const { agent, expected } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const suspects: Suspect[] = [];
    for (const right of onlyIn(failure, expected, agent)) {
      const taken = onlyIn(failure, agent, expected).filter(
        (use) => use.clause === right.clause && alike(failure, use, right),
      );
      for (const wrong of taken.slice(0, 2)) suspects.push(await lookAlike(failure, right, wrong));
      if (taken.length === 0) suspects.push(...(await undecoded(failure, expected, right)));
    }
    return suspects;
  },
};

function familyOf({ schema }: Case, { table, column }: ColumnRef): TypeFamily | undefined {
  const found = findNamed(findNamed(schema, table)?.columns ?? [], column);
  return found && typeFamily(found.type);
}

/** The columns that one query uses in a clause where the other does not. */
function onlyIn(failure: Case, query: Analysis, other: Analysis): ColumnUse[] {
  const uses = query.uses.filter(
    (use) =>
      familyOf(failure, use) &&
      findTarget(failure.catalog, use) &&
      !other.uses.some((twin) => sameColumn(twin, use) && twin.clause === use.clause),
  );
  return unique(uses, (use) => `${targetName(use)} ${use.clause}`);
}

function alike(failure: Case, a: ColumnRef, b: ColumnRef): boolean {
  const family = familyOf(failure, a);
  if (a.table !== b.table || a.column === b.column || family !== familyOf(failure, b)) return false;
  const own = stems(a.column).filter((word) => word !== "id" && !stems(a.table).includes(word));
  const related = own.some((x) =>
    stems(b.column).some((y) => x === y || (Math.min(x.length, y.length) > 3 && (x.includes(y) || y.includes(x)))),
  );
  return related || family === "time" || isOpaque(b.column);
}

async function lookAlike(failure: Case, right: ColumnUse, wrong: ColumnUse): Promise<Suspect> {
  const { question, catalog, parser, agent, expected } = failure;
  const [a, b] = [right, wrong].map(({ table, column }) => parser.quote.column(table, column));
  const share = await failure.probes.share(right.table, `${a} = ${b} OR (${a} IS NULL AND ${b} IS NULL)`);
  const shared = wordsShared(question, [wrong.column], [wrong.table]).join(" ");
  const phrase = shared || (namingPhrase(failure.phrases)?.whole ?? null);
  const named = wordsShared(question, [right.column], [wrong.column, right.table]).length > 0;
  const tells = (text: string): boolean => mentions(text, wrong.column) || phrase === null || mentions(text, phrase);
  // Where the expected query also reads the other column, only this clause is changed.
  const alsoRight = expected?.uses.some((use) => sameColumn(use, wrong));
  const uses = agent.uses.filter((use) => sameColumn(use, wrong) && (!alsoRight || use.clause === wrong.clause));
  return {
    target: { table: right.table, column: right.column },
    finding: { kind: "purpose", phrase, insteadOf: wrong.column, observed: await observe(failure, right) },
    lack: `nothing in the catalog tells ${targetName(right)} from ${wrong.column}`,
    evidence: [
      `The agent read ${targetName(wrong)} where the answer needs ${right.column}.`,
      ...(share
        ? [`The two differ in ${(share.rows - share.matching).toLocaleString("en-US")} of ${count(share.rows, "row")}.`]
        : []),
    ],
    experiment: experiment(failure.editor.replaceColumn(uses, right.column), `${right.column} for ${wrong.column}`),
    evident: false,
    statedIn: named
      ? right.column
      : isUndescribed(catalog, right)
        ? undefined
        : passagesAbout(catalog, right).find(tells),
  };
}

/** The answer is in a column whose name says nothing, and the agent did not find it. */
async function undecoded(failure: Case, expected: Analysis, right: ColumnUse): Promise<Suspect[]> {
  const { agent, catalog, question } = failure;
  const phrase = namingPhrase(failure.phrases)?.whole;
  const place = expected.outputs.findIndex((output) => output.uses.includes(right) && !isFormula(output));
  const [own, borrowed] = [agent.outputs[place], expected.outputs[place]];
  const unreadable = isOpaque(right.column) && wordsShared(question, [right.column], [right.table]).length === 0;
  if (!phrase || !own || !borrowed || !unreadable || agent.uses.some((use) => sameColumn(use, right))) return [];
  const name = targetName(right);
  return [
    {
      target: { table: right.table, column: right.column },
      finding: { kind: "purpose", phrase, insteadOf: null, observed: await observe(failure, right) },
      lack: `nothing in the catalog says what ${name} is`,
      evidence: [`The question asks for "${phrase}", which is in ${name}. The agent did not read it.`],
      experiment: experiment(failure.editor.replaceExpression(own, borrowed), `${name} in the result`),
      evident: false,
      statedIn: isUndescribed(catalog, right) ? undefined : passagesAbout(catalog, right)[0],
    },
  ];
}

async function doubted(failure: Case): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const use of unique(failure.agent.uses, targetName)) {
    const doubt = failure.assumptions.find((text) => text.split(/[^\p{L}\p{N}_]+/u).includes(use.column));
    if (!doubt || !familyOf(failure, use) || !findTarget(failure.catalog, use) || !isUndescribed(failure.catalog, use))
      continue;
    suspects.push({
      target: { table: use.table, column: use.column },
      finding: { kind: "purpose", phrase: null, insteadOf: null, observed: await observe(failure, use) },
      lack: `${targetName(use)} has no description`,
      evidence: [`The agent was unsure of ${targetName(use)}: "${doubt}"`],
      evident: true,
    });
  }
  return suspects;
}

async function observe(failure: Case, ref: ColumnRef): Promise<string | null> {
  if (familyOf(failure, ref) !== "text") {
    const range = await failure.probes.range(ref);
    return range ? `${targetName(ref)} runs from ${range[0]} to ${range[1]}.` : null;
  }
  const examples = (await failure.probes.values(ref))?.values.slice(0, 3) ?? [];
  return examples.length > 0
    ? `${targetName(ref)} holds values such as ${examples.map(showLiteral).join(", ")}.`
    : null;
}
