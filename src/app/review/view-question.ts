import type { Catalog } from "../../catalog/catalog.js";
import { factReader } from "../../catalog/facts.js";
import { kindOf, targetOf } from "../../claims/claim.js";
import type { AnswerForm } from "../../claims/form.js";
import { targetName } from "../../core/names.js";
import { textKey } from "../../healing/patcher/changes.js";
import { respell } from "../../healing/patcher/patcher.js";
import { Privacy } from "../../privacy/privacy.js";
import { askingsOf, type TurnedDown, turnedDownBefore } from "../../proposals/answers.js";
import type { MemoryEntry } from "../../proposals/memory.js";
import type { Ask, Proposal } from "../../proposals/proposal.js";
import type { Workspace } from "../project/workspace.js";
import { goneFrom } from "./since-drafted/gone-target.js";

export interface QuestionView {
  readonly question: string;
  readonly form: AnswerForm;
  readonly evidence: readonly string[];
  /** The catalog's text that the answer would be added to. Undefined where the catalog could not be read. */
  readonly current: string | null | undefined;
  /** Its column has been marked as personal since it was asked, so its values are left out. */
  readonly withheld: boolean;
  readonly turnedDown?: TurnedDown | undefined;
  /** Says so where what it asks about is no longer in the catalog. */
  readonly gone?: string | undefined;
}

/** A question as it stands today: the catalog may have gained some of the meanings, or a mark on its column. */
export function viewQuestion(
  workspace: Workspace,
  catalog: Catalog | undefined,
  proposal: Proposal,
  ask: Ask,
  memory: readonly MemoryEntry[],
): QuestionView {
  const turnedDown = turnedDownBefore(proposal, memory);
  const asAsked = {
    turnedDown,
    question: ask.question,
    form: ask.form ?? {},
    evidence: proposal.evidence,
    withheld: false,
  };
  if (!catalog) return { ...asAsked, current: undefined };
  const [claim] = proposal.claims;
  const target = respell(claim ? targetOf(claim) : proposal.gap, catalog);
  const current = factReader(catalog)(textKey(target, catalog));
  const privacy = new Privacy(catalog, workspace.settings.privacy, workspace.dialect);
  const quotesValues = claim !== undefined && claim.kind !== "purpose" && claim.kind !== "null-meaning";
  if (quotesValues && target.column !== null && privacy.standing(target.table, target.column) === "personal")
    return { question: `What does ${targetName(target)} hold?`, form: {}, evidence: [], current, withheld: true };
  const { list, ...form } = asAsked.form;
  const today = list && claim && kindOf(claim).ask?.(claim, current ?? "")?.form.list;
  const rows = list?.rows.map((row) => ({
    ...row,
    known: today?.rows.find(({ id }) => id === row.id)?.known ?? row.known,
  }));
  const shown = { ...form, ...(list && rows && { list: { ...list, rows } }) };
  return { ...asAsked, form: shown, current, gone: goneFrom(catalog, proposal) };
}

/** What came of a question that is no longer open. */
export interface Aftermath {
  /** The answer as it was given, and the proposal that holds it now, after any edit. */
  readonly answer?: { readonly given: Proposal; readonly latest: Proposal };
  /** Its last asking, if that is a later one: in its place, for what the answer left out, or after the answer was turned down. */
  readonly next?: Proposal | undefined;
}

export async function aftermathOf({ proposals }: Workspace, question: Proposal): Promise<Aftermath> {
  const all = await proposals.list();
  const after = ({ id }: Proposal): Proposal[] => all.filter(({ follows }) => follows === id);
  const latestOf = (one: Proposal): Proposal => {
    const next = ["superseded", "stale"].includes(one.status) && after(one).find(({ ask }) => !ask);
    return next ? latestOf(next) : one;
  };
  const given = question.status === "superseded" ? after(question).find(({ author }) => author) : undefined;
  const last = askingsOf(question, all).at(-1);
  const next = last?.id === question.id ? undefined : last;
  return { next, ...(given && { answer: { given, latest: latestOf(given) } }) };
}
