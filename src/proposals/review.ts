import type { CatalogWriter } from "../catalog/catalog.js";
import { describeFact } from "../catalog/facts.js";
import { InputError, OutageError, RefusedError } from "../core/errors.js";
import { list } from "../core/prose.js";
import type { Store } from "../store/store.js";
import { remember } from "./memory.js";
import { type Proposal, seal } from "./proposal.js";
import { ProposalLog } from "./proposal-log.js";

export interface Decision {
  readonly actor: string;
  /** The digest of what the person was shown. */
  readonly digest?: string | undefined;
}

/** People's decisions on proposals. The only holder of the catalog's writer. */
export class Review {
  readonly #store: Store;
  readonly #log: ProposalLog;
  readonly #catalog: CatalogWriter;

  constructor(store: Store, catalog: CatalogWriter) {
    this.#store = store;
    this.#log = new ProposalLog(store);
    this.#catalog = catalog;
  }

  /** Writes the sealed changes and reads them back. If that was interrupted, approving again finishes it. */
  async approve(id: string, { actor, digest }: Decision): Promise<Proposal> {
    const proposal = await this.#log.get(id);
    if (seal(proposal.changes) !== proposal.digest || (digest ?? proposal.digest) !== proposal.digest) {
      throw new RefusedError(
        "proposal_altered",
        `${proposal.id} is not what was sealed and shown. Nothing was written.`,
      );
    }
    if (proposal.status === "pending") {
      // A catalog that is down or read-only should leave the proposal as it was.
      await this.#catalog.checkWritable(proposal.changes);
      await this.#catalog.current(proposal.changes);
    }
    if (proposal.status !== "approved" && !(await this.#log.move(proposal.id, "pending", "approved", { actor }))) {
      throw alreadyDecided(await this.#log.get(id));
    }
    const { conflicts } = await this.#catalog.write(proposal.changes, { proposal: proposal.id, actor });
    if (conflicts.length > 0) {
      await this.#log.move(proposal.id, "approved", "stale");
      const problem = `${proposal.id} is stale: the ${list(conflicts.map(describeFact))} changed after it was drafted.`;
      const outcome =
        proposal.status === "pending" ? "Nothing was written." : "An earlier try may have written its other changes.";
      throw new RefusedError("proposal_stale", `${problem} ${outcome} "metamend heal" drafts it again.`);
    }
    const written = await this.#catalog.current(proposal.changes);
    const missing = proposal.changes.filter((change, i) => written[i] !== change.after);
    if (missing.length > 0) {
      const problem = `The ${list(missing.map(describeFact))} did not read back as written.`;
      throw new OutageError("read_back_failed", `${problem} "metamend approve ${proposal.id}" tries again.`);
    }
    if (!(await this.#log.move(proposal.id, "approved", "applied"))) throw alreadyDecided(await this.#log.get(id));
    return this.#log.get(id);
  }

  async reject(id: string, given: string, { actor }: Decision): Promise<Proposal> {
    const reason = given.trim();
    if (reason === "")
      throw new InputError("usage", "A rejection needs a reason. The next draft is written with it in mind.");
    return this.#store.transaction(async (store) => {
      const log = new ProposalLog(store);
      const proposal = await log.get(id);
      if (!(await log.move(proposal.id, "pending", "rejected", { actor, reason }))) throw alreadyDecided(proposal);
      await remember(store, proposal, reason, actor);
      return log.get(id);
    });
  }
}

function alreadyDecided({ id, status }: Proposal): RefusedError {
  const next = status === "stale" ? ' "metamend heal" drafts it again.' : "";
  return new RefusedError("proposal_not_pending", `${id} is already ${status}.${next}`);
}
