import { groupBy } from "../../core/collections.js";
import { appendSentence, count } from "../../core/prose.js";
import { gist } from "../../core/words.js";
import { MAX_TURNS } from "../conversations/broken-thread.js";
import { asQuestion, type Said } from "./exchange.js";
import type { Part } from "./join-traces.js";
import type { Sighting } from "./sighting.js";

const ON_THEIR_OWN = "To read each record on its own, give --field thread=none.";
/** A message that is only these asks nothing. */
const PLEASANTRY =
  /^(?:(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?|thanks(?: a lot)?|thank you(?: very much)?|cheers|ok(?:ay)?|great|bye|goodbye|[\s\p{P}]){1,12}$/iu;

/** Links each question to the turn before it. A question back and the user's reply go into the question that they are about. */
export function followThreads(calls: readonly Part[]): { sightings: Sighting[]; notes: string[] } {
  const firstNumber = calls.reduce((least, { turn }) => Math.min(least, turn ?? 1), 1);
  const headless: Part[] = [];
  const threads = [...groupBy(calls, (call) => call.thread ?? call).values()].map(inOrder);
  // A log that numbers the bot's messages too goes up in twos.
  const step = threads.some((turns) => risesIn(turns).includes(1)) ? 1 : 2;
  const all = threads.flatMap((turns) => {
    const [first] = turns;
    const lacksStart = first?.thread && first.earlier.length === 0 && (first.turn ?? 0) > Math.max(firstNumber, 1);
    if (!lacksStart) return linked(turns, step);
    for (const turn of turns) headless.push(turn);
    return [];
  });
  const depths = new Map<Sighting | undefined, number>();
  for (const turn of all) depths.set(turn, (depths.get(turn.before) ?? 0) + 1);
  const late = all.filter((turn) => (depths.get(turn) ?? 0) > MAX_TURNS);
  // A log that repeats the whole chat in each record has it once more, as it stood before the user replied.
  const clarified = new Set(all.flatMap(({ question, clarification }) => (clarification ? gist(question) : [])));
  const followed = new Set(all.map(({ before }) => before));
  const waits = (turn: Turn): boolean => turn.askedBack && !followed.has(turn) && clarified.has(gist(turn.question));
  const notes = [
    headless[0] &&
      `Left out ${count(headless.length, "record")} of threads whose first turn is in none of the logs, such as ${headless[0].from}. ${ON_THEIR_OWN}`,
    late[0] &&
      `Left out ${count(late.length, "record")} past the ${MAX_TURNS} turns that a conversation may have, such as ${late[0].from}. ${ON_THEIR_OWN}`,
  ];
  const place = new Map(calls.map(({ from }, i) => [from, i]));
  return {
    sightings: all
      .filter((turn) => (depths.get(turn) ?? 0) <= MAX_TURNS && !waits(turn))
      .sort((a, b) => (place.get(a.from) ?? 0) - (place.get(b.from) ?? 0)),
    notes: notes.filter((note) => note !== undefined),
  };
}

function inOrder(thread: readonly Part[]): readonly Part[] {
  const by = (["turn", "time"] as const).find((field) => thread.every((call) => call[field] !== null));
  return by ? thread.toSorted((a, b) => (a[by] ?? 0) - (b[by] ?? 0)) : thread;
}

/** By how much each turn's number is above the one before. */
function risesIn(turns: readonly Part[]): number[] {
  return turns.map(({ turn }, i) => (turn ?? Number.NaN) - (turns[i - 1]?.turn ?? Number.NaN));
}

interface Turn extends Sighting {
  readonly askedBack: boolean;
}

/** The turns of one thread, each after the one that it follows. */
function linked(calls: readonly Part[], step: number): Turn[] {
  const turns: Turn[] = [];
  let last: Turn | undefined;
  let heard = 0;
  const hear = (text: string | undefined, rest: Omit<Turn, "question">): void => {
    heard++;
    const question = asQuestion(text);
    if (!last?.askedBack && rest.sql === null && PLEASANTRY.test(text ?? "")) return;
    if (last?.askedBack && text && !isNewQuestion(text)) {
      const clarification = appendSentence(last.clarification ?? null, text);
      last = {
        ...rest,
        question: last.question,
        before: last.before,
        clarification,
        afterGap: last.afterGap || rest.afterGap,
      };
      turns.splice(-1, 1, last);
    } else if (question !== undefined && gist(question) !== "") {
      last = { ...rest, question, before: last && isRetry(last, question, rest.sql) ? last.before : last };
      turns.push(last);
    }
  };
  const rises = risesIn(calls);
  for (const [i, { trace: _, thread: _id, turn: _number, earlier, said, question, ...call }] of calls.entries()) {
    // The record's own chat counts where the log has fewer of its turns.
    const isLogged = earlier.length <= heard;
    if (!isLogged) {
      [last, heard] = [undefined, 0];
      for (const one of earlier) hear(one.said, unrated(one, call));
    }
    const afterGap = (rises[i] ?? 0) > step && earlier.length === 0;
    hear(question ?? said, { ...call, afterGap, amongOthers: call.amongOthers && !(isLogged && heard > 0) });
  }
  return turns;
}

function unrated({ sql, askedBack }: Said, { from, time }: Pick<Part, "from" | "time">): Omit<Turn, "question"> {
  return { from, time, sql: sql ?? null, askedBack, feedback: null, correction: null, tags: [], amongOthers: true };
}

/** A user may leave a question back unanswered, and ask something else. */
function isNewQuestion(text: string): boolean {
  return /[?？]$/.test(text) && text.split(/\s+/).length > 3;
}

/** The same words again are another try, but "And the year before?" may well be asked twice. */
function isRetry(last: Turn, question: string, sql: string | null): boolean {
  const movedOn = last.before && last.sql && sql && last.sql !== sql && last.feedback !== "bad";
  return gist(last.question) === gist(question) && !movedOn;
}
