import { groupBy } from "../../core/collections.js";
import { count, list, oneLine, shorten } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { CatalogCheck, StaleStatement } from "../../upkeep/check/catalog-check.js";
import { blocks, type Layout, lines } from "./layout.js";

const NAMES_SHOWN = 6;

/** `waiting` are the open proposals. */
export function renderCheck(check: CatalogCheck, waiting: readonly Proposal[], layout: Layout): string {
  const proposals = new Map(waiting.map((proposal) => [proposal.id, proposal]));
  const stale = (own: StaleStatement): string => {
    const { ask, wording, id } = proposals.get(own.proposal ?? "") ?? {};
    return lines(
      layout.heading(gapName(own)),
      layout.fields([
        ["Says", own.statement],
        ["But", own.evidence.join("\n")],
        ["Proposed", wording && `${wording.text || "Take it out."} (${id})`],
        ["Asked", ask && `${ask.of.length > 0 ? list(ask.of) : "Its owner"} can say what is right. (${id})`],
      ]),
    );
  };
  const unchecked = [...groupBy(check.unchecked, ({ why }) => why)].map(([why, all]) => [some(all.map(gapName)), why]);
  return blocks(
    ...check.stale.map(stale),
    layout.section(
      "Stale, and set aside by a reviewer",
      check.setAside.map((own) => [gapName(own), shorten(oneLine(own.statement), 200)]),
    ),
    layout.section("Could not be checked", unchecked),
    check.missing.length > 0 &&
      layout.paragraph(`The warehouse lacks ${some(check.missing)}, so what is said of that was not checked.`),
    layout.paragraph(checkSummary(check)),
  );
}

export function checkSummary({
  tables,
  checked,
  sampled,
  stale,
  setAside,
  unchecked,
  uncheckable,
}: CatalogCheck): string {
  const verdict =
    stale.length > 0
      ? `${stale.length} ${stale.length === 1 ? "is" : "are"} stale`
      : `none is ${setAside.length > 0 ? "newly " : ""}stale`;
  return [
    `Checked ${count(checked, "statement")} about ${count(tables, "table")}${checked > 0 ? `: ${verdict}` : ""}.`,
    sampled > 0 && `${sampled} held in a sample of a big table, which is no proof.`,
    unchecked.length > 0 && `${count(unchecked.length, "more statement")} could not be checked.`,
    uncheckable > 0 &&
      `${count(uncheckable, "sentence says", "sentences say")} nothing that the check can hold against the data.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function some(names: readonly string[]): string {
  const all = [...new Set(names)];
  return list(all.length > NAMES_SHOWN ? [...all.slice(0, NAMES_SHOWN), `${all.length - NAMES_SHOWN} more`] : all);
}
