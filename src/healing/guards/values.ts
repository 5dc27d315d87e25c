import type { Catalog } from "../../catalog/catalog.js";
import { listedValues, withoutWarnings } from "../../claims/listed-values.js";
import { findNamed, findTable } from "../../core/names.js";
import type { GapTarget } from "../../core/subject.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import { is, nameOf, type Token } from "../../sql/tokens.js";
import type { DraftParts } from "./text.js";

export interface Said extends ColumnRef {
  readonly value: Literal;
  /** A number, which counts as a value only where the column holds a few codes. */
  readonly ifCoded?: boolean;
  /** Set where it stands in prose, which does not say whose value it is. `aside`: inside what another value means. */
  readonly inProse?: "listed" | "aside";
}

/** A pattern such as 'YYYY-MM', or a date, which a condition may well name though no row has it. */
const NO_VALUE = /^[YMDHS#\W]{4,}$|^\d{4}-\d\d/;

/** Each value that the text says a column has: in its prose, for the column that it describes, and in its SQL. */
export function claimedValues({ prose, sql }: DraftParts, catalog: Catalog, target: GapTarget): Said[] {
  const claims = withoutWarnings(prose);
  const isClaimed = ({ value }: Literal): boolean =>
    [showLiteral({ type: "text", value }), `${value} =`, `${value} means`, `${value} stands for`].some((form) =>
      claims.includes(form),
    );
  const { table, column, term } = target;
  const quoted = column === null || term ? [] : listedValues(claims).filter(isClaimed);
  const explains = quoted.some(({ meaning }) => meaning !== "");
  const listed = quoted.map(
    ({ type, value, meaning }): Said => ({
      ...{ table, column: column ?? "", value: { type, value } },
      inProse: explains && meaning === "" ? "aside" : "listed",
    }),
  );
  const glossed = column === null || term ? [] : [...claims.matchAll(/(?:^|[,;.] |\band )(\d+)(?: is |: )/g)];
  const codes = glossed.map(
    ([, value = ""]): Said => ({ table, column: column ?? "", value: { type: "number", value }, ifCoded: true }),
  );
  return [...listed, ...codes, ...sql.flatMap((tokens) => testedValues(tokens, catalog, table))].filter(
    ({ value }) => !NO_VALUE.test(value.value),
  );
}

/** The values in `column = 'a'`, `column <> 'a'` and `column IN ('a', 'b')`. */
function testedValues(tokens: readonly Token[], catalog: Catalog, home: string): Said[] {
  return tokens.flatMap((token, i) => {
    const isValue = (other: Token | undefined): boolean => other?.kind === "string" || other?.kind === "number";
    if (!isValue(token)) return [];
    let at = i - 1;
    while (isValue(tokens[at]) || is(tokens[at], ",", "(", "=", "<", ">", "!", "in", "not")) at--;
    const operator = tokens
      .slice(at + 1, i)
      .filter((other) => !isValue(other))
      .map(({ value }) => value)
      .join("");
    if (!/^(=|<>|!=|(not)?in\(,*)$/.test(operator)) return [];
    const table = findTable(catalog.tables, (is(tokens[at - 1], ".") && nameOf(tokens[at - 2])) || home);
    const column = table && findNamed(table.columns, nameOf(tokens[at]) ?? "");
    return table && column
      ? {
          table: table.name,
          column: column.name,
          value: { type: token.kind === "string" ? "text" : "number", value: token.value },
          ifCoded: token.kind === "number",
        }
      : [];
  });
}
