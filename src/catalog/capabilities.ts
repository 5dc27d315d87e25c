import type { TableSchema } from "../core/schema.js";
import type { CheckResults } from "./checks.js";
import type { Catalog } from "./contents.js";
import type { Location } from "./datahub/location.js";
import type { CatalogAdvice, Doubt } from "./datahub/read/doubts.js";
import type { Hiding } from "./datahub/read/hidden-text.js";
import type { LocationChoice } from "./datahub/read/locate.js";
import type { HistoryEntry } from "./embedded/fact-rows.js";
import type { Imports, Merged } from "./embedded/merge.js";
import type { Change, Fact, FactKey } from "./facts.js";
import type { ImportedModels } from "./ossie/kept-models.js";

/** What only some catalogs can do. A caller asks whether the member is there, and never which catalog it has. */
export interface Capabilities {
  /** Does most of the next read's work now, while something else is waited for. */
  readAhead?(): Promise<void>;
  /**
   * Takes the warehouse's tables, where no ingestion does. `labels` are written in the same transaction, so that no
   * run sees a new column without them.
   */
  sync?(tables: readonly TableSchema[], actor: string, labels?: readonly Fact[]): Promise<Merged>;
  /** `files` names them for the audit log, whose readers are not shown the server's paths. */
  import?(imports: Imports & ImportedModels, by: { from: string; files?: string; actor: string }): Promise<Merged>;
  /** Takes a tag or a term off a table or a column, at a person's word. False if it is not there. */
  untag?(label: FactKey, by: { actor: string; reason: string }): Promise<boolean>;
  /** Reads the catalog for a copy that people may edit and bring back, and notes which approved edits it holds. */
  handOut?(format: "export" | "datahub"): Promise<Catalog>;
  /** Newest first. */
  history?(table: string | null, limit: number): Promise<HistoryEntry[]>;

  /** Where the warehouse is, in a catalog that holds many. */
  readonly location?: Location;
  /** Finds the location that has the most of these tables. */
  locate?(tables: readonly string[], choice: LocationChoice): Promise<{ location: Location; note: string }>;
  readonly advice?: CatalogAdvice;
  /** What the latest read could not settle. */
  doubts?(): Promise<Doubt[]>;
  /** The latest results of checks that other tools run. */
  assertions?(): Promise<CheckResults>;
  /** Metamend's edits that hide ingested text which has changed since. */
  hiddenText?(): Promise<Hiding[]>;
  /** Test writes to a scratch dataset, where only a write shows what is allowed. */
  planRoundTrip?(urn: string): Promise<{ write: Change; undo: Change }[]>;
}
