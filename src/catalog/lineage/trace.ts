import { unique } from "../../core/collections.js";
import type { Asset, AssetGraph, Direction, Neighbour, Neighbours } from "./graph.js";

export interface Start {
  readonly urn: string;
  readonly column: string | null;
  /** Its name goes, which breaks whatever names it. Otherwise a column's values change, or anything in a dataset may. */
  readonly certain: boolean;
}

export interface TraceLimits {
  readonly hops: number;
  readonly assets: number;
}

/**
 * `column`: lineage leads from the column to one of its own, or to its rows. `table`: it reads a table that goes as a whole.
 * `possible`: it reads the table, and nothing says that it reads the column, or that it does not.
 */
export type Certainty = "column" | "table" | "possible";

export interface Reached extends Asset {
  readonly hops: number;
  readonly certainty: Certainty;
  readonly columns: readonly string[];
  /** The places, among the starts, of those that lead to it. */
  readonly starts: readonly number[];
}

/** As the catalog returned it, in the direction of the search. */
export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly byColumn: boolean;
}

export interface Trace {
  readonly reached: readonly Reached[];
  readonly edges: readonly Edge[];
  /** The limits that left something out. */
  readonly cut: readonly (keyof TraceLimits)[];
}

interface Step {
  readonly urn: string;
  readonly column: string | null;
  /** Only some of its columns change, and those are followed by themselves. */
  readonly inPart?: boolean;
  /** It is a view that names what goes. It stops working, and so do the views on it. */
  readonly broken?: boolean;
}

const SUREST_FIRST: readonly Certainty[] = ["column", "table", "possible"];
const CALLS_AT_ONCE = 8;
const SURELY_CUT = 20;

/** Follows lineage one hop at a time, so that each edge is one that the catalog has. */
export async function trace(
  graph: Pick<AssetGraph, "neighbours">,
  starts: readonly Start[],
  direction: Direction,
  limits: TraceLimits,
): Promise<Trace> {
  const tracer = new Tracer(graph, direction, limits);
  // What is certain goes first, so that it is never what a limit leaves out.
  const sure: Step[][][] = [];
  for (const [i, start] of starts.entries()) {
    const { urn, column, certain } = start;
    const first = [[{ urn, column, inPart: column !== null }]];
    sure.push(
      column !== null || certain ? await tracer.walk(i, start, first, column === null ? "table" : "column") : first,
    );
  }
  for (const [i, start] of starts.entries()) {
    const levels = (sure[i] ?? []).map((level) => level.map((step) => ({ ...step, column: null })));
    if (start.column !== null || !start.certain) await tracer.walk(i, start, levels, "possible");
  }
  return tracer.result();
}

class Tracer {
  readonly #reached = new Map<string, Reached>();
  readonly #edges = new Map<string, Edge>();
  readonly #cut = new Set<keyof TraceLimits>();
  /** What was seen one hop too far. Another start may yet reach it. */
  readonly #beyond = new Set<string>();
  readonly #asked = new Map<string, Promise<Neighbours>>();

  constructor(
    readonly graph: Pick<AssetGraph, "neighbours">,
    readonly direction: Direction,
    readonly limits: TraceLimits,
  ) {}

