import type { DataHubCatalog } from "../../catalog/datahub/datahub-catalog.js";
import { DBT, type Location, likelyLocations } from "../../catalog/datahub/location.js";
import { filterValue } from "../../catalog/datahub/read/find-datasets.js";
import { sameName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { TableSchema } from "../../core/schema.js";
import type { Workspace } from "./workspace.js";

/** What the user said about where the warehouse is in DataHub. */
export interface LocationChoice {
  readonly platform?: string | undefined;
  readonly database?: string | undefined;
  readonly environment?: string | undefined;
}

/** Finds the platform, database, schema and environment under which DataHub has the most of these tables. */
export async function locateWarehouse(
  workspace: Workspace,
  { reader }: DataHubCatalog,
  tables: readonly TableSchema[],
  choice: LocationChoice,
): Promise<{ location: Location; note: string }> {
  const platform = choice.platform ?? workspace.platform ?? "";
  const search = async (filter: string): Promise<ReturnType<typeof likelyLocations>> => {
    const urns = (await reader.search("search", { filter })).map(({ urn }) => urn);
    const usual = (found: Location): number =>
      Number(found.platform !== DBT) * 2 + Number(found.environment === "PROD");
    return likelyLocations(
      urns,
      tables.map(({ name }) => name),
    )
      .filter(({ environment }) => sameName(environment, choice.environment ?? environment))
      .filter(({ database = "" }) =>
        `.${database}`.toLowerCase().endsWith(`.${choice.database ?? database}`.toLowerCase()),
      )
      .filter(({ matched }) => matched > 0)
      .sort((a, b) => b.matched - a.matched || usual(b) - usual(a));
  };
  let found = await search(`entity_type = dataset AND platform = ${filterValue(platform)}`);
  // A local copy of a warehouse is often on another engine than the one that DataHub ingested.
  if (found.length === 0 && choice.platform === undefined) found = await search("entity_type = dataset");

  const [best, ...others] = found;
  const advice = "change the datahub settings in metamend.yaml";
  if (!best) {
    const location = {
      platform,
      database: choice.database,
      schema: undefined,
      environment: choice.environment ?? "PROD",
    };
    return { location, note: `DataHub has none of the warehouse's tables. Ingest them there, or ${advice}.` };
  }
  const { matched, ...location } = best;
  const show = (place: Location): string =>
    `${place.platform} ${[place.database, place.schema].filter(Boolean).join(".")} (${place.environment})`;
  const home = ({ platform: own, database, environment }: Location): string => [own, database, environment].join();
  const rival = others.find(
    (other) => other.matched === matched && other.platform !== DBT && !sameName(home(other), home(best)),
  );
  const doubt = rival ? ` ${show(rival)} has as many: if that is the one, ${advice}.` : "";
  return {
    location,
    note: `DataHub has ${matched} of the warehouse's ${count(tables.length, "table")} under ${show(best)}.${doubt}`,
  };
}
