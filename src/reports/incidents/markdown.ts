import { decisionLine } from "../../catalog/records.js";
import { unique } from "../../core/collections.js";
import { list } from "../../core/prose.js";
import { OPTIONS } from "../../incidents/choices.js";
import type { Plan } from "../../incidents/plan.js";
import type { Built } from "../../incidents/repair.js";
import { assetTable } from "../asset-table.js";
import { bullets, code, plain, section, table } from "../markdown-text.js";
import { blocks } from "../terminal/layout.js";
import { demandLine, failureLine, rowsLine, SOURCES } from "./words.js";

const MOST = 30;

// Neither holds a row of the warehouse: one goes into a repository, and the other into the catalog.

function findings({ incidents }: Plan, built: Built): string {
  const reached = (side: "upstream" | "downstream"): string | false => {
    const assets = unique(
      incidents.flatMap(({ inspection }) => inspection?.[side] ?? []),
      ({ urn }) => urn,
    );
    return assets.length > 0 && assetTable(assets, MOST);
  };
  const failing = incidents.map((incident) => [
    incident.id,
    incident.failure.name,
    demandLine(incident),
    failureLine(incident),
    SOURCES[incident.failure.source],
  ]);
  const files = built.files.map(({ path, before }) => `${before === undefined ? "New" : "Changed"}: ${code(path)}`);
  const notes = built.notes.map((note) => plain(note, 600));
  return blocks(
    section("What fails", table(["Incident", "Check", "Demand", "Found", "Run by"], failing, MOST)),
    section("Files", bullets(files, MOST)),
    section("Before you merge", bullets(notes, MOST)),
    section("Where it may come from", reached("upstream")),
    section("What it reaches", reached("downstream")),
  );
}

export function pullRequest(plan: Plan, built: Built): string {
  const named = plain(list(plan.table.owners));
  const owners = plan.table.owners.length > 0 ? `The table belongs to ${named}.` : "The table has no owner.";
  return `${blocks(
    `## Repair ${plain(plan.table.name)}`,
    [`${OPTIONS[built.option]}.`, rowsLine(built), owners].filter(Boolean).join(" "),
    findings(plan, built),
    "Each incident is resolved only when its own check passes in a later run.",
  )}\n`;
}

/** The document that an approval saves. Later reviews of the table find it by its URN, and quote its decision. */
export function remediationText(plan: Plan, built: Built, urn: string, at: string): string {
  const failed = plain(list(plan.checks.map(({ name }) => name)), 400);
  return blocks(
    decisionLine(at, `a repair of ${plain(plan.table.name)}, which failed ${failed}. ${OPTIONS[built.option]}.`),
    `This says what was decided. Only the checks themselves say whether ${code(urn)} is sound now.`,
    rowsLine(built),
    findings(plan, built),
  );
}
