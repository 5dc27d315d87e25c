import { parseDatasetUrn } from "../catalog/datahub/urns.js";
import type { AssetGraph, Dataset } from "../catalog/lineage/graph.js";
import { unique } from "../core/collections.js";
import { forAnyone, InputError } from "../core/errors.js";
import { findNamed, sameName, tablePath } from "../core/names.js";
import { likelyMeant, list } from "../core/prose.js";
import { compareTypes } from "./column-types.js";
import type { KnownTables } from "./migration/step.js";
import { newTableName, type Operation, removesName, type Statement, statementKey, type Unread } from "./operation.js";

export interface Located extends Operation {
  readonly urn: string;
  /** The column's type in the catalog. Empty where it is not known. */
  readonly from: string;
  /** For a change of type: every value of the old one fits the new. */
  readonly widens: boolean;
  /** For a rename: the catalog already has the new name. */
  readonly done: boolean;
  /** For the rename of a table: another table in the catalog has the new name. */
  readonly taken: boolean;
}

export interface Preference {
  /** From --platform. */
  readonly platform: string | undefined;
  /** The platforms to take otherwise, the likeliest first. */
  readonly likely: readonly string[];
}

/** Finds the dataset that a migration's name stands for. */
export class Locator implements KnownTables {
  readonly #graph: AssetGraph;
  readonly #preference: Preference;
  readonly #named = new Map<string, Promise<Dataset[]>>();

  constructor(graph: AssetGraph, preference: Preference) {
    this.#graph = graph;
    this.#preference = preference;
  }

  /** Either name may leave out its first parts. */
  async candidates(table: string): Promise<Dataset[]> {
    const wanted = tablePath(table).reverse();
    const fits = (path: readonly string[]): boolean =>
      path.toReversed().every((part, i) => sameName(part, wanted[i] ?? part));
    // A table with a bare name is in the default schema, and another schema's table of that name is not it.
    const isOwn = ({ table: own }: Dataset): boolean =>
      own !== null &&
      fits(tablePath(own)) &&
      (tablePath(own).length > 1 || ["main", "public", undefined].includes(wanted[1]?.toLowerCase()));
    const byPath = (dataset: Dataset): boolean => {
      const path = parseDatasetUrn(dataset.urn)?.path ?? [];
      return path.length > 1 && fits(path);
    };
    const inDatabase = (dataset: Dataset): boolean => {
      const [own, asked] = [databaseOf(dataset), wanted[2]];
      return own === undefined || asked === undefined || sameName(own, asked);
    };
    return (await this.#namesakes(table)).filter((one) => (isOwn(one) && inDatabase(one)) || byPath(one));
  }

  async lookUp(table: string): ReturnType<KnownTables["lookUp"]> {
    const all = await this.candidates(table);
    const fitting = this.#preferred(all);
    const dataset = fitting.find((one) => sameName(one.table ?? "", table)) ?? fitting[0] ?? all[0];
    return dataset && { id: dataset.urn, columns: dataset.columns };
  }

  async hasNamesake(table: string): Promise<boolean> {
    return (await this.#namesakes(table)).some((dataset) => tablePath(dataset.table ?? "").length <= 1);
  }

  async find(table: string): Promise<Dataset | undefined> {
    const all = await this.candidates(table);
    const { platform } = this.#preference;
    const platforms = list(unique(all.map((dataset) => dataset.platform)), "or");
    const fitting = this.#preferred(all);
    if (fitting.length === 0 && all.length > 0)
      throw new InputError("ambiguous_table", `"${table}" is not on ${platform}. It is on ${platforms}.`);
    const exact = fitting.filter((dataset) => sameName(dataset.table ?? "", table));
    const [dataset, another] =
      exact.length > 0 && unique(fitting, (one) => one.platform).length === 1 ? exact : fitting;
    if (!another) return dataset;
    const names = fitting.slice(0, 5).map(({ urn }) => parseDatasetUrn(urn)?.path.join(".") ?? urn);
    const step = fitting.some((one) => one.platform !== another.platform)
      ? { sentence: `Choose with --platform: ${platforms}.`, web: `Choose a platform below: ${platforms}.` }
      : forAnyone(`Give more of its name: ${list(names, "or")}.`);
    throw new InputError("ambiguous_table", `"${table}" fits ${fitting.length} datasets.`, step);
  }

  #preferred(all: Dataset[]): Dataset[] {
    const { platform, likely } = this.#preference;
    const on = (name: string): Dataset[] => all.filter((dataset) => sameName(dataset.platform, name));
    return platform === undefined ? (likely.map(on).find(({ length }) => length > 0) ?? all) : on(platform);
  }

  #namesakes(table: string): Promise<Dataset[]> {
    const last = tablePath(table).at(-1)?.toLowerCase() ?? "";
    const named = this.#named.get(last) ?? this.#graph.named(last);
    this.#named.set(last, named);
    return named;
  }
}

