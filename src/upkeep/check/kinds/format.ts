import { type ColumnSchema, typeFamily } from "../../../core/schema.js";
import { DIALECTS } from "../../../sql/dialects/index.js";
import { matchesOf, numbersBeside } from "../clauses.js";
import type { Edit, Sentence, Span } from "../sentences.js";
import { countIf, type Passage, probed, rowsOf, type Statement, type StatementKind } from "../statement.js";

const DAY = "YYYY([-/.]?)MM(?:\\1DD)?|(?:DD[-/.]MM|MM[-/.]DD)[-/.]YY(?:YY)?|DDMMYYYY|MMDDYYYY";
const TIME = "HH(?:24)?:?M[MI](?::?SS)?";
const PATTERN = new RegExp(
  String.raw`(?<![\w:/-])(?:(?:${DAY})(?:[ T]?${TIME})?|${TIME})(?![\w:/+-]|\.\w| [AP]M)`,
  "gi",
);
/** Those that can be told from their look alone. */
const PLAIN_FORMS = [
  "YYYY-MM-DD",
  "YYYY/MM/DD",
  "YYYY-MM",
  "YYYY-MM-DD HH:MM:SS",
  "YYYY-MM-DD HH:MM",
  "YYYY-MM-DDTHH:MM:SS",
];
const SIZES = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const SIZE = String.raw`(\d{1,2}|${SIZES.join("|")})`;
const LENGTH = new RegExp(
  String.raw`(?<=^(?:\w+ )?|[,:(] ?(?:an? )?)(?:${SIZE}-(?:digit|letter|character)\b|(?:always |exactly )?${SIZE} (?:digits|letters|characters)(?: long)?(?=[.,;)]|$))`,
  "gi",
);
const CASE = /(?<=^|[,:;(] ?|\b(?:always|stored|are|is) )(?:in |all )?(upper|lower)[- ]?case(?=[.,;:)]| and\b|$)/gi;
const EPOCH =
  /\b(?:(?:unix|epoch)(?: epoch| time(?:stamp)?)?,?(?: in)? \(?((?:milli)?seconds)|((?:milli)?seconds) since (?:1970|1 January 1970|the (?:unix )?epoch))/gi;
/** As seconds this is past the year 5000, and as milliseconds it is in 1973. */
const EPOCH_DIVIDE = 1e11;
const OTHER_FORMS =
  /\b(or|some|older|newer|mixed|convert\w*|display\w*|shown|not|never|rather|until|before|since 2|ends?|starts?|first|last|prefix|suffix|followed|plus)\b/i;

/** What a form asks of a value, and of its text. */
interface Form {
  readonly at: Span;
  readonly fits: string;
  /** Other forms that all the values may have now, each with the words for it. */
  readonly others: readonly { readonly fits: string; readonly edit: Edit }[];
}

/** The column's values have a form: a pattern for times, a length, a case, or a unit since 1970. */
export const format: StatementKind = (sentence, passage) => {
  const { column, survey } = passage;
  const family = typeFamily(column?.type ?? "");
  const isAsText = family === "text" || (family === "time" && DIALECTS[survey.dialect].results.looseTypes);
  if (!column || !(isAsText || family === "number") || OTHER_FORMS.test(sentence.plain)) return [];
  return formsIn(sentence, passage, column, family === "number").map((form) =>
    fitting(form, column, passage, sentence),
  );
};

function formsIn(sentence: Sentence, passage: Passage, column: ColumnSchema, isNumber: boolean): Form[] {
  const { cast, results } = DIALECTS[passage.survey.dialect];
  const name = probed(passage, column);
  const text = `TRIM(${cast(name, "VARCHAR")})`;
  const said = ({ start, end }: Span): string => passage.text.slice(start, end);
  const unquoted = {
    ...sentence,
    plain: sentence.plain.replace(/['"`].+?['"`]/g, (own, index: number) =>
      /^.[YMDHSIT24\W]+.$/i.test(sentence.text.slice(index, index + own.length))
        ? sentence.text.slice(index, index + own.length)
        : own,
    ),
  };
  const patterns = matchesOf(unquoted, passage, PATTERN).filter(({ at }) => !isNumber || /^Y+M+D*$/i.test(said(at)));
  return [
    ...(patterns.length === 1 ? patterns : []).map(({ at }) => ({
      at,
      fits: patternSql(text, said(at)),
      others: PLAIN_FORMS.map((form) => ({ fits: patternSql(text, form), edit: { ...at, text: form } })),
    })),
    ...matchesOf(sentence, passage, LENGTH).map(({ at, parts: [one, other] }) => {
      const size = Number(one ?? other) || SIZES.indexOf((one ?? other ?? "").toLowerCase()) + 1;
      // A number has lost its leading zeros. The length of a text counts bytes on some engines.
      const fits = isNumber
        ? `ABS(${name}) < 1e${size}`
        : `SUBSTR(${text}, ${size}, 1) <> '' AND SUBSTR(${text}, ${size + 1}, 1) = ''`;
      return {
        at,
        fits:
          /digit/i.test(said(at)) && !isNumber
            ? fits.replaceAll(text, `REPLACE(REPLACE(${text}, '-', ''), ' ', '')`)
            : fits,
        others: [],
      };
    }),
    ...matchesOf(sentence, passage, CASE).flatMap(({ at, parts: [which = ""] }) => {
      const exact = (sql: string): string => results.hashBytes?.(sql) ?? sql;
      const fits = (own: string): string => `${exact(text)} = ${exact(`${own.toUpperCase()}(${text})`)}`;
      const other = /upper/i.test(which) ? "lower" : "upper";
      const edit = {
        ...at,
        text: said(at).replace(
          which,
          /^[UL]/.test(which) ? other.replace(/./, (letter) => letter.toUpperCase()) : other,
        ),
      };
      return isNumber ? [] : { at, fits: fits(which), others: [{ fits: fits(other), edit }] };
    }),
    ...matchesOf(sentence, passage, EPOCH).flatMap(({ at, parts: [one, other] }) => {
      const unit = one ?? other ?? "";
      const [small, big] = [`ABS(${name}) < ${EPOCH_DIVIDE}`, `(ABS(${name}) >= ${EPOCH_DIVIDE} OR ${name} <= 0)`];
      const isMilli = /^m/i.test(unit);
      const words = isMilli
        ? unit.replace(/^(m)illis/i, (_, m) => (m === "M" ? "S" : "s"))
        : unit.replace(/^s/i, (s) => (s === "S" ? "Millis" : "millis"));
      const edit = { ...at, text: said(at).replace(unit, words) };
      return isNumber ? { at, fits: isMilli ? big : small, others: [{ fits: isMilli ? small : big, edit }] } : [];
    }),
  ];
}

function patternSql(text: string, written: string): string {
  const form = written.toUpperCase().replace("24", "").replace("MI", "MM");
  const shape = [..."012345678"].reduce((sql, digit) => `REPLACE(${sql}, '${digit}', '9')`, text);
  const exact = form.replace(/[YMDHS]/g, "9");
  // People write 9:30 and 1/2/2025 under the same patterns.
  const loose =
    /^Y/.test(form) || !/\W/.test(form)
      ? []
      : [
          exact.slice(1),
          ...(/^H/.test(form) ? [] : [exact.slice(0, 3) + exact.slice(4), exact.slice(1, 3) + exact.slice(4)]),
        ];
  const month = /^H/.test(form) ? "" : ` AND SUBSTR(${text}, ${form.indexOf("MM") + 1}, 2) <= '12'`;
  const fraction = form.endsWith("SS") ? ` OR ${shape} LIKE '${exact}.9%' OR ${shape} = '${exact}Z'` : "";
  return `((${shape} = '${exact}'${month})${loose.map((own) => ` OR ${shape} = '${own}'`).join("")}${fraction})`;
}

function fitting({ at, fits, others }: Form, column: ColumnSchema, passage: Passage, sentence: Sentence): Statement {
  const { survey, text } = passage;
  const own = `TRIM(${DIALECTS[survey.dialect].cast(probed(passage, column), "VARCHAR")})`;
  const quoted = [...text.matchAll(/'([^'\n]*)'(?= (?:means|stands|marks|is|=))/g)].map(([, value = ""]) => value);
  const known = ["", ...numbersBeside(passage, at).map(String), ...quoted].map((value) =>
    survey.quote.literal({ type: "text", value }),
  );
  return {
    at,
    async hold({ from, isSample }) {
      const tests = [fits, ...others.map((other) => other.fits)].map(countIf).join(", ");
      const counted = await survey.counts(
        `SELECT COUNT(*), ${tests} FROM ${from} t WHERE ${own} NOT IN (${known.join(", ")})`,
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
