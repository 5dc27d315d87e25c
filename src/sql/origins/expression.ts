import { DIALECTS } from "../dialects/index.js";
import {
  type Call,
  type Expr,
  inWindow,
  isCall,
  type Name,
  operandsOf,
  type Span,
  type Star,
  splice,
  type Window,
} from "../syntax/tree.js";
import { is, nameOf, tokenize } from "../tokens.js";
import { anyOf } from "../words.js";
import { computed, merge, type Origins, originAt, picked, tested, UNTOLD } from "./origin.js";
import { Relation } from "./relation.js";
import { isListed, lowered, resolve, rowOf, type Scope } from "./scope.js";

// An expression comes from every column that it names. Only the forms below take anything away from that, so
// a function or an operator that is not known here can add origins and never lose one.

/** These tell how many values there are, or whether there is one, and nothing of what it is. */
const COUNTS = anyOf(String.raw`count count_?if approx_count_distinct regr_count exists is\snull`);
/** Over the outcomes of a test, these give a count or a share. */
const TALLIES = anyOf("sum avg mean total");
const TESTS =
  anyOf(String.raw`[<>!=]?= [<>] <[=-]?> @> <@ !?~+\*? i?like glob regexp rlike similar sounds in is(\sjson)?
  between (starts|ends)_with prefix suffix (list_|array_)?contains regexp_(like|full_match)`);
const PICKS = anyOf(String.raw`[-#]>>? \[\] jsonb?_(extract(_string|_path(_text)?)?|value|query) struct_extract`);
/** Built-in functions that read a table which is named in a string. */
const READERS = anyOf(String.raw`(table|schema|database)_to_xml\w* getvariable`);
/** The parser takes these only where they can be no column. */
const FRAMING = ["case", "end", "exists", "over", "where", "isnull", "notnull"];

interface Operand {
  readonly origins: Origins;
  /** Those that no test has taken yet. */
  readonly constants: readonly string[];
}

export function originsOf(expr: Expr, scope: Scope): Origins {
  return trace(expr, scope).origins;
}

export function traceStar(star: Star, scope: Scope): Relation {
  const { path, except, replace, renames } = star;
  const table = path.at(-1)?.toLowerCase();
  const named = scope.sources.filter(({ aliases }) => table === undefined || aliases.includes(table));
  const isStruct = table !== undefined && named.length === 0;
  const all = isStruct ? new Relation([], computed(resolve(lowered(path), scope) ?? UNTOLD)) : rowOf(named);
  if (scope.tracing.influence && !isStruct && !renames)
    return edited(table !== undefined && named.length > 1 ? all.unordered() : all, star, scope);
  if (isStruct || renames) scope.tracing.named.push(all.all);
  if (renames || replace.length > 0)
    return new Relation([], computed(merge([all.all, ...replace.map(({ expr }) => originsOf(expr, scope))])));
  return except.length > 0 || (table !== undefined && named.length > 1) ? all.unordered() : all;
}

/** After EXCLUDE and REPLACE. A name that several columns have may mean only one of them, so all of those stay. */
function edited(all: Relation, { except, replace }: Star, scope: Scope): Relation {
  const edits = [...except.map((alias) => ({ alias, expr: undefined })), ...replace];
  return edits.reduce((relation, { alias = "", expr }) => {
    const name = alias.toLowerCase();
    const old = relation.named(name) ?? relation.unnamed(name);
    const origins = expr && originsOf(expr, scope);
    scope.tracing.named.push(old);
    if (relation.columns.filter((column) => column.name === name).length === 1)
      return relation.with(
        relation.columns.flatMap((own) => (own.name !== name ? own : origins ? { name, origins } : [])),
      );
    return relation.unordered().with([...relation.columns, ...(origins ? [{ name, origins }] : [])]);
  }, all);
}

function trace(expr: Expr, scope: Scope): Operand {
  switch (expr.kind) {
    case "constant": {
      const constants = expr.type === "text" || expr.type === "number" ? [expr.value] : [];
      return { ...reading(passedOver(expr, [], scope), scope), constants };
    }
    case "name":
      return traceName(expr, scope);
    case "star":
      return reading(computed(traceStar(expr, scope).all), scope);
    case "subquery": {
      const { all, rows } = scope.tracing.query(expr.query, scope);
      return { origins: merge([all, rows]), constants: [] };
    }
    case "call":
      return traceCall(expr, scope);
  }
}

function reading(origins: Origins, { tracing }: Scope): Operand {
  return { origins: tracing.read(origins), constants: [] };
}

function combine(operands: readonly Operand[]): Operand {
  const origins = computed(merge(operands.map((operand) => operand.origins)));
  return { origins, constants: operands.flatMap(({ constants }) => constants) };
}

function asTest(operands: readonly Operand[], { tracing }: Scope): Operand {
  const { origins, constants } = combine(operands);
  if (origins.length > 0 && constants.length > 0) tracing.comparisons.push({ origins, constants });
  return { origins: tested(origins), constants: [] };
}

function traceName({ path, quoted }: Name, scope: Scope): Operand {
  const names = lowered(path);
  const name = names.at(-1) ?? "";
  const origins = resolve(names, scope) ?? (names.length > 1 ? UNTOLD : undefined);
  // A name in quotes that nothing has may be text.
  if (!origins && quoted) return { ...reading(computed([originAt(null, name)]), scope), constants: path };
  // `t.f` may call the function, where `t` has no such column.
  const called = scope.tracing.isRoutine(name) && !origins?.some(({ column }) => column?.toLowerCase() === name);
  scope.tracing.named.push(origins ?? []);
  return reading(names.length > 1 && called ? UNTOLD : (origins ?? [originAt(null, name)]), scope);
}

