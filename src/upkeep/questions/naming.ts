import type { Table } from "../../catalog/catalog.js";
import { isPlaceholder } from "../../catalog/placeholder.js";
import { words } from "../../core/words.js";
import { bareName } from "../../sql/atoms/term.js";

// What a business person calls a table's rows and its columns, as far as the catalog shows it.

const SHORT: Readonly<Record<string, string>> = {
  ...{ amt: "amount", qty: "quantity", pct: "percentage", num: "number", cnt: "count", dept: "department" },
  ...{ cd: "", code: "", id: "", c: "", usd: "", eur: "", gbp: "", txn: "transaction", acct: "account" },
};
const LAYER = /^(?:\w+?__|(?:dim|fct|fact|stg|int|raw|src|snap|seed|rpt|tbl|mart|vw?)_)/i;
const OF_A_TABLE = / (?:master|dimension|table|model|headers?|file|list|register|records?|data|lookup)$/i;
const NO_NOUN =
  /^(?:when|where|how|who|what|which|whether|if|one|each|all|every|has|holds|contains|stored?|use|by|for|in|null|true|always|never|possible|this|these|it|see|do|only|json|values?$)\b/i;
const VERB = /\b(?:is|are|was|were|has|have|means?|keeps?|holds?|joins?|refers)\b/i;

const OPENS = /^(?:[^aeiouy]?|[bcfgps]l|[bcdfgptw]r|[cpstw]hr?|s[ckmnpqtw][hlr]?|tw|kn|ps)[aeiouy]/;
const CLOSES =
  /[aeiouy](?:([^aeiouy])\1?|c[kt]|ft|ght?|gn|l[dfkmpt]h?|m[bp]t?|n[cdgkt]h?|[dp]th?|r[bcdfgklmnpt]h?|s[hkmpt]|t?ch|[pt]h|w[dlnt]h?|xt)?s?$/;
const SMALL = /^(?:of|in|on|at|to|age|day|fee|job|tax|van|car|pay|bed|use|log|net)s?$/;

/** Tells a word from an abbreviation, by whether an English word could begin and end so. */
function isWord(word: string): boolean {
  if (!/^\p{L}+$/u.test(word)) return false;
  return /\P{ASCII}/u.test(word) || SMALL.test(word) || (word.length > 3 && OPENS.test(word) && CLOSES.test(word));
}

export function spelt(name: string): string | undefined {
  const all = words(name).flatMap((word) => (Object.hasOwn(SHORT, word) ? SHORT[word] || [] : word));
  return all.length > 0 && all.every(isWord) ? all.join(" ") : undefined;
}

/** Lower case, but for an abbreviation or a name that has more capitals. */
export function inSentence(text: string): string {
  return text.replace(/(?<![\p{L}'])\p{Lu}(?=\p{Ll}+(?!\p{L}))/gu, (letter) => letter.toLowerCase());
}

/** The few words that a description opens with, where they name a thing. */
function opening(description: string): string | undefined {
  const [first = ""] = description.trim().split(/\.(?!\w)|[,;:(\n]| (?:from|in) (?=the\b)/);
  const phrase = first.trim().replace(/^(?:the|an?|our) /i, "");
  const isNoun = /^\p{L}[\p{L} '-]*$/u.test(phrase) && !NO_NOUN.test(phrase) && !VERB.test(phrase);
  return isNoun && !isPlaceholder(phrase) && phrase.split(" ").length <= 4
    ? phrase.replace(/^\S+/, inSentence)
    : undefined;
}

export function isPlural(phrase: string): boolean {
  const [head = ""] = phrase.split(/ (?:of|on|in|for|by|to|at|\p{L}+ed|made|sold|paid|sent|taken)\b/u);
  return /(?:[^siu]s|people|staff|children)$/i.test(head);
}

export function plural(noun: string): string {
  if (isPlural(noun)) return noun;
  return /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : `${noun}${/(?:[sxz]|[cs]h)$/.test(noun) ? "es" : "s"}`;
}

/** "purchase orders". `others` show which first letters are only a prefix, as in `erp_order`. */
export function thingsOf({ name, description }: Table, others: readonly Table[]): string | undefined {
  const said = opening(description.replace(/^\w+ (?:model|table) (?:for|of) /i, ""));
  if (said && OF_A_TABLE.test(said) && said.split(" ").length <= 3) return plural(said.replace(OF_A_TABLE, ""));
  if (said && isPlural(said)) return said.replace(/ of the \w+$/, "");
  const bare = bareName(name).replace(LAYER, "");
  const [prefix] = /^[a-z]{1,4}_/i.exec(bare) ?? [];
  const isShared = prefix && others.filter((other) => bareName(other.name).startsWith(prefix)).length > 1;
  const own = spelt(bare) ?? (isShared ? spelt(bare.slice(prefix.length)) : undefined);
  return own && plural(own);
}

/** "delivery charge". */
export function labelOf({ name, description }: Table["columns"][number]): string | undefined {
  return opening(description)?.replace(/ of the \w+$| code$/, "") ?? spelt(name);
}

/** Completes "How many orders … in May": "were placed", where the column's name says so. */
export function eventOf(column: string): string | undefined {
  const [, verb] = /^(\p{L}{3,}ed|paid|sent|sold) (?:at|on|dt|date|ts|time)$/u.exec(words(column).join(" ")) ?? [];
  return verb && `were ${verb}`;
}
