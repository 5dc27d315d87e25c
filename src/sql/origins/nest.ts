import { is, nameOf, type Token } from "../tokens.js";

/** What stands between two brackets, or between CASE and END. */
export interface Group {
  readonly kind: "group";
  readonly open: string;
  readonly parts: readonly Part[];
}

export type Part = Token | Group;

/** The query is too deep or too tangled to follow. */
export class Untraceable extends Error {}

const MAX_DEPTH = 200;
/** The lexer gives each symbol alone. These are joined, so that none is taken for a comparison or a star. */
const OPERATORS = new Set(["::", ":=", "=>", "->", "->>", "#>", "#>>", "<<", ">>", "<=", ">=", "<>", "!="]);

export function nest(tokens: readonly Token[]): Part[] {
  const root: Part[] = [];
  const open: { open: string; parts: Part[] }[] = [];
  for (const token of tokens) {
    const parts = open.at(-1)?.parts ?? root;
    const last = parts.at(-1);
    const keyword = !has(last, ".", "as");
    if (is(token, "(", "[", "{") || (keyword && is(token, "case"))) {
      const group = { kind: "group" as const, open: token.value, parts: [] };
      parts.push(group);
      if (open.push(group) > MAX_DEPTH) throw new Untraceable();
    } else if (is(token, ")", "]", "}")) {
      if (open.pop()?.open === "case") throw new Untraceable();
    } else if (keyword && is(token, "end") && open.at(-1)?.open === "case") {
      open.pop();
    } else if (last?.kind === "symbol" && last.end === token.start && OPERATORS.has(last.value + token.value)) {
      parts[parts.length - 1] = { ...last, value: last.value + token.value, end: token.end };
    } else if (!is(token, ";")) {
      parts.push(token);
    }
  }
  return root;
}

/** Whether the part is one of these keywords or symbols. */
export function has(part: Part | undefined, ...values: readonly string[]): boolean {
  return part?.kind !== "group" && is(part, ...values);
}

export function nameIn(part: Part | undefined): string | undefined {
  return part?.kind === "group" ? undefined : nameOf(part);
}

export function inside(part: Part | undefined, open = "("): readonly Part[] | undefined {
  return part?.kind === "group" && part.open === open ? part.parts : undefined;
}

/** Whether one of these keywords stands at a place, and is no name there, as it is after a dot or AS. */
export function keywordAt(parts: readonly Part[], place: number, ...keywords: readonly string[]): boolean {
  return has(parts[place], ...keywords) && !has(parts[place - 1], ".", "as");
}

export function splitAt(parts: readonly Part[], ...separators: readonly string[]): Part[][] {
  const pieces: Part[][] = [[]];
  parts.forEach((part, i) => {
    if (keywordAt(parts, i, ...separators)) pieces.push([]);
    else pieces.at(-1)?.push(part);
  });
  return pieces.filter((piece) => piece.length > 0);
}

/** The names of `a.b.c` that starts at a place, and the place after them. */
export function pathAt(parts: readonly Part[], start: number): { names: string[]; next: number } {
  const names: string[] = [];
  for (let place = start; ; place += 2) {
    const name = nameIn(parts[place]);
    if (name === undefined) return { names, next: Math.max(start, place - 1) };
    names.push(name);
    if (!has(parts[place + 1], ".")) return { names, next: place + 1 };
  }
}

export const SET_OPERATORS = ["union", "intersect", "except"];
const QUERY_STARTS = "select with from values table pivot unpivot pivot_wider pivot_longer summarize describe show";

export function isQuery(parts: readonly Part[]): boolean {
  const [first, second] = parts;
  const inner = inside(first);
  if (inner) return (!second || has(second, ...SET_OPERATORS, "order", "limit", "offset")) && isQuery(inner);
  return second !== undefined && has(first, ...QUERY_STARTS.split(" "));
}
