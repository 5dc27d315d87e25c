import { type Catalog, findTarget } from "../catalog/catalog.js";
import { describeFact, factReader } from "../catalog/facts.js";
import { findNamed } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import type { GapTarget } from "../core/subject.js";
import type { Model } from "../models/model.js";
import { draftText, type MemoryEntry } from "../proposals/memory.js";
import type { Draft } from "../proposals/proposal.js";
import { mutes, type Recall } from "../proposals/recall.js";
import type { Finding, Gap } from "../referee/diagnosis.js";
import type { Literal } from "../sql/quote.js";
import { askOwner, openQuestion, ownersIn } from "./asks.js";
import { briefFor } from "./brief.js";
import type { Budget } from "./budget.js";
import { type ReadFact, textChanges, textKey } from "./changes.js";
import { unmetDemand, wordingOf } from "./demands.js";
import { type FixedFinding, fixedPatch, isFixed } from "./fixed-patches.js";
import type { Asked, Guarded, Guards } from "./guards/guards.js";
import { modelsSlip } from "./guards/model-text.js";
import { draftWithModel } from "./model-draft.js";
import { type TextFinding, type Wording, wordFinding } from "./wording.js";

/** Taken off the confidence of a draft whose gap no experiment confirmed. */
const UNCONFIRMED = 0.2;
const ALREADY_THERE = { problem: "The catalog has this by now." };

export interface Assignment {
  readonly gap: Gap;
  readonly finding: Finding;
  readonly evidence: readonly string[];
  readonly questions: readonly Asked[];
  readonly recall: Recall;
  /** Earlier drafts whose trials failed, and what each showed. */
  readonly tried: readonly { readonly text: string; readonly lesson: string }[];
}

export type Patch = Pick<
  Draft,
  "changes" | "reasoning" | "confidence" | "model" | "author" | "wording" | "ask" | "memory"
>;
export type Drafted = Patch | { readonly problem: string };

export interface PatcherSetup {
  readonly catalog: Catalog;
  readonly model: Model | null;
  readonly guards: Guards;
  readonly dialect: Dialect;
}

const PLAIN = { model: null, author: null, wording: null, ask: null, memory: [] } as const;

/** Drafts the catalog changes for a gap. A model, where there is one, chooses the words and nothing else. */
export class Patcher {
  readonly #setup: PatcherSetup;
  readonly #read: ReadFact;

  constructor(setup: PatcherSetup) {
    this.#setup = setup;
    this.#read = factReader(setup.catalog);
  }

