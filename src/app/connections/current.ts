import { basename, relative, resolve } from "node:path";
import type { AgentSource } from "../../agent/source.js";
import { MetamendError } from "../../core/errors.js";
import { hashText } from "../../core/fingerprint.js";
import { showUrl } from "../../io/net/http.js";
import { DEFAULT_GEMINI, GEMINI_URL, NO_MODEL, OPENAI_URL } from "../../models/spec.js";
import type { UsedConnection, UsedConnections } from "../../runs/run.js";
import { isServerUrl, parseAddress, serverAdapter } from "../../warehouse/server/address.js";
import { type Project, settingError } from "../agents/agent-address.js";
import { expand } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";

// A connection is told apart by where it leads and by its name. A renewed key or password leaves it the same one.

function used(label: string, ...parts: readonly unknown[]): UsedConnection {
  return { label, id: hashText(JSON.stringify(parts)) };
}

/** As `sameAddress` compares them, without the query, where a key may be. */
function addressOf(text: string): { address: string; host: string } {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return { address: url ? showUrl(url).replace(/\/+$/, "") : "", host: url?.host ?? "" };
}

/** The connections that a run of this agent would use now. It connects to none, and leaves out one that cannot be told. */
export function currentConnections(workspace: Workspace, source: AgentSource): UsedConnections {
  const { label } = workspace.catalog;
  return {
    warehouse: ifKnown(() => warehouseOf(workspace)),
    catalog: used(label, label),
    agent: ifKnown(() => agentOf(workspace, source)),
    model: source.kind === "model" ? modelOf(workspace, source.model) : undefined,
  };
}

/** A setting that is wrong says so where it is used. */
function ifKnown(tell: () => UsedConnection | undefined): UsedConnection | undefined {
  try {
    return tell();
  } catch (error) {
    if (!(error instanceof MetamendError)) throw error;
    return undefined;
  }
}

function warehouseOf({ settings: { warehouse }, place: { dir, guest } }: Project): UsedConnection {
  if (warehouse === undefined) return used("none");
  // From the project's folder, which may move.
  if (!isServerUrl(warehouse))
    return used(guest?.warehouse ?? basename(warehouse), relative(dir, resolve(dir, warehouse)));
  const { label, host, port, database, options } = parseAddress(warehouse, dir, {});
  return used(label, serverAdapter(warehouse).dialect, host.toLowerCase(), port, database, options);
}

export function modelOf({ place: { env, guest } }: Project, given: string): UsedConnection {
  const spec = given === "gemini" ? DEFAULT_GEMINI : given;
  if (spec === NO_MODEL) return used("none");
  if (spec.startsWith("command:")) return used("a command", spec);
  const [own, usual] = spec.startsWith("openai:")
    ? [env.OPENAI_BASE_URL, OPENAI_URL]
    : [env.GOOGLE_GEMINI_BASE_URL, GEMINI_URL];
  const { address, host } = addressOf(own || usual);
  // Where the operator's model is, is the operator's business.
  return used(address === usual || guest?.sharedModel ? spec : `${spec} at ${host}`, spec, address);
}

function agentOf(project: Project, source: AgentSource): UsedConnection | undefined {
  if (source.kind === "model") return used("Metamend's own");
  if (source.kind === "command") return used("a command", source.command);
  if (source.kind !== "http") return undefined;
  const { address } = addressOf(expand(source.url, project.place.env, settingError(project, "agent.url")));
  // As it is written, a query has only the names of its secrets.
  return used(address, address, source.url.split("?")[1], ...(source.template ? [source.template] : []));
}
