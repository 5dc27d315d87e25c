import { findTarget } from "../catalog/catalog.js";
import { changeOf, factReader } from "../catalog/facts.js";
import { kindOf, targetOf } from "../claims/claim.js";
import { RefusedError } from "../core/errors.js";
import { sameName } from "../core/names.js";
import { capitalise, list, oneLine, reworded } from "../core/prose.js";
import { gapKey, gapName, onlySaves, questionsOf, subjectOf } from "../core/subject.js";
import { draftText } from "../proposals/memory.js";
import type { Draft, Proposal } from "../proposals/proposal.js";
import { StoredProposals } from "../proposals/stored-proposals.js";
import type { Patch } from "./patcher/assignment.js";
import { labelChanges, textChanges, textKey } from "./patcher/changes.js";
import { ownersIn } from "./patcher/owner-questions.js";
import { claimsIn, respell } from "./patcher/patcher.js";
import { contestsLost } from "./trial/pairs.js";
import { type HealSetup, tryPatch } from "./try-patch.js";

/** What a person wants written: a text, or an owner. */
export interface OwnWords {
  readonly text?: string | undefined;
  /** The text stands in place of what is there. */
  readonly replace?: boolean | undefined;
  readonly owner?: string | undefined;
}

/** What the words are about: a gap's open proposal, or a target of the person's choice. */
export type Occasion = Pick<
  Proposal,
  "gap" | "run" | "questions" | "evidence" | "trial" | "follows" | "claims" | "companions"
> &
  Partial<Pick<Proposal, "kind" | "wording" | "changes" | "ask">>;

/** A person's words, guarded, placed and tried like any draft. `outage` is set if the trial could not run. */
export async function draftOwnWords(
  occasion: Occasion,
  words: OwnWords,
  setup: HealSetup,
  author: string = setup.actor,
): Promise<{ draft: Draft; outage: boolean }> {
  const { gap, run, evidence, follows } = occasion;
  const questions = questionsOf(occasion).flatMap((id) => setup.questions.get(id) ?? []);
  const written = await changesFor(occasion, words, setup);
  if (written.changes.length === 0)
    throw new RefusedError("already_there", `The catalog already has that for ${gapName(gap)}.`);
  const patch: Patch = {
    ...written,
    // Words that stay as they were keep their claims, which need not be read from them again.
    claims:
      written.wording && written.wording.text === occasion.wording?.text
        ? occasion.claims
        : claimsIn(written.wording?.text ?? "", occasion.claims),
    changes: await setup.reader.place(written.changes),
    reasoning: "",
    confidence: 1,
    model: null,
    author,
    ask: null,
    memory: [],
  };
  const personal = setup.whyPersonal({ ...patch, gap });
  if (personal) throw new RefusedError("draft_refused", `That cannot be proposed. ${personal}`);
  const all = await new StoredProposals(setup.store).list();
  const { outage, ...tried } = await tryPatch(patch, setup, {
    budget: setup.budget,
    questions,
    saves: onlySaves(occasion),
    earlier: contestsLost(all.filter((other) => gapKey(other.gap) === gapKey(gap))),
    redraft: async () => undefined,
    async companions() {
      const keys = occasion.companions.map(gapKey);
      const pending = all.filter(
        (other) => other.status === "pending" && keys.includes(gapKey(other.gap)) && !setup.whyPersonal(other),
      );
      return pending.length > 0
        ? {
            questions,
            together: pending.map(({ gap: subject, changes }) => ({ subject: subjectOf(subject), changes })),
          }
        : undefined;
    },
  });
  const draft = {
    kind: occasion.kind ?? "healing",
    gap,
    run,
    questions: occasion.questions,
    follows,
    companions: occasion.companions,
    ...tried,
    evidence,
    usage: setup.budget.usage,
  } as const;
  return { draft, outage: outage !== undefined };
}

