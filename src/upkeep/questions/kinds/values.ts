import { isCode, type Needed, type ValuesClaim } from "../../../claims/kinds/values.js";
import { rowsSql } from "../../../claims/rows.js";
import { words } from "../../../core/words.js";
import type { Literal } from "../../../sql/quoting.js";
import type { Asker } from "../desk.js";
import { UNWORDED } from "../lead.js";
import { countedAs, worded } from "../phrasing.js";

const MOST_WORDS = 5;
/** A meaning that says nothing by itself, or is a piece of a longer one. */
const NO_NAME = /^(?:yes|no|true|false|other|unknown)$| and |^(?:by|as|from|to|for|with) /i;

export const values: Asker<ValuesClaim> = {
  ask: (claim, desk) =>
    claim.needed.flatMap((needed) => {
      const { table, column } = claim;
      const name = nameOf(needed);
      if (!name) return [];
      const word = () => {
        if (NO_NAME.test(name) || words(name).length > MOST_WORDS) return UNWORDED;
        const sql = (own: readonly Literal[]): string =>
          desk.count(table, rowsSql(table, { column, values: own, negated: false }, desk.quote));
        const guessed = guessesFor(needed, name, desk.family(claim) === "text");
        return worded(
          countedAs(desk, claim, name),
          sql(needed.values),
          desk.count(table),
          ...guessed.map((own) => sql([own])),
        );
      };
      return {
        about: needed.values
          .map(({ value }) => value)
          .sort()
          .join(),
        word,
      };
    }),
};

/** A value that is only spelt oddly goes by the agent's spelling, which is the one that people expect. */
function nameOf({ meaning, guessed, misspelt }: Needed): string | undefined {
  return meaning ?? (misspelt && guessed && !isCode(guessed) ? guessed.value.replaceAll("_", " ") : undefined);
}

/** The words themselves, or what an agent did guess. Where none has tried, also their first letter. */
function guessesFor({ guessed }: Needed, name: string, isText: boolean): Literal[] {
  const texts = isText ? [name, ...(guessed ? [] : [name.charAt(0).toUpperCase()])] : [];
  return [...texts.map((value): Literal => ({ type: "text", value })), ...(guessed ? [guessed] : [])];
}
