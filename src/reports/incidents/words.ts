import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { describeDemand, type Incident } from "../../incidents/incident.js";
import type { Repair } from "../../proposals/proposal.js";

// An incident in words. The terminal, the pages and Markdown say them the same way.

export const SOURCES = { catalog: "Metamend", datahub: "DataHub", dbt: "dbt" } as const;

export function demandLine({ failure }: Incident): string {
  return `${targetName(failure)} ${describeDemand(failure.demand)}`;
}

export function statusLabel({ status }: Incident): string {
  return status.replace("_", " ");
}

export function failureLine({ inspection, failure }: Incident): string {
  const rows = inspection?.rows;
  return rows ? `${rows.failing.toLocaleString("en-US")} of ${count(rows.total, "row")} fail` : failure.message;
}

export function rowsLine({ rows, option }: Pick<Repair, "rows" | "option">): string | undefined {
  if (!rows) return undefined;
  const { total, kept, quarantined } = rows;
  const [own, copies] = [(n: number): string => n.toLocaleString("en-US"), total - kept - quarantined];
  const held = option === "reshape" ? "" : ` and quarantines ${own(quarantined)}`;
  const rest = option === "blank" ? `, blanks a value in ${own(quarantined)}` : held;
  return `Of ${count(total, "row")}, it keeps ${own(kept)}${rest}${option === "deduplicate" ? `. It drops ${count(copies, "exact copy", "exact copies")}` : ""}.`;
}

export function stateLine({ status, stillFailing, passedAt, reason, problem, failure }: Incident): string | undefined {
  if (status === "resolved")
    return `The check passed on ${passedAt?.slice(0, 16).replace("T", " at ")} UTC, by ${SOURCES[failure.source]}.`;
  if (status === "dismissed") return reason ?? undefined;
  if (status === "open") return problem === null ? undefined : `No repair was drafted. ${problem}`;
  return stillFailing
    ? "The check has failed again since its repair was approved."
    : "Its repair is approved. It is resolved when the check passes in a later run.";
}

export function tallyLine({ pass, fail, error }: Readonly<Record<"pass" | "fail" | "error", number>>): string {
  return `${count(pass + fail + error, "check")}: ${pass} passed, ${fail} failed${error > 0 ? `, ${error} could not run` : ""}.`;
}
