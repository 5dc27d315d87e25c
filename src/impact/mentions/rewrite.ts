import { sameName, tablePath } from "../../core/names.js";
import type { Edit } from "../../sql/syntax/tree.js";
import type { Located } from "../locate.js";
import { newTableName } from "../operation.js";
import type { Mention } from "./mention.js";

/** Only names that there will be once the whole migration has run. */
export function rewritesFor(mentions: readonly Mention[], operation: Located, all: readonly Located[]): Edit[] {
  const own = all.filter(({ urn }) => urn === operation.urn);
  const name = newName(operation, own);
  const isDropped = ({ column }: Mention): boolean =>
    operation.column === null &&
    own.some((other) => other.kind === "drop-column" && sameName(other.column ?? "", column ?? ""));
  if (name === null) return [];
  return mentions
    .filter((one) => one.editable && !isDropped(one))
    .map(({ start, end }) => ({ start, end, text: name }));
}

function newName(operation: Located, own: readonly Located[]): string | null {
  if (operation.kind === "rename-column") return operation.to;
  // Texts go on speaking of whatever takes over the old name.
  if (operation.kind !== "rename-table" || own.some(({ kind }) => kind === "replace")) return null;
  const [old, now] = [tablePath(operation.table), tablePath(newTableName(operation))];
  const schemaOf = (path: readonly string[]): string => (path.at(-2) ?? "").replace(/^(public|main)$/i, "");
  // In another schema, the last part alone would name nothing.
  return sameName(schemaOf(old), schemaOf(now)) ? (now.at(-1) ?? null) : null;
}
