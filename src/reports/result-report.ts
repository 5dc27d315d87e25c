import { count, oneLine, shorten } from "../core/prose.js";
import { gapName } from "../referee/diagnosis.js";
import type { Preview } from "../runs/attempt.js";
import type { Provenance, Result } from "../runs/run.js";
import { blocks, type Layout, lines } from "./layout.js";
import { faultLine, provenanceLine, usageLine, verdictLabel } from "./run-report.js";

const COLUMNS_SHOWN = 8;

function renderRows(title: string, preview: Preview | null, layout: Layout): string | undefined {
  if (!preview) return undefined;
  const { columns, rows, rowCount } = preview;
  const cells = rows.map((row) =>
    row
      .slice(0, COLUMNS_SHOWN)
      .map((cell) => (cell === null ? layout.color.dim("NULL") : shorten(oneLine(String(cell)), 60))),
  );
  const more = [
    rowCount > rows.length && count(rowCount - rows.length, "more row"),
    columns.length > COLUMNS_SHOWN && count(columns.length - COLUMNS_SHOWN, "more column"),
  ].filter(Boolean);
  return lines(
    `${layout.heading(title)} ${layout.color.dim(count(rowCount, "row"))}`,
    rowCount > 0 && layout.table(cells, columns.slice(0, COLUMNS_SHOWN), "  "),
    more.length > 0 && layout.color.dim(`  and ${more.join(" and ")}`),
  );
}

/** One question in full. SQL and context are not wrapped, so that they can be copied. */
export function renderResult(
  result: Result & Provenance & { readonly expectedSql: readonly string[]; readonly contextText: string | null },
  layout: Layout,
  withContext: boolean,
): string {
  const { context, diagnosis } = result;
  const section = (title: string, text: string | null | undefined): string | undefined =>
    text ? lines(layout.heading(title), text.replace(/^/gm, "  ")) : undefined;
  const seen =
    context && [...context.tables, ...[...context.terms, ...context.documents].map((name) => `"${name}"`)].join(", ");
  const unchecked = result.verdict === "pass" && !result.checked ? " (unchecked)" : "";
  return blocks(
    layout.paragraph(layout.heading(result.question)),
    section("SQL", result.sql),
    renderRows("Result", result.result, layout),
    result.verdict !== "pass" && section("Expected SQL", result.expectedSql.join("\n-- or\n")),
    renderRows("Expected result", result.expected, layout),
    withContext && section("Context", result.contextText),
    layout.fields([
      ["Verdict", `${verdictLabel(result.verdict, layout)}${unchecked}: ${result.reason}`],
      ["Notes", result.notes.join("\n")],
      ["Diagnosis", diagnosis && faultLine(diagnosis, layout)],
      ["Confidence", result.confidence?.toString()],
      ["Assumptions", result.assumptions.join("\n")],
      ["Context", context && `${seen || "the agent's own"} (about ${count(context.tokens, "token")})`],
      ["Made by", provenanceLine(result)],
      ["Model", usageLine(result.usage)],
    ]),
    ...(diagnosis?.gaps ?? []).map((gap) =>
      lines(
        `${layout.heading("Gap")} ${gap.rule} on ${gapName(gap)}${gap.confirmed ? ", confirmed" : ""}`,
        layout.table(
          gap.evidence.map((line) => ["-", line]),
          undefined,
          "  ",
        ),
      ),
    ),
  );
}
