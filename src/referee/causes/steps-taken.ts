import type { Catalog } from "../../catalog/catalog.js";
import { fetchedText } from "../../catalog/context/fetched.js";
import { hasName, hasValue } from "../../claims/text.js";
import { isRecord } from "../../core/collections.js";
import { oneLine, shorten } from "../../core/prose.js";
import { contentStems } from "../../core/words.js";
import { MASK } from "../../privacy/contents.js";
import { bareName } from "../../sql/atoms/term.js";
import type { Finding } from "../diagnosis.js";
import type { Failure, StepTaken } from "../failure.js";

const SEARCHES_QUOTED = 2;
/** The fields of a finding that say what it is about, in the warehouse's words or the question's. */
const NAMING = ["column", "term", "name", "phrase", "phrases", "meaning"];

/** What a step showed the agent of the catalog. A query that ran shows that it knew those names. */
function shownBy({ fetched, sql, output, error, recorded }: StepTaken, catalog: Catalog): string {
  return [fetched && fetchedText(fetched, catalog), recorded && output, !error && sql].filter(Boolean).join("\n");
}

/** Its context, and all that it fetched. Null where its context is not known. */
export function seenWithSteps({ context, steps = [] }: Failure, catalog: Catalog): string | null {
  return context === null ? null : [context, ...steps.map((step) => shownBy(step, catalog))].join("\n");
}

/** The number of the step that brought this passage of the catalog. */
export function stepThatFetched({ steps = [] }: Failure, catalog: Catalog, passage: string): number | undefined {
  const has = ({ fetched }: StepTaken): boolean =>
    fetched !== undefined && oneLine(fetchedText(fetched, catalog)).includes(oneLine(passage));
  return steps.findIndex(has) + 1 || undefined;
}

/** The number of the step whose query returned the very spellings that the agent then got wrong. No rows show what a code means. */
export function stepThatReturned({ steps = [] }: Failure, finding: Finding): number | undefined {
  if (finding.kind !== "values") return undefined;
  const { table, column, needed } = finding;
  if (needed.length === 0 || needed.some(({ misspelt, meaning }) => !misspelt || meaning !== null)) return undefined;
  const returns = ({ sql = "", output = "" }: StepTaken): boolean =>
    hasName(sql, bareName(table)) &&
    (hasName(sql, column) || hasName(output, column)) &&
    needed.every(({ values }) => values.every((value) => hasValue(output, value)));
  return steps.findIndex(returns) + 1 || undefined;
}

/** Its searches that found nothing, each with the number of its step. */
export function fruitlessSearches({ steps = [] }: Pick<Failure, "steps">): { step: number; words: string }[] {
  return steps.flatMap(({ sql, input = "", rows, error }, i) => {
    // Of a tool's arguments, only the values are what it looked for.
    const words = oneLine(
      input
        .replace(/"[a-z_]+":/g, " ")
        .replaceAll(MASK, " ")
        .replace(/[{}[\]",]/g, " "),
    );
    return sql === undefined && rows === 0 && !error && contentStems(words).length > 0 ? { step: i + 1, words } : [];
  });
}

/** A sentence on each of those that was for this fact. */
export function searchesFor(failure: Pick<Failure, "steps">, finding: Finding): string[] {
  const searches = finding.kind === "owner" ? [] : fruitlessSearches(failure);
  if (searches.length === 0) return [];
  const about = namesIn(finding, false).flatMap(contentStems);
  return searches
    .filter(({ words }) => contentStems(words).some((word) => about.includes(word)))
    .slice(0, SEARCHES_QUOTED)
    .map(({ step, words }) => `In step ${step} the agent searched for "${shorten(words, 80)}", and found nothing.`);
}

function namesIn(part: unknown, isName: boolean): string[] {
  if (typeof part === "string") return isName ? [part] : [];
  if (Array.isArray(part)) return part.flatMap((item) => namesIn(item, isName));
  if (!isRecord(part)) return [];
  return Object.entries(part).flatMap(([key, item]) => namesIn(item, NAMING.includes(key) || key === "value"));
}
