const GOOD =
  /^(up|thumbs?up|upvoted?|good|positive|yes|y|true|helpful|liked?|correct|right|accepted|approved|ok|👍|✅)$/u;
const BAD =
  /^(down|thumbs?down|downvoted?|bad|negative|no|n|false|unhelpful|nothelpful|disliked?|incorrect|wrong|rejected|👎|❌)$/u;

export interface Votes {
  read(given: string | undefined): "good" | "bad" | null;
  /** How numbers were read, if there are any. */
  readonly scale: string | undefined;
}

/**
 * Reads one column of feedback. Its numbers are on the scale that it uses: -1 to 1, 0 to 1, five stars, or ten points.
 * In a column, no stars mean no vote. `zeroCounts` is for scores, which exist only where somebody gave one.
 */
export function votesIn(name: string, all: readonly (string | undefined)[], zeroCounts = false): Votes {
  const toNumber = (given: string | undefined): number => Number(given?.normalize("NFKC") ?? "none");
  const numbers = all.map(toNumber).filter(Number.isFinite);
  const [least, most] = [numbers.reduce((a, b) => Math.min(a, b), 1), numbers.reduce((a, b) => Math.max(a, b), 0)];
  // A rating of 1 may be one star, so it is never taken for praise unless there is a -1 too.
  const stars = least >= 0 && (most > 1 || (/star|rating/i.test(name) && !(zeroCounts && least === 0)));
  const [low, high] = least < 0 ? [-0.5, 0.5] : most > 5 ? [4, 8] : stars ? [2, 4] : [0.25, 0.75];
  const side = (given: string | undefined): "good" | "bad" | null => {
    const number = toNumber(given);
    if (Number.isFinite(number))
      return number >= high ? "good" : number <= low && (zeroCounts || !stars || number !== 0) ? "bad" : null;
    const word = (given ?? "").toLowerCase().replace(/[\s_:.!-]|\p{Emoji_Modifier}|\uFE0F/gu, "");
    return GOOD.test(word) ? "good" : BAD.test(word) ? "bad" : null;
  };
  // In a column for one thumb, "false" only says that this one was not clicked.
  const thumb =
    /down(votes?)?$/i.test(name) && !/up/i.test(name) ? "bad" : /up$/i.test(name) && !zeroCounts ? "good" : undefined;
  if (thumb) return { read: (given) => (side(given) === "good" ? thumb : null), scale: undefined };
  return {
    read: side,
    scale: numbers.length > 0 ? `In "${name}", ${high} or more is good and ${low} or less is bad.` : undefined,
  };
}

/** One vote against outweighs any in favour. */
export function verdictOf(votes: readonly (string | null)[]): "good" | "bad" | null {
  return votes.includes("bad") ? "bad" : votes.includes("good") ? "good" : null;
}
