import type { Catalog } from "../catalog/catalog.js";
import type { Check, CheckResult, CheckResults } from "../catalog/checks.js";
import { checkOf } from "../catalog/declared-checks.js";
import { type Audience, withStep } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import { targetName } from "../core/names.js";
import { count } from "../core/prose.js";
import { showValue } from "../core/values.js";
import type { Warehouse } from "../warehouse/warehouse.js";
import { CheckSql, isRowCheck, plainSpelling } from "./check-sql.js";
import { ground, unlessRefused } from "./grounding.js";

/** Runs the checks that the embedded catalog declares. The warehouse is opened only if there are any. */
export async function runDeclared(
  catalog: Catalog,
  open: () => Promise<Warehouse>,
  audience?: Audience,
): Promise<CheckResults> {
  const results: CheckResult[] = [];
  const seen = new Map<string, number>();
  for (const table of catalog.tables) {
    for (const declared of table.checks ?? []) {
      const check = checkOf(table.name, declared);
      const id = JSON.stringify([targetName(check).toLowerCase(), declared.check, declared.name]);
      seen.set(id, (seen.get(id) ?? 0) + 1);
      const [key, definition, at] = [`${id} ${seen.get(id)}`, fingerprint(check.demand), new Date().toISOString()];
      results.push({ ...check, key, source: "catalog", definition, at, ...(await run(check, catalog, await open())) });
    }
  }
  const none = withStep(
    "The catalog declares no checks.",
    {
      sentence: "Import some, or name dbt's results with --dbt.",
      web: "Import some, or upload dbt's results.",
    },
    audience,
  );
  return { results, notes: results.length === 0 ? [none] : [] };
}

type Outcome = Pick<CheckResult, "outcome" | "message">;

async function run(given: Check, catalog: Catalog, warehouse: Warehouse): Promise<Outcome> {
  const grounded = unlessRefused(() => ground(given, catalog, warehouse.dialect));
  if ("problem" in grounded) return { outcome: "error", message: grounded.problem };
  const { check, table } = grounded;
  const result = await warehouse.query(new CheckSql(table, plainSpelling(warehouse.dialect)).failures(check) ?? "");
  if (!result.ok) return { outcome: "error", message: result.message };
  const failures = Number(showValue(result.rows[0]?.[0] ?? null));
  return {
    outcome: failures === 0 ? "pass" : "fail",
    message: isRowCheck(check) ? count(failures, "failing row") : "",
  };
}
