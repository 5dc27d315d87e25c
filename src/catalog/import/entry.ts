import type { ForeignKey } from "../../core/schema.js";
import type { SavedQuery } from "../catalog.js";
import type { DeclaredCheck } from "../declared-checks.js";
import type { Node } from "../lineage/node.js";
import type { Origin } from "../sources/sources.js";

/** What one place in an imported file says, with names as that file spells them. */
export type Entry = {
  readonly path: string;
  readonly line: number | null;
  /** By default, the file itself. */
  readonly origin?: Origin;
} & (AssetEntry | TermEntry | DocumentEntry | NodeEntry);

export interface AssetEntry {
  readonly about: "asset";
  readonly table: string;
  readonly column: string | null;
  /** A column's type, or "view". Only used where there is no warehouse to ask. */
  readonly type?: string | undefined;
  /** For a table that was built elsewhere: how its schema's name ends in any environment. */
  readonly customSchema?: string | undefined;
  /** The source says all that it has to say of the table, so a text or key that it leaves out was deleted. */
  readonly complete?: boolean | undefined;
  /** Empty where the file has a place for it and leaves that blank. */
  readonly description?: string | undefined;
  readonly owners?: readonly string[] | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly terms?: readonly string[] | undefined;
  /** The tables that it is built from. */
  readonly upstream?: readonly string[] | undefined;
  readonly queries?: readonly Omit<SavedQuery, "table">[] | undefined;
  /** They replace all that the table had. */
  readonly checks?: readonly DeclaredCheck[] | undefined;
  /** The file only describes it, and another says which columns exist. */
  readonly mustExist?: boolean | undefined;
  readonly primaryKey?: readonly string[] | undefined;
  readonly foreignKeys?: readonly ForeignKey[] | undefined;
}

export interface TermEntry {
  readonly about: "term";
  readonly name: string;
  readonly definition: string;
}

export interface DocumentEntry {
  readonly about: "document";
  readonly title: string;
  readonly text: string;
  readonly tables: readonly string[];
}

/** An asset for the lineage graph, on any platform. A null node is one that the file says was removed. */
export interface NodeEntry {
  readonly about: "node";
  readonly urn: string;
  readonly node: Node | null;
}
