/** One way in which a whole column could be written. */
interface Notation {
  fits(cell: string): boolean;
  /** Converts the text. `decimals` is the most digits that any cell has after its decimal mark. */
  sql(text: string, decimals: number): string;
  readonly mark?: "." | ",";
  readonly order?: "ymd" | "dmy" | "mdy";
}

export const MISSING = ["NULL", "null", "NA", "N/A", "n/a", "#N/A", "\\N", "None", "-"];
export const FIGURE = /^[-+−(]?[$€£¥]? ?-?\d[\d\s.,'/:TZ+-]*[%€)]?$/;
const TIME = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6})?)?`;

function matching(pattern: RegExp, sql: Notation["sql"]): Notation {
  return { fits: (cell) => pattern.test(cell), sql };
}

/** Leading zeros mark a code, such as a postcode, and never a number. */
function decimal(mark: "." | ",", separators: string): Notation {
  const whole = String.raw`(?:0|[1-9]\d{0,23}|[1-9]\d{0,2}(?:[${separators}]\d{3}){1,7})`;
  const fraction = String.raw`[${mark}]\d{1,14}`;
  // Accounts write a negative amount as (1.50) or 1.50-. With no fraction, those could be a code or a footnote.
  const amount = `${whole}${fraction}`;
  const pattern = new RegExp(String.raw`^(?:[-−]?(?:${whole}(?:${fraction})?|${fraction})|\(${amount}\)|${amount}-)$`);
  return {
    mark,
    fits: (cell) => pattern.test(cell),
    sql(text, decimals) {
      const sign = `CASE WHEN regexp_matches(${text}, '[-−(]') THEN '-' ELSE '' END`;
      const plain = `${sign} || replace(regexp_replace(${text}, '[^0-9${mark}]', '', 'g'), ',', '.')`;
      return `CAST(${plain} AS ${decimals === 0 ? "HUGEINT" : `DECIMAL(38, ${decimals})`})`;
    },
  };
}

/** `order` says which of the three numbers is the year, the month and the day. */
function date(order: "ymd" | "dmy" | "mdy", type: "DATE" | "TIMESTAMP" | "TIMESTAMPTZ"): Notation {
  const day =
    order === "ymd" ? String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)` : String.raw`(\d\d?)[-/.](\d\d?)[-/.](\d{4})`;
  const time = {
    DATE: "",
    TIMESTAMP: `(?:[T ]${TIME})?`,
    TIMESTAMPTZ: String.raw`[T ]${TIME}(?:Z|[+-][01]\d(?::?[0-5]\d)?)`,
  };
  const pattern = new RegExp(`^${day}${time[type]}$`);
  const groups = [..."ymd"].map((part) => order.indexOf(part) + 1);
  return {
    order,
    fits(cell) {
      const match = pattern.exec(cell);
      const [y = 0, m = 0, d = 0] = groups.map((group) => Number(match?.[group]));
      return isDay(y, m, d);
    },
    sql(text) {
      const iso = `regexp_replace(${text}, '^${day}', '${groups.map((group) => `\\${group}`).join("-")}')`;
      // DuckDB wants the seconds before a time zone.
      return `CAST(regexp_replace(${iso}, '([T ]\\d+:\\d+)([Z+-])', '\\1:00\\2') AS ${type})`;
    },
  };
}

