import picomatch from "picomatch";
import { tablePath } from "./names.js";
import type { TableSchema } from "./schema.js";

/** Patterns with `*` and `?`, in any case. An empty `include` means all. */
export interface Patterns {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

export interface Scope {
  readonly schemas: Patterns;
  readonly tables: Patterns;
}

export function matchesAny(patterns: readonly string[], ...names: readonly string[]): boolean {
  const options = { nocase: true, dot: true, bash: true };
  return patterns.length > 0 && names.some((name) => name !== "" && picomatch.isMatch(name, [...patterns], options));
}

export function isWhole({ schemas, tables }: Scope): boolean {
  return [schemas, tables].every(({ include, exclude }) => include.length + exclude.length === 0);
}

/** A table's pattern may give its schema too. */
export function inScope({ schemas, tables }: Scope, name: string, defaultSchema: string | null): boolean {
  const [table = "", schema = defaultSchema ?? ""] = tablePath(name).reverse();
  const allows = ({ include, exclude }: Patterns, ...names: string[]): boolean =>
    (include.length === 0 || matchesAny(include, ...names)) && !matchesAny(exclude, ...names);
  return allows(schemas, schema) && allows(tables, table, `${schema}.${table}`);
}

/** The tables in scope, without their keys to any that are not. */
export function withinScope(scope: Scope, all: readonly TableSchema[], defaultSchema: string | null): TableSchema[] {
  const kept = (name: string): boolean => inScope(scope, name, defaultSchema);
  return all
    .filter(({ name }) => kept(name))
    .map((table) => ({ ...table, foreignKeys: table.foreignKeys.filter((key) => kept(key.table)) }));
}
