import { basename, join } from "node:path";
import type { Agent } from "../agent/agent.js";
import { answersAgent } from "../agent/answers-agent.js";
import { baselineAgent } from "../agent/baseline/baseline-agent.js";
import { ModelAgent } from "../agent/model-agent.js";
import { commandAgent, httpAgent } from "../agent/outside-agent.js";
import type { AgentSource } from "../agent/source.js";
import type { Catalog } from "../catalog/catalog.js";
import { InputError } from "../core/errors.js";
import { parseHttpUrl } from "../io/http.js";
import { fileError } from "../io/text-file.js";
import type { Model } from "../models/model.js";
import { openModel } from "../models/open-model.js";
import { defaultModel, NO_MODEL } from "../models/spec.js";
import { Examiner } from "../runs/examiner.js";
import type { Provenance } from "../runs/run.js";
import type { Question } from "../suites/question.js";
import { readAnswers } from "../suites/read-answers.js";
import { readFilledCatalog } from "./catalog.js";
import { serveSnapshot } from "./mcp.js";
import { expand, SETTINGS_FILE } from "./settings.js";
import type { Workspace } from "./workspace.js";

/** What the user chose for one command. Each overrides the settings. */
export interface AgentChoice {
  readonly answers?: string | undefined;
  readonly agent?: string | undefined;
  readonly model?: string | undefined;
}

export function modelSpec({ settings, place }: Workspace, chosen: string | null | undefined): string {
  return chosen ?? settings.model ?? defaultModel(place.env);
}

export function workspaceModel(
  { settings: { limits, temperature }, place }: Workspace,
  spec: string,
): Promise<Model | null> {
  const shared = place.guest?.sharedModel;
  if (shared && spec !== shared && spec !== NO_MODEL)
    throw new InputError(
      "model_not_shared",
      `This needs ${spec}, and the operator's key is shared only for ${shared}.`,
    );
  return openModel(spec, {
    fence: shared ? undefined : place.guest?.fence,
    cwd: place.dir,
    env: place.env,
    timeoutSeconds: limits.modelSeconds,
    temperature,
    retries: limits.modelRetries,
    maxWaitSeconds: limits.modelWaitSeconds,
  });
}

export function chooseAgent(workspace: Workspace, { answers, agent, model }: AgentChoice): AgentSource {
  if (answers !== undefined) return { kind: "answers", path: answers };
  if (agent?.startsWith("command:")) {
    const command = agent.slice("command:".length).trim();
    if (command === "") throw new InputError("usage", '--agent needs a command after "command:".');
    return { kind: "command", command };
  }
  if (agent !== undefined) {
    if (!/^(https?:|\$\{)/i.test(agent)) throw new InputError("usage", "--agent takes an http(s) URL, or command:CMD.");
    return { kind: "http", url: agent };
  }
  const { url, command } = model === undefined ? workspace.settings.agent : { url: undefined, command: undefined };
  if (url) return { kind: "http", url };
  return command ? { kind: "command", command } : { kind: "model", model: modelSpec(workspace, model) };
}

async function makeAgent(
  workspace: Workspace,
  source: AgentSource,
  questions: readonly Question[],
): Promise<[Agent, Model | null]> {
  const { place, settings } = workspace;
  const timeoutSeconds = settings.limits.agentSeconds;
  switch (source.kind) {
    case "model": {
      const model = await workspaceModel(workspace, source.model);
      return [model ? new ModelAgent(model) : baselineAgent, model];
    }
    case "command":
      return [commandAgent(source.command, { cwd: place.dir, env: place.env, timeoutSeconds }), null];
    case "answers": {
      const { sql } = await readAnswers(
        source.path,
        { questions, otherIds: new Set(), notes: [] },
        settings.limits.suiteMegabytes,
      );
      return [answersAgent(basename(source.path), sql), null];
    }
    case "http": {
      const problemIn = (setting: string) => (problem: string) =>
        fileError(join(place.dir, SETTINGS_FILE), null, `${setting}: ${problem}`);
      if (/[?&][\w-]*(key|token|secret|password)=(?!\$\{)/i.test(source.url)) {
        const advice = "Write it as ${NAME}, in single quotes, and set that variable.";
        throw new InputError("invalid_url", `The agent's URL has a key in it, and a run records its URL. ${advice}`);
      }
      const url = parseHttpUrl(expand(source.url, place.env, problemIn("agent.url")), "The agent's address");
      const headers = Object.entries(settings.agent.headers).map(([name, written]) => {
        const fail = problemIn(`agent.headers.${name}`);
        const value = expand(written, place.env, fail).trim();
        if (!/^[\w-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value)) throw fail("not a valid HTTP header.");
        return [name, value];
      });
      return [
        httpAgent(url, { headers: Object.fromEntries(headers), timeoutSeconds, fence: place.guest?.fence }),
        null,
      ];
    }
  }
}

export interface OpenAgent {
  readonly provenance: Provenance;
  /** The agent on one state of the catalog. Closing it ends what serves that state to an outside agent. */
  examinerOn(catalog: Catalog): Promise<{ examiner: Examiner; close(): Promise<void> }>;
}

export function isOutside({ kind }: AgentSource): boolean {
  return kind === "http" || kind === "command";
}

/** Opens the agent and the warehouse, so that what is wrong shows before work starts. */
export async function openAgent(
  workspace: Workspace,
  source: AgentSource,
  questions: readonly Question[],
): Promise<OpenAgent> {
  const { context: budget, privacy, limits } = workspace.settings;
  const [agent, model] = await makeAgent(workspace, source, questions);
  const warehouse = await workspace.warehouse();
  return {
    provenance: { agent: agent.label, model: model?.label ?? null, catalog: workspace.catalog.label },
    async examinerOn(catalog) {
      // A web user's agent is not on this machine, and could not reach a loopback URL.
      const server = isOutside(source) && !workspace.place.guest ? await serveSnapshot(workspace, catalog) : undefined;
      const setup = {
        agent,
        warehouse,
        catalog,
        catalogUrl: server?.url,
        budget,
        privacy,
        probeSeconds: limits.probeSeconds,
      };
      return { examiner: new Examiner(setup), close: async () => server?.close() };
    },
  };
}

/** The agent on the live catalog, until the workspace closes. */
export async function openExaminer(
  workspace: Workspace,
  source: AgentSource,
  questions: readonly Question[],
): Promise<OpenAgent & { examiner: Examiner }> {
  const agent = await openAgent(workspace, source, questions);
  return { ...agent, examiner: workspace.own(await agent.examinerOn(await readFilledCatalog(workspace))).examiner };
}
