import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { AgentSource } from "../../agent/source.js";
import { fingerprint, hashText } from "../../core/fingerprint.js";
import { packageVersion } from "../../core/version.js";
import type { Provenance } from "../../runs/run.js";
import { expand } from "../project/settings.js";
import { type Project, settingError } from "./agent-address.js";

/** A larger file in a command is data or a program's binary, and no script. */
const LARGEST_SCRIPT = 2 ** 20;

/** What the user calls this build of their agent. */
export function statedVersion(project: Project, given: string | undefined): string | undefined {
  const { settings, place } = project;
  return (
    (given ?? expand(settings.agent.version ?? "", place.env, settingError(project, "agent.version"))) || undefined
  );
}

/** A fingerprint of all that can be seen of an agent from outside it. */
export function agentFingerprint(
  { settings, place }: Project,
  source: AgentSource,
  { agent, model }: Provenance,
  stated: string | undefined,
): string {
  const server = model?.startsWith("openai:") ? place.env.OPENAI_BASE_URL : undefined;
  const inner = {
    // Metamend's own prompt and baseline change with its version.
    model: () => [
      packageVersion(),
      settings.temperature,
      server,
      model?.startsWith("command:") && scriptsIn(model.slice(8), place.dir),
    ],
    command: () => scriptsIn(source.kind === "command" ? source.command : "", place.dir),
    // What a function closes over cannot be seen, so with no stated version its answers last while it is lent.
    function: () => (stated === undefined ? place.lent?.loan : place.lent?.agent.toString()),
    http: () => ({ ...source, saved: undefined }),
    answers: () => null,
  }[source.kind]();
  return fingerprint([agent, model, stated, inner]);
}

/** The content of the scripts that a command line names. What it redirects to is its output, and is left out. */
function scriptsIn(command: string, dir: string): string[] {
  const words = [...command.replace(/>\s*\S+/g, "").matchAll(/"([^"]*)"|'([^']*)'|[^\s;|&=<]+/g)];
  return words.flatMap(([bare, double, single], i) => {
    const word = double ?? single ?? bare;
    if (i > 0 && !/\.([cm]?[jt]s|py|rb|sh|pl|php|lua|r)$/i.test(word)) return [];
    try {
      const path = resolve(dir, word);
      return statSync(path).size > LARGEST_SCRIPT ? [] : hashText(readFileSync(path, "latin1"));
    } catch {
      return [];
    }
  });
}
