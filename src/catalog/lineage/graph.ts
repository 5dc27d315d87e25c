import type { Change } from "../facts.js";

/** Anything that lineage leads to: a dataset on any platform, a chart, a dashboard, a job, a model. */
export interface Asset {
  readonly urn: string;
  readonly name: string;
  /** As its URN has it, such as `dataset` or `dataJob`. */
  readonly kind: string;
  readonly platform: string;
  readonly owners: readonly string[];
  readonly tags: readonly string[];
  readonly terms: readonly string[];
  /** dbt's own id for it, such as `model.finance.orders`. */
  readonly dbtId: string | null;
}

export interface Dataset extends Asset {
  /** Its name in the workspace's catalog. Null for one on another platform. */
  readonly table: string | null;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  /** The same table as other tools see it, such as its dbt node. */
  readonly siblings: readonly string[];
}

export type Direction = "upstream" | "downstream";

export interface Neighbour {
  readonly asset: Asset;
  /** Those of the neighbour that the lineage reaches, where a column was asked about. */
  readonly columns: readonly string[];
  /** Its lineage by column is whole, so it reads no column that does not lead to it. */
  readonly exact?: boolean;
  /** It only passes on the column that was asked about, by a `*`. */
  readonly starred?: boolean;
  /** The column decides which rows it has. */
  readonly rows?: boolean;
  /** It names the column, and nothing comes of the values. */
  readonly idle?: boolean;
  /** All of its columns, where they are known. */
  readonly allColumns?: readonly string[];
  /** It is known to be one of the warehouse's own views. */
  readonly isView?: boolean;
}

export interface Neighbours {
  readonly found: readonly Neighbour[];
  /** There were more than were asked for. */
  readonly more: boolean;
}

/** What hangs on a dataset, and can break with it. */
export interface Attachments {
  readonly queries: readonly { readonly name: string; readonly sql: string }[];
  readonly assertions: readonly { readonly name: string; readonly column: string | null }[];
}

/** A document in which Metamend keeps a decision. */
export interface DecisionRecord {
  /** Null in the embedded catalog. */
  readonly urn: string | null;
  readonly title: string;
  readonly text: string;
}

/** The catalog beyond the workspace's own tables. It is read a step at a time, since DataHub's may be vast. */
export interface AssetGraph {
  /** The datasets, on any platform, whose name ends in this part. */
  named(last: string): Promise<Dataset[]>;
  /** One hop away. With a column, only by lineage that is declared for that column. */
  neighbours(urn: string, column: string | null, direction: Direction, most: number): Promise<Neighbours>;
  attachments(dataset: Dataset): Promise<Attachments>;
  /** Those of any asset, from a catalog that can tell them at no cost. */
  assertions?(urn: string): Attachments["assertions"];
  /** The records that name the dataset or one of its siblings. */
  records(dataset: Dataset): Promise<DecisionRecord[]>;
  /** The placed change that saves a new record. The first of the sources is its home. */
  recording(
    record: Omit<DecisionRecord, "urn">,
    sources: readonly Dataset[],
    related: { readonly assets: readonly string[]; readonly records: readonly DecisionRecord[] },
  ): Change;
  /** The placed change that tags a dataset. Undefined where there is no such tag. `chosen`: the user named it. */
  tagging(dataset: Dataset, tag: string, chosen: boolean): Promise<Change | undefined>;
}

export function assetLabel({ name, platform, kind }: Asset): string {
  return `${name} (${[platform, kind === "dataset" ? "" : kind].filter(Boolean).join(" ")})`;
}
