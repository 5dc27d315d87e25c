import { type Catalog, findTarget } from "../catalog/catalog.js";
import { renderCatalog } from "../catalog/context/render.js";
import { additionOf, type Change, describeFact, factReader } from "../catalog/facts.js";
import type { Privacy } from "../catalog/privacy.js";
import { findNamed } from "../core/names.js";
import type { Dialect } from "../core/schema.js";
import { words } from "../core/words.js";
import type { Model } from "../models/model.js";
import type { Rejection } from "../proposals/memory.js";
import type { Draft } from "../proposals/proposal.js";
import type { Finding, Gap } from "../referee/diagnosis.js";
import { QUOTING } from "../sql/quote.js";
import type { Question } from "../suites/question.js";
import { correctionChanges, driftChanges, labelChanges, type ReadFact, textChanges, textKey } from "./changes.js";
import { objection } from "./guards.js";
import { draftWithModel } from "./model-draft.js";
import { type TextFinding, wordFinding } from "./wording.js";

/** How many of the latest rejections a model is shown. */
export const RECENT_REJECTIONS = 5;
const QUESTIONS_SHOWN = 5;
const COLUMNS_SHOWN = 40;
/** Taken off the confidence of a draft whose gap no experiment confirmed. */
const UNCONFIRMED = 0.2;
const ALREADY_THERE = "The catalog has this by now.";

export interface Assignment {
  readonly gap: Gap;
  readonly finding: Finding;
  readonly evidence: readonly string[];
  readonly questions: readonly Question[];
  /** For this rule and target, newest first. */
  readonly rejections: readonly Rejection[];
}

export type Patch = Pick<Draft, "changes" | "reasoning" | "confidence" | "model"> | { readonly problem: string };

export interface PatcherSetup {
  readonly catalog: Catalog;
  readonly model: Model | null;
  readonly privacy: Privacy;
  readonly dialect: Dialect;
}

/** Drafts the catalog changes for a gap. A model, where there is one, chooses the words and nothing else. */
export class Patcher {
  readonly #setup: PatcherSetup;
  readonly #read: ReadFact;

  constructor(setup: PatcherSetup) {
    this.#setup = setup;
    this.#read = factReader(setup.catalog);
  }

