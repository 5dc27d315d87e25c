import { groupBy, unique } from "../../../core/collections.js";
import { DBT, type Location, tableNameOf } from "../location.js";
import { type DatasetId, datasetUrn, hasSchemas, parseDatasetUrn } from "../urns.js";

// The server never says which datasets are siblings. A dbt node and its table share a database, a schema and a name,
// and each may have a platform instance of its own in front of those.

const ownParts = ({ platform }: DatasetId): number => (hasSchemas(platform) ? 3 : 2);
const ending = ({ path }: DatasetId, parts: number): string => path.slice(-parts).join(".").toLowerCase();

export function isDbt(urn: string): boolean {
  return parseDatasetUrn(urn)?.platform === DBT;
}

/** Among these datasets, each table's dbt nodes and each dbt node's tables. */
export function pairSiblings(urns: readonly string[]): (urn: string) => string[] {
  const ids = unique(urns).flatMap((urn) => {
    const id = parseDatasetUrn(urn);
    return id ? { ...id, urn } : [];
  });
  const namesakes = groupBy(ids, (id) => `${ending(id, 2)},${id.environment.toLowerCase()}`);
  const pairs = [...namesakes.values()].flatMap((same) =>
    same
      .filter(({ platform }) => platform === DBT)
      .flatMap((node) => {
        const tables = same.filter(
          (id) => id.platform !== DBT && ending(id, ownParts(id)) === ending(node, ownParts(id)),
        );
        // A node under the same instance as one of the tables is that table's alone.
        const own = tables.filter(
          (id) => id.path.length > ownParts(id) && ending(id, Infinity) === ending(node, Infinity),
        );
        return (own.length > 0 ? own : tables).flatMap(({ urn }) => [
          { from: urn, to: node.urn },
          { from: node.urn, to: urn },
        ]);
      }),
  );
  const byUrn = groupBy(pairs, ({ from }) => from);
  return (urn) => byUrn.get(urn)?.map(({ to }) => to) ?? [];
}

/** The warehouse's name for a dataset, which a dbt node may have only through its table. */
export function sharedName(urn: string, siblings: readonly string[], location: Location): string | undefined {
  return [urn, ...(isDbt(urn) ? siblings : [])].map((one) => tableNameOf(one, location)).find(Boolean);
}

/** Where a table's dbt node is, if that has the same platform instance or none. */
export function likelyNodes(urn: string): string[] {
  const id = parseDatasetUrn(urn);
  if (!id) return [];
  const paths = [id.path, id.path.slice(-ownParts(id))].flatMap((path) => [
    path,
    path.map((part) => part.toLowerCase()),
  ]);
  return unique(paths.map((path) => datasetUrn({ ...id, platform: DBT, path })));
}
