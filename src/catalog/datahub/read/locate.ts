import { unique } from "../../../core/collections.js";
import { sameName, tablePath } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import { DBT, endsInDatabase, type Location, tableNameOf } from "../location.js";
import { parseDatasetUrn } from "../urns.js";
import type { EntityReader } from "./entity-reader.js";
import { filterValue } from "./find-datasets.js";

/** What the user said about where the warehouse is in DataHub. */
export type LocationChoice = Partial<Omit<Location, "schema">>;

type Likely = Location & { readonly matched: number };

/** Finds the platform, database, schema and environment under which DataHub has the most of these tables. */
export async function locate(
  reader: EntityReader,
  tables: readonly string[],
  choice: LocationChoice,
  ownPlatform: string,
): Promise<{ location: Location; note: string }> {
  const { platform = ownPlatform, database, environment } = choice;
  const usual = (place: Location): number => Number(place.platform !== DBT) * 2 + Number(place.environment === "PROD");
  const search = async (filter: string): Promise<Likely[]> =>
    likelyLocations(await reader.search(filter), tables)
      .filter((place) => place.matched > 0 && sameName(place.environment, environment ?? place.environment))
      .filter((place) => database === undefined || endsInDatabase(place.database ?? "", database))
      .sort((a, b) => b.matched - a.matched || usual(b) - usual(a));
  let found = await search(`entity_type = dataset AND platform = ${filterValue(platform)}`);
  // A local copy of a warehouse is often on another engine than the one that DataHub ingested.
  if (found.length === 0 && choice.platform === undefined) found = await search("entity_type = dataset");

  const [best, ...others] = found;
  const advice = "change the datahub settings in metamend.yaml";
  if (!best) {
    const location = { platform, database, environment: environment ?? "PROD" };
    return { location, note: `DataHub has none of the warehouse's tables. Ingest them there, or ${advice}.` };
  }
  const { matched, ...location } = best;
  const show = (place: Location): string =>
    `${place.platform} ${[place.database, place.schema].filter(Boolean).join(".")} (${place.environment})`;
  const home = (place: Location): string => [place.platform, place.database, place.environment].join();
  const rival = others.find(
    (other) => other.matched === matched && other.platform !== DBT && !sameName(home(other), home(best)),
  );
  const doubt = rival ? ` ${show(rival)} has as many: if that is the one, ${advice}.` : "";
  const note = `DataHub has ${matched} of the warehouse's ${count(tables.length, "table")} under ${show(best)}.${doubt}`;
  return { location, note };
}

/** The places where these datasets are, each with how many of the warehouse's tables it holds. */
function likelyLocations(urns: readonly string[], tables: readonly string[]): Likely[] {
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
  return unique(candidates, (location) => JSON.stringify(location).toLowerCase()).map((location) => {
    const own = urns.filter((urn) => parseDatasetUrn(urn)?.platform === location.platform);
    const names = new Set(own.map((urn) => tableNameOf(urn, location)?.toLowerCase() ?? ""));
    return { ...location, matched: [...names].filter((name) => wanted.has(name)).length };
  });
}
