import { type Catalog, type CatalogReader, findTarget } from "../catalog/catalog.js";
import { type Change, changeOf, describeFact, factKey } from "../catalog/facts.js";
import { RefusedError } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import type { Subject } from "../core/subject.js";
import { NO_USAGE } from "../core/usage.js";
import { type Draft, plainDraft } from "../proposals/proposal.js";
import type { Analysis, Impact } from "./impact.js";

export const RECORD_RULE = "schema-change";
export const FOLLOW_RULE = "follow-rename";

/** What the memory keeps a decision under. */
export function subjectFor({ operations, sources }: Analysis, rule: string): Subject {
  const [first, second] = operations;
  return {
    rule,
    table: sources[0]?.table ?? first?.table ?? sources[0]?.name ?? "",
    column: second ? null : (first?.column ?? null),
    term: null,
  };
}

export function draftFor(
  impact: Omit<Impact, "proposal" | "followUp">,
  rule: string,
  own: Pick<Draft, "changes" | "reasoning" | "evidence">,
): Draft {
  const operations = impact.operations.map(({ kind, urn, table, column, to, after }) => [
    ...[kind, urn, column, to],
    ...(impact.dbt ? [table, after] : []),
  ]);
  const usage = (rule === RECORD_RULE && impact.opinion?.usage) || NO_USAGE;
  const fields = { kind: "impact", impact: impact.id, memory: impact.memory, usage, ...own } as const;
  return plainDraft(fields, subjectFor(impact, rule), fingerprint(operations));
}

/** What the catalog says of each column or table that is about to be renamed. */
export function describedBefore({ operations, sources }: Analysis, catalog: Catalog): Record<string, string> {
  return Object.fromEntries(
    operations.flatMap(({ kind, urn, column, table: written, to, done }) => {
      const table = sources.find((source) => source.urn === urn)?.table;
      const text =
        table && /^rename-(column|table)/.test(kind) && !done && findTarget(catalog, { table, column })?.description;
      return text ? [[renameKey(written, column, to), text]] : [];
    }),
  );
}

/** Once a rename is made, its new name has no description. An earlier review of it kept the old one. */
export function carriedOver(
  { operations, sources }: Analysis,
  catalog: Catalog,
  kept: Readonly<Record<string, string>>,
): Change[] {
  return operations.flatMap(({ urn, table: written, column, to, done }) => {
    const target = { table: sources.find((source) => source.urn === urn)?.table ?? "", column: column && to };
    const text = done && kept[renameKey(written, column, to)];
    return text && findTarget(catalog, target)?.description === ""
      ? changeOf(factKey("description", target), null, text)
      : [];
  });
}

function renameKey(...names: readonly (string | null)[]): string {
  return JSON.stringify(names).toLowerCase();
}

/** Places each edit alone, so that one which the catalog refuses does not hold back the others. */
export async function placeEach(
  reader: CatalogReader,
  edits: readonly Change[],
): Promise<{ changes: Change[]; notes: string[] }> {
  const [changes, notes]: [Change[], string[]] = [[], []];
  for (const edit of edits) {
    try {
      changes.push(...(await reader.place([edit])));
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      notes.push(`Edit the ${describeFact(edit)} by hand. ${error.message}`);
    }
  }
  return { changes, notes };
}
