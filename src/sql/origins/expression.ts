import { DIALECTS } from "../dialects/index.js";
import { has, inside, isQuery, nameIn, type Part, pathAt, splitAt } from "./nest.js";
import { computed, merge, type Origins, picked, tested, UNTOLD } from "./origin.js";
import { Relation } from "./relation.js";
import { resolve, type Scope } from "./scope.js";

// An expression comes from every column that it names. Only the forms below take anything away from that, so
// syntax that is not known here can add origins and never lose one.

const anyOf = (patterns: string): RegExp => new RegExp(`^(${patterns.trim().split(/\s+/).join("|")})$`);

const COUNTS = anyOf("count count_?if approx_count_distinct regr_count exists filter over");
/** Over the outcomes of a test, these give a count or a share. */
const TALLIES = anyOf("sum avg mean total");
const TESTS = anyOf("(starts|ends)_with prefix suffix (list_|array_)?contains regexp_(like|full_match)");
const PICKS = anyOf("jsonb?_(extract(_string|_path(_text)?)?|value|query) struct_extract");
/** Built-in functions that read a table which is named in a string. */
const READERS = anyOf(String.raw`(table|schema|database)_to_xml\w* getvariable`);
const COMPARISONS = "= < > <= >= <> != ~ like ilike glob regexp rlike similar in is between".split(" ");
const SEPARATORS = ", : := => and or as order from for if separator".split(" ");

interface Operand {
  readonly origins: Origins;
  readonly constants: readonly string[];
}

export function originsOf(parts: readonly Part[], scope: Scope): Origins {
  return expression(parts, scope).origins;
}

function expression(parts: readonly Part[], scope: Scope): Operand {
  if (isQuery(parts)) return { origins: scope.tracing.query(parts, scope).all, constants: [] };
  const pieces = splitAt(withoutRangeAnd(parts), ...SEPARATORS).map((piece) => operation(piece, scope));
  return pieces.length === 1 && pieces[0] ? pieces[0] : combine(pieces);
}

/** The AND of a BETWEEN does not end its comparison. */
function withoutRangeAnd(parts: readonly Part[]): Part[] {
  let inRange = false;
  return parts.filter((part) => {
    const closes = inRange && has(part, "and");
    inRange = has(part, "between") || (inRange && !closes);
    return !closes;
  });
}

function combine(operands: readonly Operand[]): Operand {
  const origins = computed(merge(operands.map((operand) => operand.origins)));
  return { origins, constants: operands.flatMap(({ constants }) => constants) };
}

function asTest({ origins, constants }: Operand, { tracing }: Scope): Operand {
  if (origins.length > 0 && constants.length > 0) tracing.comparisons.push({ origins, constants });
  return { origins: tested(origins), constants: [] };
}

/** Operands with the operators between them. */
function operation(parts: readonly Part[], scope: Scope): Operand {
  const operands: Operand[] = [];
  let compares = false;
  for (let place = 0; place < parts.length; ) {
    if (has(parts[place], ...COMPARISONS)) {
      compares = true;
      place++;
      continue;
    }
    const { next, ...operand } = withPicks(parts, primary(parts, place, scope));
    const not = Number(has(parts[next + 1], "not"));
    // Whether a value is there says nothing of what it is.
    const onlyPresence = has(parts[next], "is") && has(parts[next + 1 + not], "null");
    if (place === 0 && next === parts.length) return operand;
    if (!onlyPresence) operands.push(operand);
    place = next;
  }
  return compares ? asTest(combine(operands), scope) : combine(operands);
}

function primary(parts: readonly Part[], place: number, scope: Scope): Operand & { next: number } {
  const part = parts[place];
  const from = (origins: Origins, next = place + 1) => ({ origins: scope.tracing.read(origins), constants: [], next });
  if (part?.kind === "group") {
    const { origins, constants } = part.open === "case" ? choice(part.parts, scope) : expression(part.parts, scope);
    return { origins: part.open === "(" ? origins : computed(origins), constants, next: place + 1 };
  }
  if (part?.kind === "string" || part?.kind === "number") return { ...from([]), constants: [part.value] };
  if (has(part, "@") && DIALECTS[scope.tracing.dialect].names.userVariables) return from(UNTOLD);
  const following = parts[place + 1];
  if (has(part, "#") && following?.kind === "number" && DIALECTS[scope.tracing.dialect].names.columnsByPosition) {
    const row = wholeRow(scope);
    return from((!row.rest && row.columns[Number(following.value) - 1]?.origins) || row.all, place + 2);
  }
  if (has(part, "*") && (place === 0 || has(parts[place - 1], "distinct"))) return from(computed(wholeRow(scope).all));
  const { names, next } = pathAt(parts, place);
  const name = names.at(-1);
  if (name === undefined) return from([]);
  const given = inside(parts[next]);
  if (!given) {
    const origins = resolve(names, scope);
    // SQLite and MySQL take a name in double quotes for text where there is no such column.
    if (part?.kind === "quoted" && origins.every(({ table, column }) => table === null && column === name))
      return { ...from(computed(origins), next), constants: [part.value] };
    // Postgres reads `t.f` as a call of the function where `t` has no such column.
    const called = scope.tracing.isRoutine(name) && !origins.some(({ column }) => column?.toLowerCase() === name);
    return from(names.length > 1 && called ? UNTOLD : origins, next);
  }
  // In `email.upper()`, what stands before the function is its first argument. In `main.upper(x)` it is nothing.
  const receiver = names.length > 1 ? resolve(names.slice(0, -1), scope).filter(({ table }) => table !== null) : [];
  const result = call(name, given, scope);
  return { ...(receiver.length > 0 ? combine([result, from(receiver)]) : result), next: next + 1 };
}

