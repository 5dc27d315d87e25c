import type { Catalog } from "../../catalog/catalog.js";
import { type Claim, kindOf } from "../../claims/claim.js";
import { MAX_CODES } from "../../claims/kinds/values.js";
import { listedValues } from "../../claims/listed-values.js";
import { has, hasName, hasValue, numbersIn } from "../../claims/text.js";
import { OutageError } from "../../core/errors.js";
import { findNamed, findTable, targetName } from "../../core/names.js";
import { type Dialect, typeFamily } from "../../core/schema.js";
import type { GapTarget } from "../../core/subject.js";
import { words } from "../../core/words.js";
import { MASK } from "../../privacy/contents.js";
import type { Privacy } from "../../privacy/privacy.js";
import type { TypedNames } from "../../privacy/typed-names.js";
import { unsafeText } from "../../privacy/unsafe-text.js";
import type { MemoryEntry } from "../../proposals/memory.js";
import type { Probes } from "../../referee/evidence/probes.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import { showLiteral } from "../../sql/quoting.js";
import type { Question } from "../../suites/question.js";
import { scaleExamples, withoutExamples } from "./examples.js";
import { unknownName } from "./names.js";
import { takeApart } from "./text.js";
import { claimedValues, type Said } from "./values.js";

const MAX_LENGTH = 3000;
/** A question this short, such as "Net revenue?", is no more than the name of what is being described. */
const MIN_QUESTION_WORDS = 4;

/** A question that is open to healing, with the numbers in its expected result. */
export interface Asked extends Question {
  readonly answers: readonly number[];
}

export interface GuardSetup {
  readonly catalog: Catalog;
  readonly privacy: Privacy;
  readonly names: TypedNames;
  /** Takes the personal values out of entries of the memory. */
  readonly lessons: (entries: readonly MemoryEntry[]) => Promise<MemoryEntry[]>;
  readonly dialect: Dialect;
  /** All of the run's questions that are open to healing. */
  readonly questions: readonly Asked[];
  /** Only a person's text is checked against these, so that they shape no draft. */
  readonly heldOut: readonly Question[];
  /** Opens the warehouse, which most drafts do not need. */
  readonly probes: () => Promise<Probes>;
  /** Takes out the secrets of this installation. */
  readonly redact: (text: string) => string;
}

export interface Guarded {
  readonly target: GapTarget;
  readonly current: string;
  readonly questions: readonly Asked[];
  /** The plain sentence of the claim that the text words. Its names, values and numbers come from the evidence. */
  readonly fact?: string;
  readonly byPerson?: boolean;
}

/** The checks, in code, that every text passes before it can be proposed, whoever wrote it. */
export class Guards {
  readonly #setup: GuardSetup;

  constructor(setup: GuardSetup) {
    this.#setup = setup;
  }

