import { unique } from "../../core/collections.js";
import { sameName, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { mentions, stems, words } from "../../core/words.js";
import type { Analysis } from "../../sql/analyse.js";
import { showLiteral } from "../../sql/quote.js";
import type { ColumnRef, ColumnUse } from "../../sql/resolve.js";
import { isFormula } from "../../sql/shapes.js";
import { familyOf, isKeyColumn, sameColumn, usesOf } from "../columns.js";
import { isUndescribed, passagesAbout, warningOn } from "../passages.js";
import { isCryptic, isOpaque, namingPhrase, wordsShared } from "../phrases.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

/** Names that differ by such a pair tell their columns apart. */
const OPPOSITES: readonly (readonly RegExp[])[] = [
  [
    /^(source|src|origin|from|departure|start|begin|opened)$/,
    /^(dest(ination)?|dst|target|to|arrival|end|finish|closed)$/,
  ],
  [/^(ship|shipped|sent|dispatch|dispatched)$/, /^(delivery|delivered|arrival|arrived|received)$/],
  [/^(min|minimum|lowest|low|first)$/, /^(max|maximum|highest|high|last)$/],
  [/^(winner|home|buyer|sender)$/, /^(loser|away|seller|receiver|recipient)$/],
];

/** The agent took one column for another, could not tell what a column is, or said that it was unsure of one. */
export const missingColumnDescription: Rule = {
  id: "missing-column-description",
  async find(failure) {
    const { agent, expected } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure);
    const suspects: Suspect[] = [];
    for (const right of onlyIn(failure, expected, agent)) {
      const taken = onlyIn(failure, agent, expected).filter(
        (use) => use.clause === right.clause && alike(failure, use, right) && !echoes(agent, use),
      );
      for (const wrong of taken.slice(0, 2)) suspects.push(await lookAlike(failure, right, wrong));
      if (taken.length === 0) suspects.push(...(await undecoded(failure, expected, right)));
    }
    return suspects;
  },
};

/** The columns that one query uses in a clause where the other does not. */
function onlyIn(failure: Case, query: Analysis, other: Analysis): ColumnUse[] {
  const uses = query.uses.filter(
    (use) => familyOf(failure, use) && !other.uses.some((twin) => sameColumn(twin, use) && twin.clause === use.clause),
  );
  return unique(uses, (use) => `${targetName(use)} ${use.clause}`);
}

/** A result column that only repeats the value that the query asked for is a slip, whatever the catalog says. */
function echoes({ comparisons }: Analysis, use: ColumnUse): boolean {
  return (
    use.clause === "select" &&
    comparisons.some((own) => own.test === "is" && own.use.source === use.source && sameColumn(own.use, use))
  );
}

function alike(failure: Case, a: ColumnRef, b: ColumnRef): boolean {
  const family = familyOf(failure, a);
  if (sameColumn(a, b) || family !== familyOf(failure, b)) return false;
  if (a.table !== b.table) {
    // Every table has its own name and id, and a question that names the table has said which one.
    const generic =
      /^(id|name|title|description)$/i.test(a.column) || isKeyColumn(failure, a) || isKeyColumn(failure, b);
    return sameName(a.column, b.column) && !generic && wordsShared(failure.question, [b.table]).length === 0;
  }
  if (warningOn(failure.catalog, a)) return true;
  if (
    OPPOSITES.some((pair) =>
      pair.every((side) => [a, b].some(({ column }) => words(column).some((word) => side.test(word)))),
    )
  )
    return false;
  const own = stems(a.column).filter((word) => word !== "id" && !stems(a.table).includes(word));
  const related = own.some((x) =>
    stems(b.column).some((y) => x === y || (Math.min(x.length, y.length) > 3 && (x.includes(y) || y.includes(x)))),
  );
  const misled =
    family === "text" && wordsShared(failure.question, [a.column]).length > 0 && /name|title|label/i.test(b.column);
  return related || misled || family === "time" || isOpaque(b.column);
}

