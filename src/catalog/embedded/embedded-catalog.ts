import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import type { TableSchema } from "../../core/schema.js";
import { type AuditEvent, audit } from "../../store/audit.js";
import type { Store } from "../../store/store.js";
import type { CatalogWriter, Related, Reversal, Writing } from "../catalog.js";
import type { Catalog, SavedQuery } from "../contents.js";
import { assemble, byId, type Change, type Fact, type FactKey, factId, opposites } from "../facts.js";
import type { NodeEntry } from "../import/entry.js";
import { copiesIn } from "../lineage/copies.js";
import type { AssetGraph } from "../lineage/graph.js";
import type { Node } from "../lineage/node.js";
import type { ViewLineage } from "../lineage/views.js";
import { type ImportedModels, withModels } from "../ossie/kept-models.js";
import { approvedEdits, holds } from "../sources/approved-text.js";
import { loadSources, saveSources } from "../sources/source-rows.js";
import { isText, sourcesOf, withExported } from "../sources/sources.js";
import { catalogRevision } from "./catalog-revision.js";
import { EmbeddedGraph } from "./embedded-graph.js";
import {
  type Author,
  type HistoryEntry,
  loadDecisions,
  loadFactList,
  loadFacts,
  loadHistory,
  type StoredFact,
  saveFacts,
  standingsBefore,
} from "./fact-rows.js";
import { type CatalogState, type Imports, type Merge, type Merged, planImport } from "./merge.js";
import { loadNodes, loadViews, saveNodes } from "./node-rows.js";
import { planSync } from "./sync.js";
import { catalogAfter, factsAfter, factsAround, planWrite, storedReader, whereNow } from "./write.js";

const TABLES_NAMED = 20;

/** What the store held at one revision. */
interface Snapshot {
  readonly revision: string | null | undefined;
  readonly facts: readonly StoredFact[];
  readonly nodes: readonly Node[];
  readonly views: readonly ViewLineage[];
  catalog?: Catalog;
}

/** The catalog that lives in the store, for teams without DataHub. Each operation is one transaction. */
export class EmbeddedCatalog implements CatalogWriter {
  readonly label = "embedded";
  readonly freshSeconds = 1;
  readonly #store: Store;
  readonly #platform: (() => string | undefined) | undefined;
  #latest: Snapshot | undefined;

  constructor(store: Store, platform?: () => string | undefined) {
    this.#platform = platform;
    this.#store = store;
  }

  async read(): Promise<Catalog> {
    return this.#catalogIn(await this.#snapshot());
  }

  async readAhead(): Promise<void> {
    await this.read();
  }

  async related(table: string): Promise<Related> {
    const { facts } = await this.#snapshot();
    const edges = facts.filter(({ kind }) => kind === "upstream");
    return {
      upstream: edges.filter((edge) => edge.table === table).map(({ value }) => value),
      downstream: edges.flatMap((edge) => (edge.value === table && edge.table) || []),
      queries: queriesIn(facts).flatMap(({ table: own, name, sql }) => (own === table ? { name, sql } : [])),
    };
  }

