import { unique } from "../../core/collections.js";
import { byId, type Change, type Fact, type FactKey, factId, factKey } from "../facts.js";
import type { NodeEntry } from "../import/entry.js";
import { approvedEdits, hasWords, holds } from "../sources/approved-text.js";
import { arrivedTests } from "../sources/arrived-tests.js";
import { isKey, isText, type Origin, onceHad, type Sources, type Statement, sourcesOf } from "../sources/sources.js";
import { type Decisions, type Edits, placer, type StoredFact, type StoredFacts } from "./fact-rows.js";
import { hear, imported, type Known } from "./later-text.js";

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

export interface Merged extends Pick<Merge, "kept" | "overruled"> {
  readonly changes: Change[];
}

export interface Imports {
  readonly statements: readonly Statement[];
  /** The tables of which a source says all that it has to say, so that what it leaves out has been deleted. */
  readonly covered?: readonly { readonly table: string; readonly origin: Origin }[];
  readonly nodes?: readonly NodeEntry[];
}

/** The edits for imported facts. */
export function planImport(state: CatalogState, { statements, covered = [], nodes = [] }: Imports): Merge {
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
  // A source that says all of its tables says all of its terms too.
  const whole = unique([...origins.values()], ({ format, name }) => `${format}\0${name}`);
  const undefinedTerms = [...state.sources.values()].flatMap((sources) =>
    whole
      .filter((origin) => sources.kind === "term" && onceHad(sources, origin))
      .filter(({ format, name }) => !stated.has(`${factId(sources)}\0${format}\0${name}`))
      .map((origin) => ({ ...factKey("term", sources), value: "", origin })),
  );
  const isMerged = (fact: Fact): boolean => isText(fact) || isKey(fact) || fact.kind === "declaration";
  // A term or a document is not deleted by a blank, only by being left out.
  const isBlank = ({ kind, value }: Fact): boolean => value === "" && (kind === "term" || kind === "document");
  const heard = [...deleted, ...undefinedTerms, ...statements.filter((one) => isMerged(one) && !isBlank(one))];
  const merge = mergeStatements(state, heard, ({ origin }) => origin.format === "dbt-catalog");
  const merged = byId(merge.put);

  // Facts take their places in the order of the files.
  const put = new Map<string, StoredFact>();
  for (const { origin: _, ...fact } of [...statements, ...deleted, ...undefinedTerms]) {
    const id = factId(fact);
    const position = put.get(id)?.position ?? place(fact);
    const [old, decided] = [stored.get(id), merged.get(id)];
    // A term or a document may be there before it has any text.
    const plain = !isMerged(fact) || (!old && isBlank(fact) && !undefinedTerms.some((gone) => factId(gone) === id));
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
  // A term that is gone, or was reverted and is still in the file, takes its links along.
  const removed = byId(merge.remove);
  const told = byId(heard.filter(({ kind }) => kind === "term"));
  const isLoose = ({ kind, name }: FactKey): boolean => {
    const term = factId(factKey("term", { name }));
    return kind === "term-link" && (removed.has(term) || (told.has(term) && !stored.has(term) && !put.has(term)));
  };
  return {
    ...merge,
    sources: [...merge.sources, ...arrivedTests(state.sources, nodes)],
    put: [...put.values()].filter((fact) => !isLoose(fact)),
    remove: [...merge.remove, ...unlinked, ...[...stored.values()].filter(isLoose)],
  };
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
    held: facts.get(factId(key)) ?? imported(""),
    sources: sourcesOf(sources, key),
    decisions: decisions(key),
  });
  const known = new Map<string, { key: FactKey; before: Known; after: Known; said: string }>();
  for (const statement of statements) {
    const key = factKey(statement.kind, statement);
    const { before = start(key), after = before } = known.get(factId(key)) ?? {};
    known.set(factId(key), { key, before, after: hear(after, statement, isUndated(statement)), said: statement.value });
  }

  const merge: { [List in keyof Merge]: Merge[List][number][] } = {
    put: [],
    remove: [],
    sources: [],
    kept: [],
    overruled: [],
  };
  for (const [id, { key, before, after, said }] of known) {
    const [was, now] = [before.held.value, after.held.value];
    if (before.sources !== after.sources) merge.sources.push(after.sources);
    if (before.held === after.held) {
      if (isText(key) && now !== said && !hasWords(now, said)) merge.kept.push(key);
      continue;
    }
    if (now) merge.put.push({ ...key, ...after.held, position: facts.get(id)?.position ?? 0 });
    else if (facts.has(id)) merge.remove.push(key);
    const edits = approvedEdits(isText(key) ? before.decisions.filter(({ undo }) => !undo) : []);
    if (edits.some((edit) => holds(was, edit) && !(edit.added ? hasWords(now, edit.added) : holds(now, edit))))
      merge.overruled.push(key);
  }
  return merge;
}