  /** Breadth first, from steps that are each some hops from the origin. Gives all the steps, by their hops. */
  async walk(
    start: number,
    { urn: origin, certain: removes }: Start,
    given: Step[][],
    certainty: Certainty,
  ): Promise<Step[][]> {
    const levels = given.map((level) => [...level]);
    const seen = new Set<string>();
    for (let hops = 0; hops <= this.limits.hops && hops < levels.length; hops++) {
      const fresh = (levels[hops] ?? []).filter((step) => {
        const key = `${keyOf(step)} ${step.inPart === true} ${step.broken === true}`;
        return !seen.has(key) && seen.add(key);
      });
      const atRim = hops === this.limits.hops;
      for (let i = 0; i < fresh.length; i += CALLS_AT_ONCE) {
        // Past a limit, the only thing left to learn is whether anything was left out.
        if ((atRim && this.#cut.has("hops")) || (this.#cut.has("assets") && hops > 0)) break;
        const batch = await Promise.all(
          fresh.slice(i, i + CALLS_AT_ONCE).map(async (step) => ({ step, ...(await this.#ask(step)) })),
        );
        for (const { step, found, more } of batch) {
          if (more) this.#cut.add(atRim ? "hops" : "assets");
          for (const neighbour of found) {
            const hit = follow(step, neighbour, certainty, removes);
            if (!hit) continue;
            const [{ asset }, { columns, next }] = [neighbour, hit];
            const known = asset.urn === origin || this.#reached.has(asset.urn);
            if (!known && (atRim || this.#reached.size >= this.limits.assets)) {
              if (!atRim) this.#cut.add("assets");
              else if (this.#beyond.add(asset.urn).size > SURELY_CUT) this.#cut.add("hops");
              continue;
            }
            this.#link(step.urn, asset.urn, step.column !== null);
            if (atRim) continue;
            if (asset.urn !== origin) this.#note({ ...asset, hops: hops + 1, certainty, columns, starts: [start] });
            levels[hops + 1] ??= [];
            levels[hops + 1]?.push(...next);
          }
        }
      }
    }
    return levels;
  }

  result(): Trace {
    if ([...this.#beyond].some((urn) => !this.#reached.has(urn))) this.#cut.add("hops");
    const order = (a: Reached, b: Reached): number =>
      Number(a.certainty === "possible") - Number(b.certainty === "possible") ||
      a.hops - b.hops ||
      (a.urn < b.urn ? -1 : 1);
    return { reached: [...this.#reached.values()].sort(order), edges: [...this.#edges.values()], cut: [...this.#cut] };
  }

  #ask(step: Step): Promise<Neighbours> {
    if (step.column === NO_COLUMN) return Promise.resolve({ found: [], more: false });
    const asked =
      this.#asked.get(keyOf(step)) ??
      this.graph.neighbours(step.urn, step.column, this.direction, this.limits.assets + 1);
    this.#asked.set(keyOf(step), asked);
    return asked;
  }

  #link(from: string, to: string, byColumn: boolean): void {
    const key = `${from} ${to}`;
    if (from !== to && !this.#edges.get(key)?.byColumn) this.#edges.set(key, { from, to, byColumn });
  }

  #note(now: Reached): void {
    const old = this.#reached.get(now.urn) ?? now;
    const surer = SUREST_FIRST.indexOf(now.certainty) - SUREST_FIRST.indexOf(old.certainty);
    const best = surer < 0 || (surer === 0 && now.hops < old.hops) ? now : old;
    // A start that only may reach it is no reason to act, beside one that does.
    const isWeaker = now.certainty === "possible" && old.certainty !== "possible";
    const starts = isWeaker ? old.starts : unique([...old.starts, ...now.starts]);
    this.#reached.set(now.urn, { ...best, starts, columns: unique([...old.columns, ...now.columns]) });
  }
}

const NO_COLUMN = "";

/** The columns of a neighbour that a step reaches, and the steps on from there. Undefined if it is known to be spared. */
function follow(
  step: Step,
  { asset: { urn }, columns, allColumns = [], exact, starred, rows, idle, isView }: Neighbour,
  certainty: Certainty,
  removes: boolean,
): { columns: readonly string[]; next: Step[] } | undefined {
  const whole = [{ urn, column: null }];
  // In a walk by column, a step with none is a dataset whose rows change. That bears on all that is made of them.
  if (certainty === "column" && (rows || step.column === null)) return { columns: allColumns, next: whole };
  if (step.column === null) {
    if (!exact || !step.inPart) return { columns, next: whole };
    return step.broken && isView ? { columns, next: [{ urn, column: null, inPart: true, broken: true }] } : undefined;
  }
  if (idle && !removes) return undefined;
  const state = { inPart: columns.length > 0 || idle === true, broken: removes && !starred && isView === true };
  // A chart has no columns to follow. It is kept, so that what shows it is looked for by table.
  return { columns, next: (columns.length > 0 ? columns : [NO_COLUMN]).map((column) => ({ urn, column, ...state })) };
}

function keyOf({ urn, column }: Step): string {
  return JSON.stringify([urn, column]);
}
