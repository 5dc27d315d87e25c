import { requireRevision } from "../../store/revision.js";
import { describeConnection } from "./audit-connections.js";
import type { Connections, Replaceable } from "./connections.js";

// A revision counts saves. One that was made from the values would tell whether a guess at a secret is right.

export function withChange(old: Connections, change: Partial<Connections>): Connections {
  const saves = { ...old.saves };
  for (const name of Object.keys(change)) saves[name] = (saves[name] ?? 0) + 1;
  return { ...old, ...change, saves };
}

/** A warehouse that is being tried counts while it waits, and one that did not open leaves no trace. */
export function revisionOf({ saves, candidate }: Connections, which: Replaceable): string {
  return `${saves?.[which] ?? 0}${which === "warehouse" && candidate ? `.${saves?.candidate ?? 0}` : ""}`;
}

export function requireConnection(saved: Connections, which: Replaceable, revision: string | undefined): void {
  const now = describeConnection({ ...saved, warehouse: saved.candidate ?? saved.warehouse }, which);
  const again = which === "warehouse" ? "Try again if you still mean to" : "Save again to put yours in its place";
  const problem = `This was saved elsewhere since you opened the page, so nothing was changed.\n${now}\n${again}.`;
  requireRevision(revision, revisionOf(saved, which), problem);
}
