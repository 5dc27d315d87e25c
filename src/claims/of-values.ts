import type { Catalog } from "../catalog/catalog.js";
import { tablePath } from "../core/names.js";
import { type Claim, kindOf } from "./claim.js";
import { hasName } from "./text.js";

/** The kinds that say how to read one cell. The others speak of a table's rows, which a filter or a join changes. */
const OF_VALUES: readonly Claim["kind"][] = ["unit", "encoding", "time-zone", "sentinel", "json-key", "values"];

/**
 * Whether the words that a claim added to `current` are true wherever its column is passed on unchanged. They are its
 * own sentence, since anybody else's may say more, and they lean on no table or other column.
 */
export function isOfValues(claim: Claim, added: string, current: string, { tables }: Catalog): boolean {
  // What a code means holds everywhere. Which codes there are does not.
  const own = claim.kind === "values" ? { ...claim, stored: [], distinct: 0 } : claim;
  const others = tables.find(({ name }) => name === claim.table)?.columns.filter(({ name }) => name !== claim.column);
  const names = [...tables.map(({ name }) => tablePath(name).at(-1) ?? ""), ...(others ?? []).map(({ name }) => name)];
  return (
    OF_VALUES.includes(claim.kind) &&
    kindOf(own).say(own, current) === added &&
    !names.some((name) => hasName(added, name))
  );
}
