import { z } from "zod";
import { groupBy, unique } from "../../../core/collections.js";
import { codeOf, InputError, inSetup } from "../../../core/errors.js";
import { count } from "../../../core/prose.js";
import { inScope, type Scope } from "../../../core/scope.js";
import { DBT, type Location } from "../location.js";
import { parseDatasetUrn } from "../urns.js";
import type { EntityReader } from "./entity-reader.js";
import { isDbt, likelyNodes, pairSiblings, sharedName } from "./siblings.js";

export interface Selection extends Location {
  /** A further condition on datasets, in the search tool's own language. */
  readonly filter: string | undefined;
  readonly scope: Scope;
  readonly maxDatasets: number;
  /** A server that Metamend did not start may search through a default View, and no argument stops that. */
  readonly transport: "stdio" | "http";
}

const storedLineage = z.object({ upstreams: z.array(z.object({ dataset: z.string() })).catch([]) });

/** A value in the search tool's filter language. */
export function filterValue(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : JSON.stringify(text);
}

/** A query that finds the datasets of this name, among others. */
export function nameQuery(name: string): string {
  return name.replace(/[^\p{L}\p{N}_]+/gu, " ");
}

/** The datasets on the warehouse's platform or dbt's that also meet these conditions. */
export function searchDatasets(
  reader: EntityReader,
  { platform, environment }: Location,
  conditions: readonly (string | undefined)[],
  query = "*",
): Promise<string[]> {
  const platforms = unique([platform, DBT]).map(filterValue).join(", ");
  const usual = ["entity_type = dataset", `platform IN (${platforms})`, `env = ${filterValue(environment)}`];
  const filter = [...usual, ...conditions.flatMap((condition) => (condition ? `(${condition})` : []))].join(" AND ");
  return reader.search(filter, query);
}

/** Each of the warehouse's tables, with its own dataset first and then its dbt nodes. */
export async function findDatasets(
  reader: EntityReader,
  selection: Selection,
): Promise<{ name: string; urns: string[] }[]> {
  const { filter, scope, schema, database, maxDatasets, transport } = selection;
  const chosen = await searchDatasets(reader, selection, [filter]);
  // A filter chooses tables. Both siblings of one are read, since either may have the tag that marks it personal.
  const siblingsOf = pairSiblings(filter ? [...chosen, ...(await unfiltered(reader, selection, chosen))] : chosen);
  const isChosen = new Set(chosen);
  const withSiblings = chosen.flatMap((urn) =>
    isDbt(urn) && siblingsOf(urn).some((table) => isChosen.has(table)) ? urn : [urn, ...siblingsOf(urn)],
  );
  const named = unique(withSiblings).flatMap((urn) => {
    const name = sharedName(urn, siblingsOf(urn), selection);
    return name !== undefined && inScope(scope, name, schema ?? database ?? null) ? { urn, name } : [];
  });
  if (named.length > maxDatasets) {
    const problem = `DataHub has ${count(named.length, "dataset")} for this warehouse.`;
    const step = inSetup(
      "Narrow them with scope or datahub.filter in metamend.yaml, or raise limits.datahubDatasets.",
      "Give DataHub's Database under Settings, or ask this server's operator to allow more.",
    );
    throw new InputError("limit_exceeded", problem, step);
  }
  named.sort((a, b) => Number(isDbt(a.urn)) - Number(isDbt(b.urn)) || (a.urn < b.urn ? -1 : 1));
  const groups = [...groupBy(named, ({ name }) => name.toLowerCase()).values()].map((same) => {
    const urns = same.map(({ urn }) => urn);
    checkOneDatabase(same[0].name, urns, selection.platform);
    return { name: same[0].name, urns };
  });
  const alone = groups.filter(({ urns }) => transport === "http" && !urns.some(isDbt)).flatMap(({ urns }) => urns);
  const hidden = await nodesBehindView(reader, alone);
  return groups
    .map(({ name, urns }) => ({ name, urns: unique([...urns, ...urns.flatMap(hidden)]) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A View may hide dbt's nodes from a search, and not from a read by URN. A model is also upstream of its table. */
async function nodesBehindView(reader: EntityReader, tables: readonly string[]): Promise<(urn: string) => string[]> {
  const lineage = [...((await reader.aspects(tables, "upstreamLineage"))?.values() ?? [])];
  const upstream = lineage.flatMap(({ value }) => storedLineage.parse(value).upstreams.map(({ dataset }) => dataset));
  const nodes = await reader.present([...tables.flatMap(likelyNodes), ...upstream.filter(isDbt)]);
  return pairSiblings([...tables, ...nodes]);
}

/** All the datasets that may be siblings of these. Where there are too many to list, they are sought by name. */
function unfiltered(reader: EntityReader, location: Location, urns: readonly string[]): Promise<string[]> {
  return searchDatasets(reader, location, []).catch(async (error: unknown) => {
    if (codeOf(error) !== "limit_exceeded") throw error;
    const queries = unique(urns.map((urn) => nameQuery(parseDatasetUrn(urn)?.path.at(-1) ?? "")));
    return (await Promise.all(queries.map((query) => searchDatasets(reader, location, [], query)))).flat();
  });
}

function checkOneDatabase(table: string, urns: readonly string[], platform: string): void {
  const own = urns.flatMap((urn) => parseDatasetUrn(urn) ?? []).filter((id) => id.platform === platform);
  const [one, another] = unique(own.map(({ path }) => path.slice(0, -1).join(".").toLowerCase()));
  if (another === undefined) return;
  const problem = `DataHub has the table ${table} in both ${one} and ${another}.`;
  const step = inSetup(
    "Say which with datahub.database in metamend.yaml.",
    "Say which in DataHub's Database under Settings.",
  );
  throw new InputError("datahub_ambiguous", problem, step);
}
