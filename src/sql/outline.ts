import type { Dialect } from "../core/schema.js";
import { parse } from "./syntax/parse.js";
import { type Token, tokenize } from "./tokens.js";

/** The tokens of each item in a query's first SELECT list. */
export function outline(sql: string, dialect: Dialect): { readonly items: readonly (readonly Token[])[] } {
  let body = parse(sql, dialect)?.parts[0]?.body;
  while (body?.kind === "query") body = body.parts[0]?.body;
  const tokens = tokenize(sql, dialect);
  const items = (body?.items ?? []).map((item) =>
    tokens.filter(({ start }) => item.start <= start && start < item.end),
  );
  return { items: items.map((own) => own.map((token) => ({ ...token, depth: token.depth - (own[0]?.depth ?? 0) }))) };
}
