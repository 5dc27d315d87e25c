import type { Catalog } from "../catalog/catalog.js";
import { unique } from "../core/collections.js";
import { OutageError } from "../core/errors.js";
import { targetName } from "../core/names.js";
import { list } from "../core/prose.js";
import { typeFamily } from "../core/schema.js";
import { showValue } from "../core/values.js";
import { isFunctionWord, MONTHS, words } from "../core/words.js";
import { DIALECTS } from "../sql/dialects/index.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { MASK } from "./contents.js";
import { isCapitalised, type Phrase, phrasesOf } from "./phrases.js";
import type { Privacy } from "./privacy.js";

const MAX_LOOKUPS = 40;
/** More than the longest description has. */
const MAX_PHRASES = 6000;
const NAME = /(?:name|\bnme?)\b/;
const FIRST = /\b(?:first|frst|given|fore|f) ?(?:name|nme?)\b/;
const LAST = /\b(?:last|lst|family|sur|l) ?(?:name|nme?)\b/;
/** What may stand between a first name and the last, and between a last name and the first. */
const [FORWARDS, BACKWARDS] = [/^\s+(?:\p{Lu}\.?\s+)?$/u, /^,?\s+$/];

/** One personal column, or a first and a last name. */
interface Lookup {
  readonly table: string;
  readonly columns: readonly string[];
  readonly holdsNames: boolean;
}

type Span = Pick<Phrase, "start" | "end">;

interface Found extends Span {
  readonly where: string;
}

interface Search {
  readonly found: readonly Found[];
  readonly isSure: boolean;
}

/**
 * Finds people's names in free text, by looking its words up in the personal columns. It wants a first and a last name
 * of one row, or a whole value of two words or more, since many a surname is an ordinary word. No value is read.
 */
export class TypedNames {
  readonly #catalog: Catalog;
  readonly #privacy: Privacy;
  readonly #warehouse: () => Promise<Warehouse>;
  readonly #seconds: number;
  readonly #found = new Map<string, Promise<Search>>();
  #lookups: readonly Lookup[] | undefined;
  #everyday: ReadonlySet<string> | undefined;

  constructor(catalog: Catalog, privacy: Privacy, warehouse: () => Promise<Warehouse>, seconds: number) {
    this.#catalog = catalog;
    this.#privacy = privacy;
    this.#warehouse = warehouse;
    this.#seconds = seconds;
  }

