import type { Reversal } from "../../catalog.js";
import { type Change, opposites } from "../../facts.js";
import type { Found } from "../read/current.js";
import { layersOf } from "../shapes.js";
import { type Sent, sentTo } from "./sent-texts.js";

/** How to take back placed changes, given what is now at each one's place. */
export function reverse(changes: readonly Change[], found: readonly Found[], sent: readonly Sent[]): Reversal {
  const restoring = changes.map((change, i) => {
    const item = found[i]?.item;
    const hidIngested = (change.before ?? "") === sentTo(sent, change.urn ?? "", change.field)?.ingested;
    // Removing the edit shows the ingested text as it is today, which may have moved on.
    return change.kind === "description" && item && hidIngested
      ? { ...change, before: layersOf(item).ingested || null }
      : change;
  });
  const leftovers = changes.flatMap(({ kind, urn, name, before, after }, i) => {
    if (before !== null || found[i]?.value !== after) return [];
    if (kind === "document")
      return `DataHub's MCP server cannot delete the document "${name}". It stays, and says only that it is withdrawn.`;
    const created = kind === "term" && urn?.includes(":metamend-");
    return created
      ? `DataHub's MCP server cannot delete the glossary term "${name}". It stays, with no definition.`
      : [];
  });
  return { changes: opposites(restoring), leftovers };
}
