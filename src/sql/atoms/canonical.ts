import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { columnsOf, isOperation, literalOf, numberOf, type Operation, partsOf, type Term, type Value } from "./term.js";

// One name and one shape for what the engines, and people, spell in several ways.

type Draft = Omit<Operation, "kind" | "key" | "columns" | "names">;

const MAX_KEY_LENGTH = 2000;
const SYNONYMS: Readonly<Record<string, string>> = {
  ...{ "==": "=", "<=>": "is", "!=": "<>", ilike: "like", "~~": "like", "~~*": "like", div: "//", mod: "%" },
  ...{ ifnull: "coalesce", nvl: "coalesce", if: "case", iif: "case", try_cast: "cast" },
  ...{ mean: "avg", total: "sum", max_by: "arg_max", argmax: "arg_max", min_by: "arg_min", argmin: "arg_min" },
  ...{ "at time zone": "zone", convert_tz: "zone", lcase: "lower", ucase: "upper" },
};
const AGGREGATE =
  /^(count|sum|avg|min|max|median|mode|arg_m(in|ax)|any_value|first|last|bool_(and|or)|(string|array)_agg|group_concat|(stddev|var|quantile|percentile)\w*)$/;
const PART = /^(year|quarter|month|week(ofyear)?|day(of(week|month|year)|name)?|(iso)?dow|weekday|hour|minute)$/;
const JSON_PATH = /^(->>?|#>>?|\[\]|jsonb?_(extract\w*|value)|struct_extract)$/;
/** What a format of strftime, DATE_FORMAT or to_char takes from a time. */
const FORMATS: readonly (readonly [RegExp, string, string])[] = [
  [/^(%Y|YYYY)$/, "part", "year"],
  [/^(%m|%c|MM)$/, "part", "month"],
  [/^(%H|HH24)$/, "part", "hour"],
  [/^(%Y-%m|YYYY-MM)(-01)?$/, "trunc", "month"],
  [/^(%Y-%m-%d|YYYY-MM-DD)$/, "trunc", "day"],
  [/^/, "part", "other"],
];

export function isAggregate(term: Term): boolean {
  return term.kind === "operation" && AGGREGATE.test(term.name);
}

/** An aggregate, or a function over a window. */
export function isOverRows(term: Term): boolean {
  return isAggregate(term) || (term.kind === "operation" && term.window !== undefined);
}

export function constant(type: Value["type"], value: string, sql = value, at?: Value["at"]): Value {
  const key = type === "text" ? JSON.stringify(value) : type === "number" ? String(Number(value)) : value;
  return { kind: "value", type, value, sql, key, at, names: [] };
}

export function operation(draft: Draft): Operation {
  const own: Operation = { ...draft, kind: "operation", key: "", names: [], columns: [] };
  const parts = partsOf(own);
  const keys = parts.map(({ key }) => key);
  if (["=", "and", "or", "*", "+"].includes(own.name)) keys.sort();
  const key = `${own.name}${own.word ? `:${own.word}` : ""}${own.distinct ? "!" : ""}(${keys.join(",")})`;
  const columns = unique(parts.flatMap(columnsOf), (column) => `${column.source.id} ${column.key}`);
  return { ...own, columns, key: key.length > MAX_KEY_LENGTH ? fingerprint(key) : key };
}

/** An `=` that the query means and does not write. */
export function equality(left: Term, right: Term): Term {
  return operation({ name: "=", args: [left, right], sql: `${left.sql} = ${right.sql}` });
}

export function canonical(given: Draft): Term {
  const draft = { ...given, name: SYNONYMS[given.name] ?? given.name };
  return ofValues(draft) ?? ofDocuments(draft) ?? ofTimes(draft) ?? ofChoices(draft) ?? operation(draft);
}

function ofValues({ name, args, sql, at }: Draft): Term | undefined {
  const [first, second] = args;
  if (first && ["()", "collate", "binary", "json_unquote"].includes(name)) return { ...first, sql };
  const [a, b] = [numberOf(first), numberOf(second)];
  if (a !== undefined && args.length === 1 && name === "-") return constant("number", String(-a), sql, at);
  if (first?.kind === "value" && args.length === 1 && (name === "cast" || name === "date"))
    return { ...first, sql, at };
  // Postgres keeps a view's IN as `= ANY (ARRAY[…]::text[])`, its NOT IN as `<> ALL (…)` and its NOT LIKE as `!~~`.
  if (name === "cast" && isOperation(first, "list")) return { ...first, sql, at };
  const not = (own: string, parts: readonly Term[]): Term =>
    operation({ name: "not", args: [operation({ name: own, args: parts, sql: `NOT (${sql})` })], sql, at });
  const [list] = isOperation(second, "all") ? second.args : [];
  if (name === "<>" && first && isOperation(list, "list")) return not("in", [first, ...list.args]);
  if (name.startsWith("!~~")) return not("like", args);
  const folded = a === undefined || b === undefined ? undefined : { "*": a * b, "+": a + b, "-": a - b }[name];
  return folded === undefined ? undefined : constant("number", String(folded), sql, at);
}

/** A value inside a document counts as a column of its own. */
function ofDocuments({ name, word, args: [first, ...rest], sql, at }: Draft): Term | undefined {
  if (first?.kind !== "column" || !(name === "." || JSON_PATH.test(name))) return undefined;
  const written =
    name === "." ? [word] : rest.map((part) => part.kind === "value" && part.type === "text" && part.value);
  const keys = written.flatMap((text) => (text ? (text.match(/[^$./{},"[\]]+/g) ?? []) : []));
  return keys.length > 0
    ? { ...first, path: [...first.path, ...keys], key: [first.key, ...keys].join("."), sql, at }
    : undefined;
}

function ofTimes(draft: Draft): Term | undefined {
  const { name, word, args } = draft;
  const [first, second] = args;
  if (!first) return undefined;
  const of = (own: string, unit: string | undefined, time: Term): Term =>
    operation({ ...draft, name: own, word: unit?.toLowerCase(), args: [time] });
  if (PART.test(name) && args.length === 1) return of("part", name, first);
  if (name === "extract") return of("part", word, first);
  if (/^date_?(part|trunc)$/.test(name) && second)
    return of(name.replace(/date_?/, ""), literalOf(first)?.value, second);
  if (name === "cast" && word === "date") return of("trunc", "day", first);
  if (name === "cast" && isOperation(first, "part")) return { ...first, sql: draft.sql, at: draft.at };
  if (name === "timezone" && second) return operation({ ...draft, name: "zone", args: [second, first] });
  if (name === "date" || name === "datetime") {
    const time = modified(first, args.slice(1));
    return name === "date" ? of("trunc", "day", time) : { ...time, sql: draft.sql, at: draft.at };
  }
  if (["strftime", "date_format", "to_char"].includes(name) && second) {
    const [time, format] = first.kind === "value" ? [second, first] : [first, second];
    const [, own = "part", unit] = FORMATS.find(([pattern]) => pattern.test(literalOf(format)?.value ?? "")) ?? [];
    return of(own, unit, modified(time, args.slice(2)));
  }
  const sign = ["+", "date_add", "adddate"].includes(name) ? 1 : ["-", "date_sub", "subdate"].includes(name) ? -1 : 0;
  const step = sign === 0 ? undefined : intervalOf(second);
  return step && shifted(first, { ...step, amount: sign * step.amount }, draft);
}

interface Step {
  readonly amount: number;
  readonly unit: string;
}

function stepIn(text: string): Step | undefined {
  const [, amount, unit] = /^\s*([+-]?[\d.]+)\s*([a-z]+?)s?\s*$/i.exec(text) ?? [];
  return unit ? { amount: Number(amount), unit: unit.toLowerCase() } : undefined;
}

function intervalOf(term: Term | undefined): Step | undefined {
  if (term?.kind !== "operation" || !/^(interval|to_[a-z]+s)$/.test(term.name)) return undefined;
  const amount = literalOf(term.args[0])?.value;
  return amount === undefined ? undefined : stepIn(`${amount} ${term.word ?? term.name.replace(/^interval|^to_/, "")}`);
}

function shifted(time: Term, { amount, unit }: Step, { sql, at }: Pick<Draft, "sql" | "at">): Term {
  return operation({ name: "shift", word: unit, args: [time, constant("number", String(amount))], sql, at });
}

/** SQLite's modifiers, such as `'+2 months'` and `'unixepoch'`. */
function modified(time: Term, modifiers: readonly Term[]): Term {
  return modifiers.reduce((inner, modifier) => {
    const [text = "", sql] = [literalOf(modifier)?.value, `datetime(${inner.sql}, ${modifier.sql})`];
    const [step, start] = [stepIn(text), /^start of (\w+)$/.exec(text)?.[1]];
    if (step) return shifted(inner, step, { sql });
    if (modifier.kind !== "value") return operation({ name: "datetime", args: [inner, modifier], sql });
    return operation({ name: start ? "trunc" : text, word: start, args: [inner], sql });
  }, time);
}

function ofChoices(draft: Draft): Term | undefined {
  const { name, args } = draft;
  const [first, second, third] = args;
  if (!first) return undefined;
  if (name === "count_if" || name === "countif")
    return operation({
      ...draft,
      name: "count",
      args: [operation({ name: "star", args: [], sql: "*" })],
      filter: first,
    });
  if (name === "case of") {
    const rest = args
      .slice(1)
      .map((part, i, all) => (i % 2 === 0 && i < all.length - 1 ? equality(first, part) : part));
    return canonical({ ...draft, name: "case", args: rest });
  }
  if (name !== "case" || !second || args.length > 3) return undefined;
  // `CASE WHEN x IS NULL THEN y ELSE x END` is a COALESCE, and `CASE WHEN x = 0 THEN NULL ELSE x END` a NULLIF.
  const negated = isOperation(first, "not");
  const [test, then, otherwise] = negated ? [first.args[0], third, second] : [first, second, third];
  if (test?.kind !== "operation" || !otherwise || test.args[0]?.key !== otherwise.key) return undefined;
  if (test.name === "is null" && then) return operation({ ...draft, name: "coalesce", args: [otherwise, then] });
  const isNull = then?.kind === "value" && then.type === "null";
  return isNull && test.name === "=" ? operation({ ...draft, name: "nullif", args: test.args }) : undefined;
}