  /** The model that would word this finding. */
  writerOf(finding: Finding): string | null {
    return isFixed(finding) ? null : (this.#setup.model?.label ?? null);
  }

  async draft(given: Assignment, budget: Budget): Promise<Drafted> {
    const { catalog } = this.#setup;
    const task = { ...given, gap: respell(given.gap, catalog) };
    const { gap, finding } = task;
    if (finding.kind !== "drift" && !findTarget(catalog, gap)) return { problem: "It is no longer in the catalog." };
    const isText = finding.kind === "contradiction" || !isFixed(finding);
    const patch =
      (isText ? await this.#reviewersWords(task) : undefined) ??
      (isFixed(finding) ? await this.#fixed(task, finding) : await this.#worded(task, finding, budget));
    return "problem" in patch || patch.ask || patch.changes.length > 0 ? patch : ALREADY_THERE;
  }

  /** Where the last word on this gap is a reviewer's own sentence, nobody rewrites it. */
  async #reviewersWords(task: Assignment): Promise<Patch | undefined> {
    const [entry] = task.recall.own;
    const text = entry && wordingOf(entry);
    const about = this.#about(task);
    if (!entry || !text || about.current.includes(text)) return undefined;
    const objection = await this.#setup.guards.objection(text, about);
    if (objection)
      return this.#ask(task, `How should it read? The reviewer's wording was refused, because ${objection}.`, entry);
    const patch = this.#text(task, { text, reasoning: "These are the reviewer's own words.", confidence: 1 });
    return { ...patch, author: entry.actor, memory: cite([entry]) };
  }

  async #fixed(task: Assignment, finding: FixedFinding): Promise<Drafted> {
    const { gap, recall } = task;
    const { catalog, guards } = this.#setup;
    const patch = fixedPatch(gap, finding, catalog, this.#read);
    const refusal = "problem" in patch ? undefined : recall.refusalOf(draftText(patch.changes));
    if (finding.kind === "owner" && (refusal || finding.candidate === null)) {
      const choices = ownersIn(catalog).filter((owner) => !recall.refusalOf(owner));
      if (choices.length > 0) return this.#ask(task, `Who owns ${gap.table}?`, refusal, choices);
    }
    if ("problem" in patch) return patch;
    if (refusal && finding.kind === "contradiction") return this.#askForWords(task, refusal);
    if (refusal)
      return {
        problem: `The only draft that the evidence gives was turned down ("${refusal.reason}"). Retiring ${refusal.id} lets it return.`,
      };
    const added =
      finding.kind === "contradiction"
        ? [...finding.corrections.map(({ truth }) => truth), finding.addition ?? ""]
        : [];
    const objection = added.some(Boolean) && (await guards.objection(added.join(" "), this.#about(task)));
    return objection ? refused(objection) : { ...PLAIN, ...patch };
  }

  async #worded(task: Assignment, finding: TextFinding, budget: Budget): Promise<Drafted> {
    const { gap, recall } = task;
    const { catalog, model, guards } = this.#setup;
    const about = this.#about(task);
    const question = openQuestion(finding, gap, catalog);
    if (question) return this.#ask(task, question);
    const worded = wordFinding(finding, gap.column !== null, about.current);
    if (!worded) return ALREADY_THERE;
    const plain = {
      ...worded,
      confidence: Math.round((worded.confidence - (gap.confirmed ? 0 : UNCONFIRMED)) * 100) / 100,
    };
    // A model is only ever handed a fact that passes the guards itself.
    const objection = await guards.objection(plain.text, about);
    if (objection) return refused(objection);
    if (model) return this.#reworded(task, plain, model, budget);
    const rejection = recall.own.find((entry) => entry.kind !== "edit" && !mutes(entry));
    const unmet = rejection ?? unmetDemand(plain.text, recall)?.entry;
    return unmet ? this.#askForWords(task, unmet) : this.#text(task, plain);
  }

  async #reworded(task: Assignment, plain: Wording, model: Model, budget: Budget): Promise<Drafted> {
    const { guards } = this.#setup;
    const about = this.#about(task);
    const brief = briefFor(task, this.#setup, plain.text, about.current);
    const objection = async (text: string): Promise<string | undefined> =>
      (await guards.objection(text, about)) ?? modelsSlip(text, plain.text, about.current, task);
    const own = await draftWithModel(model, brief, objection, budget);
    if ("problem" in own) return own;
    // A model only rewords the fact, so it can be no surer than the evidence, and its account of that may be wrong.
    const reasoning = `${plain.reasoning}${own.reasoning && `\nThe model adds: ${guards.mask(own.reasoning, task.questions)}`}`;
    const patch = this.#text(task, {
      text: own.text,
      reasoning,
      confidence: Math.min(own.confidence, plain.confidence),
    });
    return { ...patch, model: model.label, memory: cite(task.recall.relevant) };
  }

  #about({ gap, finding, questions }: Assignment): Guarded {
    const current = this.#read(textKey(gap, this.#setup.catalog)) ?? "";
    return { target: gap, current, questions, values: probedValues(finding) };
  }

  #text({ gap }: Assignment, { text, reasoning, confidence }: Wording): Patch {
    const wording = { text, replace: false };
    return {
      ...PLAIN,
      changes: textChanges(textKey(gap, this.#setup.catalog), gap, wording, this.#read),
      wording,
      reasoning,
      confidence,
    };
  }

  #askForWords(task: Assignment, entry: MemoryEntry): Patch {
    return this.#ask(task, `How should the ${describeFact(textKey(task.gap, this.#setup.catalog))} put it?`, entry);
  }

  #ask({ gap }: Assignment, question: string, entry?: MemoryEntry, choices?: readonly string[]): Patch {
    const reasoning = entry
      ? "A reviewer turned down what the evidence gives."
      : "The evidence does not say, and Metamend does not guess.";
    const ask = askOwner(this.#setup.catalog, gap, question, choices);
    return { ...PLAIN, changes: [], ask, reasoning, confidence: 0, memory: cite(entry ? [entry] : []) };
  }
}

/** A gap has the warehouse's spelling of its names, and the catalog may have another case. */
export function respell<T extends GapTarget>(gap: T, catalog: Catalog): T {
  const table = findNamed(catalog.tables, gap.table);
  const column = gap.column === null ? undefined : findNamed(table?.columns ?? [], gap.column);
  return { ...gap, table: table?.name ?? gap.table, column: column?.name ?? gap.column };
}

function probedValues(finding: Finding): readonly Literal[] {
  if (finding.kind === "values") return [...finding.values, ...finding.needed];
  return finding.kind === "null-marker" ? [finding.marker] : "examples" in finding ? finding.examples : [];
}

function refused(objection: string): Drafted {
  return { problem: `The draft was refused, because ${objection}.` };
}

function cite(entries: readonly MemoryEntry[]): Patch["memory"] {
  return entries.map(({ id, reason }) => ({ id, reason }));
}
