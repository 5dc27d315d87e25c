import { assetLabel } from "../catalog/lineage/graph.js";
import type { Reached } from "../catalog/lineage/trace.js";
import { list } from "../core/prose.js";
import { table } from "./markdown-text.js";

/** What a trace of lineage reached, in Markdown. */
export function assetTable(assets: readonly Omit<Reached, "starts">[], most: number): string {
  const rows = assets.map((asset) => [
    asset.certainty,
    assetLabel(asset),
    String(asset.hops),
    asset.columns.join(", "),
    list(asset.owners) || "none",
  ]);
  return table(["Certainty", "Asset", "Hops", "Columns", "Owners"], rows, most);
}
