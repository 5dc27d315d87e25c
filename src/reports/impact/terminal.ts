import { assetLabel } from "../../catalog/lineage/graph.js";
import { capitalise, count, list, oneLine, shorten } from "../../core/prose.js";
import type { Impact } from "../../impact/impact.js";
import { describeOperation } from "../../impact/operation.js";
import { blocks, type Layout, lines } from "../terminal/layout.js";
import { breakLabel, opinionLine, reachLine } from "./words.js";

const ROWS_SHOWN = 30;

export function renderImpact(impact: Impact, layout: Layout): string {
  const { risk, affected, opinion } = impact;
  const { color } = layout;
  const section = (title: string, rows: readonly (readonly string[])[], header?: readonly string[]): string | false =>
    rows.length > 0 &&
    lines(
      layout.heading(title),
      layout.table(rows.slice(0, ROWS_SHOWN), header, "  "),
      rows.length > ROWS_SHOWN && color.dim(`  and ${rows.length - ROWS_SHOWN} more. --json has them all.`),
    );
  const assets = (title: string, sure: boolean): string | false =>
    section(
      title,
      affected
        .filter(({ certainty }) => (certainty !== "possible") === sure)
        .map((asset) => [
          String(asset.hops),
          assetLabel(asset) + (asset.columns.length > 0 ? color.dim(`: ${asset.columns.join(", ")}`) : ""),
          asset.owners.join(", ") || color.yellow("none"),
        ]),
      ["hops", "asset", "owners"],
    );
  const paint = risk.score >= 45 ? color.red : risk.score >= 20 ? color.yellow : color.green;
  const tasks = impact.actions.map(({ owner, tasks: own }) => {
    const [sure, unsure] = [own.filter(({ certain }) => certain), own.filter(({ certain }) => !certain)];
    const names = list(
      sure
        .slice(0, 3)
        .map(({ asset }) => asset)
        .concat(sure.length > 3 ? `${sure.length - 3} more` : []),
    );
    return [
      owner ?? color.yellow("no owner"),
      [names, unsure.length > 0 && `${count(unsure.length, "asset")} to check`].filter(Boolean).join("; "),
    ];
  });
  return blocks(
    layout.paragraph(
      `${layout.heading(capitalise(impact.title))}\n${paint(`${capitalise(risk.level)} risk, ${risk.score} of 100`)}: ${reachLine(impact)}. Catalog: ${impact.catalog}.`,
    ),
    section(
      "Not read, and so not safe",
      impact.unread.map(({ line, sql, reason }) => [`line ${line}`, lines(reason, color.dim(sql))]),
    ),
    impact.operations.length > 1 &&
      section(
        "Operations",
        impact.operations.map((operation) => [`line ${operation.line}`, describeOperation(operation)]),
      ),
    assets("Affected", true),
    assets("Possibly affected", false),
    section(
      "In suites and the catalog",
      impact.breaks.map((item) => [
        item.certain ? color.red("breaks") : color.yellow("may change"),
        breakLabel(item),
        color.dim(shorten(oneLine(item.text), 80)),
      ]),
    ),
    section("Who must act", tasks),
    section(
      "A safer order",
      impact.plan.map(({ phase, text, sql }) => [phase, lines(text, sql && color.dim(sql))]),
    ),
    section(
      "Score",
      risk.points.map(({ points, reason }) => [String(points).padStart(2), reason]),
    ),
    section("Earlier decisions", [
      ...impact.earlier.map(({ title, decision }) => ["approved", lines(title, color.dim(decision))]),
      ...impact.memory.map(({ reason }) => ["turned down", reason]),
    ]),
    opinion && layout.paragraph(opinionLine(opinion)),
    impact.notes.length > 0 && layout.paragraph(impact.notes.join("\n")),
  );
}
