import { DIALECTS } from "../../sql/dialects/index.js";
import { matchesOf } from "./clauses.js";
import type { Edit, Sentence, Span } from "./sentences.js";
import type { Passage } from "./statement.js";

const DAY = "YYYYDDD|YYYY([-/.]?)MM(?:\\1DD)?|(?:DD[-/.]MM|MM[-/.]DD)[-/.]YY(?:YY)?|DDMMYYYY|MMDDYYYY";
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
  String.raw`(?<=^(?:\w+ )?|\btext of |[,:(] ?(?:an? )?)(?:${SIZE}-(?:digit|letter|character)\b|(?:always |exactly )?${SIZE} (?:digits|letters|characters)(?: long)?(?=[.,;)]|$))`,
  "gi",
);
const CASE = /(?<=^|[,:;(] ?|\b(?:always|stored|are|is) )(?:in |all )?(upper|lower)[- ]?case(?=[.,;:)]| and\b|$)/gi;
const EPOCH =
  /\b(?:(?:unix|epoch)(?: epoch| time(?:stamp)?)?,?(?: in)? \(?((?:milli)?seconds)|((?:milli)?seconds) since (?:1970|1 January 1970|the (?:unix )?epoch))/gi;
/** As seconds this is past the year 5000, and as milliseconds it is in 1973. */
const EPOCH_DIVIDE = 1e11;

/** A form that a text says a column's values have, as a test of a row. */
export interface Form {
  readonly at: Span;
  readonly fits: string;
  /** Other forms that all the values may have now, each with the words for it. */
  readonly others: readonly { readonly fits: string; readonly edit: Edit }[];
}

/** The column in a probe, as it is and as text. */
export interface Cell {
  readonly value: string;
  readonly text: string;
  readonly isNumber: boolean;
}

type FormReader = (sentence: Sentence, passage: Passage, cell: Cell) => Form[];

const timePattern: FormReader = (sentence, passage, { text, isNumber }) => {
  // A pattern is often in quotes, which hide it.
  const plain = sentence.plain.replace(/['"`].+?['"`]/g, (hidden, index: number) => {
    const shown = sentence.text.slice(index, index + hidden.length);
    return /^.[YMDHSIT24\W]+.$/i.test(shown) ? shown : hidden;
  });
  const [only, another] = matchesOf({ ...sentence, plain }, passage, PATTERN);
  // Any other pattern loses its leading zeros in a number.
  if (!only || another || (isNumber && !/^Y+M*D*$/i.test(only.said))) return [];
  const others = PLAIN_FORMS.map((form) => ({ fits: patternSql(text, form), edit: { ...only.at, text: form } }));
  return [{ at: only.at, fits: patternSql(text, only.said), others }];
};

const length: FormReader = (sentence, passage, { value, text, isNumber }) =>
  matchesOf(sentence, passage, LENGTH).map(({ at, said, parts }) => {
    const written = parts.join("").toLowerCase();
    const size = Number(written) || SIZES.indexOf(written) + 1;
    const own = /digit/i.test(said) ? `REPLACE(REPLACE(${text}, '-', ''), ' ', '')` : text;
    // LENGTH counts bytes on some engines.
    const hasSize = `SUBSTR(${own}, ${size}, 1) <> '' AND SUBSTR(${own}, ${size + 1}, 1) = ''`;
    return { at, fits: isNumber ? `ABS(${value}) < 1e${size}` : hasSize, others: [] };
  });

const letterCase: FormReader = (sentence, passage, { text, isNumber }) =>
  (isNumber ? [] : matchesOf(sentence, passage, CASE)).map(({ at, said, parts: [which = ""], reworded }) => {
    const exact = (sql: string): string => DIALECTS[passage.survey.dialect].results.hashBytes?.(sql) ?? sql;
    const fits = (own: string): string => `${exact(text)} = ${exact(`${own.toUpperCase()}(${text})`)}`;
    const other = /upper/i.test(which) ? "lower" : "upper";
    return { at, fits: fits(which), others: [{ fits: fits(other), edit: reworded(said.replace(which, other)) }] };
  });

const epoch: FormReader = (sentence, passage, { value, isNumber }) =>
  (isNumber ? matchesOf(sentence, passage, EPOCH) : []).map(({ at, said, parts, reworded }) => {
    const seconds = { unit: "seconds", fits: `ABS(${value}) < ${EPOCH_DIVIDE}` };
    const milliseconds = { unit: "milliseconds", fits: `(${value} >= ${EPOCH_DIVIDE} OR ${value} <= 0)` };
    const [own, other] = /millis/i.test(said) ? [milliseconds, seconds] : [seconds, milliseconds];
    return {
      at,
      fits: own.fits,
      others: [{ fits: other.fits, edit: reworded(said.replace(parts.join(""), other.unit)) }],
    };
  });

export const FORMS: readonly FormReader[] = [timePattern, length, letterCase, epoch];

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
  const month = /^H|DDD/.test(form) ? "" : ` AND SUBSTR(${text}, ${form.indexOf("MM") + 1}, 2) <= '12'`;
  const fraction = form.endsWith("SS") ? ` OR ${shape} LIKE '${exact}.9%' OR ${shape} = '${exact}Z'` : "";
  return `((${shape} = '${exact}'${month})${loose.map((own) => ` OR ${shape} = '${own}'`).join("")}${fraction})`;
}
