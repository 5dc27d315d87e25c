import { MAX_CODES } from "../../claims/kinds/values.js";
import { hasValue } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { count, list } from "../../core/prose.js";
import { isOwnKey } from "../../core/schema.js";
import { contentStems, mentions } from "../../core/words.js";
import { isAggregate } from "../../sql/atoms/canonical.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { type Column, columnsOf, descend, isOperation, type Source } from "../../sql/atoms/term.js";
import type { Literal } from "../../sql/quoting.js";
import { filterOf, freePhrases, refOf, stillLacked, valuesIn } from "../case.js";
import { cluesTo } from "../evidence/clues.js";
import { glossed } from "../evidence/meanings.js";
import { figureKey, isFigureByName, namesFigure } from "../evidence/measures.js";
import type { Peer } from "../evidence/peers.js";
import { keySelected } from "../evidence/selectors.js";
import { isMisspelt } from "../evidence/spellings.js";
import { withConditions } from "../experiments/repairs.js";
import { subjectsOf } from "../language/assumptions.js";
import { isHousekeeping, saysUnreal } from "../language/names.js";
import { FIRM, rankPhrases } from "../language/naming.js";
import type { Phrase } from "../language/phrases.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";
import { missingTerm } from "./missing-term.js";

const PEERS_TRIED = 6;

