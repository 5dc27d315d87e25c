import { list, oneLine, shorten } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { CatalogCheck, StaleStatement } from "../../upkeep/check/catalog-check.js";
import { checkSummary, missingLine, uncheckedRows } from "../upkeep-words.js";
import { blocks, type Layout, lines } from "./layout.js";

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
  const missing = missingLine(check);
  return blocks(
    ...check.stale.map(stale),
    layout.section(
      "Stale, and set aside by a reviewer",
      check.setAside.map((own) => [gapName(own), shorten(oneLine(own.statement), 200)]),
    ),
    layout.section("Could not be checked", uncheckedRows(check)),
    missing && layout.paragraph(missing),
    layout.paragraph(checkSummary(check)),
  );
}
