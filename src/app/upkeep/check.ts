import { groupBy } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { inTurn } from "../../store/lease.js";
import type { CatalogCheck, StaleStatement } from "../../upkeep/check/catalog-check.js";
import { checkTable, type TableResults } from "../../upkeep/check/check-table.js";
import { type Entry, entriesOf } from "../../upkeep/check/passages.js";
import { type CheckedStatement, StoredChecks, type TableCheck, textDigest } from "../../upkeep/check/stored-checks.js";
import type { Workspace } from "../project/workspace.js";
import { type Queued, queueCorrections } from "./corrections.js";
import { openSurvey, tablesNamed } from "./open-survey.js";

export interface CheckOptions {
  /** Checks these tables only, with the terms that are about them. */
  readonly tables?: readonly string[] | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Holds what the catalog says against the data, and queues a correction or a question for what is stale. Safe to repeat. */
export function checkCatalog(workspace: Workspace, options: CheckOptions = {}): Promise<CatalogCheck> {
  return inTurn(workspace.store, "check", { signal: options.signal }, () => check(workspace, options));
}

async function check(workspace: Workspace, { tables, signal, onProgress }: CheckOptions): Promise<CatalogCheck> {
  const checkedAt = new Date().toISOString();
  const catalog = await workspace.catalog.read();
  const wanted = tablesNamed(catalog, tables);
  const survey = await openSurvey(workspace, catalog, signal);
  const { entries: all, elsewhere } = entriesOf(catalog, survey, await workspace.proposals.list(["applied"]));
  const entries = all.filter(({ table }) => wanted?.includes(table.name) ?? true);
  const results: (TableResults & { readonly entry: Entry })[] = [];
  for (const entry of entries) {
    signal?.throwIfAborted();
    onProgress?.(results.length, entries.length);
    results.push({ entry, ...(await checkTable(entry)) });
  }
  onProgress?.(entries.length, entries.length);

  const stored = new StoredChecks(workspace.store);
  const before = await stored.list();
  const trueAt = new Map(before.flatMap(({ statements }) => statements.map(({ key, trueAt: at }) => [key, at])));
  const findings = results.flatMap((own) => own.findings);
  const unchecked = results.flatMap(({ entry, statements }) =>
    statements.flatMap(({ column, term, why }) => (why === null ? [] : { table: entry.table.name, column, term, why })),
  );
  const queued = await queueCorrections(workspace, catalog, findings, { tables: wanted, unchecked, trueAt });
  const fates = groupBy(
    queued.flatMap((fate) => fate.finding.statements.map((key) => ({ key, fate }))),
    ({ key }) => key,
  );
  const checks = results.map(({ entry, statements, silent }): TableCheck => {
    const checked = statements.map((own): CheckedStatement => {
      const fate = fates.get(own.key)?.[0].fate;
      const result = fate?.isSetAside ? "set-aside" : own.result;
      return {
        ...own,
        result,
        trueAt: result === "true" ? checkedAt : (trueAt.get(own.key) ?? null),
        proposal: fate?.proposal ?? null,
      };
    });
    return {
      table: entry.table.name,
      checkedAt,
      statements: checked,
      texts: (entry.texts ?? []).flatMap(({ place: { column, term }, passage: { text } }) =>
        text ? { column, term, digest: textDigest(text) } : [],
      ),
      silent,
      missing: entry.texts ? entry.missing : [entry.table.name],
    };
  });
  const owners = new Map(catalog.tables.map((table) => [table.name, table.owners]));
  await stored.save(
    checks,
    before.flatMap(({ table }) => (owners.has(table) ? [] : table)),
  );

  const statements = checks.flatMap((own) => own.statements);
  const shown = (wanted: boolean): StaleStatement[] =>
    queued.flatMap((fate) =>
      fate.isSetAside === wanted ? describe(fate, owners.get(fate.finding.place.table) ?? []) : [],
    );
  return {
    tables: entries.length,
    checked: statements.length - unchecked.length,
    sampled: statements.filter(({ result }) => result === "sampled").length,
    stale: shown(false),
    setAside: shown(true),
    unchecked,
    uncheckable: checks.reduce((sum, { silent }) => sum + silent, wanted ? 0 : elsewhere),
    missing: checks.flatMap(({ missing }) => missing),
  };
}

function describe({ finding, proposal }: Queued, owners: readonly string[]): StaleStatement {
  const { place, statement, evidence } = finding;
  return { ...place, statement, evidence, proposal, owners, key: fingerprint([place, statement]).slice(0, 16) };
}
