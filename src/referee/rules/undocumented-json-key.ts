import type { KeyUse } from "../../claims/kinds/json-key.js";
import { groupBy, unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { type Column, literalOf, sameColumn } from "../../sql/atoms/term.js";
import { assumedAbout, familyOf, filterOf, freePhrases, refOf, standalone } from "../case.js";
import { withConditions } from "../experiments/repairs.js";
import { inWordsOf } from "../experiments/transplant.js";
import { soughtUnder } from "../language/assumptions.js";
import { nameFrom } from "../language/naming.js";
import { wholeOf } from "../language/phrases.js";
import { conditionsAt, termsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** The answer is under a key inside a document, and the agent looked under another or under none. */
export const undocumentedJsonKey: Rule = {
  id: "undocumented-json-key",
  async find(failure, found) {
    const { agent, expected } = failure;
    const inside = (expected ?? agent).uses
      .map(({ column }) => column)
      .filter((column) => column.path.length > 0 && familyOf(failure, column));
    const suspects: Suspect[] = [];
    for (const [column] of groupBy(inside, ({ key }) => key).values()) {
      const suspect = await (expected ? missed(failure, column, [...found, ...suspects]) : absent(failure, column));
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

async function missed(failure: Case, column: Column, found: readonly Suspect[]): Promise<Suspect | undefined> {
  const { agent, expected, lacked, probes, privacy, quote } = failure;
  const fill = expected?.fills.find(
    (own) => own.column.key === column.key && literalOf(own.fallback)?.value.match(/[^0]/),
  );
  const hasFill = !fill || agent.fills.some((own) => own.column.key === column.key);
  const tests = lacked.filter(({ condition }) => condition.columns.some(({ key }) => key === column.key));
  const unasked = tests.find(({ asked }) => !asked)?.condition;
  const hasKey = agent.uses.some((use) => use.column.key === column.key);
  const read = expected?.conversions.find((own) => own.column.key === column.key);
  const sql = standalone(failure, { sql: (read?.term ?? column).sql, columns: [read?.column ?? column] });
  if ((hasKey && hasFill && !unasked) || !sql) return undefined;

  const tried = unique(
    agent.uses
      .map((use) => use.column)
      .filter(
        (own) =>
          sameColumn(own, column) && own.path.length > 0 && !expected?.uses.some((use) => use.column.key === own.key),
      ),
    ({ at }) => at?.start,
  );
  const guesses = tried.map(({ path }) => ({ type: "text", value: path.join(" ").replaceAll("_", " ") }) as const);
  const uses = (expected?.uses ?? []).filter((use) => use.column.key === column.key);
  const isMeasure = uses.some(({ role }) => role === "value");
  const isGroup = uses.some(({ role }) => role === "group");
  const phrases = freePhrases(failure, found);
  const clues = {
    guesses,
    assumptions: assumedAbout(failure, [column.column]),
    labels: [...uses.flatMap(({ names }) => names), ...column.path],
  };
  // A key that is summed up is what the question asks for, and one that is grouped by is what follows its "each".
  const [placed, another] = phrases.filter(({ role, incidental, kind }) =>
    isGroup ? incidental && kind === "thing" : isMeasure && role !== undefined,
  );
  // Where the question only compares it with a number, its words may be about anything in the sentence.
  const isCompared =
    !unasked && expected?.conditions.some((own) => own.column?.key === column.key && own.test.kind === "range");
  const phrase =
    placed && !another
      ? placed
      : nameFrom(phrases, isCompared ? { ...clues, assumptions: [] } : clues, !isCompared)?.phrase;
  const sought = tried.flatMap(({ path }) => soughtUnder(path.at(-1) ?? "", failure.assumptions) ?? []);
  const test = unasked && filterOf(failure, unasked);
  const isPresence =
    unasked?.test.kind === "null" || (unasked?.test.kind === "range" && unasked.test.low?.value === "0");
  const use: KeyUse = {
    path: column.path.join("."),
    phrase: phrase ? wholeOf(phrase) : (sought[0] ?? null),
    sql,
    test: test && !isPresence ? test.sql : null,
    absent: (!privacy.withholds(column.table, column.column) && literalOf(fill?.fallback)) || null,
  };
  const edits = tried.flatMap(({ at }) => {
    const host = agent.mentions.filter((own) => sameColumn(own, column));
    const base = expected?.mentions.find((own) => sameColumn(own, column) && own.source === column.source);
    const text = at && base && inWordsOf({ sql: column.sql, columns: [base] }, host, [at], agent.text, quote);
    return at && text ? { ...at, text: `(${text})` } : [];
  });
  const onIt = agent.conditions.filter(({ columns }) => columns.some((own) => sameColumn(own, column)));
  const [first] = tried;
  return {
    finding: { kind: "json-key", ...refOf(column), keys: (await probes.keys(column)) ?? [], uses: [use] },
    evidence: [
      `The expected query reads the key ${use.path} in ${targetName(column)}${first ? `, where the agent tried ${first.path.join(".")}` : ""}.`,
    ],
    basis: "data",
    repair: repair(
      tests.length > 0
        ? withConditions(
            failure,
            tests.map(({ condition }) => condition),
            onIt,
          )
        : { edits },
      `the key ${use.path}`,
    ),
    conditions: tests.map(({ condition }) => condition),
    phrase,
    at: [
      ...termsAt(hasKey ? [] : uses.map((use) => use.column)),
      ...termsAt(fill && !hasFill ? [fill.term] : []),
      ...conditionsAt(unasked ? [unasked] : []),
    ],
  };
}

/** With no expected query: the agent's key is in no row. */
async function absent(failure: Case, column: Column): Promise<Suspect | undefined> {
  const share = await failure.probes.share(
    column.table,
    `(${standalone(failure, { sql: column.sql, columns: [column] })}) IS NOT NULL`,
  );
  const keys = share?.matching === 0 ? await failure.probes.keys(column) : undefined;
  if (!keys?.length) return undefined;
  return {
    finding: { kind: "json-key", ...refOf(column), keys, uses: [] },
    evidence: [`The agent read the key ${column.path.join(".")} in ${targetName(column)}, which no row has.`],
    basis: "data",
  };
}
