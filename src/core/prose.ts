import { distance } from "fastest-levenshtein";

/** `count(1200, "row")` is "1,200 rows". */
export function count(n: number, noun: string, plural: string = `${noun}s`): string {
  return `${n.toLocaleString("en-US")} ${n === 1 ? noun : plural}`;
}

/** `percent(0.125, 1)` is "12.5%". Only none is "0%", and only all is "100%". */
export function percent(share: number, digits = 0): string {
  const step = 10 ** -digits;
  const points = share > 0 && share < 1 ? Math.min(Math.max(share * 100, step), 100 - step) : share * 100;
  return `${Number(points.toFixed(digits))}%`;
}

/** "a, b and c". */
export function list(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function quotedList(names: readonly string[], conjunction?: "and" | "or"): string {
  const quoted = names.map((name) => `"${name}"`);
  return list(quoted, conjunction);
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function shorten(text: string, length: number): string {
  // A character is at most two units, so the rest of a long text need not be taken apart.
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}

/** The start of a text of any size, on one line. `hide` sees more than is kept, so that it meets a secret whole. */
export function excerpt(text: string, length: number, hide = (shown: string): string => shown): string {
  return shorten(oneLine(hide(text.trimStart().slice(0, length + 20_000))), length);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Adds a sentence to existing text, all of which is kept. */
export function appendSentence(text: string | null, sentence: string): string {
  const before = text?.trimEnd() ?? "";
  if (before === "" || sentence === "") return before + sentence;
  // Markdown shows nothing more on the last line of a table or of a block of code.
  if (/\n[ \t]*(\|.*\||```)$/.test(before)) return `${before}\n\n${sentence}`;
  return `${before}${/[.!?;:。]$/.test(before) ? "" : "."} ${sentence}`;
}

/** The text with other words, or none, where it first has these. Undefined if it lacks them. */
export function reworded(text: string, old: string, words: string): string | undefined {
  const at = text.indexOf(old);
  if (at < 0) return undefined;
  const [before, after] = [text.slice(0, at), text.slice(at + old.length)];
  return words === "" ? (before + after.trimStart()).trimEnd() : before + words + after;
}

/** The known word that a typing slip would turn into this one. */
export function likelyMeant(word: string, known: readonly string[]): string | undefined {
  const slips = word.length > 5 ? 2 : 1;
  const letters = (text: string): string => [...text.toLowerCase()].sort().join("");
  // Two letters swapped are one slip, though two edits.
  return known.find(
    (other) => distance(word.toLowerCase(), other.toLowerCase()) <= (letters(word) === letters(other) ? 2 : slips),
  );
}
