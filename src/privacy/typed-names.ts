import type { Catalog } from "../catalog/catalog.js";
import { unique } from "../core/collections.js";
import { OutageError } from "../core/errors.js";
import { targetName } from "../core/names.js";
import { list } from "../core/prose.js";
import { typeFamily } from "../core/schema.js";
import { showValue } from "../core/values.js";
import { isFunctionWord, words } from "../core/words.js";
import { DIALECTS } from "../sql/dialects/index.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { MASK } from "./contents.js";
import { type Phrase, phrasesOf } from "./phrases.js";
import type { Privacy } from "./privacy.js";

const MAX_LOOKUPS = 40;
/** More than the longest description has. */
const MAX_PHRASES = 6000;
const NAME = /(?:name|\bnme?)\b/;
const FIRST = /\b(?:first|frst|given|fore|f) ?(?:name|nme?)\b/;
const LAST = /\b(?:last|lst|family|sur|l) ?(?:name|nme?)\b/;
/** What may stand between a first and a last name, in either order. */
const BETWEEN = /^(?:,? +|\s+\p{Lu}\.? +|\n)$/u;

/** One personal column, or a first and a last name. */
interface Lookup {
  readonly table: string;
  readonly columns: readonly string[];
  readonly holdsNames: boolean;
}

interface Found extends Pick<Phrase, "start" | "end"> {
  readonly where: string;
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
  readonly #found = new Map<string, Promise<{ found: Found[]; isSure: boolean }>>();
  #lookups: readonly Lookup[] | undefined;

  constructor(catalog: Catalog, privacy: Privacy, warehouse: () => Promise<Warehouse>, seconds: number) {
    this.#catalog = catalog;
    this.#privacy = privacy;
    this.#warehouse = warehouse;
    this.#seconds = seconds;
  }

  /** The columns that have a name which the text gives. An outage is thrown only if something in it looks like one. */
  async holderOf(text: string): Promise<string | undefined> {
    try {
      return (await this.#search(text)).found[0]?.where;
    } catch (error) {
      if (error instanceof OutageError && this.#lookalikes(text).length === 0) return undefined;
      throw error;
    }
  }

  /** Where some column could not be asked, all that looks like a name is masked too. */
  async mask(text: string): Promise<string> {
    const { found, isSure } = await this.#search(text).catch((error: unknown) => {
      if (error instanceof OutageError) return { found: [], isSure: false };
      throw error;
    });
    let [safe, done] = ["", 0];
    for (const { start, end } of [...found, ...(isSure ? [] : this.#lookalikes(text))].sort(
      (a, b) => a.start - b.start,
    )) {
      if (start >= done) safe += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return safe + text.slice(done);
  }

  #lookalikes(text: string): Phrase[] {
    const isLike = ({ size, isCapitalised, text: own }: Phrase): boolean =>
      size === 2 && isCapitalised && !isFunctionWord(words(own)[0] ?? "") && !this.#isOwner(own);
    return phrasesOf(text).filter(isLike);
  }

  /** The catalog names its owners already, though they may be in a table of staff. */
  #isOwner(name: string): boolean {
    const plain = (text: string): string => words(text).sort().join(" ");
    return this.#catalog.tables.some(({ owners }) => owners.some((owner) => plain(owner) === plain(name)));
  }

  #search(text: string): Promise<{ found: Found[]; isSure: boolean }> {
    const search = this.#found.get(text) ?? this.#searchAll(text);
    this.#found.set(text, search);
    return search;
  }

  async #searchAll(text: string): Promise<{ found: Found[]; isSure: boolean }> {
    this.#lookups ??= lookupsIn(this.#catalog, this.#privacy);
    const [phrases, until] = [phrasesOf(text), Date.now() + this.#seconds * 1000];
    const found: Found[] = [];
    let isSure = phrases.length <= MAX_PHRASES && this.#lookups.length <= MAX_LOOKUPS;
    for (const lookup of this.#lookups.slice(0, MAX_LOOKUPS)) {
      const own = Date.now() < until ? await this.#look(lookup, text, phrases.slice(0, MAX_PHRASES)) : undefined;
      if (own) found.push(...own);
      else isSure = false;
    }
    return { found: found.filter(({ start, end }) => !this.#isOwner(text.slice(start, end))), isSure };
  }

  /** Undefined if the query failed. Its rows say only which phrases some row has, and how many do. */
  async #look({ table, columns, holdsNames }: Lookup, text: string, all: Phrase[]): Promise<Found[] | undefined> {
    // Another personal column may hold everyday words, such as "in progress".
    const phrases = all.filter(({ size, isCapitalised }) => size * columns.length > 1 && (holdsNames || isCapitalised));
    if (phrases.length < columns.length) return [];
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
      const spans = last ? [...sideBySide(text, first, last), ...sideBySide(text, last, first)] : first;
      return spans.map(({ start, end }) => ({ start, end, where }));
    });
  }
}

function sideBySide(text: string, left: readonly Phrase[], right: readonly Phrase[]): Omit<Found, "where">[] {
  return left.flatMap(({ start, end: from }) =>
    right.filter((next) => BETWEEN.test(text.slice(from, next.start))).map(({ end }) => ({ start, end })),
  );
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
