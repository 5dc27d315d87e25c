import { assetLabel } from "../../catalog/lineage/graph.js";
import type { Reached } from "../../catalog/lineage/trace.js";
import { withStep } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { count, oneLine, shorten } from "../../core/prose.js";
import type { Incident } from "../../incidents/incident.js";
import type { Unsent } from "../../incidents/outbox.js";
import { showCell } from "../pages/markup.js";
import { blocks, type Layout, lines } from "../terminal/layout.js";
import { showTime } from "../terminal/run-report.js";
import { demandLine, failureLine, SOURCES, stateLine, statusLabel } from "./words.js";

const ASSETS_SHOWN = 15;

function status(incident: Incident, { color }: Layout): string {
  const paint = { open: color.red, awaiting_validation: color.yellow, resolved: color.green, dismissed: color.dim };
  return paint[incident.status](statusLabel(incident));
}

function state(incident: Incident): string {
  return withStep(stateLine(incident) ?? "", incident.status === "open" ? incident.step : undefined);
}

export function renderIncidents(incidents: readonly Incident[], layout: Layout): string {
  if (incidents.length === 0) return "There are no incidents.";
  const rows = incidents.map((incident) => [
    incident.id,
    status(incident, layout),
    incident.proposal ?? "",
    lines(
      demandLine(incident),
      layout.color.dim([incident.failure.name, failureLine(incident)].filter(Boolean).join(": ")),
      state(incident),
    ),
  ]);
  return layout.table(rows, ["incident", "status", "repair", "check"], "  ");
}

export function renderIncident(incident: Incident, layout: Layout): string {
  const { failure, inspection } = incident;
  const { dataset, rows, cut, queries = [], earlier = [], notes = [] } = inspection ?? {};
  const assetLine = (asset: Reached): string =>
    assetLabel(asset) + layout.color.dim(`, hop ${asset.hops}${asset.certainty === "possible" ? ", possibly" : ""}`);
  const assets = (all: readonly Reached[] = []): string =>
    lines(
      ...all.slice(0, ASSETS_SHOWN).map(assetLine),
      all.length > ASSETS_SHOWN && `and ${all.length - ASSETS_SHOWN} more`,
    );
  const logic = failure.demand.kind === "custom" && failure.demand.logic;
  const times = `first at ${showTime(incident.openedAt)}, last at ${showTime(failure.at)} UTC`;
  const sample = rows?.sample.map((row) => row.map(showCell)) ?? [];
  return blocks(
    layout.paragraph(
      `${layout.heading(incident.id)}  ${status(incident, layout)}  ${incident.check} on ${layout.heading(targetName(incident))}`,
    ),
    layout.fields([
      ["Check", lines(`${failure.name}, run by ${SOURCES[failure.source]}`, demandLine(incident), logic)],
      ["Where", failure.filter],
      ["Failed", lines(times, failureLine(incident))],
      ["State", state(incident)],
      ["Repair", incident.proposal],
      ["Owners", dataset && (dataset.owners.join(", ") || "none")],
      ["Tags", dataset?.tags.join(", ")],
      ["Upstream", assets(inspection?.upstream)],
      ["Downstream", lines(assets(inspection?.downstream), cut && "A limit cut the trace.")],
      ["Queries", queries.map(({ name, sql }) => shorten(oneLine(name || sql), 100)).join("\n")],
      ["Earlier", earlier.map(({ decision }) => decision).join("\n")],
      ["Notes", notes.join("\n")],
    ]),
    sample.length > 0 && lines(layout.heading("Failing rows"), layout.table(sample, rows?.columns, "  ")),
  );
}

/** Undefined where nothing waits. */
export function outboxLine(unsent: readonly Unsent[]): string | undefined {
  const [first] = unsent;
  const why = first?.problem ?? "They go out once incidents.webhook is set.";
  return first && `${count(unsent.length, "notice waits", "notices wait")} in the outbox. ${why}`;
}
