import { groupBy } from "../../core/collections.js";
import { hashText } from "../../core/fingerprint.js";
import { findNamed, tablePath } from "../../core/names.js";
import { appendSentence, list, oneLine, quotedList } from "../../core/prose.js";
import type { ForeignKey } from "../../core/schema.js";
import { plainText } from "../../core/words.js";
import { code } from "../code-spans.js";
import { type FactKey, factKey } from "../facts.js";
import { contextOf, type Dataset, type Item, labelsOf, type Model, type Relationship } from "./model.js";
import { type Formula, type ModelSql, tableOf, tablesReadBy } from "./model-sql.js";

/** A sentence that is made from one of an item's keys. `fixed` is for one that the item cannot do without. */
export interface Part {
  readonly from: "expression" | "unique_keys" | "synonyms" | "instructions" | "examples" | "fixed";
  readonly text: string;
}

/** What one item of a model says in the catalog: its description, and then its parts. */
export interface Passage {
  readonly item: Item;
  /** Where the item stands in its model. */
  readonly at: readonly PropertyKey[];
  /** A description, a term or a document. Tables and columns are as the model spells them. */
  readonly home: FactKey;
  /** Those that the term or document is linked to. */
  readonly tables: readonly string[];
  readonly parts: readonly Part[];
}

export function textOf({ item, parts }: Pick<Passage, "item" | "parts">): string {
  return parts.map(({ text }) => text).reduce(appendSentence, item.description?.trim() ?? "");
}

/** The key that a relationship is, where it joins plain columns of two tables. */
export function keyOf(
  relationship: Relationship,
  model: Model,
  sql: ModelSql,
): { table: string; key: ForeignKey } | undefined {
  const [from, to] = endsOf(relationship, model);
  if (!from || !to) return undefined;
  const [table, columns] = [tableOf(from), sql.keyColumns(from, relationship.from_columns)];
  const [parent, references] = [tableOf(to), sql.keyColumns(to, relationship.to_columns)];
  return table && columns && parent && references ? { table, key: { columns, table: parent, references } } : undefined;
}

function endsOf({ from, to }: Relationship, { datasets }: Model): Dataset[] {
  return [from, to].flatMap((name) => findNamed(datasets, name) ?? []);
}

export function passagesOf(model: Model, sql: ModelSql): Passage[] {
  const { datasets, relationships = [], metrics = [] } = model;
  const computed = datasets.flatMap(({ fields = [] }) => fields.filter((field) => sql.column(field) === undefined));
  const namesakes = groupBy([...computed, ...metrics], ({ name }) => name.toLowerCase());
  const isTaken = (name: string): boolean => (namesakes.get(name.toLowerCase())?.length ?? 0) > 1;
  const about = { item: model, at: [], parts: contextParts(model), tables: datasets.flatMap(tablesOf) };
  return [
    { ...about, home: factKey("document", { name: `Semantic model ${model.name}` }) },
    ...datasets.flatMap((dataset, i) => datasetPassages(dataset, ["datasets", i], sql, isTaken)),
    ...relationships.flatMap((item, i): Passage | [] => {
      const [ends, parts] = [endsOf(item, model), contextParts(item)];
      const [from, to] = ends;
      // A key says all that there is to say of most.
      const isKey = keyOf(item, model, sql) && !ends.some((end) => sql.keepsName(end));
      if (!from || !to || (isKey && parts.length === 0)) return [];
      const pairs = item.from_columns.map(
        (name, j) => `${sql.value(from, name)} = ${sql.value(to, item.to_columns[j] ?? "")}`,
      );
      const join = fixed(`Many to one, on ${code(pairs.join(" AND "))}.`, ...standIns(ends, sql));
      const home = factKey("document", { name: `Join ${item.name}` });
      return { item, at: ["relationships", i], home, tables: tablesOf(from), parts: [...join, ...parts] };
    }),
    ...metrics.map((item, i): Passage => {
      const { term = item.name, hash } = labelsOf(item);
      const isInDescription = hash === hashOf(item.expression.dialects[0]?.expression ?? "");
      const parts = [
        ...(isInDescription ? [] : [formulaPart(sql.formula(item.expression), sql)]),
        ...contextParts(item),
      ];
      return { item, at: ["metrics", i], home: factKey("term", { name: term }), tables: [], parts };
    }),
  ];
}

