import type { Catalog } from "../../catalog/catalog.js";
import type { SavedQuery } from "../../catalog/contents.js";
import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { oneLine, shorten } from "../../core/prose.js";
import { words } from "../../core/words.js";
import type { Proposal } from "../../proposals/proposal.js";
import { bareName } from "../../sql/atoms/term.js";
import { wordingOf } from "../../suites/identity.js";
import { newQuestion, type Question } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import type { Survey } from "../survey.js";
import { Desk } from "./desk.js";
import { factsOf } from "./facts.js";
import { fromClaims } from "./from-claims.js";
import { fromSavedQueries } from "./from-saved-queries.js";
import { formulaOf, fromTerms } from "./from-terms.js";
import { ASKERS } from "./kinds/index.js";
import type { Lead, Refusal } from "./lead.js";
import { tryOut } from "./try-out.js";

export const DRAFTED = "drafted";
/** How many leads may go to the warehouse for each question that is wanted. */
const TRIES_EACH = 10;
/** People chose the first two as worth asking about. */
const WORTH: Readonly<Record<Lead["source"], number>> = { "saved-query": 4, term: 4, claim: 2, description: 0 };

export interface DraftSetup {
  readonly survey: Survey;
  /** Screened, and with a probe's limit on time. */
  readonly warehouse: Warehouse;
  readonly catalog: Catalog;
  readonly saved: readonly SavedQuery[];
  /** Those that are applied or open, oldest first. */
  readonly proposals: readonly Proposal[];
  /** What is not drafted again: these questions, and the ids or the words of those that a person dropped. */
  readonly existing: readonly Question[];
  readonly dropped: readonly string[];
  readonly wanted: number;
  hideSecrets(text: string): string;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface Drafts {
  readonly added: readonly { readonly question: Question; readonly source: Lead["source"]; readonly from: string }[];
  readonly skipped: readonly (Refusal & { readonly from: string })[];
  /** Leads whose question is there, or was deleted. */
  readonly known: number;
  /** Leads that there was no room for. */
  readonly untried: number;
}

/** Whether there is anything to try. It asks no warehouse, so what it finds may still give no question. */
export function hasLeads({ catalog, saved, proposals }: Pick<DraftSetup, "catalog" | "saved" | "proposals">): boolean {
  return (
    saved.length > 0 ||
    catalog.terms.some((term) => formulaOf(term).length > 0) ||
    factsOf(catalog, proposals).stated.some(({ claim }) => claim.kind in ASKERS)
  );
}

export async function draftQuestions(setup: DraftSetup): Promise<Drafts> {
  const { survey, existing, wanted } = setup;
  const desk = new Desk(survey, factsOf(setup.catalog, setup.proposals), ASKERS);
  const leads = unique([...fromSavedQueries(setup.saved), ...fromTerms(desk), ...fromClaims(desk)], idOf);
  const taken = new Set([...setup.dropped, ...existing.map(({ id }) => id)]);
  const left = new Set(leads.filter((lead) => !taken.has(idOf(lead))));
  const had = new Set(existing.flatMap(({ question, paraphrases, sql }) => marksOf([question, ...paraphrases], sql)));
  for (const words of setup.dropped) had.add(wordingOf(words));
  const variety = new Variety(leads.filter((lead) => !left.has(lead)));
  const safe = (text: string, sql = ""): string => setup.hideSecrets(survey.privacy.maskText(text, [sql]));
  const [added, skipped]: [Drafts["added"][number][], Drafts["skipped"][number][]] = [[], []];
  let tries = 0;
  while (added.length < wanted && tries < wanted * TRIES_EACH) {
    setup.signal?.throwIfAborted();
    const lead = variety.best(left);
    if (!lead) break;
    left.delete(lead);
    const wording = await lead.word();
    if ("reason" in wording) {
      skipped.push({ ...wording, from: safe(lead.from) });
      continue;
    }
    const { question, sql } = wording;
    const marks = marksOf([question], [sql]);
    if (marks.some((mark) => had.has(mark))) continue;
    tries++;
    const [from, text] = [safe(lead.from, sql), `${question} ${sql}`];
    const refusal: Refusal | undefined =
      setup.hideSecrets(text) === text ? await tryOut(wording, desk, setup.warehouse) : { reason: "personal" };
    if (refusal) {
      skipped.push({ ...refusal, detail: refusal.detail && safe(refusal.detail, sql), from });
      continue;
    }
    const says = shorten(safe(oneLine(lead.says), sql), 400);
    const unconfirmed = `Drafted from ${from}${says ? `: ${says}` : "."}`;
    const draft = newQuestion({ id: idOf(lead), question, sql: [sql], tags: [DRAFTED], unconfirmed });
    added.push({ question: draft, source: lead.source, from });
    for (const mark of marks) had.add(mark);
    variety.add(lead);
    setup.onProgress?.(added.length, wanted);
  }
  setup.onProgress?.(wanted, wanted);
  return { added, skipped, known: leads.length - left.size - added.length - skipped.length, untried: left.size };
}

/** It is a name, so that a question which is reworded is still the same one. */
function idOf({ source, key, table }: Lead): string {
  const about = source === "claim" || source === "description" ? words(bareName(table)).join("-").slice(0, 30) : source;
  return `${about || "table"}-${fingerprint(key).slice(0, 8)}`;
}

function marksOf(questions: readonly string[], queries: readonly string[]): string[] {
  return [...questions.map(wordingOf), ...queries.map((sql) => oneLine(sql).replace(/\s*;$/, ""))];
}

/** Chooses the lead that is worth most, less what the suite has of its sort, its table and its place in the catalog. */
class Variety {
  readonly #counts = new Map<string, number>();

  constructor(leads: readonly Lead[]) {
    for (const lead of leads) this.add(lead);
  }

  add({ sort, table, from }: Lead): void {
    for (const key of [`sort ${sort}`, `table ${table}`, `from ${from}`]) this.#counts.set(key, this.#of(key) + 1);
  }

  best(leads: Iterable<Lead>): Lead | undefined {
    let best: { lead: Lead; worth: number } | undefined;
    for (const lead of leads) {
      const { source, sort, table, from } = lead;
      const worth =
        WORTH[source] - this.#of(`sort ${sort}`) - this.#of(`table ${table}`) - 4 * this.#of(`from ${from}`);
      if (!best || worth > best.worth) best = { lead, worth };
    }
    return best?.lead;
  }

  #of(key: string): number {
    return this.#counts.get(key) ?? 0;
  }
}
