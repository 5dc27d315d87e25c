import { tablePath } from "../core/names.js";
import { typeFamily } from "../core/schema.js";
import { indexOfRun, words } from "../core/words.js";
import { BUILT_IN, type PrivacySettings } from "./lists.js";

const setOf = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/).flatMap(plainWords));

/** Endings that people run on to a name, as in `phonenumber`. */
const RUN_ON = ["", "number", "address", "hash"];
/** A word may also be run on in front, as in `homephone`. These only look so. */
const LOOKALIKE =
  /^(?:(?:head|ear|smart|micro|mega|saxo|xylo|gramo|speaker|i)phone|(?:auto|snow)mobile|voicemail|(?:has|is)(?:phone|email))$/;
/** With one of these, a column counts or sorts personal values and holds none: `email_count`, `has_phone`. */
const ABOUT_BEFORE = setOf("is has");
const ABOUT_AFTER = setOf("count cnt share rate ratio pct percent type kind status flag verified");
const NAME = setOf("name nm nme");
const NAME_PARTS = setOf("first last given middle family frst lst");
const NAME_KINDS = setOf("display legal preferred real full of the");
/** A text column that is called after a person holds a name, unless the word as often means a program or a kind. */
const NOT_ALONE = setOf("agent client lead child");
const ROLES = setOf("manager owner rep author doctor physician assignee approver holder contact");
const DONE_BY = setOf("created updated modified approved assigned reviewed signed submitted requested entered handled");
/** Words at the end of a table's name that leave it a table of the same things. */
const TABLE_ENDINGS = setOf(`dim tbl table master mst data list info detail history hist snapshot current raw stg
  profile account record archive backup old new export clean base view vw`);
/** Only a table of people has such a column. */
const OF_PEOPLE = setOf("birth birthdate birthday dob born gender sex age salary hire hired ssn password surname");
/** Whatever can be written to or rung up is taken for a person, unless it is one of these. */
const CONTACTS = ["email", "phone", "tel", "telefon", "telefono", "mobile"];
const ORGANISATIONS =
  setOf(`account agency airline airport bank branch branches brand business campus carrier center centre
  clinic club college company companies agencies dealer department depot distributor facility facilities factory factories
  firm hospital hotel location manufacturer merchant office org organisation organization outlet partner pharmacy pharmacies
  plant property properties publisher restaurant retailer school shipper shops site station store supplier team tenant
  university universities vendor venue warehouse`);

/** What names and labels say about whether something is personal. */
export class PersonalNames {
  readonly #columns: readonly string[][];
  readonly #ownColumns: readonly string[][];
  readonly #tags: readonly string[][];
  readonly #people: ReadonlySet<string>;
  /** A tag that marks data as personal. Undefined if the user took them all off. */
  readonly tag: string | undefined;

  constructor(settings: PrivacySettings) {
    const off = new Set(settings.except.map((entry) => plainWords(entry).join("")));
    const list = (name: keyof typeof BUILT_IN): string[] =>
      [...BUILT_IN[name], ...settings[name]].filter((entry) => !off.has(plainWords(entry).join("")));
    this.#columns = list("columns").map(plainWords);
    this.#ownColumns = settings.columns.map(plainWords).filter((entry) => !off.has(entry.join("")));
    this.#tags = list("tags").map(plainWords);
    this.#people = new Set(list("people").map((entry) => plainWords(entry).join("")));
    [this.tag] = list("tags");
  }

  /** Whether any of these tags or terms marks data as personal. */
  marks(labels: readonly string[]): boolean {
    const affirmed = labels.map(plainWords).filter(([first]) => first !== "non" && first !== "no" && first !== "not");
    return affirmed.some((label) => this.#tags.some((entry) => indexOfRun(label, entry) >= 0));
  }

  /** Whether a column or a field of this name is personal. `ofPeople`: it belongs to a row about a person. */
  isPersonal(name: string, type = "", ofPeople = false): boolean {
    const parts = plainWords(name);
    const family = typeFamily(type);
    const about = family === "boolean" || ABOUT_BEFORE.has(parts[0] ?? "") || ABOUT_AFTER.has(parts.at(-1) ?? "");
    // What a user lists may be just such a column, as `marital_status` is.
    if ((about ? this.#ownColumns : this.#columns).some((entry) => isListed(parts, entry))) return true;
    if (about || family === "number" || family === "time") return false;
    return this.#isPersonsName(parts, ofPeople) || (family === "text" && this.#isPerson(parts));
  }

  /** Whether each row of a table, or each value of a column or field with this name, is about one person. */
  isOfPeople(name: string, columns: readonly { readonly name: string }[] = []): boolean {
    const parts = plainWords(tablePath(name).at(-1) ?? "");
    const head = parts.findLast((word) => word.length > 2 && !TABLE_ENDINGS.has(word)) ?? "";
    if (this.#people.has(head) || parts.at(-1) === "profile") return true;
    const names = columns.map((column) => plainWords(column.name));
    if (names.flat().some((word) => OF_PEOPLE.has(word))) return true;
    const hasContact = names.some((own) => CONTACTS.some((contact) => isListed(own, [contact])));
    return hasContact && !ORGANISATIONS.has(head || (parts.at(-1) ?? ""));
  }

  /** Such as `manager` or `approved_by`. */
  #isPerson(parts: readonly string[]): boolean {
    const [last = "", before = ""] = parts.toReversed();
    if (last === "by" || last === "to") return DONE_BY.has(before);
    return this.#people.has(last) && (parts.length === 1 ? !NOT_ALONE.has(last) : ROLES.has(last));
  }

  #isPersonsName(given: readonly string[], ofPeople: boolean): boolean {
    const parts = given.flatMap((word) => /^(.+)(name)$/.exec(word)?.slice(1) ?? word);
    if (!parts.some((word) => NAME.has(word))) return false;
    // A letter or two is a table's prefix, as in `c_name`.
    const whose = parts.filter((word) => !NAME.has(word) && !NAME_KINDS.has(word) && word.length > 2).at(-1);
    return whose === undefined ? ofPeople : this.#people.has(whose) || NAME_PARTS.has(whose);
  }
}

function isListed(parts: readonly string[], entry: readonly string[]): boolean {
  const joined = entry.join("");
  // A short entry ends too many other words, as `tel` does `hotel`, and `lname` does `modelname`.
  const mayEnd = joined.length > 5 || joined === "phone" || joined === "email";
  const isRunOn = (part: string): boolean =>
    RUN_ON.some((end) => (mayEnd ? part.endsWith(joined + end) && !LOOKALIKE.test(part) : part === joined + end));
  const spelt = parts.map((part) => part.replace(/(?:no|nr|nbr|num)$/, "number"));
  return [parts, spelt].some((own) => indexOfRun(own, entry) >= 0 || own.some(isRunOn));
}

/** Without plurals or numbering, so that `emails`, `addresses` and `phone2` match. */
function plainWords(text: string): string[] {
  return words(text).map((word) => word.replace(/(?<=\p{L})\d+$/u, "").replace(/(?<=ss)es$|(?<=[^s])s$/, ""));
}
