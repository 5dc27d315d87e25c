import type { AgentSource } from "../../agent/source.js";
import { hasPlace, textsIn } from "../../agent/template/request-template.js";
import type { AgentTemplate } from "../../agent/template/translator.js";
import { fingerprint } from "../../core/fingerprint.js";
import { isSecretName } from "../../io/secrets.js";
import { expand, type Settings } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";

type Project = Pick<Workspace, "settings" | "place">;

function variablesIn({ agent }: Settings): string[] {
  const names = textsIn(agent.request).flatMap((text) => [...text.matchAll(/\$\$\{|\$\{(\w+)\}/g)]);
  return names.flatMap(([, name]) => name ?? []).sort();
}

/** Tells one template from another, and is all that a run keeps of it. A renewed key leaves it the same. */
export function templateFingerprint({ settings, place }: Project): string | undefined {
  const { request, reply } = settings.agent;
  if (request === undefined && Object.values(reply).every((path) => path === undefined)) return undefined;
  const values = variablesIn(settings).map((name) => (isSecretName(name) ? null : place.env[name]));
  return fingerprint([request, reply, values]);
}

/** A variable that is not set is refused here, before any question is asked. */
export function templateOf({ settings, place }: Project, fail: (problem: string) => Error): AgentTemplate {
  const { request, reply } = settings.agent;
  const plain = (text: string): string => expand(text, place.env, fail);
  return { request, reply, expand: plain, secrets: variablesIn(settings).map((name) => plain(`\${${name}}`)) };
}

/** Why an agent knows only the catalog that it reads for itself, and so no draft or earlier state. Undefined if it can be shown one. */
export function readsLiveCatalog(
  { settings: { agent } }: Pick<Project, "settings">,
  source: AgentSource,
): { readonly why: string; readonly setting: string } | undefined {
  if (source.kind === "model" || source.kind === "answers") return undefined;
  if (agent.liveCatalog) return { why: "The agent reads the live catalog itself", setting: "agent.liveCatalog" };
  const request = source.kind === "http" && source.template ? agent.request : undefined;
  if (!request || hasPlace(request, "context", "catalog_url")) return undefined;
  return { why: "The agent's request has no place for the context", setting: "agent.request" };
}
