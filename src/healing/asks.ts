import { type Catalog, findTarget } from "../catalog/catalog.js";
import { listedValues } from "../catalog/listed-values.js";
import { unique } from "../core/collections.js";
import { findNamed } from "../core/names.js";
import { list } from "../core/prose.js";
import { type GapTarget, gapName } from "../core/subject.js";
import type { Ask } from "../proposals/proposal.js";
import type { Finding } from "../referee/diagnosis.js";
import { MAX_CODES } from "../referee/value-suspects.js";
import { showLiteral } from "../sql/quote.js";

export function ownersIn({ tables }: Catalog): string[] {
  return unique(tables.flatMap(({ owners }) => owners)).sort();
}

export function askOwner(
  catalog: Catalog,
  { table }: GapTarget,
  question: string,
  choices: readonly string[] = [],
): Ask {
  return { question, of: findNamed(catalog.tables, table)?.owners ?? [], choices };
}

/** The one question for a finding that does not say what something means. Undefined where it does say. */
export function openQuestion(
  finding: Finding,
  gap: GapTarget & { confirmed: boolean },
  catalog: Catalog,
): string | undefined {
  const name = gapName(gap);
  if (finding.kind === "term" && !finding.formula && !finding.condition)
    return `What does ${name} mean: which rows count, and how is it worked out?`;
  if (finding.kind === "purpose" && finding.phrase === null) {
    if (finding.insteadOf) return `When should ${name} be used, and when ${finding.insteadOf}?`;
    return gap.column === null ? `What is one row of ${name}?` : `What does ${name} hold?`;
  }
  if (finding.kind !== "values" || finding.distinct > MAX_CODES) return undefined;
  // A list of codes tells an agent nothing, unless all that it got wrong was how one is spelt.
  if (!finding.values.every(({ type, value }) => type === "number" || /^[\p{Lu}\d\W]$|^\d+$/u.test(value)))
    return undefined;
  if (finding.needed.some(({ meaning, type }) => meaning !== null || type === "text")) return undefined;
  const explained = listedValues(findTarget(catalog, gap)?.description ?? "").filter(({ meaning }) => meaning !== "");
  const open = (finding.needed.length > 0 ? finding.needed : finding.values).filter(
    ({ value }) => !explained.some((item) => item.value === value),
  );
  const codes = open.map(showLiteral).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return codes.length === 0 ? undefined : `What ${codes.length > 1 ? "do" : "does"} ${list(codes)} mean in ${name}?`;
}
