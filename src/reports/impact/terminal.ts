import { assetLabel } from "../../catalog/lineage/graph.js";
import { capitalise, count, list, oneLine, shorten } from "../../core/prose.js";
import type { Impact } from "../../impact/impact.js";
import { describeOperation } from "../../impact/operation.js";
import { blocks, type Layout, lines } from "../terminal/layout.js";
import { breakLabel, opinionLine, reachLine } from "./words.js";

const ROWS_SHOWN = 30;

export function renderImpact(impact: Impact, layout: Layout): string {
  const { risk, affected, opinion, unread, operations } = impact;
  const { color } = layout;
  const section = <T>(title: string, rows: readonly T[], cells: (row: T) => string[], header?: string[]) =>
    rows.length > 0 &&
    lines(
      layout.heading(title),
      layout.table(rows.slice(0, ROWS_SHOWN).map(cells), header, "  "),
      rows.length > ROWS_SHOWN && color.dim(`  and ${rows.length - ROWS_SHOWN} more. --json has them all.`),
    );
  const assetCells = (asset: Impact["affected"][number]): string[] => [
    String(asset.hops),
    assetLabel(asset) + (asset.columns.length > 0 ? color.dim(`: ${asset.columns.join(", ")}`) : ""),
    asset.owners.join(", ") || color.yellow("none"),
  ];
  const assets = (title: string, sure: boolean): string | false => {
    const some = affected.filter(({ certainty }) => (certainty !== "possible") === sure);
    return section(title, some, assetCells, ["hops", "asset", "owners"]);
  };
  const paint = risk.score >= 45 ? color.red : risk.score >= 20 ? color.yellow : color.green;
  const actionCells = ({ owner, tasks }: Impact["actions"][number]): string[] => {
    const sure = tasks.filter(({ certain }) => certain).map(({ asset }) => asset);
    const names = list(sure.length > 3 ? [...sure.slice(0, 3), `${sure.length - 3} more`] : sure);
    const unsure = tasks.length > sure.length && `${count(tasks.length - sure.length, "asset")} to check`;
    return [owner ?? color.yellow("no owner"), [names, unsure].filter(Boolean).join("; ")];
  };
  const decisions = [
    ...impact.earlier.map(({ title, decision }) => ["approved", lines(title, color.dim(decision))]),
    ...impact.memory.map(({ reason }) => ["turned down", reason]),
  ];
  return blocks(
    layout.paragraph(
      `${layout.heading(capitalise(impact.title))}\n${paint(`${capitalise(risk.level)} risk, ${risk.score} of 100`)}: ${reachLine(impact)}. Catalog: ${impact.catalog}.`,
    ),
    section("Not read, and so not safe", unread, (one) => [`line ${one.line}`, lines(one.reason, color.dim(one.sql))]),
    operations.length > 1 && section("Operations", operations, (one) => [`line ${one.line}`, describeOperation(one)]),
    assets("Affected", true),
    assets("Possibly affected", false),
    section("In suites and the catalog", impact.breaks, (item) => [
      item.certain ? color.red("breaks") : color.yellow("may change"),
      breakLabel(item),
      color.dim(shorten(oneLine(item.text), 80)),
    ]),
    section("Who must act", impact.actions, actionCells),
    section("A safer order", impact.plan, ({ phase, text, sql }) => [phase, lines(text, sql && color.dim(sql))]),
    section("Score", risk.points, ({ points, reason }) => [String(points).padStart(2), reason]),
    section("Earlier decisions", decisions, (cells) => cells),
    opinion && layout.paragraph(opinionLine(opinion)),
    impact.notes.length > 0 && layout.paragraph(impact.notes.join("\n")),
  );
}
