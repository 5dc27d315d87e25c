import { join } from "node:path";
import type { Endpoint } from "../../agent/outside-agent.js";
import type { AgentSource } from "../../agent/source.js";
import { InputError, inSetup } from "../../core/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { parseHttpUrl, sameAddress } from "../../io/net/http.js";
import { expand, SETTINGS_FILE } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { templateFingerprint, templateOf } from "./agent-template.js";

const CHECK_HEADER = "Check its header and that header's value under Settings.";

/** All that it takes to name an agent or a model. */
export type Project = Pick<Workspace, "settings" | "place">;

/** Makes the error for what is wrong with one setting. */
export function settingError({ place }: Project, setting: string): (problem: string) => InputError {
  return (problem) => fileError(join(place.dir, SETTINGS_FILE), null, `${setting}: ${problem}`);
}

/** Whether this is the agent that the settings name today. */
export function isSaved({ settings: { agent }, place }: Project, source: AgentSource): boolean {
  if (source.kind === "command") return source.command === agent.command;
  if (source.kind !== "http" || agent.url === undefined) return false;
  try {
    const plain = (url: string): string => expand(url, place.env, (problem) => new Error(problem));
    return source.url === agent.url || sameAddress(plain(source.url), plain(agent.url));
  } catch {
    // A URL with a variable that is not set is no address.
    return false;
  }
}

/** A run outlives the settings, and the variables that its agent names may since hold another agent's secrets. */
export function refuseIfRemoved(project: Project, source: AgentSource): void {
  if (source.kind !== "http" && source.kind !== "command") return;
  // A web user has no other way to choose an agent.
  const isSame =
    isSaved(project, source) && (source.kind !== "http" || source.template === templateFingerprint(project));
  if ((source.saved || project.place.guest) && !isSame) {
    const problem = "This run's agent has been removed or replaced, and is not called.";
    throw new InputError("agent_removed", `${problem} Start a new run, or put that agent back in the settings.`);
  }
}

/** The one place where `agent.headers` and `agent.request` meet an address. They go to `agent.url`, and nowhere else. */
export function endpointOf(project: Project, source: AgentSource & { kind: "http" }): Endpoint {
  const { place, settings } = project;
  if (/[?&][\w-]*(key|token|secret|password)=(?!\$\{)/i.test(source.url)) {
    const advice = "Write it as ${NAME}, in single quotes, and set that variable.";
    throw new InputError("invalid_url", `The agent's URL has a key in it, and a run records its URL. ${advice}`);
  }
  const parse = (url: string): URL =>
    parseHttpUrl(expand(url, place.env, settingError(project, "agent.url")), "The agent's address");
  const written = Object.entries(settings.agent.headers);
  if (settings.agent.url === undefined && written.length > 0)
    throw settingError(
      project,
      "agent.headers",
    )("they go only to agent.url, which is not set. Set it, as a URL or as ${NAME}.");
  if (!isSaved(project, source)) {
    const ifRefused = inSetup(
      `It was sent no headers: agent.headers in ${SETTINGS_FILE} go only to agent.url.`,
      CHECK_HEADER,
    );
    return { url: parse(source.url), headers: {}, ifRefused };
  }
  const headers = written.map(([name, text]) => {
    const fail = settingError(project, `agent.headers.${name}`);
    const value = expand(text, place.env, fail).trim();
    if (!/^[\w-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value)) throw fail("not a valid HTTP header.");
    return [name, value];
  });
  return {
    url: parse(source.saved ? (settings.agent.url ?? source.url) : source.url),
    headers: Object.fromEntries(headers),
    ifRefused: inSetup(`Check agent.headers in ${SETTINGS_FILE}.`, CHECK_HEADER),
    template: source.template ? templateOf(project, settingError(project, "agent.request")) : undefined,
  };
}