export function hashOf(expression: string): string {
  return hashText(oneLine(expression)).slice(0, 8);
}

function datasetPassages(
  dataset: Dataset,
  at: PropertyKey[],
  sql: ModelSql,
  isTaken: (name: string) => boolean,
): Passage[] {
  const [table, tables] = [tableOf(dataset), tablesOf(dataset)];
  const fields = (dataset.fields ?? []).map((item, i): Passage => {
    const [column, place] = [sql.column(item), { item, at: [...at, "fields", i], tables }];
    if (column !== undefined) {
      const parts = [...alias(item.name, [column]), ...contextParts(item)];
      return { ...place, home: factKey("description", { table, column }), parts };
    }
    const name = isTaken(item.name) ? `${dataset.name} ${item.name}` : item.name;
    const parts = [formulaPart(sql.formula(item.expression, dataset), sql), ...contextParts(item)];
    return { ...place, home: factKey("term", { name }), parts };
  });

  const primary = dataset.primary_key ?? [];
  const others = (dataset.unique_keys ?? []).filter((key) => key.length > 0 && key.join() !== primary.join());
  const grain = (key: readonly string[]): string => `Has one row per ${list(sql.keyColumns(dataset, key) ?? key)}.`;
  const unique: Part[] = others.length > 0 ? [{ from: "unique_keys", text: others.map(grain).join(" ") }] : [];
  const own = { item: dataset, at, tables };
  if (table !== undefined) {
    const parts = [...unique, ...alias(dataset.name, tablePath(table)), ...contextParts(dataset)];
    return [{ ...own, home: factKey("description", { table }), parts }, ...fields];
  }
  // The warehouse has no such table, so one document says what the query gives.
  const described = fields.flatMap((field) =>
    field.home.column === null || textOf(field) === ""
      ? []
      : `${field.home.column}: ${textOf(field).replace(/\.?$/, ".")}`,
  );
  const query = fixed(
    `Its rows are those of ${code(dataset.source.trim())}.`,
    ...(primary.length > 0 ? [grain(primary)] : []),
  );
  const parts = [...query, ...unique, ...contextParts(dataset), ...fixed(...described)];
  const home = factKey("document", { name: `Dataset ${dataset.name}` });
  return [{ ...own, home, parts }, ...fields.filter((field) => field.home.kind === "term")];
}

function tablesOf(dataset: Dataset): string[] {
  const table = tableOf(dataset);
  return table === undefined ? tablesReadBy(dataset) : [table];
}

function fixed(...texts: readonly string[]): Part[] {
  return texts.map((text) => ({ from: "fixed", text }));
}

/** Says nothing of a name that only repeats the warehouse's. */
function alias(name: string, path: readonly string[]): Part[] {
  const same = path.flatMap((_, i) => plainText(path.slice(i).join("")));
  const isSame = [name, name.replace(/_\d+$/, "")].some((own) => same.includes(plainText(own)));
  return isSame ? [] : fixed(`The semantic model calls it "${name}".`);
}

function standIns(datasets: readonly Dataset[], sql: ModelSql): string[] {
  return datasets.flatMap((own) => {
    const meaning = tableOf(own) ?? `the query in the document "Dataset ${own.name}"`;
    return sql.keepsName(own) ? `Here ${own.name} stands for ${meaning}.` : [];
  });
}

function formulaPart({ text, foreign, isSql, datasets }: Formula, sql: ModelSql): Part {
  const formula = isSql
    ? `Calculated as ${code(text)}${foreign ? `, in ${foreign}` : ""}.`
    : `Defined in ${foreign} as: ${text}.`;
  return { from: "expression", text: [formula, ...standIns(datasets, sql)].join(" ") };
}

function contextParts(item: Item): Part[] {
  const { synonyms = [], instructions = "", examples = [] } = contextOf(item);
  const parts: Part[] = [
    { from: "synonyms", text: synonyms.length > 0 ? `Also called ${quotedList(synonyms, "or")}.` : "" },
    { from: "instructions", text: instructions.trim() },
    { from: "examples", text: examples.length > 0 ? `For example: ${quotedList(examples)}.` : "" },
  ];
  return parts.filter(({ text }) => text !== "");
}
