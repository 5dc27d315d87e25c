import { unique } from "../../core/collections.js";
import type { TableSchema } from "../../core/schema.js";
import type { Store } from "../../store/store.js";
import type { Catalog, CatalogWriter, Related, Reversal, SavedQuery, Writing } from "../catalog.js";
import { assemble, type Change, type Fact, factId, factReader, opposites } from "../facts.js";
import type { NodeEntry } from "../import/entry.js";
import type { AssetGraph } from "../lineage/graph.js";
import { approvedEdits, holds } from "../sources/approved-text.js";
import { loadSources, saveSources } from "../sources/source-rows.js";
import { isText, noSources, type Statement, withExported } from "../sources/sources.js";
import { EmbeddedGraph } from "./embedded-graph.js";
import {
  type Author,
  type HistoryEntry,
  loadDecisions,
  loadFacts,
  loadHistory,
  placer,
  saveFacts,
  standingsBefore,
} from "./fact-rows.js";
import { type CatalogState, type Covered, type Merge, planImport } from "./merge.js";
import { loadNodes, loadViews, saveNodes } from "./node-rows.js";
import { planSync } from "./sync.js";
import { catalogAfter, planWrite } from "./write.js";

export interface Imports {
  readonly statements: readonly Statement[];
  readonly covered?: readonly Covered[];
  readonly nodes?: readonly NodeEntry[];
}

export interface Merged extends Pick<Merge, "kept" | "overruled"> {
  readonly changes: Change[];
}

/** The catalog that lives in the store, for teams without DataHub. Each operation is one transaction. */
export class EmbeddedCatalog implements CatalogWriter {
  readonly label = "embedded";
  readonly #store: Store;

  readonly #platform: (() => string | undefined) | undefined;

  constructor(store: Store, platform?: () => string | undefined) {
    this.#platform = platform;
    this.#store = store;
  }

  async read(): Promise<Catalog> {
    return assemble([...(await loadFacts(this.#store)).values()]);
  }

  async related(table: string): Promise<Related> {
    const facts = [...(await loadFacts(this.#store)).values()];
    const edges = facts.filter(({ kind }) => kind === "upstream");
    return {
      upstream: edges.filter((edge) => edge.table === table).map(({ value }) => value),
      downstream: edges.flatMap((edge) => (edge.value === table && edge.table) || []),
      queries: queriesIn(facts).flatMap(({ table: own, name, sql }) => (own === table ? { name, sql } : [])),
    };
  }

  async savedQueries(): Promise<SavedQuery[]> {
    return unique(queriesIn([...(await loadFacts(this.#store)).values()]), ({ name, sql }) => `${name}\0${sql}`);
  }

  async graph(): Promise<AssetGraph> {
    const facts = [...(await loadFacts(this.#store)).values()];
    return new EmbeddedGraph({
      facts,
      nodes: await loadNodes(this.#store),
      views: await loadViews(this.#store),
      queries: queriesIn(facts),
      platform: this.#platform?.(),
    });
  }

  /** Anything fits anywhere. */
  async place(changes: readonly Change[]): Promise<Change[]> {
    return [...changes];
  }

  async current(changes: readonly Change[]): Promise<(string | null)[]> {
    return changes.map(factReader(await this.read()));
  }

  async overlay(changes: readonly Change[]): Promise<Catalog> {
    const stored = await loadFacts(this.#store);
    return catalogAfter(stored, planWrite(stored, changes));
  }

  async reverse(changes: readonly Change[]): Promise<Reversal> {
    return { changes: opposites(changes), leftovers: [] };
  }

  async checkWritable(): Promise<void> {}

  /** The store is the workspace's to close. */
  async close(): Promise<void> {}

  write(changes: readonly Change[], { proposal, actor, undo }: Writing): Promise<{ conflicts: Change[] }> {
    return this.#store.transaction(async (store) => {
      const stored = await loadFacts(store);
      const edits = planWrite(stored, changes, undo ? await standingsBefore(store, proposal) : undefined);
      const current = factReader(assemble([...stored.values()]));
      // A fact about a column that has since been dropped could be stored, and would never be read.
      const written = factReader(catalogAfter(stored, edits));
      const conflicts = changes.filter(
        (change) => ![change.before, change.after].includes(current(change)) || written(change) !== change.after,
      );
      if (conflicts.length > 0) return { conflicts };
      await saveFacts(store, stored, edits, { source: undo ? "revert" : "proposal", reference: proposal, actor });
      return { conflicts: [] };
    });
  }

  /** `labels` are written in the same transaction, so that no run sees a new column without them. */
  sync(tables: readonly TableSchema[], actor: string, labels: readonly Fact[] = []): Promise<Merged> {
    const plan = (state: CatalogState): Merge => {
      const merge = planSync(state, tables);
      const place = placer(state.facts);
      const added = labels.map((fact) => ({ ...fact, position: place(fact), source: "import", base: null }) as const);
      return { ...merge, put: [...merge.put, ...added] };
    };
    return this.#merge(plan, { source: "warehouse", reference: null, actor });
  }

  import(
    { statements, covered = [], nodes = [] }: Imports,
    { from, actor }: { from: string; actor: string },
  ): Promise<Merged> {
    const author = { source: "import", reference: from, actor } as const;
    return this.#merge((state) => planImport(state, statements, covered), author, nodes);
  }

  #merge(plan: (state: CatalogState) => Merge, author: Author, nodes: readonly NodeEntry[] = []): Promise<Merged> {
    return this.#store.transaction(async (store) => {
      const state = await loadState(store);
      const merge = plan(state);
      await saveNodes(store, nodes);
      await saveSources(store, merge.sources);
      return {
        changes: await saveFacts(store, state.facts, merge, author),
        kept: merge.kept,
        overruled: merge.overruled,
      };
    });
  }

  /** Reads the catalog for a copy that people may edit and bring back, and notes which approved edits it holds. */
  handOut(format: "export" | "datahub"): Promise<Catalog> {
    return this.#store.transaction(async (store) => {
      const { facts, sources, decisions } = await loadState(store);
      const marked = [...facts.values()].filter(isText).flatMap((fact) => {
        const edits = approvedEdits(decisions(fact).filter(({ undo }) => !undo));
        // A printed catalog is the file itself. DataHub may never ingest what it is given.
        const marks = edits
          .filter((edit) => holds(fact.value, edit))
          .map(({ proposal }) => ({ format, proposal, against: fact.value, seen: format === "export" }));
        return marks.length > 0 ? withExported(sources.get(factId(fact)) ?? noSources(fact), marks) : [];
      });
      await saveSources(store, marked);
      return assemble([...facts.values()]);
    });
  }

  history(table: string | null, limit: number): Promise<HistoryEntry[]> {
    return loadHistory(this.#store, table, limit);
  }
}

async function loadState(store: Store): Promise<CatalogState> {
  return { facts: await loadFacts(store), sources: await loadSources(store), decisions: await loadDecisions(store) };
}

function queriesIn(facts: readonly Fact[]): SavedQuery[] {
  return facts.flatMap(({ kind, table, value }) => (kind === "query" ? { table, ...JSON.parse(value) } : []));
}
