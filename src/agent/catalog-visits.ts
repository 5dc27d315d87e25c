import { randomBytes } from "node:crypto";
import { contentStems } from "../core/words.js";
import type { CatalogCall } from "../mcp/calls.js";
import { MAX_STEPS } from "./steps.js";

/** One call to the agent, with an address of its own at the served catalog. */
export interface Visit {
  readonly id: string;
  /** Gives the calls that are known to be this visit's. Its address is still served, and no longer recorded. */
  end(): CatalogCall[];
}

export interface ServedToAgent {
  readonly visits: CatalogVisits;
  urlOf(visit: string): string;
}

interface Open {
  readonly question: string;
  readonly calls: CatalogCall[];
  /** The questions that the agent had in hand at the same time. */
  readonly beside: Set<string>;
}

/** Tells which question each call to one served catalog was made for. */
export class CatalogVisits {
  readonly #open = new Map<string, Open>();
  /** The first two addresses that were called. With two, the agent is known to use the one that it is given. */
  readonly #used = new Set<string>();

  begin(question: string): Visit {
    const id = randomBytes(8).toString("hex");
    const visit: Open = { question, calls: [], beside: new Set() };
    if (this.#used.size < 2)
      for (const other of this.#open.values()) {
        other.beside.add(question);
        visit.beside.add(other.question);
      }
    this.#open.set(id, visit);
    return {
      id,
      end: () => {
        this.#open.delete(id);
        return this.#used.size < 2 && servesOthers(visit) ? [] : visit.calls;
      },
    };
  }

  record(id: string, call: CatalogCall): void {
    if (this.#used.size < 2) this.#used.add(id);
    const calls = this.#open.get(id)?.calls;
    if (calls && calls.length < MAX_STEPS) calls.push(call);
  }
}

/**
 * An agent that keeps its first connection makes every question's calls at that one address. They show by the words of
 * another question, which may be held out, or by coming once for each question.
 */
function servesOthers({ question, calls, beside }: Open): boolean {
  if (beside.size === 0 || calls.length === 0) return false;
  const own = contentStems(question);
  const foreign = new Set([...beside].flatMap(contentStems).filter((word) => !own.includes(word)));
  const distinct = new Set(calls.map(({ tool, input, reply }) => `${tool} ${input} ${reply}`));
  const isForeign = ({ tool, input = "" }: CatalogCall): boolean =>
    tool.startsWith("search") && contentStems(input).some((word) => foreign.has(word));
  return distinct.size < calls.length || calls.some(isForeign);
}