  async savedQueries(): Promise<SavedQuery[]> {
    return unique(queriesIn((await this.#snapshot()).facts), ({ name, sql }) => `${name}\0${sql}`);
  }

  async graph(): Promise<AssetGraph> {
    const { facts, nodes, views } = await this.#snapshot();
    return new EmbeddedGraph({ facts, nodes, views, queries: queriesIn(facts), platform: this.#platform?.() });
  }

  /** Anything fits anywhere. */
  async place(changes: readonly Change[]): Promise<Change[]> {
    return [...changes];
  }

  async current(changes: readonly Change[], undo = false): Promise<(string | null)[]> {
    const { facts } = await this.#snapshot();
    // What an undo looks for may have moved to another table.
    const stored = undo ? byId(facts) : factsAround(facts, changes);
    return (undo ? whereNow(stored, changes) : changes).map(storedReader(stored, undo));
  }

  async overlay(changes: readonly Change[]): Promise<Catalog> {
    const snapshot = await this.#snapshot();
    return this.#withCopies(catalogAfter(snapshot.facts, this.#catalogIn(snapshot), changes), snapshot);
  }

  async reverse(changes: readonly Change[]): Promise<Reversal> {
    const stored = byId((await this.#snapshot()).facts);
    // A source's text that had no full stop was given one before the addition.
    const exact = whereNow(stored, changes).map((change) => {
      const base = stored.get(factId(change))?.base;
      return base && change.before === `${base}.` ? { ...change, before: base } : change;
    });
    return { changes: opposites(exact), leftovers: [] };
  }

  async checkWritable(): Promise<void> {}

  /** The store is the workspace's to close. */
  async close(): Promise<void> {}

  write(changes: readonly Change[], { proposal, actor, undo = false }: Writing): Promise<{ conflicts: Change[] }> {
    return this.#store.transaction(async (store) => {
      const stored = factsAround((await this.#snapshot(store)).facts, changes);
      const edits = planWrite(stored, changes, undo ? await standingsBefore(store, proposal) : undefined);
      const current = storedReader(stored, undo);
      // A new fact about a column that has since been dropped could be stored, and would never be read.
      const written = storedReader(factsAfter(stored, edits), undo);
      const conflicts = changes.filter(
        (change) => ![change.before, change.after].includes(current(change)) || written(change) !== change.after,
      );
      if (conflicts.length > 0) return { conflicts };
      await saveFacts(store, stored, edits, { source: undo ? "revert" : "proposal", reference: proposal, actor });
      return { conflicts: [] };
    });
  }

  sync(tables: readonly TableSchema[], actor: string, labels: readonly Fact[] = []): Promise<Merged> {
    const author = { source: "warehouse", reference: null, actor } as const;
    const event = { action: "catalog-synced", target: "The warehouse's schema" } as const;
    return this.#merge((state) => planSync(state, tables, labels), author, event);
  }

  import(
    imports: Imports & ImportedModels,
    { from, files = from, actor }: { from: string; files?: string; actor: string },
  ): Promise<Merged> {
    return this.#merge(
      (state) => {
        const merge = planImport(state, imports);
        return { ...merge, sources: [...merge.sources, ...withModels(state.sources, imports)] };
      },
      { source: "import", reference: from, actor },
      { action: "catalog-imported", target: files },
      imports.nodes,
    );
  }

  untag(label: FactKey, { actor, reason }: { actor: string; reason: string }): Promise<boolean> {
    return this.#store.transaction(async (store) => {
      const author = { source: "untag", reference: null, actor } as const;
      const [change] = await saveFacts(store, await loadFacts(store), { put: [], remove: [label] }, author);
      if (!change?.table) return false;
      const target = targetName({ table: change.table, column: change.column });
      await audit(store, { action: "tag-removed", actor, target, table: change.table, text: change.name, reason });
      return true;
    });
  }

  #catalogIn(snapshot: Snapshot): Catalog {
    snapshot.catalog ??= this.#withCopies(assemble(snapshot.facts), snapshot);
    return snapshot.catalog;
  }

  #withCopies(catalog: Catalog, { nodes, views }: Snapshot): Catalog {
    if (nodes.length === 0) return catalog;
    const copies = copiesIn(catalog.tables, nodes, views, this.#platform?.());
    return copies.length > 0 ? { ...catalog, copies } : catalog;
  }

  /** The revision is read first, so that a write which lands meanwhile causes one more load, and never a stale read. */
  async #snapshot(store = this.#store): Promise<Snapshot> {
    const revision = await catalogRevision(store);
    if (this.#latest && this.#latest.revision === revision) return this.#latest;
    this.#latest = undefined;
    const [facts, nodes, views] = [await loadFactList(store), await loadNodes(store), await loadViews(store)];
    this.#latest = { revision, facts, nodes, views };
    return this.#latest;
  }

  #merge(
    plan: (state: CatalogState) => Merge,
    author: Author,
    event: Pick<AuditEvent, "action" | "target">,
    nodes: readonly NodeEntry[] = [],
  ): Promise<Merged> {
    return this.#store.transaction(async (store) => {
      const state = await loadState(store);
      const { sources, kept, overruled, ...edits } = plan(state);
      await saveNodes(store, nodes);
      await saveSources(store, sources);
      const changes = await saveFacts(store, state.facts, edits, author);
      // An import is someone's act even if it changes nothing. A sync also runs by itself.
      if (changes.length > 0 || author.source === "import")
        await audit(store, { ...event, actor: author.actor, ...aboutChanges(changes) });
      return { changes, kept, overruled };
    });
  }

  handOut(format: "export" | "datahub"): Promise<Catalog> {
    return this.#store.transaction(async (store) => {
      const { facts, sources, decisions } = await loadState(store);
      const marked = [...facts.values()].filter(isText).flatMap((fact) => {
        const edits = approvedEdits(decisions(fact).filter(({ undo }) => !undo));
        // A printed catalog is the file itself. DataHub may never ingest what it is given.
        const marks = edits
          .filter((edit) => holds(fact.value, edit))
          .map(({ proposal }) => ({ format, proposal, against: fact.value, seen: format === "export" }));
        return marks.length > 0 ? withExported(sourcesOf(sources, fact), marks) : [];
      });
      await saveSources(store, marked);
      return assemble([...facts.values()]);
    });
  }

  history(table: string | null, limit: number): Promise<HistoryEntry[]> {
    return loadHistory(this.#store, table, limit);
  }
}

function aboutChanges(changes: readonly Change[]): Pick<AuditEvent, "table" | "detail"> {
  const tables = unique(changes.flatMap(({ table }) => table ?? []));
  const more = tables.length - TABLES_NAMED;
  const named = list([...tables.slice(0, TABLES_NAMED), ...(more > 0 ? [count(more, "other table")] : [])]);
  const detail = `${count(changes.length, "change")}${named && `, to ${named}`}.`;
  return { table: tables.length === 1 ? tables[0] : null, detail };
}

async function loadState(store: Store): Promise<CatalogState> {
  return { facts: await loadFacts(store), sources: await loadSources(store), decisions: await loadDecisions(store) };
}

function queriesIn(facts: readonly Fact[]): SavedQuery[] {
  return facts.flatMap(({ kind, table, value }) => (kind === "query" ? { table, ...JSON.parse(value) } : []));
}