function databaseOf({ urn }: Dataset): string | undefined {
  return parseDatasetUrn(urn)?.path.at(-3);
}

export interface Locations {
  readonly located: Located[];
  readonly sources: Dataset[];
  readonly unchecked: Unread[];
  /** Statements that only restate what the catalog has. */
  readonly idle: Statement[];
  readonly notes: string[];
}

/** Checks each table and column against the catalog. What it lacks cannot be traced, and so is not safe. */
export async function locate(operations: readonly Operation[], locator: Locator): Promise<Locations> {
  const [located, sources, unchecked, notes]: [Located[], Dataset[], Unread[], string[]] = [[], [], [], []];
  for (const operation of operations) {
    const { kind, table, column, to, line, sql } = operation;
    const found = await locator.find(table);
    const dataset = found ?? (kind === "rename-table" && to ? await locator.find(to) : undefined);
    if (!dataset) {
      unchecked.push({ line, sql, reason: `The catalog has no table "${table}".` });
      continue;
    }
    const own = column === null ? undefined : findNamed(dataset.columns, column);
    const done = !found || (kind === "rename-column" && !own && findNamed(dataset.columns, to ?? "") !== undefined);
    if (column !== null && !done && !own && kind !== "add-column") {
      const names = dataset.columns.map(({ name }) => name);
      const meant = likelyMeant(column, names);
      const reason = `In the catalog, ${table} has no column "${column}".`;
      unchecked.push({ line, sql, reason: reason + (meant ? ` Did you mean "${meant}"?` : "") });
      continue;
    }
    sources.push(dataset);
    if (tablePath(table).length > 2 && databaseOf(dataset) === undefined)
      notes.push(
        `"${table}" was taken to be ${dataset.table ?? dataset.name}, whose database the catalog does not name.`,
      );
    const other = kind === "rename-table" ? await locator.lookUp(newTableName(operation)) : undefined;
    const taken = other !== undefined && other.id !== dataset.urn;
    const gone = located.filter((one) => one.urn === dataset.urn && removesName(one)).map((one) => one.column);
    for (const step of [operation, ...implied(operation, dataset).filter((one) => !gone.includes(one.column))]) {
      const { name = step.column, type: from = "" } = findNamed(dataset.columns, step.column ?? "") ?? {};
      const change = step.kind === "change-type" && !step.converts ? compareTypes(from, step.to ?? "") : undefined;
      if (change === "same") continue;
      const { columns: _, ...rest } = step;
      located.push({ ...rest, column: name, urn: dataset.urn, from, widens: change === "wider", done, taken });
    }
  }
  const listed = new Set([...located, ...unchecked].map(statementKey));
  const idle = unique(operations, statementKey).flatMap(({ line, sql }) =>
    listed.has(statementKey({ line, sql })) ? [] : { line, sql },
  );
  return { located, sources: unique(sources, ({ urn }) => urn), unchecked, idle, notes: unique(notes) };
}

/** What a new definition does to the columns that there are. */
function implied({ columns, ...operation }: Operation, dataset: Dataset): Operation[] {
  if (!columns) return [];
  return dataset.columns.flatMap(({ name: column }): Operation[] => {
    const now = findNamed(columns, column);
    // A field inside a struct is no column of its own.
    if (!now) return column.includes(".") ? [] : [{ ...operation, kind: "drop-column", column }];
    return now.type ? [{ ...operation, kind: "change-type", column, to: now.type }] : [];
  });
}