  /**
   * The columns that have a name which the text gives with its capitals: among many people, one is called Mark Price.
   * An outage is thrown only if something in it looks like a name.
   */
  async holderOf(text: string): Promise<string | undefined> {
    try {
      return (await this.#search(text, false)).found[0]?.where;
    } catch (error) {
      if (error instanceof OutageError && this.#lookalikes(text).length === 0) return undefined;
      throw error;
    }
  }

  /** Where some column could not be asked, all that looks like a name is masked too. */
  async mask(text: string): Promise<string> {
    return maskSpans(text, await this.#spans(text, true));
  }

  /** The same for a text that may repeat a row, and so has a name with its capitals. What `given` has too is kept. */
  async maskNew(text: string, given: string): Promise<string> {
    const known = given.toLowerCase();
    const isNew = ({ start, end }: Span): boolean => !known.includes(text.slice(start, end).toLowerCase());
    const mayHold = phrasesOf(text).some((one) => one.size > 1 && isCapitalised(one.text) && isNew(one));
    return mayHold ? maskSpans(text, (await this.#spans(text, false)).filter(isNew)) : text;
  }

  async #spans(text: string, inAnyCase: boolean): Promise<Span[]> {
    const { found, isSure } = await this.#searchIfUp(text, inAnyCase);
    return [...found, ...(isSure ? [] : this.#lookalikes(text))];
  }

  /** Those that the data bears out, as they were typed. */
  async namesIn(text: string): Promise<string[]> {
    return (await this.#searchIfUp(text, true)).found.map(({ start, end }) => text.slice(start, end));
  }

  #searchIfUp(text: string, inAnyCase: boolean): Promise<Search> {
    return this.#search(text, inAnyCase).catch((error: unknown) => {
      if (error instanceof OutageError) return { found: [], isSure: false };
      throw error;
    });
  }

  #lookalikes(text: string): Phrase[] {
    return capitalisedPairs(text).filter(({ text: own }) => this.#mayBeName(own, false) && !this.#isOwner(own));
  }

  /** With capitals, one word that is no everyday word will do, as in "Tom May". In lower case, neither end may be one. */
  #mayBeName(phrase: string, inAnyCase: boolean): boolean {
    const hasCapitals = isCapitalised(phrase);
    if (!hasCapitals && !inAnyCase) return false;
    this.#everyday ??= everydayWords(this.#catalog);
    const isRare = (word = ""): boolean => !isFunctionWord(word) && !this.#everyday?.has(word);
    const all = words(phrase);
    return hasCapitals ? all.some(isRare) : isRare(all[0]) && isRare(all.at(-1));
  }

  /** The catalog names its owners already, though they may be in a table of staff. */
  #isOwner(name: string): boolean {
    const plain = (text: string): string => words(text).sort().join(" ");
    return this.#catalog.tables.some(({ owners }) => owners.some((owner) => plain(owner) === plain(name)));
  }

  #search(text: string, inAnyCase: boolean): Promise<Search> {
    const key = `${inAnyCase} ${text}`;
    const search = this.#found.get(key) ?? this.#searchAll(text, inAnyCase);
    this.#found.set(key, search);
    return search;
  }

  async #searchAll(text: string, inAnyCase: boolean): Promise<Search> {
    const phrases = phrasesOf(text).slice(0, MAX_PHRASES);
    const likely = (anyCase: boolean): Phrase[] =>
      phrases.filter(({ size, text: own }) => size > 1 && this.#mayBeName(own, anyCase));
    const [capitalised, names] = [likely(false), likely(inAnyCase)];
    let isSure = phrases.length < MAX_PHRASES;
    if (names.length === 0) return { found: [], isSure };
    const parts = phrases.filter((part) => names.some(({ start, end }) => part.start < end && start < part.end));
    this.#lookups ??= lookupsIn(this.#catalog, this.#privacy);
    const until = Date.now() + this.#seconds * 1000;
    const found: Found[] = [];
    isSure &&= this.#lookups.length <= MAX_LOOKUPS;
    for (const lookup of this.#lookups.slice(0, MAX_LOOKUPS)) {
      // Another personal column may hold everyday words, such as "in progress".
      const wanted = lookup.columns.length > 1 ? parts : lookup.holdsNames ? names : capitalised;
      const own = Date.now() < until ? await this.#look(lookup, text, wanted) : undefined;
      if (own) found.push(...own);
      else isSure = false;
    }
    const isName = (own: string): boolean => this.#mayBeName(own, inAnyCase) && !this.#isOwner(own);
    return { found: found.filter(({ start, end }) => isName(text.slice(start, end))), isSure };
  }

  /** Undefined if the query failed. Its rows say only which phrases some row has, and how many do. */
  async #look({ table, columns }: Lookup, text: string, phrases: Phrase[]): Promise<Found[] | undefined> {
    if (phrases.length === 0) return [];
    const warehouse = await this.#warehouse();
    const { quote } = DIALECTS[warehouse.dialect];
    const typed = unique(phrases.map((phrase) => phrase.text));
    // Engines differ in which letters they lower, so the engine lowers both sides.
    const wanted = typed.map((value) => `LOWER(${quote.literal({ type: "text", value })})`);
    const stored = columns.map((column) => `LOWER(TRIM(${quote.column(table, column)}))`);
    const which = stored.map((own) => `CASE ${own} ${wanted.map((one, i) => `WHEN ${one} THEN ${i}`).join(" ")} END`);
    const tests = stored.map((own) => `${own} IN (${wanted.join(", ")})`);
    const result = await warehouse.query(
      `SELECT ${which.join(", ")}, COUNT(*) FROM ${quote.table(table)} WHERE ${tests.join(" AND ")} GROUP BY ${columns.map((_, i) => i + 1).join(", ")}`,
      { seconds: this.#seconds },
    );
    if (!result.ok) return undefined;
    const where = list(columns.map((column) => targetName({ table, column })));
    return result.rows.flatMap((row) => {
      const [first = [], last] = columns.map((_, i) => {
        const hit = typed[Number(showValue(row[i] ?? null))]?.toLowerCase();
        return phrases.filter((phrase) => phrase.text.toLowerCase() === hit);
      });
      const spans = last
        ? [...sideBySide(text, first, FORWARDS, last), ...sideBySide(text, last, BACKWARDS, first)]
        : first;
      return spans.map(({ start, end }) => ({ start, end, where }));
    });
  }
}

/** For when the catalog cannot be read, so that nothing tells where to look. */
export function maskLookalikes(text: string): string {
  return maskSpans(text, capitalisedPairs(text));
}

function capitalisedPairs(text: string): Phrase[] {
  return phrasesOf(text).filter(
    ({ size, text: own }) => size === 2 && isCapitalised(own) && !isFunctionWord(words(own)[0] ?? ""),
  );
}

function maskSpans(text: string, spans: readonly Span[]): string {
  let [safe, done] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start >= done) safe += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return safe + text.slice(done);
}

function sideBySide(text: string, left: readonly Phrase[], between: RegExp, right: readonly Phrase[]): Span[] {
  return left.flatMap(({ start, end: from }) =>
    right.filter((next) => between.test(text.slice(from, next.start))).map(({ end }) => ({ start, end })),
  );
}

/** The months, the words of the catalog's names, and those that its texts have in lower case. */
function everydayWords({ tables, terms }: Catalog): Set<string> {
  const described = tables.flatMap((table) => [table, ...table.columns]);
  const texts = [...described.map(({ description }) => description), ...terms.map(({ definition }) => definition)];
  return new Set([
    ...MONTHS,
    ...[...described, ...terms].flatMap(({ name }) => words(name)),
    ...texts.flatMap((text) => text.match(/(?<![\p{L}\p{M}])\p{Ll}+/gu) ?? []),
  ]);
}

/** Those that are likeliest to hold names come first, and a table before a view, which mostly repeats one. */
function lookupsIn({ tables }: Catalog, privacy: Privacy): Lookup[] {
  const inOrder = tables.toSorted((a, b) => Number(a.kind === "view") - Number(b.kind === "view"));
  const all = inOrder.flatMap(({ name: table, columns }) => {
    const personal = columns.flatMap(({ name, type }) =>
      typeFamily(type) === "text" && privacy.standing(table, name) === "personal" ? name : [],
    );
    const called = (pattern: RegExp): string[] => personal.filter((name) => pattern.test(words(name).join(" ")));
    const [firsts, lasts] = [called(FIRST), called(LAST)];
    const pairs = firsts.flatMap((first) => lasts.map((last) => [first, last]));
    return [...pairs, ...personal.map((name) => [name])].map((own) => ({
      table,
      columns: own,
      holdsNames: own.every((name) => called(NAME).includes(name)),
    }));
  });
  return all.sort((a, b) => Number(b.holdsNames) - Number(a.holdsNames));
}
