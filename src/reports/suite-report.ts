import { count } from "../core/prose.js";
import type { SuiteCheck } from "../runs/flaws.js";
import { blocks, type Layout, lines } from "./layout.js";

export function renderSuiteCheck({ questions, checked, flagged }: SuiteCheck, layout: Layout): string {
  const { color } = layout;
  const rows = flagged.map(({ id, question, flaws }) => [
    id,
    lines(question, ...flaws.map(({ kind, message }) => `${color.yellow(`${kind}:`)} ${message}`)),
  ]);
  const rest = questions > checked ? ` ${count(questions - checked, "other has", "others have")} none.` : "";
  return blocks(
    rows.length > 0 && layout.table(rows, undefined, "  "),
    layout.paragraph(`Flagged ${flagged.length} of ${count(checked, "question")} with an expected query.${rest}`),
  );
}
