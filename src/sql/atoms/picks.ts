import { unique } from "../../core/collections.js";
import type { Span } from "../syntax/tree.js";
import { type Condition, conditionOf, conjuncts } from "./conditions.js";
import { equated } from "./joins.js";
import { isFirst } from "./predicates.js";
import { type Block, type Column, isOperation, type Ordered, sameColumn, type Term } from "./term.js";

/** One row is taken for each key: the one that is first or last by a column. */
export interface Pick {
  readonly keys: readonly Column[];
  readonly by: Column;
  readonly last: boolean;
  /** The tests of values that a row must pass before it can be picked. */
  readonly among: readonly Condition[];
  /** Where the query makes the pick. */
  readonly at: readonly Span[];
}

/** A table's rows are taken once for each key. */
export interface Once {
  readonly keys: readonly Column[];
  /** `tested`: an IN or an EXISTS only asks whether a key has rows, which says nothing of how many it has. */
  readonly how: "distinct" | "counted" | "tested";
  /** Of the rows of a key, the earliest or latest value that is taken. */
  readonly taking?: { readonly column: Column; readonly last: boolean } | undefined;
  /** The aggregate that counts them. */
  readonly at?: Span | undefined;
}

function pick(
  keys: readonly Term[],
  first: Ordered | undefined,
  block: Block | undefined,
  places: readonly (Span | undefined)[],
): Pick[] {
  const by = first?.term;
  const own = columnsOn(keys, by?.kind === "column" ? by.table : "");
  if (!first || by?.kind !== "column" || own.length === 0) return [];
  const among = (block?.filters ?? [])
    .flatMap((filter) => conjuncts(filter))
    .map((part) => conditionOf(part, "rows", []))
    .filter(({ column, overRows, test }) => column?.table === by.table && !overRows && test.kind === "in");
  return [{ keys: own, by, last: first.descending, among, at: places.filter((place) => place !== undefined) }];
}

/** None, unless they are all plain columns of that table. */
function columnsOn(terms: readonly Term[], table: string): Column[] {
  const columns = terms.filter((term): term is Column => term.kind === "column" && term.table === table);
  return columns.length === terms.length ? unique(columns, ({ key }) => key) : [];
}

/** `ROW_NUMBER() OVER (…) = 1`. */
export function pickByRank({ subject, test, sites = [] }: Condition): Pick[] {
  if (!isOperation(subject, "row_number", "rank", "dense_rank") || !isFirst(test) || !subject.window) return [];
  return pick(subject.window.partition, subject.window.order[0], subject.block, [subject.at, ...sites]);
}

/** A column that is set equal to its own MAX or MIN, from a window, a grouped subquery or a correlated one. */
export function pickByExtreme(term: Term): Pick[] {
  return equated(term)
    .flatMap(([a, b]) => [[a, b] as const, [b, a] as const])
    .flatMap(([own, extreme]) => {
      const inner = isOperation(extreme, "max", "min") ? extreme.args[0] : undefined;
      if (!isOperation(extreme, "max", "min") || own.kind !== "column" || inner?.kind !== "column") return [];
      const { groups = [], filters = [] } = extreme.block ?? {};
      const correlated = filters
        .flatMap((filter) => (isOperation(filter, "and") ? filter.args : filter))
        .flatMap(equated)
        .flatMap(([a, b]) => (a.key === b.key ? a : []));
      const keys = extreme.window?.partition ?? (groups.length > 0 ? groups : correlated);
      const first = { term: own, descending: extreme.name === "max" };
      return sameColumn(own, inner) ? pick(keys, first, extreme.block, [term.at, extreme.at]) : [];
    });
}

/** DISTINCT ON, and `arg_max` and its like. */
export function picksOfBlock(block: Block): Pick[] {
  const { distinctOn, order, outputs, groups } = block;
  const byArg = outputs.flatMap(({ term }) =>
    isOperation(term, "arg_max", "arg_min") && term.args[1]
      ? pick(groups, { term: term.args[1], descending: term.name === "arg_max" }, block, [term.at])
      : [],
  );
  const first = order.find(({ term }) => !distinctOn.some(({ key }) => key === term.key));
  const places = [...distinctOn, first?.term].map((term) => term?.at);
  return [...byArg, ...(distinctOn.length > 0 ? pick(distinctOn, first, block, places) : [])];
}

/** DISTINCT, or a GROUP BY that sums nothing up. */
export function onceOfBlock({ distinct, groups, outputs }: Block): Once[] {
  const terms = outputs.map(({ term }) => term);
  const keys = distinct ? terms : groups;
  const own = columnsOn(keys, keys[0]?.kind === "column" ? keys[0].table : "");
  const rest = terms.filter((term) => term.kind !== "column");
  if (own.length === 0 || !rest.every((term) => isOperation(term, "min", "max", "any_value"))) return [];
  const [extreme] = rest;
  const column = isOperation(extreme, "min", "max") ? extreme.args[0] : undefined;
  const taking = column?.kind === "column" ? { column, last: isOperation(extreme, "max") } : undefined;
  return [{ keys: own, how: "distinct", taking }];
}
