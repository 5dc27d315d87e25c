import type { Catalog } from "../../../catalog/catalog.js";
import { rowsOf } from "../../../catalog/dbt/semantic/formula.js";
import { readMetrics } from "../../../catalog/dbt/semantic/metrics.js";
import { groupBy, unique } from "../../../core/collections.js";
import { indexOfRun, plainText, stems } from "../../../core/words.js";
import { isAggregate } from "../../../sql/atoms/canonical.js";
import { type Reading, readQuery } from "../../../sql/atoms/reading.js";
import { descend } from "../../../sql/atoms/term.js";
import type { Written } from "../../breaks.js";
import { losesName } from "../cause.js";
import type { Tables } from "../compare/tables.js";
import type { Places } from "../places.js";
import { type Definition, savedQueriesOf } from "../semantic/definitions.js";
import type { DefinitionHit } from "../semantic/reach.js";
import { type Resting, resting } from "./resting.js";

export function namesOf({ name, label }: Definition): string[] {
  return unique([label, name].filter(Boolean), plainText);
}

/** The definitions that are hit, and the terms, questions and saved queries that rest on those. */
export function onDefinitions(
  hits: readonly DefinitionHit[],
  metrics: readonly Definition[],

  { catalog, dialect, questions }: Written,
  { tables, places }: { readonly tables: Tables; readonly places: Places },
): Resting[] {
  const table = (id: string): string | undefined => {
    const pair = tables.pairOf(id, "before");
    return pair && places.nameOf(pair);
  };
  const queries = new Map(
    readMetrics(tables.builds.before.parsed, { dialect, table }).flatMap(({ id, sql }) =>
      sql ? [[id, `SELECT ${sql.formula} ${rowsOf(sql, { dialect })}`]] : [],
    ),
  );
  const atomsOf = (sql: string | undefined): Atoms | undefined => {
    const reading = sql === undefined ? undefined : readQuery(sql, { dialect, tables: catalog.tables });
    return reading && atomsIn(reading);
  };
  const phrases = [...metrics.flatMap(namesOf), ...catalog.terms.map(({ name }) => name)].map(stems);
  const asked = (hits.length > 0 ? questions : []).map((one) => ({ ...one, atoms: one.sql.map(atomsOf) }));
  const saved = savedQueriesOf(tables);
  return [...groupBy(hits, ({ definition }) => definition)].flatMap(([definition, own]) => {
    const { kind, name, home, label } = definition;
    const isMetric = kind === "metric";
    const names = isMetric ? namesOf(definition) : [];
    const formula = isMetric ? atomsOf(queries.get(definition.id)) : undefined;
    const using = asked.filter(
      ({ question, paraphrases, atoms }) =>
        [question, ...paraphrases].some((text) => names.some((one) => usesTerm(text, one, phrases))) ||
        atoms.some((query) => formula && query && computes(query, formula)),
    );
    return own.flatMap((hit) => {
      // An expected query does not go through the metric, so it runs whatever becomes of that.
      const softer = { ...hit, effect: hit.effect === "changes" ? "changes" : "possible" } as const;
      return [
        ...(hit.isOwn || (hit.isWhole && !isMetric)
          ? []
          : [resting(hit, { kind, name: home ? `${home}.${name}` : name, text: label || definition.file })]),
        ...termsOf(names, catalog).map((term) =>
          resting(hit.effect === "renamed" ? softer : hit, { kind: "term", name: term.name, text: term.definition }),
        ),
        ...using.map(({ id, question, suite }) =>
          resting(softer, { kind: "question", name: id, text: question, in: suite }),
        ),
        ...saved.flatMap((query) =>
          kind !== "measure" && query.words.includes(name) && (isMetric || hit.isOwn)
            ? resting(losesName(hit) ? { ...hit, effect: "fails" } : hit, {
                kind: "query",
                name: query.name,
                text: `It asks for ${name}.`,
              })
            : [],
        ),
      ];
    });
  });
}

export function termsOf(names: readonly string[], { terms }: Catalog): Catalog["terms"] {
  return terms.filter((term) => names.some((name) => plainText(name) === plainText(term.name)));
}

/** Not where its words are only a part of a longer term's. */
function usesTerm(text: string, term: string, phrases: readonly string[][]): boolean {
  const [said, own] = [stems(text), stems(term)];
  for (const longer of phrases.filter((other) => other.length > own.length && indexOfRun(other, own) >= 0)) {
    const at = indexOfRun(said, longer);
    if (at >= 0) said.fill("", at, at + longer.length);
  }
  return own.length > 0 && indexOfRun(said, own) >= 0;
}

interface Atoms {
  /** Each as its function and the columns that it takes, so that `SUM(a) / 100` is `SUM(a / 100)`. */
  readonly aggregates: readonly string[];
  readonly conditions: readonly string[];
}

function atomsIn({ outputs, order, conditions, tables }: Reading): Atoms {
  const all = descend(...outputs.map(({ term }) => term), ...order).filter(isAggregate);
  const aggregates = all.flatMap((term) => {
    if (term.kind !== "operation") return [];
    // A count is of rows, whichever of their columns it names.
    if (term.name === "count" && !term.distinct) return tables.map(({ table }) => `count ${table}`);
    const tested = new Set(
      conditions.flatMap(({ place, columns }) => (place === "rows" ? [] : columns.map(({ key }) => key))),
    );
    const columns = unique(descend(...term.args).flatMap((part) => (part.kind === "column" ? part.key : [])));
    const values = columns.filter((key) => !tested.has(key));
    return `${term.name} ${(values.length > 0 ? values : columns).sort().join()}`;
  });
  return { aggregates, conditions: conditions.map(({ key }) => key) };
}

/** It may narrow the metric to some rows, or take it by group. */
function computes(query: Atoms, metric: Atoms): boolean {
  const has = (part: keyof Atoms): boolean => metric[part].every((key) => query[part].includes(key));
  return metric.aggregates.length > 0 && has("aggregates") && has("conditions");
}
