import { execFileSync } from "node:child_process";
import { scanChecks } from "../../src/app/incidents/scan-checks.js";
import { StoredIncidents } from "../../src/incidents/stored-incidents.js";
import { program } from "./programs.js";

export const PYTHON = program("python3", [], "Install Python 3");

/** Names and values that would each break a careless template. */
export const ODD = {
  table: "night {{ log }} o'clock",
  column: 'the "sky" {% raw %} 100%',
  value: "it's {#clear#} \\ :ok %s",
};

export const checked = (name, ...checks) => ({ tables: [{ name, checks }] });

/** Scans, and gives the live incidents with the first one's proposal. */
export async function scan(workspace, options) {
  const outcome = await scanChecks(workspace, options);
  const incidents = await new StoredIncidents(workspace.store).live();
  const proposal = incidents[0]?.proposal && (await workspace.proposals.get(incidents[0].proposal));
  return { ...outcome, incidents, proposal };
}

/** A proposal's files, by their paths in its folder. */
export function filesOf({ changes, repair }) {
  return Object.fromEntries(
    changes
      .filter(({ kind }) => kind === "file")
      .map(({ name, after }) => [name.slice(repair.folder.length + 1), after]),
  );
}

export const statusOf = async ({ store }, { id }) => (await new StoredIncidents(store).get(id)).status;

export const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
