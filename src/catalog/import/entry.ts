import type { ForeignKey } from "../../core/schema.js";
import type { DataFile } from "../../io/formats/data-file.js";
import type { Declared, Document, SavedQuery, Term } from "../contents.js";
import type { Manifest } from "../dbt/shapes.js";
import type { DeclaredCheck } from "../declared-checks.js";
import type { Node } from "../lineage/node.js";
import type { Model } from "../ossie/model.js";
import type { Origin } from "../sources/sources.js";

/** What one place in an imported file says, with names as that file spells them. */
export type Entry = Told & {
  readonly path: string;
  readonly line?: number | null;
  /** By default, the file itself. */
  readonly origin?: Origin;
};

export type Told =
  | AssetEntry
  | NodeEntry
  /** Its fields can be put into words only once its tables have been matched. */
  | { readonly about: "manifest"; readonly manifest: Manifest }
  | { readonly about: "model"; readonly model: Model }
  | ({ readonly about: "term" } & Term)
  | ({ readonly about: "document" } & Document);

export function placeIn({ path, lineAt }: DataFile, ...where: PropertyKey[]): Pick<Entry, "path" | "line"> {
  return { path, line: lineAt(where) };
}

export interface AssetEntry {
  readonly about: "asset";
  readonly table: string;
  readonly column: string | null;
  /** A column's type, or "view". Only used where there is no warehouse to ask. */
  readonly type?: string;
  /** For a table that was built elsewhere: how its schema's name ends in any environment. */
  readonly customSchema?: string;
  /** The source says all that it has to say of the table, so a text or key that it leaves out was deleted. */
  readonly complete?: boolean;
  /** Empty where the file has a place for it and leaves that blank. */
  readonly description?: string;
  readonly declared?: readonly Declared[] | undefined;
  readonly owners?: readonly string[];
  readonly tags?: readonly string[];
  readonly terms?: readonly string[];
  /** The tables that it is built from. */
  readonly upstream?: readonly string[];
  readonly queries?: readonly Omit<SavedQuery, "table">[];
  /** They replace all that the table had. */
  readonly checks?: readonly DeclaredCheck[];
  /** The file only describes it, and another says which columns exist. */
  readonly mustExist?: boolean;
  readonly primaryKey?: readonly string[];
  readonly foreignKeys?: readonly ForeignKey[];
}

/** An asset for the lineage graph, on any platform. A null node is one that the file says was removed. */
export interface NodeEntry {
  readonly about: "node";
  readonly urn: string;
  readonly node: Node | null;
}
