import { basename } from "node:path";
import { findNamed } from "../../core/names.js";
import type { Dialect } from "../../core/schema.js";
import type { DataFile } from "../../io/formats/data-file.js";
import { type Entry, placeIn, type Told } from "../import/entry.js";
import { labelsOf, type Model, proseOf, readModels } from "./model.js";
import { ModelSql, tableOf } from "./model-sql.js";
import { keyOf, passagesOf, textOf } from "./passages.js";

type Placed = Told & { readonly at: readonly PropertyKey[] };

export function ossieEntries(file: DataFile, dialect: Dialect): Entry[] {
  const origin = { format: "ossie", name: basename(file.path) } as const;
  return readModels(file).flatMap((model, m) =>
    [...toldBy(model, dialect), { about: "model", model, at: [] } as const].map(
      ({ at, ...told }): Entry => ({ ...told, ...placeIn(file, "semantic_model", m, ...at), origin }),
    ),
  );
}

/**
 * A dataset or a plain field is the table or column that it names, and a metric or a computed field is a term. What the
 * catalog has no place for becomes a document: a dataset that is a query, a join that is no key, the model's own context.
 */
export function toldBy(model: Model, dialect: Dialect): Placed[] {
  const sql = new ModelSql(model, dialect);
  const types = new Map<unknown, string | undefined>(
    model.datasets.flatMap(({ fields = [] }) => fields.map((field) => [field, field.datatype])),
  );
  const texts = passagesOf(model, sql).flatMap((passage): Placed[] => {
    const { item, at, home, tables } = passage;
    const [text, name] = [textOf(passage), home.name ?? ""];
    if (home.kind === "document") return text ? [{ at, about: "document", title: name, text, tables }] : [];
    if (home.table === null) {
      const links = tables.map((table): Placed => ({ at, about: "asset", table, column: null, terms: [name] }));
      return [{ at, about: "term", name, definition: text }, ...links];
    }
    const { kind, owners, tags, terms, declared } = labelsOf(item);
    const [table, column] = [home.table, home.column];
    const said = { description: text || undefined, type: kind ?? types.get(item), owners, tags, terms, declared };
    return [{ at, about: "asset", table, column, complete: column === null, ...said }];
  });
  return [...texts, ...keysOf(model, sql), ...proseIn(model)];
}

/** A key's columns exist, whether or not they are fields. */
function keysOf(model: Model, sql: ModelSql): Placed[] {
  const columnsOf = (at: PropertyKey[], table: string, names: readonly string[]): Placed[] =>
    names.map((column) => ({ at, about: "asset", table, column }));
  const primary = model.datasets.flatMap((dataset, i): Placed[] => {
    const [at, table] = [["datasets", i], tableOf(dataset)];
    const primaryKey = sql.keyColumns(dataset, dataset.primary_key ?? []) ?? [];
    return table ? [{ at, about: "asset", table, column: null, primaryKey }, ...columnsOf(at, table, primaryKey)] : [];
  });
  const foreign = (model.relationships ?? []).flatMap((relationship, i): Placed[] => {
    const [at, found] = [["relationships", i], keyOf(relationship, model, sql)];
    if (!found) return [];
    const { table, key } = found;
    const ends = [...columnsOf(at, table, key.columns), ...columnsOf(at, key.table, key.references)];
    return [{ at, about: "asset", table, column: null, foreignKeys: [key] }, ...ends];
  });
  return [...primary, ...foreign];
}

function proseIn(model: Model): Placed[] {
  const { glossary = [], documents = [] } = proseOf(model);
  const at = ["ai_context"];
  const tablesOf = (name: string): string | [] => {
    const dataset = findNamed(model.datasets, name);
    return (dataset && tableOf(dataset)) ?? [];
  };
  return [
    ...glossary.map((term): Placed => ({ at, about: "term", ...term })),
    ...documents.map(
      ({ datasets = [], ...own }): Placed => ({ at, about: "document", ...own, tables: datasets.flatMap(tablesOf) }),
    ),
  ];
}
