import { type ColumnSchema, typeFamily } from "../../../core/schema.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { numbersBeside } from "../clauses.js";
import { type Cell, FORMS, type Form } from "../forms.js";
import type { Sentence } from "../sentences.js";
import { countIf, type Passage, probed, rowsOf, type Statement, type StatementKind } from "../statement.js";

const OTHER_FORMS =
  /\b(or|some|older|newer|mixed|convert\w*|display\w*|shown|not|never|rather|until|before|since 2|ends?|starts?|first|last|prefix|suffix|followed|plus)\b/i;

/** The column's values have a form: a pattern for times, a length, a case, or a unit since 1970. */
export const format: StatementKind = (sentence, passage) => {
  const { column, survey } = passage;
  const [family, { cast, results }] = [typeFamily(column?.type ?? ""), DIALECTS[survey.dialect]];
  const hasForm = family === "text" || family === "number" || (family === "time" && results.looseTypes);
  if (!column || !hasForm || OTHER_FORMS.test(sentence.plain)) return [];
  const value = probed(passage, column);
  const cell = { value, text: `TRIM(${cast(value, "VARCHAR")})`, isNumber: family === "number" };
  return FORMS.flatMap((read) => read(sentence, passage, cell)).map((form) =>
    fitting(form, column, passage, sentence, cell),
  );
};

function fitting(
  { at, fits, others }: Form,
  column: ColumnSchema,
  passage: Passage,
  sentence: Sentence,
  cell: Cell,
): Statement {
  const { survey, text } = passage;
  const quoted = [...text.matchAll(/'([^'\n]*)'(?= (?:means|stands|marks|is|=))/g)].map(([, value = ""]) => value);
  const known = ["", ...numbersBeside(passage, at).map(String), ...quoted].map((value) =>
    survey.quote.literal({ type: "text", value }),
  );
  return {
    at,
    async hold({ from, isSample }) {
      const tests = [fits, ...others.map((other) => other.fits)].map(countIf).join(", ");
      const counted = await survey.counts(
        `SELECT COUNT(*), ${tests} FROM ${from} t WHERE ${cell.text} NOT IN (${known.join(", ")})`,
      );
      if ("problem" in counted) return counted;
      const [all = 0, fit = 0, ...fitOthers] = counted;
      if (fit === all) return "true";
      const evidence = [`In ${rowsOf(all - fit, all)}, ${column.name} does not fit "${text.slice(at.start, at.end)}".`];
      const now = isSample ? undefined : others[fitOthers.indexOf(all)]?.edit;
      // An example or a way to read it would be as stale as the form.
      if (now)
        return {
          evidence: [...evidence, `All of them fit "${now.text}".`],
          found: now.text,
          edits: [now],
          inDoubt: /[`']/.test(text),
        };
      const end = sentence.end - Number(/[.!]$/.test(sentence.text));
      const edits = fit === 0 ? [] : [{ start: end, end, text: ", but not in every row" }];
      return { evidence, found: fit === 0 ? "none fit" : "some fit", edits, inDoubt: true };
    },
  };
}
