import { groupBy } from "../../core/collections.js";
import { findTable, sameName, tableName } from "../../core/names.js";
import type { Copy, Table } from "../contents.js";
import { parseDatasetUrn } from "../datahub/urns.js";
import { lastOf } from "../import/match-tables.js";
import { bareNode, type Link, type Node } from "./node.js";
import type { ViewLineage } from "./views.js";

/** Each step by which imported lineage, and the views between, carry one column's values into another. */
export function copiesIn(
  tables: readonly Table[],
  nodes: readonly Node[],
  views: readonly ViewLineage[],
  platform: string | undefined,
): Copy[] {
  const taken = new Set(nodes.map(({ table }) => table));
  const free = groupBy(
    tables.filter(({ name }) => !taken.has(name)),
    ({ name }) => lastOf(name),
  );
  // A table may be synced after the import, or never. Its lineage is followed all the same.
  const place = (node: Node): string => {
    const name = tableName(parseDatasetUrn(node.urn)?.path.slice(-2) ?? [node.name]);
    if (!["dbt", platform].includes(node.platform)) return `${node.platform}:${name}`;
    return findTable(free.get(lastOf(name)) ?? [], name)?.name ?? name;
  };
  const names = new Map(nodes.map((node) => [node.urn, node.table ?? place(node)]));
  const nameOf = (urn: string): string => names.get(urn) ?? place(bareNode(urn));
  const unmatched = new Map(nodes.flatMap((node) => (node.table === null ? [[node.urn, node]] : [])));
  const columns = new Map(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)]));

  const copiesBy = (link: Link, from: string, to: string): Copy[] => {
    const { fromColumn, toColumn, steers, passesOn, shows = [{ fields: [], use: "compute" }] } = link;
    if (passesOn) {
      const same = { from: link.from, to, shows: [{ fields: [], use: "copy" } as const] };
      return (columns.get(from) ?? []).flatMap((own) =>
        copiesBy({ ...same, fromColumn: own, toColumn: own }, from, to),
      );
    }
    if (steers || !fromColumn || !toColumn) return [];
    const { tags = [], terms = [], columnTags = [] } = unmatched.get(link.from) ?? {};
    const labels = [
      ...tags,
      ...terms,
      ...columnTags.flatMap((own) => (sameName(own.name, fromColumn) ? own.tags : [])),
    ];
    return shows.map((how) => ({
      table: to,
      column: toColumn,
      from: { table: from, column: fromColumn, ...how },
      labels,
    }));
  };
  const imported = nodes
    .flatMap(({ links }) => links)
    .flatMap((link) => copiesBy(link, nameOf(link.from), nameOf(link.to)));
  if (imported.length === 0) return [];
  // A model's own lineage tells more than that of its view: which fields it picks.
  const told = new Set(imported.map(({ table, column }) => `${table}\0${column.toLowerCase()}`));
  const between = views
    .flatMap(({ links }) => links ?? [])
    .filter(({ to, toColumn }) => !told.has(`${to}\0${toColumn?.toLowerCase()}`));
  return [...imported, ...between.flatMap((link) => copiesBy(link, link.from, link.to))];
}
