import { InputError } from "../core/errors.js";
import type { Store } from "../store/store.js";
import type { Impact } from "./impact.js";

/** What a list shows of an impact review. */
export interface ImpactSummary extends Pick<Impact, "id" | "createdAt" | "title" | "proposal"> {
  readonly level: Impact["risk"]["level"];
  readonly score: number;
  readonly affected: number;
}

/** Impact reviews in the store. */
export class StoredImpacts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async save(impact: Impact): Promise<void> {
    const { id, createdAt, title, proposal, risk, affected } = impact;
    const { level, score } = risk;
    const summary: ImpactSummary = { id, createdAt, title, proposal, level, score, affected: affected.length };
    const row = { id, created_at: createdAt, summary: JSON.stringify(summary), body: JSON.stringify(impact) };
    await this.#store.insert("impacts", [{ ...row, number: await this.#store.takeNumbers(1) }]);
  }

  async get(id: string): Promise<Impact> {
    const [row] = await this.#store.rows("impacts", { id });
    if (row) return JSON.parse(row.body);
    throw new InputError("impact_not_found", `There is no impact review ${id}.`);
  }

  /** Newest first. */
  async list(offset: number, limit: number): Promise<ImpactSummary[]> {
    const rows = this.#store.select("impacts").select("summary").orderBy("number", "desc");
    return (await rows.limit(limit).offset(offset).execute()).map(({ summary }) => JSON.parse(summary));
  }
}
