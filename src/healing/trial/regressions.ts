import type { Change } from "../../catalog/facts.js";
import { chunks } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import { mentions } from "../../core/words.js";
import type { Others } from "../../proposals/outcomes.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Run } from "../../runs/run.js";
import type { Question } from "../../suites/question.js";
import { isOpenToHealing } from "../../suites/question.js";
import { runPairs } from "./pairs.js";
import { passed, type Stage, type Tries } from "./tries.js";

export const BATCH = 8;

/** What a change could break: the questions that passed in a run, each with the SQL that did. */
export interface Exposure {
  readonly passing: readonly { readonly question: Question; readonly sql: string }[];
  /** The agent can read more of the catalog than the context that it is given. */
  readonly roams: boolean;
}

/** Questions that a proof has seen pass since the run count too. */
export function exposureOf(
  { id: run, results, source }: Run,
  questions: readonly Question[],
  proposals: readonly Proposal[],
): Exposure {
  const healed = proposals.flatMap(
    (proposal) => (proposal.run === run && proposal.status === "applied" && proposal.proof?.results) || [],
  );
  const sqlOf = new Map(
    [...results.filter(isOpenToHealing), ...healed].flatMap(({ id, verdict, sql }) =>
      verdict === "pass" ? [[id, sql ?? ""]] : [],
    ),
  );
  const passing = questions.flatMap((question) =>
    sqlOf.has(question.id) ? { question, sql: sqlOf.get(question.id) ?? "" } : [],
  );
  return { passing, roams: source.kind !== "model" };
}

function readsChanged(changes: readonly Change[], sql: string): boolean {
  return changes.some(({ table }) => table && mentions(sql, tablePath(table).at(-1) ?? table));
}

/** The question's query reads a table that they change, or its words name a table, column or term of theirs. */
export function bearsOn(changes: readonly Change[], { question, sql }: Exposure["passing"][number]): boolean {
  const names = changes.flatMap(({ table, column, name }) => [table && tablePath(table).at(-1), column, name]);
  return readsChanged(changes, sql) || names.some((name) => name && mentions(question.question, name));
}

/** The passing questions that may see a difference between the stages. Those that read a changed table come first. */
export function affectedBy(
  changes: readonly Change[],
  [without, withIt]: readonly [Stage, Stage],
  { passing, roams }: Exposure,
): Question[] {
  return passing
    .map(({ question, sql }) => ({ question, reads: readsChanged(changes, sql) }))
    .filter(({ question, reads }) => (roams && reads) || without.contextFor(question) !== withIt.contextFor(question))
    .sort((a, b) => Number(b.reads) - Number(a.reads))
    .map(({ question }) => question);
}

/** Whether a question passes without the changes and fails with them, by more than luck. Undefined if the budget ends first. */
export async function breaks(
  tries: Tries,
  [without, withIt]: readonly [Stage, Stage],
  question: Question,
): Promise<boolean | undefined> {
  const { won, complete } = await runPairs(async () => {
    const [after, before] = (await tries.on([withIt, without], question)) ?? [];
    return after && before && [passed(after), passed(before)];
  });
  return complete ? won : undefined;
}

/**
 * Tries each question once. One failure may be luck, so `isBroken` looks closer, and gives undefined if the budget
 * ends first. Batches keep some of the budget for that. A question in `suspects` has failed on another stage, and
 * must pass twice, or a harm that shows only at times would have had to show twice running.
 */
export async function findBroken(
  tries: Tries,
  stage: Stage,
  affected: readonly Question[],
  isBroken: (question: Question) => Promise<boolean | undefined>,
  suspects: readonly Question[] = [],
): Promise<{ others: Others; complete: boolean }> {
  const broken: Others["broken"][number][] = [];
  let [tried, unjudged] = [0, 0];
  for (const batch of chunks(affected, BATCH)) {
    for (const [i, first] of (await tries.each(stage, batch)).entries()) {
      const item = batch[i];
      const [attempt] = item && passed(first) && suspects.includes(item) ? await tries.each(stage, [item]) : [first];
      if (!attempt) continue;
      const verdict = item && passed(attempt) === false ? await isBroken(item) : false;
      if (passed(attempt) === null) unjudged++;
      else if (verdict !== undefined) tried++;
      if (item && verdict) broken.push({ id: item.id, question: item.question, sql: attempt.sql });
    }
  }
  return { others: { affected: affected.length, tried, broken }, complete: tried + unjudged === affected.length };
}
