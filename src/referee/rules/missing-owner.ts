import { joinNeighbours } from "../../catalog/catalog.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { Rule } from "../rule.js";

/** A table with a gap has nobody to ask about it. Whoever owns the most tables that it joins is the candidate. */
export const missingOwner: Rule = {
  id: "missing-owner",
  stands: "beside",
  find({ catalog, schema }, causes) {
    const neighbours = joinNeighbours(catalog.tables);
    return unique(causes.map(({ finding }) => finding.table)).flatMap((table) => {
      if (findNamed(catalog.tables, table)?.owners.length !== 0 || !findNamed(schema, table)) return [];
      const owned = unique(neighbours.get(findNamed(catalog.tables, table)?.name ?? table) ?? []).flatMap((name) =>
        (findNamed(catalog.tables, name)?.owners ?? []).map((owner) => ({ owner, name })),
      );
      const [best, next] = [...groupBy(owned, ({ owner }) => owner).values()].sort((a, b) => b.length - a.length);
      const clear = best && best.length > (next?.length ?? 0) ? best : undefined;
      return {
        finding: { kind: "owner", table, column: null, candidate: clear?.[0].owner ?? null },
        evidence: clear ? [`${clear[0].owner} owns ${list(clear.map(({ name }) => name))}, which ${table} joins.`] : [],
        basis: "hint",
      };
    });
  },
};