async function changesFor(
  { gap, questions: ids, claims: [claim], changes: drafted = [], ask, wording: old, evidence }: Occasion,
  words: OwnWords,
  { catalog, guards, questions }: HealSetup,
): Promise<Pick<Patch, "changes" | "wording">> {
  // A model may have given a term another name than its gap has.
  const target = respell(claim ? targetOf(claim) : gap, catalog);
  if (!findTarget(catalog, target))
    throw new RefusedError("target_not_found", `${gapName(gap)} is no longer in the catalog.`);
  const read = factReader(catalog);
  if (words.owner !== undefined) {
    const owners = ownersIn(catalog);
    const owner = owners.find((name) => sameName(name, words.owner?.trim() ?? ""));
    const choice = owners.length > 0 ? `Choose ${list(owners, "or")}.` : "It has none yet.";
    if (!owner) throw refusal(`the catalog has no owner "${words.owner}"`, choice);
    return { changes: labelChanges("owner", { ...target, column: null }, owner, read), wording: null };
  }
  const key = textKey(target, catalog);
  const wording = { text: (words.text ?? "").replace(/\r\n/g, "\n").trim(), replace: words.replace ?? false };
  const about = {
    target,
    current: read(key) ?? "",
    questions: ids.flatMap((id) => questions.get(id) ?? []),
    fact: claim ? (kindOf(claim).ownNames?.(claim) ?? []).join(" ") : "",
    byPerson: true,
  };
  const inPlaceOf = wording.replace ? undefined : (ask?.inPlaceOf ?? old?.inPlaceOf);
  if (inPlaceOf !== undefined) {
    wording.text = withoutKept(wording.text, about.current, inPlaceOf);
    const after = reworded(about.current, inPlaceOf, wording.text);
    if (after === undefined)
      throw new RefusedError("conflict", `The words that this is about have changed in ${gapName(gap)}.`, {
        command: "catalog check",
        sentence: "{} looks at them as they are now.",
      });
    // The check has read these values, and a list may have them without quotes.
    const objection = wording.text && (await guards.objection(wording.text, { ...about, fact: evidence.join(" ") }));
    if (objection || (after === "" && target.term)) throw refusal(objection || "a term needs a definition");
    const changes = after === about.current ? [] : [changeOf(key, about.current, after || null)];
    return { changes, wording: { ...wording, inPlaceOf } };
  }
  const objection = await guards.objection(wording.text, about);
  if (objection) throw refusal(objection);
  if (!wording.replace && says(about.current, wording.text)) return { changes: [], wording };
  // A draft may also add a sentence to another table, which the box for its words does not show.
  const elsewhere = drafted.flatMap((change) => {
    const { kind, table, column } = change;
    const text = kind === "description" && table !== null && !sameName(table, target.table) && draftText([change]);
    if (!text || !findTarget(catalog, { table, column })) return [];
    const other = textKey({ table, column }, catalog);
    return says(read(other) ?? "", text) ? [] : textChanges(other, { table, column }, { text, replace: false }, read);
  });
  return { changes: [...textChanges(key, target, wording, read), ...elsewhere], wording };
}

/** Someone who rewords one sentence may type its neighbours too, which stay in any case. */
function withoutKept(text: string, current: string, old: string): string {
  const at = current.indexOf(old);
  const [before, after] = [current.slice(0, Math.max(at, 0)).trim(), current.slice(at + old.length).trim()];
  const rest = text.startsWith(before) ? text.slice(before.length) : text;
  return (after !== "" && rest.endsWith(after) ? rest.slice(0, -after.length) : rest).trim();
}

/** A sentence's first capital, its spaces and its last stop make no difference. Any other letter's case may be a stored value's. */
function says(current: string, text: string): boolean {
  const [whole, part] = [oneLine(current), oneLine(text).replace(/[.!]+$/, "")];
  const at = [part, capitalise(part)].map((own) => whole.indexOf(own)).find((place) => place >= 0);
  return current.includes(text) || (at !== undefined && /^([.!]|$)/.test(whole.slice(at + part.length)));
}

function refusal(objection: string, advice = ""): RefusedError {
  return new RefusedError("draft_refused", `That cannot be proposed, because ${objection}. ${advice}`.trim());
}