/** People leave some rows out without being asked, such as deleted or test rows, and the catalog does not say so. */
export const undocumentedFilter: Rule = {
  id: "undocumented-filter",
  async find(failure, found) {
    const suspects: Suspect[] = [];
    for (const lacked of stillLacked(failure, found)) {
      const suspect = await standing(failure, lacked, found);
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

async function standing(failure: Case, lacked: Lacked, found: readonly Suspect[]): Promise<Suspect | undefined> {
  const { question, probes, peers, catalog } = failure;
  const { condition, own, asked } = lacked;
  const [column, another] = condition.columns;
  const filter = asked || another || !isOfAllRows(failure, condition) ? undefined : filterOf(failure, condition);
  const share = column && filter && (await probes.share(column.table, filter.sql));
  if (!column || !filter || !share?.matching || share.matching === share.rows || (await isMisspelt(failure, own)))
    return undefined;

  const all = column.path.length === 0 ? await probes.values(column) : undefined;
  const { having, lacking } = peers.usage(condition, all?.stored);
  const clues = await cluesTo(failure, lacked);
  const [best] = rankPhrases(freePhrases(failure, found), clues);
  const [defined] = rankPhrases(freePhrases(failure, found), {
    ...clues,
    assumptions: subjectsOf(failure.assumptions),
  });
  const isMost = share.matching * 2 >= share.rows;
  // Other questions that have the test without the phrase show that it does not come from the phrase.
  const isWordless =
    having.length > 0 && !having.some((peer) => best?.phrase.open.some(({ text }) => mentions(peer.question, text)));
  const isNamed = (best?.score ?? 0) >= FIRM && !(isWordless && isMost);
  // One of several rows for a key may be picked for every figure, though it is a minority.
  const isOne = condition.test.kind === "in" && !condition.test.negated && condition.test.values.length === 1;
  // One question that counts the things of some kind shows no rule, even if each key happens to have one of them.
  const isKindCounted =
    having.length === 0 &&
    best !== undefined &&
    best.score >= 0 &&
    best.phrase.role === undefined &&
    descend(...(failure.expected?.outputs ?? []).map(({ term }) => term))
      .filter(isAggregate)
      .some((term) => isOperation(term, "count"));
  const mayBePick =
    isOne &&
    !isKindCounted &&
    share.matching < share.rows * 0.75 &&
    (!(isNamed || (best && best.score > 0 && best.phrase.open.length < best.phrase.words.length)) ||
      (best !== undefined &&
        best.phrase.role !== undefined &&
        failure.expected?.uses.some((use) => use.aggregate === "sum" && use.column.source === column.source)));
  const per = mayBePick ? await keySelected(failure, condition) : undefined;
  const isUsual = [column.column, ...filter.values.map(({ value }) => value)].some(isHousekeeping);
  const leavesOut = condition.test.kind === "in" && condition.test.negated && !best?.phrase.negated;
  const isOfTerm = defined !== undefined && (defined.score >= FIRM || namesFigure(question, defined.phrase));
  // An agent that speaks of the column in other words, as in "whatever its status", has seen no word of the question in that column.
  const isWaived = (clues.assumptions?.length ?? 0) > 0 && (valuesIn(own).length === 0 || !isOfTerm);
  const isUnprompted =
    !isNamed &&
    !(valuesIn(own).length > 0 && !leavesOut && glossed(failure, lacked, freePhrases(failure, found))) &&
    (having.length > 0 ||
      ((best?.score ?? -1) < 0 && condition.test.kind !== "range" && own.length === 0) ||
      isWaived ||
      (leavesOut && !isOfTerm));
  if (!per && !(isMost && (isUsual || isUnprompted))) return undefined;
  const against = await counterExamples(failure, lacking, column, filter.sql);
  if (against.length * 3 > having.length + 1) return undefined;

  const dropped =
    all && all.distinct <= MAX_CODES ? await probes.values(column, { where: `NOT (${filter.sql})` }) : undefined;
  const leftOut = (dropped?.stored ?? [])
    .map(({ type, value }) => ({ type, value }))
    .sort((a, b) => a.value.localeCompare(b.value));
  // One of several states is what some questions are about. A standing rule drops the odd kind of row.
  if (isOne && leftOut.length > 1 && !per && !isUsual && !leftOut.some(({ value }) => isHousekeeping(value)))
    return undefined;
  const views = peers.viewsBeside(failure.expected).usage(condition, all?.stored).having;
  const phrases = freePhrases(failure, found);
  const isShown = dropsUnreal(condition, leftOut) || areIndependent(failure, phrases, [...having, ...views]);
  // What is not shown of the whole table is still shown of the question's own term, which a later rule defines.
  const defining = catalog.terms.filter(({ name }) => mentions(question, name));
  const hasTerm = (defined?.score ?? 0) >= FIRM || phrases.some((phrase) => isFigureByName(question, phrase));
  const terms = !isShown && hasTerm && defining.length === 0 ? await missingTerm.find(failure, found) : [];
  if (terms.some(({ finding, conditions }) => "term" in finding && finding.term && conditions?.includes(condition)))
    return undefined;
  const givesValues = (text: string): boolean => [...filter.values, ...leftOut].some((value) => hasValue(text, value));
  const others =
    having.length > 0
      ? ` So ${having.length > 1 ? "do those" : "does that"} of ${count(having.length, "other open question")}.`
      : "";
  return {
    finding: {
      kind: isShown ? "default-filter" : "open-filter",
      ...refOf(column),
      filter,
      leftOut,
      per: per ?? [],
      through: per ? [] : dependants(failure, column),
    },
    evidence: [
      `The expected query keeps only rows where ${filter.sql}, which the question does not ask for.${others}`,
      `That leaves out ${(share.rows - share.matching).toLocaleString("en-US")} of ${count(share.rows, "row")}${per ? `, and one is left per ${list(per)}` : ""}.`,
      ...views.slice(0, 1).map((view) => `The view ${view.question} keeps the same rows.`),
      ...against.map((peer) => `The expected query of "${peer.question}" does without it.`),
    ],
    basis: lacked.shown && (isUsual || per || having.length > 0 || leavesOut || isWaived) ? "data" : "repair",
    repair: repair(withConditions(failure, [condition], own), `the filter ${filter.sql}`),
    statedIn: isShown ? undefined : defining.find(({ definition }) => givesValues(definition))?.definition,
    conditions: [condition],
  };
}

/** Whether a test leaves out only rows that say of themselves that they are not real, as test and deleted rows do. */
export function dropsUnreal({ column, test }: Condition, leftOut: readonly Literal[]): boolean {
  if (!column) return false;
  const isMark = (name: string): boolean => saysUnreal(name, column.table);
  if (!isMark(column.path.at(-1) ?? column.column))
    return leftOut.length > 0 && leftOut.every(({ value }) => isMark(value));
  if (test.kind !== "in") return test.kind === "null" && !test.negated;
  return test.values.every(({ value }) =>
    (test.negated ? /^(1|y|yes|t|true|x)$/i : /^(0|n|no|f|false|)$/i).test(value),
  );
}

/**
 * Whether others that have a test show that it comes from none of the question's words. Two questions about "revenue"
 * are one witness, and so is one question asked for two years.
 */
function areIndependent({ question, expected }: Case, phrases: readonly Phrase[], having: readonly Peer[]): boolean {
  const wording = (text: string): string => String(contentStems(text).filter((word) => !/\d/.test(word)));
  const others = having.filter(
    (peer) =>
      wording(peer.question) !== wording(question) && figureKey(peer.expected) !== (expected && figureKey(expected)),
  );
  const isRuledOut = ({ open, incidental }: Phrase): boolean =>
    incidental || others.some((peer) => !open.some(({ text }) => mentions(peer.question, text)));
  return others.length > 0 && phrases.every(isRuledOut);
}

/** A test inside one aggregate is no standing rule if another aggregate beside it counts the other rows. */
function isOfAllRows({ expected }: Case, { place, overRows, columns: [column] }: Condition): boolean {
  if (overRows || place === "branch") return false;
  const aggregates = descend(...(expected?.outputs ?? []).map(({ term }) => term)).filter(isAggregate);
  return place !== "measure" || aggregates.every((term) => columnsOf(term).some(({ key }) => key === column?.key));
}

/** A query that does without the filter only speaks against it if the filter would change its result. */
async function counterExamples(
  { lab }: Case,
  lacking: readonly Peer[],
  { table }: Column,
  where: string,
): Promise<Peer[]> {
  const against: Peer[] = [];
  for (const peer of lacking.slice(0, PEERS_TRIED))
    if (await lab.alters(peer.expected, { overlays: [{ table, where }] })) against.push(peer);
  return against;
}

/** The tables that the expected query joins to this one's own key, whose rows go with the rows that it leaves out. */
export function dependants(
  { expected, schema }: Pick<Case, "expected" | "schema">,
  { source, table }: Column,
): string[] {
  const joins = (expected?.joins ?? []).filter(({ pairs }) =>
    pairs.every(({ columns }) => columns.some((ref) => ref.source === source && isOwnKey(schema, ref))),
  );
  const measured = (expected?.uses ?? []).filter(({ aggregate }) => aggregate).map(({ column }) => column.source);
  // A table that the query only asks about, or joins to count this one's rows, says nothing of how its own are counted.
  const isCounted = (other: Source): boolean =>
    measured.length > 0 ? measured.includes(other) : !expected?.once.some(({ keys }) => keys[0]?.source === other);
  return unique(
    joins.flatMap(({ sources }) =>
      sources.flatMap((other) => (other.table !== table && isCounted(other) ? other.table : [])),
    ),
  );
}
