import { stemmer } from "stemmer";

/** Words that shape a question and say nothing about the data. */
const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a about across after all also altogether among an and any are as at average be been before being belong belongs
  between biggest both bottom but by calculate came can come count currently did different distinct do does down during
  each earliest ever every except excluding fewer fewest find first for from get give got greater greatest had has have
  highest how i identify if in into is it its largest last latest least less list longest lowest made make many max
  maximum me mean min minimum more most much my name named no non not now number of on only or other our out over
  overall per please provide return s shortest show since smallest so some sum tell than that the their them there
  these they this those to top total under unique up us was we were what when where which who whom whose with within
  without above below you exist exists recorded stored placed hold holds held take takes took taken go went will would`.split(
    /\s+/,
  ),
);

export const MONTHS: readonly string[] =
  "january february march april may june july august september october november december".split(" ");

/** The lower-case words of a sentence or an identifier: `shipDate_v2` is ship, date, v2. */
export function words(text: string): string[] {
  const spaced = text.normalize("NFC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export function stem(word: string): string {
  // The stemmer takes "statuses" to "status" but "status" to "statu"; a second pass makes them meet.
  return stemmer(stemmer(word));
}

export function stems(text: string): string[] {
  return words(text).map(stem);
}

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word);
}

export function contentStems(text: string): string[] {
  return words(text)
    .filter((word) => !isFunctionWord(word))
    .map(stem);
}

/** Where `part` first stands in `whole`, unbroken, or -1. */
export function indexOfRun(whole: readonly string[], part: readonly string[]): number {
  return part.length === 0 ? -1 : whole.findIndex((_, start) => part.every((item, i) => whole[start + i] === item));
}

/** Whether the text has the phrase, in any case or inflection. */
export function mentions(text: string, phrase: string): boolean {
  return indexOfRun(stems(text), stems(phrase)) >= 0;
}

/** The words, operators and units, so that case and punctuation make no difference, and `>` for `>=` or `$` for `€` does. */
export function gist(text: string): string {
  return (
    text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+|[<>=!]=|<>|[<>=+*/%\p{Sc}]|(?<=\p{L})#|(?<=\s)-(?=\s|\d)/gu) ?? []
  ).join(" ");
}

/** Text without its case, accents, spaces and punctuation. */
export function plainText(text: string): string {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  // A code such as '+' is nothing but punctuation.
  return plain || text.trim();
}
