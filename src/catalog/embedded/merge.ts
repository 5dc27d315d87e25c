import { type Fact, type FactKey, factId, factKey } from "../facts.js";
import { approvedEdits, hasWords, holds } from "../sources/approved-text.js";
import { isKey, isText, noSources, type Origin, type Sources, type Statement } from "../sources/sources.js";
import { type Decisions, type Edits, placer, type StoredFact, type StoredFacts } from "./fact-rows.js";
import { hear, type Known } from "./later-text.js";

/** All that decides whose text is the later one. */
export interface CatalogState {
  readonly facts: StoredFacts;
  readonly sources: ReadonlyMap<string, Sources>;
  readonly decisions: Decisions;
}

export interface Merge extends Edits {
  readonly sources: readonly Sources[];
  /** Texts where the catalog has a later one than the source. */
  readonly kept: readonly FactKey[];
  /** Texts where approved words gave way to the source's. */
  readonly overruled: readonly FactKey[];
}

/** A table of which a source says all that it has to say, so that what it leaves out has been deleted. */
export interface Covered {
  readonly table: string;
  readonly origin: Origin;
}

/** The edits for imported facts. */
export function planImport(state: CatalogState, statements: readonly Statement[], covered: readonly Covered[]): Merge {
  const stored = state.facts;
  const place = placer(stored);
  const origins = new Map(covered.map(({ table, origin }) => [`${table}\0${origin.format}\0${origin.name}`, origin]));
  const stated = new Set(statements.map((one) => `${factId(one)}\0${one.origin.format}\0${one.origin.name}`));
  const deleted = [...state.sources.values()].flatMap((sources) =>
    sources.said.flatMap(({ format, name, text }) => {
      const origin = origins.get(`${sources.table}\0${format}\0${name}`);
      const gone = text && origin && !stated.has(`${factId(sources)}\0${format}\0${name}`);
      return gone && isInSight(sources, stored) ? { ...factKey(sources.kind, sources), value: "", origin } : [];
    }),
  );
  const isMerged = (fact: Fact): boolean => isText(fact) || isKey(fact);
  const merge = mergeStatements(
    state,
    [...deleted, ...statements.filter(isMerged)],
    ({ origin }) => origin.format === "dbt-catalog",
  );
  const merged = new Map(merge.put.map((fact) => [factId(fact), fact]));

  // Facts take their places in the order of the files.
  const put = new Map<string, StoredFact>();
  for (const { origin: _, ...fact } of [...statements, ...deleted]) {
    const id = factId(fact);
    const position = put.get(id)?.position ?? place(fact);
    const [old, decided] = [stored.get(id), merged.get(id)];
    // A term or a document may be there before it has any text.
    const plain = !isMerged(fact) || (!old && fact.name !== null && isText(fact));
    if (decided) put.set(id, { ...decided, position });
    else if (plain && (put.get(id) ?? old)?.value !== fact.value)
      put.set(id, { ...fact, position, source: "import", base: null });
  }
  // What a table is built from is one statement, and a newer one replaces it.
  const parents = statements.filter(({ kind }) => kind === "upstream");
  const [tables, ids] = [new Set(parents.map(({ table }) => table)), new Set(parents.map(factId))];
  const unlinked = [...stored.values()].filter(
    (old) => old.kind === "upstream" && tables.has(old.table) && !ids.has(factId(old)),
  );
  return { ...merge, put: [...put.values()], remove: [...merge.remove, ...unlinked] };
}

/** Whether the table or column that a fact is about is there. */
export function isInSight({ table, column }: FactKey, facts: { has(id: string): boolean }): boolean {
  return facts.has(factId(factKey(column === null ? "table" : "column", { table, column })));
}

/** Takes in statements about texts and keys, in order. A fact that is new has position 0. */
export function mergeStatements(
  { facts, sources, decisions }: CatalogState,
  statements: readonly Statement[],
  isUndated: (statement: Statement) => boolean,
): Merge {
  const start = (key: FactKey): Known => ({
    held: facts.get(factId(key)) ?? { value: "", source: "import", base: null },
    sources: sources.get(factId(key)) ?? noSources(key),
    decisions: decisions(key),
  });
  const known = new Map<string, { readonly before: Known; readonly after: Known; readonly last: Statement }>();
  for (const statement of statements) {
    // Only a description or a key is deleted by saying nothing.
    if (statement.value === "" && statement.kind !== "description" && !isKey(statement)) continue;
    const { before = start(statement), after = before } = known.get(factId(statement)) ?? {};
    known.set(factId(statement), { before, after: hear(after, statement, isUndated(statement)), last: statement });
  }

  const all = [...known.values()];
  const changed = all.filter(({ before, after }) => before.held !== after.held);
  const keyOf = ({ last }: (typeof all)[number]): FactKey => factKey(last.kind, last);
  return {
    put: changed.flatMap((one) => {
      const { value, source, base } = one.after.held;
      return value ? { ...keyOf(one), value, source, base, position: facts.get(factId(one.last))?.position ?? 0 } : [];
    }),
    remove: changed.filter(({ after, last }) => after.held.value === "" && facts.has(factId(last))).map(keyOf),
    sources: all.flatMap(({ before, after }) => (before.sources === after.sources ? [] : after.sources)),
    kept: all
      .filter(
        ({ before, after, last }) => isText(last) && before.held === after.held && after.held.value !== last.value,
      )
      .filter(({ after, last }) => !hasWords(after.held.value, last.value))
      .map(keyOf),
    overruled: changed
      .filter(({ before, after, last }) =>
        approvedEdits(isText(last) ? before.decisions.filter(({ undo }) => !undo) : []).some(
          (edit) =>
            holds(before.held.value, edit) &&
            !(edit.added ? hasWords(after.held.value, edit.added) : holds(after.held.value, edit)),
        ),
      )
      .map(keyOf),
  };
}
