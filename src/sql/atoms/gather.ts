import { isAggregate } from "./canonical.js";
import {
  type Condition,
  type Conjunct,
  conditionOf,
  conjuncts,
  joined,
  type Place,
  restate,
  withTest,
} from "./conditions.js";
import { type Fill, fillOf, reduceTo } from "./conversions.js";
import { equated, type Pair, pairOf } from "./joins.js";
import { type Once, onceOfBlock, type Pick, pickByExtreme, pickByRank, picksOfBlock } from "./picks.js";
import { flagged, isCounting, isPredicate } from "./predicates.js";
import {
  type Block,
  type Column,
  descend,
  isOperation,
  literalOf,
  type Operation,
  partsOf,
  type Source,
  type Term,
} from "./term.js";

export type Role = "value" | "group" | "order" | "filter" | "join";

/** A column that the result depends on. */
export interface Use {
  readonly column: Column;
  readonly role: Role;
  /** The aggregate that it is in. */
  readonly aggregate: string | undefined;
  /** The aliases around it. */
  readonly names: readonly string[];
}

type Around = Omit<Use, "column">;

/** Walks a query's blocks, and collects the atoms that its result depends on. */
export class Gathering {
  readonly tables: Source[] = [];
  readonly uses: Use[] = [];
  readonly conditions: Condition[] = [];
  readonly pairs: Pair[] = [];
  readonly picks: Pick[] = [];
  readonly once: Once[] = [];
  readonly fills: Fill[] = [];
  /** Each term that a clause has. */
  readonly roots: Term[] = [];
  readonly blocks = new Set<Block>();
  readonly #seen = new Map<Role, Set<Term>>();

  constructor(
    readonly text: string,
    root: Block,
    /** Whether no two rows of its table share a value of this column. */
    readonly isUnique: (column: Column) => boolean,
  ) {
    for (const { term } of root.outputs)
      this.#root(term, root.groups.some(({ key }) => key === term.key) ? "group" : "value");
    this.#block(root, "rows", []);
  }

