import { groupBy } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { appendSentence } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import type { Catalog, Column, Document, Table, Term } from "../catalog.js";
import { matchTables } from "../import/match-tables.js";
import { sameText } from "../sources/approved-text.js";
import { contextOf, type Item, labelsOf, type Model, type Relationship } from "./model.js";
import { ModelSql } from "./model-sql.js";
import { toldBy } from "./ossie-entries.js";
import { keyOf, type Passage, passagesOf, textOf } from "./passages.js";

type Home = Table | Column | Term | Document;

export interface Revised {
  readonly models: readonly Model[];
  /** The catalog's table for each name that a model has for one. */
  readonly tables: ReadonlyMap<string, Table>;
  /** The tables, columns, terms and documents that the models speak for, and their keys. */
  readonly covered: ReadonlySet<object>;
  /** The datasets and fields that the catalog lacks. */
  readonly missing: readonly string[];
}

/** Imported models, with each text as the catalog has it now, and without what the catalog no longer has. */
export function revise(kept: readonly Model[], catalog: Catalog, dialect: Dialect, defaultSchema?: string): Revised {
  const tables = matchTables(
    kept.flatMap((model) => toldBy(model, dialect)),
    catalog,
    defaultSchema,
  );
  const read = kept.map((model) => ({ model, sql: new ModelSql(model, dialect) }));
  const homeOf = ({ home: { kind, table, column, name } }: Passage): Home | undefined => {
    if (kind === "term") return findNamed(catalog.terms, name ?? "");
    if (kind === "document") return catalog.documents.find(({ title }) => title === name);
    const found = tables.get(table ?? "");
    return column === null ? found : findNamed(found?.columns ?? [], column);
  };
  const [covered, missing]: [Set<object>, string[]] = [new Set(), []];
  const now = new Map<Item, Partial<Item> | undefined>();
  for (const [home, passages] of groupBy(
    read.flatMap(({ model, sql }) => passagesOf(model, sql)),
    homeOf,
  )) {
    const texts = [...new Set(passages.map(textOf))];
    const whole = !home ? "" : "definition" in home ? home.definition : "title" in home ? home.text : home.description;
    const isAsImported = sameText(whole, texts.reduce(appendSentence, ""));
    for (const passage of isAsImported && home ? [] : passages) {
      const own = textOf(passage);
      // Of several items that add up to one text, the first takes what was added since.
      const isIntact = own !== texts[0] && whole.includes(own);
      const rest = texts.reduce((text, other) => (other === own ? text : cut(text, other)), whole);
      const isGone = !home && passage.home.kind !== "document";
      now.set(passage.item, isGone ? undefined : isIntact ? {} : changesFor(passage, rest));
      if (!home && passage.home.kind === "description")
        missing.push([passage.home.table, passage.home.column ?? []].flat().join("."));
    }
    if (home && passages.some(({ item }) => !now.has(item) || now.get(item))) covered.add(home);
  }

  const update = <T extends Item>(item: T): T[] =>
    now.has(item) && !now.get(item) ? [] : [{ ...item, ...now.get(item) }];
  const models = read.flatMap(({ model, sql }) => {
    const datasets = model.datasets.flatMap(update).map((own) => ({ ...own, fields: own.fields?.flatMap(update) }));
    const stands = (relationship: Relationship): boolean => {
      if (![relationship.from, relationship.to].every((end) => findNamed(datasets, end))) return false;
      const found = keyOf(relationship, model, sql);
      if (!found) return true;
      const wanted = [tables.get(found.key.table)?.name, found.key.columns, found.key.references].join().toLowerCase();
      const key = tables
        .get(found.table)
        ?.foreignKeys.find(
          ({ table, columns, references }) => [table, columns, references].join().toLowerCase() === wanted,
        );
      return key !== undefined && Boolean(covered.add(key));
    };
    // A relationship has no description, so words that were added to it are instructions.
    const relationships = model.relationships?.filter(stands).flatMap(update).map(withoutDescription);
    return update(model).map((own) => ({ ...own, datasets, relationships, metrics: own.metrics?.flatMap(update) }));
  });
  return { models, tables, covered, missing };
}

/** The text less these words, and less the full stop that they were given. */
function cut(text: string, words: string): string {
  const at = words === "" ? -1 : text.lastIndexOf(words);
  if (at < 0) return text;
  const rest = text.slice(at + words.length).replace(/^\.?\s*/, "");
  return rest === "" ? text.slice(0, at).trimEnd() : text.slice(0, at) + rest;
}

/** Each key stays while its sentence does, and the other words are the description. Undefined if the formula has gone. */
function changesFor(passage: Passage, text: string): Partial<Item> | undefined {
  const { item, parts } = passage;
  if (sameText(text, textOf(passage))) return {};
  const gone = new Set(parts.flatMap((part) => (text.includes(part.text) ? [] : part.from)));
  const hasFormula = parts.some(({ from }) => from === "expression");
  if (gone.has("expression") || (labelsOf(item).hash && !hasFormula)) return undefined;
  const rest = parts.reduceRight((left, part) => cut(left, part.text), text);
  const context = Object.entries(contextOf(item)).filter(([key]) => ![...gone].some((from) => from === key));
  return {
    description:
      rest === appendSentence(item.description?.trim() ?? "", " ").trim() ? item.description : rest || undefined,
    ...(gone.has("unique_keys") && { unique_keys: undefined }),
    ...(context.length < Object.keys(contextOf(item)).length && {
      ai_context: context.length > 0 ? Object.fromEntries(context) : undefined,
    }),
  };
}

function withoutDescription({ description, ...own }: Relationship & Item): Relationship {
  const context = contextOf(own);
  return description
    ? { ...own, ai_context: { ...context, instructions: appendSentence(context.instructions ?? "", description) } }
    : own;
}
