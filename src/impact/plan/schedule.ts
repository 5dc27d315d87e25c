import { tablePath } from "../../core/names.js";
import { RESERVED } from "../../sql/quoting.js";
import { is, nameOf } from "../../sql/tokens.js";
import type { Step } from "../migration/step.js";
import { newTableName, statementKey } from "../operation.js";
import { lastName, namesOf, type Part } from "./parts.js";

/** Two statements that share only such words have nothing to do with each other. */
const COMMON_WORDS: ReadonlySet<string> = new Set([
  ...RESERVED,
  ...`action after bigint bool boolean btree cascade char character comment data date datetime enum json jsonb modify no
  now numeric restrict serial smallint text time timestamp timestamptz tinyint type unsigned uuid varchar varying view
  without zone`.split(/\s+/),
]);

/** A migration in two halves, each in its own order. Together they do what it does. */
export interface Schedule {
  /** These only add, and need nothing that comes late. */
  readonly early: readonly Part[];
  readonly late: readonly Part[];
  /** By {@link stepKey}, the new types and new names of tables that need nothing that comes late. */
  readonly ready: ReadonlySet<string>;
}

export function stepKey(statement: Parameters<typeof statementKey>[0], column: string | null): string {
  return `${statementKey(statement)}\0${column?.toLowerCase() ?? ""}`;
}

/** `mayWiden` is false where a view keeps a type from changing. */
export function schedule(parts: readonly Part[], mayWiden: boolean): Schedule {
  const [early, late]: [Part[], Part[]] = [[], []];
  const ready = new Set<string>();
  const pending = new Pending();
  const going = new Set(parts.flatMap(({ steps }) => steps.filter(takesName).map(({ table }) => lastName(table))));
  const adds = ({ role, steps, tokens }: Part): boolean => {
    const readsRows = role === "rows" || tokens.some((token) => is(token, "select"));
    if (readsRows && pending.changesRows) return false;
    // A table that is later renamed or dropped is scaffolding, and a copy in it would go stale.
    if (role === "table") return !going.has(lastName(steps[0]?.table ?? ""));
    // An index may take the name of one that goes with its table.
    if (role === "trimming") return !pending.freesNames;
    if (role === "widening") return mayWiden && pending.isEmpty;
    return ["type", "column", "rows"].includes(role);
  };
  for (const part of parts) {
    const names = namesOf(part);
    if (adds(part) && !pending.holdsBack(names, part.table)) {
      early.push(part);
      continue;
    }
    for (const step of part.steps) {
      const needs =
        step.kind === "rename-table"
          ? tablePath(newTableName(step).toLowerCase())
          : step.kind === "change-type" && !pending.changesRows && [...names];
      const others = needs && new Set(needs.filter((name) => name !== step.column?.toLowerCase()));
      if (others && !pending.holdsBack(others, part.table)) ready.add(stepKey(part.passage.statement, step.column));
    }
    late.push(part);
    pending.add(part);
  }
  return { early, late, ready };
}

function takesName({ kind }: Step): boolean {
  return ["drop-table", "rename-table", "swap"].includes(kind);
}

/** What the late statements so far may change or read. It goes by names, so in doubt a statement keeps its place. */
class Pending {
  isEmpty = true;
  changesRows = false;
  freesNames = false;
  #anything = false;
  readonly #names = new Set<string>();
  /** For each table that is altered, the names within it. */
  readonly #altered = new Map<string, Set<string>>();

  add({ role, tokens, steps, table }: Part): void {
    if (role === "frame") return;
    this.isEmpty = false;
    this.#anything ||= role === "setting" || role === "unread";
    this.changesRows ||= role === "unread-rows";
    this.freesNames ||= steps.some(takesName);
    const within = table === undefined ? this.#names : (this.#altered.get(table) ?? new Set());
    if (table !== undefined) this.#altered.set(table, within);
    for (const [i, token] of tokens.entries()) {
      const name = nameOf(token);
      const isOwn = token.kind === "quoted" || !COMMON_WORDS.has(token.value);
      if (name === undefined || name === table || is(tokens[i + 1], ".")) continue;
      // The name of a constraint or an index is its whole schema's, and so is what a statement makes.
      if (is(tokens[i - 1], "constraint", "index") || (role === "type" && i === 2)) this.#names.add(name);
      else if (isOwn) within.add(name);
    }
    for (const { kind, table: own, column, to } of steps) {
      const newName = kind.startsWith("rename") || kind === "swap" ? to : null;
      const names = newName === null ? [] : [newName];
      if (column === null) for (const name of [own, ...names]) this.#names.add(lastName(name));
      else for (const name of [column, ...names]) within.add(name.toLowerCase());
    }
  }

  holdsBack(names: ReadonlySet<string>, own: string | undefined): boolean {
    const within = this.#altered.get(own ?? "");
    return (
      this.#anything ||
      [...names].some((name) => this.#names.has(name) || within?.has(name) || (name !== own && this.#altered.has(name)))
    );
  }
}
