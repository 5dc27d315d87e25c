import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../catalog/catalog.js";
import type { CatalogCall, OnCall } from "../mcp/calls.js";
import { MAX_STEPS } from "./steps.js";

export interface Visited {
  /** Those that can have been made for no other question. */
  readonly calls: readonly CatalogCall[];
  /** Some other call may have been made for it. */
  readonly isUnsure: boolean;
  /** The agent called an earlier question's address, which serves another state of the catalog. */
  readonly isMisled: boolean;
}

/** One call to the agent, with an address of its own at the served catalog. */
export interface Visit {
  readonly id: string;
  /** It may wait for the other questions in hand, until each has used its own address or been answered. */
  end(): Promise<Visited>;
  /** It got no answer, so the agent may still be at work on it. */
  abandon(): void;
}

export interface ServedToAgent {
  readonly visits: CatalogVisits;
  urlOf(visit: string): string;
}

interface Open {
  readonly catalog: Catalog;
  /** It began after an address that the agent could have kept. */
  readonly isLater: boolean;
  /** Its own address has been used, so no call at another is for it. */
  isConnected: boolean;
  heard: Heard[];
  readonly settled: Promise<void>;
  settle(): void;
}

interface Heard {
  readonly call: CatalogCall;
  /** Unset where its address is that of a visit which had ended. */
  readonly at: Open | undefined;
  /** The visits that it may have been made for. */
  readonly among: readonly Open[];
  readonly keptCatalog: Catalog | undefined;
}

/**
 * Tells which question each of one agent's calls to the served catalog was made for. The address alone does not, since
 * an agent may keep its first connection and make every question's calls there.
 */
export class CatalogVisits {
  readonly #open = new Map<string, Open>();
  readonly #abandoned = new Set<string>();
  #couldKeep = false;
  #habit: "reconnects" | "keeps" | undefined;

  begin(catalog: Catalog): Visit {
    const id = randomBytes(8).toString("hex");
    let settle = (): void => {};
    const settled = new Promise<void>((resolve) => {
      settle = resolve;
    });
    const visit: Open = { catalog, isLater: this.#couldKeep, isConnected: false, heard: [], settled, settle };
    this.#open.set(id, visit);
    const close = (): void => {
      this.#open.delete(id);
      this.#couldKeep ||= visit.isConnected;
      settle();
    };
    return {
      id,
      abandon: () => {
        this.#abandoned.add(id);
        close();
      },
      end: async () => {
        close();
        await Promise.all(visit.heard.flatMap(({ among }) => among.map((other) => other.settled)));
        return this.#sorted(visit);
      },
    };
  }

  /** A request has come to this address, where `catalog` is served. Gives what takes its calls. */
  reached(id: string, catalog: Catalog): OnCall {
    const own = this.#open.get(id);
    if (own && !own.isConnected) {
      Object.assign(own, { isConnected: true, heard: [] });
      own.settle();
      if (own.isLater) this.#habit ??= "reconnects";
    }
    const isKept = !own && !this.#abandoned.has(id);
    return (call) => {
      if (isKept) this.#habit = "keeps";
      const among = this.#mayOwn(own, [...this.#open.values()]);
      const heard = { call, at: own, among, keptCatalog: isKept ? catalog : undefined };
      for (const visit of among) if (visit.heard.length < MAX_STEPS) visit.heard.push(heard);
    };
  }

  #mayOwn(at: Open | undefined, visits: readonly Open[]): Open[] {
    const goesByAddress = at && this.#habit === "reconnects";
    return visits.filter((visit) => visit === at || !(goesByAddress || visit.isConnected));
  }

  #sorted(visit: Open): Visited {
    const possible = visit.heard.filter(({ at, among }) => this.#mayOwn(at, among).includes(visit));
    const sure = possible.filter(
      ({ at, among }) => this.#mayOwn(at, among).length === 1 && (at || this.#abandoned.size === 0),
    );
    return {
      calls: sure.map(({ call }) => call),
      isUnsure: sure.length < possible.length,
      isMisled: possible.some(({ keptCatalog }) => keptCatalog && !isDeepStrictEqual(keptCatalog, visit.catalog)),
    };
  }
}
