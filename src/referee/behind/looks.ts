import { unique } from "../../core/collections.js";
import { list } from "../../core/prose.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type ColumnRef, columnsOf, descend, isOperation, sameColumn } from "../../sql/atoms/term.js";
import type { Case, Suspect } from "../rule.js";

/** A wider query is a general look around, which no sentence about one column would save. */
const MOST_COLUMNS = 3;

/** A query that an agent says it ran on the way. Its atoms are read, and none of its SQL is ever run. */
export interface Look {
  /** Its place among all the steps, from 1. */
  readonly step: number;
  readonly query: Reading;
}

/** A pass, as the rules see it: the agent's right query stands where a failure has the expected one. */
export interface Passed extends Case {
  readonly expected: Reading;
  readonly looks: readonly Look[];
  /** The suite's own query, where it has one. */
  readonly reference: Reading | undefined;
  /** The same, had the agent written this. */
  study(sql: string): Promise<Case | undefined>;
}

/** A fact that the right query uses, with the steps that went into finding it. */
export interface Discovery extends Suspect {
  readonly rule: string;
  readonly looks: readonly Look[];
  /** Whether a passage gives all that those steps could have shown, if less than the claim says. */
  isShownBy?(passage: string): boolean;
}

/** What an agent does once it has written a fact is a rehearsal or a check, and no search for it. */
export function before(looks: readonly Look[], has: (query: Reading) => boolean): readonly Look[] {
  const first = looks.findIndex(({ query }) => has(query));
  return first < 0 ? looks : looks.slice(0, first);
}

/** Whether a query is about a few columns, and its result has this one's own values. */
export function shows({ outputs }: Reading, ref: ColumnRef): boolean {
  const shown = outputs.flatMap(({ term }) => {
    const [column, another] = columnsOf(term);
    const isFigure = descend(term).some((part) => isOperation(part, "count", "sum", "avg"));
    return column && !another && !isFigure ? column : [];
  });
  return unique(shown, ({ key }) => key).length <= MOST_COLUMNS && shown.some((own) => sameColumn(own, ref));
}

/** Such as "In steps 1 and 3 the agent". */
export function agentIn(looks: readonly Look[]): string {
  return `In ${looks.length > 1 ? "steps" : "step"} ${list(looks.map(({ step }) => String(step)))} the agent`;
}
