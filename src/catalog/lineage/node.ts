import type { Origin } from "../../sql/origins/origin.js";
import { describeUrn } from "../datahub/urns.js";
import type { Asset, Attachments, Dataset } from "./graph.js";

/** A step of lineage, from what is read to what reads it. Into a chart, a column has no `toColumn`. */
export interface Link {
  readonly from: string;
  readonly to: string;
  readonly fromColumn?: string;
  readonly toColumn?: string;
  /** Between tables: the links by column list every column that is read, in any clause. */
  readonly exact?: boolean;
  /** The column can change `toColumn` and not show in it, as when it is counted or orders a window. */
  readonly steers?: boolean;
  /** How the column shows in `toColumn`, where that is known. */
  readonly shows?: readonly Pick<Origin, "fields" | "use">[];
  /** Between tables: a `*` passes on columns whose names were not known. */
  readonly passesOn?: boolean;
  /** With no `toColumn`: the column decides which rows there are, and so bears on every column. */
  readonly rows?: boolean;
  /** With no `toColumn`: the column is named, and nothing comes of its values. */
  readonly idle?: boolean;
  /** The column is only passed on by a `*`, so the rest of what reads it does not need it. */
  readonly starred?: boolean;
}

/** An asset as an import found it, with the lineage that it declares. A later import of it replaces all of this. */
export interface Node extends Asset, Pick<Dataset, "table" | "columns" | "siblings">, Pick<Attachments, "assertions"> {
  readonly links: readonly Link[];
  readonly columnTags?: readonly { readonly name: string; readonly tags: readonly string[] }[];
}

/** With only what its URN tells. */
export function bareNode(urn: string): Node {
  const labels = { owners: [], tags: [], terms: [] };
  return {
    ...describeUrn(urn),
    ...labels,
    dbtId: null,
    table: null,
    columns: [],
    siblings: [],
    assertions: [],
    links: [],
  };
}
