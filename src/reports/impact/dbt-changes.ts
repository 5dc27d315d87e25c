import { capitalise } from "../../core/prose.js";
import type { Analysis } from "../../impact/impact.js";
import { describeOperation } from "../../impact/operation.js";
import { breakLabel, breakOutcome, type Outcome } from "./words.js";

/** One change to a dbt project, with all that rests on it. */
export interface ShownChange {
  readonly line: number;
  readonly title: string;
  /** Its file, and how it comes about. */
  readonly where: string;
  readonly before: string;
  readonly after: string;
  readonly resting: readonly {
    readonly outcome: Outcome;
    readonly label: string;
    readonly text: string;
    /** Among the breaks, where it is one. */
    readonly place?: number;
  }[];
}

export function dbtChanges({ operations, breaks, dbt }: Analysis): ShownChange[] {
  return operations.map((operation, i) => {
    const { line, file, via, from, before = "", after = "" } = operation;
    const effects = (dbt?.effects ?? []).filter(({ operation: own, hops }) => own === i && hops > 0);
    const resting = [
      ...effects.map(
        ({ kind, name, effect, to }) =>
          ({
            outcome: effect === "fails" ? "breaks" : effect === "possible" ? "may change" : effect,
            label: `${kind} ${name}`,
            text:
              effect === "renamed"
                ? `To ${to}.`
                : kind === "table" && effect === "changes"
                  ? "Its rows, and so any of its columns."
                  : "",
          }) as const,
      ),
      ...breaks.flatMap((item, place) =>
        item.operation === i ? { outcome: breakOutcome(item), label: breakLabel(item), text: item.text, place } : [],
      ),
    ];
    const where = [file, via && `through ${via}`, from && `from ${from}`].filter(Boolean).join(", ");
    return { line, title: capitalise(describeOperation(operation)), where, before, after, resting };
  });
}

export function nothingChanged({ dbt, operations }: Analysis): string | undefined {
  return dbt && operations.length === 0
    ? `Nothing changed in the tables or metrics of ${dbt.project || "the project"}.`
    : undefined;
}
