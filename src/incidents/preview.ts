import { RefusedError } from "../core/errors.js";
import { findNamed } from "../core/names.js";
import { count, list } from "../core/prose.js";
import type { Repair } from "../proposals/proposal.js";
import { CheckSql, isRowCheck, plainSpelling } from "./check-sql.js";
import type { Option } from "./choices.js";
import { numbersIn, type Surroundings, tryQuery } from "./inspect.js";
import type { Plan } from "./plan.js";
import type { Selects } from "./selects.js";

/** Runs a repair's SELECTs, read-only. It is refused if the warehouse will not run them, or if they would lose a column. */
export async function preview(
  { table, dialect, checks }: Plan,
  option: Option,
  selects: Selects | undefined,
  { warehouse, privacy }: Surroundings,
): Promise<{ rows: Repair["rows"]; notes: string[] }> {
  if (!selects) return { rows: null, notes: [] };
  const listed =
    option === "blank" ? ["It names each column, so one that is added later must be added to it too."] : [];
  if (!warehouse) return { rows: null, notes: [...listed, "Its SQL was not run, since the project has no warehouse."] };
  const { from } = new CheckSql(table, plainSpelling(dialect));
  const onKept = new CheckSql(table, plainSpelling(dialect), `(${selects.kept})`);
  const mended = selects.quarantined === undefined ? [] : checks.filter(isRowCheck);
  const rowsOf = (sql: string | undefined): string =>
    sql === undefined ? "SELECT 0" : `SELECT COUNT(*) FROM (${sql}) AS counted`;
  const counts = [
    `SELECT COUNT(*) FROM ${from}`,
    rowsOf(selects.kept),
    rowsOf(selects.quarantined),
    ...mended.map((check) => onKept.failures(check)),
  ];
  const queries = [
    `SELECT * FROM ${from} LIMIT 1`,
    // Counting skips the columns that it does not need, and one of them may be what fails.
    `${selects.kept}\nLIMIT 1`,
    `SELECT ${counts.map((sql, i) => `(${sql}) AS n${i}`).join(", ")}`,
  ];
  let numbers: number[] = [];
  for (const query of queries) {
    const result = await tryQuery(query, warehouse, privacy);
    if ("problem" in result && result.slow)
      return { rows: null, notes: [...listed, `Its rows were not counted. ${result.problem}`] };
    if ("problem" in result)
      throw new RefusedError("repair_fails", `The warehouse would not run the repair's SQL. ${result.problem}`);
    const unknown = query === queries[0] ? result.columns.filter((name) => !findNamed(table.columns, name)) : [];
    if (unknown.length > 0 && (option === "blank" || option === "reshape"))
      throw new RefusedError(
        "repair_ungrounded",
        `The catalog lacks ${list(unknown)} of ${table.name}, which the repair would drop.`,
        { command: "catalog sync", sentence: "Bring it up to date with {}." },
      );
    numbers = numbersIn(result);
  }
  const [total = 0, kept = 0, quarantined = 0, ...left] = numbers;
  const notes = [
    ...listed,
    ...(kept === 0 && total > 0 ? ["It keeps no row at all. The check itself may be wrong."] : []),
    ...mended.flatMap(({ name }, i) =>
      left[i] ? `${name} would still fail, in ${count(left[i], "row")} of those that it keeps.` : [],
    ),
  ];
  return { rows: { total, kept, quarantined }, notes };
}
