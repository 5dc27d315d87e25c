import type { Digest } from "../../schedules/digest.js";
import type { RoundOutcome } from "../../schedules/schedule.js";
import { blocks, type Layout, lines } from "../terminal/layout.js";
import { headline, itemLine, stepLine, toldLine } from "./words.js";

export function renderRound(round: RoundOutcome, layout: Layout): string {
  return layout.paragraph(lines(...round.steps.map(stepLine), toldLine(round)));
}

export function renderDigest(digest: Digest, layout: Layout): string {
  const listed = (texts: readonly string[]): string => lines(...texts.map((text) => layout.paragraph(text, "  ")));
  return blocks(
    lines(layout.paragraph(headline(digest)), listed(digest.general.map((item) => itemLine(item)))),
    ...digest.groups.map(({ owner, items, more }) =>
      lines(
        layout.heading(owner === null ? "No owner" : `For ${owner}`),
        listed(items.map((item) => itemLine(item))),
        more > 0 && `  and ${more} more`,
      ),
    ),
    digest.moreOwners > 0 && `${digest.moreOwners} more owners are left out.`,
  );
}
