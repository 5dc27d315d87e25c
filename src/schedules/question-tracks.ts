import { hashText } from "../core/fingerprint.js";
import { isUnchecked } from "../judge/verdict.js";
import type { Result } from "../runs/attempt/attempt.js";
import { leadsIn, wordingOf } from "../suites/identity.js";
import type { QuestionState, Track } from "./news.js";

const REMEMBERED = 6;
/** A break and its repair are two turns. */
const FLAKY_TURNS = 3;
/** What ends a flaky spell. */
const STEADY = /(ppp|fff)$/;

export interface Followed {
  readonly tracks: Readonly<Record<string, Track>>;
  /** A question that is new counts only if something is wrong with it. */
  readonly moved: readonly { readonly result: Result; readonly state: QuestionState }[];
}

/** Takes a run's results into what is remembered of each question. */
export function followQuestions(before: Followed["tracks"], results: readonly Result[]): Followed {
  const tracks: Record<string, Track> = {};
  const moved: Followed["moved"][number][] = [];
  const seen = new Map<string, number>();
  const leadOf = leadsIn(results);
  for (const result of results) {
    // An id may only count, and pass to another question. A suite may also repeat a wording.
    const words = short(leadOf(result) + wordingOf(result.question));
    seen.set(words, (seen.get(words) ?? 0) + 1);
    const key = `${words} ${seen.get(words)}`;
    const track = follow(before[key], result);
    if (!track) continue;
    tracks[key] = track;
    if (track.state !== (before[key]?.state ?? "passing")) moved.push({ result, state: track.state });
  }
  return { tracks, moved };
}

function follow(old: Track | undefined, result: Result): Track | undefined {
  const { verdict, flaky, attempts } = result;
  // An outage says nothing, and one failure beside it may be a flaky question's.
  if (!flaky && (verdict === "error" || attempts.some((attempt) => attempt.verdict === "error"))) return old;
  if (isUnchecked(result) || (verdict === "unjudged" && !result.checked)) return undefined;
  const [shown, answer] = [short(result.inputs ?? ""), short(result.sql ?? "")];
  if (verdict === "unjudged") return { state: "unjudged", history: "", shown, answer };

  const now = flaky ? "m" : verdict === "pass" ? "p" : "f";
  const turned = old !== undefined && !old.history.endsWith(now);
  // With another context, or with the very same SQL, it is the catalog or the data that turned it, and no whim of the agent's.
  const explained = turned && (old.shown !== shown || (old.answer === answer && !old.history.endsWith("m")));
  const history = `${explained ? "" : (old?.history ?? "")}${now}`.slice(-REMEMBERED);
  const turns = [...history].filter((outcome, i) => i > 0 && outcome !== history[i - 1]).length;
  const wavers = !STEADY.test(history) && (turns >= FLAKY_TURNS || old?.state === "flaky");
  return { state: flaky || wavers ? "flaky" : now === "p" ? "passing" : "failing", history, shown, answer };
}

function short(text: string): string {
  return hashText(text).slice(0, 16);
}
