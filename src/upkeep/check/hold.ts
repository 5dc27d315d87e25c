import { isPlaceholder } from "../../catalog/placeholder.js";
import type { Unread } from "../survey.js";
import { STATEMENTS } from "./kinds/index.js";
import { overlap, type Span, sentencesOf } from "./sentences.js";
import { isStale, type Passage, type Stale, type Statement } from "./statement.js";

/** Nobody states a rule in a longer one, and the patterns take more than linear time. */
const LONGEST_SENTENCE = 2000;

/** `sampled`: it held in a sample, which proves nothing. */
export type Result = "true" | "sampled" | Unread | Stale;

export interface Held {
  readonly kind: string;
  readonly at: Span;
  /** The whole sentences that it stands in. */
  readonly sentences: Span;
  readonly result: Result;
}

/** Each statement of a text with its result, and how many sentences state nothing that the data can show. */
export async function holdPassage(passage: Passage): Promise<{ held: Held[]; silent: number }> {
  const sentences = isPlaceholder(passage.text) ? [] : sentencesOf(passage.text);
  const held: Held[] = [];
  for (const [kind, read] of Object.entries(STATEMENTS))
    for (const statement of sentences.flatMap((own) =>
      own.text.length > LONGEST_SENTENCE ? [] : read(own, passage),
    )) {
      const { at } = statement;
      const others = held.filter((other) => overlap(other.at, at));
      // A list speaks for its values.
      if (kind === "mentioned" && others.length > 0) continue;
      if (others.some(({ result }) => typeof result === "object" && isStale(result))) continue;
      const result = await hold(statement, passage);
      const around = [at, ...sentences.filter((sentence) => overlap(sentence, at))];
      const whole = {
        start: Math.min(...around.map(({ start }) => start)),
        end: Math.max(...around.map(({ end }) => end)),
      };
      if (result) held.push({ kind, at, sentences: whole, result });
    }
  const silent = sentences.filter((sentence) => !held.some(({ at }) => overlap(at, sentence))).length;
  return { held: held.sort((a, b) => a.at.start - b.at.start), silent };
}

export async function hold(statement: Statement, { survey, table: own }: Passage): Promise<Result | undefined> {
  const table = survey.table(statement.table ?? own.name)?.name;
  if (!table) return { problem: `The warehouse has no table ${statement.table}.` };
  const extent = await survey.extent(table);
  if ("problem" in extent) return extent;
  if (extent.rows === 0) return { problem: "The table has no rows." };
  const outcome = await statement.hold(extent);
  if (!extent.isSample || statement.readsAll || outcome === undefined) return outcome;
  if (outcome === "true") return "sampled";
  // A correction needs all the rows, where they can be read in time.
  const whole = await statement.hold({ from: survey.quote.table(table), isSample: false });
  if (whole === undefined || whole === "true" || isStale(whole) || !isStale(outcome)) return whole;
  return { ...outcome, evidence: [...outcome.evidence, "This is from a sample of the table."], inDoubt: true };
}
