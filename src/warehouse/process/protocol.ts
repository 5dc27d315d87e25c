import type { MetamendError } from "../../core/errors.js";
import type { Packed, Page } from "../../core/rows/packed-rows.js";
import type { FileSetup } from "../adapter.js";
import type { QueryResult, WarehouseSchema } from "../warehouse.js";

export interface Replies {
  readonly open: null;
  readonly schema: WarehouseSchema;
  readonly query: QueryResult;
}

export type Request =
  | { readonly type: "open"; readonly adapter: string; readonly setup: FileSetup }
  | { readonly type: "schema" }
  | { readonly type: "query"; readonly sql: string; readonly maxRows: number };

/** A request or a reply, with the number that pairs them. */
export type Numbered<T> = T & { readonly id: number };

export type Reply<T> =
  /** With `packed`, the value's rows are in the pages that were sent before it. */
  | { readonly value: T; readonly packed?: Omit<Packed, "pages"> }
  | { readonly error: { readonly input: boolean } & Pick<MetamendError, "code" | "problem" | "step"> };

/** Part of a long result. As one message, it would be copied whole on both sides. */
export type Part = Numbered<{ readonly page: Page }>;

/** What the watchdog writes to standard error before it ends its process. Node's own last words match too. */
export const OUT_OF_MEMORY = "out of memory";
