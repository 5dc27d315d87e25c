import { distance } from "fastest-levenshtein";
import { isCode } from "../../claims/kinds/values.js";
import { has } from "../../claims/text.js";
import { plainText, words } from "../../core/words.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Literal } from "../../sql/quoting.js";
import { abbreviates } from "../language/names.js";
import type { Case } from "../rule.js";

/** A value of the agent's that finds no row. `stored` is the one that it is another spelling of. */
export interface Miss {
  readonly guessed: Literal;
  readonly stored: Literal | undefined;
}

/** Undefined where some row has the value, or that cannot be told. */
export async function missOf(
  { probes }: Case,
  { column, folded, test }: Condition,
  guessed: Literal,
): Promise<Miss | undefined> {
  const all = column && test.kind === "in" && (await probes.values(column));
  if (!column || !all || has(all.stored, guessed)) return undefined;
  const isWhole = all.stored.length === all.distinct;
  const same =
    isWhole || guessed.type === "number"
      ? all.stored.filter(({ value }) => plainText(value) === plainText(guessed.value))
      : ((await probes.spellings(column, guessed.value)) ?? []);
  if (folded && same.some(({ value }) => value.toLowerCase() === guessed.value.toLowerCase())) return undefined;
  // Under a collation that ignores case or padding, another spelling finds the rows all the same.
  if ((same.length > 0 || !isWhole) && (await probes.finds(column, guessed)) !== false) return undefined;
  const [near, another] = isWhole && !isCode(guessed) ? all.stored.filter((value) => isNear(value, guessed)) : [];
  return { guessed, stored: same[0] ?? (another ? undefined : near) };
}

/** As 'canceled' is to 'cancelled', and 'doc_sent' to 'document_sent'. */
function isNear(stored: Literal, guessed: Literal): boolean {
  const [a, b] = [words(stored.value), words(guessed.value)];
  const isShort = (x: string, y = ""): boolean => x === y || abbreviates(x, y) || abbreviates(y, x);
  if (isCode(stored) || /\d/.test(stored.value)) return false;
  return (
    (a.length === b.length && a.every((word, i) => isShort(word, b[i]))) ||
    (a.join("").length > 6 && distance(a.join(""), b.join("")) === 1)
  );
}

/** Whether the agent's own test only misspelt a value. */
export async function isMisspelt(failure: Case, own: readonly Condition[]): Promise<boolean> {
  const [first] = own;
  const values = first?.test.kind === "in" ? first.test.values.slice(0, 10) : [];
  for (const value of values) if (first && (await missOf(failure, first, value))?.stored) return true;
  return false;
}
