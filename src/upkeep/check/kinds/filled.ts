import { typeFamily } from "../../../core/schema.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { clausePattern, clausesOf, namesRows, WHERE_SET } from "../clauses.js";
import { countIf, isRare, probed, rowsOf, type StatementKind } from "../statement.js";

const NOTHING = "(?:left )?(?:empty|null|blank|missing)";
const NEITHER = `${NOTHING}(?: or ${NOTHING})?`;
const THERE = "(?:set|filled(?: in)?|present|populated|given|recorded|provided|known)";

const SAYS = clausePattern(
  `(?:never|not|non)[- ]?${NEITHER}|(?:not |non-?)nullable|required|mandatory|always ${THERE}`,
  String.raw`${THERE} (?:for|on|in) (?:every|each|all) (\w+)`,
  `((?:cannot|can't|(?:can|may|must|will) (?:not|never)) be ${NEITHER}|always has a value|(?:has )?no (?:nulls|(?:null|missing|empty|blank) values))`,
  String.raw`every (\w+) has (?:one|a value)`,
);

/** Every row has a value in the column. */
export const filled: StatementKind = (sentence, passage) =>
  clausesOf(sentence, passage, SAYS).flatMap(({ at, said, column, parts: [thing, withVerb, each], reworded }) => {
    const { table, text, survey } = passage;
    const rows = thing ?? each;
    if (WHERE_SET.test(sentence.plain) || (rows && !namesRows(rows, table))) return [];
    // These may as well be what a value means: "1 = required, 0 = optional".
    if (/^(required|mandatory)$/i.test(said) && /\b(optional|whether|flag)\b|=/i.test(text)) return [];
    const name = probed(passage, column);
    const orBlank = typeFamily(column.type) === "text" && /empty|blank/i.test(said);
    const blank = orBlank ? `TRIM(${DIALECTS[survey.dialect].cast(name, "VARCHAR")}) = ''` : "1 = 0";
    return {
      at,
      async hold({ from }) {
        const counted = await survey.counts(
          `SELECT COUNT(*), ${countIf(`${name} IS NULL`)}, ${countIf(blank)} FROM ${from} t`,
        );
        if ("problem" in counted) return counted;
        const [all = 0, nulls = 0, blanks = 0] = counted;
        if (nulls + blanks === 0) return "true";
        const evidence = [
          ...(nulls > 0 ? [`${column.name} is NULL in ${rowsOf(nulls, all)}.`] : []),
          ...(blanks > 0 ? [`${column.name} is an empty text in ${rowsOf(blanks, all)}.`] : []),
        ];
        const state = blanks === 0 ? "NULL" : nulls === 0 ? "an empty text" : "NULL or an empty text";
        const edits = [reworded(`${withVerb || each ? "can be" : "sometimes"} ${state}`)];
        const inDoubt = isRare(nulls + blanks, all) || nulls + blanks === all || table.primaryKey.includes(column.name);
        return { evidence, found: state, edits, inDoubt };
      },
    };
  });
