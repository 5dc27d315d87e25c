import type { Catalog } from "../../catalog/catalog.js";
import type { AnswerForm } from "../../claims/form.js";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { type GapTarget, gapKey } from "../../core/subject.js";
import { askedSince } from "../../proposals/answers.js";
import type { Ask, Proposal } from "../../proposals/proposal.js";
import type { Gap } from "../../referee/diagnosis.js";
import type { BlockingGap } from "../../runs/score/run-causes.js";
import type { Patch } from "./assignment.js";

/** Stands where a gap has its rule, on the question about what its draft leaves open. */
export const OWNER_QUESTION = "owner-question";

/** Whether an applied proposal leaves nothing to draft under its gap's key. What an answer leaves open is asked under this rule. */
export function closesGap(applied: Proposal, all: readonly Proposal[]): boolean {
  return applied.gap.rule !== OWNER_QUESTION || !askedSince(applied, all);
}

export function ownersIn({ tables }: Pick<Catalog, "tables">): string[] {
  return unique(tables.flatMap(({ owners }) => owners)).sort();
}

export function askOwner(
  catalog: Catalog,
  { table }: GapTarget,
  question: string,
  choices: readonly string[] = [],
): Ask {
  return { question, of: findNamed(catalog.tables, table)?.owners ?? [], choices };
}

export function withForm(patch: Patch, form: AnswerForm): Patch {
  return { ...patch, ask: patch.ask && { ...patch.ask, form } };
}

/** The part of a gap that only an owner can close, as a gap of its own, so that neither part waits for the other. */
export function openPartOf({ sightings: [first, ...rest], ...gap }: BlockingGap): BlockingGap {
  const asked = (gap: Gap): Gap => ({ ...gap, rule: OWNER_QUESTION });
  return { ...gap, key: gapKey(asked(first)), sightings: [asked(first), ...rest.map(asked)] };
}