/**
 * What the words of a node name, outside its parts. The parser passes over some clauses, and may take a column for a
 * keyword, as `separator`, or for text, as `"name"`. So no word is trusted to be one.
 */
function passedOver({ start, end }: Span, parts: readonly Span[], scope: Scope): Origins {
  const { sql, dialect, isRoutine, influence } = scope.tracing;
  const blanks = parts.map((part) => ({ start: part.start - start, end: part.end - start, text: " 0 " }));
  const text = splice(sql.slice(start, end), blanks);
  const tokens = tokenize(text, dialect);
  const origins = tokens.map((token, i) => {
    const name = text[token.start] === '"' ? token.value.toLowerCase() : nameOf(token);
    if (is(token, "select", "table") || (is(token, "@") && DIALECTS[dialect].names.userVariables)) return UNTOLD;
    if (name === undefined || is(token, ...FRAMING)) return [];
    if (is(tokens[i + 1], "(")) return isRoutine(name) ? UNTOLD : [];
    // Lineage would give a table whose columns are not known one for each keyword.
    return influence && token.kind === "word" && !isListed(name, scope) ? [] : (resolve([name], scope) ?? []);
  });
  scope.tracing.named.push(merge(origins));
  return computed(merge(origins));
}

/** The expressions of a named window, and of those that it builds on. */
function inNamedWindow(name: string | undefined, { windows }: Scope): Expr[] {
  const found: Window[] = [];
  for (let own = windows?.get(name ?? ""); own && !found.includes(own); own = windows?.get(own.name ?? ""))
    found.push(own);
  return found.flatMap(inWindow);
}

function traceCall(call: Call, scope: Scope): Operand {
  const { name, word = "", args, order = [], filter, over } = call;
  const { tracing } = scope;
  const { columnsByPosition, fieldMayBeCall } = DIALECTS[tracing.dialect].names;
  if (name === "parameter" && columnsByPosition && tracing.sql[call.start] === "#") {
    const row = rowOf(scope.sources);
    return reading((!row.rest && row.columns[Number(word) - 1]?.origins) || row.all, scope);
  }
  const countsRows = COUNTS.test(name) && args[0]?.kind === "star" && args[0].path.length === 0;
  const { influence } = tracing;
  if (influence && name === "exists" && args[0]?.kind === "subquery")
    return reading(tracing.query(args[0].query, scope).rows, scope);
  const all = [...operandsOf(call).slice(Number(countsRows)), ...(influence ? inNamedWindow(over?.name, scope) : [])];
  // What only filters or places the rows is read, and is no part of the value.
  const kept = influence ? all.length : args.length + order.length - Number(countsRows);
  const own = all.map((expr) => trace(expr, scope)).slice(0, kept);
  const [first] = own;
  const isRoutine = tracing.isRoutine(name === "." && fieldMayBeCall ? word.toLowerCase() : name);
  if (isRoutine || READERS.test(name)) return combine([...own, reading(UNTOLD, scope)]);
  if (name === "columns") return combine([...own, reading(rowOf(scope.sources).all, scope)]);
  if (name === "cast" || name === "try_cast") return first && /^jsonb?$/.test(word) ? first : combine(own);
  if (first && name === "()") return first;
  if (first && name === "." && word !== "*") return reading(picked(first.origins, [word.toLowerCase()]), scope);

  const others = reading(
    passedOver(call, [...args, ...order.map(({ expr }) => expr), filter ?? [], over ?? []].flat(), scope),
    scope,
  );
  if (influence) return combine([...own, others]);
  if (COUNTS.test(name)) return reading([], scope);
  const fields =
    PICKS.test(name) && combine([...own.slice(1), others]).origins.length === 0 ? fieldsPicked(call) : undefined;
  if (first && fields) return reading(picked(first.origins, fields), scope);
  if (TESTS.test(name)) return asTest([...own, others], scope);
  const result = combine([...chosen(name, own, scope), others]);
  return TALLIES.test(name) ? { origins: result.origins.filter(({ use }) => use !== "test"), constants: [] } : result;
}

/** A CASE or an IF gives one of its results, and only tests the rest. */
function chosen(name: string, operands: readonly Operand[], scope: Scope): readonly Operand[] {
  if (!["case", "case of", "if", "iif"].includes(name)) return operands;
  const skip = Number(name === "case of");
  const isTest = (i: number): boolean => i < skip || ((i - skip) % 2 === 0 && i < operands.length - 1);
  return [
    asTest(
      operands.filter((_, i) => isTest(i)),
      scope,
    ),
    ...operands.filter((_, i) => !isTest(i)),
  ];
}

function fieldsPicked({ name, args: [, ...keys] }: Call): string[] | undefined {
  const paths = keys.map(fieldsIn);
  const isOnePath = paths.length === 1 || name.includes("path");
  return isOnePath && paths.every((path) => path !== undefined) ? paths.flat() : undefined;
}

/** The field names in a key, or in a path such as `$.a[0].b`, `/a/b` or `{a,b}`. Undefined if it may match any field. */
function fieldsIn(key: Expr | undefined): string[] | undefined {
  // A server may spell a view's keys as 'field'::text.
  if (isCall(key, "cast") && key.word === "text") return fieldsIn(key.args[0]);
  if (key?.kind !== "constant" || key.type !== "text" || /\*|\.\.|\\/.test(key.value.replaceAll("[*]", "")))
    return undefined;
  const names = /^[$/{]/.test(key.value) ? key.value.split(/[$./{},"[\]*#]+/) : [key.value];
  const fields = names.filter((name) => !/^-?\d*$/.test(name)).map((name) => name.trim().toLowerCase());
  return fields.length > 0 ? fields : undefined;
}