  /** Takes personal values out of text that is about these questions. */
  mask(text: string, questions: readonly Question[]): string {
    return this.#setup.privacy.maskText(
      text,
      questions.flatMap(({ sql }) => sql),
    );
  }

  /** The entries as a model may be shown them. */
  lessons(entries: readonly MemoryEntry[]): Promise<MemoryEntry[]> {
    return this.#setup.lessons(entries);
  }

  /** The evidence may have been gathered before its column became personal. */
  evidence({ table, column }: GapTarget, lines: readonly string[]): readonly string[] {
    return column !== null && this.#setup.privacy.standing(table, column) === "personal" ? [] : lines;
  }

  /** False only where the claim's own check runs, and finds nothing. A warehouse that is down says nothing against it. */
  bearsOut(claim: Claim): Promise<boolean> {
    return this.#holds(kindOf(claim).check?.(claim, DIALECTS[this.#setup.dialect].quote));
  }

  /** Whether the figures that a claim records fit the data of another warehouse. */
  async fitsFigures(claim: Claim): Promise<boolean> {
    for (const sql of kindOf(claim).recheck?.(claim, DIALECTS[this.#setup.dialect].quote) ?? [])
      if (!(await this.#holds(sql))) return false;
    return true;
  }

  async #holds(sql: string | undefined): Promise<boolean> {
    try {
      return sql === undefined || (await (await this.#setup.probes()).counts(sql))?.[0] !== 0;
    } catch (error) {
      if (error instanceof OutageError) return true;
      throw error;
    }
  }

  /** Why this text may not go into the catalog, in words for a model and for a person. Undefined if it may. */
  async objection(text: string, about: Guarded): Promise<string | undefined> {
    const { catalog, dialect, privacy, redact } = this.#setup;
    const questions = [...this.#setup.questions, ...(about.byPerson ? this.#setup.heldOut : [])];
    if (text.trim() === "") return "it is empty";
    if (text.length > MAX_LENGTH) return `it is longer than ${MAX_LENGTH} characters`;
    if (this.mask(text, about.questions) !== text || text.includes(MASK))
      return "it holds a personal value, such as an email address or a phone number";
    const unsafe = unsafeText(text, redact);
    if (unsafe) return unsafe;
    // Only a person can bring a name in: any other text words a fact from the evidence.
    const holder = (about.byPerson || about.fact === undefined) && (await this.#setup.names.holderOf(text));
    if (holder) return `it holds a person's name or another personal value, which is in ${holder}`;
    const flat = ` ${words(text).join(" ")} `;
    const repeats = (other: string): boolean =>
      words(other).length >= MIN_QUESTION_WORDS && flat.includes(` ${words(other).join(" ")} `);
    if (questions.some(({ question }) => repeats(question)))
      return "it repeats a question, where it should state a fact about the data";
    if (questions.some(({ sql }) => sql.some(repeats)))
      return "it holds a whole query, where it should state a fact about the data";

    const parts = takeApart(text, dialect);
    const unknown = unknownName(parts, catalog, about.target, `${about.current} ${about.fact ?? ""}`, about.byPerson);
    if (unknown) return unknown;
    const examples = about.byPerson ? scaleExamples(text) : [];
    const written = listedValues(about.current);
    const claims = claimedValues(parts, catalog, about.target);
    for (const claim of claims.filter(({ value }) => !has(written, value))) {
      // A flag's 0 or 1 is nobody's personal value.
      if (claim.ifCoded && claim.value.value.length === 1 && privacy.withholds(claim.table, claim.column)) continue;
      const isWithheld = privacy.withholds(claim.table, claim.column);
      if (!isWithheld && (hasValue(about.fact ?? "", claim.value) || (await this.#isStored(claim)))) continue;
      if (!isWithheld && claim.value.type === "number" && examples.includes(claim.value.value)) continue;
      if (claim.inProse && (await this.#isNearby(claim, text))) continue;
      return isWithheld
        ? `it gives a value of ${targetName(claim)}, whose values are personal or withheld`
        : `it lists ${showLiteral(claim.value)}, which is not a value of ${targetName(claim)}${about.byPerson ? adviceOn(claim, text) : ""}`;
    }
    const computed = computedNumber(
      about.byPerson ? withoutExamples(text) : text,
      about,
      claims,
      this.#setup.questions,
    );
    return computed && `it holds ${computed}, which is the answer to a question and no fact about the data`;
  }

  async #isStored({ value, ifCoded, ...ref }: Said): Promise<boolean> {
    const probes = await this.#setup.probes();
    const stored = await probes.values(ref);
    if (ifCoded && (!stored || stored.distinct > MAX_CODES)) return true;
    if (stored && (has(stored.stored, value) || stored.stored.length === stored.distinct))
      return has(stored.stored, value);
    return (await probes.finds(ref, value)) === true;
  }

  /**
   * Whether a quoted word is a value inside the column's documents, or one of another column of its table. A text on
   * documents lists no values of its own column. Any other must name that column, or quote it in passing.
   */
  async #isNearby({ value, inProse, ...ref }: Said, text: string): Promise<boolean> {
    if (value.type !== "text") return false;
    const probes = await this.#setup.probes();
    const documents = (await probes.documents(ref)) ?? [];
    if (documents.some((document) => document.includes(JSON.stringify(value.value)))) return true;
    const columns = findTable(this.#setup.catalog.tables, ref.table)?.columns ?? [];
    const isOpen =
      inProse === "aside" || documents.length > 0 || typeFamily(findNamed(columns, ref.column)?.type ?? "") === "other";
    const others = columns.flatMap(({ name, type }) =>
      name !== ref.column && typeFamily(type) === "text" && (isOpen || hasName(text, name)) ? name : [],
    );
    for (const column of await probes.holding(ref.table, others, value.value))
      if (await probes.finds({ table: ref.table, column }, value)) return true;
    return false;
  }
}

/** What a person can do about a value that the column lacks. */
function adviceOn({ value, inProse }: Said, text: string): string {
  return inProse && value.type === "text" && text.includes(showLiteral(value))
    ? `. Single quotes mark a value that is stored in the data. If these are just your words, write "${value.value}" in double quotes instead. Otherwise check the spelling`
    : ". Correct it, or leave it out";
}

/** A number of an expected result, in full or rounded, unless it is also a value, or a constant of a formula or filter. */
function computedNumber(
  text: string,
  about: Guarded,
  claims: readonly Said[],
  all: readonly Asked[],
): string | undefined {
  const { questions, current, fact = "" } = about;
  const constants = [current, fact, ...questions.flatMap(({ sql }) => sql), ...claims.map(({ value }) => value.value)];
  const allowed = new Set(constants.flatMap(numbersIn).map(Number));
  // Among all of a suite's answers, any small number turns up by chance.
  const others = all
    .flatMap(({ answers }) => (answers.length === 1 ? answers : []))
    .filter((answer) => String(answer).replace(/^[-0.]+|\.|0+$/g, "").length > 1 && Math.abs(answer) > 100);
  const answers = [...questions.flatMap((question) => question.answers), ...others].map(Math.abs);
  return numbersIn(text).find((number) => {
    const places = number.split(".")[1]?.length ?? 0;
    // 2 is no rounding of 2.04 that gives anything away.
    const rounds = number.replace(/^[0.]+|\./g, "").length > 2;
    const gives = (answer: number): boolean =>
      Number(rounds ? answer.toFixed(Math.min(places, 20)) : answer) === Number(number);
    return !allowed.has(Number(number)) && answers.some(gives);
  });
}
