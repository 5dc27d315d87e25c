import { groupBy } from "../../core/collections.js";
import { sameName, tableName, tablePath } from "../../core/names.js";
import { type DatasetId, parseDatasetUrn } from "./urns.js";

/** Where in DataHub one warehouse's datasets are. */
export interface Location {
  readonly platform: string;
  /** The part of a dataset's name before its schema, perhaps with a platform instance: `eu.sales`. */
  readonly database: string | undefined;
  /** The schema in DataHub that stands for the warehouse's default one. */
  readonly schema: string | undefined;
  readonly environment: string;
}

export const DBT = "dbt";
const USUAL_SCHEMAS = ["public", "main"];

/** The warehouse's name for a dataset or its dbt twin. Undefined for one that lives elsewhere. */
export function tableNameOf(urn: string, { platform, database, schema, environment }: Location): string | undefined {
  const id = parseDatasetUrn(urn);
  if (!id || ![platform, DBT].includes(id.platform) || !sameName(id.environment, environment)) return undefined;
  const rest = database === undefined ? id.path.slice(-2) : afterDatabase(id, database);
  if (!rest) return undefined;
  const isDefault =
    rest.length === 2 &&
    (schema === undefined ? USUAL_SCHEMAS : [schema]).some((name) => sameName(name, rest[0] ?? ""));
  return tableName(isDefault ? rest.slice(1) : rest);
}

function afterDatabase({ path }: DatasetId, database: string): string[] | undefined {
  // A schema and a table follow the database, or on MySQL a table alone.
  const tail = [2, 1].find((length) =>
    `.${path.slice(0, -length).join(".")}`.toLowerCase().endsWith(`.${database}`.toLowerCase()),
  );
  return tail === undefined ? undefined : path.slice(-tail);
}

/** Of the places where these datasets are, those that hold the most of the warehouse's tables. Best first. */
export function likelyLocations(
  urns: readonly string[],
  tables: readonly string[],
): (Location & { matched: number })[] {
  const wanted = new Set(tables.map((name) => name.toLowerCase()));
  const bare = new Set(tables.map((name) => tablePath(name).at(-1)?.toLowerCase()));
  const ids = urns
    .flatMap((urn) => parseDatasetUrn(urn) ?? [])
    .filter(({ path }) => bare.has(path.at(-1)?.toLowerCase()));
  const candidates = ids.flatMap(({ platform, path, environment }): Location[] => {
    const schema = wanted.has(path.at(-1)?.toLowerCase() ?? "") ? path.at(-2) : undefined;
    const usual = { platform, database: path.slice(0, -2).join(".") || undefined, schema, environment };
    // Of a name in two parts, the first is a database on MySQL and a schema elsewhere.
    return path.length === 2 ? [{ ...usual, database: path[0], schema: undefined }, usual] : [usual];
  });
  return [...groupBy(candidates, (location) => JSON.stringify(location).toLowerCase()).values()]
    .map(([location]) => {
      const own = urns.filter((urn) => parseDatasetUrn(urn)?.platform === location.platform);
      const names = new Set(own.map((urn) => tableNameOf(urn, location)?.toLowerCase() ?? ""));
      return { ...location, matched: [...names].filter((name) => wanted.has(name)).length };
    })
    .sort((a, b) => b.matched - a.matched);
}
