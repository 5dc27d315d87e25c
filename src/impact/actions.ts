import { assetLabel } from "../catalog/lineage/graph.js";
import { groupBy, unique } from "../core/collections.js";
import { targetName } from "../core/names.js";
import { list } from "../core/prose.js";
import type { Located } from "./locate.js";
import type { Findings } from "./risk.js";

/** What one owner has to do. A null owner stands for the assets that have none. */
export interface Action {
  readonly owner: string | null;
  readonly tasks: readonly {
    readonly urn: string;
    readonly asset: string;
    readonly text: string;
    readonly certain: boolean;
  }[];
}

function duty({ kind, table, column, to, object }: Located): string {
  const target = targetName({ table, column });
  if (kind === "drop-column" || kind === "drop-table") return `stop depending on ${target}`;
  if (kind === "drop-definition") return `stop depending on the ${object} ${target}`;
  if (kind === "rename-column" || kind === "rename-definition" || kind === "rename-table")
    return `follow ${target} to its new name, ${to}`;
  if (kind === "change-type") return `check that it works with ${target} as ${to}`;
  return kind === "drop-not-null" ? `handle NULL in ${target}` : `check its results once ${target} has changed`;
}

/**
 * Each sentence is put together from the catalog's names. Those with the most to do come first, and the unowned last.
 * `following` has the URNs of the assets that only pass on a drop or a rename.
 */
export function actionsFor(
  { operations, sources, reached }: Findings,
  traced: readonly Located[],
  following: readonly string[] = [],
): Action[] {
  const tasks = [
    ...sources
      .filter(({ urn }) =>
        operations.some((operation) => operation.urn === urn && !/^add-(table|definition)$/.test(operation.kind)),
      )
      .map((asset) => ({ asset, text: "Agree to the change.", certain: true })),
    ...reached.map((asset) => {
      const own = asset.starts.flatMap((i) => traced[i] ?? []);
      const certain = asset.certainty !== "possible";
      const targets = unique(own.map(targetName));
      const through = asset.columns.length > 0 ? `, through ${list(asset.columns)}` : "";
      const text = following.includes(asset.urn)
        ? `It no longer has ${list(asset.columns, "or")}, so tell its readers.`
        : certain
          ? `It must ${list(unique(own.map(duty)))}${through}.`
          : `Check whether it uses ${list(targets, "or")}.`;
      return { asset, text, certain };
    }),
  ].flatMap(({ asset, ...task }) =>
    (asset.owners.length > 0 ? asset.owners : [null]).map((owner) => ({
      owner,
      task: { urn: asset.urn, asset: assetLabel(asset), ...task },
    })),
  );
  const load = ({ tasks: own }: Action): number => own.filter(({ certain }) => certain).length;
  return [...groupBy(tasks, ({ owner }) => owner)]
    .map(([owner, same]) => ({ owner, tasks: same.map(({ task }) => task) }))
    .sort(
      (a, b) =>
        Number(a.owner === null) - Number(b.owner === null) ||
        load(b) - load(a) ||
        ((a.owner ?? "") < (b.owner ?? "") ? -1 : 1),
    );
}
