import { findNamed, sameName } from "../../../core/names.js";
import { type Clause, type Field, type Formula, type Outline, shownFields } from "../../../sql/outline/outline.js";
import type { Sides } from "./pairs.js";

/** How one model's columns differ. */
export interface ColumnChanges {
  readonly added: readonly Field[];
  readonly dropped: readonly Field[];
  /** Those that are in both, under whichever name. */
  readonly kept: readonly Sides<Field>[];
}

/** `isRenamed` says which of the columns that go is which of those that come, where their expressions do not. */
export function compareColumns(outlines: Sides<Outline>, isRenamed: (pair: Sides<Field>) => boolean): ColumnChanges {
  const [was, now] = [shownFields(outlines.before), shownFields(outlines.after)];
  const added = new Set(now.filter(({ name }) => !findNamed(was, name)));
  const [dropped, kept]: [Field[], Sides<Field>[]] = [[], []];
  for (const before of was) {
    const after =
      findNamed(now, before.name) ??
      [...added].find((one) => one.key === before.key) ??
      [...added].find((one) => isRenamed({ before, after: one }));
    if (after) kept.push({ before, after });
    else dropped.push(before);
    if (after) added.delete(after);
  }
  return { added: [...added], dropped, kept };
}

const unqualified = ({ text }: Formula): string => text.replace(/[\p{L}\p{N}_]+\.(?=[\p{L}_])/gu, "");

/** Once a model's rows change, a column that reads the same but is of another table adds nothing to that. */
export function isRedefined({ before, after }: Sides<Formula>, rowsChange: boolean): boolean {
  if (!rowsChange) return before.placed !== after.placed;
  return before.key !== after.key && !sameName(unqualified(before), unqualified(after));
}

export interface RowChange extends Sides<string> {
  readonly kind: Clause["kind"];
}

/** The clauses that only one side has. Where there are none, those that stand elsewhere than they did. */
export function compareRows({ before, after }: Sides<Outline>): RowChange[] {
  const differing = (by: "key" | "placed"): Sides<Clause[]> => ({
    before: without(before.clauses, after.clauses, by),
    after: without(after.clauses, before.clauses, by),
  });
  const byKey = differing("key");
  const own = byKey.before.length + byKey.after.length > 0 ? byKey : differing("placed");
  // What reads the same on both sides only follows from another clause, if there is one.
  const telling = { before: without(own.before, own.after, "text"), after: without(own.after, own.before, "text") };
  const shown = telling.before.length + telling.after.length > 0 ? telling : own;
  const textOf = (clauses: readonly Clause[], kind: Clause["kind"]): string =>
    clauses
      .filter((clause) => clause.kind === kind)
      .filter(({ text }) => kind !== "source" || !clauses.some((one) => one.kind === "join" && one.text.includes(text)))
      .map(({ text }, i) => (kind === "source" ? `from ${text}` : i > 0 ? text.replace(/^where/, "and") : text))
      .join(" ");
  return (["source", "join", "filter", "grouping"] as const)
    .map((kind) => ({ kind, before: textOf(shown.before, kind), after: textOf(shown.after, kind) }))
    .filter((change) => change.before || change.after);
}

/** Each of the others takes away one that is like it. */
function without(clauses: readonly Clause[], others: readonly Clause[], by: "key" | "placed" | "text"): Clause[] {
  const left = others.map((other) => other[by]);
  return clauses.filter((clause) => {
    const at = left.indexOf(clause[by]);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}
