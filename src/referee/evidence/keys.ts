import { findNamed } from "../../core/names.js";
import type { Join, Pair } from "../../sql/atoms/joins.js";
import type { Reading } from "../../sql/atoms/reading.js";
import type { Column, Source } from "../../sql/atoms/term.js";
import type { Case } from "../rule.js";

/** Whether a query sets the two sides equal, itself or by way of other columns. */
export function equates({ joins }: Reading, { terms }: Pair): boolean {
  const links = joins.flatMap(({ pairs }) => pairs.map((pair) => pair.terms.map(({ key }) => key)));
  const reached = new Set([terms[0].key]);
  for (const key of reached)
    for (const link of links) if (link.includes(key)) for (const other of link) reached.add(other);
  return reached.has(terms[1].key);
}

export function sideOf({ columns }: Pair, table: string): Column {
  return columns[0].table === table ? columns[0] : columns[1];
}

/** The side whose key repeats comes first. */
export async function childOf(
  { schema, probes }: Pick<Case, "schema"> & { readonly probes: Pick<Case["probes"], "repeats"> },
  { sources: [a, b], pairs, during }: Join,
): Promise<readonly [Source, Source]> {
  const keyOf = ({ table }: Source): string[] => pairs.map((pair) => sideOf(pair, table).column);
  const isPrimary = (source: Source): boolean =>
    findNamed(schema, source.table)?.primaryKey.join() === keyOf(source).join();
  if (isPrimary(a) !== isPrimary(b)) return isPrimary(b) ? [a, b] : [b, a];
  const [first, second] = [await probes.repeats(a.table, keyOf(a)), await probes.repeats(b.table, keyOf(b))];
  const [x = 0, y = 0] = [first, second].map((own) => (own ? own.rows / own.distinct : 0));
  const bounded = during.flatMap(({ columns }) => columns).filter(({ source }) => source === a).length > during.length;
  return (x === y ? a.table < b.table : x > y) && !bounded ? [a, b] : [b, a];
}
