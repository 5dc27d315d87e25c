import { isMap, isNode, isSeq, parseDocument, Scalar, stringify } from "yaml";
import { writeTolerance } from "../core/tolerance.js";
import { fieldKey } from "../io/formats/csv-table.js";
import { type ExpectedCell, newQuestion, type Question } from "./question.js";

const STYLE = { lineWidth: 0, aliasDuplicateObjects: false };

/** YAML that reads back as the same questions. */
export function writeSuite(questions: readonly Question[]): string {
  return stringify({ questions: written(questions) }, STYLE);
}

/** A YAML suite's text with more questions at the end of its list. What is there keeps its comments and its layout. */
export function extendSuite(text: string, questions: readonly Question[]): string {
  const document = parseDocument(text, { intAsBigInt: true });
  const { contents } = document;
  const pair = isMap(contents) ? contents.items.find(({ key }) => fieldKey(String(key)) === "questions") : undefined;
  const items = pair ? pair.value : contents;
  if (!isSeq(items) || items.flow || !items.range) {
    const all = document.createNode([...(isSeq(items) ? items.items : []), ...written(questions)], STYLE);
    // The comments under an empty list belong to its node.
    if (isNode(items)) all.commentBefore = [items.commentBefore, items.comment].filter(Boolean).join("\n") || null;
    if (isMap(contents)) document.set(pair?.key ?? "questions", all);
    else return `${contents ? "" : text}${stringify({ questions: all }, STYLE)}`;
    return document.toString(STYLE);
  }
  const [start, end] = items.range;
  const indent = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
  const more = stringify(written(questions), STYLE).replace(/^(?=.)/gm, indent);
  const lineEnd = text[end - 1] === "\n" ? end : `${text}\n`.indexOf("\n", end) + 1;
  return `${text.slice(0, lineEnd).replace(/\n?$/, "\n")}${more}${text.slice(lineEnd)}`;
}

/** A field that has its default is left out. */
function written(questions: readonly Question[]): object[] {
  const defaults: Record<string, unknown> = { ...newQuestion({ id: "", question: "" }) };
  return questions.map(({ id, question, sql, rows, tolerance, ...rest }) => ({
    id,
    question,
    ...(sql.length > 0 && { sql: sql.length > 1 ? sql : sql[0] }),
    ...(rows && { rows: rows.map((row) => row.map(writeCell)) }),
    ...(tolerance && { tolerance: writeTolerance(tolerance) }),
    ...Object.fromEntries(
      Object.entries(rest).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name])),
    ),
  }));
}

function writeCell(cell: ExpectedCell): unknown {
  if (cell === null || typeof cell !== "object") return cell;
  // Without its point, 2.0 would come back as an integer, which is compared exactly.
  return "integer" in cell
    ? BigInt(cell.integer)
    : Object.assign(new Scalar(Number(cell.float)), { minFractionDigits: 1 });
}
