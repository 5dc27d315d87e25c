import { RefusedError, type Step } from "../core/errors.js";
import { type Proposal, seal } from "./proposal.js";

/** `shown` is the digest of what the person saw. */
export function checkSeal({ id, changes, digest }: Proposal, shown: string = digest): void {
  if (seal(changes) !== digest || shown !== digest)
    throw new RefusedError("proposal_altered", `${id} is not what was sealed and shown. Nothing was written.`);
}

export function notPending({ id, status, decidedBy }: Proposal): RefusedError {
  if (status !== "asking")
    return new RefusedError(
      "proposal_not_pending",
      `${id} is already ${status}${decidedBy && status !== "stale" ? `, by ${decidedBy}` : ""}.`,
      status === "stale"
        ? redraftStep(id)
        : status === "superseded"
          ? { command: `proposals ${id}`, sentence: "{} says what took its place." }
          : undefined,
    );
  const step = { command: `edit ${id}`, sentence: "Answer it with {}." };
  return new RefusedError("proposal_asks", `${id} asks a question, and has nothing to write yet.`, step);
}

export function redraftStep(id: string): Step {
  return { command: `redraft ${id}`, sentence: "{} drafts it again on today's text." };
}
