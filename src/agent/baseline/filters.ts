import type { Table } from "../../catalog/catalog.js";
import { defaultFilterIn } from "../../claims/kinds/default-filter.js";
import { listedValues } from "../../claims/listed-values.js";
import { type Metric, metricsIn } from "../../claims/metric.js";
import { sqlIn } from "../../claims/text.js";
import { groupBy, unique } from "../../core/collections.js";
import { contentStems, isFunctionWord, MONTHS } from "../../core/words.js";
import type { Field, Fragment, Linker } from "./linker.js";
import { spell, use, type Word } from "./sentence.js";

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const COMPARISONS = {
  BETWEEN: `between ${NUMBER} and`,
  ">=": "at least|no less than|no fewer than",
  "<=": "at most|no more than|up to",
  ">": "over|above|(?:more|greater|higher|longer|larger|bigger|heavier|older|taller) than",
  "<": "under|below|(?:less|fewer|lower|shorter|smaller|lighter|younger) than",
  "=": "exactly|equal to|of",
};

/** Glossary terms that the question names: each gives a formula, a filter or both. */
export function termParts(linker: Linker): { formula: Fragment | undefined; filters: Fragment[] } {
  const terms = linker.catalog.terms.toSorted((a, b) => b.name.length - a.name.length);
  const metrics = metricsIn(linker.catalog);
  const parts = terms.flatMap(({ name, definition }) => {
    const metric = metrics.find((own) => own.name === name);
    if (metric) return metricParts(linker, metric);
    const words = sqlIn(definition).length > 0 ? linker.sentence.find(name) : [];
    use(words);
    return words.length > 0 ? sqlIn(definition).map((sql) => linker.quoted(sql)) : [];
  });
  const isFilter = ({ sql }: Fragment): boolean =>
    /^(?!.*\b(SUM|AVG|COUNT|CASE)\b).*([<>=]|\b(IS|IN|NOT)\b)/i.test(sql);
  return { formula: parts.find((part) => !isFilter(part)), filters: parts.filter(isFilter) };
}

/** It joins by keys alone, so a formula that brings its own tables is beyond it. */
function metricParts(linker: Linker, { names, formula, filter, table }: Metric): Fragment[] {
  const words = names.map((name) => linker.sentence.find(name)).find(({ length }) => length > 0);
  const home = linker.catalog.tables.find(({ name }) => linker.quote.table(name) === table);
  if (!words || !formula || !home) return [];
  use(words);
  const measure = linker.quoted(formula);
  return [{ ...measure, tables: unique([home, ...measure.tables]) }, ...(filter ? [linker.quoted(filter)] : [])];
}

/** Values that a description lists and the question names, by their spelling or by their meaning. */
export function valueFilters(linker: Linker): Fragment[] {
  const { sentence, quote, tableWords } = linker;
  const nearby = ({ table, column }: Field): number => sentence.shared(`${table.name} ${column.name}`).length;
  const matches = linker.fields
    .flatMap((field) => listedValues(field.column.description).map((literal) => ({ field, literal })))
    .flatMap((listed) => {
      const { meaning, value } = listed.literal;
      const phrases = [...meaning.split(" or "), /\p{L}./u.test(value) ? value : ""];
      return phrases.map((phrase) => ({ ...listed, words: sentence.find(phrase) }));
    })
    .filter(({ words }) => words.some((word) => !isFunctionWord(word.text) && !tableWords.includes(word)))
    .sort((a, b) => b.words.length - a.words.length || nearby(b.field) - nearby(a.field));
  // Words belong to the first column that claims them, though they may stand for several of its codes.
  const claimed = matches.filter(({ field, words }) => {
    const first = matches.find((other) => other.words.some((word) => words.includes(word)));
    return first?.field === field && first.words.length === words.length;
  });
  return [...groupBy(claimed, ({ field }) => field)].map(([field, found]) => {
    const words = found.flatMap((match) => match.words);
    use([...words, ...sentence.find(field.column.name, sentence.around(words))]);
    const values = unique(found.map(({ literal }) => quote.literal(literal))).join(", ");
    const [one, several] = sentence.negates(words) ? ["<>", "NOT IN"] : ["=", "IN"];
    return linker.test(field, found.length > 1 ? `${several} (${values})` : `${one} ${values}`);
  });
}

