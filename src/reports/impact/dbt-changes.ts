import { capitalise } from "../../core/prose.js";
import type { Analysis } from "../../impact/impact.js";
import { describeOperation, removesName } from "../../impact/operation.js";
import { breakLabel, breakOutcome, type Outcome } from "./words.js";

/** One change to a dbt project, with all that rests on it. */
export interface ShownChange {
  readonly line: number;
  readonly title: string;
  /** Its file, and how it comes about. */
  readonly where: string;
  readonly before: string;
  readonly after: string;
  /** Said where nothing rests on a change that could have broken something. */
  readonly allClear: string;
  readonly resting: readonly {
    readonly outcome: Outcome;
    readonly label: string;
    readonly text: string;
    /** Among the breaks, where it is one. */
    readonly place?: number;
  }[];
}

export function dbtChanges({ operations, breaks, unread, dbt }: Analysis): ShownChange[] {
  return operations.map((operation, i) => {
    const { line, file, via, from, before = "", after = "" } = operation;
    const effects = (dbt?.effects ?? []).filter(({ operation: own, hops }) => own === i && hops > 0);
    const resting = [
      ...effects.map(
        ({ kind, name, effect, to, stillNames }) =>
          ({
            outcome: effect === "fails" ? "breaks" : effect === "possible" ? "may change" : effect,
            label: `${kind} ${name}`,
            text:
              effect === "renamed"
                ? `To ${to}.`
                : kind === "table" && effect === "changes"
                  ? "Its rows, and so any of its columns."
                  : stillNames
                    ? `It still names ${stillNames}.`
                    : "",
          }) as const,
      ),
      ...breaks.flatMap((item, place) =>
        item.operation === i ? { outcome: breakOutcome(item), label: breakLabel(item), text: item.text, place } : [],
      ),
    ];
    const where = [file, via && `through ${via}`, from && `from ${from}`].filter(Boolean).join(", ");
    const isClear = resting.length === 0 && removesName(operation) && !unread.some((one) => one.line === line);
    const allClear = isClear ? "Nothing in the project or its suites still uses the old name." : "";
    return { line, title: capitalise(describeOperation(operation)), where, before, after, allClear, resting };
  });
}

export function nothingChanged({ dbt, operations }: Analysis): string | undefined {
  return dbt && operations.length === 0
    ? `Nothing changed in the tables or metrics of ${dbt.project || "the project"}.`
    : undefined;
}

const READ_AT_A_GLANCE = 160;
const WORDS_AROUND = 6;

/** Long texts without the start and the end that they share, which would hide what differs. */
export function differing({ before, after }: Pick<ShownChange, "before" | "after">): [string, string] {
  if (Math.min(before.length, after.length) <= READ_AT_A_GLANCE) return [before, after];
  const [old, now] = [before.split(" "), after.split(" ")];
  const shared = (words: readonly string[], others: readonly string[]): number => {
    const first = words.findIndex((word, i) => word !== others[i]);
    return first < 0 ? words.length : first;
  };
  const start = shared(old, now);
  const end = shared(old.slice(start).reverse(), now.slice(start).reverse());
  const [head, tail] = [Math.max(0, start - WORDS_AROUND), Math.max(0, end - WORDS_AROUND)];
  const cut = (words: readonly string[]): string =>
    `${head > 0 ? "… " : ""}${words.slice(head, words.length - tail).join(" ")}${tail > 0 ? " …" : ""}`;
  return [cut(old), cut(now)];
}