async function lookAlike(failure: Case, right: ColumnUse, wrong: ColumnUse): Promise<Suspect> {
  const { question, catalog, parser, agent, expected } = failure;
  const [a, b] = [right, wrong].map(({ table, column }) => parser.quote.column(table, column));
  const oneTable = right.table === wrong.table;
  const [rightName, wrongName] = oneTable ? [right.column, wrong.column] : [targetName(right), targetName(wrong)];
  const share = oneTable && (await failure.probes.share(right.table, `${a} = ${b} OR (${a} IS NULL AND ${b} IS NULL)`));
  const shared = wordsShared(question, [wrong.column], [wrong.table]).join(" ");
  const phrase = shared || (namingPhrase(failure.phrases)?.whole ?? null);
  const named = wordsShared(question, [right.column], [wrong.column, right.table]).length > 0;
  const tells = (text: string): boolean => mentions(text, wrong.column) || phrase === null || mentions(text, phrase);
  // Where the expected query also reads the other column, only this clause is changed.
  const alsoRight = expected?.uses.some((use) => sameColumn(use, wrong));
  const uses = agent.uses.filter((use) => sameColumn(use, wrong) && (!alsoRight || use.clause === wrong.clause));
  return {
    target: { table: right.table, column: right.column },
    finding: { kind: "purpose", phrase, insteadOf: wrongName, observed: await observe(failure, right) },
    lack: `nothing in the catalog tells ${targetName(right)} from ${wrongName}`,
    evidence: [
      `The agent read ${targetName(wrong)} where the answer needs ${rightName}.`,
      ...(share
        ? [`The two differ in ${(share.rows - share.matching).toLocaleString("en-US")} of ${count(share.rows, "row")}.`]
        : []),
    ],
    experiment: experiment(
      failure.editor.replaceColumn(uses, right.column, right.table),
      `${rightName} for ${wrongName}`,
    ),
    evident: isCryptic(right.column) && usesOf(agent, right).length === 0,
    statedIn: named ? right.column : (warningOn(catalog, wrong) ?? passagesAbout(catalog, right).find(tells)),
  };
}

/** The answer is in a column whose name says nothing, and the agent did not find it. */
async function undecoded(failure: Case, expected: Analysis, right: ColumnUse): Promise<Suspect[]> {
  const { agent, catalog, question } = failure;
  const phrase = namingPhrase(failure.phrases)?.whole ?? null;
  const place = expected.outputs.findIndex((output) => output.uses.includes(right) && !isFormula(output));
  const [own, borrowed] = [agent.outputs[place], expected.outputs[place]];
  const unreadable = isOpaque(right.column) && wordsShared(question, [right.column], [right.table]).length === 0;
  const cryptic = isCryptic(right.column) && !isKeyColumn(failure, right);
  if (!unreadable || !(cryptic || (phrase && own && borrowed)) || usesOf(agent, right).length > 0) return [];
  // A name that the agent made up for it is the place where it belongs.
  const invented = agent.uses.filter((use) => use.table === right.table && !familyOf(failure, use));
  const edit =
    unique(invented, targetName).length === 1
      ? failure.editor.replaceColumn(invented, right.column)
      : own && borrowed && failure.editor.replaceExpression(own, borrowed);
  const name = targetName(right);
  return [
    {
      target: { table: right.table, column: right.column },
      finding: { kind: "purpose", phrase, insteadOf: null, observed: await observe(failure, right) },
      lack: `nothing in the catalog says what ${name} is`,
      evidence: [`The answer needs ${name}${phrase ? ` for "${phrase}"` : ""}, and the agent did not read it.`],
      experiment: experiment(edit, `${name} read`),
      evident: cryptic,
      statedIn: passagesAbout(catalog, right)[0],
    },
  ];
}

async function doubted(failure: Case): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const use of unique(failure.agent.uses, targetName)) {
    const doubt = failure.assumptions.find((text) => text.split(/[^\p{L}\p{N}_]+/u).includes(use.column));
    if (!doubt || !familyOf(failure, use) || !isUndescribed(failure.catalog, use)) continue;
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