  #root(term: Term, role: Role, names: readonly string[] = []): void {
    this.roots.push(term);
    this.#term(term, { role, aggregate: undefined, names });
  }

  #block(block: Block, place: Place, outer: readonly string[]): void {
    if (this.blocks.has(block)) return;
    this.blocks.add(block);
    const names = block.name ? [block.name, ...outer] : outer;
    this.tables.push(...block.sources);
    this.picks.push(...picksOfBlock(block));
    this.once.push(...onceOfBlock(block));
    const own = block.filters.flatMap((term) => conjuncts(term)).flatMap((part) => this.#filter(part, place, names));
    this.conditions.push(...joined(own));
    for (const term of block.groups) this.#root(term, "group");
    for (const { term } of block.order) this.#root(term, "order");
    for (const inner of block.inner) this.#block(inner.block, inner.excluded ? "excluded" : place, names);
  }

  #filter(part: Conjunct, place: Place, names: readonly string[]): Condition[] {
    let { term, holds } = part;
    for (let flag = flagged(term); flag; flag = flagged(term)) [term, holds] = [flag.inner, holds === flag.holds];
    const condition = conditionOf(part, place, names);
    const picks = holds ? [...pickByRank(condition), ...pickByExtreme(term)] : [];
    const sides = equated(term);
    const pairs = sides.flatMap((terms) => pairOf(terms) ?? []);
    const subquery = isOperation(term, "in", "exists", "=")
      ? term.args.find((arg) => isOperation(arg, "select"))
      : undefined;
    const ties = isOperation(term, "exists") || (pairs.length > 0 && pairs.length === sides.length);
    const isJoin = ties && (holds || subquery !== undefined);
    this.picks.push(...picks);
    if (isJoin) this.pairs.push(...pairs);
    const inner = subquery?.block?.sources ?? [];
    const tested = pairs.map(({ columns }) => columns.find(({ source }) => inner.includes(source)) ?? columns[1]);
    if (isJoin && subquery) this.once.push(...tested.map((key) => ({ keys: [key], how: "tested" as const })));
    const [before, known] = [this.conditions.length, this.pairs.length];
    if (subquery?.block) this.#block(subquery.block, holds ? place : "excluded", names);
    const inside = this.conditions.slice(before);
    // An EXISTS has its pairs among its own filters.
    const correlated = this.pairs
      .slice(known)
      .flatMap(({ columns }) => columns.filter(({ source }) => inner.includes(source)));
    if (isOperation(term, "exists"))
      this.once.push(...correlated.map((key) => ({ keys: [key], how: "tested" as const })));
    this.roots.push(term);
    for (const own of isJoin ? sides.flat() : partsOf(term))
      this.#term(own, { role: isJoin ? "join" : "filter", aggregate: undefined, names }, true);
    if (term.kind === "column") this.#term(term, { role: "filter", aggregate: undefined, names });
    if (picks.length > 0) return [];
    if (!isJoin) return [condition, ...(condition.test.kind === "other" ? this.#options(term, holds, names) : [])];
    if (holds && inside.every(({ test }) => test.kind !== "other")) return [];
    // Leaving out the rows that join to some is a test of those others, turned round, if each joins to just one.
    const [only, more] = inside;
    if (holds || !only || more || only.test.kind !== "in") return [condition];
    if (![...tested, ...correlated].some(this.isUnique)) return [condition];
    this.conditions.length = before;
    const test = { ...only.test, negated: !only.test.negated, orNull: false };
    return [withTest({ ...only, test, place, sql: `NOT (${only.sql})`, removal: restate(condition) })];
  }

  #options(term: Term, holds: boolean, names: readonly string[]): Condition[] {
    if (!isOperation(term, holds ? "or" : "and")) return [];
    return term.args.flatMap((side) => conjuncts(side, holds)).flatMap((part) => this.#filter(part, "option", names));
  }

  /** `tested`: its predicates have been read as conditions already. */
  #term(term: Term, given: Around, tested = false): void {
    const seen = this.#seen.get(given.role) ?? new Set();
    if (seen.has(term)) return;
    this.#seen.set(given.role, seen.add(term));
    const names = [...term.names, ...given.names];
    if (term.kind === "column") this.uses.push({ ...given, names, column: term });
    if (term.kind !== "operation") return;
    const around = { ...given, names, aggregate: isAggregate(term) ? term.name : given.aggregate };
    if (isPredicate(term) && !tested) {
      this.#tests(term, "measure", names);
      return;
    }
    if (term.name === "select" && term.block) this.#block(term.block, "rows", names);
    if (term.name === "exists") return;
    this.#note(term, names);
    const isTest = (part: Term, i: number): boolean =>
      part === term.filter || (term.name === "case" && i % 2 === 0 && i < term.args.length - 1);
    partsOf(term).forEach((part, i) => {
      const place = term.name !== "case" || (isCounting(term) && around.aggregate) ? "measure" : "branch";
      const result = literalOf(term.args[i + 1]);
      if (isTest(part, i)) this.#tests(part, place, names, result?.type === "text" ? result.value : undefined);
      else this.#term(part, around, tested && isPredicate(term));
    });
  }

  #tests(term: Term, place: Place, names: readonly string[], label?: string): void {
    const own = joined(conjuncts(term).flatMap((part) => this.#filter(part, place, names)));
    this.conditions.push(...own.map((condition) => (own.length === 1 ? { ...condition, label } : condition)));
  }

  #note(term: Operation, names: readonly string[]): void {
    const [first, second] = term.args;
    const [fill, marker] = [fillOf(term), literalOf(second)];
    if (fill) this.fills.push(fill);
    const counted =
      term.name === "count" && term.distinct
        ? term.args.flatMap((arg) => (isOperation(arg, "row", "||", "concat") ? arg.columns : arg))
        : [];
    const keys = counted.filter((arg) => arg.kind === "column");
    if (keys.length > 0 && keys.length === counted.length) this.once.push({ keys, how: "counted", at: term.at });
    if (term.name !== "nullif" || !first || !second || !marker || descend(first).some(isAggregate)) return;
    const plain = conditionOf({ term, holds: true }, "measure", names);
    const test = { kind: "in", values: [marker], negated: true, orNull: false } as const;
    const sql = `${first.sql} <> ${second.sql}`;
    const removal = reduceTo(term, first, this.text);
    this.conditions.push(withTest({ ...plain, subject: first, test, sql, sites: undefined, removal }));
  }
}