function isDay(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** `14 Mar 2024`, `14-Mar-2024` or `March 14, 2024`. */
const WORDED_DATE: Notation = {
  fits(cell) {
    const match = /^(?:(\d\d?)[ -]([a-z]{3,9})\.?[ -]|([a-z]{3,9})\.? (\d\d?),? )(\d{4})$/i.exec(cell);
    const name = (match?.[2] ?? match?.[3])?.toLowerCase();
    if (!match || !name) return false;
    const month = MONTHS.findIndex((whole) => whole.startsWith(name)) + 1;
    return isDay(Number(match[5]), month, Number(match[1] ?? match[4]));
  },
  sql(text) {
    const parts = ["\\d{4}$", "[A-Za-z]{3}", "\\d+"].map((pattern) => `regexp_extract(${text}, '${pattern}')`);
    return `CAST(strptime(${parts.join(" || ' ' || ")}, '%Y %b %d') AS DATE)`;
  },
};

const FLOAT = matching(
  /^(-?(0|[1-9]\d{0,199})(\.\d+)?(e[+-]?\d\d?)?|-?inf(inity)?|nan)$/i,
  (text) => `CAST(${text} AS DOUBLE)`,
);
/** How a program writes a float, and nobody a code such as `12E3`: with a point, or one digit and a signed exponent. */
const SURELY_FLOAT = /\.|^-?(?:\de[+-]|inf|nan)/i;

/** The first that fits every cell is taken. */
const NOTATIONS: readonly Notation[] = [
  matching(/^-?(0|[1-9]\d{0,17})$/, (text) => `CAST(${text} AS BIGINT)`),
  decimal(".", ",' \u00a0\u202f"),
  decimal(",", ".' \u00a0\u202f"),
  FLOAT,
  matching(/^(true|false)$/i, (text) => `CAST(${text} AS BOOLEAN)`),
  ...(["DATE", "TIMESTAMP", "TIMESTAMPTZ"] as const).flatMap((type) =>
    (["ymd", "dmy", "mdy"] as const).map((order) => date(order, type)),
  ),
  WORDED_DATE,
];

interface Doubt {
  readonly line: number;
  readonly reason: string;
}

/** Works out a CSV column's type from all of its cells. Where they can be read in two ways, it stays text. */
export class CsvColumn {
  readonly #delimiter: string;
  readonly #decimals = { ".": 0, ",": 0 };
  #notations = NOTATIONS;
  #firstLine: number | undefined;
  #blank = true;
  #hasFloat = false;
  /** How many more cells look like a number or a date than do not, and the first line of each kind. */
  #figures = 0;
  #firstWord: number | undefined;
  #firstOddFigure: number | undefined;

  constructor(
    readonly name: string,
    /** Its name in the table of raw text. */
    readonly raw: string,
    delimiter: string,
  ) {
    this.#delimiter = delimiter;
  }

  get isEmpty(): boolean {
    return this.#blank;
  }

  see(cell: string, line: number): void {
    this.#blank &&= cell === "";
    if (cell === "" || MISSING.includes(cell)) return;
    const figure = FIGURE.test(cell);
    this.#figures += figure ? 1 : -1;
    if (!figure) this.#firstWord ??= line;
    this.#firstLine ??= line;
    this.#hasFloat ||= SURELY_FLOAT.test(cell);
    this.#notations = this.#notations.filter((notation) => notation.fits(cell));
    if (figure && this.#notations.length === 0 && !/^\d+$|^[\d +()-]{9,}$/.test(cell)) this.#firstOddFigure ??= line;
    for (const mark of [".", ","] as const) {
      const at = cell.lastIndexOf(mark);
      if (at >= 0)
        this.#decimals[mark] = Math.max(this.#decimals[mark], cell.length - at - (/[-)]$/.test(cell) ? 2 : 1));
    }
  }

  /** Undefined for a column that was plainly meant as text. */
  #whyText(): Doubt | undefined {
    if (this.#figures < 0) return undefined;
    if (this.#firstWord)
      return { line: this.#firstWord, reason: "this row has words where the others have numbers or dates" };
    const reason = "this row's number or date has another form, such as a currency sign or a two-digit year";
    return this.#firstOddFigure ? { line: this.#firstOddFigure, reason } : undefined;
  }

  reading(): { sql: string; doubt?: Doubt } {
    const [notation, next] = this.#notations;
    const line = this.#firstLine;
    if (!notation || line === undefined) return { sql: this.raw, doubt: this.#whyText() };
    const asText = (reason: string) => ({ sql: this.raw, doubt: { line, reason } });
    if (notation === FLOAT && !this.#hasFloat)
      return asText("its cells could be numbers or codes. Write a number as 1.2E+4");
    const fits = (order: Notation["order"]): boolean => this.#notations.some((other) => other.order === order);
    if (fits("dmy") && fits("mdy")) return asText("its dates could be day first or month first. Write 2024-03-01");
    const marked = this.#decimals["."] + this.#decimals[","] > 0;
    // 1.234 is a fraction in a file with commas between its cells. Anywhere else it may be a thousand.
    const settled = this.#delimiter === "," && this.#decimals[","] === 0;
    if (notation.mark && next?.mark && marked && !settled)
      return asText("numbers such as 1,234 or 1.234 could be fractions or thousands");
    const text = `CASE WHEN ${this.raw} NOT IN (${MISSING.map((cell) => `'${cell}'`).join(", ")}) THEN ${this.raw} END`;
    return { sql: notation.sql(text, notation.mark ? this.#decimals[notation.mark] : 0) };
  }
}
