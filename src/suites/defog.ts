import { DEFAULT_DIALECT } from "../sql/dialects/default.js";
import { is, split, type Token, tokenize } from "../sql/tokens.js";

/** Each choice doubles the queries to run. Defog's own files have at most a handful. */
const MAX_CHOICES = 8;

/**
 * The queries that one of Defog's cells accepts. Several are separated by `;`. `{a, b}` means any non-empty subset
 * of those columns, and a later `{}` repeats that subset.
 */
export function expandDefog(cell: string): string[] {
  return split(tokenize(cell, DEFAULT_DIALECT), ";").flatMap((tokens) => {
    const text = (part: readonly Token[]): string => cell.slice(part[0]?.start, part.at(-1)?.end);
    const open = tokens.findIndex((token) => is(token, "{"));
    const close = tokens.findIndex((token) => is(token, "}"));
    const choices = open < 0 ? [] : split(tokens.slice(open + 1, close), ",", (tokens[open]?.depth ?? 0) + 1).map(text);
    if (choices.length === 0 || choices.length > MAX_CHOICES) return text(tokens);
    const groups = tokens.flatMap((token, i) =>
      i === open || (is(token, "{") && is(tokens[i + 1], "}"))
        ? { start: token.start, end: tokens[i === open ? close : i + 1]?.end }
        : [],
    );
    return Array.from({ length: 2 ** choices.length - 1 }, (_, n) => {
      const subset = choices.filter((_choice, bit) => (n + 1) & (1 << bit)).join(", ");
      const whole = cell.slice(0, tokens.at(-1)?.end);
      return groups
        .reduceRight((sql, { start, end }) => sql.slice(0, start) + subset + sql.slice(end), whole)
        .slice(tokens[0]?.start);
    });
  });
}
