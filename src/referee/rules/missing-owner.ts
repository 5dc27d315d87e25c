import { joinNeighbours } from "../../catalog/catalog.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { Rule } from "../rule.js";

/** A table with a gap has nobody to ask about it. Whoever owns the most tables that it joins is the candidate. */
export const missingOwner: Rule = {
  id: "missing-owner",
  besideCauses: true,
  find({ catalog, schema }, causes) {
    const neighbours = joinNeighbours(catalog.tables);
    return unique(causes.map(({ table }) => table)).flatMap((table) => {
      if (findNamed(catalog.tables, table)?.owners.length !== 0 || !findNamed(schema, table)) return [];
      const owned = unique(neighbours.get(findNamed(catalog.tables, table)?.name ?? table) ?? []).flatMap((name) =>
        (findNamed(catalog.tables, name)?.owners ?? []).map((owner) => ({ owner, name })),
      );
      const [best, next] = [...groupBy(owned, ({ owner }) => owner).values()].sort((a, b) => b.length - a.length);
      const clear = best && best.length > (next?.length ?? 0) ? best : undefined;
      const because = clear
        ? `${clear[0].owner} owns ${list(clear.map(({ name }) => name))}, which ${table} joins.`
        : null;
      return {
        target: { table, column: null },
        finding: { kind: "owner", candidate: clear?.[0].owner ?? null, because },
        lack: `${table} has no owner to ask`,
        evidence: because ? [because] : [],
        evident: true,
      };
    });
  },
};
