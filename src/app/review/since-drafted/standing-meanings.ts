import type { FormRow } from "../../../claims/form.js";
import { askMeanings, meaningIn, type Needed } from "../../../claims/kinds/values.js";
import { sameName, targetName } from "../../../core/names.js";
import { isStanding, type Proposal } from "../../../proposals/proposal.js";
import { StoredProposals } from "../../../proposals/stored-proposals.js";
import type { Store } from "../../../store/store.js";

/**
 * A question about codes takes some meanings from a draft beside it. This gives the question as those drafts stand now:
 * a code whose meaning was turned down has a box, and its claim no longer holds that meaning.
 */
export async function withStandingMeanings(store: Store, question: Proposal): Promise<Proposal> {
  const { ask, status, claims } = question;
  const [[claim], list] = [claims, ask?.form?.list];
  if (status !== "asking" || !ask || !list || claim?.kind !== "values") return question;
  const drafts = (await new StoredProposals(store).list()).filter(({ gap }) =>
    sameName(targetName(gap), targetName(claim)),
  );
  const changed: Needed[] = [];
  const rows = list.rows.map((row): FormRow => {
    const stored = claim.stored.find(({ value }) => value === row.id);
    if (!row.known || !stored) return row;
    const value = { type: stored.type, value: stored.value };
    const said = drafts.flatMap((draft) => {
      const needed = draft.claims.flatMap((own) => (own.kind === "values" ? own.needed : []));
      const meaning = meaningIn(draft.wording?.text ?? "", value, needed);
      return meaning ? { draft, meaning } : [];
    });
    // The catalog had it before any draft did.
    if (row.known.inCatalog && said.length === 0) return row;
    const last = said.findLast(({ draft }) => isStanding(draft));
    if (last?.meaning !== row.known.meaning) changed.push({ values: [value], meaning: last?.meaning ?? null });
    return { ...row, known: last && { meaning: last.meaning, inCatalog: last.draft.status === "applied" } };
  });
  const isKept = ({ value }: { value: string }): boolean => !changed.some(({ values }) => values[0]?.value === value);
  const kept = claim.needed.map((own) => ({ ...own, values: own.values.filter(isKept) }));
  const open = rows.flatMap(({ known, label }) => (known ? [] : label));
  return {
    ...question,
    claims: [{ ...claim, needed: [...kept.filter(({ values }) => values.length > 0), ...changed] }],
    ask: { ...ask, question: askMeanings(claim, open), form: { ...ask.form, list: { ...list, rows } } },
  };
}
