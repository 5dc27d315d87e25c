import { type Catalog, findTarget } from "../../catalog/catalog.js";
import {
  additionOf,
  type Change,
  changeOf,
  type Fact,
  type FactKey,
  factId,
  factKey,
  labelFacts,
  schemaFacts,
} from "../../catalog/facts.js";
import { isPlaceholder } from "../../catalog/placeholder.js";
import { groupBy } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { appendSentence } from "../../core/prose.js";
import type { GapTarget } from "../../core/subject.js";
import type { OwnText } from "../../proposals/proposal.js";
import type { Gap, Mend } from "../../referee/diagnosis.js";

export type ReadFact = (key: FactKey) => string | null;

/** Where a gap's text goes. Code decides this, never a model. */
export function textKey({ table, column, term }: GapTarget, catalog: Catalog): FactKey {
  return term
    ? factKey("term", { name: findNamed(catalog.terms, term)?.name ?? term })
    : factKey("description", { table, column });
}

/** Adds the text to what is there, unless that is a placeholder, and links a term to the gap's table. */
export function textChanges(key: FactKey, gap: GapTarget, { text, replace }: OwnText, read: ReadFact): Change[] {
  const links = key.name === null ? [] : labelFacts("term-link", gap.table, null, [key.name]);
  const kept = replace || isPlaceholder(read(key) ?? "") ? null : read(key);
  return toChanges([{ ...key, value: appendSentence(kept, text) }, ...links], read);
}

/** Placed changes of several drafts as one list. Where two add to one text, the second adds to the first. */
export function stack(changes: readonly Change[]): Change[] {
  const add = (text: string | null, next: Change): string | null =>
    next.after === text ? text : appendSentence(text, additionOf(next) ?? next.after ?? "");
  return [...groupBy(changes, factId).values()].map(([first, ...rest]) => ({
    ...first,
    after: rest.reduce(add, first.after),
  }));
}

export function labelChanges(
  kind: "owner" | "term-link",
  { table, column }: GapTarget,
  name: string,
  read: ReadFact,
): Change[] {
  return toChanges(labelFacts(kind, table, column, [name]), read);
}

/** Brings one table or column in step. A renamed column takes its text, tags and terms along. */
export function driftChanges(
  { table }: Gap,
  drift: Mend & { kind: "drift" },
  catalog: Catalog,
  read: ReadFact,
): Change[] {
  const remove = (key: FactKey): Change[] => (read(key) === null ? [] : [changeOf(key, read(key), null)]);
  if (drift.schema === "dropped") return remove(factKey("table", { table }));
  if (drift.schema) {
    // A key to a table that the catalog also lacks could not be read back.
    const foreignKeys = drift.schema.foreignKeys.filter((key) => findNamed(catalog.tables, key.table));
    return toChanges(schemaFacts({ ...drift.schema, foreignKeys }), read);
  }
  const removal = drift.dropped === null ? [] : remove(factKey("column", { table, column: drift.dropped }));
  if (!drift.added) return removal;
  const { name: column, type, description } = drift.added;
  const old = drift.dropped === null ? undefined : findTarget(catalog, { table, column: drift.dropped });
  const text = old?.description || description;
  const facts = [
    { ...factKey("column", { table, column }), value: type },
    ...(text ? [{ ...factKey("description", { table, column }), value: text }] : []),
    ...labelFacts("tag", table, column, old?.tags ?? []),
    ...labelFacts("term-link", table, column, old?.terms ?? []),
  ];
  return [
    ...removal,
    ...toChanges(
      facts.filter((fact) => read(fact) === null),
      read,
    ),
  ];
}

function toChanges(facts: readonly Fact[], read: ReadFact): Change[] {
  return facts.map((fact) => changeOf(fact, read(fact), fact.value)).filter(({ before, after }) => before !== after);
}
