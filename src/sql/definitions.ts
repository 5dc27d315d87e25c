import type { Dialect } from "../core/schema.js";
import { is, nameOf, split, tokenize } from "./tokens.js";

/** The SELECT of a CREATE VIEW statement. */
export function viewQuery(create: string, dialect: Dialect): string {
  const as = tokenize(create, dialect).find((token) => token.depth === 0 && is(token, "as"));
  return create.slice(as?.end).trim();
}

/** The generated columns of a CREATE TABLE statement, each with its expression. */
export function generatedColumns(create: string, dialect: Dialect): { column: string; sql: string }[] {
  const body = tokenize(create, dialect).filter(({ depth }) => depth > 0);
  return split(body, ",", 1).flatMap(([name, ...rest]) => {
    const as = rest.findIndex((token) => token.depth === 1 && is(token, "as"));
    const close = rest.find((token, i) => i > as && token.depth === 1 && is(token, ")"));
    return as < 0 ? [] : { column: nameOf(name) ?? name?.value ?? "", sql: create.slice(rest[as]?.end, close?.end) };
  });
}
