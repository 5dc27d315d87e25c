import { factReader } from "../catalog/facts.js";
import { FieldError } from "../core/errors.js";
import { findNamed, sameName } from "../core/names.js";
import { oneLine } from "../core/prose.js";
import type { Draft, Proposal } from "../proposals/proposal.js";
import { labelChanges } from "./patcher/changes.js";
import { ownersIn } from "./patcher/owner-questions.js";
import { type HealSetup, NO_TRIAL_FOR_OWNER } from "./try-patch.js";

const LONGEST_NAME = 100;

/** Answers who owns a table with a name that the catalog lacks. Undefined where it has the name, or lacks the table. */
export async function draftNewOwner(question: Proposal, typed: string, setup: HealSetup): Promise<Draft | undefined> {
  const { catalog, reader, actor, budget } = setup;
  const { id, kind, gap, run, questions, companions, evidence } = question;
  const [name, table] = [oneLine(typed), findNamed(catalog.tables, gap.table)];
  if (!table || ownersIn(catalog).some((owner) => sameName(owner, name))) return undefined;
  if (name.length > LONGEST_NAME || !/[\p{L}\p{N}]/u.test(name))
    throw new FieldError("owner", `Name a person or a team, in up to ${LONGEST_NAME} characters.`);
  const changes = labelChanges("owner", { table: table.name, column: null }, name, factReader(catalog));
  return {
    ...{ kind, gap, run, questions, companions, evidence, follows: id, author: actor, usage: budget.usage },
    ...{ claims: [], memory: [], reasoning: "", confidence: 1, model: null, wording: null, ask: null },
    ...{ changes: await reader.place(changes), trial: null, trialNote: NO_TRIAL_FOR_OWNER },
  };
}
