import { type Catalog, findTarget } from "../../catalog/catalog.js";
import { describeFact, factReader } from "../../catalog/facts.js";
import { type Claim, kindOf, targetOf } from "../../claims/claim.js";
import { confirmationOf } from "../../claims/form.js";
import { unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import type { GapTarget } from "../../core/subject.js";
import type { Model } from "../../models/model.js";
import { MASK } from "../../privacy/contents.js";
import { cite, draftText, entryName, type MemoryEntry, wordingOf } from "../../proposals/memory.js";
import { mutes } from "../../proposals/recall.js";
import { isClaim, type Mend } from "../../referee/diagnosis.js";
import { contradictedDescription } from "../../referee/rules/contradicted-description.js";
import type { Guarded } from "../guards/guards.js";
import { modelsSlip } from "../guards/model-text.js";
import { unmetDemand } from "../guards/reviewer-demands.js";
import { whyOutdated } from "../guards/why-false.js";
import type { Budget } from "../trial/budget.js";
import type { Assignment, Drafted, Patch, PatcherSetup } from "./assignment.js";
import { briefFor } from "./brief.js";
import { type ReadFact, textChanges, textKey } from "./changes.js";
import { draftWithModel, type Reply } from "./model-draft.js";
import { withNames, withPlaceholders } from "./model-names.js";
import { askOwner, OWNER_QUESTION, ownersIn, withForm } from "./owner-questions.js";
import { mendPatch } from "./structural-patches.js";

/** Taken off the confidence of a draft whose gap no repair confirmed. */
const UNCONFIRMED = 0.2;
const ALREADY_THERE = { problem: "The catalog has this by now." };

const PLAIN = { claims: [], model: null, author: null, wording: null, ask: null, memory: [] } as const;

/** Drafts the catalog changes for a gap. A model, where there is one, names things and chooses the words, and nothing else. */
export class Patcher {
  readonly #setup: PatcherSetup;
  readonly #read: ReadFact;

  constructor(setup: PatcherSetup) {
    this.#setup = setup;
    this.#read = factReader(setup.catalog);
  }

  /** The model that would word this gap. */
  writerOf({ gap, finding }: Assignment): string | null {
    return isClaim(finding) && gap.rule !== contradictedDescription.id ? (this.#setup.model?.label ?? null) : null;
  }

  async draft(given: Assignment, budget: Budget): Promise<Drafted> {
    const { catalog, guards } = this.#setup;
    const task = { ...given, gap: respell(given.gap, catalog) };
    const { gap, finding } = task;
    if (finding.kind !== "drift" && !findTarget(catalog, gap)) return { problem: "It is no longer in the catalog." };
    if (JSON.stringify(finding).includes(MASK))
      return { problem: "It rests on a value that is masked, since a query compared it with a personal column." };
    if (isClaim(finding) && !(await guards.bearsOut(finding)))
      return { problem: "The warehouse no longer bears it out." };
    const outdated = isClaim(finding) && (await whyOutdated([finding], guards));
    if (outdated) return { problem: `${outdated} Bring the expected query up to date.` };
    const patch = isClaim(finding)
      ? ((await this.#reviewersWords(task, finding)) ?? (await this.#stated(task, finding, budget)))
      : this.#mended(task, finding);
    return "problem" in patch || patch.ask || patch.changes.length > 0 ? patch : ALREADY_THERE;
  }

  /** For a draft that neither the data nor a trial supports. */
  doubt(task: Assignment, { changes, claims, wording }: Patch): Patch {
    const question = `Is this so? ${draftText(changes)}`;
    const asking = wording
      ? withForm(this.#ask(task, question), confirmationOf(wording.text))
      : this.#ask(task, `${question} If it is, say it in your own words.`);
    return { ...asking, claims };
  }

  /** Where the last word on this gap is a reviewer's own sentence, nobody rewrites it. */
  async #reviewersWords(task: Assignment, claim: Claim): Promise<Patch | undefined> {
    const [entry] = task.recall.own;
    const text = entry && wordingOf(entry);
    const about = this.#about(task, claim);
    if (!entry || !text || about.current.includes(text)) return undefined;
    const objection = await this.#setup.guards.objection(text, about);
    if (objection)
      return this.#ask(task, `How should it read? The reviewer's wording was refused, because ${objection}.`, entry);
    const own = {
      reasoning: "These are the reviewer's own words.",
      confidence: 1,
      author: entry.wordingBy,
      memory: cite([entry]),
    };
    return { ...this.#text(task, claim, text), claims: claimsIn(text, [claim]), ...own };
  }

  #mended(task: Assignment, mend: Mend): Drafted {
    const { gap, recall } = task;
    const { catalog } = this.#setup;
    if (mend.kind === "owner") {
      const choices = ownersIn(catalog).filter((owner) => !recall.refusalOf(owner));
      const likeliest = choices.toSorted((a, b) => Number(b === mend.candidate) - Number(a === mend.candidate));
      const refusals = unique(ownersIn(catalog).flatMap((owner) => recall.refusalOf(owner) ?? []));
      return choices.length > 0
        ? { ...this.#ask(task, `Who owns ${gap.table}?`, undefined, likeliest), memory: cite(refusals) }
        : { problem: undefined };
    }
    const patch = mendPatch(gap, mend, catalog, this.#read);
    if ("problem" in patch) return patch;
    const refusal = recall.refusalOf(draftText(patch.changes));
    return refusal
      ? {
          problem: `The only draft that the evidence gives was turned down, for ${entryName(refusal)}. Retiring that entry of the memory lets it return.`,
          barredBy: refusal,
        }
      : { ...PLAIN, ...patch };
  }

  async #stated(task: Assignment, claim: Claim, budget: Budget): Promise<Drafted> {
    const { gap, recall } = task;
    const { model, guards } = this.#setup;
    if (gap.rule === OWNER_QUESTION) return this.#question(task, claim) ?? { problem: undefined };
    if (gap.rule === contradictedDescription.id) return this.#corrected(task, claim);
    const about = this.#about(task, claim);
    // A model may name what an experiment has shown. Naming what nothing has would be a guess.
    const fact = kindOf(claim).say(model && gap.supported ? withPlaceholders(claim) : claim, about.current);
    if (!fact) return this.#question(task, claim) ?? ALREADY_THERE;
    // A model is only ever handed a fact that passes the guards itself.
    const objection = await guards.objection(fact, { ...about, fact });
    if (objection) return refused(objection);
    if (model) return this.#reworded(task, claim, fact, model, budget);
    const rejection = recall.own.find((entry) => entry.kind !== "edit" && !mutes(entry));
    const unmet = rejection ?? unmetDemand(fact, recall)?.entry;
    return unmet ? this.#askForWords(task, unmet) : this.#text(task, claim, fact);
  }

  async #corrected(task: Assignment, claim: Claim): Promise<Drafted> {
    const { gap, recall } = task;
    const about = this.#about(task, claim);
    const text = kindOf(claim).correct?.(claim, about.current);
    if (!text) return ALREADY_THERE;
    const changes = textChanges(textKey(gap, this.#setup.catalog), gap, { text, replace: true }, this.#read);
    const refusal = recall.refusalOf(draftText(changes));
    if (refusal) return this.#askForWords(task, refusal);
    const added = text
      .split(/\s+/)
      .filter((word) => !about.current.includes(word))
      .join(" ");
    const objection = added && (await this.#setup.guards.objection(added, { ...about, fact: added }));
    const reasoning =
      "Only the words that the data contradicts are changed. If the data is what is wrong, reject this.";
    return objection
      ? refused(objection)
      : { ...PLAIN, changes, claims: [claim], reasoning, confidence: gap.confirmed ? 0.85 : 0.7 };
  }

  async #reworded(task: Assignment, given: Claim, fact: string, model: Model, budget: Budget): Promise<Drafted> {
    const { guards } = this.#setup;
    const objection = async ({ names, text }: Reply): Promise<string | undefined> => {
      const claim = withNames(given, names, task);
      if (typeof claim === "string") return claim;
      const about = this.#about(task, claim);
      const plain = kindOf(claim).say(claim, about.current);
      return (
        plain &&
        ((await guards.objection(text, { ...about, fact: plain })) ??
          modelsSlip(text, claim, plain, about.current, task))
      );
    };
    const brief = await briefFor(task, this.#setup, given, fact, this.#about(task, given).current);
    const own = await draftWithModel(model, brief, objection, budget);
    if ("problem" in own) return own;
    const claim = withNames(given, own.names, task) as Claim;
    if (!kindOf(claim).say(claim, this.#about(task, claim).current))
      return this.#question(task, claim) ?? ALREADY_THERE;
    // A model only rewords the fact, so it can be no surer than the evidence, and its account of that may be wrong.
    const patch = this.#text(task, claim, own.text);
    return {
      ...patch,
      // A reviewer may have asked for something else than the evidence gave.
      claims: kindOf(claim).isStated(claim, own.text) ? [claim] : [],
      reasoning: `${patch.reasoning}${own.reasoning && `\nThe model adds: ${guards.mask(own.reasoning, task.questions)}`}`,
      confidence: Math.min(own.confidence, patch.confidence),
      model: model.label,
      memory: cite(task.recall.relevant),
    };
  }

  #about({ questions }: Assignment, claim: Claim): Guarded {
    const target = respell(targetOf(claim), this.#setup.catalog);
    return { target, current: this.#read(textKey(target, this.#setup.catalog)) ?? "", questions };
  }

  #text({ gap }: Assignment, claim: Claim, text: string): Patch {
    const { catalog } = this.#setup;
    const kind = kindOf(claim);
    const places = [{ target: targetOf(claim), text }, kind.sayElsewhere?.(claim) ?? []].flat();
    const changes = places.flatMap((place) => {
      const target = respell(place.target, catalog);
      return textChanges(textKey(target, catalog), target, { text: place.text, replace: false }, this.#read);
    });
    const confidence = Math.round((kind.confidence - (gap.confirmed ? 0 : UNCONFIRMED)) * 100) / 100;
    return {
      ...PLAIN,
      changes,
      claims: [claim],
      wording: { text, replace: false },
      reasoning: kind.reasoning,
      confidence,
    };
  }

  #question(task: Assignment, claim: Claim): Patch | undefined {
    const open = kindOf(claim).ask?.(claim, this.#about(task, claim).current);
    const own = task.gap.rule === OWNER_QUESTION && open?.evidence ? [] : task.evidence;
    const evidence = [...own, ...(open?.evidence ?? [])];
    // Whoever answers next should know why the last answer would not do.
    const memory = cite(task.recall.own.slice(0, 1).filter((entry) => entry.kind !== "edit" && !mutes(entry)));
    return open && { ...withForm(this.#ask(task, open.question), open.form), claims: [claim], evidence, memory };
  }

  #askForWords(task: Assignment, entry: MemoryEntry): Patch {
    return this.#ask(task, `What should the ${describeFact(textKey(task.gap, this.#setup.catalog))} say?`, entry);
  }

  #ask({ gap, finding }: Assignment, question: string, entry?: MemoryEntry, choices?: readonly string[]): Patch {
    const reasoning = entry
      ? "A reviewer turned down what the evidence gives."
      : "The evidence does not say, and Metamend does not guess.";
    const ask = askOwner(this.#setup.catalog, gap, question, choices);
    return {
      ...PLAIN,
      changes: [],
      claims: isClaim(finding) ? [finding] : [],
      ask,
      reasoning,
      confidence: 0,
      memory: cite(entry ? [entry] : []),
    };
  }
}

/** A gap has the warehouse's spelling of its names, and the catalog may have another case. */
export function respell<T extends GapTarget>(gap: T, catalog: Catalog): T {
  const table = findNamed(catalog.tables, gap.table);
  const column = gap.column === null ? undefined : findNamed(table?.columns ?? [], gap.column);
  return { ...gap, table: table?.name ?? gap.table, column: column?.name ?? gap.column };
}

/** Of the claims behind a draft or a question, those that a person's text bears on, with what it adds to them. */
export function claimsIn(text: string, claims: readonly Claim[]): Claim[] {
  return claims.flatMap((claim) => {
    const completed = kindOf(claim).completed?.(claim, text);
    return completed ?? (kindOf(claim).isStated(claim, text) ? claim : []);
  });
}

function refused(objection: string): Drafted {
  return { problem: `The draft was refused, because ${objection}.` };
}
