import { count, oneLine, shorten } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import type { JsonValue } from "../../core/values.js";
import { NOT_ASKED } from "../../judge/verdict.js";
import type { Preview, Result } from "../../runs/attempt/attempt.js";
import type { Provenance } from "../../runs/run.js";
import { adviceOn } from "../advice.js";
import { conversationLines } from "../conversation.js";
import { duration, money, provenanceLine, usageLine } from "../score.js";
import { stepOutcome } from "../step-words.js";
import { blocks, type Layout, lines } from "./layout.js";
import { faultLine, verdictLabel } from "./run-report.js";

const COLUMNS_SHOWN = 8;

interface Detail extends Result, Provenance {
  readonly expectedSql: readonly string[];
  readonly contextText: string | null;
  readonly currency: string | null;
}

function showCells(row: readonly JsonValue[], { color }: Layout): string[] {
  return row
    .slice(0, COLUMNS_SHOWN)
    .map((cell) => (cell === null ? color.dim("NULL") : shorten(oneLine(String(cell)), 60)));
}

export function renderRows(title: string, preview: Preview | null, layout: Layout): string | undefined {
  if (!preview) return undefined;
  const { columns, rows, rowCount } = preview;
  const cells = rows.map((row) => showCells(row, layout));
  const more = [
    rowCount > rows.length && count(rowCount - rows.length, "more row"),
    columns.length > COLUMNS_SHOWN && count(columns.length - COLUMNS_SHOWN, "more column"),
  ].filter(Boolean);
  return lines(
    `${layout.heading(title)} ${layout.color.dim(count(rowCount, "row"))}`,
    rowCount > 0 && layout.list(cells, columns.slice(0, COLUMNS_SHOWN)),
    more.length > 0 && layout.color.dim(`  and ${more.join(" and ")}`),
  );
}

/** The rows that differ, as in a diff, under the expected columns. One cell against another is in the verdict. */
function renderDifference({ difference, expected }: Result, layout: Layout): string | undefined {
  if (!difference || !expected || difference.examples.length === 0 || expected.rowCount < 2) return undefined;
  const { red, green } = layout.color;
  const rows = difference.examples.flatMap((pair) => {
    const actual =
      pair.actual && difference.columns.map((place) => (place === null ? "" : (pair.actual?.[place] ?? null)));
    const label = pair.expected && actual ? "changed" : actual ? "extra" : "missing";
    return [
      ...(pair.expected ? [[label, red("-"), ...showCells(pair.expected, layout)]] : []),
      ...(actual ? [[pair.expected ? "" : label, green("+"), ...showCells(actual, layout)]] : []),
    ];
  });
  return lines(
    `${layout.heading("Rows that differ")} ${layout.color.dim("the first few: - expected, + the agent's")}`,
    layout.list(rows, ["", "", ...expected.columns.slice(0, COLUMNS_SHOWN)]),
  );
}

function renderSteps({ steps = [] }: Result, layout: Layout): string {
  const { dim, red, yellow } = layout.color;
  const rows = steps.map((step, i) => {
    const { label, tone, text } = stepOutcome(step);
    const outcome = shorten(oneLine([label, text].filter(Boolean).join(": ")), 160);
    const did = shorten(oneLine(step.sql ?? step.input ?? ""), 300);
    const tool = step.recorded ? `${step.tool} ${dim("(recorded)")}` : step.tool;
    return [`${i + 1}.`, tool, lines(did, outcome && { plain: dim, warn: yellow, bad: red }[tone](outcome))];
  });
  return layout.section("Steps", rows);
}

/** One question in full. SQL and context are not wrapped, so that they can be copied. */
export function renderResult(result: Detail, layout: Layout, withContext: boolean): string {
  const { context, diagnosis } = result;
  const section = (title: string, text: string | null | undefined): string | undefined =>
    text ? lines(layout.heading(title), text.replace(/^/gm, "  ")) : undefined;
  const seen =
    context && [...context.tables, ...[...context.terms, ...context.documents].map((name) => `"${name}"`)].join(", ");
  const unchecked = result.verdict === "pass" && !result.checked ? " (unchecked)" : "";
  return blocks(
    layout.paragraph(layout.heading(result.question)),
    renderSteps(result, layout),
    section("Conversation", conversationLines(result).join("\n")),
    section("SQL", result.sql),
    renderRows("Result", result.result, layout),
    result.verdict !== "pass" && section("Expected SQL", result.expectedSql.join("\n-- or\n")),
    renderRows("Expected result", result.expected, layout),
    renderDifference(result, layout),
    withContext && section("Context", result.contextText),
    layout.fields([
      [
        "Verdict",
        `${verdictLabel(result.notAsked ? NOT_ASKED : result.verdict, layout)}${unchecked}: ${result.reason}`,
      ],
      ["Notes", result.notes.join("\n")],
      ["Diagnosis", diagnosis && faultLine(diagnosis, layout)],
      ["Next step", adviceOn(result)?.step],
      ["Confidence", result.confidence?.toString()],
      ["Assumptions", result.assumptions.join("\n")],
      ["Context", context && `${seen || "the agent's own"} (about ${count(context.tokens, "token")})`],
      ["Made by", provenanceLine(result)],
      ["Carried over", result.carriedFrom && `The answer is from ${result.carriedFrom}, and was judged afresh.`],
      ["Usage", usageLine(result.usage)],
      ["Cost", result.cost === null ? null : money(result.cost, result.currency ?? "")],
      ["Latency", result.agentMilliseconds === null ? null : duration(result.agentMilliseconds)],
    ]),
    ...(diagnosis?.gaps ?? result.lookedUp ?? []).map((gap) =>
      lines(
        `${layout.heading(diagnosis ? "Gap" : "Looked up")} ${gap.rule} on ${gapName(gap)}${diagnosis && gap.confirmed ? ", confirmed" : ""}`,
        layout.list(gap.evidence.map((line) => ["-", line])),
      ),
    ),
  );
}
