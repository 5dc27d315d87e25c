const NUMBERED = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)/;
/** A date that starts with its year, or that names its month. `Date.parse` makes a date of almost any other text too. */
const PLAIN = /^\d{4}[-/.]\d|^(\d\d?[ -][a-z]{3,9}[ -]|[a-z]{3,9} \d\d?,? )\d{4}/i;

/** The times of one log. Whether 01/02/2025 has its day or its month first is told by the others, or else it is no time. */
export function readTimes(cells: readonly (string | undefined)[]): (number | null)[] {
  const numbered = cells.map((cell) => NUMBERED.exec(cell ?? "")).filter((match) => match !== null);
  const dayFirst = numbered.some(([, first, mark]) => Number(first) > 12 || mark === ".");
  const monthFirst = numbered.some((match) => Number(match[3]) > 12);
  return cells.map((cell = "none") => {
    const number = Number(cell);
    // A count of seconds stays under 10^11 until the year 5138.
    if (Number.isFinite(number)) return number < 1e11 ? number * 1000 : number;
    const text = dayFirst === monthFirst ? cell : cell.replace(NUMBERED, dayFirst ? "$4/$3/$1" : "$4/$1/$3");
    return (PLAIN.test(text) && Date.parse(text)) || null;
  });
}