/** A year or a month: in it, before it, after it or since it. */
export function dateFilters(linker: Linker, subject: Table | undefined): Fragment[] {
  const { sentence, fields } = linker;
  const found = sentence.take(`(in|during|for|before|after|since) (?:(${MONTHS.join("|")}) )?((?:19|20)\\d\\d)`);
  if (!found) return [];
  const [relation = "", month, year] = found.groups;
  const times = fields.filter(({ family, column }) => family === "time" || /(^|_)year$/i.test(column.name));
  const field = linker.column(sentence.words, "time") ?? times.find(({ table }) => table === subject) ?? times[0];
  const start = (step: number): string => {
    const date = new Date(Date.UTC(Number(year), month ? MONTHS.indexOf(month) + step : step * 12));
    return field?.family !== "time" ? String(date.getUTCFullYear()) : `'${date.toISOString().slice(0, 10)}'`;
  };
  const tests = { before: [`< ${start(0)}`], after: [`>= ${start(1)}`], since: [`>= ${start(0)}`] }[relation];
  return (tests ?? [`>= ${start(0)}`, `< ${start(1)}`]).flatMap((test) => (field ? linker.test(field, test) : []));
}

export function numberFilters(linker: Linker): Fragment[] {
  const { sentence } = linker;
  return Object.entries(COMPARISONS).flatMap(([operator, words]) => {
    const found = sentence.take(`(?:${words}) ${NUMBER}`);
    if (!found) return [];
    const before = sentence.words.slice(Math.max(0, found.from - 4), found.from);
    const field = linker.column(before, "number") ?? linker.column(sentence.after(found.to), "number");
    use(sentence.words.slice(found.from, found.to), field !== undefined);
    const fragment = field && linker.fragment(field);
    return fragment ? { ...fragment, sql: `${fragment.sql} ${operator} ${found.groups.join(" AND ")}` } : [];
  });
}

/** Conditions that a description says always apply, unless the question is about those very rows. */
export function defaultFilters(linker: Linker, table: Table): Fragment[] {
  return [table, ...table.columns].flatMap(({ name, description }) => {
    const sql = defaultFilterIn(description);
    const asked = name !== table.name && linker.sentence.shared(name).length > 0;
    return sql && !asked ? linker.quoted(sql) : [];
  });
}

/** Takes unexplained words for a flag's name, or for a value of the likeliest column. */
export function guessFilter(linker: Linker, run: Word[], subject: Table): (Fragment & { guess?: string }) | undefined {
  const { sentence, fields } = linker;
  const not = sentence.negates(run);
  const flags = fields.filter(({ family, column }) => family === "boolean" || /^(is|has)_/i.test(column.name));
  const flag = flags.find(({ column }) => contentStems(column.name).join() === contentStems(spell(run)).join());
  if (flag) return linker.test(flag, `= ${flag.family === "boolean" ? !not : Number(!not)}`);

  const beside = sentence.around(run);
  const columnWords = fields.flatMap(({ column }) => sentence.shared(column.name));
  const columnBeside = beside.filter((word) => columnWords.includes(word));
  const named = linker.column(columnBeside, "text");
  const value = spell(run.filter((word) => !word.used));
  const described = linker.table(beside.slice(-1));
  const table = described ?? linker.table(beside) ?? subject;
  const like = (pattern: RegExp): Field | undefined =>
    fields.find((field) => field.table === table && field.family === "text" && pattern.test(field.column.name));
  const lead = spell(sentence.words.slice(0, run[0]?.index));
  const place = / (in|from)$/.test(lead) ? like(/country|city|region|location/i) : undefined;
  const kind = described || / .+ (is|are|was|were|not)$/.test(lead) ? like(/status|state|type|kind/i) : undefined;
  const field = named ?? place ?? kind ?? (lead && /^\p{Lu}/u.test(value) ? linker.label(table) : undefined);
  if (!field || value === "") return undefined;
  const test = linker.test(field, `${not ? "<>" : "="} ${linker.quote.literal({ type: "text", value })}`);
  return { ...test, guess: `Took "${value}" for a value of ${field.table.name}.${field.column.name}.` };
}
