import type { GeneratedFile } from "../../io/files/write-file.js";
import type { Option } from "../choices.js";
import type { Plan } from "../plan.js";
import type { Selects } from "../selects.js";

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

/** What every stack's template is written from. */
export interface Chosen extends Plan {
  readonly option: Option;
  /** In plain SQL. */
  readonly selects: Selects | undefined;
  /** Each check as a query for one number, which is 0 while it holds. */
  readonly guards: readonly { readonly name: string; readonly sql: string }[];
}
