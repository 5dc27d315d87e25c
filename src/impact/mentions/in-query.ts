import { findNamed, findTable, tableName } from "../../core/names.js";
import { ANY_QUOTES } from "../../sql/dialects/index.js";
import { RESERVED } from "../../sql/quoting.js";
import { is, nameOf, type Token, tokenize } from "../../sql/tokens.js";
import type { Mention, Sought } from "./mention.js";

/** A table that a query reads. A subquery has an empty path. */
interface Source {
  readonly path: readonly string[];
  readonly alias: string | undefined;
  readonly last: Token | undefined;
}

/** One SELECT. */
interface Block {
  readonly depth: number;
  readonly outer: Block | undefined;
  readonly sources: Source[];
  clause: string;
}

const CLAUSES = ["from", "where", "group", "having", "order", "limit", "set", "window", "qualify"];

/** Read from tokens, since SQL in a text is often only a part of a query, or runs on into prose. It starts at `offset`. */
export function mentionsInQuery(sql: string, sought: Sought, offset: number): Mention[] {
  const tokens = tokenize(sql, ANY_QUOTES);
  const places = placesOf(tokens);
  const word = sought.word.toLowerCase();
  const isAliased = tokens.some((token, i) => nameOf(token) === word && is(tokens[i - 1], "as"));
  const found = tokens.flatMap((token, i) => {
    const place = places[i];
    if (nameOf(token) !== word || !place || is(tokens[i - 1], "as")) return [];
    const qualifier = qualifierOf(tokens, i);
    if (sought.column !== null && isAliased && place.clause === "order" && qualifier.length === 0) return [];
    const owner =
      sought.column === null ? tableOwner(tokens, i, place.block, sought) : columnOwner(tokens, i, place.block, sought);
    const quote = Number(token.kind === "quoted");
    const column = is(tokens[i + 1], ".") ? nameOf(tokens[i + 2]) : undefined;
    return { owner, start: offset + token.start + quote, end: offset + token.end - quote, column };
  });
  // The name may come out of a subquery, or be shared by a join, and then must change on both sides or on neither.
  const editable = found.every(({ owner }) => owner !== "unknown" && owner !== "shared");
  return found.flatMap(({ owner, ...span }) =>
    owner === "own" || owner === "shared" ? { ...span, certain: owner === "own", editable } : [],
  );
}

type Owner = "own" | "other" | "shared" | "unknown";

function tableOwner(tokens: readonly Token[], i: number, block: Block, { isTable }: Sought): Owner {
  const path = [...qualifierOf(tokens, i), nameOf(tokens[i]) ?? ""];
  if (tokens.some((token, at) => nameOf(token) === path[0] && is(tokens[at + 1], "as") && is(tokens[at + 2], "(")))
    return "other";
  if (block.sources.some(({ last }) => last === tokens[i])) return isTable(path) ? "own" : "other";
  const source = sourceNamed(path, block);
  return is(tokens[i + 1], ".") && source?.alias === undefined && isTable(source?.path ?? path) ? "own" : "other";
}

function columnOwner(tokens: readonly Token[], i: number, block: Block, sought: Sought): Owner {
  const { isTable, others, word } = sought;
  const known = (path: readonly string[]) => (path.length > 0 ? findTable(others, tableName(path)) : undefined);
  const qualifier = qualifierOf(tokens, i);
  if (qualifier.length > 0) {
    const path = sourceNamed(qualifier, block)?.path ?? qualifier;
    return isTable(path) ? "own" : known(path) || path.length > 1 ? "other" : "unknown";
  }
  if (is(tokens[i + 1], "(", ".") || block.sources.some(({ last }) => last === tokens[i])) return "other";
  for (let at: Block | undefined = block; at; at = at.outer) {
    const rest = at.sources.filter(({ path }) => !isTable(path));
    const shared = rest.some(({ path }) => findNamed(known(path)?.columns ?? [], word));
    if (rest.length < at.sources.length) return shared ? "shared" : "own";
    if (shared) return "other";
    if (rest.some(({ path }) => !known(path))) return "unknown";
  }
  return "other";
}

function sourceNamed(qualifier: readonly string[], block: Block | undefined): Source | undefined {
  if (!block || qualifier.length > 1) return undefined;
  return (
    block.sources.find(({ alias, path }) => (alias ?? path.at(-1)) === qualifier[0]) ??
    sourceNamed(qualifier, block.outer)
  );
}

function qualifierOf(tokens: readonly Token[], i: number): string[] {
  const name = is(tokens[i - 1], ".") ? nameOf(tokens[i - 2]) : undefined;
  return name === undefined ? [] : [...qualifierOf(tokens, i - 2), name];
}

/** For each token, its SELECT and the clause that it is in. */
function placesOf(tokens: readonly Token[]): { block: Block; clause: string }[] {
  let block: Block = { depth: 0, outer: undefined, sources: [], clause: "" };
  return tokens.map((token, i) => {
    while (block.outer && token.depth < block.depth) block = block.outer;
    if (is(token, "select", ";"))
      block = { depth: token.depth, outer: token.depth > block.depth ? block : block.outer, sources: [], clause: "" };
    if (token.depth === block.depth && !is(tokens[i - 1], "distinct")) {
      if (is(token, ...CLAUSES)) block.clause = token.value;
      if (is(token, "from", "join", "update", "into") || (is(token, ",") && block.clause === "from"))
        block.sources.push(sourceAt(tokens, i + 1));
    }
    return { block, clause: block.clause };
  });
}

function sourceAt(tokens: readonly Token[], start: number): Source {
  let end = start;
  while (nameOf(tokens[end]) !== undefined && is(tokens[end + 1], ".") && nameOf(tokens[end + 2]) !== undefined)
    end += 2;
  const name = nameOf(tokens[end]);
  if (name === undefined) return { path: [], alias: undefined, last: undefined };
  const next = tokens[end + (is(tokens[end + 1], "as") ? 2 : 1)];
  const alias = next?.kind === "word" && RESERVED.has(next.value) ? undefined : nameOf(next);
  return { path: [...qualifierOf(tokens, end), name], alias, last: tokens[end] };
}
