import { unique } from "../core/collections.js";
import { type Target, targetName } from "../core/names.js";
import { list } from "../core/prose.js";
import { filePatch } from "../io/files/patch.js";
import type { Repair } from "../proposals/proposal.js";
import { DIALECTS } from "../sql/dialects/index.js";
import { CheckSql, isRowCheck, plainSpelling } from "./check-sql.js";
import type { Option, Stack } from "./choices.js";
import { dbtStack } from "./generators/dbt.js";
import { mlStack } from "./generators/ml.js";
import { airflowStack, dagsterStack, prefectStack } from "./generators/orchestrators.js";
import type { Chosen, Output } from "./generators/output.js";
import { sqlStack } from "./generators/sql.js";
import { namesIn } from "./grounding.js";
import { isMl } from "./incident.js";
import type { Surroundings } from "./inspect.js";
import type { Plan } from "./plan.js";
import { preview } from "./preview.js";
import { selectsFor } from "./selects.js";

const TEMPLATES: Readonly<Record<Stack, (chosen: Chosen) => Output>> = {
  dbt: dbtStack,
  sql: sqlStack,
  airflow: airflowStack,
  dagster: dagsterStack,
  prefect: prefectStack,
  ml: mlStack,
};

/** A plan's option, written for some stacks and verified. */
export interface Built extends Output, Pick<Repair, "names" | "rows"> {
  readonly option: Option;
  /** For `git apply` or `patch -p1`, in the user's project. Empty where there are no files. */
  readonly patch: string;
}

/** Those that were chosen, or else those that the catalog shows to be in use. */
export function stacksFor({ dbtId, incidents }: Plan, chosen: readonly Stack[]): Stack[] {
  const feedsMl = incidents.some(({ inspection }) => inspection?.downstream.some(isMl));
  const base = dbtId === null ? "sql" : "dbt";
  if (chosen.length === 0) return feedsMl ? [base, "ml"] : [base];
  // The others only guard. One of these two must make what they guard.
  return unique(chosen.includes("dbt") || chosen.includes("sql") ? chosen : [base, ...chosen]);
}

/** Refuses a repair that names what the catalog lacks, or whose SELECTs the warehouse will not run. */
export async function buildRepair(
  plan: Plan,
  option: Option,
  stacks: readonly Stack[],
  around: Surroundings,
): Promise<Built> {
  const { table, dialect, checks, personal } = plan;
  const spelling = plainSpelling(dialect);
  const selects = selectsFor(plan, option, spelling);
  const onTable = new CheckSql(table, spelling);
  const queries = [selects?.kept, selects?.quarantined, ...checks.map((check) => onTable.failures(check))];
  const names: Target[] = [
    ...checks.map(({ column }) => ({ table: table.name, column })),
    ...queries.flatMap((sql) => (sql === undefined ? [] : namesIn(sql, around.catalog, dialect))),
  ];
  // A guard watches what readers use, which is the view once there is one.
  const viewed = selects?.quarantined !== undefined && stacks.includes("sql");
  const watched = viewed ? new CheckSql(table, spelling, DIALECTS[dialect].quote.table(selects.name)) : onTable;
  const guards = checks.flatMap((check) => {
    const sql = (isRowCheck(check) ? watched : onTable).failures(check);
    return sql === undefined ? [] : { name: check.name, sql };
  });
  const outputs = stacks.map((stack) => TEMPLATES[stack]({ ...plan, option, selects, guards }));
  const files = outputs.flatMap((output) => output.files);
  const { rows, notes: seen } = await preview(plan, option, selects, around);
  const mends = (check: (typeof checks)[number]): boolean =>
    option === "reshape" ? check.demand.kind === "schema" : selects !== undefined && isRowCheck(check);
  const left = checks.filter((check) => !mends(check)).map(({ name }) => name);
  const notes = [
    ...plan.notes,
    ...outputs.flatMap((output) => output.notes),
    left.length > 0 && `No file can make ${list(left)} pass. That takes a correction where ${table.name} is loaded.`,
    selects &&
      personal.length > 0 &&
      `What it makes repeats the personal ${list(personal)}. Guard it as you do ${table.name}.`,
    ...seen,
  ].filter((note) => typeof note === "string");
  const patch = files.map(({ path, before, content }) => filePatch(path, before, content)).join("");
  return { option, files, notes, rows, patch, names: unique(names, targetName) };
}