function wholeRow(scope: Scope): Relation {
  return Relation.sideBySide(scope.sources.map(({ relation }) => relation));
}

function call(name: string, given: readonly Part[], scope: Scope): Operand {
  const { tracing } = scope;
  const reading = (origins: Origins): Operand => ({ origins: tracing.read(origins), constants: [] });
  if (tracing.isRoutine(name) || READERS.test(name)) return combine([expression(given, scope), reading(UNTOLD)]);
  if (name === "columns") return combine([expression(given, scope), reading(wholeRow(scope).all)]);
  if (COUNTS.test(name) && given.length === 1 && has(given[0], "*")) return reading([]);
  const [first = [], ...others] = splitAt(given, ",");
  const paths = others.map(([key, more]) => (more ? undefined : fieldsIn(key)));
  if (PICKS.test(name) && paths.every((path) => path !== undefined) && (paths.length === 1 || name.includes("path")))
    return reading(picked(originsOf(first, scope), paths.flat()));
  if (name === "if" || name === "iif")
    return combine([asTest(expression(first, scope), scope), ...others.map((other) => expression(other, scope))]);
  const cast = name === "cast" || name === "try_cast";
  const [value = [], type = []] = cast ? splitAt(given, "as") : [given];
  const result = expression(value, scope);
  if (COUNTS.test(name)) return reading([]);
  if (TESTS.test(name)) return asTest(result, scope);
  if (TALLIES.test(name)) return reading(computed(result.origins.filter(({ use }) => use !== "test")));
  return has(type[0], "json", "jsonb") ? result : combine([result]);
}

/** CASE gives what follows a THEN or its ELSE, and only tests the rest. */
function choice(parts: readonly Part[], scope: Scope): Operand {
  const [conditions, results]: [Operand[], Operand[]] = [[], []];
  let start = 0;
  for (let place = 0; place <= parts.length; place++) {
    if (place < parts.length && !has(parts[place], "when", "then", "else")) continue;
    const into = has(parts[start - 1], "then", "else") ? results : conditions;
    into.push(expression(parts.slice(start, place), scope));
    start = place + 1;
  }
  return combine([asTest(combine(conditions), scope), ...results]);
}

/** Goes on through `.field`, `['field']`, `->> 'field'` and `::type`. */
function withPicks(parts: readonly Part[], operand: Operand & { next: number }): Operand & { next: number } {
  let { origins, next } = operand;
  for (;;) {
    const [mark, after] = [parts[next], parts[next + 1]];
    const [key, more] = inside(mark, "[") ?? [];
    const field = has(mark, ".") && !inside(parts[next + 2]) ? nameIn(after) : undefined;
    const path = has(mark, "->", "->>", "#>", "#>>") ? fieldsIn(after) : more ? undefined : fieldsIn(key);
    if (field !== undefined) origins = picked(origins, [field]);
    else if (path) origins = picked(origins, path);
    else if (has(mark, "::")) origins = has(after, "json", "jsonb") ? origins : computed(origins);
    else return { ...operand, origins, next };
    next += key ? 1 : 2;
    // Postgres spells a view's keys as 'field'::text.
    if (path && !key && has(parts[next], "::") && has(parts[next + 1], "text")) next += 2;
  }
}

/** The field names in a key, or in a path such as `$.a[0].b`, `/a/b` or `{a,b}`. Undefined if it may match any field. */
function fieldsIn(key: Part | undefined): string[] | undefined {
  if (key?.kind !== "string" || /\*|\.\.|\\/.test(key.value.replaceAll("[*]", ""))) return undefined;
  const names = /^[$/{]/.test(key.value) ? key.value.split(/[$./{},"[\]*#]+/) : [key.value];
  const fields = names.filter((name) => !/^-?\d*$/.test(name)).map((name) => name.trim().toLowerCase());
  return fields.length > 0 ? fields : undefined;
}
