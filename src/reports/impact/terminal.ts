import { assetLabel } from "../../catalog/lineage/graph.js";
import { unique } from "../../core/collections.js";
import { capitalise, count, list, oneLine, shorten } from "../../core/prose.js";
import type { Impact } from "../../impact/impact.js";
import { describeOperation, placeOf } from "../../impact/operation.js";
import { blocks, type Layout, lines } from "../terminal/layout.js";
import { dbtChanges, differing, nothingChanged } from "./dbt-changes.js";
import { breakLabel, breakOutcome, type Outcome, opinionLine, reachLine } from "./words.js";

const ROWS_SHOWN = 30;
const LONGEST_SQL = 1000;

export function renderImpact(impact: Impact, layout: Layout): string {
  const { risk, affected, opinion, unread, operations } = impact;
  const { color } = layout;
  const notes = impact.notes.length > 0 && layout.paragraph(impact.notes.join("\n"));
  const nothing = nothingChanged(impact);
  if (nothing) return blocks(layout.paragraph(nothing), notes);
  const painted = (outcome: Outcome): string => (/change/.test(outcome) ? color.yellow : color.red)(outcome);
  const brief = (text: string): string => color.dim(shorten(oneLine(text), 80));
  const more = (all: number): string => color.dim(`  and ${all - ROWS_SHOWN} more. --json has them all.`);
  const rowsOf = <T>(rows: readonly T[], cells: (row: T) => string[], header?: string[]): string =>
    lines(
      layout.table(rows.slice(0, ROWS_SHOWN).map(cells), header, "  "),
      rows.length > ROWS_SHOWN && more(rows.length),
    );
  const section = <T>(title: string, rows: readonly T[], cells: (row: T) => string[], header?: string[]) =>
    rows.length > 0 && lines(layout.heading(title), rowsOf(rows, cells, header));
  const changes = impact.dbt ? dbtChanges(impact) : [];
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
    const sure = unique(tasks.filter(({ certain }) => certain).map(({ asset }) => asset));
    const names = list(sure.length > 3 ? [...sure.slice(0, 3), `${sure.length - 3} more`] : sure);
    const doubts = tasks.filter(({ certain }) => !certain).length;
    const unsure = doubts > 0 && `${count(doubts, "asset")} to check`;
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
    section("Not read, and so not safe", unread, (one) => [
      placeOf(one),
      lines(one.reason, one.sql && color.dim(one.sql)),
    ]),
    ...changes.slice(0, ROWS_SHOWN).map(({ line, title, where, allClear, resting, ...texts }) => {
      const [before, after] = differing(texts);
      const heading = lines(
        layout.paragraph(`${layout.heading(`${line}. ${title}`)} ${color.dim(`in ${where}`)}`),
        before && layout.table([["-", color.red(shorten(before, LONGEST_SQL))]], undefined, "  "),
        after && layout.table([["+", color.green(shorten(after, LONGEST_SQL))]], undefined, "  "),
      );
      return lines(
        heading,
        allClear && color.dim(`  ${allClear}`),
        rowsOf(resting, ({ outcome, label, text }) => [painted(outcome), label, brief(text)]),
      );
    }),
    changes.length > ROWS_SHOWN && more(changes.length),
    !impact.dbt &&
      operations.length > 1 &&
      section("Operations", operations, (one) => [placeOf(one), describeOperation(one)]),
    assets("Affected", true),
    assets("Possibly affected", false),
    !impact.dbt &&
      section("In suites and the catalog", impact.breaks, (item) => [
        painted(breakOutcome(item)),
        breakLabel(item),
        brief(item.text),
      ]),
    section("Who must act", impact.actions, actionCells),
    section("A safer order", impact.plan, ({ phase, text, sql }) => [phase, lines(text, sql && color.dim(sql))]),
    section("A safer way", impact.dbt?.advice ?? [], (text) => ["-", text]),
    section("Score", risk.points, ({ points, reason }) => [String(points).padStart(2), reason]),
    section("Earlier decisions", decisions, (cells) => cells),
    opinion && layout.paragraph(opinionLine(opinion)),
    notes,
  );
}
