import { isUndescribed, passagesAbout, warningOn } from "../../claims/passages.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { mentions } from "../../core/words.js";
import type { Use } from "../../sql/atoms/gather.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type ColumnRef, columnsOf, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, isClaimed, isKeyColumn, refOf, uses } from "../case.js";
import { areAlikeColumns } from "../evidence/look-alikes.js";
import { phraseFor } from "../evidence/purposes.js";
import { asOutput } from "../experiments/repairs.js";
import { isCryptic, isOpaque, wordsShared } from "../language/names.js";
import { columnsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** The agent took one column for another, could not tell what a column is, or said that it was unsure of one. */
export const missingColumnDescription: Rule = {
  id: "missing-column-description",
  async find(failure, found) {
    const { agent, expected } = failure;
    if (!expected) return failure.checkable ? [] : doubted(failure).filter(({ finding }) => !isClaimed(found, finding));
    const explained = found.flatMap(({ conditions = [], finding }) => [
      ...conditions.flatMap(({ columns }) => columns),
      ...("means" in finding && "columns" in finding.means
        ? finding.means.columns.map((column) => ({ table: finding.table, column }))
        : []),
    ]);
    const isOpen = ({ column, role }: Use): boolean =>
      !explained.some((ref) => sameColumn(ref, column)) &&
      !(
        role === "order" &&
        found.some(({ finding }) => finding.kind === "current-row" && finding.table === column.table)
      );
    const suspects: Suspect[] = [];
    for (const right of onlyIn(failure, expected, agent).filter(isOpen)) {
      const taken = onlyIn(failure, agent, expected).filter((use) => use.role === right.role && !echoes(agent, use));
      const alike = taken.filter((wrong) => areAlikeColumns(failure, wrong, right, taken.length === 1));
      for (const wrong of alike.slice(0, 2)) suspects.push(await lookAlike(failure, right, wrong, alike.length === 1));
      if (alike.length === 0 && !isClaimed(found, right.column)) suspects.push(...undecoded(failure, expected, right));
    }
    return suspects;
  },
};

/** The columns that one query uses in a role where the other does not. */
function onlyIn(failure: Case, query: Reading, other: Reading): Use[] {
  const isShared = (use: Use): boolean =>
    other.uses.some(
      (twin) =>
        sameColumn(twin.column, use.column) && (twin.role === use.role || use.role === "order" || use.role === "group"),
    );
  const own = query.uses.filter(
    (use) => use.role !== "join" && use.column.path.length === 0 && familyOf(failure, use.column) && !isShared(use),
  );
  return unique(own, ({ column }) => column.key);
}

/** A result column that only repeats the value that the query asked for is a slip, whatever the catalog says. */
function echoes({ conditions }: Reading, { column, role }: Use): boolean {
  return (
    role === "value" &&
    conditions.some(
      (own) => own.test.kind === "in" && own.column?.source === column.source && sameColumn(own.column, column),
    )
  );
}

async function lookAlike(
  failure: Case,
  { column: right, aggregate, role }: Use,
  { column: wrong, aggregate: tried }: Use,
  isOnly: boolean,
): Promise<Suspect> {
  const { question, catalog, agent, expected, assumptions, probes, quote } = failure;
  const [a = "", b = ""] = [right, wrong].map(({ table, column }) => quote.column(table, column));
  const isOneTable = right.table === wrong.table;
  const [rightName, wrongName] = isOneTable ? [right.column, wrong.column] : [targetName(right), targetName(wrong)];
  const share = isOneTable && (await probes.share(right.table, `${a} = ${b} OR (${a} IS NULL AND ${b} IS NULL)`));
  const phrase = phraseFor(
    failure,
    wrong.column,
    [wrong.table],
    right.family === "time" ? "time" : role === "filter" ? "test" : "figure",
  );
  const alias = agent.tables.find(({ table }) => table === right.table)?.alias ?? "";
  const places = agent.mentions.filter((own) => sameColumn(own, wrong)).flatMap(({ at }) => at ?? []);
  const swap =
    isOneTable && expected && !uses(expected, wrong)
      ? { overlays: [{ table: right.table, column: { name: wrong.column, as: () => a } }] }
      : {
          edits: places
            .slice(0, expected && uses(expected, wrong) ? 1 : undefined)
            .map((at) => ({ ...at, text: `${quote.name(alias)}.${quote.name(right.column)}` })),
        };
  // One measure stands for another, in the same place of two queries that are otherwise about the same rows.
  const isSwap = isOnly && isOneTable && aggregate !== undefined && aggregate === tried && right.family === "number";
  const wasGuess = isOnly && isOneTable && assumptions.some((text) => hasName(text, wrong.column));
  return {
    finding: { kind: "purpose", ...refOf(right), phrases: phrase ? [phrase] : [], insteadOf: wrongName },
    evidence: [
      `The agent read ${targetName(wrong)} where the answer needs ${rightName}.`,
      ...(share
        ? [`The two differ in ${(share.rows - share.matching).toLocaleString("en-US")} of ${count(share.rows, "row")}.`]
        : []),
    ],
    basis:
      share && share.matching < share.rows && (isSwap || wasGuess)
        ? "data"
        : isCryptic(right.column) && !uses(agent, right)
          ? "hint"
          : "repair",
    // The same test on the other column is no fact of its own.
    conditions: failure.lacked.flatMap(({ condition }) =>
      sameColumn(condition.column, right) &&
      agent.conditions.some(
        (own) => sameColumn(own.column, wrong) && JSON.stringify(own.test) === JSON.stringify(condition.test),
      )
        ? condition
        : [],
    ),
    at:
      expected &&
      columnsAt(
        expected,
        expected.uses.flatMap((use) => (use.role === role && sameColumn(use.column, right) ? use.column : [])),
      ),
    repair: repair(swap, `${rightName} for ${wrongName}`),
    statedIn:
      wordsShared(question, [right.column], [wrong.column, right.table]).length > 0
        ? right.column
        : (warningOn(catalog, wrong) ??
          termOn(failure, right) ??
          passagesAbout(catalog, wrong).find((text) => hasName(text, right.column))),
  };
}

/** The answer is in a column whose name says nothing, and the agent did not find it. */
function undecoded(failure: Case, expected: Reading, { column: right }: Use): Suspect[] {
  const { agent, question, quote } = failure;
  const phrase = phraseFor(failure, "", [], "open");
  const place = expected.outputs.findIndex(
    ({ term, at }) => at && columnsOf(term).length === 1 && sameColumn(columnsOf(term)[0], right),
  );
  const isUnreadable = isOpaque(right.column) && wordsShared(question, [right.column], [right.table]).length === 0;
  const isBlank = isCryptic(right.column) && !isKeyColumn(failure, right) && place >= 0;
  if (!isUnreadable || !(isBlank || (phrase && place >= 0)) || uses(agent, right)) return [];
  // A name that the agent made up for it is the place where it belongs.
  const invented = agent.mentions.filter((own) => own.table === right.table && !familyOf(failure, own));
  const edits =
    unique(invented, targetName).length === 1
      ? invented.flatMap(({ at }) => (at ? { ...at, text: quote.name(right.column) } : []))
      : asOutput(failure, place, expected.outputs[place]?.term);
  const name = targetName(right);
  return [
    {
      finding: { kind: "purpose", ...refOf(right), phrases: phrase ? [phrase] : [], insteadOf: null },
      evidence: [`The answer needs ${name}${phrase ? ` for "${phrase}"` : ""}, and the agent did not read it.`],
      basis: isBlank && agent.tables.some(({ table }) => table === right.table) ? "hint" : "repair",
      repair: repair({ edits }, `${name} read`),
      statedIn: termOn(failure, right),
    },
  ];
}

/** The definition of one of the question's terms, where that names the column. */
function termOn({ catalog, question }: Case, { column }: ColumnRef): string | undefined {
  return catalog.terms.find(({ name, definition }) => mentions(question, name) && hasName(definition, column))
    ?.definition;
}

function doubted(failure: Case): Suspect[] {
  const columns: ColumnRef[] = unique(
    failure.agent.uses.map(({ column }) => column),
    targetName,
  );
  return columns.flatMap((column) => {
    const doubt = failure.assumptions.find((text) => hasName(text, column.column));
    if (!doubt || !familyOf(failure, column) || !isUndescribed(failure.catalog, column)) return [];
    return {
      finding: { kind: "purpose", ...refOf(column), phrases: [], insteadOf: null },
      evidence: [`The agent was unsure of ${targetName(column)}: "${doubt}"`],
      basis: "hint",
    };
  });
}
