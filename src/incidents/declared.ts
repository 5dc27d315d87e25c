import type { Catalog } from "../catalog/catalog.js";
import type { Check, CheckResult, CheckResults } from "../catalog/checks.js";
import { demandOf } from "../catalog/declared-checks.js";
import { RefusedError } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import { targetName } from "../core/names.js";
import { count } from "../core/prose.js";
import { showValue } from "../core/values.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { CheckSql, isRowCheck, plainSpelling } from "./check-sql.js";
import { ground } from "./grounding.js";

/** Runs the checks that the embedded catalog declares. The warehouse is opened only if there are any. */
export async function runDeclared(catalog: Catalog, open: () => Promise<Warehouse>): Promise<CheckResults> {
  const results: CheckResult[] = [];
  const seen = new Map<string, number>();
  for (const table of catalog.tables) {
    for (const declared of table.checks ?? []) {
      const target = { table: table.name, column: "column" in declared ? declared.column : null };
      const check = {
        ...target,
        name: declared.name ?? `${declared.check} on ${targetName(target)}`,
        demand: demandOf(declared),
        filter: null,
      };
      const id = JSON.stringify([targetName(target).toLowerCase(), declared.check, declared.name]);
      seen.set(id, (seen.get(id) ?? 0) + 1);
      const at = new Date().toISOString();
      const own = {
        key: `${id} ${seen.get(id)}`,
        source: "catalog",
        definition: fingerprint(check.demand),
        at,
      } as const;
      results.push({ ...check, ...own, ...(await run(check, catalog, await open())) });
    }
  }
  const none = "The catalog declares no checks. Import some, or name dbt's results with --dbt.";
  return { results, notes: results.length === 0 ? [none] : [] };
}

async function run(
  given: Check,
  catalog: Catalog,
  warehouse: Warehouse,
): Promise<Pick<CheckResult, "outcome" | "message">> {
  try {
    const { check, table } = ground(given, catalog, warehouse.dialect);
    const result = await warehouse.query(new CheckSql(table, plainSpelling(warehouse.dialect)).failures(check) ?? "");
    if (!result.ok) return { outcome: "error", message: result.message };
    const failures = Number(showValue(result.rows[0]?.[0] ?? null));
    return {
      outcome: failures === 0 ? "pass" : "fail",
      message: isRowCheck(check) ? count(failures, "failing row") : "",
    };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { outcome: "error", message: error.message };
  }
}
