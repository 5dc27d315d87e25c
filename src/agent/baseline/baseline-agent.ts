import type { Table } from "../../catalog/catalog.js";
import { unique } from "../../core/collections.js";
import { SMALLER_UNITS } from "../../core/units.js";
import { isFunctionWord } from "../../core/words.js";
import { DIALECTS } from "../../sql/dialects/index.js";
import type { Quoting } from "../../sql/quoting.js";
import type { Agent, AgentRequest, Answer } from "../agent.js";
import { askAbout, asOneQuestion } from "./conversation.js";
import { dateFilters, defaultFilters, guessFilter, numberFilters, termParts, valueFilters } from "./filters.js";
import { joinTables } from "./joins.js";
import { Linker } from "./linker.js";
import { Sentence, spell, use } from "./sentence.js";
import { readShape, type Shape } from "./shape.js";

const CONFIDENCE = { linked: 0.9, guessed: 0.6, lost: 0.3 };

/** Needs no model, so that Metamend runs with no key. It reads only its context, and is honest about its limits. */
export const baselineAgent: Agent = { label: "baseline (no model)", answer };

async function answer({ question, dialect, context: { catalog }, history, mayAsk }: AgentRequest): Promise<Answer> {
  const sentence = new Sentence(asOneQuestion(question, history));
  const linker = new Linker(catalog, sentence, DIALECTS[dialect].quote);
  const { formula, filters } = termParts(linker);
  const topic = formula?.tables[0] ?? linker.named[0]?.table;
  filters.push(...valueFilters(linker), ...dateFilters(linker, topic), ...numberFilters(linker));
  const shape = readShape(linker, formula);
  const linked = shape.measure?.of?.tables[0] ?? shape.measure?.table ?? shape.columns[0]?.tables[0] ?? topic;
  const subject = linked ?? filters[0]?.tables[0] ?? catalog.tables[0];
  if (!subject) return { sql: null, confidence: 0, assumptions: ["The context has no tables."] };

  const needed = (listed = shape.columns): Table[] =>
    [...listed, ...filters, shape.measure?.of].flatMap((part) => part?.tables ?? []);
  // The words that name a join's key are explained by it, and must not be taken for values.
  joinTables(linker, subject, needed());
  use([...linker.tableWords, ...sentence.words.filter(({ text }) => SMALLER_UNITS.has(text))]);
  const guesses: string[] = [];
  const lost = linked ? [] : [`The question names no table, so ${subject.name} is a guess.`];
  if (!shape.measure && (shape.rank || shape.columns.length === 0)) lost.push("Could not tell what is asked for.");
  for (const run of sentence.unexplained()) {
    if (mayAsk) return { sql: null, clarify: askAbout(spell(run)), confidence: null, assumptions: [] };
    const rest = spell(run.filter((word) => !word.used));
    const content = run.filter((word) => !isFunctionWord(word.text));
    const filter = content.length > 0 ? guessFilter(linker, content, subject) : undefined;
    if (filter) filters.push(filter);
    if (rest && (!filter || run.some((word) => !word.used && !content.includes(word))))
      lost.push(`Nothing in the context explains "${rest}".`);
    if (filter?.guess) guesses.push(filter.guess);
  }

  const joins = joinTables(linker, subject, needed());
  const read = [subject, ...joins.map(({ table }) => table)];
  const columns = shape.columns.map((column) => linker.within(read, column));
  const unreached = unique(needed(columns)).filter((table) => !read.includes(table));
  lost.push(...unreached.map(({ name }) => `No declared key joins ${subject.name} to ${name}.`));
  const conditions = [...filters, ...read.flatMap((table) => defaultFilters(linker, table))]
    .filter(({ tables }) => tables.every((table) => read.includes(table)))
    .map(({ sql }) => (/\bOR\b/i.test(sql) ? `(${sql})` : sql));
  const [key, more] = joins.some(({ fansOut }) => fansOut) ? subject.primaryKey : [];
  const rows = key && !more ? `DISTINCT ${linker.quote.column(subject.name, key)}` : "*";
  const from = [linker.quote.table(subject.name), ...joins.map(({ sql }) => sql)].join("\n");
  const ranksOwnRows = linker.named.some(({ table }) => table === subject && table === shape.columns[0]?.tables[0]);
  const confidence = CONFIDENCE[lost.length > 0 ? "lost" : guesses.length > 0 ? "guessed" : "linked"];
  return {
    sql: write({ ...shape, columns }, { own: ranksOwnRows, rows, from, where: unique(conditions) }, linker.quote),
    confidence,
    assumptions: [...guesses, ...lost],
  };
}

type Parts = { readonly own: boolean; readonly rows: string; readonly from: string; readonly where: string[] };

function write({ columns, measure, rank }: Shape, { own, rows, from, where }: Parts, quote: Quoting): string {
  // Ranking a table's rows by their own column needs no aggregate. Any other ranking does.
  const aggregate = measure && (measure.aggregate ?? (own ? undefined : "SUM"));
  const inner = measure?.of?.sql ?? rows;
  const value = measure && (aggregate ? `${aggregate}(${inner})` : inner);
  const listed = columns.map(({ sql }) => sql);
  const clauses = [
    `SELECT ${[...listed, ...(value && !rank ? [value] : [])].join(", ") || "*"}`,
    `FROM ${from}`,
    where.length > 0 && `WHERE ${where.join(" AND ")}`,
    aggregate !== undefined && listed.length > 0 && `GROUP BY ${listed.join(", ")}`,
    rank && value && `ORDER BY ${quote.order(value, rank.direction)}`,
    rank && `LIMIT ${rank.limit}`,
  ];
  return clauses.filter(Boolean).join("\n");
}
