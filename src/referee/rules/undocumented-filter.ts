import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { writeExpression } from "../../sql/edit.js";
import { addFilters, missingFilters } from "../missing-filters.js";
import { passagesAbout } from "../passages.js";
import { experiment, type Rule, type Suspect } from "../rule.js";

const ADVICE = /\b(default|always|unless|exclud\w+|ignor\w+|filter\w*|le(ave|ft) out|only (count|keep|use|rows))\b/i;

/** People leave some rows out without being asked, such as deleted or test rows, and the catalog does not say so. */
export const undocumentedFilter: Rule = {
  id: "undocumented-filter",
  async find(failure) {
    const { catalog, parser, probes } = failure;
    const suspects: Suspect[] = [];
    for (const { filter, role } of missingFilters(failure)) {
      const [use] = filter.uses;
      if (role !== "default" || !use) continue;
      const condition = writeExpression(filter, parser);
      const share = await probes.share(use.table, condition);
      // A filter that drops most rows picks some out. It is no housekeeping, unless it drops old versions.
      if (!share || share.matching === share.rows) continue;
      if (share.matching * 2 < share.rows && !/current|latest|valid_?(to|until)/i.test(use.column)) continue;
      const dropped = (share.rows - share.matching).toLocaleString("en-US");
      suspects.push({
        target: { table: use.table, column: use.column },
        finding: { kind: "default-filter", condition },
        lack: `nothing says that ${targetName(use)} marks rows to leave out`,
        evidence: [
          `The answer keeps only rows where ${condition}, which the question does not ask for.`,
          `That leaves out ${dropped} of ${count(share.rows, "row")}.`,
        ],
        experiment: experiment(addFilters(failure, [filter], []), `the filter ${condition}`),
        evident: false,
        statedIn: passagesAbout(catalog, use).find((text) => ADVICE.test(text)),
      });
    }
    return suspects;
  },
};