  /** The model that would word this finding. Owners, schemas, links and corrections need no words. */
  writerOf({ kind }: Finding): string | null {
    return ["owner", "drift", "term-link", "contradiction"].includes(kind) ? null : (this.#setup.model?.label ?? null);
  }

  async draft(assignment: Assignment): Promise<Patch> {
    const patch = await this.#draft({ ...assignment, gap: this.#respell(assignment.gap) });
    if ("problem" in patch) return patch;
    if (patch.changes.length === 0) return { problem: ALREADY_THERE };
    const rejection = rejectionOf(patch.changes, assignment.rejections);
    if (!rejection) return patch;
    return { problem: `The only draft that the evidence gives was rejected ("${rejection.reason}").` };
  }

  /** A gap has the warehouse's spelling of its names, and the catalog may have another case. */
  #respell(gap: Gap): Gap {
    const table = findNamed(this.#setup.catalog.tables, gap.table);
    const column = gap.column === null ? undefined : findNamed(table?.columns ?? [], gap.column);
    return { ...gap, table: table?.name ?? gap.table, column: column?.name ?? gap.column };
  }

  async #draft(assignment: Assignment): Promise<Patch> {
    const { gap, finding } = assignment;
    const { catalog } = this.#setup;
    if (finding.kind === "drift") {
      if (!finding.table && !finding.dropped && !finding.added) {
        return {
          problem:
            'The catalog has its name in another case. Run "metamend catalog sync", or ingest it again with the case kept.',
        };
      }
      const changes = driftChanges(gap, finding, catalog, this.#read);
      const renamed = finding.dropped !== null && finding.added !== null;
      const reasoning = renamed
        ? `${finding.dropped} seems to have been renamed to ${finding.added?.name}, so what was written about it moves along.`
        : 'This is what the warehouse has now. "metamend catalog sync" follows all such changes at once.';
      return { changes, reasoning, confidence: renamed && !gap.confirmed ? 0.7 : 0.95, model: null };
    }
    if (!findTarget(catalog, gap)) return { problem: "It is no longer in the catalog." };
    if (finding.kind === "term-link") {
      const reasoning = `The expected answer reads this column where the question says "${finding.term}".`;
      return {
        changes: labelChanges("term-link", gap, finding.term, this.#read),
        reasoning,
        confidence: 0.8,
        model: null,
      };
    }
    if (finding.kind === "contradiction") {
      const reasoning =
        "Only the words that the data contradicts are changed. If the data is what is wrong, reject this.";
      return {
        changes: correctionChanges(gap, finding, this.#read),
        reasoning,
        confidence: gap.confirmed ? 0.85 : 0.7,
        model: null,
      };
    }
    if (finding.kind !== "owner") return this.#draftText(assignment, finding);
    if (finding.candidate === null)
      return { problem: "No owner of a joined table stands out. Import one with the catalog." };
    return {
      changes: labelChanges("owner", gap, finding.candidate, this.#read),
      reasoning: finding.because ?? "",
      confidence: 0.5,
      model: null,
    };
  }

  async #draftText({ gap, evidence, questions, rejections }: Assignment, finding: TextFinding): Promise<Patch> {
    const { catalog, model, privacy, dialect } = this.#setup;
    const key = textKey(gap, catalog);
    const currentText = this.#read(key) ?? "";
    const queries = questions.flatMap(({ sql }) => sql);
    const mask = (text: string): string => privacy.maskText(text, queries, dialect);
    const facts = { finding, questions, isPersonal: (text: string) => mask(text) !== text };
    const changesFor = (text: string): Change[] => textChanges(key, gap, text, this.#read);
    if (
      ["values", "holds", "format"].includes(finding.kind) &&
      gap.column !== null &&
      privacy.withholds(gap.table, gap.column)
    ) {
      return { problem: "The privacy settings withhold this column's values." };
    }

    const plain = wordFinding(finding, gap.column !== null, currentText);
    // A model may describe a table or column from its name and values. It may not invent a definition.
    if (!model || (!plain && finding.kind !== "purpose")) {
      if (!plain)
        return {
          problem:
            finding.kind === "values" ? ALREADY_THERE : "The evidence does not say what it means. Ask its owner.",
        };
      const refused = objection(plain.text, facts);
      if (refused) return { problem: `The draft was refused, because ${refused}.` };
      const confidence = Math.round((plain.confidence - (gap.confirmed ? 0 : UNCONFIRMED)) * 100) / 100;
      return { changes: changesFor(plain.text), reasoning: plain.reasoning, confidence, model: null };
    }
    const brief = {
      target: describeFact(key),
      currentText,
      table: this.#describeTable(gap),
      failedQuestions: questions.slice(0, QUESTIONS_SHOWN).map(({ question }) => mask(question)),
      evidence: [...evidence, ...(finding.kind === "purpose" && finding.observed ? [finding.observed] : [])],
      plainDraft: plain?.text ?? null,
      rejections: rejections
        .slice(0, RECENT_REJECTIONS)
        .map(({ changes, reason }) => ({ draft: changes[0]?.after ?? "", reason: mask(reason) })),
    };
    const wording = await draftWithModel(model, brief, (text) =>
      rejectionOf(changesFor(text), rejections) ? "a reviewer has rejected that very text" : objection(text, facts),
    );
    if ("problem" in wording) return wording;
    return {
      changes: changesFor(wording.text),
      reasoning: mask(wording.reasoning),
      confidence: wording.confidence,
      model: model.label,
    };
  }

  #describeTable({ table: name, column }: Gap): string {
    const table = findNamed(this.#setup.catalog.tables, name);
    const tables = table
      ? [{ ...table, columns: table.columns.filter((item, i) => i < COLUMNS_SHOWN || item.name === column) }]
      : [];
    return renderCatalog({ tables, terms: [], documents: [] }, QUOTING[this.#setup.dialect]);
  }
}

/** The rejection of the same additions, if there is one. Punctuation and the text around them make no difference. */
function rejectionOf(changes: readonly Change[], rejections: readonly Rejection[]): Rejection | undefined {
  const gist = ([main]: readonly Change[]): string => words((main && additionOf(main)) ?? "").join(" ");
  return rejections.find((rejection) => gist(rejection.changes) === gist(changes));
}
