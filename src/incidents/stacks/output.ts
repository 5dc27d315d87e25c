import type { GeneratedFile } from "../../io/files/write-file.js";

export interface RepairFile extends GeneratedFile {
  /** What the file holds now, where the repair rewrites it. */
  readonly before?: string;
}

/** What one stack's template gives. Paths start at the user's own project. */
export interface Output {
  readonly files: readonly RepairFile[];
  /** What the reader of the pull request must know or do. */
  readonly notes: readonly string[];
}

/** A check as a query for one number, which is 0 while it holds. */
export interface Guard {
  readonly name: string;
  readonly sql: string;
}
