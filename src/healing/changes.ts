import { type Catalog, findTarget } from "../catalog/catalog.js";
import { type Change, changeOf, type Fact, type FactKey, factKey, labelFacts, schemaFacts } from "../catalog/facts.js";
import { findNamed } from "../core/names.js";
import { appendSentence } from "../core/prose.js";
import type { Finding, Gap } from "../referee/diagnosis.js";

export type ReadFact = (key: FactKey) => string | null;

/** Where a gap's text goes. Code decides this, never a model. */
export function textKey({ table, column, term }: Gap, catalog: Catalog): FactKey {
  return term
    ? factKey("term", { name: findNamed(catalog.terms, term)?.name ?? term })
    : factKey("description", { table, column });
}

/** Adds the text to what is there, and links a term to the gap's table. */
export function textChanges(key: FactKey, gap: Gap, text: string, read: ReadFact): Change[] {
  const links = key.name === null ? [] : labelFacts("term-link", gap.table, null, [key.name]);
  return toChanges([{ ...key, value: appendSentence(read(key), text) }, ...links], read);
}

export function ownerChanges({ table }: Gap, owner: string, read: ReadFact): Change[] {
  return toChanges(labelFacts("owner", table, null, [owner]), read);
}

/** Brings one table or column in step. A renamed column takes its text, tags and terms along. */
export function driftChanges(
  { table }: Gap,
  drift: Finding & { kind: "drift" },
  catalog: Catalog,
  read: ReadFact,
): Change[] {
  const remove = (key: FactKey): Change[] => (read(key) === null ? [] : [changeOf(key, read(key), null)]);
  if (drift.table === "dropped") return remove(factKey("table", { table }));
  if (drift.table) {
    // A key to a table that the catalog also lacks could not be read back.
    const foreignKeys = drift.table.foreignKeys.filter((key) => findNamed(catalog.tables, key.table));
    return toChanges(schemaFacts({ ...drift.table, foreignKeys }), read);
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
