import { Scalar, stringify } from "yaml";
import { type ExpectedCell, newQuestion, type Question } from "./question.js";

/** YAML that reads back as the same questions. A field that has its default is left out. */
export function writeSuite(questions: readonly Question[]): string {
  const defaults: Record<string, unknown> = { ...newQuestion({ id: "", question: "" }) };
  const written = questions.map(({ id, question, sql, rows, ...rest }) => ({
    id,
    question,
    ...(sql.length > 0 && { sql: sql.length > 1 ? sql : sql[0] }),
    ...(rows && { rows: rows.map((row) => row.map(writeCell)) }),
    ...Object.fromEntries(
      Object.entries(rest).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name])),
    ),
  }));
  return stringify({ questions: written }, { lineWidth: 0, aliasDuplicateObjects: false });
}

function writeCell(cell: ExpectedCell): unknown {
  if (cell === null || typeof cell !== "object") return cell;
  // Without its point, 2.0 would come back as an integer, which is compared exactly.
  return "integer" in cell
    ? BigInt(cell.integer)
    : Object.assign(new Scalar(Number(cell.float)), { minFractionDigits: 1 });
}
