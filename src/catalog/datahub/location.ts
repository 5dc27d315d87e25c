import { sameName, tableName, tablePath } from "../../core/names.js";
import type { Table } from "../contents.js";
import { datasetUrn, parseDatasetUrn } from "./urns.js";

/** Where in DataHub one warehouse's datasets are. */
export interface Location {
  readonly platform: string;
  /** The part of a dataset's name before its schema, perhaps with a platform instance: `eu.sales`. */
  readonly database?: string;
  /** The schema in DataHub that stands for the warehouse's default one. */
  readonly schema?: string;
  readonly environment: string;
}

export const DBT = "dbt";
const USUAL_SCHEMAS = ["public", "main"];

/** The warehouse's name for a dataset or its dbt twin. Undefined for one that lives elsewhere. */
export function tableNameOf(urn: string, { platform, database, schema, environment }: Location): string | undefined {
  const id = parseDatasetUrn(urn);
  if (!id || ![platform, DBT].includes(id.platform) || !sameName(id.environment, environment)) return undefined;
  // A schema and a table follow the database, or on MySQL a table alone.
  const tail = [2, 1].find((n) => database === undefined || endsInDatabase(id.path.slice(0, -n).join("."), database));
  if (tail === undefined) return undefined;
  const rest = id.path.slice(-tail);
  const isDefault =
    rest.length === 2 &&
    (schema === undefined ? USUAL_SCHEMAS : [schema]).some((name) => sameName(name, rest[0] ?? ""));
  return tableName(isDefault ? rest.slice(1) : rest);
}

/** The reverse of {@link tableNameOf}, for a table that was not read from DataHub. */
export function urnOf({ name, urn }: Table, { platform, database, schema, environment }: Location): string {
  const own = tablePath(name);
  const path = [database, own.length === 1 && schema, ...own].filter((part) => typeof part === "string");
  return urn ?? datasetUrn({ platform, environment, path });
}

/** A platform instance may stand before the database. */
export function endsInDatabase(name: string, database: string): boolean {
  return `.${name}`.toLowerCase().endsWith(`.${database}`.toLowerCase());
}
