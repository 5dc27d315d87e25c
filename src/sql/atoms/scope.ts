import { sameName } from "../../core/names.js";
import type { Window, Cte as WrittenCte } from "../syntax/tree.js";
import type { Block, Column, Output, Source } from "./term.js";

/** Something in a FROM, with the columns that it offers. */
export interface Relation {
  readonly alias: string;
  readonly outputs: readonly Output[];
  /** Set for a base table. */
  readonly source?: Source | undefined;
}

export type Cte = WrittenCte & { readonly visible: Ctes };
export type Ctes = ReadonlyMap<string, Cte>;

/** What the names in one SELECT can mean. */
export interface Scope {
  /** The SQL that is being read. `own`: it is the query's, and no view's. */
  readonly text: { readonly sql: string; readonly own: boolean };
  readonly block: Block;
  readonly relations: Relation[];
  readonly windows: ReadonlyMap<string, Window>;
  readonly ctes: Ctes;
  readonly parent: Scope | undefined;
}

/** What lies around a whole query: nothing. */
export function outermost(sql: string, own = true): Pick<Scope, "text" | "ctes" | "parent"> {
  return { text: { sql, own }, ctes: new Map(), parent: undefined };
}

export interface Found {
  readonly output: Output;
  readonly scope: Scope;
  /** The names after the column's, which are a struct's fields. */
  readonly fields: readonly string[];
}

export function outputNamed(outputs: readonly Output[], name: string): Output | undefined {
  return outputs.find((output) => output.name !== undefined && sameName(output.name, name));
}

/** What `c`, `t.c` or `s.t.c` means, in the nearest scope that has it. */
export function find(path: readonly string[], scope: Scope | undefined): Found | undefined {
  if (!scope) return undefined;
  for (const place of [2, 1, 0].filter((i) => i < path.length)) {
    const [name = "", qualifier] = [path[place], path[place - 1]];
    const named = scope.relations.filter(({ alias }) => sameName(alias, qualifier ?? alias));
    const inSchema = named.filter(
      ({ source }) => place === 2 && sameName(source?.table ?? "", `${path[0]}.${qualifier}`),
    );
    for (const { outputs } of [...inSchema, ...named]) {
      const output = outputNamed(outputs, name);
      if (output) return { output, scope, fields: path.slice(place + 1) };
    }
  }
  const alias = path.length === 1 ? outputNamed(scope.block.outputs, path[0] ?? "") : undefined;
  return alias ? { output: alias, scope, fields: [] } : find(path, scope.parent);
}

/** The one table that a name can mean, though no schema has such a column. */
export function onlySource(path: readonly string[], scope: Scope | undefined): Column["source"] | undefined {
  const qualifier = path.at(-2);
  if (!scope || qualifier === undefined) return scope?.relations.length === 1 ? scope.relations[0]?.source : undefined;
  return scope.relations.find(({ alias }) => sameName(alias, qualifier))?.source ?? onlySource(path, scope.parent);
}
