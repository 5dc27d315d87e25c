import { ifReadable } from "../syntax/cursor.js";
import { parse } from "../syntax/parse.js";
import type { Expr, Query } from "../syntax/tree.js";
import { Blocks, type Known } from "./blocks.js";
import { outermost } from "./scope.js";
import type { Column, Source } from "./term.js";
import type { Meaning } from "./terms.js";

/** All that a query's own text names, whether or not its result depends on it. A view counts as a table. */
export interface Names {
  readonly text: string;
  readonly query: Query;
  readonly tables: readonly Source[];
  readonly mentions: readonly Column[];
  readonly meanings: ReadonlyMap<Expr, Meaning>;
  readonly shared: Blocks["shared"];
}

/** Undefined where the SQL cannot be read. */
export function readNames(text: string, { dialect, tables }: Known): Names | undefined {
  const query = parse(text, dialect);
  const blocks = new Blocks({ dialect, tables }, "once");
  if (!query || !ifReadable(() => blocks.read(query, outermost(text)))) return undefined;
  const { mentions, meanings } = blocks.terms;
  return { text, query, tables: blocks.sources, mentions, meanings, shared: blocks.shared };
}
