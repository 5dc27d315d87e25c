import { oneLine } from "../core/prose.js";
import type { Result } from "../runs/attempt/attempt.js";

/** One thing that was said. A turn's question has its id, and its answer its verdict. */
export interface Said {
  readonly by: "User" | "Agent";
  readonly text: string;
  readonly id?: string;
  readonly isSql?: boolean;
  readonly verdict?: Result["verdict"] | "unchecked";
}

/** All that was said before a result's own answer. Empty where that is only its question. */
export function conversationIn({ earlier = [], question, askedBack }: Result): Said[] {
  if (earlier.length === 0 && !askedBack) return [];
  const exchange = (asked: Result["askedBack"] = []): Said[] =>
    asked.flatMap(({ clarify, clarification }): Said[] => [
      { by: "Agent", text: clarify },
      ...(clarification === null ? [] : [{ by: "User", text: clarification } as const]),
    ]);
  const before = earlier.flatMap(({ id, sql, verdict, answered, ...turn }): Said[] => {
    const endsAsking = turn.askedBack?.at(-1)?.clarification === null;
    const answer: Said = { by: "Agent", text: sql ?? "It gave no query.", isSql: sql !== null };
    const said = [...exchange(turn.askedBack), ...(answered && !endsAsking ? [answer] : [])];
    return [
      { by: "User", text: turn.question, id },
      ...said.map((one, i) =>
        said[i + 1] ? one : { ...one, verdict: turn.unchecked ? ("unchecked" as const) : verdict },
      ),
    ];
  });
  return [...before, { by: "User", text: question }, ...exchange(askedBack)];
}

export function conversationLines(result: Result): string[] {
  return conversationIn(result).map(
    ({ by, text, verdict }) => `${by}: ${oneLine(text)}${verdict ? ` (${verdict})` : ""}`,
  );
}

/** What the agent asked about this turn, on one line. */
export function askedIn({ askedBack }: Result): string | undefined {
  return askedBack?.map(({ clarify }) => oneLine(clarify)).join(" / ");
}
