import { countBefore } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import { isAggregate, operation } from "../atoms/canonical.js";
import { type Call, type Expr, isCall, type Node, operandsOf, type Query, type Span } from "../syntax/tree.js";
import { is, type Token } from "../tokens.js";
import { asFormula, atom, type Field, type Formula, made, type Outline, placedAt } from "./outline.js";

/** Past this, a column that is worked out in a CTE is shown by its name. */
const LONGEST_INLINED = 600;
const UNORDERED = ["=", "<>", "!=", "and", "or"];

export interface Reading {
  readonly sql: string;
  readonly tokens: readonly Token[];
  /** The marks of the lost columns that it names. */
  readonly lost: Set<string>;
  query(query: Query, scope: Scope): Outline;
  table(path: readonly string[]): Outline;
}

export interface Source extends Outline {
  readonly alias: string | undefined;
}

/** What the names in one SELECT can mean. */
export interface Scope {
  readonly reading: Reading;
  readonly ctes: ReadonlyMap<string, () => Outline>;
  readonly sources: readonly Source[];
  /** The SELECT's own columns so far. */
  readonly outputs: readonly Field[];
  /** What an aggregate, and a function over a window, work on here. */
  readonly over?: { readonly aggregate: string; readonly window: string; named(name: string): Formula | undefined };
  readonly outer?: Scope;
}

export function tokensIn({ tokens }: Reading, { start, end }: Span): readonly Token[] {
  const place = (offset: number): number => countBefore(tokens, (token) => token.start < offset);
  return tokens.slice(place(start), place(end));
}

export function aggregates(node: Node): boolean {
  return node.kind === "call" && !node.over && isAggregate(operation({ name: node.name, args: [], sql: "" }));
}

export function formulaOf(expr: Expr, scope: Scope): Formula {
  if (expr.kind === "name") return named(expr.path, scope);
  if (expr.kind === "subquery") return asFormula(scope.reading.query(expr.query, scope));
  return expr.kind === "call" ? called(expr, scope) : written(expr, [], scope);
}

function called(call: Call, scope: Scope): Formula {
  const [first] = call.args;
  if (first && call.name === "()") return formulaOf(first, scope);
  const own = written(call, operandsOf(call), scope, call);
  const window = call.over?.name === undefined ? undefined : scope.over?.named(call.over.name);
  const whole = window ? made("over", [own, window], `${own.text} as ${window.text}`) : own;
  if (call.over) return placedAt(whole, scope.over?.window);
  if (aggregates(call)) return placedAt(whole, scope.over?.aggregate);
  return first?.start === call.start && call.name !== "cast" ? { ...own, form: "infix" } : own;
}

/** From its tokens and not from the tree, which leaves out such words as a type's size and a window's frame. */
export function written(span: Span, operands: readonly Expr[], scope: Scope, call?: Call): Formula {
  const inner = operands.toSorted((a, b) => a.start - b.start);
  const parts = inner.map((expr) => formulaOf(expr, scope));
  const { sql } = scope.reading;
  const words: string[] = [];
  let [text, end] = ["", span.start];
  const add = (at: Span, shown: string): void => {
    text += (text && at.start > end ? " " : "") + shown;
    end = at.end;
  };
  const addUntil = (until: number): void => {
    for (const token of tokensIn(scope.reading, { start: end, end: until })) {
      const spelt = sql.slice(token.start, token.end);
      add(token, spelt);
      const isIdle = is(token, "asc") || (call?.name === "cast" && is(token, "cast", "as", "(", ")", ":", "::"));
      if (!isIdle) words.push(token.kind === "word" ? token.value : spelt);
    }
  };
  for (const [i, expr] of inner.entries()) {
    addUntil(expr.start);
    const { text: shown = "", form } = parts[i] ?? {};
    const isBracketed = form === "infix" && (expr.kind === "name" || isCall(expr, "()"));
    add(expr, isBracketed ? `(${shown})` : shown);
    words.push("\0");
  }
  addUntil(span.end);
  const name = call?.name === "!=" ? "<>" : call?.name;
  const isUnordered = UNORDERED.includes(name ?? "");
  return made([name, isUnordered ? [] : words], parts, text, !isUnordered);
}

export function named(path: readonly string[], scope: Scope): Formula {
  const found = resolve(path, scope, false) ?? resolve(path, scope, true);
  if (!found) return atom(`?${path.at(-1)?.toLowerCase()}`, path.join("."));
  const { key, placed, text, form } = found;
  return { key, placed, text: text.length > LONGEST_INLINED ? path.join(".") : text, ...(form && { form }) };
}

/** With `guess`, among the columns that are lost and those that are not known. */
function resolve(path: readonly string[], scope: Scope, guess: boolean): Formula | undefined {
  const at = path.findLastIndex(
    (part, i) => i < path.length - 1 && scope.sources.some(({ alias }) => sameName(alias ?? "", part)),
  );
  const sources = at < 0 ? scope.sources : scope.sources.filter(({ alias }) => sameName(alias ?? "", path[at] ?? ""));
  const [name = "", ...members] = path.slice(at + 1);
  const outside = (): Formula | undefined => {
    const found = scope.outer && resolve(path, scope.outer, guess);
    // A level with no sources is only the way into a subquery.
    return found && scope.sources.length > 0 ? made("outer", [found], found.text) : found;
  };
  if (at < 0 && members.length > 0) {
    const found = outside();
    if (found) return found;
  }
  const fields = [...sources.flatMap((source) => source.fields), ...(at < 0 ? scope.outputs : [])];
  const field = fields.find((one) => sameName(one.name, name) && (one.lost !== undefined) === guess);
  if (field?.lost !== undefined) scope.reading.lost.add(field.lost);
  const found = field ?? (guess ? unknown(name, sources) : undefined);
  if (!found) return at < 0 ? outside() : undefined;
  return members.length > 0 ? made(members, [found], [found.text, ...members].join(".")) : found;
}

function unknown(name: string, sources: readonly Source[]): Formula | undefined {
  const [only, another] = sources.flatMap(({ rest }) => rest);
  if (!only) return undefined;
  return another
    ? atom(`?${name.toLowerCase()}`, name)
    : atom(`${only.key}.${name.toLowerCase()}`, `${only.text}.${name}`);
}

/** In GROUP BY and ORDER BY, a number is a place among the SELECT's columns. */
export function chosen(expr: Expr, scope: Scope, outputsFirst: boolean): Formula {
  const shown = scope.outputs.filter(({ lost }) => lost === undefined);
  const byPlace = expr.kind === "constant" && expr.type === "number" ? shown[Number(expr.value) - 1] : undefined;
  const byName = outputsFirst && expr.kind === "name" ? findNamed(shown, expr.path.join(".")) : undefined;
  return byPlace ?? byName ?? formulaOf(expr, scope);
}

export function conjunctsOf(expr: Expr): Expr[] {
  return isCall(expr, "and", "()") ? expr.args.flatMap(conjunctsOf) : [expr];
}
